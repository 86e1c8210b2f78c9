#pragma once

#include "recording/replay.hpp"

#include <vigil/ai/branch_history.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai::vtrace {

/// Turns a replay's records into a timeline's lanes.
class historian {
public:
    explicit historian(tree_cache& trees) : played_(trees) {}

    void read_on(std::string_view bytes) {
        while (played_.position < bytes.size()) {
            const double before = played_.time;
            const record_kind kind = played_.read(bytes);
            is_new_time_ = is_new_time_ || played_.time > before;
            if (kind == record_kind::tick) {
                add_tick(*played_.subject);
            } else if (kind == record_kind::left) {
                for (const unsigned lane : detail::each(played_.subject_lanes)) {
                    if (played_.agent_in(lane) != nullptr) {
                        history.add_stop(played_.subject->entities[lane], played_.time);
                    }
                }
            } else if (kind == record_kind::tree) {
                add_tree(*played_.subject_tree);
            }
        }
    }

    branch_history history;

private:
    void add_tree(const stored_tree& stored) {
        const std::string& file = stored.tree.file();
        const auto [first, last] = versions_.equal_range(file);
        if (std::none_of(first, last, [&](const auto& each) { return each.second == &stored; })) {
            if (first != last) {
                history.add_mark({played_.time, branch_history::mark_kind::note, file + " was reloaded"});
            }
            versions_.emplace(file, &stored);
        }
    }

    void add_tick(replay::block& block) {
        const lanes ticked = played_.subject_lanes;
        const results& root = block.nodes[0];
        // The history also learns from a tick how far time has gone.
        const lanes any = std::exchange(is_new_time_, false) ? ticked & (~ticked + 1) : 0;
        const lanes news = block.changed & ticked;
        lanes& just_finished = just_finished_[&block];
        for (const unsigned lane : detail::each(news | (just_finished & ticked) | any)) {
            if (played_.agent_in(lane) != nullptr) {
                const status result = detail::has(root.running, lane)     ? status::running
                                      : detail::has(root.succeeded, lane) ? status::success
                                                                          : status::failure;
                history.add_tick(block.entities[lane], played_.time, result,
                                 find_active_branch(block.stored->tree, [&](node_id node) {
                                     return block.is_running(lane, node);
                                 }));
            }
        }
        just_finished = (just_finished & ~ticked) | (news & ~root.running);
        block.changed &= ~ticked;
    }

    replay played_;
    bool is_new_time_ = false;
    std::multimap<std::string, const stored_tree*> versions_;
    /// A tree that finishes is shown as such only if it does so again on its next tick.
    std::map<const replay::block*, lanes> just_finished_;
};

} // namespace vigil::ai::vtrace
