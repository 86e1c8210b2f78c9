#pragma once

#include "game/level/text.hpp"
#include "game/world/time.hpp"

#include <vigil/vec2.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace vigil::testing {

/// To two decimal places at most.
std::string short_number(double number);

/// `2.5 s`.
std::string time_of(world::tick ticks);

/// The short number of seconds that a file or a command line takes to mean that tick.
double seconds_for(world::tick ticks);

/// `[3, 4.25]`.
std::string position_text(vec2 point);

using level::counted;

/// `a, b and c`, or the first few and how many more there are.
std::string listed(std::span<const std::string> items);

/// Rounded down, so that only all of it is `100%`.
std::string percentage(std::size_t part, std::size_t whole);

/// Relative to the working directory where it lies below that.
std::string shown_path(const std::filesystem::path& file);

} // namespace vigil::testing
