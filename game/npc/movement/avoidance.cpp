#include "game/npc/movement/avoidance.hpp"

#include "game/nav/rays.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace vigil::npc {
namespace {

/// The distance, centre to centre, at which actors like to pass.
constexpr float passing_distance = touching + 0.2F;
constexpr float following_distance = touching + 0.25F;
constexpr float lookout_range = 2;
constexpr float backing_speed = 0.7F;
/// How long it takes the player to be still where it bumped into them.
constexpr world::tick bump_memory = 40;

/// In a crush there is no steering round more than this many.
constexpr int most_neighbours = 20;

/// It makes room for an ally anywhere, and for anybody else who touches it or is in plain view ahead.
bool is_minded(const world::state& current, const world::actor& self, const world::actor& other) {
    const vec2 offset = other.position - self.position;
    return other.faction == self.faction || length_squared(offset) <= touching * touching ||
           (dot(offset, self.facing) > 0 && nav::line_of_sight(current.grid, self.position, other.position));
}

template <class Visit>
void for_each_neighbour(const surroundings& around, world::actor_id who, Visit&& visit) {
    const world::actor& self = around.current[who];
    int met = 0;
    around.neighbours.for_each_within(
        self.position, lookout_range, [&](const nav::spatial_index::entry& other) {
            const world::actor& body = around.current.actors[other.id];
            if (other.id != world::index_of(who) && body.alive && is_minded(around.current, self, body)) {
                visit(body, around.movers[other.id]);
                ++met;
            }
            return met == most_neighbours;
        });
}

/// In a door or a corridor of one tile, no diagonal step is open.
bool is_narrow(const nav::terrain& land, vec2 point) {
    const nav::tile at = nav::tile_of(point);
    if (!land.walkable(at)) {
        return true;
    }
    const unsigned moves = land.moves_from(land.cell_of(at));
    return (moves >> 4) == 0;
}

bool is_narrow_between(const nav::terrain& land, vec2 from, vec2 to) {
    return is_narrow(land, from) || is_narrow(land, to) || is_narrow(land, lerp(from, to, 0.5F));
}

bool has_room(const nav::terrain& land, vec2 from, vec2 side) {
    return land.walkable(nav::tile_of(from + side * (touching + nav::actor_radius)));
}

/// Whether `other` stands where the mover would have to, or at the back of those who do.
bool takes_goal(const mover& self, vec2 position, vec2 its_position, const mover& other) {
    if (!self.has_destination() || other.wish != vec2{} ||
        distance_squared(position, its_position) > following_distance * following_distance) {
        return false;
    }
    const float beyond = distance(its_position, self.goal);
    const bool shares_goal =
        other.status == move_status::arrived && distance_squared(other.goal, self.goal) < 2;
    return beyond + self.options.arrive_within < touching + 0.05F ||
           (shares_goal && beyond < distance(position, self.goal) - 0.1F);
}

/// Whether two who are on the move are both about to arrive at one spot.
bool share_spot(const mover& self, vec2 position, const mover& other, vec2 its_position) {
    return self.has_destination() && other.has_destination() && other.wish != vec2{} &&
           distance_squared(self.goal, other.goal) < touching * touching &&
           distance_squared(position, self.goal) < 2 && distance_squared(its_position, self.goal) < 2;
}

/// Gathers what each neighbour asks of one moving NPC.
class swerve {
public:
    swerve(const nav::terrain& land, vec2 position, const mover& self)
        : land_(land), position_(position), wish_(self.wish), speed_(length(self.wish)),
          forward_(self.wish / speed_), onward_(speed_),
          way_left_(self.has_destination() ? distance(position, self.goal) - self.options.arrive_within
                                           : lookout_range) {}

    void mind(const world::actor& body, vec2 its_wish) {
        const vec2 offset = body.position - position_;
        const float its_speed = length(its_wish);
        const float alignment = dot(its_wish, forward_);
        const bool crawls = its_speed < speed_ / 3;
        if (!crawls && alignment > its_speed / 2) {
            // Judged along both headings, so that two never each wait for the other.
            const bool leads = dot(offset, forward_ + its_wish / its_speed) > 0;
            if (!leads) {
                return;
            }
            if (its_speed > 0.8F * speed_ || is_narrow_between(land_, position_, body.position)) {
                fall_in_behind(body, offset);
                return;
            }
        }
        pass(body.position, wish_ - its_wish, !crawls && alignment < -its_speed / 4);
    }

    /// The nearer goes first. If each swerved for the other, they would circle the spot for ever.
    void take_turns(vec2 place, vec2 spot) {
        const auto rank = [&](vec2 point) {
            return std::tuple{distance_squared(point, spot), point.x, point.y};
        };
        if (rank(place) < rank(position_)) {
            onward_ = std::min(onward_, std::max(0.0F, 4 * (distance(place, position_) - passing_distance)));
        }
    }

    /// The player does not make room, so where there is none it shoulders past.
    void mind_player(vec2 place) {
        if (!is_narrow_between(land_, position_, place + forward_)) {
            pass(place, wish_, false);
        } else if (dot(place - position_, forward_) > 0) {
            aside_ +=
                perpendicular(forward_) * (cross(forward_, place - position_) > 0 ? -speed_ : speed_) / 4;
        }
    }

    vec2 velocity() const {
        const vec2 sum = forward_ * onward_ + aside_;
        const float size = length(sum);
        return size > speed_ ? sum * (speed_ / size) : sum;
    }

private:
    void fall_in_behind(const world::actor& leader, vec2 offset) {
        const float gap = length(offset) - following_distance;
        if (dot(offset, forward_) > 0 && (std::abs(cross(forward_, offset)) < touching || gap < -0.2F)) {
            onward_ = std::min(onward_, std::max(0.0F, dot(leader.velocity, forward_) + 4 * gap));
        }
    }

    void pass(vec2 place, vec2 closing, bool oncoming) {
        const vec2 offset = place - position_;
        const float closing_speed = length(closing);
        if (closing_speed < 0.01F) {
            return;
        }
        const vec2 approach = closing / closing_speed;
        const float ahead = dot(offset, approach);
        const float time = (ahead - touching) / closing_speed;
        if (ahead < -0.1F || time > 1 || time * speed_ > way_left_) {
            return;
        }
        const vec2 right = perpendicular(approach);
        const float on_right = dot(offset, right);
        float side = on_right > (oncoming ? 0.1F : 0.01F) ? -1 : 1;
        const bool in_lanes = oncoming && is_narrow_between(land_, position_, place);
        if (std::abs(on_right) > (in_lanes ? 1.0F : passing_distance)) {
            return;
        }
        if (in_lanes) {
            side = 1;
        } else if (!oncoming && !has_room(land_, place, right * side) &&
                   has_room(land_, place, right * -side)) {
            side = -side;
        }
        const float clearance = -on_right * side;
        if (clearance >= passing_distance) {
            return;
        }
        aside_ += right * side * std::min(speed_, (passing_distance - clearance) / std::max(time, 0.2F));
        if (clearance < touching / 2 && ahead > 0) {
            // Pressing on would wedge the two together; on the wrong side it must even back out.
            const float gap = length(offset) - touching - 0.12F;
            onward_ =
                std::min(onward_, std::max(clearance < 0 ? -std::min(backing_speed, speed_ / 2) : speed_ / 4,
                                           8 * gap));
        }
    }

    const nav::terrain& land_;
    vec2 position_;
    vec2 wish_;
    float speed_;
    vec2 forward_;
    float onward_;
    float way_left_;
    vec2 aside_;
};

/// A swerve at the mouth of a door must not carry it behind the jamb.
vec2 kept_in_line(const nav::terrain& land, vec2 position, const mover& self, vec2 velocity) {
    const vec2 forward = normalized(self.wish);
    const vec2 onward = forward * dot(velocity, forward);
    if (self.route_ahead().empty() || distance_squared(velocity, onward) < 0.04F) {
        return velocity;
    }
    const vec2 aside =
        land.clear_of_walls(position + normalized(velocity - onward) * 0.2F, nav::actor_radius);
    const vec2 ahead = position + forward * std::min(distance(position, self.route_ahead().front()), 1.5F);
    return nav::can_walk_straight(land, aside, ahead, 0.7F * nav::actor_radius) ? velocity : onward;
}

} // namespace

avoidance avoid_others(const surroundings& around, world::actor_id who) {
    const mover& self = around.movers[world::index_of(who)];
    const vec2 position = around.current[who].position;
    avoidance result;
    swerve course(around.current.grid.land(), position, self);
    for_each_neighbour(around, who, [&](const world::actor& body, const mover& other) {
        result.in_company = true;
        result.goal_taken = result.goal_taken || takes_goal(self, position, body.position, other);
        if (share_spot(self, position, other, body.position)) {
            course.take_turns(body.position, lerp(self.goal, other.goal, 0.5F));
        } else {
            course.mind(body, other.wish);
        }
    });
    if (around.current.now - self.bumped < bump_memory) {
        result.in_company = true;
        result.goal_taken =
            result.goal_taken || takes_goal(self, position, self.bumped_at, around.movers.front());
        course.mind_player(self.bumped_at);
    }
    result.velocity = kept_in_line(around.current.grid.land(), position, self, course.velocity());
    return result;
}

avoidance give_way(const surroundings& around, world::actor_id who, float speed) {
    const nav::terrain& land = around.current.grid.land();
    const mover& self = around.movers[world::index_of(who)];
    const vec2 position = around.current[who].position;
    avoidance result;
    for_each_neighbour(around, who, [&](const world::actor& body, const mover& other) {
        result.goal_taken = result.goal_taken || takes_goal(self, position, body.position, other);
        if (other.wish == vec2{}) {
            return;
        }
        result.in_company = true;
        const vec2 offset = position - body.position;
        const vec2 approach = normalized(other.wish);
        const float ahead = dot(offset, approach);
        const float on_right = cross(approach, offset);
        const bool stops_short =
            other.has_destination() &&
            distance(body.position, other.goal) - other.options.arrive_within < ahead + 0.2F;
        // In the open it is for the one who walks to go round.
        const float notice = is_narrow_between(land, position, body.position) ? 1.5F : touching + 0.06F;
        if (ahead > -0.1F && length(offset) < notice && std::abs(on_right) < touching + 0.1F &&
            !stops_short) {
            result.velocity += perpendicular(approach) * (on_right > 0.01F ? 1.0F : -1.0F);
        }
    });
    result.velocity = normalized(result.velocity) * speed;
    return result;
}

bool is_taken(const surroundings& around, world::actor_id who, vec2 spot) {
    bool taken = false;
    for_each_neighbour(around, who, [&](const world::actor& body, const mover&) {
        taken = taken || distance_squared(body.position, spot) < touching * touching;
    });
    return taken;
}

} // namespace vigil::npc
