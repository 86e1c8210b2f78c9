#pragma once

#include "game/testing/scenario/judge.hpp"

namespace vigil::testing {

/// Finds an NPC who is alert or has somewhere to go, and achieves nothing for long.
class freeze_check {
public:
    /// Call it after every step.
    std::optional<violation> watch(const match::match& played);

    /// The NPC who has come nearest to failing it at the last look, and how near, from 0 to 1.
    struct suspect {
        world::actor_id who = world::actor_id::nobody;
        float share = 0;
    };
    suspect worst() const { return worst_; }

private:
    struct progress {
        /// It has stayed close to this place, and done nothing, since `achieved`.
        vec2 anchor;
        world::tick achieved = 0;
        /// For how much of that time it has wanted to be elsewhere, and when it last did.
        world::tick wanting = 0;
        world::tick last_wanted = world::long_ago;
        /// Where that was.
        vec2 wanted;
        /// It has had an enemy to fight near this place since `confronted`, and come this near to him.
        vec2 enemy;
        world::tick confronted = 0;
        float nearest = 0;
        /// When any NPC last attacked this actor or closed in. While one does, others may be waiting their
        /// turn.
        world::tick pressed = 0;
    };

    /// That of the NPC's target. The player stands for an enemy who is not known yet.
    world::tick& target_pressed(const match::match& played, world::actor_id who);
    void look_at_travel(const match::match& played, world::actor_id who, progress& own);
    void look_at_fight(const match::match& played, world::actor_id who, progress& own);

    std::vector<progress> actors_;
    suspect worst_;
};

} // namespace vigil::testing
