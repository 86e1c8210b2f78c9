#include "game/view/hud/emblem.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/figures.hpp"

namespace vigil::view {

void draw_emblem(canvas& onto, const box& square) {
    constexpr float side = 1.9F;
    onto.use_space(square.centre(), square.size().x / side);
    onto.rounded(box::around({}, {side, side}), 0.4F, palette::panel_raised);
    const cone shape{.apex = {0, 0.42F}, .facing = -pi / 2, .spread = 1.2F, .range = 1.2F};
    std::vector<vec2> rim;
    trace_cone(shape, [](vec2, vec2, float range) { return range; }, onto.pixel(), rim);
    draw_cone(onto, shape, rim, palette::lamplight);
    figure guard = npc_figure({}, level::faction_id::guards);
    guard.at = shape.apex;
    guard.facing = {0, -1};
    draw_figure(onto, guard);
    onto.use_pixels();
}

} // namespace vigil::view
