#pragma once

#include <vigil/vec2.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::level {

inline constexpr int max_map_side = 2048;

/// Everything from `door` on is short for the shipped thing type of the same name, on floor.
enum class tile : std::uint8_t {
    outside,
    wall,
    floor,
    shadow,
    low_cover,
    door,
    crate,
    objective,
    exit,
    alarm,
    ammunition,
};

struct tile_declaration {
    tile kind;
    char symbol;
    std::string_view name;
    std::string_view description;
};

/// In the order of `tile`.
inline constexpr std::array<tile_declaration, 11> tile_declarations{{
    {tile::outside, ' ', "outside", "Solid, and not drawn."},
    {tile::wall, '#', "wall", "Blocks walking, sight, sound and bullets."},
    {tile::floor, '.', "floor", "Lit floor."},
    {tile::shadow, ',', "shadow", "Floor on which the player is hard to see."},
    {tile::low_cover, '=', "low cover", "Blocks walking. Hides and shields a sneaking player."},
    {tile::door, '+', "door", "Closed at first, when it blocks sight and muffles sound."},
    {tile::crate, '%', "crate", "Can be pushed. Blocks sight and bullets."},
    {tile::objective, '$', "objective", "The player must take every one."},
    {tile::exit, '>', "exit", "The player wins here, holding every objective."},
    {tile::alarm, '!', "alarm", "A panel at which NPCs raise the alarm."},
    {tile::ammunition, '*', "ammunition", "Ammunition for whoever takes it."},
}};

constexpr const tile_declaration& declaration_of(tile kind) {
    return tile_declarations[static_cast<std::size_t>(kind)];
}

constexpr std::optional<tile> tile_of_symbol(char symbol) {
    for (const auto& each : tile_declarations) {
        if (each.symbol == symbol) {
            return each.kind;
        }
    }
    return std::nullopt;
}

/// Blocks sight, sound and bullets, for good.
constexpr bool is_solid(tile kind) {
    return kind == tile::outside || kind == tile::wall;
}

/// Can be stood on, once any door is open and any crate is pushed away.
constexpr bool is_walkable(tile kind) {
    return !is_solid(kind) && kind != tile::low_cover;
}

/// A column and a row. Its tile is centred on (x, y) and reaches half a unit each way.
struct cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(cell, cell) = default;
    friend constexpr cell operator+(cell a, cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr cell operator-(cell a, cell b) { return {a.x - b.x, a.y - b.y}; }
};

inline cell cell_at(vec2 position) {
    return {static_cast<int>(std::floor(position.x + 0.5F)), static_cast<int>(std::floor(position.y + 0.5F))};
}

constexpr vec2 centre_of(cell where) {
    return {static_cast<float>(where.x), static_cast<float>(where.y)};
}

class tile_map {
public:
    tile_map() = default;
    tile_map(int width, int height, tile fill = tile::outside)
        : width_(width), height_(height),
          tiles_(static_cast<std::size_t>(std::int64_t{width} * height), fill) {}

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(cell where) const {
        return where.x >= 0 && where.y >= 0 && where.x < width_ && where.y < height_;
    }
    /// `tile::outside` beyond the edges.
    tile at(cell where) const { return contains(where) ? tiles_[index_of(where)] : tile::outside; }
    void set(cell where, tile kind) { tiles_[index_of(where)] = kind; }

    /// Row after row.
    const std::vector<tile>& tiles() const { return tiles_; }
    std::size_t index_of(cell where) const {
        return static_cast<std::size_t>(std::int64_t{where.y} * width_ + where.x);
    }

    /// In reading order.
    std::vector<cell> cells_of(tile kind) const;

    friend bool operator==(const tile_map&, const tile_map&) = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<tile> tiles_;
};

/// Why a map cannot be of that size, if it cannot.
std::optional<std::string> map_size_problem(std::int64_t width, std::int64_t height);

/// Whether a door there is walked through from left to right. It lies along the wall that it is in.
bool is_crossed_sideways(const tile_map& map, cell door);

} // namespace vigil::level
