#include "game/view/actors/scene.hpp"

#include "game/level/angles.hpp"
#include "game/match/match.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/draw/variation.hpp"

#include <algorithm>
#include <array>

namespace vigil::view {

scene::scene(const match::match& shown, float share, float overtime)
    : played(shown), level(shown.level()), world(shown.state()), npcs(shown.minds()), blend(share),
      overtime(overtime) {}

vec2 scene::figure_at(world::actor_id who) const {
    constexpr float clearance = 0.7F;
    const vec2 truly = pose_of(who).position;
    vec2 shown = truly;
    if (who == world::actor_id::player || !world[who].alive ||
        world.things_that(level::mechanism::fixture).empty()) {
        return shown;
    }
    level.things.for_each_near(truly, clearance, [&](level::thing_id each) {
        const level::thing_spec& spec = world.spec_of(each);
        const vec2 back = -direction_of(spec.facing);
        if (spec.acts_as == level::mechanism::fixture && spec.look != level::thing_look::bed &&
            spec.look != level::thing_look::bench &&
            level::is_walkable(level.map.at(level::cell_at(world[each].position + back)))) {
            shown = truly + back * (clearance - distance(truly, world[each].position));
        }
    });
    return shown;
}

float scene::scale_of(world::actor_id who) const {
    return npc_figure(world.looks[world::index_of(who)], world[who].faction).scale;
}

attention scene::attention_of(world::actor_id who) const {
    const npc::mind& mind = npcs[who];
    const npc::contact* player = mind.contact_with(world::actor_id::player);
    const bool is_free = mind.target() == world::actor_id::player || mind.target() == world::actor_id::nobody;
    return {mind.mood, player != nullptr ? player->awareness : 0, is_free && is_hostile(who)};
}

npc::mood scene::threat() const {
    npc::mood worst = npc::mood::calm;
    for (std::size_t index = 1; index < npcs.minds.size(); ++index) {
        if (npcs.minds[index].mood > worst && world.actors[index].alive &&
            attention_of(world::actor_at(index)).on_player) {
            worst = npcs.minds[index].mood;
        }
    }
    return worst;
}

standing scene::standing_of_player() const {
    standing found = standing::no_enemies;
    for (std::size_t index = 1; index < npcs.minds.size(); ++index) {
        if (const world::actor_id who = world::actor_at(index); world[who].alive && is_hostile(who)) {
            found =
                std::max(found, npcs[who].memory.wary(world.now) ? standing::on_edge : standing::unnoticed);
        }
    }
    if (found != standing::no_enemies && alarm_is_ringing(*this)) {
        return standing::alarm;
    }
    const std::array by_mood{found, standing::suspicious, standing::searching, standing::alert};
    return by_mood[static_cast<std::size_t>(threat())];
}

float scene::progress_of(const world::actor& actor) const {
    const world::tick length = std::max(actor.activity_ends - actor.activity_began, 1);
    return ramp(seconds_since(actor.activity_began + 1), 0, static_cast<float>(length) * world::step_seconds);
}

} // namespace vigil::view
