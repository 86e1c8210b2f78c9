#pragma once

#include <algorithm>
#include <cstdint>

namespace vigil::ui {

/// Not premultiplied.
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

/// The panels' colours.
namespace theme {

inline constexpr colour clear{0, 0, 0, 0};
inline constexpr colour white = rgb(0xffffff);
inline constexpr colour panel = rgb(0x111624);
/// Buttons, fields and rows on a panel.
inline constexpr colour raised = rgb(0x1e263b);
/// Behind a graph or a timeline.
inline constexpr colour sunken = rgb(0x0a0d16);
inline constexpr colour line = rgb(0x35405e);
inline constexpr colour hovered = mix(raised, line, 0.7F);
inline constexpr colour text = rgb(0xedf0f7);
inline constexpr colour muted = rgb(0x9aa5bf);
inline constexpr colour faint = mix(line, muted, 0.45F);
inline constexpr colour accent = rgb(0x4fe0cb);

inline constexpr colour success = rgb(0x72e592);
inline constexpr colour failure = rgb(0xff4d5a);
inline constexpr colour running = rgb(0x62b5ff);
inline constexpr colour aborted = rgb(0xc792ff);
inline constexpr colour warning = rgb(0xffd84f);
/// Values inside a sentence.
inline constexpr colour value = rgb(0xffc47a);

} // namespace theme
} // namespace vigil::ui
