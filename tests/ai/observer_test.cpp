#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

/// A rig with a journal, in which entities are called Ada and Bo.
struct watched_rig : rig {
    journal kept{[](entity who) { return who.id == 0 ? "Ada" : "Bo"; }};

    explicit watched_rig(std::string_view text) : rig(text, 2) { agents.observe(&kept); }

    reason reason_at(node_id node, std::uint32_t id = 0) const { return kept.record({id}, node).reason; }
    std::string words_at(node_id node, std::uint32_t id = 0) const {
        const node_record last = kept.record({id}, node);
        return to_string(describe(last.reason, agents.tree(), node, last.time,
                                  [&](entity who) { return kept.name_of(who); }));
    }
    std::string why(std::string_view label) const {
        return kept.why(agents, ids[0], agents.tree().find_node(label).value());
    }
};

TEST_CASE("an observer hears the agents that it watches, in order") {
    struct minutes final : observer {
        std::string heard;

        attention watches(entity who) const override {
            return who.id == 1 ? attention::events : attention::none;
        }
        void entered(const node_event& at) override { note(at, "entered"); }
        void ticked(const node_event& at, status result, const reason&) override {
            note(at, to_string(result));
        }
        void aborted(const node_event& at, const reason& why) override {
            note(at, why.cause == cause::removed ? "removed" : "aborted");
        }
        void note(const node_event& at, std::string_view what) {
            heard.append(at.agents.tree()[at.node].label()).append(" ").append(what).append("; ");
        }
    } taken;
    rig run(R"({"root": {"type": "inverter", "child": {"type": "A"}}})", 3);
    run.agents.observe(&taken);
    run.tick();
    run.agents.remove(run.ids[1], run.host);
    CHECK(taken.heard ==
          "inverter entered; A entered; A running; inverter running; A removed; inverter removed; ");
}

TEST_CASE("a failed condition names the comparison that failed, with its values") {
    watched_rig run(
        R"({"blackboard": {"ammo": 3}, "root": {"type": "condition", "when": "ammo > 0 && distance < 1.5"}})");
    run.host.distance = 7.25;
    run.tick();
    CHECK(run.reason_at(0).cause == cause::condition_false);
    CHECK(run.words_at(0) == "`distance` (7.25) < 1.5 is false");
}

TEST_CASE("a cooldown gives the time left") {
    watched_rig run(R"({"root": {"type": "cooldown", "seconds": 0.9, "child": {"type": "A"}}})");
    run.host.results['A'] = status::success;
    run.tick();
    run.tick();
    CHECK(run.reason_at(0).cause == cause::cooling_down);
    CHECK(run.why("A") == "not reached: cooling down, 0.8 s left");
}

TEST_CASE("a semaphore says who holds the permit") {
    watched_rig run(R"({"semaphores": {"attack": {"scope": "group"}},
        "root": {"type": "semaphore", "resource": "attack", "wait": true, "child": {"type": "A"}}})");
    run.tick();
    CHECK(run.reason_at(0, 1).cause == cause::queued);
    CHECK(run.words_at(0, 1) == "number 1 in the queue: the attack permit is held by Ada");
}

TEST_CASE("a utility selector gives each total's parts") {
    watched_rig run(R"({"root": {"type": "utility_selector", "recovery": 0, "children": [
        {"type": "A", "score": 0.9}, {"type": "B", "score": 0.6}, {"type": "C", "score": 0}]}})");
    run.host.results['A'] = status::success;
    run.tick();
    run.tick();
    run.tick();
    const std::vector<utility_state> parts = run.agents.inspect(run.ids[0], 0).utilities;
    CHECK(parts.at(0).fatigue == doctest::Approx(0.4));
    CHECK(parts.at(1).total == doctest::Approx(0.85));
    CHECK_MENTIONS(run.why("A"),
                   "A at 0.5 (score 0.9 - fatigue 0.4) lost to B at 0.85 (score 0.6 + inertia 0.25)");
    CHECK_MENTIONS(run.why("C"), "C has a score of 0");
}

TEST_CASE("an abort names its cause, and a branch that is not reached names what is in its way") {
    watched_rig run(R"({"root": {"type": "reactive_selector", "children": [
        {"type": "conditional", "name": "Fight", "when": "distance < 5", "child": {"type": "A"}}, {"type": "B"}]}})");
    run.tick();
    run.host.distance = 1;
    run.tick();
    CHECK(run.why("B") == "aborted: pre-empted by Fight");
    run.tick();
    CHECK(run.why("B") == "not reached: Fight is running");
    run.host.distance = 6;
    run.tick();
    CHECK(run.why("A") == "aborted: stopped by Fight: `distance` (6) < 5 is false");
}

TEST_CASE("a leaf's own words, and its exceptions, become reasons") {
    watched_rig run(R"({"root": {"type": "A"}})");
    run.host.on_tick = [](context<notebook>& agent, char) {
        agent.explain("the door is stuck");
        if (agent.self().id == 1) {
            throw std::runtime_error("jammed");
        }
    };
    CHECK_THROWS(run.tick());
    CHECK(run.why("A") == "the door is stuck");
    CHECK(run.reason_at(0, 1).cause == cause::threw);
}

TEST_CASE("a condition's reason has the values that decided it, however many it compares") {
    const auto words = [](const std::string& when) {
        watched_rig run(
            R"({"blackboard": {"n": 3, "word": "calm", "ok": true}, "root": {"type": "condition", "when": ")" +
            when + "\"}}");
        run.tick();
        return run.words_at(0);
    };
    CHECK(words("!ok") == "`ok` is true");
    CHECK(words("!(n > 4)") == "`n` (3) > 4 is false");
    CHECK(words("n > distance || word != 'calm'") ==
          R"(`n` (3) > `distance` (10) is false and `word` ("calm") != 'calm' is false)");
    CHECK(words("(n > 4 && distance > 0) || ok") == "`ok` is true");
    std::string many = "n > 0";
    for (int more = 0; more < 8; ++more) {
        many += " && n + " + std::to_string(more) + " > 0";
    }
    CHECK(words(many).starts_with("`n` > 0 is true and"));
    CHECK(words(many).ends_with("`n + 7` (10) > 0 is true"));
}

TEST_CASE("a reason is plain data, which another load of the tree can word") {
    constexpr std::string_view text = R"({"root": {"type": "wait", "seconds": 2}})";
    watched_rig run(text);
    run.tick();
    const reason first = run.reason_at(0);
    run.tick();
    CHECK(run.reason_at(0) == first);
    CHECK(describe(first, tree_of(text), 0, 1.5).plain() == "waiting, 0.5 s left");
}

TEST_CASE("a utility winner goes by its name under its decorators, and a detail has no verdict in front") {
    watched_rig run(R"({"root": {"type": "utility_selector", "inertia": 0, "children": [
        {"type": "cooldown", "score": 0.9, "seconds": 1, "child": {"type": "inverter", "child": {"type": "A", "name": "Shoot"}}},
        {"type": "timeout", "score": 0.5, "seconds": 1, "child": {"type": "B", "name": "Hide"}}]}})");
    run.tick();
    const explanation why = run.kept.explain(run.agents, run.ids[0], *run.agents.tree().find_node("Hide"));
    CHECK(why.is == explanation::verdict::not_reached);
    CHECK(why.detail.plain() == "Hide at 0.5 lost to Shoot at 0.9");
    CHECK(run.why("utility_selector") == "Shoot 0.9, Hide 0.5");
    CHECK(run.words_at(0) == "chose Shoot at 0.9");
}

TEST_CASE("a journal keeps an entity's two trees apart, and forgets an agent whose place is taken") {
    notebook host;
    journal kept;
    community all;
    all.observe(&kept);
    all.add(tree_of(R"({"root": {"type": "condition", "when": "distance < 2"}})"));
    all.add(tree_of(R"({"root": {"type": "A"}})"));
    const agent_id legs = all[0].add({7});
    const agent_id arms = all[1].add({7});
    all.tick(host, 0);
    CHECK(kept.why(all[0], legs, 0) == "`distance` (10) < 2 is false");
    CHECK(kept.why(all[1], arms, 0) == "running");
    all[0].remove(legs, host);
    const agent_id next = all[0].add({8});
    CHECK_FALSE(kept.is_fresh(all[0], next, 0));
    all.tick(host, 1);
    CHECK(kept.record({8}, 0).entries == 1);
}

TEST_CASE("an observer of aborts alone hears nothing else") {
    struct abort_list final : observer {
        std::vector<std::pair<node_id, cause>> heard;

        attention watches(entity) const override { return attention::aborts; }
        void entered(const node_event& at) override { heard.emplace_back(at.node, cause::none); }
        void aborted(const node_event& at, const reason& why) override {
            heard.emplace_back(at.node, why.cause);
        }
    } list;
    rig run(R"({"root": {"type": "reactive_selector", "children": [
        {"type": "conditional", "when": "distance < 5", "child": {"type": "A"}}, {"type": "inverter", "child": {"type": "B"}}]}})");
    run.agents.observe(&list);
    for (const double distance : {10, 1, 10}) {
        run.host.distance = distance;
        run.tick();
    }
    CHECK(list.heard ==
          decltype(list.heard){{4, cause::preempted}, {3, cause::preempted}, {2, cause::cut_short}});
}

TEST_CASE("a journal notices a branch that is restarted on every tick") {
    watched_rig run(R"({"root": {"type": "reactive_selector", "children": [{"type": "A"}, {"type": "B"}]}})");
    run.host.results['A'] = status::failure;
    for (std::uint32_t tick = 0; tick <= journal::restart_limit; ++tick) {
        CHECK_FALSE(run.kept.is_restarting({0}, 2));
        run.tick();
    }
    CHECK_MENTIONS(run.why("B"), "restarted on each of the last 5 ticks");
}

} // namespace
} // namespace vigil::ai::testing
