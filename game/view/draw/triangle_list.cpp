#include "game/view/draw/triangle_list.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

namespace vigil::view {

static_assert(sizeof(vertex) == sizeof(sf::Vertex) &&
              offsetof(vertex, paint) == offsetof(sf::Vertex, color) &&
              offsetof(vertex, source) == offsetof(sf::Vertex, texCoords));

void triangle_list::flush(sf::RenderTarget& target, const sf::RenderStates& states) {
    if (used_ == 0) {
        return;
    }
    target.draw(reinterpret_cast<const sf::Vertex*>(vertices_.data()), used_, sf::PrimitiveType::Triangles,
                states);
    ++drawn_.draw_calls;
    drawn_.triangles += used_ / 3;
    used_ = 0;
}

} // namespace vigil::view
