#include "game/tools/overlay/match_trees.hpp"

#include "game/level/catalogue.hpp"
#include "game/level/paths.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/tree_set.hpp"
#include "game/tools/level_editor/edits.hpp"

#include <algorithm>
#include <set>

namespace vigil::tools {

const ai::basic_catalogue& match_trees::catalogue(const path& file) const {
    const match::content& loaded = *session_.latest();
    for (const auto& [top, tree] : loaded.trees->by_file()) {
        if (ai::source_in(tree, file) != nullptr) {
            return tree.catalogue();
        }
    }
    return npc::known_nodes();
}

json::value match_trees::running_root(const path& file) const {
    const json::file_texts& files = session_.latest()->files;
    const auto text = files.find(file);
    return text == files.end() ? json::value{} : json::parse_or_throw(text->second);
}

std::vector<ai::tree_host::path> match_trees::running_trees() const {
    const std::set<path> files = trees_in_use(*session_.latest());
    return {files.begin(), files.end()};
}

json::diagnostics match_trees::run(const json::file_texts& edited) {
    const match::shared_content before = session_.latest();
    json::memory_files files(json::disk());
    for (const json::file_texts* texts : {&before->files, &edited}) {
        for (const auto& [file, text] : *texts) {
            files.put(file, text);
        }
    }
    json::diagnostics problems;
    if (!match::load_content(before->source, files, problems)) {
        return problems;
    }
    // New files go first, so that no load looks for one in vain.
    for (const bool is_known : {false, true}) {
        for (const auto& [file, text] : edited) {
            if (before->files.contains(file) == is_known && (!is_known || before->files.at(file) != text)) {
                session_.edit_file(file, text);
            }
        }
    }
    return problems;
}

std::optional<json::document> match_trees::give_tree(ai::entity self, const path& tree) const {
    const match::content& loaded = *session_.latest();
    const path file = json::normal_path(loaded.source.file);
    if (!loaded.source.is_scenario && self == npc::entity_of(npc::entity_kind::director, 0)) {
        json::value root = running_root(file);
        root.set("director", json::object{{"tree", ai::way_to(file, tree)}});
        return json::document{file, root};
    }
    if (loaded.source.is_scenario || self.id == 0 || self.id > loaded.level.npcs.size()) {
        return std::nullopt;
    }
    const level_part npc = level_part::of_npc(self.id - 1);
    level_edit change(running_root(file), loaded.level);
    change.set(npc, "tree", ai::way_to(file, tree));
    // Those were values for the old tree's keys.
    change.set(npc, "blackboard", {});
    return json::document{file, change.root()};
}

ai::tree_host::path match_trees::home_folder() const {
    const path& file = session_.latest()->source.file;
    if (session_.is_replay() || level::save_path_for(file) != file) {
        return level::user_folder("trees");
    }
    // Among the menu's levels a tree would be taken for one.
    const std::vector<path> listed = level::menu_levels();
    const bool is_listed = std::find(listed.begin(), listed.end(), file) != listed.end();
    return is_listed ? file.parent_path() / "trees" : file.parent_path();
}

std::string match_trees::save_copy(const json::file_texts& edited) {
    copy_ = save_level_copy(*session_.latest(), edited, copy_);
    return "Saved as the level " + copy_.level.stem().string() + ", which is in the menu. Its trees are in " +
           copy_.files.string();
}

} // namespace vigil::tools
