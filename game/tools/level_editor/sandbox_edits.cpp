#include "game/tools/level_editor/edits.hpp"

#include <algorithm>

// The edits to things, areas and factions.
namespace vigil::tools {
namespace {

/// One name may stand for a list of one.
json::array names_in(const json::value& written) {
    return written.is_string() ? json::array{written} : written.items();
}

void set_names(json::value& record, std::string_view key, json::array names) {
    if (names.empty()) {
        record.erase(key);
    } else if (names != names_in(record[key])) {
        record.set(key, std::move(names));
    }
}

} // namespace

std::string level_edit::unused_thing_name(std::string_view stem) const {
    for (int number = 1;; ++number) {
        std::string name = std::string(stem) + std::to_string(number);
        if (before_.things.find(name) == level::thing_id::none && root_["areas"].find(name) == nullptr) {
            return name;
        }
    }
}

level_part level_edit::add_thing(std::string_view type, vec2 at) {
    json::object added{
        {"name", unused_thing_name(bare_type_name(type))}, {"type", type}, {"at", position(at)}};
    json::array& things = root_.edit("things").edit_items();
    things.emplace_back(std::move(added));
    return level_part::of_thing(things.size() - 1);
}

level_part level_edit::copy_thing(std::size_t item, vec2 at) {
    json::value copy = json_of(root_, level_part::of_thing(item));
    copy.set("name", unused_thing_name(before_.things.spec_of(listed_thing(before_, item)).kinds.front()));
    copy.set("at", position(at));
    json::array& things = root_.edit("things").edit_items();
    things.push_back(std::move(copy));
    return level_part::of_thing(things.size() - 1);
}

level_part level_edit::list_tile(level::cell at) {
    if (before_.map.at(at) < level::tile::door) {
        return level_part::of_tile(at);
    }
    clear_tile(at);
    return add_thing(level::declaration_of(before_.map.at(at)).name, level::centre_of(at));
}

void level_edit::toggle_link(std::size_t from, std::size_t to) {
    const level::thing_id worked = listed_thing(before_, to);
    json::array names = names_in(json_of(root_, level_part::of_thing(from))["works"]);
    if (std::erase_if(names, [&](const json::value& each) {
            return before_.things.find(each.string()) == worked;
        }) == 0) {
        // A name that the loader made up would pass to another thing when one is deleted.
        const std::string& name = before_.things.spec_of(worked).name;
        set(level_part::of_thing(to), "name", name);
        names.emplace_back(name);
    }
    set_names(record_of(level_part::of_thing(from)), "works", std::move(names));
}

void level_edit::redirect_links(std::size_t item, const std::string& name) {
    const level::thing_id worked = listed_thing(before_, item);
    for (json::value& thing : root_.edit("things").edit_items()) {
        json::array names = names_in(thing["works"]);
        const auto is_link = [&](const json::value& each) {
            return before_.things.find(each.string()) == worked;
        };
        if (std::ranges::any_of(names, is_link)) {
            std::ranges::replace_if(names, is_link, json::value(name));
            std::erase(names, json::value(""));
            set_names(thing, "works", std::move(names));
        }
    }
}

level_part level_edit::add_area(level::cell corner, level::cell opposite) {
    const std::string name = unused_thing_name("area");
    root_.edit("areas").set(name, {});
    const std::size_t item = root_["areas"].members().size() - 1;
    set_area(item, corner, opposite);
    return level_part::of_area(item);
}

void level_edit::set_area(std::size_t item, level::cell corner, level::cell opposite) {
    const auto on_map = [&](int x, int y) {
        return level::centre_of(
            {std::clamp(x, 0, before_.map.width() - 1), std::clamp(y, 0, before_.map.height() - 1)});
    };
    record_of(level_part::of_area(item)) =
        json::array{on_map(std::min(corner.x, opposite.x), std::min(corner.y, opposite.y)),
                    on_map(std::max(corner.x, opposite.x), std::max(corner.y, opposite.y))};
}

void level_edit::add_faction(const std::string& name) {
    if (!name.empty() && !before_.factions.find(name)) {
        root_.edit("factions").set(name, json::object{});
    }
}

void level_edit::remove_faction(const std::string& name) {
    for (const level::faction& other : before_.factions.all) {
        set_enemies(name, other.name, false);
    }
    const auto leave = [&](const level_part& member) {
        if (before_.factions.find(json_of(root_, member)["faction"].string()) ==
            before_.factions.find(name)) {
            set(member, "faction", {});
        }
    };
    leave(level_part::the_player());
    for (std::size_t npc = 0; npc < before_.npcs.size(); ++npc) {
        leave(level_part::of_npc(npc));
    }
    root_.edit("factions").erase(name);
    if (root_["factions"].members().empty()) {
        root_.erase("factions");
    }
}

void level_edit::set_enemies(const std::string& one, const std::string& other, bool enemies) {
    for (const auto& [side, enemy] : {std::pair{one, other}, {other, one}}) {
        json::array names = root_["factions"][side]["enemies"].items();
        const auto named = before_.factions.find(enemy);
        if (std::erase_if(names, [&](const json::value& each) {
                return before_.factions.find(each.string()) == named;
            }) > 0) {
            set_names(root_.edit("factions").edit(side), "enemies", std::move(names));
        }
    }
    if (enemies) {
        // It goes under one that the file already declares, where it can.
        const bool is_declared = root_["factions"].find(one) != nullptr;
        root_.edit("factions")
            .edit(is_declared ? one : other)
            .edit("enemies")
            .edit_items()
            .emplace_back(is_declared ? other : one);
    }
}

} // namespace vigil::tools
