#include "game/testing/scenario/flaws.hpp"

#include "game/match/event_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace vigil::testing {
namespace {

using world::actor_id;

/// Whether `passes` is true of the square of any tile that can be stood on.
template <class Test>
bool any_floor(const level::tile_map& map, Test passes) {
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const vec2 centre = level::centre_of({x, y});
            // Nobody's centre comes to the very edge of a wall.
            constexpr vec2 half{0.49F, 0.49F};
            if (level::is_walkable(map.at({x, y})) && passes(area{centre - half, centre + half})) {
                return true;
            }
        }
    }
    return false;
}

bool overlap(const area& a, const area& b) {
    return a.least.x <= b.most.x && b.least.x <= a.most.x && a.least.y <= b.most.y && b.least.y <= a.most.y;
}

bool encloses(const area& outer, const area& inner) {
    return outer.contains(inner.least) && outer.contains(inner.most);
}

/// How near to a clause's `of`, and how far from it, an actor on a tile can be.
json::range distances(const clause& what, const area& tile, const level::tile_map& map) {
    const area from =
        what.of.actor == actor_id::nobody
            ? area{what.of.point, what.of.point}
            : area{{-0.5F, -0.5F}, level::centre_of({map.width(), map.height()}) - vec2{0.5F, 0.5F}};
    return {what.of.actor == actor_id::nobody ? tile.distance_to(what.of.point) : 0,
            length({std::max(tile.most.x - from.least.x, from.most.x - tile.least.x),
                    std::max(tile.most.y - from.least.y, from.most.y - tile.least.y)})};
}

bool can_be_met_on(const clause& what, const area& tile, const level::tile_map& map) {
    const json::range gap = distances(what, tile, map);
    return (!what.inside || overlap(*what.inside, tile)) &&
           (!what.outside || !encloses(*what.outside, tile)) && (!what.within || gap.least <= *what.within) &&
           (!what.beyond || gap.most > *what.beyond);
}

bool can_be_missed_on(const clause& what, const area& tile, const level::tile_map& map) {
    const json::range gap = distances(what, tile, map);
    return (what.inside && !encloses(*what.inside, tile)) || (what.outside && overlap(*what.outside, tile)) ||
           (what.within && gap.most > *what.within) || (what.beyond && gap.least <= *what.beyond);
}

bool takes_any_amount(const std::optional<json::range>& range) {
    return !range || (range->least <= 0 && range->most >= json::range{}.most);
}

/// Whether its `when` is the same whatever happens, in every tree.
bool when_is_always(const clause& what, bool truth) {
    return !what.terms.empty() && std::ranges::all_of(what.terms, [&](const tree_terms& each) {
        return each.when && each.when->constant() == ai::value(truth);
    });
}

/// The events that have no `who` in the log only when the director brings them about.
bool director_can_cause(world::event_kind event) {
    using enum world::event_kind;
    return std::ranges::count(std::array{goal, caption, signal, checkpoint, log, alarm, noise, door_opened,
                                         switched, locked, unlocked, smashed},
                              event) > 0;
}

/// What the level would need for such an event, and lacks. Trees are what is under test, so this goes by
/// what any tree could do.
std::string_view lacked_for(world::event_kind event, const level::definition& level) {
    using enum world::event_kind;
    const auto lacks = [&](level::mechanism needed, std::string_view noun) {
        return level.things.that(needed).empty() ? noun : "";
    };
    switch (event) {
    case door_opened:
    case door_closed:
        return lacks(level::mechanism::door, "door");
    case alarm:
        return level.director.is_own ? "" : lacks(level::mechanism::alarm, "alarm panel");
    case alarm_disabled:
        return lacks(level::mechanism::alarm, "alarm panel");
    case smashed:
        return lacks(level::mechanism::crate, "crate");
    case hid:
    case came_out:
    case stowed:
        return lacks(level::mechanism::hiding_place, "hiding place");
    case used:
    case switched:
    case tried_lock:
        return level.things.placed.empty() ? "things" : "";
    case locked:
    case unlocked:
    case spawned:
    case goal:
    case caption:
    case signal:
        return level.director.is_own ? "" : "director of its own";
    default:
        return "";
    }
}

std::string_view lacked_for(const expectation& expected, const level::definition& level) {
    if (expected.outcome == world::outcome::won && !level.director.is_own &&
        level.things.that(level::mechanism::exit).empty()) {
        return "exit";
    }
    for (const clause& step : expected.steps) {
        if (const std::string_view lacked = step.event ? lacked_for(*step.event, level) : "";
            !lacked.empty()) {
            return lacked;
        }
    }
    return "";
}

void warn_of_wrong_party(const json::reader& written, const clause& what, const actor_set& who) {
    const match::event_declaration& event = match::declaration_of(*what.event);
    if (who.is_director() && !director_can_cause(event.kind)) {
        written.warning(fmt::format(R"(the "who" of a "{}" event is never the director)", event.name),
                        R"(leave "who" out, or ask for the director's "node")");
    }
    const auto cannot = [&](actor_id actor) {
        return actor != director && !match::admits(event.who_is, actor);
    };
    const auto role = [](match::party allowed) {
        return allowed == match::party::npc ? "an NPC, never the player" : "the player, never an NPC";
    };
    if (written["who"] && written["never"]
            ? std::ranges::any_of(who.placed, cannot)
            : std::ranges::all_of(who.placed, cannot) &&
                  !(who.takes_spawned && event.who_is != match::party::player)) {
        const bool is_other = !event.other.empty() && event.other_is != event.who_is;
        const auto meant = event.who_is == match::party::npc ? "player" : "NAME";
        written.warning(fmt::format(R"(the "who" of a "{}" event is {})", event.name, role(event.who_is)),
                        is_other ? fmt::format(R"(for the one it is done to, write "with": {{"{}": "{}"}})",
                                               event.other, meant)
                        : event.who_is == match::party::npc
                            ? R"(name the NPC who does it, or leave "who" out for any)"
                            : R"(write "who": "player", or leave it out)");
    }
    for (const auto& patterns : what.with) {
        for (const field_pattern& pattern : patterns) {
            if (pattern.actor && !match::admits(event.other_is, *pattern.actor)) {
                written.warning(fmt::format(R"(the "{}" of a "{}" event is {})", event.other, event.name,
                                            role(event.other_is)));
            }
            // One can be blinded by one's own flashbang.
            if (pattern.actor && who.placed == std::vector{*pattern.actor} && !who.takes_spawned &&
                event.kind != world::event_kind::blinded) {
                written.warning(fmt::format(R"(the "{}" of a "{}" event is never its own "who")", event.other,
                                            event.name));
            }
            if (pattern.amount && pattern.amount->most < 0) {
                written.warning(fmt::format(R"("{}" is never below 0)", event.amount));
            }
        }
    }
}

/// Every string that could end up in a line or a log message, and those of them that are whole lines.
struct known_texts {
    void add(const json::value& written, bool is_line = false) {
        if (written.is_string()) {
            all.insert(written.string());
            if (is_line && written.string().find('{') == std::string::npos) {
                lines.insert(written.string());
            }
        }
        for (const json::value& item : written.items()) {
            add(item, is_line);
        }
        for (const auto& [key, member] : written.members()) {
            if (std::ranges::none_of(
                    std::array{"note", "name", "type", "expect"},
                    [&field = key](const char* each) { return json::same_name(each, field); })) {
                add(member, json::same_name(key, "text") || json::same_name(key, "message") ||
                                json::same_name(key, "signal"));
            }
        }
    }

    /// The line, or the piece of one, that was probably meant by a text that no file has.
    std::optional<std::string_view> meant_by(const std::string& text, bool is_whole) const {
        const auto holds_it = [&](const std::string& each) { return each.find(text) != std::string::npos; };
        if (is_whole ? all.contains(text) : std::ranges::any_of(all, holds_it)) {
            return std::nullopt;
        }
        json::name_list candidates;
        for (const std::string_view line : lines) {
            for (std::size_t start = 0; start < (is_whole ? 1 : line.size());
                 start = std::min(line.find(' ', start), line.size()) + 1) {
                const std::size_t end = is_whole ? line.npos : line.find(' ', start + text.size() - 1);
                candidates.push_back(line.substr(start, end - start));
            }
        }
        // A short piece is in many texts by chance.
        std::erase_if(candidates, [&](std::string_view each) { return each.size() * 3 < text.size() * 2; });
        return json::nearest_name(text, candidates);
    }

    std::set<std::string> all;
    std::set<std::string> lines;
};

/// Trees can put lines together as they run, so only a near miss is sure to be a mistake.
void warn_of_misspelt_lines(const json::reader& written, const clause& what, const match::content& loaded) {
    if (!what.event || what.with.empty() || match::declaration_of(*what.event).words != nullptr) {
        return;
    }
    known_texts known;
    for (const auto& [file, text] : loaded.files) {
        known.add(json::parse_or_throw(text));
    }
    for (const auto& patterns : what.with) {
        for (const field_pattern& pattern : patterns) {
            const auto& text = pattern.equal ? pattern.equal : pattern.containing;
            if (const auto meant = text ? known.meant_by(*text, pattern.equal.has_value()) : std::nullopt) {
                written.warning("no tree has the text " + json::quote(*text),
                                "did you mean " + json::quote(*meant) + "?");
            }
        }
    }
}

bool is_always_true(const clause& what, const level::tile_map& map) {
    // An event with a node, or a node alone, must be there; a node with conditions only sets them off.
    const bool needs_node = what.has_node && (what.event || !what.has_conditions());
    return !needs_node && !what.holds && !what.heading && !what.facing &&
           (!what.has_when || when_is_always(what, true)) && takes_any_amount(what.speed) &&
           takes_any_amount(what.health) &&
           !any_floor(map, [&](const area& tile) { return can_be_missed_on(what, tile, map); });
}

} // namespace

void warn_if_impossible(const json::reader& written, const clause& what, const actor_set& who,
                        const level::definition& level) {
    const auto impossible = [&](std::string_view cause) {
        written.warning("no match can make this true: " + std::string(cause));
    };
    if (what.event) {
        warn_of_wrong_party(written, what, who);
    }
    if (what.within && what.beyond && *what.within <= *what.beyond) {
        impossible(R"("within" is no more than "beyond")");
    } else if (!any_floor(level.map,
                          [&](const area& tile) { return can_be_met_on(what, tile, level.map); })) {
        impossible("the map has no such place to stand");
    }
    if (what.facing && who.placed == std::vector{what.facing->actor}) {
        impossible("nobody faces himself");
    }
    if (what.health && what.health->most <= 0 && !what.event) {
        written.warning("the dead are left out, so health is never 0", R"(write "event": "death")");
    }
    if (what.has_when && when_is_always(what, false)) {
        impossible(R"(its "when" is always false)");
    }
}

void warn_if_unbreakable(const json::reader& written, const expectation& expected,
                         const match::content& loaded, world::tick length) {
    const auto unbreakable = [&](std::string_view cause, const std::string& fix = {}) {
        written.warning("no match could break this: " + std::string(cause), fix);
    };
    if (expected.rate && expected.rate->least <= 0 && expected.rate->most >= 1) {
        unbreakable(R"(every share of seeds is in its "rate")",
                    R"(a plain number means "at least"; for "at most", write {"max": N})");
    }
    if (expected.count && takes_any_amount(expected.count) &&
        !(expected.apart || expected.lasting || expected.at_once || expected.distinct || expected.angle)) {
        unbreakable(R"(every number is in its "count")", R"(raise "min", or give a "max")");
    }
    if (expected.outcome == world::outcome::playing && expected.passes_on_nothing() && expected.by < length) {
        unbreakable("a match times out only at the scenario's end");
    }
    if (expected.always && is_always_true(expected.steps.front(), loaded.level.map)) {
        unbreakable("it is true of everyone, anywhere on the map");
    }
    if (expected.passes_on_nothing()) {
        // Anywhere else such an event makes the expectation stricter, or fails it as it is played.
        if (const std::string_view lacked = lacked_for(expected, loaded.level); !lacked.empty()) {
            unbreakable("the level has no " + std::string(lacked), "give it what is missing, or remove this");
        }
        for (const clause& step : expected.steps) {
            warn_of_misspelt_lines(written, step, loaded);
        }
    }
    if (expected.until) {
        warn_of_misspelt_lines(written, *expected.until, loaded);
    }
}

} // namespace vigil::testing
