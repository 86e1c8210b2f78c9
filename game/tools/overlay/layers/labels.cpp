#include "game/tools/overlay/layers/labels.hpp"

#include "game/npc/state.hpp"
#include "game/tools/overlay/match_target.hpp"
#include "game/view/draw/tile_range.hpp"
#include "game/view/hud/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

using view::box;
namespace palette = view::palette;

/// More than this hide the game.
constexpr std::size_t most_labels = 14;

bool holds(const box& outer, const box& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

/// Over the figure if there is room above its `?` or `!`, or else round it.
std::optional<box> find_room(const layer_frame& frame, const view::widgets& kit, vec2 figure, vec2 size) {
    const float radius = 0.48F * frame.camera.pixels_per_tile() + kit.size(3);
    const float above = radius + size.y / 2;
    const float badge = kit.size(24);
    const float aside = radius + size.x / 2;
    for (const vec2 offset : {vec2{0, -above}, vec2{0, -above - badge}, vec2{0, above + kit.size(5)},
                              vec2{aside, 0}, vec2{-aside, 0}, vec2{aside, -above}, vec2{-aside, -above},
                              vec2{aside, above}, vec2{-aside, above}}) {
        const box tried = box::at(view::whole_pixels(figure + offset - size / 2), size);
        if (holds(frame.area, tried) && frame.painter.labels.is_free(tried.grown(1))) {
            frame.painter.labels.reserve(tried);
            return tried;
        }
    }
    return std::nullopt;
}

bool draw_label(const layer_frame& frame, const view::widgets& kit, world::actor_id who,
                const layer_set& layers) {
    const npc::mind& mind = frame.shown.npcs[who];
    const bool selected = who == frame.selected;
    const view::text_style name_style = kit.plain(11, selected ? palette::accent : palette::text_muted);
    const bool has_role = layers.shows(layer::flanks) && mind.role != npc::role::none;
    const bool is_wary =
        layers.shows(layer::memory) && !mind.hunting() && mind.memory.wary(frame.shown.world.now);
    const view::text_style role_style =
        kit.plain(11, legend_of(has_role ? layer::flanks : layer::memory).paint);
    const view::text_style branch_style = kit.bold(12);

    const std::string name = shortened(kit.onto, frame.shown.world.name_of(who), kit.size(110), name_style);
    const std::string branch =
        shortened(kit.onto, active_branch_of(frame.shown.played, who, frame.recorded).label(), kit.size(190),
                  branch_style);
    const std::string role = has_role  ? view::in_words(std::string(name_of(mind.role)))
                             : is_wary ? "wary"
                                       : "";
    const float role_width = role.empty() ? 0 : text_width(kit.onto, role, role_style) + kit.size(6);
    const float width = std::max(text_width(kit.onto, name, name_style) + role_width,
                                 text_width(kit.onto, branch, branch_style));

    // The selected NPC's label stays at the edge of the view while it is beyond it.
    const vec2 truly = frame.camera.to_screen(frame.shown.pose_of(who).position);
    const box inside = frame.area.grown(-kit.size(12));
    const vec2 figure = frame.area.contains(truly) ? truly : inside.nearest_to(truly);
    const auto place =
        find_room(frame, kit, figure, {std::ceil(width) + kit.size(12), kit.size(branch.empty() ? 18 : 32)});
    if (!place) {
        return false;
    }
    const view::colour edge = selected ? palette::accent : palette::panel_edge;
    const vec2 nearest = place->nearest_to(figure);
    if (figure != truly) {
        const vec2 heading = normalized(truly - figure) * kit.size(8);
        kit.onto.arrow(figure - heading, figure + heading, kit.size(3), edge);
    } else if (std::abs(place->centre().x - figure.x) > 2) {
        kit.onto.line(nearest, lerp(nearest, figure, 0.45F), kit.scale * 1.5F,
                      selected ? edge : palette::text_muted);
    }
    kit.onto.rounded(*place, kit.size(4), faded(palette::panel, 0.88F));
    kit.onto.outline(*place, kit.size(4), 1, edge);
    const vec2 start = place->low + kit.size(6, 9);
    const float name_width = draw_text(kit.onto, name, start, name_style);
    draw_text(kit.onto, role, start + vec2{std::round(name_width) + kit.size(6), 0}, role_style);
    draw_text(kit.onto, branch, start + kit.size(0, 13), branch_style);
    return true;
}

void draw_pointed_tile(const layer_frame& frame, const view::widgets& kit, level::cell tile) {
    const box square{frame.camera.to_screen(centre_of(tile) - vec2{0.5F, 0.5F}),
                     frame.camera.to_screen(centre_of(tile) + vec2{0.5F, 0.5F})};
    kit.onto.outline(square, 0, 2, palette::text);
    const std::string words =
        fmt::format("[{}, {}]  {}", tile.x, tile.y, declaration_of(frame.shown.level.map.at(tile)).name);
    const vec2 size{std::ceil(text_width(kit.onto, words, kit.bold(12))) + kit.size(14), kit.size(22)};
    if (const auto place = find_room(frame, kit, square.centre(), size)) {
        kit.panel(*place);
        draw_text(kit.onto, words, place->centre(), kit.bold(12, palette::text, view::alignment::centre));
    }
}

} // namespace

void draw_labels(const layer_frame& frame, std::span<const world::actor_id> npcs, const layer_set& layers) {
    frame.painter.shapes.use_pixels();
    const view::widgets kit{frame.painter.shapes, std::pow(frame.camera.interface_scale(), 0.7F)};
    const auto pixel_of = [&](world::actor_id who) {
        return frame.camera.to_screen(frame.shown.pose_of(who).position);
    };
    for (const world::actor_id who : npcs) {
        frame.painter.labels.reserve(
            box::around(pixel_of(who), vec2{0.6F, 0.6F} * frame.camera.pixels_per_tile()));
    }
    std::size_t drawn = 0;
    for (const world::actor_id who : npcs) {
        if (drawn < most_labels && (frame.area.contains(pixel_of(who)) || who == frame.selected) &&
            draw_label(frame, kit, who, layers)) {
            ++drawn;
        }
    }
}

void draw_grid(const layer_frame& frame) {
    view::canvas& onto = frame.painter.shapes;
    onto.use_pixels();
    const view::widgets kit{onto, frame.camera.interface_scale()};
    const view::tile_range tiles(frame.shown.level.map, frame.visible());
    const auto corner_of = [&](level::cell tile) {
        return view::whole_pixels(frame.camera.to_screen(centre_of(tile) - vec2{0.5F, 0.5F}));
    };
    const box sheet{corner_of(tiles.first), corner_of(tiles.end)};
    const vec2 margin{std::max(sheet.low.x, frame.area.low.x) + kit.size(13),
                      std::max(sheet.low.y, frame.area.low.y) + kit.size(7)};

    const int step = view::ruler_step(frame.camera.pixels_per_tile(), kit.size(24));
    view::text_style style = kit.bold(10, palette::text, view::alignment::centre);
    style.halo = true;
    const auto number = [&](int value, vec2 at) {
        if (frame.painter.labels.is_free(box::around(at, kit.size(18, 9)))) {
            frame.painter.labels.reserve(box::around(at, kit.size(18, 9)));
            draw_text(onto, std::to_string(value), at, style);
        }
    };
    const view::colour paint = faded(palette::text, 0.16F);
    const float half_tile = frame.camera.pixels_per_tile() / 2;
    for (int x = tiles.first.x / step * step; x < tiles.end.x; x += step) {
        const float left = corner_of({x, 0}).x;
        onto.rectangle({{left, sheet.low.y}, {left + 1, sheet.high.y}}, paint);
        number(x, {left + half_tile, margin.y});
    }
    for (int y = tiles.first.y / step * step; y < tiles.end.y; y += step) {
        const float top = corner_of({0, y}).y;
        onto.rectangle({{sheet.low.x, top}, {sheet.high.x, top + 1}}, paint);
        number(y, {margin.x, top + half_tile});
    }
    if (frame.pointer) {
        draw_pointed_tile(frame, kit, level::cell_at(*frame.pointer));
    }
}

} // namespace vigil::tools
