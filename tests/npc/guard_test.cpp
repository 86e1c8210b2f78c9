#include "game/level/angles.hpp"
#include "game/match/match.hpp"
#include "game/npc/system.hpp"
#include "tests/support/random_map.hpp"
#include "tests/support/restless_player.hpp"
#include "tests/support/written_level.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

// What must hold for any map, stats or seed. Single stories are in tests/scenarios.
namespace vigil::npc {
namespace {

constexpr actor_id first_guard = world::actor_at(1);

/// A walled floor to draw on, with a player who outlasts any fight.
class arena {
public:
    arena(int width, int height)
        : rows_(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '#')) {
        fill({1, 1}, {width - 2, height - 2}, '.');
    }

    void fill(nav::tile first, nav::tile last, char symbol) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                rows_[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] = symbol;
            }
        }
    }

    /// `fields` are more JSON members, each with a comma before.
    void add_guard(nav::tile at, const std::string& fields = "") {
        guards_.push_back(fmt::format(R"({{"at": [{}, {}]{}}})", at.x, at.y, fields));
    }

    match::shared_content with_player(nav::tile at) const {
        return tests::load_written_level(fmt::format(
            R"({{"map": ["{}"], "player": {{"at": [{}, {}], "stats": {{"health": 1e6, "ammo": 0, "damage": 0}}}},
                 "npcs": [{}]}})",
            fmt::join(rows_, R"(", ")"), at.x, at.y, fmt::join(guards_, ", ")));
    }

private:
    std::vector<std::string> rows_;
    std::vector<std::string> guards_;
};

bool is_running(const match::match& played, actor_id who, std::string_view node) {
    const auto active = played.npcs().active_nodes(who);
    return std::find(active.begin(), active.end(), node) != active.end();
}

template <class Test>
bool play_until(match::match& played, double seconds, Test passes) {
    for (const double end = played.seconds() + seconds; played.seconds() < end;) {
        played.step();
        if (passes()) {
            return true;
        }
    }
    return false;
}

/// How a squad closes in on a player who stands still.
struct assault {
    /// The tiles that each guard crossed before his first blow.
    std::vector<std::set<std::pair<int, int>>> trails;
    /// From the player to each guard as he joined the fight.
    std::vector<vec2> sides;

    explicit assault(const match::shared_content& content)
        : trails(content->level.npcs.size()), sides(trails.size()) {
        match::match played(content);
        const bool all_arrive = play_until(played, 25, [&] {
            for (std::size_t guard = 0; guard < trails.size(); ++guard) {
                const actor_id who = world::actor_at(guard + 1);
                const vec2 place = played.state()[who].position;
                if (sides[guard] == vec2{}) {
                    trails[guard].emplace(nav::tile_of(place).x, nav::tile_of(place).y);
                    if (played.state()[who].doing == world::activity::winding_up) {
                        sides[guard] = normalized(place - played.state().player().position);
                    }
                }
            }
            return std::find(sides.begin(), sides.end(), vec2{}) == sides.end();
        });
        CHECK(all_arrive);
    }

    bool passed(nav::tile at) const {
        return std::any_of(trails.begin(), trails.end(),
                           [&](const auto& trail) { return trail.contains({at.x, at.y}); });
    }

    float widest_angle() const {
        float least = 1;
        for (const vec2 first : sides) {
            for (const vec2 second : sides) {
                least = std::min(least, dot(first, second));
            }
        }
        return to_degrees(std::acos(std::max(least, -1.0F)));
    }
};

} // namespace

TEST_CASE("guard: he spots the player exactly within his range and cone, where no wall is between") {
    for (const auto& [range, fov] : {std::pair{4.5F, 100.0F}, {7.5F, 50.0F}, {3.5F, 350.0F}}) {
        const nav::tile post{8, 8};
        arena yard(17, 17);
        yard.fill({10, 9}, {15, 9}, '#');
        yard.add_guard(post, fmt::format(R"(, "stats": {{"sight_range": {}, "fov": {}, "notice_time": 0}})",
                                         range, fov));
        const auto content = yard.with_player({1, 1});
        for (int y = 1; y <= 15; ++y) {
            for (int x = 1; x <= 15; ++x) {
                const vec2 offset = nav::centre_of({x, y}) - nav::centre_of(post);
                // The wall's corners nearest the guard are at (1.5, 1.5) and (7.5, 0.5) from him.
                const bool at_corner = offset.x == offset.y;
                match::match played(content);
                if (at_corner || !played.apply(match::teleport{.to = nav::centre_of({x, y})})) {
                    continue;
                }
                const bool hidden = offset.y > 0 && offset.x > offset.y;
                const bool in_cone =
                    length(offset) < range && std::abs(to_degrees(angle_of(offset))) < fov / 2;
                played.step();
                INFO("range ", range, ", fov ", fov, ", at ", x, ", ", y);
                CHECK(played.minds()[first_guard].sees_player() == (in_cone && !hidden));
            }
        }
    }
}

TEST_CASE("guard: he leaves his patrol at once, runs to the last sighting, looks round in any order and goes "
          "back") {
    arena yard(24, 9);
    yard.fill({1, 6}, {22, 6}, '#');
    yard.add_guard({1, 1}, R"(, "patrol": [[22, 1], [1, 1]], "stats": {"search_time": 5})");
    const vec2 sighting{12, 3};
    const auto content = yard.with_player(nav::tile_of(sighting));
    std::set<std::vector<std::string>> orders;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        match::match played(content, seed);
        const auto is_at = [&](vec2 place) {
            return distance(played.state()[first_guard].position, place) < 0.8F;
        };
        REQUIRE(play_until(played, 6, [&] { return played.minds()[first_guard].sees_player(); }));
        CHECK(is_running(played, first_guard, "Chase"));
        played.apply(match::teleport{.to = {1, 7}});
        CHECK(play_until(played, 3, [&] { return is_at(sighting); }));
        std::vector<std::string> looks;
        CHECK(play_until(played, 8, [&] {
            for (const char* look : {"Look left", "Look right", "Look behind"}) {
                if (is_running(played, first_guard, look) && (looks.empty() || looks.back() != look)) {
                    looks.emplace_back(look);
                }
            }
            return is_running(played, first_guard, "Patrol");
        }));
        CHECK(looks.size() == 3);
        orders.insert(looks);
        CHECK(play_until(played, 20, [&] { return is_at({22, 1}); }));
    }
    CHECK(orders.size() == 6);
}

TEST_CASE("guard: whatever the player does, no blow beats its wind-up or cooldown, and at most two attack") {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        tests::dice dice(seed);
        const tick cooldown = 30 * dice.roll(1, 6);
        const int guards = dice.roll(3, 7);
        arena yard(11, 11);
        yard.fill({7, 4}, {7, 6}, '#');
        for (int guard = 1; guard <= guards; ++guard) {
            yard.add_guard({1, guard + 1}, fmt::format(R"(, "stats": {{"attack_cooldown": {}}})",
                                                       world::to_seconds(cooldown)));
        }
        match::match played(yard.with_player({5, 5}), seed);
        std::vector<tick> wound_up(played.state().actors.size(), world::long_ago);
        std::vector<tick> struck = wound_up;
        int most_holders = 0;
        while (played.seconds() < 60) {
            played.step(played.seconds() < 2 ? level::player_input{}
                                             : tests::restless_input(played.now(), seed));
            for (const world::event& each : played.events()) {
                const std::size_t who = world::index_of(each.who);
                if (each.kind == world::event_kind::wind_up) {
                    wound_up[who] = played.now();
                } else if (each.kind == world::event_kind::attack && each.who != actor_id::player) {
                    CHECK(played.now() - wound_up[who] >= 24);
                    CHECK(played.now() - std::exchange(struck[who], played.now()) >= cooldown);
                }
            }
            int holders = 0;
            for (std::size_t index = 1; index < struck.size(); ++index) {
                holders += static_cast<int>(played.npcs().held_semaphores(world::actor_at(index)).size());
            }
            most_holders = std::max(most_holders, holders);
        }
        CHECK(most_holders == 2);
        CHECK(std::count(struck.begin() + 1, struck.end(), world::long_ago) == 0);
    }
}

TEST_CASE("guard: a squad uses both the near and the far door of a room of any shape") {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        CAPTURE(seed);
        tests::dice dice(seed);
        const int margin = dice.roll(1, 3);
        const nav::tile first{7, margin + 1};
        const nav::tile last = first + nav::tile{dice.roll(7, 16), 2 * dice.roll(2, 6)};
        const nav::tile near{first.x, (first.y + last.y) / 2};
        const int along = dice.roll(first.x + 4, last.x - 1);
        const std::array<nav::tile, 3> choices{
            {{last.x, dice.roll(first.y + 1, last.y - 1)}, {along, first.y}, {along, last.y}}};
        const nav::tile far = choices[seed % choices.size()];
        arena yard(last.x + margin + 2, last.y + margin + 2);
        yard.fill(first, last, '#');
        yard.fill(first + nav::tile{1, 1}, last + nav::tile{-1, -1}, '.');
        yard.fill(near, near, '.');
        yard.fill(far, far, dice.chance(0.5F) ? '+' : '.');
        for (int guard = dice.roll(2, 4); guard > 0; --guard) {
            yard.add_guard(near + nav::tile{-1 - guard, 0});
        }
        const assault seen(yard.with_player(near + nav::tile{dice.roll(1, 3), 0}));
        CHECK(seen.passed(near));
        CHECK(seen.passed(far));
    }
}

TEST_CASE("guard: a squad goes both ways round a block of any size, and strikes from two sides") {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        tests::dice dice(seed);
        const nav::tile last{dice.roll(9, 20), dice.roll(2, 10)};
        arena yard(last.x + 3, last.y + 3);
        yard.fill({2, 2}, last, '#');
        const int street = seed % 2 == 0 ? 1 : last.y + 1;
        for (int guard = dice.roll(2, 3); guard > 0; --guard) {
            yard.add_guard({guard, street});
        }
        const assault seen(yard.with_player({dice.roll(6, 8), street}));
        CHECK(seen.passed({4, street}));
        CHECK(seen.passed({4, last.y + 2 - street}));
        CHECK(seen.widest_angle() > 90);
    }
}

} // namespace vigil::npc
