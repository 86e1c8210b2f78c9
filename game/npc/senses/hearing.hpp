#pragma once

#include "game/npc/scene.hpp"

namespace vigil::npc {

/// How far one sound has to travel to each NPC along open paths. It uses the scene's searches, and only once
/// somebody is near enough to matter.
class earshot {
public:
    /// With a `budget` of tiles, it goes round corners only while some of that is left.
    earshot(const scene& at, vec2 source, int* budget = nullptr)
        : at_(&at), source_(source), budget_(budget) {}

    bool reaches(actor_id who, float range);

private:
    const scene* at_;
    vec2 source_;
    int* budget_;
    float flooded_ = 0;
    int routes_found_ = 0;
};

/// Has an NPC make what it can of a noise that has reached it.
void hear(const scene& at, actor_id who, const world::noise& made);

/// Delivers the last step's noises, and any alarm.
void hear_noises(const scene& at);
void hear_alarm(const scene& at);

} // namespace vigil::npc
