#pragma once

#include "game/import/import.hpp"
#include "game/import/tiled/tiled_map.hpp"

#include <set>

namespace vigil::importer {

/// What the properties `solid`, `collides` or `collision` say, if they say yes or no. The nearest decides.
std::optional<bool> marked_solid(const property_set& properties);

/// Whether a name suggests walls, as "Walls" and "obstacles" do, without marking them.
bool sounds_solid(std::string_view name);

/// Which layers, tiles and objects of a map block: what `--solid` names, or else what the map marks.
class blocking_rules {
public:
    /// Refuses a name that nothing in the map has, and a map whose markings are in a missing file.
    blocking_rules(const tiled_map& map, const options& chosen);

    enum class cover { nothing, shapes, cell_and_shapes };

    bool blocks(const tiled_layer& layer) const { return layers_.contains(&layer); }
    bool blocks(const tiled_object& object, const tiled_layer& layer) const;
    /// For a tile on a layer that does not block as a whole.
    cover cover_of(const tiled_tile& tile) const;
    bool looks_at_tiles() const { return by_tile_ || !names_.empty(); }
    /// Nothing was named and no layer is marked.
    bool is_left_to_tiles() const { return by_tile_; }

    /// The options that would probably give the walls, such as `--solid "walls"`; empty if there are none.
    std::string likely_options() const;
    /// The tile and object layers' names, in quotes.
    std::string listed_layers() const;

private:
    bool choose_layers(const std::string& wanted);
    void choose_others(const std::string& wanted);

    const tiled_map& map_;
    bool by_marks_ = false;
    bool by_tile_ = false;
    std::set<const tiled_layer*> layers_;
    /// What `--solid` gave that is no layer's name.
    std::vector<std::string> names_;
};

} // namespace vigil::importer
