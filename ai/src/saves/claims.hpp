#pragma once

#include "pool/pool.hpp"

#include <functional>

// What a reload and a restore both do to permits, once the blocks are laid out for the new tree.
namespace vigil::ai::detail {

/// Gives this population's claims their nodes' new numbers, and drops those that no running `semaphore`
/// backs. `own_lines` are the old tree's lines of agent scope.
void carry_claims(pool& all, std::span<const node_id> partners, std::vector<permit_line> own_lines);

/// Where a semaphore now has fewer permits than holders, has the latest holders stopped.
void shed_holders(pool& all, const std::function<void(const node&, block&, lanes)>& stop);

} // namespace vigil::ai::detail
