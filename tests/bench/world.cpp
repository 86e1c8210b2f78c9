#include "game/match/match.hpp"
#include "tests/bench/benchmark.hpp"
#include "tests/bench/memory.hpp"
#include "tests/support/random_map.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <box2d/box2d.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace vigil::bench {
namespace {

constexpr int tiles_per_guard = 25;

/// The baseline: the same walls and bodies in Box2D, with nothing else.
class bare_box2d {
public:
    explicit bare_box2d(const world::state& start) {
        box2d_.SetContinuousPhysics(false);
        // One body has all the walls, since Box2D visits every body on every step.
        const b2BodyDef fixed;
        walls_ = box2d_.CreateBody(&fixed);
        const nav::terrain& land = start.grid.land();
        for (int y = 0; y < land.height(); ++y) {
            for (int x = 0; x < land.width(); ++x) {
                add_wall_from(land, {x, y});
            }
        }
        b2CircleShape circle;
        circle.m_radius = nav::actor_radius;
        for (const world::actor& each : start.actors) {
            b2BodyDef definition;
            definition.type = b2_dynamicBody;
            definition.fixedRotation = true;
            definition.position = {each.position.x, each.position.y};
            bodies_.push_back(box2d_.CreateBody(&definition));
            bodies_.back()->CreateFixture(&circle, 1)->SetFriction(0);
        }
    }

    void step(std::span<const vec2> velocities) {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            bodies_[index]->SetLinearVelocity({velocities[index].x, velocities[index].y});
        }
        box2d_.Step(world::step_seconds, 8, 3);
    }

    /// Undoes any drift from the match's tracks, outside the timing.
    void catch_up(const world::state& current) {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const vec2 position = current.actors[index].position;
            bodies_[index]->SetTransform({position.x, position.y}, 0);
            bodies_[index]->SetEnabled(current.actors[index].alive);
        }
        box2d_.Step(0, 0, 0);
    }

private:
    /// One box for each run of wall along a row; what is left goes in runs down a column.
    void add_wall_from(const nav::terrain& land, nav::tile first) {
        const auto solid = [&](nav::tile at) { return land.contains(at) && !land.walkable(at); };
        const auto in_row = [&](nav::tile at) {
            return solid(at + nav::tile{1, 0}) || solid(at - nav::tile{1, 0});
        };
        const nav::tile along = in_row(first) ? nav::tile{1, 0} : nav::tile{0, 1};
        const auto belongs = [&](nav::tile at) { return solid(at) && in_row(at) == in_row(first); };
        if (!solid(first) || belongs(first - along)) {
            return;
        }
        nav::tile last = first;
        while (belongs(last + along)) {
            last = last + along;
        }
        const vec2 middle = nav::centre_of(first + last) / 2;
        const vec2 half = nav::centre_of(last - first + nav::tile{1, 1}) / 2;
        b2PolygonShape box;
        box.SetAsBox(half.x, half.y, {middle.x, middle.y}, 0);
        walls_->CreateFixture(&box, 0)->SetFriction(0);
    }

    b2World box2d_{{0, 0}};
    b2Body* walls_ = nullptr;
    std::vector<b2Body*> bodies_;
};

struct crowd_run {
    int guards = 0;
    bool alarmed = false;
    bool battle = false;
    double step_ms = 0;
    double mean_ms = 0;
    double p99_ms = 0;
    double worst_ms = 0;
    double box2d_ms = 0;
    /// The heap that the match holds at the end: bodies, trees, minds, routes and the searches' memory.
    double bytes_per_guard = 0;
    /// That of the loaded level and its prepared map, which any number of matches share.
    double level_bytes_per_guard = 0;
    /// Of the guards, on average.
    double moving_share = 0;

    const char* mode() const { return battle ? "battle" : alarmed ? "alarm" : "patrol"; }
};

std::string crowd_text(int guards) {
    const int side = static_cast<int>(std::sqrt(guards * tiles_per_guard));
    return tests::level_text(tests::make_random_map(
        {.width = side, .height = side, .guards = guards, .crates = 0, .patrol_reach = 12}));
}

/// The same crowd, with every second one a bandit.
std::string battle_text(int fighters) {
    json::value level = json::parse_or_throw(crowd_text(fighters));
    level.set("factions", json::parse_or_throw(R"({"bandits": {"enemies": ["guards"]}})"));
    bool bandit = false;
    for (json::value& npc : level.edit("npcs").edit_items()) {
        npc.set("faction", std::exchange(bandit, !bandit) ? "bandits" : "guards");
    }
    return json::to_compact(level);
}

void time_steps(match::match& played, int seconds, crowd_run& run) {
    const std::size_t actors = played.state().actors.size();
    std::vector<vec2> velocities(actors * world::ticks_per_second);
    std::vector<double> steps;
    std::vector<double> bare_steps;
    bare_box2d bare(played.state());
    // A second of each in turn, so that each runs with warm caches.
    for (int second = 0; second < seconds; ++second) {
        bare.catch_up(played.state());
        for (auto velocity = velocities.begin(); velocity != velocities.end();) {
            steps.push_back(seconds_of([&] { played.step(); }) * 1e3);
            run.mean_ms += steps.back();
            for (const world::actor& each : played.state().actors) {
                *velocity++ = each.velocity;
                run.moving_share += length_squared(each.velocity) > 0.01F ? 1 : 0;
            }
        }
        for (std::size_t first = 0; first < velocities.size(); first += actors) {
            bare_steps.push_back(
                seconds_of([&] { bare.step(std::span(velocities).subspan(first, actors)); }) * 1e3);
        }
    }
    run.step_ms = median(steps);
    run.mean_ms /= static_cast<double>(steps.size());
    run.p99_ms = percentile(steps, 0.99);
    run.worst_ms = percentile(steps, 1);
    run.box2d_ms = median(bare_steps);
    run.moving_share /= static_cast<double>(steps.size()) * run.guards;
}

/// After a second to get under way. An alarm is raised on the first step that is timed.
crowd_run time_crowd(const std::string& level, bool alarmed, int seconds) {
    const double heap_before = heap_in_use();
    const match::shared_content loaded = match::load_content(level);
    loaded->stage.grid.subgoals();
    const double heap_with_level = heap_in_use();
    match::match played(loaded);
    crowd_run run{static_cast<int>(played.level().npcs.size()), alarmed};
    const std::vector<level::npc_placement>& npcs = played.level().npcs;
    run.battle = std::ranges::any_of(npcs, [&](const level::npc_placement& each) {
        return played.state().factions.are_enemies(each.character.faction, npcs.front().character.faction);
    });
    if (run.guards == 0) {
        throw std::runtime_error(level + ": the level has no NPCs to time");
    }
    played.apply(match::set_invulnerable{});
    played.apply(match::set_invisible{});
    for (int step = 0; step < world::ticks_per_second; ++step) {
        played.step();
    }
    if (alarmed) {
        played.apply(match::set_invisible{false});
        played.apply(match::raise_alarm{played.state().player().position});
    }
    time_steps(played, seconds, run);
    run.bytes_per_guard = (heap_in_use() - heap_with_level) / run.guards;
    run.level_bytes_per_guard = (heap_with_level - heap_before) / run.guards;
    return run;
}

/// With the player at the start, and then with the alarm raised on one who cannot be hurt.
double demo_times_real_time(bool alarmed, int seconds) {
    const match::shared_content demo = match::load_content("demo");
    std::vector<double> speeds;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        match::match played(demo, seed);
        played.apply(match::set_invulnerable{});
        if (alarmed) {
            played.apply(match::raise_alarm{played.state().player().position});
        }
        const double taken = seconds_of([&] {
            while (played.seconds() < seconds && !played.over()) {
                played.step();
            }
        });
        speeds.push_back(played.seconds() / taken);
    }
    return median(speeds);
}

void run_world(const options& chosen) {
    const tests::scratch_folder folder;
    std::vector<std::string> levels = chosen.files;
    if (levels.empty()) {
        for (const int guards : chosen.quick ? std::vector{100, 1000} : std::vector{100, 1000, 10'000}) {
            levels.push_back(folder.write(fmt::format("{}.json", guards), crowd_text(guards)).string());
        }
    }
    std::vector<crowd_run> runs;
    for (const std::string& level : levels) {
        runs.push_back(time_crowd(level, false, chosen.quick ? 2 : 15));
        if (!runs.back().battle) {
            runs.push_back(time_crowd(level, true, chosen.quick ? 2 : 15));
        }
    }
    if (chosen.files.empty()) {
        const auto level = folder.write("battle.json", battle_text(chosen.quick ? 1000 : 10'000));
        runs.push_back(time_crowd(level.string(), false, chosen.quick ? 2 : 15));
    }
    const int demo_seconds = chosen.quick ? 20 : 300;
    const double demo_calm = demo_times_real_time(false, demo_seconds);
    const double demo_alarmed = demo_times_real_time(true, demo_seconds);

    if (chosen.json) {
        std::vector<std::string> rows;
        rows.reserve(runs.size());
        for (const crowd_run& run : runs) {
            rows.push_back(fmt::format(
                R"({{"guards": {}, "mode": "{}", "step_ms": {:.4f}, "mean_ms": {:.4f}, "p99_ms": {:.4f}, )"
                R"("worst_ms": {:.4f}, "box2d_ms": {:.4f}, "bytes_per_guard": {:.0f}, )"
                R"("level_bytes_per_guard": {:.0f}, "moving_share": {:.2f}}})",
                run.guards, run.mode(), run.step_ms, run.mean_ms, run.p99_ms, run.worst_ms, run.box2d_ms,
                run.bytes_per_guard, run.level_bytes_per_guard, run.moving_share));
        }
        fmt::print("{{\"runs\": [{}], \"demo_times_real_time\": {{\"calm\": {:.0f}, \"alarm\": {:.0f}}}}}\n",
                   fmt::join(rows, ", "), demo_calm, demo_alarmed);
        return;
    }
    fmt::print("guards  mode    step ms  mean ms   p99 ms worst ms  Box2D ms  step/Box2D  p99/step  "
               "bytes/guard  +level  moving\n");
    for (const crowd_run& run : runs) {
        fmt::print(
            "{:6}  {:6} {:8.3f} {:8.3f} {:8.3f} {:8.3f} {:9.3f} {:11.2f} {:9.2f} {:12.0f} {:7.0f} {:6.0f}%\n",
            run.guards, run.mode(), run.step_ms, run.mean_ms, run.p99_ms, run.worst_ms, run.box2d_ms,
            run.step_ms / run.box2d_ms, run.p99_ms / run.step_ms, run.bytes_per_guard,
            run.level_bytes_per_guard, run.moving_share * 100);
    }
    fmt::print("The demo runs at {:.0f} times real time, and at {:.0f} after an alarm.\n", demo_calm,
               demo_alarmed);
}

const bool world_registered = register_benchmark(
    {"world", "Whole matches of up to 10,000 guards, and a battle of as many, against bare Box2D", run_world,
     "Levels to time; without them, generated ones"});

} // namespace
} // namespace vigil::bench
