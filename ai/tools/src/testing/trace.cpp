#include <vigil/ai/trace.hpp>

#include "testing/read_mocks.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/ai/population.hpp>

#include <algorithm>
#include <charconv>
#include <set>

namespace vigil::ai {
namespace {

namespace shapes = json::shapes;

constexpr std::int64_t most_trace_lines = 1'000'000;

std::optional<tree> read_traced_tree(const json::reader& file, const basic_catalogue& known,
                                     json::file_source& files) {
    const auto written = file["tree"];
    if (written.raw().is_string()) {
        const auto path = written.path();
        return path ? load_tree(*path, known, files, file.problems(), written.where()) : std::nullopt;
    }
    return written ? read_tree(written, known, files, file.problems()) : std::nullopt;
}

/// A game's leaf that is not mocked succeeds, so a misspelt mock must not go unnoticed.
void check_against_game(const json::reader& file, const tree& traced, const basic_catalogue& game) {
    std::set<std::string_view> used;
    for (const node_info& node : traced.nodes()) {
        used.insert(node.type->name);
        if (node.type->kind == node_kind::composite && !node.type->is_built_in()) {
            file.problems().error(
                node.origin, "a trace cannot run the game's own composite " + json::quote(node.type->name),
                "trace the branches below it");
        }
    }
    for (const json::reader& mock : file["mocks"].members()) {
        if (game.find(mock.key()) == nullptr && !used.contains(mock.key())) {
            mock.unknown("node type", mock.key(), used);
        }
    }
}

/// `about` is nobody for the agent's own facts.
void read_fact(const json::reader& written, const std::vector<fact_info>& known, entity about,
               trace_event& event) {
    json::name_list names;
    for (const fact_info& each : known) {
        if (each.name == written.key()) {
            const value held =
                read_value(mocking::bare_value(written), each.type).value_or(each.type.blank());
            const std::string* const word = std::get_if<std::string>(&held);
            if (word != nullptr && !each.words.empty() &&
                std::count(each.words.begin(), each.words.end(), *word) == 0) {
                written.unknown("value", *word, each.words);
            }
            event.facts.push_back({each.name, about, held});
            return;
        }
        names.push_back(each.name);
    }
    written.unknown("fact", written.key(), names);
}

void read_facts(const json::reader& owner, const basic_catalogue& known, trace_event& event) {
    for (const json::reader& written : owner["facts"].members()) {
        read_fact(written, known.facts(), {}, event);
    }
    for (const json::reader& other : owner["others"].members()) {
        entity about;
        const char* const end = other.key().data() + other.key().size();
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): two ends.
        if (std::from_chars(other.key().data(), end, about.id).ptr != end || !about.is_set()) {
            other.error("an entity is a whole number, not " + json::quote(other.key()));
        }
        for (const json::reader& written : other.members()) {
            read_fact(written, known.facts_about_others(), about, event);
        }
    }
}

trace_event read_trace_event(const json::reader& written, const trace& traced) {
    trace_event event{.tick = written["tick"].integer({0, static_cast<double>(traced.ticks - 1)}).value_or(0),
                      .agent = written["agent"].integer({0, static_cast<double>(traced.agents - 1)}),
                      .signal = written["signal"].string(),
                      .remove = written["remove"].boolean().value_or(false)};
    const basic_catalogue& known = traced.tree.catalogue();
    for (const auto& entry : written["set"].members()) {
        const std::optional<key_id> key = traced.tree.find_key(entry.key());
        if (!key) {
            json::name_list names;
            for (const auto& each : traced.tree.keys()) {
                names.push_back(each.name);
            }
            entry.unknown("key", entry.key(), names);
        } else if (const key_info& info = traced.tree.keys()[*key]; info.scope == scope::fact) {
            read_fact(entry, known.facts(), {}, event);
        } else {
            event.set.emplace_back(*key, read_value(entry, info.type).value_or(false));
        }
    }
    read_facts(written, known, event);
    if (!written["set"] && !written["facts"] && !written["others"] && !written["signal"] &&
        !written["remove"]) {
        written.error("this event does nothing", R"(give it "set", "signal" or "remove")");
    }
    return event;
}

} // namespace

const json::shape& trace_shape() {
    static const json::shape shape = [] {
        const auto values = shapes::dictionary(shapes::any());
        const auto types = shapes::dictionary(shapes::string());
        const auto results = shapes::either({shapes::string(), shapes::list(shapes::string())});
        const auto mock = shapes::record({
            {"results", results, "As a mock that is written bare."},
            {"show", shapes::list(shapes::string()), "The parameters whose values are printed on entry."},
            {"set", values, "What it writes to its key parameters when it succeeds."},
            {"parameters", types, "With no catalogue: the type of each parameter, or text."},
            {"keys", types, "With no catalogue: the type of each parameter that takes a key."},
            {"condition", shapes::boolean(), "With no catalogue: whether it is a condition.", false},
        });
        const auto event = shapes::record({
            {"tick", shapes::integer({.least = 0}), "It applies just before this tick.", {}, true},
            {"agent", shapes::integer({.least = 0}), "The agent that it applies to; by default all."},
            {"set", values, "Blackboard keys or facts, and their new values."},
            {"facts", values, "Facts and their new values."},
            {"others", shapes::dictionary(values), "By entity: facts about it and their new values."},
            {"signal", shapes::string(), "A signal to raise."},
            {"remove", shapes::boolean(), "Removes the agent.", false},
        });
        return shapes::file({
            {"tree", shapes::any(), "A tree, or a path to one relative to this file.", {}, true},
            {"mocks",
             shapes::dictionary(shapes::either({shapes::string(), shapes::list(shapes::string()), mock})),
             "For each mocked action, its results (R, S or F) tick by tick, or a list of those entry by "
             "entry."},
            {"facts", values, "Facts and their first values."},
            {"others", shapes::dictionary(values), "By entity: facts about it and their first values."},
            {"ticks", shapes::integer({1, most_trace_lines}), "How many ticks to run.", {}, true},
            {"agents", shapes::integer({1, 100'000}), "How many agents, all in one group.", 1},
            {"rate", shapes::number({1e-6, 1e6}), "Ticks per second.", 60},
            {"seed", shapes::integer({0, 9e15}), "Seeds chance.", 1},
            {"events", shapes::list(event), "What is done to the agents between ticks."},
            {"expect", shapes::list(shapes::string()), "The lines that the trace must print."},
        });
    }();
    return shape;
}

std::optional<trace> read_trace(const json::reader& file, json::file_source& files,
                                const basic_catalogue* game) {
    const std::size_t errors_before = file.problems().error_count();
    const bool well_formed = file.check(trace_shape());
    auto tree = file.raw().is_object() ? read_traced_tree(file, mocking::read_mocks(file, game), files)
                                       : std::nullopt;
    if (!tree || !well_formed) {
        return std::nullopt;
    }
    trace traced{.tree = std::move(*tree),
                 .agents = static_cast<std::size_t>(file["agents"].integer().value_or(1)),
                 .ticks = file["ticks"].integer().value_or(1),
                 .rate = file["rate"].number().value_or(60),
                 .seed = static_cast<std::uint64_t>(file["seed"].integer().value_or(1))};
    if (traced.ticks * static_cast<std::int64_t>(traced.agents) > most_trace_lines) {
        file["ticks"].error("ticks times agents is over the limit of " + std::to_string(most_trace_lines) +
                            " lines");
    }
    if (game != nullptr) {
        check_against_game(file, traced.tree, *game);
    }
    read_facts(file, traced.tree.catalogue(), traced.events.emplace_back());
    for (const auto& written : file["events"].items()) {
        traced.events.push_back(read_trace_event(written, traced));
    }
    std::stable_sort(traced.events.begin(), traced.events.end(),
                     [](const trace_event& a, const trace_event& b) { return a.tick < b.tick; });
    if (file["expect"]) {
        traced.expect.emplace();
        for (const auto& line : file["expect"].items()) {
            traced.expect->push_back(line.raw().string());
        }
    }
    return file.problems().error_count() == errors_before ? std::optional(std::move(traced)) : std::nullopt;
}

std::optional<trace> load_trace(const std::filesystem::path& file, json::file_source& files,
                                json::diagnostics& problems, const basic_catalogue* game) {
    const std::size_t errors_before = problems.error_count();
    const auto parsed = json::load(file, files, problems);
    auto traced = parsed ? read_trace({*parsed, problems}, files, game) : std::nullopt;
    return problems.error_count() == errors_before ? traced : std::nullopt;
}

std::vector<std::string> run_trace(const trace& traced, observer* watcher) {
    mocking::host diaries(traced.agents);
    population agents(traced.tree, traced.seed);
    agents.observe(watcher);
    std::vector<std::optional<agent_id>> ids;
    ids.reserve(traced.agents);
    for (std::uint32_t index = 0; index < traced.agents; ++index) {
        ids.emplace_back(agents.add({index}));
    }
    const auto apply = [&](const trace_event& event, agent_id agent) {
        for (const auto& [key, value] : event.set) {
            agents.set(agent, key, value);
        }
        for (const trace_fact& fact : event.facts) {
            diaries[agents.entity_of(agent).id].facts[{fact.name, fact.about}] = fact.held;
        }
        if (event.signal) {
            agents.signal(agent, *event.signal);
        }
        if (event.remove) {
            agents.remove(agent, diaries);
        }
    };

    std::vector<std::string> lines;
    auto event = traced.events.begin();
    for (std::int64_t tick = 0; tick < traced.ticks; ++tick) {
        for (; event != traced.events.end() && event->tick == tick; ++event) {
            for (std::size_t index = event->agent.value_or(0); index <= event->agent.value_or(ids.size() - 1);
                 ++index) {
                if (ids[index] && agents.contains(*ids[index])) {
                    apply(*event, *ids[index]);
                }
            }
        }
        agents.tick(diaries, static_cast<double>(tick) / traced.rate);
        for (std::size_t index = 0; index < ids.size(); ++index) {
            if (!ids[index]) {
                continue;
            }
            const bool present = agents.contains(*ids[index]);
            lines.push_back(std::to_string(tick) + ' ' + std::to_string(index) + diaries[index].this_tick +
                            " -> " +
                            std::string(present ? to_string(*agents.result(*ids[index])) : "removed"));
            diaries[index].this_tick.clear();
            if (!present) {
                ids[index].reset();
            }
        }
    }
    return lines;
}

} // namespace vigil::ai
