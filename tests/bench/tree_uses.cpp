// Trees as games use them: a call for each agent, watched, many and small, and with real leaves.
#include "game/match/match.hpp"
#include "game/npc/system.hpp"
#include "tests/bench/scaled_demo.hpp"
#include "tests/bench/tree_timing.hpp"
#include "tests/bench/trees_guard.hpp"

#include <vigil/ai/journal.hpp>
#include <vigil/ai/recorder.hpp>

namespace vigil::bench {

json::value time_ways_of_ticking(std::size_t agents, tree_effort effort) {
    using namespace guards;
    const std::size_t ticks = effort.ticks_for(std::max<std::size_t>(agents, 10) * 4);
    const schedule inputs(agents, ticks * effort.rounds);
    const ai::tree behaviour = ai::parse_tree(guard_tree, guard_catalogue());
    const tests::scratch_folder folder;
    ai::journal journal;
    ai::recorder recorder(folder.path() / "bench.vtrace");
    std::vector<crowd> hosts(4, crowd(agents));
    std::array crews{populate(behaviour, agents), populate(behaviour, agents), populate(behaviour, agents),
                     populate(behaviour, agents)};
    crews[2].observe(&journal);
    crews[3].observe(&recorder);
    const auto in_one_call = [&](std::size_t variant) {
        return [&, variant](std::size_t tick) {
            inputs.apply(tick, hosts[variant]);
            crews[variant].tick(hosts[variant], static_cast<double>(tick) / 60);
        };
    };
    const auto in_a_call_each = [&, ids = crews[1].agents()](std::size_t tick) {
        inputs.apply(tick, hosts[1]);
        for (const ai::agent_id agent : ids) {
            crews[1].tick(hosts[1], static_cast<double>(tick) / 60, agent);
        }
    };
    const auto [together, each, with_journal, with_recorder] = time_in_turn(
        effort.rounds, ticks, agents, in_one_call(0), in_a_call_each, in_one_call(2), in_one_call(3));
    for (const crowd& host : hosts) {
        require_same(checksum_of(hosts[0]), checksum_of(host));
    }
    return json::object{{"agents", agents},
                        {"together_ns", together},
                        {"call_each_ns", each},
                        {"journal_ns", with_journal},
                        {"recorder_ns", with_recorder}};
}

json::value time_small_trees(tree_effort effort) {
    using namespace ai::sketches;
    constexpr std::size_t tree_count = 200;
    constexpr std::size_t agents = tree_count * 3;
    // The trees differ in one number, so that each has its own outline in a save and all do the same work.
    dice random{1};
    sketch root{.is = form::parallel, .which = 4, .amount = 4, .children = {{.is = form::work}}};
    while (root.children.size() < 5) {
        root.children.push_back(random_sketch(random, 10));
    }
    std::array all{ai::community(), ai::community()};
    all[1].add(sketch_writer().compile(root));
    for (std::uint32_t id = 0, tree = 0; tree < tree_count; ++tree) {
        root.children.front().id = 1 + tree;
        const ai::tree behaviour = sketch_writer().compile(root);
        ai::population& few = all[0][all[0].add(behaviour)];
        for (const std::uint32_t end = id + 1 + tree % 5; id < end; ++id) {
            few.add({id});
            all[1][0].add({id});
        }
    }
    std::array hosts{stage(agents), stage(agents)};
    const auto step = [&](std::size_t variant) {
        return [&, variant](std::size_t tick) {
            for (std::size_t id = tick % 20; id < agents; id += 20) {
                hosts[variant][id].inputs[tick % input_count] =
                    static_cast<float>(dice{tick * agents + id}.unit());
            }
            all[variant].tick(hosts[variant], static_cast<double>(tick) * tick_seconds);
        };
    };
    const auto times = time_in_turn(effort.rounds, effort.ticks_for(agents * 20), agents, step(0), step(1));
    json::array rows;
    for (std::size_t variant = 0; variant < all.size(); ++variant) {
        rows.push_back(json::object{{"trees", all[variant].size()},
                                    {"agents", agents},
                                    {"vigil_ns", times[variant]},
                                    {"bytes_per_agent", all[variant].bytes() / agents},
                                    {"saved_bytes_per_agent", all[variant].save().size() / agents}});
    }
    return rows;
}

json::value time_shipped_guard(int copies_across, tree_effort effort) {
    const scaled_demo demo(copies_across, copies_across);
    json::diagnostics problems;
    const match::shared_content content = match::load_content({.file = demo.level()}, json::disk(), problems);
    problems.throw_if_errors();
    match::match played(content);
    while (played.seconds() < 2 || !played.at_snapshot_tick()) {
        played.step();
    }
    // Copies of the trees are ticked while the world stands still. Their leaves only give orders.
    npc::host host = played.npcs().host();
    std::array copies{played.npcs().trees(), played.npcs().trees(), played.npcs().trees()};
    ai::journal journal;
    copies[2].observe(&journal);
    std::vector<std::pair<std::size_t, std::vector<ai::agent_id>>> crews;
    std::size_t agents = 0;
    for (std::size_t index = 0; index < copies[0].size(); ++index) {
        if (std::filesystem::path(copies[0][index].tree().file()).stem() == "guard") {
            agents += crews.emplace_back(index, copies[0][index].agents()).second.size();
        }
    }
    if (agents == 0) {
        throw std::runtime_error("nobody in the demo runs guard.json");
    }
    const auto step = [&](std::size_t variant) {
        return [&, variant](std::size_t tick) {
            const double now = played.seconds() + static_cast<double>(tick) / 60;
            for (const auto& [index, ids] : crews) {
                if (variant != 1) {
                    copies[variant][index].tick(host, now);
                    continue;
                }
                for (const ai::agent_id agent : ids) {
                    copies[variant][index].tick(host, now, agent);
                }
            }
        };
    };
    const auto [together, each, with_journal] =
        time_in_turn(effort.rounds, effort.ticks_for(agents * 100), agents, step(0), step(1), step(2));
    return json::object{{"nodes", copies[0][crews.front().first].tree().nodes().size()},
                        {"trees", crews.size()},
                        {"agents", agents},
                        {"together_ns", together},
                        {"call_each_ns", each},
                        {"journal_ns", with_journal}};
}

} // namespace vigil::bench
