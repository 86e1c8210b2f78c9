#pragma once

#include "game/match/match.hpp"

#include <vigil/ai/population.hpp>

#include <memory>

namespace vigil::ai {
class basic_catalogue;
}

namespace vigil::match {

struct bot_hands;

/// The leaves and facts that the bot's tree can use.
const ai::basic_catalogue& bot_catalogue();

/// The shipped tree, `assets/trees/bot.json`.
std::filesystem::path bot_tree_file();

/// A behaviour tree that plays the player. It goes by what the screen shows, and has only a person's inputs.
class bot : public driver {
public:
    /// `behaviour` was loaded with `bot_catalogue`. Its one agent's entity is the player's id.
    bot(const match& played, const ai::tree& behaviour);
    ~bot() override;

    player_input decide(const match& played) override;

    /// For observers and inspection.
    ai::population& agents() { return agents_; }
    ai::agent_id agent() const { return agent_; }

private:
    ai::population agents_;
    ai::agent_id agent_;
    std::unique_ptr<bot_hands> hands_;
    /// Its own clock, which goes on rising when the match is rewound.
    tick decisions_ = 0;
};

/// With the shipped tree.
std::unique_ptr<driver> make_bot(const match& played);

} // namespace vigil::match
