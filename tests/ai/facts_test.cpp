#include "tests/ai/valley.hpp"

#include <vigil/json/write.hpp>

namespace vigil::ai::testing {
namespace {

TEST_CASE("large ids stay exact in facts, keys, files and saves") {
    settler one(R"({"type": "set", "key": "prey", "value": "owner"})");
    CHECK(one.says("target == owner") == "false");
    CHECK(one.says("target.leader == owner") == "true");
    one.tick();
    const population restored = population::restore(one.agents.tree(), one.agents.save());
    const value kept = restored.get(restored.agents().front(), "prey");
    CHECK(kept == value(entity{large_id + 1}));

    const std::string file = R"({"blackboard": {"e": {"type": "entity", "value": )";
    const tree reread = tree_of(file + json::to_compact(to_json(kept)) + R"(}}, "root": {"type": "idle"}})");
    CHECK(reread.keys().back().initial == kept);
    CHECK_MENTIONS(valley_problems(file + R"(11400714819323198485}}, "root": {"type": "idle"}})"),
                   "put it in quotes");

    const agent_id large = one.agents.add({large_id});
    CHECK(one.agents.entity_of(large).id == large_id);
    CHECK_THROWS_WITH(one.says("raw_id"), doctest::Contains("give ai::entity{id}"));
    CHECK_THROWS_WITH(settler(R"({"type": "condition", "when": "raw_id > 1"})").tick(),
                      doctest::Contains("2^53"));
}

TEST_CASE("a fact about another entity is told who asks, and is never asked about nobody") {
    settler one;
    CHECK(one.says("prey.health") == "8");
    CHECK(one.says("self.health") == "2");
    CHECK(one.says("prey.leader.leader.health + prey.stats.speed") == "14");
    CHECK(one.says("target.position.z") == "3");
    CHECK(one.says("nobody.health") == "0");
    CHECK(one.says("is_set(nobody.leader) || is_set(nobody.position)") == "false");
    CHECK_MENTIONS(one.says("prey.helth"), R"(did you mean "health"?)");
    CHECK_MENTIONS(one.says("pray.health"), R"(did you mean "prey"?)");
    CHECK_MENTIONS(one.says("n.health"), R"("n" is a number)");
}

TEST_CASE("a comparison that a fact's range settles is a warning") {
    catalogue<valley> known;
    known.fact("share", "From 0 to 1.", [](const valley&, entity) { return 1; });
    known.set_fact_range("share", 0, 1);
    CHECK_THROWS_AS(known.set_fact_range("shear", 0, 1), std::invalid_argument);
    const auto warnings = [&](const std::string& when) {
        json::memory_files files(
            json::file_texts{{"a.json", R"({"root": {"type": "condition", "when": ")" + when + "\"}}"}});
        json::diagnostics problems;
        CHECK(load_tree("a.json", known, files, problems));
        return problems.text();
    };
    for (const char* when :
         {"share > 1", "share >= 30", "share < 0", "-1 >= share", "1 < share", "share == 2"}) {
        CHECK_MENTIONS(warnings(when), "is always false");
    }
    for (const char* when : {"share < 30", "30 >= share", "share != 2", "share > -1"}) {
        CHECK_MENTIONS(warnings(when), "is always true");
    }
    for (const char* when :
         {"share >= 1", "share <= 0", "share >= 0", "0.5 > share", "share == 1", "share * 100 < 30"}) {
        CHECK(warnings(when).empty());
    }
}

TEST_CASE("a word that a fact never holds is a warning, and one that an enumeration lacks is an error") {
    settler one;
    CHECK(one.says("role == 'press'") == "true");
    CHECK(one.says("'pres' != role") == R"(warning: "role" is never "pres"; did you mean "press"?true)");
    CHECK_MENTIONS(one.says("contains(['flanc'], role)"), R"(did you mean "flank"?)");
    CHECK(one.says("mood == 'angri'") == R"(unknown temper "angri"; did you mean "angry"?)");
    CHECK(one.says("mood == feeling && mood != line") == "true");
    one.host.mood = temper::angry;
    CHECK(one.says("mood") == R"("angry")");
    CHECK_THROWS_AS(one.agents.set(one.self, "feeling", std::string("sad")), std::invalid_argument);
    CHECK_MENTIONS(valley_problems(valley_file(R"({"type": "set", "key": "feeling", "value": "line"})")),
                   "expected a temper");
    settler bare(R"({"type": "set", "key": "feeling", "value": "angry"})");
    bare.tick();
    CHECK(bare.says("feeling") == R"("angry")");
}

TEST_CASE("strings that nothing holds are not kept or saved") {
    settler one(R"({"type": "selector", "children": [
        {"type": "conditional", "when": "line == 'message 5'", "child": {"type": "set", "key": "text", "value": "line"}},
        {"type": "idle"}]})");
    std::vector<std::size_t> sizes;
    for (int tick = 0; tick < 20'000; ++tick) {
        one.host.line = "message " + std::to_string(tick);
        one.tick();
        one.agents.abort(one.self, one.host);
        if (tick == 999 || tick == 19'999) {
            sizes.insert(sizes.end(), {one.agents.bytes(), one.agents.save().size()});
        }
    }
    CHECK(sizes[2] == sizes[0]);
    CHECK(sizes[3] < sizes[1] + 8);
    CHECK(one.says("text") == R"("message 5")");
    CHECK(one.says("route[0]") == "vec3(1, 2, 3)");
}

TEST_CASE("a key hides a fact of its name") {
    const trial_load tried(
        R"({"blackboard": {"target": {"type": "entity", "value": 3}}, "root": {"type": "idle"}})", {},
        valley_catalogue());
    CHECK(tried.problems.empty());
    CHECK(tried.loaded->keys()[*tried.loaded->find_key("target")].scope == scope::agent);
    CHECK_MENTIONS(valley_problems(R"({"blackboard": {"reach": 1}, "root": {"type": "idle"}})"),
                   "which this key hides");
}

} // namespace
} // namespace vigil::ai::testing
