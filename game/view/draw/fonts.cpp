#include "game/view/draw/fonts.hpp"

#include "game/level/shipped.hpp"

#include <SFML/System/Utf.hpp>

#include <iterator>

namespace vigil::view {

font_file interface_font(font_weight weight) {
    return {level::shipped_folder("fonts") /
            (weight == font_weight::bold ? "Inter-SemiBold.otf" : "Inter-Regular.otf")};
}

std::u32string decode_utf8(std::string_view text) {
    std::u32string characters;
    sf::Utf8::toUtf32(text.begin(), text.end(), std::back_inserter(characters));
    return characters;
}

} // namespace vigil::view
