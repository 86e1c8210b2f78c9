#pragma once

#include <vigil/json/names.hpp>

namespace vigil::importer {

/// How well a name in a map answers to a wanted one, from worst to best.
enum class likeness {
    none,
    /// "Guard 2" for "guard", but not "guard 2" for "guard 1".
    but_for_digits,
    /// "Player Start" for "player_start".
    but_for_punctuation,
    but_for_case,
};

likeness likeness_of(std::string_view own, std::string_view wanted);

bool is_one_of(std::string_view word, const json::name_list& words);

/// Whether one of the lower-case `words` is a word of `name`, and does not follow "no", "non" or "not".
bool mentions(std::string_view name, const json::name_list& words);

/// Names in quotes, the first few of a long list.
std::string quoted_list(const json::name_list& names);

} // namespace vigil::importer
