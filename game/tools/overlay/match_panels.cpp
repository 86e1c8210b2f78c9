#include "game/tools/overlay/match_panels.hpp"

#include "game/npc/system.hpp"
#include "game/tools/gui/widgets.hpp"
#include "game/tools/overlay/ghosts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {

bool describe_actor(const match::match& played, world::actor_id who, float room, bool is_watched) {
    if (who == world::actor_id::nobody) {
        row_text(fit_text("no body", room, face::caption), theme::muted, face::caption);
        return false;
    }
    const float right = ImGui::GetCursorPosX() + room - button_width("Watch");
    const world::actor& body = played.state()[who];
    const npc::mood mood = played.minds()[who].mood;
    row_text(body.alive ? name_of(mood) : "down", body.alive ? view::colour_of(mood) : theme::muted,
             face::caption_strong);
    ImGui::SameLine();
    const std::string kind =
        fmt::format("{} · health {:.0f}", played.type_of(who).name, std::max(0.0F, body.health));
    row_text(fit_text(kind, right - ImGui::GetCursorPosX() - px(8), face::caption), theme::muted,
             face::caption);
    ImGui::SameLine(right);
    const bool clicked = button("Watch", is_watched);
    tooltip("The camera follows this NPC and not the player (F4).");
    return clicked;
}

void draw_outdated_notice(match::session& session) {
    if (session.current().loaded() == session.latest()) {
        return;
    }
    row_text("This tick is before the last change.", palette::warning, face::caption);
    constexpr std::string_view label = "Use the latest from here";
    align_right(button_width(label));
    if (button(label)) {
        session.apply(match::reload{session.latest()});
    }
    tooltip("Swap in the newest trees and types at this tick, and play on to see what they would have done.");
}

bool draw_comparison(match::session& session, ai::debug_focus& focus) {
    if (session.compared() == nullptr) {
        return false;
    }
    const std::optional<match::differing_decision> differing = session.compared()->first_difference();
    const std::string words = differing ? describe_difference(session.current().state(), *differing) : "";
    bool goes_there = false;
    if (differing) {
        goes_there = button("First difference, at " + clock_text(world::to_seconds(differing->when)));
        tooltip(differing->when == session.now() ? "" : words);
    } else {
        row_text("No decision differs since the change, so far.", ghost_paint, face::caption);
    }
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::cross, "Stop comparing with the match before the change")) {
        session.stop_comparing();
    }
    if (goes_there) {
        focus.seek(world::to_seconds(differing->when));
        focus.select(npc::entity_of(differing->who));
    }
    if (differing && differing->when == session.now()) {
        wrapped_text(words, ghost_paint, face::caption);
        name_widget("difference " + words, last_widget());
    }
    return goes_there;
}

std::vector<timeline_lanes::flag> timeline_flags(const match::session& session) {
    std::vector<timeline_lanes::flag> raised;
    if (const auto diverged = session.divergence()) {
        raised.push_back({world::to_seconds(*diverged), palette::failure,
                          "From here this build plays the recording differently."});
    }
    for (const match::failed_expectation& failed : session.failures()) {
        raised.push_back({world::to_seconds(failed.when), palette::failure,
                          "Expected " + failed.expected + '\n' + failed.found});
    }
    if (const match::comparison* compared = session.compared();
        compared != nullptr && compared->first_difference()) {
        const match::differing_decision& differing = *compared->first_difference();
        raised.push_back({world::to_seconds(differing.when), ghost_paint,
                          describe_difference(session.current().state(), differing)});
    }
    return raised;
}

} // namespace vigil::tools
