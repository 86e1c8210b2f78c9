#include "game/app/commands/edit.hpp"

#include <stdexcept>

#if VIGIL_WINDOW

#include "game/app/named_files.hpp"
#include "game/app/window/tool_window.hpp"
#include "game/level/paths.hpp"
#include "game/level/shipped.hpp"
#include "game/match/checks/check.hpp"
#include "game/platform/interruption.hpp"

#include <vigil/json/save.hpp>

namespace vigil::app {
namespace {

class plain_tree_files final : public ai::tree_host {
public:
    explicit plain_tree_files(ai::basic_catalogue known) : known_(std::move(known)) {}
    const ai::basic_catalogue& catalogue(const path& /*file*/) const override { return known_; }

private:
    ai::basic_catalogue known_;
};

std::filesystem::path tree_to_edit(const edit_options& options) {
    if (options.tree.empty()) {
        return json::unused_path(std::filesystem::current_path(), "untitled", ".json");
    }
    if (json::disk().exists(options.tree) || level::has_suffix(options.tree, ".json")) {
        return std::filesystem::absolute(options.tree);
    }
    const std::filesystem::path own = std::filesystem::absolute(options.tree + ".json");
    const std::filesystem::path shipped =
        level::shipped_folder("assets") / "trees" / (options.tree + ".json");
    return options.catalogue.empty() && !json::disk().exists(own) && json::disk().exists(shipped) ? shipped
                                                                                                  : own;
}

} // namespace

exit_status run_edit(const edit_options& options) {
    const auto theirs = named_catalogue(options.catalogue);
    const std::filesystem::path file = tree_to_edit(options);
    plain_tree_files files(theirs ? *theirs : match::catalogue_for_tree(file, json::disk()));
    const exit_status status = run_editor_window(files, file, options.window);
    platform::end_if_interrupted();
    return status;
}

} // namespace vigil::app

#else

vigil::app::exit_status vigil::app::run_edit(const edit_options& /*options*/) {
    throw std::runtime_error("this build has no window (VIGIL_WINDOW is off); a tree is a text file, and "
                             "`vigil check` checks it");
}

#endif
