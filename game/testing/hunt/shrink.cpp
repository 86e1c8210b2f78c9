#include "game/testing/hunt/shrink.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace vigil::testing {
namespace {

/// A script with fewer moves may take longer to get there.
constexpr world::tick allowed_delay = 10 * world::ticks_per_second;
/// It plays at most this many times the ticks of the find that it was given.
constexpr std::int64_t most_replays = 200;
/// Waits that keep a script's timing are in tenths of a second.
constexpr double wait_precision = 10;

/// Moves to put in the place of some of a script's.
struct change {
    std::size_t first = 0;
    std::size_t count = 0;
    script instead;
    /// A way of standing that follows them, until the tick at which the old ones ended. NPCs are then where
    /// the rest of the script expects them.
    std::optional<level::step_kind> padding;
};

class shrinker {
public:
    shrinker(const scenario& hunted, find found, const std::function<bool()>& should_stop)
        : hunted_(hunted), best_(std::move(found)), should_stop_(should_stop),
          ticks_left_(most_replays * (best_.settled + allowed_delay)) {}

    find finish() && {
        join_waits();
        attempt({});
        attempt({.count = best_.steps.size()});
        for (std::size_t before = SIZE_MAX; best_.steps.size() < before;) {
            before = best_.steps.size();
            for (std::size_t count = (before + 1) / 2; count > 0; count = count > 4 ? count / 2 : count - 1) {
                replace_runs_of(count);
            }
        }
        for (std::size_t index = 0; index < best_.steps.size(); ++index) {
            shorten_wait(index);
        }
        return std::move(best_);
    }

private:
    /// What is known of how a script plays.
    struct course {
        /// The tick at which each move began.
        std::vector<world::tick> starts;
        std::vector<std::shared_ptr<const checkpoint>> checkpoints;
    };

    /// Takes the changed script as the best if it shows the fault.
    bool attempt(const change& tried) {
        if (ticks_left_ <= 0 || (should_stop_ && should_stop_())) {
            return false;
        }
        const std::size_t after = tried.first + tried.count;
        script steps = best_.steps;
        steps.resize(tried.first);
        steps.insert(steps.end(), tried.instead.begin(), tried.instead.end());
        scripted_run run(hunted_, std::move(steps));

        // Up to the first changed move it plays as the best did.
        course played = course_;
        std::erase_if(played.checkpoints,
                      [&](const auto& each) { return each->progress.step >= tried.first; });
        if (!played.checkpoints.empty()) {
            run.resume(*played.checkpoints.back());
        }
        played.starts.resize(run.progress().step + 1);

        std::size_t next = after;
        bool must_pad = tried.padding && after < course_.starts.size();
        const std::function<std::optional<level::script_step>()> more = [&] {
            const double early = must_pad ? world::to_seconds(course_.starts[after] - run.played().now()) : 0;
            must_pad = false;
            if (const double seconds = std::round(early * wait_precision) / wait_precision; seconds > 0) {
                return std::optional(
                    level::script_step{.kind = *tried.padding, .seconds = static_cast<float>(seconds)});
            }
            return next < best_.steps.size() ? std::optional(best_.steps[next++]) : std::nullopt;
        };
        for (std::vector<find> finds; !run.is_over() && run.played().now() < best_.settled + allowed_delay;
             --ticks_left_) {
            run.step(more, finds);
            played.starts.resize(run.progress().step + 1, run.played().now() - 1);
            for (find& each : finds) {
                if (each.is_same_fault(best_)) {
                    best_ = std::move(each);
                    course_ = std::move(played);
                    return true;
                }
            }
            finds.clear();
            if (run.played().at_snapshot_tick() && !run.has_ended() && !run.is_over()) {
                played.checkpoints.push_back(std::make_shared<const checkpoint>(run.save()));
            }
        }
        return false;
    }

    /// Tries it with none of these moves, and then with only their last journey and the time that they took.
    bool replace(std::size_t first, std::size_t count) {
        if (attempt({first, count})) {
            return true;
        }
        // A hunt may be limited to some moves, so this brings in none of a new kind.
        const auto standing = std::ranges::find_if(best_.steps, is_standing, &level::script_step::kind);
        change tried{
            first, count, {}, standing == best_.steps.end() ? std::nullopt : std::optional(standing->kind)};
        for (const level::script_step& step : std::span(best_.steps).subspan(first, count)) {
            tried.instead = is_travel(step.kind) ? script{step} : tried.instead;
            tried.padding = is_standing(step.kind) ? step.kind : tried.padding;
        }
        return tried.padding && tried.instead.size() + 1 < count && attempt(tried);
    }

    /// From the end, where an attempt has the least to play.
    void replace_runs_of(std::size_t count) {
        for (std::size_t end = best_.steps.size(); end >= count;) {
            const std::size_t step = replace(end - count, count) ? count : (count + 1) / 2;
            end = std::min(end - step, best_.steps.size());
        }
    }

    /// Two waits in a row play exactly as one.
    void join_waits() {
        script joined;
        for (const level::script_step& step : best_.steps) {
            if (is_standing(step.kind) && !joined.empty() && joined.back().kind == step.kind) {
                joined.back().seconds += step.seconds;
            } else {
                joined.push_back(step);
            }
        }
        best_.steps = std::move(joined);
    }

    void shorten_wait(std::size_t index) {
        for (bool is_shorter = true; is_shorter && index < best_.steps.size();) {
            level::script_step half = best_.steps[index];
            half.seconds = std::floor(half.seconds / 2);
            is_shorter = half.seconds > 0 && attempt({index, 1, {half}});
        }
    }

    const scenario& hunted_;
    find best_;
    course course_;
    const std::function<bool()>& should_stop_;
    std::int64_t ticks_left_;
};

} // namespace

find shrink(const scenario& hunted, find found, const std::function<bool()>& should_stop) {
    return shrinker(hunted, std::move(found), should_stop).finish();
}

} // namespace vigil::testing
