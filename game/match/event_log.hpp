#pragma once

#include "game/match/history/transcript.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/value.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>

// The lines of the event log. Each has `t`, `event` and, where there is one, `who`.
namespace vigil::match {

enum class party : std::uint8_t { anyone, npc, player };

constexpr bool admits(party allowed, world::actor_id who) {
    return allowed == party::anyone || (allowed == party::player) == (who == world::actor_id::player);
}

/// What the log calls one kind of event, the fields that it has, and what they can hold. An empty name leaves
/// that field out. Scenarios refuse to wait for what this rules out.
struct event_declaration {
    world::event_kind kind;
    std::string_view name;
    std::string_view other;
    std::string_view amount;
    std::string_view text;
    std::string_view at = "at";
    /// A thing that the map's characters stand for has no name, and leaves it out too.
    std::string_view thing;
    party who_is = party::anyone;
    party other_is = party::anyone;
    /// All that the text can be in a level. Null where trees give it.
    json::name_list (*words)(const level::definition&) = nullptr;
};

/// In the order of `world::event_kind`.
std::span<const event_declaration> event_declarations();

inline const event_declaration& declaration_of(world::event_kind kind) {
    return event_declarations()[static_cast<std::size_t>(kind)];
}

/// For one of the events of the last step.
json::value event_line(const world::state& current, const world::event& happened);
/// For a match that is shown as it was `recorded`, the branches and the hash come from that.
json::value state_line(const match& played, world::actor_id who, const transcript* recorded = nullptr);
json::value end_line(const match& played, const transcript* recorded = nullptr);

/// In the order of `world::outcome`. A match that is still being played is a "timeout".
inline constexpr std::array<std::string_view, 3> outcome_names{"timeout", "won", "lost"};

constexpr std::string_view name_of(world::outcome result) {
    return outcome_names[static_cast<std::size_t>(result)];
}

/// Adds the lines for the last step, each with its line break. A sample falls on the first tick at or after
/// each multiple of `sample_seconds`, 0 included; there are none when that is 0.
void append_log(std::string& out, const match& played, double sample_seconds,
                const transcript* recorded = nullptr);

} // namespace vigil::match
