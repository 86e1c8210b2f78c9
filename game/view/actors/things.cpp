#include "game/view/actors/things.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/draw/variation.hpp"

// Each look is drawn about the origin, at its natural size.
namespace vigil::view {
namespace {

using level::thing_look;

constexpr colour dark_iron = rgb(0x2b3040);
constexpr colour masonry = rgb(0x7b8094);
constexpr colour flame = rgb(0xff9b3d);

colour paint_of(const thing_picture& shown, colour own) {
    return shown.spec.tint ? rgb(*shown.spec.tint) : own;
}

/// Furniture stands square to the walls, whichever way is nearest to its facing.
vec2 front_of(const thing_picture& shown) {
    const vec2 exact = direction_of(shown.spec.facing);
    return std::abs(exact.x) >= std::abs(exact.y) ? vec2{std::copysign(1.F, exact.x), 0}
                                                  : vec2{0, std::copysign(1.F, exact.y)};
}

box turned_box(const thing_picture& shown, vec2 corner, vec2 opposite) {
    return box::between(turned_by(corner, front_of(shown)), turned_by(opposite, front_of(shown)));
}

float flicker(const thing_picture& shown) {
    const float time =
        shown.seconds + 9 * scatter(static_cast<int>(shown.at.x), static_cast<int>(shown.at.y));
    return 0.6F * std::sin(time * 7) + 0.4F * std::sin(time * 17);
}

void draw_drum(canvas& onto, float radius, float height, colour paint) {
    onto.blur({0.08F, 0.14F}, vec2{1.75F, 1.7F} * radius, faded(palette::ink, 0.7F));
    onto.capsule({}, {0, height}, 2 * radius + 0.06F, palette::ink);
    onto.capsule({}, {0, height}, 2 * radius, shaded(paint, 0.55F));
    onto.disc({}, radius, paint);
}

void draw_table(canvas& onto, const thing_picture& shown) {
    const colour wood = shaded(palette::wood, 0.85F);
    const box top = draw_block(onto, box::around({}, {0.78F, 0.7F}), 0.1F, wood);
    onto.rounded(box::around(top.centre(), {0.42F, 0.6F}), 0, paint_of(shown, rgb(0xd9cfb4)));
    onto.disc(top.centre(), 0.14F, palette::ink);
    onto.disc(top.centre(), 0.115F, mix(masonry, palette::lamplight, shown.on));
    onto.disc(top.centre(), 0.065F, shaded(wood, 0.6F));
}

void draw_lamp(canvas& onto, const thing_picture& shown) {
    const colour fire = paint_of(shown, palette::lamplight);
    const box cage = box::around({0, -0.1F}, {0.32F, 0.36F});
    draw_drum(onto, 0.2F, 0.14F, rgb(0x4a5064));
    onto.rounded(cage.grown(0.045F), 0.09F, palette::ink);
    onto.rounded(cage, 0.05F, mix(rgb(0x46547a), fire, shown.on));
    onto.ellipse(cage.centre() + vec2{0.01F * flicker(shown), 0.03F},
                 {0.07F, 0.12F + 0.015F * flicker(shown)}, {1, 0}, faded(palette::white, shown.on));
    onto.polygon({{-0.25F, -0.25F}, {0, -0.44F}, {0.25F, -0.25F}}, palette::ink);
    onto.polygon({{-0.17F, -0.28F}, {0, -0.4F}, {0.17F, -0.28F}}, masonry);
    onto.glow(cage.centre(), 1.3F + 0.06F * flicker(shown), faded(fire, 0.42F * shown.on));
}

void draw_lever(canvas& onto, const thing_picture& shown) {
    const vec2 pivot =
        draw_block(onto, box::around({0, 0.06F}, {0.56F, 0.44F}), 0.08F, rgb(0x59627a)).centre();
    const vec2 knob = pivot + direction_of(-pi / 2 + 1.5F * (shown.on - 0.5F)) * 0.38F;
    const colour paint = paint_of(shown, mix(palette::text_muted, palette::lamplight, shown.on));
    onto.capsule(pivot - vec2{0.16F, 0}, pivot + vec2{0.16F, 0}, 0.1F, palette::ink);
    onto.capsule(pivot, knob, 0.13F, palette::ink);
    onto.capsule(pivot, knob, 0.06F, palette::steel);
    onto.disc(knob, 0.13F, palette::ink);
    onto.disc(knob, 0.1F, paint);
}

/// Eyes, or a pair of boots, tell the player that a hiding place is taken.
void draw_occupant(canvas& onto, const thing_picture& shown) {
    for (const float side : {-1.F, 1.F}) {
        if (shown.occupant == occupant::dead) {
            onto.capsule({0.11F * side, 0.38F}, {0.15F * side, 0.53F}, 0.17F, palette::ink);
            onto.capsule({0.11F * side, 0.38F}, {0.15F * side, 0.53F}, 0.11F, rgb(0x7a5844));
        } else if (shown.occupant == occupant::living) {
            const float open = ramp(std::fmod(shown.seconds, 3.F), 0, 0.15F);
            onto.disc({0.085F * side, 0.04F}, 0.12F, palette::ink);
            onto.ellipse({0.085F * side, 0.04F}, {0.06F, 0.07F * open}, {1, 0}, palette::white);
            onto.disc({0.085F * side + 0.025F * std::sin(shown.seconds), 0.05F}, 0.032F, palette::ink);
        }
    }
}

void draw_wardrobe(canvas& onto, const thing_picture& shown) {
    const colour wood = paint_of(shown, rgb(0x94603c));
    const box top = draw_block(onto, box::around({0, -0.03F}, {0.84F, 0.92F}), 0.68F, shaded(wood, 1.15F));
    for (const float side : {-1.F, 1.F}) {
        const box leaf = box::between({0.025F * side, top.high.y + 0.05F}, {0.37F * side, 0.38F});
        onto.rounded(leaf, 0.02F, shaded(wood, 0.85F));
        for (const float y : {-0.1F, -0.02F, 0.06F}) {
            onto.line({0.11F * side, y}, {0.3F * side, y}, 0.03F, shaded(wood, 0.4F));
        }
        onto.disc({0.08F * side, 0.2F}, 0.03F, palette::objective);
    }
}

void draw_bush(canvas& onto, const thing_picture& shown) {
    const colour leaves = paint_of(shown, rgb(0x4f8f52));
    onto.blur({0.08F, 0.14F}, {0.8F, 0.75F}, faded(palette::ink, 0.7F));
    const auto clumps = [&](float spread, float radius, vec2 offset, colour paint) {
        for (int index = 0; index < 7; ++index) {
            onto.disc(direction_of(0.9F * static_cast<float>(index)) * spread + offset,
                      radius + 0.04F * scatter(index), paint);
        }
    };
    clumps(0.29F, 0.22F, {}, palette::ink);
    clumps(0.29F, 0.19F, {}, shaded(leaves, 0.6F));
    clumps(0.2F, 0.18F, {-0.02F, -0.04F}, leaves);
    clumps(0.22F, 0.03F, {-0.04F, -0.08F}, shaded(leaves, 1.35F));
}

void draw_bed(canvas& onto, const thing_picture& shown) {
    const colour blanket = paint_of(shown, rgb(0x6579b0));
    draw_block(onto, turned_box(shown, {-0.58F, -0.38F}, {0.58F, 0.38F}), 0.06F, shaded(palette::wood, 0.8F));
    onto.rounded(turned_box(shown, {-0.5F, -0.31F}, {0.5F, 0.29F}), 0.04F, rgb(0xc4bfb0));
    onto.rounded(turned_box(shown, {0.2F, -0.23F}, {0.46F, 0.21F}), 0.08F, palette::text);
    onto.rounded(turned_box(shown, {-0.51F, -0.33F}, {0.12F, 0.31F}), 0.04F, blanket);
    onto.rounded(turned_box(shown, {0, -0.33F}, {0.12F, 0.31F}), 0.02F, shaded(blanket, 1.3F));
}

void draw_bench(canvas& onto, const thing_picture& shown) {
    const colour wood = paint_of(shown, palette::wood);
    draw_block(onto, turned_box(shown, {-0.26F, -0.55F}, {0.22F, 0.55F}), 0.05F, shaded(wood, 0.5F));
    for (const float plank : {-0.26F, -0.09F, 0.08F}) {
        onto.rounded(turned_box(shown, {plank, -0.54F}, {plank + 0.135F, 0.52F}), 0.02F,
                     shaded(wood, plank < -0.2F ? 0.72F : 1));
    }
    for (const float side : {-1.F, 1.F}) {
        onto.rounded(turned_box(shown, {-0.27F, 0.42F * side}, {0.2F, 0.48F * side}), 0.02F, dark_iron);
    }
}

void draw_forge(canvas& onto, const thing_picture& shown) {
    const box hearth = draw_block(onto, {{-0.45F, -0.46F}, {0.45F, 0.16F}}, 0.1F, paint_of(shown, masonry));
    onto.rounded(hearth.grown(-0.08F), 0.08F, palette::ink);
    for (int coal = 0; coal < 10; ++coal) {
        const float heat =
            shown.on * (0.65F + 0.35F * std::sin(shown.seconds * 3 + static_cast<float>(coal * 5)));
        onto.disc(hearth.centre() + vec2{0.13F * static_cast<float>(coal % 5 - 2), coal < 5 ? -0.07F : 0.07F},
                  0.06F + 0.025F * scatter(coal),
                  mix(dark_iron, mix(flame, palette::objective, scatter(coal, 1)), heat));
    }
    onto.glow(hearth.centre(), 1.1F + 0.05F * flicker(shown), faded(flame, 0.4F * shown.on));
    const box anvil =
        draw_block(onto, box::around({-0.05F, 0.33F}, {0.38F, 0.26F}), 0.08F, palette::wall_edge);
    onto.polygon({{anvil.high.x, anvil.low.y}, {anvil.high.x + 0.22F, anvil.centre().y}, anvil.high},
                 palette::wall_edge);
    for (int spark = 0; spark < 6 && shown.occupant == occupant::living; ++spark) {
        const float beat = shown.seconds * 1.25F;
        const float share = beat - std::floor(beat);
        const vec2 flight = direction_of(2 * pi * scatter(static_cast<int>(beat), spark)) * 0.6F;
        onto.streak({anvil.centre() + flight * share, faded(flame, 0)},
                    {anvil.centre() + flight * ease_out(share), faded(palette::objective, 1 - share)}, 0.05F);
    }
}

void draw_well(canvas& onto, const thing_picture& shown) {
    draw_drum(onto, 0.44F, 0.08F, masonry);
    for (int joint = 0; joint < 10; ++joint) {
        const vec2 spoke = direction_of(pi / 5 * static_cast<float>(joint));
        onto.line(spoke * 0.3F, spoke * 0.44F, 0.02F, shaded(masonry, 0.55F));
    }
    onto.disc({}, 0.31F, palette::ink);
    onto.disc({0, 0.05F}, 0.24F, paint_of(shown, rgb(0x2f5f96)));
    onto.capsule({-0.46F, -0.08F}, {0.46F, -0.08F}, 0.15F, palette::ink);
    onto.capsule({-0.46F, -0.08F}, {0.46F, -0.08F}, 0.09F, palette::wood);
    onto.line({-0.09F, -0.08F}, {0.09F, -0.08F}, 0.13F, rgb(0xe0cf9e));
}

void draw_barrel(canvas& onto, const thing_picture& shown) {
    const colour wood = paint_of(shown, palette::wood);
    draw_drum(onto, 0.34F, 0.1F, wood);
    for (const float x : {-0.14F, 0.F, 0.14F}) {
        onto.line({x, -0.27F}, {x, 0.27F}, 0.02F, shaded(wood, 0.55F));
    }
    onto.ring({}, 0.3F, 0.055F, dark_iron);
}

void draw_flag(canvas& onto, const thing_picture& shown) {
    constexpr int strips = 6;
    const colour cloth = paint_of(shown, palette::objective);
    draw_drum(onto, 0.17F, 0.06F, masonry);
    if (shown.on <= 0 && shown.spec.acts_as == level::mechanism::pickup) {
        return;
    }
    // One that is off hangs at the foot of its pole.
    const auto edge = [&](int strip) {
        const auto along = static_cast<float>(strip);
        return vec2{0.1F * along,
                    -0.35F - 0.5F * shown.on + 0.012F * along * std::sin(shown.seconds * 5 - along)};
    };
    for (int strip = 0; strip < strips; ++strip) {
        const vec2 drop{0, 0.4F};
        const vec2 next = edge(strip + 1) + vec2{0.02F, 0};
        onto.polygon({edge(strip), next, next + drop, edge(strip) + drop},
                     shaded(cloth, 0.88F + 0.12F * std::cos(shown.seconds * 5 - static_cast<float>(strip))));
    }
    onto.capsule({}, {0, -0.9F}, 0.11F, palette::ink);
    onto.capsule({}, {0, -0.9F}, 0.05F, palette::steel);
}

void draw_medkit(canvas& onto, const thing_picture& shown) {
    const vec2 middle = draw_block(onto, box::around({}, {0.54F, 0.48F}), 0.08F, palette::text).centre();
    for (const vec2 arm : {vec2{0.3F, 0.1F}, {0.1F, 0.3F}}) {
        onto.rounded(box::around(middle, arm), 0, paint_of(shown, rgb(0x2fb574)));
    }
}

void draw_look(canvas& onto, const thing_picture& shown) {
    const bool on = shown.on > 0.5F;
    switch (shown.spec.look) {
    case thing_look::table:
        return draw_table(onto, shown);
    case thing_look::door:
        return draw_door(onto, {}, shown.crossed_sideways, shown.on,
                         paint_of(shown, shown.locked ? rgb(0x8791a8) : palette::wood));
    case thing_look::crate:
        return draw_crate(onto, {}, paint_of(shown, palette::wood));
    case thing_look::gem:
        draw_pedestal(onto, {});
        return on ? draw_objective(onto, {}, shown.seconds, paint_of(shown, palette::objective)) : void();
    case thing_look::exit:
        return draw_exit(onto, {}, on && !shown.barred && !shown.locked, shown.seconds);
    case thing_look::panel:
        return draw_alarm_panel(onto, {},
                                !on             ? panel_state::disabled
                                : shown.ringing ? panel_state::ringing
                                                : panel_state::ready,
                                shown.seconds);
    case thing_look::ammunition:
        return draw_ammunition(onto, {});
    case thing_look::key:
        onto.glow({}, 0.8F, faded(colour_of_key(shown.spec.key), 0.35F));
        return draw_key(onto, {0, 0.04F * std::sin(shown.seconds * 2.4F)}, 0.6F,
                        paint_of(shown, colour_of_key(shown.spec.key)));
    case thing_look::lamp:
        return draw_lamp(onto, shown);
    case thing_look::lever:
        return draw_lever(onto, shown);
    case thing_look::wardrobe:
        return draw_wardrobe(onto, shown);
    case thing_look::bush:
        return draw_bush(onto, shown);
    case thing_look::bed:
        return draw_bed(onto, shown);
    case thing_look::bench:
        return draw_bench(onto, shown);
    case thing_look::forge:
        return draw_forge(onto, shown);
    case thing_look::well:
        return draw_well(onto, shown);
    case thing_look::barrel:
        return draw_barrel(onto, shown);
    case thing_look::flag:
        return draw_flag(onto, shown);
    case thing_look::medkit:
        return draw_medkit(onto, shown);
    }
}

void draw_splinters(canvas& onto, colour wood) {
    for (int index = 0; index < 7; ++index) {
        const vec2 middle = direction_of(2.4F * static_cast<float>(index)) * (0.1F + 0.3F * scatter(index));
        const vec2 half = direction_of(pi * scatter(index, 1)) * 0.17F;
        onto.line(middle - half, middle + half, 0.08F, shaded(wood, 0.5F + 0.3F * scatter(index, 2)));
    }
}

} // namespace

thing_picture starting_picture(const level::definition& level, level::thing_id which, float seconds) {
    const level::thing_spec& spec = level.things.spec_of(which);
    const vec2 at = level.things.place_of(which);
    return {.spec = spec,
            .at = at,
            .on = spec.starts_on() ? 1.F : 0.F,
            .locked = spec.starts_locked(),
            .crossed_sideways = level::is_crossed_sideways(level.map, level::cell_at(at)),
            .barred = !level.things.objectives().empty(),
            .seconds = seconds};
}

void draw_thing(canvas& onto, const thing_picture& shown) {
    using level::mechanism;
    const mechanism acts_as = shown.spec.acts_as;
    const bool on = shown.on > 0.5F;
    const bool leaves_stand = shown.spec.look == thing_look::gem || shown.spec.look == thing_look::flag;
    const vec2 origin = onto.to_pixels({});
    const float tile = 1 / onto.pixel();
    onto.use_space(onto.to_pixels(shown.at), tile * shown.spec.scale);
    if (acts_as == mechanism::crate && !on) {
        draw_splinters(onto, paint_of(shown, palette::wood));
    } else if (on || acts_as != mechanism::pickup || leaves_stand) {
        if (shown.spec.objective && on && shown.spec.look != thing_look::gem) {
            onto.glow({}, 1.15F, faded(palette::objective, 0.3F));
        }
        draw_look(onto, shown);
        if (acts_as == mechanism::hiding_place) {
            draw_occupant(onto, shown);
        }
        if (shown.locked && !(acts_as == mechanism::door && on)) {
            draw_padlock(onto, {}, 0.46F, colour_of_key(shown.spec.key));
        } else if (acts_as == mechanism::exit && (shown.barred || !on)) {
            draw_padlock(onto, {}, 0.4F, on ? palette::objective : palette::wall_edge);
        }
    }
    onto.use_space(origin, tile);
}

} // namespace vigil::view
