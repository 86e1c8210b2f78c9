#include "game/match/match.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/actors/scene.hpp"
#include "game/view/hud/hud.hpp"
#include "tests/support/written_level.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using view::standing;

namespace {

/// How things stand after the player has waited in a corridor with these NPCs.
standing standing_after(double seconds, const std::string& npcs) {
    match::match played(tests::load_written_level(
        R"({"map": ["###################", "#.....#...........#", "#.....#...........#", "###################"],
            "factions": {"sheep": {"enemies": ["guards"]}},
            "player": {"at": [1, 1], "stats": {"health": 1e6}}, "npcs": [)" +
        npcs + "]}"));
    while (played.seconds() < seconds) {
        played.step();
    }
    return view::scene(played, 1).standing_of_player();
}

} // namespace

TEST_CASE("the HUD warns only of those who are after the player") {
    const std::string sheep = R"({"at": [12, 1], "faction": "sheep", "stats": {"health": 1e6, "damage": 0}})";
    CHECK(standing_after(2, sheep) == standing::no_enemies);
    CHECK(standing_after(2, R"({"at": [9, 1]})") == standing::unnoticed);
    CHECK(standing_after(2, R"({"at": [4, 1], "facing": 180})") == standing::alert);
    CHECK(standing_after(3, sheep + R"(, {"at": [9, 1]})") <= standing::on_edge);
}

TEST_CASE("a mission's caption goes in a fight or after a while, and a watched lesson's stays") {
    const auto share = [](char end, int facing, double seconds, bool person_plays) {
        match::match played(
            tests::load_written_level(R"({"caption": "Hello", "map": [".........)" + std::string(1, end) +
                                      R"("], "player": {"at": [0, 0]}, "npcs": [{"at": [5, 0], "facing": )" +
                                      std::to_string(facing) + "}]}"));
        while (played.seconds() < seconds) {
            played.step();
        }
        return view::caption_share(view::scene(played, 1), person_plays);
    };
    CHECK(share('>', 0, 2, true) == 1);
    CHECK(share('>', 180, 2, true) == 0);
    CHECK(share('>', 0, 13, true) == 0);
    CHECK(share('.', 0, 13, true) == 1);
    CHECK(share('.', 180, 2, false) == 1);
    CHECK(share('.', 180, 2, true) == 0);
}

TEST_CASE("two factions of one look differ in colour, and a tint wins") {
    const auto bandits = static_cast<level::faction_id>(2);
    CHECK(view::npc_figure({}, bandits).coat != view::npc_figure({}, level::faction_id::guards).coat);
    CHECK(view::npc_figure({.tint = 0x102030, .scale = 2}, bandits).coat == view::rgb(0x102030));
    CHECK(view::npc_figure({level::look::sheep}, bandits).coat ==
          view::npc_figure({level::look::sheep}, level::faction_id::guards).coat);
}
