#include "game/tools/tree_view/tree_canvas.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/tree_view/card_painting.hpp"
#include "game/tools/tree_view/landmarks.hpp"
#include "game/tools/tree_view/overview_map.hpp"

#include <algorithm>
#include <cmath>

namespace vigil::tools {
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

/// The root of a subtree gives its type where the card over it has taken its name. A folded decorator says
/// what is under it.
std::string card_title(const ai::tree& tree, const shown_tree& shown, std::size_t index, bool folded) {
    const ai::node_id node = shown.nodes[index];
    if (const ai::node_id namesake = namesake_of(tree, node); folded && namesake != node) {
        return title_of(tree, node) + " › " + title_of(tree, namesake);
    }
    const ai::node_id above = shown.nodes[shown.shape[index].parent];
    const bool lent_its_name = index > 0 && above + 1 == node &&
                               tree[above].type->kind == ai::node_kind::subtree && tree[above].name.empty();
    return lent_its_name ? tree[node].type->name : title_of(tree, node);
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
        return view::whole_pixels(exact);
    };
    return {pixel(card.low), pixel(card.high)};
}

void tree_canvas::zoom_about(vec2 pixel, float factor) {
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

void tree_canvas::toggle_style() {
    style_ = style_ == tree_style::graph ? tree_style::outline : tree_style::graph;
    zoom_ = 1;
    cuts_ = follows_ = true;
}

void tree_canvas::draw_tools() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), ImGui::GetStyle().ItemSpacing.y});
    if (button("Graph", style_ == tree_style::graph)) {
        toggle_style();
    }
    tooltip("Spread the tree out in a wider panel (F3)");
    ImGui::SameLine();
    if (button("Unfold all", folds_.all_open())) {
        folds_.set_all_open(!folds_.all_open());
    }
    tooltip("While this is off, branches open as they run and fold when they have ended.");
    ImGui::SameLine();
    follows_ = button("Track", follows_) != follows_;
    tooltip("Keep the running nodes in view.");
    align_right(3 * ImGui::GetFrameHeight() + px(6));
    for (const auto& [shape, tip, factor] :
         {std::tuple{icon::minus, "Zoom out", 1 / 1.15F}, {icon::plus, "Zoom in", 1.15F}}) {
        if (icon_button(shape, tip)) {
            zoom_about(area_.centre(), factor);
        }
        ImGui::SameLine();
    }
    wants_fit_ = icon_button(icon::fit, "Fit the tree to the panel, or go back to full size");
    ImGui::PopStyleVar();
}

void tree_canvas::steer(const inspection& inspected, const shown_tree& shown, const arrangement& placed) {
    const vec2 room = area_.size() * 100 / px(100);
    const vec2 needed = placed.size + vec2{margin, margin} * 2;
    least_zoom_across_ = style_ == tree_style::graph ? std::min(least_zoom_for_titles, room.x / needed.x)
                                                     : least_zoom_for_titles;
    if (std::exchange(wants_fit_, false)) {
        zoom_ = zoom_ != 1 ? 1 : std::clamp(std::min(room.x / needed.x, room.y / needed.y), least_zoom, 1.0F);
    }
    const vec2 size = in_units(area_.size());
    const std::optional<ai::node_id> chosen = inspected.chosen();
    const bool newly_chosen = std::exchange(last_chosen_, chosen) != chosen;
    const npc_tree running = inspected.selected_tree();
    // Later cards win, so the view ends on the last running leaf, with as much above it as fits.
    for (std::size_t index = 0; index < shown.nodes.size(); ++index) {
        const ai::node_id node = shown.nodes[index];
        if (chosen ? newly_chosen && node == chosen
                   : follows_ && !ImGui::IsItemHovered() && running.is_running(node)) {
            const box& card = placed.cards[index];
            const vec2 surround{margin, chosen ? margin : size.y / 4};
            wanted_origin_ =
                origin_showing(wanted_origin_, size, {card.low - surround, card.high + surround});
        }
    }
    const auto confined = [](float origin, float seen, float whole, float resting_share) {
        const float spare = seen - whole - 2 * margin;
        return spare >= 0 ? -margin - spare * resting_share
                          : std::clamp(origin, -margin, whole + margin - seen);
    };
    const float resting_share = style_ == tree_style::graph ? 0.5F : 0;
    wanted_origin_ = {confined(wanted_origin_.x, size.x, placed.size.x, resting_share),
                      confined(wanted_origin_.y, size.y, placed.size.y, resting_share)};
    origin_ = lerp(origin_, wanted_origin_, cuts_ || dragged_ ? 1 : eased_share());
}

void tree_canvas::glide(const shown_tree& shown, arrangement& placed) {
    std::unordered_map<ai::node_id, vec2> corners;
    for (std::size_t index = 0; index < shown.nodes.size(); ++index) {
        box& card = placed.cards[index];
        const auto before = corners_.find(shown.nodes[index]);
        if (!cuts_ && before != corners_.end() && distance(before->second, card.low) > 0.5F) {
            card = card.moved((before->second - card.low) * (1 - eased_share()));
        }
        corners.emplace(shown.nodes[index], card.low);
    }
    corners_ = std::move(corners);
}

void tree_canvas::click(inspection& inspected, ai::node_id node, const box& card) {
    const vec2 pointer = from_imgui(ImGui::GetMousePos());
    const ai::tree& tree = inspected.selected_tree().tree();
    if (zoom_ < least_zoom_for_titles) {
        zoom_about(pointer, 1 / zoom_);
        inspected.choose(node);
    } else if (breakpoint_handle(card, zoom_).contains(pointer)) {
        inspected.breakpoints().toggle(tree, node, inspected.selected_name());
    } else if (!tree[node].children.empty() && fold_handle(card, zoom_).contains(pointer)) {
        folds_.toggle(node);
    } else {
        inspected.choose(inspected.chosen() == node ? std::nullopt : std::optional(node));
    }
}

void tree_canvas::draw(inspection& inspected, vec2 size, bool with_subtrees) {
    const bool released = ImGui::InvisibleButton(
        "tree", to_imgui(size), ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    const bool resized = std::exchange(area_, last_widget()).size() != last_widget().size();
    const bool hovered = ImGui::IsItemHovered();
    const bool clicked = released && !dragged_ && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    dragged_ = ImGui::IsItemActive() && (dragged_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left) ||
                                         ImGui::IsMouseDragging(ImGuiMouseButton_Middle));
    if (dragged_ && !on_map_) {
        wanted_origin_ -= in_units(from_imgui(ImGui::GetIO().MouseDelta));
        follows_ = false;
    } else if (hovered) {
        handle_wheel();
    }
    if (std::exchange(last_selected_, inspected.selected()) != inspected.selected()) {
        cuts_ = follows_ = true;
    }
    if (resized || cuts_) {
        last_chosen_.reset();
    }

    // Cards hold still under the pointer.
    folds_.update(inspected, hovered && !cuts_ && !inspected.session().paused());
    const shown_tree shown = folds_.shown(with_subtrees);
    arrangement placed = arrange_tree(shown.shape, style_, in_units(area_.size()).x - 2 * margin);
    steer(inspected, shown, placed);
    glide(shown, placed);
    cuts_ = false;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    fill_box(canvas, area_, theme::sunken, px(4));
    canvas.PushClipRect(to_imgui(area_.low), to_imgui(area_.high), true);
    const overview_map map(placed, style_, area_, box::at(origin_, in_units(area_.size())));
    const bool over_map = hovered && map.contains(from_imgui(ImGui::GetMousePos()));
    on_map_ = ImGui::IsItemActive() && (ImGui::IsItemActivated() ? over_map : on_map_);
    if (on_map_) {
        wanted_origin_ = map.origin_for(from_imgui(ImGui::GetMousePos()));
        follows_ = false;
    }
    draw_links(inspected.selected_tree(), shown, placed);
    const box pointed_card = draw_cards(inspected, shown, placed, hovered && !dragged_ && !over_map);
    map.draw(inspected.selected_tree(), shown);
    canvas.PopClipRect();

    if (clicked && pointed_) {
        click(inspected, *pointed_, pointed_card);
    } else if (clicked && !over_map) {
        inspected.choose(std::nullopt);
    }
}

void tree_canvas::draw_links(const npc_tree& running, const shown_tree& shown,
                             const arrangement& placed) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const bool lit : {false, true}) {
        for (std::size_t index = 1; index < shown.nodes.size() && canvas.VtxBuffer.Size < most_vertices / 2;
             ++index) {
            const box parent = on_screen(placed.cards[shown.shape[index].parent]);
            const box child = on_screen(placed.cards[index]);
            const box between{{parent.low.x, std::min(parent.low.y, child.low.y)},
                              {child.high.x, std::max(parent.high.y, child.high.y)}};
            if (!shown.shape[index].stacked && between.overlaps(area_) &&
                running.is_running(shown.nodes[index]) == lit) {
                paint_link(canvas, parent, child, style_, zoom_, lit);
            }
        }
    }
}

box tree_canvas::draw_cards(const inspection& inspected, const shown_tree& shown, const arrangement& placed,
                            bool pointable) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const npc_tree running = inspected.selected_tree();
    pointed_.reset();
    box pointed_card;
    std::vector<landmark> in_view;
    for (std::size_t index = 0; index < shown.nodes.size() && canvas.VtxBuffer.Size < most_vertices;
         ++index) {
        const ai::node_id node = shown.nodes[index];
        const box place = on_screen(placed.cards[index]);
        if (!place.overlaps(area_)) {
            continue;
        }
        if (pointable && place.grown(1).contains(from_imgui(ImGui::GetMousePos())) && !pointed_) {
            pointed_ = node;
            pointed_card = place;
        }
        in_view.push_back({node, place});
        const bool folded = folds_.is_folded(node);
        paint_card(
            canvas, card_title(running.tree(), shown, index, folded), card_of(inspected, node, folded),
            {.place = place,
             .style = style_,
             .zoom = zoom_,
             .slim = shown.shape[index].slim,
             .folded = folded,
             .has_children = !running.tree()[node].children.empty(),
             .has_breakpoint = inspected.breakpoints().has(running.tree(), node, inspected.selected_name()),
             .chosen = inspected.chosen() == node,
             .pointed = pointed_ == node});
    }
    if (zoom_ < least_zoom_for_titles) {
        const std::optional<ai::node_id> named = draw_landmarks(running, std::move(in_view), area_);
        pointed_ = pointable && named ? named : pointed_;
    }
    return pointed_card;
}

} // namespace vigil::tools
