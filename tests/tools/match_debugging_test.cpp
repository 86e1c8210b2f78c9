#include "tests/tools/watched_yard.hpp"

#include <vigil/ui/detail/folding.hpp>
#include <vigil/ui/detail/node_card.hpp>

#include <fmt/core.h>

#include <algorithm>

using namespace vigil;
using namespace vigil::ui;
using ai::node_moment;
using tests::mentions;
using tests::watched_yard;

TEST_CASE("cards tell running, succeeded, failed and aborted apart, and results fade") {
    watched_yard yard;
    yard.play(40);
    CHECK(yard.branch() == "Duty › Stroll");
    CHECK(card_of(yard.focus, yard.node("Stroll")).status == node_status::running);
    CHECK(card_of(yard.focus, yard.node("Stroll")).detail == "0.8 s left");
    CHECK(card_of(yard.focus, yard.node("Rest")).status == node_status::succeeded);
    CHECK(card_of(yard.focus, yard.node("Panic")).status == node_status::failed);

    yard.set_alarmed(true);
    yard.play(1);
    const node_card at_once = card_of(yard.focus, yard.node("Stroll"));
    CHECK(at_once.status == node_status::aborted);
    CHECK(card_of(yard.focus, yard.node("Panic")).status == node_status::running);
    CHECK(yard.why(yard.node("Panic")) == "`alarmed` is true");
    yard.play(60);
    CHECK(card_of(yard.focus, yard.node("Stroll")).freshness < at_once.freshness);
    CHECK(mentions(yard.why(yard.node("Duty")), "Panic"));
    yard.play(120);
    CHECK(card_of(yard.focus, yard.node("Stroll")).status == node_status::idle);
}

TEST_CASE("cards show permits, queues, cooldowns and utility scores in place") {
    watched_yard yard(
        R"({"semaphores": {"turn": {"scope": "group"}}, "root": {"type": "parallel", "children": [
        {"type": "semaphore", "resource": "turn", "wait": true, "child": {"type": "idle"}},
        {"type": "repeat", "ignore_failure": true, "child": {"type": "inverter", "child":
          {"type": "cooldown", "seconds": 2, "child": {"type": "wait", "seconds": 0}}}},
        {"type": "utility_selector", "inertia": 0.1, "children": [
          {"type": "idle", "name": "Low", "score": 0.2}, {"type": "idle", "name": "High", "score": 0.7}]}]}})");
    yard.play(31);
    CHECK(card_of(yard.focus, yard.node("semaphore")).detail == "turn 1/1: north; queue: south");
    CHECK(card_of(yard.focus, yard.node("cooldown")).detail == "cooling down, 1.5 s left");
    CHECK(card_of(yard.focus, yard.node("inverter"), true).detail == "cooling down, 1.5 s left");
    CHECK(card_of(yard.focus, yard.node("High")).detail == "0.80 = 0.70 + 0.10 inertia");
    CHECK(card_of(yard.focus, yard.node("Low")).detail == "score 0.20");
}

TEST_CASE("a branch that restarts on every tick is flagged") {
    watched_yard yard(R"({"root": {"type": "reactive_selector", "children": [
        {"type": "sequence", "children": [{"type": "wait", "seconds": 0}, {"type": "condition", "when": false}]},
        {"type": "idle", "name": "Victim"}]}})");
    yard.play(20);
    CHECK(card_of(yard.focus, yard.node("Victim")).flagged);
    CHECK_FALSE(card_of(yard.focus, 0).flagged);
}

TEST_CASE("after a seek, or a selection while paused, each node gives the reason that it gave then") {
    watched_yard yard;
    const auto sentences = [&] {
        std::string all;
        for (ai::node_id node = 0; node < yard.tree().nodes().size(); ++node) {
            all += yard.why(node) + card_of(yard.focus, node).detail + "\n";
        }
        return all;
    };
    yard.play(415);
    const std::string then = sentences();
    const std::uint64_t hash = yard.session.current().hash();
    yard.play(500);
    yard.seek(415);
    CHECK(sentences() == then);
    yard.focus.select("south");
    CHECK(sentences() == then);
    CHECK(yard.session.current().hash() == hash);
}

TEST_CASE("a breakpoint stops on its moment and no other") {
    watched_yard yard;
    const auto stop_for = [&](std::string_view label, node_moment moment) {
        yard.target.breakpoints().toggle(yard.tree(), yard.node(label), "north", moment);
        yard.play(300);
        return yard.focus.breakpoint_reached() ? yard.session.now() : -1;
    };
    SUBCASE("start") {
        CHECK(stop_for("Stroll", node_moment::starts) == 31);
        CHECK(yard.focus.chosen() == yard.node("Stroll"));
        yard.play(300);
        CHECK(yard.session.now() == 122);
    }
    SUBCASE("success") {
        CHECK(stop_for("Stroll", node_moment::succeeds) == 91);
    }
    SUBCASE("failure") {
        CHECK(stop_for("Panic", node_moment::fails) == 1);
    }
    SUBCASE("a probe is an entry") {
        CHECK(stop_for("Panic", node_moment::entered) == 1);
    }
    SUBCASE("a probe is no start") {
        CHECK(stop_for("Panic", node_moment::starts) == -1);
    }
    SUBCASE("abort") {
        CHECK(stop_for("Duty", node_moment::aborted) == -1);
        yard.set_alarmed(true);
        yard.play(10);
        CHECK(yard.session.now() == 301);
    }
}

TEST_CASE("a breakpoint for any NPC selects the one that hits it, and a seek passes it by") {
    watched_yard yard;
    yard.target.breakpoints().toggle(yard.tree(), yard.node("Panic"), "north");
    yard.session.apply(match::set_blackboard{watched_yard::south, "alarmed", true});
    yard.play(10);
    CHECK_FALSE(yard.focus.breakpoint_reached());

    yard.target.breakpoints().set_for_everyone(0, true);
    yard.seek(0);
    yard.seek(10);
    CHECK_FALSE(yard.focus.update());
    yard.seek(0);
    yard.play(10);
    CHECK(yard.focus.breakpoint_reached());
    CHECK(yard.focus.name() == "south");
}

TEST_CASE("a breakpoint and the chosen node follow their node through a reload that moves it") {
    watched_yard yard;
    yard.focus.choose(yard.node("Stroll"));
    yard.target.breakpoints().toggle(yard.tree(), yard.node("Stroll"), "north");
    std::string edited(tests::sentry_tree);
    edited.insert(edited.find(R"({"type": "wait")"), R"({"type": "wait", "seconds": 1}, )");
    REQUIRE(yard.session.edit_file(yard.tree_file, edited));
    CHECK(yard.focus.chosen() == yard.node("Stroll"));
    yard.play(300);
    CHECK(yard.session.now() == 91);
}

TEST_CASE("the selection outlasts a restart of a level whose NPCs were reordered") {
    watched_yard yard;
    yard.folder.write("yard.json", R"({"map": ["......"], "player": {"at": [0, 0]},
        "npcs": [{"name": "extra", "at": [3, 0]}, {"name": "north", "at": [5, 0]}]})");
    REQUIRE(yard.session.reload_files());
    yard.focus.update();
    CHECK(yard.focus.name() == "north");
    CHECK(yard.focus.selected() == ai::entity{2});
}

TEST_CASE("the timeline keeps the future through a seek, and drops it when the past is changed") {
    watched_yard yard;
    const auto lane = [&] {
        std::string all;
        for (const auto& part : yard.target.history().lane(npc::entity_of(watched_yard::north))) {
            all += fmt::format("{} {}; ", world::to_ticks(part.from),
                               yard.target.history().branch_of(part).label);
        }
        return all;
    };
    yard.play(100);
    const std::string whole = "1 Duty › Rest; 31 Duty › Stroll; 92 Duty › Rest; ";
    CHECK(lane() == whole);
    yard.seek(40);
    yard.play(10);
    CHECK(lane() == whole);
    yard.set_alarmed(true);
    yard.play(10);
    CHECK(lane() == "1 Duty › Rest; 31 Duty › Stroll; 51 Panic; ");
}

TEST_CASE("a large tree shows the running path and the chosen node, and folds the rest") {
    std::string branches;
    for (int index = 0; index < 50; ++index) {
        branches += fmt::format(R"({{"type": "conditional", "name": "Case {0}", "when": {1}, "child":
            {{"type": "sequence", "children": [{{"type": "idle", "name": "Act {0}"}}, {{"type": "idle"}}]}}}},)",
                                index, index == 30);
    }
    watched_yard yard(R"({"root": {"type": "selector", "children": [)" + branches + R"({"type": "idle"}]}})");
    REQUIRE(yard.tree().nodes().size() > 200);
    yard.play(5);
    folding folds;
    const auto shows = [&](std::string_view label) {
        folds.update(yard.focus, false);
        const std::vector<shown_node> shown = folds.shown(yard.focus);
        return std::any_of(shown.begin(), shown.end(),
                           [&](const shown_node& each) { return each.id == yard.node(label); });
    };
    CHECK(shows("Act 30"));
    CHECK(shows("Case 10"));
    CHECK_FALSE(shows("Act 10"));
    yard.focus.choose(yard.node("Act 10"));
    CHECK(shows("Act 10"));
    folds.toggle(yard.node("Case 30"));
    CHECK_FALSE(shows("Act 30"));

    folds.set_all_open(true);
    const std::vector<shown_node> whole = folds.shown(yard.focus);
    CHECK(whole.size() == yard.tree().nodes().size());
    for (const arrangement& placed :
         {arrange_outline(whole, 380), arrange_graph(whole), fit_graph(whole, {800, 500})}) {
        const std::vector<box>& cards = placed.cards;
        const auto overlaps_another = [&](const box& card) {
            return std::count_if(cards.begin(), cards.end(),
                                 [&](const box& other) { return card.overlaps(other); }) != 1;
        };
        CHECK(std::none_of(cards.begin(), cards.end(), overlaps_another));
    }
}

TEST_CASE("stepping by decisions stops where the selected NPC changed its branch") {
    watched_yard yard;
    yard.play(100);
    std::vector<world::tick> stops;
    for (const int direction : {-1, -1, -1, -1, 1, 1, 1}) {
        yard.focus.seek_decision(direction);
        stops.push_back(yard.session.now());
    }
    CHECK(stops == std::vector<world::tick>{92, 31, 1, 1, 31, 92, 100});
}

TEST_CASE("after an edit while paused, no node shows the result of the one that had its place") {
    watched_yard yard;
    yard.play(40);
    std::string edited(tests::sentry_tree);
    edited.insert(edited.find(R"({"when")"), R"({"type": "condition", "name": "New", "when": "alarmed"}, )");
    REQUIRE(yard.session.edit_file(yard.tree_file, edited));
    CHECK(card_of(yard.focus, yard.node("New")).status == node_status::idle);
    CHECK(card_of(yard.focus, yard.node("Stroll")).status == node_status::running);
}

TEST_CASE("a recording opens at its start with its whole timeline") {
    watched_yard yard;
    const std::filesystem::path tape = yard.folder.path() / "run.vigil";
    {
        match::session recorded(yard.session.latest(), {.record = tape});
        while (recorded.now() < 100) {
            recorded.step();
        }
    }
    match::session replay(match::read_recording(tape).matches.at(0));
    const tools::match_target target(replay);
    CHECK(replay.now() == 0);
    CHECK_FALSE(replay.divergence());
    CHECK(target.history().lane(npc::entity_of(watched_yard::north)).back().from == world::to_seconds(92));
}

TEST_CASE("nameless decorators go by the branch or the leaf under them") {
    const watched_yard yard(R"({"root": {"type": "sequence", "children": [
        {"type": "cooldown", "seconds": 1, "child": {"type": "repeat", "child":
            {"type": "sequence", "name": "Attack", "children": [{"type": "idle"}, {"type": "idle"}]}}},
        {"type": "force_success", "child": {"type": "wait", "seconds": 1}}]}})");
    CHECK(namesake_of(yard.tree(), yard.node("cooldown")) == yard.node("Attack"));
    CHECK(namesake_of(yard.tree(), yard.node("force_success")) == yard.node("wait"));
    CHECK(namesake_of(yard.tree(), 0) == 0);
}

TEST_CASE("a lane shows that the tree fails once its last branch has ended") {
    watched_yard yard(R"({"root": {"type": "selector", "children": [
        {"type": "limit", "count": 1, "child": {"type": "wait", "name": "Nap", "seconds": 1}},
        {"type": "condition", "when": "false"}]}})");
    yard.play(480);
    const ai::branch_history& past = yard.target.history();
    const auto& lane = past.lane(yard.focus.selected());
    REQUIRE(lane.size() == 2);
    CHECK(past.branch_of(lane[0]).label == "Nap");
    CHECK(past.branch_of(lane[1]).label == "the tree fails");
    CHECK(lane[1].from - lane[0].from == doctest::Approx(1));
}

TEST_CASE("one click stops on a leaf that ends at once, and on a branch that acts and then fails") {
    watched_yard yard(R"({"root": {"type": "sequence", "children": [{"type": "wait", "seconds": 1},
        {"type": "sequence", "name": "Greet", "children": [{"type": "say", "text": "Morning."}, {"type": "condition", "when": false}]}]}})");
    std::string_view label = "say";
    SUBCASE("the leaf") {}
    SUBCASE("the branch") {
        label = "Greet";
    }
    yard.target.breakpoints().toggle(yard.tree(), yard.node(label), "south");
    yard.play(300);
    CHECK(yard.session.now() == 61);
    CHECK(yard.focus.breakpoint_reached() == "south’s " + std::string(label) + " starts");
}

TEST_CASE("a match that is shown as it was recorded has the recorded branches") {
    const watched_yard yard;
    const auto tape = yard.folder.path() / "yard.vigil";
    {
        match::session played(yard.session.latest(), {.record = tape, .watch_files = false});
        while (played.now() < 120) {
            played.step();
        }
    }
    auto recorded = match::read_recording(tape).matches.at(0);
    ++recorded.checks.at(5);
    match::session replay(std::move(recorded), {.watch_files = false});
    const tools::match_target target(replay);
    replay.seek(70);
    REQUIRE(replay.as_recorded() != nullptr);
    CHECK(tools::active_branch_of(replay.current(), watched_yard::north, replay.as_recorded()).label() ==
          "Duty › Stroll");
    const auto& lane = target.history().lane(npc::entity_of(watched_yard::north));
    REQUIRE(lane.size() == 3);
    CHECK(target.history().branch_of(lane[1]).label == "Duty › Stroll");
}
