#include "tests/import/maps.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

using namespace vigil;

namespace {

const std::string wall_at_column_2 =
    R"(<objectgroup name="collision"><object x="20" width="10" height="90"/></objectgroup>)";

} // namespace

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "objects become the player and NPCs by name, type, class, template or tile") {
    folder.write("dog.tx", R"(<template><object class="Hound" width="10" height="10">
        <properties><property name="squad" value="kennel"/></properties></object></template>)");
    const auto imported = from_xml(9, 3, wall_at_column_2 + R"(
        <tileset firstgid="1"><tile id="0" type="guard"/></tileset>
        <group offsetx="30"><objectgroup offsety="10">
            <object name="spawn" x="45" y="5"/>
            <object type="player-start" x="5" y="5"><point/></object>
            <object name="Guard 2" x="15" y="5" rotation="90"/>
            <object name="Пёс" template="dog.tx" x="20" y="0"/>
            <object gid="1" x="30" y="10" width="10" height="10"/>
            <object name="torch" x="0" y="0"/>
        </objectgroup></group>)");
    CHECK(imported.player == vec2{3, 1});
    CHECK(json::to_compact(imported.npcs) == R"([{"name":"Guard 2","type":"guard","at":[4,1],"facing":90},)"
                                             R"({"name":"Пёс","type":"hound","at":[5,1],"squad":"kennel"},)"
                                             R"({"name":"guard","type":"guard","at":[6,1]}])");
    CHECK(imported.report.back().find(R"(2 objects ("spawn", "torch"))") != std::string::npos);
}

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "another game's objects stand in for NPCs, and a misspelt one is refused") {
    const std::string objects =
        R"(<objectgroup><object type="Goblin" x="5" y="5"/><object name="敵" x="15" y="5"/></objectgroup>)";
    chosen.no_walls = true;
    chosen.stand_ins = {{"goblin", "hound"}, {"敵", "guard"}};
    CHECK(json::to_compact(from_xml(5, 1, objects).npcs) ==
          R"([{"name":"hound","type":"hound","at":[0,0]},{"name":"敵","type":"guard","at":[1,0]}])");
    chosen.stand_ins = {{"gobiln", "hound"}};
    CHECK_THROWS_WITH(from_xml(5, 1, objects), doctest::Contains(R"(did you mean "Goblin"?)"));
}

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "a polyline goes to the NPC that names it or stands by it, or else to a new guard") {
    chosen.no_walls = true;
    const auto imported = from_xml(20, 20, R"(<objectgroup>
        <object id="1" x="5" y="5"><polyline points="0,0 30,0 30,30"/></object>
        <object id="2" x="105" y="5"><polyline points="0,0 30,0 30,30 0,0"/></object>
        <object id="3" x="5" y="155"><polyline points="0,0 50,0"/></object>
        <object name="a" type="guard" x="15" y="5"><properties><property name="route" type="object" value="2"/></properties></object>
        <object name="a" type="guard" x="25" y="15"/></objectgroup>)");
    CHECK(json::to_compact(imported.npcs) ==
          R"([{"name":"a","type":"guard","at":[1,0],"patrol":[[10,0],[13,0],[13,3]]},)"
          R"({"name":"a2","type":"guard","at":[2,1],"patrol":[[0,0],[3,0],[3,3]],"route":"back_and_forth"},)"
          R"({"name":"guard","type":"guard","at":[0,15],"patrol":[[0,15],[5,15]]}])");
}

TEST_CASE_FIXTURE(
    tests::tiled_maps,
    "with no start the player is in the largest area, and routes stay where they can be walked") {
    const auto imported = from_xml(
        8, 1,
        wall_at_column_2 +
            R"(<objectgroup><object x="5" y="5"><polyline points="0,0 30,0"/></object></objectgroup>)");
    CHECK(imported.player == vec2{5, 0});
    CHECK(json::to_compact(imported.npcs.at(0)["patrol"]) == "[[0,0],[1,0]]");
}

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "refreshing keeps all that is not a wall, and follows a map that grew leftwards") {
    const json::value old =
        json::parse_or_throw(R"({"note": "mine", "map": ["#,A+B$"], "player": {"at": [1, 0]},
                                                     "npcs": [{"at": "A", "patrol": ["B"]}]})");
    auto imported = from_json(1, 1, R"({"type": "tilelayer", "name": "collision", "chunks": [
        {"x": -1, "y": 0, "width": 7, "height": 1, "data": [1, 0, 0, 0, 0, 1, 1]}]})",
                              R"("infinite": true, )");
    CHECK(
        json::to_compact(importer::refreshed_level(imported, old, "old.json")) ==
        R"({"note":"mine","map":["#.,A+##"],"player":{"at":[2,0]},"npcs":[{"at":"A","patrol":[[5,0]]}],"origin":[-1,0]})");
    CHECK(imported.report.at(imported.report.size() - 2) == "Lost to a wall: the objective at [5, 0].");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "objects become things, factions, areas and shadow") {
    chosen.thing_types = {"door", "lamp", "switch"};
    const auto imported = from_xml(6, 1, wall_at_column_2 + R"(<objectgroup>
        <object class="player" x="5" y="5"><properties><property name="carries" value="vault, cell"/></properties></object>
        <object id="7" name="gate" class="Door" x="25" y="5"><properties><property name="key" value="vault"/></properties></object>
        <object class="lamp" x="45" y="5"><properties><property name="on" value="false"/>
            <property name="tint" value="red"/><property name="faction" value="bandits"/></properties></object>
        <object class="switch" x="15" y="5"><properties><property name="works" type="object" value="7"/></properties></object>
        <object class="guard" x="55" y="5"><properties><property name="faction" value="bandits"/>
            <property name="enemies" value="player"/><property name="tint" type="color" value="#ff4a86e8"/></properties></object>
        <object name="yard" class="area" x="30" y="0" width="30" height="10"/>
        <object class="shadow" x="30" y="0" width="20" height="10"/>
        </objectgroup>)");
    const json::value level = importer::new_level(imported, "level.json");
    CHECK(json::to_compact(level["things"]) ==
          R"([{"name":"gate","type":"door","at":[2,0],"key":"vault"},)"
          R"({"name":"lamp","type":"lamp","at":[4,0],"on":false,"tint":"red","faction":"bandits"},)"
          R"({"name":"switch","type":"switch","at":[1,0],"works":["gate"]}])");
    CHECK(json::to_compact(level["factions"]) == R"({"bandits":{"enemies":["player"]},"player":{}})");
    CHECK(level["npcs"].items().at(0)["tint"] == "#4a86e8");
    CHECK(json::to_compact(level["player"]["carries"]) == R"(["vault","cell"])");
    CHECK(json::to_compact(level["areas"]) == R"({"yard":[[3,0],[5,0]]})");
    CHECK(tests::picture_of(imported.map) == "..#,,./");
}
