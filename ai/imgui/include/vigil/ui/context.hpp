#pragma once

#include <vigil/ui/box.hpp>
#include <vigil/ui/imgui_versions.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::ui {

enum class face { body, strong, caption, caption_strong, title };

/// Where the panels get their type. As it is, it gives ImGui's present font for every face.
class font_source {
public:
    virtual ~font_source() = default;

    /// One that has the characters of `words`, now or from the next frame on.
    virtual sized_font font_for(face which, std::string_view words);
    /// One line as it is set from left to right.
    virtual std::string as_drawn(std::string_view line);
    /// 1 suits a body font of 16 pixels.
    virtual float scale() const;
};

struct named_widget {
    std::string name;
    box place;
};

/// What the widgets keep beside ImGui's own context.
struct context {
    struct typing {
        std::string text;
        /// The value may change by itself meanwhile, which is no edit.
        std::string at_first;
        int frame = 0;
        int caret = 0;
        /// Which of the offered completions is lit.
        int completion = 0;
    };

    /// That of the innermost `scope`.
    static context& current();

    /// Null for ImGui's present font.
    font_source* fonts = nullptr;
    /// Whether the host acts on F3 to F8 and Tab as the game does, so that tips can name them.
    bool has_function_keys = false;
    /// Whether to fill `widgets`.
    bool lists_widgets = false;

    /// Those in sight on the last frame, so that tests and scripts can find them.
    std::vector<named_widget> widgets;
    /// Whether a panel wanted the editing keys on the last frame, though no text field was in use.
    bool claims_keys = false;

    float scale = 1;
    /// By the id of its field.
    std::map<ImGuiID, typing> being_typed;
};

/// Panels are drawn inside one of these, once a frame. It gives ImGui their style, and puts the host's back.
class scope {
public:
    explicit scope(context& used);
    scope(const scope&) = delete;
    scope& operator=(const scope&) = delete;
    ~scope();

private:
    context* outer_;
    ImGuiStyle host_style_;
};

font_source& present_fonts();

/// Enters a part of the present window in `context::widgets`.
void name_widget(std::string_view name, const box& place);

} // namespace vigil::ui
