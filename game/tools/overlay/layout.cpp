#include "game/tools/overlay/layout.hpp"

#include "game/tools/gui/widgets.hpp"

#include <vigil/ui/timeline.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::tools {

panel_layout lay_out_panels(vec2 window_size, panel_width width, int layer_rows, std::size_t npcs) {
    const bool wide = width != panel_width::outline;
    const float scale = panel_scale(window_size);
    const float agent_width = wide ? window_size.x * (width == panel_width::editor ? 0.7F : 0.62F)
                                   : std::clamp(400 * scale, window_size.x * 0.3F, window_size.x * 0.45F);
    const float split = std::round(window_size.x - agent_width);
    const float top = std::round((8 + 24 * static_cast<float>(layer_rows)) * scale);
    const float most_lanes =
        std::floor(std::max(window_size.y / scale - 460, 130.0F) / 60) - (wide ? 2.0F : 0.0F);
    const float lanes = std::max(std::min(static_cast<float>(npcs), most_lanes), 1.0F);
    const float bottom = std::round(window_size.y - 80 * scale - lanes * std::round(lane_height * scale));
    return {.layers = {{0, 0}, {split, top}},
            .agent = {{split, 0}, {window_size.x, wide ? bottom : window_size.y}},
            .timeline = {{0, bottom}, {wide ? window_size.x : split, window_size.y}},
            .game = {{0, top}, {split, bottom}}};
}

} // namespace vigil::tools
