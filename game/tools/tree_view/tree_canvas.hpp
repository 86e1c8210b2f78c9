#pragma once

#include "game/tools/gui/theme.hpp"
#include "game/tools/tree_view/folding.hpp"

#include <unordered_map>

namespace vigil::tools {

/// The selected NPC's tree, live. Dragging pans it; a click chooses a node, folds it, or sets a breakpoint.
class tree_canvas {
public:
    /// One row of buttons for the view.
    void draw_tools();
    /// Needs a selected NPC. `with_subtrees` gives every node of the files a card, for editing.
    void draw(inspection& inspected, vec2 size, bool with_subtrees);

    tree_style style() const { return style_; }
    void toggle_style();
    std::optional<ai::node_id> pointed() const { return pointed_; }

private:
    void handle_wheel();
    void zoom_about(vec2 pixel, float factor);
    void click(inspection& inspected, ai::node_id node, const box& card);
    void steer(const inspection& inspected, const shown_tree& shown, const arrangement& placed);
    void glide(const shown_tree& shown, arrangement& placed);
    void draw_links(const npc_tree& running, const shown_tree& shown, const arrangement& placed) const;
    /// Finds the node under the pointer, and returns its card.
    box draw_cards(const inspection& inspected, const shown_tree& shown, const arrangement& placed,
                   bool pointable);
    box on_screen(const box& card) const;
    vec2 magnification() const;
    /// A length in pixels, in the arrangement's units.
    vec2 in_units(vec2 pixels) const;

    folding folds_;
    tree_style style_ = tree_style::outline;
    box area_;
    /// The point of the arrangement at the area's top left corner, and where it is easing to.
    vec2 origin_;
    vec2 wanted_origin_;
    float zoom_ = 1;
    float least_zoom_across_ = 0;
    /// Whether the view keeps the running nodes in sight. Panning ends that.
    bool follows_ = true;
    bool wants_fit_ = false;
    bool cuts_ = true;
    bool dragged_ = false;
    /// The drag began on the overview map.
    bool on_map_ = false;
    std::optional<ai::node_id> pointed_;
    std::optional<ai::node_id> last_chosen_;
    world::actor_id last_selected_ = world::actor_id::nobody;
    /// Where each card was on the last frame.
    std::unordered_map<ai::node_id, vec2> corners_;
};

} // namespace vigil::tools
