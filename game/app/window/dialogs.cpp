#include "game/app/window/dialogs.hpp"

#include <fmt/core.h>

#include <array>

namespace vigil::app {
namespace {

std::string cause_of_death(const match::match& played) {
    for (const world::event& happened : played.state().events) {
        if (happened.kind == world::event_kind::death && happened.who == world::actor_id::player &&
            happened.other != world::actor_id::nobody && happened.other != world::actor_id::player) {
            return fmt::format("Brought down by the {} “{}”.", played.type_of(happened.other).name,
                               played.state().name_of(happened.other));
        }
    }
    return played.level().name;
}

void add_rank(choice_dialog& card, const match::score& won, const verdict& compared) {
    const match::rank earned = rank_of(won);
    card.medal = {std::string(declaration_of(earned).letter), std::string(declaration_of(earned).name)};
    if (!compared.counts) {
        card.remarks.emplace_back("Only what you play unaided is kept as a best.", view::palette::text_muted);
    } else if (!compared.best_before) {
        card.remarks.emplace_back("Your first win here.", view::palette::objective);
    } else if (is_better(won, *compared.best_before)) {
        card.remarks.emplace_back("A new best! Before: " + summary_of(*compared.best_before),
                                  view::palette::objective);
    } else {
        card.remarks.emplace_back("Your best: " + summary_of(*compared.best_before), view::palette::text);
    }
    if (earned != match::rank::ghost) {
        const match::rank_declaration next =
            declaration_of(static_cast<match::rank>(static_cast<int>(earned) + 1));
        card.remarks.emplace_back(fmt::format("{}: {}.", next.name, next.takes), view::palette::text_muted);
    }
}

} // namespace

std::string summary_of(const match::score& won) {
    return fmt::format("{} in {}, on {}", declaration_of(rank_of(won)).name, view::clock_text(won.seconds),
                       match::difficulty_names[static_cast<std::size_t>(won.played_on)]);
}

choice_dialog pause_dialog(const match::match& played, const match::score_keeper& score,
                           const view::controls& bound, const match::settings& settings, bool muted) {
    constexpr std::array difficulties{"Easy", "Normal", "Hard"};
    choice_dialog made;
    made.title = "Paused";
    made.text = played.state().told.caption;
    made.controls = bound.all_hints();
    made.offer(choice::resume, {"Resume", bound.menu_hint().key});
    made.offer(choice::restart, {"Restart", std::string(bound.label(view::action::restart))});
    if (score.checkpoint()) {
        made.offer(choice::checkpoint, {"Back to the checkpoint"});
    }
    made.offer(choice::levels, {"Levels"});
    made.offer(choice::controls, {"Change controls"});
    made.offer(choice::volume,
               {.label = "Volume", .value = muted ? "Muted" : fmt::format("{}%", settings.volume)});
    made.offer(choice::difficulty,
               {.label = "Difficulty", .value = difficulties[static_cast<std::size_t>(settings.plays_on)]});
    made.offer(choice::quit, {"Quit"});
    return made;
}

choice_dialog end_card(const match::match& played, const match::score_keeper& score,
                       const view::controls& bound, const verdict& compared, bool has_next) {
    const world::state& world = played.state();
    const bool won = played.outcome() == world::outcome::won;
    const match::score result = score.so_far();
    choice_dialog made;
    made.title = won ? (player_at_exit(world) ? "You got away" : "You won")
                     : (world.player().alive ? "You lost" : "You were caught");
    made.paint = won ? view::palette::exit : view::palette::alert;
    made.text = !world.told.ending.empty() ? world.told.ending
                : won                      ? played.level().name
                                           : cause_of_death(played);
    made.figures = {{view::clock_text(result.seconds), "Time"},
                    {std::to_string(result.spotted), "Spotted"},
                    {std::to_string(result.alarms), "Alarms"},
                    {std::to_string(result.felled), "Felled"}};
    if (won) {
        add_rank(made, result, compared);
    }
    if (won && has_next) {
        made.offer(choice::next_level, {"Next level"});
    }
    if (const auto marked = won ? std::nullopt : score.checkpoint()) {
        made.offer(choice::checkpoint,
                   {"Back to the checkpoint", view::clock_text(world::to_seconds(*marked))});
    }
    made.offer(choice::restart,
               {won ? "Play again" : "Start again", std::string(bound.label(view::action::restart))});
    made.offer(choice::review, {won ? "Rewind and watch" : "Rewind and see why", "F1"});
    made.offer(choice::levels, {"Levels"});
    made.offer(choice::quit, {"Quit"});
    return made;
}

} // namespace vigil::app
