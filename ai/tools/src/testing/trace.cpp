#include <vigil/ai/trace.hpp>

#include <vigil/ai/catalogue.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/ai/population.hpp>

#include <algorithm>
#include <map>

namespace vigil::ai {
namespace {

namespace shapes = json::shapes;

constexpr std::int64_t most_trace_lines = 1'000'000;

/// What the mocks of one agent have done.
struct mock_diary {
    std::string this_tick;
    std::map<std::string, std::uint32_t> entries;
};

using mock_host = std::vector<mock_diary>;

struct mock_action {
    std::string name;
    /// One string of results for each entry.
    std::vector<std::string> scripts;

    struct state {
        std::uint32_t entry = 0;
        std::uint32_t ticks = 0;
    };

    void enter(context<mock_host>& agent, state& own) const {
        auto& diary = agent.host()[agent.self().id];
        own.entry = diary.entries[name]++;
        diary.this_tick += " +" + name;
    }

    status tick(context<mock_host>& agent, state& own) const {
        const auto& script = scripts[std::min<std::size_t>(own.entry, scripts.size() - 1)];
        const char letter = script[std::min<std::size_t>(own.ticks++, script.size() - 1)];
        agent.host()[agent.self().id].this_tick += ' ' + name + '=' + letter;
        return letter == 'S' ? status::success : letter == 'F' ? status::failure : status::running;
    }

    void abort(context<mock_host>& agent, state&) const {
        agent.host()[agent.self().id].this_tick += " !" + name;
    }
};

std::string read_mock_script(const json::reader& written) {
    const auto script = written.string();
    if (script && (script->empty() || script->find_first_not_of("RSF") != std::string::npos)) {
        written.error("a mock's results are the letters R, S and F, not " + json::quote(*script));
    }
    return script.value_or("");
}

catalogue<mock_host> read_mocks(const json::reader& mocks) {
    catalogue<mock_host> known;
    for (const auto& written : mocks.members()) {
        mock_action mock{.name = std::string(written.key())};
        for (const auto& script : written.raw().is_array() ? written.items() : std::vector{written}) {
            mock.scripts.push_back(read_mock_script(script));
        }
        if (mock.scripts.empty()) {
            written.error("this mock has no results", R"(write one such as "RS")");
        }
        try {
            known.action(mock.name, "A mock.", mock);
        } catch (const std::invalid_argument& refusal) {
            written.error(refusal.what(), "give the mock another name");
        }
    }
    return known;
}

std::optional<tree> read_traced_tree(const json::reader& file, json::file_source& files) {
    const auto known = read_mocks(file["mocks"]);
    const auto written = file["tree"];
    if (written.raw().is_string()) {
        const auto path = written.path();
        return path ? load_tree(*path, known, files, file.problems(), written.where()) : std::nullopt;
    }
    return written ? read_tree(written, known, files, file.problems()) : std::nullopt;
}

trace_event read_trace_event(const json::reader& written, const trace& traced) {
    trace_event event{.tick = written["tick"].integer({0, static_cast<double>(traced.ticks - 1)}).value_or(0),
                      .agent = written["agent"].integer({0, static_cast<double>(traced.agents - 1)}),
                      .signal = written["signal"].string(),
                      .remove = written["remove"].boolean().value_or(false)};
    for (const auto& entry : written["set"].members()) {
        if (const auto key = traced.tree.find_key(entry.key())) {
            event.set.emplace_back(*key, read_value(entry, traced.tree.keys()[*key].type).value_or(false));
            continue;
        }
        json::name_list names;
        for (const auto& each : traced.tree.keys()) {
            names.push_back(each.name);
        }
        entry.unknown("key", entry.key(), names);
    }
    if (!written["set"] && !written["signal"] && !written["remove"]) {
        written.error("this event does nothing", R"(give it "set", "signal" or "remove")");
    }
    return event;
}

} // namespace

const json::shape& trace_shape() {
    static const json::shape shape = [] {
        const auto event = shapes::record({
            {"tick", shapes::integer({.least = 0}), "It applies just before this tick.", {}, true},
            {"agent", shapes::integer({.least = 0}), "The agent that it applies to; by default all."},
            {"set", shapes::dictionary(shapes::any()), "Blackboard keys and their new values."},
            {"signal", shapes::string(), "A signal to raise."},
            {"remove", shapes::boolean(), "Removes the agent.", false},
        });
        return shapes::file({
            {"tree", shapes::any(), "A tree, or a path to one relative to this file.", {}, true},
            {"mocks", shapes::dictionary(shapes::either({shapes::string(), shapes::list(shapes::string())})),
             "For each mocked action, its results (R, S or F) tick by tick, or a list of those entry by "
             "entry."},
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

std::optional<trace> read_trace(const json::reader& file, json::file_source& files) {
    const std::size_t errors_before = file.problems().error_count();
    const bool well_formed = file.check(trace_shape());
    auto tree = file.raw().is_object() ? read_traced_tree(file, files) : std::nullopt;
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
                                json::diagnostics& problems) {
    const std::size_t errors_before = problems.error_count();
    const auto parsed = json::load(file, files, problems);
    auto traced = parsed ? read_trace({*parsed, problems}, files) : std::nullopt;
    return problems.error_count() == errors_before ? traced : std::nullopt;
}

std::vector<std::string> run_trace(const trace& traced, observer* watcher) {
    mock_host diaries(traced.agents);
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
