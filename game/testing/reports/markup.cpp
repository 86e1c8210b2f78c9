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

/// The scripts that take three bytes or more in UTF-8 are mostly those of double width.
std::size_t columns_of_byte(unsigned char byte) {
    return byte >= 0xe3 ? 2 : (byte & 0xc0) == 0x80 ? 0 : 1;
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

std::size_t text_columns(std::string_view text) {
    std::size_t columns = 0;
    for (const unsigned char byte : text) {
        columns += columns_of_byte(byte);
    }
    return columns;
}

std::string shortened(std::string_view text, std::size_t columns) {
    if (text_columns(text) <= columns) {
        return std::string(text);
    }
    std::size_t end = 0;
    for (std::size_t used = 0; (used += columns_of_byte(text[end])) < columns;) {
        ++end;
    }
    return std::string(text.substr(0, end)) + "…";
}

std::string markup_of(const pugi::xml_document& document, unsigned format) {
    std::ostringstream out;
    document.save(out, " ", format, pugi::encoding_utf8);
    return out.str();
}

} // namespace vigil::testing
