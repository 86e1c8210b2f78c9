#include "game/testing/scenario/scenario.hpp"

#include "game/level/text.hpp"
#include "game/match/bot/bot.hpp"
#include "game/match/event_log.hpp"
#include "game/testing/scenario/flaws.hpp"
#include "game/testing/scenario/read_clause.hpp"
#include "game/testing/wording.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <fmt/core.h>

namespace vigil::testing {
namespace {

constexpr std::size_t seeds_for_a_rate = 20;

/// `false` is the same as leaving a switch out.
bool is_given(const json::reader& field) {
    return field && field.raw() != false;
}

void refuse_beside(const json::reader& written, std::string_view field, const json::name_list& others) {
    if (!is_given(written[field])) {
        return;
    }
    for (const auto other : others) {
        if (is_given(written[other])) {
            written[other].error(fmt::format(R"("{}" does not go with "{}")", other, field),
                                 "make it another expectation, or remove it");
        }
    }
}

void refuse_contradictions(const json::reader& written) {
    for (const char* field : {"order", "outcome"}) {
        refuse_beside(written, field, clause_subjects());
        refuse_beside(written, field,
                      {"with", "result", "of", "always", "for", "at_once", "distinct", "angle"});
    }
    refuse_beside(written, "outcome",
                  {"order", "who", "squad", "type", "faction", "each", "at", "since", "until", "while",
                   "count", "apart"});
    refuse_beside(written, "never", {"always", "count", "apart", "for", "at_once", "distinct", "angle"});
    refuse_beside(written, "always", {"count", "apart", "for", "at_once", "distinct", "angle"});
    refuse_beside(written, "each", {"at_once", "distinct", "angle"});
    refuse_beside(written, "at", {"after", "by"});
    refuse_beside(written, "event", {"for", "result"});
    refuse_beside(written, "result", {"for"});
}

void read_window(const json::reader& written, world::tick length, expectation& expected) {
    for (const char* field : {"after", "by", "at"}) {
        if (world::to_ticks(written[field].raw().number()) > length) {
            written[field].error(fmt::format("this is after the scenario's end at {}", time_of(length)),
                                 R"(raise "seconds")");
        }
    }
    const auto moment = written["at"].number();
    if (const auto after = moment ? moment : written["after"].number()) {
        expected.after = world::to_ticks(*after);
    }
    if (const auto by = moment ? moment : written["by"].number()) {
        expected.by = world::to_ticks(*by);
    }
    if (expected.after > expected.by) {
        written["by"].error(R"("by" comes before "after", so no time counts)");
    }
}

void read_amounts(const json::reader& written, expectation& expected) {
    expected.always = is_given(written["always"]);
    expected.count =
        is_given(written["never"]) ? json::range{0, 0} : read_range(written["count"], bare_number::exactly);
    expected.apart = read_range(written["apart"], bare_number::at_least);
    expected.lasting = read_range(written["for"], bare_number::at_least);
    expected.at_once = read_range(written["at_once"], bare_number::at_most);
    expected.distinct = read_range(written["distinct"], bare_number::at_least);
    expected.angle = read_range(written["angle"], bare_number::at_least);
    expected.rate = read_range(written["rate"], bare_number::at_least);
    for (const char* field : {"never", "always"}) {
        if (written[field].raw() == false) {
            written[field].error(fmt::format(R"("{}": false could mean two things)", field),
                                 "remove it, or say what should happen");
        }
    }
}

void read_subject(const json::reader& written, const clause_reader& clauses, expectation& expected) {
    if (const auto outcome = written["outcome"].choice(match::outcome_names)) {
        expected.outcome = static_cast<world::outcome>(*outcome);
        return;
    }
    const auto named = clauses.read_actors(written);
    expected.is_order = static_cast<bool>(written["order"]);
    expected.who =
        named ? *named : clauses.everyone(!expected.each && (written["event"] || expected.is_order));
    if (!expected.is_order) {
        expected.steps.push_back(clauses.read(written, expected.who));
        const clause& what = expected.steps.front();
        if (expected.always && what.is_momentary() && !what.has_conditions()) {
            written["always"].error("this is over in an instant, so it cannot always be true",
                                    R"(add what must be true whenever it happens, such as "within")");
        }
        return;
    }
    for (const auto& step : written["order"].items()) {
        const bool inherits = named || expected.each;
        expected.steps.push_back(clauses.read_nested(step, expected.who, inherits));
    }
    if (expected.steps.size() < 2) {
        written["order"].error("an order needs two steps or more");
    }
}

expectation read_expectation(const json::reader& written, const clause_reader& clauses, world::tick length) {
    json::value shown = written.raw();
    shown.erase("note");
    expectation expected{.written = written.where().place + ' ' + json::to_compact(shown),
                         .note = written["note"].raw().string(),
                         .given = written.raw(),
                         .each = is_given(written["each"])};
    refuse_contradictions(written);
    read_window(written, length, expected);
    read_amounts(written, expected);
    read_subject(written, clauses, expected);
    if (written["since"]) {
        expected.since = clauses.read_nested(written["since"], expected.who, false);
    }
    if (written["until"]) {
        expected.until = clauses.read_nested(written["until"], expected.who, false);
    }
    if (written["while"]) {
        expected.during = clauses.read_nested(written["while"], expected.who, true);
    }
    return expected;
}

/// Its warnings are its flaws. They leave the file open to `vigil check` and to the other expectations.
expectation read_with_flaws(const json::reader& given, const clause_reader& clauses, world::tick length) {
    json::diagnostics problems;
    const json::reader written(given.raw(), given.where(), problems);
    expectation expected = read_expectation(written, clauses, length);
    if (!problems.has_errors()) {
        warn_if_unbreakable(written, expected, clauses.loaded(), length);
    }
    for (const json::diagnostic& each : problems.all()) {
        expected.flaws.push_back(each.cause + (each.fix.empty() ? "" : "; " + each.fix));
    }
    given.problems().add(problems);
    return expected;
}

std::uint64_t read_seed(const json::reader& written) {
    if (!written.raw().is_string()) {
        return static_cast<std::uint64_t>(written.integer().value_or(1));
    }
    const auto seed = level::number_in<std::uint64_t>(written.raw().string());
    if (!seed) {
        written.expected("a whole number that fits in 64 bits");
    }
    return seed.value_or(1);
}

/// The level as it is with the scenario's `folder` and `files`.
match::shared_content load_level_of(const json::reader& written, const std::filesystem::path& file,
                                    json::file_source& files) {
    json::memory_files changed(files);
    match::level_source source{.file = file, .is_scenario = true};
    if (const auto folder = written["folder"].path()) {
        source.file = *folder / file.filename();
        changed.put(source.file, json::to_compact(written.raw()));
    }
    for (const auto& [path, given] : written["files"].raw().members()) {
        changed.put(path.starts_with(shipped_prefix) ? source.assets / path.substr(shipped_prefix.size())
                                                     : json::beside(source.file, path),
                    json::to_compact(given));
    }
    return match::load_content(std::move(source), changed, written.problems());
}

} // namespace

std::optional<scenario> load_scenario(const std::filesystem::path& file, json::file_source& files,
                                      json::diagnostics& problems) {
    const std::size_t errors_before = problems.error_count();
    const auto parsed = json::load(file, files, problems);
    if (!parsed) {
        return std::nullopt;
    }
    const json::reader written(*parsed, problems);
    written.check(scenario_shape());
    if (written["expect"].raw() == json::array{}) {
        written["expect"].error("a scenario with no expectation tests nothing",
                                R"(add one such as {"event": "spotted", "by": 10})");
    }
    if (!written["level"]) {
        return std::nullopt;
    }
    scenario loaded{.content = load_level_of(written, file, files),
                    .ticks = world::to_ticks(written["seconds"].number().value_or(30)),
                    .first_seed = read_seed(written["seed"])};
    if (!loaded.content) {
        return std::nullopt;
    }
    if (is_given(written["bot"])) {
        loaded.bot = ai::load_tree(match::bot_tree_file(), match::bot_catalogue(), files, problems);
    }
    if (loaded.bot && written["player"]["script"]) {
        written["player"]["script"].error("the bot plays, so this script would not run",
                                          "remove one of them");
    }
    for (const auto& name : written["ignore"].items()) {
        if (const auto check = name.choice(standing_check_names, "check")) {
            loaded.ignored.set(*check);
        }
    }
    const clause_reader clauses(*loaded.content);
    const auto entries = written["expect"].items();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const json::reader& each = entries[index];
        if (const auto check = each["check"].choice(standing_check_names, "check")) {
            each.check_fields({"check", "note"});
            if (loaded.ignored[*check]) {
                each["check"].error("this check is also ignored", R"(remove it from "ignore")");
            }
        } else if (each.raw().is_object()) {
            loaded.expectations.push_back(read_with_flaws(each, clauses, loaded.ticks));
            loaded.expectations.back().index = index;
            loaded.seeds = loaded.expectations.back().rate ? seeds_for_a_rate : loaded.seeds;
        }
    }
    if (const auto seeds = written["seeds"].integer()) {
        loaded.seeds = static_cast<std::size_t>(*seeds);
    }
    return problems.error_count() == errors_before ? std::optional(std::move(loaded)) : std::nullopt;
}

} // namespace vigil::testing
