#pragma once

#include "core/node.hpp"
#include "expressions/expression.hpp"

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
};

struct listener {
    std::string signal;
    flag marked;
};

/// A host's state that has bytes of no meaning, which must not reach a hash.
struct padded_state {
    std::uint32_t offset = 0;
    std::vector<std::byte> data_bits;
};

/// All that a `tree` shares between its copies.
struct program {
    std::vector<std::unique_ptr<node>> nodes;
    std::vector<node_info> infos;
    /// Of each node's type, name and parameters.
    std::vector<std::uint64_t> signatures;
    std::vector<std::shared_ptr<const node_type>> types;

    std::deque<expression> expressions;
    std::vector<key_info> keys;
    /// The expression that reads each key.
    std::vector<expression*> key_readers;
    /// The group and world keys; an expression's `shared_index` points in here.
    std::vector<key_id> shared_keys;
    /// The root file's own keys, and those that every file sees.
    symbols root_symbols;
    symbols common_symbols;
    std::vector<fact_info> facts;
    std::vector<std::string> texts;

    std::vector<semaphore_info> semaphores;
    std::vector<semaphore_use> semaphore_uses;
    std::vector<listener> listeners;

    /// A block's size, and every column and flag in it after the header.
    std::uint32_t block_bytes = sizeof(block_header);
    std::vector<region> regions;
    std::vector<padded_state> padded;
    /// The scratch bytes for each block, by depth.
    std::vector<std::size_t> scratch_bytes;

    bool plans = false;
    /// Of its deepest node.
    std::uint32_t depth = 0;

    const std::type_info* host_type = nullptr;
    basic_catalogue::logger log;
    std::string file;
    json::value document;
    std::uint64_t fingerprint = 0;

    const node& root() const { return *nodes.front(); }
};

} // namespace vigil::ai::detail

struct vigil::ai::formula::parts {
    ai::tree over;
    std::deque<detail::expression> expressions;
    const detail::expression* root = nullptr;
};
