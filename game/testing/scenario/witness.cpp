#include "game/testing/scenario/witness.hpp"

#include "game/level/angles.hpp"
#include "game/npc/system.hpp"

#include <algorithm>

namespace vigil::testing {
namespace {

using world::actor_id;

constexpr float facing_tolerance = to_radians(20);

bool matches(const field_pattern& pattern, const world::event& happened) {
    return pattern.equal == happened.text || pattern.actor == happened.other ||
           (pattern.containing && happened.text.find(*pattern.containing) != std::string::npos) ||
           (pattern.amount && contains(*pattern.amount, happened.amount)) ||
           (pattern.place && pattern.place->contains(happened.at));
}

bool has_fields(const clause& what, const world::event& happened) {
    return std::all_of(what.with.begin(), what.with.end(), [&](const std::vector<field_pattern>& patterns) {
        return std::any_of(patterns.begin(), patterns.end(),
                           [&](const field_pattern& pattern) { return matches(pattern, happened); });
    });
}

bool faces(const world::actor& actor, float heading) {
    return std::abs(turn_between(angle_of(actor.facing), heading)) <= facing_tolerance;
}

} // namespace

witness::witness(match::match& played, std::span<const actor_id> explained, ai::observer* also)
    : journal([&played](ai::entity thing) { return played.state().names.at(thing.id); }), played_(played),
      explained_(explained), also_(also), trees_(played.state().actors.size()) {
    for (std::size_t index = 1; index < trees_.size(); ++index) {
        trees_[index].nodes.resize(played.npcs().population_of(world::actor_at(index)).tree().nodes().size());
    }
    played.observe(this);
}

witness::~witness() {
    played_.observe(nullptr);
}

void witness::begin_step() {
    for (auto& tree : trees_) {
        tree.changes.clear();
    }
    sequence_ = 0;
    restarting_.reset();
}

ai::attention witness::watches(ai::entity self) const {
    return std::binary_search(explained_.begin(), explained_.end(), world::actor_at(self.id))
               ? ai::attention::reasons
               : ai::attention::events;
}

void witness::entered_together(const ai::node_batch& batch) {
    for (const unsigned lane : ai::detail::each(batch.members)) {
        note_entry(batch.event(lane));
    }
    if (also_ != nullptr) {
        also_->entered_together(batch);
    }
}

void witness::ticked_together(const ai::node_batch& batch) {
    journal::ticked_together(batch);
    for (const unsigned lane : ai::detail::each(batch.members)) {
        note_result(batch.event(lane), batch.result(lane));
    }
    if (also_ != nullptr) {
        also_->ticked_together(batch);
    }
}

void witness::note_entry(const ai::node_event& event) {
    trees_[event.self.id].nodes[event.node].entered = sequence_++;
}

void witness::note_result(const ai::node_event& event, ai::status result) {
    auto& tree = trees_[event.self.id];
    auto& node = tree.nodes[event.node];
    if (!node.running && result != ai::status::failure) {
        tree.changes.push_back({event.node, node_change_kind::started, node.entered});
        if (is_restarting(event.self, event.node)) {
            restarting_ = {world::actor_at(event.self.id), event.node};
        }
    }
    node.running = result == ai::status::running;
    if (!node.running) {
        const auto kind =
            result == ai::status::success ? node_change_kind::success : node_change_kind::failure;
        tree.changes.push_back({event.node, kind, sequence_++});
    }
}

void witness::aborted(const ai::node_event& event, const ai::reason& why) {
    journal::aborted(event, why);
    auto& tree = trees_[event.self.id];
    tree.nodes[event.node].running = false;
    tree.changes.push_back({event.node, node_change_kind::aborted, sequence_++});
    if (also_ != nullptr) {
        also_->aborted(event, why);
    }
}

const tree_terms* witness::terms_for(const clause& what, actor_id who) const {
    return who == actor_id::player || what.terms.empty()
               ? nullptr
               : &what.terms[played_.level().npcs[world::index_of(who) - 1].tree];
}

void witness::find(const clause& what, std::span<const actor_id> who, std::vector<sighting>& found) const {
    if (what.event || what.has_node) {
        find_happenings(what, who, found);
    } else {
        find_living(who, found);
    }
    if (what.has_conditions()) {
        std::erase_if(found, [&](const sighting& each) { return !meets_conditions(what, each.who); });
    }
}

void witness::find_happenings(const clause& what, std::span<const actor_id> who,
                              std::vector<sighting>& found) const {
    found.clear();
    if (!what.event) {
        for (const actor_id actor : who) {
            add_node_sightings(what, actor, found);
        }
        std::sort(found.begin(), found.end(), [](const sighting& a, const sighting& b) {
            return std::pair(a.sequence, a.who) < std::pair(b.sequence, b.who);
        });
        return;
    }
    const auto& events = state().events;
    for (std::size_t index = 0; index < events.size(); ++index) {
        const auto& happened = events[index];
        // What nobody did, such as a door swinging shut, is seen when the clause is about everyone.
        const bool by_them = happened.who == actor_id::nobody
                                 ? who.size() == trees_.size()
                                 : std::binary_search(who.begin(), who.end(), happened.who);
        if (happened.kind == what.event && by_them && has_fields(what, happened)) {
            found.push_back({happened.who, true, index});
        }
    }
}

void witness::find_living(std::span<const actor_id> who, std::vector<sighting>& found) const {
    found.clear();
    for (const actor_id actor : who) {
        if (state()[actor].alive) {
            found.push_back({actor});
        }
    }
}

void witness::add_node_sightings(const clause& what, actor_id who, std::vector<sighting>& found) const {
    const auto* terms = terms_for(what, who);
    if (terms == nullptr) {
        return;
    }
    const auto& tree = trees_[world::index_of(who)];
    const std::size_t before = found.size();
    bool running = false;
    bool succeeded = false;
    for (const ai::node_id node : terms->nodes) {
        running = running || tree.nodes[node].running;
        for (const auto& change : tree.changes) {
            if (change.node == node && change.kind == what.result.value_or(node_change_kind::started)) {
                found.push_back({who, true, change.sequence});
            }
            succeeded = succeeded || (change.node == node && change.kind == node_change_kind::success);
        }
    }
    if (!what.result && (running || succeeded) && found.size() == before) {
        found.push_back({.who = who, .is_over = !running});
    }
}

bool witness::meets_conditions(const clause& what, actor_id who) const {
    if (who == actor_id::nobody) {
        return false;
    }
    const auto& actor = state()[who];
    const float gap = distance(actor.position, what.of.position(state()));
    return (!what.inside || what.inside->contains(actor.position)) &&
           (!what.outside || !what.outside->contains(actor.position)) &&
           (!what.within || (who != what.of.actor && gap <= *what.within)) &&
           (!what.beyond || gap > *what.beyond) && (!what.heading || faces(actor, *what.heading)) &&
           (!what.facing || faces(actor, angle_of(what.facing->position(state()) - actor.position))) &&
           (!what.speed || contains(*what.speed, length(actor.velocity))) &&
           (!what.health || contains(*what.health, actor.health)) && meets_tree_conditions(what, who);
}

bool witness::meets_tree_conditions(const clause& what, actor_id who) const {
    if (what.event && what.has_node) {
        std::vector<sighting> found;
        add_node_sightings(what, who, found);
        if (found.empty()) {
            return false;
        }
    }
    if (!what.holds && !what.has_when) {
        return true;
    }
    const auto* terms = terms_for(what, who);
    const auto& npcs = played_.npcs();
    if (terms == nullptr || !npcs.has_agent(who)) {
        return false;
    }
    if (what.holds) {
        const auto held = npcs.held_semaphores(who);
        if (std::find(held.begin(), held.end(), *what.holds) == held.end()) {
            return false;
        }
    }
    return !what.has_when ||
           (terms->when &&
            std::get<bool>(npcs.population_of(who).evaluate(*terms->when, npcs.agent_of(who), npcs.host())));
}

} // namespace vigil::testing
