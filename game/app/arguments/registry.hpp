#pragma once

#include "game/app/exit_status.hpp"

#include <CLI/CLI.hpp>

#include <functional>
#include <vector>

namespace vigil::app {

/// What a command line asks for. A subcommand's callback sets it; it runs once logging is set up.
using job = std::function<exit_status()>;
using command_adder = void (*)(CLI::App& program, job& chosen);

inline std::vector<command_adder>& command_adders() {
    static std::vector<command_adder> adders;
    return adders;
}

/// Use as `const bool registered = register_commands(add);`.
inline bool register_commands(command_adder add) noexcept {
    command_adders().push_back(add);
    return true;
}

} // namespace vigil::app
