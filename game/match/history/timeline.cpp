#include "game/match/history/timeline.hpp"

#include <algorithm>

namespace vigil::match {

step_input timeline::input_at(tick from) const {
    const auto later = std::partition_point(inputs_.begin(), inputs_.end(),
                                            [&](const input_change& each) { return each.from <= from; });
    return later == inputs_.begin() ? std::nullopt : std::prev(later)->input;
}

std::size_t timeline::first_command_from(tick at) const {
    const auto found = std::partition_point(commands_.begin(), commands_.end(),
                                            [&](const timed_command& each) { return each.at < at; });
    return static_cast<std::size_t>(found - commands_.begin());
}

std::span<const timed_command> timeline::commands_at(tick at) const {
    return std::span(commands_).first(first_command_from(at + 1)).subspan(first_command_from(at));
}

void timeline::add_step(const step_input& input) {
    if (inputs_.empty() || inputs_.back().input != input) {
        inputs_.push_back({end_, input});
    }
    ++end_;
}

void timeline::add_command(tick at, command given) {
    commands_.insert(commands_.begin() + static_cast<std::ptrdiff_t>(first_command_from(at + 1)),
                     {at, std::move(given)});
}

void timeline::cut(tick at, std::size_t commands_kept) {
    while (!inputs_.empty() && inputs_.back().from >= at) {
        inputs_.pop_back();
    }
    commands_.resize(first_command_from(at) + std::min(commands_kept, commands_at(at).size()));
    end_ = at;
}

void timeline::drop_reloads_after(tick at) {
    std::erase_if(commands_, [&](const timed_command& each) {
        return each.at > at && std::holds_alternative<reload>(each.given);
    });
}

void timeline::forget_before(tick first) {
    while (inputs_.size() > 1 && inputs_[1].from <= first) {
        inputs_.pop_front();
    }
    std::erase_if(commands_, [&](const timed_command& each) { return each.at < first; });
}

std::size_t timeline::bytes() const {
    return inputs_.size() * sizeof(input_change) + commands_.size() * sizeof(timed_command);
}

} // namespace vigil::match
