#pragma once

#include <SFML/Graphics/Color.hpp>

#include <algorithm>
#include <cstdint>

namespace vigil::view {

/// Not premultiplied. Unlike sf::Color it can be a constant.
struct colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    friend constexpr bool operator==(colour, colour) = default;
};

constexpr colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

constexpr std::uint8_t to_channel(float value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0.F, 255.F));
}

/// The same colour with its opacity multiplied.
constexpr colour faded(colour paint, float opacity) {
    paint.alpha = to_channel(static_cast<float>(paint.alpha) * opacity);
    return paint;
}

/// Darker below 1 and lighter above.
constexpr colour shaded(colour paint, float brightness) {
    const auto scale = [=](std::uint8_t channel) {
        return to_channel(static_cast<float>(channel) * brightness);
    };
    return {scale(paint.red), scale(paint.green), scale(paint.blue), paint.alpha};
}

constexpr colour mix(colour from, colour to, float share) {
    const auto blend = [=](float first, float second) {
        return to_channel(first + (second - first) * share);
    };
    return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue),
            blend(from.alpha, to.alpha)};
}

inline sf::Color to_sfml(colour paint) {
    return {paint.red, paint.green, paint.blue, paint.alpha};
}

/// Lamplight on stone against a blue night. The scenery is muted, so that a strong colour always means
/// something.
namespace palette {

inline constexpr colour clear{0, 0, 0, 0};
inline constexpr colour white = rgb(0xffffff);
inline constexpr colour night = rgb(0x0a0d16);
/// Outlines and cast shadows.
inline constexpr colour ink = rgb(0x070910);

inline constexpr colour water = rgb(0x091321);
inline constexpr colour floor_lit = rgb(0x7e6a54);
inline constexpr colour floor_shadow = rgb(0x303c60);
inline constexpr colour wall_top = rgb(0x525c75);
inline constexpr colour wall_edge = rgb(0x8792ad);
inline constexpr colour lamplight = rgb(0xffc47a);
inline constexpr colour wood = rgb(0xb07c45);
inline constexpr colour steel = rgb(0xc5cfdf);
inline constexpr colour cover = rgb(0x4f7d55);

inline constexpr colour panel = rgb(0x111624);
/// Buttons, fields and rows on a panel.
inline constexpr colour panel_raised = rgb(0x1e263b);
inline constexpr colour panel_edge = rgb(0x35405e);
inline constexpr colour text = rgb(0xedf0f7);
inline constexpr colour text_muted = rgb(0x9aa5bf);
inline constexpr colour accent = rgb(0x4fe0cb);

inline constexpr colour player = accent;
inline constexpr colour objective = rgb(0xffd257);
inline constexpr colour exit = rgb(0x72e592);
inline constexpr colour noise = rgb(0xdfe8ff);

inline constexpr colour calm = rgb(0xdceeff);
inline constexpr colour suspicious = rgb(0xffd84f);
inline constexpr colour searching = rgb(0xff9a45);
inline constexpr colour alert = rgb(0xff4d5a);
inline constexpr colour flank = rgb(0xff7ad9);

inline constexpr colour success = exit;
inline constexpr colour failure = alert;
inline constexpr colour running = rgb(0x62b5ff);
inline constexpr colour aborted = rgb(0xc792ff);
inline constexpr colour warning = suspicious;

} // namespace palette
} // namespace vigil::view
