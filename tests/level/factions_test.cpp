#include "tests/support/level_files.hpp"

#include <doctest/doctest.h>

using namespace vigil;
using tests::yard_with;

TEST_CASE_FIXTURE(tests::level_files, "enmity is mutual, and the rest are neutral") {
    files.put("my/wolf.json", R"({"extends": "hound", "faction": "wolves"})");
    const auto level =
        load(yard_with(R"("factions": {"bandits": {"enemies": ["guards"]}, "sheep": {"enemies": ["wolves"]}},
        "npcs": [{"at": "A"}, {"at": "A", "faction": "bandits"}, {"at": "B", "type": "wolf"},
                 {"at": "B", "type": "wolf", "faction": "sheep"}])"));
    REQUIRE_MESSAGE(level, problems.text());
    const auto side = [&](std::size_t npc) { return level->npcs[npc].character.faction; };
    const level::faction_table& factions = level->factions;
    CHECK(factions.name_of(side(0)) == "guards");
    CHECK(factions.name_of(side(2)) == "wolves");
    CHECK(factions.are_enemies(side(0), level->player.character.faction));
    CHECK(factions.are_enemies(side(0), side(1)));
    CHECK(factions.are_enemies(side(1), side(0)));
    CHECK(factions.are_enemies(side(2), side(3)));
    CHECK_FALSE(factions.are_enemies(side(1), level->player.character.faction));
    CHECK_FALSE(factions.are_enemies(side(1), side(3)));
}

TEST_CASE_FIXTURE(tests::level_files, "a thing can belong to any faction of the level") {
    files.put("my/wolf.json", R"({"extends": "hound", "faction": "wolves"})");
    const auto with_flag_of = [&](const std::string& faction) {
        return load(
            yard_with(R"("factions": {"reds": {"enemies": ["wolves"]}}, "npcs": [{"at": "A", "type": "wolf"}],
            "things": [{"at": "B", "type": "objective", "faction": ")" +
                      faction + "\"}]"));
    };
    CHECK_MESSAGE(with_flag_of("reds"), problems.text());
    CHECK_MESSAGE(with_flag_of("wolves"), problems.text());
    CHECK_FALSE(with_flag_of("red"));
    CHECK(problems.all().at(0).where.place == "things[0].faction");
}

TEST_CASE_FIXTURE(tests::level_files,
                  "one's own type that is left neutral by an unlisted faction gets a warning") {
    files.put("my/zombie.json", R"({"extends": "guard", "faction": "zombies"})");
    files.put("/assets/npcs/sheep.json", R"({"extends": "guard", "faction": "sheep"})");
    const auto warnings = [&](const std::string& members) {
        REQUIRE_MESSAGE(load(yard_with(members)), problems.text());
        return problems.all().size();
    };
    const std::string horde = R"("npcs": [{"at": "A", "type": "zombie"}, {"at": "B", "type": "zombie"}])";
    REQUIRE(warnings(horde) == 1);
    CHECK(problems.all()[0].cause == R"(the level has no faction "zombies", so it is neutral)");
    CHECK(warnings(horde + R"(, "factions": {"zombies": {}})") == 0);
    CHECK(warnings(horde + R"(, "factions": {"reds": {"enemies": ["zombies"]}})") == 0);
    REQUIRE(warnings(horde + R"(, "factions": {"zombie": {}})") == 1);
    CHECK(problems.all()[0].fix == R"(did you mean "zombie"?)");
    CHECK(
        warnings(
            R"("npcs": [{"at": "A", "type": "zombie", "faction": "guards"}, {"at": "B", "type": "sheep"}])") ==
        0);
}

TEST_CASE_FIXTURE(tests::level_files, "a misspelt faction is an error") {
    CHECK_FALSE(
        load(yard_with(R"("factions": {"bandits": {}}, "npcs": [{"at": "A", "faction": "bandit"}])")));
    CHECK(problems.all().at(0).fix == R"(did you mean "bandits"?)");
    CHECK_FALSE(load(yard_with(R"("factions": {"bandits": {"enemies": ["gaurds"]}})")));
    CHECK(problems.all().at(0).where.place == "factions.bandits.enemies[0]");
    CHECK_FALSE(load(yard_with(R"("factions": {"bandits": {"enemies": ["bandits"]}})")));
}

TEST_CASE_FIXTURE(tests::level_files,
                  "squads and factions that differ only in case or spaces get a warning") {
    CHECK(
        load(yard_with(R"("npcs": [{"at": "A", "squad": "east gate"}, {"at": "B", "squad": "EastGate"}])")));
    REQUIRE(problems.all().size() == 1);
    CHECK(problems.all()[0].where.place == "npcs[1].squad");
    CHECK(load(yard_with(R"("factions": {"Guards ": {}})")));
    CHECK(problems.all().size() == 1);
}

TEST_CASE_FIXTURE(tests::level_files, "an NPC's looks go on top of its type's") {
    files.put("my/ram.json",
              R"({"extends": "guard", "look": "sheep", "tint": "#f80", "scale": 1.5, "immovable": true})");
    const auto level = load(yard_with(R"("npcs": [{"at": "A", "type": "ram"},
        {"at": "B", "type": "ram", "tint": [1, 2, 3], "immovable": false}])"));
    REQUIRE_MESSAGE(level, problems.text());
    CHECK(level->npcs[0].character.looks == level::appearance{level::look::sheep, 0xff8800, 1.5F});
    CHECK(level->npcs[0].character.immovable);
    CHECK(level->npcs[1].character.looks == level::appearance{level::look::sheep, 0x010203, 1.5F});
    CHECK_FALSE(level->npcs[1].character.immovable);
    CHECK_FALSE(load(yard_with(R"("npcs": [{"at": "A", "tint": "#12345"}])")));
}
