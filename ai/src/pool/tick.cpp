#include "core/words.hpp"
#include "pool/pool.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai {
namespace {

using namespace detail;

constexpr std::size_t cache_line = 64;
constexpr std::size_t blocks_in_cache = 200;
constexpr double last_time = std::numeric_limits<double>::max();

// These are inlined by force, because GCC drops a call that does nothing but prefetch.
VIGIL_INLINE void prefetch(const void* start, std::size_t bytes) {
    for (std::size_t offset = 0; offset < bytes + cache_line; offset += cache_line) {
        VIGIL_PREFETCH(static_cast<const std::byte*>(start) + std::min(offset, bytes));
    }
}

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
            if (const double last = part.where->last_ticks()[lane]; now < last - time_tolerance) {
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
    double* const times = where.last_ticks();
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

VIGIL_NOINLINE status tick_as_share(pool& all, block& where, unsigned lane, host_ref host, double now) {
    share alone{&where, only(lane)};
    tick_shares(all, {&alone, 1}, host, now);
    return status_of(alone.result, lane);
}

/// The same as `tick_as_share`, with nothing in the way of a route.
VIGIL_INLINE status tick_alone(pool& all, block& where, unsigned lane, host_ref host, double now) {
    const route* const way = all.open_route;
    if (way == nullptr || !is_usual(all, host, now)) [[unlikely]] {
        return tick_as_share(all, where, lane, host, now);
    }
    begin_tick(all, now, now);
    where.host = host.object();
    where.now = now;
    const status result = follow<true>(*way, where, lane);
    if (result != status::running || !has(where.last.running, lane)) {
        keep_result(where, only(lane),
                    {only_if(result == status::success, lane), only_if(result == status::running, lane)});
    }
    where.last_ticks()[lane] = where.now;
    all.finish_call(where.host);
    return result;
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

} // namespace

void population::tick(host_ref host, double now) {
    pool& all = *pool_;
    if (!all.has_roll) [[unlikely]] {
        call_roll(all);
    }
    if (all.size == 1) {
        tick_alone(all, *all.roll.front().where, first(all.roll.front().agents), host, now);
    } else {
        tick_shares(all, all.roll, host, now);
    }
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
    const auto [where, lane] = pool_->find(agent);
    return tick_alone(*pool_, where, lane, host, now);
}

} // namespace vigil::ai
