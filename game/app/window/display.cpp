#include "game/app/window/display.hpp"

#include "game/level/text.hpp"
#include "game/match/output_file.hpp"
#include "game/platform/system.hpp"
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

/// A window has the same size to the eye on a dense screen, as far as it fits.
sf::Vector2u usual_size(float scale) {
    const sf::Vector2f usual(1280, 720);
    const sf::Vector2f room = sf::Vector2f(platform::screen_size()) * 0.9F;
    return sf::Vector2u(usual * std::max(1.F, std::min({scale, room.x / usual.x, room.y / usual.y})));
}

/// A held key repeats, which suits typing and stepping but would make a menu or the overlay flicker.
bool is_switch(platform::key pressed) {
    using platform::key;
    constexpr std::array switches{key::escape, key::enter, key::f1,  key::f2,
                                  key::f5,     key::f9,    key::f11, key::f12};
    return std::ranges::count(switches, pressed) > 0;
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
    : windowed_size_(options.size.empty() ? sf::Vector2u() : parse_size(options.size)),
      desktop_("`vigil sim` runs a level without one, `vigil replay --headless` a recording, "
               "and `xvfb-run` lends one for a screenshot"),
      full_screen_(options.full_screen), arrow_(platform::system_cursor(sf::Cursor::Type::Arrow)),
      crosshair_(platform::system_cursor(sf::Cursor::Type::Cross)) {
    if (options.size.empty()) {
        windowed_size_ = usual_size(options.screenshot.empty() ? desktop_.scale() : 1);
    }
    if (options.screenshot.empty()) {
        platform::leave_own_console();
        open_window();
        pads_.emplace();
    } else if (!platform::resize(picture_.emplace(), windowed_size_) || !picture_->setActive()) {
        throw std::runtime_error("cannot draw with OpenGL: " + complaints_.take());
    }
}

void display::open_window() {
    if (!window_) {
        window_.emplace();
    }
    platform::open(*window_, full_screen_ ? std::nullopt : std::optional(windowed_size_), desktop_);
    if (!window_->setActive()) {
        throw std::runtime_error("cannot draw with OpenGL: " + complaints_.take());
    }
    platform::desktop::send_only_true_releases();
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
        platform::set_icon(*window_, icon_);
    }
}

void display::paint_icon(view::canvas& shapes) {
    constexpr int side = 64;
    sf::RenderTexture sheet;
    if (!platform::resize(sheet, {side, side})) {
        return;
    }
    sheet.clear(sf::Color::Transparent);
    view::draw_emblem(shapes, {{}, {side, side}});
    shapes.flush(sheet);
    sheet.display();
    icon_ = sheet.getTexture().copyToImage();
    show_icon();
}

void display::set_aiming(bool aiming) {
    if (std::exchange(aiming_, aiming) != aiming && crosshair_ && arrow_) {
        window_->setMouseCursor(aiming ? *crosshair_ : *arrow_);
    }
}

sf::RenderTarget& display::target() {
    return window_ ? static_cast<sf::RenderTarget&>(*window_) : *picture_;
}

vec2 display::size() {
    const sf::Vector2f pixels(target().getSize());
    target().setView(sf::View(pixels / 2.F, pixels));
    return {pixels.x, pixels.y};
}

std::optional<platform::event> display::next_event() {
    using enum platform::event_kind;
    while (auto event = platform::poll(*window_, desktop_)) {
        if (event->kind == key_released || event->kind == focus_lost) {
            last_pressed_ = platform::key::none;
        }
        event->repeats =
            event->kind == key_pressed && std::exchange(last_pressed_, event->position) == event->position;
        if (!event->repeats || !is_switch(event->code)) {
            return event;
        }
    }
    while (const auto event = pads_->poll()) {
        if (!event->is_press() || window_->hasFocus()) {
            return event;
        }
    }
    return std::nullopt;
}

platform::key_labels display::key_labels() const {
    platform::key_labels labels;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const auto each = static_cast<platform::key>(index);
        labels[index] = is_on_pad(each) && pads_ ? pads_->label_of(each) : platform::key_names[index];
    }
    // Keys show their digits whatever they type unshifted, and Latin letters beside those of other scripts.
    for (std::size_t code = platform::typing_keys.find('-'); code < platform::typing_keys.size(); ++code) {
        const char32_t typed = desktop_.typed_by(code);
        if (platform::typing_keys[code] != ' ' && typed > ' ' && typed <= 0xff) {
            const bool is_small = (typed >= 'a' && typed <= 'z') || (typed >= U'à' && typed <= U'þ');
            const auto printed = sf::String(platform::code_point{is_small ? typed - 32 : typed}).toUtf8();
            labels[index_of(platform::key_typing(platform::typing_keys[code]))].assign(printed.begin(),
                                                                                       printed.end());
        }
    }
    return labels;
}

void display::toggle_full_screen() {
    if (!full_screen_) {
        windowed_size_ = window_->getSize();
    }
    full_screen_ = !full_screen_;
    // Its release may go to the window that is closing.
    last_pressed_ = platform::key::none;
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
        if (!platform::resize(copy, window_->getSize())) {
            throw std::runtime_error("cannot copy the window: " + complaints_.take());
        }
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
    std::vector<std::uint8_t> opaque;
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
