#pragma once

#include <vigil/ai/declarations.hpp>

#include <functional>
#include <span>

// Changes to the JSON of a tree file. All that an edit does not touch stays as its author wrote it. The file
// need not load, before or after.
namespace vigil::ai {

/// The way from a file's root to one of its nodes: which child to take at each step.
using node_address = std::vector<std::uint32_t>;

/// A changed file, and the node in it to choose next.
struct tree_edit {
    json::value file;
    node_address focus;
};

/// A file whose root only idles, until the first node that is added takes its place.
json::value blank_tree();
/// With no parameters and no children.
json::value new_node(const node_type& type);

/// Null if the file has no such node.
const json::value* node_at(const json::value& file, const node_address& address);
/// Those under `child` or `children`.
std::span<const json::value> children_of(const json::value& node);
/// Null for a type that is not known.
const node_type* type_of_node(const json::value& node, const basic_catalogue& known);
/// The fields that a node carries for its parent, like `weight`, and that so belong to its place in the tree.
const std::vector<parameter_info>& slot_of(const json::value& file, const node_address& address,
                                           const basic_catalogue& known);

/// Calls `change` for the node and all below it, each with the fields that it carries for its parent.
void change_nodes(json::value& node, const basic_catalogue& known,
                  const std::function<void(json::value&, const std::vector<parameter_info>& slot)>& change,
                  const std::vector<parameter_info>& slot = {});

/// A field that is new goes ahead of the children, or of a file's root, where a reader sees it. A null value
/// removes the field.
void set_node_field(json::value& node, std::string_view key, json::value field);

/// Where a node goes, against one that is there. Beside the root or a decorator's child, the two go into a
/// new sequence. Only a node with no children can go `around` another.
enum class placement { before, after, inside, around };

// Each of these gives nothing where the edit has no meaning, such as a child for a leaf.

std::optional<tree_edit> replace_node(json::value file, const node_address& address, json::value node);
std::optional<tree_edit> add_node(json::value file, const basic_catalogue& known, const node_address& address,
                                  placement place, json::value node);
std::optional<tree_edit> move_node(json::value file, const basic_catalogue& known, const node_address& from,
                                   const node_address& address, placement place);
/// Takes its branch with it.
std::optional<tree_edit> remove_node(json::value file, const node_address& address);
/// Puts a node's only child in its place.
std::optional<tree_edit> unwrap_node(json::value file, const basic_catalogue& known,
                                     const node_address& address);
/// Moves a node, with the decorators over it, one place earlier (-1) or later (1) among its siblings.
std::optional<tree_edit> reorder_node(json::value file, const node_address& address, int direction);

} // namespace vigil::ai
