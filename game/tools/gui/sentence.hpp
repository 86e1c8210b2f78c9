#pragma once

#include "game/tools/gui/text.hpp"

namespace vigil::tools {

/// One of the engine's sentences, wrapped. Names in backquotes, and the values in brackets after them, stand
/// out.
void sentence_text(std::string_view sentence, colour ink = theme::text, face typeface = face::body);

/// The same sentence without its backquotes.
std::string plain_sentence(std::string sentence);

} // namespace vigil::tools
