#pragma once

#include "game/app/commands/play.hpp"

#include <vigil/ai/recording.hpp>

#include <optional>
#include <vector>

namespace vigil::app {

struct inspect_options {
    std::vector<std::string> files;
    bool headless = false;
    /// Nothing for the end of the recording.
    std::optional<double> at;
    /// A node's name, its type, or its place in its file.
    std::string why;
    bool coverage = false;
    std::optional<double> least_coverage;
    /// The folder for the coverage page; empty for none.
    std::string output;
    /// Its `select` is an entity's number or name.
    window_options window;
};

exit_status run_inspect(const inspect_options& options);

/// By its number or its name. Throws if the recording has no such agent.
ai::entity find_agent(const ai::recording& recorded, std::string_view wanted);

} // namespace vigil::app
