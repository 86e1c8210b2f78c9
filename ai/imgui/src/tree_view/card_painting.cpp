#include <vigil/ui/detail/card_painting.hpp>

#include <vigil/ui/text.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::ui {
namespace {

/// Below this the details would be a blur, and the title takes the whole card.
constexpr float least_zoom_for_details = 0.7F;

void paint_body(ImDrawList& canvas, const node_card& card, const card_setting& setting) {
    const colour paint = look_of(card.status).paint;
    const float rounding = setting.zoom < least_zoom_for_details ? 0 : px(3) * setting.zoom;
    const colour resting = setting.slim ? theme::panel : mix(theme::panel, theme::raised, 0.75F);
    const colour plain = setting.pointed ? theme::hovered : resting;
    // Conditions fail on every tick as a matter of course, so a failure is the quietest.
    const float strength = card.status == node_status::running  ? 0.3F
                           : card.status == node_status::failed ? 0.1F
                                                                : 0.22F;
    fill_box(canvas, setting.place,
             card.status == node_status::idle
                 ? plain
                 : mix(plain, paint, strength * card.freshness * (setting.slim ? 0.45F : 1)),
             rounding);
    if (card.gauge) {
        const box& place = setting.place;
        fill_box(canvas, box::at({place.low.x, place.high.y - px(2)}, {place.size().x * *card.gauge, px(2)}),
                 card.status == node_status::running ? theme::text : theme::warning);
    }
    if (setting.chosen || card.flagged || card.has_error) {
        const colour alarm = card.has_error ? theme::failure : theme::warning;
        outline_box(canvas, setting.place, setting.chosen ? theme::accent : alarm, rounding, px(1.4F));
    }
}

void paint_words(ImDrawList& canvas, std::string_view title, const node_card& card,
                 const card_setting& setting, float right) {
    const box& place = setting.place;
    const float zoom = setting.zoom;
    const float left = place.low.x + px(21) * zoom;
    const bool two_lines = place.size().y >= px(32) * zoom;
    const bool detailed = zoom >= least_zoom_for_details && !card.detail.empty() &&
                          (!setting.slim || card.detail_is_live || card.kind_paint);
    const float title_zoom = two_lines && zoom < least_zoom_for_details ? std::min(0.8F, zoom * 1.45F) : zoom;
    const face title_face =
        card.status == node_status::running && !setting.slim ? face::caption_strong : face::caption;
    const float line = measure({}, face::caption).y * title_zoom;

    const std::string fitted = fit_text(title, (right - left) / title_zoom, title_face);
    const float top = place.centre().y - (two_lines && detailed ? line : line / 2);
    draw_text(canvas, {left, top}, fitted,
              (card.status == node_status::idle && !card.kind_paint) || setting.slim ? theme::muted
                                                                                     : theme::text,
              title_face, title_zoom);
    if (!detailed) {
        return;
    }
    const colour quiet = card.status == node_status::idle && !card.kind_paint ? theme::faint : theme::muted;
    const colour ink = card.has_error        ? mix(theme::failure, theme::text, 0.3F)
                       : card.flagged        ? theme::warning
                       : card.detail_is_live ? mix(theme::muted, theme::text, 0.55F)
                                             : quiet;
    const vec2 corner =
        two_lines ? vec2{left, top + line} : vec2{left + (measure(fitted, title_face).x + px(8)) * zoom, top};
    const float room = ((two_lines ? place.high.x - px(3) : right) - corner.x) / zoom;
    if (room > px(20)) {
        draw_text(canvas, corner, fit_text(card.detail, room, face::caption), ink, face::caption, zoom);
    }
}

} // namespace

box breakpoint_handle(const box& card, float zoom) {
    return box::at(card.low, {px(21) * zoom, card.size().y});
}

box fold_handle(const box& card, float zoom) {
    const float side = px(20) * zoom;
    return box::at({card.high.x - side, card.low.y}, {side, std::min(side + zoom, card.size().y)});
}

void paint_card(ImDrawList& canvas, std::string_view title, const node_card& card,
                const card_setting& setting) {
    paint_body(canvas, card, setting);
    const float zoom = setting.zoom;
    if (zoom < least_zoom_for_titles) {
        return;
    }
    const status_look look = look_of(card.status);
    const vec2 sign = breakpoint_handle(setting.place, zoom).centre();
    // Under the pointer, a faint one shows what a click there would set.
    if (card.has_breakpoint || (card.takes_breakpoint && setting.pointed)) {
        draw_icon(canvas, icon::dot, sign, std::min(px(21) * zoom, setting.place.size().y * 1.2F),
                  faded(theme::failure, card.has_breakpoint ? 1 : 0.28F));
    }
    const colour sign_ink =
        card.has_breakpoint ? theme::white : mix(theme::faint, look.paint, card.freshness);
    if (card.has_error || card.flagged) {
        draw_icon(canvas, icon::warning, sign, px(9) * zoom,
                  card.has_error ? theme::failure : theme::warning);
    } else if (card.kind_paint && card.status == node_status::idle) {
        draw_icon(canvas, icon::dot, sign, px(9) * zoom, *card.kind_paint);
    } else {
        draw_icon(canvas, look.shape, sign, px(9) * zoom, sign_ink);
    }

    float right = setting.place.high.x - px(4) * zoom;
    if (card.folded || (card.can_fold && setting.pointed)) {
        const box handle = fold_handle(setting.place, zoom);
        draw_icon(canvas, card.folded ? icon::plus : icon::minus, handle.centre(), px(9) * zoom,
                  setting.pointed ? theme::text : theme::muted);
        right = handle.low.x;
    }
    paint_words(canvas, title, card, setting, right);
}

void paint_link(ImDrawList& canvas, const box& parent, const box& child, link_shape shape, float zoom,
                bool lit) {
    if (shape == link_shape::wrapped) {
        const float right = std::max(child.low.x - px(2) * zoom, parent.low.x + 1);
        fill_box(canvas, {{parent.low.x, parent.high.y - px(3) * zoom}, {right, child.high.y}},
                 lit ? mix(theme::raised, theme::running, 0.3F) : theme::hovered, px(2) * zoom);
        return;
    }
    const colour paint = lit ? theme::running : theme::line;
    const float width = std::max(1.0F, std::round((lit ? px(2) : 1) * zoom));
    const float y = std::round(child.centre().y - width / 2);
    // Straight runs are sharp, and cost four vertices each however large the tree is.
    const auto run = [&](vec2 from, vec2 to) {
        const box line = box::between(from, to);
        fill_box(canvas, {line.low, line.high + vec2{width, width}}, paint);
    };
    const bool indented = shape == link_shape::indented;
    const float spine =
        std::round(indented ? (parent.low.x + child.low.x) / 2 - px(1) : (parent.high.x + child.low.x) / 2);
    const float start = indented ? parent.high.y : std::round(parent.centre().y - width / 2);
    if (!indented) {
        run({parent.high.x, start}, {spine, start});
    }
    run({spine, start}, {spine, y});
    run({spine, y}, {child.low.x - width, y});
}

} // namespace vigil::ui
