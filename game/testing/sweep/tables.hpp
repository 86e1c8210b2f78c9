#pragma once

#include "game/testing/sweep/sweep.hpp"

// A sweep's rows for people, for spreadsheets and for programs.
namespace vigil::testing {

using text_table = std::vector<std::vector<std::string>>;

/// Each of these has its headings in the first row.
text_table estimates_table(std::span<const sweep_row> rows);
text_table differences_table(std::span<const sweep_row> rows);

/// `guard.fov = 90, player.health = 50`.
std::string setting_name(const sweep_row& row);

/// A measure's value as people read it: a share as a percentage.
std::string figure_text(std::size_t measured, double value);

std::string sweep_text(std::span<const sweep_row> rows);
std::string sweep_csv(std::span<const sweep_row> rows);
json::value sweep_json(std::span<const sweep_row> rows);

} // namespace vigil::testing
