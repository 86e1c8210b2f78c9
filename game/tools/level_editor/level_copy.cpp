#include "game/tools/level_editor/level_copy.hpp"

#include "game/level/paths.hpp"
#include "game/level/writing.hpp"
#include "game/npc/tree_set.hpp"
#include "game/tools/level_editor/edits.hpp"

#include <vigil/ai/node_fields.hpp>
#include <vigil/json/parse.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::tools {
namespace {

namespace fs = std::filesystem;

/// Where each file's copy goes.
using copy_places = std::map<fs::path, fs::path>;

/// Makes every string that names a copied file name its copy.
void point_to_copies(json::value& written, const fs::path& file, const fs::path& copy,
                     const copy_places& places) {
    if (written.is_array()) {
        for (json::value& item : written.edit_items()) {
            point_to_copies(item, file, copy, places);
        }
    } else if (written.is_object()) {
        for (json::member& member : written.edit_members()) {
            point_to_copies(member.value, file, copy, places);
        }
    } else if (level::has_suffix(written.string(), ".json")) {
        if (const auto named = places.find(json::normal_path(json::beside(file, written.string())));
            named != places.end()) {
            written = level::path_from(copy, named->second);
        }
    }
}

/// A subtree may also go by a shipped name, which only the compiled tree can tell the meaning of.
void point_to_subtrees(json::value& root, const fs::path& file, const match::content& loaded,
                       const copy_places& places) {
    for (const auto& [top, tree] : loaded.trees->by_file()) {
        for (const ai::node_info& node : tree.nodes()) {
            // An inline subtree's nodes are not under the file's root, and it moves with the file.
            if (node.type->kind != ai::node_kind::subtree || json::normal_path(node.origin.file) != file ||
                !ai::locate(node.origin) || !ai::locate(tree[node.children.front()].origin)) {
                continue;
            }
            const auto named = places.find(json::normal_path(tree[node.children.front()].origin.file));
            const json::value* const written = ai::node_at(root, node.steps);
            if (named != places.end() && written != nullptr && (*written)["file"].is_string() &&
                !level::has_suffix((*written)["file"].string(), named->second.filename().string())) {
                json::value changed = *written;
                changed.set("file", level::path_from(places.at(file), named->second));
                root = ai::replace_node(root, node.steps, changed)->file;
            }
        }
    }
}

/// A scenario's level is inside it or named by it, and its `player` replaces the level's.
json::value level_of(const match::content& loaded, const json::file_texts& texts) {
    const json::location& origin = loaded.level.origin.level;
    json::value source = json::parse_or_throw(texts.at(json::normal_path(loaded.source.file)));
    if (!loaded.source.is_scenario) {
        return source;
    }
    json::value written = source["level"].is_object()
                              ? source["level"]
                              : json::parse_or_throw(texts.at(json::normal_path(origin.file)));
    for (const auto& [field, given] : source["player"].members()) {
        written.edit("player").set(field, given);
    }
    return written;
}

bool is_as_written(const level_copy& copy) {
    return !copy.written.empty() && std::ranges::all_of(copy.written, [](const auto& each) {
        return json::disk().exists(each.first) && json::disk().read(each.first) == each.second;
    });
}

} // namespace

std::set<fs::path> trees_in_use(const match::content& loaded) {
    std::vector<fs::path> tops = loaded.trees->directors();
    tops.insert(tops.end(), loaded.level.trees.begin(), loaded.level.trees.end());
    std::set<fs::path> files;
    for (const fs::path& file : tops) {
        for (const ai::tree_source& source : loaded.trees->by_file().at(file).sources()) {
            files.insert(json::normal_path(source.file));
        }
    }
    return files;
}

level_copy save_level_copy(const match::content& loaded, const json::file_texts& edited,
                           const level_copy& earlier) {
    json::file_texts texts = edited;
    texts.insert(loaded.files.begin(), loaded.files.end());
    const fs::path level_file = json::normal_path(loaded.level.origin.level.file);
    const std::string stem = loaded.source.file.stem().stem().string() + "-edited";
    level_copy copy{json::unused_path(level::user_folder("trees"), stem, ""),
                    json::unused_path(level::user_folder("levels"), stem, ".json")};
    if (is_as_written(earlier)) {
        copy = earlier;
    }
    const auto write = [&](const fs::path& file, const std::string& text) {
        json::write_atomically(file, text);
        copy.written[file] = text;
    };

    // Only a file's name is kept, so that no path can lead out of the folder.
    const std::set<fs::path> trees = trees_in_use(loaded);
    copy_places places;
    std::set<std::string> taken;
    for (const auto& [file, text] : texts) {
        const bool is_own = !level::path_within(loaded.source.assets, file) || edited.contains(file);
        if ((is_own || trees.contains(file)) && file != level_file &&
            file != json::normal_path(loaded.source.file)) {
            fs::path place = copy.files;
            for (int number = 2; !taken.insert(json::lower_case((place / file.stem()).string())).second;
                 ++number) {
                place = copy.files / std::to_string(number);
            }
            places[file] = place / (file.stem().string() + ".json");
        }
    }
    for (const auto& [file, place] : places) {
        const json::value before = json::parse_or_throw(texts.at(file));
        json::value root = before;
        point_to_copies(root, file, place, places);
        point_to_subtrees(root, file, loaded, places);
        write(place, root == before ? texts.at(file) : json::to_tidy(root));
    }

    json::value written = level_of(loaded, texts);
    point_to_copies(written, level_file, copy.level, places);
    if (const fs::path director = json::normal_path(loaded.trees->directors().front());
        loaded.level.director.is_own || edited.contains(director)) {
        written.edit("director").set("tree", level::path_from(copy.level, places.at(director)));
    }
    level_edit change(written, loaded.level);
    change.set({}, "name", loaded.level.name.empty() ? stem : loaded.level.name + " (edited)");
    change.set({}, "$schema", level::schema_reference(copy.level));
    for (std::size_t index = 0; index < loaded.level.npcs.size(); ++index) {
        const level_part npc = level_part::of_npc(index);
        if (!level::has_suffix(json_of(written, npc)["tree"].string(), ".json") ||
            !edited.contains(level_file)) {
            const fs::path tree = json::normal_path(loaded.level.trees[loaded.level.npcs[index].tree]);
            change.set(npc, "tree", level::path_from(copy.level, places.at(tree)));
        }
    }
    write(copy.level, json::to_tidy(change.root()));
    return copy;
}

} // namespace vigil::tools
