#pragma once

#include "game/level/player_input.hpp"

#include <array>
#include <string_view>

// Each line is one stat: name, default, least, most, unit, description. Files, schemas, the editor's
// forms and the `stats.` facts of trees all come from this list.
// clang-format off
#define VIGIL_STATS(STAT) \
    STAT(health, 100, 0.001, 1e9, "points", "Damage taken before dying.") \
    STAT(speed, 1.8, 0, 100, "tiles/s", "Speed when calm; the player's walk.") \
    STAT(chase_speed, 3.8, 0, 100, "tiles/s", "Speed when not calm; the player's run.") \
    STAT(sneak_speed, 1.5, 0, 100, "tiles/s", "Speed when sneaking.") \
    STAT(acceleration, 30, 0.001, 1e6, "tiles/s²", "How quickly speed changes.") \
    STAT(turn_speed, 360, 0, 1e6, "degrees/s", "How quickly facing changes.") \
    STAT(sight_range, 8, 0, 4096, "tiles", "How far it sees.") \
    STAT(fov, 100, 0, 360, "degrees", "The whole angle of the sight cone.") \
    STAT(focus_share, 0.6, 0, 1, "share", "The middle part of the cone, in which it notices at full speed.") \
    STAT(peripheral_rate, 0.4, 0, 1, "share", "How quickly it notices in the rest of the cone.") \
    STAT(shadow_sight, 0.35, 0, 1, "share", "The part of its sight range that reaches into shadow.") \
    STAT(notice_time, 0.6, 0, 1e6, "s", "Time to become sure of a lit enemy in plain view.") \
    STAT(forget_time, 6, 0, 1e6, "s", "Time for full awareness to fade.") \
    STAT(search_time, 15, 0, 1e6, "s", "How long it searches before it gives up.") \
    STAT(hearing, 1, 0, 1000, "factor", "Multiplies the distance at which it hears a noise. At 0 it is deaf to call-outs and alarms too.") \
    STAT(call_range, 12, 0, 4096, "tiles", "How far its call-outs carry along open paths.") \
    STAT(walk_noise, 2, 0, 4096, "tiles", "How far its walking carries to enemies.") \
    STAT(run_noise, 7, 0, 4096, "tiles", "How far its running carries to enemies.") \
    STAT(attack_range, 1.2, 0, 4096, "tiles", "Reach of a blow, centre to centre.") \
    STAT(attack_cooldown, 1.2, 0, 1e6, "s", "Time between blows.") \
    STAT(attack_windup, 0.45, 0, 1e6, "s", "Warning before a blow lands.") \
    STAT(attack_arc, 100, 0, 360, "degrees", "The whole angle that a blow sweeps.") \
    STAT(damage, 20, 0, 1e9, "points", "Damage of a blow.") \
    STAT(knockback, 5, 0, 100, "tiles/s", "Speed that a blow gives its victim.") \
    STAT(ammo, 0, 0, 1e6, "rounds", "Rounds loaded at the start.") \
    STAT(spare_ammo, 0, 0, 1e6, "rounds", "Rounds carried for reloading at the start.") \
    STAT(magazine, 6, 0, 1e6, "rounds", "The most rounds loaded at once.") \
    STAT(reload_time, 1.5, 0, 1e6, "s", "Time to reload.") \
    STAT(shot_range, 10, 0, 4096, "tiles", "How far a bullet flies.") \
    STAT(shot_cooldown, 0.5, 0, 1e6, "s", "Time between shots.") \
    STAT(shot_windup, 0.35, 0, 1e6, "s", "Time spent aiming before a shot.") \
    STAT(shot_damage, 12, 0, 1e9, "points", "Damage of a bullet.") \
    STAT(shot_spread, 6, 0, 360, "degrees", "The whole angle within which shots stray.") \
    STAT(shot_speed, 24, 0.001, 100, "tiles/s", "Speed of a bullet.") \
    STAT(shot_noise, 18, 0, 4096, "tiles", "How far a shot is heard.") \
    STAT(stones, 0, 0, 1e6, "count", "Stones carried at the start.") \
    STAT(stone_noise, 7, 0, 4096, "tiles", "How far a stone's landing is heard.") \
    STAT(throw_range, 8, 0, 4096, "tiles", "How far it throws a stone or a flashbang.") \
    STAT(flashbangs, 0, 0, 1e6, "count", "Flashbangs carried at the start.") \
    STAT(flash_radius, 4, 0, 4096, "tiles", "How far its flashbangs blind.") \
    STAT(flash_time, 3, 0, 1e6, "s", "How long its flashbangs blind.") \
    STAT(coins, 0, 0, 1e6, "count", "Coins carried at the start.")
// clang-format on

namespace vigil::level {

/// The numbers that describe one actor, in the units that files use: angles are in degrees.
struct stats {
#define VIGIL_STAT_MEMBER(name, fallback, least, most, unit, description)                                    \
    float name = static_cast<float>(fallback);
    VIGIL_STATS(VIGIL_STAT_MEMBER)
#undef VIGIL_STAT_MEMBER

    friend bool operator==(const stats&, const stats&) = default;
};

struct stat_declaration {
    std::string_view name;
    float stats::* member;
    double least;
    double most;
    std::string_view unit;
    std::string_view description;
};

inline constexpr std::array stat_declarations{
#define VIGIL_STAT_DECLARATION(name, fallback, least, most, unit, description)                               \
    stat_declaration{#name, &stats::name, least, most, unit, description},
    VIGIL_STATS(VIGIL_STAT_DECLARATION)
#undef VIGIL_STAT_DECLARATION
};

/// The player's stats before a level changes any.
constexpr stats player_stats() {
    stats player;
    player.speed = 3;
    player.chase_speed = 5.2F;
    player.acceleration = 1e6F;
    player.turn_speed = 1080;
    player.attack_range = 1.3F;
    player.attack_cooldown = 0.5F;
    player.attack_windup = 0.1F;
    player.damage = 34;
    player.ammo = 4;
    player.shot_range = 14;
    player.shot_windup = 0;
    player.shot_damage = 100;
    player.shot_spread = 0;
    player.stones = 5;
    player.coins = 10;
    return player;
}

constexpr float speed_of(gait pace, const stats& actor) {
    return pace == gait::run ? actor.chase_speed : pace == gait::sneak ? actor.sneak_speed : actor.speed;
}

} // namespace vigil::level
