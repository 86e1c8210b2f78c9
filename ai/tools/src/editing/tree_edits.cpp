#include <vigil/ai/tree_edits.hpp>

#include <vigil/json/names.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai {
namespace {

bool has_child_list(const json::value& node) {
    return node["children"].is_array();
}

node_address parent_address(node_address address) {
    address.pop_back();
    return address;
}

node_address child_address(node_address address, std::size_t index) {
    address.push_back(static_cast<std::uint32_t>(index));
    return address;
}

json::value& edit_child(json::value& node, std::size_t index) {
    return has_child_list(node) ? node.edit("children").edit_items()[index] : node.edit("child");
}

/// The node must exist.
json::value& edit_node(json::value& file, const node_address& address) {
    json::value* node = &file.edit("root");
    for (const std::size_t index : address) {
        node = &edit_child(*node, index);
    }
    return *node;
}

json::array& edit_siblings(json::value& file, const node_address& address) {
    return edit_node(file, parent_address(address)).edit("children").edit_items();
}

bool is_listed(const json::value& file, const node_address& address) {
    return !address.empty() && has_child_list(*node_at(file, parent_address(address)));
}

bool declares(const std::vector<parameter_info>& parameters, std::string_view name) {
    return std::any_of(parameters.begin(), parameters.end(),
                       [&](const parameter_info& each) { return json::same_name(each.name, name); });
}

/// A state's name is what the transitions go by, so it too belongs to the place.
void move_slot_fields(json::value& from, json::value& to, const std::vector<parameter_info>& slot) {
    const auto move = [&](std::string_view key) {
        if (from.find(key) != nullptr) {
            set_node_field(to, key, from[key]);
            from.erase(key);
        }
    };
    for (const parameter_info& parameter : slot) {
        move(parameter.name);
        if (parameter.refers_to == reference::transitions) {
            move("name");
        }
    }
}

/// Drops what the node carried for a parent of another type.
void fit_to_slot(json::value& node, const std::vector<parameter_info>& slot, const basic_catalogue& known) {
    const node_type* const own = type_of_node(node, known);
    for (const auto& type : known.types()) {
        for (const parameter_info& carried : type->child_parameters) {
            if (!declares(slot, carried.name) && own != nullptr && !declares(own->parameters, carried.name)) {
                node.erase(carried.name);
            }
        }
    }
}

tree_edit wrap(json::value file, const basic_catalogue& known, const node_address& address,
               json::value wrapper) {
    json::value wrapped = *node_at(file, address);
    fit_to_slot(wrapper, {}, known);
    move_slot_fields(wrapped, wrapper, slot_of(file, address, known));
    if (has_child_list(wrapper)) {
        wrapper.set("children", json::array{wrapped});
    } else {
        wrapper.set("child", wrapped);
    }
    edit_node(file, address) = std::move(wrapper);
    return {std::move(file), address};
}

tree_edit insert(json::value file, const basic_catalogue& known, const node_address& address,
                 json::value node) {
    fit_to_slot(node, slot_of(file, address, known), known);
    if (json::value& parent = edit_node(file, parent_address(address)); has_child_list(parent)) {
        json::array& siblings = parent.edit("children").edit_items();
        siblings.insert(siblings.begin() + address.back(), std::move(node));
    } else {
        parent.set("child", std::move(node));
    }
    return {std::move(file), address};
}

/// Where a marked node is, wherever edits have moved it.
bool find_marked(const json::value& node, std::string_view mark, node_address& address) {
    if (node.find(mark) != nullptr) {
        return true;
    }
    for (std::uint32_t index = 0; index < children_of(node).size(); ++index) {
        address.push_back(index);
        if (find_marked(children_of(node)[index], mark, address)) {
            return true;
        }
        address.pop_back();
    }
    return false;
}

} // namespace

json::value blank_tree() {
    return json::object{{"root", json::object{{"type", "idle"}}}};
}

json::value new_node(const node_type& type) {
    json::value node = json::object{{"type", type.name}};
    if (type.kind == node_kind::composite) {
        node.set("children", json::array{});
    }
    return node;
}

std::span<const json::value> children_of(const json::value& node) {
    if (has_child_list(node)) {
        return node["children"].items();
    }
    return {node.find("child"), node["child"].is_object() ? 1U : 0U};
}

const json::value* node_at(const json::value& file, const node_address& address) {
    const json::value* node = file.find("root");
    for (const std::size_t index : address) {
        if (node == nullptr || index >= children_of(*node).size()) {
            return nullptr;
        }
        node = &children_of(*node)[index];
    }
    return node;
}

const node_type* type_of_node(const json::value& node, const basic_catalogue& known) {
    return known.find(node["type"].string());
}

const std::vector<parameter_info>& slot_of(const json::value& file, const node_address& address,
                                           const basic_catalogue& known) {
    static const std::vector<parameter_info> none;
    const json::value* parent = address.empty() ? nullptr : node_at(file, parent_address(address));
    const node_type* const type = parent != nullptr ? type_of_node(*parent, known) : nullptr;
    return type != nullptr ? type->child_parameters : none;
}

void change_nodes(json::value& node, const basic_catalogue& known,
                  const std::function<void(json::value&, const std::vector<parameter_info>&)>& change,
                  const std::vector<parameter_info>& slot) {
    static const std::vector<parameter_info> none;
    if (!node.is_object()) {
        return;
    }
    change(node, slot);
    const node_type* const type = type_of_node(node, known);
    for (std::size_t index = 0; index < children_of(node).size(); ++index) {
        change_nodes(edit_child(node, index), known, change, type != nullptr ? type->child_parameters : none);
    }
}

void set_node_field(json::value& node, std::string_view key, json::value field) {
    if (field.is_null()) {
        node.erase(key);
    } else if (node.find(key) != nullptr) {
        node.set(key, std::move(field));
    } else {
        json::object& members = node.edit_members();
        const auto children = std::find_if(members.begin(), members.end(), [&](const json::member& member) {
            // A node's name reads best right after its type.
            return json::same_name(member.key, "child") || json::same_name(member.key, "children") ||
                   json::same_name(member.key, "root") ||
                   (key == "name" && !json::same_name(member.key, "type"));
        });
        members.insert(children, {std::string(key), std::move(field)});
    }
}

std::optional<tree_edit> replace_node(json::value file, const node_address& address, json::value node) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    edit_node(file, address) = std::move(node);
    return tree_edit{std::move(file), address};
}

std::optional<tree_edit> add_node(json::value file, const basic_catalogue& known, const node_address& address,
                                  placement place, json::value node) {
    const json::value* const found = node_at(file, address);
    if (found == nullptr) {
        return std::nullopt;
    }
    const json::value there = *found;
    if (address.empty() && there == blank_tree()["root"]) {
        fit_to_slot(node, {}, known);
        return replace_node(std::move(file), address, std::move(node));
    }
    const auto kind_of = [&](const json::value& each) {
        return type_of_node(each, known) != nullptr ? type_of_node(each, known)->kind : node_kind::action;
    };
    if (place == placement::around) {
        const bool can_wrap =
            children_of(node).empty() && (has_child_list(node) || kind_of(node) == node_kind::decorator);
        return can_wrap ? std::optional(wrap(std::move(file), known, address, std::move(node)))
                        : std::nullopt;
    }
    if (place == placement::inside) {
        if (kind_of(there) == node_kind::composite && !has_child_list(there) && children_of(there).empty()) {
            edit_node(file, address).set("children", json::array{});
        } else if (!has_child_list(there) && kind_of(there) != node_kind::decorator) {
            return std::nullopt;
        } else if (!has_child_list(there) && !children_of(there).empty()) {
            const node_kind below = kind_of(there["child"]);
            const bool holds_nodes = below == node_kind::composite || below == node_kind::decorator;
            return add_node(std::move(file), known, child_address(address, 0),
                            holds_nodes ? placement::inside : placement::after, std::move(node));
        }
        return insert(std::move(file), known, child_address(address, children_of(there).size()),
                      std::move(node));
    }
    node_address beside = address;
    if (!is_listed(file, address)) {
        file = wrap(std::move(file), known, address,
                    json::object{{"type", "sequence"}, {"children", json::array{}}})
                   .file;
        beside.push_back(0);
    }
    beside.back() += place == placement::after ? 1 : 0;
    return insert(std::move(file), known, beside, std::move(node));
}

std::optional<tree_edit> move_node(json::value file, const basic_catalogue& known, const node_address& from,
                                   const node_address& address, placement place) {
    const bool is_into_itself =
        address.size() >= from.size() && std::equal(from.begin(), from.end(), address.begin());
    if (node_at(file, from) == nullptr || is_into_itself ||
        (place == placement::inside && !is_listed(file, from) && parent_address(from) == address)) {
        return std::nullopt;
    }
    constexpr std::string_view old_mark = "\nold place";
    constexpr std::string_view new_mark = "\nnew place";
    json::value node = *node_at(file, from);
    node.set(new_mark, true);
    edit_node(file, from) = json::object{{std::string(old_mark), true}};
    std::optional<tree_edit> edit = add_node(std::move(file), known, address, place, std::move(node));
    if (!edit) {
        return edit;
    }
    node_address old_place;
    find_marked(edit->file["root"], old_mark, old_place);
    edit = tree_edit{remove_node(std::move(edit->file), old_place)->file, {}};
    find_marked(edit->file["root"], new_mark, edit->focus);
    edit_node(edit->file, edit->focus).erase(new_mark);
    return edit;
}

std::optional<tree_edit> remove_node(json::value file, const node_address& address) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    if (address.empty()) {
        return replace_node(std::move(file), address, blank_tree()["root"]);
    }
    node_address focus = parent_address(address);
    if (!is_listed(file, address)) {
        edit_node(file, focus).erase("child");
        return tree_edit{std::move(file), focus};
    }
    json::array& siblings = edit_siblings(file, address);
    siblings.erase(siblings.begin() + address.back());
    if (!siblings.empty()) {
        focus = child_address(focus, std::min<std::size_t>(address.back(), siblings.size() - 1));
    }
    return tree_edit{std::move(file), focus};
}

std::optional<tree_edit> unwrap_node(json::value file, const basic_catalogue& known,
                                     const node_address& address) {
    const json::value* found = node_at(file, address);
    if (found == nullptr || children_of(*found).size() != 1) {
        return std::nullopt;
    }
    json::value wrapper = *found;
    json::value child = children_of(wrapper).front();
    fit_to_slot(child, {}, known);
    move_slot_fields(wrapper, child, slot_of(file, address, known));
    return replace_node(std::move(file), address, std::move(child));
}

std::optional<tree_edit> reorder_node(json::value file, const node_address& address, int direction) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    node_address moved = address;
    while (!moved.empty() && !is_listed(file, moved)) {
        moved.pop_back();
    }
    if (moved.empty()) {
        return std::nullopt;
    }
    json::array& siblings = edit_siblings(file, moved);
    const std::uint32_t from = moved.back();
    if (direction < 0 ? from == 0 : from + 1 == siblings.size()) {
        return std::nullopt;
    }
    const std::uint32_t to = direction < 0 ? from - 1 : from + 1;
    std::swap(siblings[from], siblings[to]);
    node_address focus = address;
    focus[moved.size() - 1] = to;
    return tree_edit{std::move(file), focus};
}

} // namespace vigil::ai
