#include "game/tools/overlay/layers/sandbox_layers.hpp"

#include "game/npc/recollection.hpp"
#include "game/view/actors/things.hpp"
#include "game/view/hud/annotations.hpp"
#include "game/view/hud/widgets.hpp"

#include <ranges>

namespace vigil::tools {
namespace {

constexpr std::size_t most_memories = 6;

void draw_number(const view::widgets& kit, vec2 at, std::size_t number) {
    kit.onto.disc(at, kit.size(8), view::palette::ink);
    kit.onto.disc(at, kit.size(7), legend_of(layer::memory).paint);
    draw_text(kit.onto, std::to_string(number), at,
              kit.bold(10, view::palette::ink, view::alignment::centre));
}

std::string state_in_words(const world::state& world, world::thing_id which) {
    const world::thing& own = world[which];
    if (own.user != world::actor_id::nobody) {
        return (own.occupied ? "used by " : "kept for ") + world.name_of(own.user);
    }
    if (own.locked) {
        return "locked";
    }
    switch (world.spec_of(which).acts_as) {
    case world::mechanism::door:
        return own.on ? "open" : "";
    case world::mechanism::pickup:
        return own.on ? "" : "taken";
    case world::mechanism::toggle:
        return own.on ? "on" : "off";
    default:
        return own.on ? "" : "off";
    }
}

} // namespace

void draw_memory(const layer_frame& frame) {
    const npc::mind& mind = frame.shown.npcs[frame.selected];
    std::vector<std::string> lines = npc::describe_memory(frame.shown.world, mind);
    if (lines.empty()) {
        return;
    }
    lines.resize(std::min(lines.size(), most_memories + 1));
    frame.painter.shapes.use_pixels();
    const view::widgets kit{frame.painter.shapes, frame.camera.interface_scale()};
    std::size_t number = 0;
    for (const npc::evidence& each : std::views::reverse(mind.memory.evidence)) {
        if (each.counts(frame.shown.world.now) && ++number < lines.size()) {
            const vec2 beside = frame.camera.to_screen(each.at + vec2{0.45F, 0.45F});
            if (const auto place = frame.painter.labels.place(view::box::around(beside, kit.size(16, 16)));
                place && frame.area.contains(beside)) {
                draw_number(kit, place->centre(), number);
            }
        }
    }
    const view::text_style style = kit.plain(13);
    for (std::string& line : lines) {
        line = shortened(kit.onto, line, kit.size(260), style);
    }
    const vec2 size = kit.size_of(lines, style) + kit.size(44, 14);
    const view::box card = view::box::at(frame.area.high - size - kit.size(12, 12), size);
    if (!frame.painter.labels.is_free(card)) {
        return;
    }
    frame.painter.labels.reserve(card);
    kit.panel(card);
    vec2 at = card.low + kit.size(12, 16);
    draw_text(kit.onto, lines.front(), at, kit.bold(13, legend_of(layer::memory).paint));
    for (std::size_t index = 1; index < lines.size(); ++index) {
        at.y += view::widgets::line_height(style);
        draw_number(kit, at + kit.size(7, 0), index);
        draw_text(kit.onto, lines[index], at + kit.size(20, 0), style);
    }
}

void draw_things(const layer_frame& frame) {
    const world::state& world = frame.shown.world;
    frame.painter.shapes.use_world(frame.camera);
    view::draw_links(frame.painter, frame.camera, frame.shown.level);
    view::for_each_thing_in(frame.shown.level.things, frame.visible(), [&](world::thing_id each) {
        if (world[each].user != world::actor_id::nobody && !world[each].occupied) {
            frame.painter.shapes.dashed_line(frame.shown.pose_of(world[each].user).position,
                                             world[each].position, frame.pixels(1), 0.15F,
                                             faded(legend_of(layer::things).paint, 0.8F));
        }
    });
    view::draw_areas(frame.painter, frame.camera, frame.shown.level);
    view::draw_thing_names(frame.painter, frame.camera, frame.shown.level,
                           [&](world::thing_id each) { return state_in_words(world, each); });
}

} // namespace vigil::tools
