#pragma once

#include "game/match/match.hpp"

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

namespace vigil::match {

/// The input for the step that starts at `from`, and for each later one up to the next change.
struct input_change {
    tick from = 0;
    step_input input;
};

/// Given when the match stood at `at`, before its next step.
struct timed_command {
    tick at = 0;
    command given;
};

/// All that came into a match from outside, in order.
class timeline {
public:
    /// The tick that the last input leads to.
    tick end() const { return end_; }
    /// For the step that starts at a tick before `end`.
    step_input input_at(tick from) const;
    std::span<const timed_command> commands_at(tick at) const;

    const std::deque<input_change>& inputs() const { return inputs_; }
    const std::vector<timed_command>& commands() const { return commands_; }

    /// Adds the step that starts at `end`.
    void add_step(const step_input& input);
    /// It comes after the others of its tick.
    void add_command(tick at, command given);

    /// Makes `at` the end, with only the first `commands_kept` of its commands.
    void cut(tick at, std::size_t commands_kept);
    void drop_reloads_after(tick at);
    void forget_before(tick first);

    std::size_t bytes() const;

private:
    std::size_t first_command_from(tick at) const;

    std::deque<input_change> inputs_;
    std::vector<timed_command> commands_;
    tick end_ = 0;
};

} // namespace vigil::match
