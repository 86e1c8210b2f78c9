#include "game/app/commands/test.hpp"
#include "game/app/arguments/options.hpp"

namespace vigil::app {
namespace {

void add_test_commands(CLI::App& program, job& chosen) {
    auto options = std::make_shared<test_options>();
    auto* test =
        program.add_subcommand("test", "Run scenario and trace files, or the folders that hold them");
    test->add_option("paths", options->paths, "Files, or folders of *.scenario.json and *.trace.json")
        ->type_name("PATH")
        ->required();
    test->add_option("--seeds", options->seeds, "Run each scenario on at least this many seeds")
        ->type_name("N")
        ->transform(whole_number(1, 1'000'000));
    test->add_option("--seed", options->first_seed, "The first seed, in place of each scenario's own")
        ->type_name("N")
        ->transform(whole_number(0, INT64_MAX));
    add_jobs(*test, options->jobs);
    test->add_option("--shard", options->shard, "Run only part I of N of the files")->type_name("I/N");
    test->add_option("--junit", options->junit, "Also write the results as JUnit XML")->type_name("FILE");
    test->add_flag("--coverage", options->coverage,
                   "List what no test reached in each tree, and draw it in coverage.html");
    test->add_option("--min-coverage", options->least_coverage,
                     "As --coverage, and fail if a tree has fewer of its nodes entered")
        ->type_name("PERCENT")
        ->check(amount_up_to(100, "a percentage"));
    test->add_option("-o,--output", options->output, "Where coverage.html and the recordings of failures go")
        ->type_name("FOLDER")
        ->capture_default_str();
    add_catalogue_option(*test, options->catalogue);
    test->callback([options, &chosen] { chosen = [options] { return run_test(*options); }; });

    auto file = std::make_shared<std::string>();
    auto* trace =
        program.add_subcommand("trace", "Run a tree with mocked actions and print what each tick does");
    trace->add_option("file", *file, "A trace file")->type_name("FILE")->required();
    add_catalogue_option(*trace, options->catalogue);
    trace->callback([file, options, &chosen] {
        chosen = [file, options] { return run_trace(*file, options->catalogue); };
    });
}

const bool test_commands_registered = register_commands(add_test_commands);

} // namespace
} // namespace vigil::app
