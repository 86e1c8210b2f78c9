#pragma once

#include "game/level/definition.hpp"
#include "game/view/controls.hpp"
#include "game/view/widgets.hpp"

#include <filesystem>
#include <optional>
#include <vector>

namespace vigil::view {

struct level_card {
    /// Empty on the card that starts a new level.
    std::filesystem::path file;
    std::string title;
    /// The level's caption, or why it does not load.
    std::string text;
    std::optional<level::definition> level;
};

/// A page of levels, each with a picture of its map.
class level_menu {
public:
    explicit level_menu(std::vector<level_card> cards) : cards_(std::move(cards)) {}

    const std::vector<level_card>& cards() const { return cards_; }
    std::size_t chosen() const { return chosen_; }
    void choose(std::size_t index);
    /// Moves the choice by columns and rows.
    void step(int columns, int rows);
    /// The card that was last drawn at a pixel.
    std::optional<std::size_t> card_at(vec2 pixel) const;

    void draw(widgets kit, vec2 window_size, device used);

private:
    std::vector<level_card> cards_;
    std::size_t chosen_ = 0;
    /// The first card in view, and where those in view are.
    std::size_t first_ = 0;
    std::vector<box> places_;
};

} // namespace vigil::view
