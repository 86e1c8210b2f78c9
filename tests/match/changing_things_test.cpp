#include "tests/support/played_level.hpp"

#include <doctest/doctest.h>

// What happens when things change under those who were counting on them.
using namespace vigil;
using tests::played_level;

namespace {

/// A tree that takes these steps once, however they end.
std::string in_turn(const std::string& steps) {
    return R"({"root": {"type": "selector", "children": [{"type": "sequence", "children": [)" + steps +
           R"(, {"type": "idle"}]}, {"type": "idle"}]}})";
}

std::string after_a_second(const std::string& step) {
    return in_turn(R"({"type": "wait", "seconds": 1}, )" + step);
}

} // namespace

TEST_CASE("a walk goes on through a door that can be opened by the time that it is reached") {
    for (const std::string change :
         {R"({"type": "work", "thing": "gate", "do": "unlock"})",
          R"({"type": "give", "item": "k"}, {"type": "give", "item": "k", "who": "a"})"}) {
        played_level lane(
            R"({"map": ["AP.........D...."], "director": {"tree": "plot.json"},
            "things": [{"at": "D", "type": "door", "key": "k", "name": "gate"}],
            "player": {"at": "P", "script": [{"walk": [15, 0]}]},
            "npcs": [{"name": "a", "at": "A", "faction": "player", "tree": "go.json"}]})",
            {{"go.json",
              in_turn(R"({"type": "move_to", "to": [13, 0]}, {"type": "log", "message": "there"})")},
             {"plot.json",
              R"({"blackboard": {"a": {"type": "entity"}}, )" + after_a_second(change).substr(1)}});
        lane.run(12);
        CHECK(distance(lane.state().player().position, {15, 0}) < 0.3F);
        CHECK(distance(lane.actor("a").position, {13, 0}) < 0.3F);
        CHECK(lane.count(R"({"event": "log"})") == 1);
    }
}

TEST_CASE("check counts a key that the director gives") {
    const auto problems = [](const std::string& step) {
        return tests::problems_of_level(
            R"({"map": ["P.D.>"], "player": {"at": "P"}, "director": {"tree": "plot.json"},
                                            "things": [{"at": "D", "type": "door", "key": "k"}]})",
            {{"plot.json", after_a_second(step)}});
    };
    CHECK(problems(R"({"type": "give", "item": "k"})").empty());
    CHECK_FALSE(problems(R"({"type": "take", "item": "k"})").empty());
}

TEST_CASE("one who loses a thing on the way to it chooses another") {
    const auto sleeps_in_the_far_bed = [](const std::string& change) {
        played_level dormitory(
            R"({"map": ["F............A......D..N#P"], "player": {"at": "P", "carries": ["k"]}, "director": {"tree": "plot.json"},
            "things": [{"at": "F", "type": "bed", "name": "far"}, {"at": "N", "type": "bed", "name": "near"},
                       {"at": "D", "type": "door", "key": "k", "locked": false, "name": "gate"}],
            "npcs": [{"name": "a", "at": "A", "tree": "sleep.json"}]})",
            {{"sleep.json",
              in_turn(R"({"type": "use", "kind": "bed", "seconds": 30}, {"type": "log", "message": "up"})")},
             {"plot.json", after_a_second(change)}});
        return dormitory.run(20).count(R"({"event": "use", "thing": "far"})") == 1;
    };
    CHECK_FALSE(sleeps_in_the_far_bed(R"({"type": "wait", "seconds": 1})"));
    CHECK(sleeps_in_the_far_bed(R"({"type": "work", "thing": "near", "do": "off"})"));
    CHECK(sleeps_in_the_far_bed(R"({"type": "work", "thing": "gate", "do": "lock"})"));
}

TEST_CASE("the player may hide where an NPC is only on his way to") {
    played_level hall(
        R"({"map": ["F............A......H.P"], "player": {"at": "P", "script": [{"walk": [21, 0]}, {"use": "H"}, {"wait": 20}]},
        "things": [{"at": "F", "type": "hiding_place"}, {"at": "H", "type": "hiding_place"}],
        "npcs": [{"name": "a", "at": "A", "faction": "player", "tree": "hide.json"}]})",
        {{"hide.json", in_turn(R"({"type": "use", "kind": "hiding_place", "seconds": 30})")}});
    hall.run(12);
    CHECK(hall.state().player().hidden());
    CHECK(hall.actor("a").hidden());
    CHECK(hall.actor("a").position.x < 1);
}

TEST_CASE("one who is taken away from a thing stops using it") {
    played_level room(
        R"({"map": ["BA......#P"], "player": {"at": "P"}, "director": {"tree": "plot.json"},
        "things": [{"at": "B", "type": "bed"}], "npcs": [{"name": "a", "at": "A", "tree": "sleep.json"}]})",
        {{"sleep.json", R"({"root": {"type": "use", "kind": "bed", "seconds": 30}})"},
         {"plot.json", R"({"blackboard": {"a": {"type": "entity"}}, )" +
                           after_a_second(R"({"type": "teleport", "who": "a", "to": [7, 0]})").substr(1)}});
    CHECK(room.run(8).count(R"({"event": "use"})") == 2);
}

TEST_CASE("the nearest of very many things is found, near or far") {
    for (const int first : {3, 20, 60}) {
        std::string things;
        for (int x = first; x < first + 120; ++x) {
            things += R"({"type": "bed", "at": [)" + std::to_string(x) + ", 0]},";
        }
        played_level hall(
            R"({"map": ["A)" + std::string(200, '.') + R"(#P"], "player": {"at": "P"}, "things": [)" +
                things +
                R"({"type": "bench", "at": [1, 0]}], "npcs": [{"name": "a", "at": "A", "tree": "sleep.json"}]})",
            {{"sleep.json", R"({"root": {"type": "use", "kind": "bed", "seconds": 99}})"}});
        CHECK(distance(hall.run(40).actor("a").position, {static_cast<float>(first), 0}) < 0.3F);
    }
}

TEST_CASE("an objective that an enemy takes must be had from his body") {
    const auto play = [](const std::string& faction, const std::string& robbery) {
        played_level shop(
            R"({"map": [">P....A$"], "factions": {"thieves": {}},
            "player": {"at": "P", "script": [{"wait": 2}, )" +
                robbery + R"({"walk": [0, 0]}]},
            "npcs": [{"name": "a", "at": "A", "tree": "steal.json", "faction": ")" +
                faction + R"("}]})",
            {{"steal.json", in_turn(R"({"type": "use", "kind": "objective"})")}});
        return shop.run(12).played.outcome() == world::outcome::won;
    };
    CHECK_FALSE(play("thieves", ""));
    CHECK(play("thieves", R"({"sneak": [6, 0]}, {"attack": [7, 0]}, {"walk": [7, 0]},)"));
    CHECK(play("player", ""));
}

TEST_CASE("a guard lights a lamp that an enemy put out, but not one that a friend or a neutral did") {
    const auto times_switched = [](const std::string& faction) {
        played_level cellar(
            R"({"map": ["G,,,,,L,#P", "######,###", "######A,,,"], "player": {"at": "P"},
            "factions": {"bandits": {"enemies": ["guards"]}, "folk": {}},
            "things": [{"at": "L", "type": "lamp", "name": "lamp"}],
            "npcs": [{"at": "G", "facing": 180, "stats": {"hearing": 0.01},
                      "patrol": [{"at": "G", "pause": 8, "look": 180}, {"at": [1, 0], "pause": 60, "look": 0}]},
                     {"at": "A", "tree": "snuff.json", "faction": ")" +
                faction + R"("}]})",
            {{"snuff.json",
              in_turn(R"({"type": "use", "thing": "lamp"}, {"type": "move_to", "to": [9, 2]})")}});
        return cellar.run(25).count(R"({"event": "switch"})");
    };
    CHECK(times_switched("bandits") == 2);
    CHECK(times_switched("guards") == 1);
    CHECK(times_switched("folk") == 1);
}

TEST_CASE("a door that an NPC closes stays closed") {
    played_level hall(R"({"map": ["A.....D.#P"], "player": {"at": "P"},
        "things": [{"at": "D", "type": "door", "on": true, "name": "gate"}], "npcs": [{"at": "A", "tree": "shut.json"}]})",
                      {{"shut.json", in_turn(R"({"type": "use", "thing": "gate", "run": true})")}});
    CHECK(hall.run(6).count(R"({"event": "door_closed"})") == 1);
    CHECK(hall.count(R"({"event": "door_opened"})") == 0);
}

TEST_CASE("NPCs go round a gap in which somebody immovable stands") {
    played_level yard(
        R"({"map": ["...#...#P", "A..C...##", "...#...##", "...#...##", ".......##"], "player": {"at": "P"},
        "npcs": [{"name": "a", "at": "A", "tree": "go.json"}, {"at": "C", "tree": "idle.json", "immovable": true}]})",
        {{"go.json", in_turn(R"({"type": "move_to", "to": [6, 1]})")}});
    CHECK(distance(yard.run(7).actor("a").position, {6, 1}) < 0.3F);
}

TEST_CASE("nobody talks through a wall") {
    const auto lines_said = [](const std::string& between) {
        played_level cells(R"({"map": ["A)" + between + R"(B#P"], "player": {"at": "P"},
            "npcs": [{"at": "A", "tree": "chat.json"}, {"at": "B", "tree": "chat.json"}]})",
                           {{"chat.json", in_turn(R"({"type": "talk", "lines": ["Hello.", "Hello."]})")}});
        return cells.run(10).count(R"({"event": "say"})");
    };
    CHECK(lines_said("#") == 0);
    CHECK(lines_said("=") == 2);
}
