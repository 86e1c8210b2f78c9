#pragma once

#include "testing/stand_ins.hpp"

namespace vigil::ai::mocking {

/// The game's catalogue, if there is one, with the nodes doing what a trace's `mocks` say. With none, the
/// trace declares its own nodes, and its facts by their first values.
stand_ins read_mocks(const json::reader& trace_file, const basic_catalogue* game);

/// A fact's first value is written bare, or as a key is declared: `{"type": "entity", "value": 3}`.
json::reader bare_value(const json::reader& written);

} // namespace vigil::ai::mocking
