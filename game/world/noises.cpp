#include "game/world/rules.hpp"

#include <array>

namespace vigil::world {
namespace {

constexpr tick footstep_interval = 20;
/// Slower than this, feet make no sound.
constexpr float quiet_speed = 0.5F;

} // namespace

const char* name_of(noise_kind kind) {
    constexpr std::array names{"footsteps", "blow", "shot", "stone", "flashbang", "door", "fall", "other"};
    return names[static_cast<std::size_t>(kind)];
}

void sound(state& changed, const noise& made) {
    const bool of_the_body = made.kind == noise_kind::footsteps || made.kind == noise_kind::door;
    if (made.radius <= 0 || (changed.invisible && made.source == actor_id::player && of_the_body)) {
        return;
    }
    changed.coming_noises.push_back(made);
    changed.events.push_back({.kind = event_kind::noise,
                              .who = made.source,
                              .at = made.at,
                              .amount = made.radius,
                              .text = name_of(made.kind)});
}

void sound_footsteps(state& changed) {
    const actor& player = changed.player();
    const bool stepping = changed.intents.front().velocity != vec2{} && length(player.velocity) > quiet_speed;
    if (stepping && player.pace != gait::sneak && changed.now % footstep_interval == 0) {
        const level::stats& stats = changed.stats.front();
        sound(changed, {player.position, player.pace == gait::run ? stats.run_noise : stats.walk_noise,
                        noise_kind::footsteps, actor_id::player});
    }
}

} // namespace vigil::world
