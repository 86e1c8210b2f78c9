#include "game/view/audio/sound.hpp"

#include "game/view/draw/variation.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Clock.hpp>
#include <SFML/System/Err.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <sstream>

#include <fcntl.h>
#include <unistd.h>

namespace vigil::view {
namespace {

using world::event_kind;

constexpr float earshot = 22;

/// While it lives, SFML's complaints are collected, and those that sound drivers print for themselves are
/// dropped.
class hush {
public:
    hush() : stream_(sf::err().rdbuf(&complaints_)), error_output_(dup(STDERR_FILENO)) {
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    hush(const hush&) = delete;
    hush& operator=(const hush&) = delete;
    ~hush() {
        dup2(error_output_, STDERR_FILENO);
        close(error_output_);
        sf::err().rdbuf(stream_);
    }

    bool heard_complaint() const { return !complaints_.str().empty(); }

private:
    std::stringbuf complaints_;
    std::streambuf* stream_;
    int error_output_;
};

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
    /// Each is made when it is first played.
    std::array<sf::SoundBuffer, cue_count> buffers;
    std::array<sf::Time, cue_count> quiet_until;
    std::array<sf::Sound, 16> voices;
    sf::Clock clock;
    int played = 0;
};

sound_board::sound_board() = default;
sound_board::~sound_board() = default;

void sound_board::open_device() {
    const hush quietly;
    speakers_ = std::make_unique<speakers>();
    // SFML has no other way to say that the device did not open.
    if (quietly.heard_complaint()) {
        speakers_.reset();
    }
}

void sound_board::set_muted(bool muted) {
    muted_ = muted;
    if (muted && speakers_) {
        for (sf::Sound& voice : speakers_->voices) {
            voice.stop();
        }
    }
}

void sound_board::play(cue which, vec2 offset, float loudness) {
    const float nearness = ramp(length(offset), earshot, 2);
    if (muted_ || !speakers_ || nearness <= 0) {
        return;
    }
    const auto index = static_cast<std::size_t>(which);
    const sf::Time now = speakers_->clock.getElapsedTime();
    const auto voice =
        std::find_if(speakers_->voices.begin(), speakers_->voices.end(),
                     [](const sf::Sound& each) { return each.getStatus() != sf::Sound::Playing; });
    if (voice == speakers_->voices.end() || now < speakers_->quiet_until[index]) {
        return;
    }
    sf::SoundBuffer& buffer = speakers_->buffers[index];
    if (buffer.getSampleCount() == 0) {
        const auto samples = synthesise(which);
        buffer.loadFromSamples(samples.data(), samples.size(), 1, sample_rate);
    }
    // A crowd that does the same thing at once is heard once.
    speakers_->quiet_until[index] = now + buffer.getDuration() * 0.4F;
    const bool is_tune = which >= cue::suspicious && which != cue::speech;
    voice->setBuffer(buffer);
    voice->setPitch(is_tune ? 1 : 0.92F + 0.16F * scatter(++speakers_->played));
    voice->setVolume(80 * loudness * nearness * nearness);
    voice->setAttenuation(0);
    voice->setPosition(offset.x, 0, -8);
    voice->play();
}

void sound_board::hear(const world::state& world) {
    const vec2 ear = world.player().position;
    for (const world::event& happened : world.events) {
        if (happened.kind == event_kind::alarm) {
            play(cue::alarm);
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
