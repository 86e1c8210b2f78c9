// Saving and hashing, which follow one order of fields.
//
// Format 2 is the signature, the format, the outline of each different tree, the seed, the boards, the
// populations, the contents of strings and lists, and a checksum. A block has only its agents' values, column
// by column, so nothing in it depends on the platform or on how state is laid out in memory.
#include "core/hash.hpp"
#include "pool/pool.hpp"
#include "saves/bytes.hpp"
#include "saves/outline.hpp"
#include "saves/packing.hpp"

namespace vigil::ai {
namespace {

using namespace detail;
using pool_list = std::vector<const pool*>;

class state_writer : public byte_writer {
public:
    /// To hash, it drops its bytes as it goes.
    explicit state_writer(bool only_hashes) : only_hashes_(only_hashes) {}

    void write_outline(const program& code) {
        const outline shape = outline_of(code);
        word(code.fingerprint);
        list(shape.types, [&](const outline::node_type& type) {
            word(type.name, 4);
            list(type.columns, [&](const outline::column_shape& each) {
                word(each.signature, 4);
                number(std::uint64_t{each.saved_size} * 2 + (each.per_child ? 1 : 0));
            });
        });
        list(shape.nodes, [&](const outline::node& each) {
            const std::array hashes{each.name, each.parameters, each.continuity};
            number(each.type);
            number(each.children.size() * 8 + only_if(hashes[0] != 0, 0) + only_if(hashes[1] != 0, 1) +
                   only_if(hashes[2] != 0, 2));
            for (const std::uint32_t hash : hashes) {
                word(hash, hash == 0 ? 0 : 4);
            }
        });
        list(shape.keys, [&](std::uint64_t key) { word(key); });
    }

    void write_state(const boards& shared, std::uint64_t seed, const pool_list& pools) {
        number(seed);
        {
            const std::lock_guard lock(shared.guard);
            write_boards(shared.contents);
        }
        list(pools, [&](const pool* each) { write_pool(*each); });
    }

    std::uint64_t hash() const { return combine(hash_, bytes); }

private:
    void write_line(const permit_line& line) {
        number(line.held);
        list(line.claims, [&](const claim& each) {
            for (const std::uint64_t part :
                 {std::uint64_t{each.by.population}, std::uint64_t{each.by.slot}, std::uint64_t{each.by.node},
                  each.who.id, static_cast<std::uint64_t>(each.is)}) {
                number(part);
            }
            if (each.is != claim::standing::active) {
                real(each.granted_at);
                real(each.seen_at);
                real(each.patience);
            }
        });
    }

    void write_boards(const board_contents& contents) {
        number(contents.populations_joined);
        number(contents.first_unseen);
        list(contents.keys, [&](const shared_key& key) {
            text(key.name);
            number(key.type);
            number(key.is_boxed ? 1 : 0);
            word(key.initial);
            list(key.rows, [&](cell held) { word(held); });
        });
        list(contents.semaphores, [&](const shared_semaphore& semaphore) {
            text(semaphore.name);
            number(static_cast<std::uint64_t>(semaphore.scope));
            number(semaphore.permits);
            list(semaphore.rows, [&](const permit_line& line) { write_line(line); });
        });
        list(contents.mailboxes, [&](const auto& mailbox) {
            number(mailbox.first);
            list(mailbox.second,
                 [&](const letter& sent) { for_each_field(sent, [&](std::uint64_t part) { word(part); }); });
        });
    }

    void write_pool(const pool& all) {
        all.require_idle("save or hash");
        word(all.code->fingerprint);
        number(all.seed);
        number(all.number);
        number(all.spawned);
        number(all.ticks);
        real(all.now);
        list(all.forces, [&](const forced_result& each) {
            number(each.slot);
            number(each.node);
            number(each.succeeds ? 1 : 0);
        });
        const auto is_used = [](const permit_line& line) { return !line.claims.empty(); };
        number(
            static_cast<std::uint64_t>(std::count_if(all.own_lines.begin(), all.own_lines.end(), is_used)));
        for (const permit_line& line : all.own_lines) {
            if (is_used(line)) {
                write_line(line);
            }
        }
        list(all.blocks, [&](const auto& where) { write_block(*all.code, *where); });
    }

    void write_block(const program& code, const block& where) {
        const std::size_t mask_bytes = (where.width + 7) / 8;
        const auto write_column = [&](const region& each) {
            if (each.layout == nullptr) {
                word(where[flag{each.offset}], mask_bytes);
            } else {
                pack(*each.layout, where.bytes_of(each), where.alive, bytes);
            }
        };
        number(where.width);
        for (const lanes bits : {where.alive, where.ticked, where.last.success, where.last.running}) {
            word(bits, mask_bytes);
        }
        std::for_each(header::regions().begin(), header::regions().end(), write_column);
        std::for_each(code.saved_columns.begin(), code.saved_columns.end(), write_column);
        if (only_hashes_) {
            hash_ = hash();
            bytes.clear();
        }
    }

    bool only_hashes_;
    std::uint64_t hash_ = 0;
};

/// The outlines follow from the fingerprints, and the cell of a string or a list is the hash of its contents.
std::uint64_t hash_state(const boards& shared, std::uint64_t seed, const pool_list& pools) {
    state_writer out(true);
    out.write_state(shared, seed, pools);
    return out.hash();
}

std::string save_state(const boards& shared, std::uint64_t seed, const pool_list& pools) {
    state_writer out(false);
    out.bytes = save_signature;
    out.word(save_format, 4);
    std::map<std::uint64_t, const program*> trees;
    for (const pool* each : pools) {
        trees.emplace(each->code->fingerprint, each->code);
    }
    out.list(trees, [&](const auto& each) { out.write_outline(*each.second); });
    out.write_state(shared, seed, pools);

    value_store kept;
    {
        const std::lock_guard lock(shared.guard);
        shared.contents.list_boxes([&](cell held) { kept.copy(shared.contents.values, held); });
    }
    for (const pool* each : pools) {
        kept.copy_all(each->kept_values());
    }
    out.number(kept.size());
    kept.for_each([&](cell, bool is_text, std::string_view bytes) {
        out.number(is_text ? 1 : 0);
        out.text(bytes);
    });
    out.word(combine(0, out.bytes));
    return std::move(out.bytes);
}

pool_list pools_of(const community& all) {
    pool_list pools;
    for (const population& each : all) {
        pools.push_back(&pool::of(each));
    }
    return pools;
}

} // namespace

std::string population::save() const {
    return save_state(*pool_->shared, pool_->seed, {pool_.get()});
}

std::uint64_t population::hash() const {
    return hash_state(*pool_->shared, pool_->seed, {pool_.get()});
}

std::string community::save() const {
    return save_state(*boards_, seed_, pools_of(*this));
}

std::uint64_t community::hash() const {
    return hash_state(*boards_, seed_, pools_of(*this));
}

} // namespace vigil::ai
