#pragma once

#include "game/level/definition.hpp"
#include "game/view/hud/widgets.hpp"
#include "game/view/input/controls.hpp"
#include "game/view/painter.hpp"

#include <filesystem>
#include <optional>
#include <vector>

namespace vigil::view {

struct level_card {
    /// Empty on the card that starts a new level.
    std::filesystem::path file;
    /// The heading that it is under.
    std::string group;
    std::string title;
    /// The level's caption, or why it does not load.
    std::string text;
    std::optional<level::definition> level;
    /// The letter and the summary of the best result, or empty.
    std::string rank;
    std::string best;
};

/// A list of levels beside a picture of the chosen one.
class level_menu {
public:
    /// There must be at least one card.
    explicit level_menu(std::vector<level_card> cards) : cards_(std::move(cards)) {}

    const std::vector<level_card>& cards() const { return cards_; }
    std::size_t chosen() const { return chosen_; }
    void choose(std::size_t index);
    /// Moves the choice down that many rows, stopping at the ends.
    void step(int rows);
    /// The card that was last drawn at a pixel.
    std::optional<std::size_t> card_at(vec2 pixel) const;
    /// Calls `visit(card, place)` for each that was last drawn.
    template <class Visit>
    void for_each_in_view(Visit visit) const {
        for (std::size_t row = 0; row < places_.size(); ++row) {
            visit(cards_[first_ + row], places_[row]);
        }
    }

    /// Clears the target. What it leaves in `with.shapes` is for the caller to flush.
    void draw(sf::RenderTarget& target, painter& with, vec2 window_size, const controls& bound,
              float seconds);

private:
    void draw_list(const widgets& kit, const box& area, const controls& bound);

    std::vector<level_card> cards_;
    std::size_t chosen_ = 0;
    /// The first card in view, and where those in view are.
    std::size_t first_ = 0;
    std::vector<box> places_;
};

} // namespace vigil::view
