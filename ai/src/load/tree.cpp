#include "core/hash.hpp"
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
    // The facts come first, and a key may hide one.
    const auto found =
        std::find_if(keys().rbegin(), keys().rend(), [&](const key_info& key) { return key.name == name; });
    return found == keys().rend()
               ? std::nullopt
               : std::optional(key_id(keys().rend() - found - 1, detail::short_hash(name)));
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

bool tree::listens_for(std::string_view signal) const {
    return index_named(compiled_->listeners, signal, &detail::listener::signal).has_value();
}

const std::string& tree::file() const {
    return sources().front().file;
}

const std::vector<tree_source>& tree::sources() const {
    return compiled_->sources;
}

const basic_catalogue& tree::catalogue() const {
    return compiled_->known;
}

const json::value& tree::to_json() const {
    return compiled_->document;
}

std::uint64_t tree::fingerprint() const {
    return compiled_->fingerprint;
}

std::optional<formula> formula::compile(const tree& over, std::string_view text,
                                        const std::optional<data_type>& wanted, const json::location& where,
                                        json::diagnostics& problems, node_id inside) {
    const detail::program& code = over.compiled();
    while (!code.own_symbols.contains(inside)) {
        inside = inside < over.nodes().size() ? over[inside].parent : 0;
    }
    const auto made = std::make_shared<parts>(parts{over});
    made->root = parse_expression(
        text, wanted,
        detail::expression_site{code.own_symbols.at(inside), code, made->expressions, made->constants},
        [&] { return where; }, problems);
    if (made->root == nullptr) {
        return std::nullopt;
    }
    formula compiled;
    compiled.parts_ = made;
    return compiled;
}

const data_type& formula::type() const {
    return parts_->root->type;
}

std::optional<value> formula::constant() const {
    const detail::expression& root = *parts_->root;
    if (root.type == value_type::boolean) {
        const detail::interval bounds = bounds_of(root);
        return bounds.least == bounds.most ? std::optional<value>(bounds.least != 0) : std::nullopt;
    }
    const detail::value_store& store =
        parts_->constants.holds(root.constant) ? parts_->constants : parts_->over.compiled().constants;
    return root.is_constant() ? std::optional(store.value_of(root.constant, root.type)) : std::nullopt;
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

tree_builder::tree_builder(const node& root) : declarations_(json::object{}), root_(root.to_json()) {}

tree_builder& tree_builder::key(std::string_view name, const value& initial, scope owner) {
    if (const auto* const all = std::get_if<list>(&initial); all != nullptr && !all->items.empty()) {
        return key(name, to_string(data_type::list_of(type_of(all->items.front()))), initial, owner);
    }
    const json::value written = ai::to_json(initial);
    const bool shows_type = !written.is_null() && type_of(initial) < value_type::entity;
    return shows_type ? add_key(name, written, owner)
                      : key(name, to_string(type_of(initial)), initial, owner);
}

tree_builder& tree_builder::key(std::string_view name, std::string_view type, const value& initial,
                                scope owner) {
    constexpr std::string_view lead = "list of ";
    json::value written;
    written.set("type", type.starts_with(lead) ? "list" : type);
    if (type.starts_with(lead)) {
        written.set("of", type.substr(lead.size()));
    }
    written.set("value", ai::to_json(initial));
    return add_key(name, std::move(written), owner);
}

tree_builder& tree_builder::add_key(std::string_view name, json::value written, scope owner) {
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
