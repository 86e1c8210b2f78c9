#include "game/nav/rays.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/contacts.hpp"
#include "game/npc/senses/voice.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace vigil::npc {
namespace {

constexpr float talking_distance = 1.3F;
constexpr tick look_for_company_interval = 10;
/// The next line starts this long before the last one goes.
constexpr tick line_overlap = 20;

talker* talker_of(state& npcs, actor_id who) {
    const auto found = std::find_if(npcs.talkers.begin(), npcs.talkers.end(),
                                    [&](const talker& each) { return each.who == who; });
    return found == npcs.talkers.end() ? nullptr : &*found;
}

/// Whether one who waits to talk would have `other` for company.
bool would_talk_to(const scene& at, const talker& waiting, actor_id other) {
    return waiting.who != other && waiting.with == actor_id::nobody &&
           (waiting.wanted == other ||
            (waiting.wanted == actor_id::nobody &&
             distance(at.position_of(waiting.who), at.position_of(other)) <= waiting.range)) &&
           !at.current().is_enemy(waiting.who, other) && !at.current().is_enemy(other, waiting.who) &&
           picture_of(at, other, waiting.who).known;
}

struct talk {
    std::vector<std::string> lines;
    ai::input<ai::entity> who;
    ai::input<float> within;
    ai::input<double> patience;

    struct state {
        world::tick gives_up = 0;
        world::tick next_line = 0;
        std::uint32_t said = 0;
    };

    void declare(ai::parameters& list) {
        list.add("lines", lines,
                 "Its own line, the other's answer, and so on in turn. `{name}` is whoever listens. "
                 "Left out, it takes part in the other's.",
                 ai::may_be_left_out);
        list.add("who", who, "Whom to talk to. Left out, anybody who is not an enemy.", ai::may_be_left_out);
        list.add("within", within, "How far off anybody may be, in tiles.", 10);
        list.add("patience", patience, "Seconds to wait for company.", 10);
    }

    void enter(context& agent, state& own) const {
        own.gives_up = agent.host().now() + world::to_ticks(agent.get(patience));
        leave(agent);
        agent.host().npcs.talkers.push_back(
            {.who = self_of(agent),
             .wanted = who.given() ? actor_of(agent.get(who)) : actor_id::nobody,
             .range = agent.get(within),
             .has_lines = !lines.empty()});
    }

    ai::status tick(context& agent, state& own) const {
        const ai::status result = converse(agent, own);
        if (result != ai::status::running) {
            leave(agent);
        }
        return result;
    }

    static void abort(context& agent, state&) { leave(agent); }

private:
    static void leave(context& agent) {
        std::erase_if(agent.host().npcs.talkers,
                      [&](const talker& each) { return each.who == self_of(agent); });
        halt(agent);
    }

    /// The one who has waited longest leads, if it has lines.
    static void find_company(const scene& at, talker& self) {
        for (talker& other : at.npcs.talkers) {
            if ((self.has_lines || other.has_lines) && would_talk_to(at, other, self.who) &&
                (self.wanted == other.who || self.wanted == actor_id::nobody)) {
                self.with = other.who;
                other.with = self.who;
                other.leads = other.has_lines && (&other < &self || !self.has_lines);
                self.leads = !other.leads;
                return;
            }
        }
    }

    ai::status converse(context& agent, state& own) const {
        const host& at = agent.host();
        talker* self = talker_of(at.npcs, self_of(agent));
        if (self == nullptr || self->finished) {
            return self == nullptr ? ai::status::failure : ai::status::success;
        }
        if (self->with == actor_id::nobody && at.now() % look_for_company_interval == 0) {
            find_company(at, *self);
        }
        if (self->with == actor_id::nobody) {
            agent.explain("nobody has come to talk");
            return at.now() < own.gives_up ? ai::status::running : ai::status::failure;
        }
        talker* other = talker_of(at.npcs, self->with);
        if (other == nullptr || other->with != self->who) {
            agent.explain("the other has broken off");
            return ai::status::failure;
        }
        const vec2 theirs = at.position_of(other->who);
        const move_status progress =
            at.moves.go_to(at.current(), self->who, theirs, {.arrive_within = talking_distance});
        const bool together =
            distance(body_of(agent).position, theirs) < 2 * talking_distance &&
            progress != move_status::moving &&
            nav::line_of_sight(at.grid(), body_of(agent).position, theirs, nav::blockers::closed_doors);
        if (together) {
            at.moves.face_point(self->who, theirs);
        } else if (progress == move_status::blocked || progress == move_status::unreachable) {
            agent.explain("it cannot get to the other");
            return ai::status::failure;
        }
        if (!self->leads || !together || at.now() < own.next_line) {
            return ai::status::running;
        }
        if (own.said == lines.size()) {
            other->finished = true;
            return ai::status::success;
        }
        const actor_id speaker = own.said % 2 == 0 ? self->who : other->who;
        const actor_id listener = own.said % 2 == 0 ? other->who : self->who;
        at.world.say(speaker, with_name(lines[own.said++], at.current().name_of(listener)));
        own.next_line = at.current().lines[world::index_of(speaker)].until - line_overlap;
        return ai::status::running;
    }
};

} // namespace

void add_talk_leaves(catalogue& known) {
    known.action<talk>(
        "talk", "Waits for another who runs `talk`. They walk up to each other, speak the lines in turn, "
                "and both succeed. Fails if nobody comes, or the other leaves.");
    known.fact("invitation", "An NPC who is waiting in `talk`, and would talk to it; or unset.",
               [](const host& at, ai::entity self) {
                   const std::vector<talker>& all = at.npcs.talkers;
                   const auto found = std::find_if(all.begin(), all.end(), [&](const talker& each) {
                       return each.with == actor_of(self) ||
                              (each.has_lines && would_talk_to(at, each, actor_of(self)));
                   });
                   return entity_of(found == all.end() ? actor_id::nobody : found->who);
               });
}

} // namespace vigil::npc
