#include "game/app/window/tool_window.hpp"

#include "game/app/window/display.hpp"
#include "game/app/window/progress_log.hpp"
#include "game/level/paths.hpp"
#include "game/platform/interruption.hpp"
#include "game/tools/gui/gui.hpp"
#include "game/tools/overlay/panel_keys.hpp"
#include "game/view/painter.hpp"

#include <vigil/json/save.hpp>
#include <vigil/ui/debug_panels.hpp>

#include <SFML/System/Clock.hpp>
#include <SFML/System/Sleep.hpp>
#include <spdlog/spdlog.h>

#include <functional>

namespace vigil::app {
namespace {

/// What fills a window.
struct tool {
    /// Inside the one panel.
    std::function<void(float seconds)> draw;
    std::function<std::string()> title;
    /// Given the keys that no panel takes.
    std::function<void(const platform::event&)> press = [](const platform::event&) {};
    std::function<void()> draw_dialogs = [] {};
    /// Told whether the user has just asked to close.
    std::function<bool(bool asked)> closes = [](bool asked) { return asked; };
    /// For when the display is lost.
    std::function<void()> rescue = [] {};
};

class tool_window {
public:
    tool_window(const window_options& options, tool shown)
        : options_(options), tool_(std::move(shown)), display_(options) {}
    tool_window(const tool_window&) = delete;
    tool_window& operator=(const tool_window&) = delete;
    ~tool_window() { platform::desktop::when_lost(nullptr); }

    exit_status run() {
        if (!options_.screenshot.empty()) {
            // Panels size themselves by what they held in the frame before.
            for (int frame = 0; frame < 4; ++frame) {
                draw(0);
            }
            display_.save(options_.screenshot);
            return exit_status::fine;
        }
        platform::catch_interruptions();
        platform::desktop::when_lost([this] {
            spdlog::error("the connection to the display was lost");
            tool_.rescue();
            return static_cast<int>(exit_status::bad_input);
        });
        view::painter painter;
        display_.paint_icon(painter.shapes);
        for (sf::Clock frame_clock; !tool_.closes(handle_events()) && !platform::interrupted();) {
            const float seconds = frame_clock.restart().asSeconds();
            if (!display_.is_visible()) {
                sf::sleep(sf::milliseconds(50));
                continue;
            }
            draw(seconds);
            if (std::exchange(wants_screenshot_, false)) {
                save_screenshot();
            }
            display_.present(!focused_);
            progress_.report(gui_, display_.window_id());
        }
        return exit_status::fine;
    }

private:
    /// True if the user asked to close.
    bool handle_events() {
        bool asked = false;
        while (const std::optional<platform::event> event = display_.next_event()) {
            using enum platform::event_kind;
            progress_.count(*event);
            asked = asked || event->kind == closed;
            focused_ = event->kind == focus_gained || (focused_ && event->kind != focus_lost);
            if (event->presses(platform::key::f11)) {
                display_.toggle_full_screen();
            } else if (event->presses(platform::key::f12)) {
                wants_screenshot_ = true;
            } else if (!gui_.handle(*event) && event->kind == key_pressed) {
                tool_.press(*event);
            }
        }
        if (asked) {
            gui_.store_typing([this] { draw(0); });
        }
        return asked;
    }

    void draw(float seconds) {
        sf::RenderTarget& target = display_.target();
        target.clear();
        gui_.begin_frame(display_.size(), seconds);
        ui::begin_panel("tool", {{}, display_.size()},
                        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        tool_.draw(seconds);
        ImGui::End();
        tool_.draw_dialogs();
        gui_.render(target);
        display_.set_title(tool_.title());
    }

    void save_screenshot() {
        try {
            const std::filesystem::path file =
                json::unused_path(level::user_folder("screenshots"), "vigil", ".png");
            display_.save(file);
            spdlog::info("Screenshot saved to {}", file.string());
        } catch (const std::exception& failure) {
            spdlog::error("{}", failure.what());
        }
    }

    window_options options_;
    tool tool_;
    display display_;
    tools::gui gui_;
    progress_log progress_;
    bool focused_ = true;
    bool wants_screenshot_ = false;
};

} // namespace

exit_status run_editor_window(ai::tree_host& host, const std::filesystem::path& file,
                              const window_options& options) {
    std::optional<ui::tree_editor> editor(std::in_place, host);
    json::diagnostics problems;
    editor->open(file, problems);
    problems.throw_if_errors();
    return tool_window(
               options,
               {.draw = [&](float) { editor->draw(); },
                .title =
                    [&] { return editor->file().filename().string() + (editor->has_unsaved() ? " *" : ""); },
                .draw_dialogs = [&] { editor->draw_dialogs(); },
                .closes =
                    [&](bool asked) {
                        if (asked) {
                            editor->request_close();
                        }
                        return editor->may_close();
                    },
                .rescue = [&] { editor.reset(); }})
        .run();
}

exit_status run_inspector_window(ai::recording& recorded, ai::entity selected, const std::string& title,
                                 const window_options& options) {
    ui::debug_panels panels(recorded, nullptr);
    panels.focus().select(selected);
    return tool_window(options,
                       {.draw =
                            [&](float seconds) {
                                recorded.advance(seconds);
                                if (!recorded.damage().empty()) {
                                    ui::text("The rest of the file cannot be read, as " + recorded.damage(),
                                             ui::theme::warning);
                                }
                                panels.draw();
                            },
                        .title = [&] { return title; },
                        .press =
                            [&](const platform::event& event) {
                                tools::handle_panel_key(event, panels.focus(), panels.agent());
                            }})
        .run();
}

} // namespace vigil::app
