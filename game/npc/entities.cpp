#include "game/npc/entities.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

std::optional<std::size_t> index_among(entity_kind kind, ai::entity asked, std::size_t count) {
    const std::size_t index = asked.id & ((std::uint64_t{1} << entity_index_bits) - 1);
    return is_a(kind, asked) && index < count ? std::optional(index) : std::nullopt;
}

} // namespace

world::actor_id actor_in(const world::state& current, ai::entity asked) {
    const auto index = index_among(entity_kind::actor, asked, current.actors.size());
    return index ? world::actor_at(*index) : world::actor_id::nobody;
}

world::thing_id thing_in(const world::state& current, ai::entity asked) {
    const auto index = index_among(entity_kind::thing, asked, current.things.size());
    return index ? static_cast<world::thing_id>(*index) : world::thing_id::none;
}

const level::area* area_in(const world::state& current, ai::entity asked) {
    const auto index = index_among(entity_kind::area, asked, current.areas.size());
    return index ? &current.areas[*index] : nullptr;
}

std::optional<level::faction_id> faction_in(const world::state& current, ai::entity asked) {
    const auto index = index_among(entity_kind::faction, asked, current.factions.all.size());
    return index ? std::optional(static_cast<level::faction_id>(*index)) : std::nullopt;
}

ai::point landmark_position(const world::state& current, ai::entity asked) {
    if (const world::thing_id thing = thing_in(current, asked); thing != world::thing_id::none) {
        return current[thing].position;
    }
    const level::area* area = area_in(current, asked);
    return area != nullptr ? ai::point{area->middle()} : std::nullopt;
}

std::string name_of(const world::state& current, ai::entity asked) {
    if (const world::actor_id who = actor_in(current, asked); who != world::actor_id::nobody) {
        return current.name_of(who);
    }
    if (const world::thing_id thing = thing_in(current, asked); thing != world::thing_id::none) {
        const level::thing_spec& spec = current.spec_of(thing);
        return spec.name.empty() ? spec.kinds.front() : spec.name;
    }
    if (const level::area* area = area_in(current, asked)) {
        return area->name;
    }
    if (const auto faction = faction_in(current, asked)) {
        return std::string(current.factions.name_of(*faction));
    }
    if (const auto index = index_among(entity_kind::director, asked, 2)) {
        return *index == 0 ? "director" : "shipped director";
    }
    return {};
}

std::optional<ai::entity> find_landmark(const level::definition& level, std::string_view name) {
    if (const level::thing_id thing = level.things.find(name); thing != level::thing_id::none) {
        return entity_of(entity_kind::thing, index_of(thing));
    }
    const auto area = std::ranges::find(level.areas, name, &level::area::name);
    return area == level.areas.end()
               ? std::nullopt
               : std::optional(
                     entity_of(entity_kind::area, static_cast<std::size_t>(area - level.areas.begin())));
}

} // namespace vigil::npc
