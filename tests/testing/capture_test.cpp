#include "game/level/angles.hpp"
#include "game/match/session.hpp"
#include "game/testing/capture.hpp"
#include "game/testing/scenario/scenario.hpp"
#include "game/world/state_visit.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/testing/stage.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using namespace vigil::tests;

namespace {

void check_plays_the_same(const match::session& played, const std::filesystem::path& file) {
    json::diagnostics problems;
    const auto saved = testing::load_scenario(file, json::disk(), problems);
    INFO(problems.text());
    REQUIRE(saved);
    match::match again(saved->content, saved->first_seed);
    while (again.now() < saved->ticks && !again.over()) {
        again.step();
    }
    CHECK(again.now() == played.now());
    CHECK(world::path_to_difference(again.state(), played.current().state()) == "");
    CHECK(testing::run_suite(std::vector{file}).tests.front().passed());
}

} // namespace

TEST_CASE("play that is saved as a scenario goes exactly the same way, and passes") {
    const scratch_folder folder;
    match::session played(match::load_content("demo"), {.seed = 5, .watch_files = false});
    for (int tick = 0; tick < 701; ++tick) {
        const vec2 direction = direction_of(static_cast<float>(tick) / 90);
        level::player_input input{.pace = tick < 300 ? level::gait::run : level::gait::sneak,
                                  .pressed = tick == 100 ? level::button::shoot : level::button::none};
        input.set_move(direction);
        input.set_aim(direction * 3);
        played.set_input(input);
        played.step();
    }
    const auto file = testing::save_as_scenario(played, folder.path());
    CHECK(read_text(file).find(R"("level": "demo")") != std::string::npos);
    check_plays_the_same(played, file);
    CHECK(testing::save_as_scenario(played, folder.path()) != file);
}

TEST_CASE("what a level's script did before a person took over is saved too") {
    const stage shop;
    match::session played(match::load_content((shop.folder.path() / "shop.json").string()),
                          {.watch_files = false});
    CHECK_THROWS(testing::save_as_scenario(played, shop.folder.path()));
    for (int tick = 0; tick < 200; ++tick) {
        if (tick == 130) {
            played.set_input(level::player_input{.move_x = 100});
        }
        played.step();
    }
    check_plays_the_same(played, testing::save_as_scenario(played, shop.folder.path() / "saved"));
}

TEST_CASE("a shipped level is saved by its name, though the user has a level of that name") {
    match::session played(match::load_content("demo"), {.watch_files = false});
    played.step();
    const data_folder data;
    data.write("vigil/levels/demo.json", "{}");
    const auto file = testing::save_as_scenario(played);
    CHECK(file == data.path() / "vigil/scenarios/demo.scenario.json");
    CHECK(read_text(file).find(R"("level": "demo")") != std::string::npos);
}

TEST_CASE("what is saved passes after an edit that is not on disk, and with the largest seed") {
    const stage shop;
    const auto level = shop.folder.path() / "shop.json";
    match::session played(match::load_content(level.string()), {.seed = UINT64_MAX, .watch_files = false});
    REQUIRE(played.edit_file(shop.folder.path() / "worker.json", R"({"blackboard": {"x": 0}, "root":
        {"type": "reactive_selector", "children": [
          {"type": "sequence", "children": [{"type": "set", "key": "x", "value": 1}, {"type": "condition", "when": false}]},
          {"type": "move_to", "to": [6, 4]}]}})"));
    played.restart();
    std::filesystem::remove(level);
    for (int tick = 0; tick < 100; ++tick) {
        played.step();
    }
    const auto file = testing::save_as_scenario(played, shop.folder.path() / "saved");
    check_plays_the_same(played, file);
    CHECK(read_text(file).find("restarting") != std::string::npos);
}

TEST_CASE("a replay is saved in the folder that is given, with the files that were recorded") {
    const scratch_folder elsewhere;
    std::filesystem::path strangers_folder;
    {
        const stage shop;
        strangers_folder = shop.folder.path();
        testing::run_suite(std::vector{shop.write(R"({"event": "alarm", "by": 2})")},
                           {.recordings = elsewhere.path()});
    }
    match::session played(match::read_recording(elsewhere.path() / "stage.seed-1.vigil").matches.front(),
                          {.watch_files = false});
    REQUIRE(played.failures().size() == 1);
    CHECK(played.failures()[0].expected == R"(expect[0] {"event":"alarm","by":2})");
    CHECK(played.failures()[0].when == 120);
    played.seek(200);
    const auto file = testing::save_as_scenario(played, elsewhere.path());
    CHECK(file.parent_path() == elsewhere.path());
    CHECK_FALSE(std::filesystem::exists(strangers_folder));
    check_plays_the_same(played, file);
}
