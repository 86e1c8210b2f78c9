#include "game/view/terrain/materials.hpp"

#include "game/platform/desktop/sfml.hpp"
#include "game/view/draw/palette.hpp"
#include "game/view/draw/variation.hpp"

#include <stdexcept>
#include <vector>

namespace vigil::view {
namespace {

/// Patterns repeat after this many tiles each way.
constexpr int pattern_period = 6;
constexpr int sheet_columns = 4;
constexpr int sheet_rows = 2;

/// Smooth noise from -0.5 to 0.5 that repeats with the pattern, with so many cells to a tile.
float mottle(vec2 at, int across, int down) {
    const vec2 scaled{at.x * static_cast<float>(across), at.y * static_cast<float>(down)};
    const int x = static_cast<int>(scaled.x);
    const int y = static_cast<int>(scaled.y);
    const int next_x = x + 1 == across * pattern_period ? 0 : x + 1;
    const int next_y = y + 1 == down * pattern_period ? 0 : y + 1;
    const vec2 sides =
        lerp({scatter(x, y, down), scatter(next_x, y, down)},
             {scatter(x, next_y, down), scatter(next_x, next_y, down)}, scaled.y - static_cast<float>(y));
    return sides.x + (sides.y - sides.x) * (scaled.x - static_cast<float>(x)) - 0.5F;
}

/// One stone, board or slate.
struct piece {
    box area;
    int column;
    int row;

    /// From -0.5 to 0.5, the same all over the piece.
    float trait(int which) const { return scatter(column, row, which) - 0.5F; }
};

/// Each tile is one slab, or is cut in halves or quarters.
piece slab_at(vec2 at) {
    const vec2 corner{std::floor(at.x), std::floor(at.y)};
    const float cut = scatter(static_cast<int>(at.x), static_cast<int>(at.y), 1);
    const bool across = cut > 0.34F && cut < 0.8F;
    const vec2 size{cut > 0.58F ? 0.5F : 1.F, across ? 0.5F : 1.F};
    const vec2 within = at - corner;
    const vec2 low = corner + vec2{within.x >= size.x ? size.x : 0, within.y >= size.y ? size.y : 0};
    return {box::at(low, size), static_cast<int>(low.x * 2), static_cast<int>(low.y * 2)};
}

/// Rows of equal pieces. Odd rows are shifted by half a piece, and each by up to `stagger` of one more.
piece laid_in_rows(vec2 at, vec2 size, float stagger) {
    const int row = static_cast<int>(at.y / size.y);
    const float shift = size.x * (0.5F * static_cast<float>(row % 2) + stagger * scatter(row));
    const int column = static_cast<int>((at.x + shift) / size.x);
    const vec2 low{static_cast<float>(column) * size.x - shift, static_cast<float>(row) * size.y};
    return {box::at(low, size), column % static_cast<int>(std::lround(pattern_period / size.x)), row};
}

struct finish {
    colour face;
    colour joint;
    float corner_radius;
    float joint_width;
    /// How much lighter an edge that faces the top left is.
    float bevel;
    /// How far pieces differ in brightness.
    float variety;
};

/// `wear` brightens or darkens this point, and roughens the edges.
colour dress(vec2 at, float texel, const piece& laid, const finish& style, float wear) {
    const vec2 from_centre = at - laid.area.centre();
    const vec2 beyond{std::abs(from_centre.x) - laid.area.size().x / 2 + style.corner_radius,
                      std::abs(from_centre.y) - laid.area.size().y / 2 + style.corner_radius};
    const float depth = style.corner_radius - length({std::max(beyond.x, 0.F), std::max(beyond.y, 0.F)}) -
                        std::min(std::max(beyond.x, beyond.y), 0.F) + wear * style.corner_radius * 2 -
                        style.joint_width;
    const bool faces_light = beyond.x > beyond.y ? from_centre.x < 0 : from_centre.y < 0;
    const float bevel = ramp(depth, 0.055F, 0.01F) * (faces_light ? style.bevel : -style.bevel);
    colour face = shaded(style.face, 1 + style.variety * laid.trait(2) + wear + bevel);
    face.blue = to_channel(static_cast<float>(face.blue) * (1 + 0.5F * style.variety * laid.trait(3)));
    return mix(style.joint, face, ramp(depth, -texel / 2, texel / 2));
}

/// Each stone is what lies nearest to one point of a shaken lattice. Moss grows in patches between them.
colour cobble_at(vec2 at, float texel, float wear) {
    constexpr int stones_per_tile = 2;
    constexpr int period = stones_per_tile * pattern_period;
    const vec2 scaled = at * stones_per_tile;
    float nearest = 9;
    float second = 9;
    vec2 from_middle;
    float tone = 0;
    for (int index = 0; index < 9; ++index) {
        const level::cell site = level::cell_at(scaled) + level::cell{index % 3 - 1, index / 3 - 1};
        const auto trait = [&](int which) {
            return scatter((site.x + period) % period, (site.y + period) % period, which) - 0.5F;
        };
        const vec2 offset = scaled - centre_of(site) - vec2{trait(0), trait(1)} * 0.7F;
        const float away = length(offset);
        second = std::min(second, std::max(nearest, away));
        if (away < nearest) {
            nearest = away;
            from_middle = offset;
            tone = trait(2);
        }
    }
    const float moss = ramp(mottle(at, 1, 1) + 0.5F * mottle(at, 4, 4), -0.1F, 0.35F);
    const float depth = (second - nearest) / (2 * stones_per_tile) - 0.012F - 0.014F * moss;
    const float bulge = -0.07F * (from_middle.x + from_middle.y) - 0.06F * ramp(depth, 0.07F, 0);
    return mix(mix(rgb(0xa0a2a4), rgb(0x88aa84), moss),
               shaded(mix(rgb(0xd6d9dc), rgb(0xbcd2b8), 0.5F * moss), 1 + 0.12F * tone + wear + bulge),
               ramp(depth, -texel / 2, texel / 2));
}

colour texel_of(material kind, vec2 at, float texel) {
    const auto weathering = [=] { return 0.07F * mottle(at, 3, 3) + 0.06F * mottle(at, 14, 14); };
    switch (kind) {
    case material::flagstones:
        return dress(at, texel, slab_at(at), {rgb(0xdcdad8), rgb(0x9a9696), 0.06F, 0.014F, 0.07F, 0.13F},
                     weathering());
    case material::cobbles:
        return cobble_at(at, texel, weathering());
    case material::planks:
        return dress(at, texel, laid_in_rows(at, {2, 0.25F}, 0.4F),
                     {rgb(0xe2c8bc), rgb(0x947c7c), 0.01F, 0.011F, 0.04F, 0.18F},
                     0.13F * mottle(at, 2, 28) + 0.04F * mottle(at, 5, 3));
    case material::marble: {
        const vec2 turned{at.x + at.y, at.x - at.y + pattern_period};
        const piece square{box::at({std::floor(turned.x), std::floor(turned.y)}, {1, 1}), 0, 0};
        const bool pale = (static_cast<int>(turned.x) + static_cast<int>(turned.y)) % 2 == 0;
        const float cloud = mottle(at, 2, 2) + 0.3F * mottle(at, 7, 7);
        return dress(turned, texel * 1.5F, square,
                     {pale ? rgb(0xeeeaea) : rgb(0xc0bcc8), rgb(0xa49ca0), 0, 0.016F, 0.03F, 0},
                     0.05F * cloud - 0.05F * ramp(std::abs(cloud), 0.04F, 0));
    }
    case material::grass: {
        const float blades = 0.2F * mottle(at, 26, 7) + 0.1F * mottle(at, 9, 9);
        const float worn = ramp(mottle(at, 1, 1) + 0.5F * mottle(at, 3, 3), 0.1F, 0.6F);
        return shaded(mix(rgb(0x84d494), rgb(0xb4cc9c), worn), 1 + blades + 0.08F * mottle(at, 2, 2));
    }
    case material::coping:
        return dress(at, texel, laid_in_rows(at, {1, 0.5F}, 0),
                     {rgb(0xdedede), rgb(0xaaaab0), 0.05F, 0.012F, 0.06F, 0.11F}, 1.3F * weathering());
    case material::slates: {
        const piece slate = laid_in_rows(at, {1 / 3.F, 0.25F}, 0);
        // Each lies in the shadow of the row above.
        return shaded(
            dress(at, texel, slate, {rgb(0xe0e0e0), rgb(0x909098), 0.03F, 0.008F, 0, 0.22F}, weathering()),
            0.66F + 1.4F * (at.y - slate.area.low.y));
    }
    }
    return palette::white;
}

} // namespace

sf::Texture paint_materials(int texels_per_tile) {
    const int side = texels_per_tile * pattern_period;
    const float texel = 1 / static_cast<float>(texels_per_tile);
    sf::Texture sheet;
    if (!platform::resize(sheet, sf::Vector2u(sf::Vector2i(side * sheet_columns, side * sheet_rows)))) {
        throw std::runtime_error("OpenGL cannot make a texture for the floors");
    }
    std::vector<colour> texels;
    texels.reserve(std::size_t{sheet.getSize().x} * sheet.getSize().y);
    for (int y = 0; y < side * sheet_rows; ++y) {
        for (int column = 0; column < sheet_columns; ++column) {
            const auto kind = static_cast<material>(y / side * sheet_columns + column);
            for (int x = 0; x < side; ++x) {
                texels.push_back(
                    texel_of(kind, (level::centre_of({x, y % side}) + vec2{0.5F, 0.5F}) * texel, texel));
            }
        }
    }
    sheet.update(reinterpret_cast<const std::uint8_t*>(texels.data()));
    sheet.setSmooth(true);
    return sheet;
}

box patch_of(material kind, level::cell at, int texels_per_tile) {
    const int index = static_cast<int>(kind);
    const level::cell tile{index % sheet_columns * pattern_period + at.x % pattern_period,
                           index / sheet_columns * pattern_period + at.y % pattern_period};
    const auto side = static_cast<float>(texels_per_tile);
    // Half a texel is left all round, so that smoothing takes in nothing of the next material.
    return box::at(centre_of(tile) * side, {side, side}).grown(-0.5F);
}

} // namespace vigil::view
