#pragma once

#include "game/npc/memory.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace vigil::npc {

/// In rising order of urgency.
enum class mood : std::uint8_t { calm, suspicious, searching, alert };
inline constexpr std::array<std::string_view, 4> mood_names{"calm", "suspicious", "searching", "alert"};

/// A report is another's clue, passed on. A change is a thing that is not as it should be.
enum class clue_kind : std::uint8_t { none, report, noise, stone, glimpse, gunfire, change, absence, body };

/// A tree volunteers for roles, and the squad gives each to whoever is best placed.
enum class role : std::uint8_t {
    none,
    press,
    flank,
    hold_exit,
    take_cover,
    raise_alarm,
    investigate,
    back_up,
    escort,
};
inline constexpr std::array<std::string_view, 9> role_names{
    "none", "press", "flank", "hold_exit", "take_cover", "raise_alarm", "investigate", "back_up", "escort"};

constexpr std::string_view name_of(mood named) {
    return mood_names[static_cast<std::size_t>(named)];
}

constexpr std::string_view name_of(role named) {
    return role_names[static_cast<std::size_t>(named)];
}

/// Somebody as last sensed, by this NPC or by whoever told it.
struct sighting {
    /// Nobody for an enemy of whom there are only signs.
    actor_id who = actor_id::nobody;
    vec2 at;
    vec2 velocity;
    tick when = world::long_ago;
};

/// What an NPC knows of one who is not its ally.
struct contact {
    sighting last;
    /// When it last saw them for itself, and was sure.
    tick seen = world::long_ago;
    /// From 0 to 1, when it is sure of an enemy.
    float awareness = 0;
    float health_share = 1;
    tick attacked_it = world::long_ago;
    /// Whether `last` holds anything. Of an enemy it does once the NPC is sure, and until it calms down.
    bool known = false;
    bool in_view = false;
    bool sneaking = false;
    bool hidden = false;
    bool dead = false;
};

/// Something odd that is worth a look.
struct clue {
    vec2 at;
    /// Where a stone seemed to come from.
    vec2 from;
    tick when = world::long_ago;
    /// Whose body it is, or who is missing.
    actor_id who = actor_id::nobody;
    /// What has changed.
    world::thing_id thing = world::thing_id::none;
    clue_kind kind = clue_kind::none;
};

inline constexpr std::uint8_t no_search = 0xff;

/// All that one NPC believes. Trees learn of anybody but an ally through this alone.
struct mind {
    npc::mood mood = mood::calm;
    npc::role role = role::none;
    /// Whether the player is in its sight now, whether or not it is sure yet.
    bool in_view = false;
    /// The same for its target.
    bool target_in_view = false;
    /// Its highest awareness of any enemy. It is what the `?` meter shows.
    float awareness = 0;
    /// The place of its `waypoint`. A patrol reads it on every tick, and the duty is two pointers away.
    vec2 waypoint_at;
    /// The few that matter most.
    std::vector<contact> contacts;
    /// A bit for each role that its tree volunteered for at `offered`.
    std::uint16_t offers = 0;
    tick offered = world::long_ago;
    tick mood_began = 0;
    tick alert_until = world::long_ago;
    tick search_until = world::long_ago;

    /// Of its target.
    sighting lead;
    tick target_chosen = world::long_ago;
    npc::clue clue;
    /// When it last saw its target for itself, and was sure.
    tick last_seen = world::long_ago;
    /// When it last heard an enemy shoot, and saw its target strike nearby.
    tick shot_at = world::long_ago;
    tick swung_at = world::long_ago;
    tick heard_alarm = world::long_ago;
    /// When its tree last asked to be told of changes.
    tick attentive = world::long_ago;
    tick called_to_help = world::long_ago;
    /// A bit for each alarm panel that it has found cut, by the panel's index modulo 32.
    std::uint32_t cut_panels = 0;
    npc::memory memory;

    /// An index into `state::squads`.
    std::uint32_t squad = 0;
    /// The one whom it backs up or escorts.
    actor_id partner = actor_id::nobody;
    /// It is not considered for a flank again before this.
    tick next_flank = 0;
    /// When it last knew its target to be running.
    tick target_ran = world::long_ago;
    /// When the first of those who flank its target should get there.
    tick flanker_due = world::last_tick;
    /// Its squad has several targets, and it is the nearest to this one.
    bool duelling = false;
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

    bool hunting() const { return mood >= mood::searching; }
    bool has_clue() const { return clue.kind != clue_kind::none; }
    /// The enemy whom it fights or looks for, or nobody.
    actor_id target() const { return hunting() ? lead.who : actor_id::nobody; }
    bool sees_target() const { return target_in_view && mood == mood::alert; }
    /// Whether it is the player whom it fights, and has in sight.
    bool sees_player() const { return sees_target() && lead.who == actor_id::player; }

    /// Where it believes its target to be, or to have been.
    std::optional<vec2> last_known() const { return hunting() ? std::optional{lead.at} : std::nullopt; }

    /// Null when it has none.
    const contact* contact_with(actor_id other) const {
        const auto found = std::find_if(contacts.begin(), contacts.end(),
                                        [&](const contact& each) { return each.last.who == other; });
        return found == contacts.end() ? nullptr : &*found;
    }
};

} // namespace vigil::npc
