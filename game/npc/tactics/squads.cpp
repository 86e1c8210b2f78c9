#include "game/npc/tactics/squads.hpp"

#include "game/npc/tactics/flank.hpp"

#include <algorithm>
#include <string>
#include <tuple>

namespace vigil::npc {
namespace {

constexpr tick meeting_interval = 15;
/// Long enough for a first call-out to be heard, so that roles are shared among all who will come.
constexpr tick first_meeting = 4;

/// Only this many, those nearest the player, are considered for anything but pressing.
constexpr std::size_t front_rank = 12;
/// Someone who cannot see the player is taken to be this much further off.
constexpr float unsighted_penalty = 5;
constexpr std::uint32_t most_flankers = 3;
constexpr std::size_t most_routes_avoided = 3;
constexpr float longest_flank_start = 30;
constexpr tick flank_retry = world::to_ticks(2.5);
/// A flank is planned again when the player is known to be this share of its length from where it ends,
/// within these bounds.
constexpr float stale_share = 0.25F;
constexpr float least_stale = 2.5F;
constexpr float most_stale = 6;
/// A panel just through a wall is not worth a long run.
constexpr float longest_alarm_detour = 8;
constexpr std::size_t fewest_to_hold_exit = 4;
/// Clues this close together need only one investigator.
constexpr float same_clue = 4;

constexpr std::uint8_t bit_of(role offered) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(offered));
}

std::uint32_t bit_of(const scene& at, world::thing_id panel) {
    const auto panels = at.current().things_that(world::mechanism::alarm);
    return 1U << ((std::ranges::lower_bound(panels, panel) - panels.begin()) % 32);
}

struct ranked {
    float distance;
    actor_id who;

    friend bool operator<(ranked a, ranked b) {
        return std::tie(a.distance, a.who) < std::tie(b.distance, b.who);
    }
};

/// One squad's sharing out of roles.
class meeting {
public:
    meeting(const scene& at, squad& mates) : at_(at), mates_(mates) {}

    void hold() {
        const bool needed = take_attendance();
        keep_up_pressure();
        send_for_alarm();
        allow_cover();
        redirect_flankers();
        send_flankers();
        hold_exit();
        share_clues();
        for (const ranked& each : fighters_) {
            if (at_.npcs[each.who].role == role::none) {
                give(each.who, role::press);
            }
        }
        mates_.next_meeting = needed ? at_.now() + meeting_interval : world::last_tick;
    }

private:
    bool offers(actor_id who, role wanted) const {
        const mind& self = at_.npcs[who];
        return self.offered == at_.now() - 1 && (self.offers & bit_of(wanted)) != 0;
    }

    bool is_spare(actor_id who) const { return at_.npcs[who].role <= role::press; }

    std::uint32_t& holders(role held) { return mates_.holders[static_cast<std::size_t>(held)]; }

    void give(actor_id who, role given) {
        mind& self = at_.npcs[who];
        --holders(self.role);
        ++holders(given);
        self.role = given;
        self.partner = actor_id::nobody;
        if (given != role::none) {
            at_.world.emit({.kind = world::event_kind::role,
                            .who = who,
                            .at = at_.position_of(who),
                            .text = std::string{name_of(given)}});
        }
    }

    bool still_holds(actor_id who) const {
        const mind& self = at_.npcs[who];
        return offers(who, self.role) &&
               (self.role != role::back_up || offers(self.partner, role::investigate));
    }

    /// Takes back lapsed roles and sorts the volunteers. Returns whether there are any.
    bool take_attendance() {
        mates_.holders = {};
        bool any = false;
        for (const actor_id who : mates_.members) {
            mind& self = at_.npcs[who];
            ++holders(self.role);
            if (self.role != role::none && !still_holds(who)) {
                give(who, role::none);
            }
            if (self.offered != at_.now() - 1) {
                continue;
            }
            any = true;
            const vec2 place = at_.scratch.positions[world::index_of(who)];
            if (self.mood == mood::alert) {
                const ranked entry{distance(place, self.lead.at) + (self.in_view ? 0 : unsighted_penalty),
                                   who};
                (offers(who, role::press) ? fighters_ : bystanders_).push_back(entry);
            } else {
                bystanders_.push_back({distance(place, self.clue.at), who});
            }
        }
        const std::size_t ranks = std::min(front_rank, fighters_.size());
        std::partial_sort(fighters_.begin(), fighters_.begin() + static_cast<std::ptrdiff_t>(ranks),
                          fighters_.end());
        front_ = std::span{fighters_}.first(ranks);
        std::sort(bystanders_.begin(), bystanders_.end());
        return any;
    }

    /// The nearest spare fighter presses. With none left, one comes back from a flank or an exit.
    void keep_up_pressure() {
        auto found =
            std::find_if(front_.begin(), front_.end(), [&](ranked each) { return is_spare(each.who); });
        if (found == front_.end()) {
            found = std::find_if(front_.begin(), front_.end(),
                                 [&](ranked each) { return at_.npcs[each.who].role != role::raise_alarm; });
            if (found != front_.end()) {
                give(found->who, role::press);
            }
        }
        point_ = found == front_.end() ? actor_id::nobody : found->who;
        std::erase_if(mates_.flanks,
                      [&](const flank_route& each) { return at_.npcs[each.who].role != role::flank; });
    }

    bool can_be_sent(actor_id who, role wanted) const {
        return who != point_ && is_spare(who) && offers(who, wanted);
    }

    void send_for_alarm() {
        if (holders(role::raise_alarm) > 0) {
            return;
        }
        std::optional<ranked> best;
        const auto consider = [&](ranked each) {
            const bool alone = fighters_.size() == 1 && offers(each.who, role::raise_alarm);
            if (!alone && !can_be_sent(each.who, role::raise_alarm)) {
                return;
            }
            if (const auto panel = nearest_panel(at_, each.who); panel != world::thing_id::none) {
                const vec2 place = at_.position_of(each.who);
                std::vector<vec2> route;
                at_.scratch.routes.find(at_.grid(), place, at_.current()[panel].position, route,
                                        nav::usual_crate_cost, at_.current()[each.who].keys);
                const ranked entry{nav::route_length(place, route), each.who};
                if (entry.distance < distance(place, at_.current()[panel].position) + longest_alarm_detour) {
                    best = std::min(best.value_or(entry), entry);
                }
            }
        };
        std::for_each(front_.begin(), front_.end(), consider);
        std::for_each_n(bystanders_.begin(), std::min(front_rank, bystanders_.size()), consider);
        if (best) {
            give(best->who, role::raise_alarm);
        }
    }

    /// Up to half may take cover while someone else keeps the player busy.
    void allow_cover() {
        for (const ranked& each : front_) {
            if (is_spare(each.who) && offers(each.who, role::take_cover) &&
                holders(role::take_cover) < fighters_.size() / 2) {
                const auto relief = std::find_if(front_.begin(), front_.end(), [&](ranked other) {
                    return other.who != each.who && is_spare(other.who);
                });
                if (relief != front_.end()) {
                    point_ = relief->who;
                    give(each.who, role::take_cover);
                }
            }
        }
    }

    std::vector<actor_id> pressers_without(actor_id left_out) const {
        std::vector<actor_id> pressers;
        for (const ranked& each : front_) {
            if (each.who != left_out && is_spare(each.who) && pressers.size() < most_routes_avoided) {
                pressers.push_back(each.who);
            }
        }
        return pressers;
    }

    bool is_stale(const flank_route& route) const {
        const float length = nav::route_length(route.points.front(), route.points);
        return distance(route.points.back(), at_.npcs[route.who].lead.at) >
               std::clamp(stale_share * length, least_stale, most_stale);
    }

    /// Returns whether there is a way round for it.
    bool find_flank(actor_id who) {
        at_.npcs[who].next_flank = at_.now() + flank_retry;
        auto route = plan_flank(at_, who, pressers_without(who));
        if (route) {
            mates_.flanks.push_back(std::move(*route));
        }
        return route.has_value();
    }

    /// One whose player has moved on gets a new route, or presses.
    void redirect_flankers() {
        while (at_.scratch.budget.flank_tiles > 0) {
            const auto stale = std::find_if(mates_.flanks.begin(), mates_.flanks.end(),
                                            [&](const flank_route& each) { return is_stale(each); });
            if (stale == mates_.flanks.end()) {
                return;
            }
            const actor_id who = stale->who;
            mates_.flanks.erase(stale);
            if (!find_flank(who)) {
                give(who, role::press);
            }
        }
    }

    /// Up to half go round, from the back of the squad forwards.
    void send_flankers() {
        const std::size_t wanted = std::min<std::size_t>(most_flankers, fighters_.size() / 2);
        for (std::size_t rank = front_.size(); rank > 0; --rank) {
            const ranked& each = front_[rank - 1];
            if (holders(role::flank) >= wanted || at_.scratch.budget.flank_tiles <= 0) {
                return;
            }
            if (can_be_sent(each.who, role::flank) && at_.now() >= at_.npcs[each.who].next_flank &&
                each.distance <= longest_flank_start && find_flank(each.who)) {
                give(each.who, role::flank);
            }
        }
    }

    void hold_exit() {
        if (fighters_.size() < fewest_to_hold_exit || holders(role::hold_exit) > 0) {
            return;
        }
        const auto last = std::find_if(front_.rbegin(), front_.rend(),
                                       [&](ranked each) { return can_be_sent(each.who, role::hold_exit); });
        if (last != front_.rend()) {
            give(last->who, role::hold_exit);
        }
    }

    /// The nearest to each clue looks into it, and the next nearest backs that one up.
    void share_clues() {
        struct party {
            actor_id investigator;
            bool backed_up;
        };
        std::vector<party> parties;
        const auto party_of = [&](actor_id who) {
            return std::find_if(parties.begin(), parties.end(), [&](const party& each) {
                return distance(at_.npcs[each.investigator].clue.at, at_.npcs[who].clue.at) < same_clue;
            });
        };
        for (const ranked& each : bystanders_) {
            if (at_.npcs[each.who].role == role::investigate) {
                parties.push_back(
                    {each.who, std::any_of(bystanders_.begin(), bystanders_.end(), [&](ranked other) {
                         return at_.npcs[other.who].partner == each.who;
                     })});
            }
        }
        for (const ranked& each : bystanders_) {
            const auto joined = party_of(each.who);
            if (joined == parties.end()) {
                if (offers(each.who, role::investigate)) {
                    give(each.who, role::investigate);
                    parties.push_back({each.who, false});
                }
            } else if (!joined->backed_up && can_be_sent(each.who, role::back_up)) {
                give(each.who, role::back_up);
                at_.npcs[each.who].partner = joined->investigator;
                joined->backed_up = true;
            }
        }
    }

    const scene& at_;
    squad& mates_;
    /// The alert who will press.
    std::vector<ranked> fighters_;
    /// The nearest of those, in order.
    std::span<const ranked> front_;
    /// All other volunteers, in order.
    std::vector<ranked> bystanders_;
    /// The fighter who is kept pressing.
    actor_id point_ = actor_id::nobody;
};

} // namespace

bool volunteer(const scene& at, actor_id who, role wanted) {
    mind& self = at.npcs[who];
    if (self.offered != at.now()) {
        self.offered = at.now();
        self.offers = 0;
        tick& next = at.npcs.squads[self.squad].next_meeting;
        if (next == world::last_tick || self.mood_began == at.now()) {
            next = std::min(next, at.now() + first_meeting);
        }
    }
    self.offers |= bit_of(wanted);
    return self.role == wanted;
}

void share_roles(const scene& at) {
    for (squad& mates : at.npcs.squads) {
        if (at.now() >= mates.next_meeting) {
            meeting{at, mates}.hold();
        }
    }
}

world::thing_id nearest_panel(const scene& at, actor_id who) {
    return at.nearest_reachable(
        who, at.current().things_that(world::mechanism::alarm),
        [&](world::thing_id panel) { return (at.npcs[who].cut_panels & bit_of(at, panel)) == 0; });
}

void learn_of_cut_panel(const scene& at, actor_id who, world::thing_id panel) {
    at.npcs[who].cut_panels |= bit_of(at, panel);
}

} // namespace vigil::npc
