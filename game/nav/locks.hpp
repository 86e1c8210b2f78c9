#pragma once

#include "game/level/things.hpp"
#include "game/nav/terrain.hpp"

#include <memory>
#include <vector>

namespace vigil::nav {

using level::key_set;

/// For whatever no lock stops, such as sound.
inline constexpr key_set every_key = ~key_set{0};

/// The doors that only some can open, and the zones into which they cut a terrain's regions.
class locks {
public:
    /// Bars a door to all who lack `key`; 0 frees it.
    void set(const terrain& land, cell door, key_set key);

    /// Whether any door is barred to one who carries these.
    bool any_bars(key_set carried) const { return (needed_ & ~carried) != 0; }
    bool bars(cell door, key_set carried) const;

    /// Whether one who carries these can walk between two tiles of one region.
    bool connected(const terrain& land, tile from, tile to, key_set carried) const;

private:
    struct lock {
        cell door;
        key_set key;
    };

    /// Each door that has ever been barred is a zone of its own, numbered as in `locks_`.
    struct partition {
        std::vector<std::uint32_t> zone_of;
        std::vector<std::vector<std::uint32_t>> neighbours;
    };
    struct lazy_partition;

    partition divide(const terrain& land) const;

    /// Sorted by cell.
    std::vector<lock> locks_;
    key_set needed_ = 0;
    /// Made when it is first needed, and shared by all copies with the same doors.
    std::shared_ptr<lazy_partition> zones_;
};

} // namespace vigil::nav
