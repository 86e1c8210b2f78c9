#include "game/match/match.hpp"
#include "game/nav/rays.hpp"
#include "game/npc/system.hpp"
#include "tests/support/random_map.hpp"
#include "tests/support/scratch_folder.hpp"

#include <doctest/doctest.h>

#include <array>
#include <utility>

using namespace vigil;

namespace {

match::shared_content content_of(const tests::random_map& map, const std::string& player_fields = "",
                                 const std::string& npc_fields = "") {
    const tests::scratch_folder folder;
    return match::load_content(
        folder.write("level.json", tests::level_text(map, player_fields, npc_fields)).string());
}

/// Plays a match on, checking that nobody is stuck or in a wall, and counts each guard's laps.
class lap_counter {
public:
    explicit lap_counter(const tests::random_map& map)
        : map_(map), reached_(map.patrols.size()), struggles_(map.patrols.size()) {}

    void play(match::match& played, double seconds) {
        for (const double end = played.seconds() + seconds; played.seconds() < end && !played.over();) {
            for (int step = 0; step < ticks_between_looks; ++step) {
                played.step();
            }
            for (std::size_t guard = 0; guard < reached_.size(); ++guard) {
                look_at(played, guard);
            }
        }
    }

    std::size_t laps(std::size_t guard) const {
        return reached_[guard] / map_.patrols[guard].waypoints.size();
    }

private:
    static constexpr int ticks_between_looks = 10;

    /// How long a guard has been making for somewhere else without leaving a spot, whatever its orders.
    struct struggle {
        vec2 spot;
        int ticks = 0;
    };

    void look_at(const match::match& played, std::size_t guard) {
        const world::actor_id who = world::actor_at(guard + 1);
        const vec2 position = played.state()[who].position;
        const std::vector<vec2>& waypoints = map_.patrols[guard].waypoints;
        // A guard starts with whichever waypoint it likes, so the count may begin up to a lap late.
        if (distance(position, waypoints[reached_[guard] % waypoints.size()]) < 1.2F) {
            ++reached_[guard];
        }
        const npc::movement& moves = played.npcs().moves();
        struggle& own = struggles_[guard];
        if (distance(own.spot, position) > 1) {
            own = {position};
        }
        own.ticks += distance(moves.goal_of(who).value_or(position), position) > 3 ? ticks_between_looks : 0;
        const bool stuck = moves.held_for(played.state(), who) > 10 || world::to_seconds(own.ticks) > 10;
        const bool in_wall = !nav::can_walk_straight(played.state().grid.land(), position, position, 0.1F);
        if (stuck || in_wall) {
            FAIL("guard ", guard + 1, stuck ? " is stuck at " : " is in a wall at ", position.x, ", ",
                 position.y, " after ", played.seconds(), " s");
        }
    }

    const tests::random_map& map_;
    std::vector<std::size_t> reached_;
    std::vector<struggle> struggles_;
};

} // namespace

TEST_CASE("movement: on random maps with one-tile doors, every guard keeps lapping for five minutes") {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        const auto map = tests::make_random_map({.seed = seed, .width = 26, .height = 18, .doors = 0.7F});
        match::match played(content_of(map), seed);
        played.apply(match::set_invisible{});
        lap_counter counter(map);
        std::vector<std::size_t> before(map.patrols.size());
        for (int third = 0; third < 3; ++third) {
            counter.play(played, 100);
            for (std::size_t guard = 0; guard < before.size(); ++guard) {
                CAPTURE(guard);
                CHECK(counter.laps(guard) > std::exchange(before[guard], counter.laps(guard)));
            }
        }
    }
}

TEST_CASE("movement: over 200 random maps with opposed patrols and fights, nobody is stuck or in a wall") {
    const std::array<std::string, 3> other_types{"rifleman", "hound", "sentry"};
    int fights = 0;
    for (std::uint64_t seed = 1; seed <= 290; ++seed) {
        CAPTURE(seed);
        const auto map =
            tests::make_random_map({.seed = seed, .width = 24, .height = 16, .guards = 8, .crates = 0.1F});
        // The player runs the guards' own routes, with stops to be caught at.
        std::string script = R"({"wait": 6})";
        for (std::size_t guard = 0; guard < 6; guard += 2) {
            const nav::tile at = nav::tile_of(map.patrols[guard].waypoints.front());
            script +=
                R"(, {"run": [)" + std::to_string(at.x) + ", " + std::to_string(at.y) + R"(]}, {"wait": 7})";
        }
        const std::string type = seed <= 200 ? "guard" : other_types[seed % other_types.size()];
        match::match played(content_of(map, R"(, "stats": {"health": 1000000}, "script": [)" + script + "]",
                                       R"(, "type": ")" + type + '"'),
                            seed);
        lap_counter(map).play(played, 40);
        fights += played.state().player().health < 1'000'000 ? 1 : 0;
    }
    CHECK(fights > 260);
}

TEST_CASE("movement: five guards on opposed patrols all keep crossing one long corridor") {
    const std::string wall = "#...########################...#";
    tests::random_map map{{wall, "#..............................#", wall, std::string(32, '#'), "#."},
                          {1, 4}};
    const vec2 west{2, 1};
    const vec2 east{29, 1};
    map.patrols = {{{1, 0}, {east, west}},
                   {{30, 0}, {west, east}},
                   {{1, 2}, {east, west}},
                   {{30, 2}, {west, east}},
                   {{15, 1}, {east, west}}};
    match::match played(content_of(map));
    lap_counter counter(map);
    counter.play(played, 300);
    for (std::size_t guard = 0; guard < map.patrols.size(); ++guard) {
        CHECK(counter.laps(guard) >= 6);
    }
}
