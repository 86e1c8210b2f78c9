#pragma once

#include "recording/agent_account.hpp"
#include "recording/stored_tree.hpp"

#include <limits>
#include <map>
#include <unordered_map>

namespace vigil::ai::vtrace {

/// By their text, so that each is compiled once however many segments and replays meet it.
using tree_cache = std::map<std::string, stored_tree, std::less<>>;

/// The agents of a recording, as the records that have been read leave them.
class replay {
public:
    struct stop {
        node_id node;
        unsigned lane;
        /// Whether it outlasts the lane's next tick.
        bool lasts;
    };

    struct block {
        const stored_tree* stored = nullptr;
        std::vector<results> nodes;
        /// Aborts, which `nodes` does not show.
        std::vector<stop> stops;
        /// By recorded key and lane.
        std::vector<std::optional<value>> keys;
        std::array<entity, detail::block_size> entities;
        /// The lanes that this segment has named.
        lanes declared = 0;
        /// Those whose results have changed; a caller may clear them.
        lanes changed = 0;

        bool is_running(unsigned lane, node_id node) const;
    };

    /// An entity that is in two populations at once is known by the one that it joined last.
    struct agent {
        block* home = nullptr;
        unsigned lane = 0;
        std::uint64_t joined = 0;
        const stored_tree* stored = nullptr;
        std::string name;
        bool is_live = false;
    };

    /// Keys are kept only if somebody is `watched`, whose reasons are kept too.
    explicit replay(tree_cache& trees, std::size_t start = 0, std::optional<entity> watched = {})
        : position(start), trees_(&trees), watched_(watched) {}

    /// Reads the record at `position`. Throws `damaged`, and can then be looked at but not read on.
    record_kind read(std::string_view bytes);
    /// The one who is in that lane of the block that the last record was about, unless it is known by
    /// another.
    const agent* agent_in(unsigned lane) const;

    std::size_t position;
    /// The recording's time, and what was added to the population's to make it.
    double time = -std::numeric_limits<double>::infinity();
    double shift = 0;
    std::map<entity, agent> agents;
    std::optional<agent_account> account;
    double account_shift = 0;

    /// What the last record was about, as far as its kind says: a block and lanes, or a tree and its `reach`.
    block* subject = nullptr;
    lanes subject_lanes = 0;
    const stored_tree* subject_tree = nullptr;
    std::string_view reached;

private:
    void read_of_block(record_kind kind, byte_reader& in);
    void read_tree(byte_reader& in);
    void read_block(byte_reader& in);
    void read_agent(byte_reader& in);
    void read_results(byte_reader& in);
    void read_key(record_kind kind, byte_reader& in);
    bool is_watched(lanes among) const;

    tree_cache* trees_;
    std::optional<entity> watched_;
    const agent* watched_agent_ = nullptr;
    std::unordered_map<std::uint64_t, const stored_tree*> numbered_trees_;
    std::unordered_map<std::uint64_t, block> blocks_;
    std::size_t cells_ = 0;
    double now_ = 0;
};

} // namespace vigil::ai::vtrace
