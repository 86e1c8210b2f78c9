#include "game/tools/level_editor/controls.hpp"

#include "game/tools/level_editor/tool_table.hpp"
#include "game/view/input/mouse.hpp"

#include <utility>

namespace vigil::tools {
namespace {

using key_code = sf::Keyboard;

constexpr float pan_pixels = 60;
constexpr float zoom_step = 1.15F;
constexpr float key_turn = 45;

bool is_shift(key_code::Key code) {
    return code == key_code::LShift || code == key_code::RShift;
}

vec2 pan_of(key_code::Key code) {
    const auto is = [&](key_code::Key arrow, key_code::Key letter) {
        return code == arrow || code == letter ? pan_pixels : 0;
    };
    return {is(key_code::Left, key_code::A) - is(key_code::Right, key_code::D),
            is(key_code::Up, key_code::W) - is(key_code::Down, key_code::S)};
}

editor_command press_with_control(const sf::Event::KeyEvent& key, level_workbench& bench) {
    if (key.code == key_code::Z && !key.shift) {
        bench.undo();
    } else if (key.code == key_code::Y || key.code == key_code::Z) {
        bench.redo();
    } else if (key.code == key_code::D) {
        bench.copy_selected();
    }
    return key.code == key_code::S   ? editor_command::save
           : key.code == key_code::N ? editor_command::new_level
                                     : editor_command::none;
}

void pick_tool(key_code::Key code, level_workbench& bench) {
    if (code >= key_code::Num0 && code <= key_code::Num9) {
        bench.use_brush(static_cast<level::tile>(code == key_code::Num0 ? 10 : code - key_code::Num0));
    }
    for (const tool_declaration& each : tool_declarations) {
        if (code == key_code::A + (each.key - 'A')) {
            bench.use_tool(each.tool);
        }
    }
}

} // namespace

std::optional<vec2> editor_controls::pointer() const {
    const bool over_map = editor_panels::map_area(camera_.window_size()).contains(pixel_);
    return over_map ? std::optional(camera_.to_world(pixel_)) : std::nullopt;
}

editor_command editor_controls::press_key(const sf::Event::KeyEvent& key, level_workbench& bench) {
    shift_ = key.shift || is_shift(key.code);
    if (key.control) {
        return press_with_control(key, bench);
    }
    switch (key.code) {
    case key_code::F2:
        return editor_command::play;
    case key_code::Home:
        return editor_command::fit;
    case key_code::Escape:
        bench.select(bench.tool() == editor_tool::select ? level_part{} : bench.selected());
        bench.use_tool(editor_tool::select);
        break;
    case key_code::Delete:
    case key_code::Backspace:
        bench.remove_selected();
        break;
    case key_code::Q:
    case key_code::E:
        bench.turn_selected(key.code == key_code::E ? key_turn : -key_turn);
        break;
    default:
        camera_.pan(pan_of(key.code));
        pick_tool(key.code, bench);
        break;
    }
    return editor_command::none;
}

void editor_controls::press_button(sf::Mouse::Button button, level_workbench& bench) {
    if (button == sf::Mouse::Left) {
        bench.press(camera_.to_world(pixel_), shift_);
    } else if (button == sf::Mouse::Right) {
        bench.press_to_erase(camera_.to_world(pixel_), shift_);
    }
    panning_ = button == sf::Mouse::Middle;
}

editor_command editor_controls::handle(const sf::Event& event, level_workbench& bench) {
    switch (event.type) {
    case sf::Event::KeyPressed:
        return press_key(event.key, bench);
    case sf::Event::KeyReleased:
        shift_ = shift_ && !is_shift(event.key.code);
        break;
    case sf::Event::MouseButtonPressed:
        pixel_ = view::pixel_of(event.mouseButton);
        press_button(event.mouseButton.button, bench);
        break;
    case sf::Event::MouseMoved: {
        const vec2 previous = std::exchange(pixel_, view::pixel_of(event.mouseMove));
        if (panning_) {
            camera_.pan(pixel_ - previous);
        } else {
            bench.drag(camera_.to_world(pixel_));
        }
        break;
    }
    case sf::Event::MouseWheelScrolled:
        camera_.zoom_at(view::pixel_of(event.mouseWheelScroll),
                        std::pow(zoom_step, event.mouseWheelScroll.delta));
        break;
    case sf::Event::LostFocus:
        shift_ = false;
        [[fallthrough]];
    case sf::Event::MouseButtonReleased:
        panning_ = false;
        bench.release();
        break;
    default:
        break;
    }
    return editor_command::none;
}

} // namespace vigil::tools
