#include "game/view/hud/markers.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/cone.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/draw/variation.hpp"
#include "game/view/hud/widgets.hpp"

#include <algorithm>

namespace vigil::view {
namespace {

using world::actor_id;

constexpr float badge_radius = 10.5F;
constexpr std::size_t most_speakers = 6;

/// An alert is news for a moment. After that its sign is small, and in a crowd gone, so as not to hide the
/// fight. `company` is how many figures are on screen.
float badge_size(const scene& shown, actor_id who, std::size_t company) {
    const attention mind = shown.attention_of(who);
    if (mind.mood == npc::mood::calm && (mind.awareness <= 0.02F || !mind.on_player)) {
        return 0;
    }
    const float settled = 0.64F * ramp(static_cast<float>(company), 40, 30);
    const float age = ramp(shown.seconds_since(shown.npcs[who].mood_began), 1, 1.4F);
    if (!mind.on_player) {
        return std::lerp(0.75F, 0.F, ramp(shown.seconds_since(shown.npcs[who].mood_began), 1.5F, 1.8F));
    }
    return mind.mood == npc::mood::alert ? std::lerp(1.F, settled, age) : 1;
}

/// Shape and sign tell the moods apart: a filling ring, a magnifying glass, a diamond. The warning colours
/// are kept for those who are after the player.
void draw_badge(const widgets& kit, const scene& shown, actor_id who, vec2 at, float share = 1) {
    canvas& onto = kit.onto;
    const attention mind = shown.attention_of(who);
    const float pop =
        1 + 0.5F * (1 - ease_out(ramp(shown.seconds_since(shown.npcs[who].mood_began), 0, 0.3F)));
    const float radius = badge_radius * kit.scale * pop * share;
    if (!mind.on_player) {
        onto.disc(at, radius, faded(palette::panel, 0.85F));
        draw_text(onto, mind.mood == npc::mood::alert ? "!" : "?", at,
                  kit.bold(15 * share, faded(palette::text, share / 0.75F), alignment::centre));
        return;
    }
    if (mind.mood == npc::mood::alert) {
        for (const auto& [size, paint] :
             {std::pair{radius * 1.28F, palette::ink}, {radius * 1.08F, palette::alert}}) {
            onto.polygon({at + vec2{0, -size}, at + vec2{size, 0}, at + vec2{0, size}, at + vec2{-size, 0}},
                         paint);
        }
        onto.capsule(at - vec2{0, 0.44F * radius}, at + vec2{0, 0.04F * radius}, 0.27F * radius,
                     palette::white);
        onto.disc(at + vec2{0, 0.45F * radius}, 0.15F * radius, palette::white);
        return;
    }
    const bool searching = mind.mood == npc::mood::searching;
    const colour paint = searching ? palette::searching : palette::suspicious;
    const float width = 2.6F * kit.scale;
    if (searching) {
        const vec2 handle = direction_of(0.8F + 0.25F * std::sin(shown.clock() * 4)) * radius;
        onto.capsule(at, at + handle * 1.5F, width * 2.3F, palette::ink);
        onto.capsule(at, at + handle * 1.5F, width * 1.3F, paint);
    }
    onto.disc(at, radius + kit.scale, palette::ink);
    onto.ring(at, radius - width / 2, width, palette::panel_edge);
    onto.arc(at, radius - width / 2, -pi / 2, 2 * pi * (searching ? 1 : mind.awareness), width, paint);
    draw_text(onto, "?", at,
              kit.bold(13, mind.mood == npc::mood::calm ? palette::text : paint, alignment::centre));
}

void draw_daze(const widgets& kit, const scene& shown, vec2 at) {
    for (const float offset : {0.F, 2 * pi / 3, 4 * pi / 3}) {
        const vec2 turn = direction_of(shown.clock() * 5 + offset);
        const vec2 star = at + vec2{turn.x * 12, turn.y * 4} * kit.scale;
        kit.onto.ellipse(star, kit.size(5, 1.4F), {1, 0}, palette::white);
        kit.onto.ellipse(star, kit.size(5, 1.4F), {0, 1}, palette::white);
    }
}

void draw_bar(painter& with, const widgets& kit, vec2 centre, float share, colour paint) {
    const box bar = box::around(centre, 2 * kit.size(13, 1.6F));
    with.labels.reserve(bar);
    kit.onto.rounded(bar.grown(1), 2, palette::ink);
    kit.onto.rectangle(box::at(bar.low, {bar.size().x * share, bar.size().y}), paint);
}

void draw_status(painter& with, const widgets& kit, const scene& shown, const camera& view, actor_id who,
                 float sign_size) {
    const world::actor& actor = shown.world[who];
    const vec2 position = shown.pose_of(who).position;
    const vec2 head = over_head(view, shown, who);
    if (actor.blinded(shown.world.now)) {
        draw_daze(kit, shown, head - kit.size(0, badge_radius - 5));
    } else if (sign_size > 0) {
        const npc::mind& mind = shown.npcs[who];
        const float radius = badge_radius * kit.scale * sign_size;
        const vec2 badge = whole_pixels(head - vec2{0, radius + 1});
        // A `!` shrinks away rather than cover the player, who can see what is in front of him.
        const float from_player = distance(view.to_world(badge), shown.pose_of(actor_id::player).position);
        const float room = mind.mood == npc::mood::alert ? ramp(from_player, 0.4F, 0.65F) : 1;
        // A sign that has no room is left out: its place over the head is what says whose it is.
        const box area = box::around(badge, {2 * radius, 2 * radius});
        if (room > 0 && with.labels.is_free(area.grown(-radius / 2))) {
            with.labels.reserve(area);
            draw_badge(kit, shown, who, badge, room * sign_size);
        }
    }
    const vec2 below = whole_pixels(view.to_screen(position + vec2{0, 0.55F * shown.scale_of(who)}));
    const float health = actor.health / shown.world.stats_of(who).health;
    if (actor.doing == world::activity::reloading || actor.doing == world::activity::raising_alarm ||
        actor.doing == world::activity::taking_ammunition || actor.doing == world::activity::putting_right) {
        draw_bar(with, kit, below, shown.progress_of(actor), palette::text);
    } else if (who != actor_id::player && health < 1) {
        draw_bar(with, kit, below, health, shown.is_hostile(who) ? palette::alert : palette::exit);
    }
}

bool draw_speech(painter& with, const widgets& kit, const scene& shown, const camera& view, actor_id who,
                 float sign_size) {
    const world::spoken_line& line = shown.world.lines[world::index_of(who)];
    const vec2 mouth = over_head(view, shown, who);
    if (shown.world.now >= line.until || !box{{}, view.window_size()}.contains(mouth)) {
        return false;
    }
    const float opacity = ramp(-shown.seconds_since(line.until), 0, 0.2F);
    const text_style style = kit.bold(13, faded(palette::panel, opacity), alignment::centre);
    const auto text = wrapped(kit.onto, line.text, kit.size(230), style, 3);
    const vec2 size = kit.size_of(text, style) + kit.size(16, 6);
    const vec2 tip = mouth - kit.size(0, (2 * badge_radius + 3) * sign_size);
    const auto bubble = with.labels.place(
        box::at(whole_pixels(tip - vec2{size.x / 2, size.y + kit.size(7)}), size),
        std::uint64_t{world::index_of(who)} << 32U | static_cast<std::uint32_t>(line.began));
    if (!bubble) {
        return false;
    }
    const colour paper = faded(palette::text, opacity);
    const float inset = std::min(kit.size(12), size.x / 2);
    const vec2 root{std::clamp(tip.x, bubble->low.x + inset, bubble->high.x - inset), bubble->high.y - 1};
    if (tip.y > root.y) {
        // The tail starts inside the bubble, so that it is as wide when it leaves at a slant.
        const vec2 start = root - kit.size(0, 4);
        const vec2 heading = normalized(tip - start);
        const vec2 side = perpendicular(heading) * kit.size(5);
        // It stops short of a bubble that it would cross.
        const float whole = std::min(distance(tip, start), kit.size(40));
        const vec2 end = start + heading * whole;
        const bool is_clear = with.labels.is_free(box::between({root.x, root.y + 2}, end).grown(0.5F));
        kit.onto.polygon(
            {start + side, start - side, is_clear ? end : start + heading * std::min(whole, kit.size(11))},
            paper);
    }
    kit.onto.rounded(*bubble, kit.size(7), paper);
    kit.lines(text, {bubble->centre().x, bubble->low.y + kit.size(3)}, style);
    return true;
}

/// Draws an arrow on the edge of `edge` towards a pixel beyond it, and returns where its sign goes.
std::optional<vec2> point_at(painter& with, const widgets& kit, const box& edge, vec2 pixel, colour paint) {
    const vec2 offset = pixel - edge.centre();
    const float beyond = 2 * std::max(std::abs(offset.x) / edge.size().x, std::abs(offset.y) / edge.size().y);
    const vec2 heading = normalized(offset);
    // It backs away from the HUD's panels until it is clear of them.
    for (int tries = 0; tries < 40; ++tries) {
        const vec2 at = edge.centre() + offset / beyond - heading * kit.size(4) * static_cast<float>(tries);
        if (const box area = box::around(at, kit.size(44, 44)); with.labels.is_free(area)) {
            with.labels.reserve(area);
            const vec2 base = at + heading * kit.size(16);
            const vec2 side = perpendicular(heading) * kit.size(6);
            kit.onto.polygon({base + heading * kit.size(8), base + side, base - side}, paint);
            kit.onto.disc(at, kit.size(14), faded(palette::panel, 0.92F));
            kit.onto.ring(at, kit.size(14), 1.5F * kit.scale, paint);
            return at;
        }
    }
    return std::nullopt;
}

} // namespace

vec2 over_head(const camera& view, const scene& shown, actor_id who) {
    return whole_pixels(view.to_screen(shown.figure_at(who) - vec2{0, 0.48F * shown.scale_of(who)}));
}

void draw_markers(painter& with, const scene& shown, const camera& view, std::span<const actor_id> actors) {
    constexpr float smallest_tile = 14;
    if (view.pixels_per_tile() < smallest_tile) {
        return;
    }
    with.shapes.use_pixels();
    const widgets kit{with.shapes, view.interface_scale()};
    const auto sign_size = [&](actor_id who) {
        return who == actor_id::player ? 0 : badge_size(shown, who, actors.size());
    };
    for (const actor_id who : actors) {
        if (shown.world[who].alive) {
            draw_status(with, kit, shown, view, who, sign_size(who));
        }
    }
    // Nothing is written over the player.
    with.labels.reserve(box::around(view.to_screen(shown.pose_of(actor_id::player).position),
                                    vec2{0.8F, 0.8F} * view.pixels_per_tile()));
    std::size_t speakers = 0;
    for (const actor_id who : actors) {
        if (speakers < most_speakers && shown.world[who].alive &&
            draw_speech(with, kit, shown, view, who, sign_size(who))) {
            ++speakers;
        }
    }
}

void draw_pointers(painter& with, const scene& shown, const camera& view, const box& area) {
    const world::state& world = shown.world;
    with.shapes.use_pixels();
    const widgets kit{with.shapes, view.interface_scale()};
    const box edge = area.grown(-kit.size(30));
    if (edge.size().x <= 0 || edge.size().y <= 0) {
        return;
    }
    const auto arrow_to = [&](vec2 place, colour paint) {
        const vec2 pixel = view.to_screen(place);
        return area.contains(pixel) ? std::nullopt : point_at(with, kit, edge, pixel, paint);
    };

    // While the director has a goal of its own, the exit may not be the way to go.
    const bool leaving = objectives_left(world) == 0;
    const bool exit_is_next = world.told.goal.empty() || !world.catalogue->objectives().empty();
    const world::thing_id lock = leaving ? locked_exit(world) : world::thing_id::none;
    std::optional<vec2> goal;
    if (!leaving || exit_is_next) {
        goal = lock == world::thing_id::none ? next_goal(world) : key_to(world, lock);
    }
    if (const auto at = goal ? arrow_to(*goal, leaving ? palette::exit : palette::objective) : std::nullopt) {
        if (lock != world::thing_id::none) {
            draw_key(kit.onto, *at, kit.size(16), colour_of_key(world.spec_of(lock).key));
        } else if (leaving) {
            draw_text(kit.onto, "EXIT", *at, kit.bold(9, palette::exit, alignment::centre));
        } else {
            draw_gem(kit.onto, *at, kit.size(16));
        }
    }
    for (std::size_t index = 1; index < world.actors.size(); ++index) {
        const npc::mind& mind = shown.npcs.minds[index];
        if (const actor_id who = world::actor_at(index); mind.in_view && world[who].alive &&
                                                         is_watchful(world.stats_of(who)) &&
                                                         shown.attention_of(who).on_player) {
            if (const auto at = arrow_to(world.actors[index].position, colour_of(mind.mood))) {
                draw_badge(kit, shown, who, *at);
            }
        }
    }
}

} // namespace vigil::view
