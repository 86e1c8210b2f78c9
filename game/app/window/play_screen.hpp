#pragma once

#include "game/app/window/dialogs.hpp"
#include "game/tools/overlay/overlay.hpp"
#include "game/view/audio/sound.hpp"
#include "game/view/frame.hpp"
#include "game/view/input/player_controls.hpp"

namespace vigil::app {

/// What the window's screens share.
struct stage {
    view::painter painter;
    view::camera camera;
    view::player_controls controls;
    view::sound_board sound;
    match::settings settings;
};

/// A match on screen: its input, camera, overlay, and its pause, win and lose dialogs.
class play_screen final : match::session_listener {
public:
    play_screen(std::unique_ptr<match::session> session, stage& shared);
    play_screen(const play_screen&) = delete;
    play_screen& operator=(const play_screen&) = delete;
    ~play_screen() override;

    match::session& session() { return *session_; }
    tools::overlay& overlay() { return overlay_; }

    /// Runs or seeks to that tick, silently.
    void skip_to(world::tick target);
    /// Call when it comes on screen. `has_next` says whether winning offers another level.
    void show(bool has_next);

    /// Returns any choice that is not its own to carry out.
    choice handle(const platform::event& event);
    /// Throws if a result cannot be kept.
    void update(float seconds);
    /// Ends every fade and camera move, for a still picture.
    void settle();
    void draw(sf::RenderTarget& target, float seconds, bool with_dialog);

    view::hud_options hud() const;
    bool is_running() const { return state_ == state::playing && !session_->paused(); }

private:
    enum class state { playing, map, paused, ended };

    void stepped(const match::match& played, bool seeking) override;
    void restarted(const match::match& played) override;

    state wanted_state() const;
    void settle_state();
    void compose_dialog();
    void change_setting(choice which, int steps, bool wraps);
    choice steer_dialog(const platform::event& event, view::menu_action action);
    choice carry_out(choice chosen);
    void keep_result();
    void move_camera(const view::scene& shown, float seconds);

    std::unique_ptr<match::session> session_;
    stage& stage_;
    tools::overlay overlay_;
    view::match_view world_view_;
    match::score_keeper score_;

    state state_ = state::playing;
    bool menu_open_ = false;
    bool map_open_ = false;
    bool has_next_ = false;
    /// Set once a win has been looked at for the best results.
    std::optional<verdict> verdict_;
    bool skipping_ = false;
    /// The camera goes straight to its place in the next frame.
    bool cut_ = true;
    /// Real time since the match ended, in which its last effects play out.
    float seconds_over_ = 0;
    float dialog_shown_ = 0;
    choice_dialog dialog_;
    std::vector<view::box> buttons_;
};

} // namespace vigil::app
