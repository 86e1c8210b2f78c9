#include <vigil/ui/agent_panel.hpp>

#include <vigil/ui/detail/why.hpp>
#include <vigil/ui/widgets.hpp>

#include <algorithm>

namespace vigil::ui {
namespace {

constexpr std::size_t why_page = 0;
constexpr std::size_t blackboard_page = 1;
constexpr std::size_t breakpoints_page = 2;

} // namespace

agent_panel::agent_panel(ai::debug_focus& focus, tree_editor* editor) : focus_(focus), editor_(editor) {
    pages_.push_back({"Why", [this] { draw_why(focus_); }});
    pages_.push_back({"Blackboard", [this] { blackboard_.draw(focus_); }, 0.45F});
    if (ai::live_target* live = focus.target().live()) {
        pages_.push_back({"Breaks", [live] { draw_breakpoints(live->breakpoints()); }});
    }
}

void agent_panel::draw_header() {
    const float buttons = 2 * (ImGui::GetFrameHeight() + px(3));
    row_text(fit_text(focus_.name(), ImGui::GetContentRegionAvail().x * 0.35F, face::title), theme::text,
             face::title);
    ImGui::SameLine(0, px(8));
    if (describe_agent) {
        describe_agent(ImGui::GetContentRegionAvail().x - buttons);
    } else {
        row_text(fit_text(focus_.is_live() ? focus_.branch().label() : "stopped",
                          ImGui::GetContentRegionAvail().x - buttons - px(8), face::caption),
                 theme::muted, face::caption);
    }
    align_right(buttons - px(3));
    if (icon_button(icon::left, with_key("Previous", "Shift+Tab"))) {
        focus_.select_next(-1);
    }
    ImGui::SameLine(0, px(3));
    if (icon_button(icon::right, with_key("Next", "Tab"))) {
        focus_.select_next(1);
    }
}

void agent_panel::draw_edit_buttons() {
    ImGui::SameLine(0, px(10));
    if (button("New")) {
        editor_->ask_for_new(focus_.selected(), focus_.name());
        editor_->open_node(focus_.tree()[0]);
        is_editing_ = true;
    }
    tooltip("Start a tree from nothing.");
    ImGui::SameLine(0, px(3));
    if (button(editor_->has_unsaved() ? "Edit *" : "Edit")) {
        is_editing_ = editor_->open_node(focus_.tree()[focus_.chosen().value_or(0)]);
    }
    tooltip("Open the file of the chosen node in the tree editor. Edits take effect at once.");
}

void agent_panel::draw_tree(vec2 size, bool has_room_beside) {
    const std::optional<ai::node_id> pointed = tree_.draw(focus_, {std::max(size.x, 1.0F), size.y});
    if (!pointed) {
        return;
    }
    // Beside an outline it hides none of the rows.
    const vec2 beside{
        ImGui::GetWindowPos().x - px(4),
        std::min(pointer().y - px(16), ImGui::GetWindowPos().y + ImGui::GetWindowHeight() - px(160))};
    show_why_tip(focus_, *pointed,
                 has_room_beside && style() == tree_style::outline ? std::optional(beside) : std::nullopt);
}

void agent_panel::draw_divider() {
    ImGui::InvisibleButton("divider", {-1, px(5)});
    const bool in_use = ImGui::IsItemActive() || ImGui::IsItemHovered();
    fill_box(*ImGui::GetWindowDrawList(), box::around(last_widget().centre(), {px(36), px(3)}),
             in_use ? theme::accent : theme::line, px(2));
    if (ImGui::IsItemActive()) {
        float& share = pages_[open_page_].share;
        share = std::clamp(share - ImGui::GetIO().MouseDelta.y / ImGui::GetWindowHeight(), 0.07F, 0.78F);
    }
}

void agent_panel::draw_tabs() {
    ai::live_target* const live = focus_.target().live();
    const std::size_t breakpoints = live != nullptr ? live->breakpoints().all().size() : 0;
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        const bool is_counted = index == breakpoints_page && breakpoints > 0;
        if (tab(pages_[index].name + (is_counted ? ' ' + std::to_string(breakpoints) : ""),
                open_page_ == index)) {
            open_page_ = index;
        }
        if (index + 1 < pages_.size()) {
            ImGui::SameLine(0, px(2));
        }
    }
}

void agent_panel::draw_page(std::size_t index, float height) {
    ImGui::BeginChild(pages_[index].name.c_str(), {0, height});
    if (index > blackboard_page || focus_.has_selection()) {
        pages_[index].draw();
    }
    ImGui::EndChild();
}

void agent_panel::draw_tall() {
    if (focus_.has_selection()) {
        const vec2 room = from_imgui(ImGui::GetContentRegionAvail());
        const float below = ImGui::GetWindowHeight() * pages_[open_page_].share;
        draw_tree({room.x, std::max(room.y - below, px(60))}, ImGui::GetWindowPos().x > px(390));
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
        draw_divider();
    }
    draw_page(open_page_, -ImGui::GetFrameHeightWithSpacing());
    // At the bottom the tabs stay under the pointer, whatever the height of the one that is opened.
    const vec2 corner = from_imgui(ImGui::GetCursorScreenPos()) - vec2{0, px(2)};
    fill_box(*ImGui::GetWindowDrawList(), box::at(corner, {ImGui::GetContentRegionAvail().x, 1}),
             theme::line);
    draw_tabs();
}

void agent_panel::draw_wide() {
    const vec2 room = from_imgui(ImGui::GetContentRegionAvail());
    draw_tree({room.x - px(380), std::max(room.y, px(60))}, false);
    ImGui::SameLine(0, px(10));
    ImGui::BeginChild("side");
    draw_tabs();
    // Why is always in sight, over any other tab.
    if (open_page_ != why_page) {
        draw_page(why_page, std::round(room.y * 0.36F));
        ImGui::Separator();
    }
    draw_page(open_page_, 0);
    ImGui::EndChild();
}

void agent_panel::draw() {
    if (focus_.has_selection()) {
        draw_header();
    } else {
        row_text("Nobody is selected", theme::muted, face::title);
    }
    if (add_banner) {
        add_banner();
    }
    if (is_editing_) {
        is_editing_ = !button("Done", true);
        tooltip("Back to the running tree. Edits stay in effect.");
        ImGui::SameLine(0, px(10));
        editor_->draw(&focus_);
        return;
    }
    if (focus_.has_selection()) {
        tree_.draw_tools();
        if (editor_ != nullptr) {
            draw_edit_buttons();
        }
        tree_.canvas().draw_zoom_buttons();
    }
    if (focus_.has_selection() && ImGui::GetWindowWidth() > px(1000)) {
        draw_wide();
    } else {
        draw_tall();
    }
}

} // namespace vigil::ui
