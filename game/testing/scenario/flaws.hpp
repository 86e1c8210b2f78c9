#pragma once

#include "game/match/content.hpp"
#include "game/testing/scenario/expectation.hpp"

#include <vigil/json/reader.hpp>

// Finds, without playing, the expectations that would pass by accident. Each finding is a warning.
namespace vigil::testing {

/// For a clause that cannot be true of `who` in any match.
void warn_if_impossible(const json::reader& written, const clause& what, const actor_set& who,
                        const level::definition& level);

/// For an expectation that no match of `length` ticks could break.
void warn_if_unbreakable(const json::reader& written, const expectation& expected,
                         const match::content& loaded, world::tick length);

} // namespace vigil::testing
