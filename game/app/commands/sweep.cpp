#include "game/app/commands/sweep.hpp"

#include "game/app/playable.hpp"
#include "game/app/progress_bar.hpp"
#include "game/level/catalogue.hpp"
#include "game/testing/sweep/page.hpp"
#include "game/testing/sweep/tables.hpp"

#include <vigil/json/write.hpp>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>

namespace vigil::app {

exit_status run_sweep(const sweep_options& options) {
    const double seconds = options.seconds.value_or(default_seconds(options.bot));
    constexpr std::size_t most_matches = 10'000'000;
    std::vector<testing::variation> varied;
    varied.reserve(options.varied.size());
    for (const std::string& each : options.varied) {
        varied.push_back(testing::read_variation(each));
    }
    const auto loaded = load_for_play(level::find_level(options.level));
    const auto settings = testing::make_settings(loaded, varied, options.bot);
    if (settings.size() * options.seeds > most_matches) {
        throw std::invalid_argument(
            fmt::format("a sweep can have up to {} matches; give fewer seeds or values", most_matches));
    }
    if (!options.html.empty()) {
        json::check_output(options.html, testing::sweep_page_output);
    }
    if (!options.bot && loaded->level.player.script.empty()) {
        spdlog::warn("the level has no script, so the player stands still; add --bot");
    }

    progress_bar bar("matches");
    const auto rows = testing::sweep(
        settings, {.first_seed = options.first_seed,
                   .seeds = options.seeds,
                   .ticks = world::to_ticks(seconds),
                   .threads = options.jobs,
                   .wants_detail = !options.html.empty(),
                   .progress = [&](std::size_t done, std::size_t total) { bar.show(done, total); }});
    bar.clear();
    std::cout << (options.json  ? json::to_tidy(testing::sweep_json(rows))
                  : options.csv ? testing::sweep_csv(rows)
                                : testing::sweep_text(rows))
              << std::flush;
    const auto mostly_undecided = [](const testing::sweep_row& row) {
        return row.outcomes[static_cast<std::size_t>(world::outcome::playing)] * 2 > row.seeds;
    };
    if (options.bot && std::ranges::any_of(rows, mostly_undecided)) {
        spdlog::warn(
            "most of a setting's matches were still undecided after {} s; --seconds gives them longer",
            seconds);
    }
    if (!options.html.empty()) {
        json::write_output(options.html, testing::sweep_page_output,
                           testing::sweep_page(loaded->level, rows));
    }
    return exit_status::fine;
}

} // namespace vigil::app
