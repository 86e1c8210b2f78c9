#include "game/tools/timeline/transport.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/timeline/lanes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace vigil::tools {
namespace {

constexpr std::array<double, 7> speeds{0.1, 0.25, 0.5, 1, 2, 4, 8};

std::string speed_text(double speed) {
    return fmt::format("{:g}×", speed);
}

void draw_step_buttons(inspection& inspected) {
    match::session& session = inspected.session();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), 0});
    if (icon_button(icon::step_back, "Back one tick (F6), or a second with Shift")) {
        inspected.step(ImGui::GetIO().KeyShift ? -world::ticks_per_second : -1);
    }
    ImGui::SameLine();
    if (icon_button(session.paused() ? icon::play : icon::pause, "Pause or play (F5)", session.paused())) {
        session.set_paused(!session.paused());
    }
    ImGui::SameLine();
    if (icon_button(icon::step_forward, "On one tick (F7), or a second with Shift")) {
        inspected.step(ImGui::GetIO().KeyShift ? world::ticks_per_second : 1);
    }
    ImGui::PopStyleVar();
}

void draw_speed_choice(match::session& session) {
    ImGui::SetNextItemWidth(px(72));
    if (begin_choice("speed", speed_text(session.speed()))) {
        for (const double speed : speeds) {
            if (list_row(speed_text(speed), speed == session.speed())) {
                session.set_speed(speed);
            }
        }
        ImGui::EndCombo();
    } else {
        tooltip("Slower ( [ ) and faster ( ] )");
    }
}

void draw_history_bar(inspection& inspected, float width) {
    const match::session& session = inspected.session();
    ImGui::InvisibleButton("history", {width, ImGui::GetFrameHeight()});
    tooltip("The whole match. Drag here or in the lanes to rewind.");
    const box bar = box::around(last_widget().centre(), {width - px(12), px(4)});
    const double length = std::max(1, session.last_tick() - session.first_tick());
    if (ImGui::IsItemActive()) {
        const double share = std::clamp((ImGui::GetMousePos().x - bar.low.x) / bar.size().x, 0.0F, 1.0F);
        inspected.seek(session.first_tick() + static_cast<world::tick>(std::lround(share * length)));
    }
    const float knob =
        bar.low.x + bar.size().x * static_cast<float>((session.now() - session.first_tick()) / length);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    fill_box(canvas, bar, theme::line, px(2));
    fill_box(canvas, {bar.low, {knob, bar.high.y}}, mix(theme::line, theme::accent, 0.45F), px(2));
    draw_icon(canvas, icon::dot, {knob, bar.centre().y}, px(14), theme::accent);
}

void draw_tense(inspection& inspected) {
    match::session& session = inspected.session();
    if (!session.replaying()) {
        row_text(session.paused() ? "Paused" : "Live", session.paused() ? palette::warning : palette::success,
                 face::strong);
        ImGui::SameLine();
        row_text("drag back to rewind", theme::faint, face::small);
        return;
    }
    if (icon_button(icon::to_end, "To the latest tick (End)")) {
        inspected.seek(session.last_tick());
    }
    ImGui::SameLine();
    if (button("Take control (F8)", true)) {
        inspected.take_control();
    }
    tooltip("This is the past, and playing on repeats the player's inputs. Taking control drops what came "
            "after.");
}

} // namespace

void shift_speed(match::session& session, int direction) {
    const auto present = std::lower_bound(speeds.begin(), speeds.end(), session.speed()) - speeds.begin();
    const auto next = std::clamp<std::ptrdiff_t>(present + direction, 0, speeds.size() - 1);
    session.set_speed(speeds[static_cast<std::size_t>(next)]);
}

void draw_transport(inspection& inspected) {
    draw_step_buttons(inspected);
    ImGui::SameLine();
    draw_speed_choice(inspected.session());

    // Digits differ in width, so each part has a fixed place.
    ImGui::SameLine(px(176));
    row_text(clock_text(inspected.session().now()), theme::text, face::strong);
    ImGui::SameLine(px(240));
    row_text(fmt::format("tick {}", inspected.session().now()), theme::muted, face::small);
    ImGui::SameLine(px(312));
    draw_history_bar(inspected, std::max(px(24), ImGui::GetContentRegionAvail().x - px(172)));
    ImGui::SameLine();
    draw_tense(inspected);
}

} // namespace vigil::tools
