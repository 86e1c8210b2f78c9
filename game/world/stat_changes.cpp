#include "game/world/rules.hpp"

#include <algorithm>
#include <utility>

namespace vigil::world {
namespace {

float& stat_of(level::stats& stats, const stat_override& change) {
    return stats.*level::stat_declarations[change.stat].member;
}

auto overrides_of(state& changed, actor_id who) {
    return std::ranges::equal_range(changed.overrides, who, {}, &stat_override::who);
}

level::stats own_stats(state& changed, actor_id who) {
    level::stats stats = changed.stats_of(who);
    const auto found = overrides_of(changed, who);
    for (auto each = found.end(); each != found.begin();) {
        --each;
        stat_of(stats, *each) = each->before;
    }
    return stats;
}

} // namespace

void world::set_stats(actor_id who, const level::stats& stats) {
    level::stats wanted = stats;
    for (stat_override& each : overrides_of(state_, who)) {
        each.before = std::exchange(stat_of(wanted, each), each.value);
    }
    level::stats& kept = state_.stats[index_of(who)];
    if (wanted.health != kept.health) {
        state_[who].health = state_[who].health / kept.health * wanted.health;
    }
    kept = wanted;
}

std::uint32_t world::override_stats(actor_id who, std::span<const stat_change> changes) {
    const level::stats own = own_stats(state_, who);
    const std::uint32_t ticket = ++state_.overrides_made;
    for (const stat_change& each : changes) {
        state_.overrides.insert(overrides_of(state_, who).end(), {who, ticket, each.stat, each.value});
    }
    set_stats(who, own);
    return ticket;
}

void world::restore_stats(actor_id who, std::uint32_t ticket) {
    const level::stats own = own_stats(state_, who);
    const auto found = overrides_of(state_, who);
    state_.overrides.erase(std::ranges::remove(found, ticket, &stat_override::ticket).begin(), found.end());
    set_stats(who, own);
}

} // namespace vigil::world
