#include "game/import/objects/actors.hpp"

#include "game/import/objects/object_fields.hpp"
#include "game/import/objects/open_areas.hpp"
#include "game/import/objects/things.hpp"
#include "game/import/refusal.hpp"
#include "game/import/words.hpp"
#include "game/level/definition.hpp"

#include <vigil/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace vigil::importer {
namespace {

using outline = tiled_object::outline;

/// The properties that an NPC's object passes on to the level. A new one needs only a row here.
const std::vector<json::field>& npc_fields() {
    static const std::vector<json::field> fields{
        {"facing", json::shapes::number({-1e6, 1e6})},
        {"squad", json::shapes::string()},
        {"look", json::shapes::choice(level::look_names)},
        {"scale", json::shapes::number({0.1, 10})},
        {"immovable", json::shapes::boolean()},
        {"takedown_proof", json::shapes::boolean()},
        {"note", json::shapes::string()},
    };
    return fields;
}

json::name_list player_words() {
    return {"player", "player start", "player spawn"};
}

std::optional<std::string_view> npc_type_of(const tiled_object& object, const options& chosen) {
    json::name_list words;
    for (const stand_in& each : chosen.stand_ins) {
        words.emplace_back(each.called);
    }
    if (const auto found = called(object, words)) {
        return chosen.stand_ins[*found].type;
    }
    // The player is the player whatever his name, as a class counts first.
    if (called({.type = object.type}, player_words())) {
        return std::nullopt;
    }
    if (const auto found = called(object, chosen.npc_types)) {
        return chosen.npc_types[*found];
    }
    return called(object, {"npc"}) ? std::optional<std::string_view>("guard") : std::nullopt;
}

/// 2 for the player's own start, 1 for any spawn point, and else 0.
int claim_to_start(const tiled_object& object) {
    return called(object, player_words()) ? 2 : called(object, {"spawn", "spawn point", "start"}) ? 1 : 0;
}

bool is_called_route(const tiled_object& object) {
    return object.is_line() && called(object, {"route", "patrol", "path"});
}

std::string title_of(const tiled_object& object) {
    return !object.type.empty() ? object.type : !object.name.empty() ? object.name : "unnamed";
}

class actor_placer {
public:
    actor_placer(const tiled_map& map, const options& chosen, layout& onto)
        : map_(map), chosen_(chosen), onto_(onto), areas_(onto.result.map) {}

    void place_all() {
        sort_objects();
        require_stand_ins();
        place_player();
        for (npc& each : npcs_) {
            each.route = each.object->is_line() ? each.object : named_route(*each.object);
            used_.insert(each.route);
        }
        give_out_routes();
        std::for_each(npcs_.begin(), npcs_.end(), [&](const npc& each) { add_npc(each); });
        place_things();
        place_areas();
        report();
    }

private:
    struct npc {
        const tiled_object* object;
        std::string_view type;
        const tiled_object* route = nullptr;
    };

    void sort_objects() {
        for (const tiled_layer& layer : map_.layers) {
            for (const tiled_object& object : layer.objects) {
                if (!onto_.walls.contains(&object)) {
                    sort_object(object);
                }
            }
        }
    }

    void sort_object(const tiled_object& object) {
        others_.push_back(&object);
        if (const auto type = npc_type_of(object, chosen_)) {
            npcs_.push_back({&object, *type});
            used_.insert(&object);
        } else if (claim_to_start(object) > (start_ != nullptr ? claim_to_start(*start_) : 0)) {
            start_ = &object;
        }
        by_id_.try_emplace(std::to_string(object.id), &object);
        // A route is often named as the one who walks it.
        const tiled_object*& named = by_name_[object.name];
        named = named == nullptr || (!named->is_line() && object.is_line()) ? &object : named;
    }

    void require_stand_ins() const {
        for (const stand_in& wanted : chosen_.stand_ins) {
            if (std::any_of(npcs_.begin(), npcs_.end(),
                            [&](const npc& each) { return called(*each.object, {wanted.called}); })) {
                continue;
            }
            std::set<std::string> known;
            for (const tiled_object* object : others_) {
                known.insert({object->type, object->name});
            }
            known.erase("");
            refuse(map_.file, "no object has the class or name " + json::quote(wanted.called),
                   json::suggest(wanted.called, known));
        }
    }

    level::cell cell_of(vec2 pixel) const {
        return level::cell_at(vec2{pixel.x / map_.tile_size.x - 0.5F, pixel.y / map_.tile_size.y - 0.5F}) -
               onto_.result.origin;
    }

    static vec2 spot_of(const tiled_object& object) {
        return object.is_line() ? object.points[0] : (object.points[0] + object.points[2]) / 2;
    }

    level::cell position_of(const tiled_object& object) const { return cell_of(spot_of(object)); }

    std::optional<level::cell> settle(level::cell wanted, std::optional<level::cell> from = std::nullopt) {
        const auto found = areas_.nearest(wanted, from);
        moved_ += found && *found != wanted ? 1 : 0;
        return found;
    }

    void place_player() {
        auto at = start_ != nullptr ? settle(position_of(*start_)) : std::nullopt;
        const std::string reason =
            at ? "from the object " + json::quote(title_of(*start_)) : "in the largest open area";
        used_.insert(at ? start_ : nullptr);
        if (at) {
            add_allegiance(*start_, onto_.result.player_fields, onto_.result.factions, misfits_);
        }
        if (!at) {
            std::vector<level::cell> posts;
            posts.reserve(npcs_.size());
            for (const npc& each : npcs_) {
                posts.push_back(position_of(*each.object));
            }
            at = areas_.middle_of_largest(onto_.painted, posts);
        }
        if (!at) {
            refuse(map_.file, "every tile would be a wall",
                   "name other layers with --solid, or pass --no-walls");
        }
        onto_.result.player = level::centre_of(*at);
        onto_.result.report.push_back(fmt::format("Player: at [{}, {}], {}.", at->x, at->y, reason));
    }

    /// A reference to an object is its id, with 0 for none. Text is a name first.
    const tiled_object* object_meant_by(const json::value& property) const {
        const std::string key = text_of(property);
        if (const auto named = by_name_.find(key);
            property.is_string() && !key.empty() && named != by_name_.end()) {
            return named->second;
        }
        const auto found = by_id_.find(key);
        return found != by_id_.end() && key != "0" ? found->second : nullptr;
    }

    /// A property that means a line, or the objects to walk between.
    const tiled_object* named_route(const tiled_object& walker) {
        for (const std::string_view name : {"route", "patrol", "path"}) {
            const json::value property = walker.properties[name];
            const json::array meant = property.is_array() ? property.items() : json::array{property};
            tiled_object joined{.is = outline::polygon};
            for (const json::value& each : meant) {
                const tiled_object* stop = object_meant_by(each);
                if (stop != nullptr && stop->is_line() && meant.size() == 1) {
                    return stop;
                }
                if (stop != nullptr) {
                    joined.points.push_back(spot_of(*stop));
                    used_.insert(stop);
                } else if (!text_of(each).empty() && text_of(each) != "0") {
                    misfits_.emplace(name);
                }
            }
            if (!joined.points.empty()) {
                return &joined_routes_.emplace_back(std::move(joined));
            }
        }
        return nullptr;
    }

    /// Each goes to the nearest NPC with no route that stands by one of its points, or else to a new guard.
    void give_out_routes() {
        std::multimap<std::pair<int, int>, std::size_t> idle;
        for (std::size_t index = 0; index < npcs_.size(); ++index) {
            if (const level::cell at = position_of(*npcs_[index].object); npcs_[index].route == nullptr) {
                idle.emplace(std::pair(at.x, at.y), index);
            }
        }
        for (const tiled_object* line : others_) {
            if ((line->is != outline::polyline && !is_called_route(*line)) || !used_.insert(line).second) {
                continue;
            }
            constexpr int reach = 3;
            auto nearest = idle.end();
            int least = reach * reach + 1;
            for (const vec2 point : line->points) {
                const level::cell at = cell_of(point);
                for (int x = -reach; x <= reach; ++x) {
                    for (int y = -reach; y <= reach; ++y) {
                        const auto found =
                            x * x + y * y < least ? idle.find({at.x + x, at.y + y}) : idle.end();
                        least = found != idle.end() ? x * x + y * y : least;
                        nearest = found != idle.end() ? found : nearest;
                    }
                }
            }
            if (nearest == idle.end()) {
                npcs_.push_back({line, "guard", line});
            } else {
                npcs_[nearest->second].route = line;
                idle.erase(nearest);
            }
        }
    }

    void add_route(json::value& written, const tiled_object& line, level::cell start) {
        json::array stops;
        for (const vec2 point : line.points) {
            const auto at = settle(cell_of(point), start);
            lost_waypoints_ += at ? 0 : 1;
            if (at && (stops.empty() || stops.back() != level::centre_of(*at))) {
                stops.emplace_back(level::centre_of(*at));
            }
        }
        const bool is_closed = stops.size() > 1 && stops.front() == stops.back();
        if (is_closed) {
            stops.pop_back();
        }
        if (!stops.empty()) {
            written.set("patrol", stops);
            ++routes_;
        }
        if (stops.size() > 2 && !is_closed && line.is == outline::polyline) {
            written.set("route", "back_and_forth");
        }
    }

    void add_npc(const npc& each) {
        const auto at = settle(position_of(*each.object));
        if (!at) {
            used_.erase(each.object);
            used_.erase(each.route);
            return;
        }
        if (onto_.result.npcs.size() == level::max_npcs) {
            refuse(map_.file, "the objects are over the limit of 100,000 NPCs");
        }
        const std::string name = unused_name(*each.object, each.type, names_);
        json::value written =
            json::object{{"name", name}, {"type", each.type}, {"at", level::centre_of(*at)}};
        if (each.object->degrees != 0 && !each.object->is_line()) {
            written.set("facing", each.object->degrees);
        }
        copy_fields(*each.object, npc_fields(), written, misfits_);
        add_allegiance(*each.object, written, onto_.result.factions, misfits_);
        taken_.emplace(at->x, at->y);
        if (each.route != nullptr) {
            add_route(written, *each.route, *at);
        }
        onto_.result.npcs.push_back(std::move(written));
    }

    /// A door may be cut into a wall. What the player must reach goes on the player's floor.
    std::optional<level::cell> place_of_thing(const tiled_object& object, std::string_view type) {
        const level::cell wanted = position_of(object);
        const level::cell start = level::cell_at(onto_.result.player);
        const auto at = type == "door"                          ? std::optional(wanted)
                        : type == "exit" || type == "objective" ? settle(wanted, start)
                                                                : settle(wanted);
        const bool fills_its_tile = type == "door" || type == "crate";
        return at && onto_.result.map.contains(*at) &&
                       (!fills_its_tile || (*at != start && taken_.emplace(at->x, at->y).second))
                   ? at
                   : std::nullopt;
    }

    void place_things() {
        json::array& things = onto_.result.things;
        std::vector<const tiled_object*> objects;
        std::map<const tiled_object*, std::string> names;
        std::set<std::string> given;
        for (const tiled_object* object : others_) {
            const auto type = used_.contains(object) ? std::nullopt : thing_type_of(*object, chosen_);
            const auto at = type && things.size() < level::max_listed_things ? place_of_thing(*object, *type)
                                                                             : std::nullopt;
            if (at) {
                const std::string& name = names[object] = unused_name(*object, *type, given);
                things.emplace_back(
                    json::object{{"name", name}, {"type", *type}, {"at", level::centre_of(*at)}});
                add_thing_fields(*object, things.back(), misfits_);
                objects.push_back(object);
                used_.insert(object);
            }
        }
        for (std::size_t index = 0; index < things.size(); ++index) {
            json::array worked;
            for (const json::value& each : items_of(objects[index]->properties["works"])) {
                if (const tiled_object* meant = object_meant_by(each);
                    names.contains(meant) && meant != objects[index]) {
                    worked.emplace_back(names[meant]);
                } else if (text_of(each) != "0") {
                    misfits_.emplace("works");
                }
            }
            if (!worked.empty()) {
                things[index].set("works", worked);
            }
        }
    }

    /// The tiles whose middles are in a box's bounds.
    void place_areas() {
        level::tile_map& tiles = onto_.result.map;
        std::set<std::string> given;
        for (const tiled_object* object : others_) {
            const auto kind = object->is == outline::box ? called({.type = object->type}, {"area", "shadow"})
                                                         : std::nullopt;
            if (!kind || used_.contains(object)) {
                continue;
            }
            const auto [left, right] = std::ranges::minmax(object->points, {}, &vec2::x);
            const auto [top, bottom] = std::ranges::minmax(object->points, {}, &vec2::y);
            const vec2 inset = map_.tile_size * 0.499F;
            level::cell first = cell_of(vec2{left.x, top.y} + inset);
            level::cell last = cell_of(vec2{right.x, bottom.y} - inset);
            first = {std::max(first.x, 0), std::max(first.y, 0)};
            last = {std::min(last.x, tiles.width() - 1), std::min(last.y, tiles.height() - 1)};
            if (first.x > last.x || first.y > last.y) {
                continue;
            }
            used_.insert(object);
            if (*kind == 0) {
                onto_.result.areas.set(unused_name(*object, "area", given),
                                       json::array{level::centre_of(first), level::centre_of(last)});
            }
            for (int y = first.y; y <= last.y && *kind == 1; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    tiles.set({x, y}, tiles.at({x, y}) == level::tile::floor ? level::tile::shadow
                                                                             : tiles.at({x, y}));
                }
            }
        }
    }

    std::string unused_name(const tiled_object& object, std::string_view type, std::set<std::string>& given) {
        const std::string stem = object.name.empty() ? std::string(type) : object.name;
        std::string name = stem;
        while (!given.insert(name).second) {
            name = stem + std::to_string(++repeats_[stem] + 1);
        }
        return name;
    }

    void report() {
        std::vector<std::string>& lines = onto_.result.report;
        if (!onto_.result.npcs.empty()) {
            lines.push_back(
                fmt::format("NPCs: {}, of which {} with a route.", onto_.result.npcs.size(), routes_));
        }
        if (!onto_.result.things.empty()) {
            lines.push_back(fmt::format("Things: {}.", onto_.result.things.size()));
        }
        if (moved_ > 0) {
            lines.push_back(fmt::format("Moved to the nearest floor that can be reached: {}.",
                                        counted(moved_, "position")));
        }
        if (lost_waypoints_ > 0) {
            lines.push_back(
                fmt::format("Left out, as out of reach: {}.", counted(lost_waypoints_, "waypoint")));
        }
        if (!misfits_.empty()) {
            lines.push_back("Left out, as a level cannot take their values: some properties named " +
                            quoted_list(misfits_) + ".");
        }
        std::erase_if(others_, [&](const tiled_object* object) { return used_.contains(object); });
        std::set<std::string> titles;
        for (const tiled_object* object : others_) {
            titles.insert(title_of(*object));
        }
        if (!others_.empty()) {
            lines.push_back(fmt::format("Left out, as no player, NPC or route on floor: {} ({}).",
                                        counted(others_.size(), "object"), quoted_list(titles)));
        }
    }

    const tiled_map& map_;
    const options& chosen_;
    layout& onto_;
    open_areas areas_;
    /// All that are not walls, in the file's order.
    std::vector<const tiled_object*> others_;
    std::set<const tiled_object*> used_;
    const tiled_object* start_ = nullptr;
    std::vector<npc> npcs_;
    std::unordered_map<std::string, const tiled_object*> by_name_;
    std::unordered_map<std::string, const tiled_object*> by_id_;
    /// Those made from lists of objects.
    std::deque<tiled_object> joined_routes_;
    /// The tiles on which an NPC starts, or a door or a crate stands.
    std::set<std::pair<int, int>> taken_;
    std::set<std::string> misfits_;
    std::set<std::string> names_{"player"};
    std::unordered_map<std::string, int> repeats_;
    std::size_t routes_ = 0;
    std::size_t moved_ = 0;
    std::size_t lost_waypoints_ = 0;
};

} // namespace

bool is_actor(const tiled_object& object, const options& chosen) {
    return npc_type_of(object, chosen) || claim_to_start(object) > 0 || is_called_route(object);
}

void place_actors(const tiled_map& map, const options& chosen, layout& onto) {
    actor_placer(map, chosen, onto).place_all();
}

} // namespace vigil::importer
