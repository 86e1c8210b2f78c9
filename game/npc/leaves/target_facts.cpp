#include "game/nav/rays.hpp"
#include "game/npc/leaves/fact_list.hpp"
#include "game/npc/leaves/leaves.hpp"
#include "game/npc/senses/contacts.hpp"
#include "game/npc/senses/sight.hpp"

namespace vigil::npc {
namespace {

constexpr float prediction_seconds = 0.6F;

/// The facts that the target and the player each have, from where `find` takes them to be.
template <class Find>
void add_whereabouts(const fact_list& add, const std::string& whom, const std::string& place, Find find) {
    add("distance_to_" + whom, "To " + place + ", in tiles; infinite when it does not know.",
        [find](const host& at, actor_id who, const mind& self) {
            const ai::point found = find(at, who, self);
            return found ? distance(at.position_of(who), *found) : infinite;
        });
    add("can_reach_" + whom, "A path leads to " + place + ".",
        [find](const host& at, actor_id who, const mind& self) {
            const ai::point found = find(at, who, self);
            return found && at.can_walk_to(who, *found);
        });
    add(whom + "_in_cover", "Low cover, and nothing else, hides " + place + ".",
        [find](const host& at, actor_id who, const mind& self) {
            const ai::point found = find(at, who, self);
            return found && behind_low_cover(at.grid(), at.position_of(who), *found) &&
                   nav::line_of_sight(at.grid(), at.position_of(who), *found);
        });
}

void add_player_facts(const fact_list& add) {
    add("player", "The player, for a leaf's `who`.",
        [](const host&, actor_id, const mind&) { return entity_of(actor_id::player); });
    add("sees_player", "It has the player in sight and, if they are an enemy, is sure of it.",
        [](const host& at, actor_id who, const mind& self) {
            return self.in_view &&
                   (self.sees_player() || !at.current().is_enemy(who, actor_id::player) ||
                    (self.mood == mood::alert && picture_of(at, who, actor_id::player).in_view));
        });
    add_whereabouts(add, "player", "where it believes the player to be",
                    [](const host& at, actor_id who, const mind& self) {
                        return self.target() == actor_id::player
                                   ? self.last_known()
                                   : believed_position(at, who, actor_id::player);
                    });
}

} // namespace

void add_target_facts(catalogue& known) {
    const fact_list add{known};
    add("target", "The enemy whom it fights or looks for, or unset.",
        [](const host&, actor_id, const mind& self) { return entity_of(self.target()); });
    add("sees_target", "It is alert, and has its target in sight.",
        [](const host&, actor_id, const mind& self) { return self.sees_target(); });
    add("last_known", "Where it believes its target to be. Unset unless it is alert or searching.",
        [](const host&, actor_id, const mind& self) { return self.last_known(); });
    add_whereabouts(add, "target", "`last_known`",
                    [](const host&, actor_id, const mind& self) { return self.last_known(); });
    add("predicted_position", "A little on from `last_known`, the way that its target was going.",
        [](const host& at, actor_id, const mind& self) {
            const vec2 ahead = self.lead.at + self.lead.velocity * prediction_seconds;
            const auto hit = nav::cast_ray(at.grid(), self.lead.at, ahead, nav::blockers::low_cover);
            return self.hunting() ? ai::point{lerp(self.lead.at, ahead, hit ? hit->share * 0.8F : 1)}
                                  : std::nullopt;
        });
    add("target_speed", "How fast its target was going at `last_known`, in tiles a second.",
        [](const host&, actor_id, const mind& self) {
            return self.hunting() ? length(self.lead.velocity) : 0;
        });
    add("closing_speed", "How fast its target is coming at it; 0 when out of sight.",
        [](const host& at, actor_id who, const mind& self) {
            return self.sees_target()
                       ? dot(self.lead.velocity, normalized(at.position_of(who) - self.lead.at))
                       : 0;
        });
    add("clear_run", "No wall or low cover is on the straight line to `last_known`.",
        [](const host& at, actor_id who, const mind& self) {
            return self.hunting() &&
                   nav::line_of_sight(at.grid(), at.position_of(who), self.lead.at, nav::blockers::low_cover);
        });
    add("time_since_seen", "Seconds since it saw its target for itself; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.last_seen); });
    add("time_since_news", "The age of `last_known`, in seconds; infinite before any news.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.lead.when); });
    add("time_since_shot_at", "Seconds since it heard an enemy shoot; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.shot_at); });
    add("time_since_swing", "Seconds since it saw its target attack from close by; infinite if it never has.",
        [](const host& at, actor_id, const mind& self) { return seconds_since(at, self.swung_at); });
    add_player_facts(add);
}

} // namespace vigil::npc
