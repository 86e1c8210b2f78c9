#pragma once

#include "pool/pool.hpp"

namespace vigil::ai::detail {

/// As much of a tree as it takes to carry its agents over to an edited one. Every save holds its tree's.
struct outline {
    struct column_shape {
        std::uint32_t signature = 0;
        /// 0 for a flag.
        std::uint32_t saved_size = 0;
        bool per_child = false;

        friend bool operator==(const column_shape&, const column_shape&) = default;
    };

    struct node_type {
        std::uint32_t name = 0;
        std::vector<column_shape> columns;

        friend bool operator==(const node_type&, const node_type&) = default;
    };

    /// All but `type` are hashes, and 0 for none.
    struct node {
        std::uint32_t type = 0;
        std::uint32_t name = 0;
        std::uint32_t parameters = 0;
        std::uint32_t continuity = 0;
        node_id parent = no_node;
        std::vector<node_id> children;
    };

    std::vector<node_type> types;
    /// In pre-order.
    std::vector<node> nodes;
    /// The hashes of the names and types of the agent's own keys.
    std::vector<std::uint64_t> keys;

    const node_type& type_of(node_id id) const { return types[nodes[id].type]; }
};

outline outline_of(const program& code);

/// All that is saved of a block after its header: each node's `running` flag and its columns, then the keys.
std::vector<region> list_saved_columns(const program& code);

/// For each node of `before`, the node of `after` that is the same one, edited or moved; or `no_node`.
std::vector<node_id> match_nodes(const outline& before, const outline& after);

/// What of one tree's state goes where in another's, for a reload or a restore.
struct migration {
    static constexpr std::uint32_t nowhere = 0xFFFFFFFF;

    migration(const outline& before, const program& code);

    void start_new_keys(block& where, const std::vector<cell>& initial_cells) const;
    void carry_forces(std::vector<forced_result>& forces) const;

    /// These are by old node. `goes_on` is whether a running node may go on, if its parent does, and
    /// `is_intact` whether the host's state and memory, if it has any, are laid out as they were.
    std::vector<node_id> partner;
    std::vector<bool> goes_on;
    std::vector<bool> is_intact;

    struct carried {
        std::uint32_t saved_size = 0;
        /// An index into the new tree's saved columns.
        std::uint32_t to = nowhere;
    };
    /// For each of the old tree's saved columns.
    std::vector<carried> columns;
    /// The new tree's keys that the old one lacks.
    std::vector<const expression*> new_keys;
};

} // namespace vigil::ai::detail
