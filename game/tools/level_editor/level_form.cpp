#include "game/tools/level_editor/level_form.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/level_editor/form_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace vigil::tools {
namespace {

class level_form : form_rows {
public:
    level_form(level_workbench& bench, level_edit& change)
        : form_rows({}, change), bench_(bench), level_(bench.draft().level()) {}

    void draw() {
        text("Level", theme::text, face::title);
        words("Name", "name");
        words("Caption", "caption", "Shown while playing");
        words("Note", "note");
        heading("Size");
        side_length("Columns", level_.map.width(), &map_margins::right);
        side_length("Rows", level_.map.height(), &map_margins::bottom);
        edge("Left", &map_margins::left);
        edge("Right", &map_margins::right);
        edge("Top", &map_margins::top);
        edge("Bottom", &map_margins::bottom);
        factions();
        contents();
    }

private:
    void resize(int map_margins::* side, int tiles) {
        map_margins added;
        added.*side = tiles;
        change_.resize(added);
    }

    void side_length(std::string_view name, int length, int map_margins::* side) {
        if (const auto typed = field(name, std::to_string(length), "")) {
            const json::value wanted = value_of_typing(*typed);
            if (wanted.is_number()) {
                resize(side, static_cast<int>(std::clamp<double>(wanted.number(), 1, level::max_map_side)) -
                                 length);
            }
        }
    }

    void edge(const char* name, int map_margins::* side) {
        ImGui::PushID(name);
        label(name);
        if (icon_button(icon::minus, "Take a line of tiles from this side")) {
            resize(side, -1);
        }
        ImGui::SameLine();
        if (icon_button(icon::plus, "Add a line of wall on this side")) {
            resize(side, 1);
        }
        ImGui::PopID();
    }

    void enemies_of(level::faction_id own) {
        const std::string name(level_.factions.name_of(own));
        for (std::size_t index = 0; index < level_.factions.all.size(); ++index) {
            const auto other = static_cast<level::faction_id>(index);
            const std::string& enemy = level_.factions.all[index].name;
            if (bool fights = level_.factions.are_enemies(own, other);
                other != own && toggle("Fights " + enemy, fights)) {
                change_.set_enemies(name, enemy, fights);
            }
        }
        if (written_["factions"].find(name) != nullptr && button("Delete")) {
            change_.remove_faction(name);
            ImGui::CloseCurrentPopup();
        }
    }

    void factions() {
        heading("Factions");
        // The player and the guards are always there, and always enemies.
        for (std::size_t index = 2; index < level_.factions.all.size(); ++index) {
            const auto own = static_cast<level::faction_id>(index);
            std::vector<std::string_view> enemies;
            for (const level::faction& other : level_.factions.all) {
                if (level_.factions.are_enemies(own, *level_.factions.find(other.name))) {
                    enemies.push_back(other.name);
                }
            }
            ImGui::PushID(static_cast<int>(index));
            if (list_row(level_.factions.name_of(own), false,
                         enemies.empty()
                             ? "neutral"
                             : fit_text(fmt::format("fights {}", fmt::join(enemies, ", ")), px(150)))) {
                ImGui::OpenPopup("enemies");
            }
            if (ImGui::BeginPopup("enemies")) {
                enemies_of(own);
                ImGui::EndPopup();
            }
            ImGui::PopID();
        }
        if (const auto typed = field("Add", "", "A faction's name")) {
            change_.add_faction(*typed);
        }
    }

    void link(const level_part& part, std::string_view name, std::string_view detail, int id) {
        ImGui::PushID(id);
        if (list_row(name, false, detail)) {
            bench_.select(part);
        }
        ImGui::PopID();
    }

    /// Only the rows in view cost anything.
    template <class Row>
    static void long_list(const char* name, std::size_t count, Row row) {
        if (count > 0) {
            heading(name);
        }
        ImGui::PushID(name);
        ImGuiListClipper rows;
        rows.Begin(static_cast<int>(count));
        while (rows.Step()) {
            for (int index = rows.DisplayStart; index < rows.DisplayEnd; ++index) {
                row(static_cast<std::size_t>(index), index);
            }
        }
        ImGui::PopID();
    }

    void contents() {
        heading("Play");
        link(level_part::the_player(), "player", "", -1);
        link(level_part::the_director(), "director",
             level_.director.is_own ? level_.director.tree.stem().string() : "shipped", -2);
        long_list("NPCs", level_.npcs.size(), [&](std::size_t npc, int id) {
            link(level_part::of_npc(npc), level_.npcs[npc].name, level_.types[level_.npcs[npc].type].name,
                 id);
        });
        long_list("Things", listed_count(level_), [&](std::size_t item, int id) {
            const level::thing_spec& spec = level_.things.spec_of(listed_thing(level_, item));
            link(level_part::of_thing(item), spec.name, spec.kinds.front(), id);
        });
        long_list("Areas", level_.areas.size(), [&](std::size_t item, int id) {
            link(level_part::of_area(item), level_.areas[item].name, "", id);
        });
    }

    level_workbench& bench_;
    const level::definition& level_;
};

} // namespace

void draw_level_form(level_workbench& bench, level_edit& change) {
    level_form(bench, change).draw();
}

} // namespace vigil::tools
