#include "game/view/actors/scene.hpp"

#include "game/match/match.hpp"
#include "game/view/draw/variation.hpp"

namespace vigil::view {

scene::scene(const match::match& shown, float share, float overtime)
    : played(shown), level(shown.level()), world(shown.state()), npcs(shown.minds()), blend(share),
      overtime(overtime) {}

std::optional<level::look> scene::look_of(world::actor_id who) const {
    return who == world::actor_id::player ? std::nullopt
                                          : std::optional(world.looks[world::index_of(who)].look);
}

float scene::progress_of(const world::actor& actor) const {
    const world::tick length = std::max(actor.activity_ends - actor.activity_began, 1);
    return ramp(seconds_since(actor.activity_began + 1), 0, static_cast<float>(length) * world::step_seconds);
}

} // namespace vigil::view
