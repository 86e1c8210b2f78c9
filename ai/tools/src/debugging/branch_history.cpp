#include <vigil/ai/branch_history.hpp>

#include <algorithm>

namespace vigil::ai {
namespace {

constexpr std::size_t most_stretches = 1'000'000;
constexpr std::size_t most_marks = 20'000;

} // namespace

std::string active_branch::label() const {
    return inner.empty() || inner == outer ? std::string(outer)
                                           : std::string(outer).append(" › ").append(inner);
}

active_branch find_active_branch(const tree& behaviour, const std::function<bool(node_id)>& is_running) {
    active_branch found;
    if (!is_running(0)) {
        return found;
    }
    // Of a parallel's children the last is followed: helpers and monitors usually come first.
    const node_info* node = &behaviour[0];
    while (true) {
        const auto next = std::find_if(node->children.rbegin(), node->children.rend(), std::cref(is_running));
        if (next == node->children.rend()) {
            break;
        }
        node = &behaviour[*next];
        if (!node->name.empty()) {
            (found.outer.empty() ? found.outer : found.inner) = node->name;
        }
    }
    found.inner_is_named = !found.inner.empty();
    if (found.outer.empty()) {
        found.outer = node->label();
    } else if (found.inner.empty() && node->children.empty()) {
        found.inner = node->label();
    }
    return found;
}

std::uint32_t branch_history::number_of(const active_branch& active) {
    // A lane is of decisions, and a nameless leaf is only a step of one.
    const active_branch named{active.outer, active.inner_is_named ? active.inner : ""};
    const auto [entry, is_new] =
        branch_by_label_.try_emplace(named.label(), static_cast<std::uint32_t>(branches_.size()));
    if (is_new) {
        branches_.push_back({entry->first, std::string(named.inner.empty() ? named.outer : named.inner)});
    }
    return entry->second;
}

void branch_history::extend(agent_lane& lane, const stretch& next) {
    std::vector<stretch>& all = lane.stretches;
    if (!all.empty() && all.back().branch == next.branch && all.back().is == next.is &&
        all.back().tone == next.tone) {
        return;
    }
    if (all.size() > most_stretches / lanes_.size()) {
        all.erase(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(all.size() / 4));
    }
    all.push_back(next);
}

void branch_history::add_tick(entity self, double now, status result, const active_branch& active,
                              std::uint8_t tone) {
    known_until_ = std::max(known_until_, now);
    agent_lane& lane = lanes_[self];
    if (result == status::running) {
        lane.finished.reset();
        extend(lane, {now, number_of(active), activity::running, tone});
        return;
    }
    const bool fails = result == status::failure;
    stretch ended{now, number_of({fails ? "the tree fails" : "the tree succeeds at once"}),
                  fails ? activity::fails : activity::succeeds, tone};
    if (lane.finished) {
        const bool is_shown = !lane.stretches.empty() && lane.stretches.back().from >= lane.finished->from;
        ended.from = is_shown ? now : lane.finished->from;
        extend(lane, ended);
    } else {
        lane.finished = ended;
    }
}

void branch_history::add_stop(entity self, double now) {
    known_until_ = std::max(known_until_, now);
    extend(lanes_[self], {now, number_of({}), activity::stopped});
}

void branch_history::add_mark(mark happened) {
    marks_.push_back(std::move(happened));
    if (marks_.size() > most_marks) {
        marks_.pop_front();
    }
}

void branch_history::forget_after(double last) {
    known_until_ = std::min(known_until_, last);
    for (auto& [self, lane] : lanes_) {
        while (!lane.stretches.empty() && lane.stretches.back().from > last) {
            lane.stretches.pop_back();
        }
        if (lane.finished && lane.finished->from > last) {
            lane.finished.reset();
        }
    }
    while (!marks_.empty() && marks_.back().at > last) {
        marks_.pop_back();
    }
}

const std::vector<branch_history::stretch>& branch_history::lane(entity self) const {
    static const std::vector<stretch> none;
    const auto found = lanes_.find(self);
    return found == lanes_.end() ? none : found->second.stretches;
}

} // namespace vigil::ai
