#include "game/view/terrain/walls.hpp"

#include "game/level/angles.hpp"
#include "game/level/light.hpp"
#include "game/view/draw/tile_range.hpp"
#include "game/view/draw/variation.hpp"

namespace vigil::view {
namespace {

using level::cell;
using level::tile;

/// The face of a wall is drawn inside its own tile, so that it hides no floor.
constexpr float face_height = 0.54F;
constexpr float finest_masonry = 20;

bool is_wall(const level::tile_map& map, cell at, int columns, int rows) {
    return beside(map, at, columns, rows) == tile::wall;
}

bool faces_the_dark(const level::tile_map& map, cell wall) {
    const cell below{wall.x, wall.y + 1};
    return map.at(below) == tile::outside || in_shadow(map, below);
}

void draw_wall_face(canvas& onto, const level::tile_map& map, cell at, const box& face) {
    const auto brick_beside = [&](int columns) {
        const bool goes_on = is_wall(map, at, columns, 0) && !is_wall(map, at, columns, 1);
        return faces_the_dark(map, at + cell{goes_on ? columns : 0, 0}) ? rgb(0x373c57) : rgb(0x75594a);
    };
    const std::array bricks{brick_beside(-1), brick_beside(0), brick_beside(1)};
    const float pixel = onto.pixel();
    onto.rectangle(face, shaded(bricks[1], 0.58F));
    constexpr int courses = 3;
    constexpr float course_height = face_height / courses;
    for (int course = 0; course < courses && pixel * finest_masonry <= 1; ++course) {
        const float top = face.low.y + course_height * static_cast<float>(course);
        // Odd courses are shifted by half a brick, and share their end bricks with the next tile.
        for (int half = -(course % 2); half < 4; half += 2) {
            const float left = face.low.x + 0.25F * static_cast<float>(half);
            const colour brick =
                mix(bricks[1], bricks[half < 1 ? 0 : 2], 0.25F * static_cast<float>(std::abs(half - 1)));
            const float tone =
                1 - 0.1F * static_cast<float>(course) + 0.26F * scatter(at.x * 4 + half, at.y, course);
            onto.gradient({{std::max(left + pixel, face.low.x), top + pixel},
                           {std::min(left + 0.5F, face.high.x), top + course_height}},
                          shaded(brick, tone * 1.06F), shaded(brick, tone * 0.9F));
        }
    }
    onto.gradient({face.low, {face.high.x, face.low.y + 0.17F}}, faded(palette::ink, 0.65F),
                  faded(palette::ink, 0));
}

/// A roof stands higher than the walls around it, so that it is not taken for a dark room.
void draw_eaves(canvas& onto, const level::tile_map& map, cell at) {
    const box whole = box::around(centre_of(at), {1, 1});
    const colour light = faded(palette::white, 0.3F);
    const colour shade = faded(palette::ink, 0.55F);
    const float lip = 0.06F;
    if (!is_roofed(map, at + cell{0, -1})) {
        onto.rectangle(box::at(whole.low, {1, lip}), light);
    }
    if (!is_roofed(map, at + cell{-1, 0})) {
        onto.rectangle(box::at(whole.low, {lip, 1}), light);
    }
    if (!is_roofed(map, at + cell{1, 0})) {
        onto.rectangle(box::at({whole.high.x, whole.low.y}, {0.13F, 1}), faded(shade, 0.7F));
    }
    if (!is_roofed(map, at + cell{0, 1})) {
        onto.gradient(box::at({whole.low.x, whole.high.y}, {1, 0.3F}), shade, faded(shade, 0.1F));
    }
}

void draw_lamp(canvas& onto, vec2 at, float beat) {
    const float flicker = 1 + 0.05F * std::sin(beat) + 0.03F * std::sin(beat * 2.3F);
    onto.glow(at + vec2{0, 0.2F}, 1.25F * flicker, faded(rgb(0xff9540), 0.3F));
    onto.polygon({at + vec2{0, -0.25F}, at + vec2{0.16F, -0.11F}, at + vec2{0.1F, 0.18F},
                  at + vec2{-0.1F, 0.18F}, at + vec2{-0.16F, -0.11F}},
                 palette::ink);
    onto.polygon({at + vec2{0.1F, -0.08F}, at + vec2{0.06F, 0.12F}, at + vec2{-0.06F, 0.12F},
                  at + vec2{-0.1F, -0.08F}},
                 rgb(0xffb558));
    onto.ellipse(at + vec2{0, 0.03F}, {0.045F, 0.08F * flicker}, {1, 0}, rgb(0xfff6d8));
    onto.glow(at, 0.42F * flicker, faded(palette::lamplight, 0.4F));
}

void draw_banner(canvas& onto, vec2 at, float light, float beat) {
    const auto cloth = [&](vec2 shift, float half, colour paint) {
        const vec2 hem = at + shift + vec2{0.012F * std::sin(beat / 5), 0.12F};
        onto.polygon({at + shift + vec2{-half, -0.23F}, at + shift + vec2{half, -0.23F}, hem + vec2{half, 0},
                      hem + vec2{0, half * 0.7F}, hem + vec2{-half, 0}},
                     paint);
    };
    const colour thread = shaded(rgb(0xd8b468), light);
    cloth({0.04F, 0.02F}, 0.19F, faded(palette::ink, 0.5F));
    cloth({}, 0.19F, shaded(thread, 0.8F));
    cloth({}, 0.16F, shaded(rgb(0x7c2f4c), light));
    onto.polygon(
        {at + vec2{0, -0.11F}, at + vec2{0.07F, -0.01F}, at + vec2{0, 0.09F}, at + vec2{-0.07F, -0.01F}},
        thread);
    onto.capsule(at + vec2{-0.24F, -0.22F}, at + vec2{0.24F, -0.22F}, 0.045F, thread);
}

void draw_window(canvas& onto, vec2 at, float light) {
    const box opening = box::around(at, {0.34F, 0.32F});
    const colour stone = shaded(rgb(0x8a8ea4), light);
    onto.rounded(opening.grown(0.045F), 0.17F, shaded(stone, 0.8F));
    onto.rounded(opening, 0.14F, palette::night);
    for (const float x : {-0.06F, 0.06F}) {
        onto.line(at + vec2{x, -0.15F}, at + vec2{x, 0.15F}, 0.028F, shaded(stone, 0.75F));
    }
    onto.rectangle(box::around(at + vec2{0, 0.17F}, {0.48F, 0.07F}), stone);
}

void draw_ivy(canvas& onto, cell wall, vec2 at, float light) {
    for (int leaf = 0; leaf < 20; ++leaf) {
        const float drop = scatter(wall.x, wall.y, leaf);
        const float across = scatter(wall.x, wall.y, leaf + 20) - 0.5F;
        onto.ellipse(at + vec2{across * (0.95F - 0.7F * drop), drop * drop * 0.6F - 0.4F}, {0.085F, 0.055F},
                     direction_of(across * 30),
                     shaded(palette::cover, light * (0.55F + 0.03F * static_cast<float>(leaf))));
    }
}

} // namespace

bool has_lamp(const level::tile_map& map, cell wall) {
    constexpr int spacing = 5;
    const auto shines_on = [&](int columns) {
        const cell below = wall + cell{columns, 1};
        return is_wall(map, wall, columns, 0) && !level::is_solid(map.at(below)) && !in_shadow(map, below);
    };
    return (wall.x + wall.y * 2) % spacing == 3 && shines_on(0) && beside(map, wall, 0, 1) == tile::floor &&
           (shines_on(-1) || shines_on(1));
}

bool is_roofed(const level::tile_map& map, cell wall) {
    for (int index = 0; index < 9; ++index) {
        if (!is_wall(map, wall, index % 3 - 1, index / 3 - 1)) {
            return false;
        }
    }
    return true;
}

void draw_wall(canvas& onto, const level::tile_map& map, cell at) {
    if (is_roofed(map, at)) {
        draw_eaves(onto, map, at);
        return;
    }
    const box whole = box::around(centre_of(at), {1, 1});
    const float brow = whole.high.y - face_height;
    const bool has_face = !is_wall(map, at, 0, 1);
    const box top{whole.low, {whole.high.x, has_face ? brow : whole.high.y}};
    const float pixel = onto.pixel();
    const float rim = std::max(1.F, std::round(0.05F / pixel)) * pixel;
    const colour edge = faded(palette::wall_edge, 0.85F);
    if (!is_wall(map, at, 0, -1)) {
        onto.rectangle({top.low, {top.high.x, top.low.y + rim}}, edge);
    }
    for (const int side : {-1, 1}) {
        const float left = side < 0 ? top.low.x : top.high.x - rim;
        const colour paint = faded(edge, side < 0 ? 1 : 0.5F);
        if (!is_wall(map, at, side, 0)) {
            onto.rectangle({{left, top.low.y}, {left + rim, top.high.y}}, paint);
        } else if (!has_face && !is_wall(map, at, side, 1)) {
            onto.rectangle({{left, brow - rim}, {left + rim, top.high.y}}, paint);
        }
    }
    if (has_face) {
        onto.rectangle({{top.low.x, brow - rim}, top.high}, edge);
        draw_wall_face(onto, map, at, {{whole.low.x, brow}, whole.high});
    }
}

void draw_wall_ornament(canvas& onto, const level::tile_map& map, cell at, bool indoors, float seconds) {
    const vec2 middle = centre_of(at) + vec2{0, 0.5F - face_height / 2};
    const float chance = scatter(at.x, at.y, 7);
    const float beat = seconds * 7 + 200 * chance;
    const auto has_face = [&](int columns) {
        return is_wall(map, at, columns, 0) && !is_wall(map, at, columns, 1);
    };
    if (has_lamp(map, at)) {
        draw_lamp(onto, middle, beat);
    } else if (has_face(-1) && has_face(0) && has_face(1) && onto.pixel() * finest_masonry <= 1) {
        const float light = faces_the_dark(map, at) ? 0.6F : 1;
        if ((at.x + at.y * 2) % 5 == 0 && indoors) {
            draw_banner(onto, middle, light, beat);
        } else if ((at.x + at.y * 2) % 5 == 0 && chance < 0.6F) {
            draw_window(onto, middle, light);
        } else if (!indoors && chance > 0.89F) {
            draw_ivy(onto, at, middle, light);
        }
    }
}

} // namespace vigil::view
