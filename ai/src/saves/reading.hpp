#pragma once

#include "pool/pool.hpp"
#include "saves/bytes.hpp"
#include "saves/outline.hpp"

namespace vigil::ai::detail {

/// A population whose blocks have been read and laid out for its tree, but not checked against it.
struct read_pool {
    std::unique_ptr<pool> all;
    migration change;
    bool is_patched = false;
    /// With the old tree's numbers for nodes, as its forces still have.
    std::vector<permit_line> own_lines;
};

/// What each format's reader fills.
struct saved_state {
    std::uint64_t seed = 0;
    shared_boards shared = make_boards();
    std::vector<read_pool> pools;
    value_store values;
    /// Set where the bytes are sound, and do not suit the trees.
    std::string refusal;

    /// Each returns whether to go on.
    bool expect_pools(std::uint64_t saved, std::size_t given);
    bool add_pool(byte_reader& in, const tree& behaviour, pool_state state, const outline& shape);
};

void read_first_format(byte_reader& in, std::span<const tree> trees, saved_state& read);
void read_second_format(byte_reader& in, std::span<const tree> trees, saved_state& read);

} // namespace vigil::ai::detail
