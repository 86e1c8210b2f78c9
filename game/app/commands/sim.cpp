#include "game/app/commands/sim.hpp"

#include "game/app/log_printer.hpp"
#include "game/app/playable.hpp"
#include "game/level/catalogue.hpp"
#include "game/match/bot/bot.hpp"
#include "game/match/output_file.hpp"
#include "game/match/recording/recording.hpp"
#include "game/platform/interruption.hpp"
#include "game/testing/reports/plot.hpp"

#include <vigil/json/names.hpp>

#include <spdlog/spdlog.h>

#include <optional>

namespace vigil::app {
namespace {

testing::plot start_plot(const sim_options& options, const match::match& played) {
    const std::filesystem::path file = options.plot;
    if (file.has_extension() && !json::same_name(file.extension().string(), ".svg")) {
        throw json::file_error(file, "is not an SVG file; plot to another name, ending in .svg");
    }
    if (options.plot == options.record) {
        throw json::file_error(file, "cannot hold both the plot and the recording");
    }
    json::check_output(file, match::outputs::svg);
    testing::plot started;
    started.record(played.state());
    return started;
}

} // namespace

exit_status run_sim(const sim_options& options) {
    match::match played(load_for_play(level::find_level(options.level)), options.seed);
    const std::unique_ptr<match::driver> bot = options.bot ? match::make_bot(played) : nullptr;
    platform::catch_interruptions();
    std::optional<testing::plot> plot;
    if (!options.plot.empty()) {
        plot = start_plot(options, played);
    }
    std::optional<match::recorder> tape;
    if (!options.record.empty()) {
        tape.emplace(options.record).begin(played);
    }

    log_printer printer(options.sample);
    printer.print(played);
    const world::tick last = world::to_ticks(options.seconds.value_or(default_seconds(options.bot)));
    // Files that were asked for are worth finishing, whoever reads the log.
    const auto wanted = [&] { return !platform::interrupted() && (!printer.reader_gone() || tape || plot); };
    while (played.now() < last && !played.over() && wanted()) {
        const match::step_input input = bot ? match::step_input(bot->decide(played)) : std::nullopt;
        played.step(input);
        if (tape) {
            tape->add_step(played, input);
        }
        if (plot) {
            plot->record(played.state());
        }
        printer.print(played);
    }
    printer.print_end(played);

    if (tape) {
        tape->add_ending(played);
        tape->finish();
    }
    if (plot) {
        json::write_output(options.plot, match::outputs::svg, plot->svg(played.level(), played.state()));
    }
    if (platform::interrupted()) {
        spdlog::warn("interrupted after {:.2f} game seconds", played.seconds());
        platform::end_if_interrupted();
    }
    return exit_status::fine;
}

} // namespace vigil::app
