#pragma once

#include "game/tools/level_editor/workbench.hpp"

namespace vigil::tools {

struct tool_declaration {
    editor_tool tool;
    std::string_view name;
    /// The letter that picks it.
    char key;
    std::string_view hint;
};

/// In the order of `editor_tool`.
inline constexpr std::array<tool_declaration, 9> tool_declarations{{
    {editor_tool::select, "Select", 'V',
     "Drag to move. Drag the knob, or press Q and E, to turn. Right click deletes."},
    {editor_tool::paint, "Paint", 'B',
     "Drag to paint, with Shift for a rectangle. The right button paints floor."},
    {editor_tool::npc, "Add NPC", 'N', "Click to place an NPC, and drag to turn it. Then R draws its route."},
    {editor_tool::route, "Draw route", 'R',
     "Click to add waypoints. Drag from one to give it a look. Esc ends."},
    {editor_tool::player, "Player start", 'P', "Click where the player starts, and drag to turn."},
    {editor_tool::place, "Name a place", 'L',
     "Click to put a letter in the map. What is dropped on it moves with it."},
    {editor_tool::thing, "Add thing", 'T', "Click to place a thing, and drag to turn it."},
    {editor_tool::link, "Link things", 'K',
     "Click a switch, then each thing that it works. Click bare floor to start another."},
    {editor_tool::area, "Mark an area", 'M',
     "Drag a rectangle, for the director to ask about. Select one by its edge."},
}};

} // namespace vigil::tools
