#include <vigil/text.hpp>

#include <vigil/json/files.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace vigil {
namespace {

/// The scripts that take three bytes or more in UTF-8 are mostly those of double width.
std::size_t columns_of_byte(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0xe3 ? 2 : (byte & 0xc0) == 0x80 ? 0 : 1;
}

struct character {
    char32_t code = 0;
    std::size_t bytes = 1;
};

/// Nothing unless the text starts with well-formed UTF-8.
std::optional<character> first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return character{lead};
    }
    const std::size_t bytes = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < bytes) {
        return std::nullopt;
    }
    char32_t code = lead & (0x7fU >> bytes);
    for (const char letter : text.substr(1, bytes - 1)) {
        if ((letter & 0xc0) != 0x80) {
            return std::nullopt;
        }
        code = code << 6U | (static_cast<unsigned char>(letter) & 0x3fU);
    }
    const bool is_overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return is_overlong || is_surrogate || code > 0x10ffff ? std::nullopt
                                                          : std::optional(character{code, bytes});
}

/// These move the cursor, break the line, or reorder what follows.
bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

} // namespace

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view last_joint,
                   std::string_view joint) {
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0) {
            text += index + 1 == items.size() ? last_joint : joint;
        }
        text += items[index];
    }
    return text;
}

std::vector<std::string> abridged(std::vector<std::string> items, std::size_t most) {
    if (const std::size_t all = items.size(); all > most) {
        items.resize(std::max<std::size_t>(most, 3) - 2);
        items.push_back(std::to_string(all - items.size()) + " more");
    }
    return items;
}

std::string short_number(double number) {
    const double rounded = std::abs(number) < 1e15 ? std::round(number * 100) / 100 : number;
    return std::isfinite(rounded) ? json::to_compact(rounded) : std::to_string(rounded);
}

std::string percentage(std::size_t part, std::size_t whole) {
    return std::to_string(whole == 0 ? 100 : part * 100 / whole) + '%';
}

std::string printable(std::string_view text) {
    constexpr std::string_view named = "\b\t\n\f\r";
    std::string shown;
    while (!text.empty()) {
        const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
        if (const auto plain = std::find_if_not(text.begin(), text.end(), is_plain) - text.begin()) {
            shown += text.substr(0, static_cast<std::size_t>(plain));
            text.remove_prefix(static_cast<std::size_t>(plain));
            continue;
        }
        const std::optional<character> next = first_character(text);
        if (!next) {
            shown += "\xef\xbf\xbd";
        } else if (!is_control(next->code)) {
            shown += text.substr(0, next->bytes);
        } else if (const std::size_t which = named.find(text[0]); which != std::string_view::npos) {
            shown.append(1, '\\').append(1, "btnfr"[which]);
        } else {
            shown += "\\u";
            for (const unsigned shift : {12U, 8U, 4U, 0U}) {
                shown += "0123456789abcdef"[next->code >> shift & 15U];
            }
        }
        text.remove_prefix(next ? next->bytes : 1);
    }
    return shown;
}

std::string shown_path(const std::filesystem::path& file) {
    const auto whole = json::normal_path(std::filesystem::absolute(file.empty() ? "." : file));
    const auto way = whole.lexically_relative(std::filesystem::current_path());
    return printable((way.empty() || *way.begin() == ".." ? whole : way).string());
}

std::size_t text_columns(std::string_view text) {
    std::size_t columns = 0;
    for (const char letter : text) {
        columns += columns_of_byte(letter);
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

} // namespace vigil
