#pragma once

#include "game/app/window/controls_screen.hpp"
#include "game/app/window/display.hpp"
#include "game/app/window/menu_screen.hpp"
#include "game/app/window/play_screen.hpp"
#include "game/app/window/progress_log.hpp"
#include "game/tools/gui/gui.hpp"
#include "game/tools/level_editor/level_editor.hpp"

#include <functional>

namespace vigil::app {

/// The window's loop, and the ways between its three screens: the match, the level menu and the editor.
class application {
public:
    explicit application(const play_options& options);
    application(match::recorded_match recorded, const window_options& options);
    application(const application&) = delete;
    application& operator=(const application&) = delete;
    ~application();

    exit_status run();

private:
    enum class screen { play, menu, editor };

    /// The level is loaded first, so that its problems are reported with no window and no display.
    application(const play_options& options, match::shared_content loaded);

    void start(match::shared_content loaded);
    void prepare_first_frame();
    void show(screen next);
    void open_level(const std::filesystem::path& file);
    void edit_level(const std::filesystem::path& file);
    /// The tree editor's New edits the level too, and only one editor may hold unsaved work on it.
    void hand_level_to_editor();
    /// A level that has been saved may name trees, and keys, that have not.
    void save_trees();
    void play_edited_level();
    std::filesystem::path level_file();

    /// Does `then` once the user has been asked about any unsaved trees and level.
    void leave_level(std::function<void()> then);
    void go_on_leaving();

    void handle(const platform::event& event);
    bool handle_window_key(const platform::event& event);
    void carry_out(choice chosen);
    void update(float seconds);
    void draw(float seconds);

    /// Runs something that the user asked for. A failure is shown, and the game goes on.
    void attempt(const std::function<void()>& work);
    void announce(std::string text);

    window_options options_;
    match::session_options session_options_;
    display display_;
    stage stage_;
    tools::gui gui_;
    std::optional<play_screen> play_;
    std::optional<menu_screen> menu_;
    /// Over the match, while it is open.
    std::optional<controls_screen> rebinding_;
    std::unique_ptr<tools::level_editor> editor_;
    screen screen_ = screen::play;

    std::function<void()> when_left_;
    bool editor_asked_ = false;
    bool done_ = false;
    bool focused_ = true;
    bool wants_screenshot_ = false;
    bool recording_failed_ = false;
    float clock_ = 0;
    std::string notice_;
    float notice_seconds_ = 0;
    progress_log progress_;
};

} // namespace vigil::app
