#pragma once

#include <vigil/ai/tree_edits.hpp>

#include <filesystem>
#include <set>

// The keys, semaphores and other files that a tree file names, and the edits that follow a name through it.
namespace vigil::ai {

/// A key as a file declares it.
struct key_entry {
    ai::scope scope = ai::scope::agent;
    std::string name;
    /// As `basic_catalogue::type_named` takes it: `number`, `list of point`.
    std::string type;
    /// Null for none.
    json::value initial;
    std::string note;

    /// As expressions write it: `ammo`, `group.alarm`.
    std::string full_name() const;
};

/// In the file's order, by scope.
std::vector<key_entry> keys_in(const json::value& file);
/// Adds the key, or replaces the one of that scope and name. It is written in the short form if that says
/// all.
json::value with_key(json::value file, const key_entry& key);
json::value without_key(json::value file, const key_entry& key);

/// Changes a key's declaration, and all its uses in the file, to those of `to`.
json::value rename_key(json::value file, const basic_catalogue& known, const key_entry& from,
                       const key_entry& to);
/// In a file whose `subtree` nodes give values to that key of another file, which `is_meant` tells by `file`.
json::value rename_subtree_key(json::value file, const basic_catalogue& known,
                               const std::function<bool(std::string_view written)>& is_meant,
                               std::string_view from, std::string_view to);
json::value rename_semaphore(json::value file, const basic_catalogue& known, std::string_view from,
                             std::string_view to);

/// The keys, facts and functions that the node and those below it use.
std::set<std::string> names_used(json::value node, const basic_catalogue& known);

/// A name that can be written in an expression.
struct expression_name {
    std::string name;
    /// Its type, or that it is a function.
    std::string kind;
};

/// The names that could finish `begun` in that parameter: those that start with it, and then those that hold
/// it.
std::vector<expression_name> complete_name(const json::value& file, const basic_catalogue& known,
                                           const parameter_info& parameter, std::string_view begun);

/// What a `subtree` node's `file` is to become. It is not asked about the name of an inline subtree.
using path_rewriter = std::function<std::string(std::string_view written)>;
json::value rewrite_subtree_paths(json::value file, const basic_catalogue& known,
                                  const path_rewriter& rewrite);

struct extraction {
    tree_edit outer;
    /// It has the declarations and inline subtrees that the branch uses, and the `subtree` node that stands
    /// for it passes the keys on.
    json::value subtree;
};

/// Moves a branch into a file of its own, which the outer one calls `written`.
std::optional<extraction> extract_subtree(const json::value& file, const basic_catalogue& known,
                                          const node_address& address, std::string_view written);

} // namespace vigil::ai
