#include "game/tools/debugger.hpp"

#include "game/testing/capture.hpp"
#include "game/tools/gui/widgets.hpp"
#include "game/tools/layers/switches.hpp"
#include "game/tools/layers/world_layers.hpp"
#include "game/tools/panels/inspector.hpp"
#include "game/tools/panels/layout.hpp"
#include "game/tools/timeline/lanes.hpp"
#include "game/tools/timeline/transport.hpp"
#include "game/view/draw/tile_range.hpp"
#include "game/view/input/mouse.hpp"

#include <SFML/Window/Event.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

using key = sf::Keyboard;

/// Between the panels this shows about as much of a large map as the whole window did.
constexpr float overlay_zoom = 0.73F;

} // namespace

struct debugger::parts {
    parts(match::session& played, view::camera& lens) : session(played), camera(lens), inspected(played) {}

    panel_layout layout() const {
        return lay_out_panels(camera.window_size(), panel.tree().style() == tree_style::graph, switch_rows,
                              inspected.state().actors.size() - 1);
    }

    /// In tiles.
    std::optional<vec2> pointed_place() const {
        return pointer && layout().game.contains(*pointer) ? std::optional(camera.to_world(*pointer))
                                                           : std::nullopt;
    }

    world::actor_id npc_near(vec2 place) const {
        float nearest = std::max(0.55F, 10 / camera.pixels_per_tile());
        world::actor_id found = world::actor_id::nobody;
        for (std::size_t index = 1; index < inspected.state().actors.size(); ++index) {
            if (const float gap = distance(inspected.state().actors[index].position, place); gap < nearest) {
                nearest = gap;
                found = world::actor_at(index);
            }
        }
        return found;
    }

    void use_tool(sandbox_tool tool) {
        if (const std::optional<vec2> place = pointed_place()) {
            tools.use(tool, *place, inspected);
        }
    }

    void bring_selection_into_view() {
        if (inspected.has_selection() &&
            !layout().game.contains(camera.to_screen(inspected.state()[inspected.selected()].position))) {
            panel.set_watches_npc(true);
            camera.set_free(false);
        }
    }

    bool handle_time_key(const sf::Event::KeyEvent& pressed) {
        const world::tick stride = pressed.shift ? world::ticks_per_second : 1;
        switch (pressed.code) {
        case key::F5:
            session.set_paused(!session.paused());
            return true;
        case key::F6:
        case key::F7:
            inspected.step(pressed.code == key::F6 ? -stride : stride);
            return true;
        case key::F8:
            inspected.take_control();
            return true;
        case key::LBracket:
        case key::RBracket:
            shift_speed(session, pressed.code == key::LBracket ? -1 : 1);
            return true;
        case key::PageUp:
        case key::PageDown:
            inspected.seek_decision(pressed.code == key::PageUp ? -1 : 1);
            return true;
        case key::Home:
        case key::End:
            inspected.seek(pressed.code == key::Home ? session.first_tick() : session.last_tick());
            return true;
        default:
            return false;
        }
    }

    /// Ctrl also sneaks, so these are heard only while the Edit tab is open.
    bool handle_editing_key(const sf::Event::KeyEvent& pressed) {
        if (!pressed.control || panel.open_tab() != inspector_tab::edit) {
            return false;
        }
        if (pressed.code == key::Y || (pressed.code == key::Z && pressed.shift)) {
            editor.redo();
        } else if (pressed.code == key::Z) {
            editor.undo();
        } else if (pressed.code == key::S) {
            editor.save_all();
        } else {
            return false;
        }
        return true;
    }

    bool handle_key(const sf::Event::KeyEvent& pressed) {
        switch (pressed.code) {
        case key::Tab:
            if (!pressed.alt) {
                inspected.select_next(pressed.shift ? -1 : 1);
                bring_selection_into_view();
            }
            return true;
        case key::F3:
            panel.tree().toggle_style();
            return true;
        case key::F4:
            panel.set_watches_npc(!panel.watches_npc());
            camera.set_free(false);
            return true;
        case key::V:
            camera.set_free(!camera.is_free());
            return true;
        case key::T:
            use_tool(pressed.shift ? sandbox_tool::teleport_npc : sandbox_tool::teleport_player);
            return true;
        case key::N:
        case key::B:
            use_tool(pressed.code == key::N ? sandbox_tool::noise : sandbox_tool::spawn);
            return true;
        case key::Escape:
            return tools.disarm();
        default:
            return handle_editing_key(pressed) || handle_time_key(pressed) || notice_steering(pressed.code);
        }
    }

    /// Whoever moves the player wants to see the player, and to know why if nothing happens. The key stays
    /// the game's.
    bool notice_steering(key::Key code) {
        const bool steers = code == key::W || code == key::A || code == key::S || code == key::D ||
                            (code >= key::Left && code <= key::Down);
        if (steers && session.replaying()) {
            inspected.news().announce("This is the past. F8 takes control from here.", palette::warning);
        } else if (steers && !session.paused()) {
            panel.set_watches_npc(false);
        }
        return false;
    }

    bool handle_click(const sf::Event::MouseButtonEvent& click) {
        pointer = view::pixel_of(click);
        const std::optional<vec2> place = pointed_place();
        panning = click.button == sf::Mouse::Middle;
        if (!place || click.button != sf::Mouse::Left) {
            return panning;
        }
        if (const std::optional<sandbox_tool> tool = tools.armed()) {
            use_tool(*tool);
            return tools.disarm();
        }
        // A click on the selected NPC is left to the game, so that one can still fight it.
        const world::actor_id clicked = npc_near(*place);
        if (clicked == world::actor_id::nobody || clicked == inspected.selected()) {
            return session.paused();
        }
        inspected.select(clicked);
        return true;
    }

    void track_pointer(const sf::Event& event) {
        if (event.type == sf::Event::MouseMoved) {
            if (panning && pointer) {
                camera.pan(view::pixel_of(event.mouseMove) - *pointer);
            }
            pointer = view::pixel_of(event.mouseMove);
        } else if (event.type == sf::Event::MouseLeft && !panning) {
            pointer.reset();
        } else if (event.type == sf::Event::MouseButtonReleased || event.type == sf::Event::LostFocus) {
            panning = false;
        }
    }

    void set_visible(bool wanted) {
        if (std::exchange(visible, wanted) == wanted) {
            return;
        }
        camera.set_zoom(1);
        if (wanted) {
            const vec2 whole_map =
                view::bounds_of(inspected.played().level().map).size() * camera.pixels_per_tile();
            const vec2 room = layout().game.size();
            camera.set_zoom(
                std::clamp(std::min(room.x / whole_map.x, room.y / whole_map.y), overlay_zoom, 1.0F));
        } else {
            camera.set_free(false);
            session.set_speed(1);
            tools.disarm();
        }
    }

    void save_scenario() {
        try {
            const std::filesystem::path file = testing::save_as_scenario(session);
            const bool is_whole = session.inputs().commands().empty();
            inspected.news().announce(
                fmt::format("Saved as a scenario for “vigil test”{}:\n{}",
                            is_whole ? "" : ", without the sandbox's changes and the edits", file.string()),
                is_whole ? theme::accent : palette::warning);
        } catch (const std::exception& failure) {
            inspected.news().announce(std::string("No scenario was saved: ") + failure.what(),
                                      palette::warning);
        }
    }

    void draw_docks() {
        if (!inspected.has_selection()) {
            inspected.select_most_involved();
        }
        switch_rows = layer_switch_rows(layout().layers.size().x);
        const panel_layout places = layout();
        draw_layer_switches(layers, places.layers, pointed_place());
        // Time moves first, so that all else shows one tick.
        begin_panel("timeline", places.timeline,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        draw_transport(inspected);
        lanes.draw(inspected);
        ImGui::End();
        panel.draw(places.inspector);

        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        const bool is_past = session.replaying();
        outline_box(canvas, places.game, is_past ? faded(theme::accent, 0.8F) : theme::line, 0,
                    is_past ? px(3) : 1);
    }

    match::session& session;
    view::camera& camera;
    inspection inspected;
    tree_editor editor{inspected};
    sandbox tools;
    inspector panel{inspected, camera, editor, tools};
    timeline_lanes lanes;
    layer_set layers;
    world_layers world;

    bool visible = false;
    int switch_rows = 1;
    std::optional<vec2> pointer;
    bool panning = false;
    std::optional<box> notice_area;
};

debugger::debugger(match::session& session, view::camera& camera)
    : parts_(std::make_unique<parts>(session, camera)) {}

debugger::~debugger() = default;

bool debugger::visible() const {
    return parts_->visible;
}

void debugger::set_visible(bool visible) {
    parts_->set_visible(visible);
}

bool debugger::select(std::string_view npc_name) {
    const world::actor_id who = parts_->inspected.played().find(npc_name);
    if (who == world::actor_id::nobody || who == world::actor_id::player) {
        return false;
    }
    parts_->inspected.select(who);
    parts_->panel.set_watches_npc(true);
    return true;
}

bool debugger::handle(const sf::Event& event) {
    parts_->track_pointer(event);
    if (event.type == sf::Event::KeyPressed && event.key.code == key::F1) {
        set_visible(!visible());
        return true;
    }
    if (event.type == sf::Event::KeyPressed && event.key.code == key::F9) {
        parts_->save_scenario();
        return true;
    }
    if (!visible()) {
        return false;
    }
    switch (event.type) {
    case sf::Event::KeyPressed:
        return parts_->handle_key(event.key);
    case sf::Event::MouseButtonPressed:
        return parts_->handle_click(event.mouseButton);
    case sf::Event::MouseWheelScrolled:
        parts_->camera.zoom_at(parts_->camera.is_free() ? view::pixel_of(event.mouseWheelScroll)
                                                        : game_area().centre(),
                               std::pow(1.15F, event.mouseWheelScroll.delta));
        return true;
    default:
        return false;
    }
}

view::box debugger::game_area() const {
    return visible() ? parts_->layout().game : box{{}, parts_->camera.window_size()};
}

std::optional<vec2> debugger::camera_target() const {
    const inspection& inspected = parts_->inspected;
    if (!visible() || !parts_->panel.watches_npc() || !inspected.has_selection()) {
        return std::nullopt;
    }
    return inspected.state()[inspected.selected()].pose_at(parts_->session.blend()).position;
}

void debugger::draw_panels() {
    if (parts_->inspected.update()) {
        set_visible(true);
        parts_->bring_selection_into_view();
    }
    if (visible()) {
        parts_->draw_docks();
    }
    parts_->notice_area = parts_->inspected.news().draw(parts_->session, game_area());
    parts_->editor.draw_dialogs();
}

void debugger::draw_world(view::painter& painter, float blend) {
    if (!visible()) {
        return;
    }
    if (parts_->notice_area) {
        painter.labels.reserve(*parts_->notice_area);
    }
    const view::scene shown(parts_->inspected.played(), blend);
    parts_->world.draw(
        {painter, parts_->camera, shown, game_area(), parts_->inspected.selected(), parts_->pointed_place()},
        parts_->layers);
}

std::string debugger::summary() const {
    const inspection& inspected = parts_->inspected;
    const match::session& session = parts_->session;
    std::string line = visible() ? "shown" : "hidden";
    if (visible() && inspected.has_selection()) {
        line += fmt::format(", {} in {}", inspected.selected_name(),
                            active_branch_of(inspected.played(), inspected.selected()).outer);
    }
    if (session.paused()) {
        line += fmt::format(", {} at tick {}", inspected.is_at_breakpoint() ? "breakpoint" : "paused",
                            session.now());
    }
    return fmt::format("{}, reloads: {}{}", line, session.reload_count(),
                       session.problems().has_errors() ? ", files have errors" : "");
}

void debugger::request_close() {
    parts_->editor.request_close();
}

bool debugger::is_closing() const {
    return parts_->editor.is_closing();
}

bool debugger::may_close() {
    return parts_->editor.may_close();
}

} // namespace vigil::tools
