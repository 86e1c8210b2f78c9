#include "game/level/angles.hpp"
#include "game/world/rules.hpp"

#include <algorithm>
#include <utility>

namespace vigil::world {
namespace {

constexpr float throw_seconds = 0.3F;
constexpr float player_throw_seconds = 0.1F;
constexpr float follow_through_seconds = 0.2F;
constexpr float takedown_seconds = 0.5F;
constexpr float take_ammunition_seconds = 0.6F;
constexpr float raise_alarm_seconds = 1.2F;
constexpr float put_right_seconds = 0.8F;
constexpr float climb_seconds = 0.4F;
constexpr float smash_seconds = 1;
constexpr float burst_door_noise = 8;
/// Before the floor's drag.
constexpr float haul_speed = 1.5F;
/// The share of its speed that a staggered actor keeps from one tick to the next.
constexpr float coasting = 0.86F;
/// A blow in progress follows its target this much more slowly, so that a sidestep beats it.
constexpr float wind_up_turning = 0.3F;
/// Box2D moves nothing faster.
constexpr float top_speed = 120;
/// How far ahead of its centre an NPC opens a door.
constexpr float door_look_ahead = 0.8F;
/// The same for a door behind a crate that it is pushing.
constexpr float door_behind_crate = 1.5F;
/// For this long, an NPC who has closed a door does not open it by drifting towards it.
constexpr tick time_to_turn_away = 30;

/// Works on unit vectors, which spares every actor a sine and a cosine on every tick.
vec2 turned_towards(vec2 facing, vec2 wanted, float radians) {
    if (distance_squared(facing, wanted) <= radians * radians) {
        return wanted;
    }
    const float side = cross(facing, wanted) < 0 ? -1.0F : 1.0F;
    const float half = radians / 2;
    return normalized(facing * (1 - half * half) + perpendicular(facing) * (side * radians));
}

/// Where an actor who names no facing looks while it acts, or zero.
vec2 focus_of(const state& current, const actor& doer, const intent& wish) {
    switch (doer.doing) {
    case activity::winding_up:
        return wish.target == actor_id::nobody ? vec2{} : current[wish.target].position - doer.position;
    case activity::aiming:
    case activity::throwing:
        return wish.aim - doer.position;
    default:
        return {};
    }
}

/// An NPC's steering keeps to its acceleration, and the player's is kept here.
vec2 player_velocity(const state& current, vec2 wanted) {
    const level::stats& stats = current.stats.front();
    if (current.player().doing == activity::climbing_in) {
        return {};
    }
    if (current.dragged != actor_id::nobody && length(wanted) > stats.sneak_speed) {
        wanted = normalized(wanted) * stats.sneak_speed;
    }
    const float change = distance(current.player().velocity, wanted);
    const float most = stats.acceleration * step_seconds;
    return change <= most ? wanted : lerp(current.player().velocity, wanted, most / change);
}

void open_door_ahead(state& changed, actor_id who, vec2 heading) {
    const nav::grid& map = changed.grid;
    vec2 ahead = changed[who].position + heading * door_look_ahead;
    if (const nav::tile at = nav::tile_of(ahead);
        map.land().walkable(at) && !map.door_closed(at) && map.crate_touches(map.land().cell_of(at))) {
        ahead = changed[who].position + heading * door_behind_crate;
    }
    const thing_id door = map.door_closed(nav::tile_of(ahead)) ? door_at(changed, ahead) : thing_id::none;
    if (door != thing_id::none && has_key_for(changed, who, door) &&
        (changed[door].changed_by != who || changed.now - changed[door].changed > time_to_turn_away)) {
        pass_door(changed, door, who);
    }
}

/// Slides a crate towards the actor's aim, for one step.
void haul(state& changed, actor_id who) {
    const intent& wish = changed.intents[index_of(who)];
    crate& load = *std::ranges::lower_bound(changed.crates, wish.thing, {}, &crate::thing);
    load.velocity = normalized(wish.aim - load.position) * haul_speed;
}

void smash(state& changed, thing_id which, actor_id who) {
    if (changed.spec_of(which).acts_as == mechanism::crate) {
        turn(changed, which, false, who);
        return;
    }
    set_locked(changed, which, false);
    turn(changed, which, true, who);
    report(changed, event_kind::smashed, who, which);
    sound(changed, {changed[which].position, burst_door_noise, noise_kind::other, who});
}

/// Returns whether it worked.
bool use_nearest(state& changed, actor_id who) {
    const usable found = find_usable(changed, who);
    if (found.is_stall) {
        ask_to_buy(changed, 0);
        return true;
    }
    const level::thing_spec& spec = changed.spec_of(found.thing);
    if (changed[who].hidden_in == found.thing) {
        come_out(changed, who);
        return true;
    }
    if (has_key_for(changed, who, found.thing) && spec.acts_as != mechanism::door &&
        spec.acts_as != mechanism::alarm) {
        report(changed, event_kind::used, who, found.thing, spec.kinds.front());
        if (spec.acts_as == mechanism::hiding_place && who == actor_id::player &&
            changed.dragged != actor_id::nobody) {
            let_go(changed, found.thing);
            return true;
        }
    }
    return operate(changed, found.thing, who);
}

void steer(state& changed, actor_id who) {
    actor& doer = changed[who];
    const intent& wish = changed.intents[index_of(who)];
    if (doer.doing == activity::staggered) {
        doer.velocity *= coasting;
        return;
    }
    const float speed = length(wish.velocity);
    // These comparisons also turn a speed that is not a number into standing still.
    const vec2 heading = speed > 0 ? wish.velocity / speed : vec2{};
    const vec2 velocity = speed <= top_speed ? wish.velocity : heading * top_speed;
    doer.velocity = who == actor_id::player ? player_velocity(changed, velocity) : velocity;
    doer.pace = wish.pace;

    vec2 wanted = wish.facing == vec2{} && doer.busy() ? focus_of(changed, doer, wish) : wish.facing;
    wanted = wanted == vec2{} ? heading : normalized(wanted);
    if (wanted != vec2{} && wanted != doer.facing) {
        const float rate = to_radians(changed.stats_of(who).turn_speed) * step_seconds;
        doer.facing = turned_towards(doer.facing, wanted,
                                     doer.doing == activity::winding_up ? rate * wind_up_turning : rate);
    }

    if (speed > 0 && who != actor_id::player && !changed.things_that(mechanism::door).empty()) {
        open_door_ahead(changed, who, heading);
    }
}

void start_blow(state& changed, actor_id who) {
    actor& doer = changed[who];
    const bool player = who == actor_id::player;
    if (const actor_id victim = player ? takedown_target(changed) : actor_id::nobody;
        victim != actor_id::nobody) {
        take_down(changed, victim);
        begin_activity(doer, activity::recovering, changed.now, takedown_seconds);
        doer.result = action_result::done;
        return;
    }
    begin_activity(doer, activity::winding_up, changed.now, changed.stats_of(who).attack_windup);
    changed.events.push_back({.kind = event_kind::wind_up,
                              .who = who,
                              .other = player ? actor_id::nobody : changed.intents[index_of(who)].target,
                              .at = doer.position,
                              .direction = doer.facing});
}

void reload(state& changed, actor_id who) {
    inventory& carried = changed[who].carried;
    const auto room = static_cast<std::int32_t>(changed.stats_of(who).magazine) - carried.loaded;
    const std::int32_t moved = std::clamp(room, 0, carried.spare);
    carried.spare -= moved;
    carried.loaded += moved;
    changed.events.push_back({.kind = event_kind::reloaded,
                              .who = who,
                              .at = changed[who].position,
                              .amount = static_cast<float>(carried.loaded)});
}

void fill_up(state& changed, actor_id who) {
    const level::stats& stats = changed.stats_of(who);
    inventory& carried = changed[who].carried;
    const auto taken =
        std::max(0, static_cast<std::int32_t>(std::max(stats.spare_ammo, stats.magazine)) - carried.spare);
    carried.spare += taken;
    changed.events.push_back({.kind = event_kind::picked_up,
                              .who = who,
                              .at = changed[who].position,
                              .amount = static_cast<float>(taken),
                              .text = "ammunition"});
}

bool sound_alarm(state& changed, actor_id who) {
    const thing_id panel = panel_in_reach(changed, who);
    if (panel != thing_id::none) {
        changed.alarm = {changed.now + 1, who, changed[panel].position, changed.intents[index_of(who)].aim};
        report(changed, event_kind::alarm, who, panel);
    }
    return panel != thing_id::none;
}

void finish_activity(state& changed, actor_id who) {
    actor& doer = changed[who];
    const level::stats& stats = changed.stats_of(who);
    // The player's cooldowns are the world's to keep. An NPC's are in its tree, where a designer sees them.
    const auto recover = [&](float cooldown) {
        begin_activity(doer, activity::recovering, changed.now,
                       who == actor_id::player ? cooldown : std::min(cooldown, follow_through_seconds));
    };
    const activity finished = std::exchange(doer.doing, activity::none);
    action_result result = action_result::done;
    switch (finished) {
    case activity::winding_up:
        result = release_blow(changed, who) ? action_result::done : action_result::missed;
        if (doer.doing != activity::staggered) {
            recover(stats.attack_cooldown);
        }
        break;
    case activity::aiming:
        release_shot(changed, who);
        recover(stats.shot_cooldown);
        break;
    case activity::throwing:
        release_throw(changed, who);
        recover(follow_through_seconds);
        break;
    case activity::reloading:
        reload(changed, who);
        break;
    case activity::taking_ammunition:
        fill_up(changed, who);
        break;
    case activity::raising_alarm:
        result = sound_alarm(changed, who) ? action_result::done : action_result::interrupted;
        break;
    case activity::putting_right:
    case activity::smashing: {
        const thing_id meant = changed.intents[index_of(who)].thing;
        if (!can_start(changed, who, finished == activity::smashing ? action::smash : action::put_right)) {
            result = action_result::interrupted;
        } else if (finished == activity::smashing) {
            smash(changed, meant, who);
        } else {
            put_right(changed, meant, who);
        }
        break;
    }
    case activity::none:
    case activity::climbing_in:
    case activity::recovering:
    case activity::staggered:
        return;
    }
    doer.result = result;
}

void start_action(state& changed, actor_id who, action act) {
    actor& doer = changed[who];
    const intent& wish = changed.intents[index_of(who)];
    const level::stats& stats = changed.stats_of(who);
    if (act == action::shoot && doer.carried.loaded == 0) {
        act = action::reload;
    }
    if (!can_start(changed, who, act)) {
        // Asking again does not spoil the result of what is under way.
        if (doer.result != action_result::in_progress) {
            doer.result = action_result::refused;
        }
        return;
    }
    if (who == actor_id::player && wish.facing != vec2{}) {
        doer.facing = normalized(wish.facing);
    }
    if (who == actor_id::player && act != action::use && act != action::drag) {
        let_go(changed);
    }
    const auto begin = [&](activity kind, float seconds) {
        begin_activity(doer, kind, changed.now, seconds);
    };
    const float throwing = who == actor_id::player ? player_throw_seconds : throw_seconds;
    doer.result = action_result::in_progress;
    switch (act) {
    case action::strike:
        return start_blow(changed, who);
    case action::shoot:
        return begin(activity::aiming, stats.shot_windup);
    case action::throw_item:
        doer.in_hand = wish.item;
        return begin(activity::throwing, throwing);
    case action::reload:
        return begin(activity::reloading, stats.reload_time);
    case action::take_ammunition:
        return begin(activity::taking_ammunition, take_ammunition_seconds);
    case action::raise_alarm:
        return begin(activity::raising_alarm, raise_alarm_seconds);
    case action::put_right:
        if (changed.spec_of(wish.thing).acts_as != mechanism::crate) {
            return begin(activity::putting_right, put_right_seconds);
        }
        haul(changed, who);
        break;
    case action::smash:
        return begin(activity::smashing, smash_seconds);
    case action::use:
        doer.result = use_nearest(changed, who) ? action_result::done : action_result::refused;
        if (doer.hidden()) {
            begin(activity::climbing_in, climb_seconds);
        }
        return;
    case action::drag:
        changed.dragged == actor_id::nobody ? take_hold(changed, body_in_reach(changed)) : let_go(changed);
        break;
    case action::buy:
        ask_to_buy(changed, wish.choice);
        break;
    case action::none:
        break;
    }
    doer.result = action_result::done;
}

} // namespace

void begin_activity(actor& doer, activity kind, tick now, float seconds) {
    doer.doing = kind;
    doer.activity_began = now;
    doer.activity_ends = now + to_ticks(seconds);
}

void interrupt(actor& doer) {
    if (doer.busy() && doer.doing != activity::recovering && doer.doing != activity::staggered) {
        doer.doing = activity::none;
        doer.result = action_result::interrupted;
    }
}

void obey_intents(state& changed) {
    for (std::size_t index = 0; index < changed.actors.size(); ++index) {
        actor& doer = changed.actors[index];
        intent& wish = changed.intents[index];
        doer.previous = {doer.position, doer.facing};
        const action act = std::exchange(wish.act, action::none);
        if (std::exchange(wish.cancel, false)) {
            interrupt(doer);
        }
        if (doer.alive) {
            if (act != action::none) {
                start_action(changed, actor_at(index), act);
            }
            steer(changed, actor_at(index));
        }
    }
}

void finish_activities(state& changed) {
    for (std::size_t index = 0; index < changed.actors.size(); ++index) {
        if (changed.actors[index].busy() && changed.now >= changed.actors[index].activity_ends) {
            finish_activity(changed, actor_at(index));
        }
    }
}

} // namespace vigil::world
