// Reads what save.cpp writes.
#include "saves/packing.hpp"
#include "saves/reading.hpp"

namespace vigil::ai::detail {
namespace {

constexpr std::size_t most_columns = 32;

outline read_outline(byte_reader& in) {
    outline shape;
    in.list([&] {
        outline::node_type& type = shape.types.emplace_back();
        type.name = in.half();
        in.list([&] {
            const std::uint32_t signature = in.half();
            const std::uint32_t size = in.below();
            type.columns.push_back({signature, size / 2, size % 2 != 0});
            in.require(type.columns.size() <= most_columns);
        });
    });
    // The nodes that have children to come, and how many.
    std::vector<std::pair<node_id, std::uint32_t>> open;
    in.list([&] {
        const auto id = static_cast<node_id>(shape.nodes.size());
        outline::node& added = shape.nodes.emplace_back();
        added.type = in.below(shape.types.size());
        const std::uint32_t parts = in.below();
        added.name = has(parts, 0) ? in.half() : 0;
        added.parameters = has(parts, 1) ? in.half() : 0;
        added.continuity = has(parts, 2) ? in.half() : 0;
        if (in.require(open.empty() == (id == 0)) && id != 0) {
            added.parent = open.back().first;
            shape.nodes[added.parent].children.push_back(id);
            open.resize(open.size() - (--open.back().second == 0 ? 1 : 0));
        }
        if (parts / 8 != 0) {
            open.emplace_back(id, parts / 8);
        }
    });
    in.list([&] { shape.keys.push_back(in.word()); });
    in.require(!shape.nodes.empty() && open.empty());
    return shape;
}

permit_line read_line(byte_reader& in) {
    permit_line line;
    line.held = in.below();
    in.list([&] {
        claim& added = line.claims.emplace_back();
        added.by = {in.below(), in.below(), in.below()};
        added.who = {in.number()};
        added.is = static_cast<claim::standing>(in.below(3));
        if (added.is != claim::standing::active) {
            added.granted_at = in.real();
            added.seen_at = in.real();
            added.patience = static_cast<float>(in.real());
            in.require(added.patience > 0);
        }
    });
    line.held = in.require(line.held <= line.claims.size()) ? line.held : 0;
    return line;
}

void read_boards(byte_reader& in, board_contents& contents) {
    contents.populations_joined = in.below();
    contents.first_unseen = in.number();
    in.list([&] {
        shared_key& key = contents.keys.emplace_back(
            shared_key{std::string(in.text()), in.number(), in.below(2) != 0, in.word()});
        in.list([&] { key.rows.emplace_back(in.word()); });
    });
    in.list([&] {
        shared_semaphore& semaphore = contents.semaphores.emplace_back(
            shared_semaphore{std::string(in.text()), static_cast<scope>(in.below(3)), in.below()});
        in.list([&] { semaphore.rows.push_back(read_line(in)); });
    });
    in.list([&] {
        std::vector<letter>& letters = contents.mailboxes[in.below()];
        in.list(
            [&] { for_each_field(letters.emplace_back(), [&](std::uint64_t& part) { part = in.word(); }); });
    });
}

void read_block(byte_reader& in, pool& all, const migration& change) {
    const std::uint32_t width = in.below(block_size + 1);
    if (!in.require(width != 0)) {
        return;
    }
    block& where = all.add_block(width);
    const std::size_t mask_bytes = (width + 7) / 8;
    where.alive = in.word(mask_bytes) & first_lanes(width);
    for (lanes* bits : {&where.ticked, &where.last.success, &where.last.running}) {
        *bits = in.word(mask_bytes) & where.alive;
    }
    const auto read_column = [&](std::uint64_t saved_size, const region* to) {
        if (saved_size == 0) {
            if (const lanes bits = in.word(mask_bytes); to != nullptr) {
                where[flag{to->offset}] = bits & where.alive;
            }
        } else if (const std::string_view saved =
                       in.take(saved_size * static_cast<unsigned>(std::popcount(where.alive)));
                   to != nullptr && in.is_sound()) {
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): bytes, not text.
            unpack(*to->layout, where.bytes_of(*to), where.alive, saved.data());
        }
    };
    for (const region& each : header::regions()) {
        read_column(each.layout->saved_size, &each);
    }
    for (const migration::carried& each : change.columns) {
        read_column(each.saved_size,
                    each.to == migration::nowhere ? nullptr : &all.code->saved_columns[each.to]);
    }
}

/// Any tree can pass for a patch of any other, so this is what tells that two have changed places.
bool has_swapped(std::span<const tree> trees, std::span<const std::uint64_t> fingerprints) {
    for (std::size_t index = 0; index < trees.size(); ++index) {
        for (std::size_t other = 0; other < trees.size() && trees[index].fingerprint() != fingerprints[index];
             ++other) {
            if (trees[index].fingerprint() == fingerprints[other] &&
                trees[other].fingerprint() != fingerprints[other]) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

void read_second_format(byte_reader& in, std::span<const tree> trees, saved_state& read) {
    std::map<std::uint64_t, outline> outlines;
    in.list([&] {
        const std::uint64_t fingerprint = in.word();
        outlines[fingerprint] = read_outline(in);
    });
    read.seed = in.number();
    read_boards(in, read.shared->contents);
    if (const std::uint64_t count = in.count(); !in.is_sound() || !read.expect_pools(count, trees.size())) {
        return;
    }
    std::vector<std::uint64_t> fingerprints;
    for (const tree& behaviour : trees) {
        const auto shape = outlines.find(fingerprints.emplace_back(in.word()));
        pool_state state{in.number(), in.below(), in.below(), in.number(), in.real()};
        in.list([&] { state.forces.push_back({in.below(), in.below(), in.below(2) != 0}); });
        if (!in.require(shape != outlines.end()) ||
            !read.add_pool(in, behaviour, std::move(state), shape->second)) {
            return;
        }
        read_pool& added = read.pools.back();
        added.is_patched = shape->first != behaviour.fingerprint();
        in.list([&] { added.own_lines.push_back(read_line(in)); });
        in.list([&] { read_block(in, *added.all, added.change); });
    }
    in.list([&] {
        const bool is_text = in.below(2) != 0;
        const std::string_view contents = in.text();
        if (in.require(is_text || contents.size() % sizeof(cell) == 0)) {
            read.values.keep(is_text, contents);
        }
    });
    if (has_swapped(trees, fingerprints)) {
        read.refusal = "the trees are in another order than the populations were saved in";
    }
}

} // namespace vigil::ai::detail
