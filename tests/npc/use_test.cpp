#include "tests/support/played_level.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using tests::played_level;

namespace {

json::file_texts tree_doing(const std::string& node, const std::string& keys = "") {
    return {{"do.json", R"({"blackboard": {)" + keys + R"(}, "root": {"type": "sequence", "children": [)" +
                            node + R"(, {"type": "wait", "seconds": 1000}]}})"}};
}

std::string dormitory(const std::string& things, const std::string& npcs) {
    return R"({"map": ["A.a....B..b", "......#####", "......C...c", "###########", "P"], "player": {"at": "P"},
               "things": [)" +
           things + R"(], "npcs": [)" + npcs + "]}";
}

const std::string two_sleepers =
    R"({"name": "a", "at": "a", "tree": "do.json"}, {"name": "b", "at": "b", "tree": "do.json"})";

} // namespace

TEST_CASE("two who want one bed take turns") {
    played_level room(
        dormitory(R"({"at": "B", "type": "bed"})", two_sleepers),
        tree_doing(R"({"type": "use", "kind": "bed", "seconds": 2}, {"type": "move_to", "to": [0, 2]})"));
    room.run(12);
    const auto uses = room.lines(R"({"event": "use", "kind": "bed", "thing": "bed1"})");
    REQUIRE(uses.size() == 2);
    CHECK(uses[1]["t"].number() - uses[0]["t"].number() > 2);
    CHECK(room.thing("B").user == world::actor_id::nobody);
}

TEST_CASE("the nearest is the one with the shortest walk") {
    played_level room(
        dormitory(R"({"at": "c", "type": "bed"}, {"at": [4, 0], "type": "bed", "name": "round the corner"})",
                  R"({"at": "b", "tree": "do.json"})"),
        tree_doing(R"({"type": "use", "kind": "bed"})"));
    CHECK(room.run(5).count(R"({"event": "use", "thing": "round the corner"})") == 1);
}

TEST_CASE("a thing is freed when its use is cut short, and when its user dies") {
    played_level room(
        dormitory(R"({"at": "A", "type": "bench"})", R"({"name": "a", "at": "a", "tree": "do.json"})"),
        tree_doing(
            R"({"type": "timeout", "seconds": 0.5, "child": {"type": "use", "thing": "A", "seconds": 9}})"));
    CHECK(room.run(0.4).thing("A").user == room.played.find("a"));
    while (room.played.now() < 31) {
        room.played.step();
    }
    CHECK(room.thing("A").user == world::actor_id::nobody);

    played_level murder(
        R"({"map": ["PA"], "things": [{"at": "A", "type": "bed"}], "npcs": [{"at": "A", "tree": "do.json"}],
        "player": {"at": "P", "script": [{"wait": 0.5}, {"attack": "A"}]}})",
        tree_doing(R"({"type": "use", "kind": "bed", "seconds": 9})"));
    CHECK(murder.run(0.4).thing("A").occupied);
    CHECK(murder.run(0.5).thing("A").user == world::actor_id::nobody);
}

TEST_CASE("an NPC reads a thing's state, and uses a lamp and a door from beside them") {
    played_level room(
        R"({"map": ["a,,L,,D,#P"], "player": {"at": "P"}, "npcs": [{"at": "a", "tree": "do.json"}],
        "things": [{"at": "L", "type": "lamp", "name": "lamp"}, {"at": "D", "type": "door"}]})",
        tree_doing(R"({"type": "condition", "when": "lamp.on"}, {"type": "use", "which": "lamp"},
                                    {"type": "condition", "when": "!lamp.on && time > 0.5"}, {"type": "use", "kind": "door"})",
                   R"("lamp": {"type": "entity"})"));
    room.run(8);
    CHECK_FALSE(room.thing("lamp").on);
    CHECK(room.thing("D").on);
}

TEST_CASE("with_stats lasts while its child runs, and overlapping ones unwind in any order") {
    const auto change = [](int damage, int seconds) {
        return R"({"type": "with_stats", "stats": {"damage": )" + std::to_string(damage) +
               R"(, "health": 200}, "child": {"type": "wait", "seconds": )" + std::to_string(seconds) + "}}";
    };
    played_level room(dormitory("", R"({"at": "a", "tree": "do.json"})"),
                      tree_doing(R"({"type": "parallel", "children": [)" + change(60, 1) + "," +
                                 change(70, 3) + "," + change(80, 2) + "]}"));
    CHECK(room.run(0.5).state().stats[1].damage == 80);
    CHECK(room.state().actors[1].health == 200);
    CHECK(room.run(1).state().stats[1].damage == 80);
    CHECK(room.run(1).state().stats[1].damage == 70);
    CHECK(room.run(1).state().stats[1].damage == 20);
    CHECK(room.state().actors[1].health == 100);
    CHECK(
        tests::problems_of_level(
            dormitory("", R"({"at": "a", "tree": "do.json"})"),
            tree_doing(
                R"({"type": "with_stats", "stats": {"damge": 1}, "child": {"type": "wait", "seconds": 1}})"))
            .ends_with(R"(did you mean "damage"?)"));
}
