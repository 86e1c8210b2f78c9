#include "game/level/shipped.hpp"
#include "game/match/results/profile.hpp"
#include "tests/match/playing.hpp"
#include "tests/support/written_level.hpp"

#include <doctest/doctest.h>

namespace vigil::tests {
namespace {

using match::difficulty;
using match::rank;

/// The objective is two steps right of the player, and the exit four. The guard stands round a corner.
match::shared_content scored_corridor(const std::string& guard = R"("at": [1, 3], "facing": 270)") {
    return load_written_level(
        R"({"map": ["############", "#......$.>.#", "#.##########", "#.##########", "############"],
                                  "player": {"at": [5, 1]}, "npcs": [{)" +
        guard + "}]}");
}

/// Stops early when the match ends.
void walk_for(match::session& game, float direction, double seconds) {
    level::player_input input;
    input.set_move({direction, 0});
    for (world::tick done = 0; done < world::to_ticks(seconds); ++done) {
        game.set_input(input);
        game.step();
    }
}

TEST_CASE("a rank falls with each sighting, alarm and victim, and beats a better time") {
    CHECK(match::rank_of({}) == rank::ghost);
    CHECK(match::rank_of({.felled = 1}) == rank::shadow);
    CHECK(match::rank_of({.spotted = 1}) == rank::shadow);
    CHECK(match::rank_of({.alarms = 1}) == rank::prowler);
    CHECK(match::rank_of({.spotted = 4}) == rank::prowler);
    CHECK(match::rank_of({.spotted = 3, .alarms = 1}) == rank::brawler);
    CHECK(match::is_better({.seconds = 90}, {.seconds = 20, .spotted = 1}));
    CHECK(match::is_better({.seconds = 19}, {.seconds = 20}));
    CHECK_FALSE(match::is_better({.seconds = 20}, {.seconds = 20}));
}

TEST_CASE("a long fight is one sighting, and a rewind takes it back but ends a fair game") {
    match::session game(scored_corridor(R"("at": [2, 1], "stats": {"damage": 1})"));
    match::score_keeper score(game);
    walk_for(game, 0, 8);
    CHECK(score.so_far().spotted == 1);
    game.seek(5);
    CHECK(score.so_far().spotted == 0);
    game.seek(game.last_tick());
    CHECK(score.so_far().spotted == 1);
    CHECK(score.is_fair());
    game.seek(5);
    game.take_control();
    CHECK(score.so_far().spotted == 0);
    CHECK_FALSE(score.is_fair());
    game.restart();
    walk_for(game, 0, 0.1);
    CHECK(score.is_fair());
    game.apply(match::set_invisible{});
    CHECK_FALSE(score.is_fair());
}

TEST_CASE("difficulty scales the player's wounds and replays exactly, and normal changes nothing") {
    const scratch_folder folder;
    const auto first_wound = [&](std::optional<difficulty> chosen) {
        match::session game(scored_corridor(R"("at": [3, 1])"), {.record = folder.path() / "run.vigil"});
        match::score_keeper score(game);
        while (game.current().state().player().health == 100 && game.now() < 600) {
            if (chosen) {
                score.play_on(*chosen);
            }
            walk_for(game, 0, 0.1);
        }
        CHECK(score.so_far().played_on == chosen.value_or(difficulty::normal));
        return std::pair{100 - game.current().state().player().health, game.current().hash()};
    };
    const auto as_written = first_wound(std::nullopt);
    CHECK(first_wound(difficulty::normal) == as_written);
    CHECK(first_wound(difficulty::easy).first == as_written.first / 2);
    const auto hard = first_wound(difficulty::hard);
    CHECK(hard.first == as_written.first * 1.5F);
    match::session replay(std::move(match::read_recording(folder.path() / "run.vigil").matches.back()));
    replay.seek(replay.last_tick());
    CHECK(replay.current().hash() == hard.second);
}

TEST_CASE("a match counts as played on the easiest difficulty that it had") {
    match::session game(scored_corridor());
    match::score_keeper score(game);
    walk_for(game, 0, 0.1);
    score.play_on(difficulty::hard);
    CHECK(score.so_far().played_on == difficulty::normal);
    walk_for(game, 0, 0.1);
    score.play_on(difficulty::easy);
    walk_for(game, 0, 0.1);
    score.play_on(difficulty::hard);
    CHECK(score.so_far().played_on == difficulty::easy);
}

TEST_CASE("a loser goes back to the moment of the theft, and can still win fairly") {
    match::session game(
        scored_corridor(R"("at": [1, 3], "facing": 270, "stats": {"damage": 1000, "hearing": 0})"));
    match::score_keeper score(game);
    CHECK_FALSE(score.go_back_to_checkpoint());
    walk_for(game, 1, 0.7);
    walk_for(game, -1, 10);
    REQUIRE(game.current().outcome() == world::outcome::lost);
    CHECK(score.so_far().spotted == 1);
    REQUIRE(score.go_back_to_checkpoint());
    CHECK(objectives_left(game.current().state()) == 0);
    walk_for(game, 1, 3);
    CHECK(game.current().outcome() == world::outcome::won);
    CHECK(match::rank_of(score.so_far()) == rank::ghost);
    CHECK(score.is_fair());
}

TEST_CASE("the best win is kept for each level and difficulty") {
    const scratch_folder folder;
    const auto file = folder.path() / "vigil/results.json";
    const auto demo = level::shipped_folder("levels") / "demo.json";
    const match::score first{.seconds = 50.25, .spotted = 1};
    const match::score stealthy{.seconds = 80};
    CHECK_FALSE(match::add_result(file, demo, first));
    CHECK(match::add_result(file, demo, {.seconds = 10, .alarms = 2}) == first);
    CHECK(match::add_result(file, demo, stealthy) == first);
    CHECK_FALSE(match::add_result(file, demo, {.seconds = 5, .played_on = difficulty::easy}));
    CHECK_FALSE(match::add_result(file, folder.write("été/demo.json", "{}"), first));
    const match::best_results kept = match::load_results(file);
    CHECK(kept.size() == 3);
    CHECK(kept.at({"demo.json", difficulty::normal}) == stealthy);
}

TEST_CASE("settings are kept, and a file with a mistake is reported and left alone") {
    const scratch_folder folder;
    const auto file = folder.path() / "settings.json";
    CHECK(match::load_settings(file) == match::settings{});
    match::save_settings(file, {30, difficulty::easy});
    CHECK(match::load_settings(file) == match::settings{30, difficulty::easy});

    constexpr std::string_view mistaken = R"({"dificulty": "hard"})";
    folder.write("settings.json", mistaken);
    CHECK_THROWS_WITH(match::load_settings(file), doctest::Contains(R"(did you mean "difficulty"?)"));
    CHECK_THROWS_AS(match::save_settings(file, {}), json::load_error);
    CHECK_THROWS_AS(match::add_result(file, "level.json", {}), json::load_error);
    CHECK(read_text(file) == mistaken);
}

TEST_CASE("the settings and results of 0.2.0 open") {
    CHECK(match::load_settings("tests/formats/profile/1/settings.json") ==
          match::settings{40, difficulty::hard});
    CHECK(match::load_results("tests/formats/profile/1/results.json").at({"demo.json", difficulty::easy}) ==
          match::score{61.5, 2, 1, 3, difficulty::easy});
}

} // namespace
} // namespace vigil::tests
