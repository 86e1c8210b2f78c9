#pragma once

#include "game/nav/tile_search.hpp"
#include "game/tools/overlay/layers/layer.hpp"
#include "game/view/actors/scene.hpp"
#include "game/view/painter.hpp"

#include <optional>
#include <span>
#include <vector>

namespace vigil::match {
struct transcript;
} // namespace vigil::match

namespace vigil::tools {

/// What one frame's layers are drawn from, and onto.
struct layer_frame {
    view::painter& painter;
    const view::camera& camera;
    const view::scene& shown;
    /// The pixels that no panel covers.
    view::box area;
    world::actor_id selected = world::actor_id::nobody;
    /// In tiles; nothing while the pointer is over a panel.
    std::optional<vec2> pointer;
    /// Null unless the match is shown as it was recorded.
    const match::transcript* recorded = nullptr;

    /// In tiles.
    view::box visible() const { return {camera.to_world(area.low), camera.to_world(area.high)}; }
    /// A length designed for 1280 x 720, in tiles.
    float pixels(float length) const { return length * camera.interface_scale() / camera.pixels_per_tile(); }
};

/// Draws the layers into the painter's one batch. In a crowd only the most interesting NPCs in view have any.
class world_layers {
public:
    void draw(const layer_frame& frame, const layer_set& layers);

private:
    void choose_npcs(const layer_frame& frame);
    void draw_cone(const layer_frame& frame, world::actor_id who);
    void draw_hearing(const layer_frame& frame);

    /// The most interesting first.
    std::vector<world::actor_id> npcs_;
    std::vector<vec2> rim_;
    nav::tile_search earshot_;
};

} // namespace vigil::tools
