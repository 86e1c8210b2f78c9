#include "game/app/window/controls_screen.hpp"

#include "game/level/paths.hpp"

#include <algorithm>

namespace vigil::app {
namespace {

constexpr std::size_t defaults_row = view::action_declarations.size();
constexpr std::size_t done_row = defaults_row + 1;
constexpr std::size_t row_count = done_row + 1;
constexpr std::size_t rows_in_column = (row_count + 1) / 2;

} // namespace

std::filesystem::path controls_file() {
    return level::user_folder("controls.json");
}

bool controls_screen::handle(const platform::event& event) {
    using enum view::menu_action;
    view::menu_action asked = hands_.handle(event, false);
    if (listening_) {
        listening_ = !event.presses(view::key::escape);
        if (event.is_press() && !event.repeats && view::controls::can_bind(event.position)) {
            listening_ = false;
            hands_.bound.bind(static_cast<view::action>(chosen_), event.position);
            hands_.bound.save(controls_file());
        }
        return true;
    }
    if (const auto pixel = event.pointed()) {
        const auto under = std::ranges::find_if(rows_, [&](const auto& row) { return row.contains(*pixel); });
        if (under != rows_.end()) {
            chosen_ = static_cast<std::size_t>(under - rows_.begin());
            asked = event.presses(view::key::mouse_left) ? accept : asked;
        }
    } else if (asked == up || asked == down) {
        chosen_ = (chosen_ + (asked == up ? row_count - 1 : 1)) % row_count;
    } else if (asked == left || asked == right) {
        chosen_ = chosen_ < rows_in_column ? std::min(chosen_ + rows_in_column, done_row)
                                           : chosen_ - rows_in_column;
    }
    if (asked == accept && chosen_ == defaults_row) {
        hands_.bound.use_defaults();
        hands_.bound.save(controls_file());
    }
    listening_ = asked == accept && chosen_ < defaults_row;
    return asked != back && (asked != accept || chosen_ != done_row);
}

void controls_screen::draw_row(const view::widgets& kit, std::size_t row) const {
    namespace palette = view::palette;
    const view::box& area = rows_[row];
    const bool is_chosen = row == chosen_;
    kit.onto.rounded(area, kit.size(6), is_chosen ? palette::accent : palette::panel_raised);
    const view::colour ink = is_chosen ? palette::ink : palette::text;
    if (row >= defaults_row) {
        draw_text(kit.onto, row == done_row ? "Done" : "Use the defaults", area.centre(),
                  kit.bold(14, ink, view::alignment::centre));
        return;
    }
    const auto which = static_cast<view::action>(row);
    const auto at = [&](float across) { return vec2{area.low.x + kit.size(across), area.centre().y}; };
    draw_text(kit.onto, declaration_of(which).label, at(14), kit.bold(14, ink));
    if (is_chosen && listening_) {
        draw_text(kit.onto, "Press a key or a button", at(160), kit.plain(14, ink));
        return;
    }
    draw_text(kit.onto, hands_.bound.label(which, view::device::keyboard), at(160), kit.plain(14, ink));
    draw_text(kit.onto, hands_.bound.label(which, view::device::gamepad), at(260),
              kit.plain(14, is_chosen ? ink : palette::text_muted));
}

void controls_screen::draw(view::widgets kit, const view::box& area) {
    constexpr vec2 pitch{356, 38};
    constexpr vec2 first_row{28, 104};
    constexpr vec2 whole{2 * (pitch.x + first_row.x) - 16, first_row.y + pitch.y * rows_in_column + 22};
    kit.scale = std::min({kit.scale, area.size().x / (whole.x + 16), area.size().y / (whole.y + 16)});
    kit.onto.rectangle(area, faded(view::palette::night, 0.62F));
    const vec2 corner = view::whole_pixels(area.centre() - kit.size(whole.x, whole.y) / 2);
    kit.panel(view::box::at(corner, kit.size(whole.x, whole.y)), 0.97F);
    draw_text(kit.onto, "Controls", corner + kit.size(28, 44), kit.bold(30));
    draw_text(kit.onto,
              listening_ ? "Esc leaves it as it is."
                         : "Choose an action, then press a key or a button on your pad.",
              corner + kit.size(28, 80), kit.plain(14, view::palette::text_muted));
    rows_.clear();
    for (std::size_t row = 0; row < row_count; ++row) {
        const std::size_t column = row / rows_in_column;
        const vec2 place = first_row + vec2{pitch.x * static_cast<float>(column),
                                            pitch.y * static_cast<float>(row % rows_in_column)};
        rows_.push_back(
            view::box::at(corner + kit.size(place.x, place.y), kit.size(pitch.x - 16, pitch.y - 6)));
        draw_row(kit, row);
    }
}

} // namespace vigil::app
