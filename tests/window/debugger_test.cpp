#include "tests/support/program.hpp"
#include "tests/window/game_window.hpp"

#include <doctest/doctest.h>

#include <csignal>

using namespace vigil;
using namespace vigil::tests;

namespace {

/// Neither guard moves or can see the player, and the overlay starts on the nearer one.
constexpr std::string_view two_posts = R"({
  "map": ["##########", "#........#", "#........#", "##########", "#........#", "##########"],
  "player": {"at": [1, 4]},
  "npcs": [{"name": "near", "at": [2, 2], "tree": "tree.json"}, {"name": "far", "at": [7, 1], "tree": "tree.json"}]
})";

/// Stroll starts once in every two seconds, so a breakpoint on it is hit however late it is set.
constexpr std::string_view resting_tree = R"({"root": {"type": "sequence", "children": [
  {"type": "wait", "name": "Rest", "seconds": 1},
  {"type": "wait", "name": "Stroll", "seconds": 1}]}})";

struct debugged_game {
    scratch_folder files;
    std::filesystem::path tree = files.write("tree.json", resting_tree);
    game_window game{{"play", files.write("posts.json", two_posts), "--mute"}};
};

} // namespace

TEST_CASE(
    "keys and clicks toggle the overlay, select a guard, stop at a breakpoint, rewind and reload a tree") {
    debugged_game debugged;
    game_window& game = debugged.game;
    game.key("F1");
    game.wait_for_log("overlay: shown, near in ");
    game.click(game.pixel_of({7, 1}));
    game.wait_for_log("overlay: shown, far in ");

    game.click("sign Stroll");
    const std::string stop = game.wait_for_log("far in Stroll, breakpoint at tick ");
    const int tick = std::stoi(stop.substr(stop.find("tick ") + 5));
    game.key("F6");
    game.wait_for_log("far in Rest, paused at tick " + std::to_string(tick - 1) + ",");
    game.drag(game.pixel_in("history"), game.pixel_in("history", {-0.1F, 0.5F}));
    game.wait_for_log("paused at tick 0,");

    debugged.files.write("tree.json", R"({"root": {"type": "sequence", "children": [)");
    game.wait_for_log("reloads: 0, files have errors");
    // As editors save that keep the old file until the new one is whole.
    std::filesystem::rename(
        debugged.files.write("tree.new", R"({"root": {"type": "idle", "name": "Sleep"}})"), debugged.tree);
    game.wait_for_log("reloads: 1");
    game.key("F7");
    game.wait_for_log("overlay: shown, far in Sleep, paused at tick 1, reloads: 1");

    game.key("F1");
    game.wait_for_log("overlay: hidden");
}

TEST_CASE("a tree is edited, undone and saved in the window, and F9 saves a scenario that passes") {
    debugged_game debugged;
    game_window& game = debugged.game;
    const std::filesystem::path data = game.folder() / "vigil";
    game.key("F9");
    REQUIRE(std::filesystem::exists(data / "scenarios"));
    const program_result tested = run_vigil({"test", data / "scenarios"});
    CHECK_MESSAGE(tested.status == 0, (tested.out + tested.err));

    game.key("F1");
    game.click("node Stroll");
    game.click("Edit");
    game.key("Delete");
    game.wait_for_log("reloads: 1");
    game.key("ctrl+z");
    game.wait_for_log("reloads: 2");
    game.key("ctrl+y");
    game.wait_for_log("reloads: 3");
    CHECK(read_text(debugged.tree) == resting_tree);
    game.key("ctrl+s");
    CHECK(read_text(debugged.tree).find("Rest") != std::string::npos);
    CHECK(read_text(debugged.tree).find("Stroll") == std::string::npos);

    game.key("ctrl+z");
    game.signal(SIGINT);
    game.wait_for_exit();
    CHECK(read_text(data / "trees/posts-edited/tree.json").find("Stroll") != std::string::npos);
}
