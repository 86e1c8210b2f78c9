#include "game/app/commands/import.hpp"
#include "game/app/arguments/registry.hpp"

namespace vigil::app {
namespace {

void add_import(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<import_options>();
    auto* command = program.add_subcommand("import", "Convert a Tiled map or a Moving AI .map into a level");
    command->add_option("MAP", options->map, "A Tiled map, JSON or TMX, or a Moving AI map")->required();
    command->add_option("-o,--output", options->level, "The level to write")->required()->type_name("LEVEL");
    auto* solid = command
                      ->add_option("--solid", options->solid,
                                   "A layer, object, class or PROPERTY[=VALUE] that blocks, in place of the "
                                   "map's markings; repeatable")
                      ->type_name("NAME")
                      ->allow_extra_args(false);
    command->add_flag("--no-walls", options->no_walls, "Take nothing as a wall")->excludes(solid);
    auto* npcs = command
                     ->add_option("--npc", options->npcs,
                                  "Objects of this class or name are guards, or NPCs of TYPE; repeatable")
                     ->type_name("NAME[=TYPE]")
                     ->allow_extra_args(false);
    command->add_flag("--refresh", options->refresh, "Replace the walls of LEVEL and keep all else in it")
        ->excludes(npcs);
    command->add_flag("--force", options->force, "Overwrite LEVEL; with --refresh, drop its comments");
    command->callback([options, &chosen] { chosen = [options] { return run_import(*options); }; });
}

const bool import_registered = register_commands(add_import);

} // namespace
} // namespace vigil::app
