#pragma once

#include "game/app/arguments/options.hpp"
#include "game/app/commands/play.hpp"

namespace vigil::app {

inline void add_display_options(CLI::App& command, window_options& options) {
    command.add_option("--screenshot", options.screenshot, "Save the first frame and exit")
        ->type_name("FILE.png")
        ->check([](const std::string& file) {
            return CLI::detail::to_lower(file).ends_with(".png")
                       ? ""
                       : "the picture is a PNG, so end its name with .png";
        });
    command.add_option("--size", options.size, "Of the window or the screenshot; 1280x720 on a usual screen")
        ->type_name("WxH");
    command.add_flag("--full-screen", options.full_screen, "Fill the screen (F11)");
}

inline void add_window_options(CLI::App& command, window_options& options) {
    command.add_option("--at", options.at, "Start this far into the match")
        ->type_name("SECONDS")
        ->check(game_seconds(1'000'000));
    command.add_option("--select", options.select, "Show this NPC's tree in the overlay")->type_name("NAME");
    add_display_options(command, options);
    command.add_flag("--mute", options.mute, "Start with the sound off (M)");
}

} // namespace vigil::app
