#include "game/npc/tree_set.hpp"

#include "game/level/load.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/leaves/things.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace vigil::npc {
namespace {

catalogue make_catalogue() {
    catalogue known;
    known.set_tree_library((level::shipped_folder("assets") / "trees").string());
    add_facts(known);
    add_target_facts(known);
    add_memory_facts(known);
    add_facts_about_others(known);
    add_travel_leaves(known);
    add_looking_leaves(known);
    add_combat_leaves(known);
    add_squad_leaves(known);
    add_speech_leaves(known);
    add_belief_leaves(known);
    add_change_leaves(known);
    add_weapon_leaves(known);
    add_trade_leaves(known);
    add_thing_leaves(known);
    add_hiding_leaves(known);
    add_stat_changes(known);
    add_level_facts(known);
    set_fact_ranges(known);
    known.on_log([](host& at, ai::entity speaker, std::string_view message) {
        const actor_id who = actor_of(speaker);
        at.world.emit({.kind = world::event_kind::log,
                       .who = who,
                       .at = at.position_of(who),
                       .text = std::string{message}});
    });
    return known;
}

std::optional<ai::value> read_actor(const json::reader& written, const std::string& name,
                                    const level::definition& level, actor_index& actors) {
    if (const auto found = actors.find(name, level)) {
        return *found;
    }
    if (written.problems().is_full()) {
        return std::nullopt;
    }
    std::vector<std::string> names{"player"};
    for (const level::npc_placement& each : level.npcs) {
        names.push_back(each.name);
    }
    const std::vector<std::string> things = level.things.names();
    names.insert(names.end(), things.begin(), things.end());
    for (const level::area& each : level.areas) {
        names.push_back(each.name);
    }
    written.unknown(things.empty() && level.areas.empty() ? "NPC" : "NPC, thing or area", name, names);
    return std::nullopt;
}

std::optional<ai::value> read_level_value(const json::reader& written, const ai::data_type& wanted,
                                          const level::definition& level, actor_index& actors) {
    if (written.raw().is_string() && wanted == ai::value_type::entity) {
        return read_actor(written, written.string().value_or(""), level, actors);
    }
    if (written.raw().is_string() && wanted == ai::value_type::point) {
        const ai::point place = level::read_position(written, level.places);
        return place ? std::optional<ai::value>{place} : std::nullopt;
    }
    return ai::read_value(written, wanted);
}

} // namespace

const ai::basic_catalogue& known_nodes() {
    static const catalogue known = make_catalogue();
    return known;
}

std::shared_ptr<tree_set> tree_set::load(const level::definition& level, json::file_source& files,
                                         json::diagnostics& problems, const std::filesystem::path& assets) {
    const std::size_t errors_before = problems.error_count();
    ai::basic_catalogue for_npcs = known_nodes();
    for_npcs.set_tree_library((assets / "trees").string());
    const ai::basic_catalogue for_director = director_nodes(assets);
    auto loaded = std::make_shared<tree_set>();
    std::set<std::filesystem::path> wanted(level.trees.begin(), level.trees.end());
    std::vector<bool> is_placed(level.types.size());
    const std::array lists{&level.npcs, &level.reserves};
    for (const auto* list : lists) {
        for (const level::npc_placement& placed : *list) {
            is_placed[placed.type] = true;
        }
    }
    for (std::size_t type = 0; type < level.types.size(); ++type) {
        if (!is_placed[type]) {
            wanted.insert(level.types[type].tree);
        }
    }
    for (const std::filesystem::path& file : wanted) {
        if (loaded->add(file, for_npcs, files, problems)) {
            check_names(loaded->trees_.at(file), level, problems);
        }
    }
    actor_index actors;
    if (wanted.contains(level.director.tree) && level.director.is_own) {
        problems.error(level.origin.level.field("director"), "an NPC runs this tree too",
                       "give the director its own");
    } else if (loaded->add(level.director.tree, for_director, files, problems)) {
        const ai::tree& behaviour = loaded->trees_.at(level.director.tree);
        loaded->directors_.push_back(level.director.tree);
        check_names(behaviour, level, problems);
        for (const level::blackboard_entry& entry : level.director.blackboard) {
            read_setting(entry, behaviour, level, actors, problems);
        }
        if (!decides_the_win(behaviour) && level.director.is_own &&
            loaded->add(level.director_by_default, for_director, files, problems)) {
            loaded->directors_.push_back(level.director_by_default);
        }
    }
    // Only the sandbox would run these.
    for (const level::npc_type& type : level.types) {
        if (json::diagnostics unseen;
            wanted.insert(type.tree).second && !loaded->add(type.tree, for_npcs, files, unseen)) {
            loaded->trees_.erase(type.tree);
        }
    }
    for (const auto* list : lists) {
        for (const level::npc_placement& placed : *list) {
            const auto found = placed.blackboard.empty() && level.types[placed.type].blackboard.empty()
                                   ? loaded->trees_.end()
                                   : loaded->trees_.find(level.trees[placed.tree]);
            if (found != loaded->trees_.end()) {
                for (const level::blackboard_entry* entry : entries_of(placed, level, found->second)) {
                    read_setting(*entry, found->second, level, actors, problems);
                }
            }
        }
    }
    return problems.error_count() == errors_before ? loaded : nullptr;
}

void tree_set::share_with(const tree_set& earlier, const json::file_texts& then,
                          const json::file_texts& now) {
    const auto is_unchanged = [&](const ai::tree_source& was, const ai::tree_source& is) {
        return was.file == is.file && then.contains(was.file) && now.contains(is.file) &&
               then.at(was.file) == now.at(is.file);
    };
    for (auto& [file, behaviour] : trees_) {
        const auto found = earlier.trees_.find(file);
        if (found != earlier.trees_.end() && directors_ == earlier.directors_ &&
            std::ranges::equal(found->second.sources(), behaviour.sources(), is_unchanged)) {
            behaviour = found->second;
        }
    }
}

bool tree_set::add(const std::filesystem::path& file, const ai::basic_catalogue& known,
                   json::file_source& files, json::diagnostics& problems) {
    const std::size_t errors_before = problems.error_count();
    // A level that has errors of its own may have left a tree unnamed.
    const auto behaviour = file.empty() ? std::nullopt : ai::load_tree(file, known, files, problems);
    if (behaviour) {
        for (const auto& [other_file, other] : trees_) {
            ai::check_agreement(other, *behaviour, problems);
        }
        trees_.emplace(file, *behaviour);
    }
    return behaviour && problems.error_count() == errors_before;
}

std::optional<ai::entity> actor_index::find(const std::string& name, const level::definition& level) {
    if (by_name_.empty()) {
        by_name_.emplace("player", entity_of(actor_id::player));
        for (std::size_t index = 0; index < level.npcs.size(); ++index) {
            by_name_.emplace(level.npcs[index].name, entity_of(world::actor_at(index + 1)));
        }
    }
    const auto found = by_name_.find(name);
    if (found != by_name_.end()) {
        return found->second;
    }
    const auto landmark = find_landmark(level, name);
    const auto faction = level.factions.find(name);
    return landmark || !faction ? landmark
                                : entity_of(entity_kind::faction, static_cast<std::size_t>(*faction));
}

std::optional<setting> read_setting(const level::blackboard_entry& entry, const ai::tree& behaviour,
                                    const level::definition& level, actor_index& actors,
                                    json::diagnostics& problems) {
    const json::reader written(entry.value, entry.written_at, problems);
    const auto key = behaviour.find_key(entry.key);
    if (!key) {
        std::vector<std::string> names;
        for (const ai::key_info& each : behaviour.keys()) {
            if (each.scope != ai::scope::fact) {
                names.push_back(each.name);
            }
        }
        written.unknown("blackboard key", entry.key, names);
        return std::nullopt;
    }
    const ai::key_info& declared = behaviour.keys()[*key];
    if (declared.scope == ai::scope::fact) {
        written.error(json::quote(entry.key) + " is a fact, which the game works out",
                      "set a key of the tree's blackboard, or a stat");
        return std::nullopt;
    }
    auto value = read_level_value(written, declared.type, level, actors);
    return value ? std::optional{setting{*key, std::move(*value)}} : std::nullopt;
}

std::vector<const level::blackboard_entry*>
entries_of(const level::npc_placement& placed, const level::definition& level, const ai::tree& behaviour) {
    const level::npc_type& type = level.types[placed.type];
    const bool own_tree = placed.tree < level.trees.size() && level.trees[placed.tree] != type.tree;
    std::vector<const level::blackboard_entry*> entries;
    for (const level::blackboard_entry& entry : type.blackboard) {
        if (!own_tree || behaviour.find_key(entry.key)) {
            entries.push_back(&entry);
        }
    }
    for (const level::blackboard_entry& entry : placed.blackboard) {
        entries.push_back(&entry);
    }
    return entries;
}

} // namespace vigil::npc
