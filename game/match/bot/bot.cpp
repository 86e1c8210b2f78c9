#include "game/match/bot/bot.hpp"

#include "game/match/bot/hands.hpp"

#include <vigil/ai/catalogue.hpp>
#include <vigil/ai/load.hpp>

namespace vigil::match {
namespace {

using bot_context = ai::context<bot_hands>;

struct travel_leaf {
    ai::input<ai::point> to;
    ai::input<bool> run;
    ai::input<bool> sneak;

    void declare(ai::parameters& list) {
        list.add("to", to, "Where to go.");
        list.add("run", run, "Whether to run.", false);
        list.add("sneak", sneak, "Whether to sneak, if not running.", false);
    }

    ai::status tick(bot_context& player) const {
        const ai::point goal = player.get(to);
        const level::gait pace = player.get(run)     ? level::gait::run
                                 : player.get(sneak) ? level::gait::sneak
                                                     : level::gait::walk;
        return goal && player.host().travel(*goal, pace) ? ai::status::running : ai::status::failure;
    }
};

struct press_leaf {
    level::button button{};
    ai::input<ai::point> at;

    void declare(ai::parameters& list) {
        list.add("button", button, {level::button_names.begin(), level::button_names.end()},
                 "What to press.");
        list.add("at", at, "Where to aim.");
    }

    bool tick(bot_context& player) const {
        bot_hands& hands = player.host();
        const ai::point target = player.get(at);
        if (target) {
            hands.input.set_aim(*target - hands.player().position);
            hands.input.pace = hands.player().pace;
            hands.input.pressed = button;
        }
        return target.has_value();
    }
};

ai::catalogue<bot_hands> make_bot_catalogue() {
    ai::catalogue<bot_hands> known;
    known.action<travel_leaf>(
        "travel", "Heads for a place through shadow and round cones. Fails once it can go no further.");
    known.action<press_leaf>("press", "Aims and presses one of the player's buttons.");
    known.action("crouch", "Keeps still and low until it is aborted.", [](bot_context& player) {
        player.host().input.pace = level::gait::sneak;
        return ai::status::running;
    });

    const auto fact = [&](const char* name, const char* description, auto read) {
        known.fact(name, description, [read](const bot_hands& hands, ai::entity) { return read(hands); });
    };
    fact("position", "Where the player is.", [](const bot_hands& hands) { return hands.player().position; });
    fact("busy", "Whether the player's hands are full.",
         [](const bot_hands& hands) { return hands.player().busy(); });
    fact("ammo", "Rounds loaded or carried.",
         [](const bot_hands& hands) { return hands.player().carried.loaded + hands.player().carried.spare; });
    fact("stones", "Stones carried.",
         [](const bot_hands& hands) { return hands.player().carried.items[level::item::stone]; });
    fact("goal", "The nearest objective, then the nearest exit, or first the key to either.",
         [](const bot_hands& hands) { return hands.seen->goal(); });
    fact("hunters", "How many NPCs on the screen are alert, and coming this way.",
         [](const bot_hands& hands) { return hands.seen->hunters(); });
    fact("threat", "The nearest alert NPC in sight.",
         [](const bot_hands& hands) { return hands.seen->threat(); });
    fact("gunman", "The nearest NPC with a loaded gun who has the player in sight.",
         [](const bot_hands& hands) { return hands.seen->gunman(); });
    fact("victim", "The nearest NPC who could be taken down unseen.",
         [](const bot_hands& hands) { return hands.seen->victim(); });
    fact("nearest_npc", "The distance to the nearest NPC.",
         [](const bot_hands& hands) { return hands.seen->nearest_npc(); });
    fact("exposed", "Whether the player is in a cone, or about to be.",
         [](const bot_hands& hands) { return hands.seen->watcher_of(hands.player().position).has_value(); });
    fact("way_is_watched", "Whether the way is, between here and the next shadow.",
         [](const bot_hands& hands) { return hands.watcher().has_value(); });
    fact("time_held_up", "Seconds since the player last got nearer to the goal than ever.",
         [](const bot_hands& hands) { return hands.time_without_headway(); });
    fact("hiding_place", "The safest place within a few steps.",
         [](const bot_hands& hands) { return hands.hiding_place(); });
    fact("decoy", "Where a stone would draw the watcher away from the way, or unset.",
         [](const bot_hands& hands) { return hands.decoy(); });
    return known;
}

} // namespace

const ai::basic_catalogue& bot_catalogue() {
    static const ai::catalogue<bot_hands> known = make_bot_catalogue();
    return known;
}

std::filesystem::path bot_tree_file() {
    return level::shipped_folder("assets") / "trees" / "bot.json";
}

bot::bot(const match& played, const ai::tree& behaviour)
    : agents_(behaviour, played.seed()), agent_(agents_.add({0})), hands_(std::make_unique<bot_hands>()) {}

bot::~bot() = default;

player_input bot::decide(const match& played) {
    hands_->begin_tick(played);
    agents_.tick(*hands_, world::to_seconds(decisions_++));
    return hands_->input;
}

std::unique_ptr<driver> make_bot(const match& played) {
    return std::make_unique<bot>(played, ai::load_tree(bot_tree_file(), bot_catalogue()));
}

} // namespace vigil::match
