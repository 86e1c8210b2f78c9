#include "game/match/event_log.hpp"

#include "game/level/angles.hpp"
#include "game/npc/system.hpp"

#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace vigil::match {
namespace {

using enum world::event_kind;

template <const auto& Names>
json::name_list words_in(const level::definition&) {
    return Names;
}

template <auto Last>
json::name_list words_up_to(const level::definition&) {
    json::name_list words;
    for (int index = 0; index <= static_cast<int>(Last); ++index) {
        words.emplace_back(name_of(static_cast<decltype(Last)>(index)));
    }
    return words;
}

json::name_list key_words(const level::definition& level) {
    return level.things.keys;
}

/// Every kind of thing and key, and what can be picked up in any level.
json::name_list thing_words(const level::definition& level) {
    json::name_list words{"objective", "ammunition", "coins"};
    words.insert(words.end(), level.things.keys.begin(), level.things.keys.end());
    for (const level::thing_spec& each : level.things.specs) {
        if (std::ranges::find(words, each.kinds.front()) == words.end()) {
            words.insert(words.end(), each.kinds.begin(), each.kinds.end());
        }
    }
    return words;
}

constexpr std::array<std::string_view, 2> weapon_words{"blow", "shot"};
constexpr std::array<std::string_view, 2> switch_words{"on", "off"};

constexpr std::array<event_declaration, world::event_kind_count> declared_events{{
    {.kind = spotted, .name = "spotted", .other = "target", .who_is = party::npc},
    {.kind = wind_up, .name = "wind_up", .other = "target"},
    {.kind = attack, .name = "attack", .text = "weapon", .words = words_in<weapon_words>},
    {.kind = hit, .name = "hit", .other = "from", .amount = "damage"},
    {.kind = death, .name = "death", .other = "from"},
    {.kind = takedown,
     .name = "takedown",
     .other = "target",
     .who_is = party::player,
     .other_is = party::npc},
    {.kind = thrown, .name = "throw", .text = "what", .words = words_in<level::item_names>},
    {.kind = impact, .name = "impact"},
    {.kind = flash, .name = "flash", .amount = "radius"},
    {.kind = blinded, .name = "blinded", .other = "from", .amount = "seconds"},
    {.kind = reloaded, .name = "reload", .amount = "loaded"},
    {.kind = world::event_kind::noise,
     .name = "noise",
     .amount = "radius",
     .text = "kind",
     .words = words_up_to<world::noise_kind::other>},
    {.kind = say, .name = "say", .text = "text", .who_is = party::npc},
    {.kind = door_opened, .name = "door_opened", .thing = "thing"},
    {.kind = door_closed, .name = "door_closed", .thing = "thing"},
    {.kind = alarm, .name = "alarm", .thing = "thing", .who_is = party::npc},
    {.kind = alarm_disabled, .name = "alarm_disabled", .thing = "thing", .who_is = party::player},
    {.kind = picked_up,
     .name = "pickup",
     .amount = "amount",
     .text = "what",
     .thing = "thing",
     .words = thing_words},
    {.kind = trade,
     .name = "trade",
     .other = "to",
     .amount = "price",
     .text = "what",
     .who_is = party::npc,
     .other_is = party::player,
     .words = words_up_to<world::good::health>},
    {.kind = awareness,
     .name = "awareness",
     .text = "level",
     .who_is = party::npc,
     .words = words_in<npc::mood_names>},
    {.kind = called_out,
     .name = "call_out",
     .text = "about",
     .who_is = party::npc,
     .words = words_in<npc::subject_names>},
    {.kind = found_body, .name = "found_body", .other = "body", .who_is = party::npc, .other_is = party::npc},
    {.kind = role, .name = "role", .text = "role", .who_is = party::npc, .words = words_in<npc::role_names>},
    {.kind = world::event_kind::log, .name = "log", .text = "text", .who_is = party::npc},
    {.kind = spawned, .name = "spawn", .who_is = party::npc},
    {.kind = blocked, .name = "block", .other = "from"},
    {.kind = used, .name = "use", .text = "kind", .thing = "thing", .words = thing_words},
    {.kind = switched, .name = "switch", .text = "state", .thing = "thing", .words = words_in<switch_words>},
    {.kind = tried_lock, .name = "locked_out", .text = "key", .thing = "thing", .words = key_words},
    {.kind = locked, .name = "lock", .thing = "thing"},
    {.kind = unlocked, .name = "unlock", .thing = "thing"},
    {.kind = smashed, .name = "smash", .thing = "thing"},
    {.kind = hid, .name = "hide", .thing = "thing"},
    {.kind = came_out, .name = "come_out", .thing = "thing"},
    {.kind = dragged, .name = "drag", .other = "body", .who_is = party::player, .other_is = party::npc},
    {.kind = dropped, .name = "drop", .other = "body", .who_is = party::player, .other_is = party::npc},
    {.kind = stowed,
     .name = "hide_body",
     .other = "body",
     .thing = "thing",
     .who_is = party::player,
     .other_is = party::npc},
    {.kind = goal, .name = "goal", .text = "text", .at = ""},
    {.kind = caption, .name = "caption", .text = "text", .at = ""},
    {.kind = world::event_kind::signal, .name = "signal", .other = "to", .text = "signal", .at = ""},
    {.kind = checkpoint, .name = "checkpoint", .at = ""},
}};

constexpr bool declared_in_order() {
    for (std::size_t index = 0; index < declared_events.size(); ++index) {
        if (static_cast<std::size_t>(declared_events[index].kind) != index) {
            return false;
        }
    }
    return true;
}
static_assert(declared_in_order(), "each kind of event needs its row, in order");

/// Four places keep every tick apart and every line short. Adding zero turns -0 into 0.
double rounded(double number) {
    return std::round(number * 1e4) / 1e4 + 0.0;
}

json::value rounded(vec2 point) {
    return json::array{rounded(point.x), rounded(point.y)};
}

json::object line_start(const world::state& current, std::string_view name, world::actor_id who) {
    json::object line{{"t", rounded(world::to_seconds(current.now))}, {"event", name}};
    if (who != world::actor_id::nobody) {
        line.push_back({"who", current.name_of(who)});
    }
    return line;
}

bool sample_due(tick now, double sample_seconds) {
    const double interval = std::max(1.0, sample_seconds * world::ticks_per_second);
    const auto samples_by = [&](tick at) { return std::floor((at + 1e-6) / interval); };
    return sample_seconds > 0 && samples_by(now) != samples_by(now - 1);
}

} // namespace

std::span<const event_declaration> event_declarations() {
    return declared_events;
}

json::value event_line(const world::state& current, const world::event& happened) {
    const event_declaration& declared = declaration_of(happened.kind);
    json::object line = line_start(current, declared.name, happened.who);
    if (!declared.other.empty() && happened.other != world::actor_id::nobody) {
        line.push_back({std::string(declared.other), current.name_of(happened.other)});
    }
    if (!declared.text.empty()) {
        line.push_back({std::string(declared.text), happened.text});
    }
    if (!declared.thing.empty() && !happened.thing.empty()) {
        line.push_back({std::string(declared.thing), happened.thing});
    }
    if (!declared.amount.empty()) {
        line.push_back({std::string(declared.amount), happened.amount});
    }
    if (!declared.at.empty()) {
        line.push_back({std::string(declared.at), rounded(happened.at)});
    }
    return line;
}

json::value state_line(const match& played, world::actor_id who, const transcript* recorded) {
    const world::actor& shown = played.state()[who];
    const double degrees = std::round(to_degrees(angle_of(shown.facing)) * 100.0);
    json::object line = line_start(played.state(), "state", who);
    line.push_back({"at", rounded(shown.position)});
    line.push_back({"facing", std::fmod(degrees + 36000, 36000) / 100});
    line.push_back({"health", shown.health});
    if (who != world::actor_id::player) {
        const branch* const then = recorded != nullptr ? recorded->branch_at(who, played.now()) : nullptr;
        const auto [active, holds] =
            then != nullptr ? *then
                            : branch{played.npcs().active_nodes(who), played.npcs().held_semaphores(who)};
        line.push_back({"active", json::array(active.begin(), active.end())});
        line.push_back({"holds", json::array(holds.begin(), holds.end())});
    }
    return line;
}

json::value end_line(const match& played, const transcript* recorded) {
    json::object line = line_start(played.state(), "end", world::actor_id::nobody);
    line.push_back({"outcome", name_of(played.outcome())});
    if (recorded == nullptr) {
        line.push_back({"hash", fmt::format("{:016x}", played.hash())});
    } else if (recorded->ending && recorded->ending->when == played.now()) {
        line.push_back({"hash", recorded->ending->hash});
    }
    return line;
}

void append_log(std::string& out, const match& played, double sample_seconds, const transcript* recorded) {
    const auto append = [&](const json::value& line) {
        json::append_compact(out, line);
        out += '\n';
    };
    const world::state& current = played.state();
    for (const world::event& each : current.events) {
        append(event_line(current, each));
    }
    if (sample_due(current.now, sample_seconds)) {
        for (std::size_t index = 0; index < current.actors.size(); ++index) {
            if (current.actors[index].alive) {
                append(state_line(played, world::actor_at(index), recorded));
            }
        }
    }
}

} // namespace vigil::match
