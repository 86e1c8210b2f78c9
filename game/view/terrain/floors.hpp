#pragma once

#include "game/view/draw/camera.hpp"
#include "game/view/draw/triangle_list.hpp"
#include "game/view/terrain/lighting.hpp"
#include "game/view/terrain/rooms.hpp"

#include <SFML/Graphics/Texture.hpp>

#include <map>
#include <vector>

namespace vigil::view {

/// Draws what is textured: the lit floor with one call, and the tops of the walls with another. It keeps
/// nothing about the map.
class floor_painter {
public:
    void draw_floors(sf::RenderTarget& target, const level::tile_map& map, const room_survey& rooms,
                     const lighting& light, const camera& view);
    void draw_wall_tops(sf::RenderTarget& target, const level::tile_map& map, const camera& view);
    const triangle_list::totals& drawn() const { return triangles_.drawn(); }

private:
    void gather_lamplight(const level::tile_map& map, const tile_range& tiles);
    void add_lamp_pools(const level::tile_map& map, const tile_range& tiles);
    float& lamplight_at(level::cell corner);
    void add_tile(const level::tile_map& map, level::cell at, const box& pixels, const box& patch);
    void flush(sf::RenderTarget& target, int texels_per_tile);

    /// By pixels per tile. One is made for each range of zoom, as mipmaps are slow on a software renderer.
    std::map<int, sf::Texture> textures_;
    triangle_list triangles_;
    /// Of the floor being drawn.
    lighting light_;
    /// At the top left corner of each tile from `first_` on, in rows of `columns_`.
    std::vector<float> lamplight_;
    level::cell first_;
    int columns_ = 0;
};

} // namespace vigil::view
