#include "tests/match/playing.hpp"

#include <doctest/doctest.h>

#include <sys/resource.h>

#include <algorithm>
#include <csignal>

namespace vigil::tests {
namespace {

namespace fs = std::filesystem;

struct taped_game : own_level {
    match::session start() const { return match::session(load(), {.seed = UINT64_MAX, .record = tape}); }

    /// Returns the file's text.
    std::string record(world::tick ticks) const {
        {
            match::session game = start();
            play_restlessly(game, ticks);
        }
        return read_text(tape);
    }

    match::recording read(std::string_view text) const {
        return match::read_recording(folder.write("altered.vigil", text));
    }

    std::string refusal_of(std::string_view text) const {
        try {
            read(text);
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return "it opened";
    }

    fs::path tape = *this / "run.vigil";
};

std::string with_replaced(std::string text, std::string_view old, std::string_view replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

TEST_CASE_FIXTURE(taped_game,
                  "each sandbox control, reload and edit is replayed with none of the files there") {
    const world::actor_id ann = world::actor_at(1);
    const std::vector<match::command> controls{match::set_invulnerable{},
                                               match::set_invisible{},
                                               match::teleport{ann, {9.1F, 2.9F}},
                                               match::spawn{"rifleman", {2.3F, 1.1F}, 0.1F},
                                               match::make_noise{{3.7F, 3}, 5.5F},
                                               match::raise_alarm{{2, 3}},
                                               match::force_result{ann, 2, match::forced::success},
                                               match::force_result{ann, 2, match::forced::no},
                                               match::set_blackboard{ann, "quiet", true}};
    const auto loaded = load();
    std::vector<std::uint64_t> live;
    {
        match::session game = start();
        for (const match::command& each : controls) {
            play_restlessly(game, 45);
            const std::uint64_t before = game.current().hash();
            REQUIRE(game.apply(each));
            CHECK(game.current().hash() != before);
        }
        folder.write("talk.json", tree_saying("saved"));
        REQUIRE(game.reload_files());
        game.set_input(std::nullopt);
        game.step();
        REQUIRE(game.edit_file(*this / "talker.json", R"({"tree": "talk.json", "stats": {"health": 9}})"));
        play_restlessly(game, 45);
        live = unbroken_hashes(loaded, UINT64_MAX, game.inputs());
        REQUIRE(live.back() == game.current().hash());
    }
    for (const char* name : {"yard.json", "talk.json", "talker.json"}) {
        fs::remove(*this / name);
    }
    const match::recording kept = match::read_recording(tape);
    CHECK_FALSE(kept.cut_short);
    const match::recorded_match& only = kept.matches.at(0);
    CHECK(unbroken_hashes(only.loaded, only.seed, only.played) == live);
}

TEST_CASE_FIXTURE(taped_game, "a control that makes no sense does nothing, and is not recorded") {
    match::session game = start();
    const std::uint64_t before = game.current().hash();
    CHECK_FALSE(game.apply(match::teleport{world::actor_id::player, {5, 2}}));
    CHECK_FALSE(game.apply(match::teleport{world::actor_at(7), {2, 1}}));
    CHECK_FALSE(game.apply(match::teleport{world::actor_id::player, {1e30F, 1}}));
    CHECK_FALSE(game.apply(match::make_noise{{-50, 3}}));
    CHECK_FALSE(game.apply(match::force_result{world::actor_at(1), 999, match::forced::success}));
    CHECK_FALSE(game.apply(match::set_blackboard{world::actor_at(1), "quiet", "loud"}));
    CHECK_FALSE(game.apply(match::set_blackboard{world::actor_id::player, "quiet", true}));
    CHECK(game.current().hash() == before);
    CHECK(game.inputs().commands().empty());
}

TEST_CASE_FIXTURE(taped_game, "each restart adds a match, without writing the files again") {
    {
        match::session game = start();
        play_restlessly(game, 70);
        game.restart();
        play_restlessly(game, 20);
        folder.write("yard.json", level_with_ann_at(5));
        game.reload_files();
    }
    const auto matches = match::read_recording(tape).matches;
    REQUIRE(matches.size() == 3);
    CHECK(matches[0].played.end() == 70);
    CHECK(matches[1].played.end() == 20);
    CHECK(matches[2].loaded->level.npcs[0].at == vec2{5, 1});
    const std::string text = read_text(tape);
    CHECK(text.find("!quiet") == text.rfind("!quiet"));
}

TEST_CASE_FIXTURE(taped_game, "a minute of restless play takes under 30 KB") {
    CHECK(record(60 * world::ticks_per_second).size() < 30'000);
}

TEST_CASE_FIXTURE(taped_game, "a recording is on disk to the last whole second while it is being made") {
    match::session game = start();
    play_restlessly(game, 150);
    const match::recording so_far = match::read_recording(tape);
    CHECK(so_far.cut_short);
    CHECK(so_far.matches.at(0).played.end() == 120);
}

TEST_CASE_FIXTURE(taped_game, "a recording cut at any byte opens up to there, once its level is whole") {
    const std::string text = record(180);
    const std::size_t level_end = text.find('\n', text.find('\n') + 1);
    CHECK(refusal_of(text.substr(0, level_end - 1)).ends_with("stops before its level is complete"));
    for (std::size_t size = level_end + 1; size < text.size() - 1; size += 7) {
        CAPTURE(size);
        // After a power cut the lost part can read as zeros.
        const match::recording part = read(text.substr(0, size) + std::string(size % 2 * 100, '\0'));
        CHECK(part.cut_short);
        const auto whole_lines =
            std::count(text.data() + level_end + 1, text.data() + size + 1 - size % 2, '\n');
        match::session replay(part.matches.at(0));
        replay.seek(180);
        CHECK(replay.now() == whole_lines * world::ticks_per_second);
        CHECK_FALSE(replay.divergence());
    }
}

TEST_CASE_FIXTURE(taped_game,
                  "a replay that goes differently plays on, and names the first tick that differs") {
    folder.write("talk.json", R"({"root": {"type": "sequence", "children": [
        {"type": "wait", "seconds": 2}, {"type": "move_to", "to": [2, 1]}]}})");
    const match::recorded_match recorded = read(record(300)).matches.at(0);
    const match::recorded_match altered =
        read(with_replaced(read_text(tape), "seconds\\\":2", "seconds\\\":3")).matches.at(0);

    match::match original(recorded.loaded, recorded.seed);
    while (original.state().actors[1].position == vec2{8, 1} &&
           original.state().actors[1].facing == vec2{1, 0}) {
        original.step(recorded.played.input_at(original.now()));
    }
    match::session replay(altered);
    replay.seek(300);
    CHECK(replay.now() == 300);
    CHECK(replay.divergence() == original.now());
}

TEST_CASE_FIXTURE(
    taped_game, "a build that behaves differently shows the match as recorded, until something is changed") {
    folder.write("talk.json", R"({"root": {"type": "sequence", "children": [{"type": "wait", "seconds": 1},
        {"type": "move_to", "name": "Stroll", "to": [1, 1]}, {"type": "log", "message": "there"}]}})");
    const auto ann = world::actor_at(1);
    std::vector<world::state> states;
    {
        match::session game = start();
        play_restlessly(game, 500);
        game.seek(200);
        game.take_control();
        game.apply(match::spawn{"talker", {10, 3}});
        play_restlessly(game, 500, 2);
        for (game.seek(0); game.replaying(); game.step()) {
            states.push_back(game.current().state());
        }
    }
    match::session replay(
        read(with_replaced(read_text(tape), "seconds\\\":1", "seconds\\\":9")).matches.at(0));
    for (const world::tick when : {650, 30, 150, 305, 100, 699}) {
        CAPTURE(when);
        replay.seek(when);
        const world::state& shown = replay.current().state();
        const world::state& recorded = states.at(static_cast<std::size_t>(when));
        CHECK((replay.as_recorded() != nullptr) == (when > 60));
        REQUIRE(shown.names == recorded.names);
        for (std::size_t index = 0; index < shown.actors.size(); ++index) {
            CHECK(distance(shown.actors[index].position, recorded.actors[index].position) <
                  (when % 10 == 0 ? 0.01F : 0.3F));
        }
    }
    replay.seek(150);
    CHECK(replay.as_recorded()->branch_at(ann, 150)->active.back() == "Stroll");
    CHECK(replay.current().state()[ann].position.x < 7);
    replay.take_control();
    CHECK(replay.as_recorded() == nullptr);
    CHECK(replay.now() == 150);
    CHECK(replay.current().state()[ann].position == vec2{8, 1});
}

TEST_CASE_FIXTURE(taped_game, "a replay pauses at its end, and takes a tree that is saved while it is open") {
    record(100);
    match::session replay(match::read_recording(tape).matches.at(0));
    for (int frame = 0; frame < 30; ++frame) {
        replay.advance(0.1);
    }
    CHECK(replay.paused());
    CHECK(replay.now() == 100);
    replay.seek(0);
    folder.write("talk.json", tree_saying("fixed"));
    replay.advance(0.1);
    replay.advance(0.1);
    CHECK(next_word(replay) == "fixed");
    CHECK_FALSE(replay.divergence());
}

TEST_CASE_FIXTURE(taped_game, "what is not a whole recording of a known format is refused with the cause") {
    const std::string text = record(180);
    const auto refused_for = [&](const std::string& altered, std::string_view cause) {
        const std::string said = refusal_of(altered);
        CHECK_MESSAGE(said.find(cause) != std::string::npos, said);
    };
    refused_for("", "is empty");
    refused_for(level_with_ann_at(8), "is not a recording");
    refused_for(with_replaced(text, R"("format":2)", R"("format":3)"), "has format 3");
    refused_for(with_replaced(text, R"("format":2)", R"("format":"2")"), "expected a whole number");
    refused_for(with_replaced(text, R"("inputs":[)", R"("inputs":)"), "line 3: the recording is damaged");
    refused_for(with_replaced(text, R"("checks":")", R"("checks":"zz)"), "hexadecimal");
    refused_for(with_replaced(text, R"("checks":")", R"("checks":"0)"), "hexadecimal");
    refused_for(with_replaced(text, R"("happened":")", R"("happened":"A/B)"), "does not tell what happened");
    refused_for(with_replaced(text, R"("inputs":[)", R"("inputs":[[70,1],)"), "line 3");
    refused_for(with_replaced(text, R"("inputs":)", R"("inputz":)"), "inputs");
    refused_for(with_replaced(text, "conditional", "condishunal"), "the recorded files do not load");
    refused_for(with_replaced(text, R"({"finished":true})", R"({"rewind":181,"commands_kept":0})"), "rewind");
}

TEST_CASE_FIXTURE(taped_game, "a recording survives a byte-order mark, CRLF and blank lines") {
    std::string converted = "\xEF\xBB\xBF";
    for (const char letter : record(130)) {
        converted += letter == '\n' ? "\r\n\r\n" : std::string(1, letter);
    }
    const match::recording kept = read(converted);
    CHECK_FALSE(kept.cut_short);
    CHECK(kept.matches.at(0).checks == match::read_recording(tape).matches.at(0).checks);
}

TEST_CASE_FIXTURE(taped_game, "a recording replaces only a recording") {
    record(200);
    CHECK(read(record(10)).matches.at(0).played.end() == 10);
    CHECK_THROWS_AS(match::recorder(*this / "yard.json"), json::file_error);
    CHECK(read_text(*this / "yard.json") == level_with_ann_at(8));
}

TEST_CASE_FIXTURE(taped_game, "when the disk fills, the game goes on and what was written opens") {
    match::session game = start();
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{fs::file_size(tape) + 2000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    play_restlessly(game, 1000);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    CHECK(game.now() == 1000);
    CHECK(game.recording_error().find("cannot write the recording") != std::string::npos);
    const match::recording kept = match::read_recording(tape);
    CHECK(kept.cut_short);
    CHECK(kept.matches.at(0).played.end() >= 120);
}

} // namespace
} // namespace vigil::tests
