#include "game/nav/rays.hpp"
#include "game/world/rules.hpp"

#include <vigil/assert.hpp>

#include <algorithm>
#include <utility>

// What turns things on and off, and what follows from that.
namespace vigil::world {
namespace {

constexpr float door_noise = 3;
constexpr float smash_noise = 9;
constexpr tick door_stays_open = 3 * ticks_per_second;
constexpr tick door_retry = ticks_per_second / 4;
constexpr float crate_out_of_place = 0.7F;

void bar_door(state& changed, thing_id door) {
    const thing& own = changed[door];
    changed.grid.set_door_closed(nav::tile_of(own.position), !own.on);
    changed.grid.set_lock(nav::tile_of(own.position), own.locked && !own.on ? changed.spec_of(door).key : 0);
}

void add_light(state& changed, thing_id lamp) {
    const vec2 from = changed.catalogue->place_of(lamp);
    const float radius = changed.spec_of(lamp).light;
    const nav::terrain& land = changed.grid.land();
    const nav::tile first = nav::tile_of(from - vec2{radius, radius});
    const nav::tile last = nav::tile_of(from + vec2{radius, radius});
    for (int y = first.y; y <= last.y && changed[lamp].on; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const vec2 centre = nav::centre_of({x, y});
            if (!land.is_dark({x, y}) || distance(from, centre) >= radius + 0.5F) {
                continue;
            }
            // A closed door is lit itself, and keeps the light from what is behind it.
            const auto stop = nav::cast_ray(changed.grid, from, centre, nav::blockers::closed_doors);
            if (!stop || stop->at == nav::tile{x, y}) {
                changed.lit.push_back({land.cell_of({x, y}), lamp});
            }
        }
    }
}

void relight(state& changed, thing_id lamp) {
    std::erase_if(changed.lit, [&](const lit_tile& each) { return each.by == lamp; });
    const std::ptrdiff_t kept = std::ssize(changed.lit);
    add_light(changed, lamp);
    std::inplace_merge(changed.lit.begin(), changed.lit.begin() + kept, changed.lit.end());
}

void swing(state& changed, thing_id door, actor_id who) {
    thing& moved = changed[door];
    bar_door(changed, door);
    std::erase_if(changed.closing, [&](const closing_door& each) { return each.door == door; });
    for (const thing_id lamp : changed.catalogue->lights()) {
        if (changed[lamp].on &&
            distance(changed.catalogue->place_of(lamp), moved.position) <= changed.spec_of(lamp).light + 1) {
            relight(changed, lamp);
        }
    }
    report(changed, moved.on ? event_kind::door_opened : event_kind::door_closed, who, door);
}

/// It waits until nobody is in the doorway.
void close_when_clear(state& changed, const closing_door& closing) {
    const auto found = std::ranges::lower_bound(changed.closing, closing.door, {}, &closing_door::door);
    if (found != changed.closing.end() && found->door == closing.door) {
        *found = closing;
    } else {
        changed.closing.insert(found, closing);
    }
}

void break_up(state& changed, thing_id broken, actor_id who) {
    const auto found = std::ranges::lower_bound(changed.crates, broken, {}, &crate::thing);
    VIGIL_ASSERT(found != changed.crates.end() && found->thing == broken);
    found->position = found->previous = level::nowhere;
    changed.grid.place_crate(static_cast<std::size_t>(found - changed.crates.begin()), level::nowhere);
    report(changed, event_kind::smashed, who, broken);
    sound(changed, {changed[broken].position, smash_noise, noise_kind::other, who});
}

/// At once, even for a door.
void set_state(state& changed, thing_id which, bool on, actor_id who) {
    thing& worked = changed[which];
    const level::thing_spec& spec = changed.spec_of(which);
    if (worked.on == on || (on && spec.acts_as == mechanism::crate)) {
        return;
    }
    worked.on = on;
    worked.changed = changed.now + 1;
    worked.changed_by = who;
    if (spec.light > 0) {
        relight(changed, which);
    }
    if (spec.acts_as == mechanism::door) {
        swing(changed, which, who);
    } else if (spec.acts_as == mechanism::crate) {
        break_up(changed, which, who);
    } else if (spec.acts_as == mechanism::alarm && who == actor_id::player && !on) {
        report(changed, event_kind::alarm_disabled, who, which);
    } else if (spec.acts_as != mechanism::pickup || who == actor_id::nobody || on) {
        report(changed, event_kind::switched, who, which, on ? "on" : "off");
    }
}

/// For a door that is about to close, whether it is to stay open.
bool is_meant_to_be_on(const state& current, thing_id which) {
    const auto found = std::ranges::lower_bound(current.closing, which, {}, &closing_door::door);
    return current[which].on && (found == current.closing.end() || found->door != which);
}

bool is_enemys_doing(const state& current, thing_id which, actor_id who) {
    return current[which].usual_by != actor_id::nobody && current.is_enemy(who, current[which].usual_by);
}

} // namespace

void report(state& changed, event_kind kind, actor_id who, thing_id which, std::string text) {
    changed.events.push_back({.kind = kind,
                              .who = who,
                              .at = changed[which].position,
                              .text = std::move(text),
                              .thing = changed.spec_of(which).name});
}

void place_things(state& made) {
    const level::thing_table& table = *made.catalogue;
    made.things.reserve(table.placed.size());
    for (const level::thing_placement& each : table.placed) {
        const level::thing_spec& spec = table.specs[each.spec];
        const bool on = spec.starts_on() || spec.acts_as == mechanism::crate;
        made.things.push_back({.position = each.at,
                               .on = on,
                               .usually_on = on,
                               .enemies_expect = on,
                               .locked = spec.starts_locked()});
    }
    for (const thing_id door : table.that(mechanism::door)) {
        if (made.grid.land().contains(nav::tile_of(made[door].position))) {
            bar_door(made, door);
        }
    }
    for (const thing_id each : table.that(mechanism::crate)) {
        made.grid.place_crate(made.crates.size(), made[each].position);
        made.crates.push_back(
            {.position = made[each].position, .previous = made[each].position, .thing = each});
    }
    for (const thing_id lamp : table.lights()) {
        add_light(made, lamp);
    }
    std::ranges::sort(made.lit);
}

void turn(state& changed, thing_id which, bool on, actor_id who) {
    thing& worked = changed[which];
    const bool is_door = changed.spec_of(which).acts_as == mechanism::door;
    // What the player does, and any theft, is not how things should be.
    if (who == actor_id::nobody ||
        (who != actor_id::player && changed.spec_of(which).acts_as != mechanism::pickup)) {
        if (who == actor_id::nobody) {
            worked.enemies_expect = on;
        } else if (is_enemys_doing(changed, which, who)) {
            worked.enemies_expect = worked.usually_on;
        }
        worked.usually_on = on;
        worked.usual_by = who;
    }
    if (is_door && worked.on && !on) {
        close_when_clear(changed, {which, changed.now, who});
    } else if (is_door && worked.on) {
        std::erase_if(changed.closing, [&](const closing_door& each) { return each.door == which; });
    } else {
        set_state(changed, which, on, who);
    }
}

void work_linked(state& changed, thing_id which, actor_id who) {
    for (const thing_id linked : changed.spec_of(which).works) {
        turn(changed, linked, !is_meant_to_be_on(changed, linked), who);
    }
}

void set_locked(state& changed, thing_id which, bool locked) {
    if (std::exchange(changed[which].locked, locked) != locked) {
        if (changed.spec_of(which).acts_as == mechanism::door) {
            bar_door(changed, which);
        }
        report(changed, locked ? event_kind::locked : event_kind::unlocked, actor_id::nobody, which);
    }
}

void pass_door(state& changed, thing_id door, actor_id who) {
    if (door != thing_id::none && !changed[door].on) {
        set_state(changed, door, true, who);
        if (who != actor_id::player) {
            close_when_clear(changed, {door, changed.now + door_stays_open});
        }
    }
}

bool operate(state& changed, thing_id which, actor_id who) {
    const mechanism acts_as = changed.spec_of(which).acts_as;
    const bool is_open_door = acts_as == mechanism::door && changed[which].on;
    if (!is_open_door && !has_key_for(changed, who, which)) {
        report(changed, event_kind::tried_lock, who, which, changed.spec_of(which).key_name);
        return false;
    }
    if (acts_as == mechanism::pickup) {
        take(changed, which, who);
        return true;
    }
    ++changed[which].uses;
    if (acts_as == mechanism::door || acts_as == mechanism::toggle ||
        (acts_as == mechanism::alarm && who == actor_id::player)) {
        turn(changed, which, !changed[which].on, who);
    } else if (acts_as == mechanism::hiding_place) {
        hide(changed, who, which);
    }
    if (acts_as == mechanism::door && who == actor_id::player &&
        changed.intents.front().pace != gait::sneak) {
        sound(changed, {changed.player().position, door_noise, noise_kind::door, who});
    }
    work_linked(changed, which, who);
    return true;
}

void put_right(state& changed, thing_id which, actor_id who) {
    const auto restore = [&](thing_id each) {
        turn(changed, each, expects_on(changed, who, each), who);
        // Or two sides would undo each other's work for ever.
        changed[each].enemies_expect = changed[each].usually_on;
    };
    restore(which);
    std::ranges::for_each(changed.spec_of(which).works, restore);
}

void update_things(state& changed, const physics& bodies) {
    for (std::size_t index = 0; index < changed.crates.size(); ++index) {
        if (const crate& each = changed.crates[index]; each.position != each.previous) {
            changed.grid.place_crate(index, each.position);
            changed[each.thing].position = each.position;
        }
    }
    for (std::size_t index = 0; index < changed.closing.size();) {
        closing_door& each = changed.closing[index];
        if (changed.now < each.due) {
            ++index;
        } else if (bodies.occupied(nav::tile_of(changed[each.door].position))) {
            each.due = changed.now + door_retry;
        } else {
            VIGIL_ASSERT(changed[each.door].on);
            set_state(changed, each.door, false, each.by);
        }
    }
}

bool in_shadow(const state& current, vec2 point) {
    const nav::terrain& land = current.grid.land();
    const nav::tile at = nav::tile_of(point);
    return land.is_dark(at) && !std::ranges::binary_search(current.lit, land.cell_of(at), {}, &lit_tile::at);
}

bool expects_on(const state& current, actor_id who, thing_id which) {
    return is_enemys_doing(current, which, who) ? current[which].enemies_expect : current[which].usually_on;
}

bool is_as_expected(const state& current, thing_id which, bool on) {
    const thing& own = current[which];
    switch (current.spec_of(which).acts_as) {
    case mechanism::door:
        return own.on == on || (own.on && !is_meant_to_be_on(current, which));
    case mechanism::crate:
        return !own.on || distance(own.position, current.catalogue->place_of(which)) <= crate_out_of_place;
    default:
        return own.on == on;
    }
}

} // namespace vigil::world
