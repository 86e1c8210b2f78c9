#include "game/level/reading/parts.hpp"

#include <algorithm>

namespace vigil::level {
namespace {

/// In the order of `step_kind`.
constexpr std::array<std::string_view, 15> step_names{"walk", "run",    "sneak", "wait",   "crouch",
                                                      "face", "attack", "shoot", "throw",  "flashbang",
                                                      "use",  "drag",   "drop",  "reload", "input"};

player_input read_input(const json::reader& controls) {
    constexpr float farthest = 1e4F;
    const auto bounded = [&](std::string_view name) {
        const vec2 point = controls[name].point().value_or(vec2{});
        return vec2{std::clamp(point.x, -farthest, farthest), std::clamp(point.y, -farthest, farthest)};
    };
    player_input input;
    input.set_move(bounded("move"));
    input.set_aim(bounded("aim"));
    input.pace = static_cast<gait>(controls["gait"].choice(gait_names, "gait").value_or(0));
    input.pressed = static_cast<button>(controls["press"].choice(button_names, "button").value_or(0));
    return input;
}

script_step read_action(step_kind kind, const json::reader& argument, const std::vector<place>& places) {
    script_step step{.kind = kind};
    if (kind == step_kind::wait || kind == step_kind::crouch) {
        step.seconds = checked_number(argument).value_or(0);
    } else if (kind == step_kind::input) {
        step.input = read_input(argument);
    } else if (kind != step_kind::reload && kind != step_kind::drop) {
        step.at = read_position(argument, places).value_or(nowhere);
    } else if (argument.raw() == false) {
        argument.error("this step would do nothing", "write true, or remove the step");
    }
    return step;
}

script_step read_step(const json::reader& written, const std::vector<place>& places) {
    script_step step;
    int actions = 0;
    for (std::size_t index = 0; index < step_names.size(); ++index) {
        if (const json::reader argument = written[step_names[index]]) {
            step = read_action(static_cast<step_kind>(index), argument, places);
            ++actions;
        }
    }
    if (const auto item = written["buy"].integer({1, 4})) {
        step.kind = step_kind::input;
        step.input.pressed = static_cast<button>(static_cast<int>(button::buy_1) + *item - 1);
        ++actions;
    }
    if (const auto ticks = written["ticks"].integer({1, 1e9}); ticks && written["input"]) {
        step.ticks = static_cast<std::int32_t>(*ticks);
    } else if (ticks) {
        written["ticks"].error(R"("ticks" goes only with "input")", "remove it");
    }
    if (actions > 1) {
        written.error("a step does one thing", "split it into a step for each");
    } else if (written.raw() == json::object{}) {
        written.error("this step is empty", R"(write one such as {"walk": [3, 1]} or {"wait": 2})");
    }
    return step;
}

} // namespace

std::vector<script_step> read_script(const json::reader& steps, const std::vector<place>& places) {
    std::vector<script_step> script;
    for (const json::reader& step : steps.items()) {
        script.push_back(read_step(step, places));
    }
    return script;
}

} // namespace vigil::level
