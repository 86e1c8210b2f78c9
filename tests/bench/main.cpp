#include "tests/bench/benchmark.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace vigil::bench;
    CLI::App program("Times Vigil and its baselines in turn, and reports medians.", "vigil-bench");
    options chosen;
    program.fallthrough()->require_subcommand(1);
    program.add_flag("--json", chosen.json, "Print one JSON object instead of a table");
    program.add_flag("--quick", chosen.quick, "Run only long enough to see that the checksums agree");
    for (const benchmark& each : benchmarks()) {
        auto* command = program.add_subcommand(each.name, each.description);
        if (each.files != nullptr) {
            command->add_option("FILES", chosen.files, each.files)->check(CLI::ExistingFile);
        }
        command->callback([&] { each.run(chosen); });
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
