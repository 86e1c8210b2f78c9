#include "game/tools/level_editor/controls.hpp"

#include "game/tools/level_editor/tool_table.hpp"

#include <utility>

namespace vigil::tools {
namespace {

using key_code = platform::key;

constexpr float pan_pixels = 60;
constexpr float zoom_step = 1.15F;
constexpr float key_turn = 45;

bool is_shift(key_code code) {
    return code == key_code::left_shift || code == key_code::right_shift;
}

vec2 pan_of(key_code code) {
    const auto is = [&](key_code arrow, key_code letter) {
        return code == arrow || code == letter ? pan_pixels : 0;
    };
    return {is(key_code::left, key_code::a) - is(key_code::right, key_code::d),
            is(key_code::up, key_code::w) - is(key_code::down, key_code::s)};
}

editor_command press_with_control(const platform::event& key, level_workbench& bench) {
    if (key.code == key_code::z && !key.shift) {
        bench.undo();
    } else if (key.code == key_code::y || key.code == key_code::z) {
        bench.redo();
    } else if (key.code == key_code::d) {
        bench.copy_selected();
    }
    return key.code == key_code::s   ? editor_command::save
           : key.code == key_code::n ? editor_command::new_level
                                     : editor_command::none;
}

void pick_tool(const platform::event& key, level_workbench& bench) {
    if (key.position >= key_code::digit_0 && key.position <= key_code::digit_9) {
        const std::size_t digit = index_of(key.position) - index_of(key_code::digit_0);
        bench.use_brush(static_cast<level::tile>(digit == 0 ? 10 : digit));
    }
    for (const tool_declaration& each : tool_declarations) {
        if (key.code == platform::key_typing(each.key)) {
            bench.use_tool(each.tool);
        }
    }
}

} // namespace

std::optional<vec2> editor_controls::pointer() const {
    const bool over_map = editor_panels::map_area(camera_.window_size()).contains(pixel_);
    return over_map ? std::optional(camera_.to_world(pixel_)) : std::nullopt;
}

editor_command editor_controls::press_key(const platform::event& key, level_workbench& bench) {
    shift_ = key.shift || is_shift(key.code);
    if (key.control) {
        return press_with_control(key, bench);
    }
    switch (key.code) {
    case key_code::f2:
        return editor_command::play;
    case key_code::home:
        return editor_command::fit;
    case key_code::escape:
        bench.select(bench.tool() == editor_tool::select ? level_part{} : bench.selected());
        bench.use_tool(editor_tool::select);
        break;
    case key_code::del:
    case key_code::backspace:
        bench.remove_selected();
        break;
    case key_code::q:
    case key_code::e:
        bench.turn_selected(key.code == key_code::e ? key_turn : -key_turn);
        break;
    default:
        if (const vec2 pan = pan_of(key.position); pan != vec2{}) {
            camera_.pan(pan);
        } else {
            pick_tool(key, bench);
        }
        break;
    }
    return editor_command::none;
}

void editor_controls::press_button(platform::key button, level_workbench& bench) {
    if (button == platform::key::mouse_left) {
        bench.press(camera_.to_world(pixel_), shift_);
    } else if (button == platform::key::mouse_right) {
        bench.press_to_erase(camera_.to_world(pixel_), shift_);
    }
    panning_ = button == platform::key::mouse_middle;
}

editor_command editor_controls::handle(const platform::event& event, level_workbench& bench) {
    switch (event.kind) {
    case platform::event_kind::key_pressed:
        return press_key(event, bench);
    case platform::event_kind::key_released:
        shift_ = shift_ && !is_shift(event.code);
        break;
    case platform::event_kind::mouse_pressed:
        pixel_ = event.pixel;
        press_button(event.code, bench);
        break;
    case platform::event_kind::mouse_moved: {
        const vec2 previous = std::exchange(pixel_, event.pixel);
        if (panning_) {
            camera_.pan(pixel_ - previous);
        } else {
            bench.drag(camera_.to_world(pixel_));
        }
        break;
    }
    case platform::event_kind::wheel_turned:
        camera_.zoom_at(event.pixel, std::pow(zoom_step, event.amount.y));
        break;
    case platform::event_kind::focus_lost:
        shift_ = false;
        [[fallthrough]];
    case platform::event_kind::mouse_released:
        panning_ = false;
        bench.release();
        break;
    default:
        break;
    }
    return editor_command::none;
}

} // namespace vigil::tools
