#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::level {

inline constexpr std::size_t max_factions = 256;

/// A faction's place in a `faction_table`. Every level has these two, and they are enemies.
enum class faction_id : std::uint8_t { player, guards };

struct faction {
    std::string name;
    /// A bit for each faction.
    std::array<std::uint64_t, max_factions / 64> enemies{};

    friend bool operator==(const faction&, const faction&) = default;
};

struct faction_table {
    std::vector<faction> all{{"player", {0b10}}, {"guards", {0b01}}};

    /// It is mutual. A faction that the table lacks is neutral.
    bool are_enemies(faction_id one, faction_id other) const {
        const auto row = static_cast<std::size_t>(one);
        const auto bit = static_cast<std::size_t>(other);
        return row < all.size() && (all[row].enemies[bit / 64] >> (bit % 64) & 1U) != 0;
    }
    void make_enemies(faction_id one, faction_id other);

    std::optional<faction_id> find(std::string_view name) const;
    /// Finds it, or adds it as a neutral one. Nothing when the table is full.
    std::optional<faction_id> add(std::string_view name);
    std::string_view name_of(faction_id named) const;
    std::vector<std::string> names() const;

    friend bool operator==(const faction_table&, const faction_table&) = default;
};

} // namespace vigil::level
