#include "game/tools/level_editor/level_copy.hpp"

#include "game/level/paths.hpp"
#include "game/level/writing.hpp"
#include "game/npc/tree_set.hpp"
#include "game/tools/level_editor/edits.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

namespace vigil::tools {
namespace {

namespace fs = std::filesystem;

/// The files of the NPCs' trees and subtrees. A type's tree that nobody runs is left out.
json::file_texts trees_in_use(const match::content& loaded, json::file_texts edited) {
    for (const fs::path& file : loaded.level.trees) {
        for (const ai::node_info& node : loaded.trees->by_file().at(file).nodes()) {
            edited.try_emplace(node.origin.file, loaded.files.at(node.origin.file));
        }
    }
    return edited;
}

fs::path common_folder(const json::file_texts& files) {
    fs::path folder = fs::absolute(files.begin()->first).lexically_normal().parent_path();
    for (const auto& [file, text] : files) {
        while (!level::path_within(folder, file)) {
            folder = folder.parent_path();
        }
    }
    return folder;
}

} // namespace

level_copy save_level_copy(const match::content& loaded, const json::file_texts& edited) {
    const json::file_texts trees = trees_in_use(loaded, edited);
    const std::string stem = loaded.source.file.stem().string() + "-edited";
    level_copy copy{.trees = level::unused_path(level::user_folder("trees"), stem, "")};
    const auto copy_of = [&, base = common_folder(trees)](const fs::path& file) {
        return copy.trees / *level::path_within(base, file);
    };
    for (const auto& [file, text] : trees) {
        json::write_atomically(copy_of(file), text);
    }
    if (loaded.source.is_scenario) {
        return copy;
    }
    copy.level = level::unused_path(level::user_folder("levels"), stem, ".json");
    level_edit change(json::parse_or_throw(loaded.files.at(loaded.source.file.lexically_normal())),
                      loaded.level);
    change.relocate(copy.level);
    change.set({}, "name", loaded.level.name + " (edited)");
    for (std::size_t index = 0; index < loaded.level.npcs.size(); ++index) {
        const fs::path& tree = loaded.level.trees[loaded.level.npcs[index].tree];
        change.set(level_part::of_npc(index), "tree", level::path_from(copy.level, copy_of(tree)));
    }
    json::write_atomically(copy.level, json::to_tidy(change.root()));
    return copy;
}

} // namespace vigil::tools
