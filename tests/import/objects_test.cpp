#include "tests/import/maps.hpp"

#include <vigil/json/write.hpp>

#include <doctest/doctest.h>
#include <fmt/core.h>

using namespace vigil;
using doctest::Contains;
using tests::picture_of;

namespace {

/// Tile 1 is 30 pixels square, and blocks its bottom left ninth.
std::string tree_tileset(const std::string& attributes = "", const std::string& children = "") {
    return fmt::format(R"(<tileset firstgid="1" tilewidth="30" tileheight="30" {}>{}<tile id="0">
        <objectgroup><object x="0" y="20" width="10" height="10"/></objectgroup></tile></tileset>)",
                       attributes, children);
}

std::string layer_of(const std::string& objects, const std::string& name = "Props") {
    return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, objects);
}

std::string tiles_layer(const std::string& name, const std::string& ids) {
    return fmt::format("<layer name='{}'><data encoding='csv'>{}</data></layer>", name, ids);
}

std::string with_property(const std::string& attributes) {
    return "<properties><property " + attributes + "/></properties>";
}

} // namespace

TEST_CASE_FIXTURE(tests::tiled_maps, "a tile object takes each length that it lacks from its tile") {
    const std::string sets = R"(<tileset firstgid="1" tilewidth="20" tileheight="10"/>
        <tileset firstgid="5" tilewidth="40" tileheight="40">
            <tile id="0"><image width="10" height="20"/></tile>
            <tile id="1" width="10" height="10"><image width="40" height="40"/></tile></tileset>)";
    const std::pair<std::string, std::string> cases[] = {
        {"gid='1'", ".../##./"},
        {"gid='1' width='0' height='20'", "##./##./"},
        {"gid='5'", "#../#../"},
        {"gid='6'", ".../#../"},
    };
    for (const auto& each : cases) {
        const std::string layer = layer_of("<object y='20' " + each.first + "/>", "collision");
        CHECK_MESSAGE(picture_of(from_xml(3, 2, sets + layer).map) == each.second, each.first);
    }
    CHECK(picture_of(from_json(3, 2,
                               R"({"type": "objectgroup", "name": "collision", "objects": [
                                   {"gid": 1, "x": 0, "y": 20, "width": 0, "height": 0}]})",
                               R"("tilesets": [{"firstgid": 1, "tilewidth": 20, "tileheight": 10}], )")
                         .map) == ".../##./");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "a tile object blocks with its tile's shapes, drawn as its picture is") {
    const std::array<std::string, 3> cases[] = {
        {tree_tileset(), "gid='1' y='30'", "..../..../#.../"},
        {tree_tileset(), "gid='2147483649' y='30'", "..../..../..#./"},
        {tree_tileset(), "gid='1073741825' y='30'", "#.../..../..../"},
        {tree_tileset(), "gid='1' y='30' width='60' height='30'", "..../..../##../"},
        {tree_tileset(), "gid='1' x='10' y='0' rotation='90'", ".#../..../..../"},
        {tree_tileset("objectalignment='center'"), "gid='1' x='25' y='15'", "..../..../.#../"},
        {tree_tileset("", "<tileoffset x='10' y='-10'/>"), "gid='1' y='30' width='60' height='30'",
         "..../..##/..../"},
        {tree_tileset("fillmode='preserve-aspect-fit'"), "gid='1' y='30' width='50' height='30'",
         "..../..../.#../"},
    };
    for (const auto& each : cases) {
        for (const char* name : {"Props", "Collision"}) {
            const std::string map = each[0] + layer_of("<object " + each[1] + "/>", name);
            CHECK_MESSAGE(picture_of(from_xml(4, 3, map).map) == each[2], map);
        }
    }
}

TEST_CASE_FIXTURE(tests::tiled_maps, "a layer's tile is drawn at its own size, or at the grid's") {
    const std::string ground = tiles_layer("Ground", "0,0,0, 0,0,0, 2147483649,0,0");
    CHECK(picture_of(from_xml(3, 3, tree_tileset() + ground).map) == ".../.../..#/");
    CHECK(picture_of(from_xml(3, 3, tree_tileset("tilerendersize='grid'") + ground).map) == ".../.../#../");
    const std::string turned = tiles_layer("Ground", "0,0,0, 0,0,0, 536870913,0,0");
    CHECK(picture_of(from_xml(3, 3, tree_tileset() + turned).map) == "..#/.../.../");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "a capsule has round ends and straight sides") {
    const std::string walls = ".#######./#########/#########/.#######./";
    CHECK(
        picture_of(from_xml(9, 4, layer_of("<object width='90' height='40'><capsule/></object>", "collision"))
                       .map) == walls);
    CHECK(picture_of(from_json(9, 4, R"({"type": "objectgroup", "name": "collision", "objects": [
        {"x": 90, "width": 40, "height": 90, "rotation": 90, "capsule": true}]})")
                         .map) == walls);
}

TEST_CASE_FIXTURE(tests::tiled_maps, "an instance takes its name, size and shape whole from its template") {
    folder.write("line.tj", R"({"object": {"name": "guard", "width": 30, "height": 30,
                                           "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": 0}]}})");
    folder.write("box.tx", "<template><object width='20' height='10'/></template>");
    CHECK(picture_of(from_json(3, 2, R"({"type": "objectgroup", "name": "collision", "objects": [
        {"template": "box.tx", "width": 0, "height": 0},
        {"template": "line.tj", "name": "fence", "x": 25, "y": 15, "polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 0}]},
        {"template": "line.tj", "name": "", "x": 5, "y": 15}]})")
                         .map) == "##./..#/");
    CHECK_THROWS_WITH(from_xml(3, 2, layer_of("<object template='gone.tx'/>", "collision")),
                      Contains("gone.tx"));
}

TEST_CASE_FIXTURE(tests::tiled_maps, "a tile's shapes may be templates, even ones that show that tile") {
    folder.write("box.tx", R"(<template><tileset firstgid="1" source="set.tsx"/>
        <object gid="1" width="10" height="10"/></template>)");
    folder.write(
        "set.tsx",
        R"(<tileset><tile id="0"><objectgroup><object template="box.tx"/></objectgroup></tile></tileset>)");
    CHECK(picture_of(from_xml(3, 1,
                              "<tileset firstgid='7' source='set.tsx'/>" + tiles_layer("Ground", "7,0,0") +
                                  layer_of("<object template='box.tx' x='20' y='10'/>"))
                         .map) == "#.#/");
}

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "a property is the object's, or its template's, its tile's or its class's") {
    folder.write("game.tiled-project", R"({"folders": ["."], "propertyTypes": [
        {"name": "guard", "type": "class", "useAs": ["object"], "members": [{"name": "squad", "value": "class"}]},
        {"name": "hound", "type": "class", "useAs": ["layer"], "members": [{"name": "squad", "value": "class"}]}]})");
    folder.write("g.tx", "<template><object>" + with_property("name='squad' value='template'") +
                             "</object></template>");
    chosen.no_walls = true;
    const auto imported = from_xml(9, 1,
                                   "<tileset firstgid='1'><tile id='0' type='guard'>" +
                                       with_property("name='Squad' value='tile'") + "</tile></tileset>" +
                                       layer_of("<object gid='1' y='10' template='g.tx'>" +
                                                with_property("name='squad' type='int' value='7'") +
                                                "</object>"
                                                "<object gid='1' y='10' template='g.tx'/><object gid='1' "
                                                "y='10'/><object type='guard'/><object type='hound'/>"
                                                "<object type='guard'><properties><property "
                                                "name='squad'>long</property></properties></object>"));
    std::string squads;
    for (const json::value& npc : imported.npcs) {
        squads += npc["squad"].string() + '/';
    }
    CHECK(squads == "7/template/tile/class//long/");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "an object's own marking overrides its tile's and its layer's") {
    const std::string set = "<tileset firstgid='1'><tile id='0'>" +
                            with_property("name='solid' type='bool' value='true'") + "</tile></tileset>";
    const std::string objects = "<object gid='1' y='10'/><object gid='1' x='10' y='10'>" +
                                with_property("name='collides' type='bool' value='false'") + "</object>";
    const std::string rock = layer_of("<object x='20' width='10' height='10'>" +
                                      with_property("name='solid' value='true'") + "</object>");
    CHECK(picture_of(from_xml(4, 1, set + layer_of(objects) + rock).map) == "#.#./");
    CHECK(picture_of(from_xml(4, 1, set + layer_of(objects, "collision") + rock).map) == "#.#./");
    CHECK(picture_of(from_xml(4, 1, tiles_layer("Ground", "1,1,1,1") + rock).map) == "..#./");
    CHECK_THROWS_WITH(from_xml(4, 1, tiles_layer("Walls", "1,0,0,0") + rock), Contains("try --solid Walls"));
}

TEST_CASE_FIXTURE(tests::tiled_maps, "classes and enums come from the project that lists the map's folder") {
    folder.write("a.tiled-project", R"({"folders": ["elsewhere"]})");
    folder.write("b.tiled-project",
                 R"({"folders": ["maps"], "objectTypesFile": "types.xml", "propertyTypes": [
        {"name": "Kind", "type": "enum", "values": ["wall", "none", "water"]},
        {"name": "Rock", "type": "class", "useAs": ["tile"], "members": [{"name": "solid", "value": true}]}]})");
    folder.write("types.xml", R"(<objecttypes><objecttype name="Crate">
        <property name="solid" type="bool" default="true"/></objecttype></objecttypes>)");
    const auto map =
        folder.write("maps/cave/a.tmj", R"({"width": 8, "height": 1, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{"firstgid": 1, "tiles": [
            {"id": 0, "type": "Rock"},
            {"id": 1, "class": "Rock", "properties": [{"name": "solid", "value": false}]},
            {"id": 2, "properties": [{"name": "collision", "propertytype": "Kind", "value": 0}]},
            {"id": 3, "properties": [{"name": "collision", "propertytype": "Kind", "value": 1}]},
            {"id": 4, "properties": [{"name": "collision", "value": "ledge"}],
             "objectgroup": {"objects": [{"width": 10, "height": 10}]}}]}],
        "layers": [{"type": "tilelayer", "data": [1, 2, 3, 4, 5, 0, 0, 0]},
                   {"type": "objectgroup", "objects": [{"gid": 1, "x": 60, "y": 10},
                                                       {"type": "Crate", "x": 70, "width": 10, "height": 10}]}]})");
    CHECK(picture_of(importer::import_map(map, chosen).map) == "#.#.#.##/");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "tilesets from before Tiled 1.2 are read") {
    CHECK(picture_of(
              from_json(3, 1, R"({"type": "tilelayer", "data": [1, 2, 3]})", R"("tilesets": [{"firstgid": 1,
        "tileproperties": {"0": {"collides": true}},
        "tiles": {"2": {"objectgroup": {"objects": [{"width": 10, "height": 10}]}}}}], )")
                  .map) == "#.#/");
}

TEST_CASE_FIXTURE(tests::tiled_maps,
                  "a list of objects is a route, and a value that fits no field is reported") {
    chosen.no_walls = true;
    const auto from_tmx = from_xml(5, 1, layer_of(R"(<object id="1" type="guard"><properties>
        <property name="squad" type="class" propertytype="Squad"/><property name="facing" value="90"/>
        <property name="patrol" type="list"><item type="object" value="3"/><item type="object" value="2"/></property>
        </properties></object><object id="2" name="3" x="25"/><object id="3" x="45"/>)"));
    const auto from_tmj =
        from_json(5, 1, R"({"type": "objectgroup", "objects": [{"id": 1, "type": "guard", "properties": [
        {"name": "squad", "type": "class", "value": {}}, {"name": "facing", "value": 90},
        {"name": "patrol", "type": "list", "value": [{"type": "object", "value": 3}, {"type": "object", "value": 2}]}]},
        {"id": 2, "name": "3", "x": 25}, {"id": 3, "x": 45}]})");
    for (const auto& imported : {from_tmx, from_tmj}) {
        CHECK(json::to_compact(imported.npcs) ==
              R"([{"name":"guard","type":"guard","at":[0,0],"facing":90,"patrol":[[4,0],[2,0]]}])");
        CHECK(imported.report.back().find("\"squad\"") != std::string::npos);
    }
}

TEST_CASE_FIXTURE(tests::tiled_maps, "classes that differ only in a digit stand in for different types") {
    chosen.no_walls = true;
    chosen.stand_ins = {{"foe", "guard"}, {"foe1", "hound"}, {"foe2", "camera"}};
    std::string types;
    for (const auto& npc :
         from_xml(2, 1, layer_of("<object type='Foe 2'/><object type='foe1'/><object type='foe3'/>")).npcs) {
        types += npc["type"].string() + '/';
    }
    CHECK(types == "camera/hound/guard/");
}

TEST_CASE_FIXTURE(tests::tiled_maps, "an infinite map takes in its shapes and actors, but not its notes") {
    const auto imported = from_json(1, 1, R"({"type": "objectgroup", "name": "collision", "objects": [
        {"x": -20, "y": 0, "width": 30, "height": 10}, {"name": "player", "x": 20, "y": 15},
        {"x": 900, "y": 900, "width": 10, "height": 10, "text": {"text": "to do"}}]})",
                                    R"("infinite": true, )");
    CHECK(picture_of(imported.map) == "###../...../");
    CHECK(imported.player == vec2{4, 1});
}

TEST_CASE_FIXTURE(tests::tiled_maps, "with no start the player is in the room, and not the void round it") {
    const std::string walls =
        layer_of("<object x='5' y='5'><polyline points='0,0 40,0 40,40 0,40 0,0'/></object>", "collision");
    const std::string floor =
        R"(<layer name="Floor" x="1" y="1" width="3" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer>)";
    const std::string guard = layer_of("<object type='guard' x='15' y='15'/>");
    for (const std::string& room : {floor, guard, floor + guard}) {
        CHECK(from_xml(30, 9, walls + room).player == vec2{2, 2});
    }
    CHECK(from_xml(30, 9, walls + floor + layer_of("<object type='guard' x='205' y='15'/>")).player.x > 5);
}

TEST_CASE_FIXTURE(tests::tiled_maps, "--solid names objects, classes and properties, and is suggested") {
    const std::string map =
        "<tileset firstgid='1'><tile id='0'>" + with_property("name='blocked' type='bool' value='true'") +
        "</tile><tile id='1' type='Pond'>" + with_property("name='ground' value='water'") +
        "</tile><tile id='2'>" + with_property("name='blocked' type='bool' value='false'") +
        "</tile></tileset>" + tiles_layer("Outer walls", "1,2,3,0,0,0") +
        layer_of("<object name='Hedge 2' x='30' width='10' height='10'/><object name='pear' x='40' "
                 "width='10' height='10'/>"
                 "<object gid='1' x='50' y='10'/>");
    CHECK_THROWS_WITH(from_xml(6, 1, map), Contains(R"(try --solid "Outer walls" --solid blocked)"));
    const std::pair<std::string, std::string> cases[] = {
        {"hedge", "...#../"}, {"Blocked", "#....#/"}, {"pond", ".#..../"}, {"ground=water", ".#..../"}};
    for (const auto& each : cases) {
        chosen.solid = {each.first};
        CHECK_MESSAGE(picture_of(from_xml(6, 1, map).map) == each.second, each.first);
    }
    chosen.solid = {"ground=watre"};
    CHECK_THROWS_WITH(from_xml(6, 1, map), Contains(R"(did you mean "ground=water"?)"));
}

TEST_CASE_FIXTURE(tests::tiled_maps, "an LDtk file is pointed to LDtk's Tiled export") {
    CHECK_THROWS_WITH(import_text(R"({"jsonVersion": "1.5.3", "defs": {}, "levels": []})"),
                      Contains("Tiled export"));
    CHECK_THROWS_WITH(import_text(R"({"identifier": "Level_0", "layerInstances": []})"), Contains("LDtk"));
}
