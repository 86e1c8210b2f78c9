#pragma once

#include "game/npc/host.hpp"

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace vigil::npc {

/// The distance to what is unknown, and the time since what never happened.
inline constexpr double infinite = std::numeric_limits<double>::infinity();

inline double seconds_since(const host& at, tick then) {
    return then == world::long_ago ? infinite : world::to_seconds(at.now() - then);
}

/// Declares facts by a function of the host, the NPC and its mind.
struct fact_list {
    catalogue& known;

    template <class Read>
    void operator()(std::string name, std::string description, Read read) const {
        (*this)(std::move(name), std::move(description), {}, read);
    }

    /// For a string that is always one of `words`.
    template <class Read>
    void operator()(std::string name, std::string description, std::span<const std::string_view> words,
                    Read read) const {
        known.fact(std::move(name), std::move(description), {words.begin(), words.end()},
                   [read](const host& at, ai::entity self) {
                       return read(at, actor_of(self), at.npcs[actor_of(self)]);
                   });
    }
};

} // namespace vigil::npc
