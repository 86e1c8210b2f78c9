#pragma once

#include "game/level/stats.hpp"

#include <vigil/json/diagnostics.hpp>
#include <vigil/json/value.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::level {

/// The figure that is drawn.
enum class look : std::uint8_t { guard, rifleman, hound, sentry, shopkeeper };

inline constexpr std::array<std::string_view, 5> look_names{"guard", "rifleman", "hound", "sentry",
                                                            "shopkeeper"};

/// A starting value for a key of a tree's blackboard. Only the tree can say whether it fits.
struct blackboard_entry {
    std::string key;
    json::value value;
    json::location written_at;

    friend bool operator==(const blackboard_entry& a, const blackboard_entry& b) {
        return a.key == b.key && a.value == b.value;
    }
};

/// An NPC type file, with all that it `extends` folded in.
struct npc_type {
    /// The file's name without its extension.
    std::string name = "guard";
    std::filesystem::path file;
    std::filesystem::path tree;
    level::look look = look::guard;
    level::stats stats;
    std::vector<blackboard_entry> blackboard;

    friend bool operator==(const npc_type&, const npc_type&) = default;
};

} // namespace vigil::level
