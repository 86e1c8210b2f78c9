#include "game/app/window/play_screen.hpp"

#include "game/view/draw/tile_range.hpp"
#include "game/view/hud/level_map.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <limits>

namespace vigil::app {
namespace {

using view::menu_action;

/// How long the last moment is left in view before the dialog covers it.
constexpr float closing_seconds = 0.9F;

} // namespace

play_screen::play_screen(std::unique_ptr<match::session> session, stage& shared)
    : session_(std::move(session)), stage_(shared), overlay_(*session_, shared.camera), score_(*session_) {
    session_->add_listener(*this);
}

play_screen::~play_screen() {
    session_->remove_listener(*this);
}

void play_screen::stepped(const match::match& played, bool seeking) {
    world_view_.observe(played);
    if (seeking || skipping_) {
        return;
    }
    stage_.controls.stepped();
    stage_.sound.hear(played.state());
    if (played.over()) {
        stage_.sound.play(played.outcome() == world::outcome::won ? view::cue::won : view::cue::lost);
    }
}

void play_screen::restarted(const match::match& played) {
    world_view_.observe(played);
    stage_.controls.reset();
    spdlog::debug("started {}", played.level().name);
}

void play_screen::skip_to(world::tick target) {
    skipping_ = true;
    if (session_->replaying()) {
        session_->seek(std::min(target, session_->last_tick()), 2 * world::ticks_per_second);
    } else {
        while (session_->now() < target && !session_->current().over()) {
            session_->step();
        }
    }
    skipping_ = false;
}

void play_screen::settle() {
    seconds_over_ = session_->current().over() ? closing_seconds : 0;
    dialog_shown_ = 1;
    cut_ = true;
    settle_state();
}

void play_screen::show(bool has_next) {
    has_next_ = has_next;
    menu_open_ = false;
    map_open_ = false;
    cut_ = true;
    stage_.camera.set_free(false);
    stage_.camera.set_zoom(1);
}

play_screen::state play_screen::wanted_state() const {
    const bool over = session_->current().over();
    if (over && (menu_open_ || (!overlay_.visible() && seconds_over_ >= closing_seconds))) {
        return state::ended;
    }
    if (map_open_ && !over && !menu_open_) {
        return state::map;
    }
    // The overlay has its own way to show a pause, and to end one.
    return menu_open_ || (!over && session_->paused() && !overlay_.visible()) ? state::paused
                                                                              : state::playing;
}

void play_screen::compose_dialog() {
    const std::size_t chosen = dialog_.chosen;
    dialog_ = state_ == state::paused ? pause_dialog(session_->current(), score_, stage_.controls.bound,
                                                     stage_.settings, stage_.sound.muted())
                                      : end_card(session_->current(), score_, stage_.controls.bound,
                                                 verdict_.value_or(verdict{}), has_next_);
    dialog_.chosen = std::min(chosen, dialog_.choices.size() - 1);
}

void play_screen::change_setting(choice which, int steps, bool wraps) {
    const auto moved = [&](int value, int count) {
        return wraps ? (value + steps) % count : std::clamp(value + steps, 0, count - 1);
    };
    match::settings& settings = stage_.settings;
    if (which == choice::difficulty) {
        settings.plays_on = static_cast<match::difficulty>(
            moved(static_cast<int>(settings.plays_on), match::difficulty_names.size()));
    } else if (stage_.sound.muted()) {
        stage_.sound.set_muted(false);
    } else {
        settings.volume = 10 * moved(settings.volume / 10, 11);
        stage_.sound.set_volume(settings.volume);
    }
    stage_.sound.play(view::cue::pickup);
    match::save_settings(match::settings_file(), settings);
}

void play_screen::keep_result() {
    const match::content& loaded = *session_->latest();
    const auto is_as_saved = [](const auto& file) {
        return json::disk().exists(file.first) && json::disk().read(file.first) == file.second;
    };
    verdict_.emplace();
    if (score_.is_fair() && !loaded.source.is_scenario && std::ranges::all_of(loaded.files, is_as_saved)) {
        verdict_ = {true, match::add_result(match::results_file(), loaded.source.file, score_.so_far())};
    }
}

choice play_screen::steer_dialog(const platform::event& event, menu_action action) {
    const std::size_t before = dialog_.chosen;
    const std::size_t count = dialog_.choices.size();
    const bool wraps = action == menu_action::accept;
    int steps = int{action == menu_action::right || wraps} - int{action == menu_action::left};
    if (const auto pixel = event.pointed()) {
        const auto under = std::find_if(buttons_.begin(), buttons_.end(),
                                        [&](const auto& area) { return area.contains(*pixel); });
        if (under != buttons_.end()) {
            dialog_.chosen = std::min(static_cast<std::size_t>(under - buttons_.begin()), count - 1);
            action = event.presses(view::key::mouse_left) ? menu_action::accept : action;
            const float value_at = under->high.x - view::dialog_value_inset * stage_.camera.interface_scale();
            steps = action != menu_action::accept ? 0 : pixel->x < value_at ? -1 : 1;
        }
    } else if (action == menu_action::up || action == menu_action::down) {
        dialog_.chosen = (before + (action == menu_action::up ? count - 1 : 1)) % count;
    }
    if (dialog_.chosen != before) {
        stage_.sound.play(view::cue::menu);
    }
    if (action == menu_action::back || action == menu_action::pause) {
        return choice::resume;
    }
    if (!dialog_.buttons[dialog_.chosen].value.empty()) {
        if (steps != 0) {
            change_setting(dialog_.choices[dialog_.chosen], steps, wraps);
        }
        return choice::none;
    }
    return action == menu_action::accept ? dialog_.choices[dialog_.chosen] : choice::none;
}

choice play_screen::carry_out(choice chosen) {
    switch (chosen) {
    case choice::restart:
        session_->restart();
        session_->set_paused(false);
        cut_ = true;
        break;
    case choice::checkpoint:
        score_.go_back_to_checkpoint();
        session_->set_paused(false);
        stage_.controls.reset();
        cut_ = true;
        spdlog::debug("back at the checkpoint");
        break;
    case choice::review:
        overlay_.set_visible(true);
        break;
    case choice::resume:
        session_->set_paused(session_->paused() && overlay_.visible());
        break;
    default:
        return chosen;
    }
    menu_open_ = false;
    map_open_ = false;
    return choice::none;
}

choice play_screen::handle(const platform::event& event) {
    const bool is_overlay_key = event.presses(view::key::f1);
    if (is_overlay_key) {
        menu_open_ = false;
        map_open_ = false;
    }
    const bool taken = (!menu_open_ || is_overlay_key) && overlay_.handle(event);
    const menu_action action = stage_.controls.handle(event, !taken && state_ == state::playing);
    choice chosen = choice::none;
    if (event.kind == platform::event_kind::focus_lost) {
        // With the overlay on, someone who turns to a text editor wants to watch the change take effect.
        menu_open_ =
            menu_open_ || (stage_.controls.in_use() && !overlay_.visible() && !session_->bot_plays());
    } else if (taken) {
        settle_state();
        return choice::none;
    } else if (action == menu_action::mute) {
        chosen = choice::mute;
    } else if (action == menu_action::restart &&
               (session_->current().over() ||
                (state_ == state::paused && dialog_.choices[dialog_.chosen] == choice::restart))) {
        chosen = choice::restart;
    } else if (action == menu_action::restart) {
        // One stray press must not throw a run away, so the first only offers to.
        menu_open_ = true;
        settle_state();
        dialog_.chosen = static_cast<std::size_t>(std::ranges::find(dialog_.choices, choice::restart) -
                                                  dialog_.choices.begin());
    } else if (event.presses(view::key::f2)) {
        chosen = choice::edit;
    } else if (state_ == state::map) {
        map_open_ = action < menu_action::accept;
    } else if (action == menu_action::map && state_ == state::playing) {
        map_open_ = !overlay_.visible();
    } else if (state_ != state::playing) {
        chosen = steer_dialog(event, action);
    } else {
        menu_open_ = action == menu_action::back || action == menu_action::pause;
    }
    chosen = carry_out(chosen);
    settle_state();
    return chosen;
}

void play_screen::settle_state() {
    if (const state wanted = wanted_state(); wanted != state_) {
        state_ = wanted;
        dialog_.chosen = 0;
        buttons_.clear();
        const bool won = session_->current().outcome() == world::outcome::won;
        spdlog::debug("screen: {}", wanted == state::playing  ? "playing"
                                    : wanted == state::map    ? "map"
                                    : wanted == state::paused ? "paused"
                                    : won                     ? "won"
                                                              : "lost");
    }
    if (state_ >= state::paused) {
        compose_dialog();
    }
}

void play_screen::update(float seconds) {
    session_->set_input(stage_.controls.take_input(session_->current().state().player(), stage_.camera));
    if (stage_.controls.in_use() && !session_->bot_plays()) {
        score_.play_on(stage_.settings.plays_on);
    }
    session_->advance(menu_open_ || map_open_ ? 0 : seconds);
    if (session_->current().outcome() != world::outcome::won) {
        verdict_.reset();
    } else if (!verdict_) {
        keep_result();
    }
    seconds_over_ = session_->current().over() ? std::min(seconds_over_ + seconds, 2.F) : 0;
    settle_state();
    dialog_shown_ = state_ == state::playing ? 0 : std::min(1.F, dialog_shown_ + seconds * 6);
}

view::hud_options play_screen::hud() const {
    const std::string_view playing = session_->bot_plays() ? "The bot is playing" : "";
    const std::optional<world::tick> marked = score_.checkpoint();
    return {.area = overlay_.game_area(),
            .scale = stage_.camera.interface_scale(),
            .bound = &stage_.controls.bound,
            .compact = overlay_.visible(),
            .muted = stage_.sound.muted(),
            .at_checkpoint = marked && session_->now() - *marked < 3 * world::ticks_per_second,
            .person_plays = stage_.controls.in_use(),
            .driver = session_->replaying() ? "Replay" : playing,
            .lack = stage_.controls.lack()};
}

void play_screen::move_camera(const view::scene& shown, float seconds) {
    view::camera& camera = stage_.camera;
    const vec2 player = shown.pose_of(world::actor_id::player).position;
    vec2 target = overlay_.camera_target().value_or(player);
    if (!overlay_.visible() && stage_.controls.in_use() && !session_->bot_plays() && !session_->replaying()) {
        // Leaning towards the aim lets the player look ahead.
        const vec2 aim = stage_.controls.aim(player, camera);
        target += normalized(aim) * std::clamp(0.25F * (length(aim) - 2), 0.F, 2.F);
    }
    const bool at_once = std::exchange(cut_, false);
    camera.follow(target, view::bounds_of(shown.level.map), overlay_.game_area(),
                  at_once ? std::numeric_limits<float>::infinity() : seconds);
}

void play_screen::draw(sf::RenderTarget& target, float seconds, bool with_dialog) {
    overlay_.draw_panels();
    const match::match& played = session_->current();
    const view::scene shown(played, played.over() ? 1 : session_->blend(),
                            overlay_.visible() ? 0 : seconds_over_);
    move_camera(shown, state_ == state::playing ? seconds : 0);
    view::camera shaken = stage_.camera;
    if (!overlay_.visible()) {
        shaken.jump_to(shaken.centre() + world_view_.shake(shown));
    }
    view::painter& painter = stage_.painter;
    view::hud_options options = hud();
    options.hidden = state_ != state::playing;
    draw_frame(target, painter, world_view_, shown, shaken, options,
               [&] { overlay_.draw_world(painter, shown.blend); });
    painter.shapes.use_pixels();
    if (state_ == state::map) {
        draw_level_map(painter.shapes, shown, options, stage_.camera.visible());
    } else if (state_ != state::playing && with_dialog) {
        buttons_ = draw_dialog({painter.shapes, options.scale}, dialog_, options.area, dialog_shown_);
    }
}

} // namespace vigil::app
