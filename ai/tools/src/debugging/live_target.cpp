#include <vigil/ai/live_target.hpp>

#include <utility>

namespace vigil::ai {

live_target::live_target() : journal_([this](entity thing) { return name_of(thing); }) {}

bool live_target::stop_at_breakpoint(bool pass_by) {
    const std::optional<breakpoint_hit> hit = breakpoints_.take_hit();
    if (!hit || pass_by) {
        return false;
    }
    hit_ = hit;
    set_paused(true);
    return true;
}

std::optional<breakpoint_hit> live_target::take_hit() {
    return std::exchange(hit_, std::nullopt);
}

std::optional<std::string> live_target::evaluate(entity self, node_id node,
                                                 std::string_view expression) const {
    if (!is_live(self)) {
        return std::nullopt;
    }
    const auto [agents, agent] = find(self);
    json::diagnostics ignored;
    const std::optional<formula> asked = formula::compile(agents->tree(), expression, {}, {}, ignored, node);
    if (!asked) {
        return std::nullopt;
    }
    const namer names = [this](entity thing) { return name_of(thing); };
    return to_string(agents->evaluate(*asked, agent, host()), asked->type(), names);
}

const tree* live_target::tree_of(entity self) const {
    const population* const agents = find(self).agents;
    return agents == nullptr ? nullptr : &agents->tree();
}

bool live_target::is_live(entity self) const {
    const auto [agents, agent] = find(self);
    return agents != nullptr && agents->contains(agent);
}

bool live_target::is_running(entity self, node_id node) const {
    const auto [agents, agent] = find(self);
    return agents->is_running(agent, node);
}

node_state live_target::inspect(entity self, node_id node) const {
    const auto [agents, agent] = find(self);
    return agents->inspect(agent, node);
}

std::optional<value> live_target::get(entity self, key_id key) const {
    const auto [agents, agent] = find(self);
    return agents->get(agent, key, host());
}

void live_target::watch(entity self) {
    watched_ = self;
    journal_.clear();
}

const tick_account& live_target::account(entity /*self*/) const {
    return account_;
}

bool live_target::journal_account::is_current() const {
    return target_.journal_tree_ == tree();
}

node_record live_target::journal_account::record(node_id node) const {
    return is_current() ? target_.journal_.record(target_.watched_, node) : node_record{};
}

bool live_target::journal_account::is_fresh(node_id node) const {
    return is_current() && target_.journal_.is_fresh(target_.watched_, node);
}

node_state live_target::journal_account::inspect(node_id node) const {
    return target_.is_live(target_.watched_) ? target_.inspect(target_.watched_, node) : node_state{};
}

attention live_target::watches(entity self) const {
    if (self == watched_) {
        return attention::reasons;
    }
    const bool has_breakpoint = !breakpoints_.all().empty() && breakpoints_.concerns(name_of(self));
    return has_breakpoint ? attention::events : attention::none;
}

void live_target::notice(const node_event& event, node_moment moment) {
    if (!breakpoints_.all().empty()) {
        breakpoints_.notice(event, name_of(event.self), moment);
    }
}

void live_target::entered(const node_event& event) {
    if (event.self == watched_) {
        journal_.entered(event);
    }
    notice(event, node_moment::entered);
}

void live_target::ticked(const node_event& event, status result, const reason& why) {
    if (event.self == watched_) {
        journal_.ticked(event, result, why);
        journal_tree_ = event.agents.tree();
    }
    const node_moment ended = result == status::success ? node_moment::succeeds : node_moment::fails;
    notice(event, result == status::running ? node_moment::starts : ended);
}

void live_target::aborted(const node_event& event, const reason& why) {
    if (event.self == watched_) {
        journal_.aborted(event, why);
    }
    if (why.cause != cause::reloaded) {
        notice(event, node_moment::aborted);
    }
}

} // namespace vigil::ai
