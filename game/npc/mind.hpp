#pragma once

#include "game/world/intent.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace vigil::npc {

using world::actor_id;
using world::tick;

/// In rising order of urgency.
enum class mood : std::uint8_t { calm, suspicious, searching, alert };
inline constexpr std::array<std::string_view, 4> mood_names{"calm", "suspicious", "searching", "alert"};

/// A report is another's clue, passed on.
enum class clue_kind : std::uint8_t { none, report, noise, glimpse, gunfire, body };

/// A tree volunteers for roles, and the squad gives each to whoever is best placed.
enum class role : std::uint8_t {
    none,
    press,
    flank,
    hold_exit,
    take_cover,
    raise_alarm,
    investigate,
    back_up
};
inline constexpr std::array<std::string_view, 8> role_names{
    "none", "press", "flank", "hold_exit", "take_cover", "raise_alarm", "investigate", "back_up"};

constexpr std::string_view name_of(mood named) {
    return mood_names[static_cast<std::size_t>(named)];
}

constexpr std::string_view name_of(role named) {
    return role_names[static_cast<std::size_t>(named)];
}

/// The player as last sensed, by this NPC or by whoever told it.
struct sighting {
    vec2 at;
    vec2 velocity;
    tick when = world::long_ago;
};

/// Something odd that is worth a look.
struct clue {
    vec2 at;
    tick when = world::long_ago;
    /// Whose body it is.
    actor_id body = actor_id::nobody;
    clue_kind kind = clue_kind::none;
};

inline constexpr std::uint8_t no_search = 0xff;

/// All that one NPC believes. Trees learn of the player through this alone.
struct mind {
    npc::mood mood = mood::calm;
    npc::role role = role::none;
    /// Whether the player is in its sight now, whether or not it is sure yet.
    bool in_view = false;
    /// A bit for each role that its tree volunteered for at `offered`.
    std::uint8_t offers = 0;
    /// From 0 to 1, when it is sure. It is what the `?` meter shows.
    float awareness = 0;
    tick offered = world::long_ago;
    tick mood_began = 0;
    tick alert_until = world::long_ago;
    tick search_until = world::long_ago;

    sighting lead;
    npc::clue clue;
    /// When it last saw the player for itself, and was sure.
    tick last_seen = world::long_ago;
    /// When it last heard or felt one of the player's shots.
    tick shot_at = world::long_ago;
    tick heard_alarm = world::long_ago;
    /// A bit for each alarm panel that it has found cut, by the panel's index modulo 32.
    std::uint32_t cut_panels = 0;

    /// An index into `state::squads`.
    std::uint32_t squad = 0;
    /// The investigator whom it backs up.
    actor_id partner = actor_id::nobody;
    /// It is not considered for a flank again before this.
    tick next_flank = 0;
    /// The last position that it chose for itself, which others keep clear of.
    vec2 spot;
    tick spot_chosen = world::long_ago;
    /// Which way it faced when it last arrived somewhere. Looks to the left and right start from this.
    vec2 bearing{1, 0};
    /// An index into its patrol.
    std::uint32_t waypoint = 0;
    bool walking_back = false;
    /// An index into `state::searches`, or `no_search`.
    std::uint8_t search = no_search;

    bool sees_player() const { return in_view && mood == mood::alert; }
    bool hunting() const { return mood >= mood::searching; }
    bool has_clue() const { return clue.kind != clue_kind::none; }

    /// Where it believes the player to be, or to have been.
    std::optional<vec2> last_known() const { return hunting() ? std::optional{lead.at} : std::nullopt; }
};

} // namespace vigil::npc
