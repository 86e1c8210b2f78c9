#pragma once

#include <vigil/ui/detail/arrangement.hpp>
#include <vigil/ui/theme.hpp>

namespace vigil::ui {

/// A small picture of a tree that does not fit its panel, with the part in view framed. For an outline it is
/// as narrow as a scroll bar.
class overview_map {
public:
    /// `area` is the panel's pixels, and `seen` the part of the arrangement that they show.
    overview_map(const arrangement& placed, tree_style style, const box& area, const box& seen);

    bool contains(vec2 pixel) const { return needed_ && place_.grown(px(3)).contains(pixel); }
    /// The corner of the view that has this pixel of the map in its middle.
    vec2 origin_for(vec2 pixel) const;
    void draw(std::span<const shown_node> nodes) const;

private:
    box pixels_of(const box& part) const;

    const arrangement& placed_;
    box seen_;
    box place_;
    bool is_bar_;
    bool needed_;
};

} // namespace vigil::ui
