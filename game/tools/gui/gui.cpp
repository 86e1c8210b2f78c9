#include "game/tools/gui/gui.hpp"

#include "game/tools/gui/fonts.hpp"
#include "game/tools/gui/imgui_backend.hpp"
#include "game/tools/gui/input_queue.hpp"
#include "game/tools/gui/widgets.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/System/String.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <backends/imgui_impl_opengl2.h>

#include <algorithm>
#include <utility>

namespace vigil::tools {
namespace {

const char* read_clipboard() {
    static std::string text;
    const auto bytes = sf::Clipboard::getString().toUtf8();
    return text.assign(bytes.begin(), bytes.end()).c_str();
}

void write_clipboard(const char* text) {
    const std::string_view bytes = text;
    sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
}

} // namespace

struct gui::parts {
    ImGuiContext* imgui = ImGui::CreateContext();
    font_atlas fonts;
    ui::context widgets{.fonts = &fonts, .has_function_keys = true};
    std::optional<ui::scope> frame;
    input_queue input;

    bool texture_is_stale = true;
};

gui::gui() : parts_(std::make_unique<parts>()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    input::set_clipboard(read_clipboard, write_clipboard);
    ImGui_ImplOpenGL2_Init();
}

gui::~gui() {
    ImGui_ImplOpenGL2_Shutdown();
    parts_->frame.reset();
    ImGui::DestroyContext(parts_->imgui);
}

bool gui::handle(const platform::event& event) {
    using enum platform::event_kind;
    if (event.kind != key_pressed && event.kind != text_entered) {
        parts_->input.push(event);
        return (event.kind == mouse_pressed || event.kind == wheel_turned) && covers(event.pixel);
    }
    // Tab would otherwise move the keyboard into a field. Modifiers also matter to clicks.
    const bool is_claimed =
        parts_->widgets.claims_keys && is_editing_key(event) && event.code != platform::key::tab;
    const bool is_modifier =
        event.code >= platform::key::left_ctrl && event.code <= platform::key::right_system;
    if (wants_keyboard() || is_claimed || is_modifier) {
        parts_->input.push(event);
    }
    return wants_keyboard() || is_claimed;
}

bool gui::wants_keyboard() const {
    return is_typing() || any_popup_is_open();
}

bool gui::covers(vec2 pixel) const {
    return any_popup_is_open() || any_window_covers(to_imgui(pixel));
}

bool gui::has_input_waiting() const {
    return !parts_->input.empty();
}

void gui::store_typing(const std::function<void()>& draw_frame) const {
    while (has_input_waiting()) {
        draw_frame();
    }
    if (is_typing()) {
        stop_typing();
        draw_frame();
    }
}

ui::context& gui::context() {
    return parts_->widgets;
}

void gui::begin_frame(vec2 window_size, float seconds_since_last) {
    parts_->texture_is_stale |= parts_->fonts.refresh(panel_scale(window_size));
    parts_->frame.emplace(parts_->widgets);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_imgui(window_size);
    io.DeltaTime = std::clamp(seconds_since_last, 1e-4F, 1.0F);
    parts_->input.deliver();
    ImGui::NewFrame();
    close_menu_on_escape();
}

int gui::end_frame() {
    ImGui::Render();
    parts_->frame.reset();
    return count_draw_calls();
}

int gui::render(sf::RenderTarget& target) {
    const int calls = end_frame();
    if (calls == 0) {
        return 0;
    }
    target.pushGLStates();
    draw_with_opengl(std::exchange(parts_->texture_is_stale, false));
    target.popGLStates();
    return calls;
}

} // namespace vigil::tools
