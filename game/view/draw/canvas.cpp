#include "game/view/draw/canvas.hpp"

#include "game/level/angles.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include <algorithm>

namespace vigil::view {
namespace {

colour premultiply(colour paint) {
    const auto scale = [=](unsigned channel) {
        return static_cast<std::uint8_t>((channel * paint.alpha + 127) / 255);
    };
    return {scale(paint.red), scale(paint.green), scale(paint.blue), paint.alpha};
}

/// The offset at a corner that keeps both of its edges one unit away, cut short at sharp corners.
vec2 mitre(vec2 first_normal, vec2 second_normal) {
    const vec2 middle = (first_normal + second_normal) / 2;
    return middle / std::max(length_squared(middle), 0.25F);
}

vec2 normal_of(vec2 from, vec2 to) {
    return perpendicular(normalized(to - from));
}

} // namespace

void canvas::use_space(vec2 origin, float scale) {
    origin_ = origin;
    scale_ = scale;
}

void canvas::sprite(const box& source, vec2 centre, vec2 half_across, vec2 half_down, colour premultiplied) {
    triangles_.add({centre - half_across - half_down, premultiplied, source.low},
                   {centre + half_across - half_down, premultiplied, {source.high.x, source.low.y}},
                   {centre + half_across + half_down, premultiplied, source.high},
                   {centre - half_across + half_down, premultiplied, {source.low.x, source.high.y}});
}

void canvas::stamp(const box& source, const box& pixels, colour paint) {
    triangles_.add(pixels, premultiply(paint), source);
}

void canvas::ellipse(vec2 centre, vec2 radii, vec2 axis, colour paint) {
    radii *= scale_;
    const float smaller = std::min(radii.x, radii.y);
    if (smaller > atlas::largest_disc) {
        points_.clear();
        trace_arc({}, smaller, 0, 2 * pi);
        points_.pop_back();
        for (vec2& point : points_) {
            point = to_pixels(centre) +
                    (axis * (point.x * radii.x) + perpendicular(axis) * (point.y * radii.y)) / smaller;
        }
        fill_points(paint);
        return;
    }
    const box& source = atlas_.disc(smaller);
    const float half = source.size().x / 2;
    radii *= half / (half - atlas::disc_margin);
    sprite(source, to_pixels(centre), axis * radii.x, perpendicular(axis) * radii.y, premultiply(paint));
}

void canvas::blur(vec2 centre, vec2 radii, colour paint) {
    sprite(atlas_.blur(), to_pixels(centre), {radii.x * scale_, 0}, {0, radii.y * scale_},
           premultiply(paint));
}

void canvas::glow(vec2 centre, float radius, colour paint) {
    colour light = premultiply(paint);
    light.alpha = 0;
    sprite(atlas_.blur(), to_pixels(centre), {radius * scale_, 0}, {0, radius * scale_}, light);
}

/// One piece of a line, in pixels. It samples the atlas across the middle of a disc, whose edges smooth its
/// own.
void canvas::band(vec2 from, vec2 from_side, vec2 to, vec2 to_side, float width, colour from_paint,
                  colour to_paint) {
    // A line thinner than the smallest disc is drawn fainter instead.
    constexpr float thinnest = 1.4F;
    const float strength = std::min(1.F, width / thinnest);
    const box& source = atlas_.disc(width / 2);
    const float half = source.size().x / 2;
    const float reach = std::max(width, thinnest) / 2 * half / (half - atlas::disc_margin);
    const vec2 left{source.low.x, source.centre().y};
    const vec2 right{source.high.x, source.centre().y};
    const colour first = premultiply(faded(from_paint, strength));
    const colour second = premultiply(faded(to_paint, strength));
    triangles_.add({from - from_side * reach, first, left}, {from + from_side * reach, first, right},
                   {to + to_side * reach, second, right}, {to - to_side * reach, second, left});
}

void canvas::streak(painted_point from, painted_point to, float width) {
    const vec2 side = normal_of(from.at, to.at);
    band(to_pixels(from.at), side, to_pixels(to.at), side, width * scale_, from.paint, to.paint);
}

void canvas::capsule(vec2 from, vec2 to, float width, colour paint) {
    line(from, to, width, paint);
    disc(from, width / 2, paint);
    disc(to, width / 2, paint);
}

void canvas::dashed_line(vec2 from, vec2 to, float width, float dash, colour paint, float phase) {
    constexpr float most_dashes = 2000;
    const float total = distance(from, to);
    const float period = std::max({2 * dash, 4 * pixel(), total / most_dashes});
    const vec2 along = normalized(to - from);
    const float shift = phase - period * std::floor(phase / period);
    for (int index = -1; static_cast<float>(index) * period + shift < total; ++index) {
        const float start = static_cast<float>(index) * period + shift;
        if (const float end = std::min(start + period / 2, total); end > 0) {
            line(from + along * std::max(start, 0.F), from + along * end, width, paint);
        }
    }
}

void canvas::arrow(vec2 from, vec2 to, float width, colour paint) {
    const vec2 head = normalized(to - from) * std::min(distance(from, to), std::max(4 * width, 8 * pixel()));
    line(from, to - head, width, paint);
    polygon({to, to - head + perpendicular(head) / 2, to - head - perpendicular(head) / 2}, paint);
}

void canvas::stroke_points(float width, colour paint, bool closed) {
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
    const std::size_t count = points_.size();
    if (count < 2) {
        return;
    }
    const auto normal_after = [&](std::size_t index) {
        return normal_of(points_[index % count], points_[(index + 1) % count]);
    };
    const std::size_t pieces = closed ? count : count - 1;
    vec2 normal = normal_after(0);
    vec2 side = closed ? mitre(normal_after(count - 1), normal) : normal;
    for (std::size_t index = 0; index < pieces; ++index) {
        const vec2 next_normal = closed || index + 1 < pieces ? normal_after(index + 1) : normal;
        const vec2 next_side = mitre(normal, next_normal);
        band(points_[index], side, points_[(index + 1) % count], next_side, width * scale_, paint, paint);
        normal = next_normal;
        side = next_side;
    }
}

void canvas::fill_points(colour paint) {
    const std::size_t count = points_.size();
    if (count < 3) {
        return;
    }
    float winding = 0;
    for (std::size_t index = 2; index < count; ++index) {
        winding += cross(points_[index - 1] - points_[0], points_[index] - points_[0]);
    }
    const colour inside = premultiply(paint);
    const vec2 solid = atlas_.solid();
    const auto corner = [&](std::size_t index) {
        const vec2 at = points_[index % count];
        const vec2 inwards = mitre(normal_of(points_[(index + count - 1) % count], at),
                                   normal_of(at, points_[(index + 1) % count])) *
                             (winding > 0 ? 0.5F : -0.5F);
        return std::pair<vertex, vertex>{{at + inwards, inside, solid},
                                         {at - inwards, palette::clear, solid}};
    };
    const auto first = corner(0);
    auto previous = first;
    for (std::size_t index = 1; index <= count; ++index) {
        const auto next = corner(index);
        triangles_.add(previous.first, previous.second, next.second, next.first);
        if (index > 1 && index < count) {
            triangles_.add(first.first, previous.first, next.first);
        }
        previous = next;
    }
}

void canvas::trace_arc(vec2 centre, float radius, float from, float sweep) {
    // Enough pieces to stay within about a fifth of a pixel of the true curve.
    const int pieces =
        static_cast<int>(std::clamp(std::abs(sweep) * std::sqrt(std::max(radius, 0.F)) * 0.8F, 1.F, 160.F)) +
        1;
    const vec2 turn = direction_of(sweep / static_cast<float>(pieces));
    vec2 spoke = direction_of(from) * radius;
    for (int index = 0; index <= pieces; ++index) {
        points_.push_back(centre + spoke);
        spoke = turned_by(spoke, turn);
    }
}

void canvas::trace_rounded(const box& area, float radius) {
    const box pixels{to_pixels(area.low), to_pixels(area.high)};
    // Just under half, so that the ends of two corners never fall on one point.
    const float curve = std::min({radius * scale_, pixels.size().x * 0.495F, pixels.size().y * 0.495F});
    if (curve < 1) {
        points_ = {pixels.low, {pixels.high.x, pixels.low.y}, pixels.high, {pixels.low.x, pixels.high.y}};
        return;
    }
    const box inner = pixels.grown(-curve);
    points_.clear();
    trace_arc(inner.high, curve, 0, pi / 2);
    trace_arc({inner.low.x, inner.high.y}, curve, pi / 2, pi / 2);
    trace_arc(inner.low, curve, pi, pi / 2);
    trace_arc({inner.high.x, inner.low.y}, curve, -pi / 2, pi / 2);
}

void canvas::ring(vec2 centre, float radius, float width, colour paint) {
    points_.clear();
    trace_arc(to_pixels(centre), radius * scale_, 0, 2 * pi);
    points_.pop_back();
    stroke_points(width, paint, true);
}

void canvas::arc(vec2 centre, float radius, float from, float sweep, float width, colour paint) {
    points_.clear();
    trace_arc(to_pixels(centre), radius * scale_, from, sweep);
    stroke_points(width, paint, false);
}

void canvas::trace(std::span<const vec2> points) {
    points_.clear();
    for (const vec2 point : points) {
        points_.push_back(to_pixels(point));
    }
}

void canvas::polyline(std::span<const vec2> points, float width, colour paint, bool closed) {
    trace(points);
    stroke_points(width, paint, closed);
}

void canvas::polygon(std::span<const vec2> corners, colour paint) {
    trace(corners);
    fill_points(paint);
}

void canvas::rounded(const box& area, float radius, colour paint) {
    trace_rounded(area, radius);
    fill_points(paint);
}

void canvas::outline(const box& area, float radius, float width, colour paint) {
    trace_rounded(area, radius);
    stroke_points(width, paint, true);
}

void canvas::gradient(const box& area, colour top, colour bottom) {
    const vec2 low = to_pixels(area.low);
    const vec2 high = to_pixels(area.high);
    const vec2 solid = atlas_.solid();
    top = premultiply(top);
    bottom = premultiply(bottom);
    triangles_.add({low, top, solid}, {{high.x, low.y}, top, solid}, {high, bottom, solid},
                   {{low.x, high.y}, bottom, solid});
}

void canvas::triangle(painted_point first, painted_point second, painted_point third) {
    const auto corner = [&](painted_point point) {
        return vertex{to_pixels(point.at), premultiply(point.paint), atlas_.solid()};
    };
    triangles_.add(corner(first), corner(second), corner(third));
}

void canvas::flush(sf::RenderTarget& target) {
    sf::RenderStates states(&atlas_.texture());
    states.blendMode = {sf::BlendMode::Factor::One, sf::BlendMode::Factor::OneMinusSrcAlpha};
    triangles_.flush(target, states);
    atlas_.make_room();
}

} // namespace vigil::view
