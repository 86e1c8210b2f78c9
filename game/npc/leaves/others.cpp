#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/contacts.hpp"

#include <algorithm>
#include <string>

namespace vigil::npc {
namespace {

const std::vector<actor_id>& npcs_of_type(const scene& at, const std::string& type) {
    const auto [found, is_new] = at.scratch.by_type.try_emplace(type);
    for (std::size_t index = 1; is_new && index < at.current().actors.size(); ++index) {
        if (const actor_id each = world::actor_at(index);
            at.current()[each].alive && at.npcs.duty_of(each).type == type) {
            found->second.push_back(each);
        }
    }
    return found->second;
}

struct find_actor {
    enum class standing : std::uint8_t { any, ally, enemy, neutral };

    ai::output<ai::entity> key;
    std::string faction;
    std::string type;
    standing side = standing::any;
    ai::input<bool> in_sight;
    ai::input<float> within;

    void declare(ai::parameters& list) {
        list.add("key", key, "Receives the actor, or is unset when there is none.");
        list.add("faction", faction, "Only those of this faction.", "");
        list.add("npc_type", type, "Only NPCs of this type, by its file's name; or `player`.", "");
        list.add("side", side, {"any", "ally", "enemy", "neutral"}, "Only those who are that to it.", "any");
        list.add("in_sight", in_sight, "Only those whom it sees now.", false);
        list.add("within", within, "Only those within this many tiles.", 1000);
    }

    bool fits(const scene& at, actor_id self, actor_id other) const {
        const world::state& current = at.current();
        const standing theirs = current.is_enemy(self, other)  ? standing::enemy
                                : current.is_ally(self, other) ? standing::ally
                                                               : standing::neutral;
        return other != self && (side == standing::any || side == theirs) &&
               (faction.empty() || current.factions.name_of(current[other].faction) == faction) &&
               (type.empty() ||
                (other == actor_id::player ? type == "player" : at.npcs.duty_of(other).type == type));
    }

    bool tick(context& agent) const {
        const host& at = agent.host();
        const actor_id self = self_of(agent);
        const vec2 place = body_of(agent).position;
        const actor_id before = actor_of(agent.get(key));
        const float range = agent.get(within);
        const bool must_see = agent.get(in_sight);
        actor_id best = actor_id::nobody;
        float least = range;
        const auto consider = [&](actor_id other) {
            if (world::index_of(other) >= at.current().actors.size() || !fits(at, self, other)) {
                return;
            }
            const contact known = picture_of(at, self, other);
            const float apart = distance(place, known.last.at);
            const float rank = other == before ? apart - stickiness : apart;
            if (known.known && !known.dead && apart <= range && (best == actor_id::nobody || rank < least) &&
                (!must_see || known.in_view ||
                 (at.current().is_ally(self, other) && has_in_sight(at, self, other)))) {
                best = other;
                least = rank;
            }
        };
        consider(before);
        consider(actor_id::player);
        for (const contact& each : mind_of(agent).contacts) {
            consider(each.last.who);
        }
        const std::size_t of_type = type.empty() ? at.current().actors.size() : npcs_of_type(at, type).size();
        const bool is_rare = !type.empty() && of_type * of_type <= at.current().actors.size();
        if (is_rare) {
            std::ranges::for_each(npcs_of_type(at, type), consider);
        }
        // The circle widens, so that in a crowd only the nearest are looked at.
        const float sight = at.current().stats_of(self).sight_range;
        const auto extent = static_cast<float>(at.tiles.width() + at.tiles.height());
        const float widest = std::min({range, extent, must_see ? sight : extent});
        for (float radius = 0; !is_rare && radius < (best == actor_id::nobody ? widest : least);) {
            radius = std::min(std::max(4.0F, 2 * radius), best == actor_id::nobody ? widest : least);
            for (const npc::side& each : at.scratch.sides) {
                if (faction.empty() || at.current().factions.name_of(each.faction) == faction) {
                    at.for_each_within(
                        each, place,
                        each.faction == body_of(agent).faction ? radius : std::min(radius, sight), consider);
                }
            }
        }
        agent.set(key, entity_of(best));
        if (best == actor_id::nobody) {
            agent.explain(!faction.empty() && !at.current().factions.find(faction)
                              ? "the level has no such faction"
                              : "it knows of nobody like that");
        }
        return best != actor_id::nobody;
    }

    /// It keeps to the one in `key` until another is nearer by this many tiles.
    static constexpr float stickiness = 1.5F;
};

} // namespace

void add_facts_about_others(catalogue& known) {
    const auto add = [&](const char* name, const char* description, auto read) {
        known.fact_about(name, description, [read](const host& at, ai::entity asker, ai::entity other) {
            return read(picture_of(at, actor_of(asker), actor_of(other)));
        });
    };
    known.fact_about("position",
                     "Where an ally is, and where anybody else was last sensed; unset if it does not know.",
                     [](const host& at, ai::entity asker, ai::entity other) {
                         return believed_position(at, actor_of(asker), actor_of(other));
                     });
    add("alive", "It does not know them to be dead.", [](const contact& other) { return !other.dead; });
    add("health_share", "Their health from 0 to 1, as last seen; 1 before that.",
        [](const contact& other) { return other.health_share; });
    add("sneaking", "They keep low, as last seen.", [](const contact& other) { return other.sneaking; });
    add("hidden", "They are in a hiding place, as last seen.",
        [](const contact& other) { return other.hidden; });
    known.fact_about("in_sight", "It sees them now and, if they are an enemy, is sure of it.",
                     [](const host& at, ai::entity asker, ai::entity other) {
                         const contact seen = picture_of(at, actor_of(asker), actor_of(other));
                         return seen.in_view ||
                                (seen.known && at.current().is_ally(actor_of(asker), actor_of(other)) &&
                                 has_in_sight(at, actor_of(asker), actor_of(other)));
                     });
    const auto add_standing = [&](const char* name, const char* description,
                                  bool (world::state::*is)(actor_id, actor_id) const) {
        known.fact_about(name, description, [is](const host& at, ai::entity asker, ai::entity other) {
            return other.id < at.current().actors.size() &&
                   (at.current().*is)(actor_of(asker), actor_of(other));
        });
    };
    add_standing("is_enemy", "They are of an enemy faction, or have attacked it.", &world::state::is_enemy);
    add_standing("is_ally", "They are of its own faction, and no enemy.", &world::state::is_ally);
    known.condition<find_actor>(
        "find_actor",
        "Writes the nearest living actor that it knows of and that fits to a key. It knows of "
        "its allies, of enemies that it is sure of, and of anybody else that it sees or has seen.");
}

} // namespace vigil::npc
