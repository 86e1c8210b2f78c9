#include "game/testing/hunt/shrink.hpp"

#include <algorithm>

namespace vigil::testing {
namespace {

/// A script with fewer moves may take longer to get there.
constexpr world::tick allowed_delay = 10 * world::ticks_per_second;
/// It plays at most this many times the ticks of the find that it was given.
constexpr std::int64_t most_replays = 100;

class shrinker {
public:
    shrinker(const scenario& hunted, find found, const std::function<bool()>& should_stop)
        : hunted_(hunted), best_(std::move(found)), should_stop_(should_stop),
          ticks_left_(most_replays * (best_.settled + allowed_delay)) {}

    find finish() && {
        attempt({});
        for (std::size_t before = SIZE_MAX; best_.steps.size() < before;) {
            before = best_.steps.size();
            for (std::size_t count = (before + 1) / 2; count > 0; count /= 2) {
                drop_runs_of(count);
            }
            join_waits();
        }
        shorten_waits();
        return std::move(best_);
    }

private:
    /// Takes the script as the best if it shows the fault.
    bool attempt(script steps) {
        if (ticks_left_ <= 0 || (should_stop_ && should_stop_())) {
            return false;
        }
        scripted_run run(hunted_, std::move(steps));
        std::vector<find> finds;
        for (; !run.is_over() && run.played().now() < best_.settled + allowed_delay; --ticks_left_) {
            run.step({}, finds);
            for (find& each : finds) {
                if (each.is_same_fault(best_)) {
                    best_ = std::move(each);
                    return true;
                }
            }
            finds.clear();
        }
        return false;
    }

    void drop_runs_of(std::size_t count) {
        for (std::size_t start = 0; start + count <= best_.steps.size();) {
            script fewer = best_.steps;
            const auto first = fewer.begin() + static_cast<std::ptrdiff_t>(start);
            fewer.erase(first, first + static_cast<std::ptrdiff_t>(count));
            start += attempt(std::move(fewer)) ? 0 : (count + 1) / 2;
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

    void shorten_waits() {
        for (std::size_t index = 0; index < best_.steps.size();) {
            script shorter = best_.steps;
            const int half = static_cast<int>(shorter[index].seconds) / 2;
            shorter[index].seconds = static_cast<float>(half);
            index += half > 0 && attempt(std::move(shorter)) ? 0U : 1U;
        }
    }

    const scenario& hunted_;
    find best_;
    const std::function<bool()>& should_stop_;
    std::int64_t ticks_left_;
};

} // namespace

find shrink(const scenario& hunted, find found, const std::function<bool()>& should_stop) {
    return shrinker(hunted, std::move(found), should_stop).finish();
}

} // namespace vigil::testing
