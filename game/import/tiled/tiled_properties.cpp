#include "game/import/tiled/tiled_properties.hpp"

#include "game/import/tiled/tiled_file.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::importer {
namespace {

namespace fs = std::filesystem;

bool lists_folder_of(const json::document& project, const fs::path& map) {
    const json::array& folders = project.root["folders"].items();
    return std::any_of(folders.begin(), folders.end(), [&](const json::value& folder) {
        std::error_code unreachable;
        const fs::path within = map.lexically_relative(
            fs::weakly_canonical(json::beside(project.file, folder.string()), unreachable));
        return !within.empty() && *within.begin() != "..";
    });
}

/// The nearest that lists a folder which holds the map, or else one beside the map.
std::optional<json::document> project_of(const fs::path& map) {
    for (fs::path folder = map.parent_path();; folder = folder.parent_path()) {
        std::optional<json::document> neighbour;
        for (const fs::path& file : json::disk().list(folder)) {
            if (file.extension() != ".tiled-project") {
                continue;
            }
            json::document project = parse_tiled_file(json::disk().read(file), file);
            if (lists_folder_of(project, map)) {
                return project;
            }
            if (!neighbour && folder == map.parent_path()) {
                neighbour = std::move(project);
            }
        }
        if (neighbour || !folder.has_relative_path()) {
            return neighbour;
        }
    }
}

/// An enum may be saved as an index, or as one bit for each of its flags.
json::value enum_value(double number, const json::value& type) {
    const json::array& names = type["values"].items();
    if (!type["valuesAsFlags"].boolean()) {
        const bool is_index = number >= 0 && number < static_cast<double>(names.size());
        return is_index ? names[static_cast<std::size_t>(number)] : json::value(number);
    }
    std::string flags;
    for (std::size_t bit = 0; bit < names.size() && number >= 1; ++bit) {
        if (std::fmod(number, 2) >= 1) {
            flags += (flags.empty() ? "" : ",") + names[bit].string();
        }
        number /= 2;
    }
    return flags;
}

} // namespace

property_set::property_set(table own) {
    if (!own.empty()) {
        sources_.push_back(std::make_shared<const table>(std::move(own)));
    }
}

void property_set::inherit(const property_set& base) {
    sources_.insert(sources_.end(), base.sources_.begin(), base.sources_.end());
}

json::value property_set::operator[](std::string_view name) const {
    const std::string key = json::lower_case(name);
    for (const auto& source : sources_) {
        if (const auto found = source->find(key); found != source->end()) {
            return found->second;
        }
    }
    return {};
}

std::string text_of(const json::value& property) {
    return property.is_number() || property.is_boolean() ? json::to_compact(property) : property.string();
}

const std::string& class_of(const json::value& written) {
    return written["class"].string().empty() ? written["type"].string() : written["class"].string();
}

void tiled_project::load() {
    const auto project = project_of(fs::weakly_canonical(fs::absolute(map_)));
    if (!project) {
        return;
    }
    file_ = project->file;
    for (const json::value& type : project->root["propertyTypes"].items()) {
        types_.try_emplace(type["name"].string(), type);
    }
    // Before Tiled 1.9 the classes of objects and tiles had a file of their own.
    const std::string& older = project->root["objectTypesFile"].string();
    if (const fs::path file = json::beside(file_, older); !older.empty() && json::disk().exists(file)) {
        const json::value root = parse_tiled_file(json::disk().read(file), file).root;
        for (const json::value& type : (root.is_array() ? root : root["objecttypes"]).items()) {
            types_.try_emplace(type["name"].string(), json::object{{"members", type["properties"]},
                                                                   {"useAs", json::array{"object", "tile"}}});
        }
    }
}

const json::value& tiled_project::type_named(const std::string& name) {
    static const json::value none;
    if (name.empty()) {
        return none;
    }
    if (!sought_) {
        sought_ = true;
        load();
    }
    const auto found = types_.find(name);
    return found == types_.end() ? none : found->second;
}

json::value tiled_project::class_value(const json::value& written, const json::value& type) {
    json::value whole = written.members();
    for (const json::value& member : type["members"].items()) {
        const std::string& name = member["name"].string();
        const json::value* own = written.find(name);
        const json::value& chosen = own != nullptr ? *own : member["value"];
        // Following only what was written ends a class that holds itself.
        const bool is_nested_default = own == nullptr && (chosen.is_object() || chosen.is_array());
        whole.set(name, is_nested_default ? chosen : plain_value(chosen, member["propertytype"].string()));
    }
    return whole;
}

json::value tiled_project::plain_value(const json::value& written, const std::string& type_name) {
    if (written.is_array()) {
        json::array items;
        for (const json::value& item : written.items()) {
            items.push_back(item.is_object() ? plain_value(item["value"], item["propertytype"].string())
                                             : item);
        }
        return items;
    }
    if (written.is_object()) {
        return class_value(written, type_named(type_name));
    }
    return written.is_number() ? enum_value(written.number(), type_named(type_name)) : written;
}

property_set tiled_project::read(const json::value& written) {
    property_set::table own;
    for (const json::value& each : written.items()) {
        own[json::lower_case(each["name"].string())] =
            plain_value(each["value"], each["propertytype"].string());
    }
    for (const json::member& each : written.members()) {
        own[json::lower_case(each.key)] = each.value;
    }
    return property_set(std::move(own));
}

property_set tiled_project::defaults(const std::string& class_name, const std::string& use) {
    const auto [known, is_new] = defaults_.try_emplace({class_name, use});
    if (is_new) {
        const json::value& type = type_named(class_name);
        const json::array& uses = type["useAs"].items();
        if (std::find(uses.begin(), uses.end(), json::value(use)) != uses.end()) {
            known->second = read(type["members"]);
        }
    }
    return known->second;
}

} // namespace vigil::importer
