#include "game/app/cli/registry.hpp"
#include "game/app/logging.hpp"

#include <spdlog/spdlog.h>

#include <cstdio>
#include <iostream>

namespace vigil::app {
namespace {

exit_status run(int argc, char** argv) {
    CLI::App program("Vigil: a top-down stealth game and sandbox for behaviour-tree NPCs.", "vigil");
    program.set_version_flag("--version", "vigil " VIGIL_VERSION);
    program.footer(
        "With no command, vigil plays the demo. `vigil COMMAND --help` lists a command's options.\n"
        "Exit status: 0 fine, 1 an expectation failed or a replay diverged, 2 bad input or usage.");
    program.fallthrough()->require_subcommand(0, 1);

    log_options logging;
    program.add_option("--log-level", logging.level, "How much to say; debug adds each NPC's decisions")
        ->transform(CLI::IsMember({"debug", "info", "warn", "error", "off"}, CLI::ignore_case))
        ->capture_default_str();
    program.add_option("--log-file", logging.file, "Also append messages to this file")->type_name("FILE");

    job chosen;
    for (const auto add : command_adders()) {
        add(program, chosen);
    }
    try {
        program.parse(argc, argv);
        if (!chosen) {
            program.get_subcommand("play")->parse("");
        }
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? exit_status::fine : exit_status::bad_input;
    }
    start_logging(logging);
    const exit_status status = chosen();
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return status;
}

} // namespace
} // namespace vigil::app

int main(int argc, char** argv) {
    using namespace vigil::app;
    try {
        start_logging({});
        return static_cast<int>(run(argc, argv));
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
        return static_cast<int>(exit_status::bad_input);
    }
}
