#pragma once

#include <vigil/text.hpp>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vigil::level {

/// The number that the whole of a text is, if it is one and fits. A whole number may have a `base`.
template <class Number, class... Base>
std::optional<Number> number_in(std::string_view text, Base... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Two whole numbers with one of the `separators` between them, as in `2/4`.
inline std::optional<std::pair<unsigned, unsigned>> pair_in(std::string_view text,
                                                            std::string_view separators) {
    const std::size_t split = text.find_first_of(separators);
    const auto first = number_in<unsigned>(text.substr(0, split));
    const auto second = split == text.npos ? std::nullopt : number_in<unsigned>(text.substr(split + 1));
    return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

/// The parts between commas, without the blanks round them. Empty ones are left out.
inline std::vector<std::string> comma_separated(std::string_view text) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; (at = text.find_first_not_of(", \t\r\n", at)) != text.npos;) {
        const std::string_view part = text.substr(at, text.find(',', at) - at);
        parts.emplace_back(part.substr(0, part.find_last_not_of(" \t\r\n") + 1));
        at += part.size();
    }
    return parts;
}

/// The whole UTF-8 character that starts at `at`.
inline std::string_view character_at(std::string_view text, std::size_t at) {
    std::size_t end = at + 1;
    while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
        ++end;
    }
    return text.substr(at, end - at);
}

} // namespace vigil::level
