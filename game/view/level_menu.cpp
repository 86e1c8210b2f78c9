#include "game/view/level_menu.hpp"

#include "game/view/figures.hpp"
#include "game/view/scenery.hpp"
#include "game/view/tile_range.hpp"

#include <fmt/core.h>

namespace vigil::view {
namespace {

constexpr std::size_t menu_columns = 5;
constexpr std::size_t menu_rows = 3;
constexpr vec2 page_size{1280, 720};

void draw_thumbnail(canvas& onto, const level::definition& level, const box& area) {
    const box map = bounds_of(level.map);
    float scale = std::min(area.size().x / map.size().x, area.size().y / map.size().y);

    onto.use_space(area.centre() - map.centre() * scale, scale);
    draw_plan(onto, level.map, map);
    const float radius = std::max(0.5F, 0.5F * onto.pixel());
    for (const auto& npc : level.npcs) {
        onto.disc(npc.at, radius, shaded(uniform_of(level.types[npc.type].look), 1.2F));
    }
    onto.disc(level.player.at, radius + 2 * onto.pixel(), palette::ink);
    onto.disc(level.player.at, radius + onto.pixel(), palette::player);
    onto.use_pixels();
}

void draw_card(const widgets& kit, const level_card& card, const box& area, bool chosen) {
    kit.onto.rounded(area, kit.size(8), chosen ? palette::panel_raised : palette::panel);
    kit.onto.outline(area.grown(chosen ? 0 : -0.5F), kit.size(8), chosen ? kit.size(2.4F) : 1,
                     chosen ? palette::accent : palette::panel_edge);
    const box inside = area.grown(-kit.size(12));
    const box picture{inside.low, inside.high - kit.size(0, 28)};

    if (card.level) {
        draw_thumbnail(kit.onto, *card.level, picture);

    } else if (card.file.empty()) {
        kit.onto.rectangle(box::around(picture.centre(), 2 * kit.size(18, 2)), palette::text_muted);
        kit.onto.rectangle(box::around(picture.centre(), 2 * kit.size(2, 18)), palette::text_muted);
    } else {
        draw_text(kit.onto, "Does not load", picture.centre(),
                  kit.bold(14, palette::failure, alignment::centre));
    }
    const float middle = inside.high.y - kit.size(8);

    const text_style title = kit.bold(13, chosen ? palette::accent : palette::text, alignment::centre);
    draw_text(kit.onto, shortened(kit.onto, card.title, area.size().x - kit.size(12), title),
              {inside.centre().x, middle}, title);
}

} // namespace

void level_menu::choose(std::size_t index) {
    if (index >= cards_.size()) {
        return;
    }
    chosen_ = index;
    const std::size_t row_start = index - index % menu_columns;
    first_ = std::clamp(first_, row_start - std::min(row_start, (menu_rows - 1) * menu_columns), row_start);
}

void level_menu::step(int columns, int rows) {
    const int wanted = static_cast<int>(chosen_) + columns + rows * static_cast<int>(menu_columns);
    if (wanted >= 0) {
        choose(std::min(static_cast<std::size_t>(wanted), cards_.size() - 1));
    }
}

std::optional<std::size_t> level_menu::card_at(vec2 pixel) const {
    const auto found =
        std::find_if(places_.begin(), places_.end(), [&](const box& place) { return place.contains(pixel); });
    return found == places_.end() ? std::nullopt
                                  : std::optional(first_ + static_cast<std::size_t>(found - places_.begin()));
}

void level_menu::draw(widgets kit, vec2 window_size, device used) {
    kit.scale = std::min(window_size.x / page_size.x, window_size.y / page_size.y);
    const vec2 margin = (window_size - page_size * kit.scale) / 2;
    const auto at = [&](float x, float y) {
        return vec2{std::round(margin.x), std::round(margin.y)} + kit.size(x, y);
    };

    text_style logo = kit.bold(34);
    logo.tracking = kit.size(7);
    kit.onto.glow(at(150, 50), kit.size(260), faded(palette::accent, 0.08F));
    const float logo_width = draw_text(kit.onto, "VIGIL", at(60, 52), logo);
    draw_text(kit.onto, "Choose a level", at(76, 58) + vec2{logo_width, 0},
              kit.plain(16, palette::text_muted));

    places_.clear();
    const std::size_t end = std::min(cards_.size(), first_ + menu_columns * menu_rows);
    for (std::size_t index = first_; index < end; ++index) {
        const std::size_t row = places_.size() / menu_columns;
        places_.push_back(box::at(
            at(60 + 235 * static_cast<float>(index % menu_columns), 96 + 180 * static_cast<float>(row)),
            kit.size(220, 166)));
        draw_card(kit, cards_[index], places_.back(), index == chosen_);
    }
    if (places_.size() < cards_.size()) {
        draw_text(kit.onto, fmt::format("{}–{} of {}; scroll for more", first_ + 1, end, cards_.size()),
                  at(1220, 58), kit.plain(14, palette::text_muted, alignment::right));
    }
    if (!cards_.empty()) {
        const text_style body = kit.plain(15, palette::text);
        kit.lines(wrapped(kit.onto, cards_[chosen_].text, kit.size(900), body, 3), at(60, 640), body);
    }
    const bool pad = used == device::gamepad;
    kit.hint(at(1030, 651), pad ? "A" : "Enter", "Play");
    kit.hint(at(1146, 651), pad ? "B" : "Esc", "Back");
}

} // namespace vigil::view
