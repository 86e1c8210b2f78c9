#pragma once

#include "game/testing/hunt/dice.hpp"
#include "game/testing/hunt/scripted_run.hpp"

#include <unordered_map>

namespace vigil::testing {

/// One thing that can be new about a moment of a match.
struct situation {
    /// Each kind gets its own share of the search, however many situations it has.
    enum class kind : std::uint8_t { place, progress, behaviour, knowledge, things, pressure };

    kind is = kind::place;
    std::uint64_t key = 0;
    /// How much more than others of its kind it is worth going back to.
    double promise = 1;
};

/// The player's place and progress, the NPCs' moods and branches, the things' states, and how near the rules
/// are to breaking.
void add_situations(const scripted_run& run, std::vector<situation>& found);

/// A checkpoint, with what it is an example of.
struct visit {
    /// Null where the moment was not worth keeping, and is only counted.
    std::shared_ptr<const checkpoint> from;
    std::vector<situation> situations;
    /// Of two visits to a situation, the higher is the better to go on from.
    double merit = 0;
};

/// The healthier, earlier and better hidden, and the shorter its script, the higher.
double merit_of(const scripted_run& run);

/// The best checkpoint for each situation that has been met. Any number of threads may use a const one.
class archive {
public:
    bool would_keep(const visit& offered) const;
    void add(const visit& offered);

    /// Promising situations that have seldom been met or gone back to are the likeliest. Null stands for the
    /// start.
    std::shared_ptr<const checkpoint> choose(dice& chance);

    std::size_t size() const { return places_.size(); }

private:
    struct entry {
        std::shared_ptr<const checkpoint> from;
        double merit = 0;
        double promise = 1;
        double times_chosen = 0;
        double times_met = 1;
    };

    /// By `situation::kind`.
    std::array<std::vector<entry>, 6> entries_;
    /// Where each key is among the entries of its kind.
    std::unordered_map<std::uint64_t, std::size_t> places_;
    /// The memory of the checkpoints that are held.
    std::size_t bytes_ = 0;
};

} // namespace vigil::testing
