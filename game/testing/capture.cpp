#include "game/testing/capture.hpp"

#include "game/match/event_log.hpp"
#include "game/match/script.hpp"
#include "game/match/session.hpp"
#include "game/testing/derived_scenario.hpp"
#include "game/testing/scenario/run.hpp"
#include "game/testing/wording.hpp"

#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <set>

namespace vigil::testing {
namespace {

namespace fs = std::filesystem;
using level::player_input;

constexpr std::size_t most_suggested_expectations = 12;

/// The direction that a script must give for the input to come out the same.
vec2 written_move(const player_input& input) {
    const vec2 exact =
        vec2{static_cast<float>(input.move_x), static_cast<float>(input.move_y)} / player_input::move_scale;
    player_input read = input;
    read.set_move(exact);
    // Rounding can leave a direction a little too long. This one is shorter, and rounds the same way.
    const auto shortened = [](float part) {
        return part - std::copysign(0.49F, part) / player_input::move_scale;
    };
    return read == input ? exact : vec2{shortened(exact.x), shortened(exact.y)};
}

json::value input_step(const player_input& input, world::tick ticks) {
    json::object controls;
    if (input.move() != vec2{}) {
        controls.push_back({"move", written_move(input)});
    }
    if (input.aim() != vec2{}) {
        controls.push_back({"aim", input.aim()});
    }
    if (input.pace != level::gait::walk) {
        controls.push_back({"gait", level::gait_names[static_cast<std::size_t>(input.pace)]});
    }
    if (input.pressed != level::button::none) {
        controls.push_back({"press", level::button_names[static_cast<std::size_t>(input.pressed)]});
    }
    return json::object{{"input", controls}, {"ticks", ticks}};
}

bool is_notable(world::event_kind kind) {
    using enum world::event_kind;
    return kind == spotted || kind == attack || kind == death || kind == takedown || kind == alarm ||
           kind == found_body;
}

struct captured_play {
    json::array script;
    json::array expectations;
};

/// Plays the inputs again as the scenario will, so that its expectations start out true.
captured_play play_again(const match::session& played) {
    match::match again(played.latest(), played.current().seed());
    match::script_state progress;
    captured_play told;
    std::vector<std::pair<player_input, world::tick>> stretches;
    std::set<std::pair<world::event_kind, world::actor_id>> suggested;
    while (again.now() < played.now() && !again.over()) {
        const auto given = played.inputs().input_at(again.now());
        const auto input =
            given ? *given : match::follow_script(again.level().player.script, again.state(), progress);
        if (stretches.empty() || stretches.back().first != input) {
            stretches.emplace_back(input, 0);
        }
        ++stretches.back().second;
        again.step(input);
        for (const auto& happened : again.events()) {
            if (is_notable(happened.kind) && suggested.size() < most_suggested_expectations &&
                world::index_of(happened.who) <= again.level().npcs.size() &&
                suggested.emplace(happened.kind, happened.who).second) {
                const double by = std::min(std::ceil(again.seconds()), seconds_for(played.now()));
                told.expectations.emplace_back(
                    json::object{{"event", match::declaration_of(happened.kind).name},
                                 {"who", again.state().name_of(happened.who)},
                                 {"by", by}});
            }
        }
    }
    told.expectations.emplace_back(json::object{{"outcome", match::name_of(again.outcome())}});
    for (const auto& [input, ticks] : stretches) {
        told.script.push_back(input_step(input, ticks));
    }
    return told;
}

/// Runs the scenario as `vigil test` will, and has it ignore the standing checks that it fails.
void ignore_failed_checks(json::value& written, const fs::path& file) {
    written.erase("ignore");
    json::memory_files files(json::disk());
    files.put(file, json::to_compact(written));
    json::diagnostics problems;
    const auto loaded = load_scenario(file, files, problems);
    problems.throw_if_errors();
    for (const auto& [rule, found] : run_scenario(*loaded, loaded->first_seed)) {
        if (loaded->expectation_of(rule) != nullptr) {
            throw std::runtime_error("the match does not play the same from its files: " + found.found);
        }
        written.edit("ignore").edit_items().emplace_back(
            standing_check_names[static_cast<std::size_t>(loaded->check_of(rule))]);
        written.set("note",
                    written["note"].string() + " A standing check is ignored, because " + found.found + '.');
    }
}

} // namespace

fs::path save_as_scenario(const match::session& played, const fs::path& folder) {
    const auto& loaded = *played.latest();
    if (played.now() == 0) {
        throw std::runtime_error("nothing has happened yet");
    }
    if (played.first_tick() > 0) {
        throw std::runtime_error(
            "the start of this match is no longer remembered; restart and play it again");
    }
    json::value written =
        scenario_playing(loaded, played.current().seed(), {.is_recorded = played.is_replay()});
    std::string note =
        played.inputs().commands().empty()
            ? "Saved from play. The expectations are what happened; change them to what should."
            : "Saved from play, without its sandbox commands and with any edits from the start, so it may go "
              "differently.";
    if (written.find("files") != nullptr) {
        note += R"( "files" holds what was not on disk as played; remove it to test what is.)";
    }
    auto told = play_again(played);
    written.set("note", note);
    written.set("seconds", seconds_for(played.now()));
    written.set("expect", std::move(told.expectations));
    written.edit("player").set("script", std::move(told.script));
    auto file = json::unused_path(folder, loaded.source.file.stem().stem().string(), level::scenario_suffix);
    ignore_failed_checks(written, file);
    json::write_atomically(file, json::to_tidy(written));
    return file;
}

} // namespace vigil::testing
