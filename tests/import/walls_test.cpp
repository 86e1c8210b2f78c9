#include "tests/import/maps.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

using namespace vigil;
using doctest::Contains;
using tests::picture_of;

namespace {

/// The tiles 1, 0, 2 (flipped), 0, 0, 7.
const std::pair<std::string, std::string> encoded_tiles[] = {
    {"", "AQAAAAAAAAACAACAAAAAAAAAAAAHAAAA"},
    {"zlib", "eJxjZIAAJgaGBiiTgR2IAQbsAIs="},
    {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGKJOBHYgBypf5mBgAAAA="},
    {"zstd", "KLUv/QRonQAAgsEDCfAZA/8jp6VMAdf/zh8BAHzpVH8="},
};

std::string base64_layer(const std::string& compression, const std::string& data) {
    return R"({"type": "tilelayer", "name": "Collision", "encoding": "base64", "compression": ")" +
           compression + R"(", "data": ")" + data + "\"}";
}

std::string shapes_layer(const std::string& objects) {
    return R"({"type": "objectgroup", "name": "collision", "objects": [)" + objects + "]}";
}

} // namespace

TEST_CASE_FIXTURE(tests::tiled_maps, "every encoding gives the same walls, in JSON and in TMX") {
    const std::string walls = "#.#/..#/";
    for (const auto& [compression, data] : encoded_tiles) {
        CAPTURE(compression);
        CHECK(picture_of(from_json(3, 2, base64_layer(compression, data)).map) == walls);
        const std::string layer = fmt::format(
            R"(<layer name="collisions"><data encoding="base64" compression="{}">{}</data></layer>)",
            compression, "\r\n   " + data + "\r\n");
        CHECK(picture_of(from_xml(3, 2, layer).map) == walls);
    }
    CHECK(picture_of(
              from_json(3, 2,
                        R"({"type": "tilelayer", "name": "a_blocking", "data": [1, 0, 2147483650, 0, 0, 7]})")
                  .map) == walls);
    CHECK(
        picture_of(
            from_xml(3, 2,
                     "<layer name='Collision'><data encoding='csv'>\n1,0,2147483650,\n0,0,7\n</data></layer>")
                .map) == walls);
    CHECK(picture_of(
              from_xml(3, 1,
                       "<layer name='Collision'><data><tile gid='1'/><tile/><tile gid='3'/></data></layer>")
                  .map) == "#.#/");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "data that is longer, shorter or damaged is refused") {
    for (const auto& each : encoded_tiles) {
        const std::string layer = base64_layer(each.first, each.second);
        CHECK_THROWS_WITH(from_json(2, 2, layer),
                          Contains(each.first.empty() ? "declares 4" : "inflates past its declared size"));
        CHECK_THROWS_WITH(from_json(4, 2, layer),
                          Contains("layers[0].data: the data has 6 tiles, but its size declares 8"));
        CHECK_THROWS_WITH(from_json(3, 2, base64_layer(each.first, each.second.substr(0, 16))),
                          Contains("layers[0].data: the "));
    }
    CHECK_THROWS_WITH(from_json(1, 1, R"({"type": "tilelayer", "data": [-1]})"),
                      Contains("layers[0].data[0]: -1 is out of range"));
}

TEST_CASE_FIXTURE(tests::tiled_maps, "marked layers alone decide, and --solid replaces the marks") {
    const std::string layers = R"(
        {"type": "tilelayer", "name": "decor_nonblocking", "data": [1, 0, 0, 0, 0]},
        {"type": "tilelayer", "name": "Rocks", "properties": [{"name": "Solid", "value": true}], "data": [0, 1, 0, 0, 0]},
        {"type": "tilelayer", "name": "collision", "properties": [{"name": "solid", "value": false}], "data": [0, 0, 1, 0, 0]},
        {"type": "group", "name": "trees_blocking", "offsetx": 10, "layers": [
            {"type": "tilelayer", "name": "Oaks", "offsetx": 20, "visible": false, "data": [1, 0, 0, 0, 0]}]})";
    const std::string solid_tile =
        R"("tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "collides", "value": true}]}]}], )";
    CHECK(picture_of(from_json(5, 1, layers, solid_tile).map) == ".#.#./");
    chosen.solid = {"DECOR_nonblocking", "trees_blocking"};
    CHECK(picture_of(from_json(5, 1, layers).map) == "#..#./");
    chosen.solid = {"Rock"};
    CHECK_THROWS_WITH(from_json(5, 1, layers), Contains(R"(did you mean "Rocks"?)"));
}

TEST_CASE_FIXTURE(tests::tiled_maps, "with nothing marked it lists the layers and asks") {
    const std::string layer = R"({"type": "tilelayer", "name": "Ground", "data": [1, 1]})";
    CHECK_THROWS_WITH(from_json(2, 1, layer),
                      Contains(R"(with --solid, or pass --no-walls. The layers are "Ground")"));
    CHECK_THROWS_WITH(from_json(2, 1, layer, R"("tilesets": [{"firstgid": 1, "source": "gone.tsx"}], )"),
                      Contains("gone.tsx"));
    chosen.solid = {"Ground"};
    CHECK_THROWS_WITH(from_json(2, 1, layer), Contains("every tile would be a wall"));
    chosen = {.no_walls = true};
    CHECK(picture_of(from_json(2, 1, layer).map) == "../");
}

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "an external tileset's properties and shapes block, flipped with their tiles") {
    folder.write("sets/wide.tsx", R"(<tileset tilewidth="20" tileheight="10">
        <tile id="0"><objectgroup><object x="0" y="0" width="10.5" height="3"/></objectgroup></tile></tileset>)");
    folder.write("sets/rock.tsj",
                 R"({"tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}]})");
    const auto imported = from_json(
        3, 3, R"({"type": "tilelayer", "data": [1, 0, 0, 2147483649, 0, 0, 5, 0, 1073741830]})",
        R"("tilesets": [{"firstgid": 1, "source": "sets/wide.tsx"}, {"firstgid": 5, "source": "sets\\rock.tsj"}], )");
    CHECK(picture_of(imported.map) == "#../.#./..#/");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "shapes block the tiles that they cover, and thin ones leave no gap") {
    const std::pair<std::string, std::string> cases[] = {
        {R"("x": 10, "y": 0, "width": 20, "height": 20)", ".##./.##./..../"},
        {R"("x": 8, "y": -2, "width": 24, "height": 24)", ".##./.##./..../"},
        {R"("x": 0, "y": 10, "width": 30, "height": 2)", "..../###./..../"},
        {R"("x": 20, "y": 0, "width": 30, "height": 10, "rotation": 90)", ".#../.#../.#../"},
        {R"("x": 0, "y": 0, "width": 40, "height": 30, "ellipse": true)", ".##./####/.##./"},
        {R"("x": 10, "y": 20, "width": 10, "height": 10, "gid": 1)", "..../.#../..../"},
        {R"("x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 20, "y": 10}, {"x": 10, "y": 10},
                                         {"x": 10, "y": 20}, {"x": 0, "y": 20}])",
         "##../#.../..../"},
        {R"("x": 5, "y": 5, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 20, "y": 20}])",
         "###./..#./..#./"},
        {R"("x": 15, "y": 15, "point": true)", "..../..../..../"},
    };
    for (const auto& each : cases) {
        CHECK_MESSAGE(picture_of(from_json(4, 3, shapes_layer("{" + each.first + "}")).map) == each.second,
                      each.first);
    }
}

TEST_CASE_FIXTURE(tests::tiled_maps, "an infinite map is cut to its tiles, wherever they are") {
    const auto imported = from_json(1, 1, R"({"type": "tilelayer", "name": "collision", "chunks": [
        {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 1, 0, 0]}]},
        {"type": "objectgroup", "objects": [{"name": "Player", "x": -5, "y": 5}]})",
                                    R"("infinite": true, )");
    CHECK(picture_of(imported.map) == "#../..#/");
    CHECK(imported.origin == level::cell{-1, -1});
    CHECK(imported.player == vec2{0, 1});
}

TEST_CASE_FIXTURE(tests::tiled_maps, "what is no orthogonal map is named for what it is") {
    CHECK_THROWS_WITH(import_text("<map orientation='isometric'/>"), Contains("only orthogonal maps"));
    CHECK_THROWS_WITH(import_text("<tileset/>"), Contains("this is a Tiled tileset, not a map"));
    CHECK_THROWS_WITH(import_text("<map>\n<layer></map>"), Contains("line 2: the XML is broken"));
    CHECK_THROWS_WITH(import_text(R"({"map": []})"), Contains("not a Tiled map"));
}

TEST_CASE_FIXTURE(tests::tiled_maps, "a Moving AI map is read however its lines end") {
    CHECK(picture_of(import_text("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n").map) == "...#/###./");
    CHECK(picture_of(import_text("\xEF\xBB\xBFtype octile\r\nwidth 2\r\nheight 1\r\nmap\r\n.@").map) ==
          ".#/");
    CHECK_THROWS_WITH(import_text("type octile\nheight 2\nwidth 2\nmap\n..\n.\n"),
                      Contains("line 6: row 1 has 1 tiles"));
    CHECK_THROWS_WITH(import_text("type octile\nheight 1\nwidth 2\nmap\n..\n..\n"), Contains("more rows"));
    CHECK_THROWS_WITH(import_text("type octile\nheight 1\nwidth 2\nmap\n.?\n"),
                      Contains("unknown terrain \"?\""));
}
