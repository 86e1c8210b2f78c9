#pragma once

#include "game/match/session.hpp"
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
    explicit sandbox(match::session& session) : session_(session) {}

    /// `selected` may be nobody.
    void draw(world::actor_id selected, view::camera& camera);

    /// `place` is in tiles. False if there is no open floor there.
    bool use(sandbox_tool tool, vec2 place, world::actor_id selected) const;

    /// The tool that a button has made ready for the next click on the map.
    std::optional<sandbox_tool> armed() const { return armed_; }
    /// False if none was armed.
    bool disarm() { return std::exchange(armed_, std::nullopt).has_value(); }

private:
    void draw_tool(sandbox_tool tool, std::string_view label);
    void draw_type_choice();

    match::session& session_;
    std::optional<sandbox_tool> armed_;
    std::string spawned_type_ = "guard";
    std::vector<std::string> known_types_;
};

} // namespace vigil::tools
