#include "game/import/tiled/tiled_file.hpp"

#include "game/import/refusal.hpp"
#include "game/level/text.hpp"

#include <vigil/json/names.hpp>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

namespace vigil::importer {
namespace {

template <std::size_t Count>
bool is_among(std::string_view name, const std::array<std::string_view, Count>& names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// What is not a number stays a string, for the reader to report.
json::value number_of(std::string_view text) {
    const auto number = level::number_in<double>(text);
    return number && std::isfinite(*number) ? json::value(*number) : json::value(text);
}

json::value attributes_of(pugi::xml_node element) {
    constexpr std::array<std::string_view, 13> numbers{
        "x",        "y",         "width",      "height",  "id",      "gid",      "firstgid",
        "rotation", "tilewidth", "tileheight", "offsetx", "offsety", "tilecount"};
    json::object members;
    for (const pugi::xml_attribute each : element.attributes()) {
        const std::string_view name = each.name();
        members.push_back({each.name(), name == "infinite"        ? json::value(each.as_bool())
                                        : is_among(name, numbers) ? number_of(each.value())
                                                                  : json::value(each.value())});
    }
    return members;
}

json::value points_of(std::string_view text) {
    json::array points;
    while (!(text = content_of(text)).empty()) {
        const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        points.emplace_back(
            json::object{{"x", number_of(pair.substr(0, comma))}, {"y", number_of(pair.substr(comma + 1))}});
        text.remove_prefix(pair.size());
    }
    return points;
}

/// Encoded text, or else one element for each tile.
json::value tiles_of(pugi::xml_node holder, bool encoded) {
    if (encoded) {
        return holder.text().get();
    }
    json::array tiles;
    for (const pugi::xml_node tile : holder.children("tile")) {
        tiles.push_back(number_of(tile.attribute("gid").as_string("0")));
    }
    return tiles;
}

void add_layer_data(json::value& layer, pugi::xml_node data) {
    const bool encoded = !data.attribute("encoding").empty();
    layer.set("encoding", data.attribute("encoding").as_string("csv"));
    layer.set("compression", data.attribute("compression").as_string());
    for (const pugi::xml_node each : data.children("chunk")) {
        json::value chunk = attributes_of(each);
        chunk.set("data", tiles_of(each, encoded));
        layer.edit("chunks").edit_items().push_back(std::move(chunk));
    }
    if (layer.find("chunks") == nullptr) {
        layer.set("data", tiles_of(data, encoded));
    }
}

void check_depth(const std::string& file, std::size_t depth) {
    if (depth >= json::max_depth) {
        refuse({file, ""}, "the XML is nested deeper than the limit of 256 levels");
    }
}

/// A property, or an item of a list.
json::value property_of(pugi::xml_node element, const std::string& file, std::size_t depth) {
    check_depth(file, depth);
    const std::string_view type = element.attribute("type").value();
    // Text of several lines is the element's content, and a file of object types has defaults.
    std::string_view text = element.attribute("value").as_string(element.attribute("default").value());
    text = text.empty() ? element.text().get() : text;
    json::value value = text;
    if (type == "class") {
        json::object members;
        for (const pugi::xml_node member : element.child("properties").children("property")) {
            members.push_back(
                {member.attribute("name").value(), property_of(member, file, depth + 1)["value"]});
        }
        value = std::move(members);
    } else if (type == "list") {
        json::array items;
        for (const pugi::xml_node item : element.children("item")) {
            items.push_back(property_of(item, file, depth + 1));
        }
        value = std::move(items);
    } else if (type == "bool") {
        value = !text.empty() && text != "0" && !json::same_name(text, "false");
    } else if (type == "int" || type == "float" || type == "object") {
        value = number_of(text);
    }
    return json::object{{"name", element.attribute("name").value()},
                        {"propertytype", element.attribute("propertytype").value()},
                        {"value", std::move(value)}};
}

json::value convert(pugi::xml_node element, const std::string& file, std::size_t depth) {
    check_depth(file, depth);
    constexpr std::array<std::string_view, 4> layers{"layer", "objectgroup", "imagelayer", "group"};
    const std::string_view parent = element.name();
    json::value converted = attributes_of(element);
    const auto append = [&](std::string_view list, json::value item) {
        converted.edit(list).edit_items().push_back(std::move(item));
    };
    for (const pugi::xml_node child : element.children()) {
        const std::string_view name = child.name();
        if (name == "properties") {
            for (const pugi::xml_node property : child.children("property")) {
                append("properties", property_of(property, file, depth + 1));
            }
        } else if (name == "property") {
            append("properties", property_of(child, file, depth + 1));
        } else if (name == "data" && parent == "layer") {
            add_layer_data(converted, child);
        } else if (name == "polygon" || name == "polyline") {
            converted.set(name, points_of(child.attribute("points").value()));
        } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
            converted.set(name, true);
        } else if (name == "image") {
            converted.set("imagewidth", child.attribute("width").as_double());
            converted.set("imageheight", child.attribute("height").as_double());
        } else if (name == "tileoffset" || (parent == "tile" && name == "objectgroup") ||
                   (parent == "template" && (name == "tileset" || name == "object"))) {
            converted.set(name, convert(child, file, depth + 1));
        } else if (name == "tileset" || name == "tile" || name == "object" || name == "objecttype") {
            append(std::string(name) + "s", convert(child, file, depth + 1));
        } else if (is_among(name, layers)) {
            json::value layer = convert(child, file, depth + 1);
            layer.set("type", name == "layer" ? "tilelayer" : name);
            append("layers", std::move(layer));
        }
    }
    return converted;
}

} // namespace

json::document parse_tiled_file(std::string_view text, const std::filesystem::path& file) {
    if (!content_of(text).starts_with('<')) {
        json::diagnostics problems;
        auto parsed = json::parse(text, file, problems);
        problems.throw_if_errors();
        return std::move(*parsed);
    }
    pugi::xml_document xml;
    if (const auto result = xml.load_buffer(text.data(), text.size()); !result) {
        const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
        refuse({file.string(), fmt::format("line {}", std::count(before.begin(), before.end(), '\n') + 1)},
               fmt::format("the XML is broken ({})", result.description()));
    }
    json::value root = convert(xml.document_element(), file.string(), 0);
    root.set("type", xml.document_element().name());
    return {file, std::move(root)};
}

} // namespace vigil::importer
