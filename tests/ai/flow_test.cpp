// State machines, loops over lists and signals: what the traces cannot show.
#include "tests/ai/rig.hpp"

#include <vigil/json/write.hpp>

namespace vigil::ai::testing {
namespace {

std::string machine_of(const std::string& transitions, const std::string& more_states = "") {
    return R"({"blackboard": {"n": 0}, "root": {"type": "state_machine", "children": [)" + more_states +
           R"({"type": "A", "name": "Graze", "transitions": )" + transitions +
           R"(}, {"type": "B", "name": "Flee"}]}})";
}

TEST_CASE("a state machine says why it changed state") {
    rig run(machine_of(R"([{"to": "Flee", "when": "distance < 5"}, {"to": "Graze", "on": "failure"}])"));
    journal kept;
    run.agents.observe(&kept);
    const auto why = [&](node_id node) { return kept.why(run.agents, run.ids[0], node); };
    run.host.results['A'] = status::failure;
    run.tick();
    CHECK(why(0) == "goes from Graze to Graze on failure");
    run.host.results.clear();
    run.tick();
    CHECK(why(2) == "not reached: Graze is running");
    run.host.distance = 2;
    CHECK(run.tick() == "!A +B B=R");
    CHECK(why(0) == "went from Graze to Flee, as `distance` (2) < 5 is true");
    CHECK_MENTIONS(why(1), "went from Graze to Flee, as `distance` (2) < 5 is true");
    CHECK(run.agents.inspect(run.ids[0], 0).step == 1);
    CHECK(run.agents.tree()[1].summary_as_child == "to Flee when distance < 5, to Graze on failure");
}

TEST_CASE("wrong states and transitions are refused where they are") {
    const auto problems = [](const std::string& transitions, const std::string& more = "") {
        return trial_load(machine_of(transitions, more)).problems.text();
    };
    CHECK_MENTIONS(problems(R"([{"to": "Flea", "on": "success"}])"),
                   R"(root.children[0].transitions[0].to: unknown state "Flea"; did you mean "Flee"?)");
    CHECK_MENTIONS(problems(R"([{"to": "Flee"}])"), "a transition needs");
    CHECK_MENTIONS(problems(R"([{"to": "Flee", "on": "sucess"}])"), R"(did you mean "success"?)");
    CHECK_MENTIONS(problems(R"([{"to": "Flee", "on": "success", "signal": "x"}])"), "cannot have both");
    CHECK_MENTIONS(problems(R"([{"to": "Flee", "when": "n"}])"), "transitions[0].when: expected a boolean");
    CHECK_MENTIONS(problems(R"({"to": "Flee"})"), "expected a list");
    CHECK_MENTIONS(problems("[]", R"({"type": "C"},)"), "a state needs a name");
    CHECK_MENTIONS(problems("[]", R"({"type": "C", "name": "Flee"},)"), "two states are named");
    CHECK_MENTIONS(problems("[]"), R"(warning: "Flee" can never run)");
}

TEST_CASE("a reload keeps a machine in its state and a sequence at its place") {
    const std::string fleeing = R"([{"to": "Flee", "when": true}])";
    rig run(machine_of(fleeing));
    run.tick();
    run.tick();
    CHECK(run.reload(machine_of(fleeing, R"({"type": "C", "name": "Wake"},)")).empty());
    CHECK(run.tick() == "B=R");

    const auto errand = [](const std::string& first) {
        return with_root(R"({"type": "sequence", "resume": true, "children": [)" + first +
                         R"({"type": "A"}, {"type": "B"}]})");
    };
    rig worker(errand(""));
    worker.host.results['A'] = status::success;
    worker.tick();
    worker.agents.abort(worker.ids[0], worker.host);
    worker.reload(errand(R"({"type": "C"},)"));
    journal kept;
    worker.agents.observe(&kept);
    CHECK(worker.tick() == "+B B=R");
    CHECK(kept.why(worker.agents, worker.ids[0], 0) == "resumed at B");
}

TEST_CASE("for_each goes through the list as it was on entry, also across a save") {
    rig run(
        R"({"blackboard": {"names": {"type": "list", "of": "string", "value": ["a", "b", "c"]}, "name": ""},
        "root": {"type": "for_each", "in": "names", "as": "name", "child":
            {"type": "list_remove", "key": "names", "value": "name"}}})");
    run.tick();
    run.agents = population::restore(run.agents.tree(), run.agents.save());
    run.tick();
    CHECK(run.get("name") == value(std::string("b")));
    CHECK(run.agents.inspect(run.ids[0], 0).count->done == 2);
    run.tick();
    CHECK(run.result() == status::success);
    CHECK(run.get("names") == value(list{}));
    CHECK_MENTIONS(
        trial_load(R"({"blackboard": {"n": 0}, "root": {"type": "for_each", "in": "['a']", "as": "n",
                                  "child": {"type": "A"}}})")
            .problems.text(),
        "root.in: expected a number");
}

const std::string listener_file =
    R"({"blackboard": {"order": ""}, "root": {"type": "reactive_selector", "children": [
    {"type": "on_signal", "signal": "come", "into": "order", "child": {"type": "A"}}, {"type": "B"}]}})";

TEST_CASE("a signal carries a value into a key, and one that is dropped changes nothing") {
    rig run(listener_file);
    run.tick();
    CHECK(run.agents.signal(run.ids[0], "come", std::string("here")));
    CHECK(run.tick() == "!B +A A=R");
    run.agents.signal(run.ids[0], "come", std::string("there"));
    CHECK(run.tick() == "A=R");
    CHECK(run.get("order") == value(std::string("here")));
    CHECK_FALSE(run.agents.signal(run.ids[0], "go"));
    CHECK_THROWS_WITH(run.agents.signal(run.ids[0], "come", 1.0), doctest::Contains("must be a string"));
    CHECK_THROWS_WITH(run.agents.signal(run.ids[0], "cmoe"), doctest::Contains(R"(did you mean "come"?)"));
}

TEST_CASE("a signal node's name and value are checked against the tree's listeners") {
    const auto problems = [](const std::string& fields) {
        return trial_load(
                   R"({"blackboard": {"n": 0}, "root": {"type": "interrupt", "signal": "hit", "into": "n",
            "child": {"type": "signal", )" +
                   fields + "}}}")
            .problems.text();
    };
    CHECK(problems(R"("signal": "hit", "value": true)").empty());
    CHECK_MENTIONS(problems(R"("signal": "hit", "value": "'hard'")"), "root.child.value: expected a number");
    CHECK_MENTIONS(problems(R"("signal": "hti")"), R"(did you mean "hit"?)");
}

TEST_CASE("a signal to a group reaches its members in every population, also through a save") {
    const std::vector trees{tree_of(listener_file),
                            tree_of(with_root(R"({"type": "limit", "count": 1, "child":
                                {"type": "signal", "signal": "come", "to": "group", "value": "'to the gate'"}})"))};
    community all;
    all.add(trees[0]);
    all.add(trees[1]);
    for (std::uint32_t id = 0; id < 100; ++id) {
        all[0].add({id}, id % 3);
    }
    all[1].add({500}, 1);
    notebook host;
    all.tick(host, 0);
    all = community::restore(trees, all.save());
    host.events.clear();
    all.tick(host, 1);
    for (const agent_id agent : all[0].agents()) {
        const bool is_called = all[0].group_of(agent) == 1;
        REQUIRE(host.take(all[0].entity_of(agent).id) == (is_called ? "!B +A A=R" : "B=R"));
        REQUIRE(all[0].get(agent, "order") == value(std::string(is_called ? "to the gate" : "")));
    }
    all[1].signal_everyone("come");
    all.tick(host, 2);
    CHECK(host.take(0) == "!B +A A=R");
}

TEST_CASE("a subtree can name a tree of the library, and the whole can be written as one file") {
    catalogue<notebook> known = noted_actions();
    known.set_tree_library("shipped");
    const json::file_texts files{
        {"shipped/main.json", with_root(R"({"type": "subtree", "file": "parts/step.json"})")},
        {"shipped/parts/step.json", R"({"blackboard": {"n": 1}, "root": {"type": "A"}})"},
        {"shipped/guard.json", with_root(R"({"type": "C"})")},
        {"parts/step.json", with_root(R"({"type": "B"})")},
        {"Guard.json", with_root(R"({"type": "D"})")}};
    const auto naming = [&](const std::string& name) {
        return trial_load(with_root(R"({"type": "parallel", "children": [{"type": "subtree", "file": ")" +
                                    name + R"("}, {"type": "subtree", "file": "parts/step.json"}]})"),
                          files, known);
    };
    const tree loaded = *naming("main").loaded;
    CHECK(rig(loaded).tick() == "+A A=R +B B=R");
    CHECK(loaded.sources().size() == 4);
    const tree rewritten = tree_of(json::to_tidy(loaded.to_json()));
    CHECK(rewritten.fingerprint() == loaded.fingerprint());
    CHECK(rewritten.to_json() == loaded.to_json());
    CHECK_MENTIONS(naming("main.json").problems.text(), R"(write "main" for the shipped tree)");
    CHECK_MENTIONS(naming("guard.json").problems.text(), R"(did you mean "Guard.json"?)");
    CHECK_MENTIONS(naming("mian").problems.text(), R"(did you mean "main"?)");
}

} // namespace
} // namespace vigil::ai::testing
