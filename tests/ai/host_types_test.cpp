#include "tests/ai/valley.hpp"

namespace vigil::ai::testing {
namespace {

TEST_CASE("a host's record can be made, compared, added, measured and taken apart") {
    settler one;
    CHECK(one.says("post + here * 2") == "vec3(1.2, 6, 6)");
    CHECK(one.says("here == vec3(0.1, 2, 2) && here == [0.1, 2, 2] && here.x == 0.1") == "true");
    CHECK(one.says("post - post == vec3(0, 0, 0) * -1") == "true");
    CHECK(one.says("distance(post, [0, 0, 0])") == "3");
    CHECK(one.says("lost == none && !is_set(lost + post) && distance(lost, post) > 1e300") == "true");
    CHECK_MENTIONS(one.says("vec3(1, 2)"), "vec3 takes 3 arguments, not 2");
    CHECK_MENTIONS(one.says("post + spot"), "expected a vec3");
    CHECK_MENTIONS(one.says("post.w"), R"(has no field "w")");
    CHECK_MENTIONS(valley_problems(valley_file(R"({"type": "note_place", "where": [1, 2]})")),
                   "root.where: expected vec3 [x, y, z], found a list of 2");
}

TEST_CASE("a leaf gets and gives records with entities, enumerations and strings inside") {
    settler one(R"x({"type": "pass_errand", "done": "done", "errand": "errand(owner, 'gold', line, 2.6)"})x");
    one.host.line = "fetch the long-awaited gold";
    one.tick();
    CHECK(one.host.last_errand.to.id == large_id + 1);
    CHECK(one.host.last_errand.wants == ore::gold);
    CHECK(one.host.last_errand.count == 3);
    one.host.line.clear();
    one.agents = population::restore(one.agents.tree(), one.agents.save());
    CHECK(one.says("done[0].label") == R"("fetch the long-awaited gold")");
    CHECK(one.says("done[0].to.health") == std::to_string((large_id + 1) % 100 + 1));
}

TEST_CASE("a type must be registered before it is used") {
    catalogue<valley> known;
    CHECK_THROWS_WITH(known.action<note_place>("note_place", "."),
                      doctest::Contains("place3 is used before"));
    CHECK_THROWS(known.enumeration<temper>("number", ".", {"calm"}));
    CHECK_THROWS(known.enumeration<temper>("temper", ".", {"calm", "calm"}));
}

TEST_CASE("types, facts and parameters can be given as data") {
    catalogue<valley> known;
    known.add_host_type(
        {"cell", ".", {{"row", value_type::number, precision::whole}, {"free", value_type::boolean}}});
    const data_type cells = *known.type_named("list of cell");
    CHECK(to_string(cells) == "list of cell");
    known.fact(fact_info{"cells", ".", cells},
               [](const valley&, entity, entity) { return list{{record{{2.2, true}}}}; });
    struct copier {
        argument from;
        argument to;
        data_type type;
        void declare(parameters& list) {
            list.add({"from", ".", parameter_kind::expression, type}, from);
            list.add({"to", ".", parameter_kind::key, type}, to);
        }
        void tick(context<valley>& agent) const { agent.set(to, agent.get(from)); }
    };
    known.action("copy", ".", copier{{}, {}, cells});
    population agents(parse_tree(R"({"blackboard": {"kept": {"type": "list", "of": "cell"}},
        "root": {"type": "copy", "from": "cells", "to": "kept"}})",
                                 known));
    valley host;
    const agent_id self = agents.add({0});
    agents.tick(host, 0);
    CHECK(to_string(agents.get(self, "kept"), cells) == "[cell(2, true)]");
}

} // namespace
} // namespace vigil::ai::testing
