#include "game/tools/overlay/help.hpp"

#include "game/tools/gui/widgets.hpp"

#include <vigil/ui/detail/node_card.hpp>

namespace vigil::tools {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 17> key_meanings{{
    {"F1", "Show or hide the overlay"},
    {"Tab, Shift+Tab", "Next or previous NPC; or click one"},
    {"F2", "Edit the level"},
    {"F3", "The tree as a graph or as an outline"},
    {"F4", "The camera follows the NPC or the player"},
    {"F5", "Pause or play"},
    {"F6, F7", "A tick back or on; with Shift, a second"},
    {"Page Up, Down", "This NPC's last or next change of branch"},
    {"Home, End", "The first or the latest tick"},
    {"[ and ]", "Slower and faster"},
    {"F8", "Take control from a past tick"},
    {"F9", "Save the match so far as a scenario"},
    {"T, Shift+T", "Teleport the player or NPC to the pointer"},
    {"N, B", "Make a noise or spawn an NPC there"},
    {"V", "Free camera; the middle button pans"},
    {"Wheel", "Zoom the map, the graph or the timeline"},
    {"Ctrl+Z, Y, S", "Undo, redo and save, in the tree editor"},
}};

} // namespace

void draw_help() {
    for (const node_status status : {node_status::running, node_status::succeeded, node_status::failed,
                                     node_status::aborted, node_status::idle}) {
        const status_look look = look_of(status);
        ImGui::Dummy({px(10), ImGui::GetFrameHeight()});
        draw_icon(*ImGui::GetWindowDrawList(), look.shape, last_widget().centre(), px(9), look.paint);
        ImGui::SameLine(0, px(4));
        row_text(look.word, theme::muted, face::caption);
        ImGui::SameLine(0, px(12));
    }
    ImGui::NewLine();
    wrapped_text("Click a node's sign to set a breakpoint, and its right end to fold it.", theme::muted,
                 face::caption);
    for (const auto& [keys, meaning] : key_meanings) {
        text(keys, theme::text, face::caption_strong);
        ImGui::SameLine(px(108));
        wrapped_text(meaning, theme::muted, face::caption);
    }
}

} // namespace vigil::tools
