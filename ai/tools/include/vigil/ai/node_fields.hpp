#pragma once

#include <vigil/ai/tree_edits.hpp>
#include <vigil/json/diagnostics.hpp>

// Nodes and their fields as a form shows them, derived from the declarations of their types.
namespace vigil::ai {

/// What to show in a field's text box: strings bare, and anything else as JSON.
std::string field_text(const json::value& field);

/// What typed text means for a parameter of this kind. Blank gives null, for a field that is left out.
json::value field_value(parameter_kind kind, std::string_view typed);
/// The same for a key's value. A point or a list may be typed without its brackets.
json::value typed_value(value_type type, std::string_view typed);

/// The fields of a node that is not compiled, on one line.
std::string summarise(const json::value& node, const std::vector<parameter_info>& parameters);

/// Whether a node of this type can have that many children.
bool can_hold(const node_type& type, std::size_t children);

/// `node` as one of another type, keeping its children, name, note and the parameters that the types share.
json::value with_type(json::value node, const node_type* before, const node_type& wanted);

/// Gives a node another name, and the transitions that lead to it too. Nothing if it is a state, and another
/// has that name.
std::optional<tree_edit> rename_node(json::value file, const basic_catalogue& known,
                                     const node_address& address, std::string_view name);

struct node_field {
    node_address node;
    /// Empty for the node as a whole.
    std::string field;
};

/// Nothing for a place that is not under the file's root.
std::optional<node_field> locate(const json::location& where);

/// The node types whose names or descriptions hold every word of `search`, the best match first.
std::vector<const node_type*> search_types(const basic_catalogue& known, std::string_view search);

} // namespace vigil::ai
