#include <vigil/ai/node_fields.hpp>

#include <vigil/json/names.hpp>
#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <map>

namespace vigil::ai {
namespace {

void drop_unshared(json::value& node, const std::vector<parameter_info>& before,
                   const std::vector<parameter_info>& after) {
    for (const parameter_info& old : before) {
        if (std::none_of(after.begin(), after.end(),
                         [&](const auto& kept) { return kept.name == old.name; })) {
            node.erase(old.name);
        }
    }
}

/// 0 for the very name, and more for each worse kind of match.
std::optional<int> rank_match(const node_type& type, const std::string& search) {
    const std::string name = json::lower_case(type.name);
    std::string as_name = search;
    std::replace(as_name.begin(), as_name.end(), ' ', '_');
    if (const std::size_t at = name.find(as_name); at != name.npos) {
        return name == as_name ? 0 : at == 0 ? 1 : 2;
    }
    const std::string all = name + ' ' + json::lower_case(type.description);
    for (std::size_t start = 0; start < search.size();) {
        const std::size_t end = std::min(search.find(' ', start), search.size());
        if (all.find(search.substr(start, end - start)) == all.npos) {
            return std::nullopt;
        }
        start = end + 1;
    }
    return 3;
}

} // namespace

std::string field_text(const json::value& field) {
    if (field.is_null()) {
        return {};
    }
    return field.is_string() ? field.string() : json::to_compact(field);
}

json::value field_value(parameter_kind kind, std::string_view typed) {
    if (typed.find_first_not_of(' ') == std::string_view::npos) {
        return {};
    }
    if (kind == parameter_kind::text || kind == parameter_kind::key || kind == parameter_kind::choice) {
        return typed;
    }
    json::diagnostics problems;
    const std::optional<json::document> parsed = json::parse(typed, {}, problems);
    const bool is_literal =
        parsed && problems.empty() && !parsed->root.is_string() && !parsed->root.is_null();
    return is_literal ? parsed->root : json::value(typed);
}

json::value typed_value(value_type type, std::string_view typed) {
    if (type == value_type::string) {
        return typed;
    }
    if (typed == "unset") {
        return {};
    }
    const bool is_bare = typed.find_first_of("[{") == typed.npos &&
                         (type == value_type::list || typed.find(',') != typed.npos);
    return field_value(parameter_kind::expression,
                       is_bare ? '[' + std::string(typed) + ']' : std::string(typed));
}

std::string summarise(const json::value& node, const std::vector<parameter_info>& parameters) {
    std::vector<std::string> parts;
    for (const parameter_info& parameter : parameters) {
        const json::value& given = node[parameter.name];
        if (parameter.refers_to == reference::transitions) {
            for (const json::value& transition : given.items()) {
                parts.push_back("→ " + transition["to"].string());
            }
        } else if (!given.is_null()) {
            const bool speaks_for_itself = given.is_string() && &parameter == &parameters.front() &&
                                           (parameter.kind == parameter_kind::text ||
                                            (parameter.type && *parameter.type == value_type::boolean));
            parts.push_back((speaks_for_itself ? "" : parameter.name + ' ') + field_text(given));
        }
    }
    return listed(parts, ", ");
}

bool can_hold(const node_type& type, std::size_t children) {
    return children == 0 || type.kind == node_kind::composite ||
           (children == 1 && type.kind == node_kind::decorator);
}

json::value with_type(json::value node, const node_type* before, const node_type& wanted) {
    json::array children(children_of(node).begin(), children_of(node).end());
    if (before != nullptr) {
        drop_unshared(node, before->parameters, wanted.parameters);
        for (json::value& child : children) {
            drop_unshared(child, before->child_parameters, wanted.child_parameters);
        }
    }
    node.set("type", wanted.name);
    node.erase(wanted.kind == node_kind::composite ? "child" : "children");
    if (wanted.kind == node_kind::composite) {
        node.set("children", std::move(children));
    } else if (!children.empty()) {
        node.set("child", children.front());
    }
    return node;
}

std::optional<tree_edit> rename_node(json::value file, const basic_catalogue& known,
                                     const node_address& address, std::string_view name) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    json::value node = *node_at(file, address);
    const std::string old_name = node["name"].string();
    set_node_field(node, "name", field_value(parameter_kind::text, name));
    file = replace_node(std::move(file), address, node)->file;
    for (const parameter_info& carried : slot_of(file, address, known)) {
        if (carried.refers_to != reference::transitions || node.find("name") == nullptr) {
            continue;
        }
        const auto states_named = [&](std::string_view wanted) {
            return std::ranges::count_if(
                children_of(*node_at(file, {address.begin(), address.end() - 1})),
                [&](const json::value& state) { return state["name"].string() == wanted; });
        };
        if (states_named(name) > 1) {
            return std::nullopt;
        }
        // A copy leaves the transitions to the state that keeps the name.
        if (old_name.empty() || states_named(old_name) > 0) {
            continue;
        }
        node_address sibling = address;
        for (sibling.back() = 0; node_at(file, sibling) != nullptr; ++sibling.back()) {
            json::value state = *node_at(file, sibling);
            for (std::size_t index = 0; index < state[carried.name].items().size(); ++index) {
                if (state[carried.name].items()[index]["to"].string() == old_name) {
                    state.edit(carried.name).edit_items()[index].set("to", name);
                }
            }
            file = replace_node(std::move(file), sibling, state)->file;
        }
    }
    return tree_edit{std::move(file), address};
}

std::optional<node_field> locate(const json::location& where) {
    const auto field_at = [&](std::size_t index) {
        const auto* const name =
            index < where.steps.size() ? std::get_if<std::string>(&where.steps[index]) : nullptr;
        return name != nullptr ? json::lower_case(*name) : "";
    };
    if (field_at(0) != "root") {
        return std::nullopt;
    }
    node_field found;
    for (std::size_t index = 1;; ++index) {
        const auto* const item =
            index + 1 < where.steps.size() ? std::get_if<std::size_t>(&where.steps[index + 1]) : nullptr;
        if (field_at(index) == "child") {
            found.node.push_back(0);
        } else if (field_at(index) == "children" && item != nullptr) {
            found.node.push_back(static_cast<std::uint32_t>(*item));
            ++index;
        } else {
            found.field = field_at(index);
            return found;
        }
    }
}

std::vector<const node_type*> search_types(const basic_catalogue& known, std::string_view search) {
    std::multimap<int, const node_type*> ranked;
    const std::string wanted = json::lower_case(search);
    for (const auto& type : known.types()) {
        if (const std::optional<int> rank = rank_match(*type, wanted)) {
            ranked.emplace(*rank, type.get());
        }
    }
    std::vector<const node_type*> found;
    found.reserve(ranked.size());
    for (const auto& [rank, type] : ranked) {
        found.push_back(type);
    }
    return found;
}

} // namespace vigil::ai
