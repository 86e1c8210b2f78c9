#include "expressions/parser.hpp"

#include <vigil/ai/builder.hpp>
#include <vigil/ai/load.hpp>

#include <algorithm>

namespace vigil::ai {
namespace {

template <class Item, class Name>
std::optional<std::uint32_t> index_named(const std::vector<Item>& items, std::string_view name,
                                         Name name_of) {
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const Item& item) { return std::invoke(name_of, item) == name; });
    return found == items.end() ? std::nullopt
                                : std::optional(static_cast<std::uint32_t>(found - items.begin()));
}

} // namespace

const std::vector<node_info>& tree::nodes() const {
    return compiled_->infos;
}

std::optional<node_id> tree::find_node(std::string_view label) const {
    return index_named(nodes(), label, &node_info::label);
}

const std::vector<key_info>& tree::keys() const {
    return compiled_->keys;
}

std::optional<key_id> tree::find_key(std::string_view name) const {
    return index_named(keys(), name, &key_info::name);
}

const std::vector<semaphore_info>& tree::semaphores() const {
    return compiled_->semaphores;
}

std::vector<std::string> tree::signals() const {
    std::vector<std::string> names;
    for (const detail::listener& each : compiled_->listeners) {
        names.push_back(each.signal);
    }
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

const std::string& tree::file() const {
    return compiled_->file;
}

const json::value& tree::to_json() const {
    return compiled_->document;
}

std::uint64_t tree::fingerprint() const {
    return compiled_->fingerprint;
}

std::optional<formula> formula::compile(const tree& over, std::string_view text,
                                        std::optional<value_type> wanted, const json::location& where,
                                        json::diagnostics& problems) {
    const auto made = std::make_shared<parts>(parts{over});
    std::vector<std::string> texts;
    try {
        made->root = &parse_expression(text, wanted,
                                       detail::expression_site{over.compiled().root_symbols,
                                                               over.compiled().common_symbols,
                                                               made->expressions, texts});
    } catch (detail::expression_error& error) {
        problems.error(where, std::move(error.cause), std::move(error.fix));
        return std::nullopt;
    }
    formula compiled;
    compiled.parts_ = made;
    return compiled;
}

value_type formula::type() const {
    return parts_->root->type;
}

node::node(std::string_view type) : written_(json::object{{"type", type}}) {}

node& node::named(std::string_view name) {
    return with("name", name);
}

node& node::with(std::string_view parameter, json::value given) {
    written_.set(parameter, std::move(given));
    return *this;
}

node& node::child(const node& below) {
    return with("child", below.written_);
}

node& node::children(const std::vector<node>& below) {
    json::array list;
    for (const node& each : below) {
        list.push_back(each.written_);
    }
    return with("children", std::move(list));
}

tree_builder& tree_builder::key(std::string_view name, const value& initial, scope owner) {
    json::value written = ai::to_json(initial);
    if (written.is_null() || type_of(initial) == value_type::entity) {
        written = json::object{{"type", to_string(type_of(initial))}, {"value", written}};
    }
    json::value& keys = owner == scope::agent ? declarations_.edit("blackboard")
                                              : declarations_.edit("shared").edit(to_string(owner));
    keys.edit_members().push_back({std::string(name), std::move(written)});
    return *this;
}

tree_builder& tree_builder::semaphore(std::string_view name, std::uint32_t permits, scope owner) {
    declarations_.edit("semaphores")
        .edit_members()
        .push_back({std::string(name), json::object{{"permits", permits}, {"scope", to_string(owner)}}});
    return *this;
}

json::value tree_builder::to_json() const {
    json::value document = declarations_;
    document.set("root", root_);
    return document;
}

tree tree_builder::compile(const basic_catalogue& known) const {
    return compile_tree(to_json(), known);
}

} // namespace vigil::ai
