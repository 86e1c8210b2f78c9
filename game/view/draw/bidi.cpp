#include "game/view/draw/bidi.hpp"

#include <SFML/System/Utf.hpp>
#include <fribidi.h>

#include <algorithm>
#include <iterator>
#include <vector>

namespace vigil::view {

std::string visual_order(std::string_view text) {
    // The first bytes of U+0580 to U+07FF, where the scripts that run from the right are.
    const auto runs_from_right = [](unsigned char byte) { return byte >= 0xd6 && byte <= 0xdf; };
    if (std::none_of(text.begin(), text.end(), runs_from_right)) {
        return std::string(text);
    }
    std::vector<FriBidiChar> logical;
    sf::Utf8::toUtf32(text.begin(), text.end(), std::back_inserter(logical));
    std::vector<FriBidiChar> visual(logical.size());
    FriBidiParType direction = FRIBIDI_PAR_WLTR;
    if (fribidi_log2vis(logical.data(), static_cast<FriBidiStrIndex>(logical.size()), &direction,
                        visual.data(), nullptr, nullptr, nullptr) == 0) {
        return std::string(text);
    }
    // This is left where two letters became one.
    std::erase(visual, FriBidiChar{FRIBIDI_CHAR_FILL});
    std::string ordered;
    sf::Utf32::toUtf8(visual.begin(), visual.end(), std::back_inserter(ordered));
    return ordered;
}

} // namespace vigil::view
