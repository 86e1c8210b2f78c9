#include "game/tools/overlay/overlay.hpp"

#include "game/npc/system.hpp"
#include "game/testing/capture.hpp"
#include "game/tools/gui/widgets.hpp"
#include "game/tools/overlay/ghosts.hpp"
#include "game/tools/overlay/help.hpp"
#include "game/tools/overlay/layers/switches.hpp"
#include "game/tools/overlay/layers/world_layers.hpp"
#include "game/tools/overlay/layout.hpp"
#include "game/tools/overlay/match_panels.hpp"
#include "game/tools/overlay/match_target.hpp"
#include "game/tools/overlay/match_trees.hpp"
#include "game/tools/overlay/notices.hpp"
#include "game/tools/overlay/panel_keys.hpp"
#include "game/tools/overlay/sandbox.hpp"
#include "game/view/actors/scene.hpp"

#include "game/tools/overlay/transport.hpp"
#include "game/view/draw/tile_range.hpp"

#include <vigil/ui/timeline.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

using key = platform::key;

/// Between the panels this shows about as much of a large map as the whole window did.
constexpr float overlay_zoom = 0.73F;

} // namespace

struct overlay::parts {
    parts(match::session& played, view::camera& lens) : session(played), camera(lens) {
        panel.describe_agent = [this](float room) {
            if (describe_actor(session.current(), selected(), room, watches_npc)) {
                watches_npc = !watches_npc;
                camera.set_free(false);
            }
        };
        panel.add_banner = [this] {
            draw_outdated_notice(session);
            if (!panel.is_editing() && draw_comparison(session, focus)) {
                bring_selection_into_view();
            }
        };
        panel.add_tab({"Sandbox", [this] { tools.draw(selected(), camera); }});
        panel.add_tab({"Help", draw_help, 0.66F});
    }

    const world::state& state() const { return session.current().state(); }
    /// Nobody, too, for the director.
    world::actor_id selected() const { return target.actor_of(focus.selected()); }

    panel_layout layout() const {
        const panel_width width = panel.is_editing()                   ? panel_width::editor
                                  : panel.style() == tree_style::graph ? panel_width::graph
                                                                       : panel_width::outline;
        return lay_out_panels(camera.window_size(), width, switch_rows, target.agents().size());
    }

    /// In tiles.
    std::optional<vec2> pointed_place() const {
        return pointer && layout().game.contains(*pointer) ? std::optional(camera.to_world(*pointer))
                                                           : std::nullopt;
    }

    world::actor_id npc_near(vec2 place) const {
        float nearest = std::max(0.55F, 10 / camera.pixels_per_tile());
        world::actor_id found = world::actor_id::nobody;
        for (std::size_t index = 1; index < state().actors.size(); ++index) {
            if (const float gap = distance(state().actors[index].position, place);
                gap < nearest && !state().actors[index].removed) {
                nearest = gap;
                found = world::actor_at(index);
            }
        }
        return found;
    }

    void use_tool(sandbox_tool tool) {
        const std::optional<vec2> place = pointed_place();
        if (place && !tools.use(tool, *place, selected())) {
            news.announce("There is no open floor there.", palette::warning);
        } else if (place && tool == sandbox_tool::spawn) {
            focus.select(npc::entity_of(world::actor_at(state().actors.size() - 1)));
        }
        // Spawning a new type loads it, which is no news.
        reloads_seen = session.reload_count();
    }

    void bring_selection_into_view() {
        if (selected() != world::actor_id::nobody &&
            !layout().game.contains(camera.to_screen(state()[selected()].position))) {
            watches_npc = true;
            camera.set_free(false);
        }
    }

    /// Ctrl also sneaks, so these are heard only while the tree editor is open.
    bool handle_editing_key(const platform::event& pressed) {
        if (!pressed.control || !panel.is_editing()) {
            return false;
        }
        if (pressed.code == key::y || (pressed.code == key::z && pressed.shift)) {
            editor.redo();
        } else if (pressed.code == key::z) {
            editor.undo();
        } else if (pressed.code == key::s) {
            editor.save_all();
        } else {
            return false;
        }
        reloads_seen = session.reload_count();
        return true;
    }

    bool handle_key(const platform::event& pressed) {
        switch (pressed.code) {
        case key::f8:
            take_control(session);
            return true;
        case key::left_bracket:
        case key::right_bracket:
            shift_speed(session, pressed.code == key::left_bracket ? -1 : 1);
            return true;
        case key::tab:
            handle_panel_key(pressed, focus, panel);
            bring_selection_into_view();
            return true;
        case key::f4:
            watches_npc = !watches_npc;
            camera.set_free(false);
            return true;
        case key::v:
            camera.set_free(!camera.is_free());
            return true;
        case key::t:
            use_tool(pressed.shift ? sandbox_tool::teleport_npc : sandbox_tool::teleport_player);
            return true;
        case key::n:
        case key::b:
            use_tool(pressed.code == key::n ? sandbox_tool::noise : sandbox_tool::spawn);
            return true;
        case key::escape:
            return tools.disarm();
        default:
            return handle_editing_key(pressed) || handle_panel_key(pressed, focus, panel) ||
                   notice_steering(pressed.position);
        }
    }

    /// Whoever moves the player wants to see the player, and to know why if nothing happens. The key stays
    /// the game's.
    bool notice_steering(key code) {
        const bool steers = code == key::w || code == key::a || code == key::s || code == key::d ||
                            (code >= key::left && code <= key::down);
        if (steers && session.replaying()) {
            news.announce("This is the past. F8 takes control from here.", palette::warning);
        } else if (steers && !session.paused()) {
            watches_npc = false;
        }
        return false;
    }

    bool handle_click(const platform::event& click) {
        pointer = click.pixel;
        const std::optional<vec2> place = pointed_place();
        panning = click.code == platform::key::mouse_middle;
        if (!place || click.code != platform::key::mouse_left) {
            return panning;
        }
        if (const std::optional<sandbox_tool> tool = tools.armed()) {
            use_tool(*tool);
            return tools.disarm();
        }
        // A click on the selected NPC is left to the game, so that one can still fight it.
        const world::actor_id clicked = npc_near(*place);
        if (clicked == world::actor_id::nobody || clicked == selected()) {
            return session.paused();
        }
        focus.select(npc::entity_of(clicked));
        return true;
    }

    void track_pointer(const platform::event& event) {
        if (event.kind == platform::event_kind::mouse_moved) {
            if (panning && pointer) {
                camera.pan(event.pixel - *pointer);
            }
            pointer = event.pixel;
        } else if (event.kind == platform::event_kind::mouse_left && !panning) {
            pointer.reset();
        } else if (event.kind == platform::event_kind::mouse_released ||
                   event.kind == platform::event_kind::focus_lost) {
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
                view::bounds_of(session.current().level().map).size() * camera.pixels_per_tile();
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
            news.announce(fmt::format("Saved as a scenario for “vigil test”{}:\n{}",
                                      is_whole ? "" : ", without the sandbox's changes and the edits",
                                      file.string()),
                          is_whole ? theme::accent : palette::warning);
        } catch (const std::exception& failure) {
            news.announce(std::string("No scenario was saved: ") + failure.what(), palette::warning);
        }
    }

    void announce_reloads() {
        if (reloads_seen == session.reload_count()) {
            return;
        }
        const auto& problems = session.problems().all();
        if (problems.empty() || session.problems().has_errors()) {
            news.announce("Reloaded");
        } else {
            news.announce("Reloaded, with a warning: " + problems.front().cause, palette::warning);
        }
    }

    void draw_docks() {
        if (!focus.has_selection()) {
            const auto& failures = session.failures();
            const bool names_an_npc =
                !failures.empty() && target.tree_of(npc::entity_of(failures.front().who)) != nullptr;
            focus.select(names_an_npc ? npc::entity_of(failures.front().who) : target.most_involved());
        }
        switch_rows = layer_switch_rows(layout().layers.size().x);
        const panel_layout places = layout();
        draw_layer_switches(layers, places.layers, pointed_place());
        // Time moves first, so that all else shows one tick.
        begin_panel("timeline", places.timeline,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        draw_transport(focus, session);
        lanes.draw(focus, timeline_flags(session));
        ImGui::End();
        begin_panel("agent", places.agent, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        panel.draw();
        ImGui::End();

        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        const bool is_past = session.replaying();
        outline_box(canvas, places.game, is_past ? faded(theme::accent, 0.8F) : theme::line, 0,
                    is_past ? px(3) : 1);
    }

    match::session& session;
    view::camera& camera;
    match_target target{session};
    match_trees trees{session};
    ai::debug_focus focus{target};
    tree_editor editor{trees};
    sandbox tools{session};
    agent_panel panel{focus, &editor};
    notices news;
    timeline_lanes lanes;
    layer_set layers;
    world_layers world;

    /// Whether the camera is to follow the selected NPC and not the player.
    bool watches_npc = false;
    std::size_t reloads_seen = session.reload_count();
    bool visible = false;
    int switch_rows = 1;
    std::optional<vec2> pointer;
    bool panning = false;
    std::optional<box> notice_area;
};

overlay::overlay(match::session& session, view::camera& camera)
    : parts_(std::make_unique<parts>(session, camera)) {}

overlay::~overlay() = default;

bool overlay::visible() const {
    return parts_->visible;
}

void overlay::set_visible(bool visible) {
    parts_->set_visible(visible);
}

bool overlay::select(std::string_view npc_name) {
    parts_->watches_npc = parts_->focus.select(npc_name);
    return parts_->watches_npc;
}

bool overlay::handle(const platform::event& event) {
    parts_->track_pointer(event);
    if (event.kind == platform::event_kind::key_pressed && event.code == key::f1) {
        set_visible(!visible());
        return true;
    }
    if (event.kind == platform::event_kind::key_pressed && event.code == key::f9) {
        parts_->save_scenario();
        return true;
    }
    if (!visible()) {
        return false;
    }
    switch (event.kind) {
    case platform::event_kind::key_pressed:
        return parts_->handle_key(event);
    case platform::event_kind::mouse_pressed:
        return parts_->handle_click(event);
    case platform::event_kind::wheel_turned:
        parts_->camera.zoom_at(parts_->camera.is_free() ? event.pixel : game_area().centre(),
                               std::pow(1.15F, event.amount.y));
        return true;
    default:
        return false;
    }
}

view::box overlay::game_area() const {
    return visible() ? parts_->layout().game : box{{}, parts_->camera.window_size()};
}

std::optional<vec2> overlay::camera_target() const {
    if (!visible() || !parts_->watches_npc || parts_->selected() == world::actor_id::nobody) {
        return std::nullopt;
    }
    return parts_->state()[parts_->selected()].pose_at(parts_->session.blend()).position;
}

void overlay::draw_panels() {
    parts_->announce_reloads();
    if (parts_->focus.update()) {
        set_visible(true);
        parts_->bring_selection_into_view();
    }
    const std::optional<std::string> stop = parts_->focus.breakpoint_reached();
    parts_->news.pin(stop ? "Breakpoint: " + *stop + ". F5 plays on." : "");
    if (visible()) {
        parts_->draw_docks();
    }
    parts_->notice_area = parts_->news.draw(parts_->session, game_area());
    parts_->editor.draw_dialogs();
    // A reload that the panels brought about is no news.
    parts_->reloads_seen = parts_->session.reload_count();
}

void overlay::draw_world(view::painter& painter, float blend) {
    if (!visible()) {
        return;
    }
    if (parts_->notice_area) {
        painter.labels.reserve(*parts_->notice_area);
    }
    const view::scene shown(parts_->session.current(), blend);
    const layer_frame frame{painter,
                            parts_->camera,
                            shown,
                            game_area(),
                            parts_->selected(),
                            parts_->pointed_place(),
                            parts_->session.as_recorded()};
    if (const match::comparison* compared = parts_->session.compared()) {
        draw_ghosts(frame, compared->before());
    }
    parts_->world.draw(frame, parts_->layers);
}

std::string overlay::summary() const {
    const ai::debug_focus& focus = parts_->focus;
    const match::session& session = parts_->session;
    std::string line = visible() ? "shown" : "hidden";
    if (visible() && focus.has_selection()) {
        line += fmt::format(", {} in {}", focus.name(), focus.branch().outer);
    }
    if (session.paused()) {
        line += fmt::format(", {} at tick {}", focus.breakpoint_reached() ? "breakpoint" : "paused",
                            session.now());
    }
    return fmt::format("{}, reloads: {}{}", line, session.reload_count(),
                       session.problems().has_errors() ? ", files have errors" : "");
}

tree_editor& overlay::trees() {
    return parts_->editor;
}

void overlay::close_trees() {
    parts_->panel.stop_editing();
    parts_->editor.close_all();
    parts_->trees.forget_copy();
}

} // namespace vigil::tools
