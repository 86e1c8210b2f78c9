#pragma once

#include <vigil/ai/declarations.hpp>
#include <vigil/json/reader.hpp>

// A game's catalogue as a file, so that tools which are not linked with the game can work on its trees.
namespace vigil::ai {

/// The game's own types, nodes and facts as JSON text, for `--catalogue FILE`.
std::string export_catalogue(const basic_catalogue& known);
json::value to_json(const basic_catalogue& known);

const json::shape& catalogue_shape();

/// Trees load with the result as they do in the game, but for what a node's `declare` rejects. They cannot be
/// run, except by a trace. Reports every problem, and gives nothing if any is an error.
std::optional<basic_catalogue> read_catalogue(const json::reader& file);
/// Throws `json::load_error`.
basic_catalogue load_catalogue(const std::filesystem::path& file);

} // namespace vigil::ai
