#include "game/view/painter.hpp"

#include "game/view/terrain/scenery.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

namespace vigil::view {

void painter::begin_map(sf::RenderTarget& target, const level::definition& level, const lighting& light,
                        const camera& view, float seconds) {
    const level::tile_map& map = level.map;
    target.clear(to_sfml(palette::water));
    labels.reset({{}, view.window_size()});
    shapes.use_world(view);
    if (view.pixels_per_tile() >= detail_threshold) {
        rooms.survey(map, view.visible().grown(2), is_rural(level));
        floors.draw_floors(target, map, rooms, light, view);
        draw_ground_details(shapes, map, rooms, view.visible(), seconds);
    } else {
        draw_plan(shapes, map, view.visible());
    }
}

void painter::raise_walls(sf::RenderTarget& target, const level::tile_map& map, const camera& view,
                          float seconds) {
    if (view.pixels_per_tile() >= detail_threshold) {
        shapes.flush(target);
        floors.draw_wall_tops(target, map, view);
        draw_scenery(shapes, map, rooms, view.visible(), seconds);
    }
}

triangle_list::totals painter::drawn() const {
    return {shapes.drawn().draw_calls + floors.drawn().draw_calls,
            shapes.drawn().triangles + floors.drawn().triangles};
}

} // namespace vigil::view
