#include "game/app/commands/check.hpp"
#include "game/app/arguments/options.hpp"
#include "game/app/commands/schema.hpp"
#include "game/app/commands/tidy.hpp"

namespace vigil::app {
namespace {

void add_check(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<check_options>();
    auto* command = program.add_subcommand(
        "check", "List every problem in levels, trees, NPC types, traces and scenarios");
    command->add_option("FILE", options->paths, "Files, folders of them, or levels' names")->required();
    command->add_flag("--strict", options->strict, "Fail on warnings too");
    add_catalogue_option(*command, options->catalogue);
    command->callback([options, &chosen] { chosen = [options] { return run_check(*options); }; });
}

void add_schema(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<schema_options>();
    auto* command =
        program.add_subcommand("schema", "Print the JSON Schema of a kind of file, for text editors");
    auto* kind = command->add_option("KIND", options->kind,
                                     "level, tree, bot, npc, thing, scenario, trace or catalogue");
    command->add_option("--write", options->folder, "Write every schema into this folder instead")
        ->type_name("FOLDER")
        ->excludes(kind);
    add_catalogue_option(*command, options->catalogue);
    command->require_option(1, 2);
    command->callback([options, &chosen] { chosen = [options] { return run_schema(*options); }; });
}

void add_tidy(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<tidy_options>();
    auto* command = program.add_subcommand("tidy", "Lay out Vigil's JSON files, and change no value");
    command->add_option("FILE", options->paths, "Files, or folders of them")->required();
    auto* check =
        command->add_flag("--check", options->only_check, "Change nothing, and fail if a file is not tidy");
    command->add_flag("--force", options->force, "Tidy a file that has comments, and drop them")
        ->excludes(check);
    command->callback([options, &chosen] { chosen = [options] { return run_tidy(*options); }; });
}

const bool check_registered = register_commands(add_check);
const bool schema_registered = register_commands(add_schema);
const bool tidy_registered = register_commands(add_tidy);

} // namespace
} // namespace vigil::app
