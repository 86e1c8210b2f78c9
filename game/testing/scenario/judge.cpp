#include "game/testing/scenario/judge.hpp"

#include "game/level/angles.hpp"
#include "game/match/event_log.hpp"
#include "game/testing/wording.hpp"

#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::testing {

using world::actor_id;

judge::judge(const expectation& expected, actor_id only) : expected_(&expected), only_(only) {
    if (!expected.since) {
        began_ = 0;
    }
}

void judge::watch(const step_observer& seen) {
    const auto& expected = *expected_;
    if (broken_ || expected.outcome) {
        return;
    }
    const world::tick now = seen.state().now;
    if (!began_ && happens(seen, *expected.since)) {
        began_ = now;
    }
    ended_ = ended_ || (began_ && expected.until && happens(seen, *expected.until));
    // Nothing has happened yet at time 0, so the first step stands for it.
    if (!began_ || ended_ || now < *began_ + expected.after || now > std::max(*began_ + expected.by, 1)) {
        watch_outside_window(seen);
        return;
    }
    last_judged_ = now;
    while_was_true_ =
        while_was_true_ || !expected.during ||
        std::ranges::any_of(subjects(seen), [&](actor_id who) { return counts_for(seen, who); });
    if (expected.always) {
        watch_always(seen);
    } else if (expected.is_order) {
        watch_order(seen);
    } else {
        watch_clause(seen);
    }
}

bool judge::is_settled(world::tick now) const {
    const auto is_over_limit = [](const std::optional<json::range>& limit, double reached) {
        return limit && !contains({.most = limit->most}, reached);
    };
    return broken_ || ended_ || is_over_limit(expected_->lasting, longest_.value) ||
           is_over_limit(expected_->at_once, most_at_once_.value) ||
           is_over_limit(expected_->distinct, static_cast<double>(stretches_.size())) ||
           (began_ && now > std::max(*began_ + expected_->by, 1));
}

bool judge::is_overdue_by(world::tick when, world::tick end) const {
    const auto must_end = [&](const auto& each) {
        return each.second.last == last_judged_ &&
               world::to_seconds(when - each.second.first) > expected_->lasting->most;
    };
    if (expected_->lasting && std::ranges::any_of(stretches_, must_end)) {
        return true;
    }
    return began_ && count_ == 0 && !expected_->always && !expected_->passes_on_nothing() &&
           std::min(*began_ + expected_->by, end) <= when;
}

bool judge::is_timing() const {
    return expected_->lasting && expected_->lasting->most < json::range{}.most &&
           std::ranges::any_of(
               stretches_, [&](const auto& each) { return each.second.last == last_judged_; });
}

std::size_t judge::stage() const {
    constexpr std::size_t most_counted = 7;
    const auto few = [&](std::size_t number) { return std::min(number, most_counted); };
    const auto quarters = static_cast<std::size_t>(
        expected_->lasting ? std::min(4 * longest_.value / std::max(expected_->lasting->most, 0.01), 7.0)
                           : 0);
    const std::size_t crowding = few(static_cast<std::size_t>(most_at_once_.value));
    return !began_ ? 0
                   : 1 + few(expected_->always ? 0 : count_) + 8 * (crowding + 8 * (quarters + 8 * step_));
}

std::span<const actor_id> judge::subjects(const step_observer& seen) const {
    return only_ == actor_id::nobody ? seen.members(expected_->who) : std::span(&only_, 1);
}

std::span<const actor_id> judge::actors_of(const step_observer& seen, const clause& what) const {
    return what.who ? seen.members(*what.who) : subjects(seen);
}

bool judge::happens(const step_observer& seen, const clause& what) {
    seen.find(what, actors_of(seen, what), side_occurrences_);
    return !side_occurrences_.empty();
}

bool judge::counts_for(const step_observer& seen, actor_id who) {
    const auto& during = expected_->during;
    if (during) {
        seen.find(*during, during->who ? seen.members(*during->who) : std::span<const actor_id>(&who, 1),
                  side_occurrences_);
    }
    return !during ||
           std::ranges::any_of(side_occurrences_, [](const occurrence& each) { return !each.is_over; });
}

void judge::watch_always(const step_observer& seen) {
    const clause& what = expected_->steps.front();
    const bool triggered = what.has_conditions() && (what.event || what.has_node);
    if (triggered) {
        seen.find_happenings(what, subjects(seen), occurrences_);
    } else {
        seen.find_living(subjects(seen), occurrences_);
    }
    for (const auto& each : occurrences_) {
        if (each.is_over || !counts_for(seen, each.who)) {
            continue;
        }
        ++count_;
        seen.find(what, {&each.who, 1}, side_occurrences_);
        if (side_occurrences_.empty()) {
            fail(seen.state(), each.who,
                 fmt::format("it was not true of {} at {}", actor_name(seen.state(), each.who),
                             time_of(seen.state().now)));
        }
    }
}

void judge::watch_order(const step_observer& seen) {
    const auto& steps = expected_->steps;
    // The places in this tick's events and node changes up to which earlier steps have used them.
    std::array<std::size_t, 2> used{};
    for (;;) {
        const clause& step = steps[step_];
        const bool must_start =
            step.is_momentary() || (step.has_node && !step.has_conditions() && step_ + count_ > 0);
        auto& first_unused = used[step.event ? 0 : 1];
        seen.find(step, actors_of(seen, step), occurrences_);
        const auto found =
            std::find_if(occurrences_.begin(), occurrences_.end(), [&](const occurrence& each) {
                return (!must_start || (each.starts && each.sequence >= first_unused)) &&
                       counts_for(seen, each.who);
            });
        if (found == occurrences_.end()) {
            return;
        }
        if (found->starts) {
            first_unused = found->sequence + 1;
        }
        step_reached_ = seen.state().now;
        if (++step_ == steps.size()) {
            count_occurrence(seen.state(), found->who);
            step_ = 0;
            return;
        }
    }
}

void judge::watch_clause(const step_observer& seen) {
    const clause& what = expected_->steps.front();
    const auto& now = seen.state();
    seen.find(what, subjects(seen), occurrences_);
    std::erase_if(occurrences_, [&](const occurrence& each) { return !counts_for(seen, each.who); });
    double at_once = 0;
    for (const auto& each : occurrences_) {
        auto& own = stretches_[each.who];
        const bool rises = own.last < now.now - 1;
        if (rises) {
            own.first = now.now;
        }
        if (rises || each.starts) {
            count_occurrence(now, each.who);
        }
        at_once += own.last < now.now ? 1 : 0;
        own.last = now.now;
        longest_.raise(world::to_seconds(now.now - own.first + 1), {now.now, each.who});
        most_at_once_.raise(at_once, {now.now, each.who});
    }
    if (expected_->angle) {
        measure_angle(now);
    }
    if (count_ == 0 && !expected_->passes_on_nothing()) {
        measure_approach(seen);
        for (const auto& happened : now.events) {
            if (happened.kind == what.event) {
                unmatched_event_ = json::to_compact(match::event_line(now, happened));
            }
        }
    }
}

void judge::watch_outside_window(const step_observer& seen) {
    if (count_ > 0 || too_late_ || expected_->passes_on_nothing() || expected_->always ||
        expected_->is_order) {
        return;
    }
    if (happens(seen, expected_->steps.front())) {
        (last_judged_ || ended_ ? too_late_ : too_early_) =
            moment{seen.state().now, side_occurrences_.front().who};
    }
}

/// Of the pairs of different NPCs. In a widest pair, one is the first of another NPC's past the point
/// opposite to the other.
judge::peak judge::widest_angle(std::vector<bearing> bearings) {
    std::ranges::stable_sort(bearings, {}, &bearing::radians);
    const std::size_t count = bearings.size();
    std::vector<std::size_t> next_of_another(count);
    for (std::size_t index = 2 * count; index-- > 1;) {
        const std::size_t own = (index - 1) % count;
        const std::size_t next = index % count;
        next_of_another[own] = bearings[own].at.who == bearings[next].at.who ? next_of_another[next] : next;
    }
    peak widest;
    for (const bearing& each : bearings) {
        const float opposite = each.radians + to_radians(each.radians > 0 ? -180.0F : 180.0F);
        std::size_t index =
            static_cast<std::size_t>(std::ranges::lower_bound(bearings, opposite, {}, &bearing::radians) -
                                     bearings.begin()) %
            count;
        index = bearings[index].at.who == each.at.who ? next_of_another[index] : index;
        if (const bearing& other = bearings[index]; other.at.who != each.at.who) {
            widest.raise(to_degrees(std::abs(turn_between(each.radians, other.radians))),
                         each.at.when > other.at.when ? each.at : other.at);
        }
    }
    return widest;
}

void judge::measure_angle(const world::state& now) {
    for (const auto& each : occurrences_) {
        if (each.who != actor_id::player && each.who != actor_id::nobody) {
            bearings_.push_back(
                {angle_of(now[each.who].position - now.player().position), {now.now, each.who}});
        }
    }
    if (!expected_->steps.front().is_momentary()) {
        const peak widest = widest_angle(std::exchange(bearings_, {}));
        widest_.raise(widest.value, widest.at);
    }
}

void judge::measure_approach(const step_observer& seen) {
    const world::state& now = seen.state();
    const clause& what = expected_->steps.front();
    if (!what.inside && !what.within) {
        return;
    }
    for (const actor_id who : subjects(seen)) {
        const vec2 at = now[who].position;
        const float gap =
            what.inside ? what.inside->distance_to(at) : distance(at, what.of.position(now)) - *what.within;
        if (now[who].alive && who != what.of.actor && (!closest_ || gap < closest_->value)) {
            closest_ = peak{gap, {now.now, who}};
        }
    }
}

void judge::count_occurrence(const world::state& now, actor_id who) {
    const auto& expected = *expected_;
    const auto name = [&](actor_id actor) { return actor_name(now, actor); };
    ++count_;
    if (expected.count && static_cast<double>(count_) > expected.count->most) {
        fail(now, who,
             fmt::format("{} did it at {}{}", name(who), time_of(now.now),
                         count_ > 1 ? ", which made " + counted(count_, "time") : ""));
    } else if (expected.apart && count_ > 1 &&
               !contains(*expected.apart, world::to_seconds(now.now - latest_.when))) {
        fail(now, who,
             fmt::format("{} did it at {}, {} after {} did", name(who), time_of(now.now),
                         time_of(now.now - latest_.when), name(latest_.who)));
    }
    latest_ = {now.now, who};
}

void judge::fail(const world::state& now, actor_id who, std::string found) {
    if (!broken_) {
        broken_ = violation_at(std::move(found), {now.now, who});
    }
}

violation judge::violation_at(std::string found, moment at) const {
    const clause& about = expected_->steps[std::min(step_, expected_->steps.size() - 1)];
    return {std::move(found), at.when,
            at.who == actor_id::nobody ? std::vector<actor_id>() : std::vector{at.who}, &about};
}

std::optional<violation> judge::outcome_verdict(const world::state& last) const {
    const auto& expected = *expected_;
    const bool happened =
        last.result == expected.outcome && last.now >= expected.after && last.now <= expected.by;
    if (expected.count ? contains(*expected.count, happened ? 1 : 0) : happened) {
        return std::nullopt;
    }
    return violation{
        fmt::format("the outcome was \"{}\" at {}", match::name_of(last.result), time_of(last.now)),
        last.now};
}

violation judge::absence(const step_observer& seen) const {
    const world::state& last = seen.state();
    const moment end{last_judged_.value_or(last.now)};
    if (expected_->is_order) {
        return violation_at(step_ == 0 ? "step 1 never happened"
                                       : fmt::format("step {} happened at {}, and step {} did not follow",
                                                     step_, time_of(step_reached_), step_ + 1),
                            end);
    }
    if (too_late_ || too_early_) {
        const moment missed = too_late_ ? *too_late_ : *too_early_;
        return violation_at(fmt::format("{} {} did it at {}, which is too {}", actor_name(last, missed.who),
                                        too_late_ ? "first" : "last", time_of(missed.when),
                                        too_late_ ? "late" : "early"),
                            {end.when, missed.who});
    }
    std::string found = "it never happened";
    if (last.result != world::outcome::playing) {
        found +=
            fmt::format(" before the match was {} at {}", match::name_of(last.result), time_of(last.now));
    }
    if (closest_ && closest_->value > 0) {
        return violation_at(fmt::format("{}; {} came closest, {} tiles short at {}", found,
                                        last.name_of(closest_->at.who), short_number(closest_->value),
                                        time_of(closest_->at.when)),
                            closest_->at);
    }
    return violation_at(
        unmatched_event_.empty() ? found : found + "; the last such event was " + unmatched_event_, end);
}

std::optional<violation> judge::emptiness(const step_observer& seen) const {
    const auto& expected = *expected_;
    const world::state& last = seen.state();
    const auto because = [&](const std::string& cause) {
        return violation{
            .found = "it was judged on no tick: " + cause, .when = last.now, .is_unjudged = true};
    };
    if (expected.outcome ? last.now < expected.after : !last_judged_) {
        return because(ended_
                           ? "its `until` happened before its time began"
                           : fmt::format("the match ended at {}, before its time began", time_of(last.now)));
    }
    if (!expected.outcome && !while_was_true_ && count_ == 0) {
        return because("its `while` was never true");
    }
    return std::nullopt;
}

std::optional<violation> judge::verdict(const step_observer& seen) const {
    auto found = expected_->outcome ? outcome_verdict(seen.state())
                 : broken_          ? broken_
                                    : measured_verdict(seen);
    if (found && found->who.empty() && found->about != nullptr) {
        const auto who = actors_of(seen, *found->about);
        found->who.assign(who.begin(), who.end());
    }
    return found;
}

std::optional<violation> judge::measured_verdict(const step_observer& seen) const {
    const auto& expected = *expected_;
    const world::state& last = seen.state();
    if (!began_) {
        return violation{.found = "its `since` never happened",
                         .when = last.now,
                         .about = &*expected.since,
                         .is_unjudged = true};
    }
    if (!last_judged_ && !(ended_ && expected.passes_on_nothing())) {
        return emptiness(seen);
    }
    if (count_ == 0) {
        if (expected.passes_on_nothing()) {
            return std::nullopt;
        }
        violation missing = absence(seen);
        missing.is_unjudged = expected.always || !while_was_true_;
        return missing;
    }
    const moment end{*last_judged_};
    const auto count = static_cast<double>(count_);
    if ((expected.count && !contains(*expected.count, count)) ||
        (expected.apart && !expected.count && count_ < 2)) {
        return violation_at(
            fmt::format("it happened only {}, last at {}", counted(count_, "time"), time_of(latest_.when)),
            end);
    }
    if (expected.distinct && !contains(*expected.distinct, static_cast<double>(stretches_.size()))) {
        std::vector<std::string> names;
        names.reserve(stretches_.size());
        for (const auto& [who, own] : stretches_) {
            names.push_back(actor_name(last, who));
        }
        return violation_at(
            fmt::format("{} did it: {}", counted(names.size(), "actor"), listed(abridged(names))), end);
    }
    const auto measured = [&](const char* measure, const peak& reached, const char* unit) {
        const moment at = reached.value > 0 ? reached.at : end;
        return violation_at(
            fmt::format("{} was {}{}, at {}", measure, short_number(reached.value), unit, time_of(at.when)),
            at);
    };
    if (expected.lasting && !contains(*expected.lasting, longest_.value)) {
        return measured("the longest stretch", longest_, " s");
    }
    if (expected.at_once && !contains(*expected.at_once, most_at_once_.value)) {
        return measured("the most at once", most_at_once_, "");
    }
    const peak widest = bearings_.empty() ? widest_ : widest_angle(bearings_);
    if (expected.angle && !contains(*expected.angle, widest.value)) {
        return measured("the widest angle", widest, "°");
    }
    return std::nullopt;
}

} // namespace vigil::testing
