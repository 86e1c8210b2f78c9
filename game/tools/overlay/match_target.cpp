#include "game/tools/overlay/match_target.hpp"

#include "game/match/event_log.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace vigil::tools {
namespace {

using world::actor_id;

/// Long enough for the results that are still fading from the tree.
constexpr world::tick warm_up = 2 * world::ticks_per_second;

/// With more actors, replaying so much for a new selection would be felt as a stall. The next tick fills its
/// tree in.
constexpr std::size_t most_actors_to_replay_live = 100;

/// About ten minutes of the demo. The rest of a longer recording fills the timeline as it is played.
constexpr std::size_t most_actor_ticks_surveyed = 400'000;

/// The NPCs of a crowd are looked at in turn.
constexpr std::size_t npcs_per_tick = 64;

std::optional<ai::branch_history::mark_kind> mark_for(world::event_kind kind) {
    using enum world::event_kind;
    using mark = ai::branch_history::mark_kind;
    switch (kind) {
    case noise:
    case wind_up:
    case impact:
    case door_opened:
    case door_closed:
    case awareness:
    case role:
    case called_out:
        return std::nullopt;
    case death:
    case takedown:
        return mark::ending;
    case spotted:
    case alarm:
    case found_body:
        return mark::warning;
    case hit:
        return mark::harm;
    case picked_up:
    case trade:
        return mark::gain;
    default:
        return mark::note;
    }
}

std::string describe_event(const world::state& current, const world::event& happened) {
    const match::event_declaration& declared = match::declaration_of(happened.kind);
    std::string words(declared.name);
    std::replace(words.begin(), words.end(), '_', ' ');
    if (happened.who != actor_id::nobody) {
        words = fmt::format("{}: {}", current.name_of(happened.who), words);
    }
    if (!declared.text.empty() && !happened.text.empty()) {
        words += fmt::format(" “{}”", happened.text);
    }
    if (!declared.other.empty() && happened.other != actor_id::nobody) {
        words += fmt::format(", {} {}", declared.other, current.name_of(happened.other));
    }
    if (!declared.amount.empty()) {
        words += fmt::format(", {} {:g}", declared.amount, happened.amount);
    }
    return words;
}

ai::active_branch branch_in(const ai::population& agents, ai::agent_id agent) {
    return ai::find_active_branch(agents.tree(), [&](ai::node_id node) {
        return agents.contains(agent) && agents.is_running(agent, node);
    });
}

/// A recording has each running node's name or, lacking one, its type. The tree tells which.
ai::active_branch branch_in(const ai::tree& behaviour, const match::branch* then) {
    ai::active_branch found;
    if (then == nullptr || then->active.empty()) {
        return found;
    }
    for (const std::string& label : std::span(then->active).subspan(1)) {
        if (std::ranges::count(behaviour.nodes(), label, &ai::node_info::name) > 0) {
            (found.outer.empty() ? found.outer : found.inner) = label;
        }
    }
    found.inner_is_named = !found.inner.empty();
    if (!found.inner_is_named) {
        (found.outer.empty() ? found.outer : found.inner) = then->active.back();
    }
    return found;
}

} // namespace

ai::active_branch active_branch_of(const match::match& played, actor_id who,
                                   const match::transcript* recorded) {
    const ai::population& agents = played.npcs().population_of(who);
    return recorded != nullptr ? branch_in(agents.tree(), recorded->branch_at(who, played.now()))
                               : branch_in(agents, played.npcs().agent_of(who));
}

match_target::match_target(match::session& session) : session_(session) {
    session_.add_listener(*this);
    survey_future();
    session_.observe(this);
}

match_target::~match_target() {
    session_.observe(nullptr);
    session_.remove_listener(*this);
}

void match_target::survey_future() {
    const world::tick start = session_.now();
    const auto affordable =
        static_cast<world::tick>(most_actor_ticks_surveyed / played().state().actors.size());
    if (start < session_.last_tick()) {
        session_.seek(std::min(session_.last_tick(), start + affordable));
        session_.seek(start);
    }
}

actor_id match_target::actor_of(ai::entity self) const {
    return npc::actor_in(played().state(), self);
}

ai::entity match_target::most_involved() const {
    const world::state& state = played().state();
    const auto involvement = [&](actor_id who) {
        return std::tuple(state[who].alive, played().minds()[who].mood,
                          -distance_squared(state[who].position, state.player().position));
    };
    actor_id best = actor_id::nobody;
    for (std::size_t index = 1; index < state.actors.size(); ++index) {
        if (best == actor_id::nobody || involvement(world::actor_at(index)) > involvement(best)) {
            best = world::actor_at(index);
        }
    }
    return npc::entity_of(best == actor_id::nobody ? played().npcs().directors().front() : best);
}

std::vector<ai::entity> match_target::agents() const {
    std::vector<ai::entity> all;
    for (std::size_t index = 1; index < played().state().actors.size(); ++index) {
        all.push_back(npc::entity_of(world::actor_at(index)));
    }
    for (const actor_id director : played().npcs().directors()) {
        all.push_back(npc::entity_of(director));
    }
    return all;
}

std::string match_target::name_of(ai::entity thing) const {
    std::string name = npc::name_of(played().state(), thing);
    return name.empty() ? to_string(ai::value{thing}) : name;
}

actor_id match_target::agent_id_of(ai::entity self) const {
    if (npc::is_a(npc::entity_kind::director, self)) {
        for (const actor_id director : played().npcs().directors()) {
            if (npc::entity_of(director) == self) {
                return director;
            }
        }
    }
    return actor_of(self);
}

ai::live_target::agent_link match_target::find(ai::entity self) const {
    const actor_id who = agent_id_of(self);
    if (who == actor_id::nobody || who == actor_id::player) {
        return {};
    }
    return {&played().npcs().population_of(who), played().npcs().agent_of(who)};
}

ai::const_host_ref match_target::host() const {
    return played().npcs().host();
}

void match_target::force(ai::entity self, ai::node_id node, std::optional<ai::status> result) {
    const match::forced given =
        result == ai::status::success ? match::forced::success : match::forced::failure;
    session_.apply(match::force_result{agent_id_of(self), node, result ? given : match::forced::no});
}

bool match_target::set(ai::entity self, ai::key_id key, const json::value& written) {
    return session_.apply(match::set_blackboard{agent_id_of(self), tree_of(self)->keys()[key].name, written});
}

void match_target::watch(ai::entity self) {
    live_target::watch(self);
    if (tree_of(self) != nullptr && (session_.paused() || played().over() ||
                                     played().state().actors.size() <= most_actors_to_replay_live)) {
        session_.seek(session_.now(), warm_up);
    }
}

ai::debug_clock match_target::clock() const {
    return {world::to_seconds(session_.first_tick()), played().seconds(),
            world::to_seconds(session_.last_tick())};
}

void match_target::seek_tick(world::tick target) {
    target = std::clamp(target, session_.first_tick(), session_.last_tick());
    if (target != session_.now()) {
        // The journal is warm already for a move forwards through steps that it sees.
        const bool follows_on = target > session_.now() && target - session_.now() <= warm_up;
        session_.seek(target, follows_on ? target - session_.now() : warm_up);
    }
}

void match_target::seek(double time) {
    seek_tick(static_cast<world::tick>(std::floor(time * world::ticks_per_second + 1e-3)));
}

void match_target::step(int ticks) {
    seek_tick(session_.now() + std::min(ticks, 0));
    for (has_stopped_ = false; ticks > 0 && !has_stopped_; --ticks) {
        session_.step();
    }
}

void match_target::add_to_history(ai::entity self) {
    const auto [agents, agent] = find(self);
    if (agents == nullptr) {
        return;
    }
    const actor_id who = actor_of(self);
    const match::transcript* const recorded = session_.as_recorded();
    // A recording does not tell what the director ran.
    if (recorded != nullptr ? who == actor_id::nobody || !played().state()[who].alive
                            : !agents->contains(agent)) {
        history_.add_stop(self, played().seconds());
    } else if (recorded != nullptr) {
        const ai::active_branch then = active_branch_of(played(), who, recorded);
        history_.add_tick(self, played().seconds(),
                          then.outer.empty() ? ai::status::success : ai::status::running, then,
                          static_cast<std::uint8_t>(played().minds()[who].mood));
    } else if (const std::optional<ai::status> result = agents->result(agent)) {
        // On a level with nothing to win the shipped director always fails, which is no fault to point out.
        if (who == actor_id::nobody && !played().level().director.is_own && result == ai::status::failure) {
            return;
        }
        history_.add_tick(self, played().seconds(), *result, branch_in(*agents, agent),
                          who == actor_id::nobody ? 0
                                                  : static_cast<std::uint8_t>(played().minds()[who].mood));
    }
}

void match_target::stepped(const match::match& played, bool seeking) {
    has_stopped_ = stop_at_breakpoint(seeking);
    if (played.now() <= known_until_) {
        return;
    }
    known_until_ = played.now();
    const auto add_unless_watched = [&](actor_id who) {
        if (npc::entity_of(who) != watched()) {
            add_to_history(npc::entity_of(who));
        }
    };
    const std::size_t actors = played.state().actors.size();
    const std::size_t stride = 1 + actors / npcs_per_tick;
    for (std::size_t index = 1 + static_cast<std::size_t>(played.now()) % stride; index < actors;
         index += stride) {
        add_unless_watched(world::actor_at(index));
    }
    for (const actor_id director : played.npcs().directors()) {
        add_unless_watched(director);
    }
    add_to_history(watched());
    for (const world::event& happened : played.events()) {
        if (const auto kind = mark_for(happened.kind)) {
            history_.add_mark({played.seconds(), *kind, describe_event(played.state(), happened)});
        }
    }
}

void match_target::future_changed(const match::match& played) {
    known_until_ = std::min(known_until_, played.now());
    history_.forget_after(played.seconds());
}

void match_target::restarted(const match::match& /*played*/) {
    history_ = {};
    known_until_ = 0;
    clear_journal();
    take_hit();
}

} // namespace vigil::tools
