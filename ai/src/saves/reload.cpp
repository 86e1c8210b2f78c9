#include "saves/claims.hpp"
#include "saves/outline.hpp"

#include <utility>

namespace vigil::ai {

using namespace detail;

void population::reload(const ai::tree& edited, host_ref host) {
    pool& all = *pool_;
    all.require_idle("reload");
    all.require_host(host.type());
    all.require_host(edited.catalogue().host_tag());
    const ai::tree before = all.tree;
    const program& old = before.compiled();
    const migration change(outline_of(old), edited.compiled());

    // An abort hook may add agents, and so blocks.
    all.is_busy = true;
    for (std::size_t index = 0; index < all.blocks.size(); ++index) { // NOLINT(modernize-loop-convert)
        block& where = *all.blocks[index];
        all.prepare(where, where.alive, host.object());
        for (node_id id = 0; id < old.nodes.size();) {
            const bool goes_on = change.goes_on[id] && change.is_intact[id];
            detail::abort(*old.nodes[id], where, goes_on ? 0 : where.alive, {cause::reloaded});
            id = goes_on ? id + 1 : old.nodes[id]->end;
        }
    }
    all.make_room_for_all(-1);
    all.adopt(edited);
    for (const auto& where : all.blocks) {
        const stored_block was = all.replace_storage(*where, where->width);
        for (const region& each : header::regions()) {
            copy_region(was, each, *where, each);
        }
        for (std::size_t index = 0; index < change.columns.size(); ++index) {
            if (const std::uint32_t to = change.columns[index].to; to != migration::nowhere) {
                copy_region(was, old.saved_columns[index], *where, all.code->saved_columns[to]);
            }
        }
        change.start_new_keys(*where, all.initial_cells);
    }
    all.carry_live_states(change.partner);
    all.renew_keys();
    open_mailbox(all);
    carry_claims(all, change.partner, std::move(all.own_lines));
    all.publish_permits();
    all.make_room_for_all(1);
    change.carry_forces(all.forces);
    all.mark_forced();
    shed_holders(all, [](const node& guard, block& where, lanes agents) {
        detail::abort(guard, where, agents, {cause::reloaded});
    });
    all.finish_call(host.object());
}

} // namespace vigil::ai
