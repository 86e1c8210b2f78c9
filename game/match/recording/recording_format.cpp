#include "game/match/recording/recording_format.hpp"

#include "game/level/definition.hpp"

namespace vigil::match {
namespace {

/// In the order of `command`.
constexpr std::array<std::string_view, std::variant_size_v<command>> command_names{
    "invulnerable", "invisible", "teleport", "spawn", "noise", "alarm", "force", "set", "reload", "handicap"};
constexpr std::array<std::string_view, 3> forced_names{"no", "success", "failure"};

json::object fields_of(const set_invulnerable& given) {
    return {{"on", given.on}};
}

json::object fields_of(const set_invisible& given) {
    return {{"on", given.on}};
}

json::object fields_of(const teleport& given) {
    return {{"who", index_of(given.who)}, {"to", given.to}};
}

json::object fields_of(const spawn& given) {
    return {{"type", given.type}, {"at", given.at}, {"radians", given.facing}};
}

json::object fields_of(const make_noise& given) {
    return {{"at", given.at}, {"radius", given.radius}};
}

json::object fields_of(const raise_alarm& given) {
    return {{"at", given.reported}};
}

json::object fields_of(const force_result& given) {
    return {{"who", index_of(given.who)},
            {"node", given.node},
            {"result", forced_names[static_cast<std::size_t>(given.result)]}};
}

json::object fields_of(const set_blackboard& given) {
    return {{"who", index_of(given.who)}, {"key", given.key}, {"value", given.value}};
}

json::object fields_of(const set_handicap& given) {
    return {{"damage_taken", given.damage_taken}, {"noticed", given.noticed}};
}

json::object fields_of(const reload& /*given*/) {
    return {};
}

} // namespace

input_numbers numbers_of(const player_input& input) {
    return {input.aim_x,
            input.aim_y,
            input.move_x,
            input.move_y,
            static_cast<int>(input.pace),
            static_cast<int>(input.pressed)};
}

step_input read_input_change(const std::vector<json::reader>& change, const step_input& before) {
    constexpr std::array<json::range, 6> ranges{{{-32767, 32767},
                                                 {-32767, 32767},
                                                 {-100, 100},
                                                 {-100, 100},
                                                 {0, level::gait_names.size() - 1},
                                                 {0, level::button_names.size() - 1}}};
    if (change.size() < 2) {
        return std::nullopt;
    }
    input_numbers numbers = numbers_of(before.value_or(player_input{}));
    for (std::size_t index = 0; index < std::min(numbers.size(), change.size() - 1); ++index) {
        numbers[index] = static_cast<int>(change[index + 1].integer(ranges[index]).value_or(0));
    }
    return player_input{.move_x = static_cast<std::int8_t>(numbers[2]),
                        .move_y = static_cast<std::int8_t>(numbers[3]),
                        .aim_x = static_cast<std::int16_t>(numbers[0]),
                        .aim_y = static_cast<std::int16_t>(numbers[1]),
                        .pace = static_cast<level::gait>(numbers[4]),
                        .pressed = static_cast<level::button>(numbers[5])};
}

json::value to_json(const command& given) {
    json::object fields = std::visit([](const auto& each) { return fields_of(each); }, given);
    fields.insert(fields.begin(), {"command", command_names[given.index()]});
    return fields;
}

std::optional<command> read_command(const json::reader& line) {
    const auto whole = [&](std::string_view field) {
        return static_cast<std::uint32_t>(line.required(field).integer({0, UINT32_MAX}).value_or(0));
    };
    const auto who = [&] { return world::actor_at(whole("who")); };
    const auto on = [&] { return line.required("on").boolean().value_or(false); };
    const auto point = [&](std::string_view field) { return line.required(field).point().value_or(vec2{}); };
    const auto text = [&](std::string_view field) { return line.required(field).string().value_or(""); };
    const auto number = [&](std::string_view field) {
        return static_cast<float>(line.required(field).number({-1e6, 1e6}).value_or(0));
    };
    const auto kind = line["command"].choice(command_names, "command");
    const std::string_view name = kind ? command_names[*kind] : "";
    if (name == "invulnerable") {
        return set_invulnerable{on()};
    }
    if (name == "invisible") {
        return set_invisible{on()};
    }
    if (name == "handicap") {
        const auto factor = [&](std::string_view field) {
            return static_cast<float>(line.required(field).number({0, 100}).value_or(1));
        };
        return set_handicap{factor("damage_taken"), factor("noticed")};
    }
    if (name == "teleport") {
        return teleport{who(), point("to")};
    }
    if (name == "spawn") {
        return spawn{text("type"), point("at"), number("radians")};
    }
    if (name == "noise") {
        return make_noise{point("at"), number("radius")};
    }
    if (name == "alarm") {
        return raise_alarm{point("at")};
    }
    if (name == "force") {
        const auto result = line.required("result").choice(forced_names, "result").value_or(0);
        return force_result{who(), whole("node"), static_cast<forced>(result)};
    }
    if (name == "set") {
        return set_blackboard{who(), text("key"), line["value"].raw()};
    }
    return name == "reload" ? std::optional<command>(reload{}) : std::nullopt;
}

} // namespace vigil::match
