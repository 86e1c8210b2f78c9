// Saving, restoring and hashing, which all follow one order of fields.
//
// Format 1 is little-endian: the signature, the format, the boards, the populations, and a checksum. A block
// is stored as it is in memory, so a change to any node's columns needs a new format.
#include "core/hash.hpp"
#include "pool/pool.hpp"

#include <algorithm>

namespace vigil::ai {
namespace {

using namespace detail;

constexpr std::string_view save_signature = "VIGILPOP";
constexpr std::uint32_t save_format = 1;

template <class Sink>
class state_writer {
public:
    explicit state_writer(Sink sink) : sink_(sink) {}

    void write(const boards& shared, std::uint64_t seed, std::span<const population> populations) {
        sink_(save_signature);
        put(save_format);
        put(seed);
        {
            const std::lock_guard lock(shared.guard);
            put_boards(shared.contents);
        }
        put_list(populations, [&](const population& each) { put_pool(pool::of(each)); });
    }

private:
    template <class Plain>
    void put(const Plain& plain) {
        sink_({reinterpret_cast<const char*>(&plain), sizeof plain});
    }

    void put_text(std::string_view text) {
        put(std::uint64_t{text.size()});
        sink_(text);
    }

    template <class List, class Put>
    void put_list(const List& list, Put put_item) {
        put(std::uint64_t{list.size()});
        std::for_each(list.begin(), list.end(), put_item);
    }

    template <class Lines>
    void put_lines(const Lines& lines) {
        put_list(lines, [&](const permit_line& line) {
            put(line.held);
            put_list(line.claims, [&](const claim& each) { put(each); });
        });
    }

    void put_boards(const board_contents& contents) {
        put(contents.populations_joined);
        put_list(contents.keys, [&](const shared_key& key) {
            put_text(key.name);
            put(key.type);
            put(key.is_boxed);
            put(key.initial);
            put_list(key.rows, [&](const cell& held) {
                put(std::atomic_ref<cell>(const_cast<cell&>(held)).load(std::memory_order_relaxed));
            });
        });
        put_list(contents.semaphores, [&](const shared_semaphore& semaphore) {
            put_text(semaphore.name);
            put(semaphore.scope);
            put(semaphore.permits);
            put_lines(semaphore.rows);
        });
        put_list(contents.mailboxes, [&](const auto& mailbox) {
            put(mailbox.first);
            put_list(mailbox.second, [&](const letter& sent) { put(sent); });
        });
    }

    void put_pool(const pool& all) {
        all.require_idle("save or hash");
        put(all.code->fingerprint);
        put(all.seed);
        put(all.number);
        put(all.spawned);
        put(all.ticks);
        put(all.now);
        put_list(all.forces, [&](const forced_result& each) { put(each); });
        put_lines(all.own_lines);
        std::vector<std::byte> bytes;
        put_list(all.blocks, [&](const auto& where) {
            bytes = where->storage;
            for (const padded_state& state : all.code->padded) {
                std::byte* next = bytes.data() + state.offset;
                for (unsigned lane = 0; lane < block_size; ++lane) {
                    for (const std::byte kept : state.data_bits) {
                        *next++ &= kept;
                    }
                }
            }
            sink_({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        });
    }

    Sink sink_;
};

std::uint64_t hash_state(const boards& shared, std::uint64_t seed, std::span<const population> populations) {
    std::uint64_t hash = 0;
    state_writer([&](std::string_view bytes) {
        hash = combine(hash, bytes);
    }).write(shared, seed, populations);
    return hash;
}

std::string save_state(const boards& shared, std::uint64_t seed, std::span<const population> populations) {
    std::string saved;
    const auto append = [&](std::string_view bytes) { saved += bytes; };
    const auto append_word = [&](std::uint64_t word) {
        append({reinterpret_cast<char*>(&word), sizeof word});
    };
    state_writer(append).write(shared, seed, populations);
    // The hash needs no contents of boxes, since their cells are hashes of them.
    const std::lock_guard lock(shared.guard);
    value_store kept;
    shared.contents.list_boxes([&](cell held) { kept.copy(shared.contents.values, held); });
    for (const population& each : populations) {
        kept.copy_all(pool::of(each).kept_values());
    }
    append_word(kept.size());
    kept.for_each([&](cell, bool is_text, std::string_view bytes) {
        append_word(is_text ? 1 : 0);
        append_word(bytes.size());
        append(bytes);
    });
    append_word(combine(0, saved));
    return saved;
}

class state_reader {
public:
    state_reader(std::span<const tree> trees, std::string_view saved) : rest_(saved) {
        if (!saved.starts_with(save_signature)) {
            throw restore_error("these bytes are not a saved population");
        }
        take_bytes(save_signature.size());
        if (const auto format = take<std::uint32_t>(); format != save_format) {
            throw restore_error("the population was saved in format " + std::to_string(format) +
                                ", and this version reads format " + std::to_string(save_format));
        }
        std::uint64_t checksum = 0;
        require(rest_.size() >= sizeof checksum);
        rest_.remove_suffix(sizeof checksum);
        std::memcpy(&checksum, rest_.data() + rest_.size(), sizeof checksum);
        require(checksum == combine(0, saved.substr(0, saved.size() - sizeof checksum)));

        seed = take<std::uint64_t>();
        take_boards(shared->contents);
        if (const auto count = take<std::uint64_t>(); count != trees.size()) {
            throw restore_error("the bytes hold " + std::to_string(count) + " populations, not " +
                                std::to_string(trees.size()));
        }
        for (const tree& behaviour : trees) {
            populations.push_back(take_population(behaviour));
        }
        repeat([&] {
            const bool is_text = take<std::uint64_t>() != 0;
            shared->contents.values.keep(is_text, take_text());
        });
        for (const population& each : populations) {
            pool::of(each).values.copy_all(shared->contents.values);
        }
        require(rest_.empty());
        drop_strangers();
        for (const population& each : populations) {
            require(each.audit().empty());
        }
    }

    std::uint64_t seed = 0;
    shared_boards shared = make_boards();
    std::vector<population> populations;

private:
    static void require(bool sound) {
        if (!sound) {
            throw restore_error("the saved population is damaged or cut short");
        }
    }

    std::string_view take_bytes(std::uint64_t count) {
        require(count <= rest_.size());
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Plain>
    Plain take() {
        Plain plain;
        take_bytes(sizeof plain).copy(reinterpret_cast<char*>(&plain), sizeof plain);
        return plain;
    }

    std::string take_text() { return std::string(take_bytes(take<std::uint64_t>())); }

    /// Each item takes some bytes, so a false count runs out of them at once.
    template <class Take>
    void repeat(Take take_item) {
        for (auto left = take<std::uint64_t>(); left > 0; --left) {
            take_item();
        }
    }

    template <class Lines>
    void take_lines(Lines& lines) {
        repeat([&] {
            permit_line& line = lines.emplace_back();
            line.held = take<std::uint32_t>();
            repeat([&] { line.claims.push_back(take<claim>()); });
            require(line.held <= line.claims.size());
        });
    }

    void take_boards(board_contents& contents) {
        contents.populations_joined = take<std::uint32_t>();
        repeat([&] {
            shared_key& key = contents.keys.emplace_back(
                shared_key{take_text(), take<std::uint64_t>(), take<std::uint8_t>() != 0, take<cell>()});
            repeat([&] { key.rows.push_back(take<cell>()); });
        });
        repeat([&] {
            take_lines(contents.semaphores
                           .emplace_back(shared_semaphore{take_text(), take<scope>(), take<std::uint32_t>()})
                           .rows);
        });
        repeat([&] {
            std::vector<letter>& letters = contents.mailboxes[take<std::uint32_t>()];
            repeat([&] { letters.push_back(take<letter>()); });
        });
    }

    population take_population(const tree& behaviour) {
        if (take<std::uint64_t>() != behaviour.fingerprint()) {
            throw restore_error("the population was saved with another version of " + behaviour.file() +
                                ": restore it with that one, and then reload");
        }
        pool_state state{take<std::uint64_t>(), take<std::uint32_t>(), take<std::uint32_t>(),
                         take<std::uint64_t>(), take<double>()};
        require(state.number <= shared->contents.populations_joined && !is_known(state.number));
        repeat([&] { state.forces.push_back(take<forced_result>()); });
        take_lines(state.own_lines);
        const std::size_t line_count = state.own_lines.size();
        for (const permit_line& line : state.own_lines) {
            for (const claim& each : line.claims) {
                require(each.by.population == state.number);
            }
        }

        auto all = std::make_unique<pool>(behaviour, std::move(state), shared);
        repeat([&] {
            const std::string_view stored = take_bytes(all->code->block_bytes);
            const auto* const start = reinterpret_cast<const std::byte*>(stored.data());
            check_block(*all, all->add_block({start, start + stored.size()}));
        });
        require(line_count == all->blocks.size() * block_size * all->own_line_count);
        for (const forced_result& each : all->forces) {
            require(each.slot / block_size < all->blocks.size() && each.node < all->code->nodes.size());
        }
        all->take_stock();
        all->make_room_for_all(1);
        return pool::wrap(std::move(all));
    }

    /// Every group that has an agent was saved with its rows, so a false number cannot make us allocate.
    static std::size_t groups_saved(const pool& all) {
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

    static void check_block(const pool& all, const block& where) {
        const std::size_t groups = groups_saved(all);
        const block_header& header = where.header();
        for (const unsigned lane : each(header.alive)) {
            require(header.groups[lane] < groups && header.serials[lane] <= all.spawned);
        }
        for (const region& each : all.code->regions) {
            require(each.lane_bytes != 0 || (where[flag{each.offset}] & ~header.alive) == 0);
        }
        for (const auto& parent : all.code->nodes) {
            for (const node* child : parent->children) {
                require((where[child->running] & ~where[parent->running]) == 0);
            }
            require(parent->is_at_rest(where) && (!parent->is_check || where[parent->running] == 0));
        }
    }

    bool is_known(std::uint32_t number) const {
        return std::any_of(populations.begin(), populations.end(),
                           [&](const population& each) { return pool::of(each).number == number; });
    }

    /// Populations that shared the boards and were not saved can never return their permits.
    void drop_strangers() {
        std::erase_if(shared->contents.mailboxes, [&](const auto& each) { return !is_known(each.first); });
        for (shared_semaphore& semaphore : shared->contents.semaphores) {
            for (permit_line& line : semaphore.rows) {
                line.drop([&](const claim& each) { return !is_known(each.by.population); },
                          semaphore.permits);
            }
        }
    }

    std::string_view rest_;
};

} // namespace

std::string population::save() const {
    return save_state(*pool_->shared, pool_->seed, {this, 1});
}

std::uint64_t population::hash() const {
    return hash_state(*pool_->shared, pool_->seed, {this, 1});
}

population population::restore(const ai::tree& behaviour, std::string_view saved) {
    return std::move(state_reader({&behaviour, 1}, saved).populations.front());
}

std::string community::save() const {
    return save_state(*boards_, seed_, populations_);
}

std::uint64_t community::hash() const {
    return hash_state(*boards_, seed_, populations_);
}

community community::restore(std::span<const tree> trees, std::string_view saved) {
    state_reader read(trees, saved);
    community restored(read.seed);
    restored.boards_ = std::move(read.shared);
    restored.populations_ = std::move(read.populations);
    return restored;
}

} // namespace vigil::ai
