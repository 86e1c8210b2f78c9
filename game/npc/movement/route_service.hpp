#pragma once

#include "game/npc/movement/mover.hpp"
#include "game/world/state.hpp"
#include "game/world/state_fields.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

namespace vigil::npc {

/// Makes routes for movers, first come first served, within a counted budget for each tick. Many who head
/// for one far place share a distance field.
class route_service {
public:
    void request(world::actor_id who, mover& asking);

    /// Routes go round the tiles on which these stand, where those are too narrow to share.
    void note_fixed_bodies(const nav::terrain& land, std::span<const vec2> places);

    /// Serves requests until this tick's budget is spent, and makes each mover served due to steer.
    void serve(const world::state& current, std::span<mover> movers, std::span<world::tick> due);

    std::size_t fields_in_use() const;

private:
    /// A far goal that was asked for lately. Its field, if it has earned one, follows from these numbers.
    struct popular_goal {
        nav::tile at;
        std::uint32_t requests = 0;
        std::uint32_t field_size = 0;
        world::tick asked = world::long_ago;
        /// The field fell short of somebody.
        bool must_grow = false;
    };

    struct tools;

    /// Memory for the searches, on which no result depends. A copy starts without any.
    class workspace {
    public:
        workspace();
        workspace(const workspace&);
        workspace& operator=(const workspace&);
        ~workspace();
        tools& get();
        static std::size_t bytes() { return 0; }

    private:
        std::unique_ptr<tools> tools_;
    };

    static constexpr std::size_t popular_goal_count = 6;

    std::size_t plan(const world::state& current, vec2 from, world::key_set keys, mover& asking);
    std::size_t mend(const nav::grid& map, vec2 from, world::key_set keys, mover& asking);
    std::size_t go_round_plugs(const nav::grid& map, vec2 from, world::key_set keys, const mover& asking);
    bool descend_field(const world::state& current, vec2 from, vec2 goal);
    void grow_fields(const world::state& current);

    std::deque<world::actor_id> queue_;
    /// Work done beyond earlier ticks' budgets.
    std::int64_t debt_ = 0;
    std::array<popular_goal, popular_goal_count> popular_{};
    /// The gaps that somebody immovable stands in, sorted.
    std::vector<nav::cell> plugs_;
    workspace workspace_;

    VIGIL_STATE_FIELDS(queue_, debt_, popular_, plugs_, workspace_)
};

} // namespace vigil::npc
