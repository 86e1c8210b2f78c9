#include "game/tools/timeline/history.hpp"

#include "game/match/event_log.hpp"
#include "game/npc/state.hpp"
#include "game/tools/inspection/npc_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr std::size_t npcs_per_tick = 64;
constexpr std::size_t most_stretches = 1'000'000;
constexpr std::size_t most_marks = 20'000;

bool deserves_mark(world::event_kind kind) {
    using enum world::event_kind;
    return kind != noise && kind != wind_up && kind != impact && kind != door_opened && kind != door_closed &&
           kind != awareness && kind != role && kind != called_out;
}

std::string describe_event(const world::state& current, const world::event& happened) {
    const match::event_declaration& declared = match::declaration_of(happened.kind);
    std::string words(declared.name);
    std::replace(words.begin(), words.end(), '_', ' ');
    if (happened.who != world::actor_id::nobody) {
        words = fmt::format("{}: {}", current.name_of(happened.who), words);
    }
    if (!declared.text.empty() && !happened.text.empty()) {
        words += fmt::format(" “{}”", happened.text);
    }
    if (!declared.other.empty() && happened.other != world::actor_id::nobody) {
        words += fmt::format(", {} {}", declared.other, current.name_of(happened.other));
    }
    if (!declared.amount.empty()) {
        words += fmt::format(", {} {:g}", declared.amount, happened.amount);
    }
    return words;
}

} // namespace

void history::record(const match::match& played, world::actor_id selected) {
    if (played.now() <= known_until_) {
        return;
    }
    known_until_ = played.now();
    lanes_.resize(played.state().actors.size());
    const std::size_t stride = 1 + lanes_.size() / npcs_per_tick;
    for (std::size_t index = 1 + static_cast<std::size_t>(played.now()) % stride; index < lanes_.size();
         index += stride) {
        record_branch(played, world::actor_at(index));
    }
    if (stride > 1 && world::index_of(selected) < lanes_.size()) {
        record_branch(played, selected);
    }
    record_events(played);
}

void history::record_branch(const match::match& played, world::actor_id who) {
    active_branch active = active_branch_of(played, who);
    // A root that has just finished is entered again on the next tick.
    if (active.outer.empty() && played.state()[who].alive) {
        return;
    }
    std::vector<stretch>& lane = lanes_[world::index_of(who)];
    // A lane is of decisions, and a nameless leaf is only a step of one.
    active.inner = active.inner_is_named ? active.inner : "";
    std::string label = active.label();
    const npc::mood mood = played.minds()[who].mood;
    if (!lane.empty() && branch_of(lane.back()).label == label && lane.back().mood == mood) {
        return;
    }
    if (lane.size() > most_stretches / lanes_.size()) {
        lane.erase(lane.begin(), lane.begin() + static_cast<std::ptrdiff_t>(lane.size() / 4));
    }
    lane.push_back(
        {played.now(),
         number_of({std::move(label), std::string(active.inner.empty() ? active.outer : active.inner)}),
         mood});
}

std::uint32_t history::number_of(branch found) {
    const auto [entry, is_new] = branch_by_label_.emplace(found.label, branches_.size());
    if (is_new) {
        branches_.push_back(std::move(found));
    }
    return entry->second;
}

void history::record_events(const match::match& played) {
    for (const world::event& happened : played.events()) {
        if (deserves_mark(happened.kind)) {
            marks_.push_back(
                {played.now(), happened.kind, happened.who, describe_event(played.state(), happened)});
        }
    }
    while (marks_.size() > most_marks) {
        marks_.pop_front();
    }
}

void history::forget_after(world::tick last) {
    known_until_ = std::min(known_until_, last);
    for (std::vector<stretch>& lane : lanes_) {
        while (!lane.empty() && lane.back().from > last) {
            lane.pop_back();
        }
    }
    while (!marks_.empty() && marks_.back().at > last) {
        marks_.pop_back();
    }
}

const std::vector<history::stretch>& history::lane(world::actor_id who) const {
    static const std::vector<stretch> none;
    return world::index_of(who) < lanes_.size() ? lanes_[world::index_of(who)] : none;
}

} // namespace vigil::tools
