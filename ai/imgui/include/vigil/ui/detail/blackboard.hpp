#pragma once

#include <vigil/ai/debug_focus.hpp>

#include <unordered_map>

namespace vigil::ui {

/// The Blackboard tab: the selected agent's keys, which can be changed, and the facts that its tree reads.
class blackboard_panel {
public:
    void draw(ai::debug_focus& focus);

private:
    struct sighting {
        std::string text;
        std::optional<double> changed;
    };

    void draw_row(ai::debug_focus& focus, ai::key_id key);

    /// By the key's name.
    std::unordered_map<std::string, sighting> seen_;
    ai::entity seen_of_;
    /// Why the last change was not made.
    std::string refusal_;
    int seen_on_frame_ = 0;
    std::string search_;
    bool all_facts_ = false;
};

} // namespace vigil::ui
