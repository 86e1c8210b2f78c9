#pragma once

#include "game/match/match.hpp"
#include "game/testing/scenario/expectation.hpp"

#include <vigil/ai/journal.hpp>

#include <span>

namespace vigil::testing {

/// A clause being true of one actor in the last step.
struct sighting {
    world::actor_id who = world::actor_id::nobody;
    /// Whether its event or the start or end of its node came in this step.
    bool starts = false;
    /// Where that came among the step's events, or among its node changes.
    std::size_t sequence = 0;
    /// Whether its node had been running and is now done, so that the state shows what came after it.
    bool is_over = false;
};

/// Observes a match, and says of whom a clause was true in the last step.
class witness final : public ai::journal {
public:
    struct restart {
        world::actor_id who;
        ai::node_id node;
    };

    /// It keeps reasons for the `explained` alone. `also` hears every event too, unless it is null.
    witness(match::match& played, std::span<const world::actor_id> explained, ai::observer* also);
    witness(const witness&) = delete;
    witness& operator=(const witness&) = delete;
    ~witness() override;

    /// Call it before each step.
    void begin_step();

    const match::match& played() const { return played_; }
    const world::state& state() const { return played_.state(); }

    /// Each of these replaces what `found` held. `who` is sorted.
    void find(const clause& what, std::span<const world::actor_id> who, std::vector<sighting>& found) const;
    /// As `find`, for the clause's event or, lacking one, its node, whatever else it asks.
    void find_happenings(const clause& what, std::span<const world::actor_id> who,
                         std::vector<sighting>& found) const;
    void find_living(std::span<const world::actor_id> who, std::vector<sighting>& found) const;

    /// Null for the player, and for a clause that does not look at trees.
    const tree_terms* terms_for(const clause& what, world::actor_id who) const;

    /// The outermost node that the last step found being restarted on every tick.
    const std::optional<restart>& restarting() const { return restarting_; }

    ai::attention watches(ai::entity self) const override;
    void entered_together(const ai::node_batch& batch) override;
    void ticked_together(const ai::node_batch& batch) override;
    void note_entry(const ai::node_event& event);
    void note_result(const ai::node_event& event, ai::status result);
    void aborted(const ai::node_event& event, const ai::reason& why) override;

private:
    struct node_change {
        ai::node_id node;
        node_change_kind kind;
        std::size_t sequence;
    };
    struct node_status {
        std::size_t entered = 0;
        bool running = false;
    };
    struct tree_status {
        std::vector<node_status> nodes;
        std::vector<node_change> changes;
    };

    void add_node_sightings(const clause& what, world::actor_id who, std::vector<sighting>& found) const;
    bool meets_conditions(const clause& what, world::actor_id who) const;
    bool meets_tree_conditions(const clause& what, world::actor_id who) const;

    match::match& played_;
    std::span<const world::actor_id> explained_;
    ai::observer* also_;
    /// By actor.
    std::vector<tree_status> trees_;
    std::size_t sequence_ = 0;
    std::optional<restart> restarting_;
};

} // namespace vigil::testing
