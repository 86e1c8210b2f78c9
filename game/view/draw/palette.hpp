#pragma once

#include <vigil/ui/colour.hpp>

#include <SFML/Graphics/Color.hpp>

namespace vigil::view {

using ui::colour;
using ui::faded;
using ui::mix;
using ui::rgb;
using ui::shaded;
using ui::to_channel;

inline sf::Color to_sfml(colour paint) {
    return {paint.red, paint.green, paint.blue, paint.alpha};
}

/// Lamplight on stone against a blue night. The scenery is muted, so that a strong colour always means
/// something.
namespace palette {

inline constexpr colour clear{0, 0, 0, 0};
inline constexpr colour white = rgb(0xffffff);
inline constexpr colour night = ui::theme::sunken;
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

inline constexpr colour panel = ui::theme::panel;
/// Buttons, fields and rows on a panel.
inline constexpr colour panel_raised = ui::theme::raised;
inline constexpr colour panel_edge = ui::theme::line;
inline constexpr colour text = ui::theme::text;
inline constexpr colour text_muted = ui::theme::muted;
inline constexpr colour accent = ui::theme::accent;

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
inline constexpr colour running = ui::theme::running;
inline constexpr colour aborted = ui::theme::aborted;
inline constexpr colour warning = suspicious;

} // namespace palette
} // namespace vigil::view
