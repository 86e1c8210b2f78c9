#include "game/level/paths.hpp"
#include "game/level/reading/parts.hpp"
#include "game/level/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vigil::level {
namespace {

constexpr std::array<std::pair<std::string_view, std::uint32_t>, 12> named_colours{{
    {"red", 0xd8434f},
    {"orange", 0xf0923c},
    {"yellow", 0xf2d04b},
    {"green", 0x5cb85c},
    {"cyan", 0x45c8d8},
    {"blue", 0x4a86e8},
    {"purple", 0x9b62e0},
    {"pink", 0xf07fb0},
    {"brown", 0x96643c},
    {"grey", 0x8a909c},
    {"white", 0xf1eee4},
    {"black", 0x33363f},
}};

std::optional<faction_id> add_faction(std::string_view name, const json::location& where,
                                      faction_table& known, json::diagnostics& problems) {
    const auto added = known.add(name);
    if (!added) {
        problems.error(where, "there are more factions than the limit of 256");
    }
    return added;
}

} // namespace

std::optional<std::uint32_t> read_colour(const json::reader& written) {
    if (written.raw().is_array()) {
        if (written.raw().items().size() != 3) {
            written.expected("[red, green, blue], each from 0 to 255");
            return std::nullopt;
        }
        std::uint32_t packed = 0;
        for (const json::reader& channel : written.items()) {
            packed = packed << 8U | static_cast<std::uint32_t>(channel.integer({0, 255}).value_or(0));
        }
        return packed;
    }
    if (!written.raw().is_string()) {
        return std::nullopt;
    }
    const std::string& text = written.raw().string();
    std::vector<std::string_view> names;
    for (const auto& [name, colour] : named_colours) {
        if (json::same_name(name, text)) {
            return colour;
        }
        names.push_back(name);
    }
    std::string digits = text.starts_with('#') ? text.substr(1) : "";
    if (digits.size() == 3) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    const auto colour = digits.size() == 6 ? number_in<std::uint32_t>(digits, 16) : std::nullopt;
    if (!colour) {
        written.error("unknown colour " + json::quote(text),
                      R"(write it as "#4a86e8", or name one: )" + json::suggest(text, names));
    }
    return colour;
}

void apply_character(const json::reader& written, character& changed) {
    if (const auto figure = written["look"].choice(look_names, "look")) {
        changed.looks.look = static_cast<look>(*figure);
    }
    if (const auto tint = read_colour(written["tint"])) {
        changed.looks.tint = tint;
    }
    changed.looks.scale = checked_number(written["scale"]).value_or(changed.looks.scale);
    changed.health_share = checked_number(written["health_share"]).value_or(changed.health_share);
    changed.immovable = written["immovable"].boolean().value_or(changed.immovable);
    changed.takedown_proof = written["takedown_proof"].boolean().value_or(changed.takedown_proof);
    if (const json::reader carries = written["carries"]) {
        changed.carries.clear();
        for (const json::reader& key : carries.items()) {
            changed.carries.push_back(key.raw().string());
        }
    }
}

void add_keys(thing_table& table, const character& carrier, const json::location& where,
              json::diagnostics& problems) {
    for (const std::string& key : carrier.carries) {
        add_key(table, key, where, problems);
    }
}

void name_checker::check(const std::string& name, const json::reader& written) {
    std::string folded = json::lower_case(name);
    std::erase_if(folded, [](char each) { return each == ' ' || each == '\t'; });
    const auto first = spellings_.try_emplace(std::move(folded), name).first;
    if (first->second != name && reported_.insert(name).second) {
        written.warning(fmt::format("the {}s {} and {} differ only in case or spaces, and so are two", noun_,
                                    json::quote(first->second), json::quote(name)),
                        "spell them alike, or give them names that are not confused");
    }
}

void declare_factions(const json::reader& written, faction_table& known) {
    name_checker spellings("faction");
    for (const faction& each : known.all) {
        spellings.check(each.name, written);
    }
    for (const json::reader& each : written.members()) {
        if (each.key().empty()) {
            each.error("the faction's name is empty", "write one");
        } else if (!add_faction(each.key(), each.where(), known, written.problems())) {
            return;
        }
        spellings.check(std::string(each.key()), each);
    }
}

std::optional<faction_id> read_faction(const json::reader& written, const faction_table& known) {
    const auto name = written.string();
    const auto found = name ? known.find(*name) : std::nullopt;
    if (name && !found && !written.problems().is_full()) {
        const std::vector<std::string> names = known.names();
        written.error(
            "unknown faction " + json::quote(*name),
            json::nearest_name(*name, names)
                ? json::suggest(*name, names)
                : fmt::format(R"(add it to the level, as in "factions": {{{}: {{}}}})", json::quote(*name)));
    }
    return found;
}

void read_enmities(const json::reader& written, faction_table& known) {
    for (const json::reader& each : written.members()) {
        const auto own = known.find(each.key());
        for (const json::reader& enemy : each["enemies"].items()) {
            const auto other = read_faction(enemy, known);
            if (own && other == own) {
                enemy.error("a faction cannot be its own enemy", "split it into two factions");
            } else if (own && other) {
                known.make_enemies(*own, *other);
            }
        }
    }
}

void warn_of_unlisted_factions(const std::vector<npc_placement>& npcs, std::size_t listed,
                               const definition& level, const sources& from, json::diagnostics& problems) {
    std::vector<std::string> names = level.factions.names();
    names.resize(listed);
    std::set<std::uint32_t> seen;
    for (const npc_placement& npc : npcs) {
        const npc_type& type = level.types[npc.type];
        const auto side = static_cast<std::size_t>(npc.character.faction);
        if (side < listed || npc.character.faction != type.character.faction ||
            level.factions.all[side].enemies != faction{}.enemies || !seen.insert(npc.type).second) {
            continue;
        }
        const bool is_misspelt = json::nearest_name(type.faction, names).has_value();
        // The shipped animals are meant to keep out of the fight.
        if (is_misspelt || !path_within(from.assets, type.file)) {
            const std::string name = json::quote(type.faction);
            problems.warning(
                {type.file.string(), "faction"}, "the level has no faction " + name + ", so it is neutral",
                is_misspelt
                    ? json::suggest(type.faction, names)
                    : R"(add "factions": {)" + name +
                          R"(: {"enemies": ["player"]}} to the level, or leave out "enemies" to keep it neutral)");
        }
    }
}

std::uint32_t add_type(definition& level, npc_type type, json::diagnostics& problems) {
    const auto known = std::ranges::find(level.types, type.file, &npc_type::file);
    if (known != level.types.end()) {
        return static_cast<std::uint32_t>(known - level.types.begin());
    }
    type.character.faction =
        add_faction(type.faction, {type.file.string(), "faction"}, level.factions, problems)
            .value_or(faction_id::guards);
    add_keys(level.things, type.character, {type.file.string(), "carries"}, problems);
    level.types.push_back(std::move(type));
    return static_cast<std::uint32_t>(level.types.size() - 1);
}

} // namespace vigil::level
