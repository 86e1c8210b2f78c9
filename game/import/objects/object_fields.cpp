#include "game/import/objects/object_fields.hpp"

#include "game/import/words.hpp"
#include "game/level/reading/parts.hpp"
#include "game/level/text.hpp"

#include <cmath>

namespace vigil::importer {
namespace {

/// Tiled's default type of property is a string, so numbers and booleans often come as text.
std::optional<json::value> fitted(const json::value& property, const json::shape& wanted) {
    json::array readings{property};
    if (const std::string text = text_of(property); !text.empty()) {
        readings.emplace_back(text);
        if (const auto number = level::number_in<double>(text); number && std::isfinite(*number)) {
            readings.emplace_back(*number);
        } else if (is_one_of(text, {"true", "false"})) {
            readings.emplace_back(json::same_name(text, "true"));
        }
    }
    for (const json::value& reading : readings) {
        if (json::diagnostics ignored; json::reader(reading, {}, ignored).check(wanted)) {
            return reading;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::size_t> called(const tiled_object& object, const json::name_list& words) {
    for (const std::string& own : {object.type, text_of(object.properties["type"]), object.name}) {
        std::optional<std::size_t> found;
        likeness best = likeness::none;
        for (std::size_t index = 0; index < words.size(); ++index) {
            if (const likeness like = likeness_of(own, words[index]); like > best) {
                best = like;
                found = index;
            }
        }
        if (found) {
            return found;
        }
    }
    return std::nullopt;
}

json::array items_of(const json::value& property) {
    if (!property.is_string()) {
        return property.is_array()  ? property.items()
               : property.is_null() ? json::array{}
                                    : json::array{property};
    }
    const std::vector<std::string> parts = level::comma_separated(property.string());
    return json::array(parts.begin(), parts.end());
}

void copy_fields(const tiled_object& object, std::span<const json::field> fields, json::value& entry,
                 std::set<std::string>& misfits) {
    for (const json::field& field : fields) {
        const json::value property = object.properties[field.name];
        if (property.is_null() || property == json::value("")) {
            continue;
        }
        if (const auto value = fitted(property, field.shape)) {
            entry.set(field.name, *value);
        } else {
            misfits.insert(field.name);
        }
    }
}

void copy_tint(const tiled_object& object, json::value& entry, std::set<std::string>& misfits) {
    std::string text = text_of(object.properties["tint"]);
    if (text.empty()) {
        return;
    }
    if (text.starts_with('#') && text.size() == std::string_view("#AARRGGBB").size()) {
        text.erase(1, 2);
    }
    const json::value tint(text);
    if (json::diagnostics ignored; level::read_colour(json::reader(tint, {}, ignored))) {
        entry.set("tint", tint);
    } else {
        misfits.emplace("tint");
    }
}

void copy_faction(const tiled_object& object, json::value& entry, json::value& factions,
                  std::set<std::string>& misfits) {
    static const std::vector<json::field> fields{{"faction", json::shapes::string()}};
    copy_fields(object, fields, entry, misfits);
    if (entry.find("faction") != nullptr) {
        add_faction_named(factions, entry["faction"].string());
    }
}

void add_faction_named(json::value& factions, const std::string& name) {
    if (factions.find(name) == nullptr) {
        factions.set(name, json::object{});
    }
}

} // namespace vigil::importer
