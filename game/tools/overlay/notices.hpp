#pragma once

#include "game/match/session.hpp"
#include "game/tools/gui/widgets.hpp"

#include <optional>
#include <string>

namespace vigil::tools {

/// Messages over the game: what is wrong with the files or the recording, for as long as it is, and brief
/// news.
class notices {
public:
    /// Shows a line for a few seconds, in place of the last one.
    void announce(std::string words, colour paint = theme::accent);
    /// Shows a line whenever there is no news, until another or an empty one is pinned.
    void pin(std::string words) {
        seconds_left_ = words.empty() || words == pinned_ ? seconds_left_ : 0;
        pinned_ = std::move(words);
    }

    /// Returns the pixels that it covers, if any.
    std::optional<box> draw(const match::session& session, const box& area);

private:
    std::string pinned_;
    std::string news_;
    colour news_paint_;
    float seconds_left_ = 0;
};

} // namespace vigil::tools
