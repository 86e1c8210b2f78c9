#include <vigil/ui/icons.hpp>

#include <vigil/ui/imgui_versions.hpp>

#include <algorithm>
#include <initializer_list>

namespace vigil::ui {
namespace {

/// Draws in a square from -1 to 1.
struct icon_pen {
    ImDrawList& canvas;
    vec2 centre;
    float radius;
    ImU32 ink;

    float thickness() const { return std::max(1.3F, radius * 0.3F); }

    void trace(std::initializer_list<vec2> points) const {
        for (const vec2 point : points) {
            canvas.PathLineTo(to_imgui(centre + point * radius));
        }
    }
    void stroke(std::initializer_list<vec2> points) const {
        trace(points);
        stroke_path(canvas, ink, thickness());
    }
    /// The points go clockwise, which smooth edges need.
    void fill(std::initializer_list<vec2> points) const {
        trace(points);
        canvas.PathFillConvex(ink);
    }
    void bar(float left, float right) const {
        fill({{left, -0.8F}, {right, -0.8F}, {right, 0.8F}, {left, 0.8F}});
    }
    void arrowhead(float left, float right) const { fill({{left, -0.85F}, {right, 0}, {left, 0.85F}}); }
    void ring(float share) const { canvas.AddCircle(to_imgui(centre), radius * share, ink, 14, thickness()); }
    void chevron(vec2 towards) const {
        const vec2 side = perpendicular(towards) * 0.7F;
        stroke({side - towards * 0.35F, towards * 0.35F, -side - towards * 0.35F});
    }
    void hooked_arrow(float side) const {
        stroke({{0.3F * side, -0.9F}, {0.85F * side, -0.35F}, {0.3F * side, 0.2F}});
        stroke({{0.85F * side, -0.35F},
                {-0.4F * side, -0.35F},
                {-0.85F * side, 0},
                {-0.85F * side, 0.45F},
                {-0.4F * side, 0.8F},
                {0, 0.8F}});
    }
};

} // namespace

void draw_icon(ImDrawList& canvas, icon which, vec2 centre, float size, colour ink) {
    const icon_pen pen{canvas, centre, size / 2, to_imgui(ink)};
    switch (which) {
    case icon::play:
        pen.arrowhead(-0.6F, 0.85F);
        break;
    case icon::pause:
        pen.bar(-0.7F, -0.2F);
        pen.bar(0.2F, 0.7F);
        break;
    case icon::step_forward:
        pen.bar(-0.8F, -0.45F);
        pen.arrowhead(-0.15F, 0.95F);
        break;
    case icon::step_back:
        pen.fill({{0.15F, -0.85F}, {0.15F, 0.85F}, {-0.95F, 0}});
        pen.bar(0.45F, 0.8F);
        break;
    case icon::to_end:
        pen.arrowhead(-1.1F, -0.1F);
        pen.arrowhead(-0.2F, 0.8F);
        pen.bar(0.75F, 1.05F);
        break;
    case icon::tick:
        pen.stroke({{-0.8F, 0.05F}, {-0.25F, 0.6F}, {0.85F, -0.65F}});
        break;
    case icon::cross:
        pen.stroke({{-0.65F, -0.65F}, {0.65F, 0.65F}});
        pen.stroke({{0.65F, -0.65F}, {-0.65F, 0.65F}});
        break;
    case icon::barred:
        pen.ring(0.9F);
        pen.stroke({{0.6F, -0.6F}, {-0.6F, 0.6F}});
        break;
    case icon::dot:
        canvas.AddCircleFilled(to_imgui(centre), pen.radius * 0.75F, pen.ink, 14);
        break;
    case icon::ring:
        pen.ring(0.5F);
        break;
    case icon::warning:
        pen.fill({{0, -1.05F}, {1.15F, 0.95F}, {-1.15F, 0.95F}});
        icon_pen{canvas, centre, pen.radius, to_imgui(theme::panel)}.stroke({{0, -0.35F}, {0, 0.3F}});
        icon_pen{canvas, centre, pen.radius, to_imgui(theme::panel)}.stroke({{0, 0.48F}, {0, 0.75F}});
        break;
    case icon::plus:
        pen.stroke({{0, -0.75F}, {0, 0.75F}});
        [[fallthrough]];
    case icon::minus:
        pen.stroke({{-0.75F, 0}, {0.75F, 0}});
        break;
    case icon::left:
        pen.chevron({-1, 0});
        break;
    case icon::right:
        pen.chevron({1, 0});
        break;
    case icon::up:
        pen.chevron({0, -1});
        break;
    case icon::down:
        pen.chevron({0, 1});
        break;
    case icon::undo:
        pen.hooked_arrow(-1);
        break;
    case icon::redo:
        pen.hooked_arrow(1);
        break;
    case icon::fit:
        for (const vec2 corner : {vec2{-1, -1}, vec2{1, -1}, vec2{1, 1}, vec2{-1, 1}}) {
            pen.stroke(
                {{corner.x * 0.3F, corner.y * 0.85F}, corner * 0.85F, {corner.x * 0.85F, corner.y * 0.3F}});
        }
        break;
    }
}

} // namespace vigil::ui
