#include "game/level/angles.hpp"
#include "game/level/reading/assets.hpp"
#include "game/level/reading/parts.hpp"
#include "game/level/reading/shapes.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace vigil::level {
namespace {

void apply_thing_fields(const json::reader& written, thing_spec& spec) {
    if (const auto acts_as = written["acts_as"].choice(mechanism_names, "mechanism")) {
        spec.acts_as = static_cast<mechanism>(*acts_as);
    }
    if (const auto look = written["look"].choice(thing_look_names, "look")) {
        spec.look = static_cast<thing_look>(*look);
    }
    if (const auto tint = read_colour(written["tint"])) {
        spec.tint = tint;
    }
    spec.scale = checked_number(written["scale"]).value_or(spec.scale);
    if (written["on"] && written["open"]) {
        written["open"].error(R"("open" is a door's word for "on")", "give one of them");
    }
    if (const auto on = written[written["open"] ? "open" : "on"].boolean()) {
        spec.on = on;
    }
    if (const auto locked = written["locked"].boolean()) {
        spec.locked = locked;
    }
    spec.key_name = written["key"].string().value_or(spec.key_name);
    spec.faction = written["faction"].string().value_or(spec.faction);
    if (written["faction"] && spec.acts_as == mechanism::door) {
        written["faction"].error("a door cannot belong to a faction", "give it a key, which they carry");
    }
    spec.light = static_cast<float>(written["light"].number({0, max_light}).value_or(spec.light));
    spec.objective = written["objective"].boolean().value_or(spec.objective);
    const auto read_gift = [&](std::string_view name, std::int32_t& amount) {
        amount = static_cast<std::int32_t>(written["gives"][name].integer({0, 1e6}).value_or(amount));
    };
    for (const auto& [name, amount] : gift_fields) {
        read_gift(name, spec.gives.*amount);
    }
    for (std::size_t index = 0; index < item_declarations.size(); ++index) {
        read_gift(item_declarations[index].plural, spec.gives.items.all[index]);
    }
    for (const std::string_view field : {"gives", "objective"}) {
        if (written[field] && spec.acts_as != mechanism::pickup) {
            written[field].warning(json::quote(field) + " has no effect but on a pickup",
                                   R"(add "acts_as": "pickup")");
        }
    }
}

/// A type with errors is given as far as it could be read.
thing_spec read_thing_type(const std::filesystem::path& file, const sources& from,
                           json::diagnostics& problems, std::vector<std::filesystem::path> lineage) {
    thing_spec spec;
    if (const auto parsed = json::load(file, from.files, problems)) {
        const json::reader written(*parsed, problems);
        written.check(thing_type_shape());
        lineage.push_back(json::normal_path(file));
        if (const auto parent =
                find_parent(written["extends"], from.assets / "things", "thing type", from.files, lineage)) {
            spec = read_thing_type(*parent, from, problems, std::move(lineage));
        }
        apply_thing_fields(written, spec);
    }
    std::string kind = json::lower_case(file.stem().string());
    std::erase(spec.kinds, kind);
    spec.kinds.insert(spec.kinds.begin(), std::move(kind));
    return spec;
}

class thing_reader {
public:
    thing_reader(definition& level, const sources& from)
        : level_(level), table_(level.things), files_(from), from_{files_, from.assets} {}

    void read(const json::reader& list) {
        const std::vector<json::reader> listed = list.items();
        std::vector<thing_placement> placements;
        placements.reserve(listed.size());
        for (const json::reader& each : listed) {
            placements.push_back(read_listed(each, static_cast<std::uint32_t>(placements.size())));
        }
        place_map_things(list);
        const std::size_t first = table_.placed.size();
        for (std::size_t index = 0; index < listed.size(); ++index) {
            table_.placed.push_back(placements[index]);
            put_on_map(placements[index], listed[index]);
        }
        name_things(listed, first);
        for (std::size_t index = 0; index < listed.size(); ++index) {
            link(listed[index], static_cast<thing_id>(first + index));
        }
        table_.index();
    }

private:
    const thing_spec& type_named(const std::string& name, const json::reader& written) {
        const auto [entry, is_new] = types_.try_emplace(name, thing_spec{.kinds = {"thing"}});
        const auto file = is_new && !written.problems().is_full()
                              ? find_asset(name, written, from_.assets / "things", "thing type", files_)
                              : std::nullopt;
        if (file) {
            entry->second = read_thing_type(*file, from_, written.problems(), {});
        }
        return entry->second;
    }

    thing_placement read_listed(const json::reader& written, std::uint32_t index) {
        const auto type = written["type"].string();
        thing_spec spec = type ? type_named(*type, written["type"]) : thing_spec{.kinds = {"thing"}};
        apply_thing_fields(written, spec);
        spec.facing = to_radians(checked_number(written["facing"]).value_or(0));
        spec.listed = index;
        const vec2 at = read_position(written["at"], level_.places).value_or(nowhere);
        const bool is_door = spec.acts_as == mechanism::door;
        if (level_.map.contains(cell_at(at))) {
            listed_on_.emplace(level_.map.index_of(cell_at(at)), spec.acts_as);
        }
        table_.specs.push_back(std::move(spec));
        return {is_door ? centre_of(cell_at(at)) : at, index};
    }

    /// A listed thing takes the place of a character that does the same, so that it can add to it.
    void place_map_things(const json::reader& list) {
        std::array<std::optional<std::uint32_t>, tile_declarations.size()> specs;
        for (int y = 0; y < level_.map.height(); ++y) {
            for (int x = 0; x < level_.map.width(); ++x) {
                const tile kind = level_.map.at({x, y});
                if (kind < tile::door) {
                    continue;
                }
                std::optional<std::uint32_t>& spec = specs[static_cast<std::size_t>(kind)];
                if (!spec) {
                    spec = static_cast<std::uint32_t>(table_.specs.size());
                    table_.specs.push_back(type_named(std::string(declaration_of(kind).name), list));
                }
                if (!listed_on_.contains({level_.map.index_of({x, y}), table_.specs[*spec].acts_as})) {
                    table_.placed.push_back({centre_of({x, y}), *spec});
                }
            }
        }
    }

    /// Paths and walls know a door by its tile.
    void put_on_map(const thing_placement& placed, const json::reader& written) {
        const cell at = cell_at(placed.at);
        if (table_.specs[placed.spec].acts_as != mechanism::door || !level_.map.contains(at)) {
            return;
        }
        level_.map.set(at, tile::door);
        if (!doors_.insert(level_.map.index_of(at)).second) {
            written["at"].error(fmt::format("there are two doors at [{}, {}]", at.x, at.y), "remove one");
        }
    }

    /// The level's own names come first, then letters, and then those that are made up.
    void name_things(const std::vector<json::reader>& listed, std::size_t first) {
        const auto claim = [&](const std::string& name, std::size_t index) {
            return table_.by_name.try_emplace(name, static_cast<thing_id>(first + index)).second;
        };
        for (std::size_t index = 0; index < listed.size(); ++index) {
            const json::reader written = listed[index]["name"];
            const auto name = written.string();
            if (name && name->empty()) {
                written.error("the name is empty", "write one, or leave the field out");
            } else if (name && !claim(*name, index)) {
                written.error(fmt::format("two things are named {}: this one and things[{}]",
                                          json::quote(*name), index_of(table_.find(*name)) - first),
                              "rename one");
            } else if (name) {
                table_.specs[index].name = *name;
                table_.specs[index].is_named = true;
            }
        }
        std::unordered_map<std::string, int> counts;
        for (std::size_t index = 0; index < listed.size(); ++index) {
            if (const json::value& at = listed[index].raw()["at"]; at.is_string()) {
                claim(at.string(), index);
            }
            thing_spec& spec = table_.specs[index];
            while (spec.name.empty()) {
                std::string name = spec.kinds.front() + std::to_string(++counts[spec.kinds.front()]);
                spec.name = claim(name, index) ? std::move(name) : "";
            }
        }
    }

    void link(const json::reader& written, thing_id thing) {
        thing_spec& spec = table_.specs[table_.placed[index_of(thing)].spec];
        if (spec.key_name.empty() && std::ranges::count(spec.kinds, "key") > 0) {
            spec.key_name = spec.name;
            if (!spec.is_named) {
                written.error("this key opens nothing", R"(name it as its door does, as in "key": "vault")");
            }
        }
        if (!spec.key_name.empty()) {
            spec.key = add_key(table_, spec.key_name, written["key"].where(), written.problems());
        }
        const json::reader works = written["works"];
        for (const json::reader& each : works.raw().is_string() ? std::vector{works} : works.items()) {
            const thing_id worked = table_.find(each.raw().string());
            if (worked == thing) {
                each.error("a thing cannot work itself", "name another");
            } else if (worked != thing_id::none) {
                spec.works.push_back(worked);
            } else if (each.raw().is_string() && !each.problems().is_full()) {
                each.unknown("thing", each.raw().string(), table_.names());
            }
        }
    }

    definition& level_;
    thing_table& table_;
    with_shipped files_;
    sources from_;
    std::unordered_map<std::string, thing_spec> types_;
    std::set<std::pair<std::size_t, mechanism>> listed_on_;
    std::set<std::size_t> doors_;
};

} // namespace

key_set add_key(thing_table& table, const std::string& name, const json::location& where,
                json::diagnostics& problems) {
    if (table.key_named(name) == 0) {
        if (table.keys.size() == max_keys) {
            problems.error(where, "there are more keys than the limit of 63");
            return no_key_fits;
        }
        table.keys.push_back(name);
    }
    return table.key_named(name);
}

void read_things(const json::reader& list, definition& level, const sources& from) {
    thing_reader(level, from).read(list);
}

void check_thing_factions(const json::reader& list, const definition& level) {
    for (const thing_spec& spec : level.things.specs) {
        if (spec.listed && !spec.faction.empty() && !level.factions.find(spec.faction)) {
            list.item(*spec.listed)["faction"].unknown("faction", spec.faction, level.factions.names());
        }
    }
}

definition level_of(tile_map map) {
    definition level{.map = std::move(map)};
    json::diagnostics problems;
    const json::value none = json::array{};
    read_things(json::reader(none, {}, problems), level, {json::disk()});
    problems.throw_if_errors();
    return level;
}

void check_thing_type_file(const std::filesystem::path& file, const sources& from,
                           json::diagnostics& problems) {
    read_thing_type(file, from, problems, {});
}

std::vector<std::string> thing_type_names(const sources& from) {
    return names_in(from.assets / "things", from.files);
}

} // namespace vigil::level
