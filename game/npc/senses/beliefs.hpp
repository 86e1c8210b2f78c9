#pragma once

#include "game/npc/scene.hpp"

// The only ways in which an NPC's mood and target change.
namespace vigil::npc {

/// Whom it blames for what an unseen enemy has done: its target, or else the player if they are an enemy.
actor_id usual_suspect(const scene& at, actor_id who);

/// Makes it alert, unless it already has later news of that enemy. They become its target if it has no
/// better.
void learn_of_enemy(const scene& at, actor_id who, const sighting& news);

/// If that was its target it turns to the next enemy that it knows of, or calms down.
void learn_of_death(const scene& at, actor_id who, actor_id dead);

/// Gives it something to look into, unless it is alert or has something more important.
void notice(const scene& at, actor_id who, const clue& noticed);

void dismiss_clue(const scene& at, actor_id who);

/// Ends an alert, and has it search for its `search_time` from what it last knew.
void lose_track(const scene& at, actor_id who);

/// Has it search round a place, as if an enemy had just been there.
void start_search(const scene& at, actor_id who, vec2 place);

void calm_down(const scene& at, actor_id who);

/// For one who has fallen. Its squad shares out roles again at once.
void forget_everything(const scene& at, actor_id who);

/// Lets time wear down the mood of one who is not calm.
void let_time_pass(const scene& at, actor_id who);

} // namespace vigil::npc
