#pragma once

#include <vigil/ui/detail/arrangement.hpp>
#include <vigil/ui/detail/node_card.hpp>

#include <functional>
#include <unordered_map>

namespace vigil::ui {

/// What a canvas shows on one frame. Nodes go by their places in `nodes`.
struct canvas_content {
    /// Never empty.
    std::vector<shown_node> nodes;
    /// Asked only of those in sight.
    std::function<node_card(std::size_t)> card_of;
    std::optional<std::size_t> chosen;
    /// Whether a drag that starts on a card is the caller's, and does not pan.
    bool cards_can_move = false;
};

/// What the user did to it.
struct canvas_input {
    enum class action { none, choose, open, toggle_breakpoint, toggle_fold, show_menu, pick_up };

    /// Nothing over the background.
    std::optional<std::size_t> node;
    action did = action::none;
};

/// A tree of cards, which can be panned, zoomed and fitted to its panel.
class tree_canvas {
public:
    canvas_input draw(canvas_content& content, vec2 size);
    /// At the right end of the present line.
    void draw_zoom_buttons();

    tree_style style() const { return style_; }
    void set_style(tree_style style, bool fitted);
    /// Whether the view keeps the running nodes in sight. Panning ends that.
    bool follows() const { return follows_; }
    void set_follows(bool follows) { follows_ = follows; }
    /// The next frame is of another tree, so nothing glides.
    void cut() { cuts_ = true; }

    /// These are as of the last frame.
    bool is_hovered() const { return hovered_; }
    const box& area() const { return area_; }
    box card_place(std::size_t node) const { return on_screen(placed_.cards[node]); }
    /// Scrolls while something is carried near an edge.
    void scroll_towards(vec2 pixel);

private:
    void handle_wheel();
    void zoom_about(vec2 pixel, float factor);
    void arrange(std::vector<shown_node>& nodes);
    void steer(const canvas_content& content);
    void glide(std::span<const shown_node> nodes);
    void draw_links(std::span<const shown_node> nodes) const;
    /// Finds the node under the pointer.
    std::optional<std::size_t> draw_cards(const canvas_content& content, bool pointable) const;
    canvas_input::action click(const canvas_content& content, std::size_t node);
    box on_screen(const box& card) const;
    vec2 magnification() const;
    /// A length in pixels, in the arrangement's units.
    vec2 in_units(vec2 pixels) const;

    tree_style style_ = tree_style::outline;
    arrangement placed_;
    box area_;
    /// The point of the arrangement at the area's top left corner, and where it is easing to.
    vec2 origin_;
    vec2 wanted_origin_;
    float zoom_ = 1;
    float least_zoom_across_ = 0;
    /// The whole tree is kept in sight, until the user zooms.
    bool fitted_ = false;
    bool follows_ = true;
    bool cuts_ = true;
    bool hovered_ = false;
    bool dragged_ = false;
    /// The drag began on the overview map, or on a card that can move.
    bool on_map_ = false;
    std::optional<std::size_t> grabbed_;
    std::optional<std::uint64_t> last_chosen_;
    /// Where each card was on the last frame.
    std::unordered_map<std::uint64_t, vec2> corners_;
};

} // namespace vigil::ui
