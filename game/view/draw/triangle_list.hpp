#pragma once

#include "game/view/draw/box.hpp"
#include "game/view/draw/palette.hpp"

#include <SFML/Graphics/RenderStates.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace sf {
class RenderTarget;
} // namespace sf

namespace vigil::view {

/// Laid out as sf::Vertex, whose constructors are not inline and would cost more than the geometry does.
struct vertex {
    vec2 at;
    colour paint;
    vec2 source;
};

/// Triangles in pixels, whose memory is kept from frame to frame.
class triangle_list {
public:
    void add(const vertex& first, const vertex& second, const vertex& third) {
        if (used_ + 3 > vertices_.size()) {
            vertices_.resize(2 * used_ + 3);
        }
        vertices_[used_] = first;
        vertices_[used_ + 1] = second;
        vertices_[used_ + 2] = third;
        used_ += 3;
    }

    /// The corners go round the edge.
    void add(const vertex& first, const vertex& second, const vertex& third, const vertex& fourth) {
        add(first, second, third);
        add(first, third, fourth);
    }

    void add(const box& area, colour paint, const box& source) {
        add({area.low, paint, source.low}, {{area.high.x, area.low.y}, paint, {source.high.x, source.low.y}},
            {area.high, paint, source.high},
            {{area.low.x, area.high.y}, paint, {source.low.x, source.high.y}});
    }

    /// The place of the next triangle, until the next flush.
    std::size_t mark() const { return used_; }
    /// Puts the triangles between two marks over all that were added since.
    void bring_to_front(std::size_t from, std::size_t to) {
        std::rotate(vertices_.data() + from, vertices_.data() + to, vertices_.data() + used_);
    }

    /// Draws the triangles with one call, and forgets them.
    void flush(sf::RenderTarget& target, const sf::RenderStates& states);

    /// Totals over its life.
    struct totals {
        std::size_t draw_calls = 0;
        std::size_t triangles = 0;
    };
    const totals& drawn() const { return drawn_; }

private:
    std::vector<vertex> vertices_;
    std::size_t used_ = 0;
    totals drawn_;
};

} // namespace vigil::view
