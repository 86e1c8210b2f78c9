#pragma once

#include <vigil/ai/declarations.hpp>

#include <string>
#include <string_view>

// Nodes and their fields as a form shows them, derived from the declarations of their types.
namespace vigil::tools {

/// What to show in a field's text box: strings bare, and anything else as JSON.
std::string field_text(const json::value& field);

/// What typed text means for a parameter of this kind. Blank gives null, for a field that is left out.
json::value field_value(ai::parameter_kind kind, std::string_view typed);

/// Whether a node of this type can have that many children, given `idle` ones where it needs more.
bool can_hold(const ai::node_type& type, std::size_t children);

/// Fills those of the parameters that are required and missing, where there is a harmless value to give.
void add_placeholders(json::value& node, const std::vector<ai::parameter_info>& parameters);

/// `node` as one of another type, keeping its children, name, note and the parameters that the types share.
/// From an empty object it makes a new node.
json::value with_type(json::value node, const ai::node_type* before, const ai::node_type& wanted);

} // namespace vigil::tools
