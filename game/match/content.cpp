#include "game/match/content.hpp"

#include "game/level/catalogue.hpp"
#include "game/match/checks/check.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/tree_set.hpp"
#include "game/world/world.hpp"

#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::match {
namespace {

/// A path beside the scenario, or else a shipped level's name.
std::filesystem::path level_file_of(const json::reader& written, const level::sources& from) {
    const std::filesystem::path file = written.path().value_or("");
    return file.has_extension() || from.files.exists(file)
               ? file
               : shipped_level(written.raw().string(), from).value_or(file);
}

struct written_level {
    std::string written;
    level::definition level;
};

std::optional<written_level> read_source(const level_source& source, const level::sources& from,
                                         json::diagnostics& problems) {
    const auto document = json::load(source.file, from.files, problems);
    if (!document) {
        return std::nullopt;
    }
    const json::reader root(*document, problems);
    if (!source.is_scenario) {
        written_level read{json::to_compact(document->root), level::read_level_leniently(root, from)};
        npc::add_reserves(read.level, from, problems);
        return read;
    }
    const auto player = root["player"] ? std::optional(root["player"]) : std::nullopt;
    const auto with_player = [&](const json::reader& level) {
        written_level read{json::to_compact(json::array{level.raw(), root["player"].raw(), root["npcs"].raw(),
                                                        root["director"].raw()}),
                           level::read_level_leniently(level, from, player)};
        level::override_director(root["director"], read.level, from);
        npc::add_reserves(read.level, from, problems);
        level::override_npcs(root["npcs"], read.level, from);
        return read;
    };
    const json::reader level = root.required("level");
    if (!level.raw().is_string()) {
        return level ? std::optional(with_player(level)) : std::nullopt;
    }
    const auto named = json::load(level_file_of(level, from), from.files, problems, level.where());
    return named ? std::optional(with_player(json::reader(*named, problems))) : std::nullopt;
}

} // namespace

shared_content load_content(level_source source, json::file_source& files, json::diagnostics& problems,
                            const content* earlier) {
    const std::size_t errors_before = problems.error_count();
    level::with_shipped complete({files, source.assets});
    json::memory_files used(complete);
    const level::sources from{used, source.assets};
    auto read = read_source(source, from, problems);
    if (!read) {
        return nullptr;
    }
    for (const std::string& name : source.extra_types) {
        auto type =
            type_named(read->level, name) ? std::nullopt : level::load_named_npc_type(name, from, problems);
        if (type) {
            level::add_type(read->level, std::move(*type), problems);
        }
    }
    world::state stage = world::empty_state(read->level, 0);
    check_geometry(read->level, stage.grid, problems);
    auto trees = npc::tree_set::load(read->level, used, problems, source.assets);
    if (problems.error_count() > errors_before) {
        return nullptr;
    }
    if (earlier != nullptr) {
        trees->share_with(*earlier->trees, earlier->files, used.texts());
    }
    return std::make_shared<const content>(content{.source = std::move(source),
                                                   .files = used.texts(),
                                                   .written = std::move(read->written),
                                                   .level = std::move(read->level),
                                                   .trees = std::move(trees),
                                                   .stage = std::move(stage)});
}

bool is_same_level(const content& one, const content& other) {
    const auto faction_of = [](const level::npc_placement& npc) { return npc.character.faction; };
    return one.written == other.written && one.level.reserves_written == other.level.reserves_written &&
           one.level.things == other.level.things && one.level.factions == other.level.factions &&
           std::ranges::equal(one.level.npcs, other.level.npcs, {}, faction_of, faction_of) &&
           one.trees->directors() == other.trees->directors();
}

shared_content load_content(std::string_view path_or_name) {
    json::diagnostics problems;
    shared_content loaded = load_content({level::find_level(path_or_name)}, json::disk(), problems);
    problems.throw_if_errors();
    return loaded;
}

std::optional<std::uint32_t> type_named(const level::definition& level, std::string_view name) {
    const auto found = std::find_if(level.types.begin(), level.types.end(), [&](const level::npc_type& each) {
        return json::same_name(each.name, name);
    });
    return found == level.types.end()
               ? std::nullopt
               : std::optional(static_cast<std::uint32_t>(found - level.types.begin()));
}

std::optional<std::filesystem::path> shipped_level(const std::filesystem::path& name,
                                                   const level::sources& from) {
    for (const char* folder : {"../levels", "../levels/lessons"}) {
        auto file = json::normal_path(from.assets / folder / (name.string() + ".json"));
        if (!name.has_extension() && from.files.exists(file)) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace vigil::match
