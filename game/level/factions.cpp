#include "game/level/factions.hpp"

#include <algorithm>
#include <utility>

namespace vigil::level {

void faction_table::make_enemies(faction_id one, faction_id other) {
    for (const auto& [row, column] : {std::pair(one, other), std::pair(other, one)}) {
        const auto bit = static_cast<std::size_t>(column);
        all[static_cast<std::size_t>(row)].enemies[bit / 64] |= std::uint64_t{1} << (bit % 64);
    }
}

std::optional<faction_id> faction_table::find(std::string_view name) const {
    const auto found = std::ranges::find(all, name, &faction::name);
    return found == all.end() ? std::nullopt : std::optional(static_cast<faction_id>(found - all.begin()));
}

std::optional<faction_id> faction_table::add(std::string_view name) {
    if (!find(name) && all.size() < max_factions) {
        all.push_back({std::string(name)});
    }
    return find(name);
}

std::string_view faction_table::name_of(faction_id named) const {
    const auto index = static_cast<std::size_t>(named);
    return index < all.size() ? std::string_view(all[index].name) : std::string_view();
}

std::vector<std::string> faction_table::names() const {
    std::vector<std::string> listed;
    listed.reserve(all.size());
    for (const faction& each : all) {
        listed.push_back(each.name);
    }
    return listed;
}

} // namespace vigil::level
