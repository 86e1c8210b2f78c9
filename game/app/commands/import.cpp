#include "game/app/commands/import.hpp"

#include "game/app/problem_log.hpp"
#include "game/import/import.hpp"
#include "game/match/checks/check.hpp"

#include <vigil/json/editable.hpp>
#include <vigil/json/names.hpp>
#include <vigil/json/save.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <iostream>

namespace vigil::app {
namespace {

/// First bytes cannot tell a level from a scenario with one in it, so they decide only for a broken file.
void require_level_or_nothing(const std::filesystem::path& file) {
    if (std::error_code missing; std::filesystem::is_regular_file(file, missing)) {
        json::diagnostics ignored;
        if (const auto old = json::load(file, json::disk(), ignored)) {
            if (old->root["map"].is_array()) {
                return;
            }
            throw json::file_error(file, "is not a level, so it is left as it is; give another name");
        }
    }
    json::check_output(file, {"a level", "{", R"("map":)"});
}

json::editable_document level_to_save(importer::imported_map& imported, const import_options& options) {
    if (!options.refresh) {
        return {options.level, importer::new_level(imported, options.level)};
    }
    json::diagnostics problems;
    auto existing = json::editable_document::open(options.level, problems);
    problems.throw_if_errors();
    existing->commit(importer::refreshed_level(imported, existing->root(), options.level));
    return std::move(*existing);
}

void save(json::editable_document& level, bool force) {
    switch (level.save({.drop_comments = force, .overwrite = force})) {
    case json::save_result::saved:
        break;
    case json::save_result::changed_on_disk:
        throw json::file_error(level.file(),
                               "already exists; pass --refresh to keep its NPCs and replace its walls, "
                               "or --force to replace it all");
    case json::save_result::would_drop_comments:
        throw json::file_error(level.file(),
                               "has comments, which refreshing would drop; pass --force to drop them");
    }
}

/// New walls may stand where a refreshed level has its actors.
void warn_of_problems(const json::editable_document& saved) {
    json::diagnostics problems;
    const json::reader written(saved.root(), {saved.file().string(), ""}, problems);
    match::check_geometry(level::read_level_leniently(written, {json::disk()}), problems);
    log_problems(problems, json::severity::warning);
}

/// From `goblin=hound`.
importer::stand_in stand_in_of(const std::string& option, const std::vector<std::string>& npc_types) {
    const std::size_t equals = option.rfind('=');
    const std::string type = equals == option.npos ? "guard" : json::lower_case(option.substr(equals + 1));
    if (std::find(npc_types.begin(), npc_types.end(), type) == npc_types.end()) {
        throw std::runtime_error("--npc: unknown NPC type " + json::quote(type) + "; " +
                                 json::suggest(type, npc_types));
    }
    return {option.substr(0, equals), type};
}

} // namespace

exit_status run_import(const import_options& options) {
    if (std::error_code missing; std::filesystem::equivalent(options.map, options.level, missing)) {
        throw json::file_error(options.level, "is the map itself; give the level another name");
    }
    if (!options.refresh) {
        require_level_or_nothing(options.level);
    }
    importer::options chosen{.solid = options.solid,
                             .no_walls = options.no_walls,
                             .npc_types = level::npc_type_names({json::disk()}),
                             .thing_types = level::thing_type_names({json::disk()}),
                             .map_only = options.refresh};
    for (const std::string& option : options.npcs) {
        chosen.stand_ins.push_back(stand_in_of(option, chosen.npc_types));
    }
    importer::imported_map imported = importer::import_map(options.map, chosen);
    json::editable_document level = level_to_save(imported, options);
    save(level, options.force);
    for (const std::string& line : imported.report) {
        std::cout << line << '\n';
    }
    const auto& tiles = imported.map.tiles();
    const auto walls = static_cast<std::size_t>(std::count(tiles.begin(), tiles.end(), level::tile::wall));
    std::cout << "Wrote " << options.level << ": " << imported.map.width() << " × " << imported.map.height()
              << " tiles, " << counted(walls, "wall") << ".\n";
    if (options.refresh) {
        warn_of_problems(level);
    }
    return exit_status::fine;
}

} // namespace vigil::app
