#include "game/tools/inspection/inspection.hpp"

#include "game/npc/state.hpp"

#include <fmt/core.h>

#include <algorithm>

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

} // namespace

inspection::inspection(match::session& session)
    : session_(session), journal_([this](ai::entity thing) { return name_of(thing); }),
      reloads_seen_(session.reload_count()) {
    session_.add_listener(*this);
    survey_future();
    session_.observe(this);
}

void inspection::survey_future() {
    const world::tick start = session_.now();
    const auto affordable = static_cast<world::tick>(most_actor_ticks_surveyed / state().actors.size());
    if (start < session_.last_tick()) {
        session_.seek(std::min(session_.last_tick(), start + affordable));
        session_.seek(start);
        expect_reload();
    }
}

inspection::~inspection() {
    session_.observe(nullptr);
    session_.remove_listener(*this);
}

bool inspection::update() {
    announce_reloads();
    const std::optional<breakpoint_hit> hit = std::exchange(hit_, std::nullopt);
    if (!hit) {
        if (stopped_at_ && !is_at_breakpoint()) {
            stopped_at_.reset();
            news_.pin({});
        }
        return false;
    }
    select(hit->who);
    choose(hit->node);
    stopped_at_ = session_.now();
    news_.pin(fmt::format("Breakpoint: {}’s {} {}. F5 plays on.", selected_name(),
                          selected_tree().tree()[hit->node].label(), words_for(hit->moment)));
    return true;
}

void inspection::announce_reloads() {
    if (std::exchange(reloads_seen_, session_.reload_count()) == session_.reload_count()) {
        return;
    }
    const auto& problems = session_.problems().all();
    if (problems.empty() || session_.problems().has_errors()) {
        news_.announce("Reloaded");
    } else {
        news_.announce("Reloaded, with a warning: " + problems.front().cause, palette::warning);
    }
}

actor_id inspection::selected() const {
    return world::index_of(selected_) < state().actors.size() ? selected_ : actor_id::nobody;
}

const ai::journal& inspection::journal() const {
    static const ai::journal empty;
    return has_selection() && journal_tree_ == selected_tree().tree() ? journal_ : empty;
}

std::string inspection::why(ai::node_id node) const {
    const npc_tree running = selected_tree();
    if (!running.is_live()) {
        return fmt::format("not running: {} is down", selected_name());
    }
    if (session_.paused() && !running.is_running(node) && !journal().is_fresh(running.self, 0)) {
        return "this tree has had no tick yet; F7 runs one";
    }
    // A subtree only stands for its root.
    while (running.tree()[node].type->kind == ai::node_kind::subtree &&
           journal().is_fresh(running.self, node + 1) &&
           journal().record(running.self, node).reason.empty()) {
        ++node;
    }
    return journal().why(running.agents, running.agent, node);
}

std::string inspection::why_failed(ai::node_id node) const {
    const std::string sentence = why(node);
    const bool has_verb = sentence.starts_with("failed: ") || sentence.starts_with("not reached: ");
    return has_verb ? sentence.substr(sentence.find(": ") + 2) : sentence;
}

void inspection::select(actor_id who) {
    if (who == selected_) {
        return;
    }
    selected_ = who;
    selected_name_ = has_selection() ? selected_name() : "";
    journal_.clear();
    if (has_selection() &&
        (session_.paused() || played().over() || state().actors.size() <= most_actors_to_replay_live)) {
        session_.seek(session_.now(), warm_up);
    }
}

void inspection::select_next(int direction) {
    const std::size_t count = state().actors.size();
    std::size_t index = has_selection() ? world::index_of(selected_) : 0;
    for (std::size_t tried = 0; tried < count; ++tried) {
        index = (index + (direction < 0 ? count - 1 : 1)) % count;
        if (index > 0 && state().actors[index].alive) {
            select(world::actor_at(index));
            return;
        }
    }
}

void inspection::select_most_involved() {
    const auto involvement = [&](actor_id who) {
        return std::tuple(state()[who].alive, played().minds()[who].mood,
                          -distance_squared(state()[who].position, state().player().position));
    };
    actor_id best = actor_id::nobody;
    for (std::size_t index = 1; index < state().actors.size(); ++index) {
        if (best == actor_id::nobody || involvement(world::actor_at(index)) > involvement(best)) {
            best = world::actor_at(index);
        }
    }
    select(best);
}

std::optional<ai::node_id> inspection::chosen() const {
    if (!chosen_ || !has_selection()) {
        return std::nullopt;
    }
    if (const ai::tree& tree = selected_tree().tree(); tree != chosen_->tree) {
        const auto found = node_mark::of(chosen_->tree[chosen_->node]).find_in(tree, chosen_->node);
        chosen_ = found ? std::optional(choice{tree, *found}) : std::nullopt;
    }
    return chosen_ ? std::optional(chosen_->node) : std::nullopt;
}

void inspection::choose(std::optional<ai::node_id> node) {
    chosen_ = node && has_selection() ? std::optional(choice{selected_tree().tree(), *node}) : std::nullopt;
}

void inspection::seek(world::tick target) {
    session_.set_paused(true);
    target = std::clamp(target, session_.first_tick(), session_.last_tick());
    if (target != session_.now()) {
        // The journal is warm already for a move forwards through steps that it sees.
        const bool follows_on = target > session_.now() && target - session_.now() <= warm_up;
        session_.seek(target, follows_on ? target - session_.now() : warm_up);
    }
}

void inspection::step(world::tick ticks) {
    seek(session_.now() + std::min(ticks, 0));
    for (; ticks > 0 && !hit_; --ticks) {
        session_.step();
    }
}

void inspection::seek_decision(int direction) {
    const std::vector<history::stretch>& lane = past_.lane(selected());
    const world::tick now = session_.now();
    const auto after = std::partition_point(lane.begin(), lane.end(), [&](const history::stretch& part) {
        return direction < 0 ? part.from < now : part.from <= now;
    });
    if (direction < 0) {
        seek(after == lane.begin() ? now : after[-1].from);
    } else {
        seek(after == lane.end() ? past_.known_until() : after->from);
    }
}

void inspection::take_control() {
    session_.take_control();
    session_.set_paused(false);
}

bool inspection::apply(const match::command& given, std::string_view refusal) {
    const bool done = session_.apply(given);
    // Spawning a new type loads it.
    expect_reload();
    if (!done && !refusal.empty()) {
        news_.announce(std::string(refusal), palette::warning);
    }
    return done;
}

void inspection::stepped(const match::match& played, bool seeking) {
    past_.record(played, selected());
    if (const auto hit = breakpoints_.take_hit(); hit && !seeking) {
        hit_ = hit;
        session_.set_paused(true);
    }
}

void inspection::jumped(const match::match& /*played*/) {
    journal_.clear();
}

void inspection::future_changed(const match::match& played) {
    past_.forget_after(played.now());
}

void inspection::restarted(const match::match& played) {
    past_.clear();
    journal_.clear();
    hit_.reset();
    const actor_id found = played.find(selected_name_);
    selected_ = found == actor_id::player ? actor_id::nobody : found;
}

ai::attention inspection::watches(ai::entity self) const {
    if (self == entity_of(selected_)) {
        return ai::attention::reasons;
    }
    const bool has_breakpoint = !breakpoints_.all().empty() && breakpoints_.concerns(name_of(self));
    return has_breakpoint ? ai::attention::events : ai::attention::none;
}

void inspection::notice(const ai::node_event& event, node_moment moment) {
    if (!breakpoints_.all().empty()) {
        breakpoints_.notice(event, state().name_of(world::actor_at(event.self.id)), moment);
    }
}

void inspection::entered(const ai::node_event& event) {
    if (event.self == entity_of(selected_)) {
        journal_.entered(event);
    }
    notice(event, node_moment::entered);
}

void inspection::ticked(const ai::node_event& event, ai::status result, const ai::reason& why) {
    if (event.self == entity_of(selected_)) {
        journal_.ticked(event, result, why);
        journal_tree_ = event.agents.tree();
    }
    const node_moment ended = result == ai::status::success ? node_moment::succeeds : node_moment::fails;
    notice(event, result == ai::status::running ? node_moment::starts : ended);
}

void inspection::aborted(const ai::node_event& event, const ai::reason& why) {
    if (event.self == entity_of(selected_)) {
        journal_.aborted(event, why);
    }
    if (why.cause != ai::cause::reloaded) {
        notice(event, node_moment::aborted);
    }
}

} // namespace vigil::tools
