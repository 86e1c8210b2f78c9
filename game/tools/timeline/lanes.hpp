#pragma once

#include "game/tools/gui/theme.hpp"
#include "game/tools/inspection/inspection.hpp"

namespace vigil::tools {

/// Minutes, seconds and hundredths, as in "1:07.25".
std::string clock_text(world::tick at);

/// The timeline: a ruler with the match's events, and a lane of branches for each NPC. Dragging it seeks.
class timeline_lanes {
public:
    /// Fills the rest of the present panel.
    void draw(inspection& inspected);

private:
    float x_of(world::tick at) const;
    world::tick tick_at(float x) const;
    void keep_in_view(const match::session& session);
    void handle_pointer(inspection& inspected);
    void draw_ruler(const box& row) const;
    void draw_marks(const inspection& inspected, const box& row);
    void draw_lane(const inspection& inspected, world::actor_id who, const box& row) const;
    void draw_names(inspection& inspected, const box& column, bool resized);

    /// Where the lanes are on the screen.
    box track_;
    /// The ticks at the track's left edge, and across it.
    double first_ = 0;
    double span_ = 20 * world::ticks_per_second;
    /// Counted from the first NPC.
    int top_lane_ = 0;
    int lanes_shown_ = 0;
    /// A click on an event goes to its very tick.
    std::optional<world::tick> pointed_mark_;
    bool hovered_ = false;
    bool dragging_ = false;
    world::actor_id last_selected_ = world::actor_id::nobody;
};

} // namespace vigil::tools
