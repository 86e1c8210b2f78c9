#pragma once

#include "game/npc/host.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/population.hpp>

#include <optional>
#include <string>
#include <vector>

namespace vigil::npc {

/// Which agent runs an NPC's tree.
struct agent_link {
    /// An index into `snapshot::trees`.
    std::uint32_t population = 0;
    /// An index into `level::definition::types`.
    std::uint32_t type = 0;
    ai::agent_id agent;
    /// An index into `level::definition::reserves`, for one that the director spawned.
    std::optional<std::uint32_t> reserve;
};

/// All of the NPCs' that changes. A copy is exact.
struct snapshot {
    state npcs;
    movement moves;
    ai::community trees;
    /// Beside `trees`.
    std::vector<std::filesystem::path> tree_files;
    /// Beside the actors.
    std::vector<agent_link> agents;
    /// Beside `tree_set::directors`.
    std::vector<agent_link> directors;
    /// How many of the world's fallen have had their trees stopped.
    std::size_t dead_removed = 0;
};

/// Senses, squads, trees and steering for every NPC of one world.
class system {
public:
    /// Adds the level's NPCs to a world that holds only the player. The world must stay where it is for as
    /// long as the system lives, though it may be assigned to.
    system(const level::definition& level, const tree_set& trees, world::world& stage, std::uint64_t seed);
    system(const system&) = delete;
    system& operator=(const system&) = delete;

    /// Sets every NPC's intent. Call it between the world's `begin_step` and `finish_step`.
    void step();

    /// Ticks the director. Call it at the end of the world's `finish_step`.
    void direct(const level::definition& level, const tree_set& trees);

    /// Adds an NPC of one of the level's types that holds its post, to the squad of those that name none.
    actor_id spawn(const level::definition& level, const tree_set& trees, std::uint32_t type, vec2 place,
                   float facing);
    actor_id spawn_reserve(const level::definition& level, const tree_set& trees, std::uint32_t reserve,
                           vec2 place);
    /// An NPC forgets all that it knew, and moves to the squad of the same name there.
    void set_faction(const level::definition& level, actor_id who, level::faction_id faction);
    /// Does nothing unless its tree listens for that.
    void signal(actor_id who, std::string_view name);

    /// Swaps in edited trees, stats and starting blackboard values. The two levels have the same NPCs.
    void reload(const level::definition& before, const level::definition& edited, const tree_set& trees);

    /// These two return false, and do nothing, when the NPC, node, key or value does not fit.
    bool force(actor_id who, ai::node_id node, std::optional<ai::status> result);
    bool set_key(const level::definition& level, actor_id who, const std::string& key,
                 const json::value& value);

    /// Null for none. It stays through reloads and restores.
    void observe(ai::observer* watcher) { now_.trees.observe(watcher); }

    const snapshot& save() const { return now_; }
    void restore(const snapshot& saved);

    const state& current() const { return now_.npcs; }
    const movement& moves() const { return now_.moves; }
    const ai::community& trees() const { return now_.trees; }
    /// For reading facts, as in `population::get` and `population::evaluate`.
    const npc::host& host() const { return host_; }

    /// The level's director, and the shipped one if that runs beside it. They are no actors, but all that
    /// follows takes their ids, as `force` and `set_key` do.
    std::vector<actor_id> directors() const;

    /// Whether it is an NPC whose tree is running. The dead have a population, but are not in it.
    bool has_agent(actor_id who) const;
    const ai::population& population_of(actor_id who) const {
        return now_.trees[agent_link_of(who).population];
    }
    ai::agent_id agent_of(actor_id who) const { return agent_link_of(who).agent; }
    /// An index into `level::definition::types`.
    std::uint32_t type_of(actor_id who) const { return agent_link_of(who).type; }

    /// The labels of its running nodes, from the root down.
    std::vector<std::string> active_nodes(actor_id who) const;
    std::vector<std::string> held_semaphores(actor_id who) const;

private:
    const agent_link& agent_link_of(actor_id who) const;
    actor_id arrive(level::npc_placement placed, const level::definition& level, const tree_set& trees);
    std::uint32_t population_for(const std::filesystem::path& file, const tree_set& trees);
    void start_directors(const level::definition& level, const tree_set& trees);
    /// Gives each entity key that is named as a part of the level that part.
    void bind_names(actor_id who, const level::definition& level);
    actor_id add(const level::npc_placement& placed, const level::definition& level, const tree_set& trees);
    void start_tree(actor_id who, const level::npc_placement& placed, const level::definition& level,
                    const tree_set& trees);
    bool apply(actor_id who, const level::blackboard_entry& entry, const level::definition& level);
    void stop_the_fallen();

    level::tile_map tiles_;
    snapshot now_;
    workspace scratch_;
    actor_index names_;
    npc::host host_;
};

} // namespace vigil::npc
