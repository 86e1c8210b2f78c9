#include <vigil/ui/imgui_versions.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <array>

namespace vigil::ui {
namespace {

/// In the order of `hotkey`, without S, which 1.86 has no name for.
constexpr std::array<ImGuiKey, 18> named_keys{
    ImGuiKey_Tab,   ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
    ImGuiKey_Home,  ImGuiKey_End,       ImGuiKey_Insert,     ImGuiKey_Delete,  ImGuiKey_Backspace,
    ImGuiKey_Enter, ImGuiKey_Escape,    ImGuiKey_A,          ImGuiKey_C,       ImGuiKey_V,
    ImGuiKey_X,     ImGuiKey_Y,         ImGuiKey_Z};

const char* (*clipboard_reader)() = nullptr;
void (*clipboard_writer)(const char*) = nullptr;

} // namespace

#if IMGUI_VERSION_NUM >= 18900

static ImGuiKey code_of(hotkey which) {
    return which == hotkey::s ? ImGuiKey_S : named_keys[static_cast<std::size_t>(which)];
}

void input::set_key(hotkey which, bool down) {
    ImGui::GetIO().AddKeyEvent(code_of(which), down);
}

void input::set_modifiers(bool control, bool shift) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
}

void input::set_pointer(float x, float y) {
    ImGui::GetIO().AddMousePosEvent(x, y);
}

void input::set_button(int button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void input::turn_wheel(float across, float along) {
    ImGui::GetIO().AddMouseWheelEvent(across, along);
}

void input::apply_without_delay() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

#else

/// Every backend numbers the letters in a row.
static int code_of(hotkey which) {
    return which == hotkey::s ? ImGui::GetKeyIndex(ImGuiKey_A) + ('S' - 'A')
                              : ImGui::GetKeyIndex(named_keys[static_cast<std::size_t>(which)]);
}

void input::set_key(hotkey which, bool down) {
    for (const ImGuiKey each : named_keys) {
        ImGui::GetIO().KeyMap[each] = each;
    }
    ImGui::GetIO().KeysDown[code_of(which)] = down;
}

void input::set_modifiers(bool control, bool shift) {
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}

void input::set_pointer(float x, float y) {
    ImGui::GetIO().MousePos = {x, y};
}

void input::set_button(int button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}

void input::turn_wheel(float across, float along) {
    ImGui::GetIO().MouseWheelH += across;
    ImGui::GetIO().MouseWheel += along;
}

void input::apply_without_delay() {}

#endif

bool key_pressed(hotkey which, bool repeats) {
    return ImGui::IsKeyPressed(code_of(which), repeats);
}

void input::set_clipboard(const char* (*read)(), void (*write)(const char*)) {
    clipboard_reader = read;
    clipboard_writer = write;
#if IMGUI_VERSION_NUM >= 19110
    auto& get = ImGui::GetPlatformIO().Platform_GetClipboardTextFn;
    auto& set = ImGui::GetPlatformIO().Platform_SetClipboardTextFn;
#else
    auto& get = ImGui::GetIO().GetClipboardTextFn;
    auto& set = ImGui::GetIO().SetClipboardTextFn;
#endif
    get = [](auto*) { return clipboard_reader(); };
    set = [](auto*, const char* text) { clipboard_writer(text); };
}

void push_font(sized_font pushed) {
#if IMGUI_VERSION_NUM >= 19200
    // It takes the size before the host's own scale factors.
    ImGui::PushFont(pushed.font, pushed.size * ImGui::GetStyle().FontSizeBase / ImGui::GetFontSize());
#else
    ImGui::PushFont(pushed.font);
#endif
}

bool has_glyph(ImFont& font, unsigned character) {
#if IMGUI_VERSION_NUM >= 19200
    return font.IsGlyphInFont(static_cast<ImWchar>(character));
#else
    return font.FindGlyphNoFallback(static_cast<ImWchar>(character)) != nullptr;
#endif
}

void stroke_path(ImDrawList& canvas, ImU32 ink, float width, bool closed) {
    const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19280
    canvas.PathStroke(ink, width, flags);
#else
    canvas.PathStroke(ink, flags, width);
#endif
}

ImGuiID active_widget() {
    return ImGui::GetActiveID();
}

bool window_fits_its_contents() {
    return (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0;
}

bool is_typing() {
    return active_widget() != 0 && active_widget() == ImGui::GetCurrentContext()->InputTextState.ID;
}

void give_keyboard_to_next_field() {
    // 1.90.1 finds the field only in the window that has the focus already.
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
}

void stop_typing() {
    if (is_typing()) {
        ImGui::ClearActiveID();
    }
}

bool any_popup_is_open() {
    return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void close_menu_on_escape() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    if (key_pressed(hotkey::escape) && !popups.empty() &&
        ImGui::GetTopMostPopupModal() != popups.back().Window) {
        ImGui::ClosePopupToLevel(popups.Size - 1, true);
    }
}

bool any_window_covers(ImVec2 pixel) {
    const auto& windows = ImGui::GetCurrentContext()->Windows;
    return std::any_of(windows.begin(), windows.end(), [&](const ImGuiWindow* window) {
        return window->Active && !window->Hidden && !window->IsFallbackWindow &&
               (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
               window->OuterRectClipped.Contains(pixel);
    });
}

} // namespace vigil::ui
