#include "game/tools/level_editor/workbench.hpp"

#include "game/level/angles.hpp"

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr std::string_view pointer_gesture = "pointer";
constexpr float handle_distance = 0.95F;
constexpr float handle_radius = 0.38F;
constexpr float turn_step = 15;

vec2 snapped(vec2 point, bool fine) {
    const float steps = fine ? 4 : 1;
    return vec2{std::floor(point.x * steps + 0.5F), std::floor(point.y * steps + 0.5F)} / steps;
}

/// With no diagonal gaps, however far the pointer jumped.
std::vector<level::cell> cells_along(level::cell from, level::cell to) {
    const level::cell span = to - from;
    const int across = std::abs(span.x);
    const int down = std::abs(span.y);
    std::vector<level::cell> cells{from};
    for (long x = 0, y = 0; x < across || y < down;) {
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            ++x;
            from.x += span.x > 0 ? 1 : -1;
        } else {
            ++y;
            from.y += span.y > 0 ? 1 : -1;
        }
        cells.push_back(from);
    }
    return cells;
}

} // namespace

std::optional<vec2> turn_handle(const level::definition& level, const level_part& part) {
    const auto at = position_of(level, part);
    const auto heading = heading_of(level, part);
    return at && heading ? std::optional(*at + direction_of(*heading) * handle_distance) : std::nullopt;
}

void level_workbench::use_tool(editor_tool tool) {
    release();
    tool_ = tool;
    refusal_ = {};
}

void level_workbench::use_brush(level::tile brush) {
    use_tool(editor_tool::paint);
    brush_ = brush;
}

void level_workbench::use_npc_type(std::string type) {
    use_tool(editor_tool::npc);
    npc_type_ = std::move(type);
}

void level_workbench::use_thing_type(std::string type) {
    use_tool(editor_tool::thing);
    thing_type_ = std::move(type);
}

level_part level_workbench::selected() const {
    return exists(draft_.level(), selected_) ? selected_ : level_part{};
}

void level_workbench::begin(motion does, vec2 point, bool shift) {
    gesture_ = gesture{does, draft_.root(), draft_.level(), selected(), point, point, brush_, shift};
}

void level_workbench::begin_painting(vec2 point, level::tile paint, bool shift) {
    begin(shift ? motion::rectangle : motion::stroke, point, shift);
    gesture_->paint = paint;
    drag(point);
}

void level_workbench::extend_route(vec2 point, bool shift) {
    const level_part under = part_at(draft_.level(), point, selected());
    if (!selected().has_npc()) {
        selected_ = under.has_npc() ? under : selected_;
        refusal_ = under.has_npc() ? "" : "Click an NPC first: the route is for it.";
        return;
    }
    level_edit change = draft_.edit();
    selected_ = change.add_waypoint(selected(), snapped(point, shift));
    draft_.commit(change, pointer_gesture);
    begin(motion::turn, snapped(point, shift), shift);
}

void level_workbench::link(vec2 point) {
    level_part under = part_at(draft_.level(), point, {});
    if (under.is == level_part::kind::tile) {
        level_edit listing = draft_.edit();
        under = listing.list_tile(under.at);
        draft_.commit(listing, pointer_gesture);
    }
    if (under.is != level_part::kind::thing) {
        selected_ = {};
        refusal_ = "Click a thing, such as a switch, and then each that it works.";
    } else if (selected().is != level_part::kind::thing || selected() == under) {
        selected_ = under;
    } else {
        level_edit change = draft_.edit();
        change.toggle_link(selected().item, under.item);
        draft_.commit(change, pointer_gesture);
    }
}

void level_workbench::press(vec2 point, bool shift) {
    release();
    refusal_ = {};
    const vec2 spot = snapped(point, shift);
    level_edit change = draft_.edit();
    if (tool_ == editor_tool::select) {
        const auto handle = turn_handle(draft_.level(), selected());
        const bool turns = handle && distance(*handle, point) < handle_radius;
        selected_ = turns ? selected_ : part_at(draft_.level(), point, selected());
        begin(turns ? motion::turn : motion::move, point, shift);
    } else if (tool_ == editor_tool::paint) {
        begin_painting(point, brush_, shift);
    } else if (!draft_.level().map.contains(level::cell_at(point))) {
        refusal_ = "That is outside the map.";
    } else if (tool_ == editor_tool::route) {
        extend_route(point, shift);
    } else if (tool_ == editor_tool::link) {
        link(point);
    } else if (tool_ == editor_tool::area) {
        begin(motion::area, point, shift);
        drag(point);
    } else if (tool_ == editor_tool::place) {
        refusal_ =
            change.add_place(level::cell_at(point)) ? "" : "A place needs plain ground and a free letter.";
        selected_ = level_part::of_tile(level::cell_at(point));
        draft_.commit(change);
    } else {
        selected_ = tool_ == editor_tool::npc     ? change.add_npc(npc_type_, spot)
                    : tool_ == editor_tool::thing ? change.add_thing(thing_type_, spot)
                                                  : change.move(level_part::the_player(), spot);
        draft_.commit(change, pointer_gesture);
        begin(motion::turn, spot, shift);
    }
}

void level_workbench::drag(vec2 point) {
    if (!gesture_) {
        return;
    }
    gesture& now = *gesture_;
    level_edit change = now.does == motion::stroke ? draft_.edit() : level_edit(now.root, now.before);
    // A click that slips a little is still a click.
    now.has_moved |= distance(point, now.start) > (now.does == motion::turn ? 0.75F : 0.2F);
    const auto centre = position_of(now.before, now.part);
    if (now.does == motion::stroke) {
        for (const level::cell at : cells_along(level::cell_at(now.last), level::cell_at(point))) {
            change.fill(at, at, now.paint);
        }
    } else if (now.does == motion::rectangle) {
        change.fill(level::cell_at(now.start), level::cell_at(point), now.paint);
    } else if (now.does == motion::area) {
        selected_ = change.add_area(level::cell_at(now.start), level::cell_at(point));
    } else if (centre && now.does == motion::move && now.part.is == level_part::kind::area) {
        change.move(now.part, *centre + snapped(point, false) - snapped(now.start, false));
    } else if (now.does == motion::move && now.has_moved) {
        selected_ = change.move(now.part, snapped(point, now.fine));
    } else if (centre && now.does == motion::turn && (now.has_moved || tool_ == editor_tool::select)) {
        change.turn(now.part, turn_step * std::round(to_degrees(angle_of(point - *centre)) / turn_step));
    }
    now.last = point;
    draft_.commit(change, pointer_gesture);
}

void level_workbench::release() {
    gesture_.reset();
    draft_.end_gesture();
}

void level_workbench::press_to_erase(vec2 point, bool shift) {
    release();
    if (tool_ == editor_tool::paint) {
        begin_painting(point, level::tile::floor, shift);
    } else if (const level_part under = part_at(draft_.level(), point, selected()); under != level_part{}) {
        selected_ = under;
        remove_selected();
    }
}

void level_workbench::turn_selected(float degrees) {
    release();
    level_edit change = draft_.edit();
    change.turn(selected(), to_degrees(heading_of(draft_.level(), selected()).value_or(0)) + degrees);
    draft_.commit(change);
}

void level_workbench::remove_selected() {
    release();
    const level_part removed = selected();
    refusal_ =
        removed.is == level_part::kind::player ? "A level needs the player's start. Drag it instead." : "";
    level_edit change = draft_.edit();
    change.remove(removed);
    draft_.commit(change);
    selected_ = removed.is == level_part::kind::waypoint ? level_part::of_npc(removed.npc) : level_part{};
}

void level_workbench::copy_selected() {
    release();
    const bool is_thing = selected().is == level_part::kind::thing;
    const level_part original = is_thing ? selected() : level_part::of_npc(selected().npc);
    if (const auto at = position_of(draft_.level(), original); at && (is_thing || selected().has_npc())) {
        const bool room_on_right =
            level::is_walkable(draft_.level().map.at(level::cell_at(*at + vec2{1, 0})));
        level_edit change = draft_.edit();
        const vec2 beside = *at + vec2{room_on_right ? 1.0F : -1.0F, 0};
        selected_ =
            is_thing ? change.copy_thing(original.item, beside) : change.copy_npc(original.npc, beside);
        draft_.commit(change);
    }
}

void level_workbench::undo() {
    release();
    draft_.undo();
    // Drawing a route goes on from the NPC when its newest waypoint is undone.
    if (selected_.is == level_part::kind::waypoint && !exists(draft_.level(), selected_)) {
        selected_ = level_part::of_npc(selected_.npc);
    }
}

void level_workbench::redo() {
    release();
    draft_.redo();
}

} // namespace vigil::tools
