#include "game/tools/overlay/ghosts.hpp"

#include "game/npc/entities.hpp"
#include "game/npc/host.hpp"
#include "game/view/draw/text.hpp"

#include <vigil/ui/detail/sentence.hpp>

#include <fmt/core.h>

namespace vigil::tools {
namespace {

/// In tiles. Tracks are sampled, so a ghost that is nearer its owner than this tells nothing.
constexpr float least_ghost_gap = 0.35F;
constexpr float ghost_radius = 0.32F;
constexpr world::tick ghost_trail_ticks = 90;

void draw_ghost_trail(const layer_frame& frame, const match::transcript& before, world::actor_id who) {
    const world::tick now = frame.shown.world.now;
    for (world::tick age = match::track_interval; age <= ghost_trail_ticks; age += match::track_interval) {
        if (const std::optional<world::pose> then = before.pose_at(who, now - age)) {
            frame.painter.shapes.disc(
                then->position, 0.06F,
                faded(ghost_paint, 0.7F - 0.6F * static_cast<float>(age) / ghost_trail_ticks));
        }
    }
}

} // namespace

void draw_ghosts(const layer_frame& frame, const match::transcript& before) {
    view::canvas& onto = frame.painter.shapes;
    const world::state& current = frame.shown.world;
    onto.use_world(frame.camera);
    for (std::size_t index = 0; index < before.actor_count(); ++index) {
        const world::actor_id who = world::actor_at(index);
        const std::optional<world::pose> ghost = before.pose_at(who, current.now);
        const bool is_here = index < current.actors.size() && current[who].alive;
        if (!ghost || !frame.visible().grown(1).contains(ghost->position) ||
            (is_here && distance(ghost->position, current[who].position) < least_ghost_gap)) {
            continue;
        }
        const vec2 at = ghost->position;
        draw_ghost_trail(frame, before, who);
        onto.disc(at, ghost_radius, faded(ghost_paint, 0.3F));
        onto.ring(at, ghost_radius, frame.pixels(1.5F), ghost_paint);
        const vec2 side = perpendicular(ghost->facing) * 0.14F;
        const vec2 front = at + ghost->facing * (ghost_radius + 0.05F);
        onto.polygon({front + side, front + ghost->facing * 0.2F, front - side}, ghost_paint);
        if (index < current.actors.size()) {
            draw_text(onto, current.name_of(who) + ", before", at + vec2{0, ghost_radius + frame.pixels(14)},
                      {.size = 11 * frame.camera.interface_scale(),
                       .paint = ghost_paint,
                       .align = view::alignment::centre,
                       .halo = true});
        }
    }
}

std::string describe_difference(const world::state& current, const match::differing_decision& difference) {
    const auto line = [](std::string_view when, const match::decision& made) {
        return fmt::format("\n{}: {}{}{}", when, made.branch.empty() ? "nothing" : made.branch,
                           made.reason.empty() ? "" : ". ", ui::plain_sentence(made.reason));
    };
    return fmt::format("{} is the first to decide differently.{}{}",
                       npc::name_of(current, npc::entity_of(difference.who)),
                       line("Before", difference.before), line("Now", difference.after));
}

} // namespace vigil::tools
