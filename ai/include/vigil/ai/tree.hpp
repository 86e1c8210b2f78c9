#pragma once

#include <vigil/ai/declarations.hpp>
#include <vigil/json/diagnostics.hpp>

namespace vigil::ai {

namespace detail {
struct program;
} // namespace detail

struct node_info {
    const node_type* type = nullptr;
    /// Empty if the file gives none.
    std::string name;
    std::string note;
    /// Its parameters on one line, such as `ammo > 0` or `seconds 1.5`.
    std::string summary;
    /// The same for the fields that it carries for its parent, such as its weight or its transitions.
    std::string summary_as_child;

    node_id parent = no_node;
    /// A `subtree` has one child: the root of its file.
    std::vector<node_id> children;
    /// Nodes are in pre-order, so this one's descendants are those after it and before `end`.
    node_id end = 0;
    /// Whether it is a condition, or has only conditions below it, and so never runs or acts.
    bool is_check = false;

    /// Its file and its path there, such as `root.children[2].child`. Each use of a subtree has the same.
    json::location origin;
    /// The same path as positions among children, from that file's root.
    std::vector<std::uint32_t> steps;

    /// Its name, or else its type's.
    const std::string& label() const { return name.empty() ? type->name : name; }
};

struct key_info {
    /// As expressions write it: `ammo`, `group.alarm`, `stats.speed`. A subtree's private keys have its label
    /// and a slash in front.
    std::string name;
    /// A fact's description, or a key's note.
    std::string description;
    ai::scope scope = ai::scope::agent;
    data_type type;
    value initial;
    /// Whether any node reads or writes it.
    bool used = false;
};

struct semaphore_info {
    std::string name;
    ai::scope scope = ai::scope::agent;
    std::uint32_t permits = 1;
};

/// One file of a tree, as it was read.
struct tree_source {
    std::string file;
    json::value document;
};

/// A compiled tree: immutable, cheap to copy, and safe to share between threads. See `load.hpp`.
class tree {
public:
    explicit tree(std::shared_ptr<const detail::program> compiled) : compiled_(std::move(compiled)) {}

    const std::vector<node_info>& nodes() const;
    const node_info& operator[](node_id node) const { return nodes()[node]; }
    /// The first node with that label.
    std::optional<node_id> find_node(std::string_view label) const;

    /// Its own keys, its subtrees', the shared ones that they declare, and all the catalogue's facts.
    const std::vector<key_info>& keys() const;
    /// A key comes before a fact of the same name.
    std::optional<key_id> find_key(std::string_view name) const;
    const std::vector<semaphore_info>& semaphores() const;
    /// The signals that its nodes listen for.
    std::vector<std::string> signals() const;
    bool listens_for(std::string_view signal) const;

    /// The file that it was loaded from, or the name given to its text.
    const std::string& file() const;
    /// One document that compiles to the same tree with no other file: the files that it names are inside it,
    /// under `subtrees`. `json::to_tidy` makes a file of it.
    const json::value& to_json() const;
    /// Its own file first, and then each that a `subtree` names, once.
    const std::vector<tree_source>& sources() const;
    /// As it was when the tree was loaded.
    const basic_catalogue& catalogue() const;
    /// The same for trees with the same nodes, parameters and keys.
    std::uint64_t fingerprint() const;

    const detail::program& compiled() const { return *compiled_; }
    /// Whether they are copies of one load.
    friend bool operator==(const tree&, const tree&) = default;

private:
    std::shared_ptr<const detail::program> compiled_;
};

/// An expression outside any node, over one tree's keys and facts. See `population::evaluate`.
class formula {
public:
    /// Gives nothing, and reports why at `where`, if the text is wrong or not of the `wanted` type. A
    /// comparison of a fact with a word that it never holds is a warning. It sees the keys of the file that
    /// the node `inside` is in.
    static std::optional<formula> compile(const tree& over, std::string_view text,
                                          const std::optional<data_type>& wanted, const json::location& where,
                                          json::diagnostics& problems, node_id inside = 0);
    const data_type& type() const;
    /// Its value, if that is the same for every agent at every time.
    std::optional<value> constant() const;

private:
    friend class population;
    struct parts;
    std::shared_ptr<const parts> parts_;
};

/// Reports the shared keys and semaphores that two trees declare differently. Trees that run on one set of
/// boards should have none.
void check_agreement(const tree& first, const tree& second, json::diagnostics& problems);

} // namespace vigil::ai
