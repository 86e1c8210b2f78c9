#include "game/view/actors/props.hpp"

#include "game/level/angles.hpp"
#include "game/nav/tile.hpp"
#include "game/view/draw/variation.hpp"

#include <array>
#include <bit>

namespace vigil::view {
namespace {

constexpr colour iron = rgb(0x2b3040);

} // namespace

box draw_block(canvas& onto, const box& foot, float height, colour paint) {
    onto.blur(foot.centre() + vec2{0.08F, 0.12F}, foot.size() * 1.05F, faded(palette::ink, 0.75F));
    onto.rounded(foot.grown(0.028F), 0.06F, palette::ink);
    onto.rounded(foot, 0.035F, shaded(paint, 0.52F));
    const box top{foot.low, foot.high - vec2{0, height}};
    onto.rounded(top, 0.035F, paint);
    return top;
}

void draw_door(canvas& onto, vec2 at, bool crossed_sideways, float openness, colour wood) {
    const vec2 through = crossed_sideways ? vec2{1, 0} : vec2{0, 1};
    const vec2 span{through.y, through.x};
    onto.rectangle(box::around(at, span + through * 0.62F), faded(palette::ink, 0.28F));
    const vec2 turn = direction_of(openness * pi / 2);
    const float thickness = 0.36F - 0.24F * openness;
    for (const float side : {-1.F, 1.F}) {
        const vec2 hinge = at + span * ((0.5F - 0.07F * openness) * side);
        const vec2 leaf = (span * (-side * turn.x) + through * turn.y) * 0.5F;
        const auto stretch = [&](float from, float to, float share, colour paint) {
            onto.line(hinge + leaf * from, hinge + leaf * to, thickness * share, paint);
        };
        onto.line(hinge, hinge + leaf, thickness + 0.07F, palette::ink);
        stretch(0, 0.96F, 1, shaded(wood, 0.45F));
        for (const float board : {0.F, 0.32F, 0.64F}) {
            stretch(board + 0.03F, board + 0.31F, 0.94F, shaded(wood, 0.92F - 0.2F * board));
        }
        stretch(0, 0.55F, 0.2F, iron);
        onto.ring(hinge + leaf * 0.79F, 0.04F, 0.028F, shaded(palette::objective, 0.85F));
    }
}

void draw_crate(canvas& onto, vec2 at, colour wood) {
    const box top = draw_block(onto, box::around(at, vec2{2, 2} * nav::crate_half_size), 0.14F, wood);
    const box panel = top.grown(-0.09F);
    onto.rectangle(panel, shaded(wood, 0.7F));
    for (const float share : {0.25F, 0.5F, 0.75F}) {
        const float x = panel.low.x + panel.size().x * share;
        onto.line({x, panel.low.y}, {x, panel.high.y}, 0.02F, shaded(wood, 0.48F));
    }
    onto.line({panel.low.x, panel.high.y}, {panel.high.x, panel.low.y}, 0.11F, wood);
    onto.line(top.low + vec2{0.03F, 0.02F}, {top.high.x - 0.03F, top.low.y + 0.02F}, 0.03F,
              shaded(wood, 1.3F));
    const box nails = top.grown(-0.055F);
    for (const vec2 nail :
         {nails.low, nails.high, vec2{nails.low.x, nails.high.y}, vec2{nails.high.x, nails.low.y}}) {
        onto.disc(nail, 0.024F, iron);
    }
}

void draw_pedestal(canvas& onto, vec2 at) {
    onto.blur(at + vec2{0.07F, 0.14F}, {0.72F, 0.68F}, faded(palette::ink, 0.7F));
    onto.disc(at + vec2{0, 0.07F}, 0.42F, palette::ink);
    onto.disc(at + vec2{0, 0.07F}, 0.39F, rgb(0x484454));
    onto.disc(at, 0.39F, rgb(0x8c8494));
    onto.disc(at, 0.32F, shaded(palette::objective, 0.7F));
    onto.disc(at, 0.29F, rgb(0x5c2240));
    onto.disc(at + vec2{0, 0.02F}, 0.14F, rgb(0x44182f));
}

void draw_gem(canvas& onto, vec2 at, float size, colour paint) {
    const auto point = [&](float x, float y) { return at + vec2{x, y} * size; };
    onto.polygon({point(-0.31F, -0.47F), point(0.31F, -0.47F), point(0.59F, -0.11F), point(0, 0.59F),
                  point(-0.59F, -0.11F)},
                 palette::ink);
    onto.polygon({point(-0.27F, -0.4F), point(0.27F, -0.4F), point(0.5F, -0.11F), point(0, 0.48F),
                  point(-0.5F, -0.11F)},
                 paint);
    onto.polygon({point(0.18F, -0.11F), point(0.5F, -0.11F), point(0, 0.48F)}, shaded(paint, 0.68F));
    onto.polygon({point(-0.5F, -0.11F), point(-0.18F, -0.11F), point(0, 0.48F)}, shaded(paint, 0.86F));
    onto.polygon({point(-0.27F, -0.4F), point(0.1F, -0.4F), point(0.18F, -0.11F), point(-0.5F, -0.11F)},
                 mix(paint, palette::white, 0.6F));
}

void draw_objective(canvas& onto, vec2 at, float seconds, colour paint) {
    const float bob = std::sin(seconds * 2.4F);
    onto.glow(at, 1.15F + 0.1F * bob, faded(paint, 0.26F));
    draw_gem(onto, at + vec2{0, -0.08F + 0.04F * bob}, 0.52F, paint);
    for (int index = 0; index < 3; ++index) {
        const float cycle = seconds * 0.6F + static_cast<float>(index) / 3;
        const float size = 0.12F * std::sin((cycle - std::floor(cycle)) * pi);
        const vec2 spark = at + direction_of(2 * pi * scatter(static_cast<int>(cycle), index)) * 0.42F;
        onto.ellipse(spark, {size, size * 0.2F}, {1, 0}, palette::white);
        onto.ellipse(spark, {size, size * 0.2F}, {0, 1}, palette::white);
    }
}

void draw_exit(canvas& onto, vec2 at, bool open, float seconds) {
    // Steps lead down a well, behind a grate until it opens.
    const box frame = box::around(at, {0.96F, 0.96F});
    const box well = frame.grown(-0.09F);
    onto.rounded(frame.grown(0.025F), 0.08F, palette::ink);
    onto.rounded(frame, 0.06F, mix(palette::wall_edge, palette::exit, open ? 0.9F : 0.5F));
    onto.rectangle(well, palette::ink);
    constexpr int steps = 4;
    for (int step = 0; step < steps; ++step) {
        const float depth = static_cast<float>(step) / steps;
        const vec2 corner = well.low + vec2{0.02F + 0.1F * depth, 0.02F + well.size().y * depth};
        const colour stone =
            shaded(mix(palette::wall_edge, palette::exit, open ? 0.6F : 0.3F), 0.9F - 0.75F * depth);
        onto.gradient(box::at(corner, {2 * (at.x - corner.x), 0.165F}), shaded(stone, 0.75F), stone);
    }
    if (open) {
        const float wave = seconds * 0.8F - std::floor(seconds * 0.8F);
        const vec2 tip = at + vec2{0, 0.14F + 0.05F * std::sin(seconds * 5)};
        const std::array chevron{tip + vec2{-0.2F, -0.2F}, tip, tip + vec2{0.2F, -0.2F}};
        onto.glow(at, 1.2F, faded(palette::exit, 0.3F));
        onto.polyline(chevron, 0.16F, palette::ink);
        onto.polyline(chevron, 0.09F, palette::white);
        onto.outline(frame.grown(wave * 0.4F), 0.06F + wave * 0.4F, 0.04F, faded(palette::exit, 1 - wave));
        return;
    }
    for (const float x : {-0.27F, -0.09F, 0.09F, 0.27F}) {
        onto.line({at.x + x, well.low.y}, {at.x + x, well.high.y}, 0.075F, palette::ink);
        onto.line({at.x + x, well.low.y}, {at.x + x, well.high.y}, 0.03F, palette::wall_edge);
    }
}

void draw_padlock(canvas& onto, vec2 at, float size, colour paint) {
    const box lock = box::around(at + vec2{0, 0.2F} * size, vec2{0.75F, 0.58F} * size);
    onto.ring(at - vec2{0, 0.18F} * size, 0.23F * size, 0.28F * size, palette::ink);
    onto.ring(at - vec2{0, 0.18F} * size, 0.23F * size, 0.11F * size, palette::steel);
    onto.rounded(lock.grown(0.08F * size), 0.15F * size, palette::ink);
    onto.rounded(lock, 0.1F * size, paint);
    onto.disc(lock.centre(), 0.1F * size, palette::ink);
}

void draw_key(canvas& onto, vec2 at, float size, colour paint) {
    const auto point = [&](float x, float y) { return at + turned_by({x, y}, {0.8F, -0.6F}) * size; };
    for (const auto& [rim, shade] : {std::pair{0.14F, palette::ink}, {0.F, paint}}) {
        const float width = (0.14F + rim) * size;
        onto.ring(point(-0.3F, 0), 0.19F * size, width, shade);
        onto.capsule(point(-0.1F, 0), point(0.5F, 0), width, shade);
        onto.capsule(point(0.48F, 0), point(0.48F, 0.22F), width, shade);
        onto.capsule(point(0.26F, 0), point(0.26F, 0.17F), width, shade);
    }
}

colour colour_of_key(level::key_set key) {
    constexpr std::array colours{rgb(0x62b5ff), rgb(0xff85c2), rgb(0x9ae65c),
                                 rgb(0xff9a45), rgb(0xc792ff), rgb(0xfff2b0)};
    return key == level::no_key_fits
               ? palette::wall_edge
               : colours[static_cast<std::size_t>(std::countr_zero(key)) % colours.size()];
}

void draw_alarm_panel(canvas& onto, vec2 at, panel_state state, float seconds) {
    const vec2 middle = draw_block(onto, box::around(at, {0.58F, 0.62F}), 0.1F, rgb(0x59627a)).centre();
    const colour paint = state == panel_state::disabled ? rgb(0x6d7284) : palette::alert;
    onto.disc(middle, 0.22F, palette::ink);
    onto.disc(middle, 0.19F, shaded(paint, 0.85F));
    onto.disc(middle + vec2{0, -0.03F}, 0.075F, palette::white);
    onto.polygon({middle + vec2{-0.075F, -0.03F}, middle + vec2{0.075F, -0.03F}, middle + vec2{0.115F, 0.07F},
                  middle + vec2{-0.115F, 0.07F}},
                 palette::white);
    onto.disc(middle + vec2{0, 0.1F}, 0.028F, palette::white);
    if (state == panel_state::disabled) {
        onto.capsule(middle + vec2{-0.18F, 0.18F}, middle + vec2{0.18F, -0.18F}, 0.07F, palette::ink);
    } else if (state == panel_state::ringing) {
        const vec2 beam = direction_of(seconds * 7);
        onto.glow(middle + beam * 0.5F, 1.4F, faded(palette::alert, 0.55F));
        onto.glow(middle - beam * 0.3F, 0.8F, faded(palette::alert, 0.4F));
    }
}

void draw_ammunition(canvas& onto, vec2 at) {
    const box top = draw_block(onto, box::around(at, {0.6F, 0.52F}), 0.09F, rgb(0x6b7a48));
    onto.rounded(top.grown(-0.045F), 0.02F, rgb(0x232a1b));
    for (const float x : {-0.15F, 0.F, 0.15F}) {
        draw_round(onto, top.centre() + vec2{x, 0}, 0.28F);
    }
}

void draw_round(canvas& onto, vec2 at, float size, colour paint) {
    onto.ellipse(at + vec2{0, -0.14F} * size, vec2{0.16F, 0.36F} * size, {1, 0},
                 mix(paint, palette::alert, 0.25F));
    onto.rounded(box::around(at + vec2{0, 0.19F} * size, vec2{0.36F, 0.62F} * size), 0, paint);
}

void draw_stone(canvas& onto, vec2 at, float size) {
    const vec2 tilt = direction_of(-0.5F);
    onto.ellipse(at, vec2{0.66F, 0.54F} * size, tilt, palette::ink);
    onto.ellipse(at, vec2{0.55F, 0.43F} * size, tilt, rgb(0x9aa1b0));
    onto.ellipse(at - vec2{0.1F, 0.12F} * size, vec2{0.32F, 0.2F} * size, tilt, rgb(0xd3d8e2));
}

void draw_flashbang(canvas& onto, vec2 at, float size) {
    const box body = box::around(at + vec2{0, 0.08F} * size, vec2{0.52F, 0.84F} * size);
    onto.rounded(body.grown(0.08F * size), 0.16F * size, palette::ink);
    onto.rounded(body, 0.1F * size, palette::steel);
    onto.rounded(box::around(body.centre(), vec2{0.52F, 0.22F} * size), 0, palette::running);
    onto.rounded(box::around(at - vec2{0, 0.43F} * size, vec2{0.28F, 0.18F} * size), 0, palette::text_muted);
}

} // namespace vigil::view
