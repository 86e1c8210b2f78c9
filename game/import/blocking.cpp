#include "game/import/blocking.hpp"

#include "game/import/refusal.hpp"
#include "game/import/words.hpp"
#include "game/level/text.hpp"

#include <algorithm>

namespace vigil::importer {
namespace {

constexpr std::array<std::string_view, 3> marking_properties{"solid", "collides", "collision"};

/// Nothing for a word that could mean either, such as "water".
std::optional<bool> truth_of(const json::value& property) {
    const std::string text = text_of(property);
    if (const auto number = level::number_in<double>(text)) {
        return *number != 0;
    }
    if (is_one_of(text, {"true", "yes", "on", "wall", "solid", "full", "block", "blocked", "blocking"})) {
        return true;
    }
    if (is_one_of(text, {"false", "no", "off", "none", "empty", "floor", "passable", "walkable"})) {
        return false;
    }
    return std::nullopt;
}

bool is_switched_on(const json::value& property) {
    return truth_of(property).value_or(!text_of(property).empty());
}

/// Flags are written with commas between them.
bool has_value(const json::value& property, std::string_view wanted) {
    const std::string flags = ',' + json::lower_case(text_of(property)) + ',';
    return !property.is_null() && flags.find(',' + json::lower_case(wanted) + ',') != flags.npos;
}

/// `wanted` is a class, a property that is on, or `property=value`.
bool answers_to(std::string_view wanted, std::string_view type, const property_set& properties) {
    const std::size_t equals = wanted.find('=');
    return likeness_of(type, wanted) != likeness::none || is_switched_on(properties[wanted]) ||
           (equals != wanted.npos &&
            has_value(properties[wanted.substr(0, equals)], wanted.substr(equals + 1)));
}

bool answers_to(std::string_view wanted, const tiled_object& object) {
    return likeness_of(object.name, wanted) != likeness::none ||
           answers_to(wanted, object.type, object.properties);
}

/// Calls `visit(name, class, properties)` for each layer, each tile that has a say, and each shape.
template <class Visit>
void for_each_candidate(const tiled_map& map, Visit visit) {
    for (const tiled_layer& layer : map.layers) {
        if (layer.holds != tiled_layer::content::image) {
            visit(layer.names.back(), layer.type, layer.properties);
        }
        for (const tiled_object& object : layer.objects) {
            if (object.has_extent()) {
                visit(object.name, object.type, object.properties);
            }
        }
    }
    for (const auto& set : map.tilesets) {
        for (const auto& each : set->tiles) {
            visit(std::string(), each.second.type, each.second.properties);
        }
    }
}

/// All that `--solid` could be given. A property that says neither yes nor no comes with its value.
std::set<std::string> solid_choices(const tiled_map& map) {
    std::set<std::string> choices;
    std::set<const property_set::table*> seen;
    for_each_candidate(map, [&](const std::string& name, const std::string& type, const property_set& own) {
        choices.insert({name, type});
        for (const auto& source : own.sources()) {
            if (!seen.insert(source.get()).second) {
                continue;
            }
            for (const auto& [key, value] : *source) {
                if (is_switched_on(value)) {
                    choices.insert(value.is_string() && !truth_of(value) ? key + '=' + value.string() : key);
                }
            }
        }
    });
    choices.erase("");
    return choices;
}

void require_tilesets(const tiled_map& map, const std::string& why, const std::string& layers) {
    for (const auto& each : map.first_ids) {
        if (!each.second->failure.empty()) {
            refuse(map.file, why + ", and a file that may mark tiles is missing: " + each.second->failure,
                   "put it there, or name the layers that block with --solid: " + layers);
        }
    }
}

} // namespace

std::optional<bool> marked_solid(const property_set& properties) {
    std::optional<bool> solid;
    for (const auto& source : properties.sources()) {
        for (const std::string_view name : marking_properties) {
            // One that a nearer source has too is overridden, whatever that says.
            if (const auto truth = source->contains(name) ? truth_of(properties[name]) : std::nullopt) {
                solid = solid.value_or(false) || *truth;
            }
        }
        if (solid) {
            break;
        }
    }
    return solid;
}

bool sounds_solid(std::string_view name) {
    const json::name_list likely{"wall",     "walls",     "obstacle",   "obstacles", "solid",
                                 "solids",   "collider",  "colliders",  "collide",   "collidable",
                                 "collides", "collision", "block",      "blocks",    "blocked",
                                 "barrier",  "barriers",  "impassable", "fence",     "fences",
                                 "building", "buildings", "static",     "iswall",    "issolid"};
    return mentions(name, likely);
}

blocking_rules::blocking_rules(const tiled_map& map, const options& chosen)
    : map_(map), by_marks_(chosen.solid.empty() && !chosen.no_walls) {
    for (const std::string& wanted : chosen.solid) {
        if (!choose_layers(wanted)) {
            choose_others(wanted);
        }
    }
    for (const tiled_layer& layer : map.layers) {
        if (by_marks_ && layer.marked && layer.holds != tiled_layer::content::image) {
            layers_.insert(&layer);
        }
    }
    by_tile_ = by_marks_ && layers_.empty();
    if (by_tile_) {
        require_tilesets(map, "no layer is marked as blocking", listed_layers());
    }
}

bool blocking_rules::choose_layers(const std::string& wanted) {
    const auto choose = [&](auto matches) {
        bool found = false;
        for (const tiled_layer& layer : map_.layers) {
            if (layer.holds != tiled_layer::content::image &&
                std::any_of(layer.names.begin(), layer.names.end(), matches)) {
                layers_.insert(&layer);
                found = true;
            }
        }
        return found;
    };
    return choose([&](const std::string& name) { return name == wanted; }) ||
           choose([&](const std::string& name) { return json::same_name(name, wanted); });
}

void blocking_rules::choose_others(const std::string& wanted) {
    bool found = false;
    for (const tiled_layer& layer : map_.layers) {
        if (layer.holds != tiled_layer::content::image && answers_to(wanted, layer.type, layer.properties)) {
            layers_.insert(&layer);
            found = true;
        }
        found = found || std::any_of(layer.objects.begin(), layer.objects.end(), [&](const auto& object) {
                    return object.has_extent() && answers_to(wanted, object);
                });
    }
    for (const auto& set : map_.tilesets) {
        found = found || std::any_of(set->tiles.begin(), set->tiles.end(), [&](const auto& each) {
                    return answers_to(wanted, each.second.type, each.second.properties);
                });
    }
    if (!found) {
        const std::string cause = "no layer, shape, class or property is named " + json::quote(wanted);
        const std::set<std::string> choices = solid_choices(map_);
        if (!json::nearest_name(wanted, choices)) {
            require_tilesets(map_, cause, listed_layers());
        }
        refuse(map_.file, cause, json::suggest(wanted, choices));
    }
    names_.push_back(wanted);
}

bool blocking_rules::blocks(const tiled_object& object, const tiled_layer& layer) const {
    if (!by_marks_) {
        return blocks(layer) || std::any_of(names_.begin(), names_.end(), [&](const std::string& name) {
                   return answers_to(name, object);
               });
    }
    if (by_tile_) {
        return marked_solid(object.properties)
            .value_or(object.tile != nullptr && !object.tile->shapes.empty());
    }
    return marked_solid(object.own_properties).value_or(blocks(layer));
}

blocking_rules::cover blocking_rules::cover_of(const tiled_tile& tile) const {
    if (by_tile_) {
        const auto solid = marked_solid(tile.properties);
        return !solid ? cover::shapes : *solid ? cover::cell_and_shapes : cover::nothing;
    }
    const bool is_named = std::any_of(names_.begin(), names_.end(), [&](const std::string& name) {
        return answers_to(name, tile.type, tile.properties);
    });
    return is_named ? cover::cell_and_shapes : cover::nothing;
}

std::string blocking_rules::likely_options() const {
    constexpr int most = 6;
    int count = 0;
    std::string options;
    for (const std::string& choice : solid_choices(map_)) {
        const bool is_heeded = is_one_of(choice, marking_properties) &&
                               std::none_of(map_.layers.begin(), map_.layers.end(),
                                            [&](const auto& layer) { return layer.names.back() == choice; });
        if (!is_heeded && sounds_solid(choice) && count++ < most) {
            const bool is_plain = std::all_of(choice.begin(), choice.end(), [](char letter) {
                return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9') || letter == '_' || letter == '=';
            });
            options +=
                (options.empty() ? "--solid " : " --solid ") + (is_plain ? choice : json::quote(choice));
        }
    }
    return options;
}

std::string blocking_rules::listed_layers() const {
    json::name_list names;
    for (const tiled_layer& layer : map_.layers) {
        if (layer.holds != tiled_layer::content::image) {
            names.emplace_back(layer.names.back());
        }
    }
    return quoted_list(names);
}

} // namespace vigil::importer
