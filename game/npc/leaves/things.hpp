#pragma once

#include "game/npc/host.hpp"

namespace vigil::npc {

/// A leaf's thing, which a tree gives by its name in `thing`, or as an entity in `which`.
struct thing_parameter {
    std::string name;
    ai::input<ai::entity> entity;

    void declare(ai::parameters& list);
    bool given() const { return !name.empty() || entity.given(); }
    /// Explains when there is none.
    world::thing_id find(context& agent) const;
};

/// `use`, `find_thing`, `carries` and `in_area`.
void add_thing_leaves(catalogue& known);
void add_hiding_leaves(catalogue& known);
void add_stat_changes(catalogue& known);
/// The time, and the state of things: all that both NPCs and the director know.
void add_level_facts(catalogue& known);
/// Call it once every fact is in.
void set_fact_ranges(catalogue& known);

} // namespace vigil::npc
