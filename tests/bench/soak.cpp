#include "game/level/catalogue.hpp"
#include "game/match/bot/bot.hpp"
#include "game/match/session.hpp"
#include "tests/bench/benchmark.hpp"
#include "tests/bench/memory.hpp"
#include "tests/bench/scaled_demo.hpp"
#include "tests/support/random_map.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <fmt/core.h>

namespace vigil::bench {
namespace {

/// Twenty game seconds.
constexpr int frames_between_reloads = 200;

/// A recorded session in which the bot plays, trees are saved, and time is now and then wound back.
class soaked_game {
public:
    /// A quick run has shorter hours.
    explicit soaked_game(world::tick hour)
        : hour_(hour), game_(match::load_content("demo"),
                             {.make_driver = match::make_bot, .record = recording(), .history_ticks = hour}) {
    }

    /// The demo and the missions in turn, each played twice. Every hour starts with the demo, so that rounds
    /// compare.
    void play_short_matches() {
        std::size_t turn = 0;
        for (world::tick left = hour_; left > 0; ++turn, ++matches) {
            if (turn % 2 == 0) {
                game_.open(match::load_content(std::array{"demo", "manor", "harbour"}[turn / 2 % 3]));
            } else {
                game_.restart();
            }
            left -= play(std::min(left, world::to_ticks(180)), [&] {
                const auto& file = game_.latest()->level.trees.front();
                json::value tree = json::parse_or_throw(game_.latest()->files.at(file));
                tree.edit("root").set("name", "Edit " + std::to_string(reloads()));
                game_.edit_file(file, json::to_compact(tree));
            });
        }
    }

    /// It outlasts the history, which has to forget its start.
    void play_endless_match(bool begin) {
        if (begin) {
            game_.open(match::load_content(endless_.level().string()));
            game_.apply(match::set_invulnerable{});
            ++matches;
        }
        play(hour_, [&] {
            endless_.edit_a_tree();
            const auto& actors = game_.current().state().actors;
            const int beside = random_.roll(0, static_cast<int>(actors.size()) - 1);
            game_.apply(
                match::teleport{world::actor_id::player, actors[static_cast<std::size_t>(beside)].position});
        });
    }

    std::size_t reloads() const { return game_.reload_count(); }
    std::filesystem::path recording() const { return folder_.path() / "soak.vigil"; }

    std::size_t matches = 0;
    std::size_t seeks = 0;
    double most_heap = 0;

private:
    /// Returns how many steps it took before the match ended.
    template <class Disturb>
    world::tick play(world::tick ticks, Disturb disturb) {
        const world::tick start = game_.now();
        for (int frame = 1; game_.now() - start < ticks && !game_.current().over(); ++frame) {
            game_.advance(0.1);
            if (frame % frames_between_reloads == 0) {
                const std::uint64_t before = game_.current().hash();
                game_.seek(random_.roll(game_.first_tick(), game_.last_tick()));
                game_.seek(game_.last_tick());
                ++seeks;
                if (game_.current().hash() != before || game_.problems().has_errors() ||
                    !game_.recording_error().empty()) {
                    throw std::runtime_error("a seek was not exact, or a reload or the recording failed");
                }
                disturb();
                most_heap = std::max(most_heap, heap_in_use());
            }
        }
        return game_.now() - start;
    }

    world::tick hour_;
    tests::scratch_folder folder_;
    scaled_demo endless_{1, 1};
    tests::dice random_{1};
    match::session game_;
};

void run_soak(const options& chosen) {
    const double hour = chosen.quick ? 60 : 3600;
    const double hours_in_round = 4 * hour / 3600;
    const int rounds = chosen.quick ? 2 : 6;
    soaked_game game(world::to_ticks(hour));
    json::array rows;
    for (int round = 1; round <= rounds; ++round) {
        game.most_heap = 0;
        game.play_short_matches();
        game.play_short_matches();
        game.play_endless_match(true);
        game.play_endless_match(false);
        rows.emplace_back(json::object{{"hours", round * hours_in_round},
                                       {"matches", game.matches},
                                       {"reloads", game.reloads()},
                                       {"seeks", game.seeks},
                                       {"heap_mib", game.most_heap / mebibyte},
                                       {"resident_mib", process_bytes("VmRSS:") / mebibyte}});
        if (!chosen.json) {
            fmt::print("{:5.2f} hours: {:4} matches, {:4} reloads, {:4} seeks; most heap {:.1f} MiB, "
                       "resident {:.1f} MiB\n",
                       round * hours_in_round, game.matches, game.reloads(), game.seeks,
                       game.most_heap / mebibyte, rows.back()["resident_mib"].number());
            std::fflush(stdout);
        }
    }
    if (chosen.json) {
        fmt::print("{}\n", json::to_compact(json::object{{"rounds", rows}}));
    }
    if (rows.back()["heap_mib"].number() > 1.2 * rows.front()["heap_mib"].number()) {
        throw std::runtime_error("memory grew by more than a fifth");
    }
}

const bool soak_registered = register_benchmark(
    {"soak", "Memory over 24 game hours of the bot, with restarts, reloads and rewinds", run_soak});

} // namespace
} // namespace vigil::bench
