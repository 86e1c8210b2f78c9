#pragma once

#include "game/testing/scenario/witness.hpp"

#include <map>
#include <span>

namespace vigil::testing {

/// How a run fell short, and where to look.
struct shortfall {
    /// What happened instead.
    std::string found;
    world::tick when = 0;
    /// Whoever did the wrong thing, or else those who should have done the right one.
    std::vector<world::actor_id> who;
    /// What they did or left undone. Null when it is no clause's matter.
    const clause* about = nullptr;
};

/// Follows one run for one expectation and one set of actors.
class judge {
public:
    /// Both must outlive it.
    judge(const expectation& expected, std::span<const world::actor_id> who);

    std::span<const world::actor_id> actors() const { return who_; }

    /// Call it after every step.
    void watch(const witness& seen);
    /// Nothing if the expectation held. `last` is the final state.
    std::optional<shortfall> verdict(const world::state& last) const;

private:
    struct moment {
        world::tick when = 0;
        world::actor_id who = world::actor_id::nobody;
    };
    /// The highest value that a measure has reached.
    struct peak {
        double value = 0;
        moment at;

        void raise(double reached, moment now) {
            if (reached > value) {
                *this = {reached, now};
            }
        }
    };
    struct stretch {
        world::tick first = 0;
        world::tick last = world::long_ago;
        /// From the player, each time that the actor did something momentary.
        std::vector<vec2> bearings;
    };

    std::span<const world::actor_id> actors_of(const clause& what) const;
    bool happens(const witness& seen, const clause& what);
    bool counts_for(const witness& seen, world::actor_id who);
    void watch_always(const witness& seen);
    void watch_order(const witness& seen);
    void watch_clause(const witness& seen);
    void watch_outside_window(const witness& seen);
    void measure_angle(const world::state& now);
    void measure_approach(const world::state& now);
    void count_occurrence(const world::state& now, world::actor_id who);
    void fail(const world::state& now, world::actor_id who, std::string found);

    std::optional<shortfall> outcome_verdict(const world::state& last) const;
    shortfall absence(const world::state& last) const;
    shortfall short_of(std::string found, moment at) const;

    const expectation* expected_;
    std::span<const world::actor_id> who_;
    std::vector<sighting> sightings_;
    std::vector<sighting> side_sightings_;

    std::optional<world::tick> began_;
    bool ended_ = false;
    std::optional<world::tick> last_judged_;
    /// Set at once by what nothing later can put right.
    std::optional<shortfall> broken_;

    std::size_t count_ = 0;
    moment latest_;
    std::size_t step_ = 0;
    world::tick step_reached_ = 0;
    std::map<world::actor_id, stretch> stretches_;
    peak longest_;
    peak most_at_once_;
    peak widest_;

    /// Near misses, for the report.
    std::optional<moment> too_early_;
    std::optional<moment> too_late_;
    std::optional<peak> closest_;
    std::string unmatched_event_;
};

} // namespace vigil::testing
