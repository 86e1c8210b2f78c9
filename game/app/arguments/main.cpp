#include "game/app/arguments/registry.hpp"
#include "game/app/logging.hpp"
#include "game/app/problem_log.hpp"
#include "game/app/terminal.hpp"
#include "game/platform/system.hpp"

#include <vigil/json/names.hpp>
#include <vigil/text.hpp>

#include <spdlog/spdlog.h>

namespace vigil::app {
namespace {

constexpr const char* exit_statuses =
    "Exit status: 0 fine, 1 an expectation failed or a replay diverged, 2 bad input or usage.";

void refuse_unknown_command(const CLI::App& program) {
    const std::vector<std::string> unused = program.remaining();
    if (!program.get_subcommands().empty() || unused.empty() || unused.front().starts_with('-')) {
        return;
    }
    std::vector<std::string> names;
    for (const CLI::App* each : program.get_subcommands({})) {
        names.push_back(each->get_name());
    }
    throw std::runtime_error("unknown command " + json::quote(unused.front()) + "; " +
                             json::suggest(unused.front(), names));
}

exit_status run(int argc, char** argv) {
    CLI::App program("Vigil: a top-down stealth game and sandbox for behaviour-tree NPCs.", "vigil");
    program.set_version_flag("--version", "vigil " VIGIL_VERSION);
    // Commands inherit the footer that there is when they are added.
    program.footer(std::string("It also takes --log-level and --log-file; see `vigil --help`.\n") +
                   exit_statuses);
    program.fallthrough()->require_subcommand(0, 1);

    log_options logging;
    program.add_option("--log-level", logging.level, "How much to say; debug adds each NPC's decisions")
        ->transform(CLI::IsMember({"trace", "debug", "info", "warn", "error", "off"}, CLI::ignore_case))
        ->capture_default_str();
    program.add_option("--log-file", logging.file, "Also append messages to this file")->type_name("FILE");

    job chosen;
    for (const auto add : command_adders()) {
        add(program, chosen);
    }
    program.footer(
        std::string(
            "With no command, vigil plays the demo. `vigil COMMAND --help` lists a command's options.\n") +
        exit_statuses);
    try {
        program.parse(argc, argv);
        if (!chosen) {
            program.get_subcommand("play")->parse("");
        }
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == static_cast<int>(CLI::ExitCodes::ExtrasError)) {
            refuse_unknown_command(program);
        }
        return program.exit(CLI::Error(error.get_name(), printable(error.what()), error.get_exit_code())) == 0
                   ? exit_status::fine
                   : exit_status::bad_input;
    }
    start_logging(logging);
    const exit_status status = chosen();
    platform::flush_output();
    return log_file_failed() ? exit_status::bad_input : status;
}

} // namespace
} // namespace vigil::app

int main(int argc, char** argv) {
    using namespace vigil::app;
    try {
        vigil::platform::prepare_streams();
        guard_standard_output();
        start_logging({});
        return static_cast<int>(run(argc, argv));
    } catch (const vigil::json::load_error& error) {
        log_problems(error.problems());
    } catch (const std::bad_alloc&) {
        spdlog::error("there is not enough memory");
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
        vigil::platform::show_unseen_error(error.what());
    }
    return static_cast<int>(exit_status::bad_input);
}
