#include "game/tools/level_editor/properties.hpp"

#include "game/tools/gui/widgets.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/write.hpp>

#include <fmt/format.h>

#include <map>

namespace vigil::tools {
namespace {

using kind = level_part::kind;

/// What is not JSON is kept as a string, which is then a place's letter or shows up as a problem.
json::value value_of_typing(const std::string& typed) {
    json::diagnostics ignored;
    auto parsed = json::parse(typed, {}, ignored);
    if (!parsed) {
        parsed = json::parse("[" + typed + "]", {}, ignored);
    }
    return typed.empty() ? json::value{} : parsed ? parsed->root : json::value(typed);
}

std::string typing_of(const json::value& written) {
    const bool is_plain_word = written.is_string() && value_of_typing(written.string()) == written;
    if (const json::array& pair = written.items(); pair.size() == 2) {
        return fmt::format("[{}, {}]", json::to_compact(pair[0]), json::to_compact(pair[1]));
    }
    return written.is_null() ? "" : is_plain_word ? written.string() : json::to_compact(written);
}

json::value written_position(const json::value& waypoint) {
    return waypoint.is_object() ? waypoint["at"] : waypoint;
}

void label(std::string_view words, float width = 78, colour ink = theme::muted) {
    const float start = ImGui::GetCursorPosX();
    row_text(fit_text(words, px(width - 6)), ink);
    ImGui::SameLine(start + px(width));
    ImGui::SetNextItemWidth(-1);
}

/// One frame of one part's form. What the user changes is collected in `change`.
class form {
public:
    form(level_workbench& bench, const level_part& part, level_edit& change)
        : bench_(bench), level_(bench.draft().level()), part_(part),
          written_(json_of(bench.draft().root(), part)), change_(change) {}

    void level_fields() {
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
        actor_list();
    }

    void player_fields(std::string& stat_filter) {
        text("Player", theme::text, face::title);
        data("At", "at");
        data("Facing", "facing", "0");
        words("Note", "note");
        script();
        stats(level_.player.stats, stat_filter);
    }

    void npc_fields(const std::vector<std::string>& npc_types, std::string& stat_filter) {
        const level::npc_placement& npc = level_.npcs[part_.npc];
        title_with_delete(npc.name);
        words("Name", "name", npc.name);
        named_choice("Type", "type", "guard", npc_types);
        named_choice("Squad", "squad", "None", level_.squads);
        data("At", "at");
        data("Facing", "facing", "0");
        words("Tree", "tree", level_.types[npc.type].tree.stem().string());
        words("Note", "note");
        route(npc);
        blackboard(npc);
        stats(npc.stats, stat_filter);
    }

    void waypoint_fields() {
        title_with_delete(fmt::format("Waypoint {}", part_.stop + 1));
        if (const auto typed = field("At", typing_of(written_position(written_)), "")) {
            change_.set(part_, "at", value_of_typing(*typed));
        }
        data("Pause", "pause", "Seconds");
        data("Look", "look", "Degrees");
        words("Note", "note");
        route(level_.npcs[part_.npc]);
        if (button(fit_text("Back to " + level_.npcs[part_.npc].name, px(220)))) {
            bench_.select(level_part::of_npc(part_.npc));
        }
    }

    void tile_fields() {
        const level::place* named = place_at(level_, part_.at);
        const level::tile_declaration& tile = level::declaration_of(level_.map.at(part_.at));
        title_with_delete(fmt::format("{} at [{}, {}]",
                                      named != nullptr ? "Place " + named->name : std::string(tile.name),
                                      part_.at.x, part_.at.y));
        wrapped_text(named != nullptr ? "Its letter can stand wherever a position goes." : tile.description,
                     theme::muted);
    }

private:
    void title_with_delete(std::string_view title) {
        const float room = ImGui::GetContentRegionAvail().x - button_width("Delete") - px(8);
        text(fit_text(title, room, face::title), theme::text, face::title);
        align_right(button_width("Delete"));
        if (button("Delete")) {
            change_.remove(part_);
            bench_.select(part_.is == kind::waypoint ? level_part::of_npc(part_.npc) : level_part{});
        }
    }

    static std::optional<std::string> field(std::string_view name, std::string shown, std::string_view hint) {
        label(name);
        return text_field(std::string(name).c_str(), shown, hint) ? std::optional(shown) : std::nullopt;
    }

    void set_words(std::string_view key, const std::string& typed) {
        change_.set(part_, key, typed.empty() ? json::value{} : json::value(typed));
    }

    void words(std::string_view name, std::string_view key, std::string_view hint = {}) {
        if (const auto typed = field(name, written_[key].string(), hint)) {
            set_words(key, *typed);
        }
    }

    void data(std::string_view name, std::string_view key, std::string_view hint = {}) {
        if (const auto typed = field(name, typing_of(written_[key]), hint)) {
            change_.set(part_, key, value_of_typing(*typed));
        }
    }

    /// A field for any name, beside a list of the known ones.
    void named_choice(const char* name, std::string_view key, std::string_view hint,
                      const std::vector<std::string>& known) {
        ImGui::PushID(name);
        label(name);
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
        if (std::string typed = written_[key].string(); text_field("typed", typed, hint)) {
            set_words(key, typed);
        }
        ImGui::SameLine();
        if (icon_button(icon::down, "Choose")) {
            ImGui::OpenPopup("known");
        }
        if (ImGui::BeginPopup("known")) {
            for (const std::string& each : known) {
                if (list_row(each.empty() ? hint : each, each == written_[key].string())) {
                    set_words(key, each);
                }
            }
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }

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

    void link(const level_part& part, std::string_view name, std::string_view detail, int id) {
        ImGui::PushID(id);
        if (list_row(name, part == part_, detail)) {
            bench_.select(part);
        }
        ImGui::PopID();
    }

    void actor_list() {
        heading("Actors");
        link(level_part::the_player(), "player", "", -1);
        ImGuiListClipper rows;
        rows.Begin(static_cast<int>(level_.npcs.size()));
        while (rows.Step()) {
            for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
                const auto index = static_cast<std::size_t>(row);
                link(level_part::of_npc(index), level_.npcs[index].name,
                     level_.types[level_.npcs[index].type].name, row);
            }
        }
    }

    void waypoint_list(const level::npc_placement& npc) {
        for (std::size_t stop = 0; stop < npc.patrol.size(); ++stop) {
            const level::waypoint& each = npc.patrol[stop];
            const level_part waypoint = level_part::of_waypoint(part_.npc, stop);
            link(waypoint,
                 fmt::format("{}.  {}", stop + 1,
                             typing_of(written_position(json_of(bench_.draft().root(), waypoint)))),
                 each.pause ? fmt::format("pause {} s", *each.pause) : "", static_cast<int>(stop));
        }
    }

    void route(const level::npc_placement& npc) {
        heading("Route");
        if (npc.patrol.empty()) {
            wrapped_text("It holds its post. Press R and click to draw a route.", theme::muted);
            return;
        }
        if (bool returns = npc.route == level::route_kind::back_and_forth;
            toggle("Back and forth", returns)) {
            change_.set(level_part::of_npc(part_.npc), "route",
                        returns ? json::value(level::route_names[1]) : json::value{});
        }
        waypoint_list(npc);
    }

    void script() {
        heading("Script");
        const json::array& steps = written_["script"].items();
        for (std::size_t index = 0; index <= steps.size(); ++index) {
            std::string typed = index < steps.size() ? typing_of(steps[index]) : "";
            ImGui::SetNextItemWidth(-1);
            if (text_field(("step" + std::to_string(index)).c_str(), typed,
                           R"(Add a step: {"walk": [3, 1]})")) {
                json::array changed = steps;
                changed.resize(std::max(steps.size(), index + 1));
                changed[index] = value_of_typing(typed);
                std::erase(changed, json::value{});
                change_.set(part_, "script", changed.empty() ? json::value{} : json::value(changed));
            }
        }
    }

    /// A row whose empty field means the default, which `hint` shows.
    void entry(std::string_view group, std::string_view key, const std::string& hint,
               std::string_view description) {
        std::string typed = typing_of(written_[group][key]);
        label(key, 140, typed.empty() ? theme::muted : theme::accent);
        if (text_field(std::string(key).c_str(), typed, hint)) {
            change_.set_entry(part_, group, key, value_of_typing(typed));
        }
        if (!description.empty()) {
            tooltip(description);
        }
    }

    /// The keys that the tree declares for each agent, and any others that the level sets.
    void blackboard(const level::npc_placement& npc) {
        std::map<std::string, std::pair<std::string, std::string>> rows;
        if (const ai::tree* behaviour = bench_.draft().tree_of(npc)) {
            for (const ai::key_info& key : behaviour->keys()) {
                if (key.scope == ai::scope::agent && key.name.find('/') == key.name.npos) {
                    rows[key.name] = {ai::to_string(key.initial), key.description};
                }
            }
        }
        for (const level::blackboard_entry& inherited : level_.types[npc.type].blackboard) {
            rows[inherited.key].first = typing_of(inherited.value);
        }
        for (const json::member& own : written_["blackboard"].members()) {
            rows.try_emplace(own.key);
        }
        if (!rows.empty()) {
            heading("Blackboard");
        }
        ImGui::PushID("blackboard");
        for (const auto& [key, words] : rows) {
            entry("blackboard", key, words.first, words.second);
        }
        ImGui::PopID();
    }

    void stats(const level::stats& present, std::string& filter) {
        heading("Stats");
        ImGui::SetNextItemWidth(-1);
        search_field("stat filter", filter, "Find a stat");
        for (const level::stat_declaration& stat : level::stat_declarations) {
            const bool is_bare = stat.unit == "share" || stat.unit == "factor" || stat.unit == "count";
            if (stat.name.find(json::lower_case(filter)) != stat.name.npos) {
                entry("stats", stat.name,
                      fmt::format("{} {}", present.*stat.member, is_bare ? "" : stat.unit), stat.description);
            }
        }
    }

    level_workbench& bench_;
    const level::definition& level_;
    level_part part_;
    json::value written_;
    level_edit& change_;
};

} // namespace

void level_inspector::draw(level_workbench& bench, const std::vector<std::string>& npc_types) {
    if (!ImGui::GetIO().WantTextInput || !exists(bench.draft().level(), shown_)) {
        shown_ = bench.selected();
    }
    level_edit change = bench.draft().edit();
    form fields(bench, shown_, change);
    ImGui::PushID(fmt::format("{} {} {}", static_cast<int>(shown_.is), shown_.npc, shown_.stop).c_str());
    switch (shown_.is) {
    case kind::level:
        fields.level_fields();
        break;
    case kind::player:
        fields.player_fields(stat_filter_);
        break;
    case kind::npc:
        fields.npc_fields(npc_types, stat_filter_);
        break;
    case kind::waypoint:
        fields.waypoint_fields();
        break;
    case kind::tile:
        fields.tile_fields();
        break;
    }
    ImGui::PopID();
    if (change.root() != bench.draft().root()) {
        // A drag that began with the click that ended the typing would undo it.
        bench.release();
        bench.draft().commit(change);
    }
}

} // namespace vigil::tools
