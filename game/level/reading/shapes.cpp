#include "game/level/reading/shapes.hpp"

#include "game/level/definition.hpp"

#include <algorithm>

namespace vigil::level {
namespace {

namespace shapes = json::shapes;

constexpr json::range any_heading{-1e6, 1e6};
constexpr json::range any_duration{0, 1e6};

json::shape stats_shape(const stats& defaults) {
    std::vector<json::field> fields;
    fields.reserve(stat_declarations.size());
    for (const stat_declaration& stat : stat_declarations) {
        fields.push_back({std::string(stat.name), shapes::number({stat.least, stat.most}),
                          std::string(stat.description) + " (" + std::string(stat.unit) + ")",
                          defaults.*stat.member});
    }
    return shapes::record(std::move(fields), "stat");
}

json::shape map_shape() {
    std::string symbols;
    std::string legend = "A row of tiles. A letter is floor and names a place.";
    for (const tile_declaration& each : tile_declarations) {
        symbols += each.symbol;
        legend += std::string("\n'") + each.symbol + "' " + std::string(each.name);
    }
    json::shape row = shapes::string();
    row.extra_schema = json::object{
        {"description", legend}, {"pattern", "^[A-Za-z" + symbols + "]*$"}, {"maxLength", max_map_side}};
    json::shape rows = shapes::list(std::move(row));
    rows.extra_schema = json::object{{"minItems", 1}, {"maxItems", max_map_side}};
    return rows;
}

json::field facing_field() {
    return {"facing", shapes::number(any_heading), "Degrees: 0 is right, 90 is down.", 0};
}

json::field blackboard_field() {
    return {"blackboard", shapes::dictionary(shapes::any()),
            "Starting values for keys of the tree's blackboard."};
}

json::field tree_field() {
    return {"tree", shapes::string(),
            "The name of a shipped behaviour tree, or a path relative to this file."};
}

json::field faction_field(const char* fallback) {
    return {"faction", shapes::string(),
            "Whose side it is on: `guards`, `player` or one of the level's `factions`.", fallback};
}

json::shape colour_shape() {
    return shapes::either({shapes::string(), shapes::list(shapes::integer({0, 255}))});
}

json::field health_share_field() {
    return {"health_share", shapes::number({0.001, 1}), "The part of its health that it starts with.", 1};
}

json::field carries_field() {
    return {"carries", shapes::list(shapes::string()), "The names of its keys. A body gives them up."};
}

/// Adds the fields that a type and a single thing both have.
std::vector<json::field> with_thing_fields(std::vector<json::field> fields) {
    std::vector<json::field> amounts;
    amounts.reserve(gift_fields.size() + item_declarations.size());
    for (const item_declaration& each : item_declarations) {
        amounts.push_back({std::string(each.plural), shapes::integer({0, 1e6}), "How many.", 0});
    }
    for (const auto& each : gift_fields) {
        amounts.push_back({std::string(each.first), shapes::integer({0, 1e6}), "How many.", 0});
    }
    fields.insert(
        fields.end(),
        {{"acts_as", shapes::choice(mechanism_names, "mechanism"), "What the world does with it.", "fixture"},
         {"look", shapes::choice(thing_look_names, "look"), "What is drawn.", "table"},
         {"tint", colour_shape(), R"(Its colour: "#4a86e8", "blue" or [74, 134, 232].)"},
         {"scale", shapes::number({0.1, 10}), "How large it is drawn.", 1},
         {"on", shapes::boolean(), "Whether it starts lit, working or there to be taken.", true},
         {"open", shapes::boolean(), "Whether a door starts open.", false},
         {"key", shapes::string(), "The key that its lock needs. A pickup is that key."},
         {"locked", shapes::boolean(), "Whether it starts locked, as it does by default with a key."},
         {"faction", shapes::string(), "The only faction that can use or take it."},
         {"light", shapes::number({0, max_light}), "How many tiles far it lights shadow while it is on.", 0},
         {"objective", shapes::boolean(), "Whether the player must take this pickup to win.", false},
         {"gives", shapes::record(std::move(amounts), "gift"), "What a pickup gives to whoever takes it."}});
    return fields;
}

json::shape thing_shape() {
    json::shape type = shapes::string();
    type.extra_schema = json::object{
        {"examples", json::array{"door", "key", "lamp", "switch", "hiding_place", "bed", "bench", "forge"}}};
    return shapes::record(with_thing_fields({
        {"name", shapes::string(), "Unique among things. Switches, trees and logs use it."},
        {"type", type, "The name of a shipped thing type, or a path relative to this file.", {}, true},
        {"at", position_shape(), "Where it is.", {}, true},
        facing_field(),
        {"works", shapes::either({shapes::string(), shapes::list(shapes::string())}),
         "The things that turn on or off, or open or close, when this is used or taken."},
        {"note", shapes::string(), "Words for whoever reads the file."},
    }));
}

/// Adds the fields that a type and a single NPC both have.
std::vector<json::field> with_character(std::vector<json::field> fields) {
    fields.insert(
        fields.end(),
        {faction_field("guards"),
         carries_field(),
         {"look", shapes::choice(look_names, "look"), "The figure that is drawn.", "guard"},
         {"tint", colour_shape(), R"(The colour of its coat: "#4a86e8", "blue" or [74, 134, 232].)"},
         {"scale", shapes::number({0.1, 10}), "How large it is drawn. Its body keeps its size.", 1},
         health_share_field(),
         {"immovable", shapes::boolean(), "Nobody can push it, and no blow knocks it back.", false},
         {"takedown_proof", shapes::boolean(), "A blow from behind is only a blow.", false}});
    return fields;
}

json::shape faction_shape() {
    return shapes::record({
        {"enemies", shapes::list(shapes::string()), "The factions that it fights. Enmity is mutual."},
        {"note", shapes::string(), "Words for whoever reads the file."},
    });
}

json::shape step_shape() {
    const json::shape input = shapes::record({
        {"move", shapes::point(), "A direction, whose length, up to 1, is the share of full speed."},
        {"aim", shapes::point(), "From the player to the point aimed at."},
        {"gait", shapes::choice(gait_names, "gait"), "How to move.", "walk"},
        {"press", shapes::choice(button_names, "button"), "The button that is held.", "none"},
    });
    return shapes::record(
        {
            {"walk", position_shape(), "Find a path there and walk it."},
            {"run", position_shape(), "Find a path there and run it."},
            {"sneak", position_shape(), "Find a path there and sneak along it."},
            {"wait", shapes::number(any_duration), "Stand for this many seconds."},
            {"crouch", shapes::number(any_duration), "Stay still and low for this many seconds."},
            {"face", position_shape(), "Turn towards there."},
            {"attack", position_shape(), "Strike a blow towards there."},
            {"shoot", position_shape(), "Shoot towards there."},
            {"throw", position_shape(), "Throw a stone there."},
            {"flashbang", position_shape(), "Throw a flashbang there."},
            {"use", position_shape(), "Use the thing or the trader there."},
            {"drag", position_shape(), "Take hold of the body there, which then follows."},
            {"drop", shapes::boolean(), "Let go of the body.", true},
            {"reload", shapes::boolean(), "Reload.", true},
            {"buy", shapes::integer({1, 4}), "Buy this item of a trader's stock."},
            {"input", input, "Hold these controls for `ticks`."},
            {"ticks", shapes::integer({1, 1e9}), "How many sixtieths of a second to hold `input`.", 1},
        },
        "step");
}

json::shape player_shape(bool needs_position) {
    return shapes::record({
        {"at", position_shape(), "Where the player starts.", {}, needs_position},
        facing_field(),
        faction_field("player"),
        carries_field(),
        health_share_field(),
        {"stats", stats_shape(player_stats()), "Changes to the player's stats."},
        {"script", shapes::list(script_step_shape()),
         "Steps that drive the player when no person or bot does."},
        {"note", shapes::string(), "Words for whoever reads the file."},
    });
}

json::shape npc_shape() {
    const json::shape stop = shapes::record({
        {"at", position_shape(), "Where to go.", {}, true},
        {"pause", shapes::number(any_duration), "Seconds to stand there."},
        {"look", shapes::number(any_heading), "The way to face there, in degrees: 0 is right, 90 is down."},
        {"note", shapes::string(), "Words for whoever reads the file."},
    });
    json::shape type = shapes::string();
    type.extra_schema =
        json::object{{"examples", json::array{"guard", "rifleman", "hound", "sentry", "shopkeeper"}}};
    return shapes::record(with_character({
        {"name", shapes::string(), "Unique in the level. Logs, scenarios and the overlay use it."},
        {"type", type, "The name of a shipped NPC type, or a path relative to this file.", "guard"},
        {"at", position_shape(), "Where it starts.", {}, true},
        facing_field(),
        {"squad", shapes::string(), "A squad shares attack permits and roles. NPCs with none share one."},
        {"patrol", shapes::list(shapes::either({position_shape(), stop})),
         "Waypoints to walk. With none it holds its post."},
        {"route", shapes::choice(route_names, "route"), "What it does after the last waypoint.", "loop"},
        tree_field(),
        {"stats", stats_shape({}), "Changes to its type's stats."},
        blackboard_field(),
        {"note", shapes::string(), "Words for whoever reads the file."},
    }));
}

/// With no field required, and some left out.
json::shape loose_npc_shape(const json::name_list& without) {
    json::shape npc = npc_shape();
    std::erase_if(npc.fields,
                  [&](const json::field& each) { return std::ranges::count(without, each.name) > 0; });
    for (json::field& each : npc.fields) {
        each.required = false;
    }
    return npc;
}

} // namespace

const json::shape& position_shape() {
    static const json::shape position = [] {
        json::shape letter = shapes::string();
        letter.extra_schema =
            json::object{{"description", "A letter in the map."}, {"pattern", "^[A-Za-z]$"}};
        json::shape point = shapes::point();
        point.extra_schema = json::object{{"description", "[column, row], from 0 at the top left."}};
        return shapes::either({point, letter});
    }();
    return position;
}

const json::shape& script_step_shape() {
    static const json::shape step = step_shape();
    return step;
}

const json::shape& player_override_shape() {
    static const json::shape player = player_shape(false);
    return player;
}

const json::shape& npc_stats_shape() {
    static const json::shape changes = stats_shape({});
    return changes;
}

const json::shape& reserve_shape() {
    static const json::shape reserve = shapes::either({shapes::string(), loose_npc_shape({})});
    return reserve;
}

const json::shape& npc_overrides_shape() {
    static const json::shape overrides = [] {
        json::shape named = loose_npc_shape({"type"});
        named.fields.front().required = true;
        return shapes::either(
            {shapes::dictionary(loose_npc_shape({"name", "type"})), shapes::list(std::move(named))});
    }();
    return overrides;
}

const json::shape& director_shape() {
    static const json::shape director = shapes::record({
        tree_field(),
        blackboard_field(),
        {"note", shapes::string(), "Words for whoever reads the file."},
    });
    return director;
}

const json::shape& level_shape() {
    static const json::shape level = shapes::file({
        {"name", shapes::string(), "Shown in the menu."},
        {"caption", shapes::string(), "Shown on screen while the level is played."},
        {"map", map_shape(), "The tiles, one string for each row.", {}, true},
        {"player", player_shape(true), "The player's start.", {}, true},
        {"npcs", shapes::list(npc_shape()), "Everyone else."},
        {"things", shapes::list(thing_shape()), "Doors, lamps, beds and the like, besides the map's own."},
        {"areas", shapes::dictionary(shapes::list(position_shape())),
         "Rectangles by name, each as two opposite corners."},
        {"director", director_shape(), "A tree with no body, which runs the level."},
        {"factions", shapes::dictionary(faction_shape()),
         "Sides, by name. `guards` and `player` always exist, and are enemies."},
        {"origin", shapes::point(),
         "Where tile [0, 0] is in the map that this was imported from, for refreshing.", vec2{}},
    });
    return level;
}

const json::shape& npc_type_shape() {
    static const json::shape type = shapes::file(with_character({
        {"extends", shapes::string(), "The type to start from: a shipped one's name, or a relative path."},
        tree_field(),
        {"stats", stats_shape({}), "Changes to the stats of the type that it extends, or to the defaults."},
        blackboard_field(),
    }));
    return type;
}

const json::shape& thing_type_shape() {
    static const json::shape type = shapes::file(with_thing_fields({
        {"extends", shapes::string(), "The type to start from: a shipped one's name, or a relative path."},
    }));
    return type;
}

} // namespace vigil::level
