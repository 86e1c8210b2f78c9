#include "game/npc/senses/contacts.hpp"

#include "game/npc/senses/beliefs.hpp"
#include "game/npc/senses/hearing.hpp"
#include "game/npc/senses/sight.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>

namespace vigil::npc {
namespace {

constexpr std::size_t most_contacts = 8;
/// Ticks between looks at an NPC who is its target, and at everybody else. The player gets one on every tick.
constexpr tick target_interval = 4;
constexpr tick others_interval = 12;
/// One who has its hands full looks round less often.
constexpr tick fighting_interval = 36;
/// One look round considers this many of those nearby, and stops at the nearest few that it sees.
constexpr std::size_t most_considered = 48;
constexpr int most_seen_at_once = 3;

/// At this much awareness a glimpse becomes a clue.
constexpr float suspicion = 0.35F;
/// How much faster each mood notices, and one who is wary. One who is alert sees its target at once.
constexpr std::array<float, 4> keenness{1, 1.2F, 2.5F, 2.5F};
constexpr float wary_keenness = 1.3F;
/// Seeing an enemy again after this long is a new `spotted` event.
constexpr tick spotted_anew = world::to_ticks(3);
constexpr float audible_speed = 0.5F;

float movement_rate(const world::actor& seen) {
    if (length_squared(seen.velocity) < 0.04F) {
        return seen.pace == world::gait::sneak ? 0.5F : 0.7F;
    }
    return seen.pace == world::gait::run ? 1.5F : seen.pace == world::gait::sneak ? 0.65F : 1;
}

/// A hiding place is no use to one who gets into it in plain view.
float clarity_of(const world::state& current, const mind& self, const viewpoint& eyes, actor_id other) {
    const world::actor& body = current[other];
    if (body.hidden()) {
        const contact* known = self.contact_with(other);
        if (known == nullptr || !known->in_view || !known->known) {
            return 0;
        }
    }
    return other == actor_id::player && current.invisible
               ? 0
               : eyes.clarity(current.grid, body.position, body.pace == world::gait::sneak || !body.alive);
}

/// Fills in what a good look shows.
void take_in(const world::state& current, actor_id other, contact& known) {
    const world::actor& body = current[other];
    // Being knocked back says nothing of where they mean to go.
    known.last = {other, body.position, body.doing == world::activity::staggered ? vec2{} : body.velocity,
                  current.now};
    known.health_share = body.health / current.stats_of(other).health;
    known.sneaking = body.alive && body.pace == world::gait::sneak;
    known.hidden = body.hidden();
    known.dead = !body.alive;
    known.known = true;
}

/// One NPC's watching on one tick.
class watcher {
public:
    watcher(const scene& at, actor_id who)
        : at_(at), current_(at.current()), who_(who), self_(at.npcs[who]), eyes_(current_, who, self_) {}

    /// `ticks` is how long the look stands for. Returns whether the other is in view.
    bool look_at(actor_id other, tick ticks) {
        const float clarity = clarity_of(current_, self_, eyes_, other);
        const bool enemy = current_.is_enemy(who_, other);
        const contact* before = self_.contact_with(other);
        if (other == self_.lead.who) {
            self_.target_in_view = clarity > 0;
        }
        if (!current_[other].alive && before != nullptr && (clarity > 0 || before->in_view)) {
            learn_of_death(at_, who_, other);
            return false;
        }
        if (clarity == 0) {
            if (before != nullptr) {
                lose_sight_of(meet(self_, other), ticks);
            }
        } else if (enemy && current_[other].alive) {
            watch_enemy(meet(self_, other), clarity, ticks);
        } else if (!current_.is_ally(who_, other)) {
            contact& known = meet(self_, other);
            take_in(current_, other, known);
            known.in_view = true;
            known.seen = current_.now;
        }
        return clarity > 0 && current_[other].alive;
    }

    /// Looks again at those that it knows, and for the nearest that it does not.
    void look_round(tick ticks) {
        std::array<actor_id, most_contacts> known{};
        const auto end =
            std::transform(self_.contacts.begin(), self_.contacts.end(), known.begin(),
                           [](const contact& each) { return each.dead ? actor_id::nobody : each.last.who; });
        int seen = 0;
        for (auto other = known.begin(); other != end; ++other) {
            if (*other != actor_id::nobody && *other != actor_id::player && *other != self_.target()) {
                look_at(*other, ticks);
            }
        }
        for (const auto& [apart, other] : strangers_nearby()) {
            const contact* met = self_.contact_with(other);
            if (std::find(known.begin(), end, other) != end ? met != nullptr && met->in_view
                                                            : look_at(other, ticks)) {
                if (++seen == most_seen_at_once) {
                    return;
                }
            } else if (!self_.sees_target()) {
                listen_to(other);
            }
        }
    }

private:
    using stranger = std::pair<float, actor_id>;

    /// Nearest first.
    std::span<const stranger> strangers_nearby() {
        const world::actor& body = current_[who_];
        float range = std::max(eyes_.range(), at_.npcs.loudest_steps * current_.stats_of(who_).hearing);
        if (self_.sees_target()) {
            // Only one who is nearer could make a better target.
            range = std::min(range, std::max(distance(body.position, self_.lead.at), 2.0F));
        }
        std::size_t count = 0;
        const auto gather = [&](float radius) {
            count = 0;
            for (const side& each : at_.scratch.sides) {
                if (count < most_considered && (each.faction != body.faction || body.has_grudge)) {
                    at_.for_each_within(each, body.position, radius, [&](actor_id other) {
                        if (each.faction != body.faction || current_.is_enemy(who_, other)) {
                            strangers_[count++] = {
                                distance_squared(body.position,
                                                 at_.scratch.positions[world::index_of(other)]),
                                other};
                        }
                        return count == most_considered;
                    });
                }
            }
            return count < most_considered;
        };
        // Too many to consider means that there are plenty nearer.
        while (!gather(range) && range > 2) {
            range /= 2;
        }
        std::sort(strangers_.begin(), strangers_.begin() + static_cast<std::ptrdiff_t>(count));
        return std::span{strangers_}.first(count);
    }

    /// NPCs' footsteps are too many to be noises in the world, so they are listened for.
    void listen_to(actor_id other) {
        const world::actor& body = current_[other];
        if (body.pace == world::gait::sneak ||
            length_squared(body.velocity) < audible_speed * audible_speed ||
            !current_.is_enemy(who_, other)) {
            return;
        }
        const level::stats& theirs = current_.stats_of(other);
        const float radius = body.pace == world::gait::run ? theirs.run_noise : theirs.walk_noise;
        if (earshot{at_, body.position, &at_.scratch.budget.sound_tiles}.reaches(
                who_, radius * current_.stats_of(who_).hearing)) {
            hear(at_, who_, {body.position, radius, world::noise_kind::footsteps, other});
        }
    }

    void lose_sight_of(contact& known, tick ticks) {
        known.in_view = false;
        if (self_.mood != mood::alert || !known.known) {
            const float lasts = std::max(current_.stats_of(who_).forget_time, world::step_seconds);
            known.awareness =
                std::max(0.0F, known.awareness - static_cast<float>(ticks) * world::step_seconds / lasts);
        }
    }

    void watch_enemy(contact& known, float clarity, tick ticks) {
        const actor_id other = known.last.who;
        const world::actor& body = current_[other];
        known.in_view = true;
        if (self_.mood == mood::alert && (known.known || self_.last_seen == world::long_ago)) {
            known.awareness = 1;
        } else {
            const float keen = std::max(keenness[static_cast<std::size_t>(self_.mood)],
                                        self_.memory.wary(current_.now) ? wary_keenness : 1) *
                               (other == actor_id::player ? current_.handicap.noticed : 1);
            const float needed = std::max(current_.stats_of(who_).notice_time, 1e-6F);
            known.awareness = std::min(1.0F, known.awareness + clarity * movement_rate(body) * keen *
                                                                   static_cast<float>(ticks) *
                                                                   world::step_seconds / needed);
        }
        if (known.awareness < 1) {
            if (known.awareness >= suspicion) {
                notice(at_, who_, {.at = body.position, .when = current_.now, .kind = clue_kind::glimpse});
            }
            return;
        }
        if (self_.mood != mood::alert || current_.now - known.seen > spotted_anew) {
            at_.world.emit(
                {.kind = world::event_kind::spotted, .who = who_, .other = other, .at = body.position});
        }
        known.seen = current_.now;
        const sighting before = known.last;
        take_in(current_, other, known);
        learn_of_enemy(at_, who_, std::exchange(known.last, before));
        if (other == self_.lead.who) {
            self_.last_seen = current_.now;
        }
    }

    const scene& at_;
    const world::state& current_;
    actor_id who_;
    mind& self_;
    viewpoint eyes_;
    std::array<stranger, most_considered> strangers_;
};

void update_meter(mind& self) {
    self.awareness = 0;
    for (const contact& each : self.contacts) {
        self.awareness = std::max(self.awareness, each.awareness);
    }
}

} // namespace

contact& meet(mind& self, actor_id other) {
    std::vector<contact>& contacts = self.contacts;
    if (const contact* found = self.contact_with(other)) {
        return contacts[static_cast<std::size_t>(found - contacts.data())];
    }
    if (contacts.size() < most_contacts) {
        return contacts.emplace_back(contact{.last = {.who = other}});
    }
    const auto use = [&](const contact& each) {
        return std::tuple{each.last.who == self.lead.who || each.last.who == actor_id::player, each.in_view,
                          each.last.when};
    };
    return *std::min_element(contacts.begin(), contacts.end(), [&](const contact& a, const contact& b) {
        return use(a) < use(b);
    }) = {.last = {.who = other}};
}

bool has_in_sight(const scene& at, actor_id who, actor_id other) {
    return who == other ||
           clarity_of(at.current(), at.npcs[who], viewpoint{at.current(), who, at.npcs[who]}, other) > 0;
}

contact picture_of(const scene& at, actor_id who, actor_id other) {
    const world::state& current = at.current();
    if (world::index_of(other) >= current.actors.size()) {
        return {.health_share = 0, .dead = true};
    }
    const mind& self = at.npcs[who];
    const contact* kept = self.contact_with(other);
    contact known = kept != nullptr ? *kept : contact{};
    if (other == self.target()) {
        known.last = self.lead;
        known.known = true;
        known.in_view = self.sees_target();
    } else if (current.is_ally(who, other)) {
        take_in(current, other, known);
    } else {
        known.in_view = (known.known || !current.is_enemy(who, other)) && has_in_sight(at, who, other);
        if (known.in_view) {
            take_in(current, other, known);
        }
        known.dead = known.dead || self.memory.knows_body(other);
    }
    return known;
}

void keep_watch(const scene& at) {
    const world::state& current = at.current();
    const vec2 player = current.player().position;
    const float longest = at.npcs.longest_sight;
    const bool mixed = at.scratch.sides.size() > 1 || !current.grudges.empty();
    for (std::size_t index = 1; index < current.actors.size(); ++index) {
        const actor_id who = world::actor_at(index);
        mind& self = at.npcs[who];
        const bool near_player = distance_squared(at.scratch.positions[index], player) < longest * longest;
        if (!near_player && !mixed && !self.in_view && self.mood == mood::calm && self.awareness == 0)
            [[likely]] {
            continue;
        }
        if (!current[who].alive) {
            continue;
        }
        const tick turn = current.now + static_cast<tick>(index);
        const actor_id target = self.target();
        const tick interval = self.sees_target() ? fighting_interval : others_interval;
        const contact* met = self.contact_with(actor_id::player);
        const bool player_due =
            near_player || self.in_view || (met != nullptr && met->awareness > 0 && self.mood != mood::alert);
        const bool target_due =
            target != actor_id::nobody && target != actor_id::player && turn % target_interval == 0;
        const bool others_due =
            (mixed || self.contacts.size() > (met != nullptr ? 1U : 0U)) && turn % interval == 0;
        if (player_due || target_due || others_due) {
            watcher watching{at, who};
            self.in_view = player_due && watching.look_at(actor_id::player, 1);
            if (target_due) {
                watching.look_at(target, target_interval);
            }
            if (others_due) {
                watching.look_round(interval);
            }
        }
        if (self.mood != mood::calm) {
            let_time_pass(at, who);
        }
        if (self.mood != mood::alert) {
            update_meter(self);
        }
    }
}

} // namespace vigil::npc
