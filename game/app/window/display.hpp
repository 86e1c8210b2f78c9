#pragma once

#include "game/app/commands/play.hpp"
#include "game/platform/desktop/gamepads.hpp"
#include "game/platform/desktop/sfml.hpp"
#include "game/view/draw/canvas.hpp"

#include <vigil/vec2.hpp>

#include <filesystem>
#include <optional>
#include <sstream>

namespace vigil::app {

/// Where frames go: a window, or for `--screenshot` a picture of exactly the size asked for.
class display {
public:
    explicit display(const window_options& options);

    sf::RenderTarget& target();
    vec2 size();
    platform::window_id window_id() const { return platform::id_of(*window_); }

    std::optional<platform::event> next_event();
    /// For the keyboard layout and the pad that are in use now.
    platform::key_labels key_labels() const;
    void toggle_full_screen();
    void set_title(const std::string& level_name);
    void paint_icon(view::canvas& shapes);
    /// Makes the pointer a crosshair.
    void set_aiming(bool aiming);
    bool is_visible() const { return desktop_.shows(window_id()); }

    /// Saves the frame that has been drawn and not yet presented.
    void save(const std::filesystem::path& file);
    /// Shows the frame, and waits until the next is due. An `idle` game has fewer frames.
    void present(bool idle);

private:
    /// Collects what SFML would print.
    struct complaints {
        complaints();
        complaints(const complaints&) = delete;
        complaints& operator=(const complaints&) = delete;
        ~complaints();
        std::string take();

        std::stringbuf text;
        std::streambuf* replaced;
    };

    void open_window();
    void show_icon();

    sf::Vector2u windowed_size_;
    platform::desktop desktop_;
    bool full_screen_;
    complaints complaints_;
    std::unique_ptr<sf::Cursor> arrow_;
    std::unique_ptr<sf::Cursor> crosshair_;
    sf::Image icon_;
    std::optional<sf::RenderWindow> window_;
    std::optional<sf::RenderTexture> picture_;
    std::optional<platform::gamepads> pads_;
    std::string title_;
    bool aiming_ = false;
    platform::key last_pressed_ = platform::key::none;
    unsigned frames_per_second_ = 60;
};

} // namespace vigil::app
