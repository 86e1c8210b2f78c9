#include "game/view/match_view.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/actors/things.hpp"
#include "game/view/draw/variation.hpp"
#include "game/view/terrain/scenery.hpp"

#include <algorithm>
#include <limits>

namespace vigil::view {
namespace {

using world::activity;
using world::actor_id;

/// From this many figures on screen, they begin to be drawn plain.
constexpr std::size_t throng = 80;

thing_picture picture_of(const scene& shown, level::thing_id which) {
    const world::thing& now = shown.world[which];
    thing_picture made = starting_picture(shown.level, which, shown.clock());
    const bool is_gradual =
        made.spec.acts_as == level::mechanism::door || made.spec.acts_as == level::mechanism::toggle;
    const float turned = is_gradual ? ease_out(ramp(shown.seconds_since(now.changed), 0, 0.25F)) : 1;
    made.at = now.position;
    made.on = now.on ? turned : 1 - turned;
    made.locked = now.locked;
    made.ringing = alarm_is_ringing(shown);
    made.barred =
        made.spec.acts_as == level::mechanism::exit &&
        (objectives_left(shown.world) > 0 || !has_key_for(shown.world, world::actor_id::player, which));
    if (now.occupied && now.user != actor_id::nobody) {
        made.occupant = shown.world[now.user].alive ? occupant::living : occupant::dead;
    }
    return made;
}

/// Lays one who uses a bed in it, seats one on a bench, and has one at a forge hammer.
void pose_at_thing(figure& user, const scene& shown, actor_id who) {
    shown.level.things.for_each_near(user.at, world::reach, [&](level::thing_id each) {
        const level::thing_spec& spec = shown.world.spec_of(each);
        if (shown.world[each].user != who || !shown.world[each].occupied) {
            return;
        }
        if (spec.look == level::thing_look::bed || spec.look == level::thing_look::bench) {
            user.posture = spec.look == level::thing_look::bed ? posture::asleep : posture::seated;
            user.at = shown.world[each].position;
            user.facing = direction_of(std::round(spec.facing / (pi / 2)) * pi / 2);
        } else if (spec.look == level::thing_look::forge) {
            const float beat = std::fmod(shown.clock() * 1.25F, 1.F);
            user.swing = beat < 0.85F ? 1 - 2 * beat / 0.85F : 2 * ramp(beat, 0.85F, 1) - 1;
        }
    });
}

figure figure_of(const scene& shown, const effects& recent, actor_id who) {
    const world::actor& actor = shown.world[who];
    const world::pose pose = shown.pose_of(who);
    figure made = who == actor_id::player
                      ? figure{}
                      : npc_figure(shown.world.looks[world::index_of(who)], actor.faction);
    made.at = shown.figure_at(who);
    made.facing = pose.facing;
    made.velocity = actor.alive && shown.overtime == 0 ? actor.velocity : vec2{};
    made.seconds = shown.clock() + 9 * scatter(static_cast<int>(who));
    made.flash = 0.75F * ramp(shown.seconds_since(actor.last_hit), 0.2F, 0.04F);
    made.fall = actor.alive ? 0 : ramp(shown.seconds_since(actor.died), -0.01F, 0.3F);
    made.blocking = shown.world.intents[world::index_of(who)].blocking;
    made.crouched = actor.pace == level::gait::sneak;
    made.shadowed = world::in_shadow(shown.world, pose.position);
    made.opacity = who == actor_id::player && shown.world.invisible ? 0.45F : 1;
    if (actor.alive && length(actor.velocity) < 0.5F) {
        pose_at_thing(made, shown, who);
    }
    const float progress = shown.progress_of(actor);
    if (actor.doing == activity::winding_up || actor.doing == activity::throwing ||
        actor.doing == activity::smashing) {
        made.swing = -ease_out(progress);
    } else if (actor.doing == activity::aiming) {
        made.aim = ease_out(ramp(progress, 0, 0.4F));
    } else if (actor.doing == activity::recovering) {
        (recent.just_fired(who) ? made.aim : made.swing) = 1 - progress * progress;
    }
    return made;
}

/// Where a blow is about to land, filling as the time runs out, or the line of a shot. Nothing else on the
/// floor is as bright. One that is meant for somebody else is faint.
void draw_warning(canvas& onto, const scene& shown, actor_id who) {
    constexpr colour danger = rgb(0xfff3c4);
    const world::actor& actor = shown.world[who];
    const world::pose pose = shown.pose_of(who);
    const level::stats& stats = shown.world.stats_of(who);
    const float progress = shown.progress_of(actor);
    const float weight = shown.world.intents[world::index_of(who)].target == actor_id::player ? 1 : 0.3F;
    if (actor.doing == activity::aiming) {
        const float reach = reach_in(shown.world.grid)(pose.position, pose.facing, stats.shot_range);
        const vec2 muzzle = pose.position + pose.facing * 0.6F;
        const vec2 end = pose.position + pose.facing * std::max(reach, 0.6F);
        onto.streak({muzzle, faded(palette::alert, 0.8F * weight)},
                    {end, faded(palette::alert, 0.3F * weight)}, 0.16F - 0.09F * progress);
        onto.streak({muzzle, faded(danger, (0.4F + 0.6F * progress) * weight)},
                    {end, faded(danger, 0.5F * progress * weight)}, 0.04F);
    } else if (actor.doing == activity::winding_up) {
        const float spread = to_radians(stats.attack_arc);
        const float from = angle_of(pose.facing) - spread / 2;
        const float filled = stats.attack_range * progress;
        onto.arc(pose.position, stats.attack_range / 2, from, spread, stats.attack_range,
                 faded(palette::ink, 0.6F * weight));
        onto.arc(pose.position, filled / 2, from, spread, filled, faded(danger, 0.9F * weight));
        onto.arc(pose.position, stats.attack_range, from, spread, 0.07F, faded(palette::white, weight));
        for (const float side : {from, from + spread}) {
            if (stats.attack_arc < 360) {
                onto.line(pose.position, pose.position + direction_of(side) * stats.attack_range, 0.05F,
                          faded(palette::white, weight));
            }
        }
    }
}

void draw_projectile(canvas& onto, const scene& shown, const world::projectile& flying) {
    const vec2 at = lerp(flying.previous, flying.position, shown.blend);
    if (!flying.item) {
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
    if (flying.item == level::item::stone) {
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
    has_sides_ = false;
    const vec2 player = shown.world.player().position;
    const vec2 focus = visible.contains(player) ? player : visible.centre();
    for (std::size_t index = 0; index < shown.world.actors.size(); ++index) {
        const world::actor& actor = shown.world.actors[index];
        if (visible.contains(actor.position) && !actor.hidden()) {
            on_screen_.push_back(world::actor_at(index));
        }
        has_sides_ = has_sides_ || (index > 0 && actor.faction != level::faction_id::guards);
        if (index > 0 && actor.alive && shown.is_hostile(world::actor_at(index)) &&
            is_watchful(shown.world.stats[index]) &&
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
        if (shown.world[who].blinded(shown.world.now)) {
            continue;
        }
        const attention mind = shown.attention_of(who);
        const world::pose pose = shown.pose_of(who);
        const level::stats& stats = shown.world.stats_of(who);
        // Cones that overlap add up, so each is fainter among others. In a fight they give way to the blows.
        float overlap = 0;
        for (const watcher& other : watchers_) {
            overlap += ramp(distance(middle_of(who), middle_of(other.who)), stats.sight_range, 0);
        }
        const bool is_fighting = shown.npcs[who].sees_target();
        const float fill = is_fighting ? 0.08F : std::pow(std::max(overlap, 1.F), -0.4F);
        const float nearness = std::min(1.F, (cut_off - away) / 2);
        const cone shape = sight_cone(pose.position, angle_of(pose.facing), stats);
        const colour paint = mind.mood == npc::mood::calm || !mind.on_player
                                 ? mix(calm_sight, palette::suspicious, mind.awareness)
                                 : colour_of(mind.mood);
        trace_cone(shape, reach, onto.pixel(), rim_);
        draw_cone(onto, shape, rim_,
                  faded(paint, cone_opacity * fill * nearness * (mind.mood == npc::mood::alert ? 0.6F : 1)),
                  (is_fighting ? 0.1F : 0.7F) * nearness);
    }
}

void match_view::draw_actors(canvas& onto, const scene& shown) const {
    const world::actor& player = shown.world.player();
    if (player.alive) {
        onto.glow(shown.pose_of(actor_id::player).position, 1.3F, faded(palette::player, 0.16F));
    }
    for (const actor_id who : on_screen_) {
        if (shown.world[who].alive && who != actor_id::player) {
            figure upright = figure_of(shown, effects_, who);
            // Each has a limit of its own, so that a growing crowd does not change all at once.
            upright.plain = on_screen_.size() > throng + world::index_of(who) % throng;
            if (has_sides_ && !upright.plain && upright.posture == posture::standing) {
                draw_faction_ring(onto, upright, shown.world[who].faction, shown.is_hostile(who));
            }
            draw_figure(onto, upright);
            if (const level::key_set wanted = shown.world[who].keys & ~player.keys;
                wanted != 0 && !upright.plain && !shown.world[who].hidden()) {
                draw_key(onto, upright.at - upright.facing * (0.36F * upright.scale), 0.4F,
                         colour_of_key(wanted));
            }
        }
    }
    if (player.alive && !player.hidden()) {
        draw_figure(onto, figure_of(shown, effects_, actor_id::player));
    }
}

void match_view::draw(sf::RenderTarget& target, painter& with, const scene& shown, const camera& view) {
    canvas& onto = with.shapes;
    const box visible = view.visible().grown(1.5F);
    const bool in_detail = view.pixels_per_tile() >= detail_threshold;
    with.begin_map(target, shown.level, {&shown.world}, view, shown.clock());
    cull(shown, visible);
    draw_cones(onto, shown);
    effects_.draw_on_floor(onto, shown, visible);
    with.raise_walls(target, shown.level.map, view, shown.clock());
    if (in_detail) {
        for_each_thing_in(shown.level.things, visible, [&](level::thing_id each) {
            if (shown.world.spec_of(each).acts_as != level::mechanism::crate) {
                draw_thing(onto, picture_of(shown, each));
            }
        });
    }
    for (const actor_id who : on_screen_) {
        if (const world::actor& body = shown.world[who]; !body.alive) {
            draw_figure(onto, figure_of(shown, effects_, who));
            if (body.keys != 0 && who != actor_id::player) {
                draw_key(onto, body.position, 0.45F, colour_of_key(body.keys));
            }
        }
    }
    for (const world::crate& crate : shown.world.crates) {
        if (in_detail && visible.contains(shown.world[crate.thing].position)) {
            thing_picture picture = picture_of(shown, crate.thing);
            picture.at = picture.on > 0 ? lerp(crate.previous, crate.position, shown.blend) : picture.at;
            draw_thing(onto, picture);
        }
    }
    for (const actor_id who : on_screen_) {
        if (who != actor_id::player && shown.world[who].alive && shown.world[who].busy()) {
            draw_warning(onto, shown, who);
        }
    }
    draw_actors(onto, shown);
    for (const world::projectile& each : shown.world.projectiles) {
        if (visible.contains(each.position)) {
            draw_projectile(onto, shown, each);
        }
    }
    effects_.draw_in_air(onto, shown, visible);
}

} // namespace vigil::view
