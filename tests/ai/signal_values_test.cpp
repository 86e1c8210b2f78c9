#include "tests/ai/rig.hpp"

#include <limits>

namespace vigil::ai::testing {
namespace {

constexpr std::string_view takes_a_number = R"({"blackboard": {"got": 0}, "root":
    {"type": "on_signal", "signal": "go", "into": "got", "restart": true, "child": {"type": "idle"}}})";

TEST_CASE("of two values that are signalled before one tick the later stays, whoever each was sent to") {
    for (int ways = 0; ways < 9; ++ways) {
        CAPTURE(ways);
        rig run(takes_a_number);
        for (const auto& [way, sent] : {std::pair(ways / 3, 1.0), std::pair(ways % 3, 2.0)}) {
            if (way == 0) {
                run.agents.signal(run.ids[0], "go", sent);
            } else if (way == 1) {
                run.agents.signal_group(0, "go", sent);
            } else {
                run.agents.signal_everyone("go", sent);
            }
        }
        run.tick();
        CHECK(run.get("got") == value(2.0));
    }
}

TEST_CASE("the host cannot put a number that is not finite into a key") {
    rig run(takes_a_number);
    run.set("got", std::numeric_limits<double>::quiet_NaN());
    CHECK(run.get("got") == value(0.0));
    run.agents.signal(run.ids[0], "go", std::numeric_limits<double>::infinity());
    CHECK(run.get("got") == value(1e18));
}

struct signalled_place {
    float x = 0;
};

TEST_CASE("a list of records can be signalled from a population that does not listen for it") {
    catalogue<notebook> known;
    known.record("place", "", field{"x", &signalled_place::x});
    community all;
    all.add(parse_tree(with_root(R"({"type": "idle"})"), known));
    all.add(parse_tree(R"({"blackboard": {"path": {"type": "list", "of": "place"}}, "root":
        {"type": "on_signal", "signal": "go", "into": "path", "child": {"type": "idle"}}})",
                       known));
    const agent_id listening = all[1].add({0});
    const list path{{record{{4.0}}}};
    all[0].signal_group(0, "go", path);
    notebook host;
    all.tick(host, 0);
    CHECK(all[1].get(listening, "path") == value(path));
}

} // namespace
} // namespace vigil::ai::testing
