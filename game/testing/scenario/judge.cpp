#include "game/testing/scenario/judge.hpp"

#include "game/level/angles.hpp"
#include "game/match/event_log.hpp"
#include "game/testing/wording.hpp"

#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace vigil::testing {

using world::actor_id;

judge::judge(const expectation& expected, std::span<const actor_id> who) : expected_(&expected), who_(who) {
    if (!expected.since) {
        began_ = 0;
    }
}

void judge::watch(const witness& seen) {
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
    if (expected.always) {
        watch_always(seen);
    } else if (expected.is_order) {
        watch_order(seen);
    } else {
        watch_clause(seen);
    }
}

std::span<const actor_id> judge::actors_of(const clause& what) const {
    return what.who.empty() ? who_ : what.who;
}

bool judge::happens(const witness& seen, const clause& what) {
    seen.find(what, actors_of(what), side_sightings_);
    return !side_sightings_.empty();
}

bool judge::counts_for(const witness& seen, actor_id who) {
    const auto& during = expected_->during;
    if (during) {
        seen.find(*during, during->who.empty() ? std::span<const actor_id>(&who, 1) : during->who,
                  side_sightings_);
    }
    return !during ||
           std::ranges::any_of(side_sightings_, [](const sighting& each) { return !each.is_over; });
}

void judge::watch_always(const witness& seen) {
    const clause& what = expected_->steps.front();
    const bool triggered = what.has_conditions() && (what.event || what.has_node);
    if (triggered) {
        seen.find_happenings(what, who_, sightings_);
    } else {
        seen.find_living(who_, sightings_);
    }
    for (const auto& each : sightings_) {
        if (each.is_over || !counts_for(seen, each.who)) {
            continue;
        }
        ++count_;
        seen.find(what, {&each.who, 1}, side_sightings_);
        if (side_sightings_.empty()) {
            fail(seen.state(), each.who,
                 fmt::format("it was not true of {} at {}", seen.state().name_of(each.who),
                             time_of(seen.state().now)));
        }
    }
}

void judge::watch_order(const witness& seen) {
    const auto& steps = expected_->steps;
    // The places in this tick's events and node changes up to which earlier steps have used them.
    std::array<std::size_t, 2> used{};
    for (;;) {
        const clause& step = steps[step_];
        const bool must_start =
            step.is_momentary() || (step.has_node && !step.has_conditions() && step_ + count_ > 0);
        auto& first_unused = used[step.event ? 0 : 1];
        seen.find(step, actors_of(step), sightings_);
        const auto found = std::find_if(sightings_.begin(), sightings_.end(), [&](const sighting& each) {
            return (!must_start || (each.starts && each.sequence >= first_unused)) &&
                   counts_for(seen, each.who);
        });
        if (found == sightings_.end()) {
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

void judge::watch_clause(const witness& seen) {
    const clause& what = expected_->steps.front();
    const auto& now = seen.state();
    seen.find(what, who_, sightings_);
    std::erase_if(sightings_, [&](const sighting& each) { return !counts_for(seen, each.who); });
    double at_once = 0;
    for (const auto& each : sightings_) {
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
    if (count_ == 0) {
        measure_approach(now);
        for (const auto& happened : now.events) {
            if (happened.kind == what.event) {
                unmatched_event_ = json::to_compact(match::event_line(now, happened));
            }
        }
    }
}

void judge::watch_outside_window(const witness& seen) {
    if (count_ > 0 || too_late_ || expected_->always || expected_->is_order) {
        return;
    }
    if (happens(seen, expected_->steps.front())) {
        (last_judged_ || ended_ ? too_late_ : too_early_) =
            moment{seen.state().now, side_sightings_.front().who};
    }
}

void judge::measure_angle(const world::state& now) {
    if (!expected_->steps.front().is_momentary()) {
        for (auto& [who, own] : stretches_) {
            own.bearings.clear();
        }
    }
    for (const auto& each : sightings_) {
        if (each.who == actor_id::player) {
            continue;
        }
        const vec2 bearing = now[each.who].position - now.player().position;
        for (const auto& [other, theirs] : stretches_) {
            for (const vec2 earlier : other == each.who ? std::span<const vec2>() : theirs.bearings) {
                widest_.raise(to_degrees(std::abs(turn_between(angle_of(earlier), angle_of(bearing)))),
                              {now.now, each.who});
            }
        }
        stretches_[each.who].bearings.push_back(bearing);
    }
}

void judge::measure_approach(const world::state& now) {
    const clause& what = expected_->steps.front();
    if (!what.inside && !what.within) {
        return;
    }
    for (const actor_id who : who_) {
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
    const auto name = [&](actor_id actor) {
        return actor == actor_id::nobody ? "nobody" : now.name_of(actor);
    };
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
        broken_ = short_of(std::move(found), {now.now, who});
    }
}

shortfall judge::short_of(std::string found, moment at) const {
    const clause& about = expected_->steps[std::min(step_, expected_->steps.size() - 1)];
    const auto who = at.who == actor_id::nobody ? actors_of(about) : std::span<const actor_id>(&at.who, 1);
    return {std::move(found), at.when, {who.begin(), who.end()}, &about};
}

std::optional<shortfall> judge::outcome_verdict(const world::state& last) const {
    const auto& expected = *expected_;
    const bool happened =
        last.result == expected.outcome && last.now >= expected.after && last.now <= expected.by;
    if (expected.count ? contains(*expected.count, happened ? 1 : 0) : happened) {
        return std::nullopt;
    }
    return shortfall{
        fmt::format("the outcome was \"{}\" at {}", match::name_of(last.result), time_of(last.now)),
        last.now};
}

shortfall judge::absence(const world::state& last) const {
    const moment end{last_judged_.value_or(last.now)};
    if (expected_->is_order) {
        return short_of(step_ == 0 ? "step 1 never happened"
                                   : fmt::format("step {} happened at {}, and step {} did not follow", step_,
                                                 time_of(step_reached_), step_ + 1),
                        end);
    }
    if (too_late_ || too_early_) {
        const moment missed = too_late_ ? *too_late_ : *too_early_;
        return short_of(fmt::format("{} {} did it at {}, which is too {}",
                                    missed.who == actor_id::nobody ? "nobody" : last.name_of(missed.who),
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
        return short_of(fmt::format("{}; {} came closest, {} tiles short at {}", found,
                                    last.name_of(closest_->at.who), short_number(closest_->value),
                                    time_of(closest_->at.when)),
                        closest_->at);
    }
    return short_of(
        unmatched_event_.empty() ? found : found + "; the last such event was " + unmatched_event_, end);
}

std::optional<shortfall> judge::verdict(const world::state& last) const {
    const auto& expected = *expected_;
    if (expected.outcome) {
        return outcome_verdict(last);
    }
    if (broken_) {
        return broken_;
    }
    if (!began_) {
        const auto who = actors_of(*expected.since);
        return shortfall{"its `since` never happened", last.now, {who.begin(), who.end()}, &*expected.since};
    }
    if (!last_judged_ && !(ended_ && expected.count && contains(*expected.count, 0))) {
        return shortfall{ended_
                             ? "its `until` happened before its time began"
                             : fmt::format("the match ended at {}, before its time began", time_of(last.now)),
                         last.now};
    }
    if (count_ == 0) {
        return expected.count && contains(*expected.count, 0) ? std::nullopt : std::optional(absence(last));
    }
    const moment end{*last_judged_};
    const auto count = static_cast<double>(count_);
    if ((expected.count && !contains(*expected.count, count)) ||
        (expected.apart && !expected.count && count_ < 2)) {
        return short_of(
            fmt::format("it happened only {}, last at {}", counted(count_, "time"), time_of(latest_.when)),
            end);
    }
    if (expected.distinct && !contains(*expected.distinct, static_cast<double>(stretches_.size()))) {
        std::vector<std::string> names;
        names.reserve(stretches_.size());
        for (const auto& [who, own] : stretches_) {
            names.push_back(last.name_of(who));
        }
        return short_of(fmt::format("{} did it: {}", counted(names.size(), "actor"), listed(abridged(names))),
                        end);
    }
    const auto measured = [&](const char* measure, const peak& reached, const char* unit) {
        const moment at = reached.value > 0 ? reached.at : end;
        return short_of(
            fmt::format("{} was {}{}, at {}", measure, short_number(reached.value), unit, time_of(at.when)),
            at);
    };
    if (expected.lasting && !contains(*expected.lasting, longest_.value)) {
        return measured("the longest stretch", longest_, " s");
    }
    if (expected.at_once && !contains(*expected.at_once, most_at_once_.value)) {
        return measured("the most at once", most_at_once_, "");
    }
    if (expected.angle && !contains(*expected.angle, widest_.value)) {
        return measured("the widest angle", widest_, "°");
    }
    return std::nullopt;
}

} // namespace vigil::testing
