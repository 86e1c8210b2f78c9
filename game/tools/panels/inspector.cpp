#include "game/tools/panels/inspector.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/panels/help.hpp"
#include "game/tools/panels/why.hpp"
#include "game/view/actors/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {

void inspector::draw_header() {
    const world::actor_id who = inspected_.selected();
    const npc::mind& mind = inspected_.played().minds()[who];
    const float buttons = 2 * (ImGui::GetFrameHeight() + px(3)) + button_width("Watch");
    row_text(fit_text(inspected_.selected_name(), px(130), face::title), theme::text, face::title);
    ImGui::SameLine(0, px(8));
    const bool alive = inspected_.state()[who].alive;
    row_text(alive ? name_of(mind.mood) : "down", alive ? view::colour_of(mind.mood) : theme::muted,
             face::small_strong);
    ImGui::SameLine();
    const std::string kind = fmt::format("{} · health {:.0f}", inspected_.played().type_of(who).name,
                                         std::max(0.0F, inspected_.state()[who].health));
    row_text(fit_text(kind, ImGui::GetContentRegionAvail().x - buttons - px(8), face::small), theme::muted,
             face::small);

    align_right(buttons);
    if (button("Watch", watches_npc_)) {
        watches_npc_ = !watches_npc_;
        camera_.set_free(false);
    }
    tooltip("The camera follows this NPC and not the player (F4).");
    for (const auto& [shape, direction, tip] : {std::tuple{icon::left, -1, "Previous NPC (Shift+Tab)"},
                                                {icon::right, 1, "Next NPC (Tab), or click one"}}) {
        ImGui::SameLine(0, px(3));
        if (icon_button(shape, tip)) {
            inspected_.select_next(direction);
        }
    }
}

void inspector::draw_outdated_notice() {
    if (inspected_.played().loaded() == inspected_.session().latest()) {
        return;
    }
    row_text("This tick is before the last change.", palette::warning, face::small);
    constexpr std::string_view label = "Use the latest from here";
    align_right(button_width(label));
    if (button(label)) {
        inspected_.apply(match::reload{inspected_.session().latest()});
    }
    tooltip("Swap in the newest trees and types at this tick, and play on to see what they would have done.");
}

void inspector::draw_divider() {
    ImGui::InvisibleButton("divider", {-1, px(5)});
    const bool in_use = ImGui::IsItemActive() || ImGui::IsItemHovered();
    fill_box(*ImGui::GetWindowDrawList(), box::around(last_widget().centre(), {px(36), px(3)}),
             in_use ? theme::accent : theme::line, px(2));
    if (ImGui::IsItemActive()) {
        float& share = tab_shares_[static_cast<std::size_t>(tab_)];
        share = std::clamp(share - ImGui::GetIO().MouseDelta.y / ImGui::GetWindowHeight(), 0.07F, 0.78F);
    }
}

void inspector::draw_tabs() {
    const vec2 corner = from_imgui(ImGui::GetCursorScreenPos()) - vec2{0, px(2)};
    fill_box(*ImGui::GetWindowDrawList(), box::at(corner, {ImGui::GetContentRegionAvail().x, 1}),
             theme::line);
    const std::size_t breakpoints = inspected_.breakpoints().all().size();
    const std::array<std::string, 6> names{"Why",
                                           "Blackboard",
                                           editor_.has_unsaved() ? "Edit *" : "Edit",
                                           breakpoints == 0 ? "Breaks"
                                                            : fmt::format("Breaks {}", breakpoints),
                                           "Sandbox",
                                           "Help"};
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) {
            ImGui::SameLine(0, px(2));
        }
        if (tab(names[index], tab_ == static_cast<inspector_tab>(index))) {
            tab_ = static_cast<inspector_tab>(index);
        }
    }
}

void inspector::draw_open_tab() {
    if (tab_ == inspector_tab::sandbox) {
        sandbox_.draw(inspected_, camera_);
    } else if (tab_ == inspector_tab::help) {
        draw_help();
    } else if (tab_ == inspector_tab::breakpoints) {
        draw_breakpoints(inspected_);
    } else if (!inspected_.has_selection()) {
        wrapped_text("No NPC is selected.", theme::muted);
    } else if (tab_ == inspector_tab::why) {
        draw_why(inspected_, inspected_.chosen());
    } else if (tab_ == inspector_tab::blackboard) {
        blackboard_.draw(inspected_);
    } else {
        editor_.draw();
    }
}

void inspector::draw(const box& place) {
    begin_panel("inspector", place, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (inspected_.has_selection()) {
        draw_header();
        tree_.draw_tools();
        draw_outdated_notice();
        const vec2 room = from_imgui(ImGui::GetContentRegionAvail());
        const float below = place.size().y * tab_shares_[static_cast<std::size_t>(tab_)];
        tree_.draw(inspected_, {std::max(room.x, 1.0F), std::max(room.y - below, px(60))},
                   tab_ == inspector_tab::edit);
        if (tree_.pointed()) {
            // Beside an outline it hides none of the rows.
            const vec2 beside{place.low.x - px(4),
                              std::min(ImGui::GetMousePos().y - px(16), place.high.y - px(160))};
            show_why_tip(inspected_, *tree_.pointed(),
                         tree_.style() == tree_style::outline ? std::optional(beside) : std::nullopt);
        }
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
        draw_divider();
    } else {
        row_text("No NPC", theme::text, face::title);
        wrapped_text("Click one or press Tab to see its tree. The Sandbox tab can spawn one.", theme::muted);
    }
    ImGui::PushID(static_cast<int>(tab_));
    ImGui::BeginChild("tab", {0, -ImGui::GetFrameHeightWithSpacing()});
    draw_open_tab();
    ImGui::EndChild();
    ImGui::PopID();
    // At the bottom the tabs stay under the pointer, whatever the height of the one that is opened.
    draw_tabs();
    ImGui::End();
}

} // namespace vigil::tools
