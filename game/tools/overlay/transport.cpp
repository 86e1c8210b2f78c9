#include "game/tools/overlay/transport.hpp"

#include "game/tools/gui/widgets.hpp"

#include <vigil/ui/timeline.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace vigil::tools {
namespace {

constexpr std::array<double, 7> speeds{0.1, 0.25, 0.5, 1, 2, 4, 8};

std::string speed_text(double speed) {
    return fmt::format("{:g}×", speed);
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

void draw_tense(ai::debug_focus& focus, match::session& session) {
    if (!session.replaying()) {
        row_text(session.paused() ? "Paused" : "Live", session.paused() ? palette::warning : palette::success,
                 face::strong);
        ImGui::SameLine();
        row_text("drag back to rewind", theme::faint, face::caption);
        return;
    }
    if (icon_button(icon::to_end, "To the latest tick (End)")) {
        focus.seek(focus.target().clock().last);
    }
    ImGui::SameLine();
    if (button("Take control (F8)", true)) {
        take_control(session);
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

void take_control(match::session& session) {
    session.take_control();
    session.set_paused(false);
}

void draw_transport(ai::debug_focus& focus, match::session& session) {
    draw_step_buttons(focus);
    ImGui::SameLine();
    draw_speed_choice(session);

    // Digits differ in width, so each part has a fixed place.
    ImGui::SameLine(px(176));
    row_text(clock_text(session.current().seconds()), theme::text, face::strong);
    ImGui::SameLine(px(240));
    row_text(fmt::format("tick {}", session.now()), theme::muted, face::caption);
    ImGui::SameLine(px(312));
    draw_history_bar(focus, ImGui::GetContentRegionAvail().x - px(172));
    ImGui::SameLine();
    draw_tense(focus, session);
}

} // namespace vigil::tools
