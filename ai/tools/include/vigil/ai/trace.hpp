#pragma once

#include <vigil/ai/observer.hpp>
#include <vigil/ai/tree.hpp>
#include <vigil/json/files.hpp>
#include <vigil/json/reader.hpp>

#include <optional>
#include <string>
#include <vector>

namespace vigil::ai {

struct trace_fact {
    std::string name;
    /// Nobody, for one of the agent's own.
    entity about;
    value held;
};

struct trace_event {
    std::int64_t tick = 0;
    /// Nothing for every agent.
    std::optional<std::size_t> agent;
    std::vector<std::pair<key_id, value>> set;
    std::vector<trace_fact> facts;
    std::optional<std::string> signal;
    bool remove = false;
};

/// A tree run with mocked actions and no game.
struct trace {
    ai::tree tree;
    std::size_t agents = 1;
    std::int64_t ticks = 0;
    double rate = 60;
    std::uint64_t seed = 1;
    /// By tick, and then in file order.
    std::vector<trace_event> events;
    std::optional<std::vector<std::string>> expect;
};

const json::shape& trace_shape();

/// These report every problem, and give nothing if any is an error. With a `game`, the mocks stand in for its
/// nodes and facts, and take their parameters and types.
std::optional<trace> read_trace(const json::reader& file, json::file_source& files,
                                const basic_catalogue* game = nullptr);
std::optional<trace> load_trace(const std::filesystem::path& file, json::file_source& files,
                                json::diagnostics& problems, const basic_catalogue* game = nullptr);

/// One line for each agent on each tick.
std::vector<std::string> run_trace(const trace& traced, observer* watcher = nullptr);

} // namespace vigil::ai
