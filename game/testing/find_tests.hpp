#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <vector>

namespace vigil::testing {

struct found_tests {
    /// Sorted, with no file twice.
    std::vector<std::filesystem::path> files;
    /// Those of `files` that lie in a folder and look like tests, but are not named as tests are.
    std::set<std::filesystem::path> misnamed;
};

/// Files stand for themselves, and folders for the scenarios and traces anywhere below them. Throws if a path
/// is missing or a folder holds no test.
found_tests find_tests(std::span<const std::filesystem::path> paths);

} // namespace vigil::testing
