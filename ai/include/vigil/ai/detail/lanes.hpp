#pragma once

#include <vigil/ai/types.hpp>

#include <bit>
#include <cstddef>

// Agents live in blocks of 64. A node is ticked once for a whole set of a block's agents, held as a bit mask.
namespace vigil::ai::detail {

using lanes = std::uint64_t;
inline constexpr unsigned block_size = 64;

constexpr lanes only(unsigned lane) {
    return lanes{1} << lane;
}

constexpr lanes only_if(bool wanted, unsigned lane) {
    return lanes{wanted} << lane;
}

constexpr bool has(lanes set, unsigned lane) {
    return (set >> lane & 1) != 0;
}

constexpr unsigned first(lanes set) {
    return static_cast<unsigned>(std::countr_zero(set));
}

/// `for (unsigned lane : each(set))`, in rising order.
struct each {
    lanes rest;

    constexpr explicit each(lanes set) : rest(set) {}
    constexpr each begin() const { return *this; }
    static constexpr std::nullptr_t end() { return nullptr; }
    constexpr bool operator!=(std::nullptr_t) const { return rest != 0; }
    constexpr unsigned operator*() const { return first(rest); }
    constexpr void operator++() { rest &= rest - 1; }
};

/// A tick's results. The agents in neither set failed.
struct outcome {
    lanes success = 0;
    lanes running = 0;
};

/// A value of any type. A boolean is the number 0 or 1, and a string, a list or a record is the hash of
/// its contents.
using cell = std::uint64_t;
inline constexpr cell unset_cell = ~cell{0};

class expression;

/// The part of a block that code compiled into the host needs.
struct block_view {
    void* host = nullptr;
    double now = 0;
    /// The agents whose observer wants reasons in words.
    lanes explained = 0;
    entity* entities = nullptr;
};

/// Keeps the exception being handled, to be thrown again when the population's call ends.
void keep_exception(block_view& block) noexcept;
/// Tells the observer that these agents' node fails because a hook threw.
void blame_exception(block_view& block, lanes agents);
/// Reports a mistake of the host's as a hook that throws `std::logic_error` would.
void report_misuse(block_view& block, const std::string& what);

constexpr cell number_cell(double number) {
    return std::bit_cast<cell>(number);
}

constexpr double number_in(cell held) {
    return std::bit_cast<double>(held);
}

/// A point that is not finite is unset.
constexpr cell point_cell(const point& position) {
    constexpr cell exponent = 0x7F800000;
    const cell both = position ? std::bit_cast<cell>(*position) : unset_cell;
    return (both & exponent) == exponent || (both >> 32 & exponent) == exponent ? unset_cell : both;
}

constexpr point point_in(cell held) {
    return held == unset_cell ? point{} : point{std::bit_cast<vec2>(held)};
}

} // namespace vigil::ai::detail
