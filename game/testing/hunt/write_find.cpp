#include "game/testing/hunt/write_find.hpp"

#include "game/level/paths.hpp"
#include "game/testing/derived_scenario.hpp"
#include "game/testing/wording.hpp"

#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <cmath>

namespace vigil::testing {

test_result write_find(const scenario& hunted, const find& found, std::size_t number,
                       const std::filesystem::path& folder) {
    const expectation* const broken = hunted.expectation_of(found.rule);
    const std::string rule =
        broken != nullptr
            ? fmt::format("expect-{}", broken->index)
            : std::string(standing_check_names[static_cast<std::size_t>(hunted.check_of(found.rule))]);
    const std::filesystem::path& source = hunted.content->source.file;
    std::filesystem::create_directories(folder);

    json::value written = scenario_playing(*hunted.content, hunted.first_seed, {.folder = folder});
    written.set("note",
                fmt::format("{} in {}.", find_output.contains, printable(source.filename().string())));
    // An expectation may speak of any time up to its scenario's end.
    written.set("seconds", broken != nullptr ? seconds_for(hunted.ticks)
                                             : std::floor(world::to_seconds(found.settled)) + 2);
    written.edit("player").set("script", script_json(found.steps));
    written.set("expect", json::array{broken != nullptr ? broken->given : json::object{{"check", rule}}});

    const std::string stem = fmt::format("{}.{}{}", source.stem().stem().string(), rule,
                                         number > 1 ? fmt::format("-{}", number) : "");
    auto file = folder / (stem + std::string(level::scenario_suffix));
    try {
        json::check_output(file, find_output);
    } catch (const json::file_error&) {
        file = json::unused_path(folder, stem, level::scenario_suffix);
    }
    json::write_output(file, find_output, json::to_tidy(written));
    return run_suite(std::vector{file}, {.threads = 1, .recordings = folder}).tests.front();
}

} // namespace vigil::testing
