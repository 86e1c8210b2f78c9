#pragma once

#include "game/level/npc_type.hpp"
#include "game/world/state.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace vigil::level {
struct definition;
}

namespace vigil::world {

class physics;

/// The physics is built afresh at every multiple of this tick. Box2D cannot copy its contacts, so only a
/// state from such a tick plays on exactly as the original did.
inline constexpr tick rebuild_interval = 300;

struct actor_definition {
    std::string name;
    vec2 position;
    /// Radians.
    float facing = 0;
    level::stats stats;
    level::character character;
};

/// One of Box2D's shapes, for display.
struct physics_shape {
    enum class kind : std::uint8_t { circle, box };
    kind what = kind::circle;
    vec2 centre;
    /// Half the width and height; a circle's radius is in both.
    vec2 half_size;
    bool is_static = false;
    bool awake = false;
};

/// The state of a map before anybody is in it.
state empty_state(const level::definition& level, std::uint64_t seed);

/// Bodies, weapons and things. A step is `begin_step`, then whoever decides sets intents, then `finish_step`.
class world {
public:
    /// From `empty_state`, or a state copied at a multiple of `rebuild_interval`.
    explicit world(state start);
    world(world&&) noexcept;
    world& operator=(world&&) noexcept;
    ~world();

    const state& current() const { return state_; }
    /// The physics does not follow what is changed in this.
    state& overwritten() { return state_; }
    intent& intent_of(actor_id who) { return state_.intents[index_of(who)]; }

    /// The first actor added is the player.
    actor_id add(const actor_definition& added);

    /// Starts a new list of events. Those of the last step move to `earlier_events`.
    void begin_step();
    /// Starts actions, moves bodies, lands blows and bullets, and advances `state::now`. `judge` is called
    /// last, and what it does belongs to this step.
    void finish_step(const std::function<void()>& judge = {});
    /// Between `begin_step` and `finish_step`, what happened in the step before.
    const std::vector<event>& earlier_events() const { return earlier_events_; }

    void emit(event happened);
    /// It is heard in the next step.
    void make_noise(const noise& made);
    /// As a panel does, but by nobody. `heard` is the next tick on which NPCs sense.
    void raise_alarm(vec2 reported, tick heard);
    /// The first ending stands, and the dead do not win.
    void end(outcome result, std::string why);
    void set_goal(std::string goal);
    void set_caption(std::string caption);
    /// Shows a line over the actor for as long as it takes to read.
    void say(actor_id who, std::string text);

    void open_stall(actor_id seller, std::vector<offer> offers);
    void close_stall(actor_id seller);
    /// Answers the player's request at this seller's stall.
    sale sell(actor_id seller);
    /// Adds to what the player has, for nothing.
    void give(good what, std::int32_t amount);

    /// Keeps a free thing for one actor, until `release`.
    void reserve(thing_id which, actor_id who);
    /// Logs the use of a reserved thing, and opens, switches, takes or hides in it. False if it is locked.
    bool start_using(thing_id which, actor_id who);
    /// Does nothing unless the actor still has it.
    void release(thing_id which, actor_id who);
    /// Looks into a hiding place, and pulls out a body or anybody who is not the actor's ally.
    void look_into(thing_id place, actor_id who);
    /// From afar and by nobody, heeding no lock. What it works follows.
    void turn(thing_id which, bool on);
    void set_locked(thing_id which, bool locked);

    /// Sets the stats that any overrides go on top of. Like them, it keeps the actor's share of its health.
    void set_stats(actor_id who, const level::stats& stats);
    /// Changes stats until the ticket is handed back. They may overlap in any order, and the latest wins.
    std::uint32_t override_stats(actor_id who, std::span<const stat_change> changes);
    void restore_stats(actor_id who, std::uint32_t ticket);

    void set_faction(actor_id who, level::faction_id faction);
    void set_character(actor_id who, const level::character& character);
    void set_carried(actor_id who, key_set keys, bool carried);
    /// Takes an NPC or a body out of the match, with all that it carries.
    void remove(actor_id who);
    /// Restores full health. Within `judge`, it undoes a death in that step.
    void revive_player();
    bool can_stand_at(vec2 place) const;
    /// Does nothing, and returns false, where nobody can stand.
    bool teleport(actor_id who, vec2 place);
    void set_invulnerable(bool on) { state_.invulnerable = on; }
    void set_handicap(const handicap& given) { state_.handicap = given; }
    void set_invisible(bool on) { state_.invisible = on; }

    /// The shapes that touch a rectangle. Walls exist only near something that moves.
    std::vector<physics_shape> shapes(vec2 top_left, vec2 bottom_right) const;

private:
    state state_;
    std::unique_ptr<physics> physics_;
    std::vector<event> earlier_events_;
    /// How many events the last step ended with. Any more came between steps, and belong to the next.
    std::size_t reported_events_;
};

} // namespace vigil::world
