#include "tests/ai/rig.hpp"

namespace vigil::ai::testing {
namespace {

struct calculator : rig {
    json::diagnostics problems;

    calculator()
        : rig(R"({"blackboard": {"three": 3, "yes": true, "mood": "calm", "home": [3, 4],
            "nowhere": {"type": "point"}, "nobody": {"type": "entity"}, "boss": {"type": "entity", "value": 7}},
            "root": {"type": "idle"}})") {}

    std::optional<formula> compile(std::string_view text) {
        problems = {};
        return formula::compile(agents.tree(), text, {}, {"test"}, problems);
    }
    std::string operator()(std::string_view text) {
        const std::optional<formula> compiled = compile(text);
        return compiled ? to_string(agents.evaluate(*compiled, ids[0], host)) : problems.text();
    }
};

TEST_CASE("operators have C's precedence, and a boolean counts as 0 or 1") {
    calculator of;
    CHECK(of("1 + three * 2") == "7");
    CHECK(of("(1 + three) * 2") == "8");
    CHECK(of("10 - three - 2") == "5");
    CHECK(of("12 / three / 2") == "2");
    CHECK(of("-three * -2") == "6");
    CHECK(of("yes + yes * 2") == "3");
    CHECK(of("(three > 2) * .5") == "0.5");
    CHECK(of("yes || yes && !yes") == "true");
    CHECK(of("!yes == three < 2") == "true");
    CHECK(of("three <= 3 && three >= 3 && three != 4") == "true");
}

TEST_CASE("the functions give what their formulas do") {
    calculator of;
    CHECK(of("min(three, 2) + max(1, three, 2)") == "5");
    CHECK(of("abs(1 - three) + pow(three, 2)") == "11");
    CHECK(of("clamp(three, 4, 6) + clamp(three, 0, 2)") == "6");
    CHECK(of("ramp(three, 2, 6)") == "0.25");
    CHECK(of("ramp(three, 6, 2)") == "0.75");
    CHECK(of("ramp(three, 4, 6) + ramp(three, 0, 1)") == "1");
    CHECK(of("ramp(three, 3, 3)") == "1");
    CHECK(of("logistic(three, 3, 9)") == "0.5");
    CHECK(of("abs(logistic(three, 2, 2) - 0.880797) < 1e-6") == "true");
}

TEST_CASE("strings, points and entities can be compared, and the last two can be unset") {
    calculator of;
    CHECK(of(R"(mood == 'calm' && mood != "Calm")") == "true");
    CHECK(of("home.x + home.y") == "7");
    CHECK(of("(home - [1, three]) * 2") == "[4, 2]");
    CHECK(of("distance(home, [0, 0]) + distance") == "15");
    CHECK(of("is_set(home) && is_set(boss) && !is_set(nowhere) && !is_set(nobody)") == "true");
    CHECK(of("nobody == none && boss != nobody") == "true");
    CHECK(of("home + nowhere") == "unset");
    CHECK(of("distance(home, nowhere) > 1e300") == "true");
    CHECK(of("distance(home, nowhere)") == "infinite");
}

TEST_CASE("every way to a comparison agrees, at the limit and for a value that is no number") {
    catalogue<notebook> known;
    known.fact("wide", "", [](const notebook& host, entity) { return host.distance; })
        .fact("narrow", "", [](const notebook& host, entity) { return static_cast<float>(host.distance); });
    const auto verdicts = [&](const std::string& left, const std::string& right, double distance) {
        std::string found;
        for (const char* sign : {" < ", " <= ", " > ", " >= "}) {
            rig run(tree_builder(node("condition").with("when", std::string(left).append(sign).append(right)))
                        .key("held", distance == distance ? distance : 0.0)
                        .key("two", 2.0)
                        .compile(known));
            run.set("held", run.host.distance = distance);
            run.tick();
            found += run.result() == status::success ? 'T' : 'F';
        }
        return found;
    };
    for (const char* left : {"wide", "narrow", "held", "wide + 0"}) {
        for (const char* right : {"2", "two"}) {
            CAPTURE(std::string(left) + " and " + right);
            CHECK(verdicts(left, right, 1.5) == "TTFF");
            CHECK(verdicts(left, right, 2) == "FTFT");
            CHECK(verdicts(left, right, 2.5) == "FFTT");
            // A key holds 0 in its place.
            CHECK(verdicts(left, right, std::nan("")) ==
                  (std::string_view(left) == "held" ? "TTFF" : "FFFF"));
        }
    }
    // The float nearest to 0.1 is a little above it, but 0.1 is what was meant.
    CHECK(verdicts("narrow", "0.1", 0.1) == "FTFT");
}

TEST_CASE("a wrong expression is refused with its cause and a fix") {
    calculator of;
    CHECK_MENTIONS(of("thre > 2"), R"(unknown key "thre"; did you mean "three"?)");
    CHECK_MENTIONS(of("three = 2"), R"(did you mean "=="?)");
    CHECK_MENTIONS(of("yes and yes"), R"(did you mean "&&"?)");
    CHECK_MENTIONS(of("not yes"), R"(did you mean "!"?)");
    CHECK_MENTIONS(of("1 < three <= 2"), "comparisons cannot be chained");
    CHECK(of("1 < three && three <= 2") == "false");
    CHECK_MENTIONS(of("clmap(1, 2, 3)"), R"(did you mean "clamp"?)");
    CHECK_MENTIONS(of("pow(2)"), "pow takes 2 arguments, not 1");
    CHECK_MENTIONS(of("three && yes"), "expected a boolean");
    CHECK_MENTIONS(of("!home"), "use is_set");
    CHECK_MENTIONS(of("mood < 2"), R"("mood" is a string)");
    CHECK_MENTIONS(of("(three"), "found its end");
    CHECK_MENTIONS(of("'calm"), "a closing quote");
    CHECK_MENTIONS(of(""), "expected a value");
}

TEST_CASE("an expression may be nested 64 deep and have 1,000 parts") {
    calculator of;
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '(') + "three" + std::string(depth, ')');
    };
    CHECK(of(nested(max_expression_depth)) == "3");
    CHECK_MENTIONS(of(nested(max_expression_depth + 1)), "limit of 64");
    std::string sum = "three";
    for (int term = 1; term < 500; ++term) {
        sum += "+three";
    }
    CHECK(of(sum + " ") == "1500");
    CHECK_MENTIONS(of(sum + "+three"), "limit of 1000");
}

TEST_CASE("the right side of && and || is read only when it matters") {
    int reads = 0;
    catalogue<notebook> known;
    known.fact("costly", "", [&](const notebook&, entity) { return ++reads > 0; });
    rig run(tree_builder(node("condition").with("when", "open && costly || !open || costly"))
                .key("open", false)
                .compile(known),
            10);
    run.set("open", true);
    run.tick();
    CHECK(reads == 1);
}

} // namespace
} // namespace vigil::ai::testing
