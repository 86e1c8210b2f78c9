#include "game/view/painter.hpp"

#include "game/view/scenery.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

namespace vigil::view {

void painter::begin_map(sf::RenderTarget& target, const level::tile_map& map, const camera& view) {
    target.clear(to_sfml(palette::night));
    labels.reset({{}, view.window_size()});
    shapes.use_world(view);
    if (view.pixels_per_tile() >= detail_threshold) {
        floors.draw(target, map, view);
    } else {
        draw_plan(shapes, map, view.visible());
    }
}

triangle_list::totals painter::drawn() const {
    return {shapes.drawn().draw_calls + floors.drawn().draw_calls,
            shapes.drawn().triangles + floors.drawn().triangles};
}

} // namespace vigil::view
