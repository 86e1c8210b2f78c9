#include <vigil/ui/detail/tree_canvas.hpp>

#include <vigil/ui/detail/card_painting.hpp>
#include <vigil/ui/detail/landmarks.hpp>
#include <vigil/ui/detail/overview_map.hpp>
#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace vigil::ui {
namespace {

constexpr float least_zoom = 0.04F;
constexpr float most_zoom = 1.6F;
/// Round the arrangement, in its units.
constexpr float margin = 7;

/// ImGui counts a panel's vertices in sixteen bits.
constexpr int most_vertices = 52'000;

float eased_share() {
    return 1 - std::exp(-14 * ImGui::GetIO().DeltaTime);
}

/// The least move of a view of this `size` that shows `wanted`, or else its far corner.
vec2 origin_showing(vec2 origin, vec2 size, const box& wanted) {
    return {std::max(std::min(origin.x, wanted.low.x), wanted.high.x - size.x),
            std::max(std::min(origin.y, wanted.low.y), wanted.high.y - size.y)};
}

} // namespace

vec2 tree_canvas::magnification() const {
    // A tree is far taller than it is wide, so once its cards lose their words it shrinks only in height.
    return vec2{std::max(zoom_, least_zoom_across_), zoom_} * px(100) / 100;
}

vec2 tree_canvas::in_units(vec2 pixels) const {
    return {pixels.x / magnification().x, pixels.y / magnification().y};
}

box tree_canvas::on_screen(const box& card) const {
    const auto pixel = [&](vec2 point) {
        const vec2 exact = area_.low + vec2{(point.x - origin_.x) * magnification().x,
                                            (point.y - origin_.y) * magnification().y};
        return whole_pixels(exact);
    };
    return {pixel(card.low), pixel(card.high)};
}

void tree_canvas::zoom_about(vec2 pixel, float factor) {
    fitted_ = false;
    const vec2 anchor = origin_ + in_units(pixel - area_.low);
    zoom_ = std::clamp(zoom_ * factor, least_zoom, most_zoom);
    // Text is sharp only at its own size.
    zoom_ = std::abs(zoom_ - 1) < 0.07F ? 1 : zoom_;
    wanted_origin_ = origin_ = anchor - in_units(pixel - area_.low);
}

void tree_canvas::handle_wheel() {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseWheel == 0 && io.MouseWheelH == 0) {
        return;
    }
    follows_ = false;
    if (io.KeyCtrl || (style_ == tree_style::graph && io.MouseWheelH == 0)) {
        zoom_about(from_imgui(io.MousePos), std::pow(1.15F, io.MouseWheel));
    } else {
        wanted_origin_ -= vec2{io.MouseWheelH, io.MouseWheel} * (66 / zoom_);
    }
}

void tree_canvas::set_style(tree_style style, bool fitted) {
    style_ = style;
    zoom_ = 1;
    fitted_ = fitted;
    cuts_ = follows_ = true;
}

void tree_canvas::draw_zoom_buttons() {
    align_right(3 * ImGui::GetFrameHeight() + px(6));
    for (const auto& [shape, tip, factor] :
         {std::tuple{icon::minus, "Zoom out", 1 / 1.15F}, {icon::plus, "Zoom in", 1.15F}}) {
        if (icon_button(shape, tip)) {
            zoom_about(area_.centre(), factor);
        }
        ImGui::SameLine(0, px(3));
    }
    if (icon_button(icon::fit, "Fit the tree to the panel", fitted_)) {
        fitted_ = !fitted_;
        zoom_ = 1;
        cuts_ = true;
    }
}

void tree_canvas::scroll_towards(vec2 pixel) {
    if (area_.contains(pixel)) {
        const vec2 past_the_middle = pixel - area_.grown(-px(28)).nearest_to(pixel);
        wanted_origin_ += in_units(past_the_middle * (24 * ImGui::GetIO().DeltaTime));
    }
}

void tree_canvas::arrange(std::vector<shown_node>& nodes) {
    const float scale = px(100) / 100;
    const vec2 room = area_.size() / scale;
    const vec2 margins{2 * margin, 2 * margin};
    const vec2 inside{std::max(room.x - margins.x, 1.0F), std::max(room.y - margins.y, 1.0F)};
    if (style_ == tree_style::outline) {
        least_zoom_across_ = least_zoom_for_titles;
        placed_ = arrange_outline(nodes, in_units(area_.size()).x - margins.x);
    } else {
        for (shown_node& node : nodes) {
            node.title_width = measure(node.title, face::caption_strong).x / scale;
        }
        placed_ = fitted_ ? fit_graph(nodes, inside) : arrange_graph(nodes);
        least_zoom_across_ = std::min(least_zoom_for_titles, inside.x / placed_.size.x);
    }
    if (fitted_) {
        const float across = style_ == tree_style::graph ? inside.x / placed_.size.x : 1;
        zoom_ = std::clamp(std::min(across, inside.y / placed_.size.y), least_zoom, 1.0F);
        zoom_ = zoom_ > 0.995F ? 1 : zoom_;
    }
}

void tree_canvas::steer(const canvas_content& content) {
    const vec2 size = in_units(area_.size());
    const auto chosen = content.chosen ? std::optional(content.nodes[*content.chosen].id) : std::nullopt;
    const bool newly_chosen = std::exchange(last_chosen_, chosen) != chosen;
    // Later cards win, so the view ends on the last running leaf, with as much above it as fits.
    for (std::size_t index = 0; index < content.nodes.size(); ++index) {
        if (chosen ? newly_chosen && index == content.chosen
                   : follows_ && !hovered_ && content.nodes[index].is_running) {
            const box& card = placed_.cards[index];
            const vec2 surround{margin, chosen ? margin : size.y / 4};
            wanted_origin_ =
                origin_showing(wanted_origin_, size, {card.low - surround, card.high + surround});
        }
    }
    const auto confined = [](float origin, float seen, float whole, bool centred) {
        const float spare = seen - whole;
        if (spare >= 0) {
            return centred ? -spare / 2 : -std::min(margin, spare / 2);
        }
        return std::clamp(origin, -margin, whole + margin - seen);
    };
    const bool centred = style_ == tree_style::graph;
    wanted_origin_ = {confined(wanted_origin_.x, size.x, placed_.size.x, centred),
                      confined(wanted_origin_.y, size.y, placed_.size.y, centred)};
    const bool is_there = cuts_ || dragged_ || distance(origin_, wanted_origin_) < 0.5F;
    origin_ = lerp(origin_, wanted_origin_, is_there ? 1 : eased_share());
}

void tree_canvas::glide(std::span<const shown_node> nodes) {
    std::unordered_map<std::uint64_t, vec2> corners;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        box& card = placed_.cards[index];
        const auto before = corners_.find(nodes[index].id);
        if (!cuts_ && before != corners_.end() && distance(before->second, card.low) > 0.5F) {
            card = card.moved((before->second - card.low) * (1 - eased_share()));
        }
        corners.emplace(nodes[index].id, card.low);
    }
    corners_ = std::move(corners);
}

canvas_input::action tree_canvas::click(const canvas_content& content, std::size_t node) {
    const node_card card = content.card_of(node);
    if (zoom_ < least_zoom_for_titles) {
        // The card is elsewhere in the full-size graph, so the view goes to it as to any that is chosen.
        fitted_ = false;
        zoom_ = 1;
        cuts_ = true;
    } else if (card.takes_breakpoint && breakpoint_handle(card_place(node), zoom_).contains(pointer())) {
        return canvas_input::action::toggle_breakpoint;
    } else if (card.can_fold && fold_handle(card_place(node), zoom_).contains(pointer())) {
        return canvas_input::action::toggle_fold;
    }
    return canvas_input::action::choose;
}

canvas_input tree_canvas::draw(canvas_content& content, vec2 size) {
    const bool released = ImGui::InvisibleButton(
        "tree", to_imgui(size), ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    name_widget("tree", last_widget());
    const bool resized = std::exchange(area_, last_widget()).size() != last_widget().size();
    hovered_ = ImGui::IsItemHovered();
    const bool clicked = released && !dragged_ && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    const bool was_dragged = dragged_;
    dragged_ = ImGui::IsItemActive() && (dragged_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left) ||
                                         ImGui::IsMouseDragging(ImGuiMouseButton_Middle));
    if (dragged_ && !on_map_ && !grabbed_) {
        wanted_origin_ -= in_units(from_imgui(ImGui::GetIO().MouseDelta));
        follows_ = false;
    } else if (hovered_) {
        handle_wheel();
    }
    if (resized || cuts_) {
        last_chosen_.reset();
    }
    arrange(content.nodes);
    steer(content);
    glide(content.nodes);
    cuts_ = false;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    fill_box(canvas, area_, theme::sunken, px(4));
    canvas.PushClipRect(to_imgui(area_.low), to_imgui(area_.high), true);
    const overview_map map(placed_, style_, area_, box::at(origin_, in_units(area_.size())));
    const bool over_map = hovered_ && map.contains(pointer());
    on_map_ = ImGui::IsItemActive() && (ImGui::IsItemActivated() ? over_map : on_map_);
    if (on_map_) {
        wanted_origin_ = map.origin_for(pointer());
        follows_ = false;
    }
    draw_links(content.nodes);
    canvas_input input{draw_cards(content, hovered_ && !dragged_ && !over_map)};
    map.draw(content.nodes);
    canvas.PopClipRect();

    if (ImGui::IsItemActivated()) {
        grabbed_ =
            content.cards_can_move && ImGui::IsMouseDown(ImGuiMouseButton_Left) ? input.node : std::nullopt;
    }
    if (dragged_ && !was_dragged && grabbed_ && *grabbed_ < content.nodes.size()) {
        input = {grabbed_, canvas_input::action::pick_up};
    } else if (input.node && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        input.did = canvas_input::action::open;
    } else if (hovered_ && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        input.did = canvas_input::action::show_menu;
    } else if (clicked && !over_map) {
        input.did = input.node ? click(content, *input.node) : canvas_input::action::choose;
    }
    return input;
}

void tree_canvas::draw_links(std::span<const shown_node> nodes) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const link_shape usual = style_ == tree_style::outline ? link_shape::indented : link_shape::beside;
    for (const bool lit : {false, true}) {
        for (std::size_t index = 1; index < nodes.size() && canvas.VtxBuffer.Size < most_vertices / 2;
             ++index) {
            const box parent = card_place(nodes[index].parent);
            const box child = card_place(index);
            const box between{{parent.low.x, std::min(parent.low.y, child.low.y)},
                              {child.high.x, std::max(parent.high.y, child.high.y)}};
            if (between.overlaps(area_) && nodes[index].is_running == lit) {
                paint_link(canvas, parent, child,
                           placed_.wraps && nodes[index].is_decorated ? link_shape::wrapped : usual, zoom_,
                           lit);
            }
        }
    }
}

std::optional<std::size_t> tree_canvas::draw_cards(const canvas_content& content, bool pointable) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::optional<std::size_t> pointed;
    std::vector<landmark> in_view;
    for (std::size_t index = 0; index < content.nodes.size() && canvas.VtxBuffer.Size < most_vertices;
         ++index) {
        const box place = card_place(index);
        if (!place.overlaps(area_)) {
            continue;
        }
        if (pointable && place.grown(1).contains(pointer()) && !pointed) {
            pointed = index;
        }
        in_view.push_back({index, place});
        const shown_node& node = content.nodes[index];
        name_widget("node " + node.title, place);
        name_widget("sign " + node.title, breakpoint_handle(place, zoom_));
        paint_card(canvas, node.title, content.card_of(index),
                   {.place = place,
                    .zoom = zoom_,
                    .slim = node.is_slim,
                    .chosen = content.chosen == index,
                    .pointed = pointed == index});
    }
    if (zoom_ < least_zoom_for_titles) {
        const std::optional<std::size_t> named = draw_landmarks(content.nodes, std::move(in_view), area_);
        pointed = pointable && named ? named : pointed;
    }
    return pointed;
}

} // namespace vigil::ui
