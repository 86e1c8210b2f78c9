#include "game/level/catalogue.hpp"
#include "game/match/bot/bot.hpp"
#include "game/npc/system.hpp"
#include "tests/match/playing.hpp"

#include <vigil/ai/journal.hpp>
#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <array>

namespace vigil::tests {
namespace {

/// Any of the sandbox's controls, aimed where somebody is so that it has an effect.
match::command random_command(const match::match& played, dice& random) {
    constexpr std::array types{"guard", "rifleman", "hound", "sentry", "shopkeeper"};
    const auto anybody = [&] {
        const int last = static_cast<int>(played.state().actors.size()) - 1;
        return world::actor_at(static_cast<std::size_t>(random.roll(0, last)));
    };
    const vec2 near = played.state()[anybody()].position + vec2{random.between(-2, 2), random.between(-2, 2)};
    switch (random.roll(0, 7)) {
    case 0:
        return match::spawn{types[static_cast<std::size_t>(random.roll(0, 4))], near, random.between(-3, 3)};
    case 1:
        return match::make_noise{near, random.between(2, 12)};
    case 2:
        return match::raise_alarm{near};
    case 3:
        return match::set_invisible{random.chance(0.3F)};
    case 4:
        return match::force_result{anybody(), static_cast<std::uint32_t>(random.roll(1, 40)),
                                   static_cast<match::forced>(random.roll(0, 2))};
    case 5:
        return match::teleport{anybody(), near};
    default:
        return match::teleport{world::actor_id::player, near};
    }
}

/// Swaps two top branches of one of the trees in play, or changes a type's speed.
void edit_something(match::session& game, dice& random) {
    const auto& types = game.latest()->level.types;
    const auto& type = types[static_cast<std::size_t>(random.roll(0, static_cast<int>(types.size()) - 1))];
    const auto file = random.chance(0.7F) ? type.tree : type.file;
    json::value edited = json::parse_or_throw(game.latest()->files.at(file));
    if (edited["root"]["children"].items().size() > 1) {
        json::array& branches = edited.edit("root").edit("children").edit_items();
        std::swap(branches[0], branches[1]);
    } else if (!edited.find("root")) {
        edited.edit("stats").set("chase_speed", random.roll(2, 6));
    }
    REQUIRE(game.edit_file(file, json::to_compact(edited)));
}

/// Half a minute of fights, with the sandbox's controls and reloads.
void play_eventfully(match::session& game, dice& random) {
    game.apply(match::set_invulnerable{});
    for (int round = 0; round < 20; ++round) {
        play_restlessly(game, random.roll(1, 180));
        game.apply(random_command(game.current(), random));
        if (round % 7 == 3) {
            edit_something(game, random);
        }
    }
}

void check_seeks(match::session& game, const std::vector<std::uint64_t>& hashes, dice& random, int seeks) {
    for (int done = 0; done < seeks; ++done) {
        const world::tick target = random.roll(game.first_tick(), game.last_tick());
        CAPTURE(target);
        game.seek(target);
        REQUIRE(game.now() == target);
        for (int step = 0; step < 40 && game.now() < game.last_tick(); ++step, game.step()) {
            REQUIRE(game.current().hash() == hashes[static_cast<std::size_t>(game.now())]);
        }
    }
    game.seek(game.last_tick());
    REQUIRE(game.current().hash() == hashes.back());
}

TEST_CASE("a seek to any tick, and playing on, match an unbroken run on every level, across reloads") {
    dice random(5);
    for (const auto& file : level::menu_levels()) {
        const auto loaded = match::load_content(file.string());
        if (loaded->level.npcs.size() > 100) {
            continue;
        }
        CAPTURE(file.string());
        match::session game(loaded, {.seed = 3});
        play_eventfully(game, random);
        CHECK(game.reload_count() > 0);
        const std::uint64_t live = game.current().hash();
        const auto hashes = unbroken_hashes(loaded, 3, game.inputs());
        REQUIRE(hashes.back() == live);
        check_seeks(game, hashes, random, 8);
    }
}

TEST_CASE("a seek in an alarmed crowd, whose work is spread over steps, matches an unbroken run") {
    const scratch_folder folder;
    const random_map map = make_random_map({.width = 64, .height = 48, .guards = 120});
    const auto loaded = match::load_content(folder.write("crowd.json", level_text(map)).string());
    match::session game(loaded);
    game.apply(match::set_invulnerable{});
    play_restlessly(game, world::rebuild_interval - 3);
    game.apply(match::raise_alarm{map.player});
    play_restlessly(game, world::rebuild_interval + 60);
    dice random(1);
    check_seeks(game, unbroken_hashes(loaded, 1, game.inputs()), random, 4);
}

TEST_CASE("after any mix of play, seeks, controls and edits, history and the recording give the live match") {
    const auto loaded = match::load_content("demo");
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        const scratch_folder folder;
        dice random(seed);
        std::uint64_t live = 0;
        {
            match::session game(loaded, {.seed = seed, .record = folder.path() / "mix.vigil"});
            for (int round = 0; round < 50; ++round) {
                const int choice = random.roll(0, 9);
                // Snapshots are taken at multiples of this, so mistakes would show there.
                const int grain = random.chance(0.5F) ? world::rebuild_interval : 1;
                if (choice < 4) {
                    play_restlessly(game, random.roll(1, 300), seed);
                } else if (choice < 6) {
                    game.seek(random.roll(game.now() - 300, game.now() + 300) / grain * grain,
                              random.roll(0, 1));
                } else if (choice < 8) {
                    game.apply(random_command(game.current(), random));
                } else if (choice < 9) {
                    edit_something(game, random);
                } else {
                    game.take_control();
                }
            }
            game.seek(game.last_tick());
            live = game.current().hash();
            REQUIRE(unbroken_hashes(loaded, seed, game.inputs()).back() == live);
        }
        match::session replay(match::read_recording(folder.path() / "mix.vigil").matches.at(0));
        replay.seek(replay.last_tick());
        CHECK(replay.current().hash() == live);
        CHECK_FALSE(replay.divergence());
    }
}

TEST_CASE("watching every node, and asking for the physics' shapes, changes nothing") {
    const auto loaded = match::load_content("manor");
    match::session plain(loaded);
    dice random(2);
    play_eventfully(plain, random);
    const auto hashes = unbroken_hashes(loaded, 1, plain.inputs());

    struct counting_journal : ai::journal {
        void entered_together(const ai::node_batch&) override { ++entries; }
        int entries = 0;
    } journal;
    plain.observe(&journal);
    for (plain.seek(0); plain.replaying(); plain.step()) {
        REQUIRE(plain.current().hash() == hashes[static_cast<std::size_t>(plain.now())]);
        if (plain.now() % 100 == 0) {
            CHECK_FALSE(plain.current().bodies().shapes({0, 0}, {100, 100}).empty());
        }
    }
    CHECK(journal.entries > 100);
}

TEST_CASE("the first field in which two states differ is named") {
    const own_level files;
    match::match played(files.load());
    const auto before = played.save();
    CHECK(match::first_difference(*before, *played.save()).empty());
    REQUIRE(played.apply(match::teleport{world::actor_id::player, {10, 3}}));
    CHECK(match::first_difference(*before, *played.save()) == "actors[0].position");
}

TEST_CASE("in the past, a control keeps the later inputs, and taking control drops them and the bot") {
    const own_level files;
    match::session game(files.load());
    play_restlessly(game, 700);
    const std::uint64_t before = game.current().hash();

    game.seek(100);
    REQUIRE(game.apply(match::teleport{world::actor_id::player, {10, 3}}));
    CHECK(game.last_tick() == 700);
    game.seek(700);
    CHECK(game.current().hash() != before);

    match::session watched(match::load_content("demo"), {.make_driver = match::make_bot});
    play_restlessly(watched, 200);
    watched.seek(50);
    watched.take_control();
    CHECK(watched.last_tick() == 50);
    CHECK_FALSE(watched.bot_plays());
}

TEST_CASE("a change to the past that ends the match sooner ends its history there") {
    const own_level files;
    files.folder.write("yard.json", R"({"map": ["#....>#"], "player": {"at": [1, 0]}})");
    match::session game(files.load());
    game.advance(0.1);
    game.advance(0.1);
    game.seek(3);
    game.apply(match::teleport{world::actor_id::player, {5, 0}});
    game.seek(1000);
    CHECK(game.current().outcome() == world::outcome::won);
    CHECK(game.last_tick() == 4);
}

TEST_CASE("history keeps to its memory and its length, and stays exact") {
    const own_level files;
    const auto loaded = files.load();
    const std::size_t snapshot = match::bytes_of(*match::match(loaded).save());
    constexpr world::tick minute = 60 * world::ticks_per_second;
    match::session game(loaded, {.snapshot_bytes = 6 * snapshot, .history_ticks = minute});
    std::vector<std::uint64_t> hashes{game.current().hash()};
    std::size_t most = 0;
    while (game.now() < 8 * minute) {
        play_restlessly(game, 1);
        hashes.push_back(game.current().hash());
        most = std::max(most, game.history_bytes());
    }
    // The player's input changes twice in 37 ticks.
    CHECK(most < 6 * snapshot + 3 * minute / 18 * sizeof(match::input_change));
    CHECK(game.first_tick() < 8 * minute);
    CHECK(game.first_tick() >= 6 * minute);
    dice random(3);
    check_seeks(game, hashes, random, 10);
    game.seek(0);
    CHECK(game.now() == game.first_tick());
}

TEST_CASE("the clock gives the same match at any frame rate, and does not make up for a stall") {
    const own_level files;
    const auto steps_in_a_second = [&](int frames, double speed) {
        match::session game(files.load());
        game.set_speed(speed);
        for (int frame = 0; frame < frames; ++frame) {
            game.advance(1.0001 / frames);
            CHECK((game.blend() >= 0 && game.blend() < 1));
        }
        return game.now();
    };
    CHECK(steps_in_a_second(24, 1) == 60);
    CHECK(steps_in_a_second(144, 1) == 60);
    CHECK(steps_in_a_second(60, 0.25) == 15);
    CHECK(steps_in_a_second(1, 1) == 6);
}

TEST_CASE("a button pressed between two steps counts for exactly one") {
    const own_level files;
    match::session game(files.load());
    game.set_input(level::player_input{.pressed = level::button::throw_stone});
    game.set_input(level::player_input{});
    game.step();
    game.step();
    CHECK(game.inputs().input_at(0) == level::player_input{.pressed = level::button::throw_stone});
    CHECK(game.inputs().input_at(1) == level::player_input{});
}

} // namespace
} // namespace vigil::tests
