#include "game/tools/overlay/layers/world_layers.hpp"

#include "game/level/angles.hpp"
#include "game/npc/movement/movement.hpp"
#include "game/npc/system.hpp"
#include "game/tools/overlay/layers/labels.hpp"
#include "game/tools/overlay/layers/sandbox_layers.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/draw/text.hpp"

#include "game/match/match.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace vigil::tools {
namespace {

using view::box;
using view::colour;
using world::actor_id;
namespace palette = view::palette;

constexpr std::size_t most_npcs_drawn = 32;
constexpr std::size_t most_shapes_drawn = 2000;

/// The selected NPC's marks stand out from the others'.
colour paint_for(const layer_frame& frame, layer which, actor_id who, float others_opacity = 0.6F) {
    return faded(legend_of(which).paint, who == frame.selected ? 1 : others_opacity);
}

void fill_tile(const layer_frame& frame, nav::tile at, colour paint) {
    if (frame.visible().grown(1).contains(centre_of(at))) {
        frame.painter.shapes.rectangle(box::around(centre_of(at), {0.92F, 0.92F}), paint);
    }
}

/// Dashes cost by their number, so a leg that is out of view has none.
void draw_dashes(const layer_frame& frame, vec2 from, vec2 to, float width, colour paint, float phase = 0) {
    if (box::between(from, to).grown(1).overlaps(frame.visible())) {
        const float dash = std::max(frame.pixels(3 * width + 2), distance(from, to) / 200);
        frame.painter.shapes.dashed_line(from, to, frame.pixels(width), dash, paint, phase);
    }
}

/// A mark there would hide the player or one of these NPCs.
bool is_on_figure(const layer_frame& frame, std::span<const actor_id> npcs, vec2 at) {
    const auto stands_there = [&](actor_id who) {
        return distance(at, frame.shown.pose_of(who).position) < 0.5F;
    };
    return stands_there(actor_id::player) || std::any_of(npcs.begin(), npcs.end(), stands_there);
}

/// Where a line should end so as not to cross the player's figure.
vec2 short_of_player(const layer_frame& frame, vec2 from, vec2 to) {
    return is_on_figure(frame, {}, to) ? to - normalized(to - from) * std::min(0.5F, distance(from, to)) : to;
}

/// The maps of those who search, and the selected NPC's unless a target is in plain sight.
std::set<const npc::search_map*> searches_in_use(const layer_frame& frame, std::span<const actor_id> npcs) {
    const bool is_seen = std::any_of(npcs.begin(), npcs.end(),
                                     [&](actor_id who) { return frame.shown.npcs[who].sees_target(); });
    std::set<const npc::search_map*> maps;
    for (const actor_id who : npcs) {
        if (frame.shown.npcs[who].mood == npc::mood::searching || (who == frame.selected && !is_seen)) {
            maps.insert(frame.shown.npcs.search_of(who));
        }
    }
    maps.erase(nullptr);
    return maps;
}

void draw_searches(const layer_frame& frame, std::span<const actor_id> npcs) {
    // Filled tiles would look like lamplight, and wash out the figures on them.
    const colour paint = legend_of(layer::search).paint;
    for (const npc::search_map* search : searches_in_use(frame, npcs)) {
        search->for_each_warm([&](nav::tile at, float heat) {
            if (heat > 0.02F && frame.visible().grown(1).contains(centre_of(at)) &&
                !is_on_figure(frame, npcs, centre_of(at))) {
                const float side = 0.08F + 0.2F * std::sqrt(heat);
                const box mark = box::around(centre_of(at), {side, side});
                frame.painter.shapes.rectangle(mark.grown(frame.pixels(1)), faded(palette::ink, 0.4F));
                frame.painter.shapes.rectangle(mark, faded(paint, 0.85F));
            }
        });
    }
}

void draw_scores(const layer_frame& frame) {
    const npc::position_scores* scores = frame.shown.npcs.scores_of(frame.selected);
    if (scores == nullptr) {
        return;
    }
    const colour best = legend_of(layer::scores).paint;
    for (const npc::scored_position& candidate : scores->candidates) {
        const float radius = 0.06F + 0.16F * candidate.score;
        frame.painter.shapes.disc(candidate.at, radius + frame.pixels(1), faded(palette::ink, 0.6F));
        frame.painter.shapes.disc(candidate.at, radius, mix(palette::wall_edge, best, candidate.score));
    }
    frame.painter.shapes.ring(scores->chosen, 0.38F, frame.pixels(2), best);
}

void draw_physics(const layer_frame& frame) {
    std::vector<world::physics_shape> shapes =
        frame.shown.played.bodies().shapes(frame.visible().low, frame.visible().high);
    shapes.resize(std::min(shapes.size(), most_shapes_drawn));
    for (const world::physics_shape& shape : shapes) {
        const colour paint =
            faded(legend_of(layer::physics).paint, shape.awake && !shape.is_static ? 1 : 0.5F);
        if (shape.what == world::physics_shape::kind::circle) {
            frame.painter.shapes.ring(shape.centre, shape.half_size.x, frame.pixels(1.5F), paint);
        } else {
            frame.painter.shapes.outline(box::around(shape.centre, shape.half_size * 2), 0,
                                         frame.pixels(1.5F), paint);
        }
    }
}

void draw_patrol(const layer_frame& frame, std::span<const actor_id> npcs, actor_id who) {
    view::canvas& onto = frame.painter.shapes;
    const npc::duty& duty = frame.shown.npcs.duty_of(who);
    const bool selected = who == frame.selected;
    const colour paint = paint_for(frame, layer::patrols, who, 0.45F);
    for (std::size_t index = 0; index < duty.waypoints.size(); ++index) {
        const vec2 at = duty.waypoints[index].at;
        const float radius = frame.pixels(selected && !duty.holds_post ? 8 : 4);
        const bool closes = index + 1 == duty.waypoints.size();
        if (selected && (!closes || (duty.route == level::route_kind::loop && index > 1))) {
            const vec2 next = duty.waypoints[closes ? 0 : index + 1].at;
            const vec2 inset = normalized(next - at) * radius;
            draw_dashes(frame, at + inset, next - inset, 1, faded(paint, 0.6F));
        }

        if (!frame.visible().grown(1).contains(at) || is_on_figure(frame, npcs, at)) {
            continue;
        }
        const bool is_next = index == frame.shown.npcs[who].waypoint;
        onto.disc(at, radius, is_next ? paint : faded(palette::panel, 0.6F));
        onto.ring(at, radius, frame.pixels(1.3F), paint);
        if (selected && !duty.holds_post) {
            draw_text(onto, std::to_string(index + 1), at,
                      {.size = std::round(10 * frame.camera.interface_scale()),
                       .paint = is_next ? palette::ink : palette::text,
                       .weight = view::font_weight::bold,
                       .align = view::alignment::centre});
        }
    }
}

void draw_path(const layer_frame& frame, actor_id who) {
    const npc::movement& movement = frame.shown.played.npcs().moves();
    const std::span<const vec2> route = movement.route_of(who);
    if (route.empty()) {
        return;
    }
    view::canvas& onto = frame.painter.shapes;
    const colour paint = paint_for(frame, layer::paths, who, 0.7F);
    const float width = frame.pixels(who == frame.selected ? 2.5F : 1.5F);
    const vec2 position = frame.shown.pose_of(who).position;
    vec2 from =
        position + normalized(route.front() - position) * std::min(0.4F, distance(position, route.front()));
    for (const vec2 point : route) {
        const vec2 start = std::exchange(from, point);
        onto.line(start, short_of_player(frame, start, point), width, paint);
    }
    const vec2 goal = movement.goal_of(who).value_or(from);
    if (!is_on_figure(frame, {}, from)) {
        draw_dashes(frame, from, short_of_player(frame, from, goal), 1, faded(paint, 0.6F));
    }
    if (!is_on_figure(frame, {}, goal)) {
        onto.disc(goal, width + frame.pixels(1.5F), paint);
    }
}

void draw_flank(const layer_frame& frame, actor_id who) {
    const npc::flank_route* flank = frame.shown.npcs.flank_of(who);
    if (flank == nullptr || flank->points.size() < 2) {
        return;
    }
    const std::vector<vec2>& points = flank->points;
    const colour paint = paint_for(frame, layer::flanks, who, 0.85F);
    const vec2 heading = normalized(points.back() - points[points.size() - 2]);
    const vec2 tip = points.back() - heading * 0.75F;
    for (std::size_t index = 1; index < points.size(); ++index) {
        draw_dashes(frame, points[index - 1], index + 1 == points.size() ? tip : points[index], 2.5F, paint,
                    frame.shown.clock());
    }
    frame.painter.shapes.arrow(tip - heading * frame.pixels(6), tip + heading * frame.pixels(6),
                               frame.pixels(3), paint);
}

void draw_beliefs(const layer_frame& frame, actor_id who) {
    view::canvas& onto = frame.painter.shapes;
    const npc::mind& mind = frame.shown.npcs[who];
    // The player knows who is after him. Between NPCs a line is needed.
    if (mind.sees_target() && !mind.sees_player()) {
        const vec2 from = frame.shown.pose_of(who).position;
        const vec2 to = frame.shown.pose_of(mind.target()).position;
        const vec2 inset = normalized(to - from) * std::min(0.45F, distance(from, to) / 3);
        onto.arrow(from + inset, to - inset, frame.pixels(who == frame.selected ? 2 : 1.2F),
                   faded(view::colour_of(frame.shown.world[who].faction), 0.85F));
    }
    if (mind.sees_target() || (!mind.hunting() && !mind.has_clue())) {
        return;
    }
    const vec2 at = mind.last_known().value_or(mind.clue.at);
    const colour paint = mind.hunting() ? legend_of(layer::last_known).paint : palette::suspicious;
    if (who == frame.selected) {
        draw_dashes(frame, frame.shown.pose_of(who).position, at, 1, faded(paint, 0.8F));
    }
    if (is_on_figure(frame, {}, at)) {
        // The selected NPC's dashes still lead there.
        return;
    }
    const float size = frame.pixels(6);
    for (const auto& [width, ink] : {std::pair{frame.pixels(5), palette::ink}, {frame.pixels(2.5F), paint}}) {
        if (mind.hunting()) {
            onto.capsule(at - vec2{size, size}, at + vec2{size, size}, width, ink);
            onto.capsule(at + vec2{size, -size}, at + vec2{-size, size}, width, ink);
        } else {
            const std::array corners{at + vec2{size, 0}, at + vec2{0, size}, at - vec2{size, 0},
                                     at - vec2{0, size}};
            onto.polyline(corners, width, ink, true);
        }
    }
}

void draw_selection(const layer_frame& frame) {
    const vec2 at = frame.shown.pose_of(frame.selected).position;
    const float radius = std::max(0.52F, frame.pixels(10));
    for (const float quarter : {0.F, 1.F, 2.F, 3.F}) {
        frame.painter.shapes.arc(at, radius, (quarter + 0.2F) * pi / 2, 0.3F * pi, frame.pixels(4),
                                 faded(palette::ink, 0.6F));
        frame.painter.shapes.arc(at, radius, (quarter + 0.2F) * pi / 2, 0.3F * pi, frame.pixels(2),
                                 palette::accent);
    }
}

} // namespace

void world_layers::choose_npcs(const layer_frame& frame) {
    const world::state& world = frame.shown.world;
    const box near = frame.visible().grown(8);
    npcs_.clear();
    for (std::size_t index = 1; index < world.actors.size(); ++index) {
        const actor_id who = world::actor_at(index);
        if (world[who].alive && (near.contains(world[who].position) || who == frame.selected)) {
            npcs_.push_back(who);
        }
    }
    const vec2 middle = frame.visible().centre();
    const auto rank = [&](actor_id who) {
        return std::tuple(who != frame.selected, !frame.shown.npcs[who].hunting(),
                          distance_squared(world[who].position, middle));
    };
    const auto kept = npcs_.begin() + static_cast<std::ptrdiff_t>(std::min(npcs_.size(), most_npcs_drawn));
    std::partial_sort(npcs_.begin(), kept, npcs_.end(),
                      [&](actor_id left, actor_id right) { return rank(left) < rank(right); });
    npcs_.erase(kept, npcs_.end());
}

void world_layers::draw_cone(const layer_frame& frame, actor_id who) {
    view::canvas& onto = frame.painter.shapes;
    const level::stats& stats = frame.shown.world.stats_of(who);
    const world::pose pose = frame.shown.pose_of(who);
    const view::cone shape = view::sight_cone(pose.position, angle_of(pose.facing), stats);
    const view::ray_reach reach = view::reach_in(frame.shown.world.grid);
    const colour paint =
        faded(view::colour_of(frame.shown.npcs[who].mood), who == frame.selected ? 0.75F : 0.3F);
    trace_cone(shape, reach, onto.pixel(), rim_);
    rim_.push_back(shape.apex);
    // Mitred joins would make spikes where a wall cuts the cone sharply.
    for (std::size_t index = 0; index < rim_.size(); ++index) {
        onto.line(rim_[index], rim_[(index + 1) % rim_.size()], frame.pixels(1), paint);
    }
    if (who != frame.selected) {
        return;
    }
    for (const float side : {-0.5F, 0.5F}) {
        const vec2 edge = direction_of(shape.facing + side * shape.spread * stats.focus_share);
        draw_dashes(frame, shape.apex + edge * 0.5F,
                    shape.apex + edge * std::max(0.5F, reach(shape.apex, edge, shape.range)), 1,
                    faded(paint, 0.7F));
    }
    const float shadow_range = shape.range * stats.shadow_sight;
    constexpr float dash = to_radians(3);
    for (float turn = -shape.spread / 2; turn + dash < shape.spread / 2; turn += 2 * dash) {
        if (reach(shape.apex, direction_of(shape.facing + turn), shape.range) >= shadow_range) {
            onto.arc(shape.apex, shadow_range, shape.facing + turn, dash, frame.pixels(1), paint);
        }
    }
}

void world_layers::draw_hearing(const layer_frame& frame) {
    constexpr float farthest_shown = 64;
    const world::state& world = frame.shown.world;
    const level::stats& player = world.stats_of(actor_id::player);
    const float keenness = world.stats_of(frame.selected).hearing;
    const float limit = std::min(farthest_shown, std::max(player.run_noise, player.walk_noise) * keenness);
    for (const nav::reached_tile& reached :
         earshot_.flood(world.grid, nav::tile_of(world[frame.selected].position), limit, nav::sound)) {
        const bool hears_walking = reached.cost <= player.walk_noise * keenness;
        fill_tile(frame, reached.at, faded(legend_of(layer::hearing).paint, hears_walking ? 0.55F : 0.25F));
    }
}

void world_layers::draw(const layer_frame& frame, const layer_set& layers) {
    choose_npcs(frame);
    frame.painter.shapes.use_world(frame.camera);
    const bool has_selection = frame.selected != actor_id::nobody;
    if (layers.shows(layer::search)) {
        draw_searches(frame, npcs_);
    }
    if (layers.shows(layer::hearing) && has_selection) {
        draw_hearing(frame);
    }
    const auto for_each_npc = [&](layer which, const auto& draw_one) {
        if (layers.shows(which)) {
            std::for_each(npcs_.rbegin(), npcs_.rend(), [&](actor_id who) { draw_one(frame, who); });
        }
    };
    for_each_npc(layer::cones, [&](const layer_frame& /*frame*/, actor_id who) {
        if (who == frame.selected || frame.visible().contains(frame.shown.world[who].position)) {
            draw_cone(frame, who);
        }
    });
    for_each_npc(layer::paths, draw_path);
    for_each_npc(layer::patrols,
                 [&](const layer_frame& /*frame*/, actor_id who) { draw_patrol(frame, npcs_, who); });
    for_each_npc(layer::flanks, draw_flank);
    for_each_npc(layer::last_known, draw_beliefs);
    if (layers.shows(layer::scores) && has_selection) {
        draw_scores(frame);
    }
    if (layers.shows(layer::physics)) {
        draw_physics(frame);
    }
    if (has_selection) {
        draw_selection(frame);
    }
    if (layers.shows(layer::grid)) {
        draw_grid(frame);
    }
    if (layers.shows(layer::memory) && has_selection) {
        draw_memory(frame);
    }
    if (layers.shows(layer::labels)) {
        draw_labels(frame, npcs_, layers);
    }
    if (layers.shows(layer::things)) {
        draw_things(frame);
    }
}

} // namespace vigil::tools
