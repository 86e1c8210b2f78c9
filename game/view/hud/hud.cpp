#include "game/view/hud/hud.hpp"

#include "game/level/angles.hpp"
#include "game/view/actors/props.hpp"
#include "game/view/draw/variation.hpp"
#include "game/view/hud/widgets.hpp"

#include <fmt/core.h>

#include <bit>

namespace vigil::view {
namespace {

constexpr float edge_margin = 12;
constexpr float strip_height = 34;
constexpr int most_keys = 6;
/// A mission's caption is a briefing, and goes; a sandbox's explains it, and stays.
constexpr float briefing_seconds = 12;

/// A giant who is fighting the player, or nobody.
world::actor_id boss_of(const scene& shown) {
    for (std::size_t index = 1; index < shown.world.actors.size(); ++index) {
        if (const world::actor_id who = world::actor_at(index);
            shown.world.looks[index].look == level::look::boss && shown.world[who].alive &&
            shown.npcs[who].hunting() && shown.attention_of(who).on_player &&
            distance(shown.world[who].position, shown.world.player().position) < 14) {
            return who;
        }
    }
    return world::actor_id::nobody;
}

/// Where everything goes. A panel with no room has no size.
struct hud_layout {
    hud_layout(const widgets& kit, const scene& shown, const hud_options& options) {
        const box inside = options.area.grown(-kit.size(edge_margin));
        mood = box::at({inside.high.x - kit.size(142), inside.low.y}, kit.size(142, 34));
        for (const std::string_view note :
             {options.driver, std::string_view(options.at_checkpoint ? "Checkpoint" : ""),
              options.muted ? std::string_view("Sound off") : ""}) {
            if (!note.empty()) {
                const box& above = notes.empty() ? mood : notes.back().second;
                notes.emplace_back(note,
                                   box::at({above.low.x, above.high.y + kit.size(5)}, kit.size(142, 24)));
            }
        }
        title = shortened(kit.onto, shown.level.name, kit.size(250), kit.bold(15));
        goal_line = shortened(kit.onto, goal_text(shown.world), kit.size(290), kit.plain(13));
        const float text = std::max(text_width(kit.onto, title, kit.bold(15)),
                                    text_width(kit.onto, goal_line, kit.plain(13)) + kit.size(20));
        goal = box::at(inside.low, {std::ceil(text) + kit.size(26), kit.size(title.empty() ? 34 : 56)});
        if (goal.overlaps(mood)) {
            goal = {};
        }
        if (!options.compact) {
            strip = {{options.area.low.x, options.area.high.y - kit.size(strip_height)}, options.area.high};
            caption_opacity = caption_share(shown, options.person_plays);
            place_caption(kit, shown, options.area);
        }
        kit_panel = box::at({inside.low.x, inside.high.y - strip.size().y - kit.size(62)}, kit.size(252, 62));
        if (const int count = std::min(std::popcount(shown.world.player().keys), most_keys); count > 0) {
            const vec2 size = kit.size(150, 8 + 22 * static_cast<float>(count));
            keys = box::at(kit_panel.low - vec2{0, size.y + kit.size(5)}, size);
        }
        boss = boss_of(shown);
        const box bar = box::around({inside.centre().x, kit_panel.high.y - kit.size(21)}, kit.size(340, 42));
        boss_panel = boss == world::actor_id::nobody || bar.overlaps(kit_panel) ? box{} : bar;
    }

    void place_caption(const widgets& kit, const scene& shown, const box& area) {
        const std::string& words = shown.world.told.caption;
        const float room =
            area.size().x - 2 * (std::max(goal.size().x, mood.size().x) + kit.size(2 * edge_margin + 16));
        if (words.empty() || caption_opacity <= 0 || room < kit.size(120)) {
            return;
        }
        const text_style style = kit.plain(14);
        // Lines of about one length leave no word alone on the last.
        const float widest = std::min(room, kit.size(620));
        const float whole = text_width(kit.onto, words, style);
        const float even = whole / std::ceil(whole / widest) + kit.size(50);
        caption_lines = wrapped(kit.onto, words, std::min(even, widest), style, 4);
        const vec2 size = kit.size_of(caption_lines, style) + kit.size(32, 14);
        caption = box::at({std::round(area.centre().x - size.x / 2), mood.low.y}, size);
    }

    box goal;
    box caption;
    box mood;
    box kit_panel;
    box keys;
    box boss_panel;
    box strip;
    world::actor_id boss = world::actor_id::nobody;
    std::vector<std::pair<std::string_view, box>> notes;
    std::string title;
    std::string goal_line;
    std::vector<std::string> caption_lines;
    float caption_opacity = 0;
};

void draw_goal(const widgets& kit, const scene& shown, const hud_layout& places) {
    kit.panel(places.goal);
    draw_text(kit.onto, places.title, places.goal.low + kit.size(13, 18), kit.bold(15));
    const vec2 icon{places.goal.low.x + kit.size(20), places.goal.high.y - kit.size(17)};
    colour paint = palette::objective;
    if (!shown.world.told.goal.empty()) {
        kit.onto.ring(icon, kit.size(6), 1.6F * kit.scale, paint);
        kit.onto.disc(icon, 2.4F * kit.scale, paint);
    } else if (objectives_left(shown.world) > 0) {
        draw_gem(kit.onto, icon, kit.size(14));
    } else if (shown.world.things_that(world::mechanism::exit).empty()) {
        paint = palette::text_muted;
        kit.onto.ring(icon, kit.size(4), 2 * kit.scale, paint);
    } else {
        paint = palette::exit;
        kit.onto.arrow(icon - kit.size(7, 0), icon + kit.size(7, 0), 2.2F * kit.scale, paint);
    }
    draw_text(kit.onto, places.goal_line, icon + kit.size(13, 0), kit.plain(13, paint));
}

/// An eye that opens as the player's enemies grow sure.
void draw_mood(const widgets& kit, const scene& shown, const box& area) {
    const standing now = shown.standing_of_player();
    const npc::mood worst = shown.threat();
    const bool is_shut = now == standing::unnoticed || now == standing::no_enemies;
    const colour paint = now == standing::on_edge ? palette::lamplight : colour_of(worst);
    kit.panel(area, 0.88F, worst == npc::mood::calm ? palette::panel_edge : paint);
    const vec2 eye{area.low.x + kit.size(23), area.centre().y};
    const float width = 1.7F * kit.scale;
    const vec2 lid = eye - kit.size(0, is_shut ? 10 : 6);
    kit.onto.arc(lid, kit.size(12), pi / 2 - 1.05F, 2.1F, width, paint);
    if (is_shut) {
        for (const float lean : {-0.62F, 0.F, 0.62F}) {
            const vec2 lash = direction_of(pi / 2 + lean);
            kit.onto.line(lid + lash * kit.size(12), lid + lash * kit.size(16), width, paint);
        }
    } else {
        kit.onto.arc(eye + kit.size(0, 6), kit.size(12), -pi / 2 - 1.05F, 2.1F, width, paint);
        const float glance = worst == npc::mood::searching ? 3 * std::sin(shown.clock() * 3) : 0;
        kit.onto.disc(eye + vec2{glance * kit.scale, 0}, 3.2F * kit.scale, paint);
    }
    constexpr std::array names{"No enemies", "Unnoticed", "On edge", "Suspicious",
                               "Searching",  "Alert",     "Alarm!"};
    draw_text(kit.onto, names[static_cast<std::size_t>(now)], eye + kit.size(20, 0), kit.bold(14, paint));
}

/// Keeps a count of any size to a few characters.
std::string brief(float count) {
    if (count >= 1e6F) {
        return fmt::format("{:.0f}M", count / 1e6F);
    }
    return count >= 1000 ? fmt::format("{:.0f}k", count / 1000) : fmt::format("{:.0f}", std::ceil(count));
}

void draw_health(const widgets& kit, const scene& shown, const box& area) {
    const world::actor& player = shown.world.player();
    const float share = ramp(player.health, 0, shown.world.stats_of(world::actor_id::player).health);
    const colour paint = mix(share > 0.34F ? palette::player : palette::alert, palette::white,
                             ramp(shown.seconds_since(player.last_hit), 0.3F, 0));
    const vec2 cross = area.low + kit.size(20, 19);
    kit.onto.rectangle(box::around(cross, 2 * kit.size(6, 2)), paint);
    kit.onto.rectangle(box::around(cross, 2 * kit.size(2, 6)), paint);
    const box bar = box::at(cross + kit.size(14, -4), kit.size(104, 8));
    kit.onto.rounded(bar, kit.size(4), palette::panel_edge);
    if (share > 0) {
        kit.onto.rounded(box::at(bar.low, {std::max(bar.size().x * share, bar.size().y), bar.size().y}),
                         kit.size(4), paint);
    }
    draw_text(kit.onto, brief(std::max(player.health, 0.F)), {bar.high.x + kit.size(7), cross.y},
              kit.bold(13));

    const bool hidden = player.hidden() || in_shadow(shown.world, player.position);
    draw_text(kit.onto,
              player.hidden() ? "Hidden"
              : hidden        ? "In shadow"
                              : "In light",
              {area.high.x - kit.size(12), cross.y},
              kit.plain(12, hidden ? palette::running : palette::lamplight, alignment::right));
}

void draw_kit(const widgets& kit, const world::inventory& carried, const box& area) {
    vec2 at = area.low + kit.size(20, 44);
    const auto count = [&](std::int32_t amount, const std::string& more, float pitch) {
        draw_text(kit.onto, brief(static_cast<float>(amount)) + more, at + kit.size(12, 0),
                  kit.bold(13, amount > 0 ? palette::text : palette::text_muted));
        at.x += kit.size(pitch);
    };
    draw_round(kit.onto, at, kit.size(16));
    count(carried.loaded, carried.spare > 0 ? "+" + brief(static_cast<float>(carried.spare)) : "", 70);
    draw_stone(kit.onto, at, kit.size(13));
    count(carried.items[level::item::stone], "", 54);
    draw_flashbang(kit.onto, at, kit.size(15));
    count(carried.items[level::item::flashbang], "", 54);
    kit.onto.disc(at, kit.size(7), palette::objective);
    kit.onto.ring(at, kit.size(4), 1.3F * kit.scale, shaded(palette::objective, 0.65F));
    count(carried.coins, "", 0);
}

void draw_keys(const widgets& kit, const world::state& world, const box& area) {
    kit.panel(area);
    vec2 at = area.low + kit.size(20, 15);
    for (std::size_t index = 0; index < world.catalogue->keys.size() && at.y < area.high.y; ++index) {
        if (const level::key_set key = level::key_set{1} << index; (world.player().keys & key) != 0) {
            draw_key(kit.onto, at, kit.size(17), colour_of_key(key));
            draw_text(
                kit.onto,
                shortened(kit.onto, in_words(world.catalogue->keys[index]), kit.size(104), kit.plain(13)),
                at + kit.size(16, 0), kit.plain(13));
            at.y += kit.size(22);
        }
    }
}

void draw_boss(const widgets& kit, const scene& shown, world::actor_id boss, const box& area) {
    kit.panel(area);
    const box bar{area.low + kit.size(12, 25), area.high - kit.size(12, 9)};
    const float share = ramp(shown.world[boss].health, 0, shown.world.stats_of(boss).health);
    draw_text(kit.onto, shortened(kit.onto, in_words(shown.world.name_of(boss)), bar.size().x, kit.bold(13)),
              {area.centre().x, area.low.y + kit.size(13)}, kit.bold(13, palette::text, alignment::centre));
    kit.onto.rectangle(bar, palette::panel_edge);
    kit.onto.rectangle(
        box::at(bar.low, {bar.size().x * share, bar.size().y}),
        mix(palette::alert, palette::white, ramp(shown.seconds_since(shown.world[boss].last_hit), 0.3F, 0)));
}

void draw_strip(const widgets& kit, const hud_options& options, const box& area) {
    kit.onto.rectangle(area, faded(palette::night, 0.93F));
    const float gap = kit.size(18);
    std::vector<hint> listed = options.bound->essential_hints();
    const auto width = [&] {
        float total = -gap;
        for (const hint& each : listed) {
            total += kit.hint_width(each.key, each.does) + gap;
        }
        return total;
    };
    // The last one opens the menu, which lists them all.
    while (listed.size() > 1 && width() > area.size().x - gap) {
        listed.erase(listed.end() - 2);
    }
    vec2 at = area.centre() - vec2{width() / 2, 1};
    for (const hint& each : listed) {
        at.x += kit.hint(at, each.key, each.does) + gap;
    }
}

void draw_vignette(canvas& onto, vec2 size, colour paint) {
    const box outer{{}, size};
    const box inner = outer.grown(-0.11F * std::min(size.x, size.y));
    const auto corner = [](const box& area, int index) {
        return vec2{index == 1 || index == 2 ? area.high.x : area.low.x,
                    index == 2 || index == 3 ? area.high.y : area.low.y};
    };
    for (int index = 0; index < 4; ++index) {
        const painted_point start{corner(outer, index), paint};
        const painted_point opposite{corner(inner, index + 1), faded(paint, 0)};
        onto.triangle(start, {corner(outer, index + 1), paint}, opposite);
        onto.triangle(start, opposite, {corner(inner, index), faded(paint, 0)});
    }
}

} // namespace

std::string goal_text(const world::state& world) {
    if (!world.told.goal.empty()) {
        return world.told.goal;
    }
    const std::size_t total = world.catalogue->objectives().size();
    if (const std::size_t left = objectives_left(world); left > 0) {
        return total == 1 ? "Steal the objective"
                          : fmt::format("Steal the objectives: {} of {}", total - left, total);
    }
    if (const world::thing_id exit = locked_exit(world); exit != world::thing_id::none) {
        return fmt::format("Find the {} key", in_words(world.spec_of(exit).key_name));
    }
    return world.things_that(world::mechanism::exit).empty() ? "Sandbox" : "Reach the exit";
}

float caption_share(const scene& shown, bool person_plays) {
    const world::narration& told = shown.world.told;
    const bool in_fight = shown.threat() == npc::mood::alert;
    if (told.caption != shown.level.caption) {
        const float letters = static_cast<float>(std::min<std::size_t>(told.caption.size(), 200));
        const float reading = in_fight ? 4 : 3 + letters / 16;
        const float age = shown.seconds_since(told.caption_set);
        return ramp(age, -0.05F, 0.2F) * ramp(age, reading, reading - 0.5F);
    }
    const bool is_mission = !shown.world.things_that(world::mechanism::exit).empty() || !told.goal.empty();
    if (in_fight && (is_mission || person_plays)) {
        return 0;
    }
    return is_mission ? ramp(shown.seconds_since(told.caption_set), briefing_seconds, briefing_seconds - 0.5F)
                      : 1;
}

void reserve_hud(painter& with, const scene& shown, const hud_options& options) {
    const hud_layout places({with.shapes, options.scale}, shown, options);
    for (const box& area : {places.goal, places.caption, places.mood, places.kit_panel, places.keys,
                            places.boss_panel, places.strip}) {
        with.labels.reserve(area);
    }
    for (const auto& note : places.notes) {
        with.labels.reserve(note.second);
    }
}

void draw_hud(painter& with, const scene& shown, const hud_options& options) {
    with.shapes.use_pixels();
    const widgets kit{with.shapes, options.scale};
    const hud_layout places(kit, shown, options);
    if (places.goal.size().x > 0) {
        draw_goal(kit, shown, places);
    }
    if (!places.caption_lines.empty()) {
        kit.panel(places.caption, 0.88F * places.caption_opacity);
        kit.lines(places.caption_lines, {places.caption.centre().x, places.caption.low.y + kit.size(7)},
                  kit.plain(14, faded(palette::text, places.caption_opacity), alignment::centre));
    }
    draw_mood(kit, shown, places.mood);
    kit.panel(places.kit_panel);
    draw_health(kit, shown, places.kit_panel);
    draw_kit(kit, shown.world.player().carried, places.kit_panel);
    if (places.keys.size().x > 0) {
        draw_keys(kit, shown.world, places.keys);
    }
    if (places.boss_panel.size().x > 0) {
        draw_boss(kit, shown, places.boss, places.boss_panel);
    }
    if (!options.compact) {
        draw_strip(kit, options, places.strip);
    }
    for (const auto& [note, area] : places.notes) {
        kit.panel(area);
        draw_text(kit.onto, note, area.centre(), kit.plain(12, palette::text_muted, alignment::centre));
    }
}

void draw_senses(canvas& onto, const scene& shown, vec2 window_size) {
    onto.use_pixels();
    const world::actor& player = shown.world.player();
    if (const float pain = ramp(shown.seconds_since(player.last_hit), 0.5F, 0); pain > 0) {
        draw_vignette(onto, window_size, faded(palette::alert, 0.3F * pain));
    }
    if (player.blinded(shown.world.now)) {
        onto.rectangle(
            {{}, window_size},
            faded(palette::noise, 0.86F * ramp(-shown.seconds_since(player.blind_until), 0, 1.8F)));
    }
}

void draw_notice(canvas& onto, std::string_view text, const hud_options& options, float opacity) {
    onto.use_pixels();
    const widgets kit{onto, options.scale};
    const text_style style = kit.plain(14, faded(palette::text, opacity), alignment::centre);
    const auto lines =
        wrapped(onto, text, std::min(options.area.size().x - kit.size(60), kit.size(680)), style, 6);
    const vec2 size = kit.size_of(lines, style) + kit.size(32, 16);
    const box area = box::at({std::round(options.area.centre().x - size.x / 2),
                              options.area.high.y - size.y - kit.size(strip_height + 84)},
                             size);
    kit.panel(area, opacity, palette::accent);
    kit.lines(lines, {area.centre().x, area.low.y + kit.size(8)}, style);
}

} // namespace vigil::view
