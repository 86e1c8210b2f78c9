#pragma once

#include "core/route.hpp"
#include "expressions/expression.hpp"
#include "pool/signals.hpp"
#include "values/value_store.hpp"

#include <vigil/ai/tree.hpp>

#include <deque>
#include <map>

namespace vigil::ai::detail {

/// What the names in one file's expressions stand for.
using symbols = std::map<std::string, const expression*, std::less<>>;

/// Where a semaphore node's claims go.
struct semaphore_use {
    node_id node = 0;
    std::uint32_t semaphore = 0;
    /// The agents that are queued there, or have been handed a permit and not yet used it.
    flag waiting;
    /// Where each last was in its line.
    column<std::uint32_t> hints;
};

/// A `signal` node.
struct sender {
    node_id node = 0;
    std::string signal;
    const expression* carried = nullptr;
    bool is_to_self = true;
};

/// All that a `tree` shares between its copies.
struct program {
    explicit program(basic_catalogue catalogue) : known(std::move(catalogue)) {}

    basic_catalogue known;
    std::vector<std::unique_ptr<node>> nodes;
    std::vector<node_info> infos;
    /// Of each node's type, name and parameters.
    std::vector<std::uint64_t> signatures;

    std::deque<expression> expressions;
    std::vector<key_info> keys;
    /// The expression that reads each key.
    std::vector<expression*> key_readers;
    /// The `short_hash` of each key's name.
    std::vector<std::uint32_t> key_hashes;
    /// The group and world keys; an expression's `shared_index` points in here.
    std::vector<key_id> shared_keys;
    /// Each use of a file has its own keys, by the id of its root. Every file sees the common ones.
    std::map<node_id, symbols> own_symbols;
    symbols common_symbols;
    /// The contents of its literals.
    value_store constants;
    /// The columns of nodes that hold strings, lists or records.
    std::vector<column<cell>> boxes;

    std::vector<semaphore_info> semaphores;
    std::vector<semaphore_use> semaphore_uses;
    std::vector<listener> listeners;
    std::vector<fading_mark> fading_marks;
    std::vector<sender> senders;

    /// What a block has: its flags, its bytes for each lane, and all of those after the header.
    std::uint32_t flag_count = 0;
    std::uint32_t lane_bytes = header::lane_bytes;
    std::vector<region> regions;
    std::vector<region> saved_columns;
    /// By node, and then the two ways out of a route.
    std::vector<route_step> steps;
    std::deque<std::vector<lone_test>> rechecks;
    std::deque<route> routes;
    /// The scratch bytes for each block, by depth.
    std::vector<std::size_t> scratch_bytes;

    bool plans = false;
    /// Of its deepest node.
    std::uint32_t depth = 0;

    std::vector<tree_source> sources;
    json::value document;
    /// Of its nodes, keys and semaphores, and of those with the layout of their state.
    std::uint64_t text_fingerprint = 0;
    std::uint64_t fingerprint = 0;

    const node& root() const { return *nodes.front(); }
    /// Adds so many of a column or a flag to its blocks, side by side. Returns the first.
    region reserve(region wanted, std::size_t times = 1);
    /// Works out all that follows from its nodes and keys.
    void finish();
};

} // namespace vigil::ai::detail

struct vigil::ai::formula::parts {
    ai::tree over;
    std::deque<detail::expression> expressions;
    detail::value_store constants;
    const detail::expression* root = nullptr;
};
