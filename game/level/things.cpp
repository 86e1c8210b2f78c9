#include "game/level/things.hpp"

#include <algorithm>
#include <utility>

namespace vigil::level {
namespace {

std::pair<int, int> row_and_column(vec2 position) {
    const cell at = cell_at(position);
    return {at.y, at.x};
}

template <class Map>
std::vector<std::string> keys_of_map(const Map& map) {
    std::vector<std::string> listed;
    listed.reserve(map.size());
    for (const auto& each : map) {
        listed.push_back(each.first);
    }
    return listed;
}

} // namespace

void thing_table::index() {
    by_mechanism_ = {};
    by_kind_.clear();
    in_reading_order_.clear();
    objectives_.clear();
    lights_.clear();
    for (std::size_t each = 0; each < placed.size(); ++each) {
        const auto thing = static_cast<thing_id>(each);
        const thing_spec& spec = spec_of(thing);
        by_mechanism_[static_cast<std::size_t>(spec.acts_as)].push_back(thing);
        for (const std::string& kind : spec.kinds) {
            by_kind_[kind].push_back(thing);
        }
        in_reading_order_.push_back(thing);
        if (spec.objective && spec.acts_as == mechanism::pickup) {
            objectives_.push_back(thing);
        }
        if (spec.light > 0) {
            lights_.push_back(thing);
        }
    }
    const auto order = [&](thing_id thing) { return row_and_column(place_of(thing)); };
    if (!std::ranges::is_sorted(in_reading_order_, {}, order)) {
        std::ranges::stable_sort(in_reading_order_, {}, order);
    }
}

std::span<const thing_id> thing_table::of_kind(std::string_view kind) const {
    const auto found = by_kind_.find(kind);
    return found == by_kind_.end() ? std::span<const thing_id>() : found->second;
}

thing_id thing_table::find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? thing_id::none : found->second;
}

std::vector<std::string> thing_table::names() const {
    return keys_of_map(by_name);
}

std::vector<std::string> thing_table::kinds() const {
    return keys_of_map(by_kind_);
}

std::span<const thing_id> thing_table::in_row(cell first, int last_column) const {
    const auto order = [&](thing_id thing) { return row_and_column(place_of(thing)); };
    const auto begin = std::ranges::lower_bound(in_reading_order_, std::pair(first.y, first.x), {}, order);
    return {begin, std::find_if(begin, in_reading_order_.end(), [&](thing_id thing) {
                return order(thing) > std::pair(first.y, last_column);
            })};
}

key_set thing_table::key_named(std::string_view name) const {
    const auto found = std::ranges::find(keys, name);
    return found == keys.end() ? 0 : key_set{1} << static_cast<unsigned>(found - keys.begin());
}

} // namespace vigil::level
