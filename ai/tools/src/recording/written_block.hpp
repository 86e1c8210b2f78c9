#pragma once

#include "recording/format.hpp"
#include "recording/stored_tree.hpp"

#include <vigil/ai/observer.hpp>

#include <limits>
#include <span>

// The recorder's copy of what its file says, against which it finds what has changed.
namespace vigil::ai::vtrace {

using detail::block_size;

inline constexpr double never = -std::numeric_limits<double>::infinity();

struct written_tree {
    ai::tree tree;
    std::size_t number = 0;
    std::string text = store_tree(tree);
    std::span<const node_info> nodes = tree.nodes();
    std::span<const key_info> keys = tree.keys();
    std::string reached = std::string(nodes.size(), '\0');
    std::uint64_t declared_in = 0;

    /// All lanes or none: whether a node's state is written for agents with news, and for those that are due.
    struct inspected_for {
        lanes changed = 0;
        lanes due = 0;
    };
    std::vector<inspected_for> inspected;
};

struct written_node : results {
    lanes reasoned = 0;
    /// Until its parent's tick ends: the lanes that it was ticked for, and those with news at or below it.
    lanes visited = 0;
    lanes changed = 0;
};

/// What the file says of 64 agents.
struct written_block {
    std::size_t number = 0;
    std::shared_ptr<written_tree> tree;
    std::uint64_t declared_in = 0;
    std::vector<written_node> nodes;
    std::vector<std::array<std::uint64_t, block_size>> keys;
    lanes alive = 0;
    /// The lanes whose keys are to be written whatever they hold, and those whose reasons are.
    lanes new_keys = 0;
    lanes due = 0;
    unsigned next_due = 0;
    bool is_in_tick = false;
    double now = never;
    std::array<entity, block_size> entities;
    std::array<std::uint64_t, block_size> joined{};
    std::array<group_id, block_size> groups{};
    std::vector<lanes> lanes_by_group;
};

struct written_population {
    std::vector<std::unique_ptr<written_block>> blocks;
    double now = never;
    double shift = 0;
    std::uint64_t seen_in = 0;
};

/// Writes the keys that have changed, at the end of the block's tick.
void put_keys(byte_writer& out, written_block& block, const node_batch& batch);

} // namespace vigil::ai::vtrace
