#include "game/match/history/transcript.hpp"

#include "game/level/angles.hpp"
#include "game/npc/state.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::match {
namespace {

/// The parts of an actor's sample. A thing's has its place, and then whether it is on.
enum sample_part : std::uint8_t { x_part, y_part, facing_part, health_part, manner_part, mood_part };
constexpr std::size_t on_part = 2;

constexpr double sample_scale = 100;
constexpr std::int64_t gait_count = level::gait_names.size();
constexpr tick shown_line_ticks = 150;
constexpr tick shown_activity_ticks = 25;

std::int64_t scaled(double number) {
    return std::isfinite(number) ? std::llround(number * sample_scale) : 0;
}

vec2 place_in(const sample& taken) {
    return vec2{static_cast<float>(taken[x_part]), static_cast<float>(taken[y_part])} /
           static_cast<float>(sample_scale);
}

world::pose pose_in(const sample& taken) {
    return {place_in(taken), direction_of(to_radians(static_cast<float>(taken[facing_part] % 360)))};
}

template <class Value>
auto first_after(const changes<Value>& list, tick when) {
    return std::ranges::upper_bound(list, when, {}, &std::pair<tick, Value>::first);
}

/// Null before its first change.
template <class Value>
const Value* value_at(const std::vector<changes<Value>>& lists, std::size_t index, tick when) {
    if (index >= lists.size() || first_after(lists[index], when) == lists[index].begin()) {
        return nullptr;
    }
    return &std::prev(first_after(lists[index], when))->second;
}

/// For a track that has begun. A sample that is left out is the same as the one before it.
world::pose pose_between(const changes<sample>& track, tick when) {
    const auto next = first_after(track, when);
    const world::pose last = pose_in(std::prev(next)->second);
    const tick from = next == track.end() ? when
                                          : std::max(std::prev(next)->first,
                                                     (next->first - 1) / track_interval * track_interval);
    if (when <= from) {
        return last;
    }
    const world::pose coming = pose_in(next->second);
    const world::actor moving{.position = coming.position, .facing = coming.facing, .previous = last};
    return moving.pose_at(static_cast<float>(when - from) / static_cast<float>(next->first - from));
}

vec2 on_map(vec2 point, const world::state& current) {
    const nav::terrain& land = current.grid.land();
    return {std::clamp(point.x, -0.49F, static_cast<float>(land.width()) - 0.51F),
            std::clamp(point.y, -0.49F, static_cast<float>(land.height()) - 0.51F)};
}

void show_actor(const changes<sample>& track, const sample& taken, world::state& current, world::actor& body,
                npc::mind& mind) {
    const world::pose pose = pose_between(track, current.now);
    body.previous = {body.position, body.facing};
    body.position = on_map(pose.position, current);
    body.facing = pose.facing;
    body.velocity = (body.position - body.previous.position) * world::ticks_per_second;
    body.alive = taken[health_part] > 0;
    body.health = body.alive ? static_cast<float>(static_cast<double>(taken[health_part]) / sample_scale) : 0;
    const std::int64_t manner = std::max<std::int64_t>(taken[manner_part], 0);
    body.pace = static_cast<level::gait>(manner % gait_count);
    const auto doing = static_cast<world::activity>(
        std::min(manner / gait_count, static_cast<std::int64_t>(world::activity::staggered)));
    if (doing != body.doing) {
        body.doing = doing;
        body.activity_began = current.now;
    }
    body.activity_ends = std::max(body.activity_began + shown_activity_ticks, current.now + 1);
    if (const auto mood =
            static_cast<npc::mood>(std::clamp<std::int64_t>(taken[mood_part], 0, npc::mood_names.size() - 1));
        mood != mind.mood) {
        mind.mood = mood;
        mind.mood_began = current.now;
    }
    mind.awareness = mind.hunting() ? 1.0F : mind.mood == npc::mood::suspicious ? 0.5F : 0.0F;
}

void show_things(const transcript& told, world::state& current) {
    for (std::size_t index = 0; index < current.things.size(); ++index) {
        const sample* const taken = value_at(told.things, index, current.now);
        if (world::thing& each = current.things[index];
            taken != nullptr && each.on != (taken->at(on_part) != 0)) {
            each.on = !each.on;
            each.changed = current.now;
            if (current.spec_of(static_cast<world::thing_id>(index)).acts_as == level::mechanism::door) {
                current.grid.set_door_closed(nav::tile_of(each.position), !each.on);
            }
        }
    }
    for (std::size_t index = 0; index < current.crates.size(); ++index) {
        world::crate& each = current.crates[index];
        if (value_at(told.things, index_of(each.thing), current.now) == nullptr) {
            continue;
        }
        each.previous = each.position;
        each.position =
            current[each.thing].on
                ? on_map(pose_between(told.things[index_of(each.thing)], current.now).position, current)
                : level::nowhere;
        if (each.position != each.previous) {
            current[each.thing].position = each.position;
            current.grid.place_crate(index, each.position);
        }
    }
}

void show_event(const world::event& happened, world::state& current) {
    using enum world::event_kind;
    const auto is_missing = [&](world::actor_id who) {
        return who != world::actor_id::nobody && index_of(who) >= current.actors.size();
    };
    if (is_missing(happened.who) || is_missing(happened.other)) {
        return;
    }
    current.events.push_back(happened);
    if (happened.kind == goal) {
        current.told.goal = happened.text;
    } else if (happened.kind == caption) {
        current.told.caption = happened.text;
        current.told.caption_set = current.now;
    } else if (happened.who == world::actor_id::nobody) {
        if (happened.kind == attack || happened.kind == hit || happened.kind == awareness) {
            current.events.pop_back();
        }
    } else if (happened.kind == say) {
        current.lines[index_of(happened.who)] = {happened.text, current.now, current.now + shown_line_ticks};
    } else if (happened.kind == hit) {
        current[happened.who].last_hit = current.now;
    } else if (happened.kind == death) {
        current[happened.who].died = current.now;
    }
}

} // namespace

sample sample_of(const match& played, world::actor_id who) {
    const world::actor& body = played.state()[who];
    return {scaled(body.position.x),
            scaled(body.position.y),
            scaled(to_degrees(angle_of(body.facing)) / sample_scale),
            body.alive ? std::max<std::int64_t>(scaled(body.health), 1) : 0,
            static_cast<std::int64_t>(body.doing) * gait_count + static_cast<std::int64_t>(body.pace),
            static_cast<std::int64_t>(played.minds()[who].mood)};
}

sample sample_of(const world::state& current, world::thing_id which) {
    const world::thing& taken = current[which];
    const vec2 place = taken.position == level::nowhere ? current.catalogue->place_of(which) : taken.position;
    return {scaled(place.x), scaled(place.y), taken.on ? 1 : 0};
}

void transcript::add_poses(const match& played) {
    end = played.now();
    if (played.now() % track_interval != 0 && !played.over()) {
        return;
    }
    actors.resize(played.state().actors.size());
    for (std::size_t index = 0; index < actors.size(); ++index) {
        if (const sample taken = sample_of(played, world::actor_at(index));
            actors[index].empty() || actors[index].back().second != taken) {
            actors[index].emplace_back(played.now(), taken);
        }
    }
}

void transcript::drop_after(tick last) {
    const auto drop = [&](auto& list) { list.erase(first_after(list, last), list.cend()); };
    std::ranges::for_each(actors, drop);
    std::ranges::for_each(things, drop);
    std::ranges::for_each(branches, drop);
    drop(events);
    drop(arrivals);
    ending.reset();
    end = last;
}

std::optional<world::pose> transcript::pose_at(world::actor_id who, tick when) const {
    const sample* const taken = value_at(actors, index_of(who), when);
    return taken == nullptr || taken->at(health_part) <= 0 || when > end
               ? std::nullopt
               : std::optional(pose_between(actors[index_of(who)], when));
}

const branch* transcript::branch_at(world::actor_id who, tick when) const {
    const auto* const found = value_at(branches, index_of(who), when);
    return found == nullptr ? nullptr : found->get();
}

std::span<const std::pair<tick, world::event>> transcript::events_at(tick when) const {
    return {first_after(events, when - 1), first_after(events, when)};
}

bool transcript::has_events_of(const world::state& current) const {
    return std::ranges::equal(
        events_at(current.now), current.events, [](const auto& then, const world::event& now) {
            const world::event& told = then.second;
            return told.kind == now.kind && told.who == now.who && told.other == now.other &&
                   told.text == now.text && told.thing == now.thing && told.amount == now.amount;
        });
}

void transcript::show(match& shown, tick when) const {
    const std::size_t placed = shown.level().npcs.size() + 1;
    const std::size_t present =
        placed + static_cast<std::size_t>(first_after(arrivals, when) - arrivals.begin());
    for (std::size_t index = shown.state().actors.size(); index < present; ++index) {
        if (!shown.apply(spawn{arrivals[index - placed].second.type, shown.level().player.at})) {
            break;
        }
    }
    shown.overwrite([&](world::state& current, npc::state& minds) {
        current.now = when;
        current.result = ending && ending->when == when ? ending->result : world::outcome::playing;
        current.projectiles.clear();
        current.noises.clear();
        current.events.clear();
        for (std::size_t index = 0; index < current.actors.size(); ++index) {
            world::actor& body = current.actors[index];
            if (index >= placed && index < present) {
                current.names[index] = arrivals[index - placed].second.name;
            }
            if (const sample* const taken = value_at(actors, index, when)) {
                show_actor(actors[index], *taken, current, body, minds.minds[index]);
            } else {
                body.alive = false;
            }
        }
        show_things(*this, current);
        // A death shows in a track only at the next sample.
        for (auto each = first_after(events, when / track_interval * track_interval);
             each != first_after(events, when); ++each) {
            if (each->second.kind == world::event_kind::death &&
                index_of(each->second.who) < current.actors.size()) {
                current[each->second.who].alive = false;
                current[each->second.who].health = 0;
            }
        }
        for (const auto& [at, happened] : events_at(when)) {
            show_event(happened, current);
        }
    });
}

} // namespace vigil::match
