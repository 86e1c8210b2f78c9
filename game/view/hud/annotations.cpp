#include "game/view/hud/annotations.hpp"

#include "game/view/actors/things.hpp"
#include "game/view/draw/text.hpp"

namespace vigil::view {
namespace {

/// It is left out where it has no room.
void annotate(painter& with, const camera& view, std::string_view words, vec2 at, colour paint,
              alignment align) {
    const text_style style{
        .size = std::round(11 * view.interface_scale()), .paint = paint, .align = align, .halo = true};
    const std::string text = shortened(with.shapes, words, 16 * style.size, style);
    const vec2 size{text_width(with.shapes, text, style), style.size};
    const vec2 pixel = view.to_screen(at) + vec2{0, 0.8F * style.size};
    const box area = box::around(pixel + vec2{align == alignment::left ? size.x / 2 : 0, 0}, size);
    if (with.labels.is_free(area.grown(3))) {
        with.labels.reserve(area);
        draw_text(with.shapes, text, view.to_world(pixel), style);
    }
}

} // namespace

box bounds_of(const level::area& marked) {
    return box{centre_of(marked.first), centre_of(marked.last)}.grown(0.5F);
}

void draw_areas(painter& with, const camera& view, const level::definition& level) {
    for (const level::area& each : level.areas) {
        if (const box bounds = bounds_of(each).grown(-0.06F); bounds.overlaps(view.visible())) {
            with.shapes.outline(bounds, 0.1F, 1.5F * with.shapes.pixel(), faded(palette::aborted, 0.8F));
            annotate(with, view, each.name, bounds.low + vec2{0.15F, 0.05F}, palette::aborted,
                     alignment::left);
        }
    }
}

void draw_links(painter& with, const camera& view, const level::definition& level) {
    for (const level::thing_placement& each : level.things.placed) {
        for (const level::thing_id worked : level.things.specs[each.spec].works) {
            const vec2 to = level.things.place_of(worked);
            const vec2 inset = normalized(to - each.at) * 0.4F;
            if (each.at != level::nowhere && to != level::nowhere &&
                box::between(each.at, to).grown(1).overlaps(view.visible())) {
                with.shapes.arrow(each.at + inset, to - inset, 1.5F * with.shapes.pixel(),
                                  faded(palette::lamplight, 0.8F));
            }
        }
    }
}

void draw_thing_names(painter& with, const camera& view, const level::definition& level,
                      const std::function<std::string(level::thing_id)>& state_of) {
    constexpr float smallest_tile = 22;
    if (view.pixels_per_tile() < smallest_tile) {
        return;
    }
    for_each_thing_in(level.things, view.visible(), [&](level::thing_id each) {
        if (const level::thing_spec& spec = level.things.spec_of(each); spec.listed) {
            const std::string state = state_of ? state_of(each) : "";
            annotate(with, view, state.empty() ? spec.name : spec.name + ": " + state,
                     level.things.place_of(each) + vec2{0, 0.42F}, palette::lamplight, alignment::centre);
        }
    });
}

} // namespace vigil::view
