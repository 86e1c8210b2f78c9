#pragma once

#include <vigil/ai/tree.hpp>

namespace vigil::ai {

/// A node of a tree that is built in code. It says exactly what a file would:
///
///     node("reactive_selector").children({
///         node("conditional").with("when", "ammo > 0").child(node("shoot")),
///         node("patrol").named("Rounds")})
class node {
public:
    explicit node(std::string_view type);

    node& named(std::string_view name);
    node& with(std::string_view parameter, json::value given);
    node& child(const node& below);
    node& children(const std::vector<node>& below);

    const json::value& to_json() const { return written_; }

private:
    json::value written_;
};

class tree_builder {
public:
    explicit tree_builder(const node& root);

    tree_builder& key(std::string_view name, const value& initial, scope owner = scope::agent);
    /// For a list or one of the host's types: `type` is as in `list of vec3`.
    tree_builder& key(std::string_view name, std::string_view type, const value& initial,
                      scope owner = scope::agent);
    tree_builder& semaphore(std::string_view name, std::uint32_t permits = 1, scope owner = scope::agent);

    json::value to_json() const;
    /// Throws `json::load_error`.
    tree compile(const basic_catalogue& known) const;

private:
    tree_builder& add_key(std::string_view name, json::value written, scope owner);

    json::value declarations_;
    json::value root_;
};

} // namespace vigil::ai
