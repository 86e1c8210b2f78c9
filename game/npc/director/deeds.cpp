#include "game/level/reading/shapes.hpp"
#include "game/npc/director/director.hpp"
#include "game/npc/entities.hpp"
#include "game/npc/leaves/things.hpp"
#include "game/npc/system.hpp"

#include <vigil/assert.hpp>
#include <vigil/json/write.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

// What the director can do.
namespace vigil::npc {
namespace {

struct spawn_leaf {
    /// As in `level::definition::reserves_written`.
    std::string written;
    ai::input<ai::point> at;
    ai::input<double> count;
    ai::output<ai::entity> key;

    void declare(ai::parameters& list) {
        json::value npc;
        list.add("npc", npc, level::reserve_shape(), "An NPC type, or an NPC as a level lists one.");
        list.add("at", at, "Where it appears: a place's letter, or any point.", ai::may_be_left_out);
        list.add("count", count, "How many, on the nearest tiles.", 1);
        list.add("key", key, "Receives the last of them.", ai::may_be_left_out);
        written = json::to_compact(npc);
        if (!at.given() && npc.find("at") == nullptr) {
            list.reject("at", R"(say where it appears, in "at")");
        }
    }

    bool tick(context& agent) const {
        const host& stage = agent.host();
        const level::definition& level = stage.directing->level;
        const auto reserve = std::ranges::find(level.reserves_written, written);
        VIGIL_ASSERT(reserve != level.reserves_written.end());
        const auto index = static_cast<std::uint32_t>(reserve - level.reserves_written.begin());
        const ai::point place = at.given() ? agent.get(at) : level.reserves[index].at;
        if (!place || !stage.grid().land().walkable(nav::tile_of(*place))) {
            agent.explain(place ? "nobody can stand there" : "the place is unset");
            return false;
        }
        const double wanted = std::floor(std::max(0.0, agent.get(count)));
        if (wanted > static_cast<double>(level::max_npcs + 1 - stage.current().actors.size())) {
            agent.explain("there would be more NPCs than the limit of 100,000");
            return false;
        }
        const std::vector<vec2> spots = spots_round(stage, *place, static_cast<std::size_t>(wanted));
        for (const vec2 spot : spots) {
            agent.set(key, entity_of(stage.directing->npcs.spawn_reserve(level, stage.directing->trees, index,
                                                                         spot)));
        }
        return true;
    }

    /// A tile each where there is room, without passing a closed door.
    static std::vector<vec2> spots_round(const scene& stage, vec2 place, std::size_t count) {
        const nav::grid& map = stage.grid();
        std::vector<vec2> spots;
        const float radius = 1 + std::sqrt(2 * static_cast<float>(count));
        for (const nav::reached_tile& each : stage.scratch.tiles.flood(
                 map, nav::tile_of(place), radius, {.closed_door_cost = nav::impassable})) {
            if (map.is_free(each.at)) {
                spots.push_back(each.cost == 0 ? map.land().clear_of_walls(place, nav::actor_radius)
                                               : centre_of(each.at));
            }
        }
        const std::size_t found = spots.size();
        spots.resize(count, place);
        for (std::size_t index = found; index < count && found > 0; ++index) {
            spots[index] = spots[index % found];
        }
        return spots;
    }
};

/// Words for the player, in which each `{}` stands for a number.
struct wording {
    std::string text;
    std::array<ai::input<double>, 2> numbers;

    void declare(ai::parameters& list, const char* description,
                 const ai::parameters::fallback& otherwise = {}) {
        list.add("text", text, description, otherwise);
        list.add("number", numbers[0], "Goes in place of `{}` in the text.", ai::may_be_left_out);
        list.add("second_number", numbers[1], "Goes in place of a second `{}`.", ai::may_be_left_out);
    }

    std::string read(context& agent) const {
        std::string words = text;
        for (const ai::input<double>& number : numbers) {
            if (const std::size_t gap = words.find("{}"); number.given() && gap != std::string::npos) {
                words.replace(gap, 2, short_number(agent.get(number)));
            }
        }
        return words;
    }
};

template <world::outcome Result>
struct end_match {
    wording why;

    void declare(ai::parameters& list) { why.declare(list, "Shown at the end.", ""); }
    void tick(context& agent) const { agent.host().world.end(Result, why.read(agent)); }
};

template <void (world::world::*Set)(std::string)>
struct tell_player {
    wording words;

    void declare(ai::parameters& list) { words.declare(list, "The words; none clears them."); }
    void tick(context& agent) const { (agent.host().world.*Set)(words.read(agent)); }
};

struct work_thing {
    enum class verb : std::uint8_t { toggle, on, off, open, close, lock, unlock };

    thing_parameter named;
    verb what = verb::toggle;

    void declare(ai::parameters& list) {
        named.declare(list);
        list.add("do", what, {"toggle", "on", "off", "open", "close", "lock", "unlock"},
                 "`open` and `close` are `on` and `off`, and heed no lock. `lock` also closes a door.",
                 "toggle");
        if (!named.given()) {
            list.reject("thing", R"(give "thing" or "which")");
        }
    }

    bool tick(context& agent) const {
        world::world& stage = agent.host().world;
        const world::thing_id which = named.find(agent);
        if (which == world::thing_id::none) {
            return false;
        }
        if (what == verb::lock || what == verb::unlock) {
            stage.set_locked(which, what == verb::lock);
            if (what == verb::lock && stage.current().spec_of(which).acts_as == world::mechanism::door) {
                stage.turn(which, false);
            }
        } else {
            stage.turn(which, what == verb::toggle ? !stage.current()[which].on
                                                   : what == verb::on || what == verb::open);
        }
        return true;
    }
};

struct signal_npcs {
    std::string signal;
    ai::input<ai::entity> who;
    actor_filter among;

    void declare(ai::parameters& list) {
        list.add("signal", signal, "The signal's name.");
        list.add("who", who, "One NPC; or else all that fit.", ai::may_be_left_out);
        among.declare(list);
    }

    void tick(context& agent) const {
        const host& at = agent.host();
        const actor_id one = actor_in(at.current(), agent.get(who));
        for (std::size_t index = 1; index < at.current().actors.size(); ++index) {
            if (const actor_id each = world::actor_at(index);
                (!who.given() || each == one) && among.admits(at, each)) {
                at.directing->npcs.signal(each, signal);
            }
        }
        at.world.emit({.kind = world::event_kind::signal, .other = one, .text = signal});
    }
};

struct change_faction {
    ai::input<ai::entity> who;
    std::string faction;

    void declare(ai::parameters& list) {
        list.add("who", who, "An NPC or the player.");
        list.add("faction", faction, "The faction that it joins.");
    }

    bool tick(context& agent) const {
        const host& at = agent.host();
        const actor_id joining = actor_in(at.current(), agent.get(who));
        const auto joined = at.current().factions.find(faction);
        if (joining == actor_id::nobody || !joined) {
            agent.explain("there is no such actor");
            return false;
        }
        at.directing->npcs.set_faction(at.directing->level, joining, *joined);
        return true;
    }
};

struct alarm_leaf {
    ai::input<ai::point> at;

    void declare(ai::parameters& list) {
        list.add("at", at, "Where the intruder is said to be.", "player.position");
    }

    bool tick(context& agent) const {
        const ai::point place = agent.get(at);
        const bool on_map = place && agent.host().grid().land().contains(nav::tile_of(*place));
        if (on_map) {
            agent.host().world.raise_alarm(*place, agent.host().now() + 1);
        }
        return on_map;
    }
};

struct noise_leaf {
    ai::input<ai::point> at;
    ai::input<float> radius;

    void declare(ai::parameters& list) {
        list.add("at", at, "Where.");
        list.add("radius", radius, "How many tiles it carries.", 8);
    }

    bool tick(context& agent) const {
        const ai::point place = agent.get(at);
        const bool on_map = place && agent.host().grid().land().contains(nav::tile_of(*place));
        if (on_map) {
            agent.host().world.make_noise({*place, std::min(4096.0F, std::max(0.0F, agent.get(radius)))});
        }
        return on_map;
    }
};

} // namespace

void add_director_leaves(catalogue& known) {
    known.action<spawn_leaf>("spawn", "Adds NPCs to the match. Fails where nobody can stand.");
    known.action<end_match<world::outcome::won>>(std::string(winning_leaf), "Ends the match, won.");
    known.action<end_match<world::outcome::lost>>("lose", "Ends the match, lost.");
    known.action<tell_player<&world::world::set_goal>>("set_goal", "Sets the goal that the player is shown.");
    known.action<tell_player<&world::world::set_caption>>("set_caption", "Shows a caption.");
    known.action<work_thing>("work", "Works a thing from afar, and so all that it `works`.");
    known.action<signal_npcs>("signal_npcs", "Sends a signal to NPCs, who get it on their next tick.");
    known.action<change_faction>("set_faction", "Moves an actor to another faction.");
    add_staging_leaves(known);
    known.action<alarm_leaf>("raise_alarm", "Sounds the alarm, as a panel does.");
    known.action<noise_leaf>("make_noise", "Makes a noise that NPCs hear.");
    known.action("checkpoint", "Marks this moment as the one to go back to after losing.",
                 [](context& agent) { agent.host().world.emit({.kind = world::event_kind::checkpoint}); });
}

} // namespace vigil::npc
