#include "game/level/reading/parts.hpp"
#include "game/level/reading/shapes.hpp"

#include <vigil/json/write.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace vigil::level {
namespace {

waypoint read_waypoint(const json::reader& written, const std::vector<place>& places) {
    const bool is_detailed = written.raw().is_object();
    const bool is_position = written.raw().is_array() || written.raw().is_string();
    if (!is_detailed && !is_position) {
        return {nowhere};
    }
    return {read_position(is_detailed ? written["at"] : written, places).value_or(nowhere),
            checked_number(written["pause"]), read_heading(written["look"])};
}

/// Gives each different item one index in a list.
template <class Item>
std::uint32_t index_among(std::vector<Item>& items, std::map<Item, std::uint32_t>& indices,
                          const Item& item) {
    const auto [entry, is_new] = indices.try_emplace(item, static_cast<std::uint32_t>(items.size()));
    if (is_new) {
        items.push_back(item);
    }
    return entry->second;
}

class npc_reader {
public:
    npc_reader(definition& level, const sources& from) : level_(level), from_(from) {
        for (const std::string& squad : level.squads) {
            squads_.emplace(squad, static_cast<std::uint32_t>(squads_.size()));
        }
        for (const std::filesystem::path& tree : level.trees) {
            trees_.emplace(tree, static_cast<std::uint32_t>(trees_.size()));
        }
    }

    /// `written` is a type's name, or an object.
    npc_placement read(const json::reader& written) {
        npc_placement npc{.name = written.raw()["name"].string(), .at = nowhere};
        npc.type = read_type(written.raw().is_string() ? written : written["type"]);
        const npc_type& type = level_.types[npc.type];
        npc.stats = type.stats;
        npc.character = type.character;
        if (!written["tree"]) {
            npc.tree = index_among(level_.trees, trees_, type.tree);
        }
        if (!written["squad"]) {
            npc.squad = index_among(level_.squads, squads_, std::string());
        }
        apply(written, npc);
        return npc;
    }

    /// Only the fields that are there.
    void apply(const json::reader& written, npc_placement& npc) {
        if (const json::reader tree = written["tree"]) {
            npc.tree = index_among(level_.trees, trees_, read_tree(tree));
        }
        if (const json::reader squad = written["squad"]) {
            if (!squads_.contains(squad.raw().string())) {
                squad_spellings_.check(squad.raw().string(), squad);
            }
            npc.squad = index_among(level_.squads, squads_, squad.raw().string());
        }
        if (const json::reader at = written["at"]) {
            npc.at = read_position(at, level_.places).value_or(nowhere);
        }
        npc.facing = read_heading(written["facing"]).value_or(npc.facing);
        if (const json::reader patrol = written["patrol"]) {
            npc.patrol.clear();
            for (const json::reader& stop : patrol.items()) {
                npc.patrol.push_back(read_waypoint(stop, level_.places));
            }
        }
        if (const auto route = written["route"].choice(route_names, "route")) {
            npc.route = static_cast<route_kind>(*route);
        }
        if (written["route"] && !written["patrol"] && npc.patrol.empty()) {
            written["route"].warning(R"("route" has no effect without "patrol")", "list the waypoints there");
        }
        apply_stats(written["stats"], npc.stats);
        apply_blackboard(written["blackboard"], npc.blackboard);
        npc.character.faction =
            read_faction(written["faction"], level_.factions).value_or(npc.character.faction);
        apply_character(written, npc.character);
        if (const json::reader carries = written["carries"]) {
            add_keys(level_.things, npc.character, carries.where(), written.problems());
        }
    }

    void add(const json::reader& written) {
        check_name(written["name"]);
        npc_placement npc = read(written.raw().is_object() ? written : written["type"]);
        level_.npcs.push_back(std::move(npc));
    }

    /// Once all are read, so that no name in the file is taken.
    void name_the_rest() {
        std::unordered_map<std::string, int> counts;
        for (npc_placement& npc : level_.npcs) {
            const std::string& type = level_.types[npc.type].name;
            while (npc.name.empty()) {
                std::string name = type + std::to_string(++counts[type]);
                if (names_.try_emplace(name).second) {
                    npc.name = std::move(name);
                }
            }
        }
    }

private:
    void check_name(const json::reader& written) {
        const std::string& name = written.raw().string();
        if (!written.raw().is_string()) {
            return;
        }
        if (name.empty()) {
            written.error("the name is empty", "write one, or leave the field out");
        } else if (name == "player") {
            written.error(R"("player" is the player's name)", "choose another");
        } else if (const auto [first, is_new] = names_.try_emplace(name, level_.npcs.size()); !is_new) {
            written.error(
                fmt::format("two NPCs are named {}: this one and npcs[{}]", json::quote(name), first->second),
                "rename one");
        }
    }

    std::uint32_t read_type(const json::reader& written) {
        const std::string name = written.raw().is_string() ? written.raw().string() : "guard";
        const auto [entry, is_new] = types_by_spelling_.try_emplace({written.file(), name});
        if (is_new) {
            const bool worth_looking = !written.problems().is_full();
            npc_type type =
                (worth_looking ? read_named_type(name, written, from_) : std::nullopt).value_or(npc_type{});
            entry->second = add_type(level_, std::move(type), written.problems());
        }
        return entry->second;
    }

    const std::filesystem::path& read_tree(const json::reader& written) {
        const auto [entry, is_new] = trees_by_spelling_.try_emplace({written.file(), written.raw().string()});
        if (is_new && !written.problems().is_full()) {
            entry->second = find_tree(written, from_).value_or("");
        }
        return entry->second;
    }

    definition& level_;
    const sources& from_;
    name_checker squad_spellings_{"squad"};
    std::map<std::filesystem::path, std::uint32_t> trees_;
    std::map<std::string, std::uint32_t> squads_;
    /// By the file that names it, and the name.
    std::map<std::pair<std::string, std::string>, std::uint32_t> types_by_spelling_;
    std::map<std::pair<std::string, std::string>, std::filesystem::path> trees_by_spelling_;
    std::unordered_map<std::string, std::size_t> names_;
};

} // namespace

void read_npcs(const json::reader& list, definition& level, const sources& from) {
    npc_reader reader(level, from);
    level.npcs.reserve(list.raw().items().size());
    for (const json::reader& npc : list.items()) {
        reader.add(npc);
    }
    reader.name_the_rest();
}

void read_reserves(const std::vector<json::reader>& written, definition& level, const sources& from) {
    const std::size_t known_factions = level.factions.all.size();
    npc_reader reader(level, from);
    for (const json::reader& each : written) {
        std::string text = json::to_compact(each.raw());
        if (std::ranges::count(level.reserves_written, text) > 0) {
            continue;
        }
        npc_placement npc = reader.read(each);
        if (npc.name == "player" || std::ranges::count(level.npcs, npc.name, &npc_placement::name) > 0) {
            each["name"].error("the level already has somebody named " + json::quote(npc.name), "rename one");
        }
        level.reserves.push_back(std::move(npc));
        level.reserves_written.push_back(std::move(text));
    }
    if (!written.empty()) {
        warn_of_unlisted_factions(level.reserves, known_factions, level, from, written.front().problems());
    }
}

void override_npcs(const json::reader& written, definition& level, const sources& from) {
    if (!written || !written.check(npc_overrides_shape())) {
        return;
    }
    npc_reader reader(level, from);
    for (const json::reader& each : written.raw().is_array() ? written.items() : written.members()) {
        const std::string name =
            written.raw().is_array() ? each.raw()["name"].string() : std::string(each.key());
        std::vector<std::string_view> names;
        bool is_found = false;
        for (std::vector<npc_placement>* list : {&level.npcs, &level.reserves}) {
            for (npc_placement& npc : *list) {
                if (!npc.name.empty()) {
                    names.push_back(npc.name);
                }
                if (npc.name == name && !name.empty()) {
                    reader.apply(each, npc);
                    is_found = true;
                }
            }
        }
        if (!is_found) {
            each.unknown("NPC", name, names);
        }
    }
}

} // namespace vigil::level
