#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/voice.hpp"

#include <vigil/text.hpp>

#include <string>
#include <vector>

namespace vigil::npc {
namespace {

struct speak {
    std::vector<std::string> text;
    std::vector<std::string> answer;
    ai::input<ai::entity> about;

    void declare(ai::parameters& list) {
        list.add("text", text, "The line, or a list of wordings that are taken in turn.");
        list.add("about", about, "Whose name stands for `{name}`.", ai::may_be_left_out);
        list.add("answer", answer,
                 "What the nearest ally of the same look says back, where `{name}` is the speaker.",
                 ai::may_be_left_out);
        if (text.empty()) {
            list.reject("text", "give at least one wording");
        }
    }

    void tick(context& agent) const {
        const host& at = agent.host();
        const actor_id named = about.given() ? actor_of(agent.get(about)) : actor_id::nobody;
        const recent_line* earlier = say(at, self_of(agent), {text, named, answer});
        if (earlier != nullptr && agent.explaining()) {
            agent.explain("the line was held back: " + at.current().name_of(earlier->speaker) +
                          (at.npcs.lines.size() >= most_lines ? " and too many others spoke " : " said it ") +
                          short_number(world::to_seconds(at.now() - earlier->when)) + " s ago");
        }
    }
};

struct tell {
    subject about = subject::target;

    void declare(ai::parameters& list) {
        list.add(
            "about", about, {subject_names.begin(), subject_names.end()},
            "Where its target is; where the player is; that the target is lost; its clue; the body that it "
            "found; that the clue was nothing; that it needs help, which carries twice as far.",
            "target");
    }
    void tick(context& agent) const { call_out(agent.host(), self_of(agent), about); }
};

struct pass_on {
    ai::input<float> within;
    ai::output<ai::entity> told;

    void declare(ai::parameters& list) {
        list.add("within", within, "How near they must be, in tiles.", 4);
        list.add("key", told, "Receives one of those who were told.", ai::may_be_left_out);
    }

    bool tick(context& agent) const {
        const actor_id listener = pass_on_news(agent.host(), self_of(agent), agent.get(within));
        if (listener == actor_id::nobody) {
            agent.explain("it is no news to anybody nearby");
            return false;
        }
        agent.set(told, entity_of(listener));
        return true;
    }
};

} // namespace

void add_speech_leaves(catalogue& known) {
    known.action<speak>("say",
                        "Speaks a line for the player to read, unless someone nearby has just said it.");
    known.action<tell>("call_out",
                       "Passes on what it believes to every ally within `call_range` who is not deaf.");
    known.action<pass_on>("pass_on",
                          "Tells allies close by of its target, and of the bodies and thefts that it "
                          "knows of. Fails if that is news to none.");
    add_talk_leaves(known);
}

} // namespace vigil::npc
