#include "game/view/draw/fonts.hpp"

#include "game/level/shipped.hpp"

#include <SFML/System/Utf.hpp>
#include <fontconfig/fontconfig.h>

#include <iterator>
#include <memory>

namespace vigil::view {

font_file interface_font(font_weight weight) {
    return {level::shipped_folder("fonts") /
            (weight == font_weight::bold ? "Inter-SemiBold.otf" : "Inter-Regular.otf")};
}

std::optional<font_file> installed_font_with(char32_t character) {
    using pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> characters(FcCharSetCreate(),
                                                                             FcCharSetDestroy);
    FcCharSetAddChar(characters.get(), character);
    const pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true:color=false")),
                         FcPatternDestroy);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    FcResult result{};
    const pattern best(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcCharSet* covered = nullptr;
    FcChar8* path = nullptr;
    int face = 0;
    // The best match need not have the character at all.
    if (!best || FcPatternGetCharSet(best.get(), FC_CHARSET, 0, &covered) != FcResultMatch ||
        FcCharSetHasChar(covered, character) == FcFalse ||
        FcPatternGetString(best.get(), FC_FILE, 0, &path) != FcResultMatch) {
        return std::nullopt;
    }
    FcPatternGetInteger(best.get(), FC_INDEX, 0, &face);
    return font_file{reinterpret_cast<const char*>(path), face};
}

std::u32string decode_utf8(std::string_view text) {
    std::u32string characters;
    sf::Utf8::toUtf32(text.begin(), text.end(), std::back_inserter(characters));
    return characters;
}

} // namespace vigil::view
