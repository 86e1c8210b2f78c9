#include "core/words.hpp"

#include <vigil/ai/reason.hpp>
#include <vigil/json/names.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>

namespace vigil::ai {

namespace detail {

std::string number_text(double number, int digits) {
    if (digits == 0) {
        return json::to_compact(number);
    }
    if (std::isinf(number)) {
        return number > 0 ? "infinite" : "-infinite";
    }
    const double size = std::abs(number);
    if (size >= 1 && size < 1e15) {
        digits =
            std::max(digits, static_cast<int>(std::to_string(static_cast<std::int64_t>(size)).size()) + 1);
    }
    std::array<char, 40> text{};
    const auto written = std::to_chars(text.data(), text.data() + text.size(), number + 0.0,
                                       std::chars_format::general, digits);
    return {text.data(), written.ptr};
}

std::string seconds_text(double seconds) {
    return number_text(seconds, 2) + " s";
}

std::string utility_text(const utility_state& parts) {
    std::string terms;
    for (const auto& [name, amount] :
         {std::pair{"inertia ", parts.inertia}, {"fatigue ", -parts.fatigue}, {"noise ", parts.noise}}) {
        if (std::abs(amount) >= 0.0005) {
            terms += (amount > 0 ? " + " : " - ") + (name + number_text(std::abs(amount), 2));
        }
    }
    return number_text(parts.total) +
           (terms.empty() ? "" : " (score " + number_text(parts.score) + terms + ')');
}

} // namespace detail

std::string title_of(const tree& behaviour, node_id node) {
    if (behaviour[node].type->kind != node_kind::subtree || !behaviour[node].name.empty()) {
        return behaviour[node].label();
    }
    const node_info& root = behaviour[node + 1];
    return root.name.empty() ? std::filesystem::path(root.origin.file).stem().string() : root.name;
}

std::string_view to_string(status result) {
    return std::array{"success", "failure", "running"}.at(static_cast<std::size_t>(result));
}

std::string_view to_string(scope owner) {
    return std::array{"agent", "group", "world", "fact"}.at(static_cast<std::size_t>(owner));
}

std::string_view to_string(node_kind kind) {
    return std::array{"composite", "decorator", "condition", "action", "subtree"}.at(
        static_cast<std::size_t>(kind));
}

} // namespace vigil::ai
