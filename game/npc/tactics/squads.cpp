#include "game/npc/tactics/squads.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/tactics/engagement.hpp"
#include "game/npc/tactics/interception.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

constexpr tick meeting_interval = 15;
/// Long enough for a first call-out to be heard, so that roles are shared among all who will come.
constexpr tick first_meeting = 4;

/// Someone who cannot see its target is taken to be this much further off.
constexpr float unsighted_penalty = 5;
/// In a fight, a panel just through a wall is not worth a long run.
constexpr float longest_alarm_detour = 8;
/// Clues this close together need only one investigator.
constexpr float same_clue = 4;
constexpr float escort_range = 10;

std::uint32_t bit_of(const scene& at, world::thing_id panel) {
    const auto panels = at.current().things_that(world::mechanism::alarm);
    return 1U << ((std::ranges::lower_bound(panels, panel) - panels.begin()) % 32);
}

/// One squad's sharing out of roles.
class meeting {
public:
    meeting(const scene& at, squad& mates) : at_(at), mates_(mates) {}

    void hold() {
        const bool needed = take_attendance();
        share_fights();
        share_clues();
        guard_exit();
        pair_up();
        mates_.next_meeting = needed ? at_.now() + meeting_interval : world::last_tick;
    }

private:
    bool is_held(role held) const { return (held_ & bit_of(held)) != 0; }
    bool can_be_sent(actor_id who, role wanted) const {
        return is_spare(at_, who) && offers(at_, who, wanted);
    }

    bool still_holds(actor_id who) const {
        const mind& self = at_.npcs[who];
        return offers(at_, who, self.role) &&
               (self.role != role::back_up || offers(at_, self.partner, role::investigate)) &&
               (self.role != role::escort || is_on_patrol(self.partner));
    }

    bool is_on_patrol(actor_id who) const {
        const mind& self = at_.npcs[who];
        return at_.current()[who].alive && self.mood == mood::calm && self.role == role::none &&
               !at_.npcs.duty_of(who).holds_post;
    }

    /// Takes back lapsed roles and sorts the volunteers. Returns whether there are any.
    bool take_attendance() {
        std::erase_if(mates_.flanks,
                      [&](const flank_route& each) { return at_.npcs[each.who].role != role::flank; });
        for (const actor_id who : mates_.members) {
            mind& self = at_.npcs[who];
            if (self.role != role::none && !still_holds(who)) {
                give_role(at_, who, role::none);
            }
            held_ |= bit_of(self.role);
            if (self.offered != at_.now() - 1) {
                continue;
            }
            const vec2 place = at_.scratch.positions[world::index_of(who)];
            self.duelling = false;
            if (self.mood == mood::alert) {
                const ranked entry{distance(place, self.lead.at) +
                                       (self.target_in_view ? 0 : unsighted_penalty),
                                   who, self.lead.who};
                (offers(at_, who, role::press) ? fighters_ : bystanders_).push_back(entry);
            } else {
                bystanders_.push_back({distance(place, self.clue.at), who});
            }
        }
        std::sort(bystanders_.begin(), bystanders_.end());
        return !fighters_.empty() || !bystanders_.empty();
    }

    /// Those who share a target share out the fighting among themselves.
    void share_fights() {
        const bool divided = std::any_of(fighters_.begin(), fighters_.end(), [&](ranked each) {
            return each.target != fighters_.front().target;
        });
        if (divided) {
            std::sort(fighters_.begin(), fighters_.end(), [](ranked a, ranked b) {
                return std::tie(a.target, a.who) < std::tie(b.target, b.who);
            });
        }
        for (auto first = fighters_.begin(); first != fighters_.end();) {
            const auto last = std::find_if(first, fighters_.end(),
                                           [&](ranked each) { return each.target != first->target; });
            const std::span<ranked> together{first, last};
            send_for_alarm(together);
            const actor_id point = share_fighting_roles(at_, mates_, together);
            if (point != actor_id::nobody) {
                at_.npcs[point].duelling = divided;
            }
            first = last;
        }
        send_for_alarm({});
        for (const ranked& each : fighters_) {
            if (at_.npcs[each.who].role == role::none) {
                give_role(at_, each.who, role::press);
            }
        }
    }

    /// The nearest of the fighters stays, unless it is alone.
    void send_for_alarm(std::span<const ranked> fighters) {
        if (is_held(role::raise_alarm)) {
            return;
        }
        const auto nearest = std::min_element(fighters.begin(), fighters.end());
        const actor_id stays = fighters.size() > 1 ? nearest->who : actor_id::nobody;
        std::optional<ranked> best;
        std::size_t considered = 0;
        const auto consider = [&](ranked each) {
            if (each.who == stays || !can_be_sent(each.who, role::raise_alarm) || ++considered > front_rank) {
                return;
            }
            if (const world::thing_id panel = nearest_panel(at_, each.who); panel != world::thing_id::none) {
                const vec2 place = at_.current()[panel].position;
                const ranked entry{at_.walk_to(each.who, place), each.who};
                if (at_.npcs[each.who].mood != mood::alert ||
                    entry.distance < distance(at_.position_of(each.who), place) + longest_alarm_detour) {
                    best = std::min(best.value_or(entry), entry);
                }
            }
        };
        std::for_each(fighters.begin(), fighters.end(), consider);
        std::for_each_n(bystanders_.begin(), std::min(4 * front_rank, bystanders_.size()), consider);
        if (best) {
            give_role(at_, best->who, role::raise_alarm);
            held_ |= bit_of(role::raise_alarm);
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
                parties.push_back({each.who, is_partnered(each.who)});
            }
        }
        for (const ranked& each : bystanders_) {
            if (!offers(at_, each.who, role::investigate) && !offers(at_, each.who, role::back_up)) {
                continue;
            }
            const auto joined = party_of(each.who);
            if (joined == parties.end()) {
                if (offers(at_, each.who, role::investigate)) {
                    give_role(at_, each.who, role::investigate);
                    parties.push_back({each.who, false});
                }
            } else if (!joined->backed_up && can_be_sent(each.who, role::back_up)) {
                give_role(at_, each.who, role::back_up);
                at_.npcs[each.who].partner = joined->investigator;
                joined->backed_up = true;
            }
        }
    }

    bool is_partnered(actor_id who) const {
        bool found = false;
        at_.for_each_ally_within(who, at_.position_of(who), 2 * escort_range,
                                 [&](actor_id other) { return found = at_.npcs[other].partner == who; });
        return found;
    }

    /// Out of a fight, the volunteer who is nearest to an exit stands by it.
    void guard_exit() {
        std::optional<ranked> best;
        for (const ranked& each : bystanders_) {
            const bool willing = !is_held(role::hold_exit) && can_be_sent(each.who, role::hold_exit);
            if (const auto exit = willing ? nearest_exit(at_, each.who) : std::nullopt) {
                const ranked entry{distance(*exit, at_.position_of(each.who)), each.who};
                best = std::min(best.value_or(entry), entry);
            }
        }
        if (best) {
            give_role(at_, best->who, role::hold_exit);
        }
    }

    /// Each volunteer joins a squad mate nearby who walks a round alone.
    void pair_up() {
        for (const ranked& each : bystanders_) {
            if (!can_be_sent(each.who, role::escort) || is_partnered(each.who)) {
                continue;
            }
            const vec2 place = at_.position_of(each.who);
            std::size_t considered = 0;
            at_.for_each_ally_within(each.who, place, escort_range, [&](actor_id other) {
                if (at_.npcs[other].squad == at_.npcs[each.who].squad && is_on_patrol(other) &&
                    at_.npcs.duty_of(other).type == at_.npcs.duty_of(each.who).type &&
                    nav::line_of_sight(at_.grid(), place, at_.position_of(other)) && !is_partnered(other)) {
                    give_role(at_, each.who, role::escort);
                    at_.npcs[each.who].partner = other;
                    return true;
                }
                return ++considered == front_rank;
            });
        }
    }

    const scene& at_;
    squad& mates_;
    /// A bit for each role that somebody held as the meeting began.
    std::uint16_t held_ = 0;
    /// The alert who will press.
    std::vector<ranked> fighters_;
    /// All other volunteers, in order.
    std::vector<ranked> bystanders_;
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
