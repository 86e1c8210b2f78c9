#pragma once

#include <vigil/json/parse.hpp>

#include <array>

namespace vigil::app {

enum class file_kind {
    level,
    tree,
    bot_tree,
    director_tree,
    npc_type,
    thing_type,
    scenario,
    trace,
    catalogue
};

struct file_kind_declaration {
    file_kind kind;
    /// As `vigil schema` takes it, and as its schema's file starts.
    std::string_view name;
    std::string_view noun;
};

inline constexpr std::array<file_kind_declaration, 9> file_kinds{{
    {file_kind::level, "level", "level"},
    {file_kind::tree, "tree", "behaviour tree"},
    {file_kind::bot_tree, "bot", "behaviour tree"},
    {file_kind::director_tree, "director", "behaviour tree"},
    {file_kind::npc_type, "npc", "NPC type"},
    {file_kind::thing_type, "thing", "thing type"},
    {file_kind::scenario, "scenario", "scenario"},
    {file_kind::trace, "trace", "trace"},
    {file_kind::catalogue, "catalogue", "catalogue"},
}};

json::value schema_for(file_kind kind);

/// By the file's name if that ends in `.scenario.json` or `.trace.json`, and else by its fields.
std::optional<file_kind> kind_of(const json::document& parsed);

/// Whether it has all that its kind must have and nothing else, and so is safe to rewrite.
bool is_surely_ours(const json::document& parsed);

/// For a file that is not one of the kinds above but is known by its first bytes, what it is and what opens
/// it.
std::optional<json::diagnostic> name_other_kind(const std::filesystem::path& file, json::file_source& files);

} // namespace vigil::app
