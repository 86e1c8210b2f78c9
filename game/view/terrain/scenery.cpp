#include "game/view/terrain/scenery.hpp"

#include "game/level/angles.hpp"
#include "game/level/light.hpp"
#include "game/view/draw/variation.hpp"
#include "game/view/terrain/cover.hpp"
#include "game/view/terrain/rooms.hpp"
#include "game/view/terrain/walls.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

using level::cell;
using level::tile;

/// Ripples, and shallows along the shore.
void draw_water(canvas& onto, const level::tile_map& map, cell at, float seconds) {
    constexpr colour moonlight = rgb(0x5f8fc0);
    const vec2 centre = centre_of(at);
    const auto is_shore = [&](int columns, int rows) {
        return beside(map, at, columns, rows) != tile::outside;
    };
    const auto corner = [&](int columns, int rows) {
        const bool shallow = is_shore(columns, 0) || is_shore(0, rows) || is_shore(columns, rows);
        return painted_point{centre + level::centre_of({columns, rows}) / 2,
                             faded(moonlight, shallow ? 0.16F : 0)};
    };
    const std::array corners{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    if (std::any_of(corners.begin(), corners.end(), [](const auto& each) { return each.paint.alpha > 0; })) {
        // The diagonal joins corners that match, which rounds the shallows off.
        const std::size_t first = corners[0].paint == corners[2].paint ? 0 : 1;
        onto.triangle(corners[first], corners[first + 1], corners[first + 2]);
        onto.triangle(corners[first], corners[first + 2], corners[(first + 3) % 4]);
    }
    const float chance = scatter(at.x, at.y);
    const float swell = std::sin(seconds * 0.9F + 90 * chance);
    if (chance < 0.7F && swell > -0.4F) {
        const vec2 crest = centre + vec2{0.14F * std::cos(seconds * 0.9F + 90 * chance),
                                         0.8F * scatter(at.x, at.y, 1) - 0.4F};
        const colour paint = faded(moonlight, (0.08F + 0.16F * chance) * (swell + 0.4F));
        onto.ellipse(crest, {0.18F + 0.16F * chance + 0.06F * swell, 0.03F}, {1, 0}, paint);
        onto.ellipse(crest + vec2{0.16F, 0.1F}, {0.14F, 0.025F}, {1, 0}, faded(paint, 0.6F));
    }
}

/// Weeds, fallen leaves and cracks. All are dull, so that none looks like something to pick up.
void draw_litter_on(canvas& onto, const level::tile_map& map, cell at, material floor) {
    const float chance = scatter(at.x, at.y, 11);
    const auto spot = [&](int index) {
        return centre_of(at) +
               vec2{scatter(at.x, at.y, index) - 0.5F, scatter(at.x, at.y, index + 9) - 0.5F} * 0.8F;
    };
    const auto lit = [&](std::uint32_t hex) {
        return in_shadow(map, at) ? mix(shaded(rgb(hex), 0.7F), palette::floor_shadow, 0.55F) : rgb(hex);
    };
    if (is_indoors(floor)) {
        return;
    }
    if (chance < 0.2F && beside(map, at, 0, -1) == tile::wall) {
        const vec2 root{spot(0).x, centre_of(at).y - 0.3F};
        for (int blade = -2; blade <= 2; ++blade) {
            const auto lean = static_cast<float>(blade);
            onto.ellipse(root + vec2{0.05F * lean, 0.015F * std::abs(lean) - 0.08F}, {0.11F, 0.022F},
                         direction_of(0.35F * lean - pi / 2), lit(blade % 2 == 0 ? 0x5c8850 : 0x456c42));
        }
    } else if (chance > 0.965F && floor != material::grass) {
        const vec2 fork = lerp(spot(0), spot(1), 0.5F) + vec2{0.06F, -0.08F};
        onto.polyline(std::array{spot(0), fork, spot(1)}, 0.024F, faded(palette::ink, 0.3F));
        onto.line(fork, lerp(fork, spot(2), 0.6F), 0.02F, faded(palette::ink, 0.24F));
    } else if (chance > (floor == material::cobbles ? 0.8F : 0.93F)) {
        for (int leaf = 0; leaf < 3; ++leaf) {
            onto.ellipse(spot(leaf), {0.07F, 0.035F},
                         direction_of(chance * 900 + static_cast<float>(leaf * 2)),
                         lit(leaf == 1 ? 0x8a5230 : 0x66703a));
        }
    }
}

} // namespace

void draw_ground_details(canvas& onto, const level::tile_map& map, const room_survey& rooms,
                         const box& visible, float seconds) {
    const cell first = level::cell_at(visible.low);
    const cell last = level::cell_at(visible.high);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const tile kind = map.at({x, y});
            if (kind == tile::outside) {
                draw_water(onto, map, {x, y}, seconds);
            } else if (kind == tile::floor || kind == tile::shadow) {
                draw_litter_on(onto, map, {x, y}, rooms.floor_at({x, y}));
            }
        }
    }
}

void draw_scenery(canvas& onto, const level::tile_map& map, const room_survey& rooms, const box& visible,
                  float seconds) {
    const tile_range tiles(map, visible.grown(1));
    tiles.for_each([&](cell at) {
        if (map.at(at) == tile::wall) {
            draw_wall(onto, map, at);
        } else if (map.at(at) == tile::low_cover) {
            draw_cover_base(onto, map, at, is_indoors(rooms.floor_at(at)));
        }
    });
    tiles.for_each([&](cell at) {
        if (map.at(at) == tile::low_cover) {
            draw_cover_top(onto, map, at, is_indoors(rooms.floor_at(at)));
        } else if (const cell below = at + cell{0, 1};
                   map.at(at) == tile::wall && map.at(below) != tile::wall) {
            draw_wall_ornament(onto, map, at, map.contains(below) && is_indoors(rooms.floor_at(below)),
                               seconds);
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

void draw_plan(canvas& onto, const level::tile_map& map, const box& visible, bool things) {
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
                const tile ground = level::in_shadow(map, start) ? tile::shadow : tile::floor;
                onto.rectangle({centre_of(start) - half, centre_of(end) - half},
                               plan_colour(things || kind <= tile::door ? kind : ground));
            }
        }
    }
}

} // namespace vigil::view
