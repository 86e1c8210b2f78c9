#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

std::string warnings_for(const std::string& type, const std::string& children) {
    const trial_load tried(R"({"blackboard": {"sees": false}, "semaphores": {"hands": {}, "feet": {}},
        "root": {"type": ")" +
                           type + R"(", "children": [)" + children + "]}}");
    REQUIRE_MESSAGE(tried.loaded, tried.problems.text());
    return tried.problems.text();
}

TEST_CASE("a branch that can never run is warned of") {
    CHECK_MENTIONS(warnings_for("sequence", R"({"type": "idle"}, {"type": "A"})"),
                   R"("A" can never run: "idle" before it never succeeds)");
    CHECK_MENTIONS(
        warnings_for("selector", R"({"type": "force_success", "child": {"type": "A"}}, {"type": "B"})"),
        "root.children[1]");
    CHECK_MENTIONS(
        warnings_for("selector", R"({"type": "conditional", "when": "1 > 2", "child": {"type": "A"}})"),
        "always false");
    CHECK_MENTIONS(warnings_for("random_selector", R"({"type": "A", "weight": 0}, {"type": "B"})"),
                   "its weight is never above 0");
    CHECK(warnings_for("selector",
                       R"({"type": "timeout", "seconds": 1, "child": {"type": "idle"}}, {"type": "A"})")
              .empty());
}

TEST_CASE("an action ahead of a condition is warned of only where it is probed") {
    const std::string hasty =
        R"("type": "sequence", "children": [{"type": "A"}, {"type": "condition", "when": "sees"}]})";
    CHECK_MENTIONS(warnings_for("reactive_selector", '{' + hasty + R"(, {"type": "B"})"),
                   "put the condition first");
    CHECK(warnings_for("selector", '{' + hasty + R"(, {"type": "B"})").empty());
    CHECK(warnings_for("reactive_selector", R"({"type": "B"}, {)" + hasty).empty());
    CHECK(
        warnings_for("reactive_selector", R"({"preempts": false, )" + hasty + R"(, {"type": "B"})").empty());
}

TEST_CASE("a semaphore inside itself is warned of") {
    const auto inside_hands = [](const std::string& inner) {
        return warnings_for("sequence", R"({"type": "semaphore", "resource": "hands", "child":
            {"type": "semaphore", "resource": ")" +
                                            inner + R"(", "child": {"type": "A"}}})");
    };
    CHECK_MENTIONS(inside_hands("hands"), "is inside itself");
    CHECK(inside_hands("feet").empty());
}

TEST_CASE("an endless utility child that no sibling can beat is warned of") {
    const auto against = [](const std::string& score) {
        return warnings_for("utility_selector",
                            R"({"type": "idle", "score": 0.5}, {"type": "A", "score": ")" + score + "\"}");
    };
    CHECK_MENTIONS(against("0.7 * sees"), "no sibling can beat its score plus inertia of 0.75");
    CHECK(against("0.8 * sees").empty());
    CHECK(against("distance").empty());
}

} // namespace
} // namespace vigil::ai::testing
