#pragma once

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/ai/detail/state_layout.hpp>
#include <vigil/ai/observer.hpp>
#include <vigil/assert.hpp>
#include <vigil/portable.hpp>
#include <vigil/vec2.hpp>

#include <array>
#include <cstring>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

namespace vigil::ai::detail {

struct notes;
struct pool;
struct probe;

/// A value for each lane. It starts this many bytes for each of a block's lanes into its columns. Zero bytes
/// are every column's resting value.
template <class Value>
struct column {
    std::uint32_t offset = 0;

    /// For a column that a composite has for each child.
    column operator[](std::uint32_t child) const {
        return {offset + child * static_cast<std::uint32_t>(sizeof(Value))};
    }
};

/// A bit for each lane.
struct flag {
    std::uint32_t index = 0;

    flag operator[](std::uint32_t child) const { return {index + child}; }
};

/// A column or a flag of any type, for code that clears, copies or saves them.
struct region {
    /// Or a flag's index.
    std::uint32_t offset = 0;
    /// Null for a flag.
    const state_layout* layout = nullptr;
    bool per_child = false;
    /// If not, it holds only what lasts for a tick or can be found again.
    bool is_saved = true;
    /// Whether 0.1.0 had it, and so has it in its saves.
    bool is_in_first_format = true;
    /// Values for each lane.
    std::uint32_t count = 1;
    /// Tells it from its node's other regions of the same type, where those come and go.
    std::uint64_t role = 0;

    std::uint32_t lane_bytes() const { return layout == nullptr ? 0 : layout->size * count; }
    region of_child(std::uint32_t child) const {
        region own = *this;
        own.offset += child * (layout == nullptr ? 1 : lane_bytes());
        return own;
    }
};

/// The columns that every block starts with.
namespace header {
inline constexpr column<entity> entities{0};
inline constexpr column<std::uint64_t> streams{8};
inline constexpr column<double> last_ticks{16};
/// Of its `agent_id`.
inline constexpr column<std::uint32_t> serials{24};
/// From 1.
inline constexpr column<std::uint32_t> spawn_order{28};
inline constexpr column<group_id> groups{32};
inline constexpr std::uint32_t lane_bytes = 36;

const std::array<region, 6>& regions();
} // namespace header

inline constexpr double never_ticked = std::numeric_limits<double>::lowest();

/// The mask of the first lanes.
constexpr lanes first_lanes(unsigned count) {
    return count >= block_size ? ~lanes{0} : only(count) - 1;
}

using cells = std::array<cell, block_size>;

/// The way to the state of up to 64 agents, and what lasts only for a tick. It owns nothing.
struct block : block_view {
    lanes* flags = nullptr;
    std::byte* columns = nullptr;
    lanes alive = 0;
    /// The agents that have been ticked, and the root's last result.
    lanes ticked = 0;
    outcome last;
    /// The agents that nothing has touched since they were ticked alone, by the root's route. `places` has
    /// their running steps for certain, or 0 for none.
    lanes settled = 0;
    std::uint16_t* places = nullptr;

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
    /// While an agent is being ticked, this is still its tick before.
    double* last_ticks = nullptr;
    std::uint32_t* serials = nullptr;
    std::exception_ptr* failure = nullptr;
    std::uint32_t first_slot = 0;
    /// How many lanes its columns have room for.
    std::uint32_t width = 0;

    lanes& operator[](flag bits) const { return flags[bits.index]; }
    template <class Value>
    Value* operator[](column<Value> values) const {
        return reinterpret_cast<Value*>(columns + std::size_t{values.offset} * width);
    }
    std::byte* bytes_of(const region& held) const { return (*this)[column<std::byte>{held.offset}]; }

    std::uint32_t* spawn_order() const { return (*this)[header::spawn_order]; }
    group_id* groups() const { return (*this)[header::groups]; }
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

/// Copies a flag, or a column's lanes, to a block that is at least as wide.
inline void copy_region(const block& from, const region& held, block& to, const region& room) {
    if (held.layout == nullptr) {
        to[flag{room.offset}] = from[flag{held.offset}];
    } else {
        std::memcpy(to.bytes_of(room), from.bytes_of(held), std::size_t{held.lane_bytes()} * from.width);
    }
}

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
