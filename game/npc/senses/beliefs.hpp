#pragma once

#include "game/npc/scene.hpp"

// The only ways in which an NPC's mood and knowledge change.
namespace vigil::npc {

/// Makes it alert, unless it already has later news.
void learn_of_player(const scene& at, actor_id who, const sighting& news);

/// Gives it something to look into, unless it is alert or has something more important.
void notice(const scene& at, actor_id who, const clue& noticed);

void dismiss_clue(const scene& at, actor_id who);

/// Ends an alert, and has it search for its `search_time` from what it last knew.
void lose_track(const scene& at, actor_id who);

/// Has it search round a place, as if the player had just been there.
void start_search(const scene& at, actor_id who, vec2 place);

void calm_down(const scene& at, actor_id who);

/// For one who has fallen. Its squad shares out roles again at once.
void forget_everything(const scene& at, actor_id who);

/// Returns whether the body is news to it.
bool learn_of_body(const scene& at, actor_id who, actor_id body);

/// Lets time wear down the mood of one who is not calm.
void let_time_pass(const scene& at, actor_id who);

} // namespace vigil::npc
