#include "game/import/import.hpp"
#include "game/match/session.hpp"
#include "game/testing/suite.hpp"
#include "tests/bench/benchmark.hpp"
#include "tests/bench/memory.hpp"
#include "tests/bench/scaled_demo.hpp"
#include "tests/support/restless_player.hpp"

#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <array>
#include <functional>
#include <utility>

namespace vigil::bench {
namespace {

struct load_cost {
    const char* work;
    double median_ms = 0;
    double worst_ms = 0;
    double peak_mib = 0;
};

struct load_run {
    int scale = 1;
    std::size_t npcs = 0;
    std::vector<load_cost> costs;
    /// As the session counts it, and as the allocator does.
    double history_mib = 0;
    double heap_growth_mib = 0;
};

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw std::runtime_error(otherwise);
    }
}

/// `prepare` comes before each round, and is not measured.
load_cost cost_of(
    const char* name, int rounds, const std::function<void()>& work,
    const std::function<void()>& prepare = [] {}) {
    prepare();
    const double peak = peak_bytes_of(work);
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        prepare();
        // The time of all threads, since scenarios run on their own.
        const std::clock_t start = std::clock();
        work();
        times.push_back(static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC);
    }
    return {name, median(times), percentile(times, 1), peak / mebibyte};
}

/// The player runs about and cannot die, and an alarm each minute brings everybody. Returns each tick's hash
/// just before a snapshot, where a seek has the most steps to replay.
std::vector<std::uint64_t> play_long_match(match::session& game, world::tick ticks) {
    std::vector<std::uint64_t> hashes;
    game.apply(match::set_invulnerable{});
    while (game.now() < ticks) {
        if (game.now() % world::to_ticks(60) == 0) {
            game.apply(match::raise_alarm{game.current().state().player().position});
        }
        level::player_input input = tests::restless_input(game.now());
        // Nobody is taken down, so the match does not get cheaper as it goes.
        input.pressed = level::button::none;
        game.set_input(input);
        game.step();
        if ((game.now() + 1) % world::rebuild_interval == 0) {
            hashes.push_back(game.current().hash());
        }
    }
    return hashes;
}

load_run measure_scale(int across, int down, bool quick) {
    scaled_demo files(across, down);
    const std::string level = files.level().string();
    const int rounds = quick ? 1 : 5;
    load_run run{across * down, files.npcs()};
    const auto measure = [&](const char* name, const auto&... steps) {
        run.costs.push_back(cost_of(name, rounds, steps...));
    };

    measure("start_up", [&] { match::session(match::load_content(level)).step(); });
    measure("check", [&] { match::load_content(level); });
    measure("import", [&] {
        const auto imported =
            importer::import_map(files.tiled_map(), {.solid = {"walls"}, .npc_types = {"guard"}});
        require(imported.npcs.size() == files.npcs(), "the import lost NPCs");
        json::to_tidy(importer::new_level(imported, level));
    });
    measure("scenario", [&] {
        const std::array scenarios{files.scenario()};
        require(testing::run_suite(scenarios, {.threads = 1}).tests.front().passed(), "the scenario failed");
    });

    match::session game(match::load_content(level));
    const double heap_at_start = heap_in_use();
    // A seek replays from the snapshot before it, so its cost does not depend on the match's length.
    const int match_seconds = quick ? 10 : std::max(30, 600 / run.scale);
    const auto hashes = play_long_match(game, world::to_ticks(match_seconds));
    run.history_mib = static_cast<double>(game.history_bytes()) / mebibyte;
    run.heap_growth_mib = (heap_in_use() - heap_at_start) / mebibyte;
    const auto budget = static_cast<double>(match::session_options{}.snapshot_bytes) / mebibyte;
    require(run.heap_growth_mib < 1.5 * budget, "history outgrew its budget");
    measure(
        "reload", [&] { require(game.reload_files(), "the reload failed"); }, [&] { files.edit_a_tree(); });
    require(std::cmp_equal(game.reload_count(), rounds + 1), "an edit did not take effect");

    tests::dice random(1);
    const auto seek = [&] {
        const int interval = random.roll(1, static_cast<int>(hashes.size()));
        game.seek(interval * world::rebuild_interval - 1);
        require(game.current().hash() == hashes[static_cast<std::size_t>(interval - 1)],
                "a seek was not exact");
    };
    run.costs.push_back(cost_of("seek", quick ? 2 : 3 * rounds, seek, [&] { game.seek(game.last_tick()); }));
    return run;
}

void print_load_json(const std::vector<load_run>& runs) {
    json::array listed;
    for (const load_run& run : runs) {
        json::value& line = listed.emplace_back(json::object{{"scale", run.scale},
                                                             {"npcs", run.npcs},
                                                             {"history_mib", run.history_mib},
                                                             {"heap_growth_mib", run.heap_growth_mib}});
        for (const load_cost& cost : run.costs) {
            line.set(cost.work, json::object{{"ms", cost.median_ms},
                                             {"worst_ms", cost.worst_ms},
                                             {"peak_mib", cost.peak_mib}});
        }
    }
    fmt::print("{}\n", json::to_compact(json::object{{"runs", listed}}));
}

void run_load(const options& chosen) {
    std::vector<load_run> runs{measure_scale(1, 1, chosen.quick), measure_scale(5, 2, chosen.quick)};
    if (!chosen.quick) {
        runs.push_back(measure_scale(10, 10, false));
    }
    if (chosen.json) {
        return print_load_json(runs);
    }
    fmt::print("work       demos   NPCs   median ms   worst ms   ms per demo   peak MiB\n");
    for (std::size_t index = 0; index < runs.front().costs.size(); ++index) {
        for (const load_run& run : runs) {
            const load_cost& cost = run.costs[index];
            fmt::print("{:<10} {:5} {:6} {:11.2f} {:10.2f} {:13.2f} {:10.1f}\n", cost.work, run.scale,
                       run.npcs, cost.median_ms, cost.worst_ms, cost.median_ms / run.scale, cost.peak_mib);
        }
    }
    for (const load_run& run : runs) {
        fmt::print("history of the match at {} times the demo: {:.1f} MiB; the heap grew by {:.1f} MiB\n",
                   run.scale, run.history_mib, run.heap_growth_mib);
    }
}

const bool load_registered = register_benchmark(
    {"load", "Start-up, check, import, scenarios, reload and rewind at 1, 10 and 100 times the demo",
     run_load});

} // namespace
} // namespace vigil::bench
