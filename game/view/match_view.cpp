#include "game/view/match_view.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/draw/variation.hpp"
#include "game/view/terrain/scenery.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

using world::activity;
using world::actor_id;

/// From this many figures on screen, they begin to be drawn plain.
constexpr std::size_t throng = 80;

template <class Thing, class Draw>
void for_visible(const std::vector<Thing>& things, const box& visible, Draw draw) {
    for (const Thing& each : things) {
        if (visible.contains(each.position)) {
            draw(each);
        }
    }
}

void draw_fixtures(canvas& onto, const scene& shown, const box& visible) {
    const world::state& world = shown.world;
    const bool way_is_open = objectives_left(world) == 0;
    const panel_state working = alarm_is_ringing(shown) ? panel_state::ringing : panel_state::ready;
    for (std::size_t index = 0; index < world.things.size(); ++index) {
        const world::thing& each = world.things[index];
        if (!visible.contains(each.position)) {
            continue;
        }
        const level::thing_look look = world.spec_of(static_cast<world::thing_id>(index)).look;
        if (look == level::thing_look::exit) {
            draw_exit(onto, each.position, way_is_open, shown.clock());
        } else if (look == level::thing_look::door) {
            const float swung = ease_out(ramp(shown.seconds_since(each.changed), 0, 0.25F));
            draw_door(onto, each.position,
                      is_crossed_sideways(shown.level.map, level::cell_at(each.position)),
                      each.on ? swung : 1 - swung);
        } else if (look == level::thing_look::panel) {
            draw_alarm_panel(onto, each.position, each.on ? working : panel_state::disabled, shown.clock());
        } else if (look == level::thing_look::ammunition) {
            if (each.on) {
                draw_ammunition(onto, each.position);
            }
        } else if (look != level::thing_look::crate) {
            draw_pedestal(onto, each.position);
            if (each.on && look == level::thing_look::gem) {
                draw_objective(onto, each.position, shown.clock());
            }
        }
    }
}

figure figure_of(const scene& shown, const effects& recent, actor_id who) {
    const world::actor& actor = shown.world[who];
    const world::pose pose = shown.pose_of(who);
    figure made{.look = shown.look_of(who),
                .at = pose.position,
                .facing = pose.facing,
                .velocity = actor.alive && shown.overtime == 0 ? actor.velocity : vec2{},
                .seconds = shown.clock() + scatter(static_cast<int>(who)),
                .flash = 0.75F * ramp(shown.seconds_since(actor.last_hit), 0.2F, 0.04F),
                .fall = actor.alive ? 0 : ramp(shown.seconds_since(actor.died), -0.01F, 0.3F),
                .crouched = actor.pace == level::gait::sneak,
                .shadowed = in_shadow(shown.world, pose.position),
                .opacity = who == actor_id::player && shown.world.invisible ? 0.45F : 1};
    const float progress = shown.progress_of(actor);
    if (actor.doing == activity::winding_up || actor.doing == activity::throwing_stone ||
        actor.doing == activity::throwing_flashbang) {
        made.swing = -ease_out(progress);
    } else if (actor.doing == activity::aiming) {
        made.aim = ease_out(ramp(progress, 0, 0.4F));
    } else if (actor.doing == activity::recovering) {
        (recent.just_fired(who) ? made.aim : made.swing) = 1 - progress * progress;
    }
    return made;
}

/// Where a blow is about to land, filling as the time runs out, or the line of a shot.
void draw_warning(canvas& onto, const scene& shown, actor_id who) {
    const world::actor& actor = shown.world[who];
    const world::pose pose = shown.pose_of(who);
    const level::stats& stats = shown.world.stats_of(who);
    const float progress = shown.progress_of(actor);
    if (actor.doing == activity::aiming) {
        const float reach = reach_in(shown.world.grid)(pose.position, pose.facing, stats.shot_range);
        const vec2 muzzle = pose.position + pose.facing * 0.6F;
        const vec2 end = pose.position + pose.facing * std::max(reach, 0.6F);
        onto.streak({muzzle, faded(palette::alert, 0.8F)}, {end, faded(palette::alert, 0.3F)},
                    0.16F - 0.09F * progress);
        onto.streak({muzzle, faded(palette::white, 0.4F + 0.6F * progress)},
                    {end, faded(palette::white, 0.5F * progress)}, 0.03F);
    } else if (actor.doing == activity::winding_up) {
        const float spread = to_radians(stats.attack_arc);
        const float from = angle_of(pose.facing) - spread / 2;
        const float filled = stats.attack_range * progress;
        onto.arc(pose.position, stats.attack_range / 2, from, spread, stats.attack_range,
                 faded(palette::ink, 0.42F));
        onto.arc(pose.position, filled / 2, from, spread, filled, faded(palette::alert, 0.85F));
        onto.arc(pose.position, stats.attack_range, from, spread, 0.06F,
                 mix(palette::alert, palette::white, 0.5F + 0.5F * progress));
    }
}

void draw_projectile(canvas& onto, const scene& shown, const world::projectile& flying) {
    const vec2 at = lerp(flying.previous, flying.position, shown.blend);
    if (flying.kind == world::projectile_kind::bullet) {
        const vec2 tail = at - normalized(flying.velocity) * std::min(1.4F, distance(at, flying.origin));
        onto.glow(at, 0.4F, faded(palette::lamplight, 0.6F));
        onto.streak({tail, faded(palette::lamplight, 0)}, {at, palette::white}, 0.07F);
        return;
    }
    const float flight =
        static_cast<float>(std::max(flying.lands - flying.released, 1)) * world::step_seconds;
    const float height = std::sin(pi * ramp(shown.seconds_since(flying.released), 0, flight));
    const vec2 raised = at - vec2{0, 0.7F * height};
    onto.blur(at, {0.22F, 0.16F}, faded(palette::ink, 0.7F));
    if (flying.kind == world::projectile_kind::stone) {
        draw_stone(onto, raised, 0.18F + 0.07F * height);
    } else {
        const float blink = 0.5F + 0.5F * std::sin(shown.clock() * 24);
        onto.glow(raised, 0.9F, faded(palette::running, 0.8F * blink));
        draw_flashbang(onto, raised, 0.34F + 0.08F * height);
    }
}

} // namespace

void match_view::cull(const scene& shown, const box& visible) {
    on_screen_.clear();
    watchers_.clear();
    const vec2 player = shown.world.player().position;
    const vec2 focus = visible.contains(player) ? player : visible.centre();
    for (std::size_t index = 0; index < shown.world.actors.size(); ++index) {
        const world::actor& actor = shown.world.actors[index];
        if (visible.contains(actor.position)) {
            on_screen_.push_back(world::actor_at(index));
        }
        if (index > 0 && actor.alive &&
            visible.grown(shown.world.stats[index].sight_range).contains(actor.position)) {
            watchers_.push_back({distance(actor.position, focus), world::actor_at(index)});
        }
    }
    std::sort(on_screen_.begin(), on_screen_.end(), [&](actor_id first, actor_id second) {
        return std::pair(shown.world[first].position.y, first) <
               std::pair(shown.world[second].position.y, second);
    });
}

void match_view::draw_cones(canvas& onto, const scene& shown) {
    float cut_off = std::numeric_limits<float>::max();
    if (watchers_.size() > most_cones) {
        std::partial_sort(
            watchers_.begin(), watchers_.begin() + most_cones + 1, watchers_.end(),
            [](const watcher& first, const watcher& second) { return first.distance < second.distance; });
        cut_off = watchers_[most_cones].distance;
        watchers_.resize(most_cones);
    }
    const auto middle_of = [&](actor_id who) {
        const world::pose pose = shown.pose_of(who);
        return pose.position + pose.facing * (0.45F * shown.world.stats_of(who).sight_range);
    };
    const ray_reach reach = reach_in(shown.world.grid);
    for (const auto [away, who] : watchers_) {
        if (shown.world[who].blinded(shown.world.now) || shown.look_of(who) == level::look::shopkeeper) {
            continue;
        }
        const npc::mind& mind = shown.npcs[who];
        const world::pose pose = shown.pose_of(who);
        const level::stats& stats = shown.world.stats_of(who);
        // Cones that overlap add up, so each is fainter among others. In a fight they give way to the blows.
        float overlap = 0;
        for (const watcher& other : watchers_) {
            overlap += ramp(distance(middle_of(who), middle_of(other.who)), stats.sight_range, 0);
        }
        const float strength = std::pow(std::max(overlap, 1.F), -0.5F) * (mind.sees_player() ? 0.42F : 1);
        const cone shape = sight_cone(pose.position, angle_of(pose.facing), stats);
        const colour paint = mind.mood == npc::mood::calm
                                 ? mix(palette::calm, palette::suspicious, mind.awareness)
                                 : colour_of(mind.mood);
        trace_cone(shape, reach, onto.pixel(), rim_);
        draw_cone(onto, shape, rim_,
                  faded(paint, cone_opacity * strength * std::min(1.F, (cut_off - away) / 2)));
    }
}

void match_view::draw(sf::RenderTarget& target, painter& with, const scene& shown, const camera& view) {
    canvas& onto = with.shapes;
    const box visible = view.visible().grown(1.5F);
    with.begin_map(target, shown.level.map, view, shown.clock());
    cull(shown, visible);
    draw_cones(onto, shown);
    effects_.draw_on_floor(onto, shown, visible);
    with.raise_walls(target, shown.level.map, view, shown.clock());
    if (view.pixels_per_tile() >= detail_threshold) {
        draw_fixtures(onto, shown, visible);
    }
    for (const actor_id who : on_screen_) {
        if (!shown.world[who].alive) {
            draw_figure(onto, figure_of(shown, effects_, who));
        } else if (who != actor_id::player && shown.world[who].busy()) {
            draw_warning(onto, shown, who);
        }
    }
    if (view.pixels_per_tile() >= detail_threshold) {
        for_visible(shown.world.crates, visible, [&](const world::crate& crate) {
            draw_crate(onto, lerp(crate.previous, crate.position, shown.blend));
        });
    }
    if (shown.world.player().alive) {
        onto.glow(shown.pose_of(actor_id::player).position, 1.3F, faded(palette::player, 0.16F));
    }
    for (const actor_id who : on_screen_) {
        if (shown.world[who].alive && who != actor_id::player) {
            figure standing = figure_of(shown, effects_, who);
            // Each has a limit of its own, so that a growing crowd does not change all at once.
            standing.plain = on_screen_.size() > throng + world::index_of(who) % throng;
            draw_figure(onto, standing);
        }
    }
    if (shown.world.player().alive) {
        draw_figure(onto, figure_of(shown, effects_, actor_id::player));
    }
    for_visible(shown.world.projectiles, visible,
                [&](const world::projectile& each) { draw_projectile(onto, shown, each); });
    effects_.draw_in_air(onto, shown, visible);
}

} // namespace vigil::view
