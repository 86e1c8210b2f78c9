#include "game/tools/level_editor/level_editor.hpp"

#include "game/level/catalogue.hpp"
#include "game/tools/gui/widgets.hpp"
#include "game/tools/level_editor/controls.hpp"
#include "game/tools/level_editor/markers.hpp"
#include "game/view/level_view.hpp"

#include <iostream>
#include <utility>

namespace vigil::tools {

struct level_editor::parts {
    /// What the question about unsaved work is holding up.
    enum class waiting { nothing, new_level, close };

    parts(const std::filesystem::path& file, view::camera& lent)
        : bench(std::in_place, file), camera(lent), controls(lent) {}

    level_draft& draft() { return bench->draft(); }

    void fit() {
        const view::box area = editor_panels::map_area(camera.window_size());
        camera.fit(view::bounds_of(draft().level().map), area.grown(-30 * camera.interface_scale()));
        camera.set_free(true);
        fitted_to = sizes();
    }

    std::pair<vec2, vec2> sizes() {
        return {view::bounds_of(draft().level().map).size(), camera.window_size()};
    }

    void look_at_selected() {
        if (const auto at = position_of(draft().level(), bench->selected())) {
            camera.pan(editor_panels::map_area(camera.window_size()).centre() - camera.to_screen(*at));
        }
    }

    /// An installed level cannot be written, so its edited copy goes to the user's folder.
    const std::filesystem::path& save_target() {
        if (const auto target = level::save_path_for(draft().file()); target != draft().file()) {
            draft().relocate(target);
        }
        return draft().file();
    }

    void ask_before(waiting next) {
        held_up = next;
        if (draft().modified()) {
            prompt.ask_about_unsaved(draft().document(), save_target());
        } else {
            go_ahead();
        }
    }

    void go_ahead() {
        closed = held_up == waiting::close;
        if (std::exchange(held_up, waiting::nothing) == waiting::new_level) {
            bench.emplace(std::filesystem::path{});
            markers = {};
            fit();
        }
    }

    void take(save_prompt::outcome answer) {
        if (answer == save_prompt::outcome::saved) {
            say("Saved " + draft().file().filename().string());
            has_saved = true;
            go_ahead();
        } else if (answer == save_prompt::outcome::discarded) {
            draft().discard();
            go_ahead();
        } else if (answer == save_prompt::outcome::cancelled) {
            held_up = waiting::nothing;
        }
    }

    void obey(editor_command command) {
        if (command != editor_command::none) {
            bench->release();
        }
        switch (command) {
        case editor_command::none:
            break;
        case editor_command::new_level:
            ask_before(waiting::new_level);
            break;
        case editor_command::save:
            if (const std::filesystem::path target = save_target(); draft().problems().has_errors()) {
                prompt.ask_about_errors(draft().document(), target);
            } else {
                take(prompt.save(draft().document(), target));
            }
            break;
        case editor_command::play:
            wants_play = !draft().problems().has_errors();
            say(wants_play ? "" : "The level cannot be played until the errors above are put right.");
            break;
        case editor_command::fit:
            fit();
            break;
        case editor_command::look_at_selected:
            look_at_selected();
            break;
        }
    }

    void say(std::string words) {
        notice = std::move(words);
        notice_for = {draft().document().revision(), bench->tool()};
    }

    /// A notice lasts until the next edit or change of tool.
    std::string_view present_notice() {
        return notice_for == std::pair(draft().document().revision(), bench->tool()) ? notice
                                                                                     : std::string_view{};
    }

    std::optional<level_workbench> bench;
    view::camera& camera;
    editor_controls controls;
    editor_panels panels;
    level_markers markers;
    save_prompt prompt;
    /// The view that the editor had when play began.
    std::optional<view::camera> kept_view;
    /// The sizes of the map and of the window when the view was last fitted.
    std::pair<vec2, vec2> fitted_to;
    std::string notice;
    std::pair<std::uint64_t, editor_tool> notice_for;
    /// Waits for the panels, so that what is being typed in a field is stored first.
    editor_command pending = editor_command::none;
    waiting held_up = waiting::nothing;
    bool wants_play = false;
    bool has_saved = false;
    bool closed = false;
};

level_editor::level_editor(const std::filesystem::path& file, view::camera& camera)
    : parts_(std::make_unique<parts>(file, camera)) {}

level_editor::~level_editor() {
    try {
        if (modified()) {
            const std::string copy = parts_->draft().rescue().string();
            std::cerr << "The level's unsaved edits are in " << copy << '\n';
        }
    } catch (const std::exception& failure) {
        std::cerr << "The level's unsaved edits could not be kept: " << failure.what() << '\n';
    }
}

void level_editor::take_over_from(ai::tree_documents& trees) {
    parts_->bench->release();
    parts_->draft().take_over_from(trees);
}

void level_editor::show() {
    parts_->closed = false;
    parts_->draft().refresh();
    if (parts_->kept_view) {
        parts_->camera.jump_to(parts_->kept_view->centre());
        parts_->camera.set_zoom(parts_->kept_view->zoom());
        parts_->camera.set_free(true);
    } else {
        parts_->fit();
    }
}

bool level_editor::handle(const platform::event& event) {
    if (event.kind == platform::event_kind::focus_gained) {
        parts_->bench->release();
        parts_->draft().refresh();
    }
    if (const editor_command asked = parts_->controls.handle(event, *parts_->bench);
        asked != editor_command::none) {
        parts_->obey(asked);
    }
    const bool is_key = event.kind == platform::event_kind::key_pressed;
    // The other function keys, such as those for full screen and screenshots, stay the window's.
    return is_key ? event.code < platform::key::f1 || event.code == platform::key::f2
                  : event.kind == platform::event_kind::mouse_pressed ||
                        event.kind == platform::event_kind::wheel_turned;
}

void level_editor::draw_panels() {
    if (constexpr int frames_between_polls = 12; ImGui::GetFrameCount() % frames_between_polls == 0) {
        parts_->draft().poll();
    }
    parts_->obey(std::exchange(parts_->pending, editor_command::none));
    parts_->pending =
        parts_->panels.draw(*parts_->bench, parts_->present_notice(), parts_->controls.pointer());
    parts_->take(parts_->prompt.draw(parts_->draft().document()));
    if (parts_->fitted_to != parts_->sizes()) {
        parts_->fit();
    }
}

void level_editor::draw_world(sf::RenderTarget& target, view::painter& painter, float seconds) {
    const view::camera& camera = parts_->camera;
    view::draw_level(target, painter, parts_->draft().level(), camera, seconds);
    parts_->markers.draw(painter, camera, editor_panels::map_area(camera.window_size()), *parts_->bench,
                         parts_->controls.pointer());
}

bool level_editor::take_play_request() {
    if (parts_->wants_play) {
        parts_->kept_view = parts_->camera;
    }
    return std::exchange(parts_->wants_play, false);
}

bool level_editor::take_news_of_save() {
    return std::exchange(parts_->has_saved, false);
}

const std::filesystem::path& level_editor::file() const {
    return parts_->draft().file();
}

std::string level_editor::text() const {
    return parts_->draft().document().text();
}

bool level_editor::modified() const {
    return parts_->draft().modified();
}

void level_editor::request_close() {
    parts_->bench->release();
    parts_->ask_before(parts::waiting::close);
}

bool level_editor::may_close() const {
    return parts_->closed;
}

bool level_editor::is_closing() const {
    return parts_->closed || parts_->held_up == parts::waiting::close;
}

} // namespace vigil::tools
