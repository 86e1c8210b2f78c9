// Reads the saves of 0.1.0. They hold each block as it was in memory, 64 lanes wide, with its columns and
// flags in the order in which the tree's nodes and keys asked for them, and nothing that says what those
// were.
#include "core/hash.hpp"
#include "saves/packing.hpp"
#include "saves/reading.hpp"

namespace vigil::ai::detail {
namespace {

struct old_region {
    const region* now;
    /// Nothing for a flag.
    std::optional<first_format_layout> layout;
};

std::vector<old_region> old_regions(const program& code) {
    std::vector<old_region> all;
    for (const region& each : code.regions) {
        if (each.is_in_first_format) {
            all.push_back(
                {&each, each.layout ? std::optional(first_format_layout(*each.layout)) : std::nullopt});
        }
    }
    return all;
}

entity widened(std::uint32_t id) {
    return id == 0xFFFFFFFF ? entity{} : entity{id};
}

template <class Lines>
void read_old_lines(byte_reader& in, Lines& lines) {
    in.list([&] {
        permit_line& line = lines.emplace_back();
        const std::uint32_t held = in.half();
        in.list([&] {
            claim& added = line.claims.emplace_back();
            added.by = {in.half(), in.half(), in.half()};
            added.who = widened(in.half());
            in.take(8); // Its heir, and padding.
            added.granted_at = in.real();
        });
        line.held = in.require(held <= line.claims.size()) ? held : 0;
    });
}

void read_old_boards(byte_reader& in, board_contents& contents) {
    contents.populations_joined = in.half();
    in.list([&] {
        shared_key& key =
            contents.keys.emplace_back(shared_key{std::string(in.text()), in.word(1), false, in.word()});
        key.is_boxed = key.type == data_type(value_type::string).signature();
        in.list([&] { key.rows.emplace_back(in.word()); });
    });
    in.list([&] {
        shared_semaphore added{std::string(in.text()), static_cast<scope>(in.word(1)), in.half()};
        read_old_lines(in, contents.semaphores.emplace_back(std::move(added)).rows);
    });
}

void read_old_block(byte_reader& in, pool& all, const std::vector<old_region>& regions) {
    const lanes alive = in.word();
    block& where = all.add_block(std::max(1U, static_cast<unsigned>(std::bit_width(alive))));
    where.alive = alive;
    for (lanes* bits : {&where.ticked, &where.last.success, &where.last.running}) {
        *bits = in.word() & alive;
    }
    const auto read_each = [&](std::size_t size, auto keep) {
        for (unsigned lane = 0; lane < block_size; ++lane) {
            if (const std::uint64_t bits = in.word(size); has(alive, lane)) {
                keep(lane, bits, static_cast<std::uint32_t>(bits));
            }
        }
    };
    read_each(4, [&](unsigned lane, std::uint64_t, std::uint32_t id) { where.entities[lane] = widened(id); });
    read_each(4, [&](unsigned lane, std::uint64_t, std::uint32_t serial) {
        where.serials[lane] = where.spawn_order()[lane] = serial;
    });
    read_each(4, [&](unsigned lane, std::uint64_t, std::uint32_t group) { where.groups()[lane] = group; });
    read_each(8, [&](unsigned lane, std::uint64_t stream, std::uint32_t) { where.streams[lane] = stream; });
    for (const unsigned lane : each(alive)) {
        where.last_ticks[lane] = has(where.ticked, lane) ? all.now : never_ticked;
    }
    for (const old_region& each : regions) {
        const std::string_view saved =
            in.take(each.layout ? std::uint64_t{each.layout->size()} * block_size : sizeof(lanes));
        if (!in.is_sound() || !each.now->is_saved) {
            continue;
        }
        if (!each.layout) {
            where[flag{each.now->offset}] = byte_reader(saved, true).word() & alive;
        } else if (each.now->layout->version == 0) {
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): bytes, not text.
            each.layout->unpack(where.bytes_of(*each.now), alive, saved.data());
        }
    }
}

/// A claim did not say whether it was waiting: its node did.
template <class Lines>
void mark_waiters(Lines& lines, const pool& all) {
    for (permit_line& line : lines) {
        for (claim& each : line.claims) {
            for (const semaphore_use& use : all.code->semaphore_uses) {
                if (each.by.population == all.number && each.by.node == use.node &&
                    each.by.slot / block_size < all.blocks.size() &&
                    has((*all.blocks[each.by.slot / block_size])[use.waiting], each.by.slot % block_size)) {
                    each.is = claim::standing::waiting;
                    each.seen_at = all.now;
                }
            }
        }
    }
}

} // namespace

void read_first_format(byte_reader& in, std::span<const tree> trees, saved_state& read) {
    read.seed = in.word();
    board_contents& contents = read.shared->contents;
    read_old_boards(in, contents);
    // Any entity of 32 bits may have been there.
    contents.first_unseen = std::uint64_t{1} << 32;
    if (const std::uint64_t count = in.count(); !in.is_sound() || !read.expect_pools(count, trees.size())) {
        return;
    }
    for (const tree& behaviour : trees) {
        const program& code = behaviour.compiled();
        const std::vector<old_region> regions = old_regions(code);
        std::uint64_t fingerprint = code.text_fingerprint;
        for (const old_region& each : regions) {
            fingerprint = combine(fingerprint, each.layout ? each.layout->size() : 0);
        }
        if (in.word() != fingerprint) {
            read.refusal = "the population was saved by 0.1.0 with another version of " + behaviour.file() +
                           " or of its leaves: restore it with that one, and then reload";
            return;
        }
        pool_state state{in.word(), in.half(), in.half(), in.word(), in.real()};
        in.list([&] { state.forces.push_back({in.half(), in.half(), in.half() != 0}); });
        if (!read.add_pool(in, behaviour, std::move(state), outline_of(code))) {
            return;
        }
        read_pool& added = read.pools.back();
        read_old_lines(in, added.own_lines);
        in.list([&] { read_old_block(in, *added.all, regions); });
        mark_waiters(added.own_lines, *added.all);
        for (shared_semaphore& semaphore : contents.semaphores) {
            mark_waiters(semaphore.rows, *added.all);
        }
        // No state had a version then, so one that has now has changed.
        for (node_id id = 0; id < code.nodes.size(); ++id) {
            const state_layout* const state_now = code.infos[id].type->state;
            added.change.is_intact[id] = state_now == nullptr || state_now->version == 0;
        }
    }
    in.list([&] { read.values.keep_text(in.text()); });
}

} // namespace vigil::ai::detail
