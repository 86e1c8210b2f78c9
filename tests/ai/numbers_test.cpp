#include "tests/ai/valley.hpp"

#include <cmath>

namespace vigil::ai::testing {
namespace {

TEST_CASE("no infinity or NaN gets from an expression into a key or a leaf") {
    settler one(R"x({"type": "sequence", "children": [
        {"type": "set", "key": "n", "value": "distance(lost, post)"},
        {"type": "set", "key": "spot", "value": "[1 / 0, 1]"},
        {"type": "set", "key": "post", "value": "post * 1e300 * (0 / 0)"},
        {"type": "set", "key": "odd", "value": "[0 / 0, -1 / 0]"},
        {"type": "note_number", "number": "1e300"},
        {"type": "note_number", "number": "pow(-1, 0.5)"}]})x");
    one.tick();
    CHECK(one.agents.get(one.self, "n") == value(1e18));
    CHECK(one.says("is_set(spot) || is_set(post)") == "false");
    CHECK(one.agents.get(one.self, "odd") == value(list{{0.0, -1e18}}));
    CHECK(one.host.numbers == std::vector<double>{1e18F, 0});
}

TEST_CASE("a float is worth the decimal that it was written as") {
    settler one;
    CHECK(one.says("reach == 0.6 && reach <= 0.6 && reach >= 0.6 && !(reach > 0.6) && reach * 10 == 6") ==
          "true");
    for (int thousandths = -200'000; thousandths < 200'000; thousandths += 37) {
        const double written = thousandths / 1000.0;
        const auto held = static_cast<float>(written);
        REQUIRE(detail::widen(held) == written);
        const float next = std::nextafter(held, HUGE_VALF);
        REQUIRE(detail::widen(next) > written);
        REQUIRE(static_cast<float>(detail::widen(next)) == next);
    }
}

TEST_CASE("expressions round, and wrap as a clock does") {
    settler one;
    CHECK(one.says("[50 % 24, (n - 1) % 24, 7.5 % 2, 1 + 7 % 4 * 2]") == "[2, 23, 1.5, 7]");
    CHECK(one.says("[floor(n - 0.5), ceil(1.2), round(2.5), sqrt(9)]") == "[-1, 2, 3, 3]");
}

} // namespace
} // namespace vigil::ai::testing
