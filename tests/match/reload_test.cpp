#include "game/match/bot/bot.hpp"
#include "tests/match/playing.hpp"

#include <vigil/ai/load.hpp>

#include <doctest/doctest.h>

namespace vigil::tests {
namespace {

namespace fs = std::filesystem;

struct live_game : own_level {
    live_game() {
        game.set_paused(true);
        REQUIRE(next_word(game) == "one");
    }

    /// A fifth of a second of frames.
    void wait() {
        game.advance(0.1);
        game.advance(0.1);
    }

    void save(const char* name, std::string_view text) {
        folder.write(name, text);
        wait();
    }

    float health_of_ann() const { return game.current().state().actors[1].health; }

    match::session game{load()};
};

TEST_CASE_FIXTURE(live_game, "a saved tree takes effect in place, however the editor saves it") {
    const world::tick before = game.now();
    const std::string word = "two";
    SUBCASE("over the file") {
        folder.write("talk.json", tree_saying(word));
    }
    SUBCASE("by renaming a new file") {
        fs::rename(folder.write("talk.json.new", tree_saying(word)), *this / "talk.json");
    }
    SUBCASE("by moving the old one away first") {
        fs::rename(*this / "talk.json", *this / "talk.json~");
        game.advance(0.1);
        folder.write("talk.json", tree_saying(word));
    }
    SUBCASE("by emptying it first") {
        folder.write("talk.json", "");
        game.advance(0.1);
        folder.write("talk.json", tree_saying(word));
    }
    game.advance(0.1);
    CHECK(game.problems().empty());
    game.advance(0.1);
    CHECK(next_word(game) == word);
    CHECK(game.reload_count() == 1);
    CHECK(game.now() == 2 * before);
}

TEST_CASE_FIXTURE(live_game, "a broken or missing file is reported, and the last good version goes on") {
    const char* name = "talk.json";
    SUBCASE("a tree with a syntax error") {
        folder.write(name, R"({"root": )");
    }
    SUBCASE("a tree with an unknown node") {
        folder.write(name, R"({"root": {"type": "dance"}})");
    }
    SUBCASE("a tree that is deleted") {
        fs::remove(*this / name);
    }
    SUBCASE("a type") {
        folder.write(name = "talker.json", R"({"tree": "talk.json", "stats": {"helth": 1}})");
    }
    SUBCASE("a level with an NPC in a wall") {
        folder.write(name = "yard.json", level_with_ann_at(11));
    }
    wait();
    CHECK(game.problems().has_errors());
    CHECK(game.problems().text().find(name) != std::string::npos);
    CHECK(game.reload_count() == 0);
    CHECK(next_word(game) == "one");
    game.restart();
    CHECK(next_word(game) == "one");

    folder.write("talker.json", type_text);
    folder.write("yard.json", level_with_ann_at(8));
    save("talk.json", tree_saying("mended"));
    CHECK(game.problems().empty());
    CHECK(next_word(game) == "mended");
}

TEST_CASE_FIXTURE(live_game, "a subtree that is named before it exists is picked up when it appears") {
    save("talk.json", R"({"root": {"type": "subtree", "file": "parts/later.json"}})");
    CHECK(game.problems().has_errors());
    save("parts/later.json", tree_saying("late"));
    CHECK(next_word(game) == "late");
    save("parts/later.json", tree_saying("again"));
    CHECK(next_word(game) == "again");
}

TEST_CASE_FIXTURE(live_game, "a saved type changes stats and tree in place") {
    const world::tick before = game.now();
    folder.write("other.json", tree_saying("other"));
    save("talker.json", R"({"tree": "other.json", "stats": {"health": 200, "fov": 10}})");
    CHECK(game.now() == before);
    CHECK(health_of_ann() == 200);
    CHECK(game.current().state().stats[1].fov == 10);
    CHECK(next_word(game) == "other");
    game.seek(before - 1);
    CHECK(health_of_ann() == 80);
}

TEST_CASE_FIXTURE(live_game, "a saved level restarts, unless only its comments changed") {
    save("yard.json", "// The yard.\r\n" + level_with_ann_at(8));
    CHECK(game.now() > 0);
    save("yard.json", level_with_ann_at(5));
    CHECK(game.now() == 0);
    CHECK(game.current().state().actors[1].position == vec2{5, 1});
}

TEST_CASE_FIXTURE(live_game, "the versions in history share the trees that did not change") {
    save("talk.json", R"({"root": {"type": "subtree", "file": "inner.json"}})");
    save("inner.json", tree_saying("two"));
    const auto tree_now = [&] { return game.latest()->trees->by_file().at(*this / "talk.json"); };
    const ai::tree before = tree_now();
    save("talker.json", R"({"tree": "talk.json", "stats": {"health": 200}})");
    CHECK(health_of_ann() == 200);
    CHECK((tree_now() == before));
    save("inner.json", tree_saying("three"));
    CHECK(next_word(game) == "three");
}

TEST_CASE_FIXTURE(live_game, "a file that is saved unchanged does nothing") {
    save("talk.json", tree_saying("one"));
    CHECK(game.reload_count() == 0);
}

TEST_CASE_FIXTURE(live_game, "a reload happens again on playing through it, unless the past is edited") {
    play_restlessly(game, 400);
    save("talk.json", tree_saying("two"));
    const world::tick reloaded = game.now();
    play_restlessly(game, 400);

    game.seek(reloaded - 100);
    CHECK(next_word(game) == "one");
    game.seek(reloaded);
    CHECK(next_word(game) == "two");

    game.seek(10);
    save("talk.json", tree_saying("three"));
    CHECK(next_word(game) == "three");
    game.seek(reloaded + 100);
    CHECK(next_word(game) == "three");
}

TEST_CASE_FIXTURE(live_game, "an edit in the game holds until it is discarded or the file is saved") {
    REQUIRE(game.edit_file(*this / "talk.json", tree_saying("draft")));
    save("talker.json", R"({"tree": "talk.json"})");
    CHECK(next_word(game) == "draft");
    REQUIRE(game.discard_edit(*this / "talk.json"));
    CHECK(next_word(game) == "one");
    REQUIRE(game.edit_file(*this / "talk.json", tree_saying("draft")));
    save("talk.json", tree_saying("saved"));
    CHECK(next_word(game) == "saved");
}

TEST_CASE_FIXTURE(live_game,
                  "spawning a type that the level lacks loads it, and an unknown one is reported") {
    CHECK_FALSE(game.apply(match::spawn{"dragon", {3, 3}}));
    CHECK(game.problems().text().find("dragon") != std::string::npos);
    CHECK(game.apply(match::spawn{"hound", {3, 3}}));
    CHECK(game.problems().empty());
    CHECK(game.current().type_of(world::actor_at(2)).name == "hound");
}

TEST_CASE("a bot whose tree stops loading is reported, and the last good one plays on") {
    bool broken = false;
    const auto make = [&](const match::match& played) {
        return broken ? std::make_unique<match::bot>(played, ai::parse_tree("{", match::bot_catalogue()))
                      : match::make_bot(played);
    };
    match::session game(match::load_content("demo"), {.make_driver = make});
    game.step();
    broken = true;
    game.reload_files();
    game.step();
    CHECK(game.problems().has_errors());
    CHECK(game.inputs().input_at(1).has_value());
}

} // namespace
} // namespace vigil::tests
