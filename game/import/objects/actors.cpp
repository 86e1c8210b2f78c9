#include "game/import/objects/actors.hpp"

#include "game/import/objects/object_fields.hpp"
#include "game/import/objects/routes.hpp"
#include "game/import/objects/things.hpp"
#include "game/import/refusal.hpp"
#include "game/level/definition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace vigil::importer {
namespace {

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

json::array names_in_property(const json::value& property) {
    json::array names;
    for (const json::value& each : items_of(property)) {
        names.emplace_back(text_of(each));
    }
    return names;
}

/// Adds `faction` and `carries` to an NPC or the player, and to `factions` that faction and its `enemies`.
void add_allegiance(const tiled_object& object, json::value& actor, json::value& factions,
                    std::set<std::string>& misfits) {
    copy_faction(object, actor, factions, misfits);
    if (const json::array keys = names_in_property(object.properties["carries"]); !keys.empty()) {
        actor.set("carries", keys);
    }
    if (actor.find("faction") == nullptr) {
        return;
    }
    const std::string own = actor["faction"].string();
    json::array enemies = factions[own]["enemies"].items();
    for (const json::value& each : names_in_property(object.properties["enemies"])) {
        if (each.string() != own && std::ranges::count(enemies, each) == 0) {
            add_faction_named(factions, each.string());
            enemies.push_back(each);
            factions.edit(own).set("enemies", enemies);
        }
    }
}

void require_stand_ins(const options& chosen, const std::vector<npc_object>& npcs, const placing& ground) {
    for (const stand_in& wanted : chosen.stand_ins) {
        if (std::any_of(npcs.begin(), npcs.end(),
                        [&](const npc_object& each) { return called(*each.object, {wanted.called}); })) {
            continue;
        }
        std::set<std::string> known;
        for (const tiled_object* object : ground.objects) {
            known.insert({object->type, object->name});
        }
        known.erase("");
        refuse(ground.map.file, "no object has the class or name " + json::quote(wanted.called),
               json::suggest(wanted.called, known));
    }
}

void place_player(const tiled_object* start, const std::vector<npc_object>& npcs,
                  const std::vector<bool>& painted, placing& ground) {
    auto at = start != nullptr ? ground.settle(ground.position_of(*start)) : std::nullopt;
    const std::string reason =
        at ? "from the object " + json::quote(label_of(*start)) : "in the largest open area";
    ground.used.insert(at ? start : nullptr);
    if (at) {
        add_allegiance(*start, ground.result.player_fields, ground.result.factions, ground.misfits);
    } else {
        std::vector<level::cell> posts;
        posts.reserve(npcs.size());
        for (const npc_object& each : npcs) {
            posts.push_back(ground.position_of(*each.object));
        }
        at = ground.floor.middle_of_largest(painted, posts);
    }
    if (!at) {
        refuse(ground.map.file, "every tile would be a wall",
               "name other layers with --solid, or pass --no-walls");
    }
    ground.result.player = level::centre_of(*at);
    ground.result.report.push_back(fmt::format("Player: at [{}, {}], {}.", at->x, at->y, reason));
}

void add_npc(const npc_object& each, std::set<std::string>& names, placing& ground) {
    const auto at = ground.settle(ground.position_of(*each.object));
    if (!at) {
        ground.used.erase(each.object);
        ground.used.erase(each.route);
        return;
    }
    if (ground.result.npcs.size() == level::max_npcs) {
        refuse(ground.map.file, "the objects are over the limit of 100,000 NPCs");
    }
    const std::string name = ground.unused_name(*each.object, each.type, names);
    json::value written = json::object{{"name", name}, {"type", each.type}, {"at", level::centre_of(*at)}};
    if (each.object->degrees != 0 && !each.object->is_line()) {
        written.set("facing", each.object->degrees);
    }
    copy_fields(*each.object, npc_fields(), written, ground.misfits);
    copy_tint(*each.object, written, ground.misfits);
    add_allegiance(*each.object, written, ground.result.factions, ground.misfits);
    ground.taken.emplace(at->x, at->y);
    if (each.route != nullptr) {
        add_route(written, *each.route, *at, ground);
    }
    ground.result.npcs.push_back(std::move(written));
}

} // namespace

bool is_actor(const tiled_object& object, const options& chosen) {
    return npc_type_of(object, chosen) || claim_to_start(object) > 0 || is_called_route(object);
}

void place_actors(const tiled_map& map, const options& chosen, layout& onto) {
    placing ground(map, onto);
    std::vector<npc_object> npcs;
    const tiled_object* start = nullptr;
    for (const tiled_object* object : ground.objects) {
        if (const auto type = npc_type_of(*object, chosen)) {
            npcs.push_back({object, *type});
            ground.used.insert(object);
        } else if (claim_to_start(*object) > (start != nullptr ? claim_to_start(*start) : 0)) {
            start = object;
        }
    }
    require_stand_ins(chosen, npcs, ground);
    place_player(start, npcs, onto.painted, ground);

    std::deque<tiled_object> joined_routes;
    give_out_routes(npcs, joined_routes, ground);
    std::set<std::string> names{"player"};
    for (const npc_object& each : npcs) {
        add_npc(each, names, ground);
    }
    if (const json::array& placed = onto.result.npcs; !placed.empty()) {
        const auto walkers =
            std::ranges::count_if(placed, [](const json::value& npc) { return npc["patrol"].is_array(); });
        onto.result.report.push_back(
            fmt::format("NPCs: {}, of which {} with a route.", placed.size(), walkers));
    }
    place_things(chosen, ground);
    place_areas(ground);
    ground.report();
}

} // namespace vigil::importer
