#pragma once

#include "game/level/definition.hpp"
#include "game/npc/mind.hpp"
#include "game/npc/tactics/search_map.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace vigil::npc {

/// What an NPC was placed to do. One that holds a post has that as its only waypoint.
struct duty {
    std::vector<level::waypoint> waypoints;
    level::route_kind route = level::route_kind::loop;
    bool holds_post = false;
};

/// Which way a flanker goes round, as it would say so itself.
enum class flank_side : std::uint8_t { left, right };

struct flank_route {
    actor_id who = actor_id::nobody;
    /// From where it started to where it believed the player to be.
    std::vector<vec2> points;
    flank_side side = flank_side::left;
};

struct squad {
    /// The living and the dead, in spawn order.
    std::vector<actor_id> members;
    std::vector<flank_route> flanks;
    /// How many hold each role.
    std::array<std::uint32_t, role_names.size()> holders{};
    /// How many are alert.
    std::uint32_t alert = 0;
    /// When it next shares out roles.
    tick next_meeting = world::last_tick;
};

enum class subject : std::uint8_t { player, lost, clue, body, all_clear };
inline constexpr std::array<std::string_view, 5> subject_names{"player", "lost", "clue", "body", "all_clear"};

/// A call-out on its way to those in earshot.
struct call {
    actor_id speaker = actor_id::nobody;
    subject about = subject::player;
    vec2 from;
    sighting lead;
    npc::clue clue;
};

/// That an NPC has seen a body, or been told of it.
struct known_body {
    actor_id body;
    actor_id known_to;

    friend auto operator<=>(known_body, known_body) = default;
};

struct recent_line {
    std::uint64_t text_hash = 0;
    vec2 at;
    tick when = world::long_ago;
};

struct scored_position {
    vec2 at;
    /// From 0, for the worst candidate, to 1, for the one chosen.
    float score = 0;
};

/// The outcome of one position query, kept for display.
struct position_scores {
    actor_id who = actor_id::nobody;
    tick when = world::long_ago;
    std::vector<scored_position> candidates;
    vec2 chosen;
};

/// What the NPCs know and have agreed, as plain data.
struct state {
    /// These two run beside `world::state::actors`; the player's entries are unused.
    std::vector<mind> minds;
    std::vector<std::shared_ptr<const duty>> duties;

    /// In the order of `level::definition::squads`.
    std::vector<squad> squads;
    /// Some may be inactive.
    std::vector<search_map> searches;
    /// Oldest first.
    std::vector<call> calls;
    /// Sorted.
    std::vector<known_body> known_bodies;
    /// Oldest first.
    std::vector<recent_line> lines;
    /// The last few queries, oldest first and at most one for each NPC. Nothing depends on them.
    std::vector<position_scores> scores;

    /// No NPC's `sight_range` and `hearing` are above these, so they bound who needs a closer look.
    float longest_sight = 0;
    float keenest_hearing = 0;

    mind& operator[](actor_id who) { return minds[world::index_of(who)]; }
    const mind& operator[](actor_id who) const { return minds[world::index_of(who)]; }
    const duty& duty_of(actor_id who) const { return *duties[world::index_of(who)]; }
    const squad& squad_of(actor_id who) const { return squads[(*this)[who].squad]; }

    /// Each of these is null when the NPC has none.
    const flank_route* flank_of(actor_id who) const;
    const search_map* search_of(actor_id who) const;
    const position_scores* scores_of(actor_id who) const;
};

} // namespace vigil::npc
