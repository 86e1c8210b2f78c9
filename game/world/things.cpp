#include "game/world/rules.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::world {
namespace {

constexpr float door_noise = 3;
constexpr tick door_stays_open = 3 * ticks_per_second;
constexpr tick door_retry = ticks_per_second / 4;
constexpr tick footstep_interval = 20;
/// Slower than this, feet make no sound.
constexpr float quiet_speed = 0.5F;
constexpr float pickup_reach = 0.65F;

void set_door(state& changed, door& moved, bool open, actor_id who) {
    moved.open = open;
    moved.moved = changed.now + 1;
    moved.closes = open && who != actor_id::player ? changed.now + door_stays_open : last_tick;
    changed.grid.set_door_closed(nav::tile_of(moved.position), !open);
    changed.events.push_back(
        {.kind = open ? event_kind::door_opened : event_kind::door_closed, .who = who, .at = moved.position});
}

void close_doors(state& changed, const physics& bodies) {
    for (door& each : changed.doors) {
        if (changed.now < each.closes) {
            continue;
        }
        if (bodies.occupied(nav::tile_of(each.position))) {
            each.closes = changed.now + door_retry;
        } else {
            set_door(changed, each, false, actor_id::nobody);
        }
    }
}

void place_crates(state& changed) {
    for (std::size_t index = 0; index < changed.crates.size(); ++index) {
        const crate& each = changed.crates[index];
        if (each.position != each.previous) {
            changed.grid.place_crate(index, each.position);
        }
    }
}

void sound_footsteps(state& changed) {
    const actor& player = changed.player();
    const bool stepping = changed.intents.front().velocity != vec2{} && length(player.velocity) > quiet_speed;
    if (stepping && player.pace != gait::sneak && changed.now % footstep_interval == 0) {
        const level::stats& stats = changed.stats.front();
        sound(changed, {player.position, player.pace == gait::run ? stats.run_noise : stats.walk_noise,
                        noise_kind::footsteps, actor_id::player});
    }
}

bool underfoot(const state& current, vec2 place) {
    return distance_squared(current.player().position, place) <= pickup_reach * pickup_reach;
}

void pick_up(state& changed) {
    inventory& carried = changed.actors.front().carried;
    const auto report = [&](vec2 at, std::int32_t amount, const char* what) {
        changed.events.push_back({.kind = event_kind::picked_up,
                                  .who = actor_id::player,
                                  .at = at,
                                  .amount = static_cast<float>(amount),
                                  .text = what});
    };
    for (pickup& each : changed.objectives) {
        if (underfoot(changed, each.position) && !std::exchange(each.taken, true)) {
            report(each.position, 1, "objective");
        }
    }
    for (pickup& each : changed.ammunition) {
        if (underfoot(changed, each.position) && !std::exchange(each.taken, true)) {
            const auto rounds = static_cast<std::int32_t>(changed.stats.front().magazine);
            add_to(carried.spare, rounds);
            report(each.position, rounds, "ammunition");
        }
    }
    for (const actor_id who : changed.fallen) {
        actor& body = changed[who];
        if (body.carried.coins > 0 && underfoot(changed, body.position)) {
            add_to(carried.coins, body.carried.coins);
            report(body.position, std::exchange(body.carried.coins, 0), "coins");
        }
    }
}

} // namespace

const char* name_of(noise_kind kind) {
    constexpr std::array names{"footsteps", "blow", "shot", "stone", "flashbang", "door", "fall", "other"};
    return names[static_cast<std::size_t>(kind)];
}

const char* name_of(good what) {
    constexpr std::array names{"ammunition", "stones", "flashbangs", "health"};
    return names[static_cast<std::size_t>(what)];
}

void sound(state& changed, const noise& made) {
    const bool of_the_body = made.kind == noise_kind::footsteps || made.kind == noise_kind::door;
    if (made.radius <= 0 || (changed.invisible && made.source == actor_id::player && of_the_body)) {
        return;
    }
    changed.coming_noises.push_back(made);
    changed.events.push_back({.kind = event_kind::noise,
                              .who = made.source,
                              .at = made.at,
                              .amount = made.radius,
                              .text = name_of(made.kind)});
}

void open_door(state& changed, vec2 point, actor_id who) {
    const door* found = door_at(changed, point);
    if (found != nullptr && !found->open) {
        set_door(changed, changed.doors[static_cast<std::size_t>(found - changed.doors.data())], true, who);
    }
}

void use_nearest(state& changed, actor_id who) {
    const usable found = find_usable(changed, who);
    switch (found.what) {
    case usable::kind::door:
        if (door& used = changed.doors[found.index]; used.open) {
            used.closes = changed.now;
        } else {
            set_door(changed, used, true, who);
        }
        if (who == actor_id::player && changed.intents.front().pace != gait::sneak) {
            sound(changed, {changed.player().position, door_noise, noise_kind::door, who});
        }
        break;
    case usable::kind::panel:
        changed.panels[found.index].disabled = true;
        changed.events.push_back({.kind = event_kind::alarm_disabled, .who = who, .at = found.position});
        break;
    case usable::kind::stall:
        ask_to_buy(changed, 0);
        break;
    case usable::kind::nothing:
        break;
    }
}

void ask_to_buy(state& changed, std::int32_t choice) {
    const stall* found = stall_in_reach(changed);
    if (found != nullptr && std::cmp_less(choice, found->offers.size())) {
        changed.stalls[static_cast<std::size_t>(found - changed.stalls.data())].request = choice;
    }
}

void update_things(state& changed, const physics& bodies) {
    place_crates(changed);
    close_doors(changed, bodies);
    if (!changed.player().alive) {
        changed.result = changed.result == outcome::playing ? outcome::lost : changed.result;
        return;
    }
    sound_footsteps(changed);
    pick_up(changed);
    const auto reached = [&](vec2 exit) { return underfoot(changed, exit); };
    if (std::any_of(changed.exits.begin(), changed.exits.end(), reached) && objectives_left(changed) == 0) {
        changed.result = outcome::won;
    }
}

} // namespace vigil::world
