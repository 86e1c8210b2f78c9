#include "game/tools/level_editor/panels.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/level_editor/tool_table.hpp"
#include "game/view/terrain/scenery.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace vigil::tools {
namespace {

constexpr float bar_height = 42;
constexpr float status_height = 34;
constexpr float tools_width = 156;
constexpr float inspector_width = 280;
constexpr std::size_t most_problem_rows = 4;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

std::filesystem::path level_file_meant_by(std::string typed) {
    if (const char* home = std::getenv("HOME"); home != nullptr && typed.starts_with("~/")) {
        typed.replace(0, 1, home);
    }
    return typed.ends_with(".json") ? typed : typed + ".json";
}

editor_command draw_bar(level_workbench& bench) {
    editor_command asked = editor_command::none;
    const auto offer = [&](bool pressed, editor_command command) {
        asked = pressed ? command : asked;
        ImGui::SameLine();
    };
    level_draft& draft = bench.draft();
    row_text("Level editor", theme::text, face::strong);
    ImGui::SameLine(px(tools_width));
    offer(button("New"), editor_command::new_level);
    offer(button("Save", draft.modified()), editor_command::save);
    if (guarded_icon(icon::undo, draft.document().can_undo(), "Undo (Ctrl+Z)")) {
        bench.undo();
    }
    ImGui::SameLine();
    if (guarded_icon(icon::redo, draft.document().can_redo(), "Redo (Ctrl+Y)")) {
        bench.redo();
    }
    ImGui::SameLine();
    offer(icon_button(icon::fit, "Show the whole map (Home)"), editor_command::fit);

    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(inspector_width));
    if (std::string path = draft.file().string(); text_field("file", path) && !path.empty()) {
        draft.relocate(level_file_meant_by(path));
    }
    tooltip("Where Save writes. Type another path to save a copy there.");
    ImGui::SameLine();
    row_text(draft.modified() ? "Not saved" : "", palette::warning);
    align_right(button_width("Play (F2)"));
    offer(button("Play (F2)", !draft.problems().has_errors()), editor_command::play);
    return asked;
}

void draw_brushes(level_workbench& bench) {
    heading("Tiles");
    for (const level::tile_declaration& tile : level::tile_declarations) {
        const vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        const box swatch = box::at(corner + vec2{0, px(2)}, {px(14), px(14)});
        fill_box(*ImGui::GetWindowDrawList(), swatch, view::plan_colour(tile.kind), px(3));
        outline_box(*ImGui::GetWindowDrawList(), swatch, theme::line, px(3));
        ImGui::SetCursorScreenPos(to_imgui(corner + vec2{px(22), 0}));
        const int number = static_cast<int>(tile.kind);
        if (list_row(tile.name, bench.tool() == editor_tool::paint && bench.brush() == tile.kind,
                     number == 0 ? "" : std::to_string(number % 10))) {
            bench.use_brush(tile.kind);
        }
        tooltip(tile.description);
    }
}

/// The one that was clicked, or null.
const std::string* draw_types(const char* title, const std::vector<std::string>& types,
                              const std::string& in_hand) {
    heading(title);
    const std::string* clicked = nullptr;
    for (const std::string& type : types) {
        ImGui::PushID(type.c_str());
        const std::string name = bare_type_name(type);
        if (list_row(name, type == in_hand)) {
            clicked = &type;
        }
        if (name != type) {
            tooltip(type);
        }
        ImGui::PopID();
    }
    return clicked;
}

void draw_tools(level_workbench& bench) {
    for (const tool_declaration& each : tool_declarations) {
        if (list_row(each.name, bench.tool() == each.tool, {&each.key, 1})) {
            bench.use_tool(each.tool);
        }
    }
    // Only the palette of the tool in hand, so that it needs no scrolling.
    ImGui::PushID("palette");
    if (bench.tool() == editor_tool::npc) {
        if (const std::string* type = draw_types("NPCs", bench.draft().npc_types(), bench.npc_type())) {
            bench.use_npc_type(*type);
        }
    } else if (bench.tool() == editor_tool::thing) {
        if (const std::string* type = draw_types("Things", bench.draft().thing_types(), bench.thing_type())) {
            bench.use_thing_type(*type);
        }
    } else {
        draw_brushes(bench);
    }
    ImGui::PopID();
}

/// True when one was clicked.
bool draw_problems(level_workbench& bench) {
    bool clicked = false;
    int id = 0;
    for (json::diagnostic problem : bench.draft().problems().all()) {
        const bool is_own = problem.where.file == bench.draft().file().string();
        const bool is_error = problem.severity == json::severity::error;
        problem.where.file = is_own ? "" : std::filesystem::path(problem.where.file).filename().string();
        const vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        draw_icon(*ImGui::GetWindowDrawList(), is_error ? icon::cross : icon::warning,
                  corner + vec2{px(7), px(9)}, px(10), is_error ? palette::failure : palette::warning);
        ImGui::SetCursorScreenPos(to_imgui(corner + vec2{px(22), 0}));
        ImGui::PushID(++id);
        if (list_row(json::to_string(problem)) && is_own) {
            bench.select(part_named_by(problem));
            clicked = true;
        }
        tooltip(json::to_string(problem));
        ImGui::PopID();
    }
    return clicked;
}

void draw_status(const level_workbench& bench, std::string_view notice, std::optional<vec2> pointer) {
    std::string under;
    if (pointer) {
        const level::cell at = level::cell_at(*pointer);
        under = fmt::format("[{}, {}]  {}", at.x, at.y,
                            level::declaration_of(bench.draft().level().map.at(at)).name);
    }
    notice = bench.refusal().empty() ? notice : bench.refusal();
    const std::string_view hint = tool_declarations[static_cast<std::size_t>(bench.tool())].hint;
    text(fit_text(notice.empty() ? hint : notice, ImGui::GetContentRegionAvail().x - px(150)),
         notice.empty() ? theme::muted : theme::accent);
    align_right(measure(under).x);
    text(under);
}

} // namespace

box editor_panels::map_area(vec2 window_size) {
    const float scale = panel_scale(window_size);
    const auto whole = [&](float length) { return std::round(length * scale); };
    return {{whole(tools_width), whole(bar_height)},
            window_size - vec2{whole(inspector_width), whole(status_height)}};
}

editor_command editor_panels::draw(level_workbench& bench, std::string_view notice,
                                   std::optional<vec2> pointer) {
    const vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    const box map = map_area(window);

    begin_panel("editor bar", {{}, {window.x, map.low.y}}, unscrolled);
    editor_command asked = draw_bar(bench);
    ImGui::End();

    begin_panel("editor tools", {{0, map.low.y}, {map.low.x, window.y}});
    draw_tools(bench);
    ImGui::End();

    begin_panel("editor inspector", {{map.high.x, map.low.y}, window});
    inspector_.draw(bench);
    ImGui::End();

    begin_panel("editor status", {{map.low.x, map.high.y}, {map.high.x, window.y}}, unscrolled);
    draw_status(bench, notice, pointer);
    ImGui::End();

    if (const std::size_t count = bench.draft().problems().all().size(); count > 0) {
        const float row = ImGui::GetTextLineHeightWithSpacing() + px(2);
        const float height = static_cast<float>(std::min(count, most_problem_rows)) * row +
                             2 * ImGui::GetStyle().WindowPadding.y;
        begin_panel("editor problems", {{map.low.x, map.high.y - height}, map.high});
        asked = draw_problems(bench) ? editor_command::look_at_selected : asked;
        ImGui::End();
    }
    return asked;
}

} // namespace vigil::tools
