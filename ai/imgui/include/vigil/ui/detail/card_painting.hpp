#pragma once

#include <vigil/ui/detail/node_card.hpp>

namespace vigil::ui {

/// Below this a card is too small for words.
inline constexpr float least_zoom_for_titles = 0.55F;

/// How a card is to be drawn, beyond what its node holds.
struct card_setting {
    box place;
    /// 1 draws text at the size of the panels' own.
    float zoom = 1;
    bool slim = false;
    bool chosen = false;
    bool pointed = false;
};

/// The parts of a card that take a click of their own.
box breakpoint_handle(const box& card, float zoom);
box fold_handle(const box& card, float zoom);

void paint_card(ImDrawList& canvas, std::string_view title, const node_card& card,
                const card_setting& setting);

enum class link_shape {
    /// From under the parent, as in an outline.
    indented,
    /// From the parent's right side.
    beside,
    /// A band of the decorator that runs down beside its child.
    wrapped
};

void paint_link(ImDrawList& canvas, const box& parent, const box& child, link_shape shape, float zoom,
                bool lit);

} // namespace vigil::ui
