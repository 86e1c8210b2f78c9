#include "game/tools/level_editor/markers.hpp"

#include "game/level/angles.hpp"
#include "game/nav/route_finder.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/draw/text.hpp"
#include "game/view/hud/annotations.hpp"
#include "game/view/terrain/scenery.hpp"

#include <algorithm>

namespace vigil::tools {
namespace {

namespace palette = view::palette;
using view::box;
using view::faded;

/// Preparing path searches on a larger map would make each edit lag.
constexpr std::size_t most_tiles_for_walks = std::size_t{256} * 256;
constexpr std::size_t most_names = 60;

class marker_painter {
public:
    marker_painter(view::painter& with, const view::camera& camera, const level::definition& level)
        : onto_(with.shapes), labels_(with.labels), camera_(camera), level_(level),
          visible_(camera.visible().grown(1)), detailed_(camera.pixels_per_tile() >= view::detail_threshold) {
    }

    void grid() {
        const box bounds = view::bounds_of(level_.map);
        const view::tile_range tiles(level_.map, visible_);
        const box shown{level::centre_of(tiles.first) - vec2{0.5F, 0.5F},
                        level::centre_of(tiles.end) - vec2{0.5F, 0.5F}};
        const view::colour paint = faded(palette::white, 0.14F);
        for (int x = tiles.first.x; detailed_ && x < tiles.end.x; ++x) {
            onto_.rectangle(
                box::at({static_cast<float>(x) - 0.5F, shown.low.y}, {onto_.pixel(), shown.size().y}), paint);
        }
        for (int y = tiles.first.y; detailed_ && y < tiles.end.y; ++y) {
            onto_.rectangle(
                box::at({shown.low.x, static_cast<float>(y) - 0.5F}, {shown.size().x, onto_.pixel()}), paint);
        }
        onto_.outline(bounds, 0, onto_.pixel(), faded(palette::text_muted, 0.6F));
    }

    /// Column and row numbers beside the map, or along the edge of `area` where the map runs past it.
    void rulers(const box& area) {
        const int step = view::ruler_step(camera_.pixels_per_tile(), 26 * camera_.interface_scale());
        const vec2 inset = vec2{16, 11} * camera_.interface_scale();
        const vec2 corner = camera_.to_screen({-0.5F, -0.5F}) - inset;
        const vec2 edge = camera_.to_world(
            {std::max(corner.x, area.low.x + inset.x), std::max(corner.y, area.low.y + inset.y)});
        const view::text_style style = centred(11, palette::text_muted);
        const view::tile_range tiles(level_.map, visible_);
        const vec2 clear = edge + inset / camera_.pixels_per_tile();
        for (int x = tiles.first.x / step * step; x < tiles.end.x; x += step) {
            if (static_cast<float>(x) >= clear.x) {
                draw_text(onto_, std::to_string(x), {static_cast<float>(x), edge.y}, style);
            }
        }
        for (int y = tiles.first.y / step * step; y < tiles.end.y; y += step) {
            if (static_cast<float>(y) >= clear.y) {
                draw_text(onto_, std::to_string(y), {edge.x, static_cast<float>(y)}, style);
            }
        }
    }

    void letters() {
        const float size =
            std::clamp(0.25F * camera_.pixels_per_tile() / camera_.interface_scale(), 11.0F, 16.0F);
        for (const level::place& each : level_.places) {
            // In the tile's corner, and clear of a waypoint's number however small the tiles are.
            const float aside = std::max(0.36F, 10 * camera_.interface_scale() * onto_.pixel());
            if (detailed_) {
                draw_text(onto_, each.name, level::centre_of(each.at) + vec2{-aside, aside},
                          centred(size, palette::objective));
            }
        }
    }

    void plain_route(const level::npc_placement& npc, view::colour paint) {
        const bool closes = npc.route == level::route_kind::loop && npc.patrol.size() > 2;
        for (std::size_t stop = 0; stop < npc.patrol.size(); ++stop) {
            const vec2 from = npc.patrol[stop].at;
            const vec2 to = npc.patrol[(stop + 1) % npc.patrol.size()].at;
            const bool is_leg =
                (stop + 1 < npc.patrol.size() || closes) && from != level::nowhere && to != level::nowhere;
            if (is_leg && (visible_.contains(from) || visible_.contains(to))) {
                onto_.line(from, to, 1.5F * onto_.pixel(), paint);
            }
            if (visible_.contains(from)) {
                onto_.disc(from, 0.1F, paint);
            }
        }
    }

    void all_routes() {
        // From far off, the routes of a crowd would hide it.
        if (detailed_ || level_.npcs.size() <= most_names) {
            for (const level::npc_placement& npc : level_.npcs) {
                plain_route(npc, faded(palette::running, 0.4F));
            }
        }
    }

    void walk(std::span<const vec2> points) {
        onto_.polyline(points, 2.5F * onto_.pixel(), palette::running);
    }

    void waypoints(const level::npc_placement& npc) {
        const float radius = 9 * camera_.interface_scale() * onto_.pixel();
        for (std::size_t stop = 0; stop < npc.patrol.size(); ++stop) {
            const level::waypoint& each = npc.patrol[stop];
            // One under the NPC is numbered beside it, so that the figure stays in view.
            const vec2 badge = each.at + (each.at == npc.at ? vec2{0.7F, 0.7F} * (0.45F + radius) : vec2{});
            if (!visible_.contains(each.at)) {
                continue;
            }
            if (each.look) {
                onto_.arrow(each.at, each.at + direction_of(*each.look) * 0.9F, 2 * onto_.pixel(),
                            palette::running);
            }
            labels_.reserve(box::around(camera_.to_screen(badge), vec2{2, 2} * (radius / onto_.pixel())));
            onto_.disc(badge, radius, palette::panel);
            onto_.ring(badge, radius, 1.5F * onto_.pixel(), palette::running);
            draw_text(onto_, std::to_string(stop + 1), badge, centred(11, palette::text));
        }
    }

    void names() {
        std::size_t drawn = 0;
        const view::text_style style = centred(12, palette::text);
        for (const level::npc_placement& npc : level_.npcs) {
            if (detailed_ && visible_.contains(npc.at) && ++drawn <= most_names) {
                const std::string name = shortened(onto_, npc.name, 140, style);
                const vec2 above = camera_.to_screen(npc.at - vec2{0, 0.55F}) - vec2{0, style.size / 2};
                if (const auto room = labels_.place(
                        box::around(above, {text_width(onto_, name, style) + 4, style.size + 2}))) {
                    draw_text(onto_, name, camera_.to_world(room->centre()), style);
                }
            }
        }
    }

    void problem(const json::diagnostic& found) {
        const auto at = position_of(level_, part_named_by(found));
        if (at && visible_.contains(*at)) {
            const view::colour paint =
                found.severity == json::severity::error ? palette::failure : palette::warning;
            onto_.ring(*at, 0.62F, 2 * onto_.pixel(), paint);
            draw_text(onto_, "!", *at + vec2{0.72F, -0.5F}, centred(16, paint));
        }
    }

    void selection(const level_part& part) {
        if (part.is == level_part::kind::area) {
            onto_.outline(view::bounds_of(level_.areas[part.item]), 0.1F, 3 * onto_.pixel(), palette::accent);
        } else if (const auto at = position_of(level_, part)) {
            onto_.ring(*at, 0.5F, 2 * onto_.pixel(), palette::accent);
        }
        if (const auto knob = turn_handle(level_, part)) {
            const float radius = std::max(0.13F, 4 * camera_.interface_scale() * onto_.pixel());
            onto_.disc(*knob, radius + 1.5F * onto_.pixel(), palette::ink);
            onto_.disc(*knob, radius, palette::accent);
        }
    }

    void pointer(const level_workbench& bench, vec2 point) {
        const vec2 centre = level::centre_of(level::cell_at(point));
        if (!level_.map.contains(level::cell_at(point))) {
            return;
        }
        if (bench.tool() == editor_tool::paint) {
            onto_.rectangle(box::around(centre, {1, 1}), faded(view::plan_colour(bench.brush()), 0.7F));
        } else if (bench.tool() == editor_tool::npc || bench.tool() == editor_tool::thing ||
                   bench.tool() == editor_tool::player) {
            onto_.disc(centre, 0.3F,
                       faded(bench.tool() == editor_tool::player ? palette::player : palette::calm, 0.4F));
        } else if (const auto from = position_of(level_, bench.selected());
                   from && bench.tool() == editor_tool::link &&
                   bench.selected().is == level_part::kind::thing) {
            onto_.dashed_line(*from, point, 1.5F * onto_.pixel(), 0.2F, palette::lamplight);
        } else if (bench.tool() == editor_tool::route && bench.selected().has_npc()) {
            const level::npc_placement& npc = level_.npcs[bench.selected().npc];
            const bool from_end = bench.selected().is == level_part::kind::npc && !npc.patrol.empty();
            const vec2 from =
                from_end ? npc.patrol.back().at : position_of(level_, bench.selected()).value_or(centre);
            if (visible_.contains(from)) {
                onto_.dashed_line(from, centre, 1.5F * onto_.pixel(), 0.2F, palette::running);
            }
        }
        onto_.outline(box::around(centre, {1, 1}), 0.08F, 1.5F * onto_.pixel(), faded(palette::white, 0.8F));
    }

private:
    view::text_style centred(float size, view::colour paint) const {
        return {.size = size * camera_.interface_scale(),
                .paint = paint,
                .align = view::alignment::centre,
                .halo = true};
    }

    view::canvas& onto_;
    view::label_layout& labels_;
    const view::camera& camera_;
    const level::definition& level_;
    box visible_;
    bool detailed_;
};

} // namespace

void level_markers::find_walk(const level_draft& draft, std::size_t npc) {
    if (walk_for_ == std::pair(draft.checks_made(), npc)) {
        return;
    }
    walk_for_ = {draft.checks_made(), npc};
    walk_.clear();
    const level::npc_placement& walker = draft.level().npcs[npc];
    if (draft.problems().has_errors() || draft.level().map.tiles().size() > most_tiles_for_walks ||
        walker.patrol.empty()) {
        return;
    }
    nav::route_finder finder;
    std::vector<vec2> leg;
    walk_.push_back(walker.at);
    const std::size_t legs = walker.patrol.size() + (walker.route == level::route_kind::loop ? 1 : 0);
    for (std::size_t stop = 0; stop < legs; ++stop) {
        finder.find(draft.grid(), walk_.back(), walker.patrol[stop % walker.patrol.size()].at, leg);
        walk_.insert(walk_.end(), leg.begin(), leg.end());
    }
    walk_.erase(std::unique(walk_.begin(), walk_.end()), walk_.end());
}

void level_markers::draw(view::painter& with, const view::camera& camera, const box& area,
                         const level_workbench& bench, std::optional<vec2> pointer) {
    const level_draft& draft = bench.draft();
    const level_part selected = bench.selected();
    marker_painter paint(with, camera, draft.level());
    paint.grid();
    paint.all_routes();
    if (selected.has_npc()) {
        const level::npc_placement& npc = draft.level().npcs[selected.npc];
        if (draft.is_checked()) {
            find_walk(draft, selected.npc);
        }
        if (draft.is_checked() && walk_.size() > 1) {
            paint.walk(walk_);
        } else {
            paint.plain_route(npc, palette::running);
        }
        paint.waypoints(npc);
    }
    paint.letters();
    for (const json::diagnostic& each : draft.problems().all()) {
        paint.problem(each);
    }
    paint.selection(selected);
    paint.names();
    view::draw_areas(with, camera, draft.level());
    view::draw_links(with, camera, draft.level());
    view::draw_thing_names(with, camera, draft.level());
    if (pointer) {
        paint.pointer(bench, *pointer);
    }
    paint.rulers(area);
}

} // namespace vigil::tools
