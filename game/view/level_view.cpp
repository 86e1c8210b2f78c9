#include "game/view/level_view.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/actors/things.hpp"
#include "game/view/terrain/scenery.hpp"
#include "game/world/world.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

/// Rays are cast in a copy of the tiles near the picture, since preparing a large map takes longer than a
/// frame.
world::state stage_of_part(const level::definition& level, const tile_range& tiles) {
    level::definition part{.map = {tiles.end.x - tiles.first.x, tiles.end.y - tiles.first.y}};
    tiles.for_each([&](level::cell at) { part.map.set(at - tiles.first, level.map.at(at)); });
    for (int y = tiles.first.y; y < tiles.end.y; ++y) {
        for (const level::thing_id each : level.things.in_row({tiles.first.x, y}, tiles.end.x - 1)) {
            part.things.placed.push_back({level.things.place_of(each) - centre_of(tiles.first),
                                          static_cast<std::uint32_t>(part.things.specs.size())});
            part.things.specs.push_back(level.things.spec_of(each));
        }
    }
    part.things.index();
    return world::empty_state(part, 0);
}

void draw_starting_cones(canvas& onto, const level::definition& level, const camera& view,
                         const lighting& stage) {
    const box near = view.visible().grown(8);
    const auto is_near = [&](const level::npc_placement& npc) {
        return near.contains(npc.at) && !level::is_solid(level.map.at(level::cell_at(npc.at))) &&
               is_watchful(npc.stats) &&
               level.factions.are_enemies(npc.character.faction, level.player.character.faction);
    };
    if (static_cast<std::size_t>(std::count_if(level.npcs.begin(), level.npcs.end(), is_near)) >
        3 * most_cones) {
        return;
    }
    onto.use_space(view.to_screen(centre_of(stage.origin)), view.pixels_per_tile());
    std::vector<vec2> rim;
    for (const auto& npc : level.npcs) {
        if (is_near(npc)) {
            const cone shape = sight_cone(npc.at - centre_of(stage.origin), npc.facing, npc.stats);
            trace_cone(shape, reach_in(stage.lamps->grid), onto.pixel(), rim);
            draw_cone(onto, shape, rim, faded(calm_sight, cone_opacity), 0.7F);
        }
    }
    onto.use_world(view);
}

} // namespace

void draw_level(sf::RenderTarget& target, painter& with, const level::definition& level, const camera& view,
                float seconds) {
    const box visible = view.visible().grown(1);
    const tile_range near(level.map, view.visible().grown(8));
    std::optional<world::state> stage;
    if (view.pixels_per_tile() >= detail_threshold && near.end.x > near.first.x &&
        near.end.y > near.first.y) {
        stage = stage_of_part(level, near);
    }
    const lighting light{stage ? &*stage : nullptr, near.first};
    with.begin_map(target, level, light, view, seconds);
    if (stage) {
        draw_starting_cones(with.shapes, level, view, light);
        with.raise_walls(target, level.map, view, seconds);
        for_each_thing_in(level.things, visible, [&](level::thing_id each) {
            draw_thing(with.shapes, starting_picture(level, each, seconds));
        });
    }
    const bool has_sides = std::ranges::any_of(level.npcs, [](const level::npc_placement& npc) {
        return npc.character.faction != level::faction_id::guards;
    });
    const auto draw_actor = [&](figure shown, const auto& placed) {
        shown.at = placed.at;
        shown.facing = direction_of(placed.facing);
        shown.shadowed = light.is_dark(level.map, level::cell_at(placed.at));
        if (has_sides && shown.look) {
            draw_faction_ring(
                with.shapes, shown, placed.character.faction,
                level.factions.are_enemies(placed.character.faction, level.player.character.faction));
        }
        draw_figure(with.shapes, shown);
    };
    for (const auto& npc : level.npcs) {
        if (visible.contains(npc.at)) {
            draw_actor(npc_figure(npc.character.looks, npc.character.faction), npc);
        }
    }
    draw_actor({}, level.player);
}

} // namespace vigil::view
