#pragma once

#include "game/npc/scene.hpp"

#include <span>
#include <tuple>

// The parts of a squad's meeting. Only this folder includes this.
namespace vigil::npc {

struct ranked {
    float distance = 0;
    actor_id who = actor_id::nobody;
    actor_id target = actor_id::nobody;

    friend bool operator<(ranked a, ranked b) {
        return std::tie(a.distance, a.who) < std::tie(b.distance, b.who);
    }
};

/// Only this many, the nearest, are considered for anything but pressing.
inline constexpr std::size_t front_rank = 12;

constexpr std::uint16_t bit_of(role offered) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(offered));
}

/// Whether it volunteered for the role in the last step.
inline bool offers(const scene& at, actor_id who, role wanted) {
    return at.npcs[who].offered == at.now() - 1 && (at.npcs[who].offers & bit_of(wanted)) != 0;
}

inline bool is_spare(const scene& at, actor_id who) {
    return at.npcs[who].role <= role::press;
}

void give_role(const scene& at, actor_id who, role given);

/// Shares out the fighting roles among those of a squad who would press one target, and puts the front rank
/// of them in order. Returns the one who is kept pressing.
actor_id share_fighting_roles(const scene& at, squad& mates, std::span<ranked> fighters);

} // namespace vigil::npc
