#pragma once

#include "game/level/definition.hpp"
#include "game/world/state.hpp"

#include <string>
#include <vector>

namespace vigil::testing {

/// Follows a match and draws it: the level, everyone's track, and what happened where.
class plot {
public:
    /// Call it with the first state and after every step.
    void record(const world::state& now);

    /// `last` is the state that was recorded last.
    std::string svg(const level::definition& level, const world::state& last) const;

    struct track_point {
        vec2 at;
        /// On the way to this point.
        bool hurried = false;
    };
    struct mark {
        world::tick when = 0;
        world::event happened;
    };

private:
    std::vector<std::vector<track_point>> tracks_;
    std::vector<mark> marks_;
    std::size_t point_count_ = 0;
    /// A picture has room for only so much, so a very long run is drawn up to here.
    world::tick recorded_until_ = 0;
};

} // namespace vigil::testing
