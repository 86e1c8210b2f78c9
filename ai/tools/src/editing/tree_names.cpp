#include <vigil/ai/tree_names.hpp>

#include <vigil/json/names.hpp>

#include <algorithm>

namespace vigil::ai {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
constexpr std::string_view list_prefix = "list of ";

using name_change = std::function<void(std::string& name)>;

/// A name keeps its dots, as in `group.alarm` and `post.x`.
std::string change_names(std::string_view expression, const name_change& change) {
    std::string changed;
    for (std::size_t at = 0; at < expression.size();) {
        const char first = expression[at];
        const bool is_name = name_letters.find(first) != name_letters.npos;
        std::size_t end = at + 1;
        if (first == '\'' || first == '"') {
            end = std::min(expression.find(first, end), expression.size() - 1) + 1;
        } else if (is_name) {
            end = std::min(expression.find_first_not_of(name_letters, at), expression.size());
        }
        std::string part(expression.substr(at, end - at));
        if (is_name) {
            change(part);
        }
        changed += part;
        at = end;
    }
    return changed;
}

void change_names_in(json::value& holder, std::string_view field, const name_change& change) {
    if (holder[field].is_string()) {
        holder.set(field, change_names(holder[field].string(), change));
    }
}

void change_parameter(json::value& node, const parameter_info& parameter, bool is_subtree,
                      const name_change& change) {
    if (parameter.kind == parameter_kind::expression || parameter.kind == parameter_kind::key) {
        change_names_in(node, parameter.name, change);
    } else if (parameter.refers_to == reference::transitions && node[parameter.name].is_array()) {
        for (json::value& transition : node.edit(parameter.name).edit_items()) {
            change_names_in(transition, "when", change);
            change_names_in(transition, "into", change);
        }
    } else if (parameter.kind == parameter_kind::mapping && node[parameter.name].is_object()) {
        for (json::member& entry : node.edit(parameter.name).edit_members()) {
            // A subtree's are the other file's keys, with our expressions for them.
            if (!is_subtree) {
                change(entry.key);
            } else if (entry.value.is_string()) {
                entry.value = change_names(entry.value.string(), change);
            }
        }
    }
}

/// Calls `change` for each parameter that a node of a known type may have, its own or its parent's.
void change_parameters(
    json::value& root, const basic_catalogue& known,
    const std::function<void(json::value&, const parameter_info&, bool is_subtree)>& change) {
    change_nodes(root, known, [&](json::value& node, const std::vector<parameter_info>& slot) {
        if (const node_type* const type = type_of_node(node, known)) {
            for (const parameter_info& parameter : type->parameters) {
                change(node, parameter, type->kind == node_kind::subtree);
            }
        }
        for (const parameter_info& parameter : slot) {
            change(node, parameter, false);
        }
    });
}

void change_all_names(json::value& root, const basic_catalogue& known, const name_change& change) {
    change_parameters(root, known, [&](json::value& node, const parameter_info& parameter, bool is_subtree) {
        change_parameter(node, parameter, is_subtree, change);
    });
}

/// Whether a name is that key, or a part of it such as `post.x`.
bool is_use_of(std::string_view name, std::string_view key) {
    return name.starts_with(key) && (name.size() == key.size() || name[key.size()] == '.');
}

const json::value& declarations_of(const json::value& file, scope owner) {
    return owner == scope::agent ? file["blackboard"] : file["shared"][to_string(owner)];
}

/// Key names, unlike fields, differ by their letter case.
json::object::iterator find_exact(json::object& members, std::string_view name) {
    return std::find_if(members.begin(), members.end(),
                        [&](const json::member& each) { return each.key == name; });
}

void rename_member(json::value& holder, std::string_view field, std::string_view from, std::string_view to) {
    if (holder[field].is_object()) {
        json::object& members = holder.edit(field).edit_members();
        if (const auto found = find_exact(members, from); found != members.end()) {
            found->key = to;
        }
    }
}

void change_inline_trees(json::value& file, const std::function<json::value(const json::value&)>& change) {
    if (file["subtrees"].is_object()) {
        for (json::member& tree : file.edit("subtrees").edit_members()) {
            tree.value = tree.value["root"].is_object() ? change(tree.value) : tree.value;
        }
    }
}

/// What the node and those below it write for that kind of thing.
std::set<std::string> references_in(json::value node, const basic_catalogue& known, reference kind) {
    std::set<std::string> names;
    change_parameters(node, known, [&](const json::value& each, const parameter_info& parameter, bool) {
        if (parameter.refers_to == kind) {
            names.insert(each[parameter.name].string());
        }
    });
    return names;
}

/// A field with no members is left out.
void set_members(json::value& file, std::string_view field, json::object members,
                 const std::function<bool(const std::string&)>& is_kept) {
    std::erase_if(members, [&](const json::member& each) { return !is_kept(each.key); });
    set_node_field(file, field, members.empty() ? json::value() : json::value(members));
}

json::value with_declarations(json::value file, scope owner, const json::object& keys) {
    const json::value written = keys.empty() ? json::value() : json::value(keys);
    if (owner == scope::agent) {
        set_node_field(file, "blackboard", written);
        return file;
    }
    json::value shared = file["shared"];
    set_node_field(shared, to_string(owner), written);
    set_node_field(file, "shared", shared.members().empty() ? json::value() : shared);
    return file;
}

std::string type_by_value(const json::value& initial) {
    switch (initial.kind()) {
    case json::kind::boolean:
        return "boolean";
    case json::kind::number:
        return "number";
    case json::kind::string:
        return "string";
    default:
        return initial.is_array() ? "point" : "";
    }
}

json::value declaration_of(const key_entry& key, json::value before) {
    if (key.note.empty() && !before.is_object() && type_by_value(key.initial) == key.type) {
        return key.initial;
    }
    const bool is_list = key.type.starts_with(list_prefix);
    set_node_field(before, "type", is_list ? "list" : key.type);
    set_node_field(before, "of", is_list ? json::value(key.type.substr(list_prefix.size())) : json::value());
    set_node_field(before, "value", key.initial);
    set_node_field(before, "note", key.note.empty() ? json::value() : json::value(key.note));
    return before;
}

} // namespace

std::string key_entry::full_name() const {
    return scope == ai::scope::agent ? name : std::string(to_string(scope)) + '.' + name;
}

std::vector<key_entry> keys_in(const json::value& file) {
    std::vector<key_entry> keys;
    for (const scope owner : {scope::agent, scope::group, scope::world}) {
        for (const auto& [name, written] : declarations_of(file, owner).members()) {
            if (!written.is_object()) {
                keys.push_back({owner, name, type_by_value(written), written});
                continue;
            }
            const std::string& type = written["type"].string();
            keys.push_back(
                {owner, name,
                 json::same_name(type, "list") ? std::string(list_prefix) + written["of"].string() : type,
                 written["value"], written["note"].string()});
        }
    }
    return keys;
}

json::value with_key(json::value file, const key_entry& key) {
    json::object keys = declarations_of(file, key.scope).members();
    auto found = find_exact(keys, key.name);
    if (found == keys.end()) {
        found = keys.insert(found, {key.name, {}});
    }
    found->value = declaration_of(key, found->value);
    return with_declarations(std::move(file), key.scope, keys);
}

json::value without_key(json::value file, const key_entry& key) {
    json::object keys = declarations_of(file, key.scope).members();
    std::erase_if(keys, [&](const json::member& each) { return each.key == key.name; });
    return with_declarations(std::move(file), key.scope, keys);
}

json::value rename_key(json::value file, const basic_catalogue& known, const key_entry& from,
                       const key_entry& to) {
    if (from.scope != scope::agent && to.scope != scope::agent) {
        change_inline_trees(file, [&](const json::value& tree) { return rename_key(tree, known, from, to); });
    }
    json::object keys = declarations_of(file, from.scope).members();
    const auto found = find_exact(keys, from.name);
    if (found == keys.end()) {
        return file;
    }
    if (from.scope == to.scope) {
        found->key = to.name;
        file = with_declarations(std::move(file), to.scope, keys);
    } else {
        file = with_key(without_key(std::move(file), from), to);
    }
    change_all_names(file.edit("root"), known, [old = from.full_name(), &to](std::string& name) {
        if (is_use_of(name, old)) {
            name.replace(0, old.size(), to.full_name());
        }
    });
    return file;
}

json::value rename_subtree_key(json::value file, const basic_catalogue& known,
                               const std::function<bool(std::string_view)>& is_meant, std::string_view from,
                               std::string_view to) {
    change_parameters(
        file.edit("root"), known, [&](json::value& node, const parameter_info& parameter, bool is_subtree) {
            if (is_subtree && parameter.kind == parameter_kind::mapping && is_meant(node["file"].string())) {
                rename_member(node, parameter.name, from, to);
            }
        });
    return file;
}

json::value rename_semaphore(json::value file, const basic_catalogue& known, std::string_view from,
                             std::string_view to) {
    change_inline_trees(file,
                        [&](const json::value& tree) { return rename_semaphore(tree, known, from, to); });
    rename_member(file, "semaphores", from, to);
    change_parameters(
        file.edit("root"), known, [&](json::value& node, const parameter_info& parameter, bool) {
            if (parameter.refers_to == reference::semaphore && node[parameter.name].string() == from) {
                node.set(parameter.name, to);
            }
        });
    return file;
}

std::set<std::string> names_used(json::value node, const basic_catalogue& known) {
    std::set<std::string> names;
    change_all_names(node, known, [&](const std::string& name) {
        for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
            names.insert(name.substr(0, dot));
        }
        names.insert(name);
    });
    return names;
}

std::vector<expression_name> complete_name(const json::value& file, const basic_catalogue& known,
                                           const parameter_info& parameter, std::string_view begun) {
    const bool wants_key = parameter.kind == parameter_kind::key;
    const std::string wanted = parameter.type ? std::string(to_string(*parameter.type)) : "";
    std::vector<expression_name> all;
    for (const key_entry& key : keys_in(file)) {
        if (!wants_key || wanted.empty() || key.type.starts_with(wanted)) {
            all.push_back({key.full_name(), key.type});
        }
    }
    if (!wants_key) {
        for (const fact_info& fact : known.facts()) {
            all.push_back({fact.name, std::string(to_string(fact.type))});
        }
        const std::string subject(begun.substr(0, begun.rfind('.')));
        if (subject != begun && std::any_of(all.begin(), all.end(), [&](const expression_name& each) {
                return each.name == subject && each.kind == to_string(value_type::entity);
            })) {
            for (const fact_info& fact : known.facts_about_others()) {
                all.push_back({subject + '.' + fact.name, std::string(to_string(fact.type))});
            }
        }
        for (const std::string_view function : function_names()) {
            all.push_back({std::string(function) + '(', "function"});
        }
    }
    const std::string typed = json::lower_case(begun);
    const auto place_of = [&](const expression_name& each) {
        return json::lower_case(each.name).find(typed);
    };
    const bool is_number = !begun.empty() && begun.front() <= '9';
    std::erase_if(all, [&](const expression_name& each) {
        return is_number || place_of(each) == typed.npos || each.name == begun;
    });
    std::stable_sort(all.begin(), all.end(), [&](const expression_name& a, const expression_name& b) {
        const auto rank = [&](const expression_name& each) {
            return std::pair(place_of(each) > 0, begun.empty() && each.kind != wanted);
        };
        return rank(a) < rank(b);
    });
    return all;
}

json::value rewrite_subtree_paths(json::value file, const basic_catalogue& known,
                                  const path_rewriter& rewrite) {
    change_inline_trees(file,
                        [&](const json::value& tree) { return rewrite_subtree_paths(tree, known, rewrite); });
    json::object inline_trees = file["subtrees"].members();
    change_parameters(
        file.edit("root"), known, [&](json::value& node, const parameter_info& parameter, bool) {
            if (parameter.refers_to == reference::tree_file && node[parameter.name].is_string() &&
                find_exact(inline_trees, node[parameter.name].string()) == inline_trees.end()) {
                node.set(parameter.name, rewrite(node[parameter.name].string()));
            }
        });
    return file;
}

std::optional<extraction> extract_subtree(const json::value& file, const basic_catalogue& known,
                                          const node_address& address, std::string_view written) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    // Wrapping the branch parts it from the fields that belong to its place.
    json::value stand_in = json::object{{"type", "subtree"}, {"file", written}, {"children", json::array{}}};
    stand_in = *node_at(add_node(file, known, address, placement::around, stand_in)->file, address);
    json::value branch = children_of(stand_in).empty() ? blank_tree()["root"] : children_of(stand_in).front();
    stand_in.erase("children");

    json::value subtree = json::object{{"root", branch}};
    const std::set<std::string> used = names_used(branch, known);
    for (const key_entry& key : keys_in(file)) {
        if (used.contains(key.full_name())) {
            subtree = with_key(std::move(subtree), key);
            if (key.scope == scope::agent) {
                stand_in.edit("keys").edit_members().push_back({key.name, key.name});
            }
        }
    }
    const std::set<std::string> resources = references_in(branch, known, reference::semaphore);
    set_members(subtree, "semaphores", file["semaphores"].members(),
                [&](const std::string& name) { return resources.contains(name); });

    tree_edit outer = *replace_node(file, address, stand_in);
    const std::set<std::string> moved = references_in(branch, known, reference::tree_file);
    const std::set<std::string> left = references_in(outer.file["root"], known, reference::tree_file);
    set_members(subtree, "subtrees", file["subtrees"].members(),
                [&](const std::string& name) { return moved.contains(name); });
    set_members(outer.file, "subtrees", file["subtrees"].members(),
                [&](const std::string& name) { return left.contains(name) || !moved.contains(name); });
    return extraction{std::move(outer), std::move(subtree)};
}

} // namespace vigil::ai
