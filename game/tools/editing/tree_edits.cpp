#include "game/tools/editing/tree_edits.hpp"

#include <algorithm>
#include <utility>

namespace vigil::tools {
namespace {

bool has_child_list(const json::value& node) {
    return node["children"].is_array();
}

node_address parent_address(node_address address) {
    address.pop_back();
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

void move_fields(json::value& from, json::value& to, const json::name_list& keys) {
    for (const std::string_view key : keys) {
        if (from.find(key) != nullptr) {
            set_node_field(to, key, from[key]);
            from.erase(key);
        }
    }
}

} // namespace

std::size_t count_children(const json::value& node) {
    return has_child_list(node) ? node["children"].items().size() : (node["child"].is_object() ? 1 : 0);
}

const json::value* node_at(const json::value& file, const node_address& address) {
    const json::value* node = file.find("root");
    for (const std::size_t index : address) {
        if (node == nullptr || index >= count_children(*node)) {
            return nullptr;
        }
        node = has_child_list(*node) ? &(*node)["children"].items()[index] : node->find("child");
    }
    return node;
}

void set_node_field(json::value& node, std::string_view key, json::value field) {
    if (field.is_null()) {
        node.erase(key);
    } else if (node.find(key) != nullptr) {
        node.set(key, std::move(field));
    } else {
        json::object& members = node.edit_members();
        const auto children = std::find_if(members.begin(), members.end(), [](const json::member& member) {
            return json::same_name(member.key, "child") || json::same_name(member.key, "children") ||
                   json::same_name(member.key, "root");
        });
        members.insert(children, {std::string(key), std::move(field)});
    }
}

std::optional<node_address> nearest_listed(const json::value& file, node_address address) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    while (!address.empty() && !has_child_list(*node_at(file, parent_address(address)))) {
        address.pop_back();
    }
    return address.empty() ? std::nullopt : std::optional(address);
}

std::optional<tree_edit> replace_node(json::value file, const node_address& address, json::value node) {
    if (node_at(file, address) == nullptr) {
        return std::nullopt;
    }
    edit_node(file, address) = std::move(node);
    return tree_edit{std::move(file), address};
}

std::optional<tree_edit> insert_node(json::value file, const node_address& address, json::value node) {
    const json::value* parent = address.empty() ? nullptr : node_at(file, parent_address(address));
    if (parent == nullptr || !has_child_list(*parent) || address.back() > count_children(*parent)) {
        return std::nullopt;
    }
    json::array& siblings = edit_siblings(file, address);
    siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(address.back()), std::move(node));
    return tree_edit{std::move(file), address};
}

std::optional<tree_edit> remove_node(json::value file, const node_address& address) {
    std::optional<node_address> removed = nearest_listed(file, address);
    if (!removed) {
        return std::nullopt;
    }
    json::array& siblings = edit_siblings(file, *removed);
    siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(removed->back()));
    if (siblings.empty()) {
        removed->pop_back();
    } else {
        removed->back() = std::min(removed->back(), siblings.size() - 1);
    }
    return tree_edit{std::move(file), *removed};
}

std::optional<tree_edit> wrap_node(json::value file, const node_address& address, json::value wrapper,
                                   const json::name_list& slot_fields) {
    const json::value* found = node_at(file, address);
    if (found == nullptr) {
        return std::nullopt;
    }
    json::value wrapped = *found;
    move_fields(wrapped, wrapper, slot_fields);
    if (has_child_list(wrapper)) {
        wrapper.set("children", json::array{wrapped});
    } else {
        wrapper.set("child", wrapped);
    }
    return replace_node(std::move(file), address, std::move(wrapper));
}

std::optional<tree_edit> unwrap_node(json::value file, const node_address& address,
                                     const json::name_list& slot_fields) {
    const json::value* found = node_at(file, address);
    if (found == nullptr || count_children(*found) != 1) {
        return std::nullopt;
    }
    json::value wrapper = *found;
    json::value child = edit_child(wrapper, 0);
    for (const std::string_view key : slot_fields) {
        child.erase(key);
    }
    move_fields(wrapper, child, slot_fields);
    return replace_node(std::move(file), address, std::move(child));
}

std::optional<tree_edit> reorder_node(json::value file, const node_address& address, int direction) {
    const std::optional<node_address> moved = nearest_listed(file, address);
    if (!moved) {
        return std::nullopt;
    }
    json::array& siblings = edit_siblings(file, *moved);
    const std::size_t from = moved->back();
    if (direction < 0 ? from == 0 : from + 1 == siblings.size()) {
        return std::nullopt;
    }
    const std::size_t to = direction < 0 ? from - 1 : from + 1;
    std::swap(siblings[from], siblings[to]);
    node_address focus = address;
    focus[moved->size() - 1] = to;
    return tree_edit{std::move(file), focus};
}

} // namespace vigil::tools
