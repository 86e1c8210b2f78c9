#include "load/advice.hpp"

#include "core/words.hpp"
#include "expressions/parser.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

/// What a parameter can come to; anything, if it was not given.
interval bounds_of(const settings& from, std::string_view name) {
    const expression* const given = from.compiled(name);
    return given ? bounds_of(*given) : interval{-HUGE_VAL, HUGE_VAL};
}

} // namespace

void advisor::consider(const node_source& source) {
    found_.add(source.advice);
    prospects_.resize(code_.infos.size());
    prospects& found = prospects_[source.id()];
    const node_kind kind = source.type().kind;
    const node_traits& traits = source.type().traits;
    if (kind == node_kind::action || kind == node_kind::condition) {
        found = of_leaf(source);
    } else if (source.child_count() == 0) {
        return;
    } else if (kind != node_kind::composite) {
        found = of_decorator(source);
    } else if (traits.order == child_order::in_turn && traits.stops_at != stop_rule::unknown) {
        found = of_ordered(source, traits.stops_at == stop_rule::failure);
    }
    found.may_succeed = found.may_succeed && !traits.never_succeeds;
    found.may_fail = found.may_fail && !traits.never_fails;
    found.spoiler = spoiler_of(source);
    if (traits.probes) {
        check_probes(source);
    }
    if (traits.rechecks) {
        check_rechecks(source);
    }
    if (traits.order == child_order::at_random || traits.order == child_order::by_utility) {
        check_scores(source);
    }
    check_nesting(source);
}

advisor::prospects advisor::of_leaf(const node_source& source) {
    const node_traits& traits = source.type().traits;
    prospects found;
    if (traits.tests && source.type().is_built_in()) {
        found.may_succeed = bounds_of(source, "when").most > 0;
        found.may_fail = bounds_of(source, "when").least <= 0;
    }
    found.may_finish_at_once = !traits.takes_time;
    if (source.type().kind == node_kind::action && found.may_finish_at_once) {
        found.quick_action = source.id();
    }
    return found;
}

advisor::prospects advisor::of_decorator(const node_source& source) {
    const node_traits& traits = source.type().traits;
    const node_id child = code_.infos[source.id()].children.front();
    const prospects below = prospects_[child];
    prospects found = below;
    if (traits.inverts) {
        std::swap(found.may_succeed, found.may_fail);
    } else if (traits.follows_child) {
        if (traits.never_fails || traits.never_succeeds || !source.type().is_built_in()) {
            found.may_succeed = found.may_fail = below.may_succeed || below.may_fail;
        }
    } else if (traits.loops) {
        // A loop that goes on is running, so it does not restart a rival.
        found = {.may_finish_at_once = false};
        if (traits.stops_at != stop_rule::unknown) {
            found.may_succeed = traits.stops_at == stop_rule::success ? below.may_succeed : below.may_fail;
            found.may_fail = !source.type().is_built_in() || source.field("attempts");
        } else if (source.type().is_built_in()) {
            found.may_succeed = source.field("count") || source.field("in");
            found.may_fail = below.may_fail && !source.field("ignore_failure").raw().boolean();
        }
    } else if (traits.throttles) {
        // It cannot restart a rival on every tick.
        found = {.may_succeed = below.may_succeed || !source.type().is_built_in()};
        if (source.type().is_built_in() &&
            (bounds_of(source, "count").most <= 0 || bounds_of(source, "probability").most <= 0)) {
            never_runs(child, "the " + source.type().name + " above it is 0");
        }
    } else if (traits.tests) {
        const interval truth = source.type().is_built_in() ? bounds_of(source, "when") : interval{0, 1};
        found.may_fail = below.may_fail || truth.least <= 0;
        found.is_guarded = true;
        if (truth.most <= 0) {
            never_runs(child, "the condition above it is always false");
        }
    } else if (source.type().is_built_in()) {
        found.may_succeed = below.may_succeed || source.field("signal");
        found.may_fail = true;
    } else {
        found = {};
    }
    return found;
}

node_id advisor::spoiler_of(const node_source& source) const {
    const node_info& info = code_.infos[source.id()];
    const bool is_unknown = !info.type->is_built_in() && !info.type->traits.only_looks;
    node_id found = is_unknown ? source.id() : no_node;
    if (info.children.empty() || !(is_unknown || info.type->traits.only_looks)) {
        return no_node;
    }
    for (const node_id child : info.children) {
        if (!code_.infos[child].is_check && prospects_[child].spoiler == no_node) {
            return no_node;
        }
        found = found == no_node ? prospects_[child].spoiler : found;
    }
    return found;
}

void advisor::check_rechecks(const node_source& source) {
    const node_info& info = code_.infos[source.id()];
    for (const node_id child : info.children) {
        const node_id spoiler = prospects_[child].spoiler;
        if (spoiler != no_node &&
            (child != info.children.back() || info.type->traits.order == child_order::at_once)) {
            found_.warning(code_.infos[spoiler].origin,
                           json::quote(code_.infos[spoiler].label()) + " is not a check, so " +
                               json::quote(info.label()) + " does not test the condition under it again",
                           "give its type the trait only_looks, or move the condition out of it");
        }
    }
}

void advisor::check_signals(json::diagnostics& problems) {
    std::map<std::string_view, std::vector<const expression*>> keys_by_signal;
    for (const listener& each : code_.listeners) {
        std::vector<const expression*>& keys = keys_by_signal[each.signal];
        const auto is_alike = [&](const expression* key) { return key->type == each.into->type; };
        if (each.into != nullptr && std::none_of(keys.begin(), keys.end(), is_alike)) {
            keys.push_back(each.into);
        }
    }
    constexpr std::size_t most_compared = 100;
    json::name_list heard;
    for (auto each = keys_by_signal.begin(); each != keys_by_signal.end() && heard.size() < most_compared;
         ++each) {
        heard.push_back(each->first);
    }
    for (const sender& each : code_.senders) {
        const json::location& origin = code_.infos[each.node].origin;
        const auto found = keys_by_signal.find(each.signal);
        if (found == keys_by_signal.end()) {
            if (each.is_to_self && !found_.is_full() && json::nearest_name(each.signal, heard)) {
                found_.warning(origin.field("signal"),
                               "no node listens for the signal " + json::quote(each.signal),
                               json::suggest(each.signal, heard));
            }
            continue;
        }
        for (const expression* key : found->second) {
            const expression* const given = each.carried;
            const bool is_its_word = given != nullptr && given->is_constant() &&
                                     given->type == value_type::string &&
                                     key->type.admits(code_.constants.value_of(given->constant, given->type));
            if (given != nullptr && !given->fits(key->type) && !is_its_word) {
                problems.error(origin.field("value"),
                               "expected " + with_article(key->type) + " for " + json::quote(key->text) +
                                   ", but " + json::quote(given->text) + " is " + with_article(given->type));
            }
        }
    }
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
    const bool is_utility = source.type().traits.order == child_order::by_utility;
    for (std::size_t index = 0; index < children.size(); ++index) {
        const prospects& child = prospects_[children[index]];
        const settings& fields = source.child_settings()[index];
        const bool is_probed =
            is_utility ? children.size() > 1
                       : index + 1 < children.size() && fields.field("preempts").raw() != json::value(false);
        if (!is_probed || child.hasty_action == no_node) {
            continue;
        }
        // Behind a guard, one of the host's actions most likely takes time, and the later condition is its
        // sequel.
        const node_info& action = code_.infos[child.hasty_action];
        const bool is_guarded = child.is_guarded || (is_utility && bounds_of(fields, "score").least <= 0);
        if (!is_guarded || action.type->is_built_in() || action.type->traits.never_fails) {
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
    const bool is_utility = source.type().traits.order == child_order::by_utility;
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
