#include "tests/ai_tools/workshop.hpp"

#include <vigil/json/write.hpp>

using namespace vigil;
using namespace vigil::tests;

namespace {

struct place3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

enum class temper { calm, cross };

struct fetch {
    ai::input<place3> from;
    ai::input<double> speed;
    ai::output<ai::entity> found;
    temper manner = temper::calm;
    json::value loads;

    void declare(ai::parameters& list) {
        list.add("from", from, "Where it is.");
        list.add("speed", speed, "How fast.", 2);
        list.add("found", found, "Receives it.", ai::may_be_left_out);
        list.add("manner", manner, {"calm", "cross"}, "How.", "calm");
        list.add("loads", loads,
                 json::shapes::list(json::shapes::record(
                     {{"kilos", json::shapes::number({0, 50}), "Its weight.", {}, true}})),
                 "What it takes.", ai::may_be_left_out);
    }
    static bool tick(ai::context<workshop>&) { return true; }
};

struct twice {
    static constexpr ai::node_traits traits{.throttles = true};
};

struct take_turns {
    std::vector<ai::input<double>> turns;

    void declare(ai::parameters& list) {
        list.each_child(
            [&](ai::parameters& child) { child.add("turns", turns.emplace_back(), "Its share.", 1); });
    }
    static ai::step next(ai::context<workshop>&, const ai::turn&) { return ai::step::tick(0); }
};

ai::catalogue<workshop> rich_catalogue() {
    auto known = workshop_catalogue();
    known.record("place3", "A place.", ai::field{"x", &place3::x}, ai::field{"y", &place3::y},
                 ai::field{"z", &place3::z});
    known.enumeration<temper>("temper", "A mood.", {"calm", "cross"});
    known.fact("home", "Its bed.", [](const workshop&, ai::entity) { return place3{}; });
    known.fact("mood", "How it feels.", [](const workshop&, ai::entity) { return temper::calm; });
    known.fact_about("weight", "In kilos.", [](const workshop&, ai::entity, ai::entity) { return 1.0; });
    known.set_fact_range("weight", 1, 500);
    known.action("fetch", "Brings something.", fetch{});
    known.condition("awake", "Whether it is.", [](ai::context<workshop>&) { return true; });
    known.decorator("twice", "Throttles.", twice{});
    known.composite("take_turns", "Shares.", take_turns{});
    return known;
}

std::string problems_of(std::string_view tree, const ai::basic_catalogue& known) {
    json::memory_files files(json::file_texts{{"a.json", std::string(tree)}});
    json::diagnostics problems;
    ai::load_tree("a.json", known, files, problems);
    return problems.text();
}

/// Its lines, or else its problems.
std::string traced(std::string_view text, const ai::basic_catalogue* game) {
    json::memory_files files(json::file_texts{{"a.trace.json", std::string(text)}});
    json::diagnostics problems;
    std::string lines;
    if (const auto loaded = ai::load_trace("a.trace.json", files, problems, game)) {
        for (const std::string& line : ai::run_trace(*loaded)) {
            lines += line + '\n';
        }
        return lines;
    }
    return problems.text();
}

} // namespace

TEST_CASE("a catalogue file judges trees as the game does") {
    const auto known = rich_catalogue();
    const scratch_folder folder;
    const auto loaded = ai::load_catalogue(folder.write("known.json", ai::export_catalogue(known)));
    CHECK(ai::export_catalogue(loaded) == ai::export_catalogue(known));
    CHECK(ai::list_catalogue(loaded) == ai::list_catalogue(known));
    CHECK(ai::tree_schema(loaded) == ai::tree_schema(known));
    CHECK(loaded.find("twice")->traits.throttles);

    const std::string_view good =
        R"({"blackboard": {"prize": {"type": "entity"}}, "root": {"type": "take_turns", "children": [
        {"type": "fetch", "from": "home", "found": "prize", "turns": 2, "loads": [{"kilos": 3}]},
        {"type": "conditional", "when": "prize.weight > home.z && mood == 'cross'", "child": {"type": "eat"}}]}})";
    CHECK(problems_of(good, loaded) == problems_of(good, known));
    CHECK_NOTHROW(ai::parse_tree(good, loaded));
    for (const char* bad :
         {R"({"root": {"type": "fetch"}})", R"({"root": {"type": "fetch", "from": 3, "manner": "clam"}})",
          R"({"root": {"type": "fetch", "from": "home", "loads": [{"kilos": 51}]}})",
          R"({"root": {"type": "condition", "when": "self.weight > 600"}})",
          R"({"root": {"type": "condition", "when": "mood == 'corss'"}})"}) {
        CHECK_FALSE(problems_of(bad, loaded).empty());
        CHECK(problems_of(bad, loaded) == problems_of(bad, known));
    }
}

TEST_CASE("a catalogue file's mistakes are named") {
    const scratch_folder folder;
    const auto refused = [&](std::string_view text, const char* cause) {
        CHECK_THROWS_WITH(ai::load_catalogue(folder.write("known.json", text)), doctest::Contains(cause));
    };
    refused(worker_tree, "not a catalogue");
    refused(R"({"catalogue": "vigil", "facts": [{"name": "a", "type": "numbr"}]})",
            "did you mean \"number\"");
    refused(R"({"catalogue": "vigil", "nodes": [{"name": "wait", "kind": "action"}]})", "nodes[0]");
}

TEST_CASE("a trace mocks a game's leaves, with their parameters, and its facts") {
    const auto known = rich_catalogue();
    CHECK(
        traced(
            R"({"tree": {"blackboard": {"prize": {"type": "entity"}}, "root": {"type": "sequence", "children": [
            {"type": "condition", "when": "hunger > 5"}, {"type": "awake"},
            {"type": "twice", "child": {"type": "fetch", "from": "home", "speed": "hunger / 2", "found": "prize"}},
            {"type": "condition", "when": "prize.weight > 2"}]}},
        "mocks": {"fetch": {"results": "RS", "show": ["speed"], "set": {"found": 7}}},
        "facts": {"hunger": 1}, "others": {"7": {"weight": 3}},
        "events": [{"tick": 1, "set": {"hunger": 8}}], "ticks": 3})",
            &known) == "0 0 -> failure\n"
                       "1 0 +awake awake=S +twice twice=C +fetch(speed=4) fetch=R -> running\n"
                       "2 0 twice=C fetch=S -> success\n");
    CHECK(contains(
        traced(R"({"tree": {"root": {"type": "work"}}, "mocks": {"wrok": "R"}, "ticks": 1})", &known),
        "did you mean \"work\""));
    CHECK(
        contains(traced(R"({"tree": {"root": {"type": "work"}}, "facts": {"hungr": 1}, "ticks": 1})", &known),
                 "did you mean \"hunger\""));
    CHECK(contains(
        traced(R"({"tree": {"root": {"type": "take_turns", "children": [{"type": "work"}]}}, "ticks": 1})",
               &known),
        "own composite"));
}

TEST_CASE("a trace with no catalogue declares parameters and facts itself") {
    CHECK(
        traced(
            R"({"tree": {"root": {"type": "conditional", "when": "foe.health < limit", "child": {"type": "go", "to": [1, 2]}}},
        "mocks": {"go": {"results": "R", "parameters": {"to": "point"}, "show": ["to"]}},
        "facts": {"limit": 5, "foe": {"type": "entity", "value": 4}}, "others": {"4": {"health": 9}},
        "events": [{"tick": 1, "others": {"4": {"health": 2}}}], "ticks": 2})",
            nullptr) == "0 0 -> failure\n1 0 +go(to=[1, 2]) go=R -> running\n");
}
