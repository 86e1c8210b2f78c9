#include "game/level/writing.hpp"

#include "game/level/reading/shapes.hpp"
#include "game/level/shipped.hpp"

#include <algorithm>

namespace vigil::level {
namespace {

using position_change = std::function<void(json::value&)>;

bool is_point(const json::value& written) {
    const json::array& pair = written.items();
    return pair.size() == 2 && pair[0].is_number() && pair[1].is_number();
}

void edit_field(json::value& record, std::string_view key, const position_change& change) {
    if (record.find(key) != nullptr) {
        change(record.edit(key));
    }
}

void edit_each(json::value& record, std::string_view key, const position_change& change) {
    if (record[key].is_array()) {
        json::array& items = record.edit(key).edit_items();
        std::for_each(items.begin(), items.end(), change);
    }
}

void edit_npc_positions(json::value& npc, const position_change& change) {
    edit_field(npc, "at", change);
    edit_each(npc, "patrol", [&](json::value& stop) {
        if (stop.is_object()) {
            edit_field(stop, "at", change);
        } else {
            change(stop);
        }
    });
    if (npc["blackboard"].is_object()) {
        for (json::member& entry : npc.edit("blackboard").edit_members()) {
            if (is_point(entry.value)) {
                change(entry.value);
            } else if (entry.value.is_array() && std::ranges::all_of(entry.value.items(), is_point)) {
                std::ranges::for_each(entry.value.edit_items(), change);
            }
        }
    }
}

} // namespace

json::value rows_of(const tile_map& map, const std::vector<place>& places) {
    std::vector<std::string> rows(static_cast<std::size_t>(map.height()));
    auto next = map.tiles().begin();
    for (std::string& row : rows) {
        row.resize(static_cast<std::size_t>(map.width()));
        std::generate(row.begin(), row.end(), [&] { return declaration_of(*next++).symbol; });
    }
    for (const place& each : places) {
        rows[static_cast<std::size_t>(each.at.y)][static_cast<std::size_t>(each.at.x)] = each.name.front();
    }
    return json::array(std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end()));
}

json::value level_json(const std::filesystem::path& file, const tile_map& map, vec2 player) {
    return json::object{{"$schema", schema_reference(file)},      {"format", 1},
                        {"name", file.stem().string()},           {"map", rows_of(map)},
                        {"player", json::object{{"at", player}}}, {"npcs", json::array{}}};
}

std::string path_from(const std::filesystem::path& file, const std::filesystem::path& target) {
    return std::filesystem::proximate(target, std::filesystem::absolute(file).parent_path()).generic_string();
}

std::string schema_reference(const std::filesystem::path& file) {
    return path_from(file, shipped_folder("assets") / "schemas/level.schema.json");
}

void edit_positions(json::value& level, const position_change& change) {
    edit_field(level, "player", [&](json::value& player) {
        edit_field(player, "at", change);
        edit_each(player, "script", [&](json::value& step) {
            for (const json::field& action : script_step_shape().fields) {
                if (action.shape.is == position_shape().is) {
                    edit_field(step, action.name, change);
                }
            }
        });
    });
    edit_each(level, "npcs", [&](json::value& npc) { edit_npc_positions(npc, change); });
    edit_each(level, "things", [&](json::value& thing) { edit_field(thing, "at", change); });
    edit_field(level, "director", [&](json::value& director) { edit_npc_positions(director, change); });
    if (level["areas"].is_object()) {
        for (json::member& area : level.edit("areas").edit_members()) {
            if (area.value.is_array()) {
                std::ranges::for_each(area.value.edit_items(), change);
            }
        }
    }
}

void shift_positions(json::value& level, vec2 offset) {
    edit_positions(level, [&](json::value& position) {
        if (is_point(position)) {
            const json::array& pair = position.items();
            position =
                vec2{static_cast<float>(pair[0].number()), static_cast<float>(pair[1].number())} + offset;
        }
    });
}

void replace_letter(json::value& level, const place& leaving) {
    edit_positions(level, [&](json::value& position) {
        if (position.string() == leaving.name) {
            position = centre_of(leaving.at);
        }
    });
}

} // namespace vigil::level
