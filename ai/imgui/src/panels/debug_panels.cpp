#include <vigil/ui/debug_panels.hpp>

#include <vigil/json/names.hpp>
#include <vigil/ui/widgets.hpp>

#include <algorithm>

namespace vigil::ui {

debug_panels::debug_panels(ai::debug_target& target, tree_editor* editor)
    : focus_(target), agent_(focus_, editor) {}

void debug_panels::draw_agent_list() {
    const ai::debug_target& target = focus_.target();
    ImGui::SetNextItemWidth(-1);
    search_field("find an agent", search_, "Find an agent");
    std::vector<ai::entity> agents = target.agents();
    if (const std::string wanted = json::lower_case(search_); !wanted.empty()) {
        std::erase_if(agents, [&](ai::entity each) {
            return json::lower_case(target.name_of(each)).find(wanted) == wanted.npos;
        });
    }
    ImGui::BeginChild("agents");
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(agents.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const ai::entity self = agents[static_cast<std::size_t>(row)];
            const auto is_running = [&](ai::node_id node) { return target.is_running(self, node); };
            const std::string_view doing =
                target.is_live(self) ? ai::find_active_branch(*target.tree_of(self), is_running).outer
                                     : "stopped";
            ImGui::PushID(row);
            if (list_row(target.name_of(self), self == focus_.selected(),
                         fit_text(doing, ImGui::GetContentRegionAvail().x * 0.42F, face::caption))) {
                focus_.select(self);
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

void debug_panels::draw_transport() {
    ai::debug_target& target = focus_.target();
    draw_step_buttons(focus_);
    ImGui::SameLine(0, px(12));
    // Digits differ in width, so what follows has a fixed place.
    const float after_clock = ImGui::GetCursorPosX() + measure("000:00.00", face::strong).x;
    row_text(clock_text(target.clock().now), theme::text, face::strong);
    ImGui::SameLine(after_clock);
    if (target.can_seek()) {
        draw_history_bar(focus_, ImGui::GetContentRegionAvail().x - px(110));
        ImGui::SameLine();
        if (icon_button(icon::to_end,
                        with_key("To the latest tick, and follow the file as it grows", "End"))) {
            focus_.seek(target.clock().last);
            target.set_paused(false);
        }
        ImGui::SameLine();
    }
    if (const std::optional<std::string> stop = focus_.breakpoint_reached()) {
        row_text("Breakpoint: " + *stop, theme::warning, face::strong);
    } else if (target.paused()) {
        row_text("Paused", theme::warning, face::strong);
    } else {
        const bool is_past = target.clock().now < target.clock().last;
        row_text(is_past             ? "Playing"
                 : target.can_seek() ? "Latest"
                                     : "Live",
                 is_past ? theme::accent : theme::success, face::strong);
    }
}

void debug_panels::draw() {
    focus_.update();
    if (!focus_.has_selection()) {
        focus_.select_next(1);
    }
    constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    const vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const vec2 room = from_imgui(ImGui::GetContentRegionAvail());
    const float lanes = std::clamp(
        std::min(static_cast<float>(focus_.target().agents().size()), std::floor(room.y / px(130))), 1.0F,
        agent_.is_editing() ? 1.0F : 8.0F);
    const float timeline_height = ImGui::GetFrameHeightWithSpacing() + px(lane_height) * (lanes + 2);
    const float height = std::max(room.y - timeline_height - px(8), px(100));

    // Time moves first, so that all else shows one tick.
    ImGui::SetCursorScreenPos(to_imgui(corner + vec2{0, height + px(8)}));
    ImGui::BeginChild("timeline", {0, timeline_height}, false, unscrolled);
    draw_transport();
    lanes_.draw(focus_);
    ImGui::EndChild();

    ImGui::SetCursorScreenPos(to_imgui(corner));
    if (room.x > px(640) && !agent_.is_editing()) {
        ImGui::BeginChild("list", {px(180), height});
        draw_agent_list();
        ImGui::EndChild();
        ImGui::SameLine(0, px(10));
    }
    ImGui::BeginChild("agent", {0, height}, false, unscrolled);
    agent_.draw();
    ImGui::EndChild();
}

} // namespace vigil::ui
