#include <vigil/ai/tree_layout.hpp>

#include <doctest/doctest.h>

#include <random>

using namespace vigil;
using namespace vigil::ai;

namespace {

bool overlap(const layout_box& a, const layout_box& b) {
    return a.corner.x < b.corner.x + b.size.x && b.corner.x < a.corner.x + a.size.x &&
           a.corner.y < b.corner.y + b.size.y && b.corner.y < a.corner.y + a.size.y;
}

} // namespace

TEST_CASE("a parent is centred on its children, which keep their order") {
    const std::vector<layout_node> nodes{{0, {40, 20}}, {0, {60, 20}}, {0, {30, 20}}};
    const auto layout = lay_out_tree(nodes, {.sibling_gap = 10, .level_gap = 30});
    CHECK(layout.boxes[0].corner == vec2{0, 15});
    CHECK(layout.boxes[1].corner == vec2{70, 0});
    CHECK(layout.boxes[2].corner == vec2{70, 30});
    CHECK(layout.size == vec2{130, 50});
}

TEST_CASE("no two nodes of a random tree overlap") {
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        std::vector<layout_node> nodes;
        for (std::size_t index = 0; index < 80; ++index) {
            const vec2 size{static_cast<float>(20 + random() % 150), static_cast<float>(10 + random() % 60)};
            nodes.push_back({index == 0 ? 0 : random() % index, size});
        }
        const auto boxes = lay_out_tree(nodes).boxes;
        int faults = 0;
        for (std::size_t a = 0; a < boxes.size(); ++a) {
            faults += boxes[a].corner.x < -0.01F || boxes[a].corner.y < -0.01F ? 1 : 0;
            for (std::size_t b = 0; b < a; ++b) {
                faults += overlap(boxes[a], boxes[b]) ? 1 : 0;
            }
        }
        CHECK(faults == 0);
    }
}
