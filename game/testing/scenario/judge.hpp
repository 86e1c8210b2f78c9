#pragma once

#include "game/testing/scenario/step_observer.hpp"

#include <map>
#include <span>

namespace vigil::testing {

/// How a run fell short, and where to look.
struct violation {
    /// What happened instead.
    std::string found;
    world::tick when = 0;
    /// Whoever did the wrong thing, or else those who should have done the right one.
    std::vector<world::actor_id> who;
    /// What they did or left undone. Null when it is no clause's matter.
    const clause* about = nullptr;
    /// Whether the run never put it to the test.
    bool is_unjudged = false;
};

/// Follows one run for one expectation. A copy goes on from where the original is.
class judge {
public:
    /// The expectation must outlive it. With an actor, it judges that one alone.
    explicit judge(const expectation& expected, world::actor_id only = world::actor_id::nobody);

    world::actor_id only() const { return only_; }

    /// Call it after every step.
    void watch(const step_observer& seen);
    /// Whether nothing that happens from now on can change the verdict.
    bool is_settled(world::tick now) const;
    /// Whether something that must happen has not, and has only until that tick to, in a run that ends at
    /// `end`.
    bool is_overdue_by(world::tick when, world::tick end) const;
    /// Whether a stretch is under way that must not last too long.
    bool is_timing() const;
    /// Nothing if the expectation held, were the run to end now.
    std::optional<violation> verdict(const step_observer& seen) const;
    /// Why an expectation that passes when nothing happens had no tick to look at, if it had none.
    std::optional<violation> emptiness(const step_observer& seen) const;
    /// A number that differs as the run comes nearer to breaking the expectation.
    std::size_t stage() const;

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
    };
    /// The direction from the player to an NPC who did it.
    struct bearing {
        float radians;
        moment at;
    };

    static peak widest_angle(std::vector<bearing> bearings);

    std::span<const world::actor_id> subjects(const step_observer& seen) const;
    std::span<const world::actor_id> actors_of(const step_observer& seen, const clause& what) const;
    bool happens(const step_observer& seen, const clause& what);
    bool counts_for(const step_observer& seen, world::actor_id who);
    void watch_always(const step_observer& seen);
    void watch_order(const step_observer& seen);
    void watch_clause(const step_observer& seen);
    void watch_outside_window(const step_observer& seen);
    void measure_angle(const world::state& now);
    void measure_approach(const step_observer& seen);
    void count_occurrence(const world::state& now, world::actor_id who);
    void fail(const world::state& now, world::actor_id who, std::string found);

    std::optional<violation> outcome_verdict(const world::state& last) const;
    violation absence(const step_observer& seen) const;
    violation violation_at(std::string found, moment at) const;
    std::optional<violation> measured_verdict(const step_observer& seen) const;

    const expectation* expected_;
    world::actor_id only_;
    std::vector<occurrence> occurrences_;
    std::vector<occurrence> side_occurrences_;

    std::optional<world::tick> began_;
    bool ended_ = false;
    std::optional<world::tick> last_judged_;
    bool while_was_true_ = false;
    /// Set at once by what nothing later can put right.
    std::optional<violation> broken_;

    std::size_t count_ = 0;
    moment latest_;
    std::size_t step_ = 0;
    world::tick step_reached_ = 0;
    std::map<world::actor_id, stretch> stretches_;
    peak longest_;
    peak most_at_once_;
    peak widest_;
    /// Of what is over in an instant, which is compared across time.
    std::vector<bearing> bearings_;

    /// Near misses, for the report.
    std::optional<moment> too_early_;
    std::optional<moment> too_late_;
    std::optional<peak> closest_;
    std::string unmatched_event_;
};

} // namespace vigil::testing
