#include "game/tools/overlay/layers/switches.hpp"

#include "game/level/map.hpp"
#include "game/tools/gui/widgets.hpp"

#include <fmt/core.h>

namespace vigil::tools {
namespace {

using switch_places = std::array<box, layer_legends.size()>;

/// Relative to the panel.
switch_places place_switches(float width) {
    switch_places places;
    vec2 corner{px(6), px(5)};
    for (std::size_t index = 0; index < places.size(); ++index) {
        const vec2 size{std::ceil(measure(layer_legends[index].name, face::caption).x) + px(24), px(22)};
        // The pointer's tile is written after the last.
        const float after = px(index + 1 == places.size() ? 52 : 4);
        if (corner.x + size.x + after > width && index > 0) {
            corner = {px(6), corner.y + px(24)};
        }
        places[index] = box::at(corner, size);
        corner.x += size.x + px(1);
    }
    return places;
}

/// A small picture of what the layer draws.
void draw_swatch(ImDrawList& canvas, layer which, vec2 centre, colour paint) {
    const auto at = [&](float x, float y) { return centre + vec2{x, y} * px(6); };
    const auto stroke = [&](vec2 from, vec2 to, float width = 1.5F) {
        canvas.AddLine(to_imgui(from), to_imgui(to), to_imgui(paint), width);
    };
    switch (which) {
    case layer::labels:
        outline_box(canvas, {at(-1.1F, -0.7F), at(1.1F, 0.7F)}, paint, px(2));
        fill_box(canvas, {at(-0.6F, -0.15F), at(0.6F, 0.15F)}, paint);
        break;
    case layer::cones:
        canvas.PathLineTo(to_imgui(at(-1, 0)));
        canvas.PathArcTo(to_imgui(at(-1, 0)), px(12), -0.5F, 0.5F, 5);
        canvas.PathStroke(to_imgui(paint), ImDrawFlags_Closed, 1.3F);
        break;
    case layer::hearing:
    case layer::search:
        fill_box(canvas, {at(-1, -1), at(1, 1)}, faded(paint, 0.4F));
        fill_box(canvas, {at(-0.5F, -0.5F), at(0.5F, 0.5F)}, paint);
        break;
    case layer::patrols:
        draw_icon(canvas, icon::ring, at(-0.6F, 0), px(12), paint);
        stroke(at(0.2F, 0), at(1.1F, 0));
        break;
    case layer::paths:
        stroke(at(-1.1F, 0), at(0.6F, 0), 2);
        draw_icon(canvas, icon::dot, at(0.7F, 0), px(8), paint);
        break;
    case layer::flanks:
        stroke(at(-1.2F, 0), at(-0.6F, 0), 2);
        stroke(at(-0.3F, 0), at(0.3F, 0), 2);
        draw_icon(canvas, icon::play, at(0.8F, 0), px(8), paint);
        break;
    case layer::last_known:
        draw_icon(canvas, icon::cross, centre, px(12), paint);
        break;
    case layer::memory:
        draw_icon(canvas, icon::ring, centre, px(16), paint);
        draw_icon(canvas, icon::dot, centre, px(5), paint);
        break;
    case layer::things:
        outline_box(canvas, {at(-0.8F, -0.8F), at(0.8F, 0.8F)}, paint, px(2));
        draw_icon(canvas, icon::dot, centre, px(5), paint);
        break;
    case layer::scores:
        draw_icon(canvas, icon::dot, at(-0.7F, 0), px(5), paint);
        draw_icon(canvas, icon::dot, at(0.5F, 0), px(10), paint);
        break;
    case layer::physics:
        outline_box(canvas, {at(-1, -1), at(1, 1)}, paint);
        draw_icon(canvas, icon::ring, centre, px(12), paint);
        break;
    case layer::grid:
        for (const float offset : {-0.4F, 0.4F}) {
            stroke(at(-1, offset), at(1, offset), 1);
            stroke(at(offset, -1), at(offset, 1), 1);
        }
        break;
    }
}

} // namespace

int layer_switch_rows(float width) {
    return 1 + static_cast<int>(place_switches(width).back().low.y / px(24));
}

void draw_layer_switches(layer_set& layers, const box& place, std::optional<vec2> pointed) {
    begin_panel("layers", place, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const switch_places places = place_switches(place.size().x);
    for (std::size_t index = 0; index < places.size(); ++index) {
        const auto which = static_cast<layer>(index);
        const layer_legend& legend = legend_of(which);
        const box chip = places[index].moved(place.low);
        ImGui::SetCursorScreenPos(to_imgui(chip.low));
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::InvisibleButton("switch", to_imgui(chip.size()))) {
            layers.flip(which);
        }
        ImGui::PopID();
        tooltip(legend.meaning);

        const bool on = layers.shows(which);
        if (on || ImGui::IsItemHovered()) {
            fill_box(canvas, chip, ImGui::IsItemHovered() ? theme::hovered : theme::raised, px(4));
        }
        draw_swatch(canvas, which, {chip.low.x + px(10), chip.centre().y}, on ? legend.paint : theme::faint);
        draw_text(canvas, {chip.low.x + px(20), chip.centre().y - px(7)}, legend.name,
                  on ? theme::text : theme::faint, face::caption);
    }
    if (pointed) {
        const level::cell tile = level::cell_at(*pointed);
        draw_text(canvas, place.low + places.back().high + vec2{px(4), -px(18)},
                  fmt::format("[{}, {}]", tile.x, tile.y), theme::text, face::caption_strong);
    }
    ImGui::End();
}

} // namespace vigil::tools
