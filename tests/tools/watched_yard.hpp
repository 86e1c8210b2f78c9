#pragma once

#include "game/match/session.hpp"
#include "game/npc/host.hpp"
#include "game/tools/overlay/match_target.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/ai/debug_focus.hpp>

#include <doctest/doctest.h>

namespace vigil::tests {

/// Rests for half a second, then strolls for one, unless `alarmed` is set.
inline constexpr std::string_view sentry_tree = R"({
  "note": "Kept as written.",
  "blackboard": {"alarmed": false},
  "root": {"type": "reactive_selector", "children": [
    {"when": "alarmed", "type": "conditional", "name": "Panic", "child": {"type": "idle"}},
    {"type": "sequence", "name": "Duty", "children": [
      {"type": "wait", "name": "Rest", "seconds": 0.5},
      {"type": "wait", "name": "Stroll", "seconds": 1}]}]}
}
)";

/// A session of two NPCs, north and south, that run one tree file, with north selected.
struct watched_yard {
    explicit watched_yard(std::string_view tree_text = sentry_tree)
        : tree_file(folder.write("tree.json", tree_text)),
          session(match::load_content(folder
                                          .write("yard.json", R"({
            "map": ["############", "#..........#", "#..........#", "#.########.#", "#..........#", "############"],
            "player": {"at": [5, 4]},
            "npcs": [{"name": "north", "at": [2, 1], "tree": "tree.json"},
                     {"name": "south", "at": [8, 2], "tree": "tree.json"}]})")
                                          .string())) {
        focus.select("north");
    }

    /// As the window does, so that a breakpoint stops it.
    void play(world::tick ticks) {
        session.set_paused(false);
        for (; ticks > 0 && !session.paused(); --ticks) {
            session.step();
            focus.update();
        }
    }

    const ai::tree& tree() const { return focus.tree(); }
    ai::node_id node(std::string_view label) const { return tree().find_node(label).value(); }
    std::string branch(world::actor_id who = north) const {
        return tools::active_branch_of(session.current(), who).label();
    }
    std::string why(ai::node_id asked) const { return to_string(focus.why(asked)); }
    void seek(world::tick tick) { focus.seek(world::to_seconds(tick)); }
    void set_alarmed(bool on) { REQUIRE(session.apply(match::set_blackboard{north, "alarmed", on})); }

    static constexpr world::actor_id north = world::actor_at(1);
    static constexpr world::actor_id south = world::actor_at(2);

    scratch_folder folder;
    std::filesystem::path tree_file;
    match::session session;
    tools::match_target target{session};
    ai::debug_focus focus{target};
};

inline bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace vigil::tests
