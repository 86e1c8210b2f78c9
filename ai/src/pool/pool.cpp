#include "pool/pool.hpp"

#include "nodes/plan_search.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai::detail {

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
            line.drop([&](const claim& each) { return each.by.population == number; });
            line.hand_out(semaphore.permits, between_ticks);
        }
    }
}

void pool::adopt(ai::tree behaviour) {
    tree = std::move(behaviour);
    code = &tree.compiled();
    root = &code->root();
    host_type = &code->known.host_tag();
    has_listeners = !code->listeners.empty();
    root_route = root->route;
    steps = code->steps.data();
    ++changes;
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

stored_block& pool::add_block(std::uint32_t width) {
    stored_block& added = *blocks.emplace_back(std::make_unique<stored_block>());
    added.owner = this;
    added.failure = &failure;
    added.first_slot = static_cast<std::uint32_t>((blocks.size() - 1) * block_size);
    widen(added, width);
    return added;
}

stored_block pool::replace_storage(stored_block& holder, std::uint32_t width) const {
    VIGIL_ASSERT(width >= 1 && width <= block_size && (holder.alive & ~first_lanes(width)) == 0);
    stored_block old;
    static_cast<block&>(old) = holder;
    const std::size_t words = (std::size_t{code->lane_bytes} * width + sizeof(lanes) - 1) / sizeof(lanes);
    old.storage = std::exchange(holder.storage, std::vector<std::uint64_t>(code->flag_count + words));
    holder.width = width;
    holder.flags = holder.storage.data();
    holder.columns = reinterpret_cast<std::byte*>(holder.flags + code->flag_count);
    holder.entities = holder[header::entities];
    holder.streams = holder[header::streams];
    holder.last_ticks = holder[header::last_ticks];
    holder.serials = holder[header::serials];
    holder.places = root_route != nullptr ? holder[root_route->places] : nullptr;
    return old;
}

void pool::widen(stored_block& holder, std::uint32_t width) {
    if (const stored_block old = replace_storage(holder, width); old.width != 0) {
        const auto keep = [&](const region& held) { copy_region(old, held, holder, held); };
        std::for_each(header::regions().begin(), header::regions().end(), keep);
        std::for_each(code->regions.begin(), code->regions.end(), keep);
    }
    own_lines.resize(std::max(own_lines.size(), (holder.first_slot + width) * own_line_count));
}

place pool::open_lane() {
    while (first_open_block < blocks.size() && ~blocks[first_open_block]->alive == 0) {
        ++first_open_block;
    }
    for (std::size_t index = first_open_block; index < blocks.size(); ++index) {
        stored_block& where = *blocks[index];
        const auto lane = static_cast<unsigned>(std::countr_one(where.alive));
        // A block cannot move while a hook may be using its state.
        if (lane == where.width && lane < block_size && !is_busy) {
            widen(where, std::min(block_size, std::max(lane + 1, lane * 3 / 2)));
        }
        if (lane < where.width) {
            return {where, lane};
        }
    }
    const std::size_t width = is_busy ? std::max<std::size_t>(size, 4) : std::max<std::size_t>(size / 4, 1);
    return {add_block(static_cast<std::uint32_t>(std::min<std::size_t>(width, block_size))), 0};
}

void pool::take_stock() {
    std::size_t groups = 0;
    for (const auto& where : blocks) {
        for (const unsigned lane : each(where->alive)) {
            groups = std::max<std::size_t>(groups, where->groups()[lane] + 1);
            latest = std::max(latest, where->last_ticks[lane]);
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
        for (const unsigned lane : each(where->alive)) {
            make_room_for(*where, lane, sign);
        }
    }
}

void pool::mark_forced() {
    for (const auto& where : blocks) {
        where->forced = where->settled = 0;
    }
    for (const forced_result& each : forces) {
        blocks[each.slot / block_size]->forced |= only(each.slot % block_size);
    }
    for (const auto& where : blocks) {
        where->attended = where->watched | where->forced;
    }
}

void pool::require_host(const type_tag& given) const {
    if (const type_tag& wanted = *host_type; given != wanted) [[unlikely]] {
        fail<std::invalid_argument>("the host is of type " + std::string(given.name()) +
                                    ", but the tree's catalogue is for " + std::string(wanted.name()) +
                                    "; if it derives from that, pass static_cast<" +
                                    std::string(wanted.name()) + "&>(host)");
    }
}

void pool::require_idle(const char* call) const {
    if (is_busy) {
        fail<std::logic_error>(std::string(call) + " cannot be called from inside the population's own tick");
    }
}

void pool::set_watcher(observer* next) {
    watcher = next;
    for (const auto& where : blocks) {
        where->watched = where->explained = where->overseen = where->settled = 0;
        where->attended = where->forced;
    }
}

void pool::ask_observer(block& where, lanes agents) {
    const observer& asked = *watcher;
    const entity* const entities = where.entities;
    // Who is wanted with less than reasons, by how much is wanted.
    std::array<lanes, 3> lesser{};
    for (const unsigned lane : each(agents)) {
        if (const attention wanted = asked.watches(entities[lane]); wanted < attention::reasons) {
            lesser[static_cast<std::size_t>(wanted)] |= only(lane);
        }
    }
    where.overseen = agents & ~lesser[static_cast<std::size_t>(attention::none)];
    where.watched = where.overseen & ~lesser[static_cast<std::size_t>(attention::aborts)];
    where.explained = where.watched & ~lesser[static_cast<std::size_t>(attention::events)];
    where.attended = where.watched | where.forced;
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

void pool::make_scratch() {
    if (blocks.size() > scratch_blocks) {
        scratch_blocks = blocks.size();
        scratch.resize(code->scratch_bytes.size());
        for (std::size_t depth = 0; depth < scratch.size(); ++depth) {
            scratch[depth].resize(scratch_blocks * code->scratch_bytes[depth]);
        }
    }
}

void pool::throw_failure() {
    std::rethrow_exception(std::exchange(failure, nullptr));
}

pool::forced_lanes pool::forced_at(const block& where, node_id node) const {
    forced_lanes found;
    if (where.forced != 0) {
        for (const forced_result& each : forces) {
            if (const std::uint32_t lane = each.slot - where.first_slot;
                each.node == node && lane < block_size) {
                found.agents |= only(lane);
                found.success |= only_if(each.succeeds, lane);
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
