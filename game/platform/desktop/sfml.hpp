#pragma once

#include "game/platform/desktop/desktop.hpp"
#include "game/platform/desktop/event.hpp"

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Cursor.hpp>
#include <SFML/Window/Event.hpp>

#include <iterator>
#include <memory>

// The calls that differ between SFML 2.5, 2.6 and 3. No other file knows which is in use.
namespace vigil::platform {

/// What `sf::Utf8` decodes into.
using code_point = std::iter_value_t<sf::String::Iterator>;

/// These two return false if OpenGL refuses.
[[nodiscard]] bool resize(sf::Texture& texture, sf::Vector2u size);
[[nodiscard]] bool resize(sf::RenderTexture& picture, sf::Vector2u size);
void update(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u corner);

sf::Vector2u screen_size();
/// With no size it fills the screen.
void open(sf::RenderWindow& window, std::optional<sf::Vector2u> size, desktop& system);
window_id id_of(const sf::RenderWindow& window);
void set_icon(sf::RenderWindow& window, const sf::Image& icon);
/// Null if the system has none.
std::unique_ptr<sf::Cursor> system_cursor(sf::Cursor::Type type);

/// The next event of the keyboard, the mouse or the window.
std::optional<event> poll(sf::RenderWindow& window, desktop& system);

} // namespace vigil::platform
