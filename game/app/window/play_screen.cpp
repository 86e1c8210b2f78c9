#include "game/app/window/play_screen.hpp"

#include "game/view/draw/tile_range.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <limits>

namespace vigil::app {
namespace {

using view::menu_action;

/// How long the last moment is left in view before the dialog covers it.
constexpr float closing_seconds = 0.9F;

std::string cause_of_death(const match::match& played) {
    for (const world::event& happened : played.state().events) {
        if (happened.kind == world::event_kind::death && happened.who == world::actor_id::player &&
            happened.other != world::actor_id::nobody && happened.other != world::actor_id::player) {
            return fmt::format("Brought down by the {} “{}”.", played.type_of(happened.other).name,
                               played.state().name_of(happened.other));
        }
    }
    return played.level().name;
}

} // namespace

play_screen::play_screen(std::unique_ptr<match::session> session, stage& shared)
    : session_(std::move(session)), stage_(shared), overlay_(*session_, shared.camera) {
    session_->add_listener(*this);
}

play_screen::~play_screen() {
    session_->remove_listener(*this);
}

void play_screen::stepped(const match::match& played, bool seeking) {
    world_view_.observe(played.state());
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
    world_view_.observe(played.state());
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
    cut_ = true;
    stage_.camera.set_free(false);
    stage_.camera.set_zoom(1);
}

play_screen::state play_screen::wanted_state() const {
    const bool over = session_->current().over();
    if (over && (menu_open_ || (!overlay_.visible() && seconds_over_ >= closing_seconds))) {
        return state::ended;
    }
    // The overlay has its own way to show a pause, and to end one.
    return menu_open_ || (!over && session_->paused() && !overlay_.visible()) ? state::paused
                                                                              : state::playing;
}

void play_screen::compose_dialog() {
    const match::match& played = session_->current();
    const world::state& world = played.state();
    const view::controls& bound = stage_.controls.bound;
    dialog_ = {.chosen = dialog_.chosen};
    choices_.clear();
    const auto offer = [&](choice what, std::string label, std::string_view key = {}) {
        dialog_.buttons.push_back({std::move(label), std::string(key)});
        choices_.push_back(what);
    };
    const std::string_view restart_key = bound.label(view::action::restart);
    if (state_ == state::paused) {
        dialog_.title = "Paused";
        dialog_.text = played.level().caption;
        dialog_.controls = bound.all_hints();
        offer(choice::resume, "Resume", bound.menu_hint().key);
        offer(choice::restart, "Restart", restart_key);
        offer(choice::levels, "Levels");
        offer(choice::controls, "Change controls");
        offer(choice::mute, stage_.sound.muted() ? "Turn sound on" : "Turn sound off",
              bound.label(view::action::mute));
    } else {
        const bool won = played.outcome() == world::outcome::won;
        dialog_.title = won ? "You got away" : "You were caught";
        dialog_.paint = won ? view::palette::exit : view::palette::alert;
        dialog_.text = won ? played.level().name : cause_of_death(played);
        const auto taken = world.catalogue->objectives().size() - objectives_left(world);
        dialog_.figures = {{view::clock_text(played.seconds()), "Time"},
                           {fmt::format("{} of {}", taken, world.catalogue->objectives().size()), "Stolen"},
                           {std::to_string(world.fallen.size() - (world.player().alive ? 0 : 1)), "Felled"}};
        if (world.catalogue->objectives().empty()) {
            dialog_.figures.erase(dialog_.figures.begin() + 1);
        }
        if (won && has_next_) {
            offer(choice::next_level, "Next level");
        }
        offer(choice::restart, won ? "Play again" : "Try again", restart_key);
        offer(choice::review, won ? "Rewind and watch" : "Rewind and see why", "F1");
        offer(choice::levels, "Levels");
    }
    offer(choice::quit, "Quit");
    dialog_.chosen = std::min(dialog_.chosen, choices_.size() - 1);
}

choice play_screen::steer_dialog(const platform::event& event, menu_action action) {
    const std::size_t before = dialog_.chosen;
    const std::size_t count = choices_.size();
    if (const auto pixel = event.pointed()) {
        const auto under = std::find_if(buttons_.begin(), buttons_.end(),
                                        [&](const auto& area) { return area.contains(*pixel); });
        if (under != buttons_.end()) {
            dialog_.chosen = std::min(static_cast<std::size_t>(under - buttons_.begin()), count - 1);
            action = event.presses(view::key::mouse_left) ? menu_action::accept : action;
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
    return action == menu_action::accept ? choices_[dialog_.chosen] : choice::none;
}

choice play_screen::carry_out(choice chosen) {
    switch (chosen) {
    case choice::restart:
        session_->restart();
        session_->set_paused(false);
        cut_ = true;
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
    return choice::none;
}

choice play_screen::handle(const platform::event& event) {
    const bool is_overlay_key = event.presses(view::key::f1);
    if (is_overlay_key) {
        menu_open_ = false;
    }
    const bool taken = (!menu_open_ || is_overlay_key) && overlay_.handle(event.raw);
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
                (state_ == state::paused && choices_[dialog_.chosen] == choice::restart))) {
        chosen = choice::restart;
    } else if (action == menu_action::restart) {
        // One stray press must not throw a run away, so the first only offers to.
        menu_open_ = true;
        settle_state();
        dialog_.chosen =
            static_cast<std::size_t>(std::ranges::find(choices_, choice::restart) - choices_.begin());
    } else if (event.presses(view::key::f2)) {
        chosen = choice::edit;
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
                                    : wanted == state::paused ? "paused"
                                    : won                     ? "won"
                                                              : "lost");
    }
    if (state_ != state::playing) {
        compose_dialog();
    }
}

void play_screen::update(float seconds) {
    session_->set_input(stage_.controls.take_input(session_->current().state().player(), stage_.camera));
    session_->advance(menu_open_ ? 0 : seconds);
    seconds_over_ = session_->current().over() ? std::min(seconds_over_ + seconds, 2.F) : 0;
    settle_state();
    dialog_shown_ = state_ == state::playing ? 0 : std::min(1.F, dialog_shown_ + seconds * 6);
}

view::hud_options play_screen::hud() const {
    const std::string_view playing = session_->bot_plays() ? "The bot is playing" : "";
    return {.area = overlay_.game_area(),
            .scale = stage_.camera.interface_scale(),
            .bound = &stage_.controls.bound,
            .compact = overlay_.visible(),
            .muted = stage_.sound.muted(),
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
    if (state_ != state::playing && with_dialog) {
        buttons_ = draw_dialog({painter.shapes, options.scale}, dialog_, options.area, dialog_shown_);
    }
}

} // namespace vigil::app
