#pragma once

#include "game/level/map.hpp"
#include "game/level/npc_type.hpp"
#include "game/level/player_input.hpp"
#include "game/level/things.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// A level as loaded: places are resolved to positions, defaults are filled in, and headings are radians.
namespace vigil::level {

inline constexpr std::size_t max_npcs = 100'000;

/// Stands for a position that could not be read, in a level that has errors.
inline constexpr vec2 nowhere{-1e7F, -1e7F};

/// A letter in the map.
struct place {
    std::string name;
    cell at;

    friend bool operator==(const place&, const place&) = default;
};

constexpr bool is_place_letter(char symbol) {
    return (symbol >= 'A' && symbol <= 'Z') || (symbol >= 'a' && symbol <= 'z');
}

inline const place* find_place(const std::vector<place>& places, std::string_view name) {
    for (const place& each : places) {
        if (each.name == name) {
            return &each;
        }
    }
    return nullptr;
}

struct waypoint {
    vec2 at;
    /// Seconds to stand here. Unset leaves that to the tree.
    std::optional<float> pause;
    /// The heading to take while standing here.
    std::optional<float> look;

    friend bool operator==(const waypoint&, const waypoint&) = default;
};

enum class route_kind : std::uint8_t { loop, back_and_forth };

inline constexpr std::array<std::string_view, 2> route_names{"loop", "back_and_forth"};

struct npc_placement {
    /// Unique in the level. An NPC that the file does not name is its type and a number, as in "guard1".
    std::string name;
    /// An index into `definition::types`.
    std::uint32_t type = 0;
    /// An index into `definition::trees`: its own tree, or else its type's.
    std::uint32_t tree = 0;
    /// An index into `definition::squads`.
    std::uint32_t squad = 0;
    vec2 at;
    float facing = 0;
    /// Empty for one that holds its post.
    std::vector<waypoint> patrol;
    route_kind route = route_kind::loop;
    /// Its type's, with its own changes applied.
    level::stats stats;
    /// Its own values, which go on top of its type's.
    std::vector<blackboard_entry> blackboard;
    /// Its type's, with its own changes applied.
    level::character character;

    friend bool operator==(const npc_placement&, const npc_placement&) = default;
};

enum class step_kind : std::uint8_t {
    /// These three find their own path to `at`.
    walk,
    run,
    sneak,
    /// Stands for `seconds`.
    wait,
    /// Stays still and low for `seconds`, as behind cover.
    crouch,
    /// These five aim at `at`.
    face,
    attack,
    shoot,
    throw_stone,
    flashbang,
    /// Faces `at` and uses the thing or trader there.
    use,
    /// Takes hold of the body at `at`.
    drag,
    /// Lets go of it.
    drop,
    reload,
    /// Holds `input` for `ticks`. A `buy` step is one of these.
    input,
};

struct script_step {
    step_kind kind = step_kind::wait;
    vec2 at;
    float seconds = 0;
    player_input input;
    std::int32_t ticks = 1;

    friend bool operator==(const script_step&, const script_step&) = default;
};

struct player_placement {
    vec2 at;
    float facing = 0;
    level::stats stats = player_stats();
    std::vector<script_step> script;
    level::character character{.faction = faction_id::player};

    friend bool operator==(const player_placement&, const player_placement&) = default;
};

/// The tree that runs the level itself.
struct director_placement {
    std::filesystem::path tree;
    std::vector<blackboard_entry> blackboard;
    /// False for the shipped one.
    bool is_own = false;

    friend bool operator==(const director_placement&, const director_placement&) = default;
};

/// A named rectangle of tiles, for trees to ask about.
struct area {
    std::string name;
    cell first;
    cell last;

    bool contains(vec2 point) const {
        const cell at = cell_at(point);
        return at.x >= first.x && at.x <= last.x && at.y >= first.y && at.y <= last.y;
    }
    vec2 middle() const { return centre_of(first + last) / 2; }

    friend bool operator==(const area&, const area&) = default;
};

/// Where a level's parts were written, for messages about them.
struct origin {
    /// Its place is empty for a level file, and "level" for one written inside a scenario.
    json::location level;
    json::location player_at;
    json::location player_script;

    /// Two levels that differ only in where they were written are the same level.
    friend bool operator==(const origin&, const origin&) { return true; }
};

struct definition {
    std::string name;
    /// Shown on screen.
    std::string caption;
    std::string note;
    tile_map map;
    std::vector<place> places;
    player_placement player;
    std::vector<npc_placement> npcs;
    /// Those that the director's `spawn` leaves describe, whose `at` may be `nowhere`, and beside them each
    /// description as compact JSON.
    std::vector<npc_placement> reserves;
    std::vector<std::string> reserves_written;
    director_placement director;
    /// The keys that its `give` leaves hand out.
    key_set keys_given = 0;
    /// The shipped director's tree.
    std::filesystem::path director_by_default;
    std::vector<area> areas;
    /// The types, tree files and squads that `npcs` and `reserves` use, each once. The squad of those that
    /// name none is "".
    std::vector<npc_type> types;
    std::vector<std::filesystem::path> trees;
    std::vector<std::string> squads;
    faction_table factions;
    thing_table things;
    level::origin origin;

    friend bool operator==(const definition&, const definition&) = default;
};

} // namespace vigil::level
