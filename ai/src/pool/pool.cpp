#include "pool/pool.hpp"

#include "nodes/plan_search.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai::detail {
namespace {

void clear_lane(const program& code, block& where, unsigned lane) {
    for (const region& each : code.regions) {
        if (each.lane_bytes == 0) {
            where[flag{each.offset}] &= ~only(lane);
        } else {
            std::memset(where.bytes + each.offset + lane * each.lane_bytes, 0, each.lane_bytes);
        }
    }
    block_header& header = where.header();
    for (lanes* bits : {&header.alive, &header.ticked, &header.last.success, &header.last.running}) {
        *bits &= ~only(lane);
    }
}

inline void keep_result(const share& part) {
    block_header& header = part.where->header();
    header.ticked |= part.agents;
    assign(header.last.success, part.agents, part.result.success);
    assign(header.last.running, part.agents, part.result.running);
}

constexpr std::size_t cache_line = 64;
constexpr std::size_t blocks_in_cache = 200;

// These are inlined by force, because GCC drops a call that does nothing but prefetch.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes) {
    for (std::size_t offset = 0; offset < bytes + cache_line; offset += cache_line) {
        __builtin_prefetch(static_cast<const std::byte*>(start) + std::min(offset, bytes));
    }
}

/// Starts loading the bytes that the next block is likely to need, and the way to the one after it.
[[gnu::always_inline]] inline void fetch_ahead(const block& next, const block& after,
                                               std::size_t block_bytes) {
    prefetch(&after, sizeof(stored_block));
    prefetch(next.bytes, offsetof(block_header, serials));
    prefetch(next.bytes + sizeof(block_header),
             std::min<std::size_t>(block_bytes - sizeof(block_header), 64 * cache_line));
}

} // namespace

std::uint32_t next_instance() {
    static std::atomic<std::uint32_t> made = 0;
    return ++made;
}

pool::pool(ai::tree behaviour, std::uint64_t run_seed, shared_boards joined)
    : pool(std::move(behaviour), pool_state{.seed = run_seed}, std::move(joined)) {
    publish_permits();
    {
        const std::lock_guard lock(shared->guard);
        number = ++shared->contents.populations_joined;
    }
    open_mailbox(*this);
}

pool::pool(ai::tree behaviour, pool_state state, shared_boards joined)
    : pool_state(std::move(state)), tree(std::move(behaviour)), shared(std::move(joined)) {
    adopt(tree);
}

pool::~pool() {
    const std::lock_guard lock(shared->guard);
    shared->contents.mailboxes.erase(number);
    for (shared_semaphore& semaphore : shared->contents.semaphores) {
        for (permit_line& line : semaphore.rows) {
            line.drop([&](const claim& each) { return each.by.population == number; }, semaphore.permits);
        }
    }
}

void pool::adopt(ai::tree behaviour) {
    tree = std::move(behaviour);
    code = &tree.compiled();
    values.copy_all(code->constants);
    initial_cells.clear();
    for (const key_info& key : code->keys) {
        initial_cells.push_back(values.keep(key.initial));
    }
    {
        const std::lock_guard lock(shared->guard);
        shared_keys.clear();
        for (const key_id key : code->shared_keys) {
            shared_keys.push_back(&shared->key_for(code->keys[key], initial_cells[key]));
            shared->contents.values.copy(values, initial_cells[key]);
        }
        shared_semaphores.clear();
        own_line_index.clear();
        own_line_count = 0;
        for (const semaphore_info& semaphore : code->semaphores) {
            const bool is_own = semaphore.scope == scope::agent;
            shared_semaphores.push_back(is_own ? nullptr : &shared->semaphore_for(semaphore));
            own_line_index.push_back(static_cast<std::uint32_t>(own_line_count));
            own_line_count += is_own ? 1 : 0;
        }
    }
    shared_cells.clear();
    shared_lines.clear();
    bind_groups(std::exchange(groups_bound, 0));
    scratch_blocks = 0;
    if (code->plans && !planning) {
        planning = std::make_unique<plan_search>();
    }
}

void pool::publish_permits() {
    const std::lock_guard lock(shared->guard);
    for (std::size_t index = 0; index < shared_semaphores.size(); ++index) {
        if (shared_semaphore* const common = shared_semaphores[index]) {
            common->permits = code->semaphores[index].permits;
            for (permit_line& line : common->rows) {
                line.hand_out(common->permits, between_ticks);
            }
        }
    }
}

void pool::bind_groups(std::size_t count) {
    const std::lock_guard lock(shared->guard);
    const auto row = [&](auto& rows, scope owner, const auto& fresh) {
        const std::size_t index = owner == scope::group ? groups_bound : 0;
        if (rows.size() <= index) {
            rows.resize(index + 1, fresh);
        }
        return &rows[index];
    };
    for (; groups_bound < count; ++groups_bound) {
        for (std::size_t index = 0; index < shared_keys.size(); ++index) {
            shared_key& key = *shared_keys[index];
            shared_cells.push_back(row(key.rows, code->keys[code->shared_keys[index]].scope, key.initial));
        }
        for (shared_semaphore* const common : shared_semaphores) {
            shared_lines.push_back(common ? row(common->rows, common->scope, permit_line{}) : nullptr);
        }
    }
}

stored_block& pool::add_block(std::vector<std::byte> stored) {
    stored_block& added = *blocks.emplace_back(std::make_unique<stored_block>());
    added.owner = this;
    added.failure = &failure;
    added.first_slot = static_cast<std::uint32_t>((blocks.size() - 1) * block_size);
    hold(added, std::move(stored));
    own_lines.resize(std::max(own_lines.size(), blocks.size() * block_size * own_line_count));
    return added;
}

void pool::hold(stored_block& holder, std::vector<std::byte> stored) {
    holder.storage = std::move(stored);
    holder.bytes = holder.storage.data();
    holder.entities = holder.header().entities.data();
    holder.streams = holder.header().streams.data();
}

void pool::take_stock() {
    std::size_t groups = 0;
    for (const auto& where : blocks) {
        for (const unsigned lane : each(where->header().alive)) {
            groups = std::max<std::size_t>(groups, where->header().groups[lane] + 1);
            ++size;
        }
    }
    bind_groups(groups);
    mark_forced();
}

void pool::make_room_for(const block& where, unsigned lane, std::int64_t sign) {
    for (const semaphore_use& use : code->semaphore_uses) {
        const auto lock = lock_for(use.semaphore);
        row_of(use.semaphore, where, lane).line.make_room(sign);
    }
}

void pool::make_room_for_all(std::int64_t sign) {
    for (const auto& where : blocks) {
        for (const unsigned lane : each(where->header().alive)) {
            make_room_for(*where, lane, sign);
        }
    }
}

void pool::mark_forced() {
    for (const auto& where : blocks) {
        where->forced = 0;
    }
    for (const forced_result& each : forces) {
        blocks[each.slot / block_size]->forced |= only(each.slot % block_size);
    }
}

place pool::find(agent_id agent) const {
    const std::size_t index = agent.slot / block_size;
    const unsigned lane = agent.slot % block_size;
    if (index >= blocks.size() || !has(blocks[index]->header().alive, lane) ||
        blocks[index]->header().serials[lane] != agent.serial) {
        throw std::invalid_argument("the agent is not in this population");
    }
    return {*blocks[index], lane};
}

void pool::require_host(const type_tag& given) const {
    if (const type_tag& wanted = code->known.host_tag(); given != wanted) [[unlikely]] {
        fail<std::invalid_argument>("the host is of type " + std::string(given.name()) +
                                    ", but the tree's catalogue is for " + std::string(wanted.name()) +
                                    "; if it derives from that, pass static_cast<" +
                                    std::string(wanted.name()) + "&>(host)");
    }
}

void pool::require_idle(const char* call) const {
    if (is_busy) {
        throw std::logic_error(std::string(call) + " cannot be called from inside the population's own tick");
    }
}

void pool::prepare(stored_block& where, lanes agents, void* host) {
    where.host = host;
    where.now = now;
    where.watched = 0;
    where.explained = 0;
    where.overseen = 0;
    if (watcher != nullptr) [[unlikely]] {
        ask_observer(where, agents);
    }
    where.attended = where.watched | where.forced;
}

void pool::ask_observer(block& where, lanes agents) {
    std::array<lanes, 4> by_attention{};
    for (const unsigned lane : each(agents)) {
        by_attention[static_cast<std::size_t>(watcher->watches(where.entities[lane]))] |= only(lane);
    }
    where.explained = by_attention[static_cast<std::size_t>(attention::reasons)];
    where.watched = where.explained | by_attention[static_cast<std::size_t>(attention::events)];
    where.overseen = where.watched | by_attention[static_cast<std::size_t>(attention::aborts)];
    if (where.watched != 0) {
        const std::size_t depths = code->depth + 2;
        const bool is_in_step = code->root().is_contested;
        if (const std::size_t wanted = depths * (is_in_step ? blocks.size() : 1); noted.size() < wanted) {
            noted.resize(wanted);
        }
        where.notes_by_depth = noted.data() + (is_in_step ? where.first_slot / block_size * depths : 0);
        where.noted = where.notes_by_depth;
    }
}

void pool::tick_shares(std::span<share> chosen, void* host, double time) {
    now = time;
    grant_time = time;
    ++ticks;
    is_busy = true;
    if (!code->listeners.empty()) {
        begin_signals(*this, chosen);
    }
    const node& root = code->root();
    if (root.is_contested) {
        make_scratch();
        for (const share& part : chosen) {
            prepare(static_cast<stored_block&>(*part.where), part.agents, host);
        }
        run_all(root, chosen);
        std::for_each(chosen.begin(), chosen.end(), keep_result);
    } else {
        // Blocks that do not compete are each brought into the cache once.
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            if (chosen.size() > blocks_in_cache && index + 2 < chosen.size()) {
                fetch_ahead(*chosen[index + 1].where, *chosen[index + 2].where, code->block_bytes);
            }
            share& part = chosen[index];
            prepare(static_cast<stored_block&>(*part.where), part.agents, host);
            part.result = run(root, *part.where, part.agents);
            keep_result(part);
        }
    }
    finish_call(host);
}

void pool::make_scratch() {
    if (blocks.size() > scratch_blocks) {
        scratch_blocks = blocks.size();
        scratch.resize(code->scratch_bytes.size());
        for (std::size_t depth = 0; depth < scratch.size(); ++depth) {
            scratch[depth].resize(scratch_blocks * code->scratch_bytes[depth]);
        }
    }
}

void pool::finish_call(void* host) {
    is_busy = true;
    // An abort hook may add to the errands.
    for (std::size_t index = 0; index < errands.size(); ++index) { // NOLINT(modernize-loop-convert)
        const errand next = errands[index];
        if (!facade->contains(next.agent)) {
            continue;
        }
        const auto [where, lane] = find(next.agent);
        prepare(where, only(lane), host);
        abort(code->root(), where, only(lane), {next.removes ? cause::removed : cause::cut_short});
        if (next.removes) {
            make_room_for(where, lane, -1);
            clear_lane(*code, where, lane);
            std::erase_if(forces, [&](const forced_result& each) { return each.slot == next.agent.slot; });
            where.forced &= ~only(lane);
            first_open_block = std::min<std::size_t>(first_open_block, next.agent.slot / block_size);
            --size;
            has_roll = false;
        }
    }
    errands.clear();
    grant_time = between_ticks;
    is_busy = false;
    collect_values();
    if (failure) [[unlikely]] {
        std::rethrow_exception(std::exchange(failure, nullptr));
    }
}

pool::forced_lanes pool::forced_at(const block& where, node_id node) const {
    forced_lanes found;
    if (where.forced != 0) {
        for (const forced_result& each : forces) {
            if (const std::uint32_t lane = each.slot - where.first_slot;
                each.node == node && lane < block_size) {
                found.agents |= only(lane);
                found.success |= only_if(each.succeeds != 0, lane);
            }
        }
    }
    return found;
}

permit_state pool::describe(std::uint32_t semaphore, const block& where, unsigned lane) {
    const auto lock = lock_for(semaphore);
    const auto [line, permits] = row_of(semaphore, where, lane);
    permit_state described{code->semaphores[semaphore].name, code->semaphores[semaphore].scope, permits};
    for (std::size_t index = 0; index < line.claims.size(); ++index) {
        (index < line.held ? described.holders : described.queue).push_back(line.claims[index].who);
    }
    return described;
}

} // namespace vigil::ai::detail
