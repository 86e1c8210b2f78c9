#pragma once

#include <vigil/ai/tree.hpp>

namespace vigil::ai::vtrace {

/// A tree as a recording holds it. Its nodes are stand-ins.
struct stored_tree {
    ai::tree tree;
    /// What each of the recorded keys is in `tree`.
    std::vector<std::optional<key_id>> keys;
};

/// Its files, its catalogue and the names of its keys, as JSON.
std::string store_tree(const tree& behaviour);
/// Reads no file. Throws `damaged`.
stored_tree restore_tree(std::string_view text);

} // namespace vigil::ai::vtrace
