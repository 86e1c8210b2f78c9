#include "game/view/terrain/cover.hpp"

#include "game/level/angles.hpp"
#include "game/view/draw/tile_range.hpp"
#include "game/view/draw/variation.hpp"

namespace vigil::view {
namespace {

using level::cell;

bool joins(const level::tile_map& map, cell at, int columns, int rows) {
    return beside(map, at, columns, rows) == level::tile::low_cover;
}

/// From 0 to 1, by the floor within two tiles, so that it changes little from one tile of a hedge to the
/// next.
float gloom_around(const level::tile_map& map, cell at) {
    float dark = 0;
    float floors = 0;
    tile_range(map, box::around(centre_of(at), {4, 4})).for_each([&](cell near) {
        dark += map.at(near) == level::tile::shadow ? 1.F : 0.F;
        floors += map.at(near) == level::tile::shadow || map.at(near) == level::tile::floor ? 1.F : 0.F;
    });
    return dark / std::max(floors, 1.F);
}

colour in_gloom(colour paint, float gloom) {
    return mix(shaded(paint, 1 - 0.2F * gloom), palette::floor_shadow, 0.3F * gloom);
}

void draw_leaves(canvas& onto, const level::tile_map& map, cell at) {
    const float gloom = gloom_around(map, at);
    const vec2 low =
        centre_of(at) - vec2{joins(map, at, -1, 0) ? 0.5F : 0.3F, joins(map, at, 0, -1) ? 0.5F : 0.36F};
    const vec2 size =
        centre_of(at) + vec2{joins(map, at, 1, 0) ? 0.5F : 0.3F, joins(map, at, 0, 1) ? 0.5F : 0.12F} - low;
    const auto place = [&](int index, int count) {
        // A lattice that is shaken a little covers evenly.
        const float across = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        const float down = static_cast<float>(index) * 0.618F + 0.2F * scatter(at.x, at.y, index);
        return low + vec2{size.x * across, size.y * (down - std::floor(down))};
    };
    const colour green = in_gloom(palette::cover, gloom);
    for (int index = 0; index < 10; ++index) {
        onto.disc(place(index, 10) + vec2{0.01F, 0.02F}, 0.18F, shaded(green, 0.42F));
    }
    for (int index = 0; index < 12; ++index) {
        onto.disc(place(index, 12) - vec2{0, 0.02F}, 0.125F,
                  shaded(green, 0.66F + 0.18F * scatter(at.x, index)));
    }
    for (int index = 0; index < 26; ++index) {
        const float chance = scatter(at.x, at.y, index + 30);
        const vec2 leaf = place(index, 26) - vec2{0.02F, 0.05F};
        if (chance > 0.93F) {
            onto.disc(leaf, 0.035F, in_gloom(rgb(0xf2dce4), gloom));
        } else {
            onto.ellipse(leaf, {0.07F, 0.04F}, direction_of(chance * 50),
                         shaded(green, 0.95F + 0.45F * chance));
        }
    }
}

void draw_wares(canvas& onto, const level::tile_map& map, cell at) {
    const float gloom = gloom_around(map, at);
    const auto lit = [&](std::uint32_t hex) { return in_gloom(rgb(hex), gloom); };
    const vec2 middle = centre_of(at) - vec2{0, 0.1F};
    const vec2 slant = direction_of(0.8F * scatter(at.x, at.y, 1) - 0.4F);
    const auto sheet = [&](vec2 centre, vec2 size, colour paint) {
        onto.line(centre - slant * size.x / 2, centre + slant * size.x / 2, size.y, paint);
    };
    switch ((at.x + at.y) % 3) {
    case 0:
        sheet(middle, {0.46F, 0.34F}, lit(0x2c1c1c));
        sheet(middle, {0.4F, 0.28F}, lit(0xe6dabc));
        for (const float line : {-0.07F, 0.F, 0.07F}) {
            sheet(middle + perpendicular(slant) * line, {0.32F, 0.02F}, lit(0x9c8c74));
        }
        sheet(middle, {0.03F, 0.28F}, lit(0x6c5848));
        break;
    case 1:
        for (const vec2 jar : {middle - slant * 0.13F, middle + slant * 0.14F + vec2{0, 0.05F}}) {
            onto.disc(jar + vec2{0.02F, 0.03F}, 0.125F, lit(0x2c1c1c));
            onto.disc(jar, 0.11F, lit(jar.x < middle.x ? 0x5f8fa0 : 0xc88a5c));
            onto.disc(jar - vec2{0, 0.02F}, 0.05F, lit(0x2c2428));
        }
        break;
    default:
        sheet(middle + vec2{-0.06F, 0.02F}, {0.3F, 0.34F}, lit(0x2c1c1c));
        sheet(middle + vec2{-0.08F, 0}, {0.28F, 0.32F}, lit(0x3f6a5c));
        sheet(middle + vec2{-0.08F, 0}, {0.14F, 0.1F}, lit(0xd8b468));
        onto.disc(middle + vec2{0.22F, 0.08F}, 0.055F, lit(0xe6dabc));
    }
}

} // namespace

void draw_cover_base(canvas& onto, const level::tile_map& map, cell at, bool indoors) {
    const float gloom = gloom_around(map, at);
    const auto slab = [&](float sides, float bottom, std::uint32_t hex) {
        const auto reach = [&](int columns, int rows, float inset) {
            return joins(map, at, columns, rows) ? 0.5F : 0.5F - inset;
        };
        onto.rectangle({centre_of(at) - vec2{reach(-1, 0, sides), reach(0, -1, sides)},
                        centre_of(at) + vec2{reach(1, 0, sides), reach(0, 1, bottom)}},
                       in_gloom(rgb(hex), gloom));
    };
    if (!joins(map, at, 0, 1)) {
        onto.gradient(box::at(centre_of(at) + vec2{-0.44F, 0.48F}, {1, 0.24F}), faded(palette::ink, 0.5F),
                      faded(palette::ink, 0));
    }
    slab(0.01F, 0, 0x120e12);
    slab(0.04F, 0.03F, indoors ? 0x42281e : 0x5c544e);
    slab(0.04F, 0.22F, indoors ? 0x9c6a42 : 0xb0a48e);
    slab(0.09F, 0.27F, indoors ? 0x744630 : 0x1a2a20);
}

void draw_cover_top(canvas& onto, const level::tile_map& map, cell at, bool indoors) {
    (indoors ? draw_wares : draw_leaves)(onto, map, at);
}

} // namespace vigil::view
