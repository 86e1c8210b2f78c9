#include "game/view/actors/sketch.hpp"

namespace vigil::view {
namespace {

/// They stick out to one side when it falls.
void draw_paws(const sketch& pen, float apart, colour paint) {
    const float fall = pen.shown().fall;
    for (const float side : {-1.F, 1.F}) {
        const float step = 0.12F * side * pen.stride();
        const float out = apart * (side + fall * (1.9F - side));
        pen.lump({0.13F + step, out}, {0.07F, 0.035F}, paint, fall);
        pen.lump({-0.23F - step, out}, {0.07F, 0.035F}, paint, fall * 2);
    }
}

float wag(const sketch& pen, float pace) {
    return std::sin(pen.shown().seconds * pace) * (1 - pen.shown().fall);
}

void draw_dog(sketch& pen, colour coat) {
    const colour dark = shaded(coat, 0.42F);
    draw_paws(pen, 0.125F, coat);
    pen.limb({-0.3F, 0}, {-0.49F, 0.08F * wag(pen, 12)}, 0.04F, dark);
    pen.lump({-0.07F, 0}, {0.28F, 0.125F}, coat);
    pen.spot({-0.11F, 0}, {0.2F, 0.08F}, dark);
    pen.steady();
    const vec2 head{0.23F + 0.11F * pen.shown().swing, 0};
    pen.spot(head - vec2{0.1F, 0}, {0.04F, 0.115F}, palette::alert);
    pen.limb(head, head + vec2{0.17F, 0}, 0.08F, coat);
    pen.dome(head, 0.095F, coat);
    pen.spot(head + vec2{0.19F, 0}, {0.03F, 0.035F}, palette::ink);
    for (const float side : {-1.F, 1.F}) {
        pen.spot(head + vec2{-0.04F, 0.1F * side}, {0.075F, 0.038F}, dark, -0.7F * side);
    }
}

void draw_wolf(sketch& pen, colour coat) {
    const colour dark = shaded(coat, 0.5F);
    const colour pale = mix(coat, palette::white, 0.65F);
    const float swish = 0.05F * wag(pen, 3);
    draw_paws(pen, 0.125F, dark);
    pen.lump({-0.5F, swish}, {0.19F, 0.065F}, coat, -4 * swish);
    pen.spot({-0.62F, 1.6F * swish}, {0.065F, 0.04F}, pale, -4 * swish);
    pen.lump({-0.1F, 0}, {0.29F, 0.115F}, coat);
    pen.lump({0.1F, 0}, {0.15F, 0.16F}, mix(coat, pale, 0.4F));
    pen.spot({-0.07F, 0}, {0.28F, 0.06F}, dark);
    pen.steady();
    const vec2 head{0.27F + 0.11F * pen.shown().swing, 0};
    pen.lump(head + vec2{0.12F, 0}, {0.13F, 0.045F}, pale);
    pen.lump(head, {0.11F, 0.1F}, coat);
    pen.spot(head + vec2{0.24F, 0}, {0.028F, 0.028F}, palette::ink);
    for (const float side : {-1.F, 1.F}) {
        pen.wedge(head + vec2{-0.16F, 0.17F * side}, head + vec2{0.02F, 0.1F * side},
                  head + vec2{-0.07F, 0.02F * side}, shaded(coat, 0.28F));
        if (pen.shown().fall == 0) {
            pen.spot(head + vec2{0.07F, 0.05F * side}, {0.028F, 0.017F}, palette::objective, -0.5F * side);
        }
    }
}

void draw_sheep(sketch& pen, colour coat) {
    constexpr colour face = rgb(0x453f48);
    constexpr int tufts = 8;
    draw_paws(pen, 0.17F, face);
    const auto tuft = [](int index) {
        const vec2 spoke = direction_of(2 * pi * static_cast<float>(index) / tufts);
        return vec2{0.19F * spoke.x - 0.07F, 0.125F * spoke.y};
    };
    for (int index = 0; index < tufts; ++index) {
        pen.spot(tuft(index), {0.13F, 0.13F}, palette::ink);
    }
    for (int index = 0; index < tufts; ++index) {
        pen.spot(tuft(index), {0.1F, 0.1F}, shaded(coat, 0.8F));
    }
    for (int index = 0; index < tufts; ++index) {
        pen.spot(lerp(tuft(index), {-0.07F, 0}, 0.22F), {0.09F, 0.09F}, coat);
    }
    pen.spot({-0.07F, 0}, {0.14F, 0.09F}, coat);
    pen.steady();
    // It nods as it grazes.
    const vec2 head{0.27F + 0.02F * wag(pen, 2.5F), 0.025F * wag(pen, 0.9F)};
    for (const float side : {-1.F, 1.F}) {
        pen.lump(head + vec2{-0.03F, 0.11F * side}, {0.028F, 0.06F}, face, 0.3F * side);
    }
    pen.lump(head + vec2{0.03F, 0}, {0.11F, 0.075F}, face);
    pen.spot(head - vec2{0.05F, 0}, {0.06F, 0.065F}, coat);
}

void draw_camera(sketch& pen, colour coat) {
    constexpr colour mount = rgb(0x39405a);
    pen.steady();
    pen.lump({0, 0}, {0.19F, 0.19F}, mount);
    pen.lump({0.27F, 0}, {0.07F, 0.085F}, mount);
    pen.spot({0.31F, 0}, {0.03F, 0.06F}, pen.shown().fall > 0 ? palette::ink : palette::running);
    pen.slab({-0.2F, 0}, {0.22F, 0}, 0.21F, shaded(coat, 0.78F));
    pen.slab({0.03F, 0}, {0.25F, 0}, 0.25F, coat);
    if (pen.shown().fall > 0) {
        pen.stroke({-0.1F, -0.1F}, {0.02F, 0.03F}, 0.03F, palette::ink);
        pen.stroke({0.02F, 0.03F}, {0.2F, -0.06F}, 0.03F, palette::ink);
        return;
    }
    const float blink = ramp(wag(pen, 5), -0.2F, 0.2F);
    pen.spot({-0.11F, 0}, {0.04F, 0.04F}, mix(mount, palette::alert, blink));
    pen.glow({-0.11F, 0}, 0.2F, faded(palette::alert, 0.5F * blink));
}

} // namespace

void draw_creature(sketch& pen, level::build build) {
    constexpr std::array painters{draw_dog, draw_wolf, draw_sheep, draw_camera};
    painters[static_cast<std::size_t>(build) - static_cast<std::size_t>(level::build::dog)](pen,
                                                                                            pen.shown().coat);
}

} // namespace vigil::view
