#pragma once

#include <vigil/ai/debug_focus.hpp>
#include <vigil/ui/theme.hpp>

namespace vigil::ui {

/// Of each row of the timeline, for a scale of 1.
inline constexpr float lane_height = 16;

/// Minutes, seconds and hundredths, as in "1:07.25".
std::string clock_text(double seconds);

// The parts of the row over the lanes.

void draw_step_buttons(ai::debug_focus& focus);
/// A bar over the whole history, for seeking.
void draw_history_bar(ai::debug_focus& focus, float width);

/// A ruler with what has happened, and a lane of branches for each agent. Dragging it seeks.
class timeline_lanes {
public:
    /// Something that the host wants pointed out, with a line through all the lanes.
    struct flag {
        double at = 0;
        colour paint;
        std::string words;
    };

    /// Fills the rest of the present window.
    void draw(ai::debug_focus& focus, const std::vector<flag>& flags = {});

private:
    float x_of(double time) const;
    double time_at(float x) const;
    void keep_in_view(const ai::debug_clock& clock);
    void handle_pointer(ai::debug_focus& focus);
    void draw_ruler(const box& row) const;
    void draw_marks(const ai::branch_history& past, const box& row);
    void draw_flag(const flag& raised);
    void draw_lane(const ai::debug_focus& focus, ai::entity who, const box& row) const;
    void draw_names(ai::debug_focus& focus, const std::vector<ai::entity>& agents, const box& column,
                    bool resized);

    /// Where the lanes are on the screen.
    box track_;
    /// The seconds at the track's left edge, and across it.
    double first_ = 0;
    double span_ = 20;
    /// Counted from the first agent.
    int top_lane_ = 0;
    int lanes_shown_ = 0;
    /// A click on a mark goes to its very tick.
    std::optional<double> pointed_mark_;
    bool hovered_ = false;
    bool dragging_ = false;
    ai::entity last_selected_;
};

} // namespace vigil::ui
