#include "game/import/moving_ai.hpp"

#include "game/import/refusal.hpp"

#include <vigil/json/names.hpp>

#include <fmt/format.h>

#include <sstream>

namespace vigil::importer {
namespace {

constexpr std::string_view passable = ".GS";
constexpr std::string_view impassable = "@OTW";

class line_reader {
public:
    line_reader(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

    bool at_end() const { return content_of(rest_).empty(); }
    json::location here() const { return {file_, fmt::format("line {}", number_)}; }

    std::string_view next() {
        const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
        rest_.remove_prefix(line.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
        ++number_;
        return line.substr(0, line.find_last_not_of(" \t") + 1);
    }

private:
    std::string_view rest_;
    std::string file_;
    int number_ = 0;
};

level::tile_map read_header(line_reader& lines) {
    std::int64_t width = 0;
    std::int64_t height = 0;
    for (std::string key; key != "map";) {
        if (lines.at_end()) {
            refuse(lines.here(), R"(the file ends before the line "map")");
        }
        const std::string_view line = lines.next();
        std::istringstream words{json::lower_case(content_of(line))};
        key.clear();
        words >> key;
        const bool is_size = key == "width" || key == "height";
        if (is_size ? !(words >> (key == "width" ? width : height))
                    : key != "type" && key != "map" && !key.empty()) {
            refuse(lines.here(), "unexpected " + json::quote(line),
                   R"(a Moving AI map starts with the lines "type octile", "height N", "width N" and "map")");
        }
    }
    check_map_size(lines.here(), width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

} // namespace

level::tile_map parse_moving_ai(std::string_view text, const std::filesystem::path& file) {
    line_reader lines(text, file.string());
    level::tile_map map = read_header(lines);
    for (int y = 0; y < map.height(); ++y) {
        const std::string_view row = lines.next();
        if (row.size() != static_cast<std::size_t>(map.width())) {
            refuse(lines.here(), fmt::format("row {} has {} tiles, but the map is {} wide and {} high", y,
                                             row.size(), map.width(), map.height()));
        }
        for (int x = 0; x < map.width(); ++x) {
            const char symbol = row[static_cast<std::size_t>(x)];
            const bool is_floor = passable.find(symbol) != passable.npos;
            if (!is_floor && impassable.find(symbol) == impassable.npos) {
                refuse(lines.here(),
                       fmt::format("unknown terrain {} in column {}", json::quote({&symbol, 1}), x),
                       "the format has . G S for floor and @ O T W for walls");
            }
            map.set({x, y}, is_floor ? level::tile::floor : level::tile::wall);
        }
    }
    if (!lines.at_end()) {
        refuse(lines.here(), fmt::format("there are more rows than the height of {}", map.height()));
    }
    return map;
}

} // namespace vigil::importer
