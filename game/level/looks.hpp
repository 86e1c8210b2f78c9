#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Each line is one look: its name in files, the figure that it is drawn as, and the colour of its coat.
// clang-format off
#define VIGIL_LOOKS(LOOK) \
    LOOK(guard, swordsman, 0xd8434f) \
    LOOK(rifleman, rifleman, 0x86ad48) \
    LOOK(hound, dog, 0xd08a45) \
    LOOK(sentry, sentry, 0x8d72ee) \
    LOOK(shopkeeper, trader, 0xf07fb0) \
    LOOK(civilian, trader, 0xd9c9a3) \
    LOOK(prisoner, trader, 0xf0a040) \
    LOOK(bandit, swordsman, 0x4f9e8f) \
    LOOK(boss, swordsman, 0x9b2f6f) \
    LOOK(zombie, trader, 0x7fa36b) \
    LOOK(sheep, dog, 0xf1eee4) \
    LOOK(wolf, dog, 0x8a909c) \
    LOOK(camera, sentry, 0xaab4c4)
// clang-format on

namespace vigil::level {

enum class figure : std::uint8_t { swordsman, rifleman, dog, sentry, trader };

enum class look : std::uint8_t {
#define VIGIL_LOOK_ENUMERATOR(name, drawn_as, coat) name,
    VIGIL_LOOKS(VIGIL_LOOK_ENUMERATOR)
#undef VIGIL_LOOK_ENUMERATOR
};

inline constexpr std::array look_names{
#define VIGIL_LOOK_NAME(name, drawn_as, coat) std::string_view(#name),
    VIGIL_LOOKS(VIGIL_LOOK_NAME)
#undef VIGIL_LOOK_NAME
};

struct look_declaration {
    level::figure figure;
    /// 0xRRGGBB.
    std::uint32_t coat;
};

constexpr look_declaration declaration_of(look shown) {
    constexpr std::array all{
#define VIGIL_LOOK_DECLARATION(name, drawn_as, coat) look_declaration{figure::drawn_as, coat},
        VIGIL_LOOKS(VIGIL_LOOK_DECLARATION)
#undef VIGIL_LOOK_DECLARATION
    };
    return all[static_cast<std::size_t>(shown)];
}

/// How an NPC is drawn. It changes nothing that happens.
struct appearance {
    level::look look = look::guard;
    /// 0xRRGGBB, in place of the look's own coat.
    std::optional<std::uint32_t> tint;
    float scale = 1;

    friend bool operator==(const appearance&, const appearance&) = default;
};

} // namespace vigil::level
