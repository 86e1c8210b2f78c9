#include "game/testing/suite.hpp"

#include "game/level/paths.hpp"
#include "game/testing/parallel.hpp"
#include "game/testing/scenario/explain.hpp"
#include "game/testing/wording.hpp"

#include <vigil/ai/trace.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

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
    violation first;
    std::size_t unjudged_seeds = 0;
};

struct loaded_test {
    std::optional<scenario> played;
    std::optional<ai::trace> traced;
    std::map<std::size_t, rule_record> rules;
    /// Begins the names of its recordings, and is unlike any other test's.
    std::string stem;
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
        if (options_.misnamed.contains(result.file)) {
            const auto suffix =
                is_trace(result.file, *options_.files) ? level::trace_suffix : level::scenario_suffix;
            result.failures.push_back({.expected = fmt::format("a test in a folder is named *{}", suffix),
                                       .found = "this one is misnamed, so it did not run; rename it"});
        } else if (is_trace(result.file, *options_.files)) {
            test.traced = ai::load_trace(result.file, *options_.files, problems, options_.game);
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
        violations faults;
        const auto began = std::chrono::steady_clock::now();
        if (test.played) {
            faults = run_scenario(*test.played, seed, watcher);
        } else if (auto differing =
                       compare_trace(*test.traced->expect, ai::run_trace(*test.traced, watcher))) {
            result_.tests[index].failures.push_back(std::move(*differing));
        }

        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
        const std::scoped_lock alone(mutex_);
        result_.tests[index].seconds += taken.count();
        for (auto& [rule, fault] : faults) {
            auto& record = test.rules[rule];
            record.failed_seeds.insert(seed);
            record.unjudged_seeds += fault.is_unjudged ? 1 : 0;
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
        std::map<std::size_t, failure> failures;
        std::map<std::uint64_t, violations> by_seed;
        for (std::size_t rule = 0; rule < test.played->rule_count(); ++rule) {
            const expectation* const expected = test.played->expectation_of(rule);
            const auto& record = test.rules[rule];
            const auto wanted = expected != nullptr && expected->rate ? *expected->rate : json::range{1, 1};
            const std::size_t passed = result.seeds - record.failed_seeds.size();
            const double rate = static_cast<double>(passed) / static_cast<double>(result.seeds);
            const auto share = fmt::format("{} of {}", passed, counted(result.seeds, "seed"));
            failure failed{demand_of(*test.played, rule), expected != nullptr ? expected->note : ""};
            if (expected != nullptr && expected->rate) {
                result.rates.push_back(
                    fmt::format("{} ({}) {}", short_number(rate), share, expected->written));
            }
            if (expected != nullptr && !expected->flaws.empty()) {
                failed.found = expected->flaws.front();
                failed.details.assign(expected->flaws.begin() + 1, expected->flaws.end());
            } else if (rate > wanted.most) {
                failed.found = fmt::format("it passed on {}, which is too many", share);
            } else if (rate < wanted.least || record.unjudged_seeds == result.seeds) {
                name_seeds(record, result.seeds, failed);
                by_seed[*record.failed_seeds.begin()].emplace(rule, record.first);
            } else {
                continue;
            }
            failures.emplace(rule, std::move(failed));
        }
        for (const auto& [seed, found] : by_seed) {
            explain(test, seed, found, failures);
        }
        for (auto& [rule, failed] : failures) {
            result.failures.push_back(std::move(failed));
        }
    }

    static void name_seeds(const rule_record& record, std::size_t seeds, failure& failed) {
        failed.found = record.first.found;
        if (seeds > 1) {
            std::vector<std::string> numbers;
            numbers.reserve(record.failed_seeds.size());
            for (const auto each : record.failed_seeds) {
                numbers.push_back(std::to_string(each));
            }
            failed.found = fmt::format("on seed {}, {}", numbers.front(), failed.found);
            failed.details.push_back(fmt::format("failed on {} of {} seeds: {}", numbers.size(), seeds,
                                                 listed(abridged(numbers))));
        }
    }

    void explain(const loaded_test& test, std::uint64_t seed, const violations& found,
                 std::map<std::size_t, failure>& failures) const {
        const auto file = options_.recordings.empty()
                              ? fs::path()
                              : options_.recordings / fmt::format("{}.seed-{}.vigil", test.stem, seed);
        explanations explained = explain_run(*test.played, seed, found, file);
        for (const auto& [rule, each] : found) {
            auto& details = failures[rule].details;
            if (each.about != nullptr) {
                details.insert(details.end(), each.about->remarks.begin(), each.about->remarks.end());
            }
            details.insert(details.end(), explained.lines[rule].begin(), explained.lines[rule].end());
            if (!explained.recording_error.empty()) {
                details.push_back("no recording: " + explained.recording_error);
            } else if (!file.empty()) {
                details.push_back(replay_advice(*test.played, file, each));
            }
        }
    }

    static std::string replay_advice(const scenario& tested, const fs::path& file, const violation& found) {
        auto advice = fmt::format("to watch it: vigil replay {} --at {}", shell_word(file.string()),
                                  seconds_for(found.when));
        const auto& placed = tested.content->level.npcs;
        if (const std::size_t index = world::index_of(npc_of(found)); index <= placed.size()) {
            advice += " --select " + shell_word(placed[index - 1].name);
        } else if (npc_of(found) == director) {
            advice += " --select director";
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

suite_result run_suite(std::span<const fs::path> files, const suite_options& options) {
    return suite_run(files, options).finish();
}

} // namespace vigil::testing
