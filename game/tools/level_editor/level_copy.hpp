#pragma once

#include "game/match/content.hpp"

#include <set>

namespace vigil::tools {

struct level_copy {
    /// The folder of the trees and types that it names.
    std::filesystem::path files;
    std::filesystem::path level;
    json::file_texts written;
};

/// The files of the trees that are run, and of their subtrees. A type's tree that nobody runs is left out.
std::set<std::filesystem::path> trees_in_use(const match::content& loaded);

/// For a level whose own files cannot or must not be written, such as a recording's: saves it in the user's
/// folder with its trees and its own types, under names that are not in use, with `edited` in place of those
/// files. It replaces an `earlier` copy that nobody has changed since, and reads nothing else from disk.
/// Throws `json::file_error`.
level_copy save_level_copy(const match::content& loaded, const json::file_texts& edited = {},
                           const level_copy& earlier = {});

} // namespace vigil::tools
