#include "tests/support/played_level.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using tests::played_level;
using tests::problems_of_level;

namespace {

std::string vault_with(const std::string& rest, const std::string& things = "") {
    return R"({"map": ["#########", "#P.K.D.>#", "#########"],
               "things": [{"at": "D", "type": "door", "key": "vault", "name": "gate"})" +
           things + "], " + rest + "}";
}

bool says(const std::string& problems, std::string_view words) {
    return problems.find(words) != std::string::npos;
}

} // namespace

TEST_CASE("a locked door opens only with its key, which a body gives up") {
    played_level locked_out(
        vault_with(R"("player": {"at": [4, 1], "script": [{"use": "D"}, {"walk": [7, 1]}]},
        "npcs": [{"at": "P", "tree": "idle.json", "carries": ["vault"]}])"));
    locked_out.run(4);
    CHECK(locked_out.count(R"({"event": "locked_out", "who": "player", "key": "vault", "thing": "gate"})") ==
          1);
    CHECK(locked_out.state().player().position.x < 4.5F);

    played_level robbed(vault_with(
        R"("player": {"at": "P", "script": [{"sneak": [2, 1]}, {"attack": "K"}, {"walk": "K"}, {"walk": [7, 1]}]},
        "npcs": [{"at": "K", "tree": "idle.json", "carries": ["vault"]}])"));
    robbed.run(6);
    CHECK(robbed.count(R"({"event": "pickup", "what": "vault"})") == 1);
    CHECK(robbed.played.outcome() == world::outcome::won);
}

TEST_CASE("a key can lie on the floor, and a switch opens a door that has none") {
    played_level keyed(vault_with(R"("player": {"at": "P", "script": [{"walk": "K"}, {"walk": [7, 1]}]})",
                                  R"(, {"at": "K", "type": "key", "key": "vault"})"));
    CHECK(keyed.run(4).played.outcome() == world::outcome::won);
    played_level switched(
        R"({"map": ["PS.D.>"], "player": {"at": "P", "script": [{"use": "S"}, {"walk": [5, 0]}]},
        "things": [{"at": "D", "type": "door", "locked": true}, {"at": "S", "type": "switch", "works": "D"}]})");
    CHECK(switched.run(4).played.outcome() == world::outcome::won);
}

TEST_CASE("the key to a locked exit is traced to its carrier or to the floor, until the player has it") {
    const std::string start = R"({"map": ["P.O.K.E"], "player": {"at": "P", "script": [{"walk": "K"}]},
        "things": [{"at": "E", "type": "exit", "key": "gate"}, {"at": "O", "type": "key", "key": "other"})";
    played_level carried(start + R"(], "npcs": [{"at": "K", "tree": "idle.json", "carries": ["gate"]}]})");
    played_level lying(start + R"(, {"at": "K", "type": "key", "key": "gate"}]})");
    for (const played_level* each : {&carried, &lying}) {
        CHECK(key_to(each->state(), locked_exit(each->state())) == vec2{4, 0});
    }
    CHECK(locked_exit(lying.run(3).state()) == world::thing_id::none);
}

TEST_CASE("an NPC with the key goes through a locked door, and one without goes round") {
    const auto walk = [](const std::string& carries) {
        played_level yard(
            R"({"map": ["A.D.B#P", ".###.##", ".###.##", ".....##"], "player": {"at": "P", "carries": ["k"]},
            "things": [{"at": "D", "type": "door", "key": "k"}],
            "npcs": [{"name": "a", "at": "A", "tree": "go.json", "carries": [)" +
                carries + "]}]}",
            {{"go.json", R"({"root": {"type": "move_to", "to": [4, 0]}})"}});
        yard.run(8);
        CHECK(distance(yard.actor("a").position, {4, 0}) < 0.3F);
        return yard.count(R"({"event": "door_opened"})");
    };
    CHECK(walk(R"("k")") == 1);
    CHECK(walk("") == 0);
}

TEST_CASE("check knows who can open what") {
    const std::string player = R"("player": {"at": "P"})";
    CHECK(says(problems_of_level(vault_with(player)), "the door at [5, 1] is locked"));
    CHECK(says(problems_of_level(vault_with(player, R"(, {"at": [6, 1], "type": "key", "key": "vault"})")),
               "is locked"));
    CHECK(says(problems_of_level(vault_with(player + R"(, "npcs": [{"at": "K", "carries": ["valut"]}])")),
               R"(did you mean "valut"?)"));
    // A director may hand over a key that nobody has, but is no excuse for a slip.
    const auto directed = [&](const std::string& things) {
        return problems_of_level(vault_with(player + R"(, "director": {"tree": "plot.json"})", things),
                                 {{"plot.json", R"({"root": {"type": "idle"}})"}});
    };
    CHECK(directed("").empty());
    CHECK(says(directed(R"(, {"at": "K", "type": "key", "key": "Vault "})"), R"(did you mean "Vault "?)"));
    CHECK(problems_of_level(
              vault_with(player + R"(, "npcs": [{"at": [6, 1], "patrol": ["K"], "carries": ["vault"]}])"))
              .empty());
    CHECK(says(problems_of_level(vault_with(R"("player": {"at": "P", "carries": ["vault"]},
        "npcs": [{"name": "a", "at": "K", "patrol": [[6, 1]]}])")),
               R"(give "a" "carries": ["vault"])"));
}

TEST_CASE("a lamp lights the shadows that it can see, until its switch is thrown") {
    played_level cellar(
        R"({"map": ["PS,,,,,L,,#,,", ",,,,,,,,,,#,,"], "player": {"at": "P", "script": [{"wait": 1}, {"use": "S"}]},
        "things": [{"at": "L", "type": "lamp", "name": "lamp"}, {"at": "S", "type": "switch", "works": ["lamp"]}]})");
    CHECK_FALSE(in_shadow(cellar.state(), {4, 0}));
    CHECK(in_shadow(cellar.state(), {2, 0}));
    CHECK(in_shadow(cellar.state(), {11, 0}));
    cellar.run(2);
    CHECK(in_shadow(cellar.state(), {4, 0}));
    CHECK(cellar.count(R"({"event": "switch", "thing": "lamp", "state": "off", "who": "player"})") == 1);
    const auto lamp = cellar.state().catalogue->find("lamp");
    CHECK_FALSE(is_as_expected(cellar.state(), lamp, cellar.state()[lamp].usually_on));
}

TEST_CASE("a guard sees by lamplight") {
    const auto is_spotted = [](const std::string& on) {
        played_level cellar(
            R"({"map": ["G,,,,,,,P,L"], "player": {"at": [5, 0]}, "npcs": [{"at": "G", "tree": "idle.json"}],
            "things": [{"at": "P", "type": "lamp", "on": )" +
            on + "}]}");
        return cellar.run(3).count(R"({"event": "spotted"})") > 0;
    };
    CHECK(is_spotted("true"));
    CHECK_FALSE(is_spotted("false"));
}

TEST_CASE("light falls through a door only while it is open") {
    played_level rooms(R"({"map": [",L,+,P,"], "player": {"at": [4, 0], "script": [{"use": [3, 0]}]},
        "things": [{"at": "L", "type": "lamp"}]})");
    CHECK(in_shadow(rooms.state(), {4, 0}));
    CHECK_FALSE(in_shadow(rooms.run(0.5).state(), {4, 0}));
}

TEST_CASE("the player hides until they move") {
    played_level room(R"({"map": ["PH..."], "things": [{"at": "H", "type": "hiding_place"}],
        "player": {"at": "P", "script": [{"use": "H"}, {"wait": 1}, {"walk": [4, 0]}]}})");
    CHECK(room.run(0.9).state().player().hidden());
    CHECK_FALSE(room.run(0.5).state().player().hidden());
    CHECK(room.thing("H").user == world::actor_id::nobody);
}

TEST_CASE("the player can hide on the move, and has a moment to stop") {
    played_level room(
        R"({"map": ["PH..."], "things": [{"at": "H", "type": "hiding_place"}], "player": {"at": "P", "script": [
        {"input": {"move": [1, 0], "press": "use"}}, {"input": {"move": [1, 0]}, "ticks": 12}]}})");
    CHECK(room.run(1).state().player().hidden());
}

TEST_CASE("a body is dragged slowly, round corners, and into a hiding place") {
    played_level room(R"({"map": ["PG..", "###.", "H..."], "things": [{"at": "H", "type": "hiding_place"}],
        "npcs": [{"name": "g", "at": "G", "tree": "idle.json"}],
        "player": {"at": "P", "script": [{"attack": "G"}, {"drag": "G"}, {"run": [1, 2]}, {"use": "H"}]}})");
    for (int step = 0; step < 420; ++step) {
        room.run(1.0 / 60);
        REQUIRE(room.state().grid.land().walkable(nav::tile_of(room.actor("g").position)));
    }
    CHECK(room.time_of(R"({"event": "hide_body", "body": "g"})") > 4);
    CHECK(room.actor("g").hidden());
    CHECK_FALSE(room.state().player().hidden());
}

TEST_CASE("the player's acceleration limits how quickly they set off, and a script still arrives") {
    played_level track(R"({"map": ["P........"],
        "player": {"at": "P", "stats": {"acceleration": 2}, "script": [{"walk": [6, 0]}]}})");
    CHECK(track.run(1).state().player().position.x == doctest::Approx(1).epsilon(0.05));
    CHECK(track.run(6).state().player().position.x == doctest::Approx(6).epsilon(0.02));
}

TEST_CASE("a user's own type extends a shipped one, and mistakes in things are reported") {
    played_level camp(R"({"map": ["P.C"], "player": {"at": "P", "script": [{"walk": "C"}]},
        "things": [{"at": "C", "type": "purse"}]})",
                      {{"purse.json", R"({"extends": "medkit", "gives": {"coins": 7}})"}});
    CHECK(camp.run(1).state().player().carried.coins == 17);
    CHECK(camp.count(R"({"event": "pickup", "what": "purse", "thing": "purse1"})") == 1);

    const auto with = [](const std::string& things) {
        return problems_of_level(R"({"map": ["P.L#"], "player": {"at": "P"}, "things": [)" + things + "]}");
    };
    CHECK(says(with(R"({"at": "L", "type": "lmap"})"), R"(did you mean "lamp"?)"));
    CHECK(says(with(R"({"at": "L", "type": "lamp"})"), "has no shadow to light"));
    CHECK(says(with(R"({"at": [3, 0], "type": "bed"})"), "inside a wall"));
    CHECK(says(with(R"({"at": "L", "type": "switch", "works": "gate"})"), R"(unknown thing "gate")"));
}

TEST_CASE("a tree whose file is nearly there is not taken from the shipped ones") {
    const std::string level =
        R"({"map": ["P.G"], "player": {"at": "P"}, "npcs": [{"at": "G", "tree": "guard.json"}]})";
    CHECK(says(problems_of_level(level, {{"Guard.json", "{}"}}), R"(did you mean "Guard.json"?)"));
    CHECK(says(problems_of_level(level), "so the shipped tree is used"));
}
