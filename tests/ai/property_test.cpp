// Seeded random trees with every node type. A failure names its seed.
#include "tests/ai/referee.hpp"
#include "tests/ai/textbook.hpp"

#include <doctest/doctest.h>

#include <set>

namespace vigil::ai::testing {
namespace {

using namespace sketches;

/// A random tree, and agents to run it. Every fortieth has enough of them to span blocks.
struct trial {
    dice random;
    sketch root;
    std::array<scope, semaphore_count> scopes{};
    stage host;
    community all;
    std::vector<agent_id> ids;
    int ticks = 0;

    trial(std::uint64_t seed, bool shares)
        : random{scrambled(seed)}, root(recast(random_sketch(random, 2 + random.below(30)), random)),
          host(seed % 40 == 0 ? 130 : 4), all(seed) {
        for (scope& each : scopes) {
            each = static_cast<scope>(shares ? random.below(3) : 0);
        }
        all.add(sketch_writer(scopes).compile(root));
        for (std::uint32_t id = 0; id < host.size(); ++id) {
            ids.push_back(agents().add({id}, id % 2));
            for (float& input : host[id].inputs) {
                input = static_cast<float>(random.unit());
            }
        }
    }

    population& agents() { return all[0]; }

    /// Changes some inputs, and returns the next tick's time.
    double stir() {
        for (subject& each : host) {
            each.inputs[random.below(input_count)] = static_cast<float>(random.unit());
        }
        return ++ticks * tick_seconds;
    }
    void step() { all.tick(host, stir()); }
    void run(int count) {
        while (count-- > 0) {
            step();
        }
    }
};

bool did_the_same(const stage& first, const stage& second) {
    return std::equal(first.begin(), first.end(), second.begin(),
                      [](const subject& a, const subject& b) { return a.checksum == b.checksum; });
}

/// Replaces, wraps, adds, removes, moves or retunes one node.
void edit_somewhere(sketch& at, dice& random) {
    if (!at.children.empty() && !random.one_in(3)) {
        return edit_somewhere(at.children[random.below(at.children.size())], random);
    }
    const std::uint32_t edit = random.below(at.is < form::inverter ? 6 : 3);
    if (edit == 0) {
        at = recast(random_sketch(random, 1 + random.below(4)), random);
    } else if (edit == 1) {
        sketch wrapper = random_sketch(random, 2);
        wrapper.children.front() = at;
        at = wrapper;
    } else if (edit == 2) {
        at.which = random.below(input_count);
        at.option = !at.option;
    } else if (edit == 3 || at.children.size() == 1) {
        at.children.insert(at.children.begin() + random.below(at.children.size()), random_sketch(random, 2));
    } else if (edit == 4) {
        at.children.erase(at.children.begin() + random.below(at.children.size()));
    } else {
        std::swap(at.children.front(), at.children.back());
    }
}

/// One of the things that a host may do between ticks.
void meddle(trial& run, referee& rules) {
    population& agents = run.agents();
    const std::uint32_t id = run.random.below(run.ids.size());
    switch (run.random.below(16)) {
    case 0:
        return agents.abort(run.ids[id], run.host);
    case 1:
        agents.remove(run.ids[id], run.host);
        REQUIRE(rules.open_nodes({id}).empty());
        run.ids[id] = agents.add({id}, run.random.below(3));
        return;
    case 2:
        agents.signal(run.ids[id], "alert");
        return;
    case 3:
        return agents.force(run.ids[id], run.random.below(agents.tree().nodes().size()),
                            static_cast<status>(run.random.below(2)));
    case 4:
        edit_somewhere(run.root, run.random);
        if (run.random.one_in(4)) {
            run.scopes[0] = static_cast<scope>(run.random.below(3));
        }
        agents.reload(sketch_writer(run.scopes, run.random.below(2)).compile(run.root), run.host);
        return rules.renumber(agents);
    case 5:
        run.all = community::restore({&agents.tree(), 1}, run.all.save());
        return;
    default:
        return;
    }
}

/// Counts holders from the events alone: a semaphore whose child is running must hold a permit.
void require_sound(trial& run, referee& rules) {
    const population& agents = run.agents();
    const tree& behaviour = agents.tree();
    std::map<std::pair<std::size_t, std::uint32_t>, std::uint32_t> holders;
    for (const agent_id agent : run.ids) {
        const entity self = agents.entity_of(agent);
        const std::vector<node_id> open = rules.open_nodes(self);
        REQUIRE(open == agents.running_nodes(agent));
        int open_leaves = 0;
        for (const node_id id : open) {
            open_leaves += behaviour[id].type->name == "work" ? 1 : 0;
            if (behaviour[id].type->name == "semaphore" && agents.is_running(agent, id + 1)) {
                const permit_state state = *agents.inspect(agent, id).permits;
                const std::array<std::uint64_t, 3> rows{self.id, agents.group_of(agent), 0U};
                REQUIRE(++holders[{state.name.back(), rows.at(static_cast<std::size_t>(state.scope))}] <=
                        state.permits);
            }
        }
        REQUIRE(run.host[self.id].open_leaves == open_leaves);
    }
    REQUIRE(rules.fault == "");
    for (const std::string& fault : run.all.audit()) {
        FAIL(fault);
    }
}

TEST_CASE("random trees do what the textbook design does, tick for tick") {
    std::set<std::string> types_used;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        CAPTURE(seed);
        trial run(seed, false);
        stage plain_host = run.host;
        std::vector<textbook::mind> minds;
        minds.reserve(run.ids.size());
        for (std::uint32_t id = 0; id < run.ids.size(); ++id) {
            minds.push_back(textbook::make_mind(run.root, plain_host[id], seed, id));
        }
        while (run.ticks < 30) {
            run.step();
            for (std::size_t id = 0; id < minds.size(); ++id) {
                plain_host[id].inputs = run.host[id].inputs;
                minds[id].now = run.agents().now();
                REQUIRE(minds[id].root->run(minds[id]) == run.agents().result(run.ids[id]));
            }
            REQUIRE(did_the_same(run.host, plain_host));
        }
        for (const node_info& each : run.agents().tree().nodes()) {
            types_used.insert(each.type->name);
        }
    }
    CHECK(types_used.size() == stage_catalogue().types().size());
}

TEST_CASE("nodes end once and permits are kept, under abort, removal, reload and restore") {
    std::size_t aborts = 0;
    for (std::uint64_t seed = 2000; seed < 4000; ++seed) {
        CAPTURE(seed);
        trial run(seed, true);
        referee rules;
        run.all.observe(&rules);
        while (run.ticks < 16) {
            run.step();
            meddle(run, rules);
            require_sound(run, rules);
        }
        for (const agent_id agent : run.ids) {
            run.agents().remove(agent, run.host);
        }
        for (const permit_state& left : run.agents().semaphores(run.agents().add({0}))) {
            REQUIRE(left.holders.size() + left.queue.size() == 0);
        }
        aborts += rules.aborts;
    }
    CHECK(aborts > 10'000);
}

TEST_CASE("a restored, copied, watched or needlessly reloaded population equals an undisturbed one") {
    for (std::uint64_t seed = 4000; seed < 5000; ++seed) {
        CAPTURE(seed);
        trial run(seed, true);
        run.run(1 + static_cast<int>(seed % 12));
        std::vector<trial> twins(4, run);
        const tree loaded_again = sketch_writer(run.scopes).compile(run.root);
        twins[0].all = community::restore({&loaded_again, 1}, run.all.save());
        twins[1].agents().reload(loaded_again, twins[1].host);
        referee rules;
        twins[2].all.observe(&rules);
        run.run(15);
        for (trial& twin : twins) {
            twin.run(15);
            REQUIRE(did_the_same(twin.host, run.host));
            REQUIRE(twin.all.hash() == run.all.hash());
        }
    }
}

TEST_CASE("a save restored into a patched tree is sound, and has the nodes and keys that a reload leaves") {
    for (std::uint64_t seed = 6000; seed < 6600; ++seed) {
        CAPTURE(seed);
        trial run(seed, true);
        run.run(1 + static_cast<int>(seed % 12));
        for (std::uint64_t edits = 0; edits <= seed % 3; ++edits) {
            edit_somewhere(run.root, run.random);
        }
        run.scopes[0] = run.random.one_in(4) ? static_cast<scope>(run.random.below(3)) : run.scopes[0];
        const tree patched = sketch_writer(run.scopes, run.random.below(2)).compile(run.root);
        community restored = community::restore({&patched, 1}, run.all.save());
        run.agents().reload(patched, run.host);
        for (const agent_id agent : run.ids) {
            REQUIRE(restored[0].running_nodes(agent) == run.agents().running_nodes(agent));
            REQUIRE(restored[0].held_semaphores(agent) == run.agents().held_semaphores(agent));
            for (key_id key = 0; key < patched.keys().size(); ++key) {
                REQUIRE(restored[0].get(agent, key, run.host) == run.agents().get(agent, key, run.host));
            }
        }
        REQUIRE(community::restore({&patched, 1}, restored.save()).hash() == restored.hash());
        run.all = std::move(restored);
        run.run(8);
        REQUIRE(run.all.audit().empty());
        for (const agent_id agent : run.ids) {
            run.agents().remove(agent, run.host);
            REQUIRE(run.host[agent.slot].open_leaves == 0);
        }
    }
}

TEST_CASE("where agents share nothing, a population behaves like its agents ticked alone") {
    for (std::uint64_t seed = 5000; seed < 6000; ++seed) {
        CAPTURE(seed);
        trial run(seed, false);
        stage lone_host = run.host;
        std::vector<population> alone;
        for (std::uint32_t id = 0; id < run.ids.size(); ++id) {
            alone.emplace_back(run.agents().tree(), seed).add({id});
        }
        while (run.ticks < 25) {
            const double now = run.stir();
            std::vector<agent_id> chosen;
            for (std::uint32_t id = 0; id < run.ids.size(); ++id) {
                if (!run.random.one_in(4)) {
                    chosen.insert(chosen.begin() + run.random.below(chosen.size() + 1), run.ids[id]);
                    lone_host[id].inputs = run.host[id].inputs;
                    alone[id].tick(lone_host, now);
                }
            }
            run.agents().tick(run.host, now, chosen);
        }
        REQUIRE(did_the_same(run.host, lone_host));
    }
}

} // namespace
} // namespace vigil::ai::testing
