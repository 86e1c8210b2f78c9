#include "game/testing/scenario/read_clause.hpp"

#include "game/level/angles.hpp"
#include "game/match/event_log.hpp"
#include "game/npc/tree_set.hpp"
#include "game/testing/scenario/flaws.hpp"
#include "game/testing/scenario/shapes.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace vigil::testing {
namespace {

using world::actor_id;

field_pattern read_text_pattern(const json::reader& written, const match::event_declaration& event,
                                const level::definition& level, clause& what) {
    const json::name_list words = event.words != nullptr ? event.words(level) : json::name_list{};
    const auto unknown = [&](const std::string& text, std::string_view relation) {
        written.warning(json::quote(event.text) + " is never " + std::string(relation) + json::quote(text),
                        json::suggest(text, words));
    };
    if (written.raw().is_object()) {
        written.check_fields({"contains"});
        const std::string part = written.required("contains").string().value_or("");
        if (!words.empty() && std::ranges::none_of(words, [&](std::string_view word) {
                return word.find(part) != word.npos;
            })) {
            unknown(part, "a word that contains ");
        }
        return {.containing = part};
    }
    const std::string text = written.string().value_or("");
    const auto word =
        std::ranges::find_if(words, [&](std::string_view each) { return json::same_name(each, text); });
    if (word != words.end() && std::ranges::find(words, text) == words.end()) {
        what.remarks.push_back(json::quote(text) + " was read as " + json::quote(*word) + "; " +
                               json::suggest(text, words));
        return {.equal = std::string(*word)};
    }
    if (!words.empty() && word == words.end()) {
        unknown(text, "");
    }
    return {.equal = text};
}

/// The director's NPCs that will belong to a set once they are spawned.
std::vector<const level::npc_placement*> reserves_in(const actor_set& who, const level::definition& level) {
    std::vector<const level::npc_placement*> found;
    for (const level::npc_placement& each : level.reserves) {
        if (who.takes_spawned && (who.names.empty() || std::ranges::count(who.names, each.name) > 0) &&
            who.squad.value_or(each.squad) == each.squad &&
            level.types[who.type.value_or(each.type)].name == level.types[each.type].name &&
            (!who.faction || who.faction == static_cast<std::uint32_t>(each.character.faction))) {
            found.push_back(&each);
        }
    }
    return found;
}

/// A name wins over a type, so that a branch called Patrol is not mixed up with a `patrol` leaf elsewhere.
std::vector<ai::node_id> nodes_called(const ai::tree& tree, std::string_view name) {
    std::vector<ai::node_id> named;
    std::vector<ai::node_id> typed;
    for (ai::node_id node = 0; node < tree.nodes().size(); ++node) {
        if (tree[node].name == name) {
            named.push_back(node);
        } else if (json::same_name(tree[node].type->name, name)) {
            typed.push_back(node);
        }
    }
    return named.empty() ? typed : named;
}

} // namespace

std::optional<json::range> read_range(const json::reader& written, bare_number meaning) {
    if (!written) {
        return std::nullopt;
    }
    json::range range;
    if (!written.raw().is_object()) {
        const double number = written.raw().number();
        range.least = meaning == bare_number::at_most ? range.least : number;
        range.most = meaning == bare_number::at_least ? range.most : number;
        return range;
    }
    range = {written["min"].number().value_or(range.least), written["max"].number().value_or(range.most)};
    if (written.raw().members().empty()) {
        written.error("this range has no ends", R"(give "min", "max" or both)");
    } else if (range.least > range.most) {
        written.error(R"("min" is above "max", so nothing is in this range)");
    }
    return range;
}

const json::name_list& clause_subjects() {
    static const json::name_list subjects{"event",  "node",   "holds",  "when",  "inside", "outside",
                                          "within", "beyond", "facing", "speed", "health"};
    return subjects;
}

clause_reader::clause_reader(const match::content& loaded) : loaded_(loaded), names_{"player"} {
    for (const auto& npc : loaded.level.npcs) {
        names_.push_back(npc.name);
    }
    for (std::size_t index = 0; index < names_.size(); ++index) {
        actors_.emplace(names_[index], world::actor_at(index));
    }
}

actor_set clause_reader::everyone(bool with_player) const {
    actor_set all{.takes_spawned = true};
    for (std::size_t index = with_player ? 0 : 1; index < names_.size(); ++index) {
        all.placed.push_back(world::actor_at(index));
    }
    return all;
}

bool clause_reader::is_newcomer(const json::reader& written) const {
    const std::string& name = written.raw().string();
    return !name.empty() && !actors_.contains(name) &&
           std::ranges::count(loaded_.level.reserves, name, &level::npc_placement::name) > 0;
}

bool clause_reader::is_director(const json::reader& written) const {
    return written.raw() == "director" && !actors_.contains("director") && !is_newcomer(written);
}

std::optional<actor_id> clause_reader::read_actor(const json::reader& written) const {
    const auto name = written.string();
    if (!name) {
        return std::nullopt;
    }
    if (const auto found = actors_.find(*name); found != actors_.end()) {
        return found->second;
    }
    if (is_newcomer(written)) {
        written.error(json::quote(*name) + " is spawned later, and so has no place to measure from",
                      R"(make that NPC the "who")");
    } else if (is_director(written)) {
        written.error("the director is no actor", R"(it can only be a "who" by itself)");
    } else {
        json::name_list known = names_;
        known.emplace_back("director");
        written.unknown("actor", *name, known);
    }
    return std::nullopt;
}

std::optional<actor_set> clause_reader::read_actors(const json::reader& written) const {
    const auto who = written["who"];
    if (!who && !written["squad"] && !written["type"] && !written["faction"]) {
        return std::nullopt;
    }
    const auto listed = who.raw().is_array() ? who.items() : std::vector{who};
    if (listed.size() == 1 && is_director(listed.front()) && !written["squad"] && !written["type"] &&
        !written["faction"]) {
        return actor_set{{director}};
    }
    const std::size_t errors_before = written.problems().error_count();
    std::set<actor_id> named;
    std::vector<std::string> newcomers;
    for (const auto& each : listed) {
        if (is_newcomer(each)) {
            newcomers.push_back(each.raw().string());
        } else if (const auto actor = read_actor(each)) {
            named.insert(*actor);
        }
    }
    actor_set chosen =
        who ? actor_set{{named.begin(), named.end()}, !newcomers.empty(), newcomers} : everyone(false);
    const auto& level = loaded_.level;
    const auto keep = [&](const char* field, const json::name_list& names,
                          auto index) -> std::optional<std::uint32_t> {
        // Names that differ only in case are different squads.
        const auto exact = std::ranges::find(names, written[field].raw().string());
        const auto wanted = written[field].raw().is_string() && exact != names.end()
                                ? std::optional(static_cast<std::size_t>(exact - names.begin()))
                                : written[field].choice(names, field);
        if (!wanted) {
            return std::nullopt;
        }
        std::erase_if(chosen.placed, [&](actor_id actor) {
            return actor == actor_id::player ||
                   names[static_cast<std::size_t>(
                       std::invoke(index, level.npcs[world::index_of(actor) - 1]))] != names[*wanted];
        });
        return static_cast<std::uint32_t>(*wanted);
    };
    json::name_list types;
    for (const auto& type : level.types) {
        types.push_back(type.name);
    }
    chosen.squad = keep("squad", level.squads, &level::npc_placement::squad);
    chosen.type = keep("type", types, &level::npc_placement::type);
    const auto factions = level.factions.names();
    chosen.faction =
        keep("faction", factions, [](const level::npc_placement& npc) { return npc.character.faction; });
    if (chosen.placed.empty() && reserves_in(chosen, level).empty() &&
        written.problems().error_count() == errors_before) {
        written.error(R"(no actor fits this "who", "squad", "type" and "faction")");
    }
    return chosen;
}

std::optional<std::string> clause_reader::read_thing(const json::reader& written) const {
    const level::thing_table& things = loaded_.level.things;
    const auto name = written.string();
    if (const level::thing_id thing = things.find(name.value_or("")); thing != level::thing_id::none) {
        return things.spec_of(thing).name;
    }
    if (name) {
        written.unknown("thing", *name, things.names());
    }
    return std::nullopt;
}

target clause_reader::read_target(const json::reader& written) const {
    const auto& name = written.raw().string();
    if (actors_.contains(name) || name.size() > 4 || (name.size() > 1 && json::nearest_name(name, names_))) {
        return {.actor = read_actor(written).value_or(actor_id::player)};
    }
    return {.point = level::read_position(written, loaded_.level.places).value_or(vec2{})};
}

std::optional<area> clause_reader::read_area(const json::reader& written) const {
    if (!written) {
        return std::nullopt;
    }
    const auto& areas = loaded_.level.areas;
    if (const auto named = std::ranges::find(areas, written.raw().string(), &level::area::name);
        named != areas.end()) {
        return area{level::centre_of(named->first) - vec2{0.5F, 0.5F},
                    level::centre_of(named->last) + vec2{0.5F, 0.5F}};
    }
    const auto& items = written.raw().items();
    const bool has_corners = items.size() == 2 && !items.front().is_number();
    const auto first = level::read_position(has_corners ? written.items()[0] : written, loaded_.level.places);
    const auto second = has_corners ? level::read_position(written.items()[1], loaded_.level.places) : first;
    if (!first || !second) {
        return area{};
    }
    const area read{{std::min(first->x, second->x) - 0.5F, std::min(first->y, second->y) - 0.5F},
                    {std::max(first->x, second->x) + 0.5F, std::max(first->y, second->y) + 0.5F}};
    const auto& map = loaded_.level.map;
    const vec2 far_corner = level::centre_of({map.width() - 1, map.height() - 1});
    if (read.most.x < 0 || read.most.y < 0 || read.least.x > far_corner.x || read.least.y > far_corner.y) {
        written.error("this area is off the map");
    }
    return read;
}

void clause_reader::read_event(const json::reader& written, clause& what) const {
    const auto declared = match::event_declarations();
    const auto found =
        std::find_if(declared.begin(), declared.end(), [&](const match::event_declaration& each) {
            return json::same_name(each.name, written["event"].raw().string());
        });
    if (found == declared.end()) {
        return;
    }
    what.event = found->kind;
    json::name_list fields{found->other, found->amount, found->text, found->thing, found->at};
    std::erase(fields, "");
    if (!written["with"].raw().is_object() || !written["with"].check_fields(fields)) {
        return;
    }
    for (const auto name : fields) {
        const auto field = written["with"][name];
        if (!field) {
            continue;
        }
        auto& patterns = what.with.emplace_back();
        for (const auto& each :
             field.raw().is_array() && name != found->at ? field.items() : std::vector{field}) {
            if (name == found->at) {
                patterns.push_back({.place = read_area(each)});
            } else if (name == found->other) {
                patterns.push_back(is_newcomer(each) ? field_pattern{.newcomer = each.raw().string()}
                                                     : field_pattern{.actor = read_actor(each)});
            } else if (name == found->thing) {
                patterns.push_back({.thing = read_thing(each)});
            } else if (name == found->text) {
                patterns.push_back(read_text_pattern(each, *found, loaded_.level, what));
            } else if (each.raw().is_object() ? each.check_fields({"min", "max"})
                                              : each.number().has_value()) {
                patterns.push_back({.amount = read_range(each, bare_number::exactly)});
            }
        }
        if (field.raw() == json::array{}) {
            field.error("nothing matches an empty list");
        }
    }
}

void clause_reader::read_tree_terms(const json::reader& written, const actor_set& who, clause& what) const {
    const auto node = written["node"].string();
    const auto when = written["when"].string();
    what.has_node = node.has_value();
    what.has_when = when.has_value();
    what.holds = written["holds"].string();
    if ((!node && !when && !what.holds) || (who.placed.empty() && reserves_in(who, loaded_.level).empty())) {
        return;
    }
    std::set<const std::filesystem::path*> trees;
    for (const actor_id actor : who.placed) {
        if (actor == director) {
            trees.insert(&loaded_.level.director.tree);
        } else if (actor != actor_id::player) {
            trees.insert(&loaded_.level.trees[loaded_.level.npcs[world::index_of(actor) - 1].tree]);
        }
    }
    for (const level::npc_placement* reserve : reserves_in(who, loaded_.level)) {
        trees.insert(&loaded_.level.trees[reserve->tree]);
    }
    if (trees.empty()) {
        written.error(R"(the player has no tree for "node", "holds" or "when" to look at)", "name an NPC");
        return;
    }
    // A name is known if any of these NPCs' trees has it.
    std::set<std::string_view> labels;
    std::set<std::string_view> semaphores;
    json::diagnostics refusals;
    bool has_node = false;
    bool compiles = false;
    for (const std::filesystem::path* file : trees) {
        const ai::tree& tree = loaded_.trees->by_file().at(*file);
        auto& terms = what.terms.emplace_back(tree_terms{tree});
        if (node) {
            terms.nodes = nodes_called(tree, *node);
            has_node = has_node || !terms.nodes.empty();
        }
        if (when) {
            terms.when =
                ai::formula::compile(tree, *when, ai::value_type::boolean, written["when"].where(), refusals);
            compiles = compiles || terms.when;
        }
        for (const auto& each : tree.nodes()) {
            labels.insert(each.label());
        }
        for (const auto& each : tree.semaphores()) {
            semaphores.insert(each.name);
        }
    }
    if (node && !has_node) {
        written["node"].unknown("node", *node, labels);
    }
    if (when && (!compiles || !refusals.has_errors())) {
        written.problems().add(refusals);
    }
    if (what.holds && !semaphores.contains(*what.holds)) {
        written["holds"].unknown("semaphore", *what.holds, semaphores);
    }
}

clause clause_reader::read(const json::reader& written, const actor_set& who) const {
    const auto& subjects = clause_subjects();
    if (std::none_of(subjects.begin(), subjects.end(),
                     [&](auto name) { return static_cast<bool>(written[name]); })) {
        written.error("this does not say what should happen",
                      R"(add a field such as "event", "node" or "inside")");
    }
    const auto needs = [&](const char* field, bool present, std::string_view partner) {
        if (written[field] && !present) {
            written[field].error(json::quote(field) + " goes only with " + std::string(partner));
        }
    };
    needs("with", static_cast<bool>(written["event"]), R"("event")");
    needs("result", static_cast<bool>(written["node"]), R"("node")");
    needs("of", written["within"] || written["beyond"], R"("within" or "beyond")");
    if (loaded_.level.npcs.empty() && loaded_.level.reserves.empty() && who.placed.empty()) {
        written.error("this is about NPCs, and the level has none", R"(add "who": "player")");
    }

    clause what{.inside = read_area(written["inside"]),
                .outside = read_area(written["outside"]),
                .within = written["within"].number(),
                .beyond = written["beyond"].number(),
                .speed = read_range(written["speed"], bare_number::exactly),
                .health = read_range(written["health"], bare_number::exactly)};
    read_event(written, what);
    read_tree_terms(written, who, what);
    if (const auto result = written["result"].choice(node_result_names, "result")) {
        what.result = static_cast<node_change_kind>(*result);
    }
    if (written["of"]) {
        what.of = read_target(written["of"]);
    }
    if ((what.within || what.beyond) && who.placed.size() == 1 && who.placed.front() == what.of.actor) {
        written.error("this measures an actor's distance from itself",
                      R"(name another, or a position, with "of")");
    }
    if (const auto facing = written["facing"]; facing.raw().is_number()) {
        what.heading = to_radians(static_cast<float>(std::remainder(facing.raw().number(), 360)));
    } else if (facing) {
        what.facing = read_target(facing);
    }
    if (who.is_director() && (what.needs_body() || written["angle"])) {
        written.error("the director has no body", R"(ask for its "node", "when", "holds" or "event")");
    }
    warn_if_impossible(written, what, who, loaded_.level);
    return what;
}

clause clause_reader::read_nested(const json::reader& written, const actor_set& subjects,
                                  bool inherits) const {
    if (!written.raw().is_object()) {
        return {};
    }
    const bool says_self = written["who"].raw() == "self" && !actors_.contains("self");
    auto named = says_self ? std::nullopt : read_actors(written);
    if (says_self || (!named && inherits)) {
        return read(written, subjects);
    }
    auto who = named ? std::move(*named) : everyone(static_cast<bool>(written["event"]));
    clause what = read(written, who);
    what.who = std::move(who);
    return what;
}

} // namespace vigil::testing
