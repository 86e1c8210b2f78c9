#pragma once

#include "game/view/draw/palette.hpp"

#include <array>
#include <bitset>
#include <cstddef>
#include <string_view>

namespace vigil::tools {

/// In the order of their switches.
enum class layer {
    labels,
    cones,
    hearing,
    patrols,
    paths,
    flanks,
    last_known,
    memory,
    things,
    search,
    scores,
    physics,
    grid
};

struct layer_legend {
    std::string_view name;
    view::colour paint;
    bool on_at_first;
    std::string_view meaning;
};

inline constexpr std::array<layer_legend, 13> layer_legends{{
    {"Labels", view::palette::text, true,
     "Each NPC's name and running branch. Where they crowd, the selected and the alert NPCs' labels win."},
    {"Cones", view::palette::calm, true,
     "The edge of each NPC's sight, as walls cut it. On the selected NPC, dashes mark the middle, where it "
     "notices fastest, and how far it sees into shadow."},
    {"Hearing", view::rgb(0x8fa8ff), false,
     "Where the selected NPC would hear the player run (light) and walk (strong). Sound follows open paths."},
    {"Patrols", view::rgb(0xb9c6e4), true, "Waypoints in order. The filled one is next."},
    {"Paths", view::palette::running, true, "The way that each NPC is walking, and its goal."},
    {"Flanks", view::rgb(0xff7ad9), true, "Routes round a target. Labels show each NPC's role in its squad."},
    {"Targets", view::palette::alert, true,
     "A line to another NPC that it fights, a cross where it believes an unseen target to be, and a diamond "
     "at a "
     "clue that it means to look into."},
    {"Memory", view::palette::lamplight, true,
     "Who is wary. For the selected NPC, what it remembers and where it happened."},
    {"Things", view::palette::aborted, true,
     "Things' names and states, what works what, who has reserved what, and the level's areas."},
    {"Search", view::palette::searching, true,
     "Where the searchers think their target could be. Larger is likelier."},
    {"Scores", view::palette::success, false,
     "The places that the selected NPC last weighed. Larger is better, and the ring is the one chosen."},
    {"Box2D", view::rgb(0xb6f05a), false,
     "The physics shapes. Those that are asleep or fixed are dim. A wall gets one only when something comes "
     "near it."},
    {"Grid", view::palette::text_muted, false, "Tile edges and numbers, and the tile under the pointer."},
}};

constexpr const layer_legend& legend_of(layer which) {
    return layer_legends[static_cast<std::size_t>(which)];
}

/// Which layers are switched on.
class layer_set {
public:
    layer_set() {
        for (std::size_t index = 0; index < layer_legends.size(); ++index) {
            on_[index] = layer_legends[index].on_at_first;
        }
    }

    bool shows(layer which) const { return on_[static_cast<std::size_t>(which)]; }
    void flip(layer which) { on_.flip(static_cast<std::size_t>(which)); }

private:
    std::bitset<layer_legends.size()> on_;
};

} // namespace vigil::tools
