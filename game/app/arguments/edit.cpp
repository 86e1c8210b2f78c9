#include "game/app/commands/edit.hpp"
#include "game/app/arguments/window_options.hpp"

namespace vigil::app {
namespace {

void add_edit(CLI::App& program, job& chosen) {
    const auto options = std::make_shared<edit_options>();
    CLI::App* command = program.add_subcommand("edit", "Edit a tree in a window");
    command->add_option("TREE", options->tree, "A tree's path, which may be new, or a shipped tree's name");
    add_catalogue_option(*command, options->catalogue);
    add_display_options(*command, options->window);
    command->callback([&chosen, options] { chosen = [options] { return run_edit(*options); }; });
}

const bool edit_registered = register_commands(add_edit);

} // namespace
} // namespace vigil::app
