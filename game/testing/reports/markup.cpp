#include "game/testing/reports/markup.hpp"

#include "game/testing/wording.hpp"

#include <sstream>

namespace vigil::testing {
namespace {

/// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
std::string xml_text(std::string_view text) {
    std::string kept;
    for (std::size_t start = 0, end = 0; end != text.npos; start = end + 1) {
        end = text.find('\n', start);
        kept += printable(text.substr(start, end - start)) + (end == text.npos ? "" : "\n");
    }
    for (const char* banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
        for (std::size_t at = 0; (at = kept.find(banned, at)) != kept.npos;) {
            kept[at + 2] = '\xbd';
        }
    }
    return kept;
}

} // namespace

attribute::attribute(const char* key, double number) : name(key), value(short_number(number)) {}

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           std::initializer_list<attribute> attributes, std::string_view text) {
    auto element = parent.append_child(name);
    for (const auto& each : attributes) {
        element.append_attribute(each.name) = xml_text(each.value).c_str();
    }
    if (!text.empty()) {
        element.text() = xml_text(text).c_str();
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
