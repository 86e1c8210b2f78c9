#include "game/view/actors/figures.hpp"

#include "game/view/actors/sketch.hpp"

#include <array>

namespace vigil::view {

colour colour_of(level::faction_id faction) {
    constexpr std::array others{rgb(0x5b9dff), rgb(0x9ad34f), rgb(0xb683ff), rgb(0xffb03c),
                                rgb(0xff85c2), rgb(0xe8e2c8), rgb(0xe4e84a), rgb(0x3fc1e8)};
    if (faction <= level::faction_id::guards) {
        return faction == level::faction_id::player ? palette::player : palette::alert;
    }
    return others[(static_cast<std::size_t>(faction) - 2) % others.size()];
}

figure npc_figure(const level::appearance& looks, level::faction_id faction) {
    const level::look_declaration parts = declaration_of(looks.look);
    // Those who fight wear their side's colours, so that two armies of one type can be told apart.
    const bool in_uniform = parts.gear >= level::gear::sword_and_shield &&
                            parts.gear <= level::gear::daggers && faction != level::faction_id::guards;
    const colour own = in_uniform ? shaded(colour_of(faction), 0.9F) : rgb(parts.coat);
    const float stature = parts.build == level::build::giant   ? 1.3F
                          : parts.build == level::build::small ? 0.75F
                                                               : 1;
    return {.look = looks.look, .coat = looks.tint ? rgb(*looks.tint) : own, .scale = looks.scale * stature};
}

void draw_figure(canvas& onto, const figure& shown) {
    constexpr float smallest_tile = 14;
    if (onto.pixel() * smallest_tile > 1) {
        const float radius = std::max(0.36F * shown.scale, 1.5F * onto.pixel());
        onto.disc(shown.at, radius, shaded(shown.coat, 1 - 0.6F * shown.fall));
        return;
    }
    if (!shown.plain) {
        onto.blur(shown.at + vec2{0.06F, 0.1F}, vec2{0.56F, 0.52F} * shown.scale,
                  faded(palette::ink, 0.6F * shown.opacity));
    }
    sketch pen(onto, shown);
    const level::look_declaration parts = declaration_of(shown.look.value_or(level::look::guard));
    if (!parts.is_person()) {
        draw_creature(pen, parts.build);
    } else if (shown.fall > 0 || shown.posture == posture::asleep) {
        draw_lying(pen, parts);
    } else if (shown.look) {
        draw_person(pen, parts);
    } else {
        draw_player(pen);
    }
}

void draw_faction_ring(canvas& onto, const figure& shown, level::faction_id faction, bool hostile) {
    const float radius = 0.2F + 0.3F * shown.scale;
    const colour paint = colour_of(faction);
    onto.disc(shown.at, radius, faded(paint, 0.16F));
    onto.ring(shown.at, radius, 0.05F, faded(paint, 0.85F));
    if (hostile) {
        const vec2 base = shown.at + shown.facing * radius;
        const vec2 side = perpendicular(shown.facing) * 0.13F;
        onto.polygon({base + shown.facing * 0.19F, base + side, base - side}, paint);
    }
}

} // namespace vigil::view
