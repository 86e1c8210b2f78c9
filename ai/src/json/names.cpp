#include <vigil/json/names.hpp>

#include <vigil/json/write.hpp>

#include <algorithm>
#include <numeric>

namespace vigil::json {
namespace {

constexpr std::size_t longest_quoted = 80;
constexpr std::size_t most_names_listed = 16;

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row[b.size()];
}

/// "sight" for "sight_range", or "patrol_route" for "patrol".
bool one_holds_other(std::string_view a, std::string_view b) {
    return std::min(a.size(), b.size()) >= 4 && (a.find(b) != a.npos || b.find(a) != b.npos);
}

} // namespace

bool same_name(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lower_letter(x) == lower_letter(y); });
}

std::string lower_case(std::string_view name) {
    std::string lower(name);
    std::transform(lower.begin(), lower.end(), lower.begin(), lower_letter);
    return lower;
}

std::optional<std::string_view> nearest_name(std::string_view wrong, const name_list& names) {
    const std::string typed = lower_case(wrong.substr(0, longest_quoted));
    std::optional<std::string_view> nearest;
    std::size_t least = std::string::npos;
    for (const std::string_view name : names) {
        const std::string known = lower_case(name.substr(0, longest_quoted));
        const std::size_t distance = edit_distance(typed, known);
        const bool near = distance <= (std::max(typed.size(), known.size()) + 1) / 3;
        if (distance < least && (near || one_holds_other(typed, known))) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string suggest(std::string_view wrong, const name_list& names) {
    if (const auto nearest = nearest_name(wrong, names)) {
        return "did you mean " + quote(*nearest) + "?";
    }
    std::string choices;
    for (std::size_t index = 0; index < std::min(names.size(), most_names_listed); ++index) {
        choices += (index == 0 ? "choose from " : ", ") + quote(names[index]);
    }
    if (names.size() > most_names_listed) {
        choices += " and " + std::to_string(names.size() - most_names_listed) + " more";
    }
    return choices;
}

std::string quote(std::string_view text) {
    if (text.size() <= longest_quoted) {
        return to_compact(text);
    }
    std::size_t end = longest_quoted;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
        --end;
    }
    return to_compact(std::string(text.substr(0, end)) + "…");
}

} // namespace vigil::json
