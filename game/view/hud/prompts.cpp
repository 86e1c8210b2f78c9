#include "game/view/hud/prompts.hpp"

#include "game/view/hud/hud.hpp"
#include "game/view/hud/markers.hpp"
#include "game/view/hud/widgets.hpp"

#include <vigil/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace vigil::view {
namespace {

using world::actor_id;
using world::mechanism;

void draw_prompt(painter& with, const widgets& kit, vec2 at, std::string_view key, std::string_view action) {
    const vec2 size{kit.hint_width(key, action) + kit.size(14), kit.size(30)};
    if (const auto area =
            with.labels.place(box::at(whole_pixels(at - vec2{size.x / 2, size.y + kit.size(4)}), size))) {
        kit.panel(*area);
        kit.hint({area->low.x + kit.size(6), area->centre().y - 1}, key, action, palette::text);
    }
}

/// Says why nothing has happened, under a place in the world.
void draw_note(painter& with, const widgets& kit, const camera& view, vec2 place, std::string_view text) {
    const vec2 at = view.to_screen(place + vec2{0, 0.6F});
    const text_style style = kit.plain(13, palette::objective, alignment::centre);
    const vec2 size{std::ceil(text_width(kit.onto, text, style)) + kit.size(20), kit.size(28)};
    if (const auto area = with.labels.place(box::at(whole_pixels(at - vec2{size.x / 2, 0}), size))) {
        kit.panel(*area);
        draw_text(kit.onto, text, area->centre(), style);
    }
}

void draw_stall(painter& with, const widgets& kit, const scene& shown, const world::stall& stall, vec2 beside,
                const controls& bound) {
    constexpr std::array buying{action::buy_1, action::buy_2, action::buy_3, action::buy_4};
    const std::size_t count = std::min(stall.offers.size(), buying.size());
    const vec2 size = kit.size(236, 42 + 26 * static_cast<float>(count));
    const auto area = with.labels.place(box::at(whole_pixels(beside - kit.size(0, 12)), size));
    if (!area) {
        return;
    }
    kit.panel(*area, 0.95F);
    vec2 row = area->low + kit.size(12, 19);
    const float right = area->high.x - kit.size(12);
    const std::int32_t coins = shown.world.player().carried.coins;
    draw_text(kit.onto, "For sale", row, kit.bold(14));
    draw_text(kit.onto, fmt::format("You have {}", coins), {right, row.y},
              kit.plain(12, palette::text_muted, alignment::right));
    for (std::size_t index = 0; index < count; ++index) {
        const world::offer& offer = stall.offers[index];
        const bool affordable = offer.price <= coins;
        row.y += kit.size(26);
        kit.hint(row, bound.label(buying[index]),
                 fmt::format("{} × {}", world::name_of(offer.what), offer.amount),
                 affordable ? palette::text : palette::text_muted);
        draw_text(kit.onto, counted(static_cast<std::size_t>(offer.price), "coin"), {right, row.y},
                  kit.bold(13, affordable ? palette::objective : palette::text_muted, alignment::right));
    }
}

std::string use_of(const world::state& world, world::thing_id which) {
    const level::thing_spec& spec = world.spec_of(which);
    const world::thing& own = world[which];
    switch (spec.acts_as) {
    case mechanism::door:
        return own.on ? "Close" : own.locked ? "Unlock" : "Open";
    case mechanism::alarm:
        return "Cut the wires";
    case mechanism::toggle:
        if (spec.light > 0) {
            return own.on ? "Put out" : "Light";
        }
        return own.on ? "Switch off" : "Switch on";
    case mechanism::hiding_place:
        return world.dragged != actor_id::nobody   ? "Hide the body"
               : world.player().hidden_in == which ? "Come out"
                                                   : "Hide";
    default:
        return "Use the " + in_words(spec.kinds.front());
    }
}

void draw_thing_prompt(painter& with, const widgets& kit, const world::state& world, const camera& view,
                       const controls& bound) {
    const world::usable near = find_usable(world, actor_id::player);
    if (near.thing == world::thing_id::none) {
        return;
    }
    const level::thing_spec& spec = world.spec_of(near.thing);
    if (has_key_for(world, actor_id::player, near.thing) ||
        (spec.acts_as == mechanism::door && world[near.thing].on)) {
        draw_prompt(with, kit, view.to_screen(near.position - vec2{0, 0.48F}), bound.label(action::use),
                    use_of(world, near.thing));
    } else {
        draw_note(with, kit, view, near.position,
                  spec.key_name.empty()
                      ? "Locked"
                      : fmt::format("Locked: it needs the {} key", in_words(spec.key_name)));
    }
}

} // namespace

void draw_prompts(painter& with, const scene& shown, const camera& view, const controls& bound,
                  std::string_view note) {
    const world::state& world = shown.world;
    with.shapes.use_pixels();
    const widgets kit{with.shapes, view.interface_scale()};
    const vec2 player = shown.pose_of(actor_id::player).position;
    if (const actor_id victim = takedown_target(world);
        victim != actor_id::nobody && shown.is_hostile(victim)) {
        draw_prompt(with, kit, over_head(view, shown, victim), bound.label(action::attack), "Take down");
    }
    if (const world::stall* stall = stall_in_reach(world)) {
        draw_stall(with, kit, shown, *stall,
                   view.to_screen(shown.pose_of(stall->seller).position + vec2{1.6F, 0}), bound);
    }
    const world::thing_id locked = locked_exit(world);
    if (!note.empty()) {
        draw_note(with, kit, view, player, note);
    } else if ((player_at_exit(world) && (objectives_left(world) > 0 || !world.told.goal.empty())) ||
               (locked != world::thing_id::none && in_reach(world, actor_id::player, locked))) {
        draw_note(with, kit, view, player, "Not yet: " + goal_text(world));
    }
    draw_thing_prompt(with, kit, world, view, bound);
    if (world.dragged != actor_id::nobody) {
        draw_prompt(with, kit, view.to_screen(player + vec2{0, 1}) + kit.size(0, 34),
                    bound.label(action::drag), "Let go");
    } else if (const actor_id body = body_in_reach(world);
               body != actor_id::nobody && !world[body].hidden() && shown.threat() != npc::mood::alert) {
        draw_prompt(with, kit, over_head(view, shown, body), bound.label(action::drag), "Drag");
    }
}

} // namespace vigil::view
