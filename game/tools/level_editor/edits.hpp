#pragma once

#include "game/npc/tree_set.hpp"
#include "game/tools/level_editor/part.hpp"

namespace vigil::tools {

/// `brawler` for the type `feud/brawler.json`.
inline std::string bare_type_name(std::string_view type) {
    return std::filesystem::path(type).stem().string();
}

/// How many tiles to add on each side of a map. Negative numbers take tiles away.
struct map_margins {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// A changed copy of a level's JSON. It touches only what it must, so key order, spelling and notes stay.
/// Parts and places are those of `before`, the level as it was read from that JSON, which must outlive this.
class level_edit {
public:
    /// Its `trees` say which blackboard values are names or places.
    level_edit(json::value root, const level::definition& before, const npc::tree_set* trees = nullptr)
        : root_(std::move(root)), before_(before), trees_(trees) {}

    const json::value& root() const { return root_; }

    /// Paints a rectangle. A place's letter gives way to anything but floor, and its users then get its
    /// position.
    void fill(level::cell corner, level::cell opposite, level::tile kind);
    /// Gives a tile the first free letter. False when it is not plain ground or there is none left.
    bool add_place(level::cell at);
    /// False, changing nothing, when the new size is not one that a map may have.
    bool resize(map_margins added);
    /// Rewrites relative paths for the level to be saved as `file`.
    void relocate(const std::filesystem::path& file);

    level_part add_npc(std::string_view type, vec2 at);
    level_part copy_npc(std::size_t npc, vec2 at);
    /// After `previous` if that is a waypoint, else at the end. A new route starts where its NPC stands.
    level_part add_waypoint(const level_part& previous, vec2 at);

    level_part add_thing(std::string_view type, vec2 at);
    level_part copy_thing(std::size_t item, vec2 at);
    /// Puts a listed thing, which can have a name, a lock and the rest, in place of a character of the map.
    level_part list_tile(level::cell at);
    /// Makes one listed thing work another, or stop working it.
    void toggle_link(std::size_t from, std::size_t to);
    /// Of an NPC, a thing or an area. Links and blackboards follow it, and a key still fits its locks. False,
    /// changing nothing, when the name is taken.
    bool rename(const level_part& part, const std::string& name);

    level_part add_area(level::cell corner, level::cell opposite);
    void set_area(std::size_t item, level::cell corner, level::cell opposite);

    void add_faction(const std::string& name);
    /// Its members go back to their types' factions.
    void remove_faction(const std::string& name);
    /// Whichever of the two says so in the file.
    void set_enemies(const std::string& one, const std::string& other, bool enemies);

    /// Returns the part in its new place. A tile moves only onto plain ground.
    level_part move(const level_part& part, vec2 to);
    void turn(const level_part& part, float degrees);
    /// The level and the player stay. Nothing works a thing that is gone.
    void remove(const level_part& part);

    /// A null value takes the field away.
    void set(const level_part& part, std::string_view key, const json::value& written);
    /// The same inside one of its objects, such as "stats", which goes when it is empty.
    void set_entry(const level_part& part, std::string_view group, std::string_view key,
                   const json::value& written);

private:
    struct setting {
        level_part owner;
        level::blackboard_entry entry;
    };

    /// The level's blackboard values for keys of that type, and if `or_unknown` those whose tree has not
    /// loaded.
    std::vector<setting> settings_of(const ai::data_type& type, bool or_unknown = false) const;
    void replace_settings(const ai::data_type& type, const std::string& name, const json::value& written);
    void replace_letter(const level::place& leaving);
    bool is_key_in_use(const level::thing_spec& key) const;
    json::value& record_of(const level_part& part);
    json::value position(vec2 at) const;
    std::string unused_name(std::string_view stem) const;
    std::string unused_thing_name(std::string_view stem) const;
    /// An empty name takes the links away.
    void redirect_links(std::size_t item, const std::string& name);
    bool is_plain_ground(level::cell at) const;
    void put_symbol(level::cell at, char symbol, int count = 1);
    void clear_tile(level::cell at);

    json::value root_;
    const level::definition& before_;
    const npc::tree_set* trees_;
};

/// A part's JSON. Null for a tile and for a part that is not there.
json::value json_of(const json::value& root, const level_part& part);

} // namespace vigil::tools
