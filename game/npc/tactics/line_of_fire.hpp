#pragma once

#include "game/npc/scene.hpp"

namespace vigil::npc {

/// Whether a shot of `shooter`'s from `muzzle` at `aim` could meet `other`, standing at `place`. It allows
/// for the spread, for the bullet's flying on past its mark, and for how far `other` can run in the meantime.
bool could_hit(const scene& at, actor_id shooter, vec2 muzzle, vec2 aim, actor_id other, vec2 place,
               float margin = 0);

/// Whether a shot at `aim` could meet an ally, or a neutral who stands before it. The `victim` is neither.
bool friend_in_line(const scene& at, actor_id shooter, vec2 aim, actor_id victim);

} // namespace vigil::npc
