#include "tests/match/playing.hpp"

#include <vigil/json/parse.hpp>

#include <doctest/doctest.h>

namespace vigil::tests {
namespace {

/// Two rooms with a door between. Whoever is in `npcs` does nothing.
struct scripted {
    explicit scripted(const std::string& script, const std::string& npcs = "", const std::string& stats = "")
        : played(load(script, npcs, stats)) {}

    match::shared_content load(const std::string& script, const std::string& npcs, const std::string& stats) {
        folder.write("still.json", R"({"root": {"type": "idle"}})");
        const std::string text = R"({"map": ["############",
                                             "#.....#....#",
                                             "#.###.+....#",
                                             "#...#.#...!#",
                                             "############"],
            "player": {"at": [1, 3], "stats": {)" +
                                 stats + R"(}, "script": [)" + script + R"(]}, "npcs": [)" + npcs + "]}";
        return match::load_content(folder.write("rooms.json", text).string());
    }

    /// Returns the lines of the log.
    json::array run(double seconds) {
        json::array lines;
        for (world::tick left = world::to_ticks(seconds); left > 0; --left) {
            played.step();
            for (const world::event& each : played.events()) {
                lines.push_back(match::event_line(played.state(), each));
            }
        }
        return lines;
    }

    vec2 at() const { return played.state().player().position; }

    scratch_folder folder;
    match::match played;
};

json::array lines_of(json::array lines, std::string_view event) {
    std::erase_if(lines, [&](const json::value& line) { return line["event"].string() != event; });
    return lines;
}

TEST_CASE(
    "a walk finds its own way round walls and through a door, and then the player is still and silent") {
    scripted game(R"({"walk": [9, 1]})");
    CHECK(lines_of(game.run(6), "door_opened").size() == 1);
    CHECK(distance(game.at(), {9, 1}) < 0.05F);
    const vec2 stopped = game.at();
    CHECK(game.run(3).empty());
    CHECK(game.at() == stopped);
}

TEST_CASE("with no script the player is still and silent") {
    scripted game("");
    CHECK(game.run(2).empty());
    CHECK(game.at() == vec2{1, 3});
}

TEST_CASE("each gait goes at its stat's speed, and only sneaking is silent") {
    for (const auto& [gait, speed] : {std::pair{"sneak", 0.5}, {"walk", 1.0}, {"run", 1.5}}) {
        const std::string name = gait;
        CAPTURE(name);
        scripted game("{\"" + name + R"(": [3, 3]})", "",
                      R"("sneak_speed": 0.5, "speed": 1, "chase_speed": 1.5)");
        CHECK(lines_of(game.run(1), "noise").empty() == (name == "sneak"));
        CHECK(game.at().x == doctest::Approx(1 + speed).epsilon(0.001));
    }
}

TEST_CASE("a script arrives at any speed") {
    for (const std::string speed : {"0.1", "7", "30", "100"}) {
        CAPTURE(speed);
        const bool slow = speed == "0.1";
        scripted game(slow ? R"({"run": [2, 3]})" : R"({"run": [9, 1]})", "", "\"chase_speed\": " + speed);
        game.run(slow ? 11 : 3);
        CHECK(distance(game.at(), slow ? vec2{2, 3} : vec2{9, 1}) < 0.05F);
    }
}

TEST_CASE("waiting and crouching last exactly as long as they say") {
    scripted game(R"({"wait": 1}, {"crouch": 0.5}, {"walk": [3, 3]})");
    game.run(1);
    CHECK(game.played.state().player().pace == level::gait::walk);
    game.run(0.5);
    CHECK(game.played.state().player().pace == level::gait::sneak);
    CHECK(game.at() == vec2{1, 3});
    game.played.step();
    CHECK(game.at().x > 1);
}

TEST_CASE("a walk to where somebody stands ends beside them, and the script goes on") {
    scripted game(R"({"walk": [3, 3]}, {"walk": [1, 1]})", R"({"at": [3, 3], "tree": "still.json"})");
    game.run(4);
    CHECK(distance(game.at(), {1, 1}) < 0.05F);
}

TEST_CASE("each action of a script happens once, in order, when the player is free") {
    scripted game(R"({"face": [1, 1]}, {"throw": [1, 1]}, {"flashbang": [1, 1]}, {"attack": [2, 3]},
                     {"shoot": [2, 3]}, {"shoot": [1, 1]}, {"reload": true}, {"walk": [9, 3]}, {"use": [10, 3]})",
                  R"({"at": [2, 3], "facing": 180, "tree": "still.json"})",
                  R"("flashbangs": 1, "ammo": 1, "spare_ammo": 9, "magazine": 2)");
    std::string done;
    for (const json::value& line : game.run(16)) {
        const std::string& event = line["event"].string();
        if (event != "noise" && event != "flash" &&
            (line["who"] == "player" || event == "hit" || event == "death")) {
            done += event + " ";
        }
    }
    CHECK(done == "throw throw wind_up attack hit attack hit death reload attack impact reload "
                  "door_opened alarm_disabled ");
}

TEST_CASE("a raw input is held for its ticks") {
    scripted game(R"({"input": {"move": [1, 0]}, "ticks": 20})");
    game.run(1);
    CHECK(game.at().x == doctest::Approx(2).epsilon(0.001));
}

} // namespace
} // namespace vigil::tests
