#include "game/match/results/score.hpp"

#include "game/npc/state.hpp"

#include <algorithm>

namespace vigil::match {
namespace {

constexpr tick gap_between_sightings = 5 * world::ticks_per_second;

difficulty easiest_in(const timeline& played) {
    const auto first_input = std::ranges::find_if(
        played.inputs(), [](const input_change& each) { return each.input.has_value(); });
    const tick start = first_input == played.inputs().end() ? 0 : first_input->from;
    difficulty easiest = difficulty::normal;
    for (const timed_command& each : played.commands()) {
        if (const auto* given = std::get_if<set_handicap>(&each.given)) {
            const float damage = given->damage_taken;
            const difficulty set = damage < 1   ? difficulty::easy
                                   : damage > 1 ? difficulty::hard
                                                : difficulty::normal;
            easiest = each.at <= start ? set : std::min(easiest, set);
        }
    }
    return easiest;
}

} // namespace

rank rank_of(const score& won) {
    const int slips = won.spotted + 2 * won.alarms;
    if (slips == 0 && won.felled == 0) {
        return rank::ghost;
    }
    return slips <= 1 ? rank::shadow : slips <= 4 ? rank::prowler : rank::brawler;
}

bool is_better(const score& one, const score& other) {
    return rank_of(one) != rank_of(other) ? rank_of(one) > rank_of(other) : one.seconds < other.seconds;
}

score_keeper::score_keeper(session& followed) : session_(followed) {
    session_.add_listener(*this);
}

score_keeper::~score_keeper() {
    session_.remove_listener(*this);
}

void score_keeper::stepped(const match& played, bool /*seeking*/) {
    const tick now = played.now();
    if (now <= counted_) {
        return;
    }
    counted_ = now;
    helped_ = helped_ || session_.bot_plays() || session_.speed() != 1;
    for (const world::event& happened : played.events()) {
        if (happened.kind == world::event_kind::alarm && happened.who != world::actor_id::nobody) {
            alarms_.push_back(now);
        } else if (happened.kind == world::event_kind::death && happened.other == world::actor_id::player &&
                   happened.who != world::actor_id::player) {
            felled_.push_back(now);
        } else if (happened.kind == world::event_kind::checkpoint && !played.over()) {
            checkpoints_.push_back(now);
        }
    }
    const std::vector<npc::mind>& minds = played.minds().minds;
    for (std::size_t index = 1; index < minds.size(); ++index) {
        if (minds[index].sees_player() && played.state().actors[index].alive) {
            if (sightings_.empty() || now - sightings_.back().last >= gap_between_sightings) {
                sightings_.push_back({now, now});
            }
            sightings_.back().last = now;
            break;
        }
    }
}

void score_keeper::future_changed(const match& played) {
    const tick now = played.now();
    helped_ = helped_ || now < counted_;
    counted_ = now;
    for (std::vector<tick>* ticks : {&alarms_, &felled_, &checkpoints_}) {
        std::erase_if(*ticks, [=](tick each) { return each > now; });
    }
    std::erase_if(sightings_, [=](const sighting& each) { return each.first > now; });
    if (!sightings_.empty()) {
        sightings_.back().last = std::min(sightings_.back().last, now);
    }
}

void score_keeper::restarted(const match& played) {
    future_changed(played);
    helped_ = false;
}

score score_keeper::so_far() const {
    const auto has_come = [&](tick each) { return each <= session_.now(); };
    return {.seconds = session_.current().seconds(),
            .spotted = static_cast<int>(std::ranges::count_if(sightings_, has_come, &sighting::first)),
            .alarms = static_cast<int>(std::ranges::count_if(alarms_, has_come)),
            .felled = static_cast<int>(std::ranges::count_if(felled_, has_come)),
            .played_on = easiest_in(session_.inputs())};
}

bool score_keeper::is_fair() const {
    const timeline& played = session_.inputs();
    return !helped_ && !session_.is_replay() &&
           std::ranges::any_of(played.inputs(),
                               [](const input_change& each) { return each.input.has_value(); }) &&
           std::ranges::all_of(played.commands(), [](const timed_command& each) {
               return std::holds_alternative<set_handicap>(each.given);
           });
}

void score_keeper::play_on(difficulty chosen) {
    if (!session_.replaying() && !session_.is_replay() && !session_.current().over() &&
        session_.current().state().handicap.damage_taken != handicap_of(chosen).damage_taken) {
        session_.apply(handicap_of(chosen));
    }
}

std::optional<tick> score_keeper::checkpoint() const {
    const auto after = std::ranges::upper_bound(checkpoints_, session_.now());
    return after == checkpoints_.begin() || after[-1] < session_.first_tick() ? std::nullopt
                                                                              : std::optional(after[-1]);
}

bool score_keeper::go_back_to_checkpoint() {
    const std::optional<tick> marked = checkpoint();
    if (marked) {
        const bool helped = helped_;
        session_.seek(*marked);
        session_.take_control();
        helped_ = helped;
    }
    return marked.has_value();
}

} // namespace vigil::match
