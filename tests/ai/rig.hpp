#pragma once

#include <vigil/ai.hpp>
#include <vigil/ai/load.hpp>

#include <doctest/doctest.h>

#include <map>
#include <utility>

namespace vigil::ai::testing {

/// A host whose actions `A` to `D` return what the test says, and write down what happens to them.
struct notebook {
    /// By action; `running` unless given.
    std::map<char, status> results;
    /// Run at the start of each action's tick.
    std::function<void(context<notebook>&, char action)> on_tick;
    double distance = 10;
    /// By entity, in the form of a trace: `+A A=R !A`.
    std::map<std::uint64_t, std::string> events;

    void write(entity self, const std::string& event) {
        std::string& line = events[self.id];
        line += (line.empty() ? "" : " ") + event;
    }
    std::string take(std::uint64_t id = 0) { return std::exchange(events[id], {}); }
};

struct noted_action {
    char letter = 'A';

    void enter(context<notebook>& agent) const { agent.host().write(agent.self(), {'+', letter}); }
    void abort(context<notebook>& agent) const { agent.host().write(agent.self(), {'!', letter}); }
    status tick(context<notebook>& agent) const {
        notebook& host = agent.host();
        if (host.on_tick) {
            host.on_tick(agent, letter);
        }
        const status result = host.results.try_emplace(letter, status::running).first->second;
        host.write(agent.self(), {letter, '=', "SFR"[static_cast<int>(result)]});
        return result;
    }
};

inline catalogue<notebook> noted_actions() {
    catalogue<notebook> known;
    for (const char letter : {'A', 'B', 'C', 'D'}) {
        known.action(std::string(1, letter), "Does as the test says.", noted_action{letter});
    }
    known.fact("distance", "Set by the test.", [](const notebook& host, entity) { return host.distance; });
    known.on_log(
        [](notebook& host, entity self, std::string_view text) { host.write(self, std::string(text)); });
    return known;
}

inline tree tree_of(std::string_view text) {
    static const catalogue<notebook> known = noted_actions();
    return parse_tree(text, known);
}

/// A load of `main.json` from files that are held in memory.
struct trial_load {
    json::diagnostics problems;
    std::optional<tree> loaded;

    explicit trial_load(const std::string& main, json::file_texts others = {},
                        const basic_catalogue& known = noted_actions()) {
        others["main.json"] = main;
        json::memory_files files(std::move(others));
        loaded = load_tree("main.json", known, files, problems);
    }
};

inline std::string with_root(const std::string& node) {
    return R"({"root": )" + node + '}';
}

/// A population whose entities count from 0, ticked ten times a second.
struct rig {
    notebook host;
    population agents;
    std::vector<agent_id> ids;
    int ticks = 0;

    explicit rig(const tree& behaviour, std::uint32_t count = 1, std::uint32_t groups = 1)
        : agents(behaviour) {
        for (std::uint32_t id = 0; id < count; ++id) {
            ids.push_back(agents.add({id}, id % groups));
        }
    }
    explicit rig(std::string_view text, std::uint32_t count = 1, std::uint32_t groups = 1)
        : rig(tree_of(text), count, groups) {}

    /// Returns the first agent's events.
    std::string tick() {
        host.events.clear();
        agents.tick(host, ticks++ / 10.0);
        return host.take();
    }
    std::string reload(std::string_view text) {
        agents.reload(tree_of(text), host);
        return host.take();
    }
    void set(std::string_view key, const value& written) { agents.set(ids.front(), key, written); }
    value get(std::string_view key) const { return agents.get(ids.front(), key); }
    status result() const { return *agents.result(ids.front()); }
};

inline bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Its message shows the whole text.
#define CHECK_MENTIONS(text, part)                                                                           \
    CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(part))

} // namespace vigil::ai::testing
