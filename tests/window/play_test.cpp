#include "tests/support/program.hpp"
#include "tests/window/game_window.hpp"

#include <vigil/json/parse.hpp>

#include <doctest/doctest.h>

#include <csignal>
#include <sstream>

using namespace vigil;
using namespace vigil::tests;

namespace {

/// Two steps right is the objective and four the exit; to the left, round a corner, stands a deadly guard.
constexpr std::string_view corridor = R"({
  "name": "Corridor 回廊",
  "map": ["############",
          "#......$.>.#",
          "#.##########",
          "#.##########",
          "############"],
  "player": {"at": [5, 1]},
  "npcs": [{"name": "brute", "at": [1, 3], "facing": 270, "stats": {"damage": 1000, "hearing": 0}}]
})";

/// The width and height in a PNG file's header.
vec2 picture_size(const std::filesystem::path& file) {
    const std::string bytes = read_text(file);
    REQUIRE(bytes.substr(1, 3) == "PNG");
    const auto number = [&](std::size_t at) {
        return static_cast<float>(static_cast<unsigned char>(bytes[at + 2]) * 256 +
                                  static_cast<unsigned char>(bytes[at + 3]));
    };
    return {number(16), number(20)};
}

struct corridor_game {
    bool has_event(std::string_view text) const {
        return run_vigil({"replay", recording, "--headless"}).out.find(text) != std::string::npos;
    }

    scratch_folder files;
    std::filesystem::path recording = files.path() / "run.vigil";
    game_window game{
        {"play", files.write("corridor.json", corridor), "--size", "640x360", "--record", recording}};
};

} // namespace

TEST_CASE_FIXTURE(corridor_game, "a level is won, restarted and lost with real keys") {
    game.key_down("d");
    game.wait_for_log("screen: won");
    game.key_up("d");
    game.key("Return");
    game.wait_for_log("started Corridor 回廊");
    game.key_down("Left");
    game.wait_for_log("screen: lost");
    game.key_up("Left");
    game.key("Up");
    game.key("Return");
    CHECK(game.wait_for_exit() == 0);
    CHECK(has_event(R"("outcome":"lost")"));
}

TEST_CASE_FIXTURE(corridor_game,
                  "a key tapped during a stall counts, and closing the window finishes the recording") {
    game.signal(SIGSTOP);
    game.xdotool({"key", "q"});
    game.signal(SIGCONT);
    game.wait_until([&] { return has_event(R"("event":"throw")"); }, "the throw");
    game.request_close();
    CHECK(game.wait_for_exit() == 0);
    CHECK(run_vigil({"replay", recording, "--headless"}).err.empty());
}

TEST_CASE_FIXTURE(corridor_game,
                  "Ctrl-C keeps the recording to its last tick, even with the window minimised") {
    game.key_down("d");
    game.wait_for_log("screen: won");
    game.xdotool({"keyup", "d", "windowunmap", "--sync", game.window_id()});
    game.signal(SIGINT);
    CHECK(game.wait_for_exit() == 128 + SIGINT);
    CHECK(has_event(R"("outcome":"won")"));
}

TEST_CASE_FIXTURE(corridor_game, "losing the display keeps the recording to its last tick") {
    game.key_down("d");
    game.wait_for_log("screen: won");
    game.xdotool({"windowkill", game.window_id()});
    CHECK(game.wait_for_exit() == 2);
    CHECK(game.log().find("the display was lost") != std::string::npos);
    CHECK(has_event(R"("outcome":"won")"));
    CHECK(run_vigil({"replay", recording, "--headless"}).err.empty());
}

TEST_CASE_FIXTURE(corridor_game, "losing the window pauses a person's game and lets go of the keys") {
    game.key("w");
    game.key_down("s");
    game.xdotool({"windowunmap", "--sync", game.window_id()});
    game.wait_for_log("screen: paused");
    game.xdotool(
        {"keyup", "s", "windowmap", "--sync", game.window_id(), "windowfocus", "--sync", game.window_id()});
    game.key("Escape");
    game.wait_for_log("screen: playing");
    game.key_down("d");
    game.wait_for_log("screen: won");
}

TEST_CASE_FIXTURE(corridor_game, "the window can be resized and muted, and the menu opens another level") {
    game.xdotool({"windowsize", "--sync", game.window_id(), "800", "500"});
    game.key("m");
    game.wait_for_log("sound: off");
    CHECK(picture_size(game.screenshot()) == vec2{800, 500});
    for (const char* key : {"Escape", "Down", "Down", "Return"}) {
        game.key(key);
    }
    game.wait_for_log("screen: levels");
    game.click("level demo");
    game.wait_for_log("started ");
    CHECK(game.xdotool({"getwindowname", game.window_id()}).find("Corridor") == std::string::npos);
}

TEST_CASE_FIXTURE(corridor_game, "a switch that is held down acts once") {
    game.key_down("m");
    game.wait_for_log("sound: off");
    // The X server repeats a key well within this time.
    for (int growth = 0; growth < 3; ++growth) {
        game.wait_until([&, size = file_size(recording)] { return file_size(recording) > size; },
                        "a second to pass");
    }
    game.key_up("m");
    CHECK(game.log().find("sound: on") == std::string::npos);
}

TEST_CASE("keys go by their place on French and Russian keyboards") {
    for (const char* layout : {"fr", "ru"}) {
        corridor_game corridor;
        corridor.game.use_layout(layout);
        // These are X's numbers for the keys that a US keyboard calls A and D.
        corridor.game.key("38");
        corridor.game.key_down("40");
        corridor.game.wait_for_log("screen: won");
        CHECK_FALSE(corridor.has_event(R"("event":"throw")"));
    }
}

TEST_CASE_FIXTURE(corridor_game, "one press of the restart key only offers to restart") {
    game.key("BackSpace");
    game.wait_for_log("screen: paused");
    CHECK(game.log().find("started Corridor") == std::string::npos);
    game.key("BackSpace");
    game.wait_for_log("started Corridor");
}

TEST_CASE_FIXTURE(corridor_game, "a control is rebound from the pause screen, and kept") {
    for (const char* key : {"Escape", "Down", "Down", "Down", "Return", "Down", "Down", "Down", "Return", "l",
                            "Escape", "Escape"}) {
        game.key(key);
    }
    game.key_down("l");
    game.wait_for_log("screen: won");
    CHECK(json::parse_or_throw(read_text(game.folder() / "vigil/controls.json")) ==
          json::parse_or_throw(R"({"right": ["L"]})"));
}

TEST_CASE_FIXTURE(corridor_game, "the map opens, the difficulty is kept, and so is a win on it") {
    game.key("Tab");
    game.wait_for_log("screen: map");
    for (const char* key : {"Tab", "Escape", "Up", "Up", "Right", "Up", "Left", "Escape"}) {
        game.key(key);
    }
    CHECK(json::parse_or_throw(read_text(game.folder() / "vigil/settings.json")) ==
          json::parse_or_throw(R"({"format": 1, "volume": 70, "difficulty": "hard"})"));
    game.key_down("d");
    game.wait_for_log("screen: won");
    const json::value results = json::parse_or_throw(read_text(game.folder() / "vigil/results.json"));
    CHECK(results["best"].items().at(0)["difficulty"] == "hard");
}

TEST_CASE("with no sound device the game plays on, and says nothing of it") {
    const scratch_folder files;
    game_window game({"play", files.write("corridor.json", corridor), "--size", "320x240"}, {640, 480},
                     "none");
    game.key_down("d");
    game.wait_for_log("screen: won");
    game.request_close();
    CHECK(game.wait_for_exit() == 0);
    std::istringstream lines(game.log());
    for (std::string line; std::getline(lines, line);) {
        CHECK_MESSAGE((line.starts_with("debug: ") || line.starts_with("trace: ")), line);
    }
}

TEST_CASE("a screenshot has the size asked for, and shows the same moment each time") {
    const scratch_folder files;
    const auto take = [&](const std::string& name, const std::string& seconds) {
        const auto file = files.path() / name;
        const auto result = run_program({"xvfb-run", "-a", vigil_program(), "play", "--screenshot", file,
                                         "--at", seconds, "--size", "500x300"});
        REQUIRE_MESSAGE(result.status == 0, result.err);
        CHECK(picture_size(file) == vec2{500, 300});
        return read_text(file);
    };
    const std::string first = take("first.png", "2");
    CHECK((take("again.png", "2") == first));
    CHECK((take("later.png", "4") != first));
}

TEST_CASE("with no display, play points to sim") {
    const auto result = run_program({"env", "-u", "DISPLAY", vigil_program(), "play"});
    CHECK(result.status == 2);
    CHECK(result.err.find("vigil sim") != std::string::npos);
}

TEST_CASE("a bad level or size is reported before any window opens") {
    const scratch_folder files;
    const auto level = run_program(
        {"env", "-u", "DISPLAY", vigil_program(), "play", files.write("bad.json", R"({"mpa": []})")});
    CHECK(level.status == 2);
    CHECK(level.err.find("mpa") != std::string::npos);
    const auto size = run_program({"env", "-u", "DISPLAY", vigil_program(), "play", "--size", "big"});
    CHECK(size.status == 2);
    CHECK(size.err.find("--size big") != std::string::npos);
}
