#pragma once

#include "game/level/factions.hpp"
#include "game/level/looks.hpp"
#include "game/level/stats.hpp"

#include <vigil/json/diagnostics.hpp>
#include <vigil/json/value.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::level {

/// What an actor is, besides its stats. A type gives it, and each NPC may change it.
struct character {
    faction_id faction = faction_id::guards;
    /// Nobody can push it, and no blow knocks it back.
    bool immovable = false;
    bool takedown_proof = false;
    /// The part of its health that it starts with.
    float health_share = 1;
    appearance looks;
    /// The names of its keys.
    std::vector<std::string> carries;

    friend bool operator==(const character&, const character&) = default;
};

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
    /// The name of `character.faction`, which is set when the type joins a level.
    std::string faction = "guards";
    level::character character;
    level::stats stats;
    std::vector<blackboard_entry> blackboard;

    friend bool operator==(const npc_type&, const npc_type&) = default;
};

} // namespace vigil::level
