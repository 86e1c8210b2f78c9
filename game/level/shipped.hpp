#pragma once

#include <filesystem>
#include <string_view>

namespace vigil::level {

/// One of the folders that ship with the program: "levels", "assets" or "fonts".
std::filesystem::path shipped_folder(std::string_view name);

} // namespace vigil::level
