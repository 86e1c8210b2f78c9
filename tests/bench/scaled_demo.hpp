#pragma once

#include "tests/support/scratch_folder.hpp"

#include <vigil/json/value.hpp>

#include <cstddef>
#include <filesystem>

namespace vigil::bench {

/// Copies of the demo side by side, as files. Each copy has its own NPCs, squads and tree files, and opens
/// into its neighbours. There is no exit, so a match goes on for as long as the player lives.
class scaled_demo {
public:
    scaled_demo(int across, int down);

    std::filesystem::path level() const { return folder_.path() / "level.json"; }
    /// The same walls and NPCs, as a Tiled map.
    std::filesystem::path tiled_map() const { return folder_.path() / "map.tmj"; }
    /// Ten seconds of the level.
    std::filesystem::path scenario() const { return folder_.path() / "calm.scenario.json"; }

    std::size_t npcs() const { return level_["npcs"].items().size(); }

    /// Saves one of the trees with a change that differs from the last.
    void edit_a_tree();

private:
    tests::scratch_folder folder_;
    json::value level_;
    int edits_ = 0;
};

} // namespace vigil::bench
