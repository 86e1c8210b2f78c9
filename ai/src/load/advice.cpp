#include "load/advice.hpp"

#include "core/words.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

bool is_one_of(const node_source& source, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), source.type().name) != names.end();
}

/// What a parameter can come to; anything, if it was not given.
interval bounds_of(const settings& from, std::string_view name) {
    const expression* const given = from.compiled(name);
    return given ? bounds_of(*given) : interval{-HUGE_VAL, HUGE_VAL};
}

} // namespace

void advisor::consider(const node_source& source) {
    prospects_.resize(code_.infos.size());
    prospects& found = prospects_[source.id()];
    const node_kind kind = source.type().kind;
    if (kind == node_kind::action || kind == node_kind::condition) {
        found = of_leaf(source);
    } else if (!source.type().is_built_in() || source.child_count() == 0) {
        return;
    } else if (kind != node_kind::composite) {
        found = of_decorator(source);
    } else if (is_one_of(source, {"sequence", "reactive_sequence", "selector", "reactive_selector"})) {
        found = of_ordered(source, source.type().name.ends_with("sequence"));
    }
    if (is_one_of(source, {"reactive_selector", "utility_selector"})) {
        check_probes(source);
    }
    if (is_one_of(source, {"random_sequence", "random_selector", "utility_selector"})) {
        check_scores(source);
    }
    if (is_one_of(source, {"semaphore"})) {
        check_nesting(source);
    }
}

advisor::prospects advisor::of_leaf(const node_source& source) {
    prospects found;
    if (is_one_of(source, {"condition"})) {
        found.may_succeed = bounds_of(source, "when").most > 0;
        found.may_fail = bounds_of(source, "when").least <= 0;
    } else if (source.type().is_built_in()) {
        found.may_succeed = !is_one_of(source, {"idle"});
        found.may_fail = false;
        found.may_finish_at_once = found.may_succeed && !is_one_of(source, {"wait"});
    }
    if (source.type().kind == node_kind::action && found.may_finish_at_once) {
        found.quick_action = source.id();
    }
    return found;
}

advisor::prospects advisor::of_decorator(const node_source& source) {
    const node_id child = code_.infos[source.id()].children.front();
    const prospects below = prospects_[child];
    const bool may_finish = below.may_succeed || below.may_fail;
    prospects found = below;
    if (is_one_of(source, {"inverter"})) {
        std::swap(found.may_succeed, found.may_fail);
    } else if (is_one_of(source, {"force_success", "force_failure"})) {
        found.may_succeed = may_finish && is_one_of(source, {"force_success"});
        found.may_fail = may_finish && !found.may_succeed;
    } else if (is_one_of(source, {"repeat", "until_success", "until_failure"})) {
        // A loop that goes on is running, so it does not restart a rival.
        found = {.may_finish_at_once = false};
        if (is_one_of(source, {"repeat"})) {
            found.may_succeed = bool(source.field("count"));
            found.may_fail = below.may_fail && !source.is_on("ignore_failure");
        } else {
            found.may_succeed = is_one_of(source, {"until_success"}) ? below.may_succeed : below.may_fail;
            found.may_fail = bool(source.field("attempts"));
        }
    } else if (is_one_of(source, {"conditional"})) {
        found.may_fail = below.may_fail || bounds_of(source, "when").least <= 0;
        found.is_guarded = true;
        if (bounds_of(source, "when").most <= 0) {
            never_runs(child, "the condition above it is always false");
        }
    } else if (is_one_of(source, {"cooldown", "limit", "chance"})) {
        // These throttle their child, so it cannot restart a rival on every tick.
        found = {.may_succeed = below.may_succeed};
        if (bounds_of(source, "count").most <= 0 || bounds_of(source, "probability").most <= 0) {
            never_runs(child, "the " + source.type().name + " above it is 0");
        }
    } else if (source.type().kind != node_kind::subtree) {
        found.may_succeed = below.may_succeed || is_one_of(source, {"interrupt"});
        found.may_fail = true;
    }
    return found;
}

advisor::prospects advisor::of_ordered(const node_source& source, bool is_sequence) {
    const std::vector<node_id>& children = code_.infos[source.id()].children;
    prospects found;
    bool& goes_on = is_sequence ? found.may_succeed : found.may_fail;
    bool& stops = is_sequence ? found.may_fail : found.may_succeed;
    stops = false;
    bool at_once = true;
    for (std::size_t index = 0; index < children.size(); ++index) {
        const node_info& info = code_.infos[children[index]];
        const prospects& child = prospects_[children[index]];
        if (!goes_on) {
            never_runs(children[index], json::quote(code_.infos[children[index - 1]].label()) +
                                            " before it never " + (is_sequence ? "succeeds" : "fails"));
            break;
        }
        goes_on = is_sequence ? child.may_succeed : child.may_fail;
        stops = stops || (is_sequence ? child.may_fail : child.may_succeed);
        if (!at_once || found.hasty_action != no_node) {
            continue;
        }
        const bool is_test = info.is_check ? child.may_fail : child.is_guarded && child.may_fail;
        found.hasty_action = child.hasty_action;
        if (found.quick_action == no_node) {
            found.quick_action = child.quick_action;
            found.is_guarded = found.is_guarded || is_test;
        } else if (is_sequence && is_test) {
            found.hasty_action = found.quick_action;
        }
        at_once = child.may_finish_at_once;
    }
    found.may_finish_at_once = at_once || !is_sequence;
    return found;
}

void advisor::check_probes(const node_source& source) {
    const std::vector<node_id>& children = code_.infos[source.id()].children;
    const bool is_utility = is_one_of(source, {"utility_selector"});
    for (std::size_t index = 0; index < children.size(); ++index) {
        const prospects& child = prospects_[children[index]];
        const settings& fields = source.child_settings()[index];
        const bool is_probed =
            is_utility ? children.size() > 1 : index + 1 < children.size() && fields.is_on("preempts");
        if (!is_probed || child.hasty_action == no_node) {
            continue;
        }
        // Behind a guard, one of the host's actions most likely takes time, and the later condition is its
        // sequel.
        const node_info& action = code_.infos[child.hasty_action];
        const bool is_guarded = child.is_guarded || (is_utility && bounds_of(fields, "score").least <= 0);
        if (!is_guarded || action.type->is_built_in()) {
            found_.warning(
                action.origin,
                "the action " + json::quote(action.label()) +
                    " comes before a condition in a probed branch, so while that condition is false it "
                    "restarts the running branch on every tick",
                "put the condition first");
        }
    }
}

void advisor::check_scores(const node_source& source) {
    const std::vector<node_id>& children = code_.infos[source.id()].children;
    const bool is_utility = is_one_of(source, {"utility_selector"});
    const char* const measure = is_utility ? "score" : "weight";
    std::vector<interval> scores;
    std::array<double, 2> highest{-HUGE_VAL, -HUGE_VAL};
    for (const settings& child : source.child_settings()) {
        scores.push_back(bounds_of(child, measure));
        highest = {std::max(highest[0], scores.back().most),
                   std::max(highest[1], std::min(highest[0], scores.back().most))};
    }
    for (std::size_t index = 0; index < children.size(); ++index) {
        const interval score = scores[index];
        const prospects& child = prospects_[children[index]];
        if (score.most <= 0) {
            never_runs(children[index], std::string("its ") + measure + " is never above 0");
        }
        const double held = score.least + bounds_of(source, "inertia").least;
        const double best_rival = score.most == highest[0] ? highest[1] : highest[0];
        if (is_utility && children.size() > 1 && !child.may_succeed && !child.may_fail && score.least > 0 &&
            best_rival <= held + 1e-6) {
            found_.warning(code_.infos[children[index]].origin,
                           json::quote(code_.infos[children[index]].label()) +
                               " never ends, and no sibling can beat its score plus inertia of " +
                               number_text(held),
                           "lower the inertia, or give it a timeout");
        }
    }
}

void advisor::check_nesting(const node_source& source) {
    // Those below it were built just before it.
    const std::vector<semaphore_use>& uses = code_.semaphore_uses;
    if (uses.empty() || uses.back().node != source.id()) {
        return;
    }
    for (auto use = uses.rbegin() + 1; use != uses.rend() && use->node > source.id(); ++use) {
        if (use->semaphore == uses.back().semaphore && !found_.is_full()) {
            found_.warning(code_.infos[use->node].origin,
                           "the semaphore " + json::quote(code_.semaphores[use->semaphore].name) +
                               " is inside itself, so it needs a second permit while it holds one",
                           "remove one of the two");
        }
    }
}

void advisor::never_runs(node_id node, const std::string& cause) {
    found_.warning(code_.infos[node].origin,
                   json::quote(code_.infos[node].label()) + " can never run: " + cause);
}

} // namespace vigil::ai::detail
