#include "core/hash.hpp"
#include "saves/outline.hpp"

namespace vigil::ai::detail {

const std::array<region, 6>& header::regions() {
    const auto of = []<class Value>(column<Value> values) {
        return region{values.offset, &layout_of<Value>()};
    };
    static const std::array all{of(entities), of(streams),     of(last_ticks),
                                of(serials),  of(spawn_order), of(groups)};
    return all;
}

region program::reserve(region wanted, std::size_t times) {
    std::uint32_t& end = wanted.layout == nullptr ? flag_count : lane_bytes;
    const std::uint32_t alignment = wanted.layout == nullptr ? 1 : wanted.layout->alignment;
    wanted.offset = (end + alignment - 1) / alignment * alignment;
    for (std::uint32_t index = 0; index < times; ++index) {
        regions.push_back(wanted.of_child(index));
    }
    end = wanted.of_child(static_cast<std::uint32_t>(times)).offset;
    return wanted;
}

void program::finish() {
    for (const auto& each : nodes) {
        const node_id above = infos[each->id].parent;
        each->parent = above == no_node ? nullptr : nodes[above].get();
    }
    for (const key_info& key : keys) {
        key_hashes.push_back(short_hash(key.name));
    }
    compile_routes(*this);
    saved_columns = list_saved_columns(*this);
    fingerprint = text_fingerprint;
    for (const region& each : saved_columns) {
        fingerprint = combine(fingerprint, each.layout == nullptr ? each.role : each.layout->signature);
    }
}

} // namespace vigil::ai::detail
