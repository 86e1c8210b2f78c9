#include "game/level/shipped.hpp"

#include "game/platform/system.hpp"

namespace vigil::level {

std::filesystem::path shipped_folder(std::string_view name) {
    static const auto home = platform::program_folder();
    return std::filesystem::weakly_canonical(home / name);
}

} // namespace vigil::level
