#pragma once

#include "game/level/map.hpp"

#include <vigil/json/value.hpp>

#include <filesystem>
#include <string>

// Each function throws `json::load_error` or `json::file_error` for a map that it cannot take.
namespace vigil::importer {

/// Objects of another game's class or name that are to be NPCs of one of our types.
struct stand_in {
    std::string called;
    std::string type;
};

struct options {
    /// Layers, groups, objects, classes or properties that block, in place of the map's own markings.
    std::vector<std::string> solid;
    /// Nothing blocks.
    bool no_walls = false;
    /// The NPC types that objects can stand for.
    std::vector<std::string> npc_types;
    std::vector<stand_in> stand_ins;
    /// The same for things.
    std::vector<std::string> thing_types;
    /// Walls alone, with no player or NPCs.
    bool map_only = false;
};

struct imported_map {
    level::tile_map map;
    /// Where tile [0, 0] is in the source, whose cells can be negative if it is infinite.
    level::cell origin;
    vec2 player;
    /// As a level writes them.
    json::array npcs;
    json::array things;
    json::value factions = json::object{};
    json::value areas = json::object{};
    /// Besides `at`.
    json::value player_fields = json::object{};
    /// What was taken as what, and what was left out, one sentence each.
    std::vector<std::string> report;
};

/// A Tiled map, in JSON or TMX, or a Moving AI map, told apart by their contents.
imported_map import_map(const std::filesystem::path& file, const options& chosen);

/// A level to be saved as `file`.
json::value new_level(const imported_map& imported, const std::filesystem::path& file);

/// The level in `file` with the imported walls. All else stays: actors, and whatever is still on floor. What
/// the new walls cover is added to the report.
json::value refreshed_level(imported_map& imported, const json::value& level,
                            const std::filesystem::path& file);

} // namespace vigil::importer
