// What becomes of signals and keys when the tree or the game's types change under them.
#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

/// Runs `check` after a reload, and after a restore.
template <class Prepare, class Check>
void after_each_patch(const tree& before, const tree& after, Prepare prepare, Check check) {
    for (const bool reloads : {true, false}) {
        CAPTURE(reloads);
        rig run(before);
        prepare(run);
        if (reloads) {
            run.agents.reload(after, run.host);
        } else {
            run.agents = population::restore(after, run.agents.save());
        }
        check(run);
    }
}

TEST_CASE("a signal that is waiting never becomes another signal by a patch") {
    const auto machine = [](const std::string& ahead) {
        return tree_of(R"({"root": {"type": "state_machine", "children": [
            {"type": "A", "name": "Work", "transitions": [)" +
                       ahead + R"({"to": "Eat", "signal": "lunch"}]},
            {"type": "B", "name": "Eat"}, {"type": "C", "name": "Die"}]}})");
    };
    const auto ring = [](rig& run) {
        run.tick();
        run.agents.signal(run.ids[0], "lunch");
    };
    after_each_patch(machine(""), machine(R"({"to": "Die", "signal": "killed"},)"), ring,
                     [](rig& run) { CHECK(run.tick() == "A=R"); });
    after_each_patch(machine(""), machine(R"({"to": "Die", "when": "distance < 1"},)"), ring,
                     [](rig& run) { CHECK(run.tick() == "!A +B B=R"); });

    const auto waiting_for = [](const std::string& name) {
        return tree_of(R"({"root": {"type": "on_signal", "keep": true, "signal": ")" + name +
                       R"(", "child": {"type": "A"}}})");
    };
    after_each_patch(waiting_for("lunch"), waiting_for("killed"), ring,
                     [](rig& run) { CHECK(run.tick().empty()); });
    after_each_patch(waiting_for("lunch"), waiting_for("lunch"), ring,
                     [](rig& run) { CHECK(run.tick() == "+A A=R"); });
}

TEST_CASE("a group's signal is lost on a tree that does not listen, whatever is reloaded later") {
    const std::string listening =
        with_root(R"({"type": "on_signal", "signal": "go", "child": {"type": "A"}})");
    rig run(listening);
    run.reload(with_root(R"({"type": "idle"})"));
    run.agents.signal_group(0, "go");
    run.tick();
    run.reload(listening);
    CHECK(run.tick().empty());
}

TEST_CASE("a patch of a group key's first value holds for later groups alone") {
    const auto with_ammunition = [](const std::string& rounds) {
        return tree_of(R"({"shared": {"group": {"rounds": )" + rounds + R"(}}, "root": {"type": "idle"}})");
    };
    after_each_patch(
        with_ammunition("1"), with_ammunition("9"), [](rig&) {},
        [](rig& run) {
            CHECK(run.get("group.rounds") == value(1.0));
            CHECK(run.agents.get(run.agents.add({1}, 5), "group.rounds") == value(9.0));
        });
}

enum class mined { first, second, third };

TEST_CASE("a key whose word a patch takes from its enumeration starts afresh") {
    constexpr std::string_view text = R"({"shared": {"world": {"seam": {"type": "ore", "value": "gold"}}},
        "blackboard": {"lost": {"type": "ore", "value": "gold"}, "kept": {"type": "ore", "value": "gold"},
                       "load": {"type": "list", "of": "ore"}}, "root": {"type": "idle"}})";
    after_each_patch(
        parse_tree(text, noted_actions().enumeration<mined>("ore", "", {"tin", "iron", "gold"})),
        parse_tree(text, noted_actions().enumeration<mined>("ore", "", {"tin", "gold"})),
        [](rig& run) {
            run.set("lost", "iron");
            run.set("kept", "tin");
            run.set("load", list{{"iron"}});
            run.set("world.seam", "iron");
        },
        [](rig& run) {
            CHECK(run.get("lost") == value("gold"));
            CHECK(run.get("kept") == value("tin"));
            CHECK(run.get("load") == value(list{}));
            CHECK(run.get("world.seam") == value("gold"));
        });
}

TEST_CASE("a for_each whose key is renamed starts again, so that the new key has an item") {
    const auto loop = [](const std::string& key) {
        return tree_of(R"({"blackboard": {")" + key +
                       R"(": 0}, "root": {"type": "for_each", "in": "[3, 4]", "as": ")" + key +
                       R"(", "child": {"type": "A"}}})");
    };
    after_each_patch(
        loop("old"), loop("item"), [](rig& run) { run.tick(); },
        [](rig& run) {
            run.tick();
            CHECK(run.get("item") == value(3.0));
        });
}

template <int Version>
struct owning_leaf {
    struct state {
        static constexpr int version = Version;
        std::string path;
    };

    static void enter(context<notebook>& agent, state&) { agent.host().write(agent.self(), "enter"); }
    static void restored(context<notebook>& agent, state&) { agent.host().write(agent.self(), "restored"); }
    static status tick(context<notebook>&, state&) { return status::running; }
};

TEST_CASE("a state that owns things is entered afresh when its version has changed") {
    const std::string text = with_root(R"({"type": "own"})");
    rig run(parse_tree(text, catalogue<notebook>().action<owning_leaf<1>>("own", "")));
    run.tick();
    const std::string saved = run.agents.save();
    run.agents = population::restore(run.agents.tree(), saved);
    CHECK(run.tick() == "restored");
    run.agents =
        population::restore(parse_tree(text, catalogue<notebook>().action<owning_leaf<2>>("own", "")), saved);
    CHECK(run.tick() == "enter");
}

} // namespace
} // namespace vigil::ai::testing
