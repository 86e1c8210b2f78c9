#include "tests/fuzz/readers.hpp"

#include "game/import/import.hpp"
#include "game/match/event_log.hpp"
#include "game/match/results/profile.hpp"
#include "game/match/session.hpp"
#include "game/testing/scenario/explain.hpp"
#include "game/testing/scenario/run.hpp"
#include "game/view/input/controls.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/ai/tools.hpp>

#include <algorithm>
#include <stdexcept>

namespace vigil::tests::fuzz {
namespace {

namespace fs = std::filesystem;

/// Enough for guards to notice the player and act, and few enough for many runs a second.
constexpr int steps_played = 40;
constexpr std::size_t largest_sample_bytes = 8'000;
constexpr std::size_t most_npcs_played = 50;

std::vector<std::string> texts_under(std::string_view folder) {
    std::vector<fs::path> files(fs::recursive_directory_iterator(source_folder() / folder), {});
    std::sort(files.begin(), files.end());
    std::vector<std::string> texts;
    for (const auto& file : files) {
        if (fs::is_regular_file(file) && fs::file_size(file) <= largest_sample_bytes) {
            texts.push_back(read_text(file));
        }
    }
    return texts;
}

const scratch_folder& workplace() {
    static const scratch_folder folder;
    return folder;
}

/// Two guards face the player, and run the tree in `tree.json`.
constexpr std::string_view duel = R"({"map": ["........", "..#.....", "........"], "player": {"at": [4, 1]},
    "npcs": [{"at": [7, 1], "facing": 180, "tree": "tree.json"},
             {"at": [0, 0], "patrol": [[7, 0], [0, 2]], "tree": "tree.json"}]})";

bool play_level(const fs::path& file, json::file_source& files) {
    json::diagnostics problems;
    const auto loaded = match::load_content({.file = file}, files, problems);
    if (loaded && loaded->level.npcs.size() <= most_npcs_played) {
        match::match played(loaded);
        for (int step = 0; step < steps_played; ++step) {
            played.step();
        }
    }
    return loaded != nullptr;
}

bool accepts_level(std::string_view bytes) {
    json::memory_files files(json::disk());
    const auto file = source_folder() / "levels/fuzzed.json";
    files.put(file, std::string(bytes));
    return play_level(file, files);
}

/// Plays a level that has everything, with one of its files replaced.
bool accepts_part_of_camp(std::string_view name, std::string_view bytes) {
    json::memory_files files(json::disk());
    const auto folder = source_folder() / "tests/formats/2/camp";
    files.put(folder / name, std::string(bytes));
    return play_level(folder / "camp.json", files);
}

std::vector<std::string> part_of_camp(std::string_view name) {
    return {read_text(source_folder() / "tests/formats/2/camp" / name)};
}

bool accepts_tree(std::string_view bytes) {
    json::memory_files files(json::disk());
    const auto folder = source_folder() / "assets/trees";
    files.put(folder / "duel.json", std::string(duel));
    files.put(folder / "tree.json", std::string(bytes));
    return play_level(folder / "duel.json", files);
}

bool accepts_trace(std::string_view bytes) {
    json::memory_files files(json::file_texts{{"fuzzed.trace.json", std::string(bytes)}});
    json::diagnostics problems;
    auto traced = ai::load_trace("fuzzed.trace.json", files, problems);
    if (traced) {
        traced->ticks =
            std::min<std::int64_t>(traced->ticks, traced->agents > most_npcs_played ? 0 : steps_played);
        ai::run_trace(*traced);
    }
    return traced.has_value();
}

bool accepts_scenario(std::string_view bytes) {
    json::memory_files files(json::disk());
    const auto file = source_folder() / "tests/scenarios/guard/fuzzed.scenario.json";
    files.put(file, std::string(bytes));
    json::diagnostics problems;
    auto loaded = testing::load_scenario(file, files, problems);
    if (loaded && loaded->content->level.npcs.size() <= most_npcs_played) {
        loaded->ticks = std::min(loaded->ticks, steps_played);
        if (const auto faults = testing::run_scenario(*loaded, 1); !faults.empty()) {
            testing::explain_run(*loaded, 1, faults, {});
        }
    }
    return loaded.has_value();
}

bool accepts_map(std::string_view bytes) {
    try {
        const auto file = workplace().write("map", bytes);
        importer::new_level(importer::import_map(file, {.npc_types = {"guard"}}), "level.json");
        return true;
    } catch (const json::load_error&) {
        return false;
    } catch (const json::file_error&) {
        return false;
    }
}

std::vector<std::string> recording_samples() {
    workplace().write("tree.json", R"({"blackboard": {"fear": 0}, "root": {"type": "wait", "seconds": 1}})");
    const auto file = workplace().path() / "sample.vigil";
    {
        match::session played(match::load_content(workplace().write("duel.json", duel).string()),
                              {.record = file, .watch_files = false});
        const auto guard = world::actor_at(1);
        for (const match::command& given :
             {match::command{match::set_invulnerable{}}, match::command{match::teleport{guard, {5, 2}}},
              match::command{match::spawn{"guard", {1, 2}}}, match::command{match::make_noise{{3, 0}}},
              match::command{match::force_result{guard, 0, match::forced::failure}},
              match::command{match::set_blackboard{guard, "fear", 2}}}) {
            played.set_input(match::player_input{1});
            played.step();
            played.apply(given);
        }
        played.edit_file(workplace().path() / "tree.json", R"({"root": {"type": "idle"}})");
        played.step();
        played.seek(3);
        played.take_control();
        played.step();
    }
    std::vector samples{read_text(file)};
    // The guards give chase in this one. With its checks spoilt, it is shown as it was recorded.
    workplace().write("tree.json",
                      R"({"root": {"type": "sequence", "children": [{"type": "say", "text": "Hey"},
        {"type": "move_to", "to": [4, 2], "run": true}, {"type": "strike"}]}})");
    {
        match::session played(match::load_content((workplace().path() / "duel.json").string()),
                              {.record = file, .watch_files = false});
        while (played.now() < steps_played) {
            played.step();
        }
    }
    std::string& spoilt = samples.emplace_back(read_text(file));
    constexpr std::string_view checks = R"("checks":")";
    spoilt.replace(spoilt.find(checks) + checks.size(), 8, "00000000");
    return samples;
}

bool accepts_recording(std::string_view bytes) {
    try {
        auto recorded = match::read_recording(workplace().write("fuzzed.vigil", bytes));
        match::session replay(std::move(recorded.matches.back()), {.watch_files = false});
        for (std::string log;
             replay.replaying() && !replay.current().over() && replay.now() < steps_played;) {
            replay.step();
            match::append_log(log, replay.current(), 0.25, replay.as_recorded());
        }
        replay.seek(replay.now() / 2);
        return true;
    } catch (const json::load_error&) {
        return false;
    } catch (const json::file_error&) {
        return false;
    }
}

std::vector<std::string> frozen(const char* name) {
    return {read_text(source_folder() / "tests/formats/tools/1" / name)};
}

bool accepts_catalogue(std::string_view bytes) {
    json::diagnostics problems;
    const auto parsed = json::parse(bytes, "fuzzed.json", problems);
    const auto known = parsed ? ai::read_catalogue({*parsed, problems}) : std::nullopt;
    if (known) {
        ai::tree_schema(*known);
        ai::export_catalogue(*known);
        ai::load_tree(source_folder() / "tests/formats/tools/1/worker.json", *known, json::disk(), problems);
    }
    return known.has_value();
}

bool accepts_decisions(std::string_view bytes) {
    try {
        ai::recording recorded(workplace().write("fuzzed.vtrace", bytes));
        ai::coverage covered;
        recorded.add_to(covered);
        recorded.history();
        for (const ai::entity self : recorded.agents()) {
            recorded.step(-3);
            const ai::tree* const tree = recorded.tree_of(self);
            for (ai::node_id node = 0; tree != nullptr && node < tree->nodes().size(); ++node) {
                recorded.explain(self, node);
                recorded.inspect(self, node);
                recorded.get(self, node);
            }
        }
        return recorded.damage().empty();
    } catch (const json::file_error&) {
        return false;
    }
}

struct no_game {};

/// It has a key of each type, and each kind of node that keeps state.
const ai::tree& busy_tree() {
    static const ai::catalogue<no_game> known;
    static const auto compiled = ai::parse_tree(R"json({
      "blackboard": {"ammo": 3, "armed": false, "name": "north", "post": [1, 2]},
      "shared": {"group": {"alarm": true}, "world": {"hour": 7}},
      "semaphores": {"door": {"scope": "group"}, "hands": {}},
      "root": {"type": "parallel", "children": [
        {"type": "random_sequence", "children": [
          {"type": "semaphore", "resource": "door", "wait": true, "child": {"type": "wait", "seconds": 2}},
          {"type": "cooldown", "seconds": 3, "child": {"type": "set", "key": "ammo", "value": "ammo + 1"}}]},
        {"type": "utility_selector", "children": [
          {"type": "semaphore", "score": "ammo", "resource": "hands", "child": {"type": "wait", "seconds": 1}},
          {"type": "timeout", "score": "random(0, 9)", "seconds": 2, "child": {"type": "idle"}}]},
        {"type": "repeat", "child": {"type": "selector", "children": [
          {"type": "condition", "when": "armed"}, {"type": "wait", "seconds": 2}]}}]}})json",
                                                known);
    return compiled;
}

void run_for_a_while(ai::population& agents) {
    no_game host;
    for (int tick = 0; tick < 5; ++tick) {
        agents.tick(host, agents.now() + 0.7);
    }
}

std::vector<std::string> population_samples() {
    ai::population agents(busy_tree());
    std::vector<std::string> saves;
    for (std::uint32_t id = 0; id < 4; ++id) {
        agents.add({id});
        run_for_a_while(agents);
        saves.push_back(agents.save());
    }
    return saves;
}

bool accepts_population(std::string_view bytes) {
    try {
        auto agents = ai::population::restore(busy_tree(), bytes);
        run_for_a_while(agents);
        return true;
    } catch (const ai::restore_error&) {
        return false;
    } catch (const std::invalid_argument&) {
        // Agents have clocks of their own, and one that is ahead refuses an earlier tick.
        return false;
    }
}

std::vector<std::string> expression_samples() {
    return {"ammo > 0 && !armed || group.alarm == true", "clamp(pow(ammo, 2) / world.hour, 0, 1) >= -1e3",
            "distance(post, post) + post.x * abs(-post.y) != min(1, max(2, ammo))",
            "ramp(ammo, 9, 1) < logistic(random(0, 1), 0.5, 4) && is_set(post) && name == 'north'"};
}

bool accepts_expression(std::string_view bytes) {
    json::diagnostics problems;
    const auto compiled = ai::formula::compile(busy_tree(), bytes, std::nullopt, {}, problems);
    if (compiled) {
        ai::population agents(busy_tree());
        const auto agent = agents.add({0});
        const no_game host;
        if (std::holds_alternative<bool>(agents.evaluate(*compiled, agent, host))) {
            agents.explain(*compiled, agent, host);
        }
    }
    return compiled.has_value();
}

std::vector<std::string> profile_samples() {
    return texts_under("tests/formats/profile/1");
}

bool accepts_profile(std::string_view bytes) {
    json::memory_files files(json::disk());
    files.put("profile.json", std::string(bytes));
    const auto opens = [&](auto load) {
        try {
            load("profile.json", files);
            return true;
        } catch (const json::load_error&) {
            return false;
        }
    };
    return opens(match::load_settings) || opens(match::load_results);
}

std::vector<std::string> controls_samples() {
    return {R"({"sneak": ["Alt", "Pad LB"], "run": [], "use": ["W", "Space", "Tab", "Pad A"]})"};
}

bool accepts_controls(std::string_view bytes) {
    try {
        view::controls bound;
        const auto file = workplace().write("controls.json", bytes);
        bound.load(file);
        bound.all_hints();
        return true;
    } catch (const json::load_error&) {
        return false;
    }
}

} // namespace

const std::vector<reader>& readers() {
    static const std::vector<reader> all{
        {"expression", expression_samples, accepts_expression},
        {"tree", [] { return texts_under("assets/trees"); }, accepts_tree},
        {"trace", [] { return texts_under("tests/traces"); }, accepts_trace},
        {"level", [] { return texts_under("levels"); }, accepts_level},
        {"things", [] { return part_of_camp("camp.json"); },
         [](std::string_view bytes) { return accepts_part_of_camp("camp.json", bytes); }},
        {"thing-type", [] { return texts_under("assets/things"); },
         [](std::string_view bytes) { return accepts_part_of_camp("chest.json", bytes); }},
        {"director", [] { return part_of_camp("plot.json"); },
         [](std::string_view bytes) { return accepts_part_of_camp("plot.json", bytes); }},
        {"import", [] { return texts_under("tests/fuzz/maps"); }, accepts_map},
        {"scenario", [] { return texts_under("tests/scenarios"); }, accepts_scenario},
        {"profile", profile_samples, accepts_profile},
        {"controls", controls_samples, accepts_controls},
        {"recording", recording_samples, accepts_recording},
        {"catalogue", [] { return frozen("catalogue.json"); }, accepts_catalogue},
        {"decisions", [] { return frozen("run.vtrace"); }, accepts_decisions},
        {"population", population_samples, accepts_population}};
    return all;
}

} // namespace vigil::tests::fuzz
