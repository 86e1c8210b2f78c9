#pragma once

#include <vigil/ai/reason.hpp>
#include <vigil/ui/text.hpp>

namespace vigil::ui {

/// One of the engine's sentences, wrapped. Its code and its values stand out.
void sentence_text(const ai::phrase& sentence, colour ink = theme::text, face typeface = face::body);

/// A description or a message without its backquotes.
std::string plain_sentence(std::string sentence);

} // namespace vigil::ui
