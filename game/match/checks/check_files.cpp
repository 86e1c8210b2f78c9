#include "game/match/bot/bot.hpp"
#include "game/match/checks/check.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/load.hpp>

namespace vigil::match {

void check_tree_file(const std::filesystem::path& file, json::file_source& files,
                     json::diagnostics& problems) {
    json::diagnostics as_npc;
    json::diagnostics as_bot;
    const bool fits_npc = ai::load_tree(file, npc::known_nodes(), files, as_npc).has_value();
    if (!fits_npc) {
        ai::load_tree(file, bot_catalogue(), files, as_bot);
    }
    problems.add(fits_npc || as_npc.error_count() <= as_bot.error_count() ? as_npc : as_bot);
}

void check_npc_type_file(const std::filesystem::path& file, const level::sources& from,
                         json::diagnostics& problems) {
    const auto type = level::load_npc_type_leniently(file, from, problems);
    const auto behaviour = type && !type->tree.empty()
                               ? ai::load_tree(type->tree, npc::known_nodes(), from.files, problems)
                               : std::nullopt;
    if (!behaviour) {
        return;
    }
    for (const level::blackboard_entry& entry : type->blackboard) {
        const auto key = behaviour->find_key(entry.key);
        const ai::data_type wanted =
            key ? behaviour->keys()[*key].type : ai::data_type(ai::value_type::string);
        // Only a level can say whether it has a place or an NPC of that name.
        const bool names_part_of_level =
            entry.value.is_string() && (wanted == ai::value_type::point || wanted == ai::value_type::entity);
        if (!names_part_of_level) {
            npc::actor_index actors;
            npc::read_setting(entry, *behaviour, {}, actors, problems);
        }
    }
}

} // namespace vigil::match
