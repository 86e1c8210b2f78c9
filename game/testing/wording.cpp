#include "game/testing/wording.hpp"

#include "game/level/paths.hpp"

#include <fmt/core.h>

namespace vigil::testing {

std::string short_number(double number) {
    // Adding zero turns a negative zero into a plain one.
    return fmt::format("{}", std::round(number * 100) / 100 + 0.0);
}

std::string time_of(world::tick ticks) {
    return short_number(world::to_seconds(ticks)) + " s";
}

double seconds_for(world::tick ticks) {
    return std::floor(world::to_seconds(ticks) * 1000 + 1e-6) / 1000;
}

std::string position_text(vec2 point) {
    return fmt::format("[{}, {}]", short_number(point.x), short_number(point.y));
}

std::string listed(std::span<const std::string> items) {
    const std::size_t shown = items.size() > 8 ? 6 : items.size();
    std::string text;
    for (std::size_t index = 0; index < shown; ++index) {
        text += index == 0 ? "" : index + 1 == items.size() ? " and " : ", ";
        text += items[index];
    }
    return shown < items.size() ? fmt::format("{} and {} more", text, items.size() - shown) : text;
}

std::string percentage(std::size_t part, std::size_t whole) {
    return fmt::format("{}%", whole == 0 ? 100 : part * 100 / whole);
}

std::string shown_path(const std::filesystem::path& file) {
    const auto whole = std::filesystem::absolute(file).lexically_normal();
    return level::path_within(std::filesystem::current_path(), whole).value_or(whole).string();
}

} // namespace vigil::testing
