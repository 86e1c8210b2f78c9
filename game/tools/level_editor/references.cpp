#include "game/tools/level_editor/edits.hpp"

#include "game/level/writing.hpp"

#include <algorithm>
#include <utility>

// The edits that follow a name through a level.
namespace vigil::tools {

std::vector<level_edit::setting> level_edit::settings_of(const ai::data_type& type, bool or_unknown) const {
    std::vector<setting> found;
    const auto gather = [&](const level_part& owner, const std::filesystem::path& tree_file,
                            const std::vector<level::blackboard_entry>& entries) {
        for (const level::blackboard_entry& entry : entries) {
            const ai::tree* const tree = trees_ != nullptr && trees_->by_file().contains(tree_file)
                                             ? &trees_->by_file().at(tree_file)
                                             : nullptr;
            const auto key = tree != nullptr ? tree->find_key(entry.key) : std::nullopt;
            if (key ? tree->keys()[*key].type == type : or_unknown) {
                found.push_back({owner, entry});
            }
        }
    };
    for (std::size_t npc = 0; npc < before_.npcs.size(); ++npc) {
        gather(level_part::of_npc(npc), before_.trees[before_.npcs[npc].tree], before_.npcs[npc].blackboard);
    }
    gather(level_part::the_director(), before_.director.tree, before_.director.blackboard);
    return found;
}

void level_edit::replace_settings(const ai::data_type& type, const std::string& name,
                                  const json::value& written) {
    for (const auto& [owner, entry] : settings_of(type, true)) {
        if (entry.value.string() == name) {
            set_entry(owner, "blackboard", entry.key, written);
        }
    }
}

void level_edit::replace_letter(const level::place& leaving) {
    level::replace_letter(root_, leaving);
    replace_settings(ai::value_type::point, leaving.name, level::centre_of(leaving.at));
}

bool level_edit::is_key_in_use(const level::thing_spec& key) const {
    const auto carries_it = [&](const auto& actor) {
        return std::ranges::count(actor.character.carries, key.key_name) > 0;
    };
    return std::ranges::count(before_.things.specs, key.key_name, &level::thing_spec::key_name) > 1 ||
           carries_it(before_.player) || std::ranges::any_of(before_.npcs, carries_it) ||
           std::ranges::any_of(before_.reserves, carries_it);
}

bool level_edit::rename(const level_part& part, const std::string& name) {
    if (name.empty()) {
        return true;
    }
    npc::actor_index names;
    if (names.find(name, before_)) {
        return false;
    }
    std::string old_name;
    if (part.is == level_part::kind::area) {
        old_name = std::exchange(root_.edit("areas").edit_members().at(part.item).key, name);
    } else if (part.is == level_part::kind::thing) {
        const level::thing_spec& spec = before_.things.spec_of(listed_thing(before_, part.item));
        old_name = spec.name;
        redirect_links(part.item, name);
        set(part, "name", name);
        // Types and trees may name the key too, so it is the pickup that says which key it is.
        if (spec.key_name == spec.name && is_key_in_use(spec)) {
            set(part, "key", spec.key_name);
        }
    } else {
        old_name = before_.npcs[part.npc].name;
        set(part, "name", name);
    }
    // A name that is shared goes on meaning an NPC that has it.
    if (std::ranges::count(before_.npcs, old_name, &level::npc_placement::name) == (part.has_npc() ? 1 : 0)) {
        replace_settings(ai::value_type::entity, old_name, name);
    }
    return true;
}

} // namespace vigil::tools
