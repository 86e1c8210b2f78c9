#include "game/testing/scenario/shapes.hpp"

#include "game/level/reading/shapes.hpp"
#include "game/match/event_log.hpp"

namespace vigil::testing {
namespace {

namespace shapes = json::shapes;

constexpr json::range not_negative{.least = 0};

json::shape range_shape(json::range allowed = not_negative) {
    return shapes::either({shapes::number(allowed),
                           shapes::record({{"min", shapes::number(allowed), "The least that passes."},
                                           {"max", shapes::number(allowed), "The most that passes."}})});
}

json::shape area_shape() {
    return shapes::either({shapes::string(), shapes::list(shapes::any())});
}

json::shape event_name_shape() {
    json::name_list names;
    for (const auto& each : match::event_declarations()) {
        names.push_back(each.name);
    }
    return shapes::choice(names, "event");
}

std::vector<json::field> clause_fields() {
    return {
        {"note", shapes::string(), "What this is for."},
        {"who", shapes::either({shapes::string(), shapes::list(shapes::string())}),
         "An NPC's name, \"player\", \"director\", or a list of names, of which any will do."},
        {"squad", shapes::string(), "Only the NPCs of this squad."},
        {"type", shapes::string(), "Only the NPCs of this type."},
        {"faction", shapes::string(), "Only the NPCs of this faction."},
        {"event", event_name_shape(), "The event log has this event."},
        {"with", shapes::dictionary(shapes::any()),
         "What the event's fields must be: a value, a range, {\"contains\": text}, or a list of those."},
        {"node", shapes::string(), "A node of this name or type is running or succeeds."},
        {"result", shapes::choice(node_result_names, "result"), "The node ends this way."},
        {"holds", shapes::string(), "The NPC holds a permit of this semaphore."},
        {"when", shapes::string(), "An expression over the NPC's blackboard and facts is true."},
        {"inside", area_shape(), "The actor is on this tile, or between these two corners."},
        {"outside", area_shape(), "The actor is not on this tile, or not between these two corners."},
        {"within", shapes::number(not_negative), "The actor is at most this many tiles from `of`."},
        {"beyond", shapes::number(not_negative), "The actor is more than this many tiles from `of`."},
        {"of", level::position_shape(), "The actor or position that distances are taken from.", "player"},
        {"facing", shapes::either({shapes::number(), shapes::string(), shapes::point()}),
         "The actor faces this heading in degrees, this actor or this position."},
        {"speed", range_shape(), "The actor's speed, in tiles a second."},
        {"health", range_shape(), "The actor's health."},
    };
}

json::shape expectation_shape() {
    const json::shape clause = shapes::record(clause_fields());
    const json::shape seconds = shapes::number({0, longest_scenario_seconds});
    auto fields = clause_fields();
    fields.insert(
        fields.end(),
        {
            {"order", shapes::list(clause), "These steps come one after another."},
            {"outcome", shapes::choice(match::outcome_names, "outcome"), "The match ends this way."},
            {"check", shapes::choice(standing_check_names, "check"), "This standing check holds."},
            {"each", shapes::boolean(), "Judge every NPC alone; all must pass.", false},
            {"after", seconds, "Only the time from this many seconds on counts."},
            {"by", seconds, "Only the time up to this many seconds counts."},
            {"at", seconds, "Only this moment counts."},
            {"since", clause, "Times count from when this first happens."},
            {"until", clause, "Nothing counts from when this first happens."},
            {"while", clause, "Only the ticks on which this is true count."},
            {"never", shapes::boolean(), "It must not happen.", false},
            {"always", shapes::boolean(), "It must be true on every tick.", false},
            {"count", range_shape(), "How many times it happens. A number means exactly."},
            {"apart", range_shape(), "The seconds between one time and the next. A number means at least."},
            {"for", range_shape(), "Its longest unbroken stretch in seconds. A number means at least."},
            {"at_once", range_shape(), "The most actors doing it on one tick. A number means at most."},
            {"distinct", range_shape(), "How many actors ever do it. A number means at least."},
            {"angle", range_shape({0, 180}),
             "The widest angle between two NPCs doing it, seen from the player. A number means at least."},
            {"rate", range_shape({0, 1}), "The share of seeds that pass. A number means at least."},
        });
    return shapes::record(std::move(fields));
}

} // namespace

const json::shape& scenario_shape() {
    static const json::shape shape = shapes::file({
        {"level",
         shapes::any(json::schema_of(shapes::either({shapes::string(), level::level_shape()}))),
         "A path relative to this file, a shipped level's name, or a level written in place.",
         {},
         true},
        {"seconds", shapes::number({0.01, longest_scenario_seconds}), "How long to play.", 30},
        {"player", level::player_override_shape(), "Overrides the level's player, field by field."},
        {"npcs", level::npc_overrides_shape(), "Overrides the level's NPCs, by their names."},
        {"director", level::director_shape(), "Overrides the level's director."},
        {"bot", shapes::boolean(), "A behaviour tree plays the player.", false},
        {"seed", shapes::either({shapes::integer({0, largest_plain_seed}), shapes::string()}),
         "The first seed. One of more than 15 digits goes in quotes.", 1},
        {"seeds", shapes::integer({1, most_seeds}), "How many seeds to run: 1, or 20 if there is a rate."},
        {"ignore", shapes::list(shapes::choice(standing_check_names, "check")),
         "Standing checks to leave out."},
        {"expect", shapes::list(expectation_shape()), "What should happen.", {}, true},
        {"folder", shapes::string(),
         "The other paths in this file start from this folder, and not from the file's own."},
        {"files", shapes::dictionary(shapes::any()),
         "Levels, types and trees to use in place of those on disk, by path."},
    });
    return shape;
}

} // namespace vigil::testing
