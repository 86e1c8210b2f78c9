#pragma once

#include "game/level/definition.hpp"
#include "game/level/shipped.hpp"

#include <vigil/json/files.hpp>
#include <vigil/json/reader.hpp>

#include <optional>

// Each function reports every problem that it finds, and returns nothing if any is an error. The checks
// that need paths or trees are the match's.
namespace vigil::level {

/// Where the files that a level names come from.
struct sources {
    json::file_source& files;
    /// Holds `npcs/` and `trees/`. A recording keeps the one that it was made with.
    std::filesystem::path assets = shipped_folder("assets");
};

/// Among the assets, the director of a level that names none.
inline constexpr std::string_view shipped_director = "trees/director.json";

/// The files of `from`, with this program's own thing types and director where its assets lack them, as those
/// inside a recording from 0.1.0 do.
class with_shipped final : public json::file_source {
public:
    explicit with_shipped(sources from) : from_(std::move(from)) {}

    std::string read(const std::filesystem::path& file) override;
    bool exists(const std::filesystem::path& file) override;
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) override;

private:
    std::optional<std::filesystem::path> stand_in_for(const std::filesystem::path& file) const;

    sources from_;
};

std::optional<definition> load_level(const std::filesystem::path& file, const sources& from,
                                     json::diagnostics& problems);

/// A level that is already parsed, or is written inside another file. Each field of `player`, such as a
/// scenario has, replaces the level's; its stats go on top of the level's.
std::optional<definition> read_level(const json::reader& level, const sources& from,
                                     const std::optional<json::reader>& player = std::nullopt);

/// As `read_level`, but gives what it could read even when there are errors, with every NPC in its place
/// in the list. Nothing but the editor and the checks should look at a level that has errors.
definition read_level_leniently(const json::reader& written, const sources& from,
                                const std::optional<json::reader>& player = std::nullopt);

/// Each of these changes a level as a scenario's field does, and does nothing if that is absent. The director
/// comes before the reserves are read, and the NPCs after.
void override_director(const json::reader& written, definition& level, const sources& from);
void override_npcs(const json::reader& written, definition& level, const sources& from);

/// Takes the `npc` of each `spawn` in the director's tree.
void read_reserves(const std::vector<json::reader>& written, definition& level, const sources& from);

/// A map with the things that its characters stand for, and nobody in it.
definition level_of(tile_map map);

/// `[x, y]`, or the letter of one of `places`.
std::optional<vec2> read_position(const json::reader& position, const std::vector<place>& places);

std::optional<npc_type> load_npc_type(const std::filesystem::path& file, const sources& from,
                                      json::diagnostics& problems);

/// Gives what it could read even when there are errors.
std::optional<npc_type> load_npc_type_leniently(const std::filesystem::path& file, const sources& from,
                                                json::diagnostics& problems);

/// A type by the name that a level would give it, such as "hound".
std::optional<npc_type> load_named_npc_type(std::string_view name, const sources& from,
                                            json::diagnostics& problems);

/// Gives a type's index in `definition::types`, and adds it, with its faction, if the level lacks it.
std::uint32_t add_type(definition& level, npc_type type, json::diagnostics& problems);

/// The names of the types in `assets`, sorted.
std::vector<std::string> npc_type_names(const sources& from);
std::vector<std::string> thing_type_names(const sources& from);

void check_thing_type_file(const std::filesystem::path& file, const sources& from,
                           json::diagnostics& problems);

} // namespace vigil::level
