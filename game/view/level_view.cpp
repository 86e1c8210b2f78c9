#include "game/view/level_view.hpp"

#include "game/level/angles.hpp"
#include "game/view/figures.hpp"
#include "game/view/props.hpp"
#include "game/view/scenery.hpp"

namespace vigil::view {

void draw_thing(canvas& onto, const level::tile_map& map, level::cell at, float seconds) {
    const vec2 place = centre_of(at);
    switch (map.at(at)) {
    case level::tile::door:
        draw_door(onto, place,
                  level::is_solid(beside(map, at, 0, -1)) || level::is_solid(beside(map, at, 0, 1)), 0);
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
    with.begin_map(target, level.map, view);
    const box visible = view.visible().grown(1);
    if (view.pixels_per_tile() >= detail_threshold) {
        draw_scenery(with.shapes, level.map, visible, seconds);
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
        draw_actor(npc.type < level.types.size() ? level.types[npc.type].look : level::look::guard, npc.at,
                   npc.facing);
    }
    draw_actor(std::nullopt, level.player.at, level.player.facing);
}

} // namespace vigil::view
