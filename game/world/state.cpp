#include "game/world/state.hpp"

#include "game/nav/rays.hpp"
#include "game/world/rules.hpp"

#include <algorithm>
#include <tuple>

namespace vigil::world {
namespace {

/// The cosines of how far round from an NPC's front the player must be, and of how nearly facing it.
constexpr float takedown_behind = -0.15F;
constexpr float takedown_facing = 0.3F;

bool box_in_reach(const state& current, vec2 from) {
    return std::any_of(current.ammunition.begin(), current.ammunition.end(), [&](const pickup& box) {
        return !box.taken && in_plain_reach(current, from, box.position, reach);
    });
}

} // namespace

std::size_t objectives_left(const state& current) {
    return static_cast<std::size_t>(std::count_if(current.objectives.begin(), current.objectives.end(),
                                                  [](const pickup& each) { return !each.taken; }));
}

std::optional<vec2> next_goal(const state& current) {
    std::optional<vec2> nearest;
    const auto consider = [&, player = current.player().position](vec2 place) {
        if (!nearest || distance_squared(place, player) < distance_squared(*nearest, player)) {
            nearest = place;
        }
    };
    for (const pickup& each : current.objectives) {
        if (!each.taken) {
            consider(each.position);
        }
    }
    if (!nearest) {
        std::for_each(current.exits.begin(), current.exits.end(), consider);
    }
    return nearest;
}

const door* door_at(const state& current, vec2 point) {
    const vec2 centre = nav::centre_of(nav::tile_of(point));
    const auto found = std::lower_bound(
        current.doors.begin(), current.doors.end(), centre, [](const door& each, vec2 sought) {
            return std::tie(each.position.y, each.position.x) < std::tie(sought.y, sought.x);
        });
    return found != current.doors.end() && found->position == centre ? &*found : nullptr;
}

bool in_plain_reach(const state& current, vec2 from, vec2 to, float range) {
    return distance_squared(from, to) <= range * range && nav::line_of_sight(current.grid, from, to);
}

const stall* stall_in_reach(const state& current) {
    const stall* nearest = nullptr;
    float range = trade_reach;
    for (const stall& each : current.stalls) {
        if (in_plain_reach(current, current.player().position, current[each.seller].position, range)) {
            nearest = &each;
            range = distance(current.player().position, current[each.seller].position);
        }
    }
    return nearest;
}

const alarm_panel* panel_in_reach(const state& current, actor_id who) {
    const auto found =
        std::find_if(current.panels.begin(), current.panels.end(), [&](const alarm_panel& each) {
            return !each.disabled && in_plain_reach(current, current[who].position, each.position, reach);
        });
    return found == current.panels.end() ? nullptr : &*found;
}

bool can_start(const state& current, actor_id who, action act) {
    const actor& doer = current[who];
    if (!doer.alive || doer.busy()) {
        return false;
    }
    switch (act) {
    case action::strike:
        return true;
    case action::shoot:
        return doer.carried.loaded > 0;
    case action::throw_stone:
        return doer.carried.stones > 0;
    case action::throw_flashbang:
        return doer.carried.flashbangs > 0;
    case action::reload:
        return doer.carried.spare > 0 &&
               doer.carried.loaded < static_cast<std::int32_t>(current.stats_of(who).magazine);
    case action::use:
        return find_usable(current, who).what != usable::kind::nothing;
    case action::take_ammunition:
        return box_in_reach(current, doer.position);
    case action::raise_alarm:
        return panel_in_reach(current, who) != nullptr;
    case action::buy:
        return who == actor_id::player && stall_in_reach(current) != nullptr;
    case action::none:
        break;
    }
    return false;
}

actor_id takedown_target(const state& current) {
    const actor& player = current.player();
    return nearest_npc(current, [&](actor_id who) {
        const actor& each = current[who];
        if (!each.alive || each.takedown_proof || current.is_ally(actor_id::player, who) ||
            !in_plain_reach(current, player.position, each.position, current.stats.front().attack_range)) {
            return false;
        }
        const vec2 towards = normalized(each.position - player.position);
        return !current.intents[index_of(who)].alert && dot(each.facing, -towards) < takedown_behind &&
               dot(player.facing, towards) > takedown_facing;
    });
}

usable find_usable(const state& current, actor_id who) {
    const actor& user = current[who];
    // Of two things in reach, the one that the actor faces wins.
    const vec2 hand = user.position + user.facing * 0.5F;
    usable best;
    const auto consider = [&](usable::kind what, std::ptrdiff_t index, vec2 position) {
        if (best.what == usable::kind::nothing ||
            distance_squared(hand, position) < distance_squared(hand, best.position)) {
            best = {what, static_cast<std::size_t>(index), position};
        }
    };
    for (const nav::tile step : nav::steps) {
        const door* found = door_at(current, user.position + nav::centre_of(step));
        if (found != nullptr && distance(found->position, user.position) <= reach) {
            consider(usable::kind::door, found - current.doors.data(), found->position);
        }
    }
    if (who == actor_id::player) {
        if (const alarm_panel* panel = panel_in_reach(current, who)) {
            consider(usable::kind::panel, panel - current.panels.data(), panel->position);
        }
        if (const stall* shop = stall_in_reach(current)) {
            consider(usable::kind::stall, shop - current.stalls.data(), current[shop->seller].position);
        }
    }
    return best;
}

} // namespace vigil::world
