#pragma once

#include "game/level/load.hpp"
#include "game/npc/host.hpp"

#include <vigil/ai/tree.hpp>

// The director is a tree with no body. It knows everything, and runs the level: who arrives, what the goal
// is, and when the match is won.
namespace vigil::npc {

class system;
class tree_set;

/// What the director's leaves need besides the host, for as long as it ticks.
struct direction {
    system& npcs;
    const level::definition& level;
    const tree_set& trees;
};

/// Every leaf and fact that a director's tree can use.
const ai::basic_catalogue& director_nodes();
/// The same, taking shipped subtrees from other assets.
ai::basic_catalogue director_nodes(const std::filesystem::path& assets);

/// Adds to a level all that its director's tree can spawn or give. Call it before `tree_set::load`.
void add_reserves(level::definition& level, const level::sources& from, json::diagnostics& problems);

/// Whether it has a `win`. One that has none leaves winning to the shipped director, which runs beside it.
bool decides_the_win(const ai::tree& director);

/// Reports each thing, area, faction, key and place that a tree names and the level lacks.
void check_names(const ai::tree& behaviour, const level::definition& level, json::diagnostics& problems);

/// Which actors a leaf is about. What is left out does not narrow it.
struct actor_filter {
    std::string faction;
    std::string type;
    std::string squad;
    std::string area;

    void declare(ai::parameters& list);
    bool admits(const host& at, actor_id who) const;
};

/// The parameters of a leaf that is about one of an actor's keys.
struct carried_key {
    std::string key;
    ai::input<ai::entity> who;

    void declare(ai::parameters& list) {
        list.add("item", key, "The name of a key, as in a level's `carries`.");
        list.add("who", who, "An actor.", "player");
    }
};

inline constexpr std::string_view winning_leaf = "win";
inline constexpr std::string_view giving_leaf = "give";

void add_director_facts(catalogue& known);
void add_director_leaves(catalogue& known);
void add_staging_leaves(catalogue& known);

} // namespace vigil::npc
