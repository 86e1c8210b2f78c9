#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

enum class pace { walk, run };

/// Takes every kind of parameter, and writes down what it was given.
struct errand_leaf {
    input<double> ticks;
    input<point> to;
    output<double> count;
    pace gait = pace::walk;
    std::string word;
    bool is_loud = false;

    struct state {
        int done = 100;
    };

    void declare(parameters& list) {
        list.add("ticks", ticks, "How long.");
        list.add("to", to, "Where.", may_be_left_out);
        list.add("count", count, "Receives the ticks done.", may_be_left_out);
        list.add("gait", gait, {"walk", "run"}, "How fast.", "walk");
        list.add("word", word, "What to say.", "hello");
        list.add("loud", is_loud, "Whether to shout.", false);
        if (word.empty()) {
            list.reject("word", "there is nothing to say");
        }
    }
    void enter(context<notebook>& agent, state&) const {
        agent.host().write(agent.self(), word + (is_loud ? "! " : " ") +
                                             (gait == pace::run ? "run " : "walk ") +
                                             to_string(value{agent.get(to)}));
    }
    status tick(context<notebook>& agent, state& own) const {
        agent.set(count, ++own.done);
        return own.done - 100 < agent.get(ticks) ? status::running : status::success;
    }
    static void abort(context<notebook>& agent, state& own) {
        agent.host().write(agent.self(), "stopped at " + std::to_string(own.done));
    }
};

/// Shuts its child out from afar, and turns failure into success.
struct lenient_gate {
    static std::optional<status> before(context<notebook>& agent) {
        return agent.host().distance > 20 ? std::optional(status::failure) : std::nullopt;
    }
    static status after(context<notebook>&, status child) {
        return child == status::failure ? status::success : child;
    }
    static void abort(context<notebook>& agent) { agent.host().write(agent.self(), "!gate"); }
};

/// Runs the child that an expression picks.
struct picker {
    input<double> index;

    void declare(parameters& list) { list.add("index", index, "Which child."); }
    step next(context<notebook>& agent, const turn& last) const {
        return last.child ? step::end(last.result)
                          : step::switch_to(static_cast<std::size_t>(agent.get(index)));
    }
};

/// Asks for its children in turn, for ever.
struct whirl {
    static step next(context<notebook>&, const turn& last) {
        return step::tick(last.child ? (*last.child + 1) % last.children : 0);
    }
};

catalogue<notebook> own_nodes() {
    catalogue<notebook> known = noted_actions();
    known.action<errand_leaf>("errand", "")
        .decorator<lenient_gate>("gate", "")
        .composite<picker>("pick", "")
        .composite<whirl>("whirl", "")
        .action("nothing", "", [](context<notebook>&) {})
        .action("refuse", "", [](context<notebook>&) { return false; })
        .condition("is_near", "", [](context<notebook>& agent) { return agent.host().distance < 5; });
    return known;
}

rig own_rig(std::string_view text, std::uint32_t agents = 1) {
    return rig(parse_tree(text, own_nodes()), agents);
}

TEST_CASE("a lambda that returns nothing succeeds, and one that returns false fails") {
    rig run = own_rig(R"({"root": {"type": "sequence", "children": [
        {"type": "nothing"}, {"type": "log", "message": "between"}, {"type": "refuse"}, {"type": "A"}]}})");
    CHECK(run.tick() == "between");
    CHECK(run.result() == status::failure);
}

TEST_CASE("probing a host's condition disturbs nothing, and probing its action aborts the running branch") {
    const auto probing = [](const std::string& type) {
        rig run = own_rig(R"({"root": {"type": "reactive_selector", "children": [{"type": ")" + type +
                          R"("}, {"type": "A"}]}})");
        run.tick();
        return run.tick();
    };
    CHECK(probing("is_near") == "A=R");
    CHECK(probing("refuse") == "!A +A A=R");
}

TEST_CASE("each use of a struct leaf has its own parameters") {
    rig run = own_rig(R"({"blackboard": {"home": [3, 4]}, "root": {"type": "sequence", "children": [
        {"type": "errand", "ticks": 1},
        {"type": "errand", "ticks": 1, "to": "home * 2", "gait": "run", "word": "go", "loud": true}]}})");
    CHECK(run.tick() == "hello walk unset go! run [6, 8]");
}

TEST_CASE("a leaf's state is each agent's own, starts afresh on entry, and reaches its abort hook") {
    rig run = own_rig(R"({"blackboard": {"length": 2, "seen": 0},
        "root": {"type": "errand", "ticks": "length", "count": "seen"}})",
                      2);
    run.agents.set(run.ids[1], "length", 9.0);
    for (int tick = 0; tick < 3; ++tick) {
        run.tick();
    }
    CHECK(run.get("seen") == value(101.0));
    CHECK(run.agents.get(run.ids[1], "seen") == value(103.0));
    run.agents.abort(run.ids[1], run.host);
    CHECK(run.host.take(1) == "stopped at 103");
    CHECK(run.agents.running_nodes(run.ids[1]).empty());
    CHECK(run.agents.is_running(run.ids[0], 0));
}

TEST_CASE("a leaf's parameters are checked at load") {
    const auto errors = [](const std::string& fields) {
        const trial_load tried(R"({"blackboard": {"flag": true}, "root": {"type": "errand")" + fields + "}}",
                               {}, own_nodes());
        CHECK_FALSE(tried.loaded);
        return tried.problems.text();
    };
    CHECK_MENTIONS(errors(""), "ticks");
    CHECK_MENTIONS(errors(R"(, "ticks": 1, "gait": "rnu")"), R"(did you mean "run"?)");
    CHECK_MENTIONS(errors(R"(, "ticks": 1, "lodu": true)"), R"(did you mean "loud"?)");
    CHECK_MENTIONS(errors(R"(, "ticks": 1, "to": "flag")"), "expected a point");
    CHECK_MENTIONS(errors(R"(, "ticks": 1, "count": "flag")"), "expected a number key");
    CHECK_MENTIONS(errors(R"(, "ticks": 1, "count": "distance")"), "is a fact");
    CHECK_MENTIONS(errors(R"(, "ticks": 1, "word": "")"), "root.word: there is nothing to say");
}

TEST_CASE("a catalogue refuses names that are taken or cannot be written") {
    catalogue<notebook> known = noted_actions();
    const auto zero = [](const notebook&, entity) { return 0; };
    CHECK_THROWS_AS(known.action<noted_action>("sequence", ""), std::invalid_argument);
    CHECK_THROWS_AS(known.fact("distance", "", zero), std::invalid_argument);
    CHECK_THROWS_AS(known.fact("two words", "", zero), std::invalid_argument);
}

TEST_CASE("a type is found in any letter case, and its exact spelling wins") {
    catalogue<notebook> known = noted_actions();
    known.action("Idle", "", noted_action{'I'});
    rig run(parse_tree(R"({"root": {"type": "PARALLEL", "children": [
        {"type": "idle"}, {"type": "Idle"}, {"type": "b"}]}})",
                       known));
    CHECK(run.tick() == "+I I=R +B B=R");
}

TEST_CASE("a host's decorator can shut out, abort and overrule its child") {
    rig run = own_rig(R"({"root": {"type": "gate", "child": {"type": "A"}}})");
    CHECK(run.tick() == "+A A=R");
    run.host.distance = 30;
    CHECK(run.tick() == "!A");
    CHECK(run.result() == status::failure);
    CHECK(run.tick().empty());
    run.host.distance = 10;
    CHECK(run.tick() == "+A A=R");
    run.agents.abort(run.ids[0], run.host);
    CHECK(run.host.take() == "!A !gate");
    run.host.results['A'] = status::failure;
    CHECK(run.tick() == "+A A=F");
    CHECK(run.result() == status::success);
}

TEST_CASE("a host's composite switches each agent between children, aborting the old one first") {
    rig run = own_rig(R"({"blackboard": {"which": 0},
        "root": {"type": "pick", "index": "which", "children": [{"type": "A"}, {"type": "B"}]}})",
                      2);
    CHECK(run.tick() == "+A A=R");
    run.set("which", 1.0);
    CHECK(run.tick() == "!A +B B=R");
    CHECK(run.host.take(1) == "A=R");
    run.set("which", 7.0);
    CHECK(run.tick() == "!B");
    CHECK(run.result() == status::failure);
}

TEST_CASE("a host's composite cannot tick a child twice in one tick") {
    rig run = own_rig(R"({"root": {"type": "whirl", "children": [{"type": "A"}, {"type": "B"}]}})");
    run.host.results['A'] = status::success;
    CHECK(run.tick() == "+A A=S +B B=R");
    CHECK(run.tick() == "+A A=S B=R");
    CHECK(run.result() == status::running);
}

} // namespace
} // namespace vigil::ai::testing
