#pragma once

#include "game/match/event_log.hpp"
#include "game/match/session.hpp"
#include "tests/support/restless_player.hpp"
#include "tests/support/scratch_folder.hpp"

#include <string>
#include <vector>

namespace vigil::tests {

/// A level whose one NPC, `ann`, has a type and a tree of her own beside it, and logs what the tree says.
struct own_level {
    static constexpr std::string_view type_text = R"({"tree": "talk.json", "stats": {"health": 80}})";

    own_level() {
        folder.write("talk.json", tree_saying("one"));
        folder.write("talker.json", type_text);
        folder.write("yard.json", level_with_ann_at(8));
    }

    /// It logs the word twice a second.
    static std::string tree_saying(const std::string& word) {
        return R"({"blackboard": {"quiet": false}, "root": {"type": "conditional", "when": "!quiet", "child":
                   {"type": "sequence", "children": [{"type": "wait", "seconds": 0.48},
                                                     {"type": "log", "message": ")" +
               word + R"("}]}}})";
    }

    static std::string level_with_ann_at(int column) {
        return R"({"map": ["############", "#..........#", "#...####...#", "#..........#", "############"],
                   "player": {"at": [1, 3]},
                   "npcs": [{"name": "ann", "type": "talker.json", "at": [)" +
               std::to_string(column) + ", 1]}]}";
    }

    std::filesystem::path operator/(const char* name) const { return folder.path() / name; }
    match::shared_content load() const { return match::load_content((*this / "yard.json").string()); }

    scratch_folder folder;
};

inline void play_restlessly(match::session& game, world::tick ticks, std::uint64_t seed = 1) {
    for (world::tick done = 0; done < ticks; ++done) {
        game.set_input(restless_input(game.now(), seed));
        game.step();
    }
}

/// Plays on to the next thing that a tree logs; empty if nothing comes within a second.
inline std::string next_word(match::session& game) {
    for (int done = 0; done < world::ticks_per_second; ++done) {
        game.step();
        for (const world::event& each : game.current().events()) {
            if (each.kind == world::event_kind::log) {
                return each.text;
            }
        }
    }
    return {};
}

/// The hash at each tick of one unbroken run, with no snapshots, taken before that tick's commands. The last
/// is taken after them, as a session stands at its end.
inline std::vector<std::uint64_t> unbroken_hashes(const match::shared_content& loaded, std::uint64_t seed,
                                                  const match::timeline& inputs) {
    match::match played(loaded, seed);
    std::vector<std::uint64_t> hashes;
    for (world::tick now = 0; now <= inputs.end(); ++now) {
        hashes.push_back(played.hash());
        for (const match::timed_command& each : inputs.commands_at(now)) {
            played.apply(each.given);
        }
        if (now < inputs.end()) {
            played.step(inputs.input_at(now));
        }
    }
    hashes.back() = played.hash();
    return hashes;
}

} // namespace vigil::tests
