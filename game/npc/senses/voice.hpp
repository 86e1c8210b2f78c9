#pragma once

#include "game/npc/scene.hpp"

#include <string_view>

namespace vigil::npc {

/// How far one sound has to travel to each NPC along open paths. It uses the scene's tile search, and only
/// once somebody is near enough to matter.
class earshot {
public:
    earshot(const scene& at, vec2 source, float limit) : at_(&at), source_(source), limit_(limit) {}

    float limit() const { return limit_; }
    bool reaches(actor_id who, float range);

private:
    const scene* at_;
    vec2 source_;
    float limit_;
    bool flooded_ = false;
};

/// Tells those within the speaker's `call_range` what it believes about a subject. They hear it in the next
/// step, or a little later when a crowd is calling.
void call_out(const scene& at, actor_id speaker, subject about);

/// Delivers the calls that are due.
void hear_calls(const scene& at);

/// Speaks a line for the player to read, unless someone nearby has just said the same.
void say(const scene& at, actor_id speaker, std::string_view text);

} // namespace vigil::npc
