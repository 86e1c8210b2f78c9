#include "game/import/objects/things.hpp"

#include "game/import/objects/object_fields.hpp"
#include "game/import/words.hpp"
#include "game/level/reading/shapes.hpp"

#include <algorithm>
#include <sstream>

namespace vigil::importer {
namespace {

void add_faction_named(json::value& factions, const std::string& name) {
    if (factions.find(name) == nullptr) {
        factions.set(name, json::object{});
    }
}

json::array names_in_property(const json::value& property) {
    json::array names;
    for (const json::value& each : items_of(property)) {
        names.emplace_back(text_of(each));
    }
    return names;
}

} // namespace

json::array items_of(const json::value& property) {
    if (!property.is_string()) {
        return property.is_array()  ? property.items()
               : property.is_null() ? json::array{}
                                    : json::array{property};
    }
    json::array items;
    std::istringstream parts(property.string());
    for (std::string part; std::getline(parts >> std::ws, part, ',');) {
        part.erase(part.find_last_not_of(' ') + 1);
        if (!part.empty()) {
            items.emplace_back(std::move(part));
        }
    }
    return items;
}

std::optional<std::string_view> thing_type_of(const tiled_object& object, const options& chosen) {
    const auto found = called({.type = object.type}, chosen.thing_types);
    return found ? std::optional<std::string_view>(chosen.thing_types[*found]) : std::nullopt;
}

void add_thing_fields(const tiled_object& object, json::value& thing, std::set<std::string>& misfits) {
    static const std::vector<json::field> fields = [] {
        std::vector<json::field> taken = level::thing_type_shape().fields;
        const json::name_list wanted{"key",  "locked", "on",        "open", "light",
                                     "look", "scale",  "objective", "note"};
        std::erase_if(taken,
                      [&](const json::field& each) { return std::ranges::count(wanted, each.name) == 0; });
        return taken;
    }();
    if (object.degrees != 0) {
        thing.set("facing", object.degrees);
    }
    copy_fields(object, fields, thing, misfits);
    if (thing["type"] == "key" && thing.find("key") == nullptr) {
        thing.set("key", object.name.empty() ? "key" : object.name);
    }
}

void add_allegiance(const tiled_object& object, json::value& actor, json::value& factions,
                    std::set<std::string>& misfits) {
    static const std::vector<json::field> fields{{"faction", json::shapes::string()}};
    copy_fields(object, fields, actor, misfits);
    if (const json::array keys = names_in_property(object.properties["carries"]); !keys.empty()) {
        actor.set("carries", keys);
    }
    if (actor.find("faction") == nullptr) {
        return;
    }
    const std::string own = actor["faction"].string();
    add_faction_named(factions, own);
    json::array enemies = factions[own]["enemies"].items();
    for (const json::value& each : names_in_property(object.properties["enemies"])) {
        if (each.string() != own && std::ranges::count(enemies, each) == 0) {
            add_faction_named(factions, each.string());
            enemies.push_back(each);
            factions.edit(own).set("enemies", enemies);
        }
    }
}

} // namespace vigil::importer
