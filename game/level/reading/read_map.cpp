#include "game/level/light.hpp"
#include "game/level/reading/parts.hpp"
#include "game/level/reading/shapes.hpp"
#include "game/level/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

namespace vigil::level {
namespace {

std::string legend() {
    std::string words;
    for (const tile_declaration& each : tile_declarations) {
        words += fmt::format("'{}' {}, ", each.symbol, each.name);
    }
    return "use " + words + "or a letter from A to Z to name a place";
}

/// Reports each kind of mistake once for each character, since one habit may fill a whole map.
class map_reader {
public:
    explicit map_reader(definition& level) : level_(level) {}

    void read_row(const json::reader& row, int y) {
        const std::string& symbols = row.raw().string();
        cell at{0, y};
        for (std::size_t index = 0; index < symbols.size(); ++index, ++at.x) {
            const auto kind = tile_of_symbol(symbols[index]);
            level_.map.set(at, kind.value_or(tile::floor));
            if (!kind) {
                const std::string_view character = character_at(symbols, index);
                index += character.size() - 1;
                read_other(row, character, at);
            }
        }
    }

private:
    void read_other(const json::reader& row, std::string_view character, cell at) {
        const auto code = static_cast<unsigned char>(character.front());
        if (reported_[code]) {
            return;
        }
        if (!is_place_letter(character.front())) {
            row.error(fmt::format("unknown tile {} in column {}", json::quote(character), at.x), legend());
            reported_[code] = true;
        } else if (const place* first = find_place(level_.places, character)) {
            row.error(fmt::format("the place {} is at both [{}, {}] and [{}, {}]", json::quote(character),
                                  first->at.x, first->at.y, at.x, at.y),
                      "a letter is floor and names one place, so use each once");
            reported_[code] = true;
        } else {
            level_.places.push_back({std::string(character), at});
        }
    }

    definition& level_;
    std::bitset<256> reported_;
};

/// A letter hides its tile's symbol, so it takes the light of the floor round it. Other letters have no say.
void shade_places(definition& level) {
    for (const place& each : level.places) {
        level.map.set(each.at, tile::wall);
    }
    std::vector<tile> grounds;
    grounds.reserve(level.places.size());
    for (const place& each : level.places) {
        grounds.push_back(is_among_shadows(level.map, each.at) ? tile::shadow : tile::floor);
    }
    for (std::size_t index = 0; index < grounds.size(); ++index) {
        level.map.set(level.places[index].at, grounds[index]);
    }
}

} // namespace

void read_map(const json::reader& rows, definition& level) {
    if (!rows.raw().is_array()) {
        return;
    }
    const json::array& all = rows.raw().items();
    std::size_t width = 0;
    for (const json::value& row : all) {
        width = std::max(width, row.string().size());
    }
    if (const auto cause = map_size_problem(static_cast<std::int64_t>(width), std::ssize(all))) {
        rows.error(*cause, width > 0 ? "" : R"(write its rows as strings, as in ["###", "#.#", "###"])");
        return;
    }
    level.map = tile_map(static_cast<int>(width), static_cast<int>(all.size()));
    map_reader reader(level);
    for (std::size_t y = 0; y < all.size(); ++y) {
        reader.read_row(rows.item(y), static_cast<int>(y));
    }
    shade_places(level);
}

std::optional<vec2> read_position(const json::reader& position, const std::vector<place>& places) {
    if (position.raw().is_string()) {
        const std::string& letter = position.raw().string();
        if (const place* found = find_place(places, letter)) {
            return centre_of(found->at);
        }
        std::vector<std::string> letters;
        letters.reserve(places.size());
        for (const place& each : places) {
            letters.push_back(each.name);
        }
        const bool is_letter = letter.size() == 1 && is_place_letter(letter.front());
        position.error("no place " + json::quote(letter) + " is in the map",
                       !is_letter        ? "write [x, y] without quotes, or one letter that is in the map"
                       : letters.empty() ? "put that letter in the map, or write [x, y]"
                                         : json::suggest(letter, letters));
        return std::nullopt;
    }
    if (!position || !position.check(position_shape())) {
        return std::nullopt;
    }
    constexpr json::range near_a_map{-1e6, 1e6};
    const bool x_is_near = position.item(0).number(near_a_map).has_value();
    const bool y_is_near = position.item(1).number(near_a_map).has_value();
    return x_is_near && y_is_near ? position.point() : std::nullopt;
}

} // namespace vigil::level
