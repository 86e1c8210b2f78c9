#pragma once

#include "game/match/session.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace vigil::match {

enum class difficulty : std::uint8_t { easy, normal, hard };
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "normal", "hard"};

/// Normal is the level as it is written.
constexpr set_handicap handicap_of(difficulty chosen) {
    constexpr std::array<set_handicap, 3> all{{{0.5F, 0.6F}, {1, 1}, {1.5F, 1.4F}}};
    return all[static_cast<std::size_t>(chosen)];
}

/// From the worst to the best.
enum class rank : std::uint8_t { brawler, prowler, shadow, ghost };

struct rank_declaration {
    std::string_view letter;
    std::string_view name;
    std::string_view takes;
};

constexpr rank_declaration declaration_of(rank earned) {
    constexpr std::array<rank_declaration, 4> all{{
        {"C", "Brawler", "a win"},
        {"B", "Prowler", "four sightings at most, an alarm counting two"},
        {"A", "Shadow", "one sighting at most, and no alarm"},
        {"S", "Ghost", "no sighting, no alarm and nobody felled"},
    }};
    return all[static_cast<std::size_t>(earned)];
}

struct score {
    double seconds = 0;
    /// Each time that enemies caught sight of the player after five seconds or more without.
    int spotted = 0;
    /// Those that an NPC raised.
    int alarms = 0;
    /// By the player.
    int felled = 0;
    /// The easiest that any of it was played on.
    difficulty played_on = difficulty::normal;

    friend bool operator==(const score&, const score&) = default;
};

rank rank_of(const score& won);
/// By rank, and then by time.
bool is_better(const score& one, const score& other);

/// Follows a session, through rewinds too, for the end card and the checkpoints. It must not outlive it.
class score_keeper final : session_listener {
public:
    explicit score_keeper(session& followed);
    score_keeper(const score_keeper&) = delete;
    score_keeper& operator=(const score_keeper&) = delete;
    ~score_keeper() override;

    /// Up to the session's present tick.
    score so_far() const;
    /// Whether a person played all of it, with no help from the overlay or the editor.
    bool is_fair() const;

    /// Gives a recorded command if the match is not on that difficulty. It leaves the past alone.
    void play_on(difficulty chosen);

    /// The latest that the director marked.
    std::optional<tick> checkpoint() const;
    /// Drops all that came after it. False if there is none.
    bool go_back_to_checkpoint();

private:
    void stepped(const match& played, bool seeking) override;
    void future_changed(const match& played) override;
    void restarted(const match& played) override;

    struct sighting {
        tick first;
        tick last;
    };

    session& session_;
    /// Steps up to this one have been counted.
    tick counted_ = 0;
    std::vector<sighting> sightings_;
    std::vector<tick> alarms_;
    std::vector<tick> felled_;
    std::vector<tick> checkpoints_;
    bool helped_ = false;
};

} // namespace vigil::match
