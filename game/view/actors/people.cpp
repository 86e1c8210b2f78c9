#include "game/view/actors/sketch.hpp"

// A person is drawn in three layers: the arms with their gear, the body, and the head.
namespace vigil::view {
namespace {

using level::build;
using level::gear;
using level::headwear;

constexpr colour skin = rgb(0xe9b98f);
constexpr colour dead_skin = rgb(0x93bd72);
constexpr colour leather = rgb(0x3a2c28);
constexpr colour gunmetal = rgb(0x454c60);
constexpr colour straw = rgb(0xf2d692);
constexpr colour bone = rgb(0xf3ead2);

void draw_feet(const sketch& pen) {
    if (pen.shown().plain) {
        return;
    }
    for (const float side : {-1.F, 1.F}) {
        if (pen.shown().posture == posture::seated) {
            pen.lump({0.33F, 0.11F * side}, {0.08F, 0.05F}, leather);
            pen.limb({0, 0.1F * side}, {0.24F, 0.11F * side}, 0.11F, shaded(pen.shown().coat, 0.5F));
            continue;
        }
        pen.lump(vec2{0.03F, 0.11F * side} + pen.travel() * (0.21F * side * pen.stride()), {0.095F, 0.05F},
                 leather);
    }
}

void draw_arm(const sketch& pen, float side, vec2 hand, colour sleeve, colour flesh = skin) {
    if (pen.shown().plain) {
        pen.stroke({0, 0.22F * side}, hand, 0.11F, shaded(sleeve, 0.6F));
        return;
    }
    pen.limb({0, 0.22F * side}, hand, 0.095F, shaded(sleeve, 0.78F));
    pen.lump(hand, {0.045F, 0.045F}, flesh);
}

vec2 swinging_hand(const sketch& pen, float side) {
    return {0.1F - 0.13F * side * pen.stride(), 0.27F * side};
}

/// The right hand goes back for a blow and then sweeps across the front. Returns it, and the way it points.
std::pair<vec2, vec2> weapon_hand(const sketch& pen) {
    const float swing = pen.shown().swing;
    const vec2 hand = lerp(swinging_hand(pen, 1) + vec2{0.06F, 0},
                           swing < 0 ? vec2{-0.06F, 0.38F} : vec2{0.4F, 0.1F}, std::abs(swing));
    return {hand, direction_of(-0.2F - swing * (swing < 0 ? 1.5F : 0.3F))};
}

void draw_armed_hand(const sketch& pen, colour sleeve, float length, float width, colour paint) {
    const auto [hand, along] = weapon_hand(pen);
    pen.limb(hand, hand + along * length, width, paint);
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

void draw_shield(const sketch& pen, colour coat) {
    const bool raised = pen.shown().blocking;
    const vec2 shield = raised ? vec2{0.34F, -0.02F}
                               : lerp(swinging_hand(pen, -1), {0.22F, -0.2F}, 0.7F) + vec2{0.04F, -0.02F};
    const vec2 half = raised ? vec2{0, 0.2F} : vec2{0.055F, 0.1F};
    draw_arm(pen, -1, shield - vec2{0.04F, -0.02F}, coat);
    pen.lump(shield + vec2{0.045F, raised ? 0 : -0.025F}, {0.035F, 0.045F}, palette::steel, -0.5F);
    pen.limb(shield - half, shield + half, 0.07F, raised ? palette::steel : palette::wood);
}

void draw_rifle(const sketch& pen, colour coat) {
    const float aim = pen.shown().aim;
    const vec2 stock = lerp({0.1F, 0.22F}, {0.08F, 0.08F}, aim);
    const vec2 barrel = direction_of(-0.62F + 0.53F * aim);
    draw_arm(pen, -1, stock + barrel * 0.34F, coat);
    draw_arm(pen, 1, stock + barrel * 0.12F, coat);
    pen.limb(stock, stock + barrel * 0.66F, 0.04F, palette::steel);
    pen.stroke(stock, stock + barrel * 0.36F, 0.07F, shaded(palette::wood, 0.8F));
}

/// An axe, a hammer or a crook.
void draw_hafted(const sketch& pen, gear held, colour coat) {
    const auto [hand, along] = weapon_hand(pen);
    const vec2 across = perpendicular(along);
    const vec2 end = hand + along * (held == gear::hammer ? 0.27F : 0.42F);
    pen.limb(hand - along * (held == gear::hammer ? 0.03F : 0.2F), end, 0.04F, palette::wood);
    if (held == gear::axe) {
        for (const float side : {-1.F, 1.F}) {
            pen.lump(end - along * 0.07F + across * (0.1F * side), {0.14F, 0.06F}, palette::steel,
                     angle_of(along));
        }
        pen.limb(end - along * 0.14F, end, 0.06F, gunmetal);
    } else if (held == gear::hammer) {
        pen.limb(end - across * 0.07F, end + across * 0.07F, 0.11F, palette::steel);
    } else {
        const vec2 bend = end + along * 0.07F - across * 0.08F;
        pen.limb(bend, end - across * 0.15F, 0.04F, palette::wood);
        pen.limb(end, bend, 0.04F, palette::wood);
    }
    draw_arm(pen, 1, hand, coat);
}

void draw_gear(const sketch& pen, gear held, colour coat) {
    // Anybody can be given a gun, and shows it only to shoot.
    if (pen.shown().aim > 0 && held != gear::rifle) {
        held = gear::pistol;
    }
    const vec2 left = pen.shown().blocking ? vec2{0.32F, 0.04F} : swinging_hand(pen, -1);
    switch (held) {
    case gear::sword_and_shield:
        draw_armed_hand(pen, coat, 0.36F, 0.045F, palette::white);
        draw_shield(pen, coat);
        break;
    case gear::rifle:
        draw_rifle(pen, coat);
        break;
    case gear::pistol:
        draw_pistol(pen, coat);
        break;
    case gear::daggers:
        pen.limb(left, left + vec2{0.24F, 0.04F}, 0.04F, palette::white);
        draw_arm(pen, -1, left, coat);
        draw_armed_hand(pen, coat, 0.24F, 0.04F, palette::white);
        break;
    case gear::axe:
    case gear::hammer:
    case gear::crook:
        draw_arm(pen, -1, left, coat);
        draw_hafted(pen, held, coat);
        break;
    case gear::claws:
        for (const float side : {-1.F, 1.F}) {
            const float reach = 0.4F + 0.04F * side * std::sin(pen.shown().seconds * 2.3F);
            draw_arm(pen, side, {reach + 0.14F * pen.shown().swing, 0.17F * side}, dead_skin, dead_skin);
        }
        break;
    case gear::basket:
    case gear::shackles:
    case gear::nothing:
        draw_arm(pen, -1, left, coat);
        draw_arm(pen, 1, weapon_hand(pen).first, coat);
        if (held == gear::basket) {
            pen.lump(left + vec2{0.08F, -0.06F}, {0.11F, 0.085F}, palette::wood);
            pen.spot(left + vec2{0.11F, -0.06F}, {0.045F, 0.045F}, rgb(0x9ccf5a));
            pen.spot(left + vec2{0.04F, -0.07F}, {0.045F, 0.045F}, straw);
        } else if (held == gear::shackles) {
            for (const vec2 link : {vec2{0.04F, -0.09F}, {-0.03F, -0.14F}, {-0.11F, -0.16F}}) {
                pen.lump(left + link, {0.028F, 0.022F}, palette::steel);
            }
        }
        break;
    }
}

void draw_pauldrons(const sketch& pen, colour paint) {
    for (const float side : {-1.F, 1.F}) {
        pen.spot({-0.01F, 0.215F * side}, {0.085F, 0.058F}, paint);
    }
}

void draw_trunk(const sketch& pen, build body, colour coat) {
    switch (body) {
    case build::soldier:
        draw_torso(pen, coat, 0.17F);
        draw_pauldrons(pen, shaded(coat, 0.55F));
        break;
    case build::signaller:
        pen.limb({-0.2F, -0.1F}, {-0.42F, -0.2F}, 0.012F, palette::steel);
        pen.lump({-0.42F, -0.2F}, {0.028F, 0.028F}, palette::alert);
        pen.limb({-0.19F, -0.09F}, {-0.19F, 0.09F}, 0.15F, gunmetal);
        draw_torso(pen, coat);
        break;
    case build::caped:
        pen.lump({-0.17F, 0.03F * pen.stride()}, {0.2F, 0.29F}, shaded(coat, 0.6F));
        draw_torso(pen, coat);
        draw_pauldrons(pen, straw);
        break;
    case build::aproned:
        draw_torso(pen, coat, 0.22F);
        pen.spot({0.14F, 0}, {0.085F, 0.15F}, mix(coat, palette::text, 0.8F));
        for (const float side : {-1.F, 1.F}) {
            pen.stroke({0.13F, 0.13F * side}, {-0.17F, 0.11F * side}, 0.04F, mix(coat, palette::text, 0.8F));
        }
        break;
    case build::striped:
        draw_torso(pen, coat);
        for (const float across : {-0.21F, -0.12F, 0.12F, 0.21F}) {
            pen.spot({-0.01F, across}, {0.19F - 0.45F * std::abs(across), 0.02F}, bone);
        }
        break;
    case build::ragged:
        for (const float across : {-0.18F, 0.F, 0.17F}) {
            pen.wedge({-0.3F - 0.2F * across, across}, {-0.08F, across - 0.1F}, {-0.08F, across + 0.1F},
                      shaded(coat, 0.6F));
        }
        draw_torso(pen, coat);
        pen.spot({0, 0.2F}, {0.07F, 0.05F}, dead_skin, 0.5F);
        pen.spot({-0.04F, -0.18F}, {0.05F, 0.035F}, rgb(0x6e1f2a));
        break;
    case build::giant:
        pen.lump({-0.17F, 0.03F * pen.stride()}, {0.21F, 0.3F}, shaded(coat, 0.55F));
        draw_torso(pen, coat, 0.19F);
        for (const float side : {-1.F, 1.F}) {
            pen.wedge({-0.06F, 0.45F * side}, {-0.08F, 0.28F * side}, {0.04F, 0.28F * side}, bone);
            pen.dome({-0.02F, 0.25F * side}, 0.095F, shaded(coat, 1.15F));
        }
        break;
    default:
        draw_torso(pen, coat);
    }
}

void draw_head(const sketch& pen, headwear worn, vec2 at, colour coat) {
    const float sway = 0.25F * pen.stride();
    if (worn != headwear::cap && worn != headwear::straw_hat && worn != headwear::rotten) {
        pen.lump(at + vec2{0.11F, 0}, {0.06F, 0.07F}, skin);
    }
    switch (worn) {
    case headwear::bare:
        pen.dome(at, 0.12F, skin);
        pen.spot(at - vec2{0.085F, 0}, {0.035F, 0.085F}, leather);
        break;
    case headwear::hair:
        pen.lump(at + vec2{-0.16F, -0.1F * sway}, {0.06F, 0.06F}, rgb(0x6b3f24));
        pen.dome(at - vec2{0.02F, 0}, 0.125F, rgb(0x84502c));
        break;
    case headwear::helmet:
        pen.dome(at, 0.13F, palette::steel);
        pen.lump(at + vec2{-0.18F, -0.1F * sway}, {0.125F, 0.04F}, shaded(coat, 1.15F), sway);
        break;
    case headwear::beret:
        pen.dome(at + vec2{-0.03F, 0.015F}, 0.145F, shaded(coat, 0.62F));
        pen.spot(at + vec2{0.03F, -0.05F}, {0.03F, 0.03F}, palette::objective);
        break;
    case headwear::cap:
        pen.lump(at + vec2{0.09F, 0}, {0.085F, 0.105F}, gunmetal);
        pen.dome(at - vec2{0.03F, 0}, 0.135F, palette::text);
        pen.spot(at + vec2{0.06F, 0}, {0.025F, 0.04F}, palette::objective);
        break;
    case headwear::straw_hat:
        pen.dome(at - vec2{0.07F, 0}, 0.19F, straw);
        pen.spot(at - vec2{0.07F, 0}, {0.12F, 0.12F}, shaded(coat, 0.7F));
        pen.spot(at - vec2{0.07F, 0}, {0.088F, 0.088F}, straw);
        break;
    case headwear::bandana:
        for (const float side : {-1.F, 1.F}) {
            pen.lump(at + vec2{-0.21F, 0.05F * side}, {0.09F, 0.028F}, shaded(coat, 1.3F),
                     sway - 0.5F * side);
        }
        pen.dome(at - vec2{0.01F, 0}, 0.125F, rgb(0x30303c));
        pen.spot(at + vec2{0.03F, 0}, {0.03F, 0.12F}, shaded(coat, 1.3F));
        break;
    case headwear::horns:
        for (const float side : {-1.F, 1.F}) {
            pen.limb(at + vec2{0.1F, 0.19F * side}, at + vec2{0.23F, 0.16F * side}, 0.03F, bone);
            pen.limb(at + vec2{0.02F, 0.1F * side}, at + vec2{0.1F, 0.19F * side}, 0.055F, bone);
        }
        pen.dome(at, 0.13F, gunmetal);
        pen.stroke(at - vec2{0.11F, 0}, at + vec2{0.12F, 0}, 0.03F, palette::objective);
        break;
    case headwear::rotten:
        pen.dome(at + vec2{0.05F, 0.04F}, 0.125F, dead_skin);
        pen.spot(at + vec2{0, 0.07F}, {0.055F, 0.045F}, rgb(0xc9647a));
        for (const float side : {0.F, 0.09F}) {
            pen.spot(at + vec2{0.15F, side}, {0.02F, 0.024F}, palette::white);
        }
        break;
    }
}

} // namespace

void draw_player(sketch& pen) {
    const colour coat = pen.shown().coat;
    draw_feet(pen);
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

void draw_person(sketch& pen, const level::look_declaration& parts) {
    const colour coat = pen.shown().coat;
    draw_feet(pen);
    draw_gear(pen, parts.gear, coat);
    draw_trunk(pen, parts.build, coat);
    pen.steady();
    draw_head(pen, parts.headwear, {pen.shown().crouched ? 0.08F : 0.03F, 0}, coat);
}

void draw_lying(sketch& pen, const level::look_declaration& parts) {
    const colour coat = pen.shown().coat;
    const colour flesh = parts.headwear == headwear::rotten ? dead_skin : skin;
    if (pen.shown().fall == 0) {
        // Only the head shows, and a blanket that rises and falls.
        const float breath = 0.012F * std::sin(pen.shown().seconds * 1.8F);
        pen.lump({-0.1F, 0}, {0.29F, 0.2F + breath}, shaded(coat, 0.8F));
        pen.spot({0.11F, 0}, {0.04F, 0.16F}, bone);
        pen.dome({0.26F, 0}, 0.105F, flesh);
        pen.spot({0.33F, 0}, {0.045F, 0.09F}, leather);
        return;
    }
    // Face down, with the limbs flung out as it falls.
    const float fall = ease_out(pen.shown().fall);
    for (const float side : {-1.F, 1.F}) {
        const vec2 foot{-0.42F * fall, 0.13F * side + 0.04F};
        pen.limb({-0.1F * fall, 0.07F * side}, foot, 0.1F, leather);
        draw_arm(pen, side, {(0.08F + 0.26F * side) * fall, 0.3F * side}, coat, flesh);
    }
    pen.lump({0, 0}, {0.15F + 0.08F * fall, 0.27F - 0.08F * fall}, coat);
    pen.dome({0.28F * fall, -0.02F}, 0.11F, flesh == skin ? shaded(palette::wood, 0.75F) : flesh);
}

} // namespace vigil::view
