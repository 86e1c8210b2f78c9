#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Each line is one look: its name in files, the parts that it is drawn from, and the colour of its coat.
// clang-format off
#define VIGIL_LOOKS(LOOK) \
    LOOK(guard, soldier, helmet, sword_and_shield, 0xd8434f) \
    LOOK(rifleman, soldier, beret, rifle, 0x86ad48) \
    LOOK(hound, dog, bare, nothing, 0xd08a45) \
    LOOK(sentry, signaller, cap, pistol, 0x8d72ee) \
    LOOK(shopkeeper, aproned, straw_hat, nothing, 0xf07fb0) \
    LOOK(civilian, plain, hair, basket, 0x7fb2e0) \
    LOOK(prisoner, striped, bare, shackles, 0xff9a2e) \
    LOOK(bandit, plain, bandana, daggers, 0x9a6a3e) \
    LOOK(boss, giant, horns, axe, 0xa8327a) \
    LOOK(zombie, ragged, rotten, claws, 0x6f6a8c) \
    LOOK(sheep, sheep, bare, nothing, 0xf4f1e8) \
    LOOK(wolf, wolf, bare, nothing, 0x8a909c) \
    LOOK(camera, camera, bare, nothing, 0xd5dce8) \
    LOOK(captain, caped, helmet, sword_and_shield, 0x3f62d8) \
    LOOK(smith, aproned, bare, hammer, 0x7c8494) \
    LOOK(shepherd, caped, straw_hat, crook, 0x7c9a58) \
    LOOK(child, small, hair, nothing, 0xf2cf54)
// clang-format on

namespace vigil::level {

/// The last four are not people, and have no headwear or gear.
enum class build : std::uint8_t {
    plain,
    soldier,
    signaller,
    caped,
    aproned,
    striped,
    ragged,
    giant,
    small,
    dog,
    wolf,
    sheep,
    camera
};
enum class headwear : std::uint8_t { bare, hair, helmet, beret, cap, straw_hat, bandana, horns, rotten };
enum class gear : std::uint8_t {
    nothing,
    sword_and_shield,
    rifle,
    pistol,
    daggers,
    axe,
    hammer,
    crook,
    basket,
    shackles,
    claws
};

enum class look : std::uint8_t {
#define VIGIL_LOOK_ENUMERATOR(name, body, head, held, coat) name,
    VIGIL_LOOKS(VIGIL_LOOK_ENUMERATOR)
#undef VIGIL_LOOK_ENUMERATOR
};

inline constexpr std::array look_names{
#define VIGIL_LOOK_NAME(name, body, head, held, coat) std::string_view(#name),
    VIGIL_LOOKS(VIGIL_LOOK_NAME)
#undef VIGIL_LOOK_NAME
};

struct look_declaration {
    level::build build;
    level::headwear headwear;
    level::gear gear;
    /// 0xRRGGBB.
    std::uint32_t coat;

    constexpr bool is_person() const { return build < level::build::dog; }
};

constexpr look_declaration declaration_of(look shown) {
    constexpr std::array all{
#define VIGIL_LOOK_DECLARATION(name, body, head, held, coat)                                                 \
    look_declaration{build::body, headwear::head, gear::held, coat},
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
