#include "game/view/actors/figures.hpp"

#include "game/level/angles.hpp"
#include "game/view/draw/variation.hpp"

namespace vigil::view {
namespace {

using level::look;

constexpr colour skin = rgb(0xe9b98f);
constexpr colour leather = rgb(0x3a2c28);
constexpr colour gunmetal = rgb(0x454c60);
constexpr float outline_width = 0.032F;

/// Paints in a figure's own frame, where x is ahead and y is to its right.
class sketch {
public:
    sketch(canvas& onto, const figure& shown) : onto_(onto), shown_(shown), ahead_(shown.facing) {
        const float speed = length(shown.velocity);
        // Blending two fixed cadences needs no memory of the last frame, so a rewound figure looks the same.
        const float hurry = ramp(speed, 2.2F, 3.4F);
        stride_ = (std::sin(shown.seconds * 9) * (1 - hurry) + std::sin(shown.seconds * 16) * hurry) *
                  ramp(speed, 0.1F, 1.4F) * (0.8F + 0.3F * hurry);
        travel_ = normalized({dot(shown.velocity, ahead_), cross(ahead_, shown.velocity)});
        ahead_ = turned(ahead_, stride_ * 0.09F - shown.swing * 0.5F);
        scale_ = shown.crouched ? 1.06F : 1.22F;
    }

    const figure& shown() const { return shown_; }
    /// From -1 to 1 with the walk cycle.
    float stride() const { return stride_; }
    vec2 travel() const { return travel_; }
    /// Undoes the sway of the shoulders, since the head keeps looking where the figure faces.
    void steady() { ahead_ = shown_.facing; }

    void spot(vec2 at, vec2 radii, colour paint, float tilt = 0) const {
        onto_.ellipse(place(at), radii * scale_, turned(ahead_, tilt), lit(paint));
    }
    void lump(vec2 at, vec2 radii, colour paint, float tilt = 0) const {
        spot(at, radii + vec2{outline_width, outline_width}, palette::ink, tilt);
        spot(at, radii, paint, tilt);
    }
    /// A dome, lit from the top left of the screen whichever way the figure faces.
    void dome(vec2 at, float radius, colour paint) const {
        lump(at, {radius, radius}, shaded(paint, 0.76F));
        onto_.disc(place(at) - vec2{0.13F, 0.16F} * radius, radius * 0.8F * scale_, lit(paint));
        onto_.disc(place(at) - vec2{0.36F, 0.42F} * radius, radius * 0.26F * scale_,
                   lit(mix(paint, palette::white, 0.45F)));
    }
    void stroke(vec2 from, vec2 to, float width, colour paint) const {
        onto_.capsule(place(from), place(to), width * scale_, lit(paint));
    }
    void limb(vec2 from, vec2 to, float width, colour paint) const {
        stroke(from, to, width + 2 * outline_width, palette::ink);
        stroke(from, to, width, paint);
    }
    void wedge(vec2 tip, vec2 left, vec2 right, colour paint) const {
        onto_.polygon({place(tip), place(left), place(right)}, lit(paint));
    }

    static vec2 turned(vec2 direction, float radians) {
        return radians == 0 ? direction : turned_by(direction, direction_of(radians));
    }

private:
    vec2 place(vec2 local) const { return shown_.at + turned_by(local, ahead_) * scale_; }

    colour lit(colour paint) const {
        const float gloom = (shown_.shadowed ? 0.22F : 0) + 0.3F * shown_.fall;
        if (paint != palette::ink) {
            paint = mix(mix(paint, palette::floor_shadow, gloom), palette::white, shown_.flash);
        }
        return faded(paint, shown_.opacity);
    }

    canvas& onto_;
    const figure& shown_;
    vec2 ahead_;
    vec2 travel_;
    float stride_ = 0;
    float scale_ = 1;
};

void draw_feet(const sketch& pen) {
    for (const float side : {-1.F, 1.F}) {
        pen.lump(vec2{0.03F, 0.11F * side} + pen.travel() * (0.21F * side * pen.stride()), {0.095F, 0.05F},
                 leather);
    }
}

void draw_arm(const sketch& pen, float side, vec2 hand, colour sleeve) {
    if (pen.shown().plain) {
        pen.stroke({0, 0.22F * side}, hand, 0.11F, shaded(sleeve, 0.6F));
        return;
    }
    pen.limb({0, 0.22F * side}, hand, 0.095F, shaded(sleeve, 0.78F));
    pen.lump(hand, {0.045F, 0.045F}, skin);
}

vec2 swinging_hand(const sketch& pen, float side) {
    return {0.1F - 0.13F * side * pen.stride(), 0.27F * side};
}

/// The right hand goes back for a blow and then sweeps across the front.
void draw_armed_hand(const sketch& pen, colour sleeve, float length, float width, colour paint) {
    const float swing = pen.shown().swing;
    const float share = std::abs(swing);
    const vec2 hand = lerp(swinging_hand(pen, 1) + vec2{0.06F, 0},
                           swing < 0 ? vec2{-0.06F, 0.38F} : vec2{0.4F, 0.1F}, share);
    pen.limb(hand, hand + direction_of(-0.2F - swing * (swing < 0 ? 1.5F : 0.3F)) * length, width, paint);
    draw_arm(pen, 1, hand, sleeve);
}

void draw_pistol(const sketch& pen, colour sleeve) {
    const float aim = pen.shown().aim;
    const vec2 hand = lerp(swinging_hand(pen, 1) + vec2{0.08F, 0}, {0.36F, 0.04F}, aim);
    pen.limb(hand, hand + vec2{0.2F, -0.02F}, 0.05F, palette::steel);
    draw_arm(pen, -1, lerp(swinging_hand(pen, -1), {0.32F, -0.01F}, aim), sleeve);
    draw_arm(pen, 1, hand, sleeve);
}

void draw_torso(const sketch& pen, colour coat, float depth = 0.15F) {
    pen.lump({-0.02F, 0}, {depth, 0.28F}, shaded(coat, 0.8F));
    pen.spot({0, 0}, {depth - 0.035F, 0.255F}, coat);
}

void draw_player(sketch& pen, colour coat) {
    const float speed = ramp(length(pen.shown().velocity), 0, 5);
    const colour cloak = shaded(coat, 0.62F);
    vec2 scarf{-0.12F, 0.03F};
    for (int index = 0; index < 3; ++index) {
        const float wave =
            std::sin(pen.shown().seconds * 11 - static_cast<float>(index) * 1.4F) * (0.08F + 0.5F * speed);
        const vec2 next = scarf + normalized(vec2{-0.6F, 0.1F} - pen.travel() * speed + vec2{0, wave}) *
                                      (0.1F + 0.07F * speed);
        pen.stroke(scarf, next, 0.085F - 0.015F * static_cast<float>(index),
                   mix(coat, palette::white, 0.55F));
        scarf = next;
    }
    if (pen.shown().aim > 0) {
        draw_pistol(pen, coat);
    } else {
        draw_arm(pen, -1, swinging_hand(pen, -1), cloak);
        draw_armed_hand(pen, cloak, 0.2F, 0.035F, palette::white);
    }
    draw_torso(pen, cloak, pen.shown().crouched ? 0.21F : 0.16F);
    pen.steady();
    const vec2 head{pen.shown().crouched ? 0.09F : 0.03F, 0};
    pen.dome(head, 0.155F, coat);
    pen.wedge(head + vec2{-0.26F, 0}, head + vec2{-0.06F, -0.12F}, head + vec2{-0.06F, 0.12F},
              shaded(coat, 0.9F));
    pen.spot(head + vec2{0.11F, 0}, {0.06F, 0.105F}, palette::ink);
    pen.spot(head + vec2{0.13F, 0}, {0.035F, 0.07F}, skin);
}

void draw_guard(sketch& pen, colour coat) {
    draw_armed_hand(pen, coat, 0.36F, 0.045F, palette::white);
    const vec2 shield = lerp(swinging_hand(pen, -1), {0.22F, -0.2F}, 0.7F) + vec2{0.04F, -0.02F};
    draw_arm(pen, -1, shield - vec2{0.04F, -0.02F}, coat);
    pen.lump(shield + vec2{0.045F, -0.025F}, {0.035F, 0.045F}, palette::steel, -0.5F);
    pen.limb(shield - vec2{0.055F, 0.1F}, shield + vec2{0.055F, 0.1F}, 0.07F, palette::wood);
    draw_torso(pen, coat, 0.17F);
    for (const float side : {-1.F, 1.F}) {
        pen.spot({-0.01F, 0.215F * side}, {0.085F, 0.058F}, shaded(coat, 0.55F));
    }
    pen.steady();
    pen.lump({0.14F, 0}, {0.06F, 0.07F}, skin);
    pen.dome({0.03F, 0}, 0.13F, palette::steel);
    const float sway = 0.25F * pen.stride();
    pen.lump({-0.15F, -0.1F * sway}, {0.125F, 0.04F}, shaded(coat, 1.15F), sway);
}

void draw_rifleman(sketch& pen, colour coat) {
    const float aim = pen.shown().aim;
    const vec2 stock = lerp({0.1F, 0.22F}, {0.08F, 0.08F}, aim);
    const vec2 barrel = direction_of(-0.62F + 0.53F * aim);
    draw_arm(pen, -1, stock + barrel * 0.34F, coat);
    draw_arm(pen, 1, stock + barrel * 0.12F, coat);
    pen.limb(stock, stock + barrel * 0.66F, 0.04F, palette::steel);
    pen.stroke(stock, stock + barrel * 0.36F, 0.07F, shaded(palette::wood, 0.8F));
    draw_torso(pen, coat);
    pen.stroke({-0.09F, -0.19F}, {0.07F, -0.17F}, 0.05F, palette::objective);
    pen.steady();
    pen.lump({0.12F, 0}, {0.055F, 0.07F}, skin);
    pen.dome({0, 0.015F}, 0.145F, shaded(coat, 0.62F));
    pen.spot({0.06F, -0.05F}, {0.03F, 0.03F}, palette::objective);
}

void draw_sentry(sketch& pen, colour coat) {
    pen.limb({-0.2F, -0.1F}, {-0.42F, -0.2F}, 0.012F, palette::steel);
    pen.lump({-0.42F, -0.2F}, {0.028F, 0.028F}, palette::alert);
    pen.limb({-0.19F, -0.09F}, {-0.19F, 0.09F}, 0.15F, gunmetal);
    draw_pistol(pen, coat);
    draw_torso(pen, coat);
    pen.steady();
    pen.lump({0.12F, 0}, {0.085F, 0.105F}, gunmetal);
    pen.dome({0, 0}, 0.135F, palette::text);
    pen.spot({0.09F, 0}, {0.025F, 0.04F}, palette::objective);
}

void draw_shopkeeper(sketch& pen, colour coat) {
    for (const float side : {-1.F, 1.F}) {
        draw_arm(pen, side, swinging_hand(pen, side) + vec2{0.14F, -0.04F * side}, coat);
    }
    draw_torso(pen, coat, 0.22F);
    pen.spot({0.14F, 0}, {0.085F, 0.15F}, palette::text);
    pen.steady();
    constexpr colour straw = rgb(0xf2d692);
    pen.dome({-0.05F, 0}, 0.19F, straw);
    pen.spot({-0.05F, 0}, {0.12F, 0.12F}, shaded(coat, 0.7F));
    pen.spot({-0.05F, 0}, {0.088F, 0.088F}, straw);
}

void draw_hound(sketch& pen, colour coat) {
    const figure& shown = pen.shown();
    const colour dark = shaded(coat, 0.42F);
    for (const float side : {-1.F, 1.F}) {
        const float step = 0.12F * side * pen.stride();
        const float out = side + shown.fall * (1.9F - side);
        pen.lump({0.13F + step, 0.125F * out}, {0.07F, 0.035F}, coat, shown.fall);
        pen.lump({-0.23F - step, 0.125F * out}, {0.07F, 0.035F}, coat, shown.fall * 2);
    }
    pen.limb({-0.3F, 0}, {-0.49F, 0.08F * std::sin(shown.seconds * 12) * (1 - shown.fall)}, 0.04F, dark);
    pen.lump({-0.07F, 0}, {0.28F, 0.125F}, coat);
    pen.spot({-0.11F, 0}, {0.2F, 0.08F}, dark);
    pen.steady();
    const vec2 head{0.23F + 0.11F * shown.swing, 0};
    pen.spot(head - vec2{0.1F, 0}, {0.04F, 0.115F}, palette::alert);
    pen.limb(head, head + vec2{0.17F, 0}, 0.08F, coat);
    pen.dome(head, 0.095F, coat);
    pen.spot(head + vec2{0.19F, 0}, {0.03F, 0.035F}, palette::ink);
    for (const float side : {-1.F, 1.F}) {
        pen.spot(head + vec2{-0.04F, 0.1F * side}, {0.075F, 0.038F}, dark, -0.7F * side);
    }
}

/// Face down, with the limbs flung out as it falls.
void draw_body(const sketch& pen, colour coat) {
    const float fall = ease_out(pen.shown().fall);
    for (const float side : {-1.F, 1.F}) {
        const vec2 foot{-0.42F * fall, 0.13F * side + 0.04F};
        pen.limb({-0.1F * fall, 0.07F * side}, foot, 0.1F, leather);
        draw_arm(pen, side, {(0.08F + 0.26F * side) * fall, 0.3F * side}, coat);
    }
    pen.lump({0, 0}, {0.15F + 0.08F * fall, 0.27F - 0.08F * fall}, coat);
    pen.dome({0.28F * fall, -0.02F}, 0.11F, shaded(palette::wood, 0.75F));
}

} // namespace

colour uniform_of(std::optional<look> look) {
    return look ? rgb(declaration_of(*look).coat) : palette::player;
}

void draw_figure(canvas& onto, const figure& shown) {
    const colour coat = uniform_of(shown.look);
    constexpr float smallest_tile = 14;
    if (onto.pixel() * smallest_tile > 1) {
        const float radius = std::max(0.36F, 1.5F * onto.pixel());
        onto.disc(shown.at, radius, shaded(coat, 1 - 0.6F * shown.fall));
        return;
    }
    if (!shown.plain) {
        onto.blur(shown.at + vec2{0.06F, 0.1F}, {0.56F, 0.52F}, faded(palette::ink, 0.6F * shown.opacity));
    }
    sketch pen(onto, shown);
    if (shown.look && declaration_of(*shown.look).figure == level::figure::dog) {
        draw_hound(pen, coat);
    } else if (shown.fall > 0) {
        draw_body(pen, coat);
    } else {
        constexpr std::array painters{draw_guard, draw_rifleman, draw_hound, draw_sentry, draw_shopkeeper};
        if (!shown.plain) {
            draw_feet(pen);
        }
        (shown.look ? painters[static_cast<std::size_t>(declaration_of(*shown.look).figure)]
                    : draw_player)(pen, coat);
    }
}

} // namespace vigil::view
