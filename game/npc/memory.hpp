#pragma once

#include "game/world/intent.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace vigil::npc {

using world::actor_id;
using world::tick;

enum class evidence_kind : std::uint8_t { enemy, body, theft, absence, change, stone };

struct evidence_declaration {
    std::string_view name;
    /// An NPC is wary while these add up to 1.
    float weight;
    tick lasts;
};

/// In the order of `evidence_kind`.
inline constexpr std::array<evidence_declaration, 6> evidence_declarations{{
    {"enemy", 1, world::to_ticks(180)},
    {"body", 1, world::last_tick},
    {"theft", 1, world::last_tick},
    {"absence", 1, world::to_ticks(300)},
    {"change", 0.5F, world::to_ticks(180)},
    {"stone", 0.34F, world::to_ticks(120)},
}};

constexpr const evidence_declaration& declaration_of(evidence_kind kind) {
    return evidence_declarations[static_cast<std::size_t>(kind)];
}

/// A sign that something is wrong, which an NPC came upon or was told of.
struct evidence {
    evidence_kind kind = evidence_kind::enemy;
    /// The index of the actor or of the stolen thing, or the tick of the change or of the stone's fall.
    std::uint32_t subject = 0;
    vec2 at;
    /// When it was first found, by anybody.
    tick when = world::long_ago;

    bool counts(tick now) const { return now - when < declaration_of(kind).lasts; }
};

/// That it has looked into a thing, and is used to how that was at the time.
struct known_change {
    world::thing_id thing = world::thing_id::none;
    tick checked = world::long_ago;
};

/// What outlasts a mood.
struct memory {
    tick wary_until = world::long_ago;
    /// When an ally last fell before its eyes or at its side, and where.
    tick last_loss = world::long_ago;
    vec2 loss_at;
    /// Oldest first.
    std::vector<npc::evidence> evidence;
    /// Those that it has seen or been told of, sorted.
    std::vector<actor_id> bodies;
    std::vector<known_change> changes;

    /// How many pieces of that kind still count.
    int count(evidence_kind kind, tick now) const;
    /// When the latest of that kind was found, or `long_ago`.
    tick latest(evidence_kind kind) const;
    float wariness(tick now) const;
    bool wary(tick now) const { return now < wary_until; }

    /// Returns whether it is news.
    bool add(const npc::evidence& found, tick now);
    bool knows_body(actor_id body) const;
    /// Returns whether it is news.
    bool add_body(actor_id body, vec2 place, tick found, tick now);
    /// Takes over what another holds that is enough to be wary of. Returns whether any was news.
    bool learn_from(const memory& other, tick now);
};

} // namespace vigil::npc
