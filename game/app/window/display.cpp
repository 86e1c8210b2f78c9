#include "game/app/window/display.hpp"

#include "game/level/text.hpp"
#include "game/match/output_file.hpp"
#include "game/view/hud/emblem.hpp"

#include <SFML/System/Err.hpp>
#include <spdlog/spdlog.h>
#include <stb/stb_image_write.h>

#include <algorithm>

namespace vigil::app {
namespace {

sf::Vector2u parse_size(const std::string& text) {
    const auto [width, height] = level::pair_in(text, "xX").value_or(std::pair(0U, 0U));
    if (width < 320 || height < 240 || width > 8192 || height > 8192) {
        throw std::runtime_error(
            fmt::format("--size {}: give a width and a height from 320x240 to 8192x8192", text));
    }
    return {width, height};
}

/// Some mice and tablets pass for joysticks, with axes that never return to the middle.
bool is_from_false_gamepad(const sf::Event& event) {
    const bool is_joystick =
        event.type == sf::Event::JoystickMoved || event.type == sf::Event::JoystickButtonPressed;
    const unsigned id = event.type == sf::Event::JoystickMoved ? event.joystickMove.joystickId
                                                               : event.joystickButton.joystickId;
    return is_joystick && sf::Joystick::getButtonCount(id) < 8;
}

} // namespace

display::complaints::complaints() : replaced(sf::err().rdbuf(&text)) {}

display::complaints::~complaints() {
    sf::err().rdbuf(replaced);
}

std::string display::complaints::take() {
    std::string said = text.str();
    text.str({});
    if (!said.empty()) {
        said.pop_back();
        spdlog::debug("SFML: {}", said);
    }
    return said;
}

display::display(const window_options& options)
    : windowed_size_(parse_size(options.size)), full_screen_(options.full_screen),
      desktop_("`vigil sim` runs a level without one, `vigil replay --headless` a recording, "
               "and `xvfb-run` lends one for a screenshot") {
    arrow_.loadFromSystem(sf::Cursor::Arrow);
    crosshair_.loadFromSystem(sf::Cursor::Cross);
    if (options.screenshot.empty()) {
        open_window();
    } else if (!picture_.emplace().create(windowed_size_.x, windowed_size_.y) || !picture_->setActive()) {
        throw std::runtime_error("cannot draw with OpenGL: " + complaints_.take());
    }
}

void display::open_window() {
    if (!window_) {
        window_.emplace();
    }
    window_->create(full_screen_ ? sf::VideoMode::getDesktopMode()
                                 : sf::VideoMode(windowed_size_.x, windowed_size_.y),
                    "Vigil", full_screen_ ? sf::Style::Fullscreen : sf::Style::Default);
    if (!window_->setActive()) {
        throw std::runtime_error("cannot draw with OpenGL: " + complaints_.take());
    }
    // SFML 2.5 works out the top edge from the screen's width, which only a window manager corrects.
    const int spare_height =
        static_cast<int>(sf::VideoMode::getDesktopMode().height) - static_cast<int>(window_->getSize().y);
    if (const sf::Vector2i place = window_->getPosition();
        !full_screen_ && place.y > std::max(spare_height, 0)) {
        window_->setPosition({place.x, std::max(spare_height / 2, 0)});
    }
    window_->setMouseCursorGrabbed(false);
    window_->setVerticalSyncEnabled(true);
    // With vertical sync the monitor sets the pace. Without it, more frames than steps would only make heat.
    frames_per_second_ = complaints_.take().find("vertical sync") == std::string::npos ? 240 : 60;
    title_.clear();
    aiming_ = false;
    show_icon();
}

void display::show_icon() {
    if (icon_.getSize().x > 0) {
        window_->setIcon(icon_.getSize().x, icon_.getSize().y, icon_.getPixelsPtr());
    }
}

void display::paint_icon(view::canvas& shapes) {
    constexpr int side = 64;
    sf::RenderTexture sheet;
    sheet.create(side, side);
    sheet.clear(sf::Color::Transparent);
    view::draw_emblem(shapes, {{}, {side, side}});
    shapes.flush(sheet);
    sheet.display();
    icon_ = sheet.getTexture().copyToImage();
    show_icon();
}

void display::set_aiming(bool aiming) {
    if (std::exchange(aiming_, aiming) != aiming) {
        window_->setMouseCursor(aiming ? crosshair_ : arrow_);
    }
}

bool display::repeats_a_switch(const sf::Event& event) {
    using key = sf::Keyboard;
    constexpr std::array switches{key::Escape, key::Enter, key::P,  key::M,   key::F1,
                                  key::F2,     key::F5,    key::F9, key::F11, key::F12};
    if (event.type == sf::Event::KeyReleased || event.type == sf::Event::LostFocus) {
        last_pressed_ = key::Unknown;
    }
    return event.type == sf::Event::KeyPressed &&
           std::exchange(last_pressed_, event.key.code) == event.key.code &&
           std::find(switches.begin(), switches.end(), event.key.code) != switches.end();
}

sf::RenderTarget& display::target() {
    return window_ ? static_cast<sf::RenderTarget&>(*window_) : *picture_;
}

vec2 display::size() {
    const sf::Vector2f pixels(target().getSize());
    target().setView(sf::View({0, 0, pixels.x, pixels.y}));
    return {pixels.x, pixels.y};
}

std::optional<sf::Event> display::next_event() {
    for (sf::Event event{}; window_->pollEvent(event);) {
        if (!is_from_false_gamepad(event) && !repeats_a_switch(event)) {
            return event;
        }
    }
    return std::nullopt;
}

void display::toggle_full_screen() {
    if (!full_screen_) {
        windowed_size_ = window_->getSize();
    }
    full_screen_ = !full_screen_;
    // Its release may go to the window that is closing.
    last_pressed_ = sf::Keyboard::Unknown;
    open_window();
}

void display::set_title(const std::string& level_name) {
    const std::string title = level_name.empty() ? "Vigil" : "Vigil: " + level_name;
    if (window_ && title != title_) {
        title_ = title;
        window_->setTitle(sf::String::fromUtf8(title.begin(), title.end()));
    }
}

void display::save(const std::filesystem::path& file) {
    sf::Texture copy;
    if (window_) {
        copy.create(window_->getSize().x, window_->getSize().y);
        copy.update(*window_);
    } else {
        picture_->display();
    }
    const sf::Image image = (window_ ? copy : picture_->getTexture()).copyToImage();
    // SFML's own saving reports success on a full disk.
    const auto append = [](void* bytes, void* more, int count) {
        static_cast<std::string*>(bytes)->append(static_cast<const char*>(more),
                                                 static_cast<std::size_t>(count));
    };
    std::vector<sf::Uint8> opaque;
    for (std::size_t pixel = 0; pixel < std::size_t{image.getSize().x} * image.getSize().y; ++pixel) {
        opaque.insert(opaque.end(), image.getPixelsPtr() + 4 * pixel, image.getPixelsPtr() + 4 * pixel + 3);
    }
    std::string bytes;
    const sf::Vector2i extent(image.getSize());
    stbi_write_png_to_func(append, &bytes, extent.x, extent.y, 3, opaque.data(), 0);
    json::write_output(file, match::outputs::png, bytes);
}

void display::present(bool idle) {
    complaints_.take();
    window_->setFramerateLimit(idle ? 20 : frames_per_second_);
    window_->display();
}

} // namespace vigil::app
