#include "game/testing/scenario/step_observer.hpp"

#include "game/level/angles.hpp"
#include "game/npc/system.hpp"

#include <algorithm>
#include <bit>

namespace vigil::testing {
namespace {

using world::actor_id;

constexpr float facing_tolerance = to_radians(20);

bool matches(const field_pattern& pattern, const world::event& happened, const world::state& now) {
    return (world::index_of(happened.other) < now.names.size() &&
            pattern.newcomer == now.name_of(happened.other)) ||
           pattern.equal == happened.text || pattern.thing == happened.thing ||
           pattern.actor == happened.other ||
           (pattern.containing && happened.text.find(*pattern.containing) != std::string::npos) ||
           (pattern.amount && contains(*pattern.amount, happened.amount)) ||
           (pattern.place && pattern.place->contains(happened.at));
}

bool has_fields(const clause& what, const world::event& happened, const world::state& now) {
    return std::all_of(what.with.begin(), what.with.end(), [&](const std::vector<field_pattern>& patterns) {
        return std::any_of(patterns.begin(), patterns.end(),
                           [&](const field_pattern& pattern) { return matches(pattern, happened, now); });
    });
}

bool faces(const world::actor& actor, float heading) {
    return std::abs(turn_between(angle_of(actor.facing), heading)) <= facing_tolerance;
}

std::size_t slot_of(actor_id who) {
    return who == director ? 0 : world::index_of(who);
}

} // namespace

std::string actor_name(const world::state& now, actor_id who) {
    return who == actor_id::nobody ? "nobody" : npc::name_of(now, npc::entity_of(who));
}

const tree_terms* terms_for(const clause& what, const match::match& played, actor_id who) {
    if (who == actor_id::player) {
        return nullptr;
    }
    const auto found =
        std::ranges::find(what.terms, played.npcs().population_of(who).tree(), &tree_terms::tree);
    return found == what.terms.end() ? nullptr : &*found;
}

step_observer::step_observer(match::match& played, const scenario& tested, ai::observer* also)
    : played_(played), also_(also), is_followed_(played.level().npcs.size() + 2) {
    for (const expectation& expected : tested.expectations) {
        for (const clause& step : expected.steps) {
            follow(step, expected.who);
        }
        for (const auto* other : {&expected.since, &expected.until, &expected.during}) {
            if (*other) {
                follow(**other, expected.who);
            }
        }
    }
    played.observe(this);
}

step_observer::~step_observer() {
    played_.observe(nullptr);
}

void step_observer::follow(const clause& what, const actor_set& subjects) {
    if (!what.has_node) {
        return;
    }
    const actor_set& who = what.who ? *what.who : subjects;
    for (const actor_id actor : who.placed) {
        is_followed_[slot_of(actor)] = true;
    }
    is_followed_.back() = is_followed_.back() || who.takes_spawned;
    for (const tree_terms& terms : what.terms) {
        auto found = std::ranges::find(followed_, terms.tree, &followed_tree::tree);
        if (found == followed_.end()) {
            found = followed_.insert(found, {terms.tree, std::vector<bool>(terms.tree.nodes().size())});
        }
        for (const ai::node_id node : terms.nodes) {
            found->nodes[node] = true;
        }
    }
}

void step_observer::begin_step() {
    for (auto& activity : activities_) {
        activity.entries.clear();
        activity.changes.clear();
    }
    aborts_.clear();
    sequence_ = 0;
}

ai::attention step_observer::watches(ai::entity self) const {
    const bool is_followed = is_followed_[std::min(slot_of(npc::actor_of(self)), is_followed_.size() - 1)];
    return also_ != nullptr || is_followed ? ai::attention::events : ai::attention::aborts;
}

bool step_observer::follows(const ai::population& agents, ai::node_id node) const {
    return std::ranges::any_of(followed_, [&](const followed_tree& each) {
        return node < each.nodes.size() && each.nodes[node] && each.tree == agents.tree();
    });
}

step_observer::tree_activity& step_observer::activity_of(ai::entity self) {
    const std::size_t slot = slot_of(npc::actor_of(self));
    activities_.resize(std::max(activities_.size(), slot + 1));
    return activities_[slot];
}

void step_observer::entered_together(const ai::node_batch& batch) {
    for (std::uint64_t lanes = follows(batch.agents, batch.node) ? batch.members : 0; lanes != 0;
         lanes &= lanes - 1) {
        activity_of(batch.event(static_cast<unsigned>(std::countr_zero(lanes))).self)
            .entries.push_back({batch.node, sequence_++});
    }
    if (also_ != nullptr) {
        also_->entered_together(batch);
    }
}

void step_observer::ticked_together(const ai::node_batch& batch) {
    for (std::uint64_t lanes = follows(batch.agents, batch.node) ? batch.members : 0; lanes != 0;
         lanes &= lanes - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
        note_result(activity_of(batch.event(lane).self), batch.node, batch.result(lane));
    }
    if (also_ != nullptr) {
        also_->ticked_together(batch);
    }
}

void step_observer::note_result(tree_activity& activity, ai::node_id node, ai::status result) {
    auto& [entries, changes] = activity;
    if (!entries.empty() && entries.back().node == node) {
        if (result != ai::status::failure) {
            changes.push_back({node, node_change_kind::started, entries.back().sequence});
        }
        entries.pop_back();
    }
    if (result != ai::status::running) {
        const auto kind =
            result == ai::status::success ? node_change_kind::success : node_change_kind::failure;
        changes.push_back({node, kind, sequence_++});
    }
}

void step_observer::aborted(const ai::node_event& event, const ai::reason& why) {
    if (event.self.id < state().actors.size()) {
        aborts_.push_back({world::actor_at(event.self.id), event.node});
    }
    if (follows(event.agents, event.node)) {
        activity_of(event.self).changes.push_back({event.node, node_change_kind::aborted, sequence_++});
    }
    if (also_ != nullptr) {
        also_->aborted(event, why);
    }
}

std::span<const actor_id> step_observer::members(const actor_set& of) const {
    const std::size_t first_spawned = played_.level().npcs.size() + 1;
    if (!of.takes_spawned || state().actors.size() == first_spawned) {
        return of.placed;
    }
    auto& [actors_seen, members] = memberships_[&of];
    if (actors_seen == 0) {
        actors_seen = first_spawned;
        members = of.placed;
    }
    for (; actors_seen < state().actors.size(); ++actors_seen) {
        const actor_id who = world::actor_at(actors_seen);
        if ((of.names.empty() || std::ranges::count(of.names, state().name_of(who)) > 0) &&
            (!of.squad || of.squad == played_.minds().squad_of(who).named) &&
            (!of.faction || of.faction == static_cast<std::uint32_t>(state()[who].faction)) &&
            (!of.type || played_.level().types[*of.type].name == played_.type_of(who).name)) {
            members.push_back(who);
        }
    }
    return members;
}

void step_observer::find(const clause& what, std::span<const actor_id> who,
                         std::vector<occurrence>& found) const {
    if (what.event || what.has_node) {
        find_happenings(what, who, found);
    } else {
        find_living(who, found);
    }
    if (what.has_conditions()) {
        std::erase_if(found, [&](const occurrence& each) { return !meets_conditions(what, each.who); });
    }
}

void step_observer::find_happenings(const clause& what, std::span<const actor_id> who,
                                    std::vector<occurrence>& found) const {
    found.clear();
    if (!what.event) {
        for (const actor_id actor : who) {
            add_node_occurrences(what, actor, found);
        }
        std::sort(found.begin(), found.end(), [](const occurrence& a, const occurrence& b) {
            return std::pair(a.sequence, a.who) < std::pair(b.sequence, b.who);
        });
        return;
    }
    const auto& events = state().events;
    for (std::size_t index = 0; index < events.size(); ++index) {
        const auto& happened = events[index];
        // What no actor did, such as a door swinging shut, is seen when the clause is about everyone or the
        // director.
        const bool is_directors = !who.empty() && who.front() == director;
        const bool by_them = happened.who == actor_id::nobody
                                 ? is_directors || who.size() == state().actors.size()
                                 : std::binary_search(who.begin(), who.end(), happened.who);
        if (happened.kind == what.event && by_them && has_fields(what, happened, state())) {
            found.push_back({is_directors ? director : happened.who, true, index});
        }
    }
}

void step_observer::find_living(std::span<const actor_id> who, std::vector<occurrence>& found) const {
    found.clear();
    for (const actor_id actor : who) {
        if (actor == director || state()[actor].alive) {
            found.push_back({actor});
        }
    }
}

void step_observer::add_node_occurrences(const clause& what, actor_id who,
                                         std::vector<occurrence>& found) const {
    const auto* terms = terms_for(what, played_, who);
    if (terms == nullptr) {
        return;
    }
    const auto& npcs = played_.npcs();
    const auto changes = slot_of(who) < activities_.size() ? std::span(activities_[slot_of(who)].changes)
                                                           : std::span<const node_change>();
    const std::size_t before = found.size();
    bool running = false;
    bool succeeded = false;
    for (const ai::node_id node : terms->nodes) {
        running =
            running || (npcs.has_agent(who) && npcs.population_of(who).is_running(npcs.agent_of(who), node));
        for (const auto& change : changes) {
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

bool step_observer::meets_conditions(const clause& what, actor_id who) const {
    if (who == actor_id::nobody) {
        return false;
    }
    if (!what.needs_body()) {
        return meets_tree_conditions(what, who);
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

bool step_observer::meets_tree_conditions(const clause& what, actor_id who) const {
    if (what.event && what.has_node) {
        std::vector<occurrence> found;
        add_node_occurrences(what, who, found);
        if (found.empty()) {
            return false;
        }
    }
    if (!what.holds && !what.has_when) {
        return true;
    }
    const auto* terms = terms_for(what, played_, who);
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
