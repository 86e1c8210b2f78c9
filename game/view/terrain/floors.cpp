#include "game/view/terrain/floors.hpp"

#include "game/view/draw/variation.hpp"
#include "game/view/terrain/walls.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include <array>

namespace vigil::view {
namespace {

using level::cell;
using level::centre_of;
using level::tile;

constexpr float lamp_reach = 4.2F;
/// Where a tile is cut, so that light fades across its border and leaves its middle plainly lit or dark.
constexpr std::array<float, 4> cuts{0, 0.3F, 0.7F, 1};
constexpr std::array<int, 4> cut_sides{-1, 0, 0, 1};

/// A tile and the eight around it.
class surroundings {
public:
    surroundings(const level::tile_map& map, const lighting& light, cell at) {
        for (int rows = -1; rows <= 1; ++rows) {
            for (int columns = -1; columns <= 1; ++columns) {
                const cell near{at.x + columns, at.y + rows};
                solid_ |= level::is_solid(map.at(near)) ? bit(columns, rows) : 0;
                dark_ |= light.is_dark(map, near) ? bit(columns, rows) : 0;
            }
        }
    }

    bool is_even() const { return solid_ == 0 && (dark_ == 0 || dark_ == 0x1ff); }

    /// How lit the border with the tiles in that direction is.
    float light(int columns, int rows) const {
        float lit = 0;
        float open = 0;
        const bool cut_off = solid(columns, 0) && solid(0, rows);
        for (const unsigned each :
             {bit(0, 0), bit(columns, 0), bit(0, rows), bit(cut_off ? 0 : columns, rows)}) {
            if ((solid_ & each) == 0) {
                open += 1;
                lit += (dark_ & each) == 0 ? 1.F : 0.F;
            }
        }
        return lit / open;
    }

    /// Walls darken the floor at their feet, most of all below and to the right.
    float openness(int columns, int rows) const {
        const float by_row = rows < 0 ? 0.42F : 0.72F;
        const float by_column = columns < 0 ? 0.46F : 0.7F;
        const float open = (solid(0, rows) ? by_row : 1) * (solid(columns, 0) ? by_column : 1);
        return open == 1 && solid(columns, rows) ? (by_row + by_column) / 2 : open;
    }

private:
    static unsigned bit(int columns, int rows) { return 1U << static_cast<unsigned>(rows * 3 + columns + 4); }
    bool solid(int columns, int rows) const { return (solid_ & bit(columns, rows)) != 0; }

    unsigned solid_ = 0;
    unsigned dark_ = 0;
};

colour floor_colour(float light, float lamplight, float openness) {
    constexpr colour by_lamp = rgb(0xe8b87c);
    const colour lit = mix(palette::floor_lit, by_lamp, std::min(lamplight, 1.F));
    return mix(palette::night, mix(palette::floor_shadow, lit, light), openness);
}

int texels_for(const camera& view) {
    int texels = 16;
    while (texels < 128 && static_cast<float>(texels) < view.pixels_per_tile() * 0.65F) {
        texels *= 2;
    }
    return texels;
}

box pixels_of(cell at, vec2 origin, float tile_size) {
    return box::around(origin + centre_of(at) * tile_size, {tile_size, tile_size});
}

} // namespace

float& floor_painter::lamplight_at(cell corner) {
    const int index = (corner.y - first_.y) * columns_ + corner.x - first_.x;
    return lamplight_[static_cast<std::size_t>(index)];
}

void floor_painter::gather_lamplight(const level::tile_map& map, const tile_range& tiles) {
    first_ = tiles.first;
    columns_ = tiles.end.x - first_.x + 1;
    const int corners = columns_ * (tiles.end.y - first_.y + 1);
    lamplight_.assign(static_cast<std::size_t>(corners), 0);
    // Large lit areas are brightest in the middle, and unevenly so.
    for (int y = first_.y; y <= tiles.end.y; ++y) {
        for (int x = first_.x; x <= tiles.end.x; ++x) {
            int lit = 0;
            for (int index = 0; index < 16; ++index) {
                const tile kind = map.at({x + index % 4 - 2, y + index / 4 - 2});
                lit += kind != tile::shadow && !level::is_solid(kind) ? 1 : 0;
            }
            const vec2 phase = centre_of({x, y}) * 0.8F;
            const float pool =
                0.3F + 0.14F * std::sin(phase.x + 0.4F * phase.y) * std::sin(phase.y - 0.3F * phase.x);
            lamplight_at({x, y}) = pool * ramp(static_cast<float>(lit), 7, 16);
        }
    }
    constexpr int reach = static_cast<int>(lamp_reach) + 1;
    const box near = box{centre_of(tiles.first), centre_of(tiles.end)}.grown(reach);
    tile_range(map, near).for_each([&](cell lamp) {
        if (!has_lamp(map, lamp)) {
            return;
        }
        for (int y = std::max(lamp.y + 1, first_.y); y <= std::min(lamp.y + reach, tiles.end.y); ++y) {
            for (int x = std::max(lamp.x - reach, first_.x); x <= std::min(lamp.x + reach, tiles.end.x);
                 ++x) {
                const float near_share =
                    ramp(distance(centre_of({x, y}), centre_of(lamp) + vec2{0.5F, 1.3F}), lamp_reach, 0);
                lamplight_at({x, y}) += near_share * near_share;
            }
        }
    });
}

void floor_painter::add_lamp_pools(const level::tile_map& map, const tile_range& tiles) {
    if (light_.lamps == nullptr) {
        return;
    }
    const world::state& world = *light_.lamps;
    for (const level::thing_id lamp : world.catalogue->lights()) {
        const vec2 at = world.catalogue->place_of(lamp) + centre_of(light_.origin);
        const float reach = world.spec_of(lamp).light;
        const tile_range pool(map, box{at, at}.grown(reach + 1));
        for (int y = std::max(pool.first.y, first_.y);
             y <= std::min(pool.end.y, tiles.end.y) && world[lamp].on; ++y) {
            for (int x = std::max(pool.first.x, first_.x); x <= std::min(pool.end.x, tiles.end.x); ++x) {
                const float near_share =
                    ramp(distance(centre_of({x, y}) - vec2{0.5F, 0.5F}, at), reach + 1, 0);
                lamplight_at({x, y}) += near_share * near_share;
            }
        }
    }
}

void floor_painter::add_tile(const level::tile_map& map, cell at, const box& pixels, const box& patch) {
    const surroundings around(map, light_, at);
    const std::array lamps{lamplight_at(at), lamplight_at({at.x + 1, at.y}), lamplight_at({at.x, at.y + 1}),
                           lamplight_at({at.x + 1, at.y + 1})};
    const auto corner = [&](std::size_t column, std::size_t row) {
        const vec2 within{cuts[column], cuts[row]};
        const vec2 sides = lerp({lamps[0], lamps[1]}, {lamps[2], lamps[3]}, within.y);
        return vertex{pixels.low + within * pixels.size().x,
                      floor_colour(around.light(cut_sides[column], cut_sides[row]),
                                   sides.x + (sides.y - sides.x) * within.x,
                                   around.openness(cut_sides[column], cut_sides[row])),
                      patch.low + within * patch.size().x};
    };
    constexpr float smallest_to_cut = 18;
    if (around.is_even() || pixels.size().x < smallest_to_cut) {
        triangles_.add(corner(0, 0), corner(3, 0), corner(3, 3), corner(0, 3));
        return;
    }
    std::array<vertex, 16> lattice;
    for (std::size_t index = 0; index < lattice.size(); ++index) {
        lattice[index] = corner(index % 4, index / 4);
    }
    for (const std::size_t index : {0U, 1U, 2U, 4U, 5U, 6U, 8U, 9U, 10U}) {
        // The diagonal of each corner piece points at the tile's middle, so that all four shade alike.
        if (index == 2 || index == 8) {
            triangles_.add(lattice[index + 1], lattice[index + 5], lattice[index + 4], lattice[index]);
        } else {
            triangles_.add(lattice[index], lattice[index + 1], lattice[index + 5], lattice[index + 4]);
        }
    }
}

void floor_painter::flush(sf::RenderTarget& target, int texels_per_tile) {
    if (!textures_.contains(texels_per_tile)) {
        textures_[texels_per_tile] = paint_materials(texels_per_tile);
    }
    sf::RenderStates states(&textures_[texels_per_tile]);
    states.blendMode = sf::BlendNone;
    triangles_.flush(target, states);
}

void floor_painter::draw_floors(sf::RenderTarget& target, const level::tile_map& map,
                                const room_survey& rooms, const lighting& light, const camera& view) {
    light_ = light;
    const int texels = texels_for(view);
    const vec2 origin = view.to_screen({});
    const float tile_size = view.pixels_per_tile();
    const tile_range tiles(map, view.visible());
    gather_lamplight(map, tiles);
    add_lamp_pools(map, tiles);
    tiles.for_each([&](cell at) {
        if (!level::is_solid(map.at(at))) {
            add_tile(map, at, pixels_of(at, origin, tile_size), patch_of(rooms.floor_at(at), at, texels));
        }
    });
    flush(target, texels);
}

void floor_painter::draw_wall_tops(sf::RenderTarget& target, const level::tile_map& map, const camera& view) {
    constexpr colour slate = rgb(0x66868e);
    const int texels = texels_for(view);
    const vec2 origin = view.to_screen({});
    const float tile_size = view.pixels_per_tile();
    tile_range(map, view.visible()).for_each([&](cell at) {
        if (map.at(at) == tile::wall) {
            const bool roofed = is_roofed(map, at);
            triangles_.add(pixels_of(at, origin, tile_size),
                           roofed ? slate : shaded(palette::wall_top, 1.18F),
                           patch_of(roofed ? material::slates : material::coping, at, texels));
        }
    });
    flush(target, texels);
}

} // namespace vigil::view
