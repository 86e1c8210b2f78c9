#pragma once

#include "game/tools/inspection/inspection.hpp"
#include "game/view/draw/camera.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace vigil::tools {

enum class sandbox_tool { teleport_player, teleport_npc, noise, spawn };

/// Switches and tools that change the match. Each goes through the session, which records it.
class sandbox {
public:
    void draw(inspection& inspected, view::camera& camera);

    /// `place` is in tiles.
    void use(sandbox_tool tool, vec2 place, inspection& inspected) const;

    /// The tool that a button has made ready for the next click on the map.
    std::optional<sandbox_tool> armed() const { return armed_; }
    /// False if none was armed.
    bool disarm() { return std::exchange(armed_, std::nullopt).has_value(); }

private:
    void draw_tool(sandbox_tool tool, std::string_view label);
    void draw_type_choice(const inspection& inspected);

    std::optional<sandbox_tool> armed_;
    std::string spawned_type_ = "guard";
    std::vector<std::string> known_types_;
};

} // namespace vigil::tools
