// Saves that are restored by a later build of the game, or of the library.
#include "tests/ai/camp.hpp"
#include "tests/ai/rig.hpp"

#include <bitset>
#include <cstring>

namespace vigil::ai::testing {
namespace {

TEST_CASE("a save is restored into an edited tree, whose nodes and keys are matched as in a reload") {
    rig run(R"({"blackboard": {"gold": 0, "kind": 1}, "root": {"type": "sequence", "children": [
        {"type": "A"}, {"type": "timeout", "seconds": 1, "child": {"type": "B"}}, {"type": "C"}]}})");
    run.host.results['A'] = status::success;
    run.set("gold", 7.0);
    run.tick();
    run.agents = population::restore(
        tree_of(
            R"({"blackboard": {"added": 2, "gold": 0, "kind": "new"}, "root": {"type": "sequence", "children": [
        {"type": "D"}, {"type": "A"}, {"type": "timeout", "seconds": 9, "child": {"type": "B"}}]}})"),
        run.agents.save());
    CHECK(run.get("gold") == value(7.0));
    CHECK(run.get("added") == value(2.0));
    CHECK(run.get("kind") == value("new"));
    CHECK(run.tick() == "B=R");
    run.ticks = 10;
    CHECK(run.tick() == "!B");
}

TEST_CASE("a patch that takes away a semaphore's node, or its permits, frees them") {
    const auto with_permits = [](int permits, const char* type) {
        return tree_of(R"({"semaphores": {"turn": {"scope": "world", "permits": )" + std::to_string(permits) +
                       R"(}}, "root": {"type": ")" + type + R"(", "child": {"type": "A"}}})");
    };
    const char* const guarded = R"(semaphore", "wait": true, "resource": "turn)";
    rig run(with_permits(2, guarded), 4);
    run.tick();
    const auto holders_and_queue = [&](const tree& patched) {
        const permit_state line =
            population::restore(patched, run.agents.save()).semaphores(run.ids[0]).at(0);
        return std::pair<int, int>(line.holders.size(), line.queue.size());
    };
    CHECK(holders_and_queue(with_permits(1, guarded)) == std::pair(1, 2));
    CHECK(holders_and_queue(with_permits(3, guarded)) == std::pair(3, 1));
    CHECK(holders_and_queue(with_permits(2, "inverter")) == std::pair(0, 0));
}

TEST_CASE("a community's trees in the wrong order are not taken for patches") {
    const std::array trees{tree_of(with_root(R"({"type": "A"})")), tree_of(with_root(R"({"type": "B"})"))};
    community all;
    all.add(trees[1]);
    all.add(trees[0]);
    std::string error;
    CHECK_FALSE(community::try_restore(trees, all.save(), error));
    CHECK_MENTIONS(error, "another order");
}

template <class State, int Version = 0>
struct counting_leaf {
    using state = State;
    static constexpr int version = Version;

    static void enter(context<notebook>& agent, state&) { agent.host().write(agent.self(), "enter"); }
    static status tick(context<notebook>& agent, state& own) {
        agent.host().write(agent.self(), std::to_string(++own.ticks));
        return status::running;
    }
};

template <class Leaf>
tree tree_with_leaf() {
    catalogue<notebook> known = noted_actions();
    return parse_tree(with_root(R"({"type": "sequence", "children": [{"type": "A"}, {"type": "dig"}]})"),
                      known.action<Leaf>("dig", "Counts its ticks."));
}

// clang-format off
struct first_state { int ticks; float heat; };
struct renamed_struct { int ticks; float heat; };
struct swapped_fields { float heat; int ticks; };
struct another_field { int ticks; float heat; int more; };
struct renamed_field { int ticks; float cold; };
struct retyped_field { int ticks; int heat; };
struct versioned_state { static constexpr int version = 2; int ticks; float heat; };
// clang-format on

TEST_CASE("a leaf whose state has other fields or another version starts afresh, where it was") {
    rig run(tree_with_leaf<counting_leaf<first_state>>());
    run.host.results['A'] = status::success;
    CHECK(run.tick() == "+A A=S enter 1");
    const auto next_tick = [&, saved = run.agents.save()](const tree& patched) {
        // It may well be saved again before it is ticked.
        run.agents = population::restore(patched, population::restore(patched, saved).save());
        return run.tick();
    };
    CHECK(next_tick(tree_with_leaf<counting_leaf<renamed_struct>>()) == "2");
    CHECK(next_tick(tree_with_leaf<counting_leaf<swapped_fields>>()) == "enter 1");
    CHECK(next_tick(tree_with_leaf<counting_leaf<another_field>>()) == "enter 1");
    CHECK(next_tick(tree_with_leaf<counting_leaf<renamed_field>>()) == "enter 1");
    CHECK(next_tick(tree_with_leaf<counting_leaf<retyped_field>>()) == "enter 1");
    CHECK(next_tick(tree_with_leaf<counting_leaf<versioned_state>>()) == "enter 1");
    CHECK(next_tick(tree_with_leaf<counting_leaf<first_state, 2>>()) == "enter 1");
    CHECK(run.tick() == "2");
}

// clang-format off
struct order { char kind; double amount; };
struct derived_order : order { char more; };
class private_order { public: constexpr private_order() = default; void set() { kind_ = 1, amount_ = 2; } private: char kind_ = 0; double amount_ = 0; };
struct packed_bits { unsigned low : 16; unsigned high : 16; };
// clang-format on

struct padded_leaf {
    struct state {
        order orders[2];
        std::optional<order> next;
        std::optional<order> none;
        derived_order derived;
        private_order hidden;
        packed_bits bits;
        std::bitset<64> marks;
    };

    static status tick(context<notebook>& agent, state& own) {
        std::memset(static_cast<void*>(&own), static_cast<int>(agent.host().distance), sizeof own);
        new (&own.none) std::optional<order>;
        new (&own.next) std::optional<order>(order{});
        for (order* each : {&own.orders[0], &own.orders[1], &*own.next, static_cast<order*>(&own.derived)}) {
            each->kind = 1;
            each->amount = 2;
        }
        own.derived.more = 3;
        own.hidden.set();
        own.bits = {4, 5};
        own.marks = 6;
        return status::running;
    }
};

TEST_CASE("padding reaches neither a hash nor a save") {
    std::array runs{rig(tree_with_leaf<padded_leaf>()), rig(tree_with_leaf<padded_leaf>())};
    runs[1].host.distance = 0xAB;
    for (rig& run : runs) {
        run.host.results['A'] = status::success;
        run.tick();
    }
    CHECK(runs[0].agents.hash() == runs[1].agents.hash());
    CHECK(runs[0].agents.save() == runs[1].agents.save());
}

TEST_CASE("a frozen save of each format goes on as it did in the version that wrote it") {
    const std::array trees{camp::load(), camp::load()};
    for (const char* name : {"camp-1.save", "camp-2.save"}) {
        CAPTURE(name);
        community all = community::restore(trees, camp::frozen_save(name));
        const agent_id second = all[0].agents().at(1);
        CHECK(all[0].size() + all[1].size() == 8);
        CHECK(all[0].get(second, "mood") == value("wet"));
        CHECK(all[0].get(second, "friend") == value(entity{2}));
        CHECK(all[0].get(second, "home") == value(vec2{20, 2}));
        CHECK(all[0].get(second, "group.cook") == value(entity{4}));
        all = community::restore(trees, all.save());
        camp::host game{camp::saved_at};
        camp::play(all, game, camp::played_to);
        CHECK(game.deeds == camp::deeds_by_then);
        CHECK(all[0].get(all[0].agents().at(0), "group.total") == value(39.0));
    }
}

TEST_CASE("a save of 0.1.0 keeps its agents' ids, and says why it needs its own tree") {
    const std::string saved = camp::frozen_save("camp-1.save");
    CHECK(community::restore(std::array{camp::load(), camp::load()}, saved)[0].entity_of({3, 4}) ==
          entity{3});
    const tree other = tree_of(with_root(R"({"type": "A"})"));
    CHECK_THROWS_WITH(community::restore(std::array{other, other}, saved), doctest::Contains("0.1.0"));
}

TEST_CASE("a save and a hash are the same on every platform") {
    const community all = camp::make(camp::load());
    const bool is_same = all.save() == camp::frozen_save("camp-2.save");
    CHECK(is_same);
    CHECK(all.hash() == 3055245591314698558U);
}

} // namespace
} // namespace vigil::ai::testing
