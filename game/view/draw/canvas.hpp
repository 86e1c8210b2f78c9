#pragma once

#include "game/view/draw/atlas.hpp"
#include "game/view/draw/camera.hpp"
#include "game/view/draw/triangle_list.hpp"

#include <initializer_list>
#include <span>
#include <vector>

namespace vigil::view {

/// A corner of a triangle that is shaded from corner to corner.
struct painted_point {
    vec2 at;
    colour paint;
};

/// Collects smooth-edged shapes and text in painting order, and draws them all with one call. Edges are
/// feathered by a pixel, which unlike multisampling is cheap on a software renderer. It needs an OpenGL
/// context.
class canvas {
public:
    /// From here on, positions and sizes are in tiles.
    void use_world(const camera& view) { use_space(view.to_screen({}), view.pixels_per_tile()); }
    /// From here on, positions and sizes are in pixels. A new canvas starts so.
    void use_pixels() { use_space({}, 1); }
    /// From here on, a point is drawn at the pixel `origin + point * scale`.
    void use_space(vec2 origin, float scale);
    /// The size of one pixel in the present units, for widths that should not change with the zoom.
    float pixel() const { return 1 / scale_; }
    vec2 to_pixels(vec2 point) const { return origin_ + point * scale_; }

    void disc(vec2 centre, float radius, colour paint) { ellipse(centre, {radius, radius}, {1, 0}, paint); }
    /// `radii.x` lies along the unit vector `axis`.
    void ellipse(vec2 centre, vec2 radii, vec2 axis, colour paint);
    void ring(vec2 centre, float radius, float width, colour paint);
    /// Angles are in radians; `sweep` may be negative.
    void arc(vec2 centre, float radius, float from, float sweep, float width, colour paint);
    /// A spot that fades to nothing at `radii`.
    void blur(vec2 centre, vec2 radii, colour paint);
    /// Like `blur`, but adds light to what is below.
    void glow(vec2 centre, float radius, colour paint);

    void line(vec2 from, vec2 to, float width, colour paint) { streak({from, paint}, {to, paint}, width); }
    /// A line whose colour changes along it.
    void streak(painted_point from, painted_point to, float width);
    /// A line with round ends, for opaque colours.
    void capsule(vec2 from, vec2 to, float width, colour paint);
    /// Raise `phase` with time to make the dashes march towards `to`.
    void dashed_line(vec2 from, vec2 to, float width, float dash, colour paint, float phase = 0);
    void arrow(vec2 from, vec2 to, float width, colour paint);
    void polyline(std::span<const vec2> points, float width, colour paint, bool closed = false);

    /// The polygon must be convex.
    void polygon(std::span<const vec2> corners, colour paint);
    void polygon(std::initializer_list<vec2> corners, colour paint) { polygon(std::span(corners), paint); }
    void rounded(const box& area, float radius, colour paint);
    void outline(const box& area, float radius, float width, colour paint);

    /// These three have hard edges, so that neighbours meet without a seam.
    void rectangle(const box& area, colour paint) { gradient(area, paint, paint); }
    void gradient(const box& area, colour top, colour bottom);
    void triangle(painted_point first, painted_point second, painted_point third);

    /// Copies a part of the atlas to a place given in pixels. Text is made of these; see text.hpp.
    void stamp(const box& source, const box& pixels, colour paint);
    atlas& pictures() { return atlas_; }

    /// Runs `upper` first and `lower` second, but paints them the other way round. Neither may flush.
    template <class Upper, class Lower>
    void paint_over(Upper upper, Lower lower) {
        const std::size_t from = triangles_.mark();
        upper();
        const std::size_t to = triangles_.mark();
        lower();
        triangles_.bring_to_front(from, to);
    }

    /// Draws what has been collected, and empties the canvas. The target's view must be its pixels.
    void flush(sf::RenderTarget& target);
    const triangle_list::totals& drawn() const { return triangles_.drawn(); }

private:
    void sprite(const box& source, vec2 centre, vec2 half_across, vec2 half_down, colour premultiplied);
    void band(vec2 from, vec2 from_side, vec2 to, vec2 to_side, float width, colour from_paint,
              colour to_paint);
    void stroke_points(float width, colour paint, bool closed);
    void fill_points(colour paint);
    void trace(std::span<const vec2> points);
    void trace_arc(vec2 centre, float radius, float from, float sweep);
    void trace_rounded(const box& area, float radius);

    atlas atlas_;
    /// Their colours are premultiplied, so that light can be added in the same call.
    triangle_list triangles_;
    /// The outline being drawn, in pixels.
    std::vector<vec2> points_;
    vec2 origin_;
    float scale_ = 1;
};

} // namespace vigil::view
