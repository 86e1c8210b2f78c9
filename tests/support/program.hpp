#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace vigil::tests {

struct program_result {
    /// The exit status, or 128 plus the signal that ended it.
    int status = 0;
    std::string out;
    std::string err;
};

/// The checkout's top folder.
std::filesystem::path source_folder();

/// The built `vigil`.
std::filesystem::path vigil_program();

/// Runs a program, found on the PATH, to its end. No shell reads the arguments.
program_result run_program(const std::vector<std::string>& command);

program_result run_vigil(std::vector<std::string> arguments);

inline bool has(const std::string& output, std::string_view part) {
    return output.find(part) != std::string::npos;
}

} // namespace vigil::tests
