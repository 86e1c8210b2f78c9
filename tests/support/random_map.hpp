#pragma once

#include <vigil/vec2.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace vigil::tests {

/// The same numbers from the same seed with every standard library.
class dice {
public:
    explicit dice(std::uint64_t seed) : state_(seed) {}

    /// From `least` to `most`, both included.
    int roll(int least, int most);
    float between(float least, float most);
    bool chance(float odds) { return between(0, 1) < odds; }

private:
    std::uint64_t state_;
};

struct map_recipe {
    std::uint64_t seed = 1;
    int width = 32;
    int height = 24;
    int guards = 6;
    /// The share of doorways that have a door.
    float doors = 0.5F;
    /// The shares of a room's middle that are pillars or low cover, and crates.
    float clutter = 0.08F;
    float crates = 0.02F;
    /// How far a guard's waypoints may be from its start, on each axis.
    int patrol_reach = 64;
};

struct random_patrol {
    vec2 start;
    std::vector<vec2> waypoints;
};

/// Rooms and corridors, joined by gaps of one tile. Any floor can be reached from any other.
struct random_map {
    std::vector<std::string> rows;
    vec2 player;
    /// Each second guard walks the route of the one before it, the other way round.
    std::vector<random_patrol> patrols;
};

random_map make_random_map(const map_recipe& recipe);

/// The text of a level file. `player_fields` and `npc_fields` are more JSON members, each with a comma
/// before.
std::string level_text(const random_map& map, const std::string& player_fields = "",
                       const std::string& npc_fields = "");

} // namespace vigil::tests
