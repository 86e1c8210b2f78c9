#include "game/app/commands/hunt.hpp"

#include "game/app/file_kind.hpp"
#include "game/app/playable.hpp"
#include "game/app/progress_bar.hpp"
#include "game/app/terminal.hpp"
#include "game/level/catalogue.hpp"
#include "game/platform/interruption.hpp"
#include "game/testing/hunt/hunt.hpp"
#include "game/testing/hunt/write_find.hpp"
#include "game/testing/reports/report.hpp"
#include "game/testing/wording.hpp"

#include <vigil/json/write.hpp>

#include <spdlog/spdlog.h>

#include <iostream>
#include <map>

namespace vigil::app {
namespace {

constexpr double usual_hunted_seconds = 120;

testing::scenario load_hunted(const hunt_options& options) {
    const std::filesystem::path file = level::find_level(options.file);
    json::diagnostics problems;
    const auto parsed = json::load(file, json::disk(), problems);
    problems.throw_if_errors();
    if (kind_of(*parsed) != file_kind::scenario) {
        return {.content = load_for_play(file),
                .ticks = std::max(1, world::to_ticks(options.seconds.value_or(usual_hunted_seconds)))};
    }
    if (options.seconds) {
        throw json::file_error(file,
                               R"(a scenario is played for its own "seconds"; --seconds is for levels)");
    }
    auto loaded = testing::load_scenario(file, json::disk(), problems);
    problems.throw_if_errors();
    for (const testing::expectation& each : loaded->expectations) {
        if (!each.flaws.empty()) {
            throw json::file_error(file, each.written + " proves nothing: " + each.flaws.front());
        }
    }
    std::erase_if(loaded->expectations, [](const testing::expectation& each) {
        if (each.rate) {
            spdlog::warn("no single match can break a rate, so this is left out: {}", each.written);
        }
        return each.rate.has_value();
    });
    return std::move(*loaded);
}

void print_reach(const testing::hunt_summary& summary) {
    print_line(fmt::format("{} in {} ({} game seconds)",
                           summary.finds.empty() ? "Found nothing" : counted(summary.finds.size(), "find"),
                           counted(summary.steps, "step"), summary.steps / world::ticks_per_second));
    print_line(fmt::format("  {:>4}  of the map: the player stood on {} of {}",
                           percentage(summary.tiles_reached, summary.tiles), summary.tiles_reached,
                           counted(summary.tiles, "tile")));
    std::size_t entered = 0;
    std::size_t nodes = 0;
    const auto files = summary.covered.files();
    for (const auto& [path, file] : files) {
        entered += file.entered();
        nodes += file.nodes.size();
    }
    print_line(fmt::format("  {:>4}  of the trees: NPCs entered {} of {}", percentage(entered, nodes),
                           entered, counted(nodes, "node")));
    for (const auto& [path, file] : files) {
        if (file.entered() < file.nodes.size()) {
            print_line(fmt::format("        {:>4}  {}", percentage(file.entered(), file.nodes.size()),
                                   shown_path(path)));
        }
    }
}

} // namespace

exit_status run_hunt(const hunt_options& options) {
    const testing::move_set moves =
        options.moves.empty() ? testing::move_set().set() : testing::moves_named(options.moves);
    testing::scenario hunted = load_hunted(options);
    hunted.first_seed = options.seed.value_or(hunted.first_seed);
    if (std::filesystem::is_regular_file(options.output) ||
        !json::can_write(std::filesystem::path(options.output) / "find.scenario.json")) {
        throw json::file_error(options.output, "is not a folder that the finds can be written to");
    }

    platform::catch_interruptions();
    progress_bar bar("steps");
    std::map<std::size_t, std::size_t> finds_by_rule;
    const auto write = [&](const testing::find& found) {
        const auto result = testing::write_find(hunted, found, ++finds_by_rule[found.rule], options.output);
        bar.clear();
        log_problems(result.input_errors);
        print_line("FOUND " + result.file.string());
        print_line("  script    " + json::to_compact(testing::script_json(found.steps)));
        std::cout << testing::failures_text(result) << std::flush;
    };
    const auto show = [&](const testing::hunt_summary& so_far) {
        bar.show(so_far.steps, options.steps,
                 counted(so_far.situations, "situation") + ", " + counted(so_far.finds.size(), "find"));
    };
    const auto summary = testing::hunt(hunted, {.steps = options.steps,
                                                .seed = hunted.first_seed,
                                                .threads = options.jobs,
                                                .moves = moves,
                                                .is_random = options.random,
                                                .most_finds = options.most_finds,
                                                .found = write,
                                                .progress = show,
                                                .should_stop = platform::interrupted});
    bar.clear();
    print_reach(summary);
    std::cout.flush();
    platform::end_if_interrupted();
    return summary.finds.empty() ? exit_status::fine : exit_status::failed;
}

} // namespace vigil::app
