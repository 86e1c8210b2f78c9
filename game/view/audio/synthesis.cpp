#include "game/view/audio/synthesis.hpp"

#include "game/level/angles.hpp"
#include "game/view/draw/variation.hpp"

namespace vigil::view {
namespace {

enum class timbre { sine, bell, reed, noise };

/// One struck sound that dies away.
struct voice {
    timbre kind;
    /// Hertz at the start and the end. For noise it is the top of the band.
    float from;
    float to;
    float seconds;
    float loudness;
    float delay = 0;
    float attack = 0.003F;
};

std::vector<voice> chime(std::initializer_list<float> notes, float gap, float seconds, float loudness) {
    std::vector<voice> voices;
    for (const float note : notes) {
        voices.push_back(
            {timbre::bell, note, note, seconds, loudness, gap * static_cast<float>(voices.size())});
    }
    return voices;
}

std::vector<voice> voices_of(cue which) {
    using enum timbre;
    switch (which) {
    case cue::footstep:
        return {{noise, 900, 300, 0.07F, 0.16F}, {sine, 110, 60, 0.07F, 0.12F}};
    case cue::swish:
        return {{noise, 900, 4200, 0.18F, 0.22F, 0, 0.06F}};
    case cue::hit:
        return {{sine, 170, 50, 0.2F, 0.6F}, {noise, 3000, 400, 0.12F, 0.45F}};
    case cue::takedown:
        return {{sine, 120, 45, 0.16F, 0.45F}, {noise, 600, 150, 0.3F, 0.3F, 0.14F, 0.02F}};
    case cue::shot:
        return {{noise, 9000, 500, 0.3F, 0.7F},
                {sine, 210, 42, 0.24F, 0.55F},
                {noise, 900, 200, 0.6F, 0.14F, 0.05F}};
    case cue::ricochet:
        return {{sine, 2600, 1300, 0.14F, 0.1F}, {noise, 7000, 3000, 0.04F, 0.2F}};
    case cue::stone:
        return {{bell, 820, 700, 0.06F, 0.35F},
                {bell, 930, 800, 0.05F, 0.2F, 0.11F},
                {bell, 1000, 900, 0.04F, 0.1F, 0.18F}};
    case cue::flashbang:
        return {{noise, 12000, 300, 0.7F, 0.7F},
                {sine, 130, 35, 0.4F, 0.5F},
                {sine, 3300, 3200, 1.6F, 0.04F, 0.05F, 0.1F}};
    case cue::reload:
        return {{noise, 6000, 3000, 0.04F, 0.3F},
                {noise, 4000, 1500, 0.06F, 0.35F, 0.1F},
                {bell, 1300, 1200, 0.05F, 0.1F, 0.1F}};
    case cue::door:
        return {{reed, 150, 230, 0.2F, 0.1F, 0, 0.05F},
                {sine, 110, 60, 0.12F, 0.3F},
                {noise, 1400, 500, 0.05F, 0.2F}};
    case cue::clang:
        return {{bell, 1480, 1440, 0.35F, 0.28F},
                {bell, 2130, 2100, 0.22F, 0.16F},
                {noise, 9000, 3000, 0.05F, 0.35F}};
    case cue::splinter:
        return {{noise, 5000, 600, 0.2F, 0.5F},
                {sine, 150, 60, 0.15F, 0.4F},
                {noise, 2500, 500, 0.18F, 0.25F, 0.12F}};
    case cue::click:
        return {{noise, 5000, 2500, 0.025F, 0.3F}, {sine, 320, 180, 0.06F, 0.25F, 0.04F}};
    case cue::rattle:
        return {{bell, 420, 380, 0.05F, 0.25F},
                {bell, 460, 400, 0.05F, 0.22F, 0.08F},
                {bell, 420, 360, 0.07F, 0.2F, 0.17F}};
    case cue::rustle:
        return {{noise, 1800, 700, 0.28F, 0.14F, 0, 0.08F}};
    case cue::checkpoint:
        return chime({523, 784}, 0.12F, 0.7F, 0.16F);
    case cue::suspicious:
        return {{reed, 330, 330, 0.14F, 0.16F, 0, 0.01F}, {reed, 392, 494, 0.3F, 0.16F, 0.11F, 0.02F}};
    case cue::spotted:
        return {
            {reed, 740, 740, 0.55F, 0.2F}, {reed, 1047, 1047, 0.55F, 0.17F}, {reed, 185, 175, 0.6F, 0.22F}};
    case cue::speech:
        return {{reed, 220, 260, 0.08F, 0.09F, 0, 0.01F}, {reed, 250, 190, 0.1F, 0.09F, 0.08F, 0.01F}};
    case cue::alarm:
        return chime({880, 698, 880, 698, 880, 698, 880, 698}, 0.2F, 0.45F, 0.3F);
    case cue::pickup:
        return chime({988, 1319}, 0.06F, 0.25F, 0.2F);
    case cue::objective:
        return chime({659, 831, 988, 1319}, 0.07F, 0.8F, 0.22F);
    case cue::won:
        return chime({392, 523, 659, 784, 1047}, 0.13F, 1.6F, 0.24F);
    case cue::lost:
        return chime({330, 311, 247, 165}, 0.24F, 1.6F, 0.3F);
    case cue::menu:
        return chime({740}, 0, 0.08F, 0.12F);
    }
    return {};
}

float tone(timbre kind, float phase, float share) {
    const float base = std::sin(phase);
    if (kind == timbre::bell) {
        return std::sin(phase + 1.2F * (1 - share) * (1 - share) * std::sin(2 * phase));
    }
    return kind == timbre::reed ? std::sin(phase + 1.3F * base) : base;
}

void add_voice(std::vector<float>& mixed, const voice& played) {
    const auto first = static_cast<std::size_t>(played.delay * sample_rate);
    const auto count = static_cast<std::size_t>(played.seconds * sample_rate);
    mixed.resize(std::max(mixed.size(), first + count));
    float phase = 0;
    float once_filtered = 0;
    float filtered = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const float share = static_cast<float>(index) / static_cast<float>(count);
        const float turn = 2 * pi * played.from * std::pow(played.to / played.from, share) / sample_rate;
        phase = std::fmod(phase + turn, 2 * pi);
        float value = 0;
        if (played.kind == timbre::noise) {
            const float openness = turn / (turn + 1);
            once_filtered += (2 * scatter(static_cast<int>(first + index)) - 1 - once_filtered) * openness;
            filtered += (once_filtered - filtered) * openness;
            // A narrow band holds less of the noise, so it is turned up to match.
            value = filtered * 1.6F / std::sqrt(openness);
        } else {
            value = tone(played.kind, phase, share);
        }
        mixed[first + index] +=
            value * played.loudness * ramp(share * played.seconds, 0, played.attack) * (1 - ease_out(share));
    }
}

} // namespace

std::vector<std::int16_t> synthesise(cue which) {
    std::vector<float> mixed;
    for (const voice& each : voices_of(which)) {
        add_voice(mixed, each);
    }
    std::vector<std::int16_t> samples;
    samples.reserve(mixed.size());
    for (const float value : mixed) {
        samples.push_back(static_cast<std::int16_t>(std::tanh(value) * 28000));
    }
    return samples;
}

} // namespace vigil::view
