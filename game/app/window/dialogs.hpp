#pragma once

#include "game/match/results/profile.hpp"
#include "game/view/hud/dialog.hpp"

// What the pause dialog and the end card say and offer.
namespace vigil::app {

/// What a person can ask for from a dialog or with a key.
enum class choice {
    none,
    resume,
    restart,
    checkpoint,
    next_level,
    levels,
    review,
    edit,
    controls,
    volume,
    difficulty,
    mute,
    quit
};

struct choice_dialog : view::dialog {
    /// One for each button.
    std::vector<choice> choices;

    void offer(choice what, button shown) {
        buttons.push_back(std::move(shown));
        choices.push_back(what);
    }
};

/// How a win compares with earlier ones.
struct verdict {
    bool counts = false;
    std::optional<match::score> best_before;
};

choice_dialog pause_dialog(const match::match& played, const match::score_keeper& score,
                           const view::controls& bound, const match::settings& settings, bool muted);

choice_dialog end_card(const match::match& played, const match::score_keeper& score,
                       const view::controls& bound, const verdict& compared, bool has_next);

/// Such as "Shadow in 1:32, on hard".
std::string summary_of(const match::score& won);

} // namespace vigil::app
