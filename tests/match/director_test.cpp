#include "game/npc/system.hpp"
#include "tests/support/played_level.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using tests::played_level;

namespace {

std::string hall_with(const std::string& rest = R"("player": {"at": "P"})") {
    return R"({"map": ["P.......S", "....>..B."], "director": {"tree": "plot.json"}, "areas": {"east": [[6, 0], [8, 1]]},
               "factions": {"bandits": {}}, )" +
           rest + "}";
}

/// Does these in turn, once.
json::file_texts plot_of(const std::string& steps, const std::string& keys = "") {
    return {{"plot.json", R"({"blackboard": {)" + keys + R"(}, "root": {"type": "sequence", "children": [)" +
                              steps + R"(, {"type": "wait", "seconds": 1000}]}})"}};
}

} // namespace

TEST_CASE("the director spawns on time, and sees at once whom it has spawned") {
    played_level hall(
        hall_with(),
        plot_of(R"({"type": "wait", "seconds": 1},
        {"type": "spawn", "at": "S", "key": "chief", "npc": {"name": "chief", "faction": "bandits", "tree": "idle.json", "stats": {"health": 7}}},
        {"type": "spawn", "at": [7, 1], "count": 3, "npc": "hound"},
        {"type": "conditional", "when": "chief.health == 7 && bandits.living == 1 && east.living == 4", "child": {"type": "lose", "text": "Too late"}})",
                R"("chief": {"type": "entity"}, "bandits": {"type": "entity"}, "east": {"type": "entity"})"));
    hall.run(2);
    CHECK(hall.time_of(R"({"event": "spawn", "who": "chief"})") == doctest::Approx(1).epsilon(0.02));
    CHECK(hall.count(R"({"event": "spawn"})") == 4);
    CHECK(hall.actor("chief").position == vec2{8, 0});
    CHECK(hall.played.outcome() == world::outcome::lost);
    CHECK(hall.state().told.ending == "Too late");
}

TEST_CASE("the exit still wins unless the director has a win of its own") {
    const std::string leaving = hall_with(R"("player": {"at": "P", "script": [{"walk": [4, 1]}]})");
    CHECK(
        played_level(leaving, plot_of(R"({"type": "set_goal", "text": "Leave"})")).run(3).played.outcome() ==
        world::outcome::won);
    played_level held(leaving, plot_of(R"({"type": "wait", "seconds": 4}, {"type": "win"})"));
    CHECK_FALSE(held.run(3).played.over());
    CHECK(held.run(2).played.outcome() == world::outcome::won);
}

TEST_CASE("the director works things, signals NPCs and changes their side") {
    json::file_texts files =
        plot_of(R"({"type": "work", "thing": "gate", "do": "lock"}, {"type": "wait", "seconds": 0.5},
        {"type": "signal_npcs", "signal": "speak", "squad": "choir"}, {"type": "wait", "seconds": 0.5},
        {"type": "set_faction", "who": "mute", "faction": "player"})",
                R"("mute": {"type": "entity"})");
    files["singer.json"] =
        R"({"root": {"type": "on_signal", "signal": "speak", "child": {"type": "log", "message": "la"}}})";
    played_level hall(
        hall_with(
            R"("player": {"at": "P"}, "things": [{"at": [2, 0], "type": "door", "name": "gate", "open": true}],
        "npcs": [{"name": "bass", "at": "S", "squad": "choir", "tree": "singer.json"}, {"name": "mute", "at": "B", "tree": "singer.json"}])"),
        files);
    hall.run(2);
    CHECK((hall.thing("gate").locked && !hall.thing("gate").on));
    CHECK(hall.count(R"({"event": "log"})") == 1);
    CHECK(hall.count(R"({"event": "log", "who": "bass"})") == 1);
    CHECK(hall.state().is_ally(hall.played.find("mute"), world::actor_id::player));
}

TEST_CASE("a match with a director plays on from a snapshot exactly as it did") {
    played_level hall(
        hall_with(R"("player": {"at": "P", "stats": {"health": 10000}})"),
        {{"plot.json", R"({"root": {"type": "sequence", "children": [{"type": "wait", "seconds": 2},
                          {"type": "spawn", "at": "S", "npc": {"patrol": ["B", "P"]}}]}})"}});
    const auto saved = hall.run(5).played.save();
    const std::uint64_t hash = hall.run(4).played.hash();
    CHECK(hall.state().actors.size() == 5);
    hall.played.restore(*saved);
    CHECK(hall.run(4).played.hash() == hash);
}

TEST_CASE("what a tree names and the level lacks is reported") {
    const auto problems_with = [](const std::string& step) {
        return tests::problems_of_level(hall_with(), plot_of(step));
    };
    CHECK(problems_with(R"({"type": "in_area", "area": "eats"})") ==
          R"(plot.json: root.children[0].area: the level has no area "eats"; did you mean "east"?)");
    for (const char* step :
         {R"({"type": "work", "thing": "gate"})", R"({"type": "spawn", "at": "Q", "npc": "guard"})",
          R"({"type": "spawn", "at": [40, 0], "npc": "guard"})", R"({"type": "spawn", "npc": "guard"})",
          R"({"type": "spawn", "at": "S", "npc": "gaurd"})",
          R"({"type": "spawn", "at": "S", "npc": {"blackboard": {"none": 1}}})",
          R"({"type": "find_actor", "faction": "bandit"})"}) {
        CHECK_MESSAGE(problems_with(step).starts_with("plot.json"), step);
    }
}

TEST_CASE("a scenario changes NPCs, spawned ones too, and the director") {
    json::memory_files files(json::disk());
    files.put(
        "plot.json",
        plot_of(
            R"({"type": "wait", "seconds": "delay"}, {"type": "spawn", "at": "S", "npc": {"name": "late"}})",
            R"("delay": 100)")
            .at("plot.json"));
    const auto load = [&](const std::string& npcs, json::diagnostics& problems) {
        files.put("a.json", R"({"level": )" +
                                hall_with(R"("player": {"at": "P"}, "npcs": [{"name": "boss", "at": "B"}])") +
                                R"(, "director": {"blackboard": {"delay": 0}}, "npcs": )" + npcs + "}");
        return match::load_content({.file = "a.json", .is_scenario = true}, files, problems);
    };
    json::diagnostics problems;
    const auto loaded =
        load(R"({"boss": {"health_share": 0.25, "at": [5, 0]}, "late": {"stats": {"health": 3}}})", problems);
    REQUIRE_MESSAGE(loaded, problems.text());
    match::match played(loaded);
    CHECK(played.state().actors.at(1).position == vec2{5, 0});
    played.step();
    CHECK(played.state().actors.at(1).health == 25);
    CHECK(played.state().actors.at(2).health == 3);
    CHECK_FALSE(load(R"([{"name": "bos", "facing": 90}])", problems));
    CHECK(problems.all().back().fix == R"(did you mean "boss"?)");
}

TEST_CASE("a tree that nobody runs need not agree with those that run") {
    CHECK(tests::problems_of_level(
              R"({"map": ["P.G"], "player": {"at": "P"}, "npcs": [{"at": "G", "tree": "own.json"}]})",
              {{"own.json", R"({"semaphores": {"attack": {"permits": 5, "scope": "group"}}, "root":
                                       {"type": "semaphore", "resource": "attack", "child": {"type": "wait", "seconds": 1}}})"}})
              .empty());
}

TEST_CASE("the shipped director wins at the exit only with every objective, and marks each") {
    played_level corridor(
        R"({"map": ["$P>.$"], "player": {"at": "P", "script": [{"walk": [4, 0]}, {"walk": [0, 0]}, {"walk": [2, 0]}]}})");
    CHECK_FALSE(corridor.run(2.4).played.over());
    CHECK(corridor.count(R"({"event": "checkpoint"})") == 2);
    CHECK(corridor.run(1).played.outcome() == world::outcome::won);
}
