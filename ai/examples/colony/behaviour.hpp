// Where the game meets Vigil.
#pragma once

#include "world.hpp"

#include <vigil/ai.hpp>

namespace colony {

namespace ai = vigil::ai;

inline ai::entity entity_of(id thing) {
    return {static_cast<std::uint64_t>(thing)};
}

/// What the colony's trees can say.
ai::catalogue<game> make_catalogue();

/// An agent for each colonist, in population 0, and for each wolf, in population 1.
ai::community make_minds(const game& host, const ai::tree& colonist, const ai::tree& wolf);

/// A twentieth of a second.
void step(game& host, ai::community& minds);

std::string name_of(const game& host, ai::entity thing);

} // namespace colony
