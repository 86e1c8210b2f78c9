#include "game/import/import.hpp"

#include "game/import/moving_ai.hpp"
#include "game/import/objects/actors.hpp"
#include "game/import/refusal.hpp"
#include "game/import/tiled/tiled_file.hpp"
#include "game/level/reading/parts.hpp"
#include "game/level/writing.hpp"

#include <vigil/text.hpp>

#include <fmt/format.h>

namespace vigil::importer {
namespace {

imported_map import_moving_ai(std::string_view text, const std::filesystem::path& file,
                              const options& chosen) {
    const tiled_map no_layers{.file = {file.string(), ""}};
    if (!chosen.solid.empty() || chosen.no_walls) {
        refuse(no_layers.file, "a Moving AI map has no layers to choose from",
               "leave out --solid and --no-walls");
    }
    layout found{{.map = parse_moving_ai(text, file), .report = {"Walls: every tile but . G and S."}}};
    if (!chosen.map_only) {
        place_actors(no_layers, chosen, found);
    }
    return std::move(found.result);
}

imported_map import_tiled(const json::document& parsed, const options& chosen) {
    json::diagnostics problems;
    const tiled_map map = read_tiled_map(json::reader(parsed, problems), parsed.file);
    layout found =
        find_walls(map, chosen, [&](const tiled_object& object) { return is_actor(object, chosen); });
    if (!chosen.map_only) {
        place_actors(map, chosen, found);
    }
    if (!map.project.empty()) {
        found.result.report.push_back("Classes: from the project " +
                                      json::quote(map.project.filename().string()) + ".");
    }
    for (const auto& set : map.tilesets) {
        if (!set->failure.empty()) {
            found.result.report.push_back("Left out a tileset: " + printable(set->failure) + ".");
        }
    }
    for (const std::string& failure : map.lost_templates) {
        found.result.report.push_back("Left out a template: " + printable(failure) + ".");
    }
    return std::move(found.result);
}

void set_origin(json::value& level, level::cell origin) {
    if (origin == level::cell{}) {
        level.erase("origin");
    } else {
        level.set("origin", level::centre_of(origin));
    }
}

} // namespace

imported_map import_map(const std::filesystem::path& file, const options& chosen) {
    const std::string text = json::disk().read(file);
    const std::string start = json::lower_case(content_of(text).substr(0, 8));
    const bool is_moving_ai =
        start.starts_with("type") || start.starts_with("height") || start.starts_with("width");
    return is_moving_ai ? import_moving_ai(text, file, chosen)
                        : import_tiled(parse_tiled_file(text, file), chosen);
}

json::value new_level(const imported_map& imported, const std::filesystem::path& file) {
    json::value level = level::level_json(file, imported.map, imported.player);
    for (const json::member& each : imported.player_fields.members()) {
        level.edit("player").set(each.key, each.value);
    }
    level.set("npcs", imported.npcs);
    for (const auto& [field, value] : {std::pair{"things", json::value(imported.things)},
                                       {"factions", imported.factions},
                                       {"areas", imported.areas}}) {
        if (!value.items().empty() || !value.members().empty()) {
            level.set(field, value);
        }
    }
    set_origin(level, imported.origin);
    return level;
}

json::value refreshed_level(imported_map& imported, const json::value& level,
                            const std::filesystem::path& file) {
    json::diagnostics problems;
    const json::reader written(level, {file.string(), ""}, problems);
    level::definition old;
    written.required("map").check(json::shapes::list(json::shapes::string()));
    level::read_map(written["map"], old);
    const vec2 old_origin = level::read_position(written["origin"], {}).value_or(vec2{});
    if (!level.is_object()) {
        written.expected("a level");
    }
    problems.throw_if_errors();

    const level::cell shift = level::cell_at(old_origin) - imported.origin;
    const auto is_kept = [&](level::cell at) { return imported.map.at(at + shift) == level::tile::floor; };
    level::tile_map map = imported.map;
    for (int y = 0; y < old.map.height(); ++y) {
        for (int x = 0; x < old.map.width(); ++x) {
            const level::tile was = old.map.at({x, y});
            if (is_kept({x, y}) && !level::is_solid(was)) {
                map.set(level::cell{x, y} + shift, was);
            } else if (was >= level::tile::door) {
                imported.report.push_back(fmt::format("Lost to a wall: the {} at [{}, {}].",
                                                      level::declaration_of(was).name, x, y));
            }
        }
    }
    json::value refreshed = level;
    std::vector<level::place> places;
    for (const level::place& each : old.places) {
        if (is_kept(each.at)) {
            places.push_back({each.name, each.at + shift});
        } else {
            level::replace_letter(refreshed, each);
            imported.report.push_back("Lost to a wall: the place " + each.name +
                                      ", whose users now have its position.");
        }
    }
    if (shift != level::cell{}) {
        level::shift_positions(refreshed, level::centre_of(shift));
    }
    refreshed.set("map", level::rows_of(map, places));
    set_origin(refreshed, imported.origin);
    return refreshed;
}

} // namespace vigil::importer
