#include <vigil/ui/timeline.hpp>

#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::ui {

std::string clock_text(double seconds) {
    const long long hundredths = std::llround(std::max(seconds, 0.0) * 100);
    const auto two_digits = [](long long number) { return std::to_string(100 + number).substr(1); };
    return std::to_string(hundredths / 6000) + ':' + two_digits(hundredths / 100 % 60) + '.' +
           two_digits(hundredths % 100);
}

void draw_step_buttons(ai::debug_focus& focus) {
    ai::debug_target& target = focus.target();
    const auto step = [&](int direction) {
        if (ImGui::GetIO().KeyShift) {
            focus.step_second(direction);
        } else {
            focus.step(direction);
        }
    };
    if (target.can_seek()) {
        if (icon_button(icon::step_back, with_key("Back one tick, or a second with Shift", "F6"))) {
            step(-1);
        }
        ImGui::SameLine(0, px(2));
    }
    if (icon_button(target.paused() ? icon::play : icon::pause, with_key("Pause or play", "F5"),
                    target.paused())) {
        target.set_paused(!target.paused());
    }
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::step_forward, with_key("On one tick, or a second with Shift", "F7"))) {
        step(1);
    }
}

void draw_history_bar(ai::debug_focus& focus, float width) {
    ImGui::InvisibleButton("history", {std::max(width, px(24)), ImGui::GetFrameHeight()});
    name_widget("history", last_widget());
    tooltip("All that is remembered. Drag here or in the lanes to rewind.");
    const box bar = box::around(last_widget().centre(), {last_widget().size().x - px(12), px(4)});
    const double first = focus.target().clock().first;
    const double length = std::max(1e-6, focus.target().clock().last - first);
    if (ImGui::IsItemActive()) {
        focus.seek(first + length * (pointer().x - bar.low.x) / bar.size().x);
    }
    const float knob =
        bar.low.x + bar.size().x * static_cast<float>((focus.target().clock().now - first) / length);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    fill_box(canvas, bar, theme::line, px(2));
    fill_box(canvas, {bar.low, {knob, bar.high.y}}, mix(theme::line, theme::accent, 0.45F), px(2));
    draw_icon(canvas, icon::dot, {knob, bar.centre().y}, px(14), theme::accent);
}

} // namespace vigil::ui
