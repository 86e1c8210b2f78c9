#pragma once

#include "game/level/player_input.hpp"
#include "game/match/commands.hpp"
#include "game/match/content.hpp"
#include "game/world/world.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace vigil::ai {
class observer;
}

namespace vigil::npc {
class system;
struct state;
} // namespace vigil::npc

namespace vigil::match {

using level::player_input;
using world::tick;

/// What the player is told for one step. Nothing leaves it to the level's script.
using step_input = std::optional<player_input>;

/// A copy of all that changes in a match.
struct snapshot;

/// One level being played. It is a pure function of its content, its seed, and its inputs and commands.
class match {
public:
    explicit match(shared_content loaded, std::uint64_t seed = 1);
    match(const match&) = delete;
    match& operator=(const match&) = delete;
    ~match();

    /// One sixtieth of a second. It does nothing once the match is over.
    void step(const step_input& input = std::nullopt);
    /// Takes effect at once. Returns whether it did anything.
    bool apply(const command& given);

    tick now() const { return state().now; }
    double seconds() const { return world::to_seconds(now()); }
    std::uint64_t seed() const { return state().seed; }
    world::outcome outcome() const { return state().result; }
    bool over() const { return outcome() != world::outcome::playing; }

    const world::state& state() const { return world_.current(); }
    /// Those of the last step.
    const std::vector<world::event>& events() const { return state().events; }
    /// For the shapes of the physics.
    const world::world& bodies() const { return world_; }
    /// The NPCs' trees, agents and movement.
    const npc::system& npcs() const;
    /// What the NPCs know.
    const npc::state& minds() const;

    const shared_content& loaded() const { return content_; }
    const level::definition& level() const { return content_->level; }
    /// Of any NPC, a spawned one too.
    const level::npc_type& type_of(world::actor_id who) const;
    /// The actor of that name, or nobody.
    world::actor_id find(std::string_view name) const;

    /// Of the whole state.
    std::uint64_t hash() const;

    /// Reports the NPCs' trees to `watcher` from now on, across reloads and restores; null stops that. It
    /// never changes what happens.
    void observe(ai::observer* watcher);

    /// Only a snapshot taken at such a tick plays on exactly as the original does.
    bool at_snapshot_tick() const { return now() % world::rebuild_interval == 0; }
    std::shared_ptr<const snapshot> save() const;
    void restore(const snapshot& saved);
    /// For showing what was recorded. The match must then be restored before it is stepped again.
    void overwrite(const std::function<void(world::state&, npc::state&)>& change);

private:
    struct parts;

    shared_content content_;
    world::world world_;
    std::unique_ptr<parts> parts_;
};

/// Roughly the memory that it takes.
std::size_t bytes_of(const snapshot& measured);

/// The first field in which they differ, such as `actors[3].health`. Empty when their hashes are equal.
std::string first_difference(const snapshot& one, const snapshot& other);

/// Plays in a person's place, through the same input. It is no part of the match: its inputs are recorded.
class driver {
public:
    virtual ~driver() = default;
    /// Called once before each step. It may first be called in the middle of a match.
    virtual player_input decide(const match& played) = 0;
};

using driver_factory = std::function<std::unique_ptr<driver>(const match&)>;

} // namespace vigil::match
