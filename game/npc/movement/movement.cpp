#include "game/npc/movement/movement.hpp"

#include "game/npc/movement/steering.hpp"
#include "game/world/world.hpp"

#include <vigil/portable.hpp>

#include <algorithm>

namespace vigil::npc {
namespace {

constexpr world::tick index_interval = 6;

/// A goal that moves less than this in one call is the same goal, drifting.
constexpr float largest_drift = 1.5F;

/// About one in ten steers on each tick, so this is a few steerings ahead.
constexpr std::size_t fetch_distance = 24;

const mover without_order;

template <class... Values>
VIGIL_INLINE void prefetch_all(const Values&... values) {
    (prefetch(&values, sizeof(Values)), ...);
}

} // namespace

move_status movement::go_to(const world::state& current, world::actor_id who, vec2 goal,
                            move_options options) {
    mover& self = edit(who);
    const bool same_order = self.order == order_kind::travel;
    if (same_order && self.goal == goal && self.options == options) {
        return self.status;
    }
    const vec2 position = current[who].position;
    if (!same_order || distance_squared(self.goal, goal) > largest_drift * largest_drift) {
        begin_order(current, who, order_kind::travel, goal, options);
    } else if (self.options != options) {
        make_due(who);
    } else {
        self.goal_moved = current.now;
    }
    self.goal = goal;
    self.options = options;

    if (within_arrival_radius(current.grid, position, self)) {
        if (self.status != move_status::arrived) {
            come_to_rest(self, move_status::arrived);
            make_due(who);
        }
        return self.status;
    }
    const float drift = distance(self.planned_goal, goal);
    if ((self.status == move_status::arrived && !self.crowded_out) ||
        (self.status == move_status::unreachable && nav::tile_of(goal) != nav::tile_of(self.planned_goal))) {
        set_off(self, current.now);
    }
    if (self.status == move_status::moving &&
        (self.route_ahead().empty() || drift > std::max(0.75F, distance(position, goal) / 4))) {
        routes_.request(who, self);
    }
    return self.status;
}

move_status movement::follow(const world::state& current, world::actor_id who, std::span<const vec2> route,
                             move_options options) {
    if (route.empty()) {
        return go_to(current, who, current[who].position, options);
    }
    // The points may be this mover's own.
    std::vector<vec2> points(route.begin(), route.end());
    mover& self = begin_order(current, who, order_kind::given_route, points.back(), options);
    self.route = std::move(points);
    routes_.request(who, self);
    return self.status;
}

move_status movement::strafe(const world::state& current, world::actor_id who, vec2 direction,
                             move_options options) {
    direction = normalized(direction);
    if (direction == vec2{}) {
        stop(who);
        return move_status::idle;
    }
    mover& self = edit(who);
    if (self.order != order_kind::strafe || dot(self.goal, direction) < 0.5F) {
        begin_order(current, who, order_kind::strafe, direction, options);
    }
    self.goal = direction;
    self.options = options;
    return self.status;
}

void movement::stop(world::actor_id who) {
    if (mover& self = edit(who); self.order != order_kind::stand) {
        self.order = order_kind::stand;
        come_to_rest(self, move_status::idle);
        make_due(who);
    }
}

void movement::face_travel(world::actor_id who) {
    face(who, facing_rule::travel, {});
}

void movement::face_point(world::actor_id who, vec2 point) {
    face(who, facing_rule::point, point);
}

void movement::face_direction(world::actor_id who, vec2 direction) {
    face(who, facing_rule::direction, direction);
}

void movement::step(world::world& stage) {
    const world::state& current = stage.current();
    const bool newcomers = indexed_ != current.actors.size();
    movers_.resize(current.actors.size());
    due_.resize(current.actors.size());
    if (newcomers || current.now % index_interval == 0) {
        index_neighbours(current);
    }
    routes_.serve(current, movers_, due_);
    const surroundings around{current, movers_, neighbours_};
    for (std::size_t index = 1; index < due_.size(); ++index) {
        // In a large crowd, waiting for memory is most of steering.
        if (const std::size_t soon = index + fetch_distance;
            soon < due_.size() && due_[soon] <= current.now) {
            prefetch_all(movers_[soon], current.actors[soon], current.stats[soon], current.intents[soon]);
        }
        if (due_[index] <= current.now) {
            const world::actor_id who = world::actor_at(index);
            const steering_result result = steer(around, who, movers_[index], stage.intent_of(who));
            due_[index] = result.due;
            if (result.needs_route) {
                routes_.request(who, movers_[index]);
            }
        }
    }
}

std::optional<vec2> movement::goal_of(world::actor_id who) const {
    const mover& self = mover_of(who);
    return self.has_destination() ? std::optional(self.goal) : std::nullopt;
}

float movement::held_for(const world::state& current, world::actor_id who) const {
    const mover& self = mover_of(who);
    const bool trying = self.status == move_status::moving || self.status == move_status::blocked;
    return trying && current[who].alive
               ? static_cast<float>(world::to_seconds(current.now - self.held_since()))
               : 0;
}

const mover& movement::mover_of(world::actor_id who) const {
    return world::index_of(who) < movers_.size() ? movers_[world::index_of(who)] : without_order;
}

mover& movement::edit(world::actor_id who) {
    if (world::index_of(who) >= movers_.size()) {
        movers_.resize(world::index_of(who) + 1);
        due_.resize(movers_.size());
    }
    return movers_[world::index_of(who)];
}

mover& movement::begin_order(const world::state& current, world::actor_id who, order_kind order, vec2 goal,
                             move_options options) {
    mover& self = edit(who);
    self.order = order;
    self.goal = goal;
    self.planned_goal = goal;
    self.options = options;
    self.ends = route_end::goal;
    self.shuns_crates = false;
    self.last_position = current[who].position;
    set_off(self, current.now);
    make_due(who);
    return self;
}

void movement::face(world::actor_id who, facing_rule rule, vec2 look) {
    mover& self = edit(who);
    if (self.faces != rule || self.look != look) {
        self.faces = rule;
        self.look = look;
        make_due(who);
    }
}

void movement::index_neighbours(const world::state& current) {
    living_.clear();
    std::vector<vec2> fixed;
    for (std::size_t index = 1; index < current.actors.size(); ++index) {
        if (current.actors[index].alive) {
            living_.push_back({current.actors[index].position, static_cast<std::uint32_t>(index)});
            if (current.actors[index].immovable && movers_[index].status != move_status::moving) {
                fixed.push_back(current.actors[index].position);
            }
        }
    }
    routes_.note_fixed_bodies(current.grid.land(), fixed);
    neighbours_.rebuild(living_);
    indexed_ = current.actors.size();
}

} // namespace vigil::npc
