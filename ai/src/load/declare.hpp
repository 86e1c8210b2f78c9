#pragma once

#include "load/node_source.hpp"

// What a tree file declares beside its root: keys and semaphores.
namespace vigil::ai::detail {

inline constexpr std::size_t max_semaphores = 1000;

/// The field that holds what is below a node of this kind, or null.
inline const char* children_field(node_kind kind) {
    if (kind == node_kind::composite) {
        return "children";
    }
    return kind == node_kind::decorator ? "child" : nullptr;
}

/// The fields at the top of a tree file.
json::shape tree_file_shape(const basic_catalogue& known);

/// Makes the catalogue's facts keys of the program.
void declare_facts(program& code);

/// Adds a file's keys and semaphores. `mapping` is the `keys` of the `subtree` node that uses the file, whose
/// expressions are in the `outer` scope; for the first file there is neither.
void declare_file(file_scope& scope, const json::reader& document, const json::reader* mapping,
                  const file_scope* outer);

} // namespace vigil::ai::detail
