#pragma once

#include "game/match/match.hpp"

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace vigil::match {

/// Tracks are sampled on the multiples of this tick, and when the match ends.
inline constexpr tick track_interval = 10;

/// How an actor or a thing looks at one moment, in whole numbers. docs/recordings.md gives their meanings.
using sample = std::array<std::int64_t, 6>;

sample sample_of(const match& played, world::actor_id who);
sample sample_of(const world::state& current, world::thing_id which);

/// What an NPC's tree is running, from the root down, and the permits that it holds.
struct branch {
    std::vector<std::string> active;
    std::vector<std::string> holds;
};

/// The values that something has taken, each from its tick on.
template <class Value>
using changes = std::vector<std::pair<tick, Value>>;

struct spawned_npc {
    std::string name;
    std::string type;
};

struct match_ending {
    tick when = 0;
    world::outcome result = world::outcome::playing;
    /// As the event log gives it.
    std::string hash;
};

/// What happened in a match, as opposed to what made it happen. Each list is in the order of its ticks.
struct transcript {
    /// By actor, and by thing.
    std::vector<changes<sample>> actors;
    std::vector<changes<sample>> things;
    /// By actor.
    std::vector<changes<std::shared_ptr<const branch>>> branches;
    changes<world::event> events;
    /// Those who come after the level's own actors.
    changes<spawned_npc> arrivals;
    std::optional<match_ending> ending;
    /// The last tick that it tells of.
    tick end = 0;

    /// Adds the actors' tracks alone, after a step.
    void add_poses(const match& played);
    void drop_after(tick last);

    std::size_t actor_count() const { return actors.size(); }
    /// Nothing for the dead, and outside the time that it tells of.
    std::optional<world::pose> pose_at(world::actor_id who, tick when) const;
    /// Null where there is none.
    const branch* branch_at(world::actor_id who, tick when) const;
    std::span<const std::pair<tick, world::event>> events_at(tick when) const;

    /// Whether the match's last step had the events that it had here.
    bool has_events_of(const world::state& current) const;
    /// Makes a match look as it did at that tick. Its trees and physics are left behind, so it cannot be
    /// played on.
    void show(match& shown, tick when) const;
};

} // namespace vigil::match
