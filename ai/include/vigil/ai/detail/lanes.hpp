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

/// A value of any type. A boolean is the number 0 or 1, and a string is the hash of its text.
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
cell intern(block_view& block, std::string_view text);
std::string_view text_of(block_view& block, cell interned);

template <class Value>
consteval value_type type_for() {
    if constexpr (std::is_same_v<Value, bool>) {
        return value_type::boolean;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return value_type::number;
    } else if constexpr (std::is_same_v<Value, entity>) {
        return value_type::entity;
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return value_type::string;
    } else {
        static_assert(std::is_convertible_v<Value, point>,
                      "use bool, a number, a string, a point or an entity");
        return value_type::point;
    }
}

constexpr cell number_cell(double number) {
    return std::bit_cast<cell>(number);
}

constexpr double number_in(cell held) {
    return std::bit_cast<double>(held);
}

constexpr cell point_cell(const point& position) {
    return position ? std::bit_cast<cell>(*position) : unset_cell;
}

constexpr point point_in(cell held) {
    return held == unset_cell ? point{} : point{std::bit_cast<vec2>(held)};
}

constexpr cell entity_cell(entity thing) {
    return thing.is_set() ? thing.id : unset_cell;
}

template <class Value>
cell to_cell(block_view& block, const Value& given) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return number_cell(static_cast<double>(given));
    } else if constexpr (type_for<Value>() == value_type::entity) {
        return entity_cell(given);
    } else if constexpr (type_for<Value>() == value_type::string) {
        return intern(block, given);
    } else {
        return point_cell(given);
    }
}

template <class Value>
Value from_cell(block_view& block, cell held) {
    if constexpr (std::is_same_v<Value, bool>) {
        return held != 0;
    } else if constexpr (std::is_floating_point_v<Value>) {
        return static_cast<Value>(number_in(held));
    } else if constexpr (std::is_same_v<Value, entity>) {
        return {static_cast<std::uint32_t>(held)};
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
        return text_of(block, held);
    } else {
        static_assert(std::is_same_v<Value, point>,
                      "use bool, double, float, std::string_view, point or entity");
        return point_in(held);
    }
}

} // namespace vigil::ai::detail
