#include "game/testing/scenario/standing_checks.hpp"

#include "game/npc/system.hpp"
#include "game/testing/wording.hpp"

#include <fmt/core.h>

#include <utility>

namespace vigil::testing {
namespace {

constexpr float longest_hold_seconds = 10;
constexpr int most_restarts = 5;
constexpr world::tick slow_check_interval = 30;

/// The first living actor of whom `is_faulty` is true.
template <class Test>
std::optional<violation> find_actor(const world::state& now, std::string_view fault, Test is_faulty) {
    for (std::size_t index = 0; index < now.actors.size(); ++index) {
        const auto who = world::actor_at(index);
        if (now[who].alive && is_faulty(who)) {
            return violation{
                fmt::format("{} {} at {}", now.name_of(who), fault, time_of(now.now)), now.now, {who}};
        }
    }
    return std::nullopt;
}

bool is_finite(vec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

std::optional<violation> find_stuck_npc(const match::match& played) {
    return find_actor(played.state(), "had made no headway for 10 s", [&](world::actor_id who) {
        return who != world::actor_id::player &&
               played.npcs().moves().held_for(played.state(), who) > longest_hold_seconds;
    });
}

std::optional<violation> find_leaked_permit(const match::match& played) {
    const auto leaks = played.npcs().trees().audit();
    return leaks.empty() ? std::nullopt : std::optional(violation{listed(abridged(leaks)), played.now()});
}

} // namespace

std::string_view demand_of(standing_check check) {
    constexpr std::array<std::string_view, standing_check_names.size()> demands{
        "no NPC is stuck",     "nobody is inside a wall",    "no branch restarts on every tick",
        "no permit is leaked", "every position is a number", "no NPC with something to do stands idle"};
    return demands[static_cast<std::size_t>(check)];
}

std::optional<violation> find_actor_in_wall(const world::state& now) {
    return find_actor(now, "was inside a wall", [&](world::actor_id who) {
        return is_finite(now[who].position) && !now.grid.land().walkable(nav::tile_of(now[who].position));
    });
}

std::optional<violation> find_position_not_a_number(const world::state& now) {
    return find_actor(now, "had a position or facing that is not a number", [&](world::actor_id who) {
        return !is_finite(now[who].position) || !is_finite(now[who].facing);
    });
}

std::optional<violation> standing_checks::find_restarting_branch(const step_observer& seen) {
    const auto& npcs = seen.played().npcs();
    const auto earlier = std::exchange(restarts_, {});
    std::optional<tree_place> outermost;
    for (const tree_place place : seen.aborts()) {
        if (npcs.has_agent(place.who) &&
            npcs.population_of(place.who).is_running(npcs.agent_of(place.who), place.node)) {
            const auto before = earlier.find(place);
            restarts_[place] = before == earlier.end() ? 1 : before->second + 1;
            outermost = restarts_[place] >= most_restarts ? place : outermost;
        }
    }
    if (!outermost) {
        return std::nullopt;
    }
    const auto& info = npcs.population_of(outermost->who).tree()[outermost->node];
    return violation{fmt::format("{} was aborting and entering {} on every tick at {} ({}: {})",
                                 seen.state().name_of(outermost->who), json::quote(info.label()),
                                 time_of(seen.state().now), shown_path(info.origin.file), info.origin.place),
                     seen.state().now,
                     {outermost->who}};
}

std::optional<violation> standing_checks::watch(standing_check check, const step_observer& seen,
                                                bool is_ending) {
    const bool slow_ones_due = is_ending || seen.state().now % slow_check_interval == 0;
    switch (check) {
    case standing_check::stuck:
        return slow_ones_due ? find_stuck_npc(seen.played()) : std::nullopt;
    case standing_check::in_wall:
        return find_actor_in_wall(seen.state());
    case standing_check::restarting:
        return find_restarting_branch(seen);
    case standing_check::leaked_permit:
        return slow_ones_due ? find_leaked_permit(seen.played()) : std::nullopt;
    case standing_check::not_a_number:
        return find_position_not_a_number(seen.state());
    case standing_check::frozen:
        return freezes_.watch(seen.played());
    }
    return std::nullopt;
}

} // namespace vigil::testing
