#pragma once

#include "game/level/angles.hpp"
#include "game/level/load.hpp"

#include <map>
#include <set>

// The readers behind load.hpp. Each takes a value that has been checked against its shape, and so may
// pass over a wrong value in silence.
namespace vigil::level {

void read_map(const json::reader& rows, definition& level);
std::vector<script_step> read_script(const json::reader& steps, const std::vector<place>& places);
void read_npcs(const json::reader& list, definition& level, const sources& from);
/// The map's things and the listed ones, after the map.
void read_things(const json::reader& list, definition& level, const sources& from);
/// After the NPCs, whose types may bring factions.
void check_thing_factions(const json::reader& list, const definition& level);
key_set add_key(thing_table& table, const std::string& name, const json::location& where,
                json::diagnostics& problems);
/// Makes the level know of all that an actor carries.
void add_keys(thing_table& table, const character& carrier, const json::location& where,
              json::diagnostics& problems);

void apply_stats(const json::reader& changes, stats& changed);
void apply_blackboard(const json::reader& changes, std::vector<blackboard_entry>& entries);
/// All but the faction, which only a level can look up.
void apply_character(const json::reader& written, character& changed);
/// 0xRRGGBB.
std::optional<std::uint32_t> read_colour(const json::reader& written);

/// Enmities are read last, as they may name a faction that only a type brings.
void declare_factions(const json::reader& written, faction_table& known);
void read_enmities(const json::reader& written, faction_table& known);
/// Of each NPC that fights nobody because its type's faction is not among the level's first `listed`.
void warn_of_unlisted_factions(const std::vector<npc_placement>& npcs, std::size_t listed,
                               const definition& level, const sources& from, json::diagnostics& problems);
std::optional<faction_id> read_faction(const json::reader& written, const faction_table& known);

/// Warns of names that were probably meant to be one.
class name_checker {
public:
    explicit name_checker(std::string_view noun) : noun_(noun) {}
    void check(const std::string& name, const json::reader& written);

private:
    std::string_view noun_;
    std::map<std::string, std::string> spellings_;
    std::set<std::string> reported_;
};

/// A name stands for a shipped file, or for one beside the file that it is written in.
std::optional<std::filesystem::path> find_tree(const json::reader& written, const sources& from);
std::optional<npc_type> read_named_type(std::string_view name, const json::reader& written,
                                        const sources& from);

/// A number whose range has been checked.
inline std::optional<float> checked_number(const json::reader& number) {
    constexpr double largest = 1e9;
    const json::value& found = number.raw();
    return found.is_number() && std::abs(found.number()) <= largest
               ? std::optional(static_cast<float>(found.number()))
               : std::nullopt;
}

inline std::optional<float> read_heading(const json::reader& degrees) {
    const auto found = checked_number(degrees);
    return found ? std::optional(to_radians(*found)) : std::nullopt;
}

} // namespace vigil::level
