#pragma once

#include "tests/support/scratch_folder.hpp"
#include "tests/window/background_process.hpp"

#include <vigil/vec2.hpp>

#include <functional>
#include <string_view>

namespace vigil::tests {

enum class mouse_button { left = 1, middle, right, wheel_up, wheel_down };

/// `vigil` in a real window on an X server of its own, driven by xdotool. It runs in a scratch folder, which
/// is also its XDG data folder, with all logging on. Every wait throws, quoting the log, if the game ends
/// or takes too long. Keys have xdotool's names, such as "F1", "Return" or "ctrl+s".
class game_window {
public:
    /// Returns once the first frame is on screen. `arguments` start with the command, as in {"play", level}.
    /// SDL's "dummy" driver plays to nobody, and with one that it does not have there is no device.
    explicit game_window(const std::vector<std::string>& arguments, vec2 screen_size = {1280, 720},
                         const std::string& sound_driver = "dummy");

    /// These return once the game has drawn a frame after the release.
    void key(const std::string& keys);
    void key_up(const std::string& key);
    void type(const std::string& text);
    void click(vec2 pixel, mouse_button button = mouse_button::left);
    void drag(vec2 from, vec2 to, mouse_button button = mouse_button::left);

    /// The same for widgets, once they have come to rest. An exact name is preferred to the start of one, and
    /// the last drawn to others. `share` is how far down its target a drag ends.
    void click(std::string_view widget, mouse_button button = mouse_button::left);
    void drag(std::string_view widget, std::string_view onto, float share);
    /// Types in the field that has the keyboard, and presses Enter.
    void enter(const std::string& text);
    /// Waits for it. `share` is how far across and down.
    vec2 pixel_in(std::string_view widget, vec2 share = {0.5F, 0.5F});

    void key_down(const std::string& key);
    void move_mouse(vec2 pixel);
    /// Runs any xdotool command on this display, and returns what it prints.
    std::string xdotool(const std::vector<std::string>& arguments) const;
    /// As `setxkbmap` names it.
    void use_layout(const std::string& layout) const;
    const std::string& window_id() const { return window_id_; }

    /// Waits for a line that contains `text`, after the line that the last such wait found, and returns it.
    std::string wait_for_log(std::string_view text);
    void wait_until(const std::function<bool()>& condition, std::string_view what);
    /// Waits for the camera to rest, and returns where a point of the map is in the window.
    vec2 pixel_of(vec2 tile);

    /// All that the game has written to standard error.
    std::string log() const;
    /// Presses F12, and returns the picture's file.
    std::filesystem::path screenshot();
    const std::filesystem::path& folder() const { return folder_.path(); }

    void signal(int number) { game_->signal(number); }
    /// Asks as the window's close button does, and does not wait.
    void request_close();
    int wait_for_exit();

private:
    void send(const std::vector<std::string>& arguments, long releases);
    long releases_handled() const;

    scratch_folder folder_;
    std::optional<background_process> server_;
    std::optional<background_process> game_;
    std::string display_;
    std::string window_id_;
    std::size_t log_read_ = 0;
};

} // namespace vigil::tests
