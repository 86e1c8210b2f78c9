#include "game/match/history/comparison.hpp"
#include "tests/match/playing.hpp"

#include <doctest/doctest.h>

namespace vigil::tests {
namespace {

/// She leaves when she has been patient for so many seconds.
std::string patient_for(int seconds) {
    return R"({"blackboard": {"waited": 0}, "root": {"type": "reactive_selector", "children": [
        {"type": "conditional", "name": "Leave", "when": "waited >= )" +
           std::to_string(seconds) + R"(", "child": {"type": "move_to", "to": [1, 1]}},
        {"type": "repeat", "name": "Stay", "child": {"type": "sequence", "children": [
            {"type": "wait", "seconds": 1}, {"type": "set", "key": "waited", "value": "waited + 1"}]}}]}})";
}

TEST_CASE_FIXTURE(
    own_level, "after a rewind and an edit, the earlier tracks and the first differing decision are known") {
    const auto ann = world::actor_at(1);
    folder.write("talk.json", patient_for(7));
    match::session game(load(), {.watch_files = false});
    while (game.now() < 600) {
        game.step();
    }
    const vec2 before = game.current().state()[ann].position;
    CHECK(game.compared() == nullptr);

    game.set_paused(true);
    game.seek(100);
    // The second edit is compared with the match as it first was, too.
    for (const int seconds : {3, 20}) {
        REQUIRE(game.edit_file(*this / "talk.json", patient_for(seconds)));
        for (int frame = 0; frame < 10; ++frame) {
            game.advance(0.01);
        }
        const auto& found = game.compared()->first_difference();
        REQUIRE(found);
        CHECK(found->who == ann);
        CHECK(found->when / world::ticks_per_second == std::min(seconds, 7));
        const auto& [left, stayed] =
            seconds < 7 ? std::pair(found->after, found->before) : std::pair(found->before, found->after);
        INFO(left.reason, " | ", stayed.reason);
        CHECK(left.branch == "Leave > move_to");
        CHECK(stayed.branch.starts_with("Stay"));
        CHECK(left.reason.find("pre-empted by Leave") != std::string::npos);
        CHECK(stayed.reason.find("is false") != std::string::npos);
        CHECK(distance(game.compared()->before().pose_at(ann, 600)->position, before) < 0.01F);
    }
    CHECK(game.now() == 100);
    game.restart();
    CHECK(game.compared() == nullptr);
}

} // namespace
} // namespace vigil::tests
