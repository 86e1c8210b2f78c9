#pragma once

#include "game/match/session.hpp"

#include <vigil/ui/timeline.hpp>

// What the game adds to the library's panels.
namespace vigil::tools {

/// Its mood, type and health, and Watch, in so many pixels. `who` is nobody for the director. True when Watch
/// was clicked.
bool describe_actor(const match::match& played, world::actor_id who, float room, bool is_watched);

/// While the match is at a tick before the last reload.
void draw_outdated_notice(match::session& session);

/// After a change in the past, the way to its first effect. True when the user went there.
bool draw_comparison(match::session& session, ai::debug_focus& focus);

std::vector<ui::timeline_lanes::flag> timeline_flags(const match::session& session);

} // namespace vigil::tools
