#pragma once

#include "game/platform/desktop/event.hpp"
#include "game/view/draw/box.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::match {
class session;
}

namespace vigil::ui {
class tree_editor;
}

namespace vigil::view {
class camera;
struct painter;
} // namespace vigil::view

namespace vigil::tools {

/// The AI overlay of one session. It follows the match from the moment that it is made, shown or not.
///
/// A frame is: `handle` for each event that the `gui` did not take; advance the session; `draw_panels` inside
/// the gui's frame; move the camera; `draw_world` over the scene.
class overlay {
public:
    /// Both must outlive this.
    overlay(match::session& session, view::camera& camera);
    overlay(const overlay&) = delete;
    overlay& operator=(const overlay&) = delete;
    ~overlay();

    bool visible() const;
    void set_visible(bool visible);

    /// False if no NPC or director has that name.
    bool select(std::string_view npc_name);

    /// True when the event was for the overlay. F1 shows and hides it, and F9 works either way.
    bool handle(const platform::event& event);

    /// The pixels that the panels leave to the game: the whole window while hidden.
    view::box game_area() const;

    /// Where the camera should look in place of the player, if anywhere.
    std::optional<vec2> camera_target() const;

    /// While hidden it draws only reload errors and dialogs.
    void draw_panels();

    /// `blend` is how far the picture is from the previous tick to the present one. Labels keep clear of what
    /// the painter has placed already.
    void draw_world(view::painter& painter, float blend);

    /// One line for the log, such as "shown, north in Chase, breakpoint at tick 93, reloads: 1".
    std::string summary() const;

    ui::tree_editor& trees();

    /// Call on leaving the level, once `trees()` may close. A recording's paths must not outlast its replay.
    void close_trees();

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

} // namespace vigil::tools
