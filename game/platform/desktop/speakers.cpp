#include "game/platform/desktop/speakers.hpp"

#include "game/platform/desktop/desktop.hpp"

#include <SDL.h>

#include <algorithm>

namespace vigil::platform {

speakers::speakers(int sample_rate) {
    const SDL_AudioSpec wanted{.freq = sample_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 1024,
                               .callback =
                                   [](void* self, Uint8* bytes, int size) {
                                       static_cast<speakers*>(self)->mix(
                                           {reinterpret_cast<float*>(bytes), size / sizeof(float)});
                                   },
                               .userdata = this};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    silently([&] {
        SDL_InitSubSystem(SDL_INIT_AUDIO);
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    });
    SDL_PauseAudioDevice(device_, 0);
}

speakers::~speakers() {
    SDL_CloseAudioDevice(device_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void speakers::play(const voice& started) {
    SDL_LockAudioDevice(device_);
    const auto idle = std::ranges::find_if(voices_, [](const voice& each) { return each.samples.empty(); });
    if (idle != voices_.end()) {
        *idle = started;
    }
    SDL_UnlockAudioDevice(device_);
}

void speakers::stop() {
    SDL_LockAudioDevice(device_);
    voices_ = {};
    SDL_UnlockAudioDevice(device_);
}

void speakers::mix(std::span<float> frames) {
    std::ranges::fill(frames, 0.F);
    for (voice& each : voices_) {
        for (std::size_t left = 0; left < frames.size(); left += 2, each.played += each.pitch) {
            const auto index = static_cast<std::size_t>(each.played);
            if (index + 1 >= each.samples.size()) {
                each = {};
                break;
            }
            const auto share = static_cast<float>(each.played - static_cast<double>(index));
            const float level = (static_cast<float>(each.samples[index]) * (1 - share) +
                                 static_cast<float>(each.samples[index + 1]) * share) /
                                32768;
            frames[left] += level * each.gains[0];
            frames[left + 1] += level * each.gains[1];
        }
    }
    for (float& level : frames) {
        level = std::clamp(level, -1.F, 1.F);
    }
}

} // namespace vigil::platform
