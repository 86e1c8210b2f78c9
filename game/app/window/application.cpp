#include "game/app/window/application.hpp"

#include "game/app/playable.hpp"
#include "game/level/catalogue.hpp"
#include "game/level/paths.hpp"
#include "game/match/bot/bot.hpp"
#include "game/platform/interruption.hpp"
#include "game/tools/level_editor/level_copy.hpp"

#include <vigil/json/save.hpp>
#include <vigil/ui/tree_editor.hpp>

#include <SFML/System/Clock.hpp>
#include <SFML/System/Sleep.hpp>
#include <spdlog/spdlog.h>

#include <algorithm>

namespace vigil::app {
namespace {

namespace fs = std::filesystem;

/// The longest frame that is acted on. After a stall the game goes on from where it was.
constexpr float longest_frame = 0.25F;

/// The level to edit need not exist yet, but a bare name that matches nothing is more likely a slip.
fs::path level_to_edit(const std::string& name) {
    return fs::path(name).has_extension() && !fs::exists(name) ? fs::absolute(name) : level::find_level(name);
}

std::optional<fs::path> level_after(const fs::path& file) {
    const auto levels = level::menu_levels();
    const auto found = std::find(levels.begin(), levels.end(), file);
    return levels.end() - found > 1 ? std::optional(found[1]) : std::nullopt;
}

} // namespace

application::application(const play_options& options, match::shared_content loaded)
    : options_(options.window), session_options_{.seed = options.seed, .record = options.record},
      display_(options_) {
    stage_.camera.resize(display_.size());
    if (options.bot) {
        session_options_.make_driver = [](const match::match& played) { return match::make_bot(played); };
    }
    if (options.edit) {
        edit_level(level_to_edit(options.level));
        return;
    }
    start(std::move(loaded));
    prepare_first_frame();
    if (options.menu) {
        show(screen::menu);
    }
}

application::application(const play_options& options)
    : application(options, options.edit ? nullptr : load_for_play(level::find_level(options.level))) {}

application::application(match::recorded_match recorded, const window_options& options)
    : options_(options), display_(options_) {
    stage_.camera.resize(display_.size());
    options_.overlay = true;
    play_.emplace(std::make_unique<match::session>(std::move(recorded)), stage_);
    show(screen::play);
    prepare_first_frame();
    play_->session().set_paused(options_.at > 0);
}

application::~application() {
    platform::desktop::when_lost(nullptr);
}

void application::prepare_first_frame() {
    play_->overlay().set_visible(options_.overlay || !options_.select.empty());
    if (!options_.select.empty() && !play_->overlay().select(options_.select)) {
        throw std::runtime_error(fmt::format("--select: the level has no NPC named \"{}\"", options_.select));
    }
    if (options_.at > 0) {
        play_->skip_to(world::to_ticks(options_.at));
    }
}

fs::path application::level_file() {
    return play_ ? play_->session().latest()->source.file : fs::path();
}

void application::start(match::shared_content loaded) {
    if (play_) {
        play_->session().open(std::move(loaded));
        play_->session().set_paused(false);
    } else {
        play_.emplace(std::make_unique<match::session>(std::move(loaded), session_options_), stage_);
    }
    show(screen::play);
}

void application::show(screen next) {
    if (next == screen::menu) {
        menu_.emplace(level_file(), stage_);
    } else if (next == screen::editor) {
        hand_level_to_editor();
        editor_->show();
    } else {
        play_->show(level_after(level_file()).has_value());
    }
    screen_ = next;
    constexpr std::array names{"playing", "levels", "editor"};
    spdlog::debug("screen: {}", names[static_cast<std::size_t>(next)]);
}

void application::open_level(const fs::path& file) {
    leave_level([this, file] {
        if (file.empty()) {
            edit_level(file);
        } else {
            start(load_for_play(file));
        }
    });
}

void application::edit_level(const fs::path& file) {
    if (!editor_) {
        editor_ = std::make_unique<tools::level_editor>(file, stage_.camera);
    }
    show(screen::editor);
}

void application::hand_level_to_editor() {
    if (play_) {
        editor_->take_over_from(play_->overlay().trees().documents());
    }
}

void application::save_trees() {
    ui::tree_editor& trees = play_->overlay().trees();
    if (trees.documents().refusal().empty()) {
        trees.save_all();
    } else if (trees.has_unsaved()) {
        // On disk they would keep the level from being played, which is the way to the tree editor.
        announce("The edited trees have errors, so they are not saved.");
    }
}

void application::play_edited_level() {
    const fs::path file = editor_->file();
    if (file != level_file()) {
        json::memory_files files(json::disk());
        files.put(file, editor_->text());
        start(load_for_play(file, files));
    } else if (!play_->session().edit_file(file, editor_->text())) {
        throw json::load_error(play_->session().problems());
    }
    if (play_->session().current().over()) {
        play_->session().restart();
    }
    show(screen::play);
}

void application::leave_level(std::function<void()> then) {
    when_left_ = std::move(then);
    editor_asked_ = false;
    if (play_) {
        play_->overlay().trees().request_close();
    }
    go_on_leaving();
}

void application::go_on_leaving() {
    if (!when_left_) {
        return;
    }
    if (!editor_asked_) {
        if (play_ && !play_->overlay().trees().may_close()) {
            if (!play_->overlay().trees().is_closing()) {
                when_left_ = nullptr;
            } else if (screen_ == screen::menu) {
                show(screen::play);
            }
            return;
        }
        editor_asked_ = true;
        if (editor_) {
            hand_level_to_editor();
            editor_->request_close();
        }
    }
    if (!editor_ || editor_->may_close()) {
        editor_.reset();
        if (play_) {
            play_->overlay().close_trees();
        }
        attempt(std::exchange(when_left_, nullptr));
        if (screen_ == screen::editor && !editor_ && !done_) {
            show(screen::menu);
        }
    } else if (!editor_->is_closing()) {
        when_left_ = nullptr;
    } else if (screen_ != screen::editor) {
        show(screen::editor);
    }
}

void application::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        announce(error.what());
    }
}

void application::announce(std::string text) {
    spdlog::info("{}", text);
    notice_ = std::move(text);
    notice_seconds_ = 6;
}

void application::carry_out(choice chosen) {
    switch (chosen) {
    case choice::next_level:
        open_level(level_after(level_file()).value_or(level_file()));
        break;
    case choice::levels:
        show(screen::menu);
        break;
    case choice::edit:
        if (!editor_ && (play_->session().is_replay() || play_->session().latest()->source.is_scenario)) {
            // A recording's paths are a stranger's, and a scenario's level need not have a file.
            leave_level([this] {
                edit_level(tools::save_level_copy(*play_->session().latest()).level);
                announce("This is a copy of the level, in your own folder.");
            });
        } else {
            edit_level(level_file());
        }
        break;
    case choice::controls:
        rebinding_.emplace(stage_.controls);
        break;
    case choice::mute:
        stage_.sound.set_muted(!stage_.sound.muted());
        spdlog::debug("sound: {}", stage_.sound.muted() ? "off" : "on");
        break;
    case choice::quit:
        leave_level([this] { done_ = true; });
        break;
    default:
        break;
    }
}

bool application::handle_window_key(const platform::event& event) {
    if (event.presses(view::key::f11)) {
        display_.toggle_full_screen();
        stage_.controls.release_all();
    } else if (event.presses(view::key::f12)) {
        wants_screenshot_ = true;
    } else {
        return false;
    }
    return true;
}

void application::handle(const platform::event& event) {
    using enum platform::event_kind;
    if (event.kind == closed) {
        rebinding_.reset();
        gui_.store_typing([this] { draw(0); });
        carry_out(choice::quit);
        return;
    }
    if (event.kind == focus_lost || event.kind == focus_gained) {
        focused_ = event.kind == focus_gained;
    }
    if (event.kind == focus_gained || event.kind == pad_pressed) {
        stage_.controls.bound.labels = display_.key_labels();
    }
    if (rebinding_) {
        if (!handle_window_key(event) && !rebinding_->handle(event)) {
            rebinding_.reset();
        }
    } else if (gui_.handle(event) || handle_window_key(event)) {
        stage_.controls.handle(event, false);
    } else if (screen_ == screen::play) {
        carry_out(play_->handle(event));
    } else if (screen_ == screen::editor) {
        const view::menu_action action = stage_.controls.handle(event, false);
        if (!editor_->handle(event) && action == view::menu_action::back && !play_) {
            show(screen::menu);
        }
    } else if (const auto result = menu_->handle(event); result == menu_screen::result::open) {
        open_level(menu_->chosen().file);
    } else if (result == menu_screen::result::mute) {
        carry_out(choice::mute);
    } else if (result == menu_screen::result::back && (play_ || editor_)) {
        show(play_ ? screen::play : screen::editor);
    }
}

void application::update(float seconds) {
    clock_ = std::fmod(clock_ + seconds, 3600.F);
    notice_seconds_ -= seconds;
    go_on_leaving();
    if (editor_ && editor_->take_news_of_save() && play_) {
        save_trees();
    }
    if (screen_ == screen::editor && editor_ && editor_->take_play_request()) {
        attempt([&] { play_edited_level(); });
    }
    if (screen_ == screen::play) {
        attempt([&] { play_->update(seconds); });
        progress_.report(play_->session().current().state());
        if (!play_->session().recording_error().empty() && !std::exchange(recording_failed_, true)) {
            announce("The recording has stopped: " + play_->session().recording_error());
        }
    }
}

void application::draw(float seconds) {
    stage_.camera.resize(display_.size());
    sf::RenderTarget& target = display_.target();
    gui_.begin_frame(stage_.camera.window_size(), seconds);
    view::hud_options around{.area = {{}, stage_.camera.window_size()},
                             .scale = stage_.camera.interface_scale()};
    if (screen_ == screen::play) {
        play_->draw(target, seconds, !rebinding_);
        around = play_->hud();
        if (rebinding_) {
            rebinding_->draw({stage_.painter.shapes, around.scale}, around.area);
        }
    } else if (screen_ == screen::editor) {
        editor_->draw_panels();
        if (play_) {
            play_->overlay().trees().draw_dialogs();
        }
        editor_->draw_world(target, stage_.painter, clock_);
    } else {
        menu_->draw(target, clock_, gui_.context());
    }
    display_.set_title(screen_ == screen::play ? play_->session().current().level().name : "");
    if (notice_seconds_ > 0 && !wants_screenshot_) {
        draw_notice(stage_.painter.shapes, notice_, around, std::min(1.F, notice_seconds_ * 3));
    }
    stage_.painter.shapes.flush(target);
    gui_.render(target);
}

exit_status application::run() {
    stage_.controls.bound.labels = display_.key_labels();
    attempt([&] { stage_.controls.bound.load(controls_file()); });
    attempt([&] { stage_.settings = match::load_settings(match::settings_file()); });
    stage_.sound.set_volume(stage_.settings.volume);
    if (!options_.screenshot.empty()) {
        // Panels size themselves by what they held in the frame before, and the camera by the panels.
        for (int frame = 0; frame < 4; ++frame) {
            if (screen_ == screen::play) {
                play_->settle();
            }
            draw(longest_frame);
        }
        display_.save(options_.screenshot);
        return exit_status::fine;
    }
    stage_.sound.set_muted(options_.mute);
    platform::catch_interruptions();
    platform::desktop::when_lost([this] {
        spdlog::error("the connection to the display was lost");
        editor_.reset();
        play_.reset();
        spdlog::shutdown();
        return static_cast<int>(exit_status::bad_input);
    });
    stage_.sound.open_device();
    display_.paint_icon(stage_.painter.shapes);
    sf::Clock frame_clock;
    // After Ctrl-C nobody may be there to ask, so the editors keep copies of unsaved work as they are
    // destroyed.
    while (!done_ && !platform::interrupted()) {
        for (auto event = display_.next_event(); event && !done_; event = display_.next_event()) {
            progress_.count(*event);
            attempt([&] { handle(*event); });
        }
        const float seconds = std::min(frame_clock.restart().asSeconds(), longest_frame);
        update(seconds);
        if (done_ || !display_.is_visible()) {
            sf::sleep(sf::milliseconds(done_ ? 0 : 50));
            continue;
        }
        draw(seconds);
        if (std::exchange(wants_screenshot_, false)) {
            attempt([&] {
                const std::string stem = level_file().empty() ? "vigil" : level_file().stem().string();
                const fs::path file = json::unused_path(level::user_folder("screenshots"), stem, ".png");
                display_.save(file);
                announce("Screenshot saved to " + file.string());
            });
        }
        display_.set_aiming(screen_ == screen::play && play_->is_running() && !play_->overlay().visible());
        display_.present(!focused_ && !(screen_ == screen::play && play_->is_running()));
        progress_.report(stage_.camera, play_ ? &play_->overlay() : nullptr);
        progress_.report(gui_, display_.window_id());
    }
    return recording_failed_ ? exit_status::bad_input : exit_status::fine;
}

} // namespace vigil::app
