#pragma once

#include <vigil/ai.hpp>

#include <array>
#include <fstream>
#include <sstream>

// The game that wrote the saves in tests/formats/library. It uses only what 0.1.0 had, and must not change.
namespace vigil::ai::testing::camp {

struct host {
    int tick = 0;
    /// Of all that the leaves have done.
    std::uint64_t deeds = 0;

    void note(std::uint64_t deed) { deeds = (deeds ^ deed) * 0x100000001B3; }
};

struct chore {
    input<double> ticks;

    /// With padding, and with fields whose widths differ between platforms and versions.
    struct state {
        char letter = 'a';
        std::size_t done = 0;
        entity helper;
        bool is_odd = false;
        point where;
        std::array<short, 3> marks{};
        long debt = -5;
        entity nobody;
    };

    void declare(parameters& list) { list.add("ticks", ticks, "How long it takes."); }
    static void enter(context<host>& agent, state& own) {
        own.helper = {agent.self().id + 100};
        own.marks[1] = static_cast<short>(-agent.host().tick);
        if (agent.random() < 0.5) {
            own.where = vec2{1.5F, static_cast<float>(agent.host().tick)};
        }
    }
    status tick(context<host>& agent, state& own) const {
        own.is_odd = !own.is_odd;
        agent.host().note(own.helper.id + own.done * 1000 + (own.is_odd ? 7 : 0) +
                          (own.nobody.is_set() ? 11 : 0));
        agent.host().note(static_cast<std::uint64_t>(own.debt-- * own.marks[1] * own.letter));
        agent.host().note(own.where ? static_cast<std::uint64_t>(own.where->y) : 99);
        return static_cast<double>(++own.done) < agent.get(ticks) ? status::running : status::success;
    }
    static void abort(context<host>& agent, state& own) { agent.host().note(own.done); }
};

struct in_turn {
    struct state {
        std::size_t current = 0;
    };

    static step next(context<host>&, state& own, const turn& last) {
        if (last.child && last.result == status::running) {
            return step::end(status::running);
        }
        own.current += last.child ? 1 : 0;
        return own.current < last.children ? step::tick(own.current) : step::end(status::success);
    }
};

inline tree load() {
    catalogue<host> known;
    known.action<chore>("chore", "Takes some ticks.")
        .composite<in_turn>("in_turn", "Runs each child.")
        .fact("neighbour", "The next entity.", [](const host&, entity self) { return entity{self.id + 1}; })
        .fact("place", "Where it is.",
              [](const host& at, entity) { return vec2{static_cast<float>(at.tick), 2}; })
        .fact("weather", "It changes.", [](const host& at, entity) {
            return std::array{"fair", "wet", "calm"}.at(static_cast<std::size_t>(at.tick % 3));
        });
    return load_tree("tests/formats/library/camp.json", known);
}

inline void play(community& all, host& game, int until) {
    for (; game.tick < until; ++game.tick) {
        if (game.tick % 6 == 5) {
            all[0].signal(all[0].agents().at(static_cast<std::size_t>(game.tick % 4)), "rain");
        }
        all.tick(game, game.tick / 10.0);
    }
}

/// The saves were made at this tick, with a signal on its way.
inline constexpr int saved_at = 23;

/// What 0.1.0 went on to do.
inline constexpr int played_to = 120;
inline constexpr std::uint64_t deeds_by_then = 4554617035796998190U;

inline std::string frozen_save(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream("tests/formats/library/" + name, std::ios::binary).rdbuf();
    return bytes.str();
}

inline community make(const tree& behaviour) {
    community all(7);
    all.add(behaviour);
    all.add(behaviour);
    for (std::uint32_t id = 0; id < 9; ++id) {
        all[id < 6 ? 0 : 1].add({id}, id % 2);
    }
    host game;
    play(all, game, saved_at);
    all[0].remove(all[0].agents().at(2), game);
    all[0].signal(all[0].agents().at(1), "rain");
    all[1].force(all[1].agents().at(0), *behaviour.find_node("chance"), status::failure);
    return all;
}

} // namespace vigil::ai::testing::camp
