// The sequence that every node goes through: entry, tick, end and abort, with what the observer hears of it.
#include "pool/pool.hpp"

#include <utility>

namespace vigil::ai::detail {
namespace {

node_batch batch_at(const node& subject, const block& where, lanes members, lanes entered) {
    return {*where.owner->facade, where, where.first_slot, subject.id, where.now, members, entered};
}

void report_abort(const node& stopped, const block& where, unsigned lane, abort_cause because) {
    reason why;
    if (because.why == cause::cut_short && because.by != no_node && has(where.watched, lane)) {
        why = where.noted->of(lane);
        why.because = why.cause;
    }
    why.cause = because.why;
    why.by = because.by;
    where.owner->watcher->aborted(batch_at(stopped, where, only(lane), 0).event(lane), why);
}

/// Takes the agents for which the node is forced out of the share.
VIGIL_INLINE void take_forced(const node& ticked, share& part) {
    block& where = *part.where;
    part.forced = where.owner->forced_at(where, ticked.id).agents & part.agents;
    part.agents &= ~part.forced;
    abort(ticked, where, part.forced, {cause::forced, ticked.id});
}

/// Opens the node's notes and reports who enters it.
VIGIL_INLINE node_batch begin_attended(const node& ticked, const share& part) {
    block& where = *part.where;
    const lanes entering = ticked.entering(where, part.agents);
    if (ticked.is_action) {
        // The observer must hear of the old branch's abort before the action's entry.
        enter_action(where, entering);
    }
    const lanes entered = (entering | part.forced) & where.watched;
    const node_batch batch = batch_at(ticked, where, entered, entered);
    if (where.watched != 0) [[likely]] {
        notes& own = where.notes_by_depth[ticked.depth + 1];
        own.drop(~lanes{0});
        own.value_count = ticked.reason_values;
        own.condition = ticked.condition;
        where.noted = &own;
    }
    if (entered != 0) {
        where.owner->watcher->entered_together(batch);
    }
    return batch;
}

VIGIL_INLINE void end_attended(const node& ticked, share& part, node_batch& batch) {
    block& where = *part.where;
    if (part.forced != 0) {
        part.result.success |= where.owner->forced_at(where, ticked.id).success & part.forced;
        part.agents |= part.forced;
        give_reason(where, part.forced, cause::forced);
    }
    assign(where[ticked.running], part.agents, part.result.running);
    if (const lanes heard = part.agents & where.watched) [[likely]] {
        batch.members = heard;
        batch.succeeded = part.result.success & heard;
        batch.running = part.result.running & heard;
        where.owner->watcher->ticked_together(batch);
        --where.noted;
    } else if (where.watched != 0) {
        where.noted = where.notes_by_depth + ticked.depth;
    }
}

template <bool MayBeForced>
VIGIL_INLINE outcome run_share(const node& ticked, block& where, lanes agents) {
    share part{&where, agents};
    if (MayBeForced) {
        take_forced(ticked, part);
    }
    node_batch batch = begin_attended(ticked, part);
    if (!MayBeForced || part.agents != 0) {
        part.result = ticked.tick(where, part.agents);
    }
    end_attended(ticked, part, batch);
    return part.result;
}

VIGIL_NOINLINE outcome run_forced(const node& ticked, block& where, lanes agents) {
    return run_share<true>(ticked, where, agents);
}

} // namespace

void node::tick_all(std::span<share> shares) const {
    for (share& part : shares) {
        part.result = part.agents != 0 ? tick(*part.where, part.agents) : outcome{};
    }
}

outcome run_attended(const node& ticked, block& where, lanes agents) {
    if ((agents & where.forced) != 0) [[unlikely]] {
        return run_forced(ticked, where, agents);
    }
    return run_share<false>(ticked, where, agents);
}

void run_all(const node& ticked, std::span<share> shares) {
    if (!ticked.is_contested || shares.size() <= 1) {
        for (share& part : shares) {
            part.result = run(ticked, *part.where, part.agents);
        }
        return;
    }
    for (share& part : shares) {
        part.forced = 0;
        if ((part.agents & part.where->attended) != 0) {
            take_forced(ticked, part);
            part.entered = begin_attended(ticked, part).entered;
        }
    }
    ticked.tick_all(shares);
    for (share& part : shares) {
        node_batch batch = batch_at(ticked, *part.where, 0, part.entered);
        end_attended(ticked, part, batch);
    }
}

void abort(const node& stopped, block& where, lanes agents, abort_cause because) {
    agents &= where[stopped.running];
    if (agents == 0) {
        return;
    }
    abort_children(stopped, where, agents, because);
    // What a hook explains now would be taken for the reason of the node that is being ticked.
    const lanes explained = std::exchange(where.explained, 0);
    const lanes watched = std::exchange(where.watched, 0);
    stopped.aborted(where, agents);
    where.explained = explained;
    where.watched = watched;
    where[stopped.running] &= ~agents;
    for (const unsigned lane : each(agents & where.overseen)) {
        report_abort(stopped, where, lane, because);
    }
}

void report_removal(const node& root, const block& where, unsigned lane) {
    where.owner->watcher->removed(batch_at(root, where, only(lane), 0).event(lane));
}

void abort_children(const node& parent, block& where, lanes agents, abort_cause because, const node* spared) {
    for (std::uint32_t child = 0; child < parent.child_count(); ++child) {
        if ((where[parent.child_running[child]] & agents) != 0 && parent.children[child] != spared) {
            abort(*parent.children[child], where, agents, because);
        }
    }
}

void preempt(block& where, lanes agents) {
    agents &= where.probing;
    where.probing &= ~agents;
    for (const probe* open = where.probes; agents != 0; open = open->outer) {
        VIGIL_ASSERT(open != nullptr);
        if (const lanes inside = agents & open->agents) {
            abort_children(*open->parent, where, inside, {cause::preempted, open->child->id}, open->child);
            agents &= ~inside;
        }
    }
}

lanes decide_watched(const expression& when, block& where, lanes agents) {
    notes& kept = *where.noted;
    kept.drop(agents);
    // All are tested at once, so that the host is asked in the same order whoever is watched.
    lanes passed = 0;
    const bool explains = (agents & where.explained) != 0 && kept.condition == &when;
    if (const quick_test& quick = when.shortcut; explains && quick.keeping != nullptr) {
        passed = quick.keeping(quick, where, agents, kept.values[0].data());
        kept.valued |= agents & where.explained;
    } else if (explains && kept.value_count != 0) {
        passed = test_with_evidence(when, where, agents, kept);
        kept.valued &= where.explained;
        kept.worded &= where.explained;
    } else {
        passed = when.test(where, agents);
    }
    kept.tested |= agents;
    kept.held |= passed;
    return passed;
}

std::byte* scratch_for(const node& ticked, const block& where) {
    return where.owner->scratch[ticked.depth].data();
}

} // namespace vigil::ai::detail
