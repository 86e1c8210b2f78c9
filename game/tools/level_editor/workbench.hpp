#pragma once

#include "game/tools/level_editor/draft.hpp"

namespace vigil::tools {

enum class editor_tool { select, paint, npc, route, player, place, thing, link, area };

/// Where the knob that turns a part is.
std::optional<vec2> turn_handle(const level::definition& level, const level_part& part);

/// What the pointer and the keys do to a draft. It works in tiles and knows no window.
class level_workbench {
public:
    explicit level_workbench(const std::filesystem::path& file) : draft_(file) {}

    level_draft& draft() { return draft_; }
    const level_draft& draft() const { return draft_; }

    editor_tool tool() const { return tool_; }
    level::tile brush() const { return brush_; }
    const std::string& npc_type() const { return npc_type_; }
    const std::string& thing_type() const { return thing_type_; }
    void use_tool(editor_tool tool);
    void use_brush(level::tile brush);
    void use_npc_type(std::string type);
    void use_thing_type(std::string type);

    /// The level itself once what was selected is gone.
    level_part selected() const;
    void select(const level_part& part) { selected_ = part; }

    /// With `shift` the brush fills a rectangle, and the other tools work in quarters of a tile.
    void press(vec2 point, bool shift = false);
    void drag(vec2 point);
    void release();
    /// Removes what is at a point; with the brush, paints floor until `release`.
    void press_to_erase(vec2 point, bool shift = false);

    void turn_selected(float degrees);
    void remove_selected();
    void copy_selected();
    void undo();
    void redo();

    /// What the last press or field could not do, or empty.
    std::string_view refusal() const { return refusal_; }
    /// `words` must be a literal.
    void refuse(std::string_view words) { refusal_ = words; }

private:
    enum class motion { move, turn, stroke, rectangle, area };

    /// Most drags start again from the level as it was, so that what is dragged leaves no trail.
    struct gesture {
        motion does;
        json::value root;
        level::definition before;
        level_part part;
        vec2 start;
        vec2 last;
        level::tile paint;
        bool fine;
        bool has_moved = false;
    };

    void begin(motion does, vec2 point, bool shift);
    void begin_painting(vec2 point, level::tile paint, bool shift);
    void extend_route(vec2 point, bool shift);
    void link(vec2 point);

    level_draft draft_;
    editor_tool tool_ = editor_tool::select;
    level::tile brush_ = level::tile::wall;
    std::string npc_type_ = "guard";
    std::string thing_type_ = "lamp";
    level_part selected_;
    std::optional<gesture> gesture_;
    std::string_view refusal_;
};

} // namespace vigil::tools
