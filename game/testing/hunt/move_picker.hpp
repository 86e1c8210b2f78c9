#pragma once

#include "game/nav/route_finder.hpp"
#include "game/testing/hunt/dice.hpp"
#include "game/testing/hunt/moves.hpp"

namespace vigil::testing {

/// How the player plays for a while. Any mix of moves ends in a fight, and much happens only without one.
enum class temper : std::uint8_t {
    /// Takes no notice of what is in the level, and picks any move to any tile.
    blind,
    bold,
    /// Keeps out of sight and earshot, and lies low after each deed.
    careful,
    /// The same, once it has crept up on somebody and struck.
    stalking,
    /// Only lies low, so that what has been done has its consequences.
    patient
};

/// Makes up a player's moves, one after another.
class move_picker {
public:
    /// It is apt to repeat the last deed in the script `so_far`.
    move_picker(const hunting_ground& ground, move_set allowed, temper manner, const script& so_far,
                std::uint64_t seed);

    /// Nothing when no allowed move makes sense. With `hold_still` it prefers to stand.
    std::optional<level::script_step> next(const world::state& now, bool hold_still);

private:
    /// What it walks towards, over several moves.
    enum class aim : std::uint8_t {
        goal,
        anywhere,
        nearby,
        landmark,
        named,
        npc,
        behind_npc,
        between_npcs,
        crate,
        thing,
        hideout
    };

    bool makes_sense(level::step_kind kind, const world::state& now) const;
    double liking_for(level::step_kind kind, const world::state& now, bool is_on_its_way) const;
    double caution_for(level::step_kind kind, const world::state& now) const;
    void take_new_aim(const world::state& now);
    void find_hideout(const world::state& now);
    world::actor_id pick_quarry(const world::state& now);
    level::script_step stalk(const world::state& now);
    vec2 destination(const world::state& now) const;
    vec2 next_leg(const world::state& now, float longest, float nerve);
    vec2 target_for(level::step_kind kind, const world::state& now);
    vec2 point_near(vec2 centre, float range);
    /// The nearer ones are likelier.
    world::actor_id pick_npc(const world::state& now, world::actor_id besides = world::actor_id::nobody);

    const hunting_ground* ground_;
    move_set allowed_;
    temper temper_;
    dice dice_;
    nav::route_finder routes_;

    /// A move that it makes far more often than others do, since many faults need one thing done again and
    /// again.
    level::step_kind habit_;
    std::optional<aim> aim_;
    /// Whether it has just come to a thing, to use it.
    bool has_come_to_use_ = false;
    bool is_lying_low_;
    /// The most exposure that it walks into, unless it is bold.
    float nerve_;
    world::actor_id quarry_ = world::actor_id::nobody;
    level::step_kind gait_ = level::step_kind::walk;
    /// The way of standing that changes the least.
    level::step_kind stance_ = level::step_kind::wait;
    vec2 place_;
    std::array<world::actor_id, 2> npcs_{};
};

} // namespace vigil::testing
