#include "game/match/bot/bot.hpp"
#include "game/match/checks/check.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>
#include <utility>

namespace vigil::match {
namespace {

struct tree_fit {
    const ai::basic_catalogue* known = nullptr;
    json::diagnostics problems;
};

tree_fit best_fit(const std::filesystem::path& file, json::file_source& files) {
    tree_fit best;
    for (const ai::basic_catalogue* known : {&npc::known_nodes(), &npc::director_nodes(), &bot_catalogue()}) {
        tree_fit fit{known, {}};
        ai::load_tree(file, *known, files, fit.problems);
        // Other nodes would not make a tree smaller, and one at a limit is the slowest to load.
        const auto limits = std::ranges::count(fit.problems.all(), true, &json::diagnostic::is_tree_limit);
        if (std::cmp_equal(fit.problems.error_count(), limits)) {
            return fit;
        }
        if (best.known == nullptr || fit.problems.error_count() < best.problems.error_count()) {
            best = std::move(fit);
        }
    }
    return best;
}

} // namespace

const ai::basic_catalogue& catalogue_for_tree(const std::filesystem::path& file, json::file_source& files) {
    return *best_fit(file, files).known;
}

void check_tree_file(const std::filesystem::path& file, json::file_source& files,
                     json::diagnostics& problems) {
    problems.add(best_fit(file, files).problems);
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
