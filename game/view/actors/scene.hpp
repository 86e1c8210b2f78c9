#pragma once

#include "game/level/definition.hpp"
#include "game/npc/state.hpp"
#include "game/view/draw/palette.hpp"
#include "game/world/state.hpp"

namespace vigil::match {
class match;
}

namespace vigil::view {

/// What an NPC's state of mind means to the player.
struct attention {
    npc::mood mood = npc::mood::calm;
    /// Of the player alone.
    float awareness = 0;
    /// It is the player's enemy, and has nobody else on its mind.
    bool on_player = false;
};

/// How things stand between the player and his enemies. They are on edge while any of them is wary.
enum class standing : std::uint8_t { no_enemies, unnoticed, on_edge, suspicious, searching, alert, alarm };

/// One moment of a match, which may lie between two steps.
struct scene {
    /// `overtime` is how many seconds to animate past the end of a match, which takes no more steps.
    scene(const match::match& shown, float share, float overtime = 0);

    const match::match& played;
    const level::definition& level;
    const world::state& world;
    const npc::state& npcs;
    /// How far the picture is from the previous tick to the present one.
    float blend;
    float overtime;

    world::pose pose_of(world::actor_id who) const { return world[who].pose_at(blend); }
    /// Where its figure is drawn. An NPC walks to the middle of a table or a well, and is shown beside it.
    vec2 figure_at(world::actor_id who) const;
    /// How large its figure is drawn.
    float scale_of(world::actor_id who) const;
    bool is_hostile(world::actor_id who) const { return world.is_enemy(who, world::actor_id::player); }
    attention attention_of(world::actor_id who) const;
    /// The most urgent mood of those whose attention is on the player.
    npc::mood threat() const;
    standing standing_of_player() const;

    float seconds_since(world::tick then) const {
        return (static_cast<float>(world.now - then) + blend) * world::step_seconds + overtime;
    }
    /// Drives animations. It wraps every hour, to stay precise.
    float clock() const { return seconds_since(world.now - world.now % (3600 * world::ticks_per_second)); }
    /// How far along an actor's activity is, from 0 to 1.
    float progress_of(const world::actor& actor) const;
};

inline bool alarm_is_ringing(const scene& shown) {
    constexpr float ringing_seconds = 8;
    return shown.seconds_since(shown.world.alarm.raised) < ringing_seconds;
}

constexpr colour colour_of(npc::mood mood) {
    constexpr std::array colours{palette::calm, palette::suspicious, palette::searching, palette::alert};
    return colours[static_cast<std::size_t>(mood)];
}

} // namespace vigil::view
