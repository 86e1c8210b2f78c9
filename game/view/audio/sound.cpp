#include "game/view/audio/sound.hpp"

#include "game/platform/desktop/speakers.hpp"
#include "game/view/draw/variation.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>

namespace vigil::view {
namespace {

using world::event_kind;

constexpr float earshot = 22;

std::optional<cue> cue_of(const world::event& happened) {
    switch (happened.kind) {
    case event_kind::spotted:
        return cue::spotted;
    case event_kind::attack:
        return happened.text == "shot" ? cue::shot : cue::swish;
    case event_kind::thrown:
        return cue::swish;
    case event_kind::hit:
        return cue::hit;
    case event_kind::takedown:
        return cue::takedown;
    case event_kind::impact:
        return cue::ricochet;
    case event_kind::flash:
        return cue::flashbang;
    case event_kind::blocked:
        return cue::clang;
    case event_kind::smashed:
        return cue::splinter;
    case event_kind::switched:
    case event_kind::locked:
    case event_kind::unlocked:
        return cue::click;
    case event_kind::tried_lock:
        return cue::rattle;
    case event_kind::hid:
    case event_kind::came_out:
    case event_kind::dragged:
    case event_kind::dropped:
    case event_kind::stowed:
        return cue::rustle;
    case event_kind::reloaded:
    case event_kind::alarm_disabled:
        return cue::reload;
    case event_kind::say:
        return cue::speech;
    case event_kind::door_opened:
    case event_kind::door_closed:
        return cue::door;
    case event_kind::picked_up:
    case event_kind::trade:
        return happened.text == "objective" ? cue::objective : cue::pickup;
    case event_kind::awareness:
        return happened.text == "suspicious" ? std::optional(cue::suspicious) : std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace

struct sound_board::speakers {
    using clock = std::chrono::steady_clock;

    /// Each is made when it is first played.
    std::array<std::vector<std::int16_t>, cue_count> samples;
    std::array<clock::time_point, cue_count> quiet_until;
    platform::speakers device{sample_rate};
    int played = 0;
};

sound_board::sound_board() = default;
sound_board::~sound_board() = default;

void sound_board::open_device() {
    speakers_ = std::make_unique<speakers>();
}

void sound_board::set_muted(bool muted) {
    muted_ = muted;
    if (muted && speakers_) {
        speakers_->device.stop();
    }
}

void sound_board::play(cue which, vec2 offset, float loudness) {
    const float nearness = ramp(length(offset), earshot, 2);
    if (muted_ || !speakers_ || nearness <= 0) {
        return;
    }
    const auto index = static_cast<std::size_t>(which);
    const auto now = speakers::clock::now();
    if (now < speakers_->quiet_until[index]) {
        return;
    }
    std::vector<std::int16_t>& samples = speakers_->samples[index];
    if (samples.empty()) {
        samples = synthesise(which);
    }
    // A crowd that does the same thing at once is heard once.
    speakers_->quiet_until[index] = now + std::chrono::milliseconds(400 * samples.size() / sample_rate);
    const bool is_tune = which >= cue::suspicious && which != cue::speech;
    const float gain = 1.25F * volume_ * volume_ * loudness * nearness * nearness;
    const float rightward = normalized({offset.x, 8}).x;
    speakers_->device.play(
        {.samples = samples,
         .pitch = is_tune ? 1 : 0.92F + 0.16F * scatter(++speakers_->played),
         .gains = {gain * std::sqrt((1 - rightward) / 2), gain * std::sqrt((1 + rightward) / 2)}});
}

void sound_board::hear(const world::state& world) {
    const vec2 ear = world.player().position;
    for (const world::event& happened : world.events) {
        if (happened.kind == event_kind::alarm) {
            play(cue::alarm);
        } else if (happened.kind == event_kind::checkpoint) {
            play(cue::checkpoint);
        } else if (happened.kind == event_kind::spotted || happened.kind == event_kind::awareness) {
            // These two are warnings to the player, whom a startled sheep does not concern.
            if (const auto which = cue_of(happened);
                which && world.is_enemy(happened.who, world::actor_id::player) &&
                (happened.other == world::actor_id::player || happened.other == world::actor_id::nobody)) {
                play(*which, happened.at - ear);
            }
        } else if (const auto which = cue_of(happened)) {
            play(*which, happened.at - ear);
        }
    }
    for (const world::noise& made : world.noises) {
        if (made.kind == world::noise_kind::footsteps) {
            play(cue::footstep, made.at - ear, 0.3F + 0.7F * ramp(made.radius, 1, 7));
        } else if (made.kind == world::noise_kind::stone) {
            play(cue::stone, made.at - ear);
        }
    }
}

} // namespace vigil::view
