#include "game/testing/reports/ground.hpp"

#include <fmt/core.h>

#include <array>

namespace vigil::testing {
namespace {

const char* ground_colour(level::tile kind) {
    switch (kind) {
    case level::tile::outside:
        return nullptr;
    case level::tile::wall:
        return "#4a566b";
    case level::tile::shadow:
        return "#151a24";
    case level::tile::low_cover:
        return "#39504d";
    case level::tile::door:
        return "#6b5236";
    default:
        return "#222a38";
    }
}

} // namespace

const char* series_colour(std::size_t index) {
    constexpr std::array colours{"#ff8a5c", "#5cb8ff", "#ffd45c", "#c79bff", "#6fdc8c", "#ff7eb6",
                                 "#4fd8d0", "#d4e157", "#8c9eff", "#e0a878", "#ff6b6b", "#a5d8e6"};
    return colours[index % colours.size()];
}

pugi::xml_node draw_ground(pugi::xml_node picture, const level::tile_map& map, vec2 corner, float scale) {
    std::array<std::string, level::tile_declarations.size()> paths;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0, end = 0; x < map.width(); x = end) {
            const auto kind = map.at({x, y});
            for (end = x + 1; end < map.width() && map.at({end, y}) == kind;) {
                ++end;
            }
            paths[static_cast<std::size_t>(kind)] += fmt::format("M{},{}H{}v1H{}z", x, y, end, x);
        }
    }
    const auto tiles =
        add_element(picture, "g",
                    {{"transform", fmt::format("translate({},{}) scale({})", corner.x, corner.y, scale)},
                     {"shape-rendering", "crispEdges"}});
    for (const auto& each : level::tile_declarations) {
        if (const char* colour = ground_colour(each.kind)) {
            add_element(tiles, "path", {{"d", paths[static_cast<std::size_t>(each.kind)]}, {"fill", colour}});
        }
    }
    return tiles;
}

} // namespace vigil::testing
