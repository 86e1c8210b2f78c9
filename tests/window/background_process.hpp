#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace vigil::tests {

/// A program that runs beside the test, and is ended with this object or with the test.
class background_process {
public:
    /// Its standard output and standard error go to the two files.
    background_process(std::vector<std::string> command, const std::filesystem::path& out,
                       const std::filesystem::path& err);
    background_process(const background_process&) = delete;
    background_process& operator=(const background_process&) = delete;
    ~background_process();

    void signal(int number);
    /// Empty while it runs; then its exit status, or 128 plus the signal that ended it.
    std::optional<int> status();

private:
    int id_;
    std::optional<int> status_;
};

} // namespace vigil::tests
