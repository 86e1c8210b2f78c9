#include "game/view/audio/synthesis.hpp"
#include "game/view/draw/bidi.hpp"
#include "game/view/draw/fonts.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>

using namespace vigil::view;

TEST_CASE("every cue can be heard, and starts and ends without a click") {
    for (std::size_t index = 0; index < cue_count; ++index) {
        CAPTURE(index);
        const auto samples = synthesise(static_cast<cue>(index));
        REQUIRE(samples.size() > sample_rate / 50);
        CHECK(*std::max_element(samples.begin(), samples.end()) > 1500);
        CHECK(std::abs(samples.front()) < 100);
        CHECK(std::abs(samples.back()) < 100);
    }
}

TEST_CASE("a font is found only for a character that one has") {
    const auto found = installed_font_with(U'Ж');
    REQUIRE(found);
    CHECK(std::filesystem::exists(found->path));
    CHECK_FALSE(installed_font_with(char32_t{0x10fffe}));
}

TEST_CASE("Hebrew and Arabic are set from the right, and Arabic is joined") {
    CHECK(visual_order("north 回廊") == "north 回廊");
    CHECK(visual_order("by \u05d3\u05df 12") == "by 12 \u05df\u05d3");
    // Seen, lam and alef, meem: the middle two become one.
    CHECK(visual_order("\u0633\u0644\u0627\u0645") == "\ufee1\ufefc\ufeb3");
}
