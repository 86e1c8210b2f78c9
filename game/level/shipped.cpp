#include "game/level/shipped.hpp"

namespace vigil::level {

std::filesystem::path shipped_folder(std::string_view name) {
    static const auto home = std::filesystem::canonical("/proc/self/exe").parent_path();
    return std::filesystem::weakly_canonical(home / name);
}

} // namespace vigil::level
