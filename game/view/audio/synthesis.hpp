#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace vigil::view {

enum class cue : std::uint8_t {
    footstep,
    swish,
    hit,
    takedown,
    shot,
    ricochet,
    stone,
    flashbang,
    reload,
    door,
    clang,
    splinter,
    click,
    rattle,
    rustle,
    suspicious,
    spotted,
    speech,
    alarm,
    pickup,
    objective,
    checkpoint,
    won,
    lost,
    menu,
};

inline constexpr std::size_t cue_count = static_cast<std::size_t>(cue::menu) + 1;
inline constexpr unsigned sample_rate = 44100;

/// Mono samples, made from tones and filtered noise.
std::vector<std::int16_t> synthesise(cue which);

} // namespace vigil::view
