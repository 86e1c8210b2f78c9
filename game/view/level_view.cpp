#include "game/view/level_view.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/terrain/scenery.hpp"
#include "game/world/world.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

/// Rays are cast in a copy of the tiles near the picture, since preparing a large map takes longer than a
/// frame.
void draw_starting_cones(canvas& onto, const level::definition& level, const camera& view) {
    const box near = view.visible().grown(8);
    const auto is_near = [&](const level::npc_placement& npc) {
        return near.contains(npc.at) && !level::is_solid(level.map.at(level::cell_at(npc.at)));
    };
    const auto count = static_cast<std::size_t>(std::count_if(level.npcs.begin(), level.npcs.end(), is_near));
    if (count == 0 || count > 3 * most_cones) {
        return;
    }
    const tile_range tiles(level.map, near);
    level::definition part{.map = {tiles.end.x - tiles.first.x, tiles.end.y - tiles.first.y}};
    tiles.for_each([&](level::cell at) {
        part.map.set({at.x - tiles.first.x, at.y - tiles.first.y}, level.map.at(at));
    });
    nav::grid grid{nav::terrain(part.map)};
    for (const level::cell at : part.map.cells_of(level::tile::crate)) {
        grid.place_crate(grid.crates().size(), centre_of(at));
    }
    onto.use_space(view.to_screen(centre_of(tiles.first)), view.pixels_per_tile());
    std::vector<vec2> rim;
    for (const auto& npc : level.npcs) {
        if (is_near(npc)) {
            const cone shape = sight_cone(npc.at - centre_of(tiles.first), npc.facing, npc.stats);
            trace_cone(shape, reach_in(grid), onto.pixel(), rim);
            draw_cone(onto, shape, rim, faded(palette::calm, cone_opacity));
        }
    }
    onto.use_world(view);
}

} // namespace

void draw_thing(canvas& onto, const level::tile_map& map, level::cell at, float seconds) {
    const vec2 place = centre_of(at);
    switch (map.at(at)) {
    case level::tile::door:
        draw_door(onto, place, level::is_crossed_sideways(map, at), 0);
        break;
    case level::tile::crate:
        draw_crate(onto, place);
        break;
    case level::tile::objective:
        draw_pedestal(onto, place);
        draw_objective(onto, place, seconds);
        break;
    case level::tile::exit:
        draw_exit(onto, place, false, seconds);
        break;
    case level::tile::alarm:
        draw_alarm_panel(onto, place, panel_state::ready, seconds);
        break;
    case level::tile::ammunition:
        draw_ammunition(onto, place);
        break;
    default:
        break;
    }
}

void draw_level(sf::RenderTarget& target, painter& with, const level::definition& level, const camera& view,
                float seconds) {
    with.begin_map(target, level.map, view, seconds);
    const box visible = view.visible().grown(1);
    if (view.pixels_per_tile() >= detail_threshold) {
        draw_starting_cones(with.shapes, level, view);
        with.raise_walls(target, level.map, view, seconds);
        tile_range(level.map, visible).for_each([&](level::cell at) {
            draw_thing(with.shapes, level.map, at, seconds);
        });
    }
    const auto draw_actor = [&](std::optional<level::look> look, vec2 at, float facing) {
        if (visible.contains(at)) {
            draw_figure(with.shapes, {.look = look,
                                      .at = at,
                                      .facing = direction_of(facing),
                                      .shadowed = in_shadow(level.map, level::cell_at(at))});
        }
    };
    for (const auto& npc : level.npcs) {
        draw_actor(npc.character.looks.look, npc.at, npc.facing);
    }
    draw_actor(std::nullopt, level.player.at, level.player.facing);
}

} // namespace vigil::view
