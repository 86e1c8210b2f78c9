#pragma once

#include <vigil/vec2.hpp>

#include <pugixml.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

// SVG, HTML and JUnit reports are built as XML trees, so users' text cannot become markup.
namespace vigil::testing {

struct attribute {
    attribute(const char* key, std::string_view text) : name(key), value(text) {}
    attribute(const char* key, double number);

    const char* name;
    std::string value;
};

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           std::initializer_list<attribute> attributes = {}, std::string_view text = {});

/// `x,y`, as paths and transforms take it.
std::string coordinates(vec2 point);

std::string markup_of(const pugi::xml_document& document, unsigned format = pugi::format_default);

} // namespace vigil::testing
