#include "game/tools/overlay/sandbox.hpp"

#include "game/tools/gui/widgets.hpp"

#include <set>

namespace vigil::tools {
namespace {

/// The shipped types and the level's own.
std::vector<std::string> list_types(const match::content& loaded) {
    const std::vector<std::string> shipped = level::npc_type_names({json::disk(), loaded.source.assets});
    std::set<std::string> names(shipped.begin(), shipped.end());
    for (const level::npc_type& type : loaded.level.types) {
        names.insert(type.name);
    }
    return {names.begin(), names.end()};
}

} // namespace

bool sandbox::use(sandbox_tool tool, vec2 place, world::actor_id selected) const {
    switch (tool) {
    case sandbox_tool::teleport_player:
        return session_.apply(match::teleport{.to = place});
    case sandbox_tool::teleport_npc:
        return session_.apply(match::teleport{.who = selected, .to = place});
    case sandbox_tool::noise:
        return session_.apply(match::make_noise{.at = place});
    default:
        return session_.apply(match::spawn{.type = spawned_type_, .at = place});
    }
}

void sandbox::draw_tool(sandbox_tool tool, std::string_view label) {
    if (button(label, armed_ == tool)) {
        armed_ = armed_ == tool ? std::nullopt : std::optional(tool);
    }
}

void sandbox::draw_type_choice() {
    ImGui::SetNextItemWidth(px(120));
    if (!begin_choice("type", spawned_type_)) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        known_types_ = list_types(*session_.current().loaded());
    }
    for (const std::string& type : known_types_) {
        if (list_row(type, type == spawned_type_)) {
            spawned_type_ = type;
        }
    }
    ImGui::EndCombo();
}

void sandbox::draw(world::actor_id selected, view::camera& camera) {
    if (bool on = session_.current().state().invulnerable; toggle("Invulnerable", on)) {
        session_.apply(match::set_invulnerable{on});
    }
    ImGui::SameLine(0, px(14));
    if (bool on = session_.current().state().invisible; toggle("Invisible", on)) {
        session_.apply(match::set_invisible{on});
    }
    tooltip("NPCs neither see nor hear the player.");
    ImGui::SameLine(0, px(14));
    if (bool on = camera.is_free(); toggle("Free camera", on)) {
        camera.set_free(on);
    }
    tooltip("V. Drag with the middle button to pan, and turn the wheel to zoom.");

    draw_tool(sandbox_tool::teleport_player, "Teleport player (T)");
    ImGui::SameLine();
    ImGui::BeginDisabled(selected == world::actor_id::nobody);
    draw_tool(sandbox_tool::teleport_npc, "Teleport this NPC (Shift+T)");
    ImGui::EndDisabled();
    draw_tool(sandbox_tool::noise, "Noise (N)");
    ImGui::SameLine();
    draw_tool(sandbox_tool::spawn, "Spawn (B)");
    ImGui::SameLine();
    draw_type_choice();
    wrapped_text(armed_ ? "Click on the map. Escape cancels."
                        : "The keys act at the pointer. All but the camera is recorded and replayed.",
                 armed_ ? theme::accent : theme::muted, face::caption);
}

} // namespace vigil::tools
