#pragma once

#include "game/level/definition.hpp"
#include "game/npc/mind.hpp"
#include "game/npc/tactics/search_map.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::npc {

/// What an NPC was placed to do. One that holds a post has that as its only waypoint.
struct duty {
    std::vector<level::waypoint> waypoints;
    level::route_kind route = level::route_kind::loop;
    bool holds_post = false;
    /// The name of its type.
    std::string type;
};

/// Which way a flanker goes round, as it would say so itself.
enum class flank_side : std::uint8_t { left, right };

struct flank_route {
    actor_id who = actor_id::nobody;
    /// From where it started to where it believed its target to be.
    std::vector<vec2> points;
    flank_side side = flank_side::left;
};

struct opened_place {
    world::thing_id place = world::thing_id::none;
    tick when = world::long_ago;
};

/// Those of one faction to whom the level gives one squad.
struct squad {
    /// An index into `level::definition::squads`.
    std::uint32_t named = 0;
    level::faction_id faction{};
    /// The living and the dead, in spawn order.
    std::vector<actor_id> members;
    std::vector<flank_route> flanks;
    /// The hiding places that its members have looked into, each with the latest look.
    std::vector<opened_place> opened;
    /// How many are alert.
    std::uint32_t alert = 0;
    /// When it next shares out roles.
    tick next_meeting = world::last_tick;
};

enum class subject : std::uint8_t { target, player, lost, clue, body, all_clear, help };
inline constexpr std::array<std::string_view, 7> subject_names{"target", "player",    "lost", "clue",
                                                               "body",   "all_clear", "help"};

/// A call-out on its way to those in earshot.
struct call {
    actor_id speaker = actor_id::nobody;
    subject about = subject::target;
    vec2 from;
    sighting lead;
    npc::clue clue;
};

/// When one NPC will find that another, who has fallen, no longer comes by.
struct absence {
    actor_id missed = actor_id::nobody;
    actor_id missed_by = actor_id::nobody;
    tick due = 0;
    /// Where on the other's round it will look.
    vec2 look_at;
};

struct recent_line {
    /// Of its first wording.
    std::uint64_t text_hash = 0;
    actor_id speaker = actor_id::nobody;
    vec2 at;
    tick when = world::long_ago;
};

/// How often a line that has several wordings has been said.
struct line_use {
    std::uint64_t text_hash = 0;
    std::uint32_t count = 0;
};

/// A line that is about to be said in answer to another.
struct answer {
    actor_id speaker = actor_id::nobody;
    tick due = 0;
    std::string text;
};

/// One who waits to talk, or is talking.
struct talker {
    actor_id who = actor_id::nobody;
    /// Nobody for anybody.
    actor_id wanted = actor_id::nobody;
    float range = 0;
    bool has_lines = false;
    actor_id with = actor_id::nobody;
    /// The lines are its own.
    bool leads = false;
    bool finished = false;
};

/// One who waits to use a thing of a kind, or one thing.
struct waiter {
    actor_id who = actor_id::nobody;
    std::string kind;
    world::thing_id thing = world::thing_id::none;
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

    /// In the order of `level::definition::squads`, and then those split off for being of another faction.
    std::vector<squad> squads;
    /// Some may be inactive.
    std::vector<search_map> searches;
    /// Oldest first.
    std::vector<call> calls;
    std::vector<absence> absences;
    /// Beside the world's crates: when the player last pushed each.
    std::vector<tick> crates_pushed;
    /// Oldest first.
    std::vector<recent_line> lines;
    std::vector<line_use> line_uses;
    std::vector<answer> answers;
    /// In the order in which they came to talk.
    std::vector<talker> talkers;
    /// In the order in which they began to wait, and how many have stopped so far.
    std::vector<waiter> waiters;
    std::uint32_t waits_ended = 0;
    /// The last few queries, oldest first and at most one for each NPC. Nothing depends on them.
    std::vector<position_scores> scores;

    /// No NPC's `sight_range`, `hearing` and footsteps are above these, so they bound who needs a closer
    /// look.
    float longest_sight = 0;
    float keenest_hearing = 0;
    float loudest_steps = 0;

    /// Call it whenever an NPC gets new stats.
    void allow_for(const level::stats& stats) {
        longest_sight = std::max(longest_sight, stats.sight_range);
        keenest_hearing = std::max(keenest_hearing, stats.hearing);
        loudest_steps = std::max({loudest_steps, stats.walk_noise, stats.run_noise});
    }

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
