#include "game/view/frame.hpp"

#include "game/view/hud/markers.hpp"
#include "game/view/hud/prompts.hpp"

namespace vigil::view {

void draw_frame(sf::RenderTarget& target, painter& with, match_view& world_view, const scene& shown,
                const camera& view, const hud_options& options, const std::function<void()>& overlay) {
    const bool playing = shown.world.result == world::outcome::playing;
    world_view.draw(target, with, shown, view);
    if (options.hidden) {
        return;
    }
    if (playing && !options.compact) {
        draw_senses(with.shapes, shown, view.window_size());
    }
    with.labels.reset(options.area);
    reserve_hud(with, shown, options);
    // The game's own signs have the first choice of places, and the overlay's lines pass under them.
    with.shapes.paint_over(
        [&] {
            draw_markers(with, shown, view, world_view.on_screen());
            if (playing && options.driver.empty()) {
                draw_prompts(with, shown, view, *options.bound,
                             world_view.was_just_blocked(shown)
                                 ? "Blocked! Strike as he winds up, or from the side"
                                 : options.lack);
            }
            if (playing) {
                draw_pointers(with, shown, view, options.area);
            }
        },
        [&] {
            with.shapes.use_world(view);
            overlay();
        });
    draw_hud(with, shown, options);
}

} // namespace vigil::view
