#include "game/platform/desktop/sfml.hpp"

#include <SFML/Window/Event.hpp>

#include <algorithm>

#define VIGIL_SFML_HAS_SCAN_CODES (SFML_VERSION_MAJOR > 2 || SFML_VERSION_MINOR > 5)

namespace vigil::platform {
namespace {

static_assert(key_after(key::a, static_cast<int>(sf::Keyboard::Key::F12)) == key::f12);

template <class KeyEvent>
event key_event(const KeyEvent& raw, bool pressed, [[maybe_unused]] desktop& system) {
#if VIGIL_SFML_HAS_SCAN_CODES
    constexpr std::string_view places = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890     -=[]\\;'`,./";
    const auto place = static_cast<std::size_t>(raw.scancode);
#else
    constexpr std::string_view places = typing_keys;
    const std::size_t place = system.next_scan_code(pressed);
#endif
    const key named =
        raw.code <= sf::Keyboard::Key::F12 ? key_after(key::a, static_cast<int>(raw.code)) : key::none;
    const key placed = place < places.size() ? key_typing(places[place]) : key::none;
    // A layout with no Latin letters keeps its shortcuts where a US keyboard has them.
    return {.kind = pressed ? event_kind::key_pressed : event_kind::key_released,
            .code = named == key::none ? placed : named,
            .position = placed == key::none ? named : placed,
            .control = raw.control,
            .shift = raw.shift};
}

event mouse_event(event_kind kind, sf::Vector2i at, sf::Mouse::Button button = {}) {
    return {.kind = kind,
            .code = kind == event_kind::mouse_moved ? key::none
                                                    : key_after(key::mouse_left, static_cast<int>(button)),
            .pixel = {static_cast<float>(at.x), static_cast<float>(at.y)}};
}

event wheel_event(sf::Vector2i at, sf::Mouse::Wheel wheel, float turn) {
    return {.kind = event_kind::wheel_turned,
            .pixel = {static_cast<float>(at.x), static_cast<float>(at.y)},
            .amount = wheel == sf::Mouse::Wheel{} ? vec2{0, turn} : vec2{turn, 0}};
}

#if SFML_VERSION_MAJOR >= 3
std::optional<event> translate(const sf::Event& raw, desktop& system) {
    using from = sf::Event;
    using enum event_kind;
    if (const auto* pressed = raw.getIf<from::KeyPressed>()) {
        return key_event(*pressed, true, system);
    }
    if (const auto* released = raw.getIf<from::KeyReleased>()) {
        return key_event(*released, false, system);
    }
    if (const auto* text = raw.getIf<from::TextEntered>()) {
        return event{.kind = text_entered, .character = text->unicode};
    }
    if (const auto* moved = raw.getIf<from::MouseMoved>()) {
        return mouse_event(mouse_moved, moved->position);
    }
    if (const auto* pressed = raw.getIf<from::MouseButtonPressed>()) {
        return mouse_event(mouse_pressed, pressed->position, pressed->button);
    }
    if (const auto* released = raw.getIf<from::MouseButtonReleased>()) {
        return mouse_event(mouse_released, released->position, released->button);
    }
    if (const auto* turned = raw.getIf<from::MouseWheelScrolled>()) {
        return wheel_event(turned->position, turned->wheel, turned->delta);
    }
    return raw.is<from::MouseLeft>()     ? event{mouse_left}
           : raw.is<from::FocusGained>() ? event{focus_gained}
           : raw.is<from::FocusLost>()   ? event{focus_lost}
           : raw.is<from::Closed>()      ? event{closed}
                                         : std::optional<event>();
}
#else
std::optional<event> translate(const sf::Event& raw, desktop& system) {
    using enum event_kind;
    switch (raw.type) {
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
        return key_event(raw.key, raw.type == sf::Event::KeyPressed, system);
    case sf::Event::TextEntered:
        return event{.kind = text_entered, .character = raw.text.unicode};
    case sf::Event::MouseMoved:
        return mouse_event(mouse_moved, {raw.mouseMove.x, raw.mouseMove.y});
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        return mouse_event(raw.type == sf::Event::MouseButtonPressed ? mouse_pressed : mouse_released,
                           {raw.mouseButton.x, raw.mouseButton.y}, raw.mouseButton.button);
    case sf::Event::MouseWheelScrolled:
        return wheel_event({raw.mouseWheelScroll.x, raw.mouseWheelScroll.y}, raw.mouseWheelScroll.wheel,
                           raw.mouseWheelScroll.delta);
    case sf::Event::MouseLeft:
        return event{mouse_left};
    case sf::Event::GainedFocus:
        return event{focus_gained};
    case sf::Event::LostFocus:
        return event{focus_lost};
    case sf::Event::Closed:
        return event{closed};
    default:
        return std::nullopt;
    }
}
#endif

window_id number_of(auto handle) {
    if constexpr (std::is_pointer_v<decltype(handle)>) {
        return reinterpret_cast<window_id>(handle);
    } else {
        return handle;
    }
}

} // namespace

#if SFML_VERSION_MAJOR >= 3
bool resize(sf::Texture& texture, sf::Vector2u size) {
    return texture.resize(size);
}

bool resize(sf::RenderTexture& picture, sf::Vector2u size) {
    return picture.resize(size);
}

void update(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u corner) {
    texture.update(pixels, size, corner);
}

sf::Vector2u screen_size() {
    return sf::VideoMode::getDesktopMode().size;
}

void open(sf::RenderWindow& window, std::optional<sf::Vector2u> size, [[maybe_unused]] desktop& system) {
    window.create(size ? sf::VideoMode(*size) : sf::VideoMode::getDesktopMode(), "Vigil",
                  size ? sf::State::Windowed : sf::State::Fullscreen);
}

window_id id_of(const sf::RenderWindow& window) {
    return number_of(window.getNativeHandle());
}

void set_icon(sf::RenderWindow& window, const sf::Image& icon) {
    window.setIcon(icon);
}

std::unique_ptr<sf::Cursor> system_cursor(sf::Cursor::Type type) {
    auto made = sf::Cursor::createFromSystem(type);
    return made ? std::make_unique<sf::Cursor>(std::move(*made)) : nullptr;
}

std::optional<event> poll(sf::RenderWindow& window, desktop& system) {
    while (const auto raw = window.pollEvent()) {
        if (const auto known = translate(*raw, system)) {
            return known;
        }
    }
    return std::nullopt;
}
#else
bool resize(sf::Texture& texture, sf::Vector2u size) {
    return texture.create(size.x, size.y);
}

bool resize(sf::RenderTexture& picture, sf::Vector2u size) {
    return picture.create(size.x, size.y);
}

void update(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u corner) {
    texture.update(pixels, size.x, size.y, corner.x, corner.y);
}

sf::Vector2u screen_size() {
    return {sf::VideoMode::getDesktopMode().width, sf::VideoMode::getDesktopMode().height};
}

void open(sf::RenderWindow& window, std::optional<sf::Vector2u> size, [[maybe_unused]] desktop& system) {
    window.create(size ? sf::VideoMode(size->x, size->y) : sf::VideoMode::getDesktopMode(), "Vigil",
                  size ? sf::Style::Default : sf::Style::Fullscreen);
    // SFML 2.5 works out the top edge from the screen's width, which only a window manager corrects.
    const int spare_height = static_cast<int>(screen_size().y) - static_cast<int>(window.getSize().y);
    if (const sf::Vector2i place = window.getPosition(); size && place.y > std::max(spare_height, 0)) {
        window.setPosition({place.x, std::max(spare_height / 2, 0)});
    }
#if !VIGIL_SFML_HAS_SCAN_CODES
    system.watch_keys(id_of(window));
#endif
}

window_id id_of(const sf::RenderWindow& window) {
    return number_of(window.getSystemHandle());
}

void set_icon(sf::RenderWindow& window, const sf::Image& icon) {
    window.setIcon(icon.getSize().x, icon.getSize().y, icon.getPixelsPtr());
}

std::unique_ptr<sf::Cursor> system_cursor(sf::Cursor::Type type) {
    auto made = std::make_unique<sf::Cursor>();
    return made->loadFromSystem(type) ? std::move(made) : nullptr;
}

std::optional<event> poll(sf::RenderWindow& window, desktop& system) {
    for (sf::Event raw{}; window.pollEvent(raw);) {
        if (const auto known = translate(raw, system)) {

            return known;
        }
    }
    return std::nullopt;
}
#endif

} // namespace vigil::platform
