#include "game/view/actors/effects.hpp"

#include "game/level/angles.hpp"
#include "game/match/match.hpp"
#include "game/view/draw/variation.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace vigil::view {
namespace {

using world::event_kind;

constexpr world::tick longest_effect = 90;
constexpr colour spark_colour = rgb(0xffe2a0);

struct burst {
    vec2 at;
    /// Zero scatters all round.
    vec2 direction;
    int count;
    float reach;
    colour paint;
};

/// `share` is how far through its life an effect is.
void draw_sparks(canvas& onto, const burst& sparks, float share, int seed) {
    const float spread = sparks.direction == vec2{} ? 2 * pi : 2.2F;
    for (int index = 0; index < sparks.count; ++index) {
        const float slot =
            (static_cast<float>(index) + scatter(seed, index)) / static_cast<float>(sparks.count);
        const vec2 flight = direction_of(angle_of(sparks.direction) + spread * (slot - 0.5F)) * sparks.reach *
                            (0.5F + 0.5F * scatter(seed, index, 1));
        onto.streak({sparks.at + flight * share, faded(sparks.paint, 0)},
                    {sparks.at + flight * ease_out(share), faded(sparks.paint, 1 - share * share)},
                    0.07F * (1.2F - share));
    }
}

/// A crescent that sweeps the way that the arm does.
void draw_slash(canvas& onto, const world::event& blow, const level::stats& stats, float share) {
    const float spread = to_radians(std::min(stats.attack_arc, 200.F));
    const float reach = std::min(stats.attack_range, 3.F) - 0.2F;
    const float head = ease_out(share);
    constexpr int pieces = 10;
    const auto edge = [&](int index) {
        const float along = static_cast<float>(index) / pieces;
        const vec2 spoke = direction_of(angle_of(blow.direction) + spread * (0.5F - along * head));
        const colour paint = faded(palette::white, along * (1 - share * share));
        return std::pair{painted_point{blow.at + spoke * reach, paint},
                         painted_point{blow.at + spoke * (reach - 0.5F * along), faded(paint, 0)}};
    };
    for (int index = 0; index < pieces; ++index) {
        const auto [outer, inner] = edge(index);
        const auto [next_outer, next_inner] = edge(index + 1);
        onto.triangle(outer, inner, next_inner);
        onto.triangle(outer, next_inner, next_outer);
        onto.streak(outer, next_outer, 0.05F);
    }
}

void draw_muzzle_flash(canvas& onto, const world::event& shot, float share) {
    const vec2 muzzle = shot.at + shot.direction * 0.75F;
    onto.glow(muzzle, 1.8F, faded(palette::lamplight, 0.55F * (1 - share)));
    onto.ellipse(muzzle + shot.direction * 0.2F, vec2{0.36F, 0.1F} * (1 - share), shot.direction,
                 spark_colour);
    onto.ellipse(muzzle, vec2{0.07F, 0.2F} * (1 - share), shot.direction, palette::white);
}

void draw_ripple(canvas& onto, vec2 at, float radius, colour paint, float share) {
    onto.ring(at, radius * ease_out(share), 0.03F + 0.09F * (1 - share), faded(paint, 1 - share));
}

/// Chevrons run out along the way that a flanker means to take, and fade.
void draw_flank_hint(canvas& onto, std::span<const vec2> route, vec2 flanker, float age) {
    constexpr float pitch = 0.6F;
    constexpr float tiles_per_second = 26;
    const float opacity = ramp(age, 3, 2.2F);
    // Those that he has passed are gone.
    float next = pitch;
    float walked = 0;
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t index = 1; index < route.size(); ++index) {
        const vec2 along = normalized(route[index] - route[index - 1]);
        const float leg = distance(route[index], route[index - 1]);
        const float gone = std::clamp(dot(flanker - route[index - 1], along), 0.F, leg);
        if (const float away = distance(flanker, route[index - 1] + along * gone); away < nearest) {
            nearest = away;
            next = pitch * std::ceil((walked + gone) / pitch + 0.5F);
        }
        walked += leg;
    }
    walked = 0;
    for (std::size_t index = 1; index < route.size() && opacity > 0; ++index) {
        const vec2 along = normalized(route[index] - route[index - 1]);
        const float start = std::exchange(walked, walked + distance(route[index], route[index - 1]));
        for (; next < std::min(walked, age * tiles_per_second); next += pitch) {
            const vec2 tip = route[index - 1] + along * (next - start);
            const vec2 wing = perpendicular(along) * 0.17F;
            const std::array chevron{tip - along * 0.17F + wing, tip, tip - along * 0.17F - wing};
            const float pulse = 0.75F + 0.25F * std::sin(next * 2 - age * 12);
            onto.polyline(chevron, 0.15F, faded(palette::ink, 0.5F * opacity));
            onto.polyline(chevron, 0.08F, faded(palette::flank, opacity * pulse));
        }
    }
}

/// How long an event shows for; 0 for those that do not.
float life_of(const world::event& happened) {
    switch (happened.kind) {
    case event_kind::attack:
        return happened.text == "shot" ? 0.1F : 0.24F;
    case event_kind::hit:
    case event_kind::impact:
    case event_kind::blocked:
        return 0.35F;
    case event_kind::smashed:
    case event_kind::switched:
    case event_kind::unlocked:
    case event_kind::stowed:
    case event_kind::death:
    case event_kind::spotted:
    case event_kind::spawned:
    case event_kind::picked_up:
    case event_kind::alarm_disabled:
    case event_kind::flash:
        return 0.6F;
    case event_kind::called_out:
        return 0.8F;
    case event_kind::alarm:
        return 1.4F;
    default:
        return 0;
    }
}

void draw_event(canvas& onto, const scene& shown, const world::event& happened, float share, int seed) {
    switch (happened.kind) {
    case event_kind::attack:
        if (happened.text == "shot") {
            draw_muzzle_flash(onto, happened, share);
        } else {
            draw_slash(onto, happened, shown.world.stats_of(happened.who), share);
        }
        break;
    case event_kind::hit:
        draw_sparks(onto,
                    {happened.at + happened.direction * 0.25F, happened.direction, 9, 1.1F, spark_colour},
                    share, seed);
        break;
    case event_kind::impact:
    case event_kind::alarm_disabled:
        draw_sparks(onto, {happened.at, -happened.direction, 6, 0.7F, spark_colour}, share, seed);
        break;
    case event_kind::blocked: {
        const world::pose guard = shown.pose_of(happened.who);
        onto.arc(guard.position, 0.55F + 0.2F * share, angle_of(guard.facing) - 1.1F, 2.2F,
                 0.14F * (1 - share), palette::running);
        draw_sparks(onto, {guard.position + guard.facing * 0.45F, guard.facing, 10, 0.9F, palette::white},
                    share, seed);
        break;
    }
    case event_kind::smashed:
        draw_sparks(onto, {happened.at, {}, 14, 1.4F, palette::wood}, share, seed);
        break;
    case event_kind::picked_up:
        draw_sparks(onto, {happened.at, {}, 12, 1.3F, palette::objective}, share, seed);
        draw_ripple(onto, happened.at, 1, palette::objective, share);
        break;
    case event_kind::flash:
        onto.glow(happened.at, happened.amount * 1.6F, faded(palette::white, 1 - share));
        draw_sparks(onto, {happened.at, {}, 22, happened.amount, palette::white}, share, seed);
        break;
    case event_kind::spotted:
        // It is drawn on the floor.
        break;
    case event_kind::alarm:
        draw_ripple(onto, happened.at, 14, palette::alert, share);
        draw_ripple(onto, happened.at, 9, palette::alert, share);
        break;
    case event_kind::called_out:
        for (const float side : {0.F, pi}) {
            for (const float radius : {0.55F, 0.75F}) {
                onto.arc(shown.pose_of(happened.who).position, radius + 0.5F * ease_out(share), side - 0.45F,
                         0.9F, 0.05F, faded(palette::noise, 0.8F * (1 - share)));
            }
        }
        break;
    default:
        draw_ripple(onto, happened.at, 0.9F, palette::noise, share);
    }
}

} // namespace

void effects::observe(const match::match& played) {
    const world::state& world = played.state();
    if (world.now != last_observed_ + 1) {
        flankers_.clear();
        events_.clear();
        noises_.clear();
    }
    last_observed_ = world.now;
    for (const world::event& happened : world.events) {
        if (life_of(happened) > 0) {
            events_.push_back({world.now, happened});
        }
    }
    for (const world::noise& made : world.noises) {
        noises_.push_back({world.now, made});
    }
    std::erase_if(flankers_, [&](const auto& each) { return played.minds().flank_of(each.what) == nullptr; });
    for (const npc::squad& squad : played.minds().squads) {
        for (const npc::flank_route& route : squad.flanks) {
            if (std::ranges::count(flankers_, route.who, &dated<world::actor_id>::what) == 0) {
                flankers_.push_back({world.now, route.who});
            }
        }
    }
    const auto expired = [&](const auto& each) { return world.now - each.when > longest_effect; };
    events_.erase(events_.begin(), std::find_if_not(events_.begin(), events_.end(), expired));
    noises_.erase(noises_.begin(), std::find_if_not(noises_.begin(), noises_.end(), expired));
}

void effects::draw_on_floor(canvas& onto, const scene& shown, const box& visible) const {
    // After a seek, what was observed belongs to another time.
    if (shown.world.now != last_observed_) {
        return;
    }
    for (const auto& [when, who] : flankers_) {
        if (const npc::flank_route* route = shown.npcs.flank_of(who);
            route != nullptr && shown.world[who].alive && shown.attention_of(who).on_player) {
            draw_flank_hint(onto, route->points, shown.pose_of(who).position, shown.seconds_since(when));
        }
    }
    for (const auto& [when, made] : noises_) {
        const float share = shown.seconds_since(when) / (0.45F + 0.04F * std::min(made.radius, 20.F));
        if (share < 1 && visible.grown(made.radius).contains(made.at)) {
            const float strength = made.kind == world::noise_kind::footsteps ? 0.3F : 0.6F;
            onto.ring(made.at, made.radius * ease_out(share), 0.045F,
                      faded(palette::noise, strength * (1 - share)));
        }
    }
    // Under the figures, so that many at once do not hide the player.
    for (const auto& [when, happened] : events_) {
        const float share = shown.seconds_since(when) / life_of(happened);
        if (share >= 1 || !visible.contains(happened.at)) {
            continue;
        }
        if (happened.kind == event_kind::hit) {
            onto.glow(happened.at, 0.9F, faded(palette::alert, 0.5F * (1 - share)));
        } else if (happened.kind == event_kind::spotted) {
            draw_ripple(onto, happened.at, 1.1F, palette::alert, share);
        }
    }
}

void effects::draw_in_air(canvas& onto, const scene& shown, const box& visible) const {
    if (shown.world.now != last_observed_) {
        return;
    }
    for (const auto& [when, happened] : events_) {
        const float share = shown.seconds_since(when) / life_of(happened);
        // Those in a fight keep each other informed all the time. Only the call that brings news is shown.
        const bool near =
            happened.kind == event_kind::called_out
                ? visible.contains(shown.world[happened.who].position) &&
                      std::abs(when - shown.npcs[happened.who].mood_began) < world::ticks_per_second
                : visible.grown(8).contains(happened.at);
        if (share < 1 && near) {
            draw_event(onto, shown, happened, share, when);
        }
    }
}

bool effects::was_just_blocked(const scene& shown) const {
    return shown.world.now == last_observed_ && std::ranges::any_of(events_, [](const auto& each) {
               return each.what.kind == event_kind::blocked && each.what.other == world::actor_id::player;
           });
}

bool effects::just_fired(world::actor_id who) const {
    const auto latest = std::find_if(events_.rbegin(), events_.rend(), [=](const auto& each) {
        return each.what.who == who && each.what.kind == event_kind::attack;
    });
    return latest != events_.rend() && latest->what.text == "shot";
}

vec2 effects::shake(const scene& shown) const {
    float strength = 0;
    for (const auto& [when, happened] : events_) {
        const bool own_shot = happened.kind == event_kind::attack && happened.text == "shot";
        const bool felt = happened.kind == event_kind::hit || happened.kind == event_kind::flash || own_shot;
        if (felt && shown.world.now == last_observed_) {
            strength = std::max(strength, ramp(distance(happened.at, shown.world.player().position), 3, 0) *
                                              ramp(shown.seconds_since(when), 0.22F, 0));
        }
    }
    return vec2{std::sin(shown.clock() * 71), std::cos(shown.clock() * 53)} * (0.11F * strength);
}

} // namespace vigil::view
