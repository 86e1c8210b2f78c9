#pragma once

#include "game/app/commands/play.hpp"
#include "game/view/desktop.hpp"
#include "game/view/draw/canvas.hpp"

#include <vigil/vec2.hpp>

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Cursor.hpp>
#include <SFML/Window/Event.hpp>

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
    unsigned long window_id() const { return window_->getSystemHandle(); }

    std::optional<sf::Event> next_event();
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
    /// A held key repeats, which suits typing and stepping but would make a menu or the overlay flicker.
    bool repeats_a_switch(const sf::Event& event);

    sf::Vector2u windowed_size_;
    bool full_screen_;
    view::desktop desktop_;
    complaints complaints_;
    sf::Cursor arrow_;
    sf::Cursor crosshair_;
    sf::Image icon_;
    std::optional<sf::RenderWindow> window_;
    std::optional<sf::RenderTexture> picture_;
    std::string title_;
    bool aiming_ = false;
    sf::Keyboard::Key last_pressed_ = sf::Keyboard::Unknown;
    unsigned frames_per_second_ = 60;
};

} // namespace vigil::app
