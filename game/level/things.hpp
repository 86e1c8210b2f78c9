#pragma once

#include "game/level/items.hpp"
#include "game/level/map.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Doors, lamps, pickups, beds and the rest, as a level places them.
namespace vigil::level {

inline constexpr std::size_t max_listed_things = 100'000;
inline constexpr std::size_t max_keys = 63;
inline constexpr float max_light = 32;

/// A thing's place in `thing_table::placed`, which holds for the whole match.
enum class thing_id : std::uint32_t { none = 0xffff'ffff };

constexpr std::size_t index_of(thing_id thing) {
    return static_cast<std::size_t>(thing);
}

/// A bit for each of `thing_table::keys`.
using key_set = std::uint64_t;
/// What a lock with no key asks for. Nobody has it.
inline constexpr key_set no_key_fits = key_set{1} << max_keys;

/// What the world does with a thing, and what its being `on` means.
enum class mechanism : std::uint8_t {
    /// Only stands there to be used.
    fixture,
    /// On is open.
    door,
    /// On until it is smashed.
    crate,
    /// On until it is taken.
    pickup,
    /// On while the player can leave by it.
    exit,
    /// On until its wires are cut.
    alarm,
    /// Each use turns it on or off.
    toggle,
    hiding_place,
};

inline constexpr std::array<std::string_view, 8> mechanism_names{
    "fixture", "door", "crate", "pickup", "exit", "alarm", "switch", "hiding_place"};

// clang-format off
#define VIGIL_THING_LOOKS(LOOK) \
    LOOK(table) LOOK(door) LOOK(crate) LOOK(gem) LOOK(exit) LOOK(panel) LOOK(ammunition) LOOK(key) LOOK(lamp) \
    LOOK(lever) LOOK(wardrobe) LOOK(bush) LOOK(bed) LOOK(bench) LOOK(forge) LOOK(well) LOOK(barrel) LOOK(flag) \
    LOOK(medkit)
// clang-format on

enum class thing_look : std::uint8_t {
#define VIGIL_THING_LOOK_ENUMERATOR(name) name,
    VIGIL_THING_LOOKS(VIGIL_THING_LOOK_ENUMERATOR)
#undef VIGIL_THING_LOOK_ENUMERATOR
};

inline constexpr std::array thing_look_names{
#define VIGIL_THING_LOOK_NAME(name) std::string_view(#name),
    VIGIL_THING_LOOKS(VIGIL_THING_LOOK_NAME)
#undef VIGIL_THING_LOOK_NAME
};

/// What a pickup gives to whoever takes it.
struct gifts {
    /// Of the taker's own size.
    std::int32_t magazines = 0;
    item_counts items;
    std::int32_t coins = 0;
    std::int32_t health = 0;

    friend bool operator==(const gifts&, const gifts&) = default;
};

/// Besides the items.
inline constexpr std::array<std::pair<std::string_view, std::int32_t gifts::*>, 3> gift_fields{{
    {"magazines", &gifts::magazines},
    {"coins", &gifts::coins},
    {"health", &gifts::health},
}};

/// A thing type with all that it extends, and one listed thing's changes on top. All that one character of
/// the map stands for share a spec.
struct thing_spec {
    /// Unique in the level. Empty for the map's characters.
    std::string name;
    /// The name of its type, then of each type that that extends.
    std::vector<std::string> kinds;
    mechanism acts_as = mechanism::fixture;
    thing_look look = thing_look::table;
    /// 0xRRGGBB.
    std::optional<std::uint32_t> tint;
    float scale = 1;
    /// Radians.
    float facing = 0;
    /// At the start. Unset is off for a door, and on for the rest.
    std::optional<bool> on;
    /// At the start. Unset is locked if it has a key, unless it is a pickup.
    std::optional<bool> locked;
    /// The key that fits its lock; a pickup is that key.
    std::string key_name;
    key_set key = no_key_fits;
    /// If set, only that faction can use or take it.
    std::string faction;
    /// How far it lights the floor while it is on.
    float light = 0;
    /// A pickup that the player must take.
    bool objective = false;
    gifts gives;
    /// What turns on or off, or opens or closes, when it is used or taken.
    std::vector<thing_id> works;
    /// Its index in the level's `things`, unless it is from the map.
    std::optional<std::uint32_t> listed;
    /// Whether the level gives it its name, as it does for what a tree refers to.
    bool is_named = false;

    bool starts_on() const { return on.value_or(acts_as != mechanism::door); }
    bool starts_locked() const { return locked.value_or(!key_name.empty() && acts_as != mechanism::pickup); }

    friend bool operator==(const thing_spec&, const thing_spec&) = default;
};

struct thing_placement {
    vec2 at;
    /// An index into `thing_table::specs`.
    std::uint32_t spec = 0;

    friend bool operator==(const thing_placement&, const thing_placement&) = default;
};

/// A level's things: the map's in reading order, then the listed ones.
class thing_table {
public:
    std::vector<thing_spec> specs;
    std::vector<thing_placement> placed;
    /// The names of the keys that anything needs or anybody carries.
    std::vector<std::string> keys;
    /// Each listed thing, by its name and by the letter of its place.
    std::map<std::string, thing_id, std::less<>> by_name;

    /// Call it after changing `specs` or `placed`, and before the look-ups below.
    void index();

    const thing_spec& spec_of(thing_id thing) const { return specs[placed[index_of(thing)].spec]; }
    vec2 place_of(thing_id thing) const { return placed[index_of(thing)].at; }
    std::span<const thing_id> that(mechanism acts_as) const {
        return by_mechanism_[static_cast<std::size_t>(acts_as)];
    }
    /// Those of a type, or of any type that extends it. The name is in lower case.
    std::span<const thing_id> of_kind(std::string_view kind) const;
    std::span<const thing_id> objectives() const { return objectives_; }
    std::span<const thing_id> lights() const { return lights_; }
    /// `thing_id::none` if there is none.
    thing_id find(std::string_view name) const;
    std::vector<std::string> names() const;
    std::vector<std::string> kinds() const;

    /// Those placed in one row of tiles, from the column `first.x` to `last_column`.
    std::span<const thing_id> in_row(cell first, int last_column) const;

    /// Calls `visit(thing)` for each that is placed within `radius`, in reading order.
    template <class Visit>
    void for_each_near(vec2 point, float radius, Visit&& visit) const {
        const cell first = cell_at(point - vec2{radius, radius});
        const cell last = cell_at(point + vec2{radius, radius});
        for (int y = first.y; y <= last.y && !placed.empty(); ++y) {
            for (const thing_id thing : in_row({first.x, y}, last.x)) {
                if (distance_squared(place_of(thing), point) <= radius * radius) {
                    visit(thing);
                }
            }
        }
    }

    /// No bit for a name that `keys` lacks.
    key_set key_named(std::string_view name) const;

    /// Matches share it, so that it counts for nothing in their size or hash.
    static std::size_t bytes() { return 0; }

    friend bool operator==(const thing_table&, const thing_table&) = default;

private:
    std::array<std::vector<thing_id>, mechanism_names.size()> by_mechanism_;
    std::map<std::string, std::vector<thing_id>, std::less<>> by_kind_;
    std::vector<thing_id> in_reading_order_;
    std::vector<thing_id> objectives_;
    std::vector<thing_id> lights_;
};

} // namespace vigil::level
