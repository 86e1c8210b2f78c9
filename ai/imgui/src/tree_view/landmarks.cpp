#include <vigil/ui/detail/landmarks.hpp>

#include <vigil/ui/text.hpp>

#include <algorithm>
#include <tuple>

namespace vigil::ui {

namespace {

/// With fewer names than this to go by, nodes that have none are written too.
constexpr std::ptrdiff_t enough_names = 8;

} // namespace

std::optional<std::size_t> draw_landmarks(std::span<const shown_node> nodes, std::vector<landmark> cards,
                                          const box& area) {
    const auto has_name = [&](const landmark& each) { return nodes[each.index].is_named; };
    const bool names_suffice = std::count_if(cards.begin(), cards.end(), has_name) >= enough_names;
    std::erase_if(cards, [&](const landmark& each) {
        const bool is_minor =
            names_suffice && !has_name(each) && !nodes[each.index].is_running && each.card.size().y < px(8);
        return is_minor || nodes[each.index].is_slim;
    });
    const auto rank = [&](const landmark& each) {
        return std::tuple(!has_name(each), !nodes[each.index].is_running, each.card.low.x, each.index);
    };
    std::sort(cards.begin(), cards.end(),
              [&](const landmark& left, const landmark& right) { return rank(left) < rank(right); });

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::vector<box> taken;
    std::optional<std::size_t> pointed;
    for (const landmark& each : cards) {
        const bool is_named = has_name(each);
        const bool is_running = nodes[each.index].is_running;
        const face typeface = is_named ? face::caption_strong : face::caption;
        const std::string title =
            fit_text(nodes[each.index].title, std::max(each.card.size().x, px(64)) - px(8), typeface);
        const vec2 size = measure(title, typeface) + vec2{px(8), 0};
        const float top =
            std::max(area.low.y, std::min(each.card.centre().y - size.y / 2, area.high.y - size.y));
        const box plate = box::at({each.card.low.x, std::round(top)}, size);
        if (std::any_of(taken.begin(), taken.end(),
                        [&](const box& other) { return other.overlaps(plate); })) {
            continue;
        }
        taken.push_back(plate);
        pointed = plate.contains(pointer()) ? each.index : pointed;
        fill_box(canvas, plate, is_running ? mix(theme::panel, theme::running, 0.45F) : theme::raised, px(3));
        draw_text(canvas, plate.low + vec2{px(4), 0}, title,
                  is_named || is_running ? theme::text : theme::muted, typeface);
    }
    return pointed;
}

} // namespace vigil::ui
