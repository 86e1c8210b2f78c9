#include "game/match/bot/bot.hpp"
#include "game/match/checks/check.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/load.hpp>

namespace vigil::match {

const ai::basic_catalogue& catalogue_for_tree(const std::filesystem::path& file, json::file_source& files) {
    const ai::basic_catalogue* best = nullptr;
    std::size_t fewest_errors = SIZE_MAX;
    for (const ai::basic_catalogue* known : {&npc::known_nodes(), &npc::director_nodes(), &bot_catalogue()}) {
        json::diagnostics found;
        if (ai::load_tree(file, *known, files, found)) {
            return *known;
        }
        if (found.error_count() < fewest_errors) {
            best = known;
            fewest_errors = found.error_count();
        }
    }
    return *best;
}

void check_tree_file(const std::filesystem::path& file, json::file_source& files,
                     json::diagnostics& problems) {
    // A pipe can be read only once.
    json::memory_files read(files);
    ai::load_tree(file, catalogue_for_tree(file, read), read, problems);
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
