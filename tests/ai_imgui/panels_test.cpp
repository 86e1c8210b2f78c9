#include "tests/ai_imgui/panel_rig.hpp"

#include <vigil/ai/imgui.hpp>

#include <algorithm>

using namespace vigil;

namespace {

constexpr std::string_view farmer =
    R"({"blackboard": {"keen": true}, "root": {"type": "reactive_selector", "children": [
    {"type": "conditional", "name": "Eat", "when": "hunger > 5", "child": {"type": "idle"}},
    {"type": "sequence", "name": "Work", "children": [
        {"type": "condition", "when": "keen"}, {"type": "wait", "seconds": 3}, {"type": "dig"}]}]}})";

/// 35 nodes, five deep.
std::string middling_tree() {
    std::string branches;
    for (const char* name : {"Flee from the fire", "Eat", "Sleep", "Haul goods"}) {
        branches +=
            R"({"type": "conditional", "name": ")" + std::string(name) + R"(", "when": "hunger > 5", "child":
            {"type": "sequence", "children": [{"type": "dig"}, {"type": "wait", "seconds": 1},
                {"type": "cooldown", "seconds": 2, "child": {"type": "dig"}}, {"type": "dig"}, {"type": "idle"}]}},)";
    }
    return R"({"root": {"type": "selector", "children": [)" + branches +
           R"({"type": "repeat", "child": {"type": "dig"}}]}})";
}

} // namespace

TEST_CASE("another game's agents give their reasons, stop at an instant leaf, and are forced and changed") {
    tests::panel_rig rig(farmer);
    CHECK(rig.find("sentence hunger (3) > 5 is false"));

    rig.click("bo");
    rig.click("sign dig");
    rig.frames(40);
    CHECK(rig.panels.focus().breakpoint_reached() == "bo’s dig starts");
    CHECK(rig.world.holes == 2);
    const int stopped_at = rig.ticks;
    rig.click("On one tick");
    CHECK(rig.ticks == stopped_at + 1);
    rig.click("sign dig");
    rig.click("Pause or play");

    rig.click("node Eat");
    rig.click("Succeed");
    CHECK(rig.crew.result(rig.crew.agents()[1]) == ai::status::success);
    CHECK(rig.crew.result(rig.crew.agents()[0]) == ai::status::running);
    rig.click("Succeed");

    rig.click("Blackboard");
    rig.click("field keen");
    rig.frames(40);
    const ai::branch_history& past = rig.target.history();
    CHECK(past.branch_of(past.lane({2}).back()).label == "the tree fails");
    CHECK(past.branch_of(past.lane({1}).back()).label == "Work");
}

TEST_CASE("an agent that is removed while it is selected stays to be looked at") {
    tests::panel_rig rig(farmer);
    rig.crew.remove(rig.crew.agents().front(), rig.world);
    rig.click("Blackboard");
    CHECK(rig.panels.focus().name() == "ann");
    CHECK(rig.find("sentence ann’s tree has stopped"));
    rig.click("Next");
    CHECK(rig.panels.focus().name() == "bo");
}

TEST_CASE("a decorator's child is set in from it, and a fitted graph of 35 nodes is at full size and fills "
          "its panel") {
    tests::panel_rig rig(middling_tree());
    REQUIRE(rig.crew.tree().nodes().size() == 35);
    CHECK(rig.place_of("node dig").low.x > rig.place_of("node repeat").low.x + 5);

    rig.click("Graph");
    rig.frames(10);
    const ui::box panel = rig.place_of("tree");
    std::vector<ui::box> cards;
    ui::box used = ui::box::at(panel.centre(), {});
    for (const auto& [name, place] : rig.widgets.widgets) {
        if (name.starts_with("node ")) {
            CHECK(place.size().y >= 16);
            CHECK(std::none_of(cards.begin(), cards.end(),
                               [&, &place = place](const ui::box& other) { return other.overlaps(place); }));
            cards.push_back(place);
            used = {{std::min(used.low.x, place.low.x), std::min(used.low.y, place.low.y)},
                    {std::max(used.high.x, place.high.x), std::max(used.high.y, place.high.y)}};
        }
    }
    CHECK(cards.size() == 35);
    CHECK(used.size().x > 0.9F * panel.size().x);
    CHECK(used.size().y > 0.9F * panel.size().y);
}

TEST_CASE("the one call leaves the game's style, results and observer as they were") {
    struct counter final : ai::observer {
        ai::attention watches(ai::entity self) const override {
            return self.id == 2 ? ai::attention::events : ai::attention::none;
        }
        void ticked(const ai::node_event& event, ai::status /*result*/, const ai::reason& /*why*/) override {
            ticks += event.node == 0 ? 1 : 0;
        }
        int ticks = 0;
    } other;
    const tests::plain_imgui imgui;
    const float padding = ImGui::GetStyle().FramePadding.x;
    tests::farm world;
    const ai::tree tree = ai::parse_tree(farmer, tests::farm_nodes());
    ai::population crew(tree);
    ai::population unwatched(tree);
    for (ai::population* agents : {&crew, &unwatched}) {
        agents->add({1});
        agents->add({2});
    }
    {
        ai::debugger debugger(crew, world);
        debugger.forward_to(&other);
        for (int tick = 0; tick < 20; ++tick) {
            REQUIRE(debugger.may_tick());
            crew.tick(world, tick);
            unwatched.tick(world, tick);
            ImGui::NewFrame();
            debugger.draw();
            ImGui::Render();
        }
    }
    CHECK(ImGui::GetDrawData()->TotalVtxCount > 1000);
    CHECK(ImGui::GetStyle().FramePadding.x == padding);
    CHECK(crew.hash() == unwatched.hash());
    crew.tick(world, 20);
    CHECK(other.ticks == 21);
}
