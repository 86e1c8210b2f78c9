#include "game/import/words.hpp"

#include <vigil/text.hpp>

#include <algorithm>

namespace vigil::importer {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

/// Other scripts' letters stay.
std::string without_punctuation(std::string_view name) {
    std::string word = json::lower_case(name);
    std::erase_if(word, [](char letter) {
        return !is_small(letter) && !is_digit(letter) && static_cast<unsigned char>(letter) < 0x80;
    });
    return word;
}

} // namespace

likeness likeness_of(std::string_view own, std::string_view wanted) {
    if (own.empty()) {
        return likeness::none;
    }
    if (json::same_name(own, wanted)) {
        return likeness::but_for_case;
    }
    std::string word = without_punctuation(own);
    const std::string wanted_word = without_punctuation(wanted);
    if (wanted_word.empty()) {
        return likeness::none;
    }
    if (word == wanted_word) {
        return likeness::but_for_punctuation;
    }
    std::erase_if(word, is_digit);
    return word == wanted_word ? likeness::but_for_digits : likeness::none;
}

bool is_one_of(std::string_view word, const json::name_list& words) {
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view each) { return json::same_name(word, each); });
}

bool mentions(std::string_view name, const json::name_list& words) {
    const auto is_letter = [](char letter) { return is_small(letter) || is_capital(letter); };
    std::string_view previous;
    while (!name.empty()) {
        const auto size =
            static_cast<std::size_t>(std::find_if_not(name.begin(), name.end(), is_letter) - name.begin());
        const std::string_view word = name.substr(0, size);
        if (is_one_of(word, words) && !is_one_of(previous, {"no", "non", "not"})) {
            return true;
        }
        previous = word.empty() ? previous : word;
        name.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return false;
}

std::string quoted_list(const json::name_list& names) {
    constexpr std::size_t most = 30;
    std::vector<std::string> quoted(names.size());
    std::transform(names.begin(), names.end(), quoted.begin(), json::quote);
    return listed(abridged(std::move(quoted), most), ", ");
}

} // namespace vigil::importer
