#pragma once

#include "game/level/definition.hpp"
#include "game/level/shipped.hpp"

#include <vigil/ai/tree.hpp>
#include <vigil/json/files.hpp>
#include <vigil/json/reader.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace vigil::npc {

/// Every leaf and fact that an NPC's tree can use.
const ai::basic_catalogue& known_nodes();

/// The compiled trees of a level's NPCs and types. Matches and threads can share it.
class tree_set {
public:
    /// Reports every problem in the trees, and in the blackboard values that the level and its types give
    /// them. Null if any is an error.
    static std::shared_ptr<tree_set>
    load(const level::definition& level, json::file_source& files, json::diagnostics& problems,
         const std::filesystem::path& assets = level::shipped_folder("assets"));

    /// Takes `earlier`'s copy of each tree whose files have the same texts in both loads.
    void share_with(const tree_set& earlier, const json::file_texts& then, const json::file_texts& now);

    /// By the paths in `level::definition::trees` and `level::npc_type::tree`, and the directors'. It lacks
    /// the tree of a type whose NPCs all have others, if that could not run beside them.
    const std::map<std::filesystem::path, ai::tree>& by_file() const { return trees_; }
    /// The director's tree, and after it the shipped one if the level's own has no `win`.
    const std::vector<std::filesystem::path>& directors() const { return directors_; }

private:
    /// Reports what it declares differently from those before it. False if it has errors.
    bool add(const std::filesystem::path& file, const ai::basic_catalogue& known, json::file_source& files,
             json::diagnostics& problems);

    std::map<std::filesystem::path, ai::tree> trees_;
    std::vector<std::filesystem::path> directors_;
};

/// Finds a level's actor, thing, area or faction by name, in that order. It indexes the actors when it is
/// first asked, since few levels ever ask.
class actor_index {
public:
    std::optional<ai::entity> find(const std::string& name, const level::definition& level);

private:
    std::unordered_map<std::string, ai::entity> by_name_;
};

struct setting {
    ai::key_id key;
    ai::value value;
};

/// A blackboard value as a level writes it, where a point can be a letter in the map and an actor a name.
/// Reports a key that the tree lacks or cannot write, and a value of the wrong type.
std::optional<setting> read_setting(const level::blackboard_entry& entry, const ai::tree& behaviour,
                                    const level::definition& level, actor_index& actors,
                                    json::diagnostics& problems);

/// Its type's entries and then its own. With a tree of its own, it leaves out those of the type's that this
/// tree has no key for.
std::vector<const level::blackboard_entry*>
entries_of(const level::npc_placement& placed, const level::definition& level, const ai::tree& behaviour);

} // namespace vigil::npc
