#include "saves/claims.hpp"

namespace vigil::ai::detail {

void carry_claims(pool& all, std::span<const node_id> partners, std::vector<permit_line> own_lines) {
    std::vector<const semaphore_use*> uses(all.code->nodes.size());
    for (const semaphore_use& use : all.code->semaphore_uses) {
        uses[use.node] = &use;
    }
    const auto block_of = [&](const claim& each) -> block& { return *all.blocks[each.by.slot / block_size]; };
    // Renames a claim, and gives the line that its node now uses; null if that is no running semaphore.
    const auto carry = [&](claim& each) -> permit_line* {
        const node_id node = each.by.node = each.by.node < partners.size() ? partners[each.by.node] : no_node;
        const unsigned lane = each.by.slot % block_size;
        if (node == no_node || uses[node] == nullptr || each.by.slot / block_size >= all.blocks.size() ||
            !has(block_of(each)[all.code->nodes[node]->running], lane)) {
            return nullptr;
        }
        return &all.row_of(uses[node]->semaphore, block_of(each), lane).line;
    };

    const std::lock_guard lock(all.shared->guard);
    all.own_lines.assign(all.blocks.empty() ? 0
                                            : (all.blocks.back()->first_slot + all.blocks.back()->width) *
                                                  all.own_line_count,
                         {});
    for (permit_line& old : own_lines) {
        for (std::size_t index = 0; index < old.claims.size(); ++index) {
            claim& each = old.claims[index];
            permit_line* const line = carry(each);
            if (line != nullptr && all.shared_semaphores[uses[each.by.node]->semaphore] == nullptr) {
                line->claims.insert(
                    index < old.held ? line->claims.begin() + line->held++ : line->claims.end(), each);
            }
        }
    }
    for (permit_line& line : all.own_lines) {
        if (!line.claims.empty()) {
            line.hand_out(all.code->semaphores[uses[line.claims.front().by.node]->semaphore].permits,
                          between_ticks);
        }
    }
    for (shared_semaphore& semaphore : all.shared->contents.semaphores) {
        for (permit_line& line : semaphore.rows) {
            line.drop([&](claim& each) { return each.by.population == all.number && carry(each) != &line; });
            line.hand_out(semaphore.permits, between_ticks);
            for (std::uint32_t index = 0; index < line.claims.size(); ++index) {
                if (const claim& each = line.claims[index]; each.by.population == all.number) {
                    block_of(each)[uses[each.by.node]->hints][each.by.slot % block_size] = index;
                }
            }
        }
    }
}

void shed_holders(pool& all, const std::function<void(const node&, block&, lanes)>& stop) {
    for (const semaphore_use& use : all.code->semaphore_uses) {
        const node& guard = *all.code->nodes[use.node];
        // An abort hook may add agents, and so blocks.
        for (std::size_t index = 0; index < all.blocks.size(); ++index) { // NOLINT(modernize-loop-convert)
            block& where = *all.blocks[index];
            lanes surplus = 0;
            for (const unsigned lane : each(where[guard.running])) {
                const auto lock = all.lock_for(use.semaphore);
                const auto [line, permits] = all.row_of(use.semaphore, where, lane);
                for (std::size_t holder = permits; holder < line.held; ++holder) {
                    surplus |= only_if(line.claims[holder].by ==
                                           claimant{all.number, where.first_slot + lane, use.node},
                                       lane);
                }
            }
            stop(guard, where, surplus);
        }
    }
}

} // namespace vigil::ai::detail
