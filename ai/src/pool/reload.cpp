#include "pool/matching.hpp"
#include "pool/pool.hpp"

#include <algorithm>

namespace vigil::ai {
namespace {

using namespace detail;

/// What of one tree's state goes where in another's.
class migration {
public:
    migration(const program& before, const program& after)
        : before_(before), after_(after), partner_(match_nodes(before, after)),
          goes_on_(before.nodes.size(), false) {
        copies_.push_back({0, 0, sizeof(block_header)});
        for (const auto& old : before.nodes) {
            if (partner_[old->id] != no_node) {
                carry(*old, *after.nodes[partner_[old->id]]);
            }
        }
        std::map<std::string_view, const expression*> old_keys;
        for (const expression* key : before.key_readers) {
            old_keys[key->text] = key;
        }
        for (const expression* key : after.key_readers) {
            if (key->op != operation::own_key) {
                continue;
            }
            const expression* const old = old_keys[key->text];
            if (old != nullptr && old->op == key->op && old->type == key->type) {
                copies_.push_back({old->values.offset, key->values.offset, sizeof(cells)});
            } else {
                new_keys_.push_back(key);
            }
        }
    }

    std::span<const node_id> partners() const { return partner_; }
    node_id partner(node_id old) const { return partner_[old]; }

    void abort_what_goes(block& where, lanes agents) const {
        for (node_id id = 0; id < before_.nodes.size(); id = goes_on_[id] ? id + 1 : before_.nodes[id]->end) {
            if (!goes_on_[id]) {
                abort(*before_.nodes[id], where, agents, {cause::reloaded});
            }
        }
    }

    void move(const pool& all, stored_block& where) const {
        std::vector<std::byte> moved(after_.block_bytes);
        for (const byte_copy& each : copies_) {
            std::memcpy(moved.data() + each.to, where.bytes + each.from, each.bytes);
        }
        pool::hold(where, std::move(moved));
        for (const expression* key : new_keys_) {
            for (const unsigned lane : each(where.header().alive)) {
                where[key->values][lane] = all.initial_cells[key->key];
            }
        }
    }

private:
    struct byte_copy {
        std::size_t from;
        std::size_t to;
        std::size_t bytes;
    };

    void carry(const node& old, const node& edited) {
        const node_id old_parent = before_.infos[old.id].parent;
        const node_id new_parent = after_.infos[edited.id].parent;
        const bool stays = old_parent == no_node
                               ? new_parent == no_node
                               : new_parent != no_node && partner_[old_parent] == new_parent;
        goes_on_[old.id] = stays && !edited.is_check && edited.can_continue(old);
        copies_.push_back({old.running.offset, edited.running.offset, sizeof(lanes)});
        for (std::size_t index = 0; index < std::min(old.regions.size(), edited.regions.size()); ++index) {
            if (!old.regions[index].per_child) {
                copies_.push_back(
                    {old.regions[index].offset, edited.regions[index].offset, old.regions[index].bytes()});
            }
        }
        if (stays && old_parent != no_node) {
            carry_as_child(*before_.nodes[old_parent], old, *after_.nodes[new_parent], edited);
        }
    }

    /// What a parent keeps for each child.
    void carry_as_child(const node& old_parent, const node& old, const node& new_parent, const node& edited) {
        const std::size_t old_index = (old.running.offset - old_parent.child_running.offset) / sizeof(lanes);
        const std::size_t new_index =
            (edited.running.offset - new_parent.child_running.offset) / sizeof(lanes);
        for (std::size_t index = 0; index < std::min(old_parent.regions.size(), new_parent.regions.size());
             ++index) {
            if (const region& from = old_parent.regions[index]; from.per_child) {
                copies_.push_back({from.offset + old_index * from.bytes(),
                                   new_parent.regions[index].offset + new_index * from.bytes(),
                                   from.bytes()});
            }
        }
    }

    const program& before_;
    const program& after_;
    std::vector<node_id> partner_;
    /// Whether a running node may go on running, if its parent does.
    std::vector<bool> goes_on_;
    std::vector<byte_copy> copies_;
    std::vector<const expression*> new_keys_;
};

/// Renames the nodes in this population's claims, and sorts its own lines by the new tree's semaphores.
void move_claims(pool& all, const program& before, const migration& change) {
    const auto rename = [&](permit_line& line) {
        for (claim& each : line.claims) {
            if (each.by.population == all.number) {
                each.by.node = change.partner(each.by.node);
            }
        }
    };
    std::vector<permit_line> old_lines(all.blocks.size() * block_size * all.own_line_count);
    old_lines.swap(all.own_lines);
    std::vector<std::uint32_t> semaphore_at(all.code->nodes.size());
    for (const semaphore_use& use : all.code->semaphore_uses) {
        semaphore_at[use.node] = use.semaphore;
    }
    for (permit_line& line : old_lines) {
        if (!line.claims.empty()) {
            rename(line);
            const claimant owner = line.claims.front().by;
            const semaphore_row row = all.row_of(
                semaphore_at[owner.node], *all.blocks[owner.slot / block_size], owner.slot % block_size);
            row.line = std::move(line);
            row.line.hand_out(row.permits, between_ticks);
        }
    }
    const std::lock_guard lock(all.shared->guard);
    for (const semaphore_info& semaphore : before.semaphores) {
        if (semaphore.scope != scope::agent) {
            std::deque<permit_line>& rows = all.shared->semaphore_for(semaphore).rows;
            std::for_each(rows.begin(), rows.end(), rename);
        }
    }
}

/// Where a semaphore now has fewer permits than holders, the latest holders give theirs up.
void shed_holders(pool& all) {
    for (const semaphore_use& use : all.code->semaphore_uses) {
        const node& guard = *all.code->nodes[use.node];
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
            abort(guard, where, surplus, {cause::reloaded});
        }
    }
}

} // namespace

void population::reload(const ai::tree& edited, host_ref host) {
    pool& all = *pool_;
    all.require_idle("reload");
    all.require_host(host.type());
    all.require_host(edited.catalogue().host_tag());
    const ai::tree before = all.tree;
    const migration change(before.compiled(), edited.compiled());

    // An abort hook may add agents, and so blocks.
    all.is_busy = true;
    for (std::size_t index = 0; index < all.blocks.size(); ++index) { // NOLINT(modernize-loop-convert)
        stored_block& where = *all.blocks[index];
        all.prepare(where, where.header().alive, host.object());
        change.abort_what_goes(where, where.header().alive);
    }
    all.make_room_for_all(-1);
    all.adopt(edited);
    for (const auto& where : all.blocks) {
        change.move(all, *where);
    }
    all.carry_live_states(change.partners());
    open_mailbox(all);
    move_claims(all, before.compiled(), change);
    all.publish_permits();
    all.make_room_for_all(1);
    for (forced_result& each : all.forces) {
        each.node = change.partner(each.node);
    }
    std::erase_if(all.forces, [](const forced_result& each) { return each.node == no_node; });
    all.mark_forced();
    shed_holders(all);
    all.finish_call(host.object());
}

} // namespace vigil::ai
