#include <vigil/ai/debug_focus.hpp>

#include <algorithm>

namespace vigil::ai {

bool debug_focus::update() {
    if (selected_.is_set() && name() != selected_name_ && !select(std::string(selected_name_)) &&
        has_selection()) {
        selected_name_ = name();
    }
    const std::optional<breakpoint_hit> hit = target_.live() ? target_.live()->take_hit() : std::nullopt;
    if (!hit || target_.tree_of(hit->who) == nullptr) {
        stopped_at_ = breakpoint_reached() ? stopped_at_ : std::nullopt;
        return false;
    }
    select(hit->who);
    choose(hit->node.find_in(tree(), hit->id));
    stopped_at_ = target_.clock().now;
    stopped_by_ = name() + "’s " + hit->node.label + ' ' + std::string(words_for(hit->moment));
    return true;
}

std::optional<std::string> debug_focus::breakpoint_reached() const {
    return target_.paused() && stopped_at_ == target_.clock().now ? std::optional(stopped_by_) : std::nullopt;
}

void debug_focus::select(entity self) {
    if (self != selected_) {
        selected_ = self;
        selected_name_ = self.is_set() ? name() : "";
        target_.watch(self);
    }
}

bool debug_focus::select(std::string_view name) {
    const std::vector<entity> all = target_.agents();
    const auto found =
        std::find_if(all.begin(), all.end(), [&](entity each) { return target_.name_of(each) == name; });
    if (found != all.end()) {
        select(*found);
    }
    return found != all.end();
}

void debug_focus::select_next(int direction) {
    std::vector<entity> all = target_.agents();
    if (direction < 0) {
        std::reverse(all.begin(), all.end());
    }
    if (const auto present = std::find(all.begin(), all.end(), selected_); present != all.end()) {
        std::rotate(all.begin(), present + 1, all.end());
    }
    const auto next =
        std::find_if(all.begin(), all.end(), [&](entity each) { return target_.is_live(each); });
    if (next != all.end()) {
        select(*next);
    }
}

active_branch debug_focus::branch() const {
    return find_active_branch(tree(), [&](node_id node) { return is_running(node); });
}

explanation debug_focus::why(node_id node) const {
    if (!is_live()) {
        return {explanation::verdict::unwatched, "not running", name() + "’s tree has stopped"};
    }
    return target_.explain(selected_, node);
}

phrase debug_focus::reason(node_id node) const {
    const node_record last = record(node);
    return describe(last.reason, tree(), node, last.time,
                    [this](entity thing) { return target_.name_of(thing); });
}

std::optional<node_id> debug_focus::chosen() const {
    if (!chosen_ || !has_selection()) {
        return std::nullopt;
    }
    if (tree() != chosen_->tree) {
        const auto found = node_mark::of(chosen_->tree[chosen_->node]).find_in(tree(), chosen_->node);
        chosen_ = found ? std::optional(choice{tree(), *found}) : std::nullopt;
    }
    return chosen_ ? std::optional(chosen_->node) : std::nullopt;
}

void debug_focus::choose(std::optional<node_id> node) {
    chosen_ = node && has_selection() ? std::optional(choice{tree(), *node}) : std::nullopt;
}

void debug_focus::seek(double time) {
    if (target_.can_seek()) {
        target_.set_paused(true);
        target_.seek(std::clamp(time, target_.clock().first, target_.clock().last));
    }
}

void debug_focus::step(int ticks) {
    target_.set_paused(true);
    target_.step(ticks);
}

void debug_focus::step_second(int direction) {
    // A host that has no past to measure a second by is taken to tick as games mostly do.
    constexpr int usual_rate = 60;
    const debug_clock time = target_.clock();
    if (direction < 0 || time.now + 1 <= time.last) {
        seek(time.now + direction);
    } else {
        step(usual_rate);
    }
}

void debug_focus::seek_decision(int direction) {
    const std::vector<branch_history::stretch>& lane = target_.history().lane(selected());
    const double now = target_.clock().now;
    const auto after = std::partition_point(lane.begin(), lane.end(), [&](const auto& part) {
        return direction < 0 ? part.from < now : part.from <= now;
    });
    if (direction < 0) {
        seek(after == lane.begin() ? now : after[-1].from);
    } else {
        seek(after == lane.end() ? target_.history().known_until() : after->from);
    }
}

} // namespace vigil::ai
