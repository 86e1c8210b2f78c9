#include "game/tools/editing/node_fields.hpp"

#include "game/tools/editing/tree_edits.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::tools {
namespace {

json::value placeholder_for(const ai::parameter_info& parameter) {
    switch (parameter.kind) {
    case ai::parameter_kind::expression:
        if (parameter.type == ai::value_type::boolean) {
            return true;
        }
        return parameter.type == ai::value_type::number ? json::value(1) : json::value();
    case ai::parameter_kind::choice:
        return parameter.choices.front();
    case ai::parameter_kind::flag:
        return false;
    default:
        return {};
    }
}

void drop_unshared(json::value& node, const std::vector<ai::parameter_info>& before,
                   const std::vector<ai::parameter_info>& after) {
    for (const ai::parameter_info& old : before) {
        if (std::none_of(after.begin(), after.end(),
                         [&](const auto& kept) { return kept.name == old.name; })) {
            node.erase(old.name);
        }
    }
}

} // namespace

std::string field_text(const json::value& field) {
    if (field.is_null()) {
        return {};
    }
    return field.is_string() ? field.string() : json::to_compact(field);
}

json::value field_value(ai::parameter_kind kind, std::string_view typed) {
    if (typed.find_first_not_of(' ') == std::string_view::npos) {
        return {};
    }
    if (kind == ai::parameter_kind::text || kind == ai::parameter_kind::key ||
        kind == ai::parameter_kind::choice) {
        return typed;
    }
    json::diagnostics problems;
    const std::optional<json::document> parsed = json::parse(typed, {}, problems);
    const bool is_literal =
        parsed && problems.empty() && !parsed->root.is_string() && !parsed->root.is_null();
    return is_literal ? parsed->root : json::value(typed);
}

bool can_hold(const ai::node_type& type, std::size_t children) {
    return children == 0 || type.kind == ai::node_kind::composite ||
           (children == 1 && type.kind == ai::node_kind::decorator);
}

void add_placeholders(json::value& node, const std::vector<ai::parameter_info>& parameters) {
    for (const ai::parameter_info& parameter : parameters) {
        if (parameter.required && node.find(parameter.name) == nullptr) {
            set_node_field(node, parameter.name, placeholder_for(parameter));
        }
    }
}

json::value with_type(json::value node, const ai::node_type* before, const ai::node_type& wanted) {
    json::array children = node["child"].is_object() ? json::array{node["child"]} : node["children"].items();
    if (children.empty()) {
        children.emplace_back(json::object{{"type", "idle"}});
    }
    if (before != nullptr) {
        drop_unshared(node, before->parameters, wanted.parameters);
    }
    for (json::value& child : children) {
        if (before != nullptr) {
            drop_unshared(child, before->child_parameters, wanted.child_parameters);
        }
        add_placeholders(child, wanted.child_parameters);
    }
    node.set("type", wanted.name);
    add_placeholders(node, wanted.parameters);
    if (wanted.kind == ai::node_kind::composite) {
        node.erase("child");
        node.set("children", std::move(children));
    } else if (wanted.kind == ai::node_kind::decorator) {
        node.erase("children");
        node.set("child", children.front());
    } else {
        node.erase("child");
        node.erase("children");
    }
    return node;
}

} // namespace vigil::tools
