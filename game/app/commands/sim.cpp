#include "game/app/commands/sim.hpp"

#include "game/app/commands/log_printer.hpp"
#include "game/app/interruption.hpp"
#include "game/level/catalogue.hpp"
#include "game/match/bot/bot.hpp"
#include "game/match/recording.hpp"
#include "game/testing/plot.hpp"

#include <spdlog/spdlog.h>

#include <optional>

namespace vigil::app {
namespace {

match::shared_content load_with_warnings(const std::string& level) {
    json::diagnostics problems;
    auto loaded = match::load_content({level::find_level(level)}, json::disk(), problems);
    problems.throw_if_errors();
    for (const json::diagnostic& each : problems.all()) {
        spdlog::warn("{}", to_string(each));
    }
    return loaded;
}

void refuse_to_plot_over_input(const std::filesystem::path& plot, const match::content& loaded) {
    for (const auto& [file, text] : loaded.files) {
        if (std::error_code ignored; std::filesystem::equivalent(plot, file, ignored)) {
            throw json::file_error(plot, "is one of the level's own files; plot to another name");
        }
    }
}

} // namespace

exit_status run_sim(const sim_options& options) {
    match::match played(load_with_warnings(options.level), options.seed);
    const std::unique_ptr<match::driver> bot = options.bot ? match::make_bot(played) : nullptr;
    catch_interruptions();
    std::optional<testing::plot> plot;
    if (!options.plot.empty()) {
        refuse_to_plot_over_input(options.plot, *played.loaded());
        plot.emplace().record(played.state());
    }
    std::optional<match::recorder> tape;
    if (!options.record.empty()) {
        tape.emplace(options.record).begin(played);
    }

    log_printer printer(options.sample);
    printer.print(played);
    const world::tick last = world::to_ticks(options.seconds);
    // Files that were asked for are worth finishing, whoever reads the log.
    const auto wanted = [&] { return !interrupted() && (!printer.reader_gone() || tape || plot); };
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
        tape->finish();
    }
    if (plot) {
        json::write_atomically(options.plot, plot->svg(played.level(), played.state()));
    }
    if (interrupted()) {
        spdlog::warn("interrupted after {:.2f} game seconds", played.seconds());
        end_if_interrupted();
    }
    return exit_status::fine;
}

} // namespace vigil::app
