#include "core/words.hpp"

#include <vigil/ai/journal.hpp>
#include <vigil/ai/population.hpp>

#include <algorithm>

namespace vigil::ai {

using ending = node_record::ending;

journal::page& journal::page_for(const node_event& event) {
    page& found = pages_[event.self.id];
    if (found.tree != event.agents.tree() || event.now < found.time) {
        found = {event.agents.tree(), std::vector<entry>(event.agents.tree().nodes().size())};
    }
    found.time = event.now;
    return found;
}

const journal::page* journal::find_page(entity self, node_id node) const {
    const auto found = pages_.find(self.id);
    return found == pages_.end() || node >= found->second.entries.size() ? nullptr : &found->second;
}

void journal::entered(const node_event& event) {
    page& own = page_for(event);
    entry& kept = own.entries[event.node];
    const std::uint64_t tick = own.ticks_done + 1;
    if (kept.aborted_in == tick) {
        kept.restarts = kept.restarted_in + 1 == tick ? kept.restarts + 1 : 1;
        kept.restarted_in = tick;
    }
    kept.entered_at = event.now;
    ++kept.entries;
}

void journal::ticked(const node_event& event, status result, const reason& why) {
    page& own = page_for(event);
    entry& kept = own.entries[event.node];
    kept.last =
        std::array{ending::success, ending::failure, ending::running}[static_cast<std::size_t>(result)];
    kept.time = event.now;
    kept.reason = why;
    kept.tick = own.ticks_done + 1;
    if (kept.restarted_in != kept.tick) {
        kept.restarts = 0;
    }
    own.ticks_done += event.node == 0 ? 1 : 0;
}

void journal::aborted(const node_event& event, const reason& why) {
    page& own = page_for(event);
    entry& kept = own.entries[event.node];
    kept.last = ending::aborted;
    kept.time = event.now;
    kept.reason = why;
    kept.tick = own.ticks_done + 1;
    // A node is forced by aborting and entering it, which is no fault of the tree's.
    kept.aborted_in = why.cause == cause::forced ? 0 : kept.tick;
}

const node_record& journal::record(entity self, node_id node) const {
    static const node_record blank;
    const page* const own = find_page(self, node);
    return own ? own->entries[node] : blank;
}

bool journal::is_fresh(entity self, node_id node) const {
    const page* const own = find_page(self, node);
    return own != nullptr && own->entries[node].last != ending::never &&
           own->entries[node].tick >= own->ticks_done;
}

bool journal::is_restarting(entity self, node_id node) const {
    return is_fresh(self, node) && record(self, node).restarts >= restart_limit;
}

/// Words one agent's last tick.
class journal::wording {
public:
    wording(const journal& kept, const population& agents, agent_id agent)
        : kept_(kept), agents_(agents), agent_(agent), self_(agents.entity_of(agent)), tree_(agents.tree()) {}

    std::string of(node_id node) const {
        const page* const own = kept_.find_page(self_, node);
        if (own == nullptr || own->tree != tree_ || !is_fresh(0)) {
            return agents_.is_running(agent_, node) ? "running"
                                                    : "not running, and no tick has been watched yet";
        }
        if (!is_fresh(node)) {
            return "not reached: " + obstacle(node);
        }
        if (kept_.is_restarting(self_, node)) {
            return "restarted on each of the last " + std::to_string(record(node).restarts) +
                   " ticks, by a branch that acts and then fails";
        }
        const node_record& last = record(node);
        if (last.last == ending::aborted) {
            return last.reason.text.empty() ? "aborted" : "aborted: " + last.reason.text;
        }
        if (!last.reason.text.empty()) {
            return last.reason.text;
        }
        const node_id child = deciding_child(node);
        return verb(node) + (child == no_node ? "" : ": " + account(child));
    }

private:
    const node_record& record(node_id node) const { return kept_.record(self_, node); }
    std::string label(node_id node) const { return detail::name_in_words(tree_.nodes(), node); }
    bool is_fresh(node_id node) const { return kept_.is_fresh(self_, node); }

    std::string verb(node_id node) const {
        return std::array{"not ticked", "succeeded", "failed", "running",
                          "aborted"}[static_cast<std::size_t>(record(node).last)];
    }

    /// The running child, or else the last that ended as its parent did, or else the last that ended.
    node_id deciding_child(node_id parent) const {
        node_id found = no_node;
        int best = 0;
        for (const node_id child : tree_[parent].children) {
            const ending last = record(child).last;
            const int weight = last == ending::running ? 3 : last == record(parent).last ? 2 : 1;
            if (is_fresh(child) && last != ending::aborted && weight >= best) {
                found = child;
                best = weight;
            }
        }
        return found;
    }

    /// What became of a node, going down to the reason for it.
    std::string account(node_id node) const {
        const node_record& last = record(node);
        const bool is_named = !tree_[node].name.empty();
        std::string outline = label(node) + (last.last == ending::running ? " is " : " ") + verb(node);
        if (last.last == ending::running && is_named && last.reason.cause != cause::queued) {
            return outline;
        }
        if (!last.reason.text.empty() && (last.reason.cause != cause::none || tree_[node].children.empty())) {
            return is_named || last.reason.cause == cause::none ? outline + " (" + last.reason.text + ')'
                                                                : last.reason.text;
        }
        const node_id child = deciding_child(node);
        if (child == no_node) {
            return outline;
        }
        return is_named ? outline + ": " + account(child) : account(child);
    }

    /// What kept the tick from a node.
    std::string obstacle(node_id node) const {
        node_id branch = node;
        while (!is_fresh(tree_[branch].parent)) {
            branch = tree_[branch].parent;
        }
        const node_id parent = tree_[branch].parent;
        const node_record& last = record(parent);
        if (last.last == ending::aborted) {
            return label(parent) + " was " + of(parent);
        }
        const node_state state = agents_.inspect(agent_, parent);
        const node_id rival = deciding_child(parent);
        if (!state.utilities.empty() && last.reason.cause != cause::forced) {
            return outscored(state, branch, rival);
        }
        if (!state.order.empty() &&
            std::find(state.order.begin(), state.order.end(), branch) == state.order.end()) {
            return label(branch) + (tree_[parent].type->name == "planner" ? " is not in the plan"
                                                                          : " was left out of the draw");
        }
        return account(rival == no_node ? parent : rival);
    }

    std::string outscored(const node_state& state, node_id branch, node_id rival) const {
        const auto parts = [&](node_id child) {
            return *std::find_if(state.utilities.begin(), state.utilities.end(),
                                 [&](const utility_state& each) { return each.child == child; });
        };
        if (!(parts(branch).score > 0) || rival == no_node) {
            return label(branch) + " has a score of " + detail::number_text(parts(branch).score);
        }
        return label(branch) + " at " + detail::utility_text(parts(branch)) + " lost to " + label(rival) +
               " at " + detail::utility_text(parts(rival));
    }

    const journal& kept_;
    const population& agents_;
    agent_id agent_;
    entity self_;
    const tree& tree_;
};

std::string journal::why(const population& agents, agent_id agent, node_id node) const {
    return wording(*this, agents, agent).of(node);
}

} // namespace vigil::ai
