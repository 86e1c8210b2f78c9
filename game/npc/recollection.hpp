#pragma once

#include "game/npc/mind.hpp"
#include "game/world/state.hpp"

#include <string>
#include <vector>

namespace vigil::npc {

/// What an NPC remembers, for the debugger: whether it is wary, and then a line for each piece of evidence,
/// newest first, such as "the body of ann, 12 s ago". Empty when it remembers nothing.
std::vector<std::string> describe_memory(const world::state& current, const mind& beliefs);

} // namespace vigil::npc
