#include <vigil/ui/timeline.hpp>

#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace vigil::ui {
namespace {

constexpr float ruler_height = 15;

/// By tone, dark enough to write on.
constexpr std::array<colour, 4> lane_colours{rgb(0x33507f), rgb(0x84701f), rgb(0x9a5628), rgb(0x9c3545)};

struct mark_look {
    icon shape;
    colour paint;
};

/// By kind.
constexpr std::array<mark_look, 5> mark_looks{{{icon::ring, theme::muted},
                                               {icon::tick, theme::success},
                                               {icon::cross, theme::failure},
                                               {icon::warning, theme::warning},
                                               {icon::barred, theme::text}}};

colour paint_of(const ai::branch_history::stretch& part) {
    if (part.is == ai::branch_history::activity::running) {
        return lane_colours[part.tone % lane_colours.size()];
    }
    return mix(theme::raised,
               part.is == ai::branch_history::activity::fails ? theme::failure : theme::success, 0.2F);
}

} // namespace

float timeline_lanes::x_of(double time) const {
    return track_.low.x + static_cast<float>((time - first_) / span_) * track_.size().x;
}

double timeline_lanes::time_at(float x) const {
    return first_ + (x - track_.low.x) / track_.size().x * span_;
}

void timeline_lanes::keep_in_view(const ai::debug_clock& clock) {
    const double margin = dragging_ ? 0 : span_ * 0.03;
    first_ = std::clamp(first_, clock.now + margin - span_, clock.now - margin);
    first_ = std::max(std::min(first_, clock.last - span_ * 0.97), clock.first);
}

void timeline_lanes::handle_pointer(ai::debug_focus& focus) {
    ImGui::SetCursorScreenPos(to_imgui(track_.low));
    ImGui::InvisibleButton("track", to_imgui(track_.size()));
    name_widget("lanes", track_);
    hovered_ = ImGui::IsItemHovered();
    dragging_ = ImGui::IsItemActive();
    if (dragging_) {
        // Past either end the view scrolls, gently.
        const float inside = std::clamp(pointer().x, track_.low.x, track_.high.x);
        if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left) && pointed_mark_) {
            focus.seek(*pointed_mark_);
        } else {
            focus.seek(time_at(inside + (pointer().x - inside) * 0.15F));
        }
    } else if (const float turn = ImGui::GetIO().MouseWheel; hovered_ && turn != 0) {
        const double anchor = time_at(pointer().x);
        const double longest =
            std::max((focus.target().clock().last - focus.target().clock().first) * 1.05, 60.0);
        const double span = std::clamp(span_ * std::pow(0.75, turn), 1.0, longest);
        first_ = anchor - (anchor - first_) * span / span_;
        span_ = span;
    }
}

void timeline_lanes::draw_ruler(const box& row) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    constexpr std::array<double, 13> steps{0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 7200};
    const auto* const fitting = std::find_if(steps.begin(), steps.end(), [&](double seconds) {
        return seconds / span_ * track_.size().x >= px(64);
    });
    const double step = fitting == steps.end() ? span_ / 8 : *fitting;
    for (int line = 0; line <= static_cast<int>(span_ / step) + 1; ++line) {
        const double at = (std::floor(first_ / step) + line) * step;
        const float x = std::round(x_of(at));
        std::string label = clock_text(at);
        label.resize(label.size() - (step >= 1 ? 3 : 0));
        fill_box(canvas, {{x, row.low.y + px(2)}, {x + 1, track_.high.y}}, faded(theme::line, 0.6F));
        if (x >= track_.low.x && x + px(4) + measure(label, face::caption).x < track_.high.x) {
            draw_text(canvas, {x + px(4), row.low.y}, label, theme::faint, face::caption);
        }
    }
}

void timeline_lanes::draw_marks(const ai::branch_history& past, const box& row) {
    pointed_mark_.reset();
    const auto& marks = past.marks();
    auto next =
        std::partition_point(marks.begin(), marks.end(), [&](const auto& mark) { return mark.at < first_; });
    // Marks share slots of time, which unlike slots of the screen hold still while the view scrolls.
    const double slot = px(11) / track_.size().x * span_;
    float free_from = track_.low.x - px(20);
    while (next != marks.end() && x_of(next->at) <= track_.high.x) {
        const auto begin = next;
        next = std::partition_point(begin, marks.end(), [&](const auto& mark) {
            return std::floor(mark.at / slot) == std::floor(begin->at / slot);
        });
        const auto chief = std::max_element(
            begin, next, [](const auto& left, const auto& right) { return left.kind < right.kind; });
        const vec2 centre{std::max(x_of(chief->at), free_from), row.centre().y};
        free_from = centre.x + px(11);
        const mark_look& look = mark_looks[static_cast<std::size_t>(chief->kind)];
        draw_icon(*ImGui::GetWindowDrawList(), look.shape, centre, px(9), look.paint);
        if (hovered_ && box::around(centre, {px(11), row.size().y}).contains(pointer())) {
            pointed_mark_ = chief->at;
            constexpr std::ptrdiff_t most_listed = 8;
            std::for_each(begin, begin + std::min(most_listed, next - begin),
                          [](const auto& mark) { show_tip(clock_text(mark.at) + "  " + mark.words); });
        }
    }
}

void timeline_lanes::draw_flag(const flag& raised) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float x = std::round(x_of(raised.at));
    const box head = box::at({x, track_.low.y}, {px(13), px(ruler_height)});
    fill_box(canvas, box::at(head.low, {px(2), track_.size().y}), raised.paint);
    draw_icon(canvas, icon::play, head.centre(), px(13), raised.paint);
    name_widget("flag", head);
    if (hovered_ && head.grown(px(3)).contains(pointer())) {
        pointed_mark_ = raised.at;
        show_tip(clock_text(raised.at) + "  " + raised.words);
    }
}

void timeline_lanes::draw_lane(const ai::debug_focus& focus, ai::entity who, const box& row) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ai::branch_history& past = focus.target().history();
    const auto& lane = past.lane(who);
    const auto at_or_before = [&](float x) {
        const auto after = std::partition_point(lane.begin(), lane.end(),
                                                [&](const auto& part) { return x_of(part.from) <= x; });
        return after == lane.begin() ? after : after - 1;
    };
    const float end = std::min(x_of(past.known_until()), track_.high.x);
    for (auto part = at_or_before(track_.low.x); part != lane.end() && x_of(part->from) < end;) {
        const ai::branch_history::branch& branch = past.branch_of(*part);
        const colour paint = paint_of(*part);
        const float left = std::max(x_of(part->from), track_.low.x);
        // A bar is at least a few pixels wide, which bounds their number.
        part = std::max(part + 1, at_or_before(left + 3));
        const float right = part == lane.end() ? end : std::min(end, x_of(part->from));
        if (branch.label.empty()) {
            continue;
        }
        const bool chosen = who == focus.selected();
        fill_box(canvas, {{left, row.low.y + 1}, {std::max(left + 1, right - 1), row.high.y}},
                 chosen ? shaded(paint, 1.15F) : mix(paint, theme::sunken, 0.35F));
        if (const float room = right - left - px(7); room > px(26)) {
            draw_text(canvas, {left + px(4), row.low.y + px(1)},
                      measure(branch.label, face::caption).x <= room
                          ? branch.label
                          : fit_text(branch.short_label, room, face::caption),
                      chosen ? theme::text : faded(theme::text, 0.75F), face::caption);
        }
    }
    if (hovered_ && !dragging_ && row.contains(pointer()) && !lane.empty() && pointer().x < end) {
        const ai::branch_history::stretch& part = *at_or_before(pointer().x);
        const std::string& label = past.branch_of(part).label;
        show_tip(focus.target().name_of(who) + ": " + (label.empty() ? "stopped" : label) + ", from " +
                 clock_text(part.from));
    }
}

void timeline_lanes::draw_names(ai::debug_focus& focus, const std::vector<ai::entity>& agents,
                                const box& column, bool resized) {
    const int count = static_cast<int>(agents.size());
    ImGui::SetCursorScreenPos(to_imgui(column.low));
    const bool clicked = ImGui::InvisibleButton("names", to_imgui(column.size()));
    if (ImGui::IsItemHovered()) {
        top_lane_ -= static_cast<int>(ImGui::GetIO().MouseWheel);
    }
    if ((focus.selected() != last_selected_ || resized) && focus.has_selection()) {
        const int lane =
            static_cast<int>(std::find(agents.begin(), agents.end(), focus.selected()) - agents.begin());
        top_lane_ = std::clamp(top_lane_, std::min(lane, lane - lanes_shown_ + 1), lane);
    }
    last_selected_ = focus.selected();
    lanes_shown_ = std::min(lanes_shown_, count);
    top_lane_ = std::clamp(top_lane_, 0, count - lanes_shown_);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int lane = 0; lane < lanes_shown_; ++lane) {
        const ai::entity who = *(agents.begin() + top_lane_ + lane);
        const box row = box::at(column.low + vec2{0, static_cast<float>(lane) * px(lane_height)},
                                {column.size().x, px(lane_height)});
        const bool chosen = who == focus.selected();
        const face typeface = chosen ? face::caption_strong : face::caption;
        draw_text(canvas, row.low + vec2{0, 1},
                  fit_text(focus.target().name_of(who), row.size().x - px(10), typeface),
                  chosen ? theme::accent : theme::muted, typeface);
        name_widget("lane " + focus.target().name_of(who), row);
        if (clicked && row.contains(pointer())) {
            focus.select(who);
        }
    }
    if (lanes_shown_ < count) {
        const float per_lane = column.size().y / static_cast<float>(count);
        const float top = column.low.y + per_lane * static_cast<float>(top_lane_);
        fill_box(canvas,
                 box::at({column.high.x - px(6), top},
                         {px(2), std::max(px(4), per_lane * static_cast<float>(lanes_shown_))}),
                 theme::faint);
    }
}

void timeline_lanes::draw(ai::debug_focus& focus, const std::vector<flag>& flags) {
    const box whole =
        box::at(from_imgui(ImGui::GetCursorScreenPos()), from_imgui(ImGui::GetContentRegionAvail()));
    const bool resized = track_.size().y != whole.size().y;
    track_ = {whole.low + vec2{px(78), 0}, whole.high};
    const float lanes_top = track_.low.y + px(ruler_height) + px(lane_height);
    if (track_.size().x < 1 || whole.high.y <= lanes_top) {
        return;
    }
    lanes_shown_ = static_cast<int>((whole.high.y - lanes_top) / px(lane_height));
    handle_pointer(focus);
    keep_in_view(focus.target().clock());
    const std::vector<ai::entity> agents = focus.target().agents();
    draw_names(focus, agents, {{whole.low.x, lanes_top}, {track_.low.x, whole.high.y}}, resized);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto row_at = [&](float top) {
        return box::at({track_.low.x, top}, {track_.size().x, px(lane_height)});
    };
    if (!focus.target().history().marks().empty()) {
        draw_text(canvas, {whole.low.x, lanes_top - px(lane_height)}, "Events", theme::faint, face::caption);
    }
    fill_box(canvas, track_, theme::sunken, px(3));
    canvas.PushClipRect(to_imgui(track_.low), to_imgui(track_.high), true);
    draw_ruler(row_at(track_.low.y));
    draw_marks(focus.target().history(), row_at(lanes_top - px(lane_height)));
    for (int lane = 0; lane < lanes_shown_; ++lane) {
        draw_lane(focus, *(agents.begin() + top_lane_ + lane),
                  row_at(lanes_top + static_cast<float>(lane) * px(lane_height)));
    }
    const float now = std::round(x_of(focus.target().clock().now));
    fill_box(canvas, {{now, lanes_top - px(lane_height)}, track_.high}, faded(theme::sunken, 0.5F));
    for (const flag& raised : flags) {
        draw_flag(raised);
    }
    canvas.PopClipRect();
    fill_box(canvas, {{now - 1, track_.low.y}, {now + 1, track_.high.y}}, theme::accent);
    fill_box(canvas, box::around({now, track_.low.y}, {px(8), px(6)}), theme::accent, px(2));
}

} // namespace vigil::ui
