#pragma once

#include <vigil/ai/observer.hpp>
#include <vigil/ai/tree.hpp>
#include <vigil/json/files.hpp>
#include <vigil/json/reader.hpp>

#include <optional>
#include <string>
#include <vector>

namespace vigil::ai {

struct trace_event {
    std::int64_t tick = 0;
    /// Nothing for every agent.
    std::optional<std::size_t> agent;
    std::vector<std::pair<key_id, value>> set;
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

/// These report every problem, and give nothing if any is an error.
std::optional<trace> read_trace(const json::reader& file, json::file_source& files);
std::optional<trace> load_trace(const std::filesystem::path& file, json::file_source& files,
                                json::diagnostics& problems);

/// One line for each agent on each tick.
std::vector<std::string> run_trace(const trace& traced, observer* watcher = nullptr);

} // namespace vigil::ai
