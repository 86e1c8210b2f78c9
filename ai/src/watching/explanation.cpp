// Why a node ran or did not, from what is known of one agent's last tick.
#include "core/words.hpp"
#include "watching/notes.hpp"

#include <vigil/ai/journal.hpp>

#include <algorithm>

namespace vigil::ai {
namespace {

using ending = node_record::ending;
using verdict = explanation::verdict;

class tick_explainer {
public:
    tick_explainer(const tick_account& known, const namer& names)
        : known_(known), tree_(known.tree()), words_{tree_, 0, names} {}

    explanation of(node_id node) const {
        if (!known_.is_fresh(0)) {
            return known_.inspect(node).running
                       ? explanation{verdict::running, "running"}
                       : explanation{verdict::unwatched, "", "not running, and no tick has been watched yet"};
        }
        if (!known_.is_fresh(node)) {
            return {verdict::not_reached, "not reached", obstacle(node)};
        }
        const node_record last = known_.record(node);
        if (last.restarts >= journal::restart_limit) {
            return {verdict::restarting, "",
                    "restarted on each of the last " + std::to_string(last.restarts) +
                        " ticks, by a branch that acts and then fails"};
        }
        const verdict is =
            std::array{verdict::unwatched, verdict::succeeded, verdict::failed, verdict::running,
                       verdict::aborted}[static_cast<std::size_t>(last.last)];
        if (last.last == ending::aborted) {
            return {is, verb(last), reason_of(node, last)};
        }
        if (const std::vector<utility_state> all = known_.inspect(node).utilities;
            last.reason.cause == cause::scored && !all.empty()) {
            return {is, "", totals(all)};
        }
        if (phrase own = reason_of(node, last); !own.empty()) {
            return {is, "", std::move(own)};
        }
        const node_id child = deciding_child(node);
        if (tree_[node].type->kind == node_kind::subtree && child != no_node) {
            return of(child);
        }
        return {is, verb(last), child == no_node ? phrase() : account(child)};
    }

private:
    static std::string verb(const node_record& last) {
        return std::array{"not ticked", "succeeded", "failed", "running",
                          "aborted"}[static_cast<std::size_t>(last.last)];
    }

    phrase reason_of(node_id node, const node_record& last) const {
        return describe(last.reason, tree_, node, last.time, words_.names);
    }

    /// Whether a parent's reason says only how it chose among its children, who have the real one.
    static bool defers(cause why) {
        return why == cause::none || why == cause::condition_true || why == cause::scored ||
               why == cause::goal_reached || why == cause::replanning;
    }

    /// The running child, or else the last that ended as its parent did, or else the last that ended.
    node_id deciding_child(node_id parent) const {
        const node_record own = known_.record(parent);
        if (own.reason.cause == cause::scored && own.reason.by < tree_.nodes().size() &&
            tree_[own.reason.by].parent == parent) {
            return own.reason.by;
        }
        node_id found = no_node;
        int best = 0;
        for (const node_id child : tree_[parent].children) {
            const ending last = known_.record(child).last;
            const int weight = last == ending::running ? 3 : last == own.last ? 2 : 1;
            if (known_.is_fresh(child) && last != ending::aborted && weight >= best) {
                found = child;
                best = weight;
            }
        }
        return found;
    }

    /// What became of a node, going down to the reason for it.
    phrase account(node_id node) const {
        const node_record last = known_.record(node);
        const bool is_named = !tree_[node].name.empty();
        phrase outline = words_.node_name(node) + (last.last == ending::running ? " is " : " ") + verb(last);
        if (last.last == ending::running && is_named && last.reason.cause != cause::queued) {
            return outline;
        }
        const node_id child = deciding_child(node);
        if (const phrase own = reason_of(node, last);
            !own.empty() && (child == no_node || !defers(last.reason.cause))) {
            return is_named || last.reason.cause == cause::none ? outline + " (" + own + ")" : own;
        }
        if (child == no_node) {
            return outline;
        }
        return is_named ? outline + ": " + account(child) : account(child);
    }

    /// What kept the tick from a node.
    phrase obstacle(node_id node) const {
        node_id branch = node;
        while (!known_.is_fresh(tree_[branch].parent)) {
            branch = tree_[branch].parent;
        }
        const node_id parent = tree_[branch].parent;
        const node_record last = known_.record(parent);
        if (last.last == ending::aborted) {
            const phrase how = reason_of(parent, last);
            return words_.node_name(parent) + " was aborted" + (how.empty() ? "" : ": ") + how;
        }
        const node_state state = known_.inspect(parent);
        const node_id rival = deciding_child(parent);
        if (state.utilities.size() == tree_[parent].children.size() && last.reason.cause != cause::forced) {
            return outscored(state, branch, rival);
        }
        if (!state.order.empty() &&
            std::find(state.order.begin(), state.order.end(), branch) == state.order.end()) {
            return words_.branch(branch) +
                   (state.is_plan ? " is not in the plan" : " was left out of the draw");
        }
        return account(rival == no_node ? parent : rival);
    }

    phrase totals(const std::vector<utility_state>& all) const {
        phrase text;
        for (const utility_state& parts : all) {
            text +=
                (text.empty() ? "" : ", ") + words_.branch(parts.child) + " " + detail::utility_text(parts);
        }
        return text;
    }

    phrase outscored(const node_state& state, node_id branch, node_id rival) const {
        const auto parts = [&](node_id child) {
            const auto found = std::find_if(state.utilities.begin(), state.utilities.end(),
                                            [&](const utility_state& each) { return each.child == child; });
            return found == state.utilities.end() ? utility_state{} : *found;
        };
        if (!(parts(branch).score > 0) || rival == no_node) {
            return words_.branch(branch) + " has a score of " + detail::number_text(parts(branch).score);
        }
        return words_.branch(branch) + " at " + detail::utility_text(parts(branch)) + " lost to " +
               words_.branch(rival) + " at " + detail::utility_text(parts(rival));
    }

    const tick_account& known_;
    const tree& tree_;
    detail::wording words_;
};

} // namespace

explanation explain(const tick_account& account, node_id node, const namer& names) {
    return tick_explainer(account, names).of(node);
}

std::string to_string(const explanation& why) {
    return why.lead + (why.lead.empty() || why.detail.empty() ? "" : ": ") + to_string(why.detail);
}

} // namespace vigil::ai
