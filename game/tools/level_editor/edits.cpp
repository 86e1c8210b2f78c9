#include "game/tools/level_editor/edits.hpp"

#include "game/level/light.hpp"
#include "game/level/reading/assets.hpp"
#include "game/level/shipped.hpp"
#include "game/level/text.hpp"
#include "game/level/writing.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>
#include <unordered_set>

namespace vigil::tools {
namespace {

using kind = level_part::kind;

constexpr std::string_view place_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

json::value item_of(const json::value& list, std::size_t index) {
    return index < list.items().size() ? list.items()[index] : json::value{};
}

json::array::iterator position_in(json::array& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

/// Skips whole characters, so that a stray one in another script can be painted over.
std::size_t skip_characters(const std::string& row, std::size_t from, int count) {
    for (; count > 0 && from < row.size(); --count) {
        from += level::character_at(row, from).size();
    }
    return from + static_cast<std::size_t>(count);
}

} // namespace

json::value json_of(const json::value& root, const level_part& part) {
    switch (part.is) {
    case kind::level:
        return root;
    case kind::player:
        return root["player"];
    case kind::npc:
        return item_of(root["npcs"], part.npc);
    case kind::waypoint:
        return item_of(item_of(root["npcs"], part.npc)["patrol"], part.stop);
    case kind::thing:
        return item_of(root["things"], part.item);
    case kind::area:
        return part.item < root["areas"].members().size() ? root["areas"].members()[part.item].value
                                                          : json::value{};
    case kind::director:
        return root["director"];
    default:
        return {};
    }
}

json::value& level_edit::record_of(const level_part& part) {
    if (part.is == kind::thing) {
        return root_.edit("things").edit_items().at(part.item);
    }
    if (part.is == kind::area) {
        return root_.edit("areas").edit_members().at(part.item).value;
    }
    if (!part.has_npc()) {
        return part.is == kind::player     ? root_.edit("player")
               : part.is == kind::director ? root_.edit("director")
                                           : root_;
    }
    json::value& npc = root_.edit("npcs").edit_items().at(part.npc);
    return part.is == kind::npc ? npc : npc.edit("patrol").edit_items().at(part.stop);
}

json::value level_edit::position(vec2 at) const {
    const level::place* named = place_at(before_, level::cell_at(at));
    return named != nullptr && level::centre_of(named->at) == at ? json::value(named->name) : json::value(at);
}

std::string level_edit::unused_name(std::string_view stem) const {
    std::unordered_set<std::string_view> taken;
    for (const level::npc_placement& npc : before_.npcs) {
        taken.insert(npc.name);
    }
    for (int number = 1;; ++number) {
        std::string name = std::string(stem) + std::to_string(number);
        if (!taken.contains(name)) {
            return name;
        }
    }
}

bool level_edit::is_plain_ground(level::cell at) const {
    const level::tile ground = before_.map.at(at);
    return (ground == level::tile::floor || ground == level::tile::shadow) &&
           place_at(before_, at) == nullptr;
}

void level_edit::put_symbol(level::cell at, char symbol, int count) {
    json::value& written = root_.edit("map").edit_items().at(static_cast<std::size_t>(at.y));
    std::string row = written.string();
    const std::size_t start = skip_characters(row, 0, at.x);
    row.resize(std::max(row.size(), start + 1), ' ');
    written = row.replace(start, skip_characters(row, start, count) - start, static_cast<std::size_t>(count),
                          symbol);
}

void level_edit::clear_tile(level::cell at) {
    put_symbol(at, level::declaration_of(level::is_among_shadows(before_.map, at) ? level::tile::shadow
                                                                                  : level::tile::floor)
                       .symbol);
}

void level_edit::fill(level::cell corner, level::cell opposite, level::tile kind) {
    const level::cell low{std::max(std::min(corner.x, opposite.x), 0),
                          std::max(std::min(corner.y, opposite.y), 0)};
    const level::cell high{std::min(std::max(corner.x, opposite.x), before_.map.width() - 1),
                           std::min(std::max(corner.y, opposite.y), before_.map.height() - 1)};
    for (int y = low.y; y <= high.y && low.x <= high.x; ++y) {
        put_symbol({low.x, y}, level::declaration_of(kind).symbol, high.x - low.x + 1);
    }
    for (const level::place& each : before_.places) {
        if (each.at.x < low.x || each.at.x > high.x || each.at.y < low.y || each.at.y > high.y) {
            continue;
        }
        if (kind == level::tile::floor || kind == level::tile::shadow) {
            put_symbol(each.at, each.name.front());
        } else {
            replace_letter(each);
        }
    }
}

bool level_edit::add_place(level::cell at) {
    const auto* letter = std::find_if(place_letters.begin(), place_letters.end(), [&](const char& each) {
        return level::find_place(before_.places, {&each, 1}) == nullptr;
    });
    if (letter == place_letters.end() || !is_plain_ground(at)) {
        return false;
    }
    put_symbol(at, *letter);
    return true;
}

bool level_edit::resize(map_margins added) {
    const int width = before_.map.width() + added.left + added.right;
    const int height = before_.map.height() + added.top + added.bottom;
    if (level::map_size_problem(width, height)) {
        return false;
    }
    const level::cell offset{added.left, added.top};
    level::tile_map resized(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const level::cell old = level::cell{x, y} - offset;
            resized.set({x, y}, before_.map.contains(old) ? before_.map.at(old) : level::tile::wall);
        }
    }
    // A listed door is in the loaded map, but is not to be written into the file's.
    for (const level::thing_id door : before_.things.that(level::mechanism::door)) {
        const level::cell at = level::cell_at(before_.things.place_of(door));
        if (before_.things.spec_of(door).listed && before_.map.contains(at) &&
            resized.contains(at + offset)) {
            const std::string row = item_of(root_["map"], static_cast<std::size_t>(at.y)).string();
            const std::size_t column = skip_characters(row, 0, at.x);
            resized.set(
                at + offset,
                level::tile_of_symbol(column < row.size() ? row[column] : ' ').value_or(level::tile::floor));
        }
    }
    std::vector<level::place> places;
    for (const level::place& each : before_.places) {
        if (resized.contains(each.at + offset)) {
            places.push_back({each.name, each.at + offset});
        } else {
            replace_letter(each);
        }
    }
    root_.set("map", level::rows_of(resized, places));
    if (offset != level::cell{}) {
        level::shift_positions(root_, level::centre_of(offset));
        // A list of two numbers only looks like a point.
        for (const auto& [owner, entry] : settings_of(ai::data_type::list_of(ai::value_type::number))) {
            set_entry(owner, "blackboard", entry.key, entry.value);
        }
    }
    if (const json::array origin = root_["origin"].items(); origin.size() == 2) {
        root_.set("origin", json::array{origin[0].number() - offset.x, origin[1].number() - offset.y});
    }
    return true;
}

void level_edit::relocate(const std::filesystem::path& file) {
    const std::filesystem::path assets = level::shipped_folder("assets");
    const auto rewrite = [&](const level_part& part, std::string_view key,
                             const std::filesystem::path& target) {
        if (json_of(root_, part)[key].string().empty() || target.empty()) {
            return;
        }
        // A shipped file is given by its name, which holds wherever the level or the game goes.
        const bool is_shipped =
            weakly_canonical(target).parent_path() == assets / (key == "tree"    ? "trees"
                                                                : part.has_npc() ? "npcs"
                                                                                 : "things");
        set(part, key, is_shipped ? target.stem().string() : level::path_from(file, target));
    };
    for (std::size_t index = 0; index < before_.npcs.size(); ++index) {
        rewrite(level_part::of_npc(index), "type", before_.types[before_.npcs[index].type].file);
        rewrite(level_part::of_npc(index), "tree", before_.trees[before_.npcs[index].tree]);
    }
    rewrite(level_part::the_director(), "tree", before_.director.tree);
    for (std::size_t index = 0; index < listed_count(before_); ++index) {
        const level_part thing = level_part::of_thing(index);
        json::diagnostics ignored;
        const json::value type = json_of(root_, thing)["type"];
        rewrite(thing, "type",
                level::find_asset(type.string(), json::reader(type, before_.origin.level, ignored),
                                  assets / "things", "thing type", json::disk())
                    .value_or(""));
    }
    if (root_["$schema"].is_string()) {
        set({}, "$schema", level::schema_reference(file));
    }
}

level_part level_edit::add_npc(std::string_view type, vec2 at) {
    json::array& npcs = root_.edit("npcs").edit_items();
    npcs.emplace_back(
        json::object{{"name", unused_name(bare_type_name(type))}, {"type", type}, {"at", position(at)}});
    return level_part::of_npc(npcs.size() - 1);
}

level_part level_edit::copy_npc(std::size_t npc, vec2 at) {
    json::value copy = json_of(root_, level_part::of_npc(npc));
    copy.set("name", unused_name(before_.types[before_.npcs[npc].type].name));
    copy.set("at", position(at));
    json::array& npcs = root_.edit("npcs").edit_items();
    npcs.push_back(std::move(copy));
    return level_part::of_npc(npcs.size() - 1);
}

level_part level_edit::add_waypoint(const level_part& previous, vec2 at) {
    json::value& npc = record_of(level_part::of_npc(previous.npc));
    const json::value start = npc["at"];
    json::array& stops = npc.edit("patrol").edit_items();
    if (stops.empty() && at != before_.npcs[previous.npc].at) {
        stops.push_back(start);
    }
    const std::size_t index = previous.is == kind::waypoint ? previous.stop + 1 : stops.size();
    stops.insert(position_in(stops, index), position(at));
    return level_part::of_waypoint(previous.npc, index);
}

level_part level_edit::move(const level_part& part, vec2 to) {
    if (part.is == kind::area) {
        const level::area& moved = before_.areas[part.item];
        const level::cell shift = level::cell_at(to - moved.middle());
        if (shift != level::cell{}) {
            set_area(part.item, moved.first + shift, moved.last + shift);
        }
        return part;
    }
    if (part.is != kind::tile) {
        if (part.is != kind::level && part.is != kind::director && position_of(before_, part) != to) {
            set(part, "at", position(to));
        }
        return part;
    }
    const level::cell target = level::cell_at(to);
    if (!is_plain_ground(target)) {
        return part;
    }
    const level::place* named = place_at(before_, part.at);
    put_symbol(target, named != nullptr ? named->name.front()
                                        : level::declaration_of(before_.map.at(part.at)).symbol);
    clear_tile(part.at);
    return level_part::of_tile(target);
}

void level_edit::turn(const level_part& part, float degrees) {
    if (part.has_npc() || part.is == kind::player || part.is == kind::thing) {
        const long whole = (std::lround(degrees) % 360 + 360) % 360;
        set(part, part.is == kind::waypoint ? "look" : "facing", whole);
    }
}

void level_edit::remove(const level_part& part) {
    if (part.is == kind::tile) {
        if (const level::place* named = place_at(before_, part.at)) {
            replace_letter(*named);
        }
        clear_tile(part.at);
    } else if (part.is == kind::thing) {
        redirect_links(part.item, "");
        json::array& things = root_.edit("things").edit_items();
        things.erase(position_in(things, part.item));
    } else if (part.is == kind::area) {
        root_.edit("areas").erase(before_.areas[part.item].name);
    } else if (part.is == kind::director) {
        root_.erase("director");
    } else if (part.is == kind::npc) {
        json::array& npcs = root_.edit("npcs").edit_items();
        npcs.erase(position_in(npcs, part.npc));
    } else if (part.is == kind::waypoint) {
        json::value& npc = record_of(level_part::of_npc(part.npc));
        json::array& stops = npc.edit("patrol").edit_items();
        stops.erase(position_in(stops, part.stop));
        if (stops.empty()) {
            npc.erase("patrol");
            npc.erase("route");
        }
    }
}

void level_edit::set(const level_part& part, std::string_view key, const json::value& written) {
    json::value& record = record_of(part);
    // A waypoint is a bare position until it has more to say.
    if (part.is == kind::waypoint && !record.is_object()) {
        record = json::object{{"at", record}};
    }
    if (written.is_null()) {
        record.erase(key);
    } else {
        record.set(key, written);
    }
    if (part.is == kind::waypoint && record.members().size() == 1 && record.find("at") != nullptr) {
        record = json::value(record["at"]);
    } else if (part.is == kind::director && record.members().empty()) {
        root_.erase("director");
    }
}

void level_edit::set_entry(const level_part& part, std::string_view group, std::string_view key,
                           const json::value& written) {
    // A stat may be in any letter case, but two blackboard keys may differ in nothing else.
    const auto is_it = [&](const json::member& entry) {
        return group == "stats" ? json::same_name(entry.key, key) : entry.key == key;
    };
    json::object entries = json_of(root_, part)[group].members();
    const auto found = std::find_if(entries.begin(), entries.end(), is_it);
    if (written.is_null()) {
        std::erase_if(entries, is_it);
    } else if (found != entries.end()) {
        found->value = written;
    } else {
        entries.push_back({std::string(key), written});
    }
    set(part, group, entries.empty() ? json::value{} : json::value(entries));
}

} // namespace vigil::tools
