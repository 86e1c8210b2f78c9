#pragma once

#include "game/tools/inspection/inspection.hpp"

#include <unordered_map>

namespace vigil::tools {

/// The Blackboard tab: the selected NPC's keys, which can be changed, and the facts that its tree reads.
class blackboard_panel {
public:
    void draw(inspection& inspected);

private:
    struct sighting {
        std::string text;
        world::tick changed = world::long_ago;
    };

    void draw_row(inspection& inspected, ai::key_id key);

    /// By the key's name.
    std::unordered_map<std::string, sighting> seen_;
    world::actor_id seen_of_ = world::actor_id::nobody;
    int seen_on_frame_ = 0;
    std::string search_;
    bool all_facts_ = false;
};

} // namespace vigil::tools
