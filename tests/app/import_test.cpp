#include "game/level/load.hpp"
#include "game/nav/terrain.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <sstream>

using namespace vigil;
using tests::read_text;
using tests::run_vigil;
namespace fs = std::filesystem;

namespace {

fs::path outside_maps() {
    return tests::source_folder() / "../shared/maps";
}

struct known_map {
    const char* file;
    std::size_t walls;
    std::vector<std::string> options;
};

const known_map known_maps[] = {
    {"movingai/8room_000.map", 55'502},
    {"movingai/Berlin_0_256.map", 17'389},
    {"movingai/arena.map", 347},
    {"movingai/brc202d.map", 211'779},
    {"movingai/lak303d.map", 22'852},
    {"movingai/maze512-32-0.map", 8'304},
    {"movingai/random512-10-0.map", 26'244},
    {"tiled/bonfire/mapa1.json", 380},
    {"tiled/community-rpg/maps/dungeon_lvl_three_maze.json", 4'468},
    {"tiled/community-rpg/maps/main_map.json", 1'201},
    {"tiled/excalibur/example-city.tmj", 862},
    {"tiled/excalibur/orthogonal-infinite.tmj", 23},
    {"tiled/excalibur/test-gzip.json", 16, {"--solid", "Static"}},
    {"tiled/melonjs/desert-infinite.tmj", 0, {"--no-walls"}},
    {"tiled/melonjs/island-1.json", 7},
};

void import_to(const fs::path& level, const fs::path& map, std::vector<std::string> options) {
    options.insert(options.begin(), {"import", map, "-o", level, "--force"});
    const auto result = run_vigil(options);
    REQUIRE_MESSAGE(result.status == 0, result.err);
}

/// Two guards who walk between the first and the last floor that the player can reach.
void add_guards(const fs::path& file, const level::definition& level) {
    const nav::terrain land(level.map);
    std::vector<level::cell> floor = level.map.cells_of(level::tile::floor);
    std::erase_if(floor,
                  [&](level::cell at) { return !land.connected(at, level::cell_at(level.player.at)); });
    const vec2 first = level::centre_of(floor.front());
    const vec2 last = level::centre_of(floor.back());
    const json::value blind = json::object{{"sight_range", 0}};
    json::value root = json::parse_or_throw(read_text(file));
    root.set("npcs",
             json::array{json::object{{"at", first}, {"patrol", json::array{last, first}}, {"stats", blind}},
                         json::object{{"at", last}, {"patrol", json::array{first, last}}, {"stats", blind}}});
    json::write_atomically(file, json::to_tidy(root));
}

std::vector<json::value> positions_of(const std::string& log, std::string_view who) {
    std::vector<json::value> positions;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        if (const json::value event = json::parse_or_throw(line);
            event["event"] == "state" && event["who"] == who) {
            positions.push_back(event["at"]);
        }
    }
    return positions;
}

} // namespace

TEST_CASE("maps made by others import with their walls, and guards walk in them" *
          doctest::skip(!fs::exists(outside_maps()))) {
    const tests::scratch_folder folder;
    const fs::path file = folder.path() / "level.json";
    for (const known_map& each : known_maps) {
        INFO(std::string(each.file));
        import_to(file, outside_maps() / each.file, each.options);
        json::diagnostics problems;
        const auto level = level::load_level(file, {json::disk()}, problems);
        REQUIRE_MESSAGE(level, problems.text());
        CHECK(level->map.cells_of(level::tile::wall).size() == each.walls);
        add_guards(file, *level);
        const auto result = run_vigil({"sim", file, "--seconds", "4", "--sample", "4"});
        REQUIRE_MESSAGE(result.status == 0, result.err);
        for (const char* guard : {"guard1", "guard2"}) {
            const auto positions = positions_of(result.out, guard);
            REQUIRE(positions.size() == 2);
            CHECK(positions.front() != positions.back());
        }
    }
}

TEST_CASE("the TMX that Tiled makes of a map imports as the map does" *
          doctest::skip(!fs::exists(outside_maps()))) {
    const tests::scratch_folder folder;
    const fs::path file = folder.path() / "level.json";
    const fs::path converted = folder.path() / "map.tmx";
    for (const known_map& each : known_maps) {
        if (std::string_view(each.file).starts_with("tiled")) {
            INFO(std::string(each.file));
            const fs::path original = fs::canonical(outside_maps() / each.file);
            const auto tiled =
                tests::run_program({"env", "QT_QPA_PLATFORM=offscreen", "HOME=" + folder.path().string(),
                                    "tiled", "--export-map", "tmx", original, converted});
            REQUIRE_MESSAGE(tiled.status == 0, tiled.err);
            import_to(file, original, each.options);
            const std::string from_json = read_text(file);
            import_to(file, converted, each.options);
            CHECK(read_text(file) == from_json);
        }
    }
}

TEST_CASE("an import overwrites nothing and drops no comment unasked") {
    const tests::scratch_folder folder;
    const auto map = folder.write("a.map", "type octile\nheight 1\nwidth 4\nmap\n..@.\n");
    const std::string mine =
        R"({"map": ["....", /* mine */ "...."], "player": {"at": [0, 0]}, "npcs": [{"name": "kept", "at": [2, 0]}]})";
    const auto level = folder.write("a.json", mine);
    CHECK(run_vigil({"import", map, "-o", level}).status == 2);
    CHECK(run_vigil({"import", map, "-o", level, "--refresh"}).status == 2);
    CHECK(run_vigil({"import", map, "-o", map, "--force"}).status == 2);
    CHECK(read_text(level) == mine);
    for (const char* text : {R"({"type": "map", "layers": []})", R"({"level": {"map": ["."]}, "expect": []})",
                             R"({"map": "world"})"}) {
        const auto other = folder.write("b.json", text);
        CHECK(run_vigil({"import", map, "-o", other, "--force"}).status == 2);
        CHECK(read_text(other) == text);
    }

    const auto refreshed = run_vigil({"import", map, "-o", level, "--refresh", "--force"});
    CHECK(refreshed.status == 0);
    CHECK(refreshed.err.find(R"("kept" at [2, 0] is inside a wall)") != std::string::npos);
    CHECK(json::to_compact(json::parse_or_throw(read_text(level))) ==
          R"({"map":["..#."],"player":{"at":[0,0]},"npcs":[{"name":"kept","at":[2,0]}]})");
}
