#include "game/view/scenery.hpp"

#include "game/level/angles.hpp"
#include "game/view/floors.hpp"
#include "game/view/variation.hpp"

namespace vigil::view {
namespace {

using level::cell;
using level::tile;

/// The face of a wall is drawn inside its own tile, so that it hides no floor.
constexpr float face_height = 0.42F;
constexpr float finest_masonry = 20;

bool is_wall(const level::tile_map& map, cell at, int columns, int rows) {
    return beside(map, at, columns, rows) == tile::wall;
}

bool is_buried(const level::tile_map& map, cell at) {
    for (int index = 0; index < 9; ++index) {
        if (!level::is_solid(beside(map, at, index % 3 - 1, index / 3 - 1))) {
            return false;
        }
    }
    return true;
}

void draw_wall_face(canvas& onto, const level::tile_map& map, cell at, const box& face) {
    const cell below{at.x, at.y + 1};
    const bool dark = map.at(below) == tile::outside || in_shadow(map, below);
    const colour brick = dark ? rgb(0x30354b) : rgb(0x5f5048);
    const float pixel = onto.pixel();
    onto.rectangle(face, shaded(brick, 0.6F));
    constexpr int courses = 3;
    constexpr float course_height = face_height / courses;
    for (int course = 0; course < courses && pixel * finest_masonry <= 1; ++course) {
        const float top = face.low.y + course_height * static_cast<float>(course);
        // Odd courses are shifted by half a brick, and share their end bricks with the next tile.
        for (int half = -(course % 2); half < 4; half += 2) {
            const float left = face.low.x + 0.25F * static_cast<float>(half);
            const float tone =
                1.02F - 0.1F * static_cast<float>(course) + 0.22F * scatter(at.x * 4 + half, at.y, course);
            onto.rectangle({{std::max(left + pixel, face.low.x), top + pixel},
                            {std::min(left + 0.5F, face.high.x), top + course_height}},
                           shaded(brick, tone));
        }
    }
    onto.gradient({face.low, {face.high.x, face.low.y + 0.14F}}, faded(palette::ink, 0.55F),
                  faded(palette::ink, 0));
}

void draw_wall(canvas& onto, const level::tile_map& map, cell at) {
    const box whole = box::around(centre_of(at), {1, 1});
    if (is_buried(map, at)) {
        onto.rectangle(whole, shaded(palette::wall_top, 0.42F));
        return;
    }
    const float brow = whole.high.y - face_height;
    const bool has_face = !is_wall(map, at, 0, 1);
    const box top{whole.low, {whole.high.x, has_face ? brow : whole.high.y}};
    const float pixel = onto.pixel();
    const float rim = std::max(1.F, std::round(0.05F / pixel)) * pixel;
    onto.rectangle(top, shaded(palette::wall_top, 0.965F + 0.07F * scatter(at.x, at.y)));

    const colour seam = faded(palette::ink, 0.13F);
    onto.rectangle({top.low, {top.high.x, top.low.y + rim}},
                   is_wall(map, at, 0, -1) ? seam : palette::wall_edge);
    for (const int side : {-1, 1}) {
        const float left = side < 0 ? top.low.x : top.high.x - rim;
        const colour edge = side < 0 ? palette::wall_edge : mix(palette::wall_top, palette::wall_edge, 0.55F);
        if (!is_wall(map, at, side, 0)) {
            onto.rectangle({{left, top.low.y}, {left + rim, top.high.y}}, edge);
        } else if (!has_face && !is_wall(map, at, side, 1)) {
            onto.rectangle({{left, brow - rim}, {left + rim, top.high.y}}, edge);
        } else if (side < 0) {
            onto.rectangle({{left, top.low.y + rim}, {left + pixel, top.high.y}}, seam);
        }
    }
    if (has_face) {
        onto.rectangle({{top.low.x, brow - rim}, top.high}, palette::wall_edge);
        draw_wall_face(onto, map, at, {{whole.low.x, brow}, whole.high});
    }
}

void draw_lamp(canvas& onto, cell wall, float seconds) {
    const vec2 at = centre_of(wall) + vec2{0, 0.27F};
    const float beat = seconds * 7 + 20 * scatter(wall.x, wall.y);
    const float flicker = 1 + 0.05F * std::sin(beat) + 0.03F * std::sin(beat * 2.3F);
    onto.glow(at + vec2{0, 0.25F}, 1.15F * flicker, faded(rgb(0xff9f45), 0.3F));
    onto.rounded(box::around(at, {0.22F, 0.28F}), 0.05F, palette::ink);
    onto.rounded(box::around(at + vec2{0, 0.01F}, {0.13F, 0.17F}), 0.03F, rgb(0xfff0c4));
    onto.glow(at, 0.4F * flicker, faded(palette::lamplight, 0.65F));
}

/// A hedge in a trough, joined to the cover beside it.
void draw_cover(canvas& onto, const level::tile_map& map, cell at) {
    const vec2 centre = centre_of(at);
    const auto reach = [&](int columns, int rows, float inset) {
        return beside(map, at, columns, rows) == tile::low_cover ? 0.5F : 0.5F - inset;
    };
    const auto inset_by = [&](float sides, float bottom) {
        return box{centre - vec2{reach(-1, 0, sides), reach(0, -1, sides)},
                   centre + vec2{reach(1, 0, sides), reach(0, 1, bottom)}};
    };
    const float light = in_shadow(map, at) ? 0.55F : 1;
    onto.rectangle(inset_by(0.02F, 0), shaded(rgb(0x3a3532), light));
    onto.rectangle(inset_by(0.04F, 0.16F), shaded(rgb(0xa89c8a), light));
    onto.rectangle(inset_by(0.11F, 0.23F), shaded(rgb(0x1d3325), light));
}

void draw_leaves(canvas& onto, const level::tile_map& map, cell at) {
    const float light = in_shadow(map, at) ? 0.55F : 1;
    const bool joins_right = beside(map, at, 1, 0) == tile::low_cover;
    const bool joins_below = beside(map, at, 0, 1) == tile::low_cover;
    for (int layer = 0; layer < 3; ++layer) {
        const auto height = static_cast<float>(layer);
        for (int index = 0; index < 9; ++index) {
            const cell clump{index % 3, index / 3};
            if ((clump.x == 2 && !joins_right) || (clump.y == 2 && !joins_below)) {
                continue;
            }
            const float chance = scatter(at.x, at.y, index);
            const vec2 place = centre_of(at) + centre_of(clump) / 3 - vec2{0.17F, 0.23F} +
                               direction_of(chance * 40) * 0.04F - vec2{0.025F, 0.04F} * height;
            onto.disc(place, 0.2F + 0.04F * chance - 0.062F * height,
                      shaded(palette::cover, light * (0.58F + 0.27F * height + 0.16F * chance)));
        }
    }
}

} // namespace

void draw_scenery(canvas& onto, const level::tile_map& map, const box& visible, float seconds) {
    const tile_range tiles(map, visible.grown(1));
    tiles.for_each([&](cell at) {
        if (map.at(at) == tile::wall) {
            draw_wall(onto, map, at);
        } else if (map.at(at) == tile::low_cover) {
            draw_cover(onto, map, at);
        }
    });
    tiles.for_each([&](cell at) {
        if (map.at(at) == tile::low_cover) {
            draw_leaves(onto, map, at);
        } else if (has_lamp(map, at)) {
            draw_lamp(onto, at, seconds);
        }
    });
}

colour plan_colour(tile kind) {
    switch (kind) {
    case tile::outside:
        return palette::clear;
    case tile::wall:
        return palette::wall_top;
    case tile::floor:
        return palette::floor_lit;
    case tile::shadow:
        return shaded(palette::floor_shadow, 0.85F);
    case tile::low_cover:
        return palette::cover;
    case tile::door:
    case tile::crate:
        return shaded(palette::wood, 0.7F);
    case tile::objective:
        return palette::objective;
    case tile::exit:
        return palette::exit;
    case tile::alarm:
        return palette::alert;
    case tile::ammunition:
        return palette::steel;
    }
    return palette::clear;
}

void draw_plan(canvas& onto, const level::tile_map& map, const box& visible) {
    const tile_range tiles(map, visible);
    const int stride = std::max(1, static_cast<int>(std::ceil(onto.pixel() * 1.5F)));
    const vec2 half{0.5F, 0.5F};
    for (int y = tiles.first.y / stride * stride; y < tiles.end.y; y += stride) {
        for (int x = tiles.first.x / stride * stride; x < tiles.end.x;) {
            const cell start{x, y};
            const tile kind = map.at(start);
            while (x < tiles.end.x && map.at({x, y}) == kind) {
                x += stride;
            }
            if (kind != tile::outside) {
                const cell end{std::min(x, map.width()), std::min(y + stride, map.height())};
                onto.rectangle({centre_of(start) - half, centre_of(end) - half}, plan_colour(kind));
            }
        }
    }
}

} // namespace vigil::view
