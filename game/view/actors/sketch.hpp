#pragma once

#include "game/level/angles.hpp"
#include "game/view/actors/figures.hpp"
#include "game/view/draw/variation.hpp"

namespace vigil::view {

/// Paints in a figure's own frame, where x is ahead and y is to its right.
class sketch {
public:
    sketch(canvas& onto, const figure& shown) : onto_(onto), shown_(shown), ahead_(shown.facing) {
        const float speed = length(shown.velocity);
        // Blending two fixed cadences needs no memory of the last frame, so a rewound figure looks the same.
        const float hurry = ramp(speed, 2.2F, 3.4F);
        stride_ = (std::sin(shown.seconds * 9) * (1 - hurry) + std::sin(shown.seconds * 16) * hurry) *
                  ramp(speed, 0.1F, 1.4F) * (0.8F + 0.3F * hurry);
        travel_ = normalized({dot(shown.velocity, ahead_), cross(ahead_, shown.velocity)});
        ahead_ = turned(ahead_, stride_ * 0.09F - shown.swing * 0.5F);
        scale_ = (shown.crouched ? 1.06F : 1.22F) * shown.scale;
    }

    const figure& shown() const { return shown_; }
    /// From -1 to 1 with the walk cycle.
    float stride() const { return stride_; }
    vec2 travel() const { return travel_; }
    /// Undoes the sway of the shoulders, since the head keeps looking where the figure faces.
    void steady() { ahead_ = shown_.facing; }

    void spot(vec2 at, vec2 radii, colour paint, float tilt = 0) const {
        onto_.ellipse(place(at), radii * scale_, turned(ahead_, tilt), lit(paint));
    }
    void lump(vec2 at, vec2 radii, colour paint, float tilt = 0) const {
        spot(at, radii + vec2{outline_width, outline_width}, palette::ink, tilt);
        spot(at, radii, paint, tilt);
    }
    /// A dome, lit from the top left of the screen whichever way the figure faces.
    void dome(vec2 at, float radius, colour paint) const {
        lump(at, {radius, radius}, shaded(paint, 0.76F));
        onto_.disc(place(at) - vec2{0.13F, 0.16F} * radius, radius * 0.8F * scale_, lit(paint));
        onto_.disc(place(at) - vec2{0.36F, 0.42F} * radius, radius * 0.26F * scale_,
                   lit(mix(paint, palette::white, 0.45F)));
    }
    void stroke(vec2 from, vec2 to, float width, colour paint) const {
        onto_.capsule(place(from), place(to), width * scale_, lit(paint));
    }
    void limb(vec2 from, vec2 to, float width, colour paint) const {
        stroke(from, to, width + 2 * outline_width, palette::ink);
        stroke(from, to, width, paint);
    }
    /// A limb with square ends.
    void slab(vec2 from, vec2 to, float width, colour paint) const {
        const vec2 rim = normalized(to - from) * outline_width;
        onto_.line(place(from - rim), place(to + rim), (width + 2 * outline_width) * scale_,
                   lit(palette::ink));
        onto_.line(place(from), place(to), width * scale_, lit(paint));
    }
    void glow(vec2 at, float radius, colour paint) const { onto_.glow(place(at), radius * scale_, paint); }
    void wedge(vec2 tip, vec2 left, vec2 right, colour paint) const {
        onto_.polygon({place(tip), place(left), place(right)}, lit(paint));
    }

    static vec2 turned(vec2 direction, float radians) {
        return radians == 0 ? direction : turned_by(direction, direction_of(radians));
    }

private:
    static constexpr float outline_width = 0.032F;

    vec2 place(vec2 local) const { return shown_.at + turned_by(local, ahead_) * scale_; }

    colour lit(colour paint) const {
        const float gloom = (shown_.shadowed ? 0.22F : 0) + 0.3F * shown_.fall;
        if (paint != palette::ink) {
            paint = mix(mix(paint, palette::floor_shadow, gloom), palette::white, shown_.flash);
        }
        return faded(paint, shown_.opacity);
    }

    canvas& onto_;
    const figure& shown_;
    vec2 ahead_;
    vec2 travel_;
    float stride_ = 0;
    float scale_ = 1;
};

void draw_player(sketch& pen);
void draw_person(sketch& pen, const level::look_declaration& parts);
/// Dead, or asleep.
void draw_lying(sketch& pen, const level::look_declaration& parts);
/// An animal or a camera, alive or not.
void draw_creature(sketch& pen, level::build build);

} // namespace vigil::view
