#pragma once

#include <vigil/ai/observer.hpp>
#include <vigil/ai/population.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace vigil::ai::testing {

/// Follows every event, and notes the first that breaks the rules for every node.
class referee final : public observer {
public:
    std::string fault;
    std::size_t aborts = 0;

    attention watches(entity self) const override {
        return self.id % 16 == 0 ? attention::reasons : attention::events;
    }

    void entered(const node_event& event) override {
        std::vector<mark>& marks = marks_of(event);
        const node_id parent = event.agents.tree()[event.node].parent;
        require(!marks[event.node].is_open, event, "was entered again before it ended");
        require(parent == no_node || marks[parent].is_open, event,
                "was entered under a node that is not running");
        marks[event.node].is_open = true;
    }

    void ticked(const node_event& event, status result, const reason&) override {
        mark& own = marks_of(event)[event.node];
        require(own.is_open, event, "was ticked without an entry");
        require(own.ticked_at != event.now, event, "was ticked twice in one tick");
        own.ticked_at = event.now;
        last_ticked_ = &event.agents.tree().compiled();
        if (result != status::running) {
            end(event);
        }
    }

    void aborted(const node_event& event, const reason& why) override {
        // Holders that a reload leaves with no permit are aborted last, by their numbers in the new tree.
        if (why.cause == cause::reloaded && last_ticked_ != nullptr &&
            last_ticked_ != &event.agents.tree().compiled()) {
            ++shed_[event.self.id];
            return;
        }
        require(marks_of(event)[event.node].is_open, event, "was aborted while it was not running");
        end(event);
        ++aborts;
    }

    std::vector<node_id> open_nodes(entity self) {
        std::vector<node_id> found;
        const std::vector<mark>& marks = marks_[self.id];
        for (node_id id = 0; id < marks.size(); ++id) {
            if (marks[id].is_open) {
                found.push_back(id);
            }
        }
        return found;
    }

    /// After a reload, which renumbers the nodes. As many must be running as were left open.
    void renumber(const population& agents) {
        for (const agent_id agent : agents.agents()) {
            const node_event root{agents, agent, agents.entity_of(agent), 0, agents.now()};
            const std::vector<node_id> running = agents.running_nodes(agent);
            require(running.size() + std::exchange(shed_[root.self.id], 0) == open_nodes(root.self).size(),
                    root, "lost or gained nodes in a reload");
            marks_[root.self.id].assign(agents.tree().nodes().size(), {});
            for (const node_id id : running) {
                marks_[root.self.id][id].is_open = true;
            }
        }
    }

private:
    struct mark {
        bool is_open = false;
        double ticked_at = -1;
    };

    std::vector<mark>& marks_of(const node_event& event) {
        std::vector<mark>& marks = marks_[event.self.id];
        marks.resize(std::max(marks.size(), event.agents.tree().nodes().size()));
        return marks;
    }

    void end(const node_event& event) {
        std::vector<mark>& marks = marks_of(event);
        marks[event.node].is_open = false;
        for (const node_id child : event.agents.tree()[event.node].children) {
            require(!marks[child].is_open, event, "ended with a child still running");
        }
    }

    void require(bool holds, const node_event& event, const char* otherwise) {
        if (!holds && fault.empty()) {
            fault = "node " + std::to_string(event.node) + " of entity " + std::to_string(event.self.id) +
                    ' ' + otherwise + " at " + std::to_string(event.now);
        }
    }

    std::map<std::uint64_t, std::vector<mark>> marks_;
    std::map<std::uint64_t, std::size_t> shed_;
    const void* last_ticked_ = nullptr;
};

} // namespace vigil::ai::testing
