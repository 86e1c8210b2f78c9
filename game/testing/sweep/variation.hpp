#pragma once

#include "game/match/content.hpp"

#include <vigil/ai/tree.hpp>

#include <optional>
#include <span>

namespace vigil::testing {

/// One `--vary WHO.FIELD=VALUES`.
struct variation {
    /// `WHO.FIELD`.
    std::string label;
    std::vector<json::value> values;
};

/// Values are JSON or bare words, with commas between them, and `6..10` or `6..10:0.5` stands for a range.
/// Throws `std::invalid_argument`.
variation read_variation(std::string_view written);

/// A level as it is with one value of each variation.
struct setting {
    json::object values;
    match::shared_content content;
    /// The tree that plays the player, if one does, and the starting values of its keys.
    std::optional<ai::tree> bot;
    std::vector<std::pair<ai::key_id, ai::value>> bot_keys;
};

inline constexpr std::size_t most_settings = 1000;

/// Every combination, with the last variation changing fastest. With none, that is the level as it is. Throws
/// `json::load_error` or `std::invalid_argument`.
std::vector<setting> make_settings(const match::shared_content& loaded, std::span<const variation> varied,
                                   bool has_bot);

/// A value as the command line gives it.
std::string value_text(const json::value& given);

} // namespace vigil::testing
