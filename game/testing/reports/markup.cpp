#include "game/testing/reports/markup.hpp"

#include "game/testing/wording.hpp"

#include <algorithm>
#include <sstream>

namespace vigil::testing {
namespace {

/// XML has no way to write most control characters.
std::string printable(std::string_view text) {
    std::string kept(text);
    std::replace_if(
        kept.begin(), kept.end(), [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
    return kept;
}

} // namespace

attribute::attribute(const char* key, double number) : name(key), value(short_number(number)) {}

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           std::initializer_list<attribute> attributes, std::string_view text) {
    auto element = parent.append_child(name);
    for (const auto& each : attributes) {
        element.append_attribute(each.name) = printable(each.value).c_str();
    }
    if (!text.empty()) {
        element.text() = printable(text).c_str();
    }
    return element;
}

std::string coordinates(vec2 point) {
    return short_number(point.x) + ',' + short_number(point.y);
}

std::string markup_of(const pugi::xml_document& document, unsigned format) {
    std::ostringstream out;
    document.save(out, " ", format, pugi::encoding_utf8);
    return out.str();
}

} // namespace vigil::testing
