#include "tests/window/game_window.hpp"

#include "tests/support/program.hpp"

#include <vigil/json/parse.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <thread>

#include <X11/Xlib.h>

namespace vigil::tests {
namespace {

/// Only a failing test waits this long, so it can allow for a very busy machine.
constexpr std::chrono::seconds patience{90};

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(15));
    }
    return true;
}

/// What follows the last `label` on a finished line.
std::string after_last(const std::string& log, std::string_view label) {
    const auto start = log.rfind(label, log.rfind('\n'));
    return start == std::string::npos
               ? ""
               : log.substr(start + label.size(), log.find('\n', start) - start - label.size());
}

std::string word(float number) {
    return std::to_string(std::lround(number));
}

std::string word(mouse_button button) {
    return std::to_string(static_cast<int>(button));
}

} // namespace

game_window::game_window(const std::vector<std::string>& arguments, vec2 screen_size,
                         const std::string& sound_driver) {
    const auto number_file = folder() / "display";
    server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                             "-screen", "0",
                                             word(screen_size.x) + "x" + word(screen_size.y) + "x24"},
                    number_file, folder() / "server.log");
    if (!eventually([&] { return server_->status() || read_text(number_file).ends_with('\n'); }) ||
        server_->status()) {
        throw std::runtime_error("Xvfb did not start: " + read_text(folder() / "server.log"));
    }
    display_ = "DISPLAY=:" + std::to_string(std::stoi(read_text(number_file)));

    std::vector<std::string> command{"env",
                                     "--chdir",
                                     folder(),
                                     display_,
                                     "SDL_AUDIODRIVER=" + sound_driver,
                                     "XDG_DATA_HOME=" + folder().string(),
                                     vigil_program(),
                                     "--log-level",
                                     "trace"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    game_.emplace(command, folder() / "output", folder() / "game.log");
    wait_until([&] { return !after_last(log(), "window ready: ").empty(); }, "the first frame");
    window_id_ = after_last(log(), "window ready: ");
    // There is no window manager to do this.
    xdotool({"windowfocus", "--sync", window_id_});
}

void game_window::use_layout(const std::string& layout) const {
    const auto result = run_program({"env", display_, "setxkbmap", layout});
    if (result.status != 0) {
        throw std::runtime_error(result.err);
    }
}

std::string game_window::xdotool(const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{"env", display_, "xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const program_result result = run_program(command);
    if (result.status != 0) {
        throw std::runtime_error("xdotool failed: " + result.err + log());
    }
    return result.out;
}

long game_window::releases_handled() const {
    const std::string count = after_last(log(), "releases handled: ");
    return count.empty() ? 0 : std::stol(count);
}

void game_window::send(const std::vector<std::string>& arguments, long releases) {
    const long wanted = releases_handled() + releases;
    xdotool(arguments);
    wait_until([&] { return releases_handled() >= wanted || game_->status(); },
               "the game to take " + arguments.back());
}

void game_window::key(const std::string& keys) {
    send({"key", keys}, std::count(keys.begin(), keys.end(), '+') + 1);
}

void game_window::key_down(const std::string& key) {
    xdotool({"keydown", key});
}

void game_window::key_up(const std::string& key) {
    send({"keyup", key}, 1);
}

void game_window::type(const std::string& text) {
    for (const char letter : text) {
        send({"type", "--", std::string(1, letter)}, 1);
    }
}

void game_window::move_mouse(vec2 pixel) {
    xdotool({"mousemove", "--window", window_id_, word(pixel.x), word(pixel.y)});
}

void game_window::click(vec2 pixel, mouse_button button) {
    move_mouse(pixel);
    send({"click", word(button)}, 1);
}

void game_window::drag(vec2 from, vec2 to, mouse_button button) {
    move_mouse(from);
    xdotool({"mousedown", word(button)});
    move_mouse(lerp(from, to, 0.5F));
    move_mouse(to);
    send({"mouseup", word(button)}, 1);
}

vec2 game_window::pixel_in(std::string_view widget, vec2 share) {
    std::optional<vec2> found;
    wait_until(
        [&] {
            const std::string line = after_last(log(), "widgets: ");
            const json::value all = line.starts_with('[') ? json::parse_or_throw(line) : json::value();
            bool is_exact = false;
            for (const json::value& each : all.items()) {
                const std::string& name = each.items()[0].string();
                const auto along = [&](std::size_t axis, float part) {
                    return static_cast<float>(each.items()[1].items()[axis].number() * (1 - part) +
                                              each.items()[2].items()[axis].number() * part);
                };
                if (name == widget || (!is_exact && name.starts_with(widget))) {
                    found = vec2{along(0, share.x), along(1, share.y)};
                    is_exact = name == widget;
                }
            }
            return found.has_value();
        },
        fmt::format("the widget \"{}\"", widget));
    return *found;
}

void game_window::click(std::string_view widget, mouse_button button) {
    click(pixel_in(widget), button);
}

void game_window::drag(std::string_view widget, std::string_view onto, float share) {
    drag(pixel_in(widget), pixel_in(onto, {0.5F, share}));
}

void game_window::enter(const std::string& text) {
    const auto shifted = std::ranges::count_if(text, [](char letter) {
        return (letter >= 'A' && letter <= 'Z') ||
               std::string_view("~!@#$%^&*()_+{}|:\"<>?").find(letter) != std::string_view::npos;
    });
    // SFML takes a key that is pressed within 2 ms of its release for one that is held, and drops the
    // release. xdotool leaves a quarter of this delay between the two.
    send({"type", "--delay", "16", "--", text}, std::ssize(text) + shifted);
    send({"key", "Return"}, 1);
}

std::string game_window::log() const {
    return read_text(folder() / "game.log");
}

void game_window::wait_until(const std::function<bool()>& condition, std::string_view what) {
    bool met = false;
    eventually([&] {
        const bool ended = game_->status().has_value();
        met = condition();
        return met || ended;
    });
    if (!met) {
        const std::string all = log();
        throw std::runtime_error(fmt::format(
            "{} while waiting for {}. The log ends:\n{}", game_->status() ? "the game ended" : "time ran out",
            what, all.substr(all.size() - std::min<std::size_t>(all.size(), 3000))));
    }
}

std::string game_window::wait_for_log(std::string_view text) {
    std::string line;
    wait_until(
        [&] {
            const std::string all = log();
            const auto found = all.find(text, log_read_);
            const auto end = all.find('\n', found);
            if (end == std::string::npos) {
                return false;
            }
            const auto start = all.rfind('\n', found) + 1;
            line = all.substr(start, end - start);
            log_read_ = end + 1;
            return true;
        },
        fmt::format("\"{}\" in the log", text));
    return line;
}

vec2 game_window::pixel_of(vec2 tile) {
    vec2 origin;
    float size = 0;
    wait_until(
        [&] {
            return std::sscanf(after_last(log(), "camera: ").c_str(), "origin %f %f, tile %f", &origin.x,
                               &origin.y, &size) == 3;
        },
        "the camera to rest");
    return origin + tile * size;
}

std::filesystem::path game_window::screenshot() {
    key("F12");
    constexpr std::string_view label = "Screenshot saved to ";
    return folder() / after_last(wait_for_log(label) + '\n', label);
}

void game_window::request_close() {
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> server(
        XOpenDisplay(display_.substr(display_.find(':')).c_str()), XCloseDisplay);
    XEvent event{};
    event.xclient = {.type = ClientMessage,
                     .window = std::stoul(window_id_),
                     .message_type = XInternAtom(server.get(), "WM_PROTOCOLS", False),
                     .format = 32};
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(server.get(), "WM_DELETE_WINDOW", False));
    XSendEvent(server.get(), event.xclient.window, False, NoEventMask, &event);
}

int game_window::wait_for_exit() {
    wait_until([&] { return game_->status().has_value(); }, "the game to end");
    return *game_->status();
}

} // namespace vigil::tests
