#include "game/view/hud/level_map.hpp"

#include "game/view/actors/figures.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/draw/tile_range.hpp"
#include "game/view/hud/widgets.hpp"
#include "game/view/terrain/scenery.hpp"

#include <array>
#include <optional>

namespace vigil::view {
namespace {

enum class symbol : std::uint8_t {
    player,
    objective,
    exit,
    lock,
    key,
    alarm,
    hiding_place,
    lamp,
    lever,
    supplies
};
constexpr std::array<std::string_view, 10> symbol_names{
    "You", "Objective", "Exit", "Locked", "Key", "Alarm", "Hiding place", "Light", "Switch", "Supplies"};

std::optional<symbol> symbol_of(const level::thing_spec& spec, const world::thing& now) {
    using level::mechanism;
    if (spec.acts_as == mechanism::exit) {
        return symbol::exit;
    }
    if (spec.acts_as == mechanism::door) {
        return now.locked && !now.on ? std::optional(symbol::lock) : std::nullopt;
    }
    if (spec.acts_as == mechanism::toggle && spec.light == 0) {
        return symbol::lever;
    }
    if (!now.on) {
        return std::nullopt;
    }
    switch (spec.acts_as) {
    case mechanism::pickup:
        return spec.objective ? symbol::objective : spec.key_name.empty() ? symbol::supplies : symbol::key;
    case mechanism::alarm:
        return symbol::alarm;
    case mechanism::hiding_place:
        return symbol::hiding_place;
    default:
        return spec.light > 0 ? std::optional(symbol::lamp) : std::nullopt;
    }
}

void draw_pointed_dot(canvas& onto, vec2 at, vec2 facing, float size, colour paint) {
    for (const auto& [radius, shade] : {std::pair{0.44F * size, palette::ink}, {0.32F * size, paint}}) {
        const vec2 side = perpendicular(facing) * (0.8F * radius);
        onto.disc(at, radius, shade);
        onto.polygon({at + facing * (2 * radius), at + facing * (0.6F * radius) + side,
                      at + facing * (0.6F * radius) - side},
                     shade);
    }
}

void draw_symbol(canvas& onto, symbol which, vec2 at, float size, level::key_set key = 1) {
    const auto badge = [&](float radius, colour paint) {
        onto.rounded(box::around(at, vec2{0.9F, 0.9F} * size), (radius + 0.1F) * size, palette::ink);
        onto.rounded(box::around(at, vec2{0.7F, 0.7F} * size), radius * size, paint);
    };
    switch (which) {
    case symbol::player:
        return draw_pointed_dot(onto, at, {0, -1}, 0.8F * size, palette::player);
    case symbol::objective:
        return draw_gem(onto, at, 1.15F * size);
    case symbol::exit:
        badge(0.1F, palette::exit);
        return onto.arrow(at - vec2{0, 0.28F * size}, at + vec2{0, 0.3F * size}, 0.12F * size, palette::ink);
    case symbol::lock:
        return draw_padlock(onto, at, 0.9F * size, colour_of_key(key));
    case symbol::key:
        return draw_key(onto, at, size, colour_of_key(key));
    case symbol::alarm:
        badge(0.35F, palette::alert);
        return onto.disc(at, 0.13F * size, palette::white);
    case symbol::hiding_place:
        badge(0.1F, palette::running);
        return onto.line(at - vec2{0, 0.35F * size}, at + vec2{0, 0.35F * size}, 0.1F * size, palette::ink);
    case symbol::lamp:
        onto.glow(at, size, faded(palette::lamplight, 0.6F));
        return onto.disc(at, 0.2F * size, palette::lamplight);
    case symbol::lever:
        badge(0.1F, palette::lamplight);
        return onto.capsule(at + vec2{-0.15F, 0.18F} * size, at + vec2{0.15F, -0.18F} * size, 0.14F * size,
                            palette::ink);
    case symbol::supplies:
        badge(0.1F, palette::panel_edge);
        return draw_round(onto, at, 0.55F * size);
    }
}

} // namespace

void draw_level_map(canvas& onto, const scene& shown, const hud_options& options, const box& in_view) {
    const world::state& world = shown.world;
    const widgets kit{onto, options.scale};
    const box frame = options.area.grown(-kit.size(24));
    const box room{frame.low + kit.size(24, 64), frame.high - kit.size(24, 52)};
    const box bounds = bounds_of(shown.level.map);
    const float fitting =
        std::min({room.size().x / bounds.size().x, room.size().y / bounds.size().y, kit.size(28)});
    if (fitting <= 0) {
        return;
    }
    const float tile = fitting > 3 ? std::floor(fitting) : fitting;
    const vec2 origin = whole_pixels(room.centre() - bounds.size() * (tile / 2)) - bounds.low * tile;
    onto.use_pixels();
    onto.rectangle(options.area, faded(palette::night, 0.62F));
    kit.panel(frame, 0.97F);
    const float half = room.size().x / 2;
    draw_text(onto, shortened(onto, shown.level.name, half, kit.bold(22)), frame.low + kit.size(24, 32),
              kit.bold(22));
    draw_text(onto, shortened(onto, goal_text(world), half, kit.plain(15)),
              {room.high.x, frame.low.y + kit.size(32)}, kit.plain(15, palette::objective, alignment::right));
    onto.use_space(origin, tile);
    draw_plan(onto, shown.level.map, bounds, false);
    for (const world::lit_tile& each : world.lit) {
        const level::cell at = world.grid.land().tile_at(each.at);
        if (const level::tile kind = shown.level.map.at(at);
            kind == level::tile::shadow || kind > level::tile::door) {
            onto.rectangle(box::around(centre_of(at), {1, 1}), palette::floor_lit);
        }
    }
    onto.use_pixels();

    const float size = std::clamp(tile, kit.size(8), kit.size(18));
    std::array<bool, symbol_names.size()> used{true};
    for (std::size_t index = 0; index < world.things.size(); ++index) {
        const level::thing_spec& spec = world.spec_of(static_cast<world::thing_id>(index));
        if (const auto which = symbol_of(spec, world.things[index])) {
            draw_symbol(onto, *which, origin + world.things[index].position * tile, 1.15F * size, spec.key);
            used[static_cast<std::size_t>(*which)] = true;
        }
    }
    for (std::size_t index = 1; index < world.actors.size(); ++index) {
        const world::actor& each = world.actors[index];
        if (each.alive && ((in_view.contains(each.position) && !each.hidden()) ||
                           world.is_ally(world::actor_id::player, world::actor_at(index)))) {
            draw_pointed_dot(onto, origin + each.position * tile, each.facing, 0.75F * size,
                             colour_of(each.faction));
        }
    }
    const vec2 player = origin + world.player().position * tile;
    onto.ring(player, kit.size(15), 2 * kit.scale, palette::white);
    draw_pointed_dot(onto, player, world.player().facing, kit.size(16), palette::player);

    vec2 at{room.low.x + kit.size(8), frame.high.y - kit.size(26)};
    const float key_width = kit.hint_width(options.bound->label(action::map), "Close");
    kit.hint({room.high.x - key_width, at.y}, options.bound->label(action::map), "Close");
    for (std::size_t index = 0; index < used.size(); ++index) {
        if (used[index] && at.x < room.high.x - key_width - kit.size(100)) {
            draw_symbol(onto, static_cast<symbol>(index), at, kit.size(16));
            at.x += draw_text(onto, symbol_names[index], at + kit.size(14, 0),
                              kit.plain(13, palette::text_muted)) +
                    kit.size(42);
        }
    }
}

} // namespace vigil::view
