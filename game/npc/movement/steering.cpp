#include "game/npc/movement/steering.hpp"

#include "game/nav/rays.hpp"
#include "game/nav/route_finder.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::npc {
namespace {

/// Ticks between one steering and the next.
constexpr world::tick alone_interval = 10;
constexpr world::tick company_interval = 3;

/// Ticks without headway before it doubts its route, stops pushing a crate, smashes it, and reports being
/// blocked.
constexpr world::tick doubt_after = 30;
constexpr world::tick shun_crates_after = 75;
constexpr world::tick smash_crates_after = 130;
constexpr world::tick blocked_after = 180;
constexpr world::tick strafe_blocked_after = 24;
constexpr world::tick blocked_pause = 45;

/// How far inside the arrival radius it may come to a halt.
constexpr float braking_room = 0.35F;

/// Any sharper, and runners in a press twitch from side to side.
constexpr float swerve_acceleration = 14;

/// At a run its head does not follow a change of course with a cosine above this.
constexpr float steady_gaze = 0.97F;

/// An actor that touches a wall still counts as clear of it.
constexpr float snug = nav::actor_radius - 0.03F;

/// As near as it need get to a goal that is under a crate which will not move.
constexpr float beside_crate = 1.2F;

bool is_under_crate(const nav::grid& map, vec2 point) {
    bool covered = false;
    if (map.land().contains(nav::tile_of(point))) {
        map.for_each_crate_over(map.land().cell_of(nav::tile_of(point)), [&](vec2 centre) {
            const vec2 offset = point - centre;
            covered =
                covered || std::max(std::abs(offset.x), std::abs(offset.y)) < nav::crate_half_size + 0.1F;
        });
    }
    return covered;
}

/// At a walk it uses less than it could, which rounds its turns.
float acceleration_for(const level::stats& stats, float speed) {
    return std::min(stats.acceleration, std::max(10.0F, 2.5F * speed * speed));
}

/// One NPC's steering on one tick.
class pilot {
public:
    pilot(const surroundings& around, world::actor_id who, mover& self)
        : around_(around), map_(around.current.grid), who_(who), self_(self), body_(around.current[who]),
          stats_(around.current.stats_of(who)), now_(around.current.now),
          speed_(speed_of(self.options.pace, stats_) * self.options.speed_share),
          acceleration_(acceleration_for(stats_, std::max(speed_, length(body_.velocity)))) {}

    steering_result fly(world::intent& intent) {
        count_headway();
        feel_for_player();
        self_.wish = {};
        if (self_.order == order_kind::strafe) {
            self_.wish = self_.goal * speed_;
            self_.status = held() > strafe_blocked_after ? move_status::blocked : move_status::moving;
        } else if (self_.has_destination()) {
            resume_if_able();
            if (self_.status == move_status::moving) {
                follow_route();
            }
            if (self_.status == move_status::arrived && !self_.crowded_out &&
                now_ - self_.goal_moved < alone_interval) {
                keep_pace();
            }
        }
        const vec2 wanted = self_.wish == vec2{} ? stand() : walk();
        if (jammed_ && !body_.busy()) {
            smash_crate_ahead(intent);
        }
        intent.pace = self_.options.pace;
        intent.velocity = accelerate(intent.velocity, wanted);
        intent.facing = facing(intent);
        // The phase spreads a crowd's steering evenly over the ticks.
        const auto phase = static_cast<world::tick>(world::index_of(who_));
        return {now_ + interval_ - (interval_ == alone_interval ? (now_ + phase) % alone_interval : 0),
                needs_route_};
    }

private:
    world::tick held() const { return now_ - std::max(self_.progressed, self_.gave_up + blocked_pause); }
    void steer_within(world::tick ticks) { interval_ = std::clamp(ticks, 1, interval_); }

    bool slowed(vec2 target) const {
        return dot(body_.velocity, normalized(target - body_.position)) < speed_ * 0.7F;
    }

    bool can_walk_to(vec2 point, float clearance) const {
        const vec2 from = map_.land().clear_of_walls(body_.position, clearance + 0.01F);
        return nav::can_walk_straight(map_.land(), from, point, clearance) &&
               !nav::crate_in_way(map_, body_.position, point, clearance) &&
               !nav::lock_in_way(map_, from, point, body_.keys, clearance);
    }

    void count_headway() {
        const vec2 moved = body_.position - self_.last_position;
        self_.last_position = body_.position;
        self_.gained = std::max(-1.0F, self_.gained + dot(moved, normalized(self_.wish)));
        const bool excused = body_.busy() || (self_.queued && self_.route_ahead().empty());
        if (excused || self_.gained >= std::min(0.15F, speed_ / 8)) {
            self_.gained = 0;
            self_.progressed = now_;
        }
        if (excused || distance(self_.anchor, body_.position) >= std::min(0.6F, speed_)) {
            self_.anchor = body_.position;
            self_.anchored = now_;
        }
    }

    void smash_crate_ahead(world::intent& intent) const {
        const vec2 ahead = body_.position + normalized(self_.wish) * 0.6F;
        const auto nearest =
            std::ranges::min_element(around_.current.crates, {}, [&](const world::crate& each) {
                return distance_squared(each.position, ahead);
            });
        if (world::in_reach(around_.current, who_, nearest->thing)) {
            intent.act = world::action::smash;
            intent.thing = nearest->thing;
        }
    }

    void feel_for_player() {
        const world::actor& player = around_.current.player();
        if (player.alive && !player.hidden() &&
            distance_squared(player.position, body_.position) <= touching * touching) {
            self_.bumped_at = player.position;
            self_.bumped = now_;
        }
    }

    /// A lock that barred it when its route was made no longer does.
    bool way_has_opened() const {
        return self_.order == order_kind::travel && self_.ends == route_end::nearest &&
               now_ > self_.planned &&
               map_.connected(nav::tile_of(body_.position), nav::tile_of(self_.goal), body_.keys);
    }

    void resume_if_able() {
        if (self_.status == move_status::blocked && now_ - self_.gave_up >= blocked_pause) {
            self_.status = move_status::moving;
            self_.gained = 0;
            needs_route_ = true;
        } else if ((self_.status == move_status::unreachable && way_has_opened()) ||
                   (self_.status == move_status::arrived && !self_.crowded_out && !self_.gave_way &&
                    distance(body_.position, self_.goal) > self_.options.arrive_within + 0.7F &&
                    !within_arrival_radius(map_, body_.position, self_))) {
            start_again();
        }
    }

    void start_again() {
        self_.order = order_kind::travel;
        set_off(self_, now_);
        needs_route_ = true;
    }

    bool on_last_leg() const { return self_.route_ahead().size() == 1; }

    void follow_route() {
        if ((self_.order == order_kind::travel || on_last_leg()) &&
            within_arrival_radius(map_, body_.position, self_)) {
            come_to_rest(self_, move_status::arrived);
            return;
        }
        if (self_.route_ahead().empty()) {
            needs_route_ = true;
            return;
        }
        pass_corners();
        if (on_last_leg()) {
            keep_up_with_goal();
        }
        const vec2 target = self_.route_ahead().front();
        const float left = distance(body_.position, target);
        if (on_last_leg() && left < 0.04F) {
            finish_route();
            return;
        }
        const vec2 heading = (target - body_.position) / left;
        watch_for_trouble(target, body_.position + heading * std::min(left, 1.5F));
        if (self_.status != move_status::moving) {
            return;
        }

        float speed = std::min(speed_, left * world::ticks_per_second);
        float free_run = left - 0.6F;
        if (on_last_leg() && self_.ends != route_end::part_way) {
            const float short_by = self_.ends == route_end::goal
                                       ? std::max(0.0F, self_.options.arrive_within - braking_room)
                                       : 0;
            free_run = std::max(0.0F, left - short_by);
            speed = std::min(speed, std::max(0.6F, std::sqrt(free_run * acceleration_)));
            free_run -= speed_ * speed_ / acceleration_;
        }
        self_.wish = heading * speed;
        if (speed > 0) {
            const float tiles = std::max(free_run, std::min(left, 0.1F));
            steer_within(static_cast<world::tick>(std::min(tiles / speed, 1.0F) * world::ticks_per_second));
        }
    }

    /// Staying a little inside the radius of a goal that moves spares it stopping and starting.
    void keep_pace() {
        const vec2 offset = self_.goal - body_.position;
        const float gap = length(offset) - std::max(self_.options.arrive_within - braking_room, touching);
        if (gap > 0.02F) {
            self_.wish = normalized(offset) * std::min(speed_, 10 * gap);
        }
        steer_within(2);
    }

    /// Turns for the next point as soon as the way there is clear, which rounds the corner.
    void pass_corners() {
        for (auto ahead = self_.route_ahead(); ahead.size() > 1; ahead = self_.route_ahead()) {
            const float left = distance(body_.position, ahead[0]);
            // In a press there is no getting to the very point, and it slides round the corner.
            const float clearance =
                held() > doubt_after / 2 || slowed(ahead[0]) ? snug / 2 : nav::actor_radius + 0.03F;
            if (left > 0.75F || (left > 0.12F && !can_walk_to(ahead[1], clearance))) {
                return;
            }
            ++self_.next_point;
        }
    }

    void keep_up_with_goal() {
        if (self_.ends == route_end::part_way) {
            needs_route_ = true;
        } else if (self_.planned_goal != self_.goal) {
            const vec2 end = map_.land().clear_of_walls(self_.goal, nav::actor_radius + 0.02F);
            if (can_walk_to(end, nav::actor_radius)) {
                self_.route.back() = end;
                self_.planned_goal = self_.goal;
                self_.ends = route_end::goal;
            } else if (now_ - self_.planned >= alone_interval) {
                needs_route_ = true;
            }
        }
    }

    void finish_route() {
        if (self_.ends == route_end::part_way || self_.planned_goal != self_.goal || way_has_opened()) {
            self_.planned = now_;
            needs_route_ = true;
        } else {
            come_to_rest(self_,
                         self_.ends == route_end::goal ? move_status::arrived : move_status::unreachable);
        }
    }

    void watch_for_trouble(vec2 target, vec2 just_ahead) {
        if (now_ - std::max(self_.held_since(), self_.gave_up + blocked_pause) > blocked_after) {
            self_.status = move_status::blocked;
            self_.gave_up = now_;
        } else if (now_ - self_.planned < doubt_after) {
            return;
        } else if (nav::crate_in_way(map_, body_.position, just_ahead, snug)) {
            self_.shuns_crates = self_.shuns_crates || held() > shun_crates_after;
            jammed_ = now_ - self_.held_since() > smash_crates_after;
            needs_route_ = true;
        } else if (nav::lock_in_way(map_, body_.position, just_ahead, body_.keys, snug)) {
            needs_route_ = true;
        } else if (slowed(target)) {
            // Something has slowed it, and may have pushed it behind a corner.
            const vec2 from = map_.land().clear_of_walls(body_.position, nav::actor_radius);
            needs_route_ = needs_route_ || !nav::can_walk_straight(map_.land(), from, just_ahead, snug / 2);
        }
    }

    vec2 walk() {
        const avoidance course = avoid_others(around_, who_);
        if (course.in_company) {
            steer_within(company_interval);
        }
        if (distance(course.velocity, self_.wish) > 0.2F) {
            acceleration_ = std::min(acceleration_, swerve_acceleration);
        }
        if (course.goal_taken && (held() > doubt_after / 2 || distance(body_.position, self_.goal) < 1)) {
            come_to_rest(self_, move_status::arrived);
            self_.crowded_out = true;
            return {};
        }
        // It turns before it speeds up, so that it does not walk backwards.
        const float alignment = dot(body_.facing, normalized(self_.wish));
        if (self_.faces == facing_rule::travel && stats_.turn_speed >= 90 && alignment < 0.5F) {
            steer_within(company_interval);
            return course.velocity * std::max(0.15F, 0.5F + alignment);
        }
        return course.velocity;
    }

    vec2 stand() {
        const float speed = std::min(stats_.speed, 1.5F);
        const avoidance aside = give_way(around_, who_, speed);
        if (self_.crowded_out && !aside.goal_taken && !self_.gave_way) {
            start_again();
        }
        if (aside.velocity != vec2{} && !body_.busy() && !body_.immovable) {
            self_.rest = self_.gave_way ? self_.rest : body_.position;
            self_.gave_way = true;
            steer_within(company_interval);
            return aside.velocity;
        }
        if (!self_.gave_way || aside.in_company) {
            return {};
        }
        const vec2 back = self_.rest - body_.position;
        self_.gave_way = length(back) > 0.05F && length(back) < 2 && can_walk_to(self_.rest, snug) &&
                         !is_taken(around_, who_, self_.rest);
        steer_within(company_interval);
        return self_.gave_way ? normalized(back) * std::min(speed / 2, 8 * length(back)) : vec2{};
    }

    vec2 accelerate(vec2 from, vec2 to) {
        const float change = distance(from, to);
        const float most = acceleration_ * world::step_seconds * static_cast<float>(std::min(interval_, 2));
        if (change <= most * 1.5F) {
            return to;
        }
        steer_within(2);
        return lerp(from, to, most / change);
    }

    vec2 facing(const world::intent& intent) {
        if (self_.faces == facing_rule::direction && self_.look != vec2{}) {
            return self_.look;
        }
        if (self_.faces == facing_rule::point && distance_squared(self_.look, body_.position) > 0.01F) {
            steer_within(intent.velocity == vec2{} ? alone_interval : company_interval);
            return self_.look - body_.position;
        }
        // Neither a swerve nor a step aside turns it, so its gaze stays steady in a crowd.
        if (self_.wish != vec2{}) {
            const bool roughly_ahead = self_.options.pace == world::gait::run &&
                                       dot(normalized(intent.facing), normalized(self_.wish)) > steady_gaze;
            return roughly_ahead ? intent.facing : self_.wish;
        }
        return intent.velocity == vec2{} ? vec2{} : body_.facing;
    }

    const surroundings& around_;
    const nav::grid& map_;
    world::actor_id who_;
    mover& self_;
    const world::actor& body_;
    const level::stats& stats_;
    world::tick now_;
    float speed_;
    float acceleration_;
    world::tick interval_ = alone_interval;
    bool needs_route_ = false;
    bool jammed_ = false;
};

} // namespace

steering_result steer(const surroundings& around, world::actor_id who, mover& self, world::intent& intent) {
    if (!around.current[who].alive) {
        self.order = order_kind::stand;
        come_to_rest(self, move_status::idle);
        intent.velocity = {};
        return {world::last_tick};
    }
    return pilot(around, who, self).fly(intent);
}

bool within_arrival_radius(const nav::grid& map, vec2 position, const mover& self) {
    const auto within = [&](float radius) {
        return distance_squared(position, self.goal) <= radius * radius;
    };
    return (within(self.options.arrive_within) ||
            (self.shuns_crates && within(beside_crate) && is_under_crate(map, self.goal))) &&
           (!map.land().walkable(nav::tile_of(self.goal)) ||
            nav::line_of_sight(map, position, self.goal, nav::blockers::closed_doors) ||
            nav::tile_of(position) == nav::tile_of(self.goal));
}

void set_off(mover& self, world::tick now) {
    come_to_rest(self, move_status::moving);
    self.gave_way = false;
    self.gained = 0;
    self.progressed = now;
    self.anchored = now;
    self.gave_up = world::long_ago;
}

void come_to_rest(mover& self, move_status status) {
    self.status = status;
    self.crowded_out = false;
    self.wish = {};
    self.route.clear();
    self.next_point = 0;
}

} // namespace vigil::npc
