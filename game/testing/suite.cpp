#include "game/testing/suite.hpp"

#include "game/level/paths.hpp"
#include "game/testing/scenario/run.hpp"
#include "game/testing/scenario/standing_checks.hpp"
#include "game/testing/wording.hpp"

#include <vigil/ai/trace.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <set>
#include <thread>

namespace vigil::testing {
namespace {

namespace fs = std::filesystem;

/// A file that is named like neither kind is told by its fields.
bool is_trace(const fs::path& file, json::file_source& files) {
    if (level::is_named_as_test(file)) {
        return level::has_suffix(file, level::trace_suffix);
    }
    json::diagnostics reported_later;
    const auto parsed = json::load(file, files, reported_later);
    return parsed && parsed->root.find("tree") != nullptr;
}

/// Calls `work` once with each number below `count`, and throws what it throws.
void share_out(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    const std::size_t wanted =
        std::min<std::size_t>(count, threads > 0 ? threads : std::thread::hardware_concurrency());
    std::vector<std::future<void>> helpers;
    for (std::size_t helper = 1; helper < wanted; ++helper) {
        helpers.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (auto& helper : helpers) {
        helper.get();
    }
}

std::optional<failure> compare_trace(const std::vector<std::string>& wanted,
                                     const std::vector<std::string>& lines) {
    const auto [expected, found] = std::mismatch(wanted.begin(), wanted.end(), lines.begin(), lines.end());
    if (expected == wanted.end() && found == lines.end()) {
        return std::nullopt;
    }
    failure differing{.expected = fmt::format("expect[{}] {}", expected - wanted.begin(),
                                              expected == wanted.end() ? "no more lines" : *expected),
                      .found = found == lines.end() ? "no more lines" : *found};
    for (auto line = found - std::min<std::ptrdiff_t>(found - lines.begin(), 3); line != found; ++line) {
        differing.details.push_back("after     " + *line);
    }
    return differing;
}

/// A word that a POSIX shell takes as it stands.
std::string shell_word(const std::string& word) {
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") ==
        std::string::npos) {
        return word;
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return quoted + "'";
}

/// How one rule of a scenario has fared over the seeds.
struct rule_record {
    std::set<std::uint64_t> failed_seeds;
    /// That of the lowest failed seed.
    shortfall first;
};

struct loaded_test {
    std::optional<scenario> played;
    std::optional<ai::trace> traced;
    std::map<std::size_t, rule_record> rules;
    /// Begins the names of its recordings, and is unlike any other test's.
    std::string stem;
    std::set<std::uint64_t> recorded_seeds;
};

class suite_run {
public:
    suite_run(std::span<const fs::path> files, const suite_options& options)
        : options_(options), tests_(files.size()) {
        std::set<std::string> stems;
        for (std::size_t index = 0; index < files.size(); ++index) {
            result_.tests.push_back({files[index]});
            load(tests_[index], result_.tests.back());
            const auto stem = files[index].stem().stem().string();
            tests_[index].stem = stem;
            for (int number = 2; !stems.insert(tests_[index].stem).second; ++number) {
                tests_[index].stem = fmt::format("{}-{}", stem, number);
            }
            first_runs_.push_back(run_count_);
            run_count_ += tests_[index].traced ? 1 : result_.tests.back().seeds;
        }
    }

    suite_result finish() && {
        share_out(run_count_, options_.threads, [this](std::size_t number) { run(number); });
        share_out(tests_.size(), options_.threads,
                  [this](std::size_t index) { conclude(tests_[index], result_.tests[index]); });
        return std::move(result_);
    }

private:
    void load(loaded_test& test, test_result& result) const {
        json::diagnostics problems;
        if (is_trace(result.file, *options_.files)) {
            test.traced = ai::load_trace(result.file, *options_.files, problems);
            if (test.traced && !test.traced->expect) {
                problems.error({result.file.string()}, R"(a trace with no "expect" tests nothing)",
                               "copy in the lines that `vigil trace` prints");
                test.traced.reset();
            }
        } else {
            test.played = load_scenario(result.file, *options_.files, problems);
        }
        if (test.played) {
            test.played->first_seed = options_.first_seed.value_or(test.played->first_seed);
            result.seeds = std::max(options_.seeds, test.played->seeds);
        }
        if (problems.has_errors()) {
            result.input_errors = problems.text();
        }
    }

    void run(std::size_t number) {
        const auto index = static_cast<std::size_t>(
            std::upper_bound(first_runs_.begin(), first_runs_.end(), number) - first_runs_.begin() - 1);
        auto& test = tests_[index];
        ai::coverage counter;
        auto* const watcher = options_.count_coverage ? &counter : nullptr;
        const std::uint64_t seed = test.played ? test.played->first_seed + (number - first_runs_[index]) : 0;
        run_faults faults;
        if (test.played) {
            faults = run_scenario(*test.played, seed, watcher);
        } else if (auto differing =
                       compare_trace(*test.traced->expect, ai::run_trace(*test.traced, watcher))) {
            result_.tests[index].failures.push_back(std::move(*differing));
        }

        const std::scoped_lock alone(mutex_);
        for (auto& [rule, fault] : faults) {
            auto& record = test.rules[rule];
            record.failed_seeds.insert(seed);
            if (*record.failed_seeds.begin() == seed) {
                record.first = std::move(fault);
            }
        }
        result_.covered.add(counter);
        if (options_.progress) {
            options_.progress(++runs_done_, run_count_);
        }
    }

    void conclude(loaded_test& test, test_result& result) const {
        if (!test.played) {
            return;
        }
        const auto& expectations = test.played->expectations;
        for (std::size_t rule = 0; rule < expectations.size() + standing_check_names.size(); ++rule) {
            const auto* expected = rule < expectations.size() ? &expectations[rule] : nullptr;
            const auto& record = test.rules[rule];
            const auto wanted = expected != nullptr && expected->rate ? *expected->rate : json::range{1, 1};
            const std::size_t passed = result.seeds - record.failed_seeds.size();
            const double rate = static_cast<double>(passed) / static_cast<double>(result.seeds);
            if (rate >= wanted.least && rate <= wanted.most) {
                continue;
            }
            failure failed;
            if (expected != nullptr) {
                failed = {fmt::format("expect[{}] {}", rule, expected->written), expected->note};
            } else {
                const std::size_t check = rule - expectations.size();
                failed = {fmt::format("{}: {}", standing_check_names[check],
                                      demand_of(static_cast<standing_check>(check)))};
            }
            if (rate > wanted.most) {
                failed.found = fmt::format("it passed on {} of {}, which is too many", passed,
                                           counted(result.seeds, "seed"));
            } else {
                explain(test, record, result.seeds, failed);
            }
            result.failures.push_back(std::move(failed));
        }
    }

    void explain(loaded_test& test, const rule_record& record, std::size_t seeds, failure& failed) const {
        const std::uint64_t seed = *record.failed_seeds.begin();
        failed.found = record.first.found;
        failed.details = explain_fault(*test.played, seed, record.first);
        if (seeds > 1) {
            std::vector<std::string> numbers;
            numbers.reserve(record.failed_seeds.size());
            for (const auto each : record.failed_seeds) {
                numbers.push_back(std::to_string(each));
            }
            failed.found = fmt::format("on seed {}, {}", seed, failed.found);
            failed.details.insert(failed.details.begin(),
                                  fmt::format("failed on {} of {} seeds: {}", numbers.size(), seeds,
                                              listed(abridged(numbers))));
        }
        if (!options_.recordings.empty()) {
            failed.details.push_back(replay_advice(test, seed, record.first));
        }
    }

    std::string replay_advice(loaded_test& test, std::uint64_t seed, const shortfall& fault) const {
        const auto file = options_.recordings / fmt::format("{}.seed-{}.vigil", test.stem, seed);
        try {
            if (!test.recorded_seeds.contains(seed)) {
                fs::create_directories(options_.recordings);
                record_run(*test.played, seed, file);
                test.recorded_seeds.insert(seed);
            }
        } catch (const std::runtime_error& refusal) {
            return fmt::format("no recording: {}", refusal.what());
        }
        auto advice = fmt::format("to watch it: vigil replay {} --at {}", shell_word(file.string()),
                                  seconds_for(fault.when));
        const auto npc = std::upper_bound(fault.who.begin(), fault.who.end(), world::actor_id::player);
        if (npc != fault.who.end()) {
            advice +=
                " --select " + shell_word(test.played->content->level.npcs[world::index_of(*npc) - 1].name);
        }
        return advice;
    }

    const suite_options& options_;
    std::vector<loaded_test> tests_;
    /// The runs of all tests are numbered in a row. This is where each test's begin.
    std::vector<std::size_t> first_runs_;
    std::size_t run_count_ = 0;
    std::size_t runs_done_ = 0;
    std::mutex mutex_;
    suite_result result_;
};

} // namespace

std::vector<fs::path> find_tests(std::span<const fs::path> paths) {
    std::map<fs::path, fs::path> by_real_path;
    for (const auto& path : paths) {
        if (!fs::exists(path)) {
            throw json::file_error(path, "no such file or folder");
        }
        if (!fs::is_directory(path)) {
            by_real_path.emplace(fs::weakly_canonical(path), path.lexically_normal());
            continue;
        }
        bool holds_a_test = false;
        for (const auto& entry : fs::recursive_directory_iterator(path)) {
            if (!entry.is_directory() && level::is_named_as_test(entry)) {
                by_real_path.emplace(fs::weakly_canonical(entry), entry.path().lexically_normal());
                holds_a_test = true;
            }
        }
        if (!holds_a_test) {
            throw json::file_error(path, fmt::format("no file here is named *{} or *{}",
                                                     level::scenario_suffix, level::trace_suffix));
        }
    }
    std::vector<fs::path> files;
    files.reserve(by_real_path.size());
    for (const auto& [real, given] : by_real_path) {
        files.push_back(given);
    }
    return files;
}

suite_result run_suite(std::span<const fs::path> files, const suite_options& options) {
    return suite_run(files, options).finish();
}

} // namespace vigil::testing
