#include "game/app/window/menu_screen.hpp"

#include "game/level/catalogue.hpp"

#include <spdlog/spdlog.h>

namespace vigil::app {
namespace {

match::best_results readable_results() {
    try {
        return match::load_results(match::results_file());
    } catch (const json::load_error& error) {
        spdlog::warn("{}", error.what());
        return {};
    }
}

std::vector<view::level_card> read_cards() {
    const match::best_results results = readable_results();
    std::vector<view::level_card> cards;
    for (const auto& [file, group] : level::menu_entries()) {
        json::diagnostics problems;
        auto loaded = level::load_level(file, {json::disk()}, problems);
        cards.push_back({.file = file,
                         .group = group,
                         .title = loaded && !loaded->name.empty() ? loaded->name : file.stem().string(),
                         .text = loaded ? loaded->caption : problems.text(),
                         .level = std::move(loaded)});
        // That on the hardest difficulty is shown.
        for (const match::difficulty each :
             {match::difficulty::easy, match::difficulty::normal, match::difficulty::hard}) {
            if (const auto best = results.find({match::result_key(file), each}); best != results.end()) {
                cards.back().rank = declaration_of(rank_of(best->second)).letter;
                cards.back().best = summary_of(best->second);
            }
        }
    }
    cards.push_back({.group = std::string(level::own_group),
                     .title = "New level",
                     .text = "Start from an empty room in the editor."});
    return cards;
}

} // namespace

menu_screen::menu_screen(const std::filesystem::path& current, stage& shared)
    : stage_(shared), menu_(read_cards()) {
    for (std::size_t index = 0; index + 1 < menu_.cards().size(); ++index) {
        if (menu_.cards()[index].file == current) {
            menu_.choose(index);
        }
    }
}

menu_screen::result menu_screen::handle(const platform::event& event) {
    using enum view::menu_action;
    const view::menu_action action = stage_.controls.handle(event, false);
    const std::size_t before = menu_.chosen();
    if (const auto pixel = event.pointed(); pixel && menu_.card_at(*pixel)) {
        menu_.choose(*menu_.card_at(*pixel));
        if (event.presses(view::key::mouse_left)) {
            return result::open;
        }
    } else if (event.kind == platform::event_kind::wheel_turned) {
        menu_.step(event.amount.y > 0 ? -1 : 1);
    } else {
        menu_.step(int{action == down} - int{action == up});
    }
    if (menu_.chosen() != before) {
        stage_.sound.play(view::cue::menu);
    }
    if (action == accept) {
        return result::open;
    }
    return action == back ? result::back : action == mute ? result::mute : result::stay;
}

void menu_screen::draw(sf::RenderTarget& target, float clock, ui::context& panels) {
    menu_.draw(target, stage_.painter, stage_.camera.window_size(), stage_.controls.bound, clock);
    if (panels.lists_widgets) {
        menu_.for_each_in_view([&](const view::level_card& card, const view::box& place) {
            panels.widgets.push_back({"level " + card.file.stem().string(), place});
        });
    }
}

} // namespace vigil::app
