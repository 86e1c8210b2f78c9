#pragma once

#include "game/view/draw/box.hpp"
#include "game/view/draw/fonts.hpp"

#include <SFML/Graphics/Texture.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>

namespace vigil::view {

struct glyph {
    /// Where it is in the texture.
    box source;
    /// From the pen on the baseline to its top left corner.
    vec2 offset;
    float advance = 0;
};

/// The one texture that shapes and text are drawn from, so that any mix of them is a single draw call.
class atlas {
public:
    atlas();
    ~atlas();

    const sf::Texture& texture() const { return texture_; }

    /// A point that is plain white.
    vec2 solid() const { return discs_.back().centre(); }
    /// A blur that fades from its centre to nothing.
    const box& blur() const { return blur_; }
    /// A smooth disc of about that radius in pixels, inside a clear margin of `disc_margin`.
    const box& disc(float radius) const;
    static constexpr float disc_margin = 1;
    static constexpr int largest_disc = 32;

    /// Draws the character on first use, from Inter or else from an installed font.
    const glyph& glyph_for(char32_t character, int size, font_weight weight);
    /// Forgets all glyphs if they have filled the texture. Call it when no vertex refers to one.
    void make_room();

private:
    class typefaces;

    box add(int width, int height, std::span<const std::uint8_t> coverage);
    void add_shapes();

    sf::Texture texture_;
    std::unique_ptr<typefaces> typefaces_;
    std::unordered_map<std::uint64_t, glyph> glyphs_;
    std::array<box, largest_disc> discs_;
    box blur_;
    int next_x_ = 0;
    int shelf_top_ = 0;
    int shelf_bottom_ = 0;
    bool full_ = false;
};

} // namespace vigil::view
