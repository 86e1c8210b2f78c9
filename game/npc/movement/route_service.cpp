#include "game/npc/movement/route_service.hpp"

#include "game/nav/distance_field.hpp"
#include "game/nav/rays.hpp"
#include "game/nav/route_finder.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

/// Work is counted in graph nodes and tiles. The budgets grow with the crowd, so that waits do not.
constexpr std::int64_t base_budget = 2000;
constexpr std::int64_t work_per_request = 12;
constexpr std::size_t base_field_slice = 2000;

/// A goal earns a field once this many have asked for it from at least `far_goal` tiles away.
constexpr std::uint32_t requests_for_field = 12;
constexpr float far_goal = 20;
constexpr world::tick popular_for = 4 * world::ticks_per_second;
constexpr std::size_t tiles_per_descent = 32;

constexpr std::size_t most_points = 48;
constexpr float jammed_crate_cost = 150;
constexpr std::size_t plug_detour_budget = 8000;

/// Whether the floor round a tile is cut in two, so that one cannot step round it.
bool is_gap(const nav::terrain& land, nav::tile at) {
    constexpr std::array<nav::tile, 9> ring{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}}};
    int walls = 0;
    for (std::size_t index = 1; index < ring.size(); ++index) {
        walls += land.walkable(at + ring[index - 1]) && !land.walkable(at + ring[index]) ? 1 : 0;
    }
    return walls > 1;
}

float crate_cost_for(const mover& asking) {
    return asking.shuns_crates ? jammed_crate_cost : nav::usual_crate_cost;
}

} // namespace

struct route_service::tools {
    /// The field that a popular goal stands for, which is built again after a copy.
    const nav::distance_field& field_for(const nav::terrain& land, std::size_t slot,
                                         const popular_goal& goal) {
        nav::distance_field& field = fields[slot];
        if (field.size() == 0 || field.target() != goal.at || field.size() > goal.field_size) {
            field.restart(land, goal.at);
        }
        field.grow_to(goal.field_size);
        return field;
    }

    nav::route_finder finder;
    nav::tile_search detours;
    std::array<nav::distance_field, popular_goal_count> fields;
    std::vector<nav::tile> descent;
    std::vector<vec2> points;
};

route_service::workspace::workspace() = default;
route_service::workspace::workspace(const workspace&) {}
route_service::workspace::~workspace() = default;

route_service::workspace& route_service::workspace::operator=(const workspace& other) {
    if (this != &other) {
        tools_.reset();
    }
    return *this;
}

route_service::tools& route_service::workspace::get() {
    if (!tools_) {
        tools_ = std::make_unique<tools>();
    }
    return *tools_;
}

void route_service::request(world::actor_id who, mover& asking) {
    if (!asking.queued) {
        asking.queued = true;
        queue_.push_back(who);
    }
}

void route_service::note_fixed_bodies(const nav::terrain& land, std::span<const vec2> places) {
    plugs_.clear();
    for (const vec2 place : places) {
        if (const nav::tile at = nav::tile_of(place); land.walkable(at) && is_gap(land, at)) {
            plugs_.push_back(land.cell_of(at));
        }
    }
    std::ranges::sort(plugs_);
}

void route_service::serve(const world::state& current, std::span<mover> movers, std::span<world::tick> due) {
    grow_fields(current);
    const std::int64_t budget = base_budget + std::ssize(movers) / 2;
    // However long one search took, the others wait only a moment for it.
    debt_ = std::clamp<std::int64_t>(debt_ - budget, 0, 10 * budget);
    while (!queue_.empty() && debt_ < budget) {
        const std::size_t index = world::index_of(queue_.front());
        queue_.pop_front();
        mover& asking = movers[index];
        asking.queued = false;
        if (!asking.has_destination() || asking.status != move_status::moving) {
            continue;
        }
        const vec2 from = current.actors[index].position;
        const world::key_set keys = current.actors[index].keys;
        const std::size_t work = asking.order == order_kind::travel ? plan(current, from, keys, asking)
                                                                    : mend(current.grid, from, keys, asking);
        debt_ += work_per_request + static_cast<std::int64_t>(work);
        asking.planned = current.now;
        asking.planned_goal = asking.goal;
        due[index] = current.now;
    }
}

std::size_t route_service::plan(const world::state& current, vec2 from, world::key_set keys, mover& asking) {
    tools& kit = workspace_.get();
    nav::route_result result;
    // A field knows nothing of locks and plugs.
    if (!current.grid.any_lock_bars(keys) && plugs_.empty() && descend_field(current, from, asking.goal)) {
        result = kit.finder.follow(current.grid, from, kit.descent, nav::centre_of(kit.descent.back()),
                                   kit.points, crate_cost_for(asking));
        asking.ends = route_end::part_way;
    } else {
        result = kit.finder.find(current.grid, from, asking.goal, kit.points, crate_cost_for(asking), keys);
        asking.ends = result.reaches ? route_end::goal : route_end::nearest;
        result.work += go_round_plugs(current.grid, from, keys, asking);
    }
    if (kit.points.size() > most_points) {
        kit.points.resize(most_points);
        asking.ends = route_end::part_way;
    }
    asking.route = kit.points;
    asking.next_point = 0;
    return result.work;
}

std::size_t route_service::go_round_plugs(const nav::grid& map, vec2 from, world::key_set keys,
                                          const mover& asking) {
    tools& kit = workspace_.get();
    if (plugs_.empty() || kit.points.empty()) {
        return 0;
    }
    const vec2 end = kit.points.back();
    const auto is_plugged = [&](nav::tile at) {
        return at != nav::tile_of(from) && at != nav::tile_of(end) &&
               std::ranges::binary_search(plugs_, map.land().cell_of(at));
    };
    bool meets_plug = false;
    vec2 along = from;
    for (const vec2 corner : kit.points) {
        while (!meets_plug && distance(along, corner) > nav::actor_radius) {
            along += normalized(corner - along) * nav::actor_radius;
            meets_plug = is_plugged(nav::tile_of(along));
        }
    }
    if (!meets_plug) {
        return 0;
    }
    if (kit.detours.find(map, nav::tile_of(from), nav::tile_of(end),
                         [&](nav::tile at) { return is_plugged(at) ? nav::impassable : 0; },
                         plug_detour_budget, {.crate_cost = crate_cost_for(asking), .keys = keys})) {
        kit.detours.trace(nav::tile_of(end), kit.descent);
        kit.finder.follow(map, from, kit.descent, end, kit.points, crate_cost_for(asking), keys);
    }
    return 2 * kit.detours.reached().size();
}

std::size_t route_service::mend(const nav::grid& map, vec2 from, world::key_set keys, mover& asking) {
    tools& kit = workspace_.get();
    auto& route = asking.route;
    route.erase(route.begin(), route.begin() + asking.next_point);
    asking.next_point = 0;
    while (route.size() > 1 && !(map.is_free(nav::tile_of(route.front())) &&
                                 map.connected(nav::tile_of(from), nav::tile_of(route.front()), keys))) {
        route.erase(route.begin());
    }
    const nav::route_result result =
        kit.finder.find(map, from, route.front(), kit.points, crate_cost_for(asking), keys);
    if (!result.reaches) {
        asking.ends = route_end::nearest;
    }
    route.insert(route.erase(route.begin()), kit.points.begin(), kit.points.end());
    return result.work;
}

bool route_service::descend_field(const world::state& current, vec2 from, vec2 goal) {
    const nav::terrain& land = current.grid.land();
    const nav::tile start = nav::tile_of(from);
    const nav::tile end = nav::tile_of(goal);
    const float away = distance(from, goal);
    if (away < far_goal || !land.connected(start, end)) {
        return false;
    }
    // From afar, the way to one place is the way to its neighbourhood.
    const float tolerance = away / 6;
    tools& kit = workspace_.get();
    popular_goal* spare = nullptr;
    for (std::size_t slot = 0; slot < popular_.size(); ++slot) {
        popular_goal& popular = popular_[slot];
        if (current.now - popular.asked > popular_for) {
            popular = {};
        }
        if (popular.requests == 0 || distance(nav::centre_of(popular.at), goal) > tolerance ||
            !land.connected(popular.at, end)) {
            if (popular.field_size == 0 && (spare == nullptr || popular.requests < spare->requests)) {
                spare = &popular;
            }
            continue;
        }
        if (popular.field_size == 0) {
            popular.asked = current.now;
            popular.must_grow = ++popular.requests >= requests_for_field;
            return false;
        }
        const nav::distance_field& field = kit.field_for(land, slot, popular);
        const auto detour = field.distance_from(end);
        const auto length = field.distance_from(start);
        if (detour && *detour > tolerance) {
            continue;
        }
        popular.asked = current.now;
        if (!detour || !length) {
            popular.must_grow = true;
            return false;
        }
        field.descend(start, std::min(tiles_per_descent, static_cast<std::size_t>(away / 2)), kit.descent);
        return true;
    }
    if (spare != nullptr) {
        *spare = {.at = end, .requests = 1, .asked = current.now};
    }
    return false;
}

void route_service::grow_fields(const world::state& current) {
    // They take turns, so that several cost no more than one.
    for (std::size_t turn = 0; turn < popular_.size(); ++turn) {
        const std::size_t slot = (static_cast<std::size_t>(current.now) + turn) % popular_.size();
        if (popular_goal& popular = popular_[slot]; popular.must_grow) {
            popular.must_grow = false;
            popular.field_size += static_cast<std::uint32_t>(base_field_slice + current.actors.size());
            workspace_.get().field_for(current.grid.land(), slot, popular);
            return;
        }
    }
}

std::size_t route_service::fields_in_use() const {
    return static_cast<std::size_t>(std::count_if(
        popular_.begin(), popular_.end(), [](const popular_goal& each) { return each.field_size > 0; }));
}

} // namespace vigil::npc
