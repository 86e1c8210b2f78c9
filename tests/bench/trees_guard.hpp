#pragma once

#include "tests/ai/sketch.hpp"

#include <vigil/ai/population.hpp>

// The guard workload: a host, a schedule of changes to it, and its tree.
namespace vigil::bench::guards {

enum class deed : std::uint32_t { flee = 1, attack, flank, chase, investigate, move, wait, next_waypoint };

struct guard {
    float health = 100;
    float distance = 30;
    bool has_flank_slot = false;
    bool heard_noise = false;
    /// Only for the hand-written variant, which has nowhere else to keep them.
    deed doing{};
    std::uint32_t ticks = 0;
    std::uint32_t checksum = 0;
    float effort = 0;
    std::uint32_t aborts = 0;

    void act(deed what) {
        checksum = checksum * 31 + static_cast<std::uint32_t>(what);
        effort += 0.5F;
    }
};
static_assert(sizeof(guard) == 32);

using crowd = std::vector<guard>;

constexpr std::uint32_t ticks_of(deed what) {
    return what == deed::attack ? 10 : what == deed::move ? 30 : what == deed::wait ? 15 : 1;
}

/// Each guard's inputs change about every 60 ticks, and 70% of the time they leave it on patrol.
class schedule {
public:
    schedule(std::size_t guards, std::size_t ticks, std::uint64_t seed = 1) : changes_(ticks) {
        ai::sketches::dice random{seed};
        for (std::uint32_t who = 0; who < guards; ++who) {
            bool patrols = random.unit() < 0.7;
            for (std::size_t tick = 0; tick < ticks; patrols = !patrols) {
                changes_[tick].push_back({who, patrols ? 0 : 1 + random.below(5)});
                tick += 1 + random.below(patrols ? 167 : 71);
            }
        }
    }

    std::size_t ticks() const { return changes_.size(); }

    void apply(std::size_t tick, crowd& all) const {
        for (const change each : changes_[tick]) {
            guard& changed = all[each.who];
            changed.health = each.mood == 1 ? 10 : 100;
            changed.distance = std::array<float, 6>{30, 30, 1, 8, 8, 30}[each.mood];
            changed.has_flank_slot = each.mood == 3;
            changed.heard_noise = each.mood == 5;
        }
    }

private:
    struct change {
        std::uint32_t who;
        std::uint32_t mood;
    };
    std::vector<std::vector<change>> changes_;
};

inline std::uint64_t checksum_of(const crowd& all) {
    std::uint64_t sum = 0;
    for (const guard& each : all) {
        sum = (sum * 1'000'003 + each.checksum) * 31 + each.aborts + static_cast<std::uint64_t>(each.effort);
    }
    return sum;
}

template <deed What>
struct lasting_deed {
    struct state {
        std::uint32_t ticks = 0;
    };

    static ai::status tick(ai::context<crowd>& agent, state& own) {
        agent.host()[agent.self().id].act(What);
        return ++own.ticks < ticks_of(What) ? ai::status::running : ai::status::success;
    }
    static void abort(ai::context<crowd>& agent, state&) { ++agent.host()[agent.self().id].aborts; }
};

template <deed What>
struct instant_deed {
    static void tick(ai::context<crowd>& agent) { agent.host()[agent.self().id].act(What); }
};

inline ai::catalogue<crowd> guard_catalogue() {
    ai::catalogue<crowd> known;
    known.fact("health", "", [](const crowd& all, ai::entity self) { return all[self.id].health; })
        .fact("distance", "", [](const crowd& all, ai::entity self) { return all[self.id].distance; })
        .fact("has_flank_slot", "",
              [](const crowd& all, ai::entity self) { return all[self.id].has_flank_slot; })
        .fact("heard_noise", "", [](const crowd& all, ai::entity self) { return all[self.id].heard_noise; })
        .action<instant_deed<deed::flee>>("flee", "")
        .action<lasting_deed<deed::attack>>("attack", "")
        .action<instant_deed<deed::flank>>("flank", "")
        .action<instant_deed<deed::chase>>("chase", "")
        .action<instant_deed<deed::investigate>>("investigate", "")
        .action<lasting_deed<deed::move>>("move", "")
        .action<lasting_deed<deed::wait>>("pause", "")
        .action<instant_deed<deed::next_waypoint>>("next_waypoint", "");
    return known;
}

inline constexpr std::string_view guard_tree = R"({"root": {"type": "reactive_selector", "children": [
    {"type": "sequence", "children": [{"type": "condition", "when": "health < 20"}, {"type": "flee"}]},
    {"type": "sequence", "children": [{"type": "condition", "when": "distance < 1.5"}, {"type": "attack"}]},
    {"type": "sequence", "children": [{"type": "condition", "when": "distance < 12"},
        {"type": "selector", "children": [
            {"type": "sequence", "children": [{"type": "condition", "when": "has_flank_slot"}, {"type": "flank"}]},
            {"type": "chase"}]}]},
    {"type": "sequence", "children": [{"type": "condition", "when": "heard_noise"}, {"type": "investigate"}]},
    {"type": "sequence", "children": [{"type": "move"}, {"type": "pause"}, {"type": "next_waypoint"}]}]}})";

/// The same logic as plain `if`s.
inline void tick_by_hand(guard& own) {
    const auto turn_to = [&](deed next) {
        own.aborts += own.doing != deed{} ? 1 : 0;
        own.doing = next;
        own.ticks = 0;
    };
    const auto do_at_once = [&](deed what) {
        turn_to({});
        own.act(what);
    };
    const auto finishes = [&](deed what, deed next) {
        own.act(what);
        if (++own.ticks < ticks_of(what)) {
            return false;
        }
        own.doing = next;
        own.ticks = 0;
        return true;
    };
    if (own.health < 20) {
        do_at_once(deed::flee);
    } else if (own.doing == deed::attack || own.distance < 1.5F) {
        if (own.doing != deed::attack) {
            turn_to(deed::attack);
        }
        finishes(deed::attack, {});
    } else if (own.distance < 12) {
        do_at_once(own.has_flank_slot ? deed::flank : deed::chase);
    } else if (own.heard_noise) {
        do_at_once(deed::investigate);
    } else {
        if (own.doing == deed{}) {
            own.doing = deed::move;
        }
        if ((own.doing == deed::wait || finishes(deed::move, deed::wait)) && finishes(deed::wait, {})) {
            own.act(deed::next_waypoint);
        }
    }
}

} // namespace vigil::bench::guards
