#pragma once

#include "game/match/match.hpp"
#include "game/npc/mind.hpp"

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace vigil::tools {

/// What each NPC was doing and what happened, tick by tick, for the timeline. Its memory is bounded: the
/// oldest is forgotten, and the NPCs of a crowd are looked at in turn.
class history {
public:
    /// An NPC was in a branch from this tick until its next stretch begins.
    struct stretch {
        world::tick from = 0;
        std::uint32_t branch = 0;
        npc::mood mood = npc::mood::calm;
    };

    struct branch {
        /// As "Chase › Attack"; empty for an NPC that is dead.
        std::string label;
        /// The last part of it.
        std::string short_label;
    };

    struct mark {
        world::tick at = 0;
        world::event_kind kind = world::event_kind::log;
        world::actor_id who = world::actor_id::nobody;
        std::string words;
    };

    /// Call after each step. A tick that is known already is passed over.
    void record(const match::match& played, world::actor_id selected);
    void forget_after(world::tick last);
    void clear() { *this = {}; }

    /// Oldest first.
    const std::vector<stretch>& lane(world::actor_id who) const;
    const std::deque<mark>& marks() const { return marks_; }
    const branch& branch_of(const stretch& part) const { return branches_[part.branch]; }
    world::tick known_until() const { return known_until_; }

private:
    void record_branch(const match::match& played, world::actor_id who);
    void record_events(const match::match& played);
    std::uint32_t number_of(branch found);

    std::vector<std::vector<stretch>> lanes_;
    std::deque<mark> marks_;
    std::vector<branch> branches_;
    std::map<std::string, std::uint32_t> branch_by_label_;
    world::tick known_until_ = 0;
};

} // namespace vigil::tools
