#pragma once

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/ai/observer.hpp>

#include <array>
#include <exception>
#include <vector>

namespace vigil::ai::detail {

struct notes;
struct pool;
struct probe;

/// A value for each lane, at this offset in a block's bytes. Zero bytes are every column's resting value.
template <class Value>
struct column {
    std::uint32_t offset = 0;

    /// For a column that a composite has for each child.
    column operator[](std::uint32_t child) const {
        return {offset + child * static_cast<std::uint32_t>(sizeof(Value)) * block_size};
    }
};

/// A bit for each lane.
struct flag {
    std::uint32_t offset = 0;

    flag operator[](std::uint32_t child) const {
        return {offset + child * static_cast<std::uint32_t>(sizeof(lanes))};
    }
};

/// A column or a flag of any type, for code that clears, copies or saves them.
struct region {
    std::uint32_t offset = 0;
    /// 0 for a flag.
    std::uint32_t lane_bytes = 0;
    bool per_child = false;

    std::uint32_t bytes() const { return lane_bytes == 0 ? sizeof(lanes) : lane_bytes * block_size; }
};

/// The start of every block's bytes.
struct block_header {
    lanes alive;
    /// The root's last result.
    lanes ticked;
    outcome last;
    std::array<entity, block_size> entities;
    /// Spawn order, from 1.
    std::array<std::uint32_t, block_size> serials;
    std::array<group_id, block_size> groups;
    std::array<std::uint64_t, block_size> streams;
};

using cells = std::array<cell, block_size>;

/// The way to 64 agents' state, and what lasts only for a tick. It owns nothing.
struct block : block_view {
    std::byte* bytes = nullptr;
    /// The agents with an observer or a forced node, and those with an observer.
    lanes attended = 0;
    lanes watched = 0;
    /// The agents that have a forced node.
    lanes forced = 0;
    /// The agents whose aborts the observer hears.
    lanes overseen = 0;
    /// Of the node that is being ticked, and the first of them all; only while anybody is watched.
    notes* noted = nullptr;
    notes* notes_by_depth = nullptr;
    /// The agents in a probe that has not yet aborted the running branch, and the innermost probe.
    lanes probing = 0;
    const probe* probes = nullptr;
    /// The agents that have entered an action; see `run_watch`.
    lanes acted = 0;

    pool* owner = nullptr;
    std::uint64_t* streams = nullptr;
    std::exception_ptr* failure = nullptr;
    std::uint32_t first_slot = 0;
    std::uint32_t width = block_size;

    block_header& header() const { return *reinterpret_cast<block_header*>(bytes); }
    lanes& operator[](flag bits) const { return *reinterpret_cast<lanes*>(bytes + bits.offset); }
    template <class Value>
    Value* operator[](column<Value> values) const {
        return reinterpret_cast<Value*>(bytes + values.offset);
    }
};

/// Some agents of one block, as part of a set that spans blocks.
struct share {
    block* where = nullptr;
    lanes agents = 0;
    outcome result;
    /// Taken out of `agents` while a node that is forced for them is ticked for the rest.
    lanes forced = 0;
    /// The watched agents that have entered the node.
    lanes entered = 0;
};

inline void assign(lanes& bits, lanes among, lanes set) {
    bits = (bits & ~among) | set;
}

inline outcome& operator|=(outcome& all, outcome more) {
    all.success |= more.success;
    all.running |= more.running;
    return all;
}

inline lanes failed(lanes agents, outcome result) {
    return agents & ~(result.success | result.running);
}

inline status status_of(outcome result, unsigned lane) {
    if (has(result.running, lane)) {
        return status::running;
    }
    return has(result.success, lane) ? status::success : status::failure;
}

/// Far below any tick, and far above the rounding of a day's seconds or of a duration held in a float.
inline constexpr double time_tolerance = 1e-6;

inline bool has_passed(double now, double start, double seconds) {
    return !(now - start < seconds - time_tolerance);
}

} // namespace vigil::ai::detail
