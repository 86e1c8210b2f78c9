#include "game/npc/system.hpp"

#include "game/level/angles.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/senses/beliefs.hpp"
#include "game/npc/senses/senses.hpp"
#include "game/npc/tactics/searches.hpp"
#include "game/npc/tactics/squads.hpp"

#include <algorithm>
#include <unordered_map>

namespace vigil::npc {
namespace {

/// In place of an index into `level::definition::trees`, which may lack a type that is only spawned.
constexpr std::uint32_t tree_of_its_type = 0xffff'ffff;
/// How often one who holds a post checks that it is still there.
constexpr float post_pause = 3;

const std::filesystem::path& tree_file_of(const level::npc_placement& placed,
                                          const level::definition& level) {
    return placed.tree == tree_of_its_type ? level.types[placed.type].tree : level.trees[placed.tree];
}

level::npc_placement plain_placement(const level::definition& level, std::uint32_t type) {
    return {.type = type,
            .tree = tree_of_its_type,
            .stats = level.types[type].stats,
            .character = level.types[type].character};
}

std::shared_ptr<const duty> duty_for(const level::npc_placement& placed, const std::string& type) {
    if (placed.patrol.empty()) {
        return std::make_shared<duty>(
            duty{.waypoints = {{placed.at, post_pause, placed.facing}}, .holds_post = true, .type = type});
    }
    return std::make_shared<duty>(duty{.waypoints = placed.patrol, .route = placed.route, .type = type});
}

/// Factions never share a squad, whatever it is called.
std::uint32_t squad_for(std::vector<squad>& squads, std::size_t in_level, std::uint32_t named,
                        level::faction_id faction) {
    if (squads[named].members.empty() || squads[named].faction == faction) {
        squads[named].named = named;
        squads[named].faction = faction;
        return named;
    }
    const auto found = std::find_if(
        squads.begin() + static_cast<std::ptrdiff_t>(std::min(in_level, squads.size())), squads.end(),
        [&](const squad& each) { return each.named == named && each.faction == faction; });
    const auto index = static_cast<std::uint32_t>(found - squads.begin());
    if (found == squads.end()) {
        squads.push_back({.named = named, .faction = faction});
    }
    return index;
}

bool is_director(actor_id who) {
    return is_a(entity_kind::director, entity_of(who));
}

std::size_t director_index(actor_id who) {
    return entity_of(who).id - entity_of(entity_kind::director, 0).id;
}

/// Spreads those for whom a tile has no room over the nearest floor. Box2D's work on a heap of bodies grows
/// with the cube of their number.
class standing_room {
public:
    explicit standing_room(const nav::grid& map) : map_(map) {}

    vec2 place_for(vec2 wanted) {
        const nav::tile tile = nav::tile_of(wanted);
        heap& pile = heaps_[map_.land().cell_of(tile)];
        const std::size_t before = pile.count++;
        if (before < per_tile) {
            return wanted;
        }
        const std::size_t index = before / per_tile;
        while (pile.floor.size() <= index && pile.radius <= static_cast<float>(index)) {
            pile.radius *= 2;
            const auto reached =
                search_.flood(map_, tile, pile.radius,
                              {.closed_door_cost = nav::impassable, .crate_cost = nav::impassable});
            pile.floor.assign(reached.begin(), reached.end());
        }
        const vec2 corner{(before & 1U) != 0 ? 0.25F : -0.25F, (before & 2U) != 0 ? 0.25F : -0.25F};
        return pile.floor.empty() ? wanted
                                  : nav::centre_of(pile.floor[index % pile.floor.size()].at) + corner;
    }

private:
    static constexpr std::size_t per_tile = 4;

    struct heap {
        std::size_t count = 0;
        float radius = 1;
        /// Nearest first.
        std::vector<nav::reached_tile> floor;
    };

    const nav::grid& map_;
    nav::tile_search search_;
    std::unordered_map<nav::cell, heap> heaps_;
};

/// How an NPC would be placed in an edited level; nothing for a spawned one whose type is gone.
std::optional<level::npc_placement> placement_after(std::size_t index, const agent_link& link,
                                                    const level::npc_type& type,
                                                    const level::definition& edited) {
    if (index < edited.npcs.size()) {
        return edited.npcs[index];
    }
    if (link.reserve) {
        return edited.reserves[*link.reserve];
    }
    const auto found = std::find_if(edited.types.begin(), edited.types.end(),
                                    [&](const level::npc_type& each) { return each.file == type.file; });
    if (found == edited.types.end()) {
        return std::nullopt;
    }
    return plain_placement(edited, static_cast<std::uint32_t>(found - edited.types.begin()));
}

bool is_entity_key(const ai::key_info& key) {
    return key.scope == ai::scope::agent && key.type == ai::value_type::entity;
}

/// After a reload, the keys that `old_tree` had too keep their values.
void bind_new_names(ai::population& agents, ai::agent_id agent, const ai::tree* old_tree, actor_index& names,
                    const level::definition& level) {
    const bool directs = is_a(entity_kind::director, agents.entity_of(agent));
    const std::vector<ai::key_info>& keys = agents.tree().keys();
    for (ai::key_id key = 0; key < keys.size(); ++key) {
        if (!is_entity_key(keys[key])) {
            continue;
        }
        const std::string& name = keys[key].name;
        const auto old_key = old_tree != nullptr ? old_tree->find_key(name) : std::nullopt;
        if (old_key && is_entity_key(old_tree->keys()[*old_key])) {
            continue;
        }
        // An NPC's `prey` must not start out as whoever has that name.
        if (const auto named = directs ? names.find(name, level) : find_landmark(level, name)) {
            agents.set(agent, key, *named);
        }
    }
}

} // namespace

system::system(const level::definition& level, const tree_set& trees, world::world& stage, std::uint64_t seed)
    : tiles_(level.map), now_{.trees = ai::community{seed}},
      host_{{stage, tiles_, now_.npcs, scratch_}, now_.moves} {
    now_.npcs.minds.reserve(level.npcs.size() + 1);
    now_.npcs.minds.resize(1);
    now_.npcs.duties.resize(1);
    now_.agents.resize(1);
    // The last is for spawned NPCs, in a level where all name a squad.
    now_.npcs.squads.resize(level.squads.size() + 1);
    standing_room room{stage.current().grid};
    for (const level::npc_placement& placed : level.npcs) {
        if (const vec2 place = room.place_for(placed.at); place == placed.at) {
            add(placed, level, trees);
        } else {
            level::npc_placement moved = placed;
            moved.at = place;
            add(moved, level, trees);
        }
    }
    start_directors(level, trees);
}

void system::step() {
    scratch_.budget = budget::for_crowd(static_cast<int>(now_.agents.size()));
    stop_the_fallen();
    sense(host_);
    update_searches(host_);
    share_roles(host_);
    for (std::uint32_t index = 0; index < now_.trees.size(); ++index) {
        if (std::ranges::count(now_.directors, index, &agent_link::population) == 0) {
            now_.trees[index].tick(host_, world::to_seconds(host_.now()));
        }
    }
    now_.moves.step(host_.world);
}

void system::direct(const level::definition& level, const tree_set& trees) {
    const direction means{*this, level, trees};
    host_.directing = &means;
    for (const agent_link& each : now_.directors) {
        now_.trees[each.population].tick(host_, world::to_seconds(host_.now()));
    }
    host_.directing = nullptr;
}

actor_id system::spawn(const level::definition& level, const tree_set& trees, std::uint32_t type, vec2 place,
                       float facing) {
    level::npc_placement placed = plain_placement(level, type);
    placed.at = place;
    placed.facing = facing;
    placed.squad = static_cast<std::uint32_t>(std::find(level.squads.begin(), level.squads.end(), "") -
                                              level.squads.begin());
    return arrive(std::move(placed), level, trees);
}

actor_id system::spawn_reserve(const level::definition& level, const tree_set& trees, std::uint32_t reserve,
                               vec2 place) {
    level::npc_placement placed = level.reserves[reserve];
    placed.at = place;
    const actor_id who = arrive(std::move(placed), level, trees);
    now_.agents.back().reserve = reserve;
    return who;
}

void system::set_faction(const level::definition& level, actor_id who, level::faction_id faction) {
    if (host_.current()[who].faction == faction) {
        return;
    }
    host_.world.set_faction(who, faction);
    scratch_.positions.clear();
    take_census(host_);
    if (!has_agent(who) || !host_.current()[who].alive) {
        return;
    }
    const agent_link& own = agent_link_of(who);
    forget_everything(host_, who);
    host_.world.intent_of(who).alert = false;
    std::uint32_t& own_squad = now_.npcs[who].squad;
    const std::uint32_t left = own_squad;
    own_squad = squad_for(now_.npcs.squads, level.squads.size() + 1, now_.npcs.squads[left].named, faction);
    std::erase(now_.npcs.squads[left].members, who);
    std::erase_if(now_.npcs.squads[left].flanks, [&](const flank_route& each) { return each.who == who; });
    std::vector<actor_id>& members = now_.npcs.squads[own_squad].members;
    members.insert(std::ranges::lower_bound(members, who), who);
    now_.trees[own.population].set_group(own.agent, own_squad, host_);
}

void system::signal(actor_id who, std::string_view name) {
    if (has_agent(who) && population_of(who).tree().listens_for(name)) {
        now_.trees[agent_link_of(who).population].signal(agent_of(who), name);
    }
}

void system::reload(const level::definition& before, const level::definition& edited, const tree_set& trees) {
    stop_the_fallen();
    std::vector<ai::tree> old_trees;
    old_trees.reserve(now_.trees.size());
    for (std::size_t index = 0; index < now_.trees.size(); ++index) {
        old_trees.push_back(now_.trees[index].tree());
        if (const auto found = trees.by_file().find(now_.tree_files[index]); found != trees.by_file().end()) {
            now_.trees[index].reload(found->second, host_);
        }
    }
    const auto bind_added_names = [&](const agent_link& link) {
        bind_new_names(now_.trees[link.population], link.agent, &old_trees[link.population], names_, edited);
    };
    if (!now_.directors.empty()) {
        bind_added_names(now_.directors.front());
    }
    start_directors(edited, trees);
    for (std::size_t index = 1; index < now_.agents.size(); ++index) {
        const actor_id who = world::actor_at(index);
        agent_link& own = now_.agents[index];
        const level::npc_type& old_type = before.types[own.type];
        auto placed = placement_after(index - 1, own, old_type, edited);
        own.type = placed ? placed->type : 0;
        if (!placed || !has_agent(who)) {
            continue;
        }
        host_.world.set_stats(who, placed->stats);
        // The director may have changed it.
        placed->character.faction = host_.current()[who].faction;
        host_.world.set_character(who, placed->character);
        now_.npcs.allow_for(placed->stats);
        if (tree_file_of(*placed, edited) != now_.tree_files[own.population]) {
            now_.trees[own.population].remove(own.agent, host_);
            start_tree(who, *placed, edited, trees);
            continue;
        }
        bind_added_names(own);
        // Values are kept, but for those whose starting value the type's author has just changed.
        for (const level::blackboard_entry& entry : edited.types[own.type].blackboard) {
            const auto same_key = [&](const level::blackboard_entry& each) { return each.key == entry.key; };
            if (std::find(old_type.blackboard.begin(), old_type.blackboard.end(), entry) ==
                    old_type.blackboard.end() &&
                std::none_of(placed->blackboard.begin(), placed->blackboard.end(), same_key)) {
                apply(who, entry, edited);
            }
        }
    }
}

bool system::force(actor_id who, ai::node_id node, std::optional<ai::status> result) {
    if (!has_agent(who) || node >= population_of(who).tree().nodes().size() ||
        result == ai::status::running) {
        return false;
    }
    now_.trees[agent_link_of(who).population].force(agent_of(who), node, result);
    return true;
}

bool system::set_key(const level::definition& level, actor_id who, const std::string& key,
                     const json::value& value) {
    return has_agent(who) && apply(who, {key, value}, level);
}

void system::restore(const snapshot& saved) {
    now_ = saved;
    scratch_.positions.clear();
    take_census(host_);
}

std::vector<actor_id> system::directors() const {
    std::vector<actor_id> ids;
    ids.reserve(now_.directors.size());
    for (std::size_t index = 0; index < now_.directors.size(); ++index) {
        ids.push_back(actor_of(entity_of(entity_kind::director, index)));
    }
    return ids;
}

const agent_link& system::agent_link_of(actor_id who) const {
    return is_director(who) ? now_.directors[director_index(who)] : now_.agents[world::index_of(who)];
}

bool system::has_agent(actor_id who) const {
    if (is_director(who)) {
        return director_index(who) < now_.directors.size();
    }
    return who != actor_id::player && world::index_of(who) < now_.agents.size() &&
           population_of(who).contains(agent_of(who));
}

std::vector<std::string> system::active_nodes(actor_id who) const {
    std::vector<std::string> labels;
    if (has_agent(who)) {
        const ai::population& agents = population_of(who);
        for (const ai::node_id node : agents.running_nodes(agent_of(who))) {
            labels.push_back(agents.tree()[node].label());
        }
    }
    return labels;
}

std::vector<std::string> system::held_semaphores(actor_id who) const {
    return has_agent(who) ? population_of(who).held_semaphores(agent_of(who)) : std::vector<std::string>{};
}

actor_id system::add(const level::npc_placement& placed, const level::definition& level,
                     const tree_set& trees) {
    const actor_id who =
        host_.world.add({placed.name, placed.at, placed.facing, placed.stats, placed.character});
    const std::uint32_t squad =
        squad_for(now_.npcs.squads, level.squads.size() + 1, placed.squad, placed.character.faction);
    now_.npcs.duties.push_back(duty_for(placed, level.types[placed.type].name));
    now_.npcs.minds.push_back({.waypoint_at = now_.npcs.duty_of(who).waypoints.front().at,
                               .squad = squad,
                               .bearing = direction_of(placed.facing)});
    now_.npcs.squads[squad].members.push_back(who);
    now_.agents.push_back({.type = placed.type});
    now_.npcs.allow_for(placed.stats);
    start_tree(who, placed, level, trees);
    return who;
}

actor_id system::arrive(level::npc_placement placed, const level::definition& level, const tree_set& trees) {
    const std::vector<std::string>& names = host_.current().names;
    const std::string stem = placed.name.empty() ? level.types[placed.type].name : placed.name;
    // Starting from the number of actors, the first try is nearly always free.
    for (std::size_t number = names.size();
         placed.name.empty() || std::ranges::find(names, placed.name) != names.end(); ++number) {
        placed.name = stem + std::to_string(number);
    }
    const actor_id who = add(placed, level, trees);
    host_.world.emit({.kind = world::event_kind::spawned, .who = who, .at = placed.at});
    return who;
}

std::uint32_t system::population_for(const std::filesystem::path& file, const tree_set& trees) {
    std::vector<std::filesystem::path>& files = now_.tree_files;
    const auto index =
        static_cast<std::uint32_t>(std::find(files.begin(), files.end(), file) - files.begin());
    if (index == files.size()) {
        now_.trees.add(trees.by_file().at(file));
        files.push_back(file);
    }
    return index;
}

void system::start_directors(const level::definition& level, const tree_set& trees) {
    // A population cannot be added while the director ticks.
    for (const level::npc_placement& each : level.reserves) {
        population_for(tree_file_of(each, level), trees);
    }
    for (std::size_t index = now_.directors.size(); index < trees.directors().size(); ++index) {
        const ai::entity self = entity_of(entity_kind::director, index);
        const std::uint32_t population = population_for(trees.directors()[index], trees);
        now_.directors.push_back({.population = population, .agent = now_.trees[population].add(self)});
        if (index == 0) {
            bind_names(actor_of(self), level);
            for (const level::blackboard_entry& entry : level.director.blackboard) {
                apply(actor_of(self), entry, level);
            }
        }
    }
}

void system::bind_names(actor_id who, const level::definition& level) {
    bind_new_names(now_.trees[agent_link_of(who).population], agent_of(who), nullptr, names_, level);
}

void system::start_tree(actor_id who, const level::npc_placement& placed, const level::definition& level,
                        const tree_set& trees) {
    agent_link& own = now_.agents[world::index_of(who)];
    own.population = population_for(tree_file_of(placed, level), trees);
    own.agent = now_.trees[own.population].add(entity_of(who), now_.npcs[who].squad);
    if (!level.things.by_name.empty() || !level.areas.empty()) {
        bind_names(who, level);
    }
    for (const level::blackboard_entry* entry : entries_of(placed, level, population_of(who).tree())) {
        apply(who, *entry, level);
    }
}

bool system::apply(actor_id who, const level::blackboard_entry& entry, const level::definition& level) {
    json::diagnostics ignored;
    const auto read = read_setting(entry, population_of(who).tree(), level, names_, ignored);
    if (read) {
        now_.trees[agent_link_of(who).population].set(agent_of(who), read->key, read->value);
    }
    return read.has_value();
}

void system::stop_the_fallen() {
    const std::vector<actor_id>& fallen = host_.current().fallen;
    for (; now_.dead_removed < fallen.size(); ++now_.dead_removed) {
        if (const actor_id who = fallen[now_.dead_removed]; has_agent(who)) {
            now_.trees[agent_link_of(who).population].remove(agent_of(who), host_);
            now_.moves.stop(who);
            forget_everything(host_, who);
        }
    }
}

} // namespace vigil::npc
