#pragma once

#include "game/match/match.hpp"
#include "game/testing/scenario/scenario.hpp"

#include <vigil/ai/observer.hpp>

#include <map>
#include <span>

namespace vigil::testing {

/// A clause being true of one actor in the last step.
struct occurrence {
    world::actor_id who = world::actor_id::nobody;
    /// Whether its event or the start or end of its node came in this step.
    bool starts = false;
    /// Where that came among the step's events, or among its node changes.
    std::size_t sequence = 0;
    /// Whether its node had been running and is now done, so that the state shows what came after it.
    bool is_over = false;
};

struct tree_place {
    world::actor_id who;
    ai::node_id node;

    friend auto operator<=>(tree_place, tree_place) = default;
};

/// Also of nobody, and of the director.
std::string actor_name(const world::state& now, world::actor_id who);

/// Null for the player, and for a clause that does not look at that NPC's tree.
const tree_terms* terms_for(const clause& what, const match::match& played, world::actor_id who);

/// Observes a match, and says of whom a clause was true in the last step. It keeps nothing from earlier
/// steps, and follows only the nodes that a scenario names.
class step_observer final : public ai::observer {
public:
    /// `also` hears every event of every NPC, unless it is null.
    step_observer(match::match& played, const scenario& tested, ai::observer* also = nullptr);
    step_observer(const step_observer&) = delete;
    step_observer& operator=(const step_observer&) = delete;
    ~step_observer() override;

    /// Call it before each step.
    void begin_step();

    const match::match& played() const { return played_; }
    const world::state& state() const { return played_.state(); }

    /// Sorted.
    std::span<const world::actor_id> members(const actor_set& of) const;

    /// Each of these replaces what `found` held. `who` is sorted.
    void find(const clause& what, std::span<const world::actor_id> who, std::vector<occurrence>& found) const;
    /// As `find`, for the clause's event or, lacking one, its node, whatever else it asks.
    void find_happenings(const clause& what, std::span<const world::actor_id> who,
                         std::vector<occurrence>& found) const;
    void find_living(std::span<const world::actor_id> who, std::vector<occurrence>& found) const;

    /// The nodes that were aborted in the last step, children before their parents.
    const std::vector<tree_place>& aborts() const { return aborts_; }

    ai::attention watches(ai::entity self) const override;
    void entered_together(const ai::node_batch& batch) override;
    void ticked_together(const ai::node_batch& batch) override;
    void aborted(const ai::node_event& event, const ai::reason& why) override;

private:
    struct node_change {
        ai::node_id node;
        node_change_kind kind;
        std::size_t sequence;
    };
    struct node_entry {
        ai::node_id node;
        std::size_t sequence;
    };
    /// What one NPC's followed nodes did in this step.
    struct tree_activity {
        /// Those that have yet to give a result, the innermost last.
        std::vector<node_entry> entries;
        std::vector<node_change> changes;
    };
    struct followed_tree {
        ai::tree tree;
        std::vector<bool> nodes;
    };
    struct membership {
        std::size_t actors_seen = 0;
        std::vector<world::actor_id> members;
    };

    void follow(const clause& what, const actor_set& subjects);
    bool follows(const ai::population& agents, ai::node_id node) const;
    tree_activity& activity_of(ai::entity self);
    void note_result(tree_activity& activity, ai::node_id node, ai::status result);
    void add_node_occurrences(const clause& what, world::actor_id who, std::vector<occurrence>& found) const;
    bool meets_conditions(const clause& what, world::actor_id who) const;
    bool meets_tree_conditions(const clause& what, world::actor_id who) const;

    match::match& played_;
    ai::observer* also_;
    std::vector<followed_tree> followed_;
    /// By placed actor, and one more for all who are spawned. Here and in `activities_`, the director has the
    /// place of the player, who has no tree.
    std::vector<bool> is_followed_;

    /// By actor.
    std::vector<tree_activity> activities_;
    std::vector<tree_place> aborts_;
    std::size_t sequence_ = 0;
    mutable std::map<const actor_set*, membership> memberships_;
};

} // namespace vigil::testing
