#include "game/match/bot/bot.hpp"
#include "game/match/checks/check.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/load.hpp>

namespace vigil::match {

void check_tree_file(const std::filesystem::path& file, json::file_source& files,
                     json::diagnostics& problems) {
    std::optional<json::diagnostics> fewest;
    for (const ai::basic_catalogue* known : {&npc::known_nodes(), &npc::director_nodes(), &bot_catalogue()}) {
        if (!fewest || fewest->has_errors()) {
            json::diagnostics found;
            ai::load_tree(file, *known, files, found);
            if (!fewest || found.error_count() < fewest->error_count()) {
                fewest = std::move(found);
            }
        }
    }
    problems.add(*fewest);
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
