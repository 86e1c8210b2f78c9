#pragma once

#include "game/match/history/timeline.hpp"
#include "game/match/history/transcript.hpp"

namespace vigil::match {

struct decision {
    /// Its named nodes and leaves, as in `Chase > Pursue > move_to`.
    std::string branch;
    /// Why the tree ran that, and not what it ran in the other match.
    std::string reason;
};

struct differing_decision {
    tick when = 0;
    world::actor_id who = world::actor_id::nobody;
    decision before;
    decision after;
};

/// How a match went before something was changed in its past, and where it first goes another way. It plays
/// both ways on matches of its own, a little at a time.
class comparison {
public:
    /// Both timelines lead through `start`. `after` must outlive it, and may only grow meanwhile.
    comparison(const match& played, std::shared_ptr<const snapshot> start,
               std::shared_ptr<const timeline> before, const timeline& after);

    /// Does about a frame's worth. Returns whether there was anything to do.
    bool work();

    /// The tick of the change.
    tick from() const { return from_; }
    const std::shared_ptr<const timeline>& inputs_before() const { return inputs_before_; }
    /// The actors' tracks, as far as it has got.
    const transcript& before() const { return tracks_; }
    const std::optional<differing_decision>& first_difference() const { return difference_; }

private:
    /// One of the two ways.
    struct replay {
        replay(const match& like, std::shared_ptr<const snapshot> start, const timeline& given);
        bool can_step() const { return !played.over() && played.now() < inputs.end(); }
        void step();

        match played;
        const timeline& inputs;
        /// The last one before the present tick.
        std::shared_ptr<const snapshot> saved;
    };

    void look_for_difference();

    tick from_;
    std::shared_ptr<const timeline> inputs_before_;
    replay before_;
    replay after_;
    transcript tracks_;
    std::optional<differing_decision> difference_;
};

} // namespace vigil::match
