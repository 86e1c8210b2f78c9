#pragma once

#include "core/program.hpp"
#include "pool/boards.hpp"

#include <vigil/ai/population.hpp>

#include <atomic>

namespace vigil::ai::detail {

struct plan_search;

struct stored_block : block {
    std::vector<std::byte> storage;
    /// Its place among the shares when a set of chosen agents was last gathered.
    std::uint32_t gathered = 0;
    std::array<std::uint32_t, block_size> hints{};
};

struct forced_result {
    std::uint32_t slot = 0;
    node_id node = 0;
    std::uint32_t succeeds = 0;
};

struct place {
    stored_block& where;
    unsigned lane;
};

/// A semaphore as one agent sees it.
struct semaphore_row {
    permit_line& line;
    std::uint32_t permits;
};

/// A number that this program has not given before.
std::uint32_t next_instance();

/// What, with the blocks' bytes and the boards, is a population's whole state.
struct pool_state {
    std::uint64_t seed = 0;
    /// Its number on the boards.
    std::uint32_t number = 0;
    std::uint32_t spawned = 0;
    std::uint64_t ticks = 0;
    double now = 0;
    std::vector<forced_result> forces;
    /// Of agent-scoped semaphores: for each slot, a line for each.
    std::vector<permit_line> own_lines;
    /// Tells it and its copies from all other populations. It is not saved.
    std::uint32_t instance = next_instance();
};

/// A population's insides.
struct pool : pool_state {
    /// Joins the boards as a new population.
    pool(ai::tree behaviour, std::uint64_t run_seed, shared_boards joined);
    /// Takes the place that `state` has on boards that were copied or restored.
    pool(ai::tree behaviour, pool_state state, shared_boards joined);
    pool(const pool&) = delete;
    pool& operator=(const pool&) = delete;
    ~pool();

    static population wrap(std::unique_ptr<pool> made) { return population(std::move(made)); }
    static pool& of(const population& agents) { return *agents.pool_; }

    /// Makes this the tree, and finds its keys and semaphores on the boards.
    void adopt(ai::tree behaviour);
    /// Makes the tree's counts of permits the boards'.
    void publish_permits();
    void bind_groups(std::size_t count);
    /// Its bytes are `stored`, which are a block's of this tree.
    stored_block& add_block(std::vector<std::byte> stored);
    static void hold(stored_block& holder, std::vector<std::byte> stored);
    /// Works out what follows from blocks that were added whole.
    void take_stock();
    void make_room_for(const block& where, unsigned lane, std::int64_t sign);
    void make_room_for_all(std::int64_t sign);
    void mark_forced();

    /// Throws if it is not here.
    place find(agent_id agent) const;
    void require_host(const type_tag& given) const;
    void require_idle(const char* call) const;
    /// Readies a block for running hooks.
    void prepare(stored_block& where, lanes agents, void* host);
    void tick_shares(std::span<share> chosen, void* host, double time);
    void make_scratch();
    /// Carries out the removals and aborts that were put off, and throws what a hook threw.
    void finish_call(void* host);

    struct forced_lanes {
        lanes agents = 0;
        lanes success = 0;
    };
    forced_lanes forced_at(const block& where, node_id node) const;
    bool is_ticking() const { return grant_time != between_ticks; }
    /// Asks the observer whom it watches.
    void ask_observer(block& where, lanes agents);

    std::atomic_ref<cell> shared_cell(const expression& key, const block& where, unsigned lane) const {
        return std::atomic_ref<cell>(
            *shared_cells[where.header().groups[lane] * code->shared_keys.size() + key.shared_index]);
    }

    cell load_shared(const expression& key, const block& where, unsigned lane) {
        const cell held = shared_cell(key, where, lane).load(std::memory_order_relaxed);
        return !key.type.is_boxed() || values.holds(held) ? held : fetch_shared(key, where, lane);
    }
    /// Brings a boxed key's contents from the boards.
    cell fetch_shared(const expression& key, const block& where, unsigned lane);
    void store_shared(const expression& key, const block& where, unsigned lane, cell written);

    /// Between calls, drops the values that nothing holds, if there are enough.
    void collect_values() {
        if (values.is_crowded() && !is_busy) [[unlikely]] {
            sweep_values();
        }
    }
    void sweep_values();
    /// Only what its agents hold.
    value_store kept_values() const;

    /// What a host's node keeps for a block outside its bytes, made on first use.
    live_states& live_states_of(const block& where, node_id node, const behaviour& hosted);
    /// After a reload. `partners` has each old node's new id, or `no_node`.
    void carry_live_states(std::span<const node_id> partners);

    /// Hold `lock_for` it while using the row.
    semaphore_row row_of(std::uint32_t semaphore, const block& where, unsigned lane) {
        if (const shared_semaphore* const common = shared_semaphores[semaphore]) {
            return {*shared_lines[where.header().groups[lane] * shared_semaphores.size() + semaphore],
                    common->permits};
        }
        return {own_lines[(where.first_slot + lane) * own_line_count + own_line_index[semaphore]],
                code->semaphores[semaphore].permits};
    }
    std::unique_lock<std::mutex> lock_for(std::uint32_t semaphore) const {
        return shared_semaphores[semaphore] ? std::unique_lock(shared->guard)
                                            : std::unique_lock<std::mutex>();
    }
    std::uint32_t& hint_for(const block& where, unsigned lane) {
        return blocks[where.first_slot / block_size]->hints[lane];
    }
    permit_state describe(std::uint32_t semaphore, const block& where, unsigned lane);

    ai::tree tree;
    const program* code = nullptr;
    shared_boards shared;
    const population* facade = nullptr;
    std::vector<std::unique_ptr<stored_block>> blocks;
    std::size_t size = 0;
    /// No block before this one has a free lane.
    std::size_t first_open_block = 0;

    /// Each key's initial value.
    std::vector<cell> initial_cells;
    /// What its agents' keys hold, and what expressions have made since the last collection.
    value_store values;
    value_store spare_values;
    /// The items of the lists that are being built.
    std::vector<cell> gathered_items;
    /// By a block's first slot and a node.
    std::map<std::pair<std::uint32_t, node_id>, std::unique_ptr<live_states>> live;
    std::uint64_t letters_seen = 0;
    std::vector<letter> letters_in_hand;
    /// Ways into the boards. The cells and lines are by group and then by key or semaphore.
    std::vector<shared_key*> shared_keys;
    std::vector<shared_semaphore*> shared_semaphores;
    std::vector<cell*> shared_cells;
    std::vector<permit_line*> shared_lines;
    std::size_t groups_bound = 0;
    std::vector<std::uint32_t> own_line_index;
    std::size_t own_line_count = 0;

    struct errand {
        agent_id agent;
        bool removes = false;
    };
    bool is_busy = false;
    /// The time that a permit returned now is stamped with.
    double grant_time = between_ticks;
    std::vector<errand> errands;
    std::exception_ptr failure;

    observer* watcher = nullptr;
    /// One for outside the root and one for each depth. Blocks that are ticked in step each have their own.
    std::vector<notes> noted;
    /// Goes up when an agent is added, and differs between copies, so that an observer can tell.
    std::uint64_t changes = std::uint64_t{next_instance()} << 32;
    /// The last agents that were chosen for a tick, and all of them, which is out of date unless `has_roll`.
    std::vector<share> shares;
    std::vector<share> roll;
    bool has_roll = false;
    std::vector<std::vector<std::byte>> scratch;
    std::size_t scratch_blocks = 0;
    std::unique_ptr<plan_search> planning;
};

inline agent_id agent_in(const block& where, unsigned lane) {
    return {where.first_slot + lane, where.header().serials[lane]};
}

} // namespace vigil::ai::detail
