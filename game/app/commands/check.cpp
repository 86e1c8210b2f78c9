#include "game/app/commands/check.hpp"

#include "game/app/file_kind.hpp"
#include "game/app/named_files.hpp"
#include "game/app/problem_log.hpp"
#include "game/match/checks/check.hpp"
#include "game/match/content.hpp"
#include "game/testing/scenario/scenario.hpp"

#include <vigil/ai/catalogue_file.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/ai/trace.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <iostream>

namespace vigil::app {
namespace {

namespace fs = std::filesystem;

std::optional<file_kind> identify(const fs::path& file, json::file_source& files,
                                  json::diagnostics& problems) {
    if (const auto other = name_other_kind(file, files)) {
        problems.add(*other);
        return std::nullopt;
    }
    const auto parsed = json::load(file, files, problems);
    const auto kind = parsed ? kind_of(*parsed) : std::nullopt;
    if (parsed && !kind) {
        const bool is_tiled = parsed->root.find("tilesets") != nullptr;
        problems.error(
            {file.string(), ""},
            is_tiled ? "this is a Tiled map" : "this is no kind of file that Vigil reads",
            is_tiled
                ? "convert it with vigil import"
                : R"(a level has "map", a tree "root", an NPC type "extends" or "tree", a scenario "level" and a trace "mocks")");
    }
    if (kind == file_kind::npc_type) {
        // With only the fields that both have, it is what it extends.
        json::diagnostics as_thing;
        level::check_thing_type_file(file, {files}, as_thing);
        return as_thing.has_errors() ? kind : file_kind::thing_type;
    }
    return kind;
}

void check_as(file_kind kind, const fs::path& file, const ai::basic_catalogue* game, json::file_source& files,
              json::diagnostics& problems) {
    switch (kind) {
    case file_kind::level:
        match::load_content({file}, files, problems);
        break;
    case file_kind::tree:
    case file_kind::bot_tree:
    case file_kind::director_tree:
        if (game != nullptr) {
            ai::load_tree(file, *game, files, problems);
        } else {
            match::check_tree_file(file, files, problems);
        }
        break;
    case file_kind::npc_type:
        match::check_npc_type_file(file, {files}, problems);
        break;
    case file_kind::thing_type:
        level::check_thing_type_file(file, {files}, problems);
        break;
    case file_kind::scenario:
        testing::load_scenario(file, files, problems);
        break;
    case file_kind::trace:
        ai::load_trace(file, files, problems, game);
        break;
    case file_kind::catalogue:
        if (const auto parsed = json::load(file, files, problems)) {
            ai::read_catalogue({*parsed, problems});
        }
        break;
    }
}

/// Lists the file's problems, and returns whether it passes.
bool check_file(const fs::path& file, const ai::basic_catalogue* game, bool strict) {
    json::diagnostics problems;
    // A pipe can be read only once.
    json::memory_files files(json::disk());
    const auto kind = identify(file, files, problems);
    if (kind) {
        check_as(*kind, file, game, files, problems);
    }
    log_problems(problems);
    const auto errors = static_cast<std::size_t>(
        std::count_if(problems.all().begin(), problems.all().end(),
                      [](const json::diagnostic& each) { return each.severity == json::severity::error; }));
    const std::size_t warnings = problems.all().size() - errors;
    std::cout << printable(file.string()) << ": " << (errors == 0 ? "ok" : counted(errors, "error"))
              << (warnings == 0 ? "" : ", " + counted(warnings, "warning"))
              << (problems.left_out() > 0 || problems.is_full() ? ", and more that are not listed" : "");
    if (kind) {
        std::cout << " (" << file_kinds[static_cast<std::size_t>(*kind)].noun << ')';
    }
    std::cout << '\n' << std::flush;
    return strict ? problems.empty() : errors == 0;
}

} // namespace

exit_status run_check(const check_options& options) {
    const auto game = named_catalogue(options.catalogue);
    return for_each_file(options.paths,
                         [&](const fs::path& file) { return check_file(file, game.get(), options.strict); });
}

} // namespace vigil::app
