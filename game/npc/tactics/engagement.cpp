#include "game/npc/tactics/engagement.hpp"

#include "game/npc/tactics/flank.hpp"
#include "game/npc/tactics/interception.hpp"

#include <algorithm>
#include <string>

namespace vigil::npc {
namespace {

constexpr std::size_t most_flankers = 3;
constexpr std::size_t most_routes_avoided = 3;
constexpr float longest_flank_start = 30;
constexpr tick flank_retry = world::to_ticks(2.5);
/// A flank is planned again when the target is known to be this share of its length from where it ends,
/// within these bounds.
constexpr float stale_share = 0.25F;
constexpr float least_stale = 2.5F;
constexpr float most_stale = 6;
/// Nobody finds a new way round a target of whom there has been no news for this long.
constexpr tick cold_trail = world::to_ticks(2);
constexpr std::size_t fewest_to_hold_exit = 4;
/// A target who is this many times as fast as the nearest of them gets away.
constexpr float outrunning = 1.05F;
/// The seconds that it is worth spending on a flank of one who was getting away just now: on the whole route
/// for one who is nearer to the exit than he is, and on what is left of the detour for one who has set off.
constexpr float longest_flank_of_runner = 12;
constexpr float longest_detour_left = 1;
/// Each second for which he is known to have stayed since adds this many.
constexpr float trust_per_second = 2;

/// How far a flanker has still to go.
float length_left(const flank_route& route, vec2 place) {
    const auto nearest = std::min_element(route.points.begin(), route.points.end(), [&](vec2 a, vec2 b) {
        return distance_squared(a, place) < distance_squared(b, place);
    });
    return nav::route_length(place, {std::min(nearest + 1, route.points.end() - 1), route.points.end()});
}

class engagement {
public:
    engagement(const scene& at, squad& mates, std::span<ranked> fighters)
        : at_(at), mates_(mates), fighters_(fighters),
          front_(fighters.first(std::min(front_rank, fighters.size()))) {
        std::partial_sort(fighters.begin(), fighters.begin() + std::ssize(front_), fighters.end());
    }

    actor_id share() {
        note_running();
        keep_up_pressure();
        allow_cover();
        redirect_flankers();
        send_flankers();
        hold_exit();
        time_the_attack();
        return point_;
    }

private:
    std::size_t holders(role held) const {
        return static_cast<std::size_t>(std::count_if(fighters_.begin(), fighters_.end(), [&](ranked each) {
            return at_.npcs[each.who].role == held;
        }));
    }

    bool can_be_sent(actor_id who, role wanted) const {
        return who != point_ && is_spare(at_, who) && offers(at_, who, wanted);
    }

    float speed_of(actor_id who) const { return std::max(at_.current().stats_of(who).chase_speed, 0.1F); }

    float seconds_left(const flank_route& route) const {
        return length_left(route, at_.position_of(route.who)) / speed_of(route.who);
    }

    void note_running() {
        const float getting_away = std::max(running_speed, outrunning * speed_of(front_.front().who));
        for (const ranked& each : front_) {
            mind& self = at_.npcs[each.who];
            if (length(self.lead.velocity) > getting_away) {
                self.target_ran = self.lead.when;
            }
            ran_ = std::max(ran_, self.target_ran);
            news_ = std::max(news_, self.lead.when);
        }
    }

    /// Whether its target is the player, and nearer to an open exit than it is.
    bool is_behind(actor_id who) const {
        const sighting& lead = at_.npcs[who].lead;
        const auto exit = lead.who == actor_id::player ? nearest_exit(at_, who) : std::nullopt;
        return exit && distance(at_.position_of(who), *exit) > distance(lead.at, *exit);
    }

    /// A runner who stops, at a door or under a blow, is soon off again. The longer he is known to have
    /// stayed, the longer he can be counted on to.
    bool arrives_in_time(const flank_route& route) const {
        if (ran_ == world::long_ago) {
            return true;
        }
        const mind& self = at_.npcs[route.who];
        const float late =
            seconds_left(route) - trust_per_second * static_cast<float>(world::to_seconds(news_ - ran_));
        return late <= (is_behind(route.who) ? 0 : longest_flank_of_runner) ||
               (self.role == role::flank &&
                late - at_.walk_to(route.who, self.lead.at) / speed_of(route.who) <= longest_detour_left);
    }

    /// The nearest spare fighter presses. With none left, one comes back from a flank or an exit.
    void keep_up_pressure() {
        auto found =
            std::find_if(front_.begin(), front_.end(), [&](ranked each) { return is_spare(at_, each.who); });
        if (found == front_.end()) {
            found = std::find_if(front_.begin(), front_.end(),
                                 [&](ranked each) { return at_.npcs[each.who].role != role::raise_alarm; });
            if (found != front_.end()) {
                give_role(at_, found->who, role::press);
            }
        }
        point_ = found == front_.end() ? actor_id::nobody : found->who;
    }

    /// Up to half may take cover while someone else keeps the target busy.
    void allow_cover() {
        for (const ranked& each : front_) {
            if (is_spare(at_, each.who) && offers(at_, each.who, role::take_cover) &&
                holders(role::take_cover) < fighters_.size() / 2) {
                const auto relief = std::find_if(front_.begin(), front_.end(), [&](ranked other) {
                    return other.who != each.who && is_spare(at_, other.who);
                });
                if (relief != front_.end()) {
                    point_ = relief->who;
                    give_role(at_, each.who, role::take_cover);
                }
            }
        }
    }

    std::vector<actor_id> pressers_without(actor_id left_out) const {
        std::vector<actor_id> pressers;
        for (const ranked& each : front_) {
            if (each.who != left_out && is_spare(at_, each.who) && pressers.size() < most_routes_avoided) {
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

    /// A flank needs somebody in front who has the target in sight, and a target who is not running off.
    bool is_pinned() const {
        return std::any_of(front_.begin(), front_.end(), [&](ranked each) {
            const mind& self = at_.npcs[each.who];
            return self.sees_target() && length(self.lead.velocity) < running_speed;
        });
    }

    /// Returns whether there is a way round that it can take in time.
    bool find_flank(actor_id who) {
        at_.npcs[who].next_flank = at_.now() + flank_retry;
        auto route = plan_flank(at_, who, pressers_without(who));
        if (!route || !arrives_in_time(*route)) {
            return false;
        }
        mates_.flanks.push_back(std::move(*route));
        return true;
    }

    /// One whose target has moved on gets a new route, or presses. One who would be too late presses at once.
    void redirect_flankers() {
        for (const ranked& each : fighters_) {
            const flank_route* route =
                at_.npcs[each.who].role == role::flank ? at_.npcs.flank_of(each.who) : nullptr;
            if (route != nullptr && !arrives_in_time(*route)) {
                give_role(at_, each.who, role::press);
            } else if (route != nullptr && at_.scratch.budget.flank_tiles > 0 && is_stale(*route)) {
                mates_.flanks.erase(mates_.flanks.begin() + (route - mates_.flanks.data()));
                if (at_.now() - at_.npcs[each.who].lead.when > cold_trail || !find_flank(each.who)) {
                    give_role(at_, each.who, role::press);
                }
            }
        }
    }

    /// Up to half go round, from the back of the squad forwards.
    void send_flankers() {
        const std::size_t wanted = is_pinned() ? std::min(most_flankers, fighters_.size() / 2) : 0;
        std::size_t sent = holders(role::flank);
        for (auto each = front_.rbegin();
             each != front_.rend() && sent < wanted && at_.scratch.budget.flank_tiles > 0; ++each) {
            if (can_be_sent(each->who, role::flank) && at_.now() >= at_.npcs[each->who].next_flank &&
                each->distance <= longest_flank_start && find_flank(each->who)) {
                give_role(at_, each->who, role::flank);
                ++sent;
            }
        }
    }

    /// The one nearest to an exit goes, of a large squad or of any two who know of a theft.
    void hold_exit() {
        const bool robbed =
            at_.npcs[front_.front().who].memory.latest(evidence_kind::theft) != world::long_ago;
        if ((fighters_.size() < fewest_to_hold_exit && !robbed) || holders(role::hold_exit) > 0) {
            return;
        }
        std::optional<ranked> best;
        for (const ranked& each : front_) {
            if (const auto exit =
                    can_be_sent(each.who, role::hold_exit) ? nearest_exit(at_, each.who) : std::nullopt) {
                const ranked entry{distance(*exit, at_.position_of(each.who)), each.who};
                best = std::min(best.value_or(entry), entry);
            }
        }
        if (best) {
            give_role(at_, best->who, role::hold_exit);
        }
    }

    void time_the_attack() {
        tick due = world::last_tick;
        for (const ranked& each : fighters_) {
            if (const flank_route* route =
                    at_.npcs[each.who].role == role::flank ? at_.npcs.flank_of(each.who) : nullptr) {
                due = std::min(due, at_.now() + world::to_ticks(seconds_left(*route)));
            }
        }
        for (const ranked& each : fighters_) {
            at_.npcs[each.who].flanker_due = due;
        }
    }

    const scene& at_;
    squad& mates_;
    std::span<const ranked> fighters_;
    /// The nearest of those, in order.
    std::span<const ranked> front_;
    actor_id point_ = actor_id::nobody;
    /// When those last knew the target to be getting away, and when they last had any news.
    tick ran_ = world::long_ago;
    tick news_ = world::long_ago;
};

} // namespace

void give_role(const scene& at, actor_id who, role given) {
    mind& self = at.npcs[who];
    if (self.role == role::flank) {
        std::erase_if(at.npcs.squads[self.squad].flanks,
                      [&](const flank_route& each) { return each.who == who; });
    }
    self.role = given;
    self.partner = actor_id::nobody;
    if (given != role::none) {
        at.world.emit({.kind = world::event_kind::role,
                       .who = who,
                       .at = at.position_of(who),
                       .text = std::string{name_of(given)}});
    }
}

actor_id share_fighting_roles(const scene& at, squad& mates, std::span<ranked> fighters) {
    return engagement{at, mates, fighters}.share();
}

} // namespace vigil::npc
