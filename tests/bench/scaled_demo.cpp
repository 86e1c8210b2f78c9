#include "tests/bench/scaled_demo.hpp"

#include "game/level/writing.hpp"
#include "game/match/content.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

namespace vigil::bench {
namespace {

using level::cell;
using level::tile;

/// Knocks through the first place along a seam that has floor behind both of its walls.
void open_seam(level::tile_map& map, cell from, cell across, int length) {
    for (cell at = from; length-- > 0; at = at + cell{across.y, across.x}) {
        if (is_walkable(map.at(at + across)) && is_walkable(map.at(at - across - across))) {
            map.set(at, tile::floor);
            map.set(at - across, tile::floor);
            return;
        }
    }
}

level::tile_map repeated_map(const level::tile_map& one, int across, int down) {
    level::tile_map map(one.width() * across, one.height() * down);
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const tile kind = one.at({x % one.width(), y % one.height()});
            map.set({x, y}, kind == tile::exit || kind == tile::objective ? tile::floor : kind);
        }
    }
    for (int y = 0; y < map.height(); y += one.height()) {
        for (int x = 0; x < map.width(); x += one.width()) {
            open_seam(map, {x, y}, {1, 0}, one.height());
            open_seam(map, {x, y}, {0, 1}, one.width());
        }
    }
    return map;
}

json::value tiled_map_of(const level::tile_map& map, const json::array& npcs) {
    constexpr int pixels = 16;
    json::array walls;
    for (const tile kind : map.tiles()) {
        walls.emplace_back(is_walkable(kind) ? 0 : 1);
    }
    json::array objects;
    for (const json::value& npc : npcs) {
        const auto pixel = [&](std::size_t axis) {
            return (npc["at"].items()[axis].number() + 0.5) * pixels;
        };
        objects.emplace_back(json::object{{"id", objects.size() + 1},
                                          {"name", npc["name"]},
                                          {"type", "guard"},
                                          {"point", true},
                                          {"x", pixel(0)},
                                          {"y", pixel(1)}});
    }
    return json::object{
        {"type", "map"},
        {"orientation", "orthogonal"},
        {"width", map.width()},
        {"height", map.height()},
        {"tilewidth", pixels},
        {"tileheight", pixels},
        {"tilesets", json::array{}},
        {"layers",
         json::array{json::object{{"type", "tilelayer"},
                                  {"name", "walls"},
                                  {"width", map.width()},
                                  {"height", map.height()},
                                  {"data", walls}},
                     json::object{{"type", "objectgroup"}, {"name", "npcs"}, {"objects", objects}}}}};
}

} // namespace

scaled_demo::scaled_demo(int across, int down) {
    const match::shared_content demo = match::load_content("demo");
    const level::tile_map& one = demo->level.map;
    json::value written = json::parse_or_throw(demo->written);
    for (const level::place& each : demo->level.places) {
        level::replace_letter(written, each);
    }

    json::array npcs;
    for (int copy = 0; copy < across * down; ++copy) {
        const std::string number = std::to_string(copy);
        std::filesystem::copy(demo->source.assets / "trees", folder_.path() / number,
                              std::filesystem::copy_options::recursive);
        json::value moved = written;
        level::shift_positions(moved,
                               level::centre_of({copy % across * one.width(), copy / across * one.height()}));
        for (std::size_t index = 0; index < demo->level.npcs.size(); ++index) {
            const level::npc_placement& placed = demo->level.npcs[index];
            json::value& npc = npcs.emplace_back(moved["npcs"].items()[index]);
            npc.set("name", placed.name + number);
            npc.set("squad", npc["squad"].string() + number);
            npc.set("tree", number + "/" + demo->level.trees[placed.tree].filename().string());
        }
    }

    const level::tile_map map = repeated_map(one, across, down);
    level_ = json::object{{"map", level::rows_of(map)}, {"player", written["player"]}, {"npcs", npcs}};
    folder_.write(level(), json::to_tidy(level_));
    folder_.write(tiled_map(), json::to_compact(tiled_map_of(map, npcs)));
    folder_.write(scenario(),
                  R"({"level": "level.json", "seconds": 10, "expect": [{"event": "death", "never": true}]})");
}

void scaled_demo::edit_a_tree() {
    const auto file = folder_.path() / level_["npcs"].items().front()["tree"].string();
    json::value tree = json::parse_or_throw(tests::read_text(file));
    tree.edit("root").set("name", "Edit " + std::to_string(++edits_));
    folder_.write(file, json::to_tidy(tree));
}

} // namespace vigil::bench
