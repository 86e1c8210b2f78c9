#include "game/npc/leaves/leaves.hpp"
#include "game/npc/tactics/interception.hpp"
#include "game/npc/tactics/position_query.hpp"

#include <algorithm>
#include <limits>

namespace vigil::npc {
namespace {

ai::status status_after(context& agent, move_status progress) {
    if (progress == move_status::moving) {
        return ai::status::running;
    }
    agent.host().moves.stop(self_of(agent));
    mind_of(agent).bearing = body_of(agent).facing;
    if (progress == move_status::arrived) {
        return ai::status::success;
    }
    agent.explain(progress == move_status::unreachable ? "no path leads there" : "the way is blocked");
    return ai::status::failure;
}

struct move_to {
    target to;
    ai::input<bool> run;
    ai::input<float> speed;
    ai::input<float> within;
    ai::input<ai::point> face;

    struct state {
        move_options options;
    };

    void declare(ai::parameters& list) {
        to.declare(list, "to", "Where to go. It is followed if it changes.");
        list.add("run", run, "Whether to go at `chase_speed`, not `speed`.", false);
        list.add("speed", speed, "Multiplies that speed.", 1);
        list.add("within", within, "How near is near enough, in tiles.", 0.15);
        list.add("face", face, "A point to keep facing on the way.", ai::may_be_left_out);
    }

    void enter(context& agent, state& own) const {
        own.options = {.pace = agent.get(run) ? world::gait::run : world::gait::walk,
                       .speed_share = std::max(0.0F, agent.get(speed)),
                       .arrive_within = std::max(0.05F, agent.get(within))};
        agent.host().moves.face_travel(self_of(agent));
    }

    ai::status tick(context& agent, state& own) const {
        const host& at = agent.host();
        const ai::point goal = to.find(agent);
        if (!goal) {
            halt(agent);
            return ai::status::failure;
        }
        if (const ai::point watched = agent.get(face)) {
            at.moves.face_point(self_of(agent), *watched);
        }
        return status_after(agent, at.moves.go_to(at.current(), self_of(agent), *goal, own.options));
    }

    static void abort(context& agent, state&) { halt(agent); }
};

struct follow_flank {
    ai::input<float> within;

    struct state {
        /// Of the route that it is on. The squad may give it another.
        vec2 end;
        bool started = false;
    };

    void declare(ai::parameters& list) {
        list.add("within", within, "It succeeds early when its target is in sight ahead and this near.", 3);
    }

    ai::status tick(context& agent, state& own) const {
        const host& at = agent.host();
        const flank_route* route = at.npcs.flank_of(self_of(agent));
        if (route == nullptr) {
            agent.explain("the squad has given it no flank route");
            halt(agent);
            return ai::status::failure;
        }
        if (!own.started || own.end != route->points.back()) {
            own = {route->points.back(), true};
            at.moves.face_travel(self_of(agent));
            at.moves.follow(at.current(), self_of(agent), std::span{route->points}.subspan(1),
                            {.pace = world::gait::run, .arrive_within = 1});
        }
        return status_after(agent, is_upon_target(agent) ? move_status::arrived
                                                         : agent.host().moves.status(self_of(agent)));
    }

    /// Passing near the target on the way round does not count, unless they have left the end of the route.
    bool is_upon_target(context& agent) const {
        const vec2 place = body_of(agent).position;
        const vec2 offset = mind_of(agent).lead.at - place;
        const auto ahead = agent.host().moves.route_of(self_of(agent));
        if (!mind_of(agent).sees_target() || length(offset) >= agent.get(within) || ahead.empty()) {
            return false;
        }
        const bool has_moved = distance(ahead.back(), mind_of(agent).lead.at) > moved_range;
        return dot(normalized(offset), normalized(ahead.front() - place)) > (has_moved ? 0.5F : 0.85F);
    }

    static constexpr float moved_range = 1.5F;

    static void abort(context& agent, state&) { halt(agent); }
};

void next_waypoint(context& agent) {
    mind& self = mind_of(agent);
    const duty& orders = agent.host().npcs.duty_of(self_of(agent));
    const auto last = static_cast<std::uint32_t>(orders.waypoints.size() - 1);
    if (orders.route == level::route_kind::loop || last == 0) {
        self.waypoint = self.waypoint == last ? 0 : self.waypoint + 1;
    } else {
        self.walking_back = self.waypoint == last || (self.walking_back && self.waypoint > 0);
        self.waypoint = self.walking_back ? self.waypoint - 1 : self.waypoint + 1;
    }
    self.waypoint_at = orders.waypoints[self.waypoint].at;
}

struct query_number {
    const char* name;
    float position_query::* member;
    const char* description;
};

constexpr std::array<query_number, 15> query_numbers{{
    {"radius", &position_query::radius, "How far to walk from `around`, up to 24 tiles."},
    {"min_range", &position_query::min_range, "No nearer to the target than this, and not straight past it."},
    {"max_range", &position_query::max_range, "No further from the target than this."},
    {"best_range", &position_query::best_range, "The distance from the target that `range` favours."},
    {"cover", &position_query::cover, "Weight of being behind low cover, or out of the target's sight."},
    {"line_of_fire", &position_query::line_of_fire, "Weight of seeing the target, with no ally in the way."},
    {"range", &position_query::range, "Weight of being at `best_range`."},
    {"flank", &position_query::flank, "Weight of being on the far side of the target from the allies."},
    {"spacing", &position_query::spacing, "Weight of being clear of allies and the places they chose."},
    {"fan_out", &position_query::fan_out, "Weight of being in another direction from the target than those."},
    {"heat", &position_query::heat, "Weight of the search map's chance that the target is there."},
    {"exits", &position_query::exits, "Weight of being beside an exit, a door or a narrow gap."},
    {"away", &position_query::away, "Weight of being further from the target than now."},
    {"nearby", &position_query::nearby, "Weight of being a short way off."},
    {"random", &position_query::random, "Weight of chance."},
}};

struct choose_position {
    ai::output<ai::point> key;
    ai::input<ai::point> about;
    ai::input<ai::point> around;
    std::array<ai::input<float>, query_numbers.size()> numbers;
    position_query needs;
    ai::input<bool> needs_hiding;

    void declare(ai::parameters& list) {
        list.add("key", key, "Receives the place.");
        list.add("target", about, "What cover, line of fire, range, flank and away refer to.", "last_known");
        list.add("around", around, "The middle of the area to choose from.", "position");
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            const query_number& each = query_numbers[index];
            list.add(each.name, numbers[index], each.description, double{position_query{}.*each.member});
        }
        list.add("needs_cover", needs.needs_cover, "Only places with cover.", false);
        list.add("needs_hiding", needs_hiding, "Only places out of the target's sight.", false);
        list.add("needs_line_of_fire", needs.needs_line_of_fire, "Only places with a line of fire.", false);
        list.add("needs_clear_shot", needs.needs_clear_shot,
                 "The same, with no ally behind the target either.", false);
        list.add("needs_exit", needs.needs_exit, "Only places beside an exit, a door or a narrow gap.",
                 false);
    }

    ai::status tick(context& agent) const {
        if (!can_find_position(agent.host())) {
            return ai::status::running;
        }
        position_query query = needs;
        query.needs_hiding = agent.get(needs_hiding);
        query.around = agent.get(around).value_or(body_of(agent).position);
        query.target = agent.get(about).value_or(query.around);
        query.seed = static_cast<std::uint64_t>(agent.random() * std::numeric_limits<std::uint32_t>::max());
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            query.*query_numbers[index].member = agent.get(numbers[index]);
        }
        const position_answer answer = find_position(agent.host(), self_of(agent), query);
        if (answer.what == position_answer::kind::found) {
            agent.set(key, answer.at);
            return ai::status::success;
        }
        if (answer.what == position_answer::kind::busy) {
            return ai::status::running;
        }
        agent.explain("no place in reach has what is needed");
        return ai::status::failure;
    }
};

struct intercept {
    ai::output<ai::point> key;

    void declare(ai::parameters& list) { list.add("key", key, "Receives the place."); }

    bool tick(context& agent) const {
        const bool due = (agent.host().now() + static_cast<world::tick>(agent.self().id)) % interval == 0;
        const ai::point place = due ? find_interception(agent.host(), self_of(agent)) : std::nullopt;
        if (place) {
            agent.set(key, place);
        } else {
            agent.explain("it has seen no way to get ahead of its target");
        }
        return place.has_value();
    }

    static constexpr world::tick interval = 12;
};

} // namespace

void add_travel_leaves(catalogue& known) {
    known.action<move_to>("move_to",
                          "Walks to a place by the shortest path. Fails if it is blocked, or once it is "
                          "as near as it can get to a place that no path reaches.");
    known.action<follow_flank>("follow_flank", "Runs along the route that came with the role `flank`.");
    known.condition<intercept>("find_interception",
                               "Writes a place that its target is running for, and that it can reach first. "
                               "It looks five times a second, and fails in between.");
    known.action("next_waypoint", "Makes the next waypoint of its route the fact `waypoint`.",
                 [](context& agent) { next_waypoint(agent); });
    known.action<choose_position>("find_position",
                                  "Scores the places round a point by the given weights, and "
                                  "writes the best to a key. Fails if none qualifies.");
}

} // namespace vigil::npc
