#include <vigil/ui/detail/palette.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::ui {
namespace {

/// By kind.
constexpr std::array<std::string_view, 5> kind_headings{"COMPOSITES", "DECORATORS", "CONDITIONS", "ACTIONS",
                                                        "SUBTREES"};

void draw_type_row(const ai::node_type& type, bool is_best, node_palette::choice& made) {
    const vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    draw_icon(*ImGui::GetWindowDrawList(), icon::dot,
              corner + vec2{px(4), ImGui::GetTextLineHeight() / 2 + px(1)}, px(8), colour_of(type.kind));
    ImGui::SetCursorScreenPos(to_imgui(corner + vec2{px(15), 0}));
    const bool was_dragged = ImGui::GetMouseDragDelta().x != 0 || ImGui::GetMouseDragDelta().y != 0;
    if (list_row(type.name, is_best) && !was_dragged) {
        made.picked = &type;
    }
    if (ImGui::IsItemActive() && was_dragged) {
        made.dragged = &type;
    }
    tooltip(type.description);
}

} // namespace

node_palette::choice node_palette::draw(const ai::basic_catalogue& known, std::size_t children) {
    if (std::exchange(takes_keyboard_, false)) {
        search_.clear();
        give_keyboard_to_next_field();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = search_field("find a node", search_, "Find a node");
    std::vector<const ai::node_type*> types = ai::search_types(known, search_);
    std::erase_if(types, [&](const ai::node_type* type) { return !ai::can_hold(*type, children); });
    if (search_.empty()) {
        std::stable_sort(types.begin(), types.end(),
                         [](const auto* a, const auto* b) { return a->kind < b->kind; });
    }

    choice made;
    ImGui::BeginChild("types");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(2)});
    for (std::size_t index = 0; index < types.size(); ++index) {
        if (search_.empty() && (index == 0 || types[index]->kind != types[index - 1]->kind)) {
            heading(kind_headings[static_cast<std::size_t>(types[index]->kind)]);
        }
        draw_type_row(*types[index], index == 0 && !search_.empty(), made);
    }
    if (types.empty()) {
        wrapped_text("No node's name or description has that.", theme::muted, face::caption);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (entered && !search_.empty() && !types.empty()) {
        made.picked = types.front();
    }
    if (made.picked != nullptr) {
        search_.clear();
    }
    return made;
}

const ai::node_type* node_palette::draw_menu(const ai::basic_catalogue& known, std::size_t children) {
    takes_keyboard_ = takes_keyboard_ || ImGui::IsWindowAppearing();
    ImGui::BeginChild("palette", {px(230), px(280)});
    const ai::node_type* const picked = draw(known, children).picked;
    ImGui::EndChild();
    if (picked != nullptr) {
        ImGui::CloseCurrentPopup();
    }
    return picked;
}

} // namespace vigil::ui
