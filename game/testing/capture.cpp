#include "game/testing/capture.hpp"

#include "game/match/event_log.hpp"
#include "game/match/script.hpp"
#include "game/match/session.hpp"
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

struct retelling {
    json::array script;
    json::array expectations;
};

/// Plays the inputs again as the scenario will, so that its expectations start out true.
retelling retell(const match::session& played) {
    match::match again(played.latest(), played.current().seed());
    match::script_state progress;
    retelling told;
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

/// A shipped level goes by its name, so that the scenario can be moved to any folder or machine.
std::string level_reference(const fs::path& file) {
    const auto real = fs::weakly_canonical(fs::absolute(file));
    const auto shipped = match::shipped_level(real.stem(), {json::disk()});
    return shipped && fs::equivalent(*shipped, real) ? real.stem().string() : real.string();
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
    if (!fs::exists(loaded.source.file)) {
        throw json::file_error(loaded.source.file, "a scenario needs this file, which is not on disk");
    }
    json::value level = level_reference(loaded.source.file);
    json::value player = json::object{};
    if (loaded.source.is_scenario) {
        const auto original = json::parse_or_throw(json::disk().read(loaded.source.file));
        level = original["level"];
        player = original["player"];
    }
    auto told = retell(played);
    player.set("script", std::move(told.script));
    const json::value scenario = json::object{
        {"format", 1},
        {"note",
         played.inputs().commands().empty()
             ? "Saved from play. The expectations are what happened; change them to what should."
             : "Saved from play, without its sandbox commands and live edits, so it may go differently."},
        {"level", level},
        {"seed", played.current().seed()},
        {"seconds", seconds_for(played.now())},
        {"expect", std::move(told.expectations)},
        {"player", player}};
    // The paths in a scenario's level are relative to its folder.
    auto file = level::unused_path(loaded.source.is_scenario ? loaded.source.file.parent_path() : folder,
                                   loaded.source.file.stem().stem().string(), level::scenario_suffix);
    json::write_atomically(file, json::to_tidy(scenario));
    return file;
}

} // namespace vigil::testing
