#pragma once

// The game's own use of Dear ImGui's font atlas and OpenGL renderer, which 1.92 changed. What the panels need
// is in <vigil/ui/imgui_versions.hpp>.
namespace vigil::tools {

/// Empties the atlas, for fonts that FreeType will draw.
void begin_fonts();
void finish_fonts();

/// Of the frame that `ImGui::Render` has ended.
int count_draw_calls();
void draw_with_opengl(bool fonts_changed);

} // namespace vigil::tools
