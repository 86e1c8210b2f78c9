#include "tests/support/program.hpp"
#include "tests/window/game_window.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::tests;

namespace {

/// Bruno starts with his back to the player, and turns at the end of his first leg.
constexpr std::string_view brunos_hall = R"({
  "map": ["##########", "#........#", "#........#", "#........#", "##########"],
  "player": {"at": [2, 2], "stats": {"health": 100000}},
  "npcs": [{"name": "bruno", "at": [5, 2], "facing": 0, "tree": "still.json", "patrol": [[7, 2], [4, 2]]}]
})";

/// A small window is quicker to draw in software.
constexpr vec2 small_screen{960, 540};

} // namespace

TEST_CASE(
    "a patrol, chase and attack tree is built from nothing with clicks and keys, given to an NPC, and runs") {
    const scratch_folder files;
    files.write("still.json", R"({"root": {"type": "idle"}})");
    const auto level = files.write("corridor.json", brunos_hall);
    game_window game({"play", level, "--mute", "--select", "bruno", "--size", "960x540"}, small_screen);
    const auto add = [&](const std::string& type) {
        game.key("Return");
        game.enter(type);
    };
    const auto fill = [&](const std::string& field, const std::string& text) {
        game.click("field " + field);
        game.enter(text);
    };
    game.key("F5");
    game.click("New");
    game.click("Create");

    game.drag("reactive_selector", "node idle", 0.5F);
    add("conditional");
    game.enter("alert");
    fill("name", "Chase");
    add("move_to");
    fill("to", "last_known");

    game.click("node reactive_selector");
    add("sequence");
    fill("name", "Patrol");
    add("move_to");
    fill("to", "waypoint");
    add("next_way");

    game.click("node reactive_selector", mouse_button::right);
    game.click("Add inside");
    game.enter("conditional");
    game.enter("distance_to_player < 1.3");
    fill("name", "Attack");
    add("winds blow");
    game.drag("node Attack", "node Chase", 0.1F);
    game.key("ctrl+s");
    game.click("Done");

    game.key("F5");
    for (const char* branch : {"Patrol", "Chase", "Attack"}) {
        game.wait_for_log(std::string("overlay: shown, bruno in ") + branch);
    }
    game.request_close();
    CHECK(game.wait_for_exit() == 0);
    CHECK(json::parse_or_throw(read_text(level))["npcs"].items()[0]["tree"].string() == "bruno.json");
    CHECK(run_vigil({"sim", level, "--seconds", "15"}).out.find(R"("event":"hit")") != std::string::npos);
}

TEST_CASE("vigil edit starts a new file, and asks about it before it closes") {
    const scratch_folder files;
    const auto file = files.path() / "nap.json";
    game_window editor({"edit", file, "--size", "960x540"}, small_screen);
    editor.key("Return");
    editor.enter("wait");
    editor.enter("2");
    editor.request_close();
    editor.pixel_in("Discard");
    CHECK_FALSE(std::filesystem::exists(file));
    editor.click("Save");
    CHECK(editor.wait_for_exit() == 0);
    CHECK(json::to_compact(json::parse_or_throw(read_text(file))) ==
          R"({"root":{"type":"wait","seconds":2}})");
}

TEST_CASE("vigil edit asks about what is being typed before it closes") {
    const scratch_folder files;
    const auto file = files.write("nap.json", R"({"root": {"type": "idle"}})");
    game_window editor({"edit", file, "--size", "960x540"}, small_screen);
    editor.click("field name");
    editor.type("nap");
    editor.request_close();
    editor.pixel_in("Discard");
    editor.click("Save");
    CHECK(editor.wait_for_exit() == 0);
    CHECK(json::parse_or_throw(read_text(file))["root"]["name"] == "nap");
}

TEST_CASE("the tree editor and the level editor keep each other's edits to the level") {
    const scratch_folder files;
    files.write("still.json", R"({"root": {"type": "idle"}})");
    const auto level = files.write("corridor.json", brunos_hall);
    game_window game({"play", level, "--mute", "--select", "bruno", "--size", "960x540"}, small_screen);
    const auto give_new_tree = [&] {
        game.click("New");
        game.click("Create");
        game.click("Done");
    };
    const auto set_caption = [&](const std::string& caption) {
        game.key("F2");
        game.click("field Caption");
        game.enter(caption);
    };
    const auto expect_saved = [&](const std::string& caption) {
        game.key("ctrl+s");
        game.wait_until([&] { return json::parse_or_throw(read_text(level))["caption"].string() == caption; },
                        "the level to be saved");
        CHECK(json::parse_or_throw(read_text(level))["npcs"].items()[0]["tree"].string() == "bruno.json");
        CHECK(run_vigil({"check", level}).status == 0);
    };
    SUBCASE("the tree first") {
        give_new_tree();
        set_caption("one");
        expect_saved("one");
        game.key("F2");
        game.click("Edit");
        expect_saved("one");
    }
    SUBCASE("the level first") {
        set_caption("one");
        game.key("F2");
        give_new_tree();
        game.click("Edit");
        expect_saved("one");
        set_caption("two");
        expect_saved("two");
    }
    game.request_close();
    CHECK(game.wait_for_exit() == 0);
}

TEST_CASE("trees made in the replay of a level with a relative path are saved to one copy, which loads") {
    const scratch_folder files;
    files.write("part.json", R"({"root": {"type": "idle"}})");
    files.write("still.json", R"({"root": {"type": "sequence", "name": "Top", "children": [
        {"type": "subtree", "file": "part.json"}]}})");
    const auto level = std::filesystem::relative(files.write("corridor.json", brunos_hall));
    const auto recording = files.path() / "run.vigil";
    REQUIRE(run_vigil({"sim", level, "--seconds", "1", "--record", recording}).status == 0);
    game_window game({"replay", recording, "--mute", "--select", "bruno", "--size", "960x540"}, small_screen);
    const auto copy = game.folder() / "vigil/levels/corridor-edited.json";
    const auto expect_saved = [&](const std::string& tree) {
        game.key("ctrl+s");
        game.pixel_in("status Saved as the level corridor-edited,");
        CHECK(std::filesystem::exists(game.folder() / "vigil/trees/corridor-edited" / tree));
        CHECK(run_vigil({"check", copy}).status == 0);
    };
    game.click("Edit");
    game.click("node Top", mouse_button::right);
    game.click("Extract a subtree");
    game.click("Extract");
    expect_saved("top.json");
    game.click("Done");
    game.click("New");
    game.click("Create");
    expect_saved("bruno.json");
    CHECK(has(read_text(copy), "corridor-edited/bruno.json"));

    game.click("inverter");
    game.key("ctrl+s");
    game.click("Cancel");
    CHECK(run_vigil({"check", copy}).status == 0);

    // F2 leaves the replay, and later edits are to a copy.
    game.key("F2");
    game.click("Discard");
    game.key("F2");
    game.click("Edit");
    game.click("field name");
    game.enter("Mine");
    game.key("ctrl+s");
    game.request_close();
    CHECK(game.wait_for_exit() == 0);
    CHECK(read_text(level) == brunos_hall);
    CHECK_FALSE(std::filesystem::exists(files.path() / "bruno.json"));
}

TEST_CASE("a failed scenario's replay shows what failed, and F2 opens a copy of the recorded level") {
    const scratch_folder files;
    files.write("still.json", R"({"root": {"type": "idle"}})");
    const auto level = files.write("corridor.json", brunos_hall);
    const auto scenario = files.write(
        "hits.scenario.json",
        R"({"level": "corridor.json", "seconds": 1, "expect": [{"event": "attack", "who": "bruno"}]})");
    REQUIRE(run_vigil({"test", scenario, "--output", files.path() / "out"}).status == 1);
    files.write("corridor.json", "private");
    std::filesystem::path recording;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(files.path() / "out")) {
        recording = entry.path().extension() == ".vigil" ? entry.path() : recording;
    }
    game_window game({"replay", recording, "--mute", "--size", "960x540"}, small_screen);
    game.pixel_in("failure ");
    game.key("F2");
    game.click("bruno");
    game.key("Delete");
    game.key("ctrl+s");
    const json::value copy = json::parse_or_throw(read_text(game.folder() / "vigil/levels/hits-edited.json"));
    CHECK(copy["map"] == json::parse_or_throw(brunos_hall)["map"]);
    CHECK(copy["npcs"].items().empty());
    CHECK(read_text(level) == "private");
}
