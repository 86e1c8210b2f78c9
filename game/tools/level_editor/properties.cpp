#include "game/tools/level_editor/properties.hpp"

#include "game/tools/gui/widgets.hpp"
#include "game/tools/level_editor/form_rows.hpp"
#include "game/tools/level_editor/level_form.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/write.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace vigil::tools {
namespace {

using kind = level_part::kind;

json::value written_position(const json::value& waypoint) {
    return waypoint.is_object() ? waypoint["at"] : waypoint;
}

/// One frame of one part's form.
class form : form_rows {
public:
    form(level_workbench& bench, const level_part& part, level_edit& change)
        : form_rows(part, change), bench_(bench), level_(bench.draft().level()) {}

    void player_fields(std::string& stat_filter) {
        text("Player", theme::text, face::title);
        data("At", "at");
        data("Facing", "facing", "0");
        named_choice("Faction", "faction", "player", level_.factions.names());
        names("Carries", "carries", "The names of keys");
        words("Note", "note");
        script();
        stats(level_.player.stats, stat_filter);
    }

    void npc_fields(std::string& stat_filter) {
        const level::npc_placement& npc = level_.npcs[part_.npc];
        title_with_delete(npc.name);
        own_name(npc.name);
        named_choice("Type", "type", "guard", bench_.draft().npc_types());
        named_choice("Squad", "squad", "None", level_.squads);
        data("At", "at");
        data("Facing", "facing", "0");
        words("Tree", "tree", level_.types[npc.type].tree.stem().string());
        words("Note", "note");
        character(npc.character);
        route(npc);
        blackboard(bench_.draft().tree_at(level_.trees[npc.tree]), level_.types[npc.type].blackboard);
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
        if (named == nullptr && tile.kind >= level::tile::door && button("Give it a name, a lock or links")) {
            bench_.select(change_.list_tile(part_.at));
        }
    }

    void thing_fields() {
        const level::thing_spec& spec = level_.things.spec_of(listed_thing(level_, part_.item));
        const bool is_pickup = spec.acts_as == level::mechanism::pickup;
        const bool is_door = spec.acts_as == level::mechanism::door;
        title_with_delete(spec.name);
        own_name(spec.name);
        named_choice("Type", "type", "", bench_.draft().thing_types());
        data("At", "at");
        data("Facing", "facing", "0");
        words("Note", "note");
        heading("What it does");
        named_choice("Acts as", "acts_as", level::mechanism_names[static_cast<std::size_t>(spec.acts_as)],
                     all_of(level::mechanism_names));
        named_choice("Key", "key", spec.key_name.empty() ? "None" : spec.key_name, level_.things.keys);
        names("Works", "works", "Press K to link things");
        data("Light", "light", fmt::format("{} tiles", spec.light));
        const bool says_open =
            written_.find("open") != nullptr || (is_door && written_.find("on") == nullptr);
        flag(is_door ? "Starts open" : "Starts on", says_open ? "open" : "on", spec.starts_on());
        if (is_pickup) {
            flag("Is an objective", "objective", spec.objective);
            heading("Gives");
            for (const auto& [name, amount] : level::gift_fields) {
                entry("gives", name, std::to_string(spec.gives.*amount), "");
            }
        } else {
            flag("Starts locked", "locked", spec.starts_locked());
        }
        looks(level::thing_look_names[static_cast<std::size_t>(spec.look)], all_of(level::thing_look_names),
              spec.scale);
    }

    void area_fields() {
        title_with_delete(level_.areas[part_.item].name);
        own_name(level_.areas[part_.item].name);
        const level::area& shown = level_.areas[part_.item];
        for (const auto& [name, corner, other] :
             {std::tuple{"From", shown.first, shown.last}, {"To", shown.last, shown.first}}) {
            const json::array pair =
                value_of_typing(field(name, fmt::format("[{}, {}]", corner.x, corner.y), "").value_or(""))
                    .items();
            if (pair.size() == 2) {
                const auto line = [&](std::size_t axis) {
                    return static_cast<int>(std::clamp<double>(pair[axis].number(), 0, level::max_map_side));
                };
                change_.set_area(part_.item, {line(0), line(1)}, other);
            }
        }
    }

    void director_fields() {
        text("Director", theme::text, face::title);
        wrapped_text(
            "A tree with no body, which sets the goal, spawns NPCs, and says when the level is won or lost.",
            theme::muted);
        words("Tree", "tree", "director");
        blackboard(bench_.draft().tree_at(level_.director.tree), {});
    }

private:
    static std::vector<std::string> all_of(std::span<const std::string_view> known) {
        return {known.begin(), known.end()};
    }

    void own_name(const std::string& name) {
        if (const auto typed = field("Name", name, "")) {
            bench_.refuse(change_.rename(part_, *typed) ? "" : "That name is taken.");
        }
    }

    void looks(std::string_view look, const std::vector<std::string>& known, float scale) {
        heading("Looks");
        named_choice("Look", "look", look, known);
        data("Tint", "tint", "#4a86e8, or blue");
        data("Scale", "scale", fmt::format("{}", scale));
    }

    void character(const level::character& present) {
        heading("Character");
        named_choice("Faction", "faction", level_.factions.name_of(present.faction), level_.factions.names());
        names("Carries", "carries",
              present.carries.empty() ? "The names of keys"
                                      : fmt::format("{}", fmt::join(present.carries, ", ")));
        flag("Immovable", "immovable", present.immovable);
        flag("Proof against takedowns", "takedown_proof", present.takedown_proof);
        looks(level::look_names[static_cast<std::size_t>(present.looks.look)], all_of(level::look_names),
              present.looks.scale);
    }

    void title_with_delete(std::string_view title) {
        const float room = ImGui::GetContentRegionAvail().x - button_width("Delete") - px(8);
        text(fit_text(title, room, face::title), theme::text, face::title);
        align_right(button_width("Delete"));
        if (button("Delete")) {
            change_.remove(part_);
            bench_.select(part_.is == kind::waypoint ? level_part::of_npc(part_.npc) : level_part{});
        }
    }

    void waypoint_list(const level::npc_placement& npc) {
        for (std::size_t stop = 0; stop < npc.patrol.size(); ++stop) {
            const level::waypoint& each = npc.patrol[stop];
            const level_part waypoint = level_part::of_waypoint(part_.npc, stop);
            ImGui::PushID(static_cast<int>(stop));
            if (list_row(fmt::format("{}.  {}", stop + 1,
                                     typing_of(written_position(json_of(bench_.draft().root(), waypoint)))),
                         waypoint == part_, each.pause ? fmt::format("pause {} s", *each.pause) : "")) {
                bench_.select(waypoint);
            }
            ImGui::PopID();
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

    /// The keys that the tree declares for each agent, and any others that the level sets.
    void blackboard(const ai::tree* behaviour, const std::vector<level::blackboard_entry>& of_type) {
        std::map<std::string, std::pair<std::string, std::string>> rows;
        if (behaviour != nullptr) {
            for (const ai::key_info& key : behaviour->keys()) {
                if (key.scope == ai::scope::agent && key.name.find('/') == key.name.npos) {
                    rows[key.name] = {ai::to_string(key.initial), key.description};
                }
            }
        }
        for (const level::blackboard_entry& inherited : of_type) {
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
};

} // namespace

void level_inspector::draw(level_workbench& bench) {
    if (!ImGui::GetIO().WantTextInput || !exists(bench.draft().level(), shown_)) {
        shown_ = bench.selected();
    }
    level_edit change = bench.draft().edit();
    form fields(bench, shown_, change);
    ImGui::PushID(
        fmt::format("{} {} {} {}", static_cast<int>(shown_.is), shown_.npc, shown_.stop, shown_.item)
            .c_str());
    switch (shown_.is) {
    case kind::level:
        draw_level_form(bench, change);
        break;
    case kind::player:
        fields.player_fields(stat_filter_);
        break;
    case kind::npc:
        fields.npc_fields(stat_filter_);
        break;
    case kind::waypoint:
        fields.waypoint_fields();
        break;
    case kind::tile:
        fields.tile_fields();
        break;
    case kind::thing:
        fields.thing_fields();
        break;
    case kind::area:
        fields.area_fields();
        break;
    case kind::director:
        fields.director_fields();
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
