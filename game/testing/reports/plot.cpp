#include "game/testing/reports/plot.hpp"

#include "game/testing/reports/ground.hpp"
#include "game/testing/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace vigil::testing {
namespace {

using world::event_kind;

constexpr std::size_t most_points = 400'000;
constexpr std::size_t most_marks = 20'000;
constexpr std::size_t most_named_actors = 16;
constexpr float plot_margin = 36;
constexpr float heading_height = 84;
constexpr float side_width = 340;
constexpr float row_height = 19;

struct mark_style {
    event_kind kind;
    const char* label;
    const char* outline;
};

/// Each kind has its own outline, since the colour says who did it.
constexpr std::array<mark_style, 8> mark_styles{{
    {event_kind::spotted, "spots the player", "M0,-7L7,5H-7Z"},
    {event_kind::attack, "attacks", "M0,-7L2,-2L7,0L2,2L0,7L-2,2L-7,0L-2,-2Z"},
    {event_kind::death, "dies", "M0,-3L4,-7L7,-4L3,0L7,4L4,7L0,3L-4,7L-7,4L-3,0L-7,-4L-4,-7Z"},
    {event_kind::thrown, "throws", "M0,-6L6,0L0,6L-6,0Z"},
    {event_kind::alarm, "raises the alarm", "M-3,-6H3L7,0L3,6H-3L-7,0Z"},
    {event_kind::found_body, "finds a body", "M0,7L7,-5H-7Z"},
    {event_kind::picked_up, "takes", "M-5,-5H5V5H-5Z"},
    {event_kind::say, "says", "M-5,-4H5V2H0L-3,5V2H-5Z"},
}};

const mark_style* style_of(event_kind kind) {
    const auto* found = std::find_if(mark_styles.begin(), mark_styles.end(),
                                     [&](const mark_style& each) { return each.kind == kind; });
    return found == mark_styles.end() ? nullptr : found;
}

const char* actor_colour(std::size_t actor) {
    return actor == 0 ? "#ffffff" : series_colour(actor - 1);
}

class plot_drawing {
public:
    plot_drawing(const level::definition& level, const world::state& last)
        : level_(level), last_(last),
          scale_(std::clamp(1100.0F / static_cast<float>(std::max(level.map.width(), level.map.height())),
                            2.0F, 44.0F)),
          map_size_(vec2{static_cast<float>(level.map.width()), static_cast<float>(level.map.height())} *
                    scale_),
          side_{plot_margin + std::max(map_size_.x, 300.0F) + 32, heading_height + 8} {
        root_ = add_element(document_, "svg",
                            {{"xmlns", "http://www.w3.org/2000/svg"},
                             {"font-family", "Inter, system-ui, sans-serif"},
                             {"font-size", 12},
                             {"stroke-linejoin", "round"},
                             {"stroke-linecap", "round"}});
        add_element(root_, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", backdrop}});
    }

    void draw_heading(world::tick recorded_until) {
        constexpr std::array outcomes{"not decided", "the player won", "the player lost"};
        std::string line = fmt::format("{} s  ·  seed {}  ·  {}", short_number(world::to_seconds(last_.now)),
                                       last_.seed, outcomes[static_cast<std::size_t>(last_.result)]);
        if (recorded_until < last_.now) {
            line += fmt::format("  ·  drawn up to {} s", short_number(world::to_seconds(recorded_until)));
        }
        write({plot_margin, 34}, level_.name.empty() ? "Level" : shortened(level_.name, 50), bright_ink, 20);
        write({plot_margin, 54}, line, faint_ink);
    }

    void draw_map() {
        draw_ground(root_, level_.map, {plot_margin, heading_height}, scale_);
        for (const auto& crate : last_.crates) {
            const vec2 corner = on_page(crate.position - vec2{1, 1} * nav::crate_half_size);
            const float side = 2 * nav::crate_half_size * scale_;
            add_element(root_, "rect",
                        {{"x", corner.x},
                         {"y", corner.y},
                         {"width", side},
                         {"height", side},
                         {"rx", side / 8},
                         {"fill", "#5d4d3a"},
                         {"stroke", "#7d6a50"}});
        }
        draw_symbols();
        draw_listed_things();
        draw_rulers();
    }

    void draw_track(std::size_t actor, const std::vector<plot::track_point>& track) {
        std::array<std::string, 2> paths;
        for (std::size_t index = 1; index < track.size(); ++index) {
            auto& path = paths[track[index].hurried ? 1 : 0];
            if (index == 1 || track[index].hurried != track[index - 1].hurried) {
                path += 'M' + coordinates(on_page(track[index - 1].at));
            }
            path += 'L' + coordinates(on_page(track[index].at));
        }
        const auto group = add_element(root_, "g", {{"stroke", actor_colour(actor)}, {"fill", "none"}});
        add_element(group, "title", {}, last_.names[actor]);
        add_element(group, "path", {{"d", paths[0]}, {"stroke-width", 1.3 * zoom()}, {"opacity", 0.6}});
        add_element(group, "path", {{"d", paths[1]}, {"stroke-width", 2.8 * zoom()}, {"opacity", 0.85}});
        const vec2 start = on_page(track.front().at);
        add_element(group, "circle",
                    {{"cx", start.x},
                     {"cy", start.y},
                     {"r", 4 * zoom()},
                     {"fill", backdrop},
                     {"stroke-width", 1.6 * zoom()}});
    }

    void draw_actor(std::size_t index) {
        const auto& actor = last_.actors[index];
        if (!actor.alive) {
            return;
        }
        const vec2 at = on_page(actor.position);
        const float radius = 6 * zoom();
        const vec2 side = perpendicular(actor.facing) * radius * 0.8F;
        const auto group = add_element(root_, "g", {{"fill", actor_colour(index)}, {"stroke", backdrop}});
        add_element(group, "title", {}, last_.names[index]);
        add_element(
            group, "path",
            {{"d", fmt::format("M{}L{}L{}Z", coordinates(at + side),
                               coordinates(at + actor.facing * radius * 2.2F), coordinates(at - side))}});
        add_element(group, "circle", {{"cx", at.x}, {"cy", at.y}, {"r", radius}});
    }

    void draw_mark(const plot::mark& mark) {
        const auto symbol =
            draw_outline(*style_of(mark.happened.kind), on_page(mark.happened.at), colour_of(mark), zoom());
        add_element(symbol, "title", {},
                    fmt::format("{:.1f} s: {}", world::to_seconds(mark.when), story_of(mark)));
    }

    void draw_key() {
        const std::size_t named = std::min(last_.actors.size(), most_named_actors);
        for (std::size_t actor = 0; actor < named; ++actor) {
            const vec2 at = key_place(actor);
            add_element(root_, "circle",
                        {{"cx", at.x + 7}, {"cy", at.y - 4}, {"r", 5}, {"fill", actor_colour(actor)}});
            write(at + vec2{20, 0}, shortened(last_.names[actor], 20), bright_ink);
        }
        side_.y = key_place(named + 1).y;
        if (named < last_.actors.size()) {
            write(side_, fmt::format("and {} more", last_.actors.size() - named), faint_ink);
            side_.y += row_height;
        }
        write(side_ + vec2{0, 4}, "A track starts at a ring, and is thick where fast.", faint_ink, 11);
        side_.y += 2 * row_height;
    }

    void draw_story(const std::vector<plot::mark>& marks) {
        const float bottom = heading_height + std::max(map_size_.y, 620.0F);
        for (std::size_t index = 0; index < marks.size(); side_.y += row_height) {
            if (side_.y + row_height > bottom) {
                write(side_, fmt::format("and {} more", marks.size() - index), faint_ink);
                side_.y += row_height;
                break;
            }
            const auto& mark = marks[index];
            std::size_t repeats = 1;
            for (++index; index < marks.size() && story_of(marks[index]) == story_of(mark); ++index) {
                ++repeats;
            }
            draw_outline(*style_of(mark.happened.kind), side_ + vec2{7, -4}, colour_of(mark), 0.9F);
            write(side_ + vec2{56, 0}, fmt::format("{:.1f}", world::to_seconds(mark.when)), faint_ink, 12,
                  "end");
            write(side_ + vec2{66, 0},
                  shortened(story_of(mark), 40) + (repeats > 1 ? fmt::format(" ×{}", repeats) : ""),
                  bright_ink);
        }
    }

    std::string finish() {
        const float width = side_.x + side_width;
        const float height = std::max(heading_height + map_size_.y, side_.y - row_height) + plot_margin;
        root_.append_attribute("width") = short_number(width).c_str();
        root_.append_attribute("height") = short_number(height).c_str();
        root_.append_attribute("viewBox") = ("0,0," + coordinates({width, height})).c_str();
        return markup_of(document_);
    }

private:
    vec2 on_page(vec2 point) const {
        return vec2{plot_margin, heading_height} + (point + vec2{0.5F, 0.5F}) * scale_;
    }

    /// Lines and marks shrink with the tiles, but stay visible.
    float zoom() const { return std::clamp(scale_ / 24, 0.35F, 1.0F); }

    vec2 key_place(std::size_t index) const {
        const std::size_t row = index / 2;
        return side_ + vec2{index % 2 == 0 ? 0 : side_width / 2 - 10, static_cast<float>(row) * row_height};
    }

    static const char* colour_of(const plot::mark& mark) {
        return actor_colour(world::index_of(mark.happened.who));
    }

    std::string story_of(const plot::mark& mark) const {
        const auto& happened = mark.happened;
        const auto& who = last_.name_of(happened.who);
        if (happened.kind == event_kind::say) {
            return fmt::format("{}: “{}”", who, happened.text);
        }
        const bool has_object = happened.kind == event_kind::thrown || happened.kind == event_kind::picked_up;
        return fmt::format("{} {}{}", who, style_of(happened.kind)->label,
                           has_object ? ' ' + happened.text : "");
    }

    void write(vec2 at, std::string_view text, const char* colour, float size = 12,
               const char* anchor = "start") {
        add_element(
            root_, "text",
            {{"x", at.x}, {"y", at.y}, {"fill", colour}, {"font-size", size}, {"text-anchor", anchor}}, text);
    }

    pugi::xml_node draw_outline(const mark_style& style, vec2 at, const char* colour, float size) {
        return add_element(
            root_, "path",
            {{"d", style.outline},
             {"transform", fmt::format("translate({}) scale({})", coordinates(at), short_number(size))},
             {"fill", colour},
             {"stroke", backdrop}});
    }

    void draw_symbols() {
        const auto draw = [&](level::cell where, std::string_view symbol, const char* colour) {
            write(on_page(level::centre_of(where)) + vec2{0, scale_ / 4}, symbol, colour, scale_ * 0.7F,
                  "middle");
        };
        for (const auto kind :
             {level::tile::objective, level::tile::exit, level::tile::alarm, level::tile::ammunition}) {
            for (const auto where : level_.map.cells_of(kind)) {
                draw(where, {&level::declaration_of(kind).symbol, 1}, "#d9c27a");
            }
        }
        for (const auto& place : level_.places) {
            draw(place.at, place.name, "#4a566b");
        }
    }

    /// Those that the map's characters do not show, where they were placed.
    void draw_listed_things() {
        for (const level::thing_placement& each : level_.things.placed) {
            const level::thing_spec& spec = level_.things.specs[each.spec];
            if (!spec.listed || each.at == level::nowhere || spec.acts_as == level::mechanism::crate) {
                continue;
            }
            const vec2 at = on_page(each.at);
            const float side = 0.6F * scale_;
            const auto outline = add_element(root_, "rect",
                                             {{"x", at.x - side / 2},
                                              {"y", at.y - side / 2},
                                              {"width", side},
                                              {"height", side},
                                              {"rx", side / 4},
                                              {"fill", "#d9c27a"},
                                              {"fill-opacity", 0.15},
                                              {"stroke", "#8f8258"}});
            add_element(outline, "title", {}, spec.name);
            if (scale_ >= 16) {
                write(at + vec2{0, side / 2 + 10},
                      shortened(spec.is_named ? spec.name : spec.kinds.front(), 14), "#8f8258", 9, "middle");
            }
        }
    }

    void draw_rulers() {
        const int step = scale_ >= 24 ? 2 : scale_ >= 8 ? 5 : 50;
        for (int x = 0; x < level_.map.width(); x += step) {
            write({on_page(level::centre_of({x, 0})).x, heading_height - 6}, std::to_string(x), faint_ink, 10,
                  "middle");
        }
        for (int y = 0; y < level_.map.height(); y += step) {
            write({plot_margin - 6, on_page(level::centre_of({0, y})).y + 3}, std::to_string(y), faint_ink,
                  10, "end");
        }
    }

    const level::definition& level_;
    const world::state& last_;
    float scale_;
    vec2 map_size_;
    /// Where the next line beside the map goes.
    vec2 side_;
    pugi::xml_document document_;
    pugi::xml_node root_;
};

/// Whether `middle` lies so nearly on the way from `first` to `last` that it adds nothing.
bool on_the_way(vec2 first, vec2 middle, vec2 last) {
    return dot(normalized(middle - first), normalized(last - middle)) > 0.9995F;
}

} // namespace

void plot::record(const world::state& now) {
    if (point_count_ >= most_points || marks_.size() >= most_marks) {
        return;
    }
    recorded_until_ = now.now;
    tracks_.resize(now.actors.size());
    for (std::size_t index = 0; index < tracks_.size(); ++index) {
        auto& track = tracks_[index];
        const auto& actor = now.actors[index];
        if (!track.empty() && distance(track.back().at, actor.position) < 0.15F) {
            continue;
        }
        const track_point point{actor.position, length(actor.velocity) > now.stats[index].speed * 1.2F};
        if (track.size() >= 2 && track.back().hurried == point.hurried &&
            on_the_way(track[track.size() - 2].at, track.back().at, point.at)) {
            track.back() = point;
        } else {
            track.push_back(point);
            ++point_count_;
        }
    }
    for (const auto& happened : now.events) {
        if (style_of(happened.kind) != nullptr && happened.who != world::actor_id::nobody) {
            marks_.push_back({now.now, happened});
        }
    }
}

std::string plot::svg(const level::definition& level, const world::state& last) const {
    plot_drawing drawing(level, last);
    drawing.draw_heading(recorded_until_);
    drawing.draw_map();
    // The player is drawn last, on top.
    for (std::size_t actor = tracks_.size(); actor-- > 0;) {
        drawing.draw_track(actor, tracks_[actor]);
    }
    for (const auto& each : marks_) {
        drawing.draw_mark(each);
    }
    for (std::size_t actor = last.actors.size(); actor-- > 0;) {
        drawing.draw_actor(actor);
    }
    drawing.draw_key();
    drawing.draw_story(marks_);
    return drawing.finish();
}

} // namespace vigil::testing
