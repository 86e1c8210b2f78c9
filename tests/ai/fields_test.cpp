#include <vigil/fields.hpp>

#include <doctest/doctest.h>

#include <optional>
#include <string>
#include <vector>

namespace {

struct cargo_hold {
    int crates[3] = {1, 2, 3};
    std::optional<float> weight;
    std::vector<std::string> owners;
};

struct nine_numbers {
    int a, b, c, d, e, f, g, h, i;
};

struct berth {
    explicit berth(int given) : number(given) {}
    int number;
};

struct moored_ship {
    int crew = 4;
    berth at;
    cargo_hold hold;
};

} // namespace

TEST_CASE("fields: a struct's fields are counted, named and visited in order") {
    CHECK(vigil::field_count<cargo_hold> == 3);
    CHECK(vigil::field_count<moored_ship> == 3);
    CHECK(vigil::field_name<nine_numbers, 8>() == "i");
    CHECK(vigil::field_name<cargo_hold, 0>() == "crates");
    CHECK(vigil::field_name<cargo_hold, 2>() == "owners");
    CHECK(vigil::field_name<moored_ship, 0>() == "crew");
    CHECK(vigil::field_name<moored_ship, 1>() == "at");

    moored_ship ship{.at = berth(7)};
    std::vector<std::size_t> sizes;
    vigil::for_each_field(ship, [&](const auto& field) { sizes.push_back(sizeof field); });
    CHECK(sizes == std::vector{sizeof(int), sizeof(berth), sizeof(cargo_hold)});
}
