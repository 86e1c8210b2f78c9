#pragma once

#include "game/platform/desktop/event.hpp"

#include <filesystem>
#include <memory>
#include <string>

namespace sf {

class RenderTarget;
} // namespace sf

namespace vigil::ai {
class tree_documents;
}

namespace vigil::view {
class camera;
struct painter;
} // namespace vigil::view

namespace vigil::tools {

/// The level editor. Keep it while its level is played, so that unsaved work and undo survive a play test.
///
/// While it is shown, a frame is: `handle` for each event that the `gui` did not take; `draw_panels` inside
/// the gui's frame; `draw_world`, which clears the target; then the painter's flush and the gui's render.
class level_editor {
public:
    /// The camera must outlive this. The level may have errors, but must be JSON: else it throws
    /// `json::load_error`. An empty path, or one with no file yet, starts a new level.
    level_editor(const std::filesystem::path& file, view::camera& camera);
    level_editor(const level_editor&) = delete;
    level_editor& operator=(const level_editor&) = delete;
    /// Unsaved work that the user was not asked about is kept in the user's levels folder.
    ~level_editor();

    /// Goes on from what the tree editor has done to the level, and checks it against the trees as they run.
    void take_over_from(ai::tree_documents& trees);
    /// Call each time that it comes on screen. It takes the camera over.
    void show();

    /// True when the event was for the editor. It handles F2.
    bool handle(const platform::event& event);
    void draw_panels();
    void draw_world(sf::RenderTarget& target, view::painter& painter, float seconds);

    /// True once for each time that the user asks to play a level that has no errors. Play `text()` in place
    /// of what `file()` holds on disk, if anything.
    bool take_play_request();
    /// True once after the level has been saved.
    bool take_news_of_save();
    const std::filesystem::path& file() const;
    std::string text() const;
    bool modified() const;

    /// Call before quitting or leaving the level, and show the editor: it asks about unsaved work.
    void request_close();
    /// True once a requested close may go ahead.
    bool may_close() const;
    /// False again if the user cancels.
    bool is_closing() const;

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

} // namespace vigil::tools
