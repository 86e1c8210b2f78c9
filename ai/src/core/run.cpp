// The sequence that every node goes through: entry, tick, end and abort, with what the observer hears of it.
#include "core/words.hpp"
#include "pool/pool.hpp"

#include <utility>

namespace vigil::ai::detail {
namespace {

node_event event_at(const block& where, unsigned lane, const node& subject) {
    return {*where.owner->facade, agent_in(where, lane), where.entities[lane], subject.id, where.now};
}

void report_entry(const node& entered, const block& where, lanes agents) {
    for (const unsigned lane : each(agents & where.watched)) {
        where.owner->watcher->entered(event_at(where, lane, entered));
    }
}

void report_result(const node& ticked, const block& where, lanes agents, outcome result) {
    for (const unsigned lane : each(agents & where.watched)) {
        where.owner->watcher->ticked(event_at(where, lane, ticked), status_of(result, lane),
                                     std::exchange(pending_reason(where, lane), {}));
    }
}

std::string abort_words(const block& where, unsigned lane, abort_cause because) {
    switch (because.why) {
    case cause::preempted:
        return "pre-empted by " + label_of(where, because.by);
    case cause::removed:
        return "the agent was removed";
    case cause::reloaded:
        return "the tree was reloaded";
    case cause::forced:
        return "the result of " + label_of(where, because.by) + " is forced";
    default:
        if (because.by == no_node) {
            return "stopped by the host";
        }
        const std::string& detail = pending_reason(where, lane).text;
        return "stopped by " + label_of(where, because.by) + (detail.empty() ? "" : ": " + detail);
    }
}

/// Takes the agents for which the node is forced out of the share, and reports the others' entry.
void begin_attended(const node& ticked, share& part) {
    block& where = *part.where;
    part.forced = where.owner->forced_at(where, ticked.id).agents & part.agents;
    part.agents &= ~part.forced;
    abort(ticked, where, part.forced, {cause::forced, ticked.id});
    const lanes entering = ticked.entering(where, part.agents);
    if (ticked.is_action) {
        // The observer must hear of the old branch's abort before the action's entry.
        enter_action(where, entering);
    }
    for (const unsigned lane : each((part.agents | part.forced) & where.watched)) {
        pending_reason(where, lane) = {};
    }
    report_entry(ticked, where, entering | part.forced);
}

void end_attended(const node& ticked, share& part) {
    block& where = *part.where;
    if (part.forced != 0) {
        part.result.success |= where.owner->forced_at(where, ticked.id).success & part.forced;
        part.agents |= part.forced;
        give_reason(where, part.forced, cause::forced, [&](unsigned lane) {
            return has(part.result.success, lane) ? "forced to succeed" : "forced to fail";
        });
    }
    assign(where[ticked.running], part.agents, part.result.running);
    report_result(ticked, where, part.agents, part.result);
}

} // namespace

void node::tick_all(std::span<share> shares) const {
    for (share& part : shares) {
        part.result = part.agents != 0 ? tick(*part.where, part.agents) : outcome{};
    }
}

outcome run_attended(const node& ticked, block& where, lanes agents) {
    share part{&where, agents};
    begin_attended(ticked, part);
    if (part.agents != 0) {
        part.result = ticked.tick(where, part.agents);
    }
    end_attended(ticked, part);
    return part.result;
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
            begin_attended(ticked, part);
        }
    }
    ticked.tick_all(shares);
    for (share& part : shares) {
        end_attended(ticked, part);
    }
}

void abort(const node& stopped, block& where, lanes agents, abort_cause because) {
    agents &= where[stopped.running];
    if (agents == 0) {
        return;
    }
    abort_children(stopped, where, agents, because);
    stopped.aborted(where, agents);
    where[stopped.running] &= ~agents;
    for (const unsigned lane : each(agents & where.watched)) {
        where.owner->watcher->aborted(
            event_at(where, lane, stopped),
            {because.why, has(where.explained, lane) ? abort_words(where, lane, because) : ""});
    }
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
        if (const lanes inside = agents & open->agents) {
            abort_children(*open->parent, where, inside, {cause::preempted, open->child->id}, open->child);
            agents &= ~inside;
        }
    }
}

lanes decide_watched(const expression& when, block& where, lanes agents) {
    for (const unsigned lane : each(agents & where.watched)) {
        pending_reason(where, lane).text =
            has(where.explained, lane) ? explain(when, where, lane, where.owner->names()) : "";
    }
    const lanes passed = when.test(where, agents);
    for (const unsigned lane : each(agents & where.watched)) {
        pending_reason(where, lane).cause =
            has(passed, lane) ? cause::condition_true : cause::condition_false;
    }
    return passed;
}

reason& pending_reason(const block& where, unsigned lane) {
    return where.owner->reasons[where.first_slot + lane];
}

void set_reason_aside(const node& owner, const block& where, lanes agents) {
    for (const unsigned lane : each(agents)) {
        where.owner->reasons_aside[{where.first_slot + lane, owner.id}] = pending_reason(where, lane).text;
    }
}

void take_reason_back(const node& owner, const block& where, lanes agents, lanes running) {
    for (const unsigned lane : each(agents)) {
        const auto kept = where.owner->reasons_aside.extract({where.first_slot + lane, owner.id});
        if (kept && has(running, lane)) {
            pending_reason(where, lane) = {cause::none, std::move(kept.mapped())};
        }
    }
}

std::string label_of(const block& where, node_id named) {
    return name_in_words(where.owner->code->infos, named);
}

std::byte* scratch_for(const node& ticked, const block& where) {
    return where.owner->scratch[ticked.depth].data();
}

} // namespace vigil::ai::detail
