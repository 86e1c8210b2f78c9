#include "game/view/draw/camera.hpp"
#include "game/view/draw/label_layout.hpp"

#include <doctest/doctest.h>

#include <limits>

using namespace vigil;
using namespace vigil::view;

namespace {

constexpr box whole_window{{}, {1280, 720}};
constexpr float at_once = std::numeric_limits<float>::infinity();

} // namespace

TEST_CASE("a larger window shows the same tiles, larger") {
    const camera small({1280, 720});
    const camera large({1920, 1080});
    CHECK(large.visible().size().x == doctest::Approx(small.visible().size().x));
    CHECK(large.pixels_per_tile() == doctest::Approx(1.5 * small.pixels_per_tile()));
}

TEST_CASE("zooming keeps what is under the cursor there") {
    camera view;
    view.jump_to({1000, 2000});
    const vec2 cursor{200, 650};
    const vec2 under = view.to_world(cursor);
    view.zoom_at(cursor, 1.7F);
    CHECK(distance(view.to_screen(under), cursor) < 1.5F);
}

TEST_CASE("the camera eases the same way at any frame rate") {
    camera slow;
    camera fast;
    for (int frame = 0; frame < 120; ++frame) {
        fast.follow({50, 40}, map_bounds(100, 100), whole_window, 1.F / 240);
        if (frame % 8 == 0) {
            slow.follow({50, 40}, map_bounds(100, 100), whole_window, 1.F / 30);
        }
    }
    CHECK(distance(slow.centre(), fast.centre()) < 0.01F);
    CHECK(distance(slow.centre(), {50, 40}) > 1);
}

TEST_CASE("the camera centres a small map in the area that panels leave, unless it is free") {
    camera view;
    const box area{{0, 36}, {860, 590}};
    view.follow({1, 1}, map_bounds(9, 5), area, at_once);
    CHECK(distance(view.to_screen({4, 2}), area.centre()) < 1);
    view.pan({100, 0});
    view.follow({1, 1}, map_bounds(9, 5), area, at_once);
    CHECK(distance(view.to_screen({4, 2}), area.centre() + vec2{100, 0}) < 1);
}

TEST_CASE("a map that only just fits across the window is shown whole") {
    camera view;
    view.follow({1, 1}, map_bounds(29, 40), whole_window, at_once);
    CHECK(view.visible().contains({-0.45F, 1}));
    CHECK(view.visible().contains({28.45F, 1}));
}

TEST_CASE("the largest map can be fitted into the window") {
    camera view;
    view.fit(map_bounds(2048, 2048), whole_window.grown(-20));
    CHECK(view.visible().contains({0, 0}));
    CHECK(view.visible().contains({2047, 2047}));
}

TEST_CASE("labels that want one place never overlap or leave the window") {
    label_layout labels;
    labels.reset(whole_window);
    std::vector<box> placed;
    for (int index = 0; index < 20; ++index) {
        if (const auto area = labels.place(box::around({1270, 300}, {120, 24}))) {
            CHECK(area->high.x <= 1280);
            for (const box& other : placed) {
                CHECK_FALSE(other.overlaps(*area));
            }
            placed.push_back(*area);
        }
    }
    CHECK(placed.size() >= 3);
    CHECK(placed.size() < 20);
}

TEST_CASE("a lasting label that had to give way does not jump back") {
    label_layout labels;
    const box wanted = box::around({600, 300}, {120, 24});
    labels.reset(whole_window);
    labels.reserve(wanted);
    const auto displaced = labels.place(wanted, 7);
    REQUIRE(displaced);
    CHECK_FALSE(displaced->overlaps(wanted));

    labels.reset(whole_window);
    CHECK(labels.place(wanted, 7).value().low == displaced->low);
    CHECK(labels.place(wanted, 8).value().low == wanted.low);
}
