#pragma once

#include "core/program.hpp"
#include "pool/boards.hpp"

#include <vigil/ai/population.hpp>

#include <atomic>

namespace vigil::ai::detail {

struct plan_search;

struct stored_block : block {
    /// Its flags, and then its columns.
    std::vector<std::uint64_t> storage;
    /// The agents that will be removed when the call ends.
    lanes leaving = 0;
    /// Its place among the shares when a set of chosen agents was last gathered.
    std::uint32_t gathered = 0;
};

struct forced_result {
    std::uint32_t slot = 0;
    node_id node = 0;
    bool succeeds = false;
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
    /// Its state is all zeros.
    stored_block& add_block(std::uint32_t width);
    /// Gives a block new storage for this tree, all zeros, and returns the old.
    stored_block replace_storage(stored_block& holder, std::uint32_t width) const;
    void widen(stored_block& holder, std::uint32_t width);
    /// A free lane, in a block that has grown or been added if need be.
    place open_lane();
    /// Works out what follows from blocks that were added whole.
    void take_stock();
    void make_room_for(const block& where, unsigned lane, std::int64_t sign);
    void make_room_for_all(std::int64_t sign);
    void mark_forced();

    bool contains(agent_id agent) const {
        const std::size_t index = agent.slot / block_size;
        const unsigned lane = agent.slot % block_size;
        return index < blocks.size() && has(blocks[index]->alive, lane) &&
               blocks[index]->serials[lane] == agent.serial;
    }
    /// Throws if it is not here.
    place find(agent_id agent) const {
        if (!contains(agent)) [[unlikely]] {
            fail<std::invalid_argument>("the agent is not in this population");
        }
        return {*blocks[agent.slot / block_size], agent.slot % block_size};
    }
    void require_host(const type_tag& given) const;
    void require_idle(const char* call) const;

    /// Readies a block for running hooks. With no observer, `attended` is kept up by `mark_forced`.
    void prepare(block& where, lanes agents, void* host) {
        where.settled &= ~agents;
        where.host = host;
        where.now = now;
        if (watcher != nullptr) [[unlikely]] {
            ask_observer(where, agents);
        }
    }
    void set_watcher(observer* next);
    void make_scratch();

    /// What a host has asked for, and may have to wait for the end of a tick.
    struct deferred_change {
        enum class kind : std::uint8_t { abort, remove, regroup, move };

        agent_id agent;
        kind is = kind::abort;
        group_id group = 0;
        /// For a move: where to, and what its keys held when it was asked for.
        pool* destination = nullptr;
        agent_id arrival;
        std::vector<cell> keys;
    };
    /// Ends a call that ran hooks: makes the deferred changes, and throws what a hook threw.
    void finish_call(void* host) {
        if (!deferred.empty()) [[unlikely]] {
            make_deferred_changes(host);
        }
        is_busy = false;
        is_ticking = false;
        collect_values();
        if (failure) [[unlikely]] {
            throw_failure();
        }
    }
    void make_deferred_changes(void* host);
    [[noreturn]] void throw_failure();

    struct forced_lanes {
        lanes agents = 0;
        lanes success = 0;
    };
    forced_lanes forced_at(const block& where, node_id node) const;
    /// The time that a permit returned now is stamped with.
    double grant_time() const { return is_ticking ? now : between_ticks; }
    /// Asks the observer whom it watches.
    void ask_observer(block& where, lanes agents);

    shared_cell& shared_cell_of(const expression& key, const block& where, unsigned lane) const {
        return *shared_cells[where.groups()[lane] * code->shared_keys.size() + key.shared_index];
    }

    cell load_shared(const expression& key, const block& where, unsigned lane) {
        const cell held = shared_cell_of(key, where, lane);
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
    void take_values(const value_store& from);
    /// After a patch: later groups start with this tree's values, and a key that holds a word which its
    /// enumeration has lost starts afresh.
    void renew_keys();

    /// What a host's node keeps for a block outside its bytes, made on first use.
    live_states& live_states_of(const block& where, node_id node, const behaviour& hosted);
    /// After a reload. `partners` has each old node's new id, or `no_node`.
    void carry_live_states(std::span<const node_id> partners);

    /// Hold `lock_for` it while using the row.
    semaphore_row row_of(std::uint32_t semaphore, const block& where, unsigned lane) {
        if (const shared_semaphore* const common = shared_semaphores[semaphore]) {
            return {*shared_lines[where.groups()[lane] * shared_semaphores.size() + semaphore],
                    common->permits};
        }
        return {own_lines[(where.first_slot + lane) * own_line_count + own_line_index[semaphore]],
                code->semaphores[semaphore].permits};
    }
    std::unique_lock<std::mutex> lock_for(std::uint32_t semaphore) const {
        return shared_semaphores[semaphore] ? std::unique_lock(shared->guard)
                                            : std::unique_lock<std::mutex>();
    }
    permit_state describe(std::uint32_t semaphore, const block& where, unsigned lane);

    ai::tree tree;
    const program* code = nullptr;
    /// These save a tick the way through `code`.
    const node* root = nullptr;
    const type_tag* host_type = nullptr;
    bool has_listeners = false;
    const route* root_route = nullptr;
    const route_step* steps = nullptr;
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
    std::vector<shared_cell*> shared_cells;
    std::vector<permit_line*> shared_lines;
    std::size_t groups_bound = 0;
    std::vector<std::uint32_t> own_line_index;
    std::size_t own_line_count = 0;

    bool is_busy = false;
    bool is_ticking = false;
    /// No agent was last ticked after this.
    double latest = never_ticked;
    std::vector<deferred_change> deferred;
    std::exception_ptr failure;

    observer* watcher = nullptr;
    /// One for outside the root and one for each depth. Blocks that are ticked in step each have their own.
    std::vector<notes> noted;
    /// Goes up with each new agent or tree, and differs between copies, so that an observer can tell.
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
    return {where.first_slot + lane, where.serials[lane]};
}

} // namespace vigil::ai::detail
