#include "game/view/hud/dialog.hpp"

#include "game/view/draw/variation.hpp"

namespace vigil::view {
namespace {

constexpr float column_width = 340;
constexpr float controls_width = 350;
constexpr float padding = 28;
constexpr float button_pitch = 44;
constexpr float figures_height = 72;
constexpr float control_pitch = 30;

std::size_t control_rows(std::span<const hint> hints) {
    return hints.size() / 2 + 1;
}

void draw_button(const widgets& kit, const dialog::button& button, const box& area, bool chosen) {
    kit.onto.rounded(area, kit.size(6), chosen ? palette::accent : palette::panel_raised);
    const vec2 left{area.low.x + kit.size(16), area.centre().y};
    if (chosen) {
        kit.onto.polygon({left + kit.size(-2, -5), left + kit.size(5, 0), left + kit.size(-2, 5)},
                         palette::ink);
    }
    draw_text(kit.onto, button.label, left + kit.size(15, 0),
              kit.bold(15, chosen ? palette::ink : palette::text));
    if (!button.value.empty()) {
        const colour ink = chosen ? palette::ink : palette::text;
        const vec2 middle{area.high.x - kit.size(dialog_value_inset), left.y};
        draw_text(kit.onto, button.value, middle, kit.bold(14, ink, alignment::centre));
        for (const float side : {-1.F, 1.F}) {
            kit.onto.polygon({middle + kit.size(46 * side, 0), middle + kit.size(40 * side, -5),
                              middle + kit.size(40 * side, 5)},
                             faded(ink, 0.7F));
        }
    }
    draw_text(kit.onto, button.key, {area.high.x - kit.size(14), left.y},
              kit.plain(12, chosen ? palette::panel_raised : palette::text_muted, alignment::right));
}

void draw_figures(const widgets& kit, const dialog& content, vec2 corner) {
    const float pitch = kit.size(column_width) / static_cast<float>(content.figures.size());
    vec2 middle = corner + vec2{pitch / 2, kit.size(20)};
    for (const auto& [value, name] : content.figures) {
        draw_text(kit.onto, value, middle, kit.bold(22, palette::text, alignment::centre));
        draw_text(kit.onto, name, middle + kit.size(0, 24),
                  kit.plain(12, palette::text_muted, alignment::centre));
        middle.x += pitch;
    }
}

void draw_medal(const widgets& kit, const dialog& content, vec2 centre) {
    kit.onto.glow(centre, kit.size(60), faded(palette::objective, 0.2F));
    kit.onto.disc(centre, kit.size(26), palette::panel_raised);
    kit.onto.ring(centre, kit.size(26), 3 * kit.scale, palette::objective);
    draw_text(kit.onto, content.medal.first, centre, kit.bold(30, palette::objective, alignment::centre));
    draw_text(kit.onto, content.medal.second, centre + kit.size(0, 40),
              kit.bold(13, palette::objective, alignment::centre));
}

void draw_controls(const widgets& kit, std::span<const hint> hints, const box& area) {
    kit.onto.rectangle(box::at(area.low, {1, area.size().y}), palette::panel_edge);
    const vec2 corner = area.low + kit.size(padding, 14);
    draw_text(kit.onto, "Controls", corner, kit.bold(15));
    for (std::size_t index = 0; index < hints.size(); ++index) {
        const hint& each = hints[index];
        const std::size_t column = index / control_rows(hints);
        const vec2 place{static_cast<float>(column) * 160,
                         static_cast<float>(index % control_rows(hints)) * control_pitch + 36};
        // The caps are set against their right edges, so that the words line up.
        const float inset = kit.size(column == 0 ? 60 : 76) - kit.hint_width(each.key, "");
        kit.hint(corner + place * kit.scale + vec2{inset, 0}, each.key, each.does, palette::text);
    }
}

} // namespace

std::vector<box> draw_dialog(widgets kit, const dialog& content, const box& area, float shown) {
    const bool has_medal = !content.medal.first.empty();
    const bool has_controls = !content.controls.empty();
    const float width = column_width + 2 * padding + (has_controls ? controls_width + padding : 0);
    kit.scale = std::min({kit.scale, area.size().x / (width + 16), area.size().y / 560});
    kit.onto.rectangle(area, faded(palette::night, 0.62F * shown));

    const text_style body = kit.plain(14, palette::text_muted);
    const auto text =
        wrapped(kit.onto, content.text, kit.size(column_width - (has_medal ? 80.F : 0.F)), body, 5);
    const float figures_top = kit.size(62) + widgets::line_height(body) * static_cast<float>(text.size()) +
                              kit.size(has_medal ? 8 : 0);
    const float remarks_top = figures_top + (content.figures.empty() ? 0 : kit.size(figures_height));
    const float head =
        remarks_top +
        (content.remarks.empty() ? 0 : kit.size(20 * static_cast<float>(content.remarks.size()) + 12));
    const float buttons = kit.size(button_pitch) * static_cast<float>(content.buttons.size()) - kit.size(6);
    const float height = std::max(
        head + buttons,
        has_controls ? kit.size(control_pitch * static_cast<float>(control_rows(content.controls)) + 32) : 0);
    const vec2 whole{kit.size(width), height + 2 * kit.size(padding)};
    const vec2 place = area.centre() - whole / 2 + vec2{0, kit.size(14) * (1 - ease_out(shown))};
    const box frame = box::at(whole_pixels(place), whole);
    kit.panel(frame, 0.97F);

    const box inside = frame.grown(-kit.size(padding));
    text_style title = kit.bold(30, content.paint);
    title.tracking = -0.3F;
    draw_text(kit.onto, content.title, inside.low + kit.size(0, 16), title);
    kit.lines(text, inside.low + kit.size(0, 46), body);
    if (!content.figures.empty()) {
        draw_figures(kit, content, inside.low + vec2{0, figures_top});
    }
    if (has_medal) {
        draw_medal(kit, content, inside.low + kit.size(column_width - 32, 22));
    }
    vec2 remark = inside.low + vec2{kit.size(column_width / 2), remarks_top + kit.size(4)};
    for (const auto& [words, paint] : content.remarks) {
        draw_text(kit.onto, words, remark, kit.plain(13, paint, alignment::centre));
        remark.y += kit.size(20);
    }
    if (has_controls) {
        draw_controls(kit, content.controls, {inside.low + kit.size(column_width + padding, 0), inside.high});
    }
    std::vector<box> places;
    for (const dialog::button& button : content.buttons) {
        const float top =
            inside.high.y - buttons + kit.size(button_pitch) * static_cast<float>(places.size());
        const box button_area = box::at({inside.low.x, top}, kit.size(column_width, button_pitch - 6));
        draw_button(kit, button, button_area, places.size() == content.chosen);
        places.push_back(button_area);
    }
    return places;
}

} // namespace vigil::view
