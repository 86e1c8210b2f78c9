#pragma once

#include "game/level/definition.hpp"
#include "game/world/state.hpp"

#include <vigil/ai/types.hpp>

#include <optional>
#include <string>
#include <string_view>

// What a tree's entity can stand for. An actor's is its id, and the rest follow in blocks of their own.
namespace vigil::npc {

enum class entity_kind : std::uint8_t { actor, thing, area, faction, director };

inline constexpr unsigned entity_index_bits = 28;

constexpr ai::entity entity_of(entity_kind kind, std::size_t index) {
    return {std::uint64_t{static_cast<std::uint8_t>(kind)} << entity_index_bits | index};
}

constexpr bool is_a(entity_kind kind, ai::entity asked) {
    return asked.id >> entity_index_bits == static_cast<std::uint8_t>(kind);
}

/// Each of these gives nobody, none, null or nothing for an entity that is not one of the match's.
world::actor_id actor_in(const world::state& current, ai::entity asked);
world::thing_id thing_in(const world::state& current, ai::entity asked);
const level::area* area_in(const world::state& current, ai::entity asked);
std::optional<level::faction_id> faction_in(const world::state& current, ai::entity asked);

/// Where a thing is, or the middle of an area.
ai::point landmark_position(const world::state& current, ai::entity asked);

/// Of an entity of any kind. Empty if it has none.
std::string name_of(const world::state& current, ai::entity asked);

/// The thing, or else the area, of that name.
std::optional<ai::entity> find_landmark(const level::definition& level, std::string_view name);

} // namespace vigil::npc
