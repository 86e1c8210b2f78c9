#include "game/view/hud/level_menu.hpp"

#include "game/view/actors/props.hpp"
#include "game/view/hud/emblem.hpp"
#include "game/view/level_view.hpp"

#include <vigil/text.hpp>

#include <SFML/Graphics/RenderTarget.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace vigil::view {
namespace {

constexpr float list_width = 350;
constexpr float rows_top = 102;
constexpr float row_pitch = 29;
constexpr float footer_height = 46;
constexpr float heading_pitch = 26;

/// All of a small map, or as much as can be seen in detail around the start of a large one.
camera preview_camera(const level::definition& level, vec2 window_size, const box& area) {
    constexpr float smallest_tile = 15;
    camera lens(window_size);
    const box map = bounds_of(level.map);
    lens.fit(map, area);
    const bool fits = lens.pixels_per_tile() >= smallest_tile && lens.zoom() <= 1;
    if (!fits) {
        lens.set_zoom(std::min(1.F, lens.zoom() * std::max(1.F, smallest_tile / lens.pixels_per_tile())));
        lens.follow(level.player.at, map, area, std::numeric_limits<float>::infinity());
    }
    return lens;
}

void draw_menu_row(const widgets& kit, const level_card& card, const box& area, bool chosen) {
    const colour quiet = chosen ? palette::panel_raised : palette::text_muted;
    const vec2 icon{area.low.x + kit.size(20), area.centre().y};
    if (chosen) {
        kit.onto.rounded(area, kit.size(6), palette::accent);
    }
    if (!card.level) {
        draw_text(kit.onto, card.file.empty() ? "+" : "!", icon, kit.bold(17, quiet, alignment::centre));
    } else if (!card.level->things.that(level::mechanism::exit).empty()) {
        draw_gem(kit.onto, icon, kit.size(15));
    } else {
        kit.onto.ring(icon, kit.size(4), 2 * kit.scale, quiet);
    }
    const text_style title = kit.bold(14, chosen ? palette::ink : palette::text);
    draw_text(kit.onto, card.rank, {area.high.x - kit.size(16), icon.y},
              kit.bold(14, chosen ? palette::ink : palette::objective, alignment::centre));
    draw_text(kit.onto, shortened(kit.onto, card.title, area.size().x - kit.size(72), title),
              icon + kit.size(20, 0), title);
}

void draw_summary(const widgets& kit, const level_card& card, const box& area) {
    kit.panel(area, 0.92F);
    const box inside = area.grown(-kit.size(20));
    const text_style title = kit.bold(22);
    draw_text(kit.onto,
              shortened(kit.onto, card.title,
                        std::max(inside.size().x - kit.size(card.best.empty() ? 110 : 260), 0.F), title),
              inside.low + kit.size(0, 8), title);
    if (!card.best.empty()) {
        draw_text(kit.onto, "Best: " + card.best, {inside.high.x, inside.low.y + kit.size(8)},
                  kit.plain(14, palette::objective, alignment::right));
    } else if (!card.file.empty()) {
        draw_text(kit.onto, card.level ? counted(card.level->npcs.size(), "NPC") : "Does not load",
                  {inside.high.x, inside.low.y + kit.size(8)},
                  kit.plain(14, card.level ? palette::text_muted : palette::failure, alignment::right));
    }
    const text_style body = kit.plain(15, palette::text_muted);
    const auto room = static_cast<std::size_t>((inside.size().y - kit.size(20)) / widgets::line_height(body));
    kit.lines(wrapped(kit.onto, card.text, inside.size().x, body, room), inside.low + kit.size(0, 30), body);
}

} // namespace

void level_menu::choose(std::size_t index) {
    chosen_ = std::min(index, cards_.size() - 1);
}

void level_menu::step(int rows) {
    choose(static_cast<std::size_t>(std::max(static_cast<int>(chosen_) + rows, 0)));
}

std::optional<std::size_t> level_menu::card_at(vec2 pixel) const {
    const auto found =
        std::find_if(places_.begin(), places_.end(), [&](const box& place) { return place.contains(pixel); });
    return found == places_.end() ? std::nullopt
                                  : std::optional(first_ + static_cast<std::size_t>(found - places_.begin()));
}

void level_menu::draw_list(const widgets& kit, const box& area, const controls& bound) {
    kit.onto.rectangle(area, palette::panel);
    kit.onto.rectangle({{area.high.x - 1, 0}, area.high}, palette::panel_edge);
    draw_emblem(kit.onto, box::at(kit.size(30, 30), kit.size(60, 60)));
    text_style logo = kit.bold(34);
    logo.tracking = kit.size(7);
    draw_text(kit.onto, "VIGIL", kit.size(106, 49), logo);
    const auto has_heading = [&](std::size_t index) {
        return index == first_ || cards_[index].group != cards_[index - 1].group;
    };
    const auto end_of_page = [&] {
        float room = area.size().y / kit.scale - rows_top - footer_height;
        std::size_t end = first_;
        for (; end < cards_.size(); ++end) {
            room -= row_pitch + (has_heading(end) ? heading_pitch : 0);
            if (room < 0) {
                break;
            }
        }
        return std::max(end, first_ + 1);
    };
    first_ = std::min(first_, chosen_);
    while (end_of_page() <= chosen_) {
        ++first_;
    }
    const std::size_t end = end_of_page();
    draw_text(kit.onto,
              end - first_ < cards_.size() ? fmt::format("Levels {}–{} of {}", first_ + 1, end, cards_.size())
                                           : "Choose a level",
              kit.size(107, 79), kit.plain(14, palette::text_muted));

    places_.clear();
    float top = rows_top;
    for (std::size_t index = first_; index < end; ++index) {
        if (has_heading(index)) {
            draw_text(kit.onto, cards_[index].group, kit.size(36, top + 15),
                      kit.bold(12, palette::text_muted));
            top += heading_pitch;
        }
        places_.push_back(
            box::at(kit.size(24, top), {area.size().x - kit.size(48), kit.size(row_pitch - 1)}));
        draw_menu_row(kit, cards_[index], places_.back(), index == chosen_);
        top += row_pitch;
    }
    const bool pad = bound.in_use == device::gamepad;
    vec2 at{kit.size(34), area.high.y - kit.size(24)};
    at.x += kit.hint(at, bound.label(pad ? key::pad_a : key::enter), "Play") + kit.size(24);
    kit.hint(at, bound.label(pad ? key::pad_b : key::escape), "Back");
}

void level_menu::draw(sf::RenderTarget& target, painter& with, vec2 window_size, const controls& bound,
                      float seconds) {
    const widgets kit{with.shapes, camera(window_size).interface_scale()};
    const box list{{}, {std::min(kit.size(list_width), std::round(window_size.x / 2)), window_size.y}};
    box summary = box{{list.high.x, 0}, window_size}.grown(-kit.size(24));
    const level_card& card = cards_[chosen_];
    if (card.level) {
        const box picture{summary.low, summary.high - kit.size(0, 132)};
        draw_level(target, with, *card.level, preview_camera(*card.level, window_size, picture), seconds);
    } else {
        target.clear(to_sfml(palette::water));
    }
    // The problems of a level that does not load have all the room.
    if (card.level || card.file.empty()) {
        summary.low.y = summary.high.y - kit.size(108);
    }
    with.shapes.use_pixels();
    draw_summary(kit, card, summary);
    draw_list(kit, list, bound);
}

} // namespace vigil::view
