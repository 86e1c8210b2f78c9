#include "game/tools/gui/imgui_backend.hpp"

#include <backends/imgui_impl_opengl2.h>
#include <imgui.h>
#include <imgui_freetype.h>

#include <span>

namespace vigil::tools {

#if IMGUI_VERSION_NUM >= 19200

void begin_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.SetFontLoader(ImGuiFreeType::GetFontLoader());
    atlas.FontLoaderFlags = ImGuiFreeTypeLoaderFlags_LightHinting;
    // It would keep the size of the font before.
    ImGui::GetStyle().FontSizeBase = 0;
}

// Glyphs are drawn, and textures updated, as they are needed.
void finish_fonts() {}

static const ImVector<ImDrawList*>& draw_lists() {
    return ImGui::GetDrawData()->CmdLists;
}

void draw_with_opengl(bool /*fonts_changed*/) {
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
}

#else

void begin_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
}

void finish_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    atlas.GetTexDataAsRGBA32(&pixels, nullptr, nullptr);
    atlas.ClearInputData();
    // Dropping the font files also clears this, though the pixels are all there.
    atlas.TexReady = true;
}

static std::span<ImDrawList*> draw_lists() {
    ImDrawData& data = *ImGui::GetDrawData();
    return {data.CmdListsCount == 0 ? nullptr : &data.CmdLists[0],
            static_cast<std::size_t>(data.CmdListsCount)};
}

void draw_with_opengl(bool fonts_changed) {
    if (fonts_changed) {
        ImGui_ImplOpenGL2_DestroyFontsTexture();
        ImGui_ImplOpenGL2_CreateFontsTexture();
    }
    // The frame was built before the texture that it needs may have been, and it uses no other.
    for (ImDrawList* list : draw_lists()) {
        for (ImDrawCmd& command : list->CmdBuffer) {
            command.TextureId = ImGui::GetIO().Fonts->TexID;
        }
    }
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
}

#endif

int count_draw_calls() {
    int calls = 0;
    for (const ImDrawList* list : draw_lists()) {
        calls += list->CmdBuffer.Size;
    }
    return calls;
}

} // namespace vigil::tools
