#pragma once

#include <vigil/json/reader.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace vigil::importer {

/// Custom properties, with those that are inherited. A class is an object, a list an array, an enum the name
/// of its value, and a reference to an object that object's id. Copies share their contents.
class property_set {
public:
    /// By their names in lower case.
    using table = std::map<std::string, json::value, std::less<>>;

    property_set() = default;
    explicit property_set(table own);

    /// Adds the properties of `base`, behind those that are here.
    void inherit(const property_set& base);
    /// In any letter case. Null if there is none.
    json::value operator[](std::string_view name) const;
    /// The nearest first.
    const std::vector<std::shared_ptr<const table>>& sources() const { return sources_; }

private:
    std::vector<std::shared_ptr<const table>> sources_;
};

/// A string, a number or a boolean as text, and else nothing.
std::string text_of(const json::value& property);

/// Tiled 1.9 alone writes "class" where the others write "type".
const std::string& class_of(const json::value& written);

/// The classes and enums of the project that a map is in. A map does not name its project, and holds only the
/// properties that differ from their classes' defaults. The project is sought when it is first needed.
class tiled_project {
public:
    explicit tiled_project(std::filesystem::path map) : map_(std::move(map)) {}

    /// From a `properties` list, or the object that it was before Tiled 1.2.
    property_set read(const json::value& written);
    /// What a class gives to a "tile", an "object" or a "layer".
    property_set defaults(const std::string& class_name, const std::string& use);
    /// Empty unless one was needed and found.
    const std::filesystem::path& file() const { return file_; }

private:
    const json::value& type_named(const std::string& name);
    void load();
    json::value plain_value(const json::value& written, const std::string& type_name);
    json::value class_value(const json::value& written, const json::value& type);

    std::filesystem::path map_;
    std::filesystem::path file_;
    bool sought_ = false;
    std::map<std::string, json::value> types_;
    std::map<std::pair<std::string, std::string>, property_set> defaults_;
};

} // namespace vigil::importer
