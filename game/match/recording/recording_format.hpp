#pragma once

#include "game/match/match.hpp"

#include <vigil/json/reader.hpp>

#include <array>
#include <optional>
#include <string_view>

// What the writer and the reader of recordings must agree on.
namespace vigil::match {

inline constexpr int recording_format = 2;
inline constexpr std::size_t digits_per_check = 2;

/// An input as it is stored: what changes most often comes first, so that an unchanged tail can be left out.
using input_numbers = std::array<int, 6>;

input_numbers numbers_of(const player_input& input);
/// `[offset, numbers...]`, on top of the input before it; `[offset]` alone leaves the player to the script.
step_input read_input_change(const std::vector<json::reader>& change, const step_input& before);

/// Any command but a reload, which needs the files before it.
json::value to_json(const command& given);
std::optional<command> read_command(const json::reader& line);

} // namespace vigil::match
