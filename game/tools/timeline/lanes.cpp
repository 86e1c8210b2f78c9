#include "game/tools/timeline/lanes.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/panels/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace vigil::tools {
namespace {

constexpr float ruler_height = 15;

/// By mood: the game's colours for them, dark enough to write on.
constexpr std::array<colour, 4> lane_colours{view::rgb(0x33507f), view::rgb(0x84701f), view::rgb(0x9a5628),
                                             view::rgb(0x9c3545)};

struct mark_look {
    icon shape;
    colour paint;
    /// Where marks crowd, the more important is the one drawn.
    int importance;
};

mark_look look_of(world::event_kind kind) {
    using enum world::event_kind;
    switch (kind) {
    case death:
    case takedown:
        return {icon::barred, palette::text, 4};
    case spotted:
    case alarm:
    case found_body:
        return {icon::warning, palette::suspicious, 3};
    case hit:
        return {icon::cross, palette::alert, 2};
    case picked_up:
    case trade:
        return {icon::tick, palette::success, 2};
    default:
        return {icon::ring, theme::muted, 1};
    }
}

vec2 pointer() {
    return from_imgui(ImGui::GetMousePos());
}

} // namespace

std::string clock_text(world::tick at) {
    const long long hundredths = std::llround(world::to_seconds(at) * 100);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

float timeline_lanes::x_of(world::tick at) const {
    return track_.low.x + static_cast<float>((at - first_) / span_) * track_.size().x;
}

world::tick timeline_lanes::tick_at(float x) const {
    return static_cast<world::tick>(std::lround(first_ + (x - track_.low.x) / track_.size().x * span_));
}

void timeline_lanes::keep_in_view(const match::session& session) {
    const double now = session.now();
    const double margin = dragging_ ? 0 : span_ * 0.03;
    first_ = std::clamp(first_, now + margin - span_, now - margin);
    first_ = std::max<double>(std::min(first_, session.last_tick() - span_ * 0.97), session.first_tick());
}

void timeline_lanes::handle_pointer(inspection& inspected) {
    ImGui::SetCursorScreenPos(to_imgui(track_.low));
    ImGui::InvisibleButton("track", to_imgui(track_.size()));
    hovered_ = ImGui::IsItemHovered();
    dragging_ = ImGui::IsItemActive();
    if (dragging_) {
        // Past either end the view scrolls, gently.
        const float inside = std::clamp(pointer().x, track_.low.x, track_.high.x);
        if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left) && pointed_mark_) {
            inspected.seek(*pointed_mark_);
        } else {
            inspected.seek(tick_at(inside + (pointer().x - inside) * 0.15F));
        }
    } else if (const float turn = ImGui::GetIO().MouseWheel; hovered_ && turn != 0) {
        const double anchor = tick_at(pointer().x);
        const double longest =
            std::max(inspected.session().last_tick() * 1.05, 60.0 * world::ticks_per_second);
        const double span = std::clamp(span_ * std::pow(0.75, turn), 60.0, longest);
        first_ = anchor - (anchor - first_) * span / span_;
        span_ = span;
    }
}

void timeline_lanes::draw_ruler(const box& row) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    constexpr std::array<world::tick, 12> steps{15,   30,   60,   120,   300,   600,
                                                1800, 3600, 7200, 18000, 36000, 108000};
    const world::tick step = *std::find_if(steps.begin(), steps.end() - 1, [&](world::tick ticks) {
        return ticks / span_ * track_.size().x >= px(64);
    });
    for (world::tick at = tick_at(track_.low.x) / step * step; x_of(at) < track_.high.x; at += step) {
        const float x = std::round(x_of(at));
        std::string label = clock_text(at);
        label.resize(label.size() - (step >= world::ticks_per_second ? 3 : 0));
        fill_box(canvas, {{x, row.low.y + px(2)}, {x + 1, track_.high.y}}, faded(theme::line, 0.6F));
        if (x >= track_.low.x && x + px(4) + measure(label, face::small).x < track_.high.x) {
            draw_text(canvas, {x + px(4), row.low.y}, label, theme::faint, face::small);
        }
    }
}

void timeline_lanes::draw_marks(const inspection& inspected, const box& row) {
    pointed_mark_.reset();
    const auto& marks = inspected.past().marks();
    const world::tick first = tick_at(track_.low.x);
    auto next =
        std::partition_point(marks.begin(), marks.end(), [&](const auto& mark) { return mark.at < first; });
    // Marks share slots of time, which unlike slots of the screen hold still while the view scrolls.
    const auto slot = static_cast<world::tick>(std::ceil(px(11) / track_.size().x * span_));
    float free_from = track_.low.x - px(20);
    while (next != marks.end() && x_of(next->at) <= track_.high.x) {
        const auto begin = next;
        next = std::partition_point(begin, marks.end(),
                                    [&](const auto& mark) { return mark.at / slot == begin->at / slot; });
        const auto chief = std::max_element(begin, next, [](const auto& left, const auto& right) {
            return look_of(left.kind).importance < look_of(right.kind).importance;
        });
        const vec2 centre{std::max(x_of(chief->at), free_from), row.centre().y};
        free_from = centre.x + px(11);
        draw_icon(*ImGui::GetWindowDrawList(), look_of(chief->kind).shape, centre, px(9),
                  look_of(chief->kind).paint);
        if (hovered_ && box::around(centre, {px(11), row.size().y}).contains(pointer())) {
            pointed_mark_ = chief->at;
            constexpr std::ptrdiff_t most_listed = 8;
            std::for_each(begin, begin + std::min(most_listed, next - begin),
                          [](const auto& mark) { show_tip(clock_text(mark.at) + "  " + mark.words); });
        }
    }
}

void timeline_lanes::draw_lane(const inspection& inspected, world::actor_id who, const box& row) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const history& past = inspected.past();
    const std::vector<history::stretch>& lane = past.lane(who);
    const auto at_or_before = [&](float x) {
        const auto after = std::partition_point(lane.begin(), lane.end(),
                                                [&](const auto& part) { return x_of(part.from) <= x; });
        return after == lane.begin() ? after : after - 1;
    };
    const float end = std::min(x_of(past.known_until()), track_.high.x);
    for (auto part = at_or_before(track_.low.x); part != lane.end() && x_of(part->from) < end;) {
        const history::branch& branch = past.branch_of(*part);
        const colour paint = lane_colours[static_cast<std::size_t>(part->mood)];
        const float left = std::max(x_of(part->from), track_.low.x);
        // A bar is at least a few pixels wide, which bounds their number.
        part = std::max(part + 1, at_or_before(left + 3));
        const float right = part == lane.end() ? end : std::min(end, x_of(part->from));
        if (branch.label.empty()) {
            continue;
        }
        const bool chosen = who == inspected.selected();
        fill_box(canvas, {{left, row.low.y + 1}, {std::max(left + 1, right - 1), row.high.y}},
                 chosen ? shaded(paint, 1.15F) : mix(paint, theme::sunken, 0.35F));
        if (const float room = right - left - px(7); room > px(26)) {
            draw_text(canvas, {left + px(4), row.low.y + px(1)},
                      measure(branch.label, face::small).x <= room
                          ? branch.label
                          : fit_text(branch.short_label, room, face::small),
                      chosen ? theme::text : faded(theme::text, 0.75F), face::small);
        }
    }
    if (hovered_ && !dragging_ && row.contains(pointer()) && !lane.empty() && pointer().x < end) {
        const history::stretch& part = *at_or_before(pointer().x);
        const std::string& label = past.branch_of(part).label;
        show_tip(fmt::format("{}: {}, from {}", inspected.state().name_of(who),
                             label.empty() ? "down" : fmt::format("{} ({})", label, name_of(part.mood)),
                             clock_text(part.from)));
    }
}

void timeline_lanes::draw_names(inspection& inspected, const box& column, bool resized) {
    const int npcs = static_cast<int>(inspected.state().actors.size()) - 1;
    ImGui::SetCursorScreenPos(to_imgui(column.low));
    const bool clicked = ImGui::InvisibleButton("names", to_imgui(column.size()));
    if (ImGui::IsItemHovered()) {
        top_lane_ -= static_cast<int>(ImGui::GetIO().MouseWheel);
    }
    if ((inspected.selected() != last_selected_ || resized) && inspected.has_selection()) {
        const int lane = static_cast<int>(world::index_of(inspected.selected())) - 1;
        top_lane_ = std::clamp(top_lane_, std::min(lane, lane - lanes_shown_ + 1), lane);
    }
    last_selected_ = inspected.selected();
    lanes_shown_ = std::min(lanes_shown_, npcs);
    top_lane_ = std::clamp(top_lane_, 0, npcs - lanes_shown_);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int lane = 0; lane < lanes_shown_; ++lane) {
        const world::actor_id who = world::actor_at(static_cast<std::size_t>(top_lane_ + lane) + 1);
        const box row = box::at(column.low + vec2{0, static_cast<float>(lane) * px(lane_height)},
                                {column.size().x, px(lane_height)});
        const bool chosen = who == inspected.selected();
        const face typeface = chosen ? face::small_strong : face::small;
        draw_text(canvas, row.low + vec2{0, 1},
                  fit_text(inspected.state().name_of(who), row.size().x - px(10), typeface),
                  chosen ? theme::accent : theme::muted, typeface);
        if (clicked && row.contains(pointer())) {
            inspected.select(who);
        }
    }
    if (lanes_shown_ < npcs) {
        const float per_lane = column.size().y / static_cast<float>(npcs);
        const float top = column.low.y + per_lane * static_cast<float>(top_lane_);
        fill_box(canvas,
                 box::at({column.high.x - px(6), top},
                         {px(2), std::max(px(4), per_lane * static_cast<float>(lanes_shown_))}),
                 theme::faint);
    }
}

void timeline_lanes::draw(inspection& inspected) {
    const box whole =
        box::at(from_imgui(ImGui::GetCursorScreenPos()), from_imgui(ImGui::GetContentRegionAvail()));
    const bool resized = track_.size().y != whole.size().y;
    track_ = {whole.low + vec2{px(78), 0}, whole.high};
    const float lanes_top = track_.low.y + px(ruler_height) + px(lane_height);
    if (track_.size().x < 1 || whole.high.y <= lanes_top) {
        return;
    }
    lanes_shown_ = static_cast<int>((whole.high.y - lanes_top) / px(lane_height));
    handle_pointer(inspected);
    keep_in_view(inspected.session());
    draw_names(inspected, {{whole.low.x, lanes_top}, {track_.low.x, whole.high.y}}, resized);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto row_at = [&](float top) {
        return box::at({track_.low.x, top}, {track_.size().x, px(lane_height)});
    };
    draw_text(canvas, {whole.low.x, lanes_top - px(lane_height)}, "Events", theme::faint, face::small);
    fill_box(canvas, track_, theme::sunken, px(3));
    canvas.PushClipRect(to_imgui(track_.low), to_imgui(track_.high), true);
    draw_ruler(row_at(track_.low.y));
    draw_marks(inspected, row_at(lanes_top - px(lane_height)));
    for (int lane = 0; lane < lanes_shown_; ++lane) {
        draw_lane(inspected, world::actor_at(static_cast<std::size_t>(top_lane_ + lane) + 1),
                  row_at(lanes_top + static_cast<float>(lane) * px(lane_height)));
    }
    const float now = std::round(x_of(inspected.session().now()));
    fill_box(canvas, {{now, lanes_top - px(lane_height)}, track_.high}, faded(theme::sunken, 0.5F));
    if (const auto diverged = inspected.session().divergence()) {
        fill_box(canvas, box::at({x_of(*diverged), track_.low.y}, {px(2), track_.size().y}),
                 palette::failure);
    }
    canvas.PopClipRect();
    fill_box(canvas, {{now - 1, track_.low.y}, {now + 1, track_.high.y}}, theme::accent);
    fill_box(canvas, box::around({now, track_.low.y}, {px(8), px(6)}), theme::accent, px(2));
}

} // namespace vigil::tools
