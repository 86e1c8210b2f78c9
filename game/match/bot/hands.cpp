#include "game/match/bot/hands.hpp"

#include "game/nav/rays.hpp"

#include <algorithm>

namespace vigil::match {
namespace {

/// In tiles along the way.
constexpr std::size_t least_look_ahead = 2;
constexpr std::size_t most_look_ahead = 7;
/// A stone nearer to the way than this would only bring the NPC closer.
constexpr float least_decoy_berth = 2.5F;
constexpr float hiding_range = 5;

} // namespace

void bot_hands::begin_tick(const match& current) {
    played = &current;
    seen.emplace(current);
    input = {};
    if (const auto goal = seen->goal()) {
        way_.aim_for(*goal, current.state(), *seen);
    }
}

bool bot_hands::travel(vec2 place, level::gait pace) {
    journey& taken = place == seen->goal() ? way_ : errand_;
    taken.aim_for(place, played->state(), *seen);
    const auto step = taken.follow(pace, played->state());
    input = step.value_or(input);
    return step.has_value();
}

std::optional<vec2> bot_hands::watcher() const {
    const auto ahead = way_.tiles_from(player().position);
    for (std::size_t index = 0; index < std::min(ahead.size(), most_look_ahead + 1); ++index) {
        if (const auto found = seen->watcher_of(level::centre_of(ahead[index]))) {
            return found;
        }
        if (index >= least_look_ahead && world::in_shadow(played->state(), centre_of(ahead[index]))) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<vec2> bot_hands::decoy() const {
    const std::optional<vec2> listener = watcher();
    if (!listener) {
        return std::nullopt;
    }
    const nav::grid& grid = played->state().grid;
    const level::stats& stats = played->state().stats_of(world::actor_id::player);
    const vec2 from = player().position;
    std::optional<vec2> best;
    float widest = least_decoy_berth;
    for (const auto& each : surroundings_.flood(grid, nav::tile_of(*listener), stats.stone_noise - 1)) {
        const vec2 place = level::centre_of(each.at);
        if (distance(place, from) > stats.throw_range || !nav::line_of_sight(grid, from, place)) {
            continue;
        }
        const auto way = way_.tiles_from(place);
        if (const float berth = distance(place, level::centre_of(way.front())); berth > widest) {
            widest = berth;
            best = place;
        }
    }
    return best;
}

vec2 bot_hands::hiding_place() const {
    vec2 best = player().position;
    float least = nav::impassable;
    for (const auto& each : surroundings_.flood(played->state().grid, nav::tile_of(best), hiding_range)) {
        // The nearest come first, so none of the rest can do better.
        if (each.cost >= least) {
            break;
        }
        if (const float danger = each.cost + seen->risk_of(each.at); danger < least) {
            least = danger;
            best = level::centre_of(each.at);
        }
    }
    return best;
}

} // namespace vigil::match
