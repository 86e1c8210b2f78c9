#pragma once

#include "game/npc/scene.hpp"

#include <cstdint>

namespace vigil::npc {

/// Asks for the best place to stand. Each quality of a place is from 0 to 1, and its score is the sum of the
/// qualities times these weights, which may be negative.
struct position_query {
    /// What cover, line of fire, range, flank and away refer to.
    vec2 target;
    /// The candidates are the tiles within `radius` of walking from `around`,
    vec2 around;
    float radius = 8;
    /// that are this far from the target,
    float min_range = 0;
    float max_range = 1e9F;
    /// and have what is needed.
    bool needs_cover = false;
    bool needs_line_of_fire = false;
    /// A line of fire on which no ally stands behind the target either.
    bool needs_clear_shot = false;
    bool needs_exit = false;
    /// Out of the target's sight altogether.
    bool needs_hiding = false;

    /// Out of the target's sight or, better, behind low cover.
    float cover = 0;
    /// In sight of the target, with no ally in the way.
    float line_of_fire = 0;
    /// `best_range` from the target.
    float range = 0;
    float best_range = 4;
    /// On the far side of the target from the ally nearest to it or, with none, from the asker.
    float flank = 0;
    /// Clear of allies and of the places that they have chosen.
    float spacing = 0;
    /// In another direction from the target than those places are.
    float fan_out = 0;
    /// Likely to hold the target, by the asker's search map.
    float heat = 0;
    /// At a level's exit, a door or a narrow gap.
    float exits = 0;
    /// Further from the target than the asker is.
    float away = 0;
    /// A short way from the asker.
    float nearby = 0;
    /// Chance, drawn from `seed`.
    float random = 0;
    std::uint64_t seed = 0;
};

struct position_answer {
    enum class kind : std::uint8_t {
        found,
        nowhere,
        /// This step's budget is spent; ask again in the next.
        busy,
    };
    kind what = kind::nowhere;
    vec2 at;
};

/// Whether any of this step's budget is left.
bool can_find_position(const scene& at);

/// The place found becomes the asker's `spot`. When many ask in one step, the later ones score a sample of
/// the candidates.
position_answer find_position(const scene& at, actor_id who, const position_query& query);

} // namespace vigil::npc
