#pragma once

#include <vigil/ai/coverage.hpp>
#include <vigil/json/files.hpp>

#include <functional>
#include <optional>
#include <set>
#include <span>

namespace vigil::testing {

struct failure {
    /// The expectation with its place in the file, or what a standing check asks.
    std::string expected;
    std::string note;
    /// What happened instead, on the first seed that failed.
    std::string found;
    /// Which seeds failed, where the actors were, why the node did not run, and how to replay it.
    std::vector<std::string> details;
};

struct test_result {
    std::filesystem::path file;
    /// 0 for a trace, and for a file that did not load.
    std::size_t seeds = 0;
    /// What is wrong with a file that did not load, one problem a line.
    std::string input_errors;
    std::vector<failure> failures;
    /// For each expectation with a `rate`, the share that was measured.
    std::vector<std::string> rates;
    /// How long its runs took, added up.
    double seconds = 0;

    bool passed() const { return input_errors.empty() && failures.empty(); }
};

struct suite_options {
    /// A scenario that asks for more seeds gets them.
    std::size_t seeds = 1;
    /// Replaces each scenario's own first seed.
    std::optional<std::uint64_t> first_seed;
    /// 0 for one on each core.
    unsigned threads = 0;
    bool count_coverage = false;
    /// Where the recordings of failures go; empty for none.
    std::filesystem::path recordings;
    /// These fail for their names, and are not run.
    std::set<std::filesystem::path> misnamed;
    json::file_source* files = &json::disk();
    /// The game whose nodes and facts the traces mock; null if they declare their own.
    const ai::basic_catalogue* game = nullptr;
    /// Told of each finished run, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
};

struct suite_result {
    /// In the order of the files.
    std::vector<test_result> tests;
    ai::coverage covered;
};

/// The result does not depend on the number of threads.
suite_result run_suite(std::span<const std::filesystem::path> files, const suite_options& options = {});

} // namespace vigil::testing
