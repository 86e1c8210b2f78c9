#pragma once

#include <string_view>

namespace vigil::app {

/// From now on every line that goes through `std::cout` is made `printable`, so that no command can send a
/// user's escape codes to a terminal. Only a name's own line breaks are left for callers to see to.
void guard_standard_output();

/// All of `text` stays on the one line.
void print_line(std::string_view text);

} // namespace vigil::app
