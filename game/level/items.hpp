#pragma once

#include "game/level/stats.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vigil::level {

/// What can be carried and thrown. The world knows them only by the table below.
enum class item : std::uint8_t { stone, flashbang };

/// Each number that is a stat is the thrower's. A null one is an effect that it lacks.
struct item_declaration {
    std::string_view name;
    /// As stats, gifts and traders call a number of them.
    std::string_view plural;
    float stats::* carried_at_start;
    /// From landing until it goes off, or is gone.
    float fuse_seconds;
    /// How far it is heard as it lands.
    float stats::* landing_noise = nullptr;
    /// How far it is heard as it goes off.
    float bang = 0;
    float stats::* blinding_radius = nullptr;
    float stats::* blinding_seconds = nullptr;
};

/// In the order of `item`.
inline constexpr std::array item_declarations{
    item_declaration{.name = "stone",
                     .plural = "stones",
                     .carried_at_start = &stats::stones,
                     .fuse_seconds = 1,
                     .landing_noise = &stats::stone_noise},
    item_declaration{.name = "flashbang",
                     .plural = "flashbangs",
                     .carried_at_start = &stats::flashbangs,
                     .fuse_seconds = 0.7F,
                     .bang = 14,
                     .blinding_radius = &stats::flash_radius,
                     .blinding_seconds = &stats::flash_time},
};

constexpr const item_declaration& declaration_of(item kind) {
    return item_declarations[static_cast<std::size_t>(kind)];
}

inline constexpr auto item_names = [] {
    std::array<std::string_view, item_declarations.size()> names;
    for (std::size_t index = 0; index < names.size(); ++index) {
        names[index] = item_declarations[index].name;
    }
    return names;
}();

/// A number of each.
struct item_counts {
    std::array<std::int32_t, item_declarations.size()> all{};

    std::int32_t& operator[](item kind) { return all[static_cast<std::size_t>(kind)]; }
    std::int32_t operator[](item kind) const { return all[static_cast<std::size_t>(kind)]; }

    friend bool operator==(const item_counts&, const item_counts&) = default;
};

} // namespace vigil::level
