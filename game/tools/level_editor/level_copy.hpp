#pragma once

#include "game/match/content.hpp"

namespace vigil::tools {

struct level_copy {
    /// The folder of trees, laid out so that subtrees are still found.
    std::filesystem::path trees;
    /// A level whose NPCs run them. Empty for the match of a scenario, which has no level file of its own.
    std::filesystem::path level;
};

/// For edits whose own files cannot be written: saves the level and its trees in the user's folder, under
/// names that are not in use, with `edited` in place of those files. Throws `json::file_error`.
level_copy save_level_copy(const match::content& loaded, const json::file_texts& edited);

} // namespace vigil::tools
