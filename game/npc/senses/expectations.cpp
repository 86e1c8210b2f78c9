#include "game/npc/senses/expectations.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/senses/beliefs.hpp"
#include "game/npc/senses/sight.hpp"

#include <algorithm>
#include <utility>

namespace vigil::npc {
namespace {

/// Each body and thing is looked for once in this many ticks, or less often when there are very many.
constexpr std::size_t look_interval = 12;
constexpr std::size_t most_bodies_per_step = 4;
constexpr std::size_t most_things_per_step = 64;
constexpr float pushing_range = 1;
/// A fall is felt from this near, on any side, times the NPC's `hearing`.
constexpr float shoulder_range = 2;
/// A body that is found this soon was seen to fall.
constexpr tick just_fallen = world::to_ticks(1.5);

/// Two rounds cross where they come this near, in sight of each other.
constexpr float meeting_range = 4;
constexpr float furthest_colleague = 24;
constexpr std::size_t most_colleagues = 6;
constexpr int most_who_miss = 2;
constexpr std::size_t most_round_points = 48;
constexpr float least_wait = 15;
constexpr float usual_pause = 1;

void find_body(const scene& at, actor_id who, actor_id body) {
    const world::state& current = at.current();
    const vec2 place = at.position_of(body);
    mind& self = at.npcs[who];
    if (self.contact_with(body) != nullptr || self.target() == body) {
        learn_of_death(at, who, body);
    }
    if (current.is_enemy(who, body) || self.memory.knows_body(body)) {
        return;
    }
    if (current.is_ally(who, body)) {
        self.memory.add_body(body, place, at.now(), at.now());
    } else {
        // A stranger's body is worth a look, but is no sign of an enemy.
        self.memory.bodies.insert(std::ranges::lower_bound(self.memory.bodies, body), body);
    }
    if (at.now() - current[body].died < just_fallen && current.is_ally(who, body)) {
        self.memory.last_loss = at.now();
        self.memory.loss_at = place;
    }
    at.world.emit({.kind = world::event_kind::found_body, .who = who, .other = body, .at = place});
    notice(at, who, {.at = place, .when = at.now(), .who = body, .kind = clue_kind::body});
}

bool sees_low(const scene& at, actor_id who, vec2 place) {
    return viewpoint{at.current(), who, at.npcs[who]}.clarity(at.grid(), place, true) > 0;
}

bool cares_about_body(const scene& at, actor_id who, actor_id body) {
    const mind& self = at.npcs[who];
    return at.current().is_enemy(who, body) ? self.target() == body : !self.memory.knows_body(body);
}

void look_for_body(const scene& at, actor_id body) {
    const vec2 place = at.position_of(body);
    if (at.current()[body].hidden()) {
        return;
    }
    at.for_each_npc_within(place, at.npcs.longest_sight, [&](actor_id who) {
        if (!at.npcs[who].sees_target() && cares_about_body(at, who, body) && sees_low(at, who, place)) {
            find_body(at, who, body);
        }
    });
}

bool is_attentive(const scene& at, const mind& self) {
    return self.attentive == at.now() - 1 && !self.has_clue() && self.mood != mood::alert;
}

/// NPCs push crates about themselves, and think nothing of that.
void note_pushed_crates(const scene& at) {
    const world::state& current = at.current();
    at.npcs.crates_pushed.resize(current.crates.size(), world::long_ago);
    for (std::size_t index = 0; index < current.crates.size(); ++index) {
        const world::crate& each = current.crates[index];
        if (each.position != each.previous &&
            distance(each.position, current.player().position) < pushing_range) {
            at.npcs.crates_pushed[index] = at.now();
        }
    }
}

bool makes_out(const scene& at, actor_id who, world::thing_id which) {
    const world::state& current = at.current();
    const viewpoint eyes{current, who, at.npcs[who]};
    // Its near side, since a door or a crate hides its own middle.
    const vec2 offset = eyes.eye() - current[which].position;
    const vec2 place = current[which].position + normalized(offset) * std::min(0.75F, length(offset) / 2);
    return current.spec_of(which).light > 0 ? eyes.looks_towards(at.grid(), place)
                                            : eyes.clarity(at.grid(), place, false) > 0;
}

void look_at_thing(const scene& at, world::thing_id which) {
    const world::state& current = at.current();
    const world::thing& odd = current[which];
    const level::thing_spec& spec = current.spec_of(which);
    tick changed = odd.changed;
    actor_id culprit = odd.changed_by;
    if (spec.acts_as == world::mechanism::crate) {
        const auto found = std::ranges::lower_bound(current.crates, which, {}, &world::crate::thing);
        changed = at.npcs.crates_pushed[static_cast<std::size_t>(found - current.crates.begin())];
        culprit = actor_id::player;
    }
    if (changed == world::long_ago || culprit == actor_id::nobody) {
        return;
    }
    const evidence sign{spec.objective ? evidence_kind::theft : evidence_kind::change,
                        spec.objective ? static_cast<std::uint32_t>(which)
                                       : static_cast<std::uint32_t>(changed),
                        odd.position, at.now()};
    at.for_each_npc_within(odd.position, at.npcs.longest_sight + 1, [&](actor_id who) {
        mind& self = at.npcs[who];
        const bool used_to_it = std::ranges::any_of(self.memory.changes, [&](const known_change& each) {
            return each.thing == which && each.checked >= changed;
        });
        if (used_to_it || !(spec.objective || is_attentive(at, self)) || current.is_ally(who, culprit) ||
            is_as_expected(current, which, expects_on(current, who, which)) || !makes_out(at, who, which)) {
            return;
        }
        const bool news = self.memory.add(sign, at.now());
        if (is_attentive(at, self) && (news || !spec.objective)) {
            notice(at, who,
                   {.at = odd.position, .when = at.now(), .thing = which, .kind = clue_kind::change});
        }
    });
}

/// Where an NPC's duty takes it, roughly, and how long it takes to come round again.
struct round_of_duty {
    std::vector<vec2> points;
    float seconds = 0;

    round_of_duty(const scene& at, actor_id who) {
        const std::vector<level::waypoint>& stops = at.npcs.duty_of(who).waypoints;
        float length = 0;
        for (std::size_t index = 0; index < stops.size() && points.size() < most_round_points; ++index) {
            const vec2 from = stops[index].at;
            std::vector<vec2>& leg = at.scratch.route;
            at.scratch.routes.find(at.grid(), from, stops[(index + 1) % stops.size()].at, leg,
                                   nav::usual_crate_cost, at.current()[who].keys);
            length += nav::route_length(from, leg);
            seconds += stops[index].pause.value_or(usual_pause);
            points.push_back(from);
            for (const vec2 corner : leg) {
                while (distance(points.back(), corner) > meeting_range / 2 &&
                       points.size() < most_round_points) {
                    points.push_back(points.back() +
                                     normalized(corner - points.back()) * (meeting_range / 2));
                }
            }
        }
        seconds += length / std::max(at.current().stats_of(who).speed, 0.1F);
    }

    std::optional<vec2> crossing(const nav::grid& map, const round_of_duty& other, float range) const {
        for (const vec2 ours : points) {
            if (std::any_of(other.points.begin(), other.points.end(), [&](vec2 theirs) {
                    return distance(ours, theirs) <= range && nav::line_of_sight(map, ours, theirs);
                })) {
                return ours;
            }
        }
        return std::nullopt;
    }
};

void expect_in_vain(const scene& at, actor_id fallen) {
    const round_of_duty theirs{at, fallen};
    std::vector<std::pair<float, actor_id>> colleagues;
    at.for_each_ally_within(fallen, theirs.points.front(), furthest_colleague, [&](actor_id who) {
        if (at.npcs[who].attentive != world::long_ago && at.npcs[who].mood != mood::alert) {
            colleagues.emplace_back(
                distance(at.npcs.duty_of(who).waypoints.front().at, theirs.points.front()), who);
        }
    });
    std::sort(colleagues.begin(), colleagues.end());
    colleagues.resize(std::min(colleagues.size(), most_colleagues));
    int missing = 0;
    for (const auto& [apart, who] : colleagues) {
        const round_of_duty ours{at, who};
        const auto meeting =
            theirs.crossing(at.grid(), ours, std::min(meeting_range, at.current().stats_of(who).sight_range));
        // Two who stand still never come by each other.
        if (!meeting || (at.npcs.duty_of(who).holds_post && at.npcs.duty_of(fallen).holds_post)) {
            continue;
        }
        // It takes a whole round without them, counted by the clock and not from a fall that it never sensed.
        const tick lap = world::to_ticks(std::max({least_wait, theirs.seconds, ours.seconds}));
        const vec2 furthest =
            *std::max_element(theirs.points.begin(), theirs.points.end(), [&](vec2 a, vec2 b) {
                return distance_squared(a, *meeting) < distance_squared(b, *meeting);
            });
        const std::int64_t due = (std::int64_t{at.now()} / lap + 2) * lap;
        at.npcs.absences.push_back(
            {fallen, who, static_cast<tick>(std::min<std::int64_t>(due, world::last_tick)), furthest});
        if (++missing == most_who_miss) {
            return;
        }
    }
}

void miss_the_absent(const scene& at) {
    std::erase_if(at.npcs.absences, [&](const absence& each) {
        if (at.now() < each.due) {
            return false;
        }
        mind& self = at.npcs[each.missed_by];
        if (!at.current()[each.missed_by].alive || self.memory.knows_body(each.missed)) {
            return true;
        }
        if (self.mood != mood::calm || !is_attentive(at, self)) {
            return false;
        }
        if (self.memory.add(
                {evidence_kind::absence, static_cast<std::uint32_t>(each.missed), each.look_at, at.now()},
                at.now())) {
            notice(at, each.missed_by,
                   {.at = each.look_at, .when = at.now(), .who = each.missed, .kind = clue_kind::absence});
        }
        return true;
    });
}

/// Calls `look(index)` for those of `count` whose turn it is.
template <class Look>
void take_turns(tick now, std::size_t count, std::size_t most_per_step, Look look) {
    const std::size_t period = std::max(look_interval, (count + most_per_step - 1) / most_per_step);
    for (std::size_t index = static_cast<std::size_t>(now) % period; index < count; index += period) {
        look(index);
    }
}

} // namespace

void witness_death(const scene& at, actor_id fallen) {
    if (fallen == actor_id::player) {
        return;
    }
    const vec2 place = at.position_of(fallen);
    bool witnessed = false;
    at.for_each_npc_within(place, std::max(at.npcs.longest_sight, shoulder_range), [&](actor_id who) {
        if (!cares_about_body(at, who, fallen)) {
            return;
        }
        const bool felt = distance(place, at.position_of(who)) <
                              shoulder_range * std::min(1.0F, at.current().stats_of(who).hearing) &&
                          nav::line_of_sight(at.grid(), place, at.position_of(who));
        if (felt || sees_low(at, who, place)) {
            find_body(at, who, fallen);
            witnessed = true;
        }
    });
    if (!witnessed) {
        expect_in_vain(at, fallen);
    }
}

void check_expectations(const scene& at) {
    const world::state& current = at.current();
    take_turns(at.now(), current.fallen.size(), most_bodies_per_step, [&](std::size_t index) {
        if (current.fallen[index] != actor_id::player) {
            look_for_body(at, current.fallen[index]);
        }
    });
    note_pushed_crates(at);
    take_turns(at.now(), current.things.size(), most_things_per_step, [&](std::size_t index) {
        const auto which = static_cast<world::thing_id>(index);
        if (current[which].usually_on != current[which].enemies_expect ||
            !is_as_expected(current, which, current[which].usually_on)) {
            look_at_thing(at, which);
        }
    });
    miss_the_absent(at);
}

} // namespace vigil::npc
