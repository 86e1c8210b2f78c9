#pragma once

#include <vigil/json/names.hpp>
#include <vigil/json/value.hpp>

#include <cstddef>
#include <optional>
#include <vector>

// Changes to the JSON of a tree file. All that an edit does not touch stays as its author wrote it.
namespace vigil::tools {

/// The way from a file's root to one of its nodes: which child to take at each step.
using node_address = std::vector<std::size_t>;

/// A changed file, and the node in it to select next.
struct tree_edit {
    json::value file;
    node_address focus;
};

/// Null if the file has no such node.
const json::value* node_at(const json::value& file, const node_address& address);

/// How many children a node has, under `child` or `children`.
std::size_t count_children(const json::value& node);

/// A field that is new goes ahead of the children, or of a file's root, where a reader sees it. A null value
/// removes the field.
void set_node_field(json::value& node, std::string_view key, json::value field);

// Each of these gives nothing where the edit has no meaning, such as a sibling for the root. `slot_fields`
// are those that a parent reads from its child, like `weight`, and that so belong to a place in the tree.

std::optional<tree_edit> replace_node(json::value file, const node_address& address, json::value node);

/// `address` is where the new node will be, among the `children` of a composite.
std::optional<tree_edit> insert_node(json::value file, const node_address& address, json::value node);

/// Takes its branch with it, and any decorators that it would leave with no child.
std::optional<tree_edit> remove_node(json::value file, const node_address& address);

/// `wrapper` has a `child` or `children`, which the node replaces.
std::optional<tree_edit> wrap_node(json::value file, const node_address& address, json::value wrapper,
                                   const json::name_list& slot_fields);

/// Puts a node's only child in its place.
std::optional<tree_edit> unwrap_node(json::value file, const node_address& address,
                                     const json::name_list& slot_fields);

/// Moves a node, with the decorators over it, one place earlier (-1) or later (1) among its siblings.
std::optional<tree_edit> reorder_node(json::value file, const node_address& address, int direction);

/// The node itself or its nearest ancestor that is one of a composite's `children`.
std::optional<node_address> nearest_listed(const json::value& file, node_address address);

} // namespace vigil::tools
