#include "core/words.hpp"
#include "pool/pool.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai {
namespace {

using namespace detail;

constexpr std::size_t blocks_in_cache = 200;
constexpr double last_time = std::numeric_limits<double>::max();

/// Starts loading the bytes that the next block is likely to need, and the way to the one after it.
VIGIL_INLINE void fetch_ahead(const program& code, const block& next, const block& after) {
    prefetch(&after, sizeof(block));
    prefetch(next.flags, std::min(code.flag_count * sizeof(lanes), 16 * cache_line));
    prefetch(next.entities, next.width * sizeof(entity));
    prefetch(next[column<std::byte>{header::lane_bytes}],
             std::min(std::size_t{code.lane_bytes - header::lane_bytes} * next.width, 48 * cache_line));
}

VIGIL_NOINLINE void check_call(const pool& all, host_ref host, double now, std::span<const share> chosen) {
    all.require_idle("tick");
    all.require_host(host.type());
    if (!(now > never_ticked && now <= last_time)) {
        fail<std::invalid_argument>("the time of a tick must be a finite number");
    }
    for (const share& part : chosen) {
        for (const unsigned lane : each(now < all.latest ? part.agents : 0)) {
            if (const double last = part.where->last_ticks[lane]; now < last - time_tolerance) {
                fail<std::invalid_argument>(
                    "time cannot go back, from " + number_text(last, 0) + " to " + number_text(now, 0) +
                    "; to start a clock again, restore a save or make a new population");
            }
        }
    }
}

VIGIL_INLINE bool is_usual(const pool& all, host_ref host, double now) {
    return !all.is_busy && &host.type() == all.host_type && now >= all.latest && now <= last_time;
}

VIGIL_INLINE void begin_tick(pool& all, double now, double latest) {
    all.now = now;
    all.latest = latest;
    ++all.ticks;
    all.is_busy = true;
    all.is_ticking = true;
}

VIGIL_INLINE void keep_result(block& where, lanes agents, outcome result) {
    where.ticked |= agents;
    assign(where.last.success, agents, result.success);
    assign(where.last.running, agents, result.running);
}

void end_share(const share& part) {
    block& where = *part.where;
    keep_result(where, part.agents, part.result);
    double* const times = where.last_ticks;
    const double now = where.now;
    if (part.agents == ~lanes{0}) {
        std::fill_n(times, block_size, now);
    } else if ((part.agents & (part.agents + 1)) == 0) {
        std::fill_n(times, std::countr_one(part.agents), now);
    } else {
        for (const unsigned lane : each(part.agents)) {
            times[lane] = now;
        }
    }
}

VIGIL_NOINLINE void tick_shares(pool& all, std::span<share> chosen, host_ref host, double now) {
    if (!is_usual(all, host, now)) [[unlikely]] {
        check_call(all, host, now, chosen);
    }
    begin_tick(all, now, std::max(all.latest, now));
    if (all.has_listeners) {
        begin_signals(all, chosen);
    }
    const node& root = *all.root;
    if (root.is_contested && chosen.size() > 1) {
        all.make_scratch();
        for (const share& part : chosen) {
            all.prepare(*part.where, part.agents, host.object());
        }
        run_all(root, chosen);
        std::for_each(chosen.begin(), chosen.end(), end_share);
    } else {
        // Blocks that do not compete are each brought into the cache once.
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            if (chosen.size() > blocks_in_cache && index + 2 < chosen.size()) {
                fetch_ahead(*all.code, *chosen[index + 1].where, *chosen[index + 2].where);
            }
            share& part = chosen[index];
            all.prepare(*part.where, part.agents, host.object());
            part.result = run(root, *part.where, part.agents);
            end_share(part);
        }
    }
    all.finish_call(host.object());
}

VIGIL_NOINLINE status tick_unsettled(pool& all, agent_id agent, host_ref host, double now) {
    const auto [where, lane] = all.find(agent);
    share alone{&where, only(lane)};
    tick_shares(all, {&alone, 1}, host, now);
    const status result = status_of(alone.result, lane);
    if (all.root_route == nullptr || all.has_listeners || all.watcher != nullptr || has(where.forced, lane)) {
        return result;
    }
    // A hook may have had it aborted or removed since.
    if (!has(where[all.root->running], lane)) {
        where.places[lane] = 0;
        where.settled |= only(lane) & where.ticked;
    } else if (held_step(*all.root_route, where, lane) != nullptr) {
        where.settled |= only(lane);
    }
    return result;
}

// A settled agent's tick is the same as any other's, with nothing left to find out. Its rarer turns are
// apart, so that the usual one has few registers to save.

VIGIL_INLINE status end_settled(block& where, unsigned lane, status result) {
    where.last_ticks[lane] = where.now;
    where.owner->finish_call(where.host);
    return result;
}

VIGIL_INLINE status end_turn(block& where, unsigned lane, status result) {
    const lanes agent = only(lane);
    if (result != status::running) {
        where.places[lane] = 0;
    }
    assign(where.last.success, agent, result == status::success ? agent : 0);
    assign(where.last.running, agent, result == status::running ? agent : 0);
    return end_settled(where, lane, result);
}

VIGIL_NOINLINE status enter_settled(block& where, unsigned lane) {
    const route& way = *where.owner->root_route;
    return end_turn(where, lane, enter_route(way, way.begin, where, lane));
}

VIGIL_NOINLINE status retry_settled(block& where, unsigned lane, const route_step& held,
                                    const lone_test* stop) {
    return end_turn(where, lane, retry(*where.owner->root_route, held, stop, where, lane));
}

VIGIL_NOINLINE status leave_settled(block& where, unsigned lane, const route_step& held, status result) {
    return end_turn(where, lane, leave_step(*where.owner->root_route, held, result, where, lane));
}

VIGIL_INLINE status tick_settled(pool& all, block& where, unsigned lane, void* host, double now) {
    begin_tick(all, now, now);
    where.host = host;
    where.now = now;
    const std::size_t place = where.places[lane];
    if (place == 0) {
        return enter_settled(where, lane);
    }
    const route_step& held = all.steps[place];
    const lone_test* const stop = take_tests(held.rechecks.begin, held.rechecks.end, where, lane);
    if (stop != held.rechecks.all_clear) [[unlikely]] {
        return retry_settled(where, lane, held, stop);
    }
    if (const status result = tick_step(held, where, lane); result != status::running) [[unlikely]] {
        return leave_settled(where, lane, held, result);
    }
    return end_settled(where, lane, status::running);
}

VIGIL_NOINLINE void call_roll(pool& all) {
    all.require_idle("tick");
    all.has_roll = true;
    all.roll.clear();
    all.shares.reserve(all.blocks.size());
    for (const auto& where : all.blocks) {
        if (where->alive != 0) {
            all.roll.push_back({where.get(), where->alive});
        }
    }
}

VIGIL_NOINLINE void tick_everybody(pool& all, host_ref host, double now) {
    if (!all.has_roll) [[unlikely]] {
        call_roll(all);
    }
    if (all.size == 1) {
        tick_unsettled(all, agent_in(*all.roll.front().where, first(all.roll.front().agents)), host, now);
    } else {
        tick_shares(all, all.roll, host, now);
    }
}

} // namespace

void population::tick(host_ref host, double now) {
    pool& all = *pool_;
    if (all.size == 1) {
        block& where = *all.blocks.front();
        if (where.settled != 0 && is_usual(all, host, now)) [[likely]] {
            tick_settled(all, where, first(where.settled), host.object(), now);
            return;
        }
    }
    tick_everybody(all, host, now);
}

void population::tick(host_ref host, double now, std::span<const agent_id> chosen) {
    pool_->require_idle("tick");
    std::vector<share>& shares = pool_->shares;
    shares.clear();
    for (const agent_id agent : chosen) {
        const auto [where, lane] = pool_->find(agent);
        if (where.gathered >= shares.size() || shares[where.gathered].where != &where) {
            where.gathered = static_cast<std::uint32_t>(shares.size());
            shares.push_back({&where});
        }
        shares[where.gathered].agents |= only(lane);
    }
    tick_shares(*pool_, shares, host, now);
}

status population::tick(host_ref host, double now, agent_id agent) {
    pool& all = *pool_;
    const unsigned lane = agent.slot % block_size;
    if (const std::size_t index = agent.slot / block_size; index < all.blocks.size()) [[likely]] {
        block& where = *all.blocks[index];
        if (has(where.settled, lane) && where.serials[lane] == agent.serial && is_usual(all, host, now))
            [[likely]] {
            return tick_settled(all, where, lane, host.object(), now);
        }
    }
    return tick_unsettled(all, agent, host, now);
}

} // namespace vigil::ai
