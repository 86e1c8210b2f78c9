#include "game/match/checks/access.hpp"

#include "game/nav/route_finder.hpp"

#include <algorithm>
#include <utility>

namespace vigil::match {
namespace {

using level::mechanism;
using level::thing_id;

} // namespace

level::key_set keys_of(const level::definition& level, const level::character& carrier) {
    level::key_set keys = 0;
    for (const std::string& name : carrier.carries) {
        keys |= level.things.key_named(name);
    }
    return keys;
}

access::access(const level::definition& level, nav::grid map)
    : level_(level), map_(std::move(map)), keys_(keys_of(level, level.player.character) | level.keys_given) {
    const level::thing_table& things = level.things;
    for (const thing_id door : things.that(mechanism::door)) {
        const level::thing_spec& spec = things.spec_of(door);
        const bool may_be_directed = level.director.is_own && spec.is_named;
        if (const nav::tile at = nav::tile_of(things.place_of(door)); map_.land().contains(at)) {
            map_.set_lock(at, spec.starts_locked() && !spec.starts_on() && !may_be_directed ? spec.key : 0);
        }
    }
    for (const level::npc_placement& each : level.reserves) {
        keys_ |= keys_of(level, each.character);
    }
    std::vector<thing_id> waiting;
    for (std::size_t index = 0; index < things.placed.size(); ++index) {
        const level::thing_spec& spec = things.spec_of(static_cast<thing_id>(index));
        if (!spec.works.empty() || (spec.acts_as == mechanism::pickup && !spec.key_name.empty())) {
            waiting.push_back(static_cast<thing_id>(index));
        }
    }
    std::vector<const level::npc_placement*> carriers;
    for (const level::npc_placement& each : level.npcs) {
        if (!each.character.carries.empty()) {
            carriers.push_back(&each);
        }
    }
    for (std::size_t gained = 1; gained > 0 && map_.any_lock_bars(keys_);) {
        gained = std::erase_if(waiting, [&](thing_id each) { return try_thing(each); });
        gained +=
            std::erase_if(carriers, [&](const level::npc_placement* each) { return try_carrier(*each); });
    }
}

bool access::player_reaches(vec2 goal) const {
    return map_.connected(nav::tile_of(level_.player.at), nav::tile_of(goal), keys_);
}

bool access::npc_reaches(const level::npc_placement& npc, vec2 goal) const {
    return map_.connected(nav::tile_of(npc.at), nav::tile_of(goal), keys_of(level_, npc.character));
}

bool access::may_be_had(thing_id thing) const {
    const level::thing_spec& spec = level_.things.spec_of(thing);
    if (level_.director.is_own) {
        return true;
    }
    const auto is_of_its_faction = [&](const auto& placed) {
        return level_.factions.name_of(placed.character.faction) == spec.faction;
    };
    const auto works_it = [&](const level::thing_spec& other) {
        return std::ranges::count(other.works, thing) > 0;
    };
    const bool is_goal = spec.objective || spec.acts_as == mechanism::exit;
    // An NPC may work a switch, or take a key and be robbed of it.
    return (spec.faction.empty() || is_of_its_faction(level_.player) ||
            (!is_goal && std::ranges::any_of(level_.npcs, is_of_its_faction))) &&
           (spec.starts_on() || (spec.acts_as != mechanism::pickup && !is_goal) ||
            std::ranges::any_of(level_.things.specs, works_it));
}

thing_id access::lock_between(vec2 start, vec2 goal, const level::npc_placement* walker) const {
    const level::key_set keys = walker != nullptr ? keys_of(level_, walker->character) : keys_;
    std::vector<vec2> route;
    nav::route_finder().find(map_, start, goal, route, nav::usual_crate_cost, keys);
    thing_id found = thing_id::none;
    level_.things.for_each_near(route.back(), 2.5F, [&](thing_id each) {
        const nav::tile at = nav::tile_of(level_.things.place_of(each));
        if (found == thing_id::none && map_.land().contains(at) && map_.bars(map_.land().cell_of(at), keys) &&
            level_.things.spec_of(each).acts_as == mechanism::door) {
            found = each;
        }
    });
    return found;
}

bool access::try_thing(thing_id thing) {
    const level::thing_spec& spec = level_.things.spec_of(thing);
    const vec2 place = level_.things.place_of(thing);
    if (!player_reaches(place) || !may_be_had(thing) || (spec.starts_locked() && (spec.key & keys_) == 0)) {
        return false;
    }
    if (spec.acts_as == mechanism::pickup) {
        keys_ |= spec.key & ~level::no_key_fits;
    }
    for (const thing_id worked : spec.works) {
        const nav::tile at = nav::tile_of(level_.things.place_of(worked));
        if (level_.things.spec_of(worked).acts_as == mechanism::door && map_.land().contains(at)) {
            map_.set_lock(at, 0);
        }
    }
    return true;
}

bool access::try_carrier(const level::npc_placement& npc) {
    const bool is_met =
        player_reaches(npc.at) ||
        std::ranges::any_of(npc.patrol, [&](const level::waypoint& stop) { return player_reaches(stop.at); });
    keys_ |= is_met ? keys_of(level_, npc.character) : 0;
    return is_met;
}

} // namespace vigil::match
