#pragma once

#include "game/tools/tree_view/arrangement.hpp"
#include "game/tools/tree_view/node_card.hpp"

namespace vigil::tools {

/// Below this a card is too small for words.
inline constexpr float least_zoom_for_titles = 0.55F;

/// How a card is to be drawn, beyond what its node holds.
struct card_setting {
    box place;
    tree_style style = tree_style::outline;
    /// 1 draws text at the size of the panels' own.
    float zoom = 1;
    bool slim = false;
    bool folded = false;
    bool has_children = false;
    bool has_breakpoint = false;
    bool chosen = false;
    bool pointed = false;
};

/// The parts of a card that take a click of their own.
box breakpoint_handle(const box& card, float zoom);
box fold_handle(const box& card, float zoom);

void paint_card(ImDrawList& canvas, std::string_view title, const node_card& card,
                const card_setting& setting);

/// The line from a composite to one of its children.
void paint_link(ImDrawList& canvas, const box& parent, const box& child, tree_style style, float zoom,
                bool lit);

} // namespace vigil::tools
