#include "game/tools/gui/gui.hpp"

#include "game/tools/gui/gui_state.hpp"
#include "game/tools/gui/input_queue.hpp"
#include "game/tools/gui/theme.hpp"
#include "game/view/input/mouse.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <backends/imgui_impl_opengl2.h>
#include <imgui_internal.h>

#include <algorithm>

namespace vigil::tools {
namespace {

const char* read_clipboard(void* storage) {
    const auto bytes = sf::Clipboard::getString().toUtf8();
    return static_cast<std::string*>(storage)->assign(bytes.begin(), bytes.end()).c_str();
}

void write_clipboard(void* /*storage*/, const char* text) {
    const std::string_view bytes = text;
    sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
}

bool popup_is_open() {
    return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

/// ImGui does this itself only when it may use the arrow keys too, and those move the player.
void close_menu_on_escape() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    if (escape_pressed() && !popups.empty() && ImGui::GetTopMostPopupModal() != popups.back().Window) {
        ImGui::ClosePopupToLevel(popups.Size - 1, true);
    }
}

} // namespace

struct gui::parts {
    ImGuiContext* context = ImGui::CreateContext();
    gui_state state;
    input_queue input;
    std::string clipboard;
    bool texture_is_stale = true;
};

gui_state& gui_state::current() {
    return *static_cast<gui_state*>(ImGui::GetIO().UserData);
}

gui::gui() : parts_(std::make_unique<parts>()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.UserData = &parts_->state;
    io.ClipboardUserData = &parts_->clipboard;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = write_clipboard;
    ImGui_ImplOpenGL2_Init();
}

gui::~gui() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui::DestroyContext(parts_->context);
}

bool gui::handle(const sf::Event& event) {
    switch (event.type) {
    case sf::Event::KeyPressed:
    case sf::Event::TextEntered: {
        // Tab would otherwise move the keyboard into a field. Modifiers also matter to clicks.
        const bool is_modifier = event.type == sf::Event::KeyPressed &&
                                 event.key.code >= sf::Keyboard::LControl &&
                                 event.key.code <= sf::Keyboard::RSystem;
        if (wants_keyboard() || is_modifier) {
            parts_->input.push(event);
        }
        return wants_keyboard();
    }
    case sf::Event::MouseButtonPressed:
        parts_->input.push(event);
        return covers(view::pixel_of(event.mouseButton));
    case sf::Event::MouseWheelScrolled:
        parts_->input.push(event);
        return covers(view::pixel_of(event.mouseWheelScroll));
    default:
        parts_->input.push(event);
        return false;
    }
}

bool gui::wants_keyboard() const {
    const ImGuiContext& context = *parts_->context;
    return (context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID) || popup_is_open();
}

bool gui::covers(vec2 pixel) const {
    // ImGui's own answer is for where the pointer was a frame ago.
    const auto& windows = parts_->context->Windows;
    return popup_is_open() || std::any_of(windows.begin(), windows.end(), [&](const ImGuiWindow* window) {
               return window->Active && !window->Hidden && !window->IsFallbackWindow &&
                      (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      window->OuterRectClipped.Contains(to_imgui(pixel));
           });
}

void gui::begin_frame(vec2 window_size, float seconds_since_last) {
    const float scale = panel_scale(window_size);
    if (parts_->state.fonts.refresh(scale)) {
        parts_->texture_is_stale = true;
        apply_theme(scale);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_imgui(window_size);
    io.DeltaTime = std::clamp(seconds_since_last, 1e-4F, 1.0F);
    parts_->input.deliver();
    ImGui::NewFrame();
    close_menu_on_escape();
}

int gui::end_frame() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    int calls = 0;
    for (int list = 0; list < data.CmdListsCount; ++list) {
        calls += data.CmdLists[list]->CmdBuffer.Size;
    }
    return calls;
}

int gui::render(sf::RenderTarget& target) {
    const int calls = end_frame();
    if (calls == 0) {
        return 0;
    }
    target.pushGLStates();
    if (parts_->texture_is_stale) {
        ImGui_ImplOpenGL2_DestroyFontsTexture();
        ImGui_ImplOpenGL2_CreateFontsTexture();
        parts_->texture_is_stale = false;
    }
    // The frame was built before the texture that it needs may have been, and it uses no other.
    ImDrawData& data = *ImGui::GetDrawData();
    for (int list = 0; list < data.CmdListsCount; ++list) {
        for (ImDrawCmd& command : data.CmdLists[list]->CmdBuffer) {
            command.TextureId = ImGui::GetIO().Fonts->TexID;
        }
    }
    ImGui_ImplOpenGL2_RenderDrawData(&data);
    target.popGLStates();
    return calls;
}

} // namespace vigil::tools
