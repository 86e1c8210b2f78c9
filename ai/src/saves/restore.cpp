// Makes working populations of what a format's reader has read.
#include "core/hash.hpp"
#include "saves/claims.hpp"
#include "saves/reading.hpp"

#include <algorithm>

namespace vigil::ai {
namespace detail {

bool saved_state::expect_pools(std::uint64_t saved, std::size_t given) {
    if (saved != given) {
        refusal = "the bytes hold " + std::to_string(saved) + " populations, not " + std::to_string(given);
    }
    return saved == given;
}

bool saved_state::add_pool(byte_reader& in, const tree& behaviour, pool_state state, const outline& shape) {
    const auto has_its_number = [&](const read_pool& each) { return each.all->number == state.number; };
    if (in.require(state.number <= shared->contents.populations_joined &&
                   std::none_of(pools.begin(), pools.end(), has_its_number))) {
        pools.push_back({std::make_unique<pool>(behaviour, std::move(state), shared),
                         migration(shape, behaviour.compiled())});
    }
    return in.is_sound();
}

namespace {

/// As `abort`, with no host.
void abandon(const program& code, const node& stopped, block& where, lanes agents) {
    for (node_id id = stopped.end; agents != 0 && id-- > stopped.id;) {
        const node& below = *code.nodes[id];
        if (const lanes running = agents & where[below.running]) {
            below.abandoned(where, running);
            where[below.running] &= ~running;
        }
    }
}

/// Every group that has an agent was saved with its rows, so a false number cannot make us allocate.
std::size_t groups_saved(const pool& all) {
    std::size_t groups = max_groups;
    for (std::size_t index = 0; index < all.shared_keys.size(); ++index) {
        if (all.code->keys[all.code->shared_keys[index]].scope == scope::group) {
            groups = std::min(groups, all.shared_keys[index]->rows.size());
        }
    }
    for (const shared_semaphore* const common : all.shared_semaphores) {
        if (common != nullptr && common->scope == scope::group) {
            groups = std::min(groups, common->rows.size());
        }
    }
    return groups;
}

bool is_plausible(const read_pool& read) {
    const pool& all = *read.all;
    const std::size_t groups = read.is_patched ? max_groups : groups_saved(all);
    bool is_sound = true;
    for (const auto& where : all.blocks) {
        for (const unsigned lane : each(where->alive)) {
            is_sound =
                is_sound && where->groups()[lane] < groups && where->spawn_order()[lane] <= all.spawned;
        }
    }
    for (const forced_result& each : all.forces) {
        is_sound =
            is_sound && each.slot / block_size < all.blocks.size() && each.node < read.change.partner.size();
    }
    for (const permit_line& line : read.own_lines) {
        for (const claim& each : line.claims) {
            is_sound = is_sound && each.by.population == all.number;
        }
    }
    return is_sound;
}

void fit_to_tree(read_pool& read, const value_store& values) {
    pool& all = *read.all;
    const migration& change = read.change;
    const std::size_t nodes = all.code->nodes.size();
    change.carry_forces(all.forces);
    all.take_stock();
    carry_claims(all, change.partner, std::move(read.own_lines));

    std::vector<bool> goes_on(nodes);
    std::vector<bool> is_intact(nodes);
    for (node_id old = 0; old < change.partner.size(); ++old) {
        if (const node_id now = change.partner[old]; now != no_node) {
            goes_on[now] = change.goes_on[old];
            is_intact[now] = change.is_intact[old];
        }
    }
    for (const auto& stored : all.blocks) {
        block& where = *stored;
        where.now = all.now;
        change.start_new_keys(where, all.initial_cells);
        for (const auto& each : all.code->nodes) {
            const lanes allowed = !goes_on[each->id]        ? 0
                                  : each->parent != nullptr ? where[each->parent->running]
                                                            : where.alive;
            abandon(*all.code, *each, where, where[each->running] & ~allowed);
            if (!is_intact[each->id]) {
                each->start_afresh(where, where[each->running]);
            }
        }
    }
    all.take_values(values);
    all.make_room_for_all(1);
    open_mailbox(all);
}

/// Populations that shared the boards and were not saved can never return their permits.
void drop_strangers(saved_state& read) {
    std::vector<std::uint32_t> known;
    known.reserve(read.pools.size());
    for (const read_pool& each : read.pools) {
        known.push_back(each.all->number);
    }
    std::sort(known.begin(), known.end());
    const auto is_stranger = [&](std::uint32_t number) {
        return !std::binary_search(known.begin(), known.end(), number);
    };
    board_contents& contents = read.shared->contents;
    std::erase_if(contents.mailboxes, [&](const auto& each) { return is_stranger(each.first); });
    for (shared_semaphore& semaphore : contents.semaphores) {
        for (permit_line& line : semaphore.rows) {
            line.drop([&](const claim& each) { return is_stranger(each.by.population); });
            line.hand_out(semaphore.permits, between_ticks);
        }
    }
}

bool settle(saved_state& read) {
    if (!std::all_of(read.pools.begin(), read.pools.end(), is_plausible)) {
        return false;
    }
    drop_strangers(read);
    board_contents& contents = read.shared->contents;
    contents.list_boxes([&](cell held) { contents.values.copy(read.values, held); });
    for (read_pool& each : read.pools) {
        fit_to_tree(each, read.values);
        if (each.is_patched) {
            each.all->publish_permits();
        }
    }
    // Where trees disagree on a shared key's first value, the first tree has its way.
    std::for_each(read.pools.rbegin(), read.pools.rend(), [](read_pool& each) { each.all->renew_keys(); });
    for (read_pool& each : read.pools) {
        shed_holders(*each.all, [&](const node& guard, block& where, lanes agents) {
            abandon(*each.all->code, guard, where, agents);
        });
    }
    return true;
}

struct restored {
    std::uint64_t seed = 0;
    shared_boards shared;
    std::vector<std::unique_ptr<population>> populations;
};

std::optional<restored> restore_all(std::span<const tree> trees, std::string_view saved, std::string& error) {
    constexpr std::size_t head_size = save_signature.size() + sizeof save_format;
    constexpr std::size_t checksum_size = sizeof(std::uint64_t);
    const auto refuse = [&](std::string why) {
        error = std::move(why);
        return std::nullopt;
    };
    const char* const damaged = "the saved population is damaged or cut short";
    if (!saved.starts_with(save_signature)) {
        return refuse("these bytes are not a saved population");
    }
    if (saved.size() < head_size + checksum_size) {
        return refuse(damaged);
    }
    const std::uint32_t format = byte_reader(saved.substr(save_signature.size()), false).half();
    if (format == 0 || format > save_format) {
        return refuse("the population was saved in format " + std::to_string(format) +
                      ", and this version reads up to format " + std::to_string(save_format));
    }
    const std::string_view body = saved.substr(0, saved.size() - checksum_size);
    if (byte_reader(saved.substr(body.size()), false).word() != combine(0, body)) {
        return refuse(damaged);
    }

    byte_reader in(body.substr(head_size), format == 1);
    saved_state read;
    (format == 1 ? read_first_format : read_second_format)(in, trees, read);
    if (in.is_sound() && !read.refusal.empty()) {
        return refuse(read.refusal);
    }
    if (!in.require(in.is_at_end()) || !settle(read)) {
        return refuse(damaged);
    }
    restored made{read.seed, read.shared};
    for (read_pool& each : read.pools) {
        made.populations.push_back(std::make_unique<population>(pool::wrap(std::move(each.all))));
        if (!made.populations.back()->audit().empty()) {
            return refuse(damaged);
        }
    }
    return made;
}

template <class Whole, class Trees>
Whole restore_or_fail(const Trees& trees, std::string_view saved) {
    std::string error;
    std::optional<Whole> made = Whole::try_restore(trees, saved, error);
    if (!made) {
        fail<restore_error>(error);
    }
    return std::move(*made);
}

} // namespace
} // namespace detail

std::optional<population> population::try_restore(const ai::tree& behaviour, std::string_view saved,
                                                  std::string& error) {
    std::optional<detail::restored> read = detail::restore_all({&behaviour, 1}, saved, error);
    return read ? std::optional(std::move(*read->populations.front())) : std::nullopt;
}

std::optional<community> community::try_restore(std::span<const tree> trees, std::string_view saved,
                                                std::string& error) {
    std::optional<detail::restored> read = detail::restore_all(trees, saved, error);
    if (!read) {
        return std::nullopt;
    }
    community made(read->seed);
    made.boards_ = std::move(read->shared);
    made.populations_ = std::move(read->populations);
    return made;
}

population population::restore(const ai::tree& behaviour, std::string_view saved) {
    return detail::restore_or_fail<population>(behaviour, saved);
}

community community::restore(std::span<const tree> trees, std::string_view saved) {
    return detail::restore_or_fail<community>(trees, saved);
}

} // namespace vigil::ai
