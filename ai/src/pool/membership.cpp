// Adding, removing and moving agents.
#include "core/hash.hpp"
#include "pool/pool.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai {
namespace {

using namespace detail;
using change_kind = pool::deferred_change::kind;

void require_group(group_id group) {
    if (group >= max_groups) {
        fail<std::invalid_argument>("a group's number must be below " + std::to_string(max_groups));
    }
}

/// An entity's first stream comes from the seed and its number alone, whoever else is there. To know exactly
/// who has been added before would take memory for ever, so this may give a later one to a newcomer too.
std::uint64_t stream_for(pool& all, entity self) {
    const std::uint64_t first_life =
        combine(scramble(all.seed), self.is_set() ? self.id : std::uint64_t{all.spawned} << 32);
    const std::lock_guard lock(all.shared->guard);
    board_contents& boards = all.shared->contents;
    const bool is_new = (self.is_set() && self.id >= boards.first_unseen) ||
                        (boards.populations_joined == 1 && all.spawned == all.size);
    boards.first_unseen = self.is_set() ? std::max(boards.first_unseen, self.id + 1) : boards.first_unseen;
    return is_new ? first_life : combine(combine(first_life, all.number), all.spawned);
}

void erase_agent(pool& all, stored_block& where, unsigned lane) {
    VIGIL_ASSERT(!has(where[all.root->running], lane));
    all.make_room_for(where, lane, -1);
    for (const region& each : all.code->regions) {
        if (each.layout == nullptr) {
            where[flag{each.offset}] &= ~only(lane);
        } else {
            std::memset(where.bytes_of(each) + std::size_t{lane} * each.lane_bytes(), 0, each.lane_bytes());
        }
    }
    for (lanes* bits : {&where.alive, &where.ticked, &where.last.success, &where.last.running, &where.forced,
                        &where.attended, &where.leaving}) {
        *bits &= ~only(lane);
    }
    std::erase_if(all.forces,
                  [&](const forced_result& each) { return each.slot == where.first_slot + lane; });
    all.first_open_block = std::min<std::size_t>(all.first_open_block, where.first_slot / block_size);
    --all.size;
    all.has_roll = false;
}

/// Gives a moving agent's stream to its new self, and the keys that have changed since the last call.
void hand_over(pool& all, const block& where, unsigned lane, pool::deferred_change& move) {
    pool& other = *move.destination;
    if (!other.contains(move.arrival)) {
        return;
    }
    const auto [home, place] = other.find(move.arrival);
    home.streams[place] = where.streams[lane];
    // Populations that share no boards may well not share a clock.
    if (other.shared == all.shared) {
        home.last_ticks[place] = where.last_ticks[lane];
        other.latest = std::max(other.latest, where.last_ticks[lane]);
    }
    const bool is_first_call = move.keys.empty();
    move.keys.resize(all.code->keys.size());
    for (const expression* key : all.code->key_readers) {
        if (key->op != operation::own_key) {
            continue;
        }
        const cell held = where[key->values][lane];
        const bool has_changed = std::exchange(move.keys[key->key], held) != held || is_first_call;
        const std::optional<key_id> found =
            has_changed ? other.tree.find_key(all.code->keys[key->key].name) : std::nullopt;
        if (const expression* const twin = found ? other.code->key_readers[*found] : nullptr;
            twin != nullptr && twin->op == operation::own_key && twin->type == key->type) {
            other.values.copy(all.values, key->type.is_boxed() ? held : 0);
            home[twin->values][place] = held;
        }
    }
}

void regroup(pool& all, block& where, unsigned lane, group_id group) {
    if (where.groups()[lane] == group) {
        return;
    }
    for (const semaphore_use& use : all.code->semaphore_uses) {
        if (all.code->semaphores[use.semaphore].scope == scope::group) {
            abort(*all.code->nodes[use.node], where, only(lane), {cause::moved});
        }
    }
    all.bind_groups(group + 1);
    all.make_room_for(where, lane, -1);
    where.groups()[lane] = group;
    all.make_room_for(where, lane, 1);
}

void ask_for(pool& all, pool::deferred_change change, host_ref host) {
    all.require_host(host.type());
    const auto [where, lane] = all.find(change.agent);
    where.leaving |= only_if(change.is == change_kind::remove || change.is == change_kind::move, lane);
    all.deferred.push_back(std::move(change));
    if (!all.is_busy) {
        all.finish_call(host.object());
    }
}

} // namespace

void detail::pool::make_deferred_changes(void* host) {
    is_busy = true;
    // An abort hook may ask for more.
    for (std::size_t index = 0; index < deferred.size(); ++index) { // NOLINT(modernize-loop-convert)
        deferred_change next = std::move(deferred[index]);
        if (!contains(next.agent)) {
            continue;
        }
        const auto [where, lane] = find(next.agent);
        prepare(where, only(lane), host);
        if (next.is == change_kind::regroup) {
            regroup(*this, where, lane, next.group);
            continue;
        }
        abort(*root, where, only(lane),
              {next.is == change_kind::abort  ? cause::cut_short
               : next.is == change_kind::move ? cause::moved
                                              : cause::removed});
        if (next.is == change_kind::move) {
            hand_over(*this, where, lane, next);
        }
        if (next.is == change_kind::remove && has(where.overseen, lane)) {
            report_removal(*root, where, lane);
        }
        if (next.is != change_kind::abort) {
            erase_agent(*this, where, lane);
        }
    }
    deferred.clear();
}

agent_id population::add(entity self, group_id group) {
    require_group(group);
    pool& all = *pool_;
    all.bind_groups(group + 1);
    const auto [where, lane] = all.open_lane();
    ++all.size;
    ++all.changes;
    all.has_roll = false;
    where.alive |= only(lane);
    where.entities[lane] = self;
    where.spawn_order()[lane] = ++all.spawned;
    const std::uint64_t origin =
        combine(combine(combine(all.code->text_fingerprint, all.seed), all.number), self.id);
    where.serials[lane] = all.spawned ^ short_hash(origin);
    where.groups()[lane] = group;
    where.streams[lane] = stream_for(all, self);
    where.last_ticks[lane] = never_ticked;
    for (const expression* key : all.code->key_readers) {
        if (key->op == operation::own_key) {
            where[key->values][lane] = all.initial_cells[key->key];
        }
    }
    all.make_room_for(where, lane, 1);
    return agent_in(where, lane);
}

void population::remove(agent_id agent, host_ref host) {
    ask_for(*pool_, {agent, change_kind::remove}, host);
}

void population::abort(agent_id agent, host_ref host) {
    ask_for(*pool_, {agent, change_kind::abort}, host);
}

void population::set_group(agent_id agent, group_id group, host_ref host) {
    require_group(group);
    ask_for(*pool_, {agent, change_kind::regroup, group}, host);
}

agent_id population::move_to(agent_id agent, population& other, host_ref host) {
    pool_->require_host(host.type());
    const auto [where, lane] = pool_->find(agent);
    if (&other == this) {
        return agent;
    }
    if (has(where.leaving, lane)) {
        fail<std::invalid_argument>("the agent has already been removed or moved in this tick");
    }
    group_id group = where.groups()[lane];
    for (const pool::deferred_change& asked : pool_->deferred) {
        group = asked.is == change_kind::regroup && asked.agent == agent ? asked.group : group;
    }
    const agent_id arrival = other.add(where.entities[lane], group);
    pool::deferred_change move{
        .agent = agent, .is = change_kind::move, .destination = other.pool_.get(), .arrival = arrival};
    hand_over(*pool_, where, lane, move);
    ask_for(*pool_, std::move(move), host);
    return arrival;
}

} // namespace vigil::ai
