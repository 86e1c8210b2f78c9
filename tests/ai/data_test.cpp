// The game's own data: ids, facts about others, its types, and lists.
#include "tests/ai/rig.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <cmath>

namespace vigil::ai::testing {
namespace {

struct place3 {
    float x = 0;
    float y = 0;
    float z = 0;
    bool operator==(const place3&) const = default;
};
enum class temper : std::uint8_t { calm, angry };
enum class ore : std::uint16_t { iron = 26, gold = 79 };
struct errand {
    entity to;
    ore wants = ore::iron;
    std::string label;
    int count = 0;
};

constexpr std::uint64_t large_id = 0x9E3779B97F4A7C15;

struct valley {
    std::string line;
    temper mood = temper::calm;
    std::vector<std::pair<entity, entity>> questions;
    std::vector<place3> places;
    std::vector<double> numbers;
    errand last_errand;
};

struct note_place {
    input<place3> where;
    void declare(parameters& list) { list.add("where", where, "."); }
    void tick(context<valley>& agent) const { agent.host().places.push_back(agent.get(where)); }
};

struct note_number {
    input<float> number;
    void declare(parameters& list) { list.add("number", number, "."); }
    void tick(context<valley>& agent) const { agent.host().numbers.push_back(agent.get(number)); }
};

struct pass_errand {
    input<errand> given;
    output<list_of<errand>> done;
    void declare(parameters& list) {
        list.add("errand", given, ".");
        list.add("done", done, ".");
    }
    void tick(context<valley>& agent) const {
        agent.host().last_errand = agent.get(given);
        agent.append(done, agent.get(given));
    }
};

const catalogue<valley>& valley_catalogue() {
    static const catalogue<valley> known = [] {
        catalogue<valley> made;
        made.record("vec3", ".", field{"x", &place3::x}, field{"y", &place3::y}, field{"z", &place3::z})
            .enumeration<temper>("temper", ".", {"calm", "angry"})
            .enumeration("ore", ".", word{"iron", ore::iron}, word{"gold", ore::gold})
            .record("errand", ".", field{"to", &errand::to}, field{"wants", &errand::wants},
                    field{"label", &errand::label}, field{"count", &errand::count})
            .action<note_place>("note_place", ".")
            .action<note_number>("note_number", ".")
            .action<pass_errand>("pass_errand", ".")
            .fact("line", ".", [](const valley& host, entity) { return host.line; })
            .fact("role", ".", {"press", "flank"}, [](const valley&, entity) { return "press"; })
            .fact("mood", ".", [](const valley& host, entity) { return host.mood; })
            .fact("reach", ".", [](const valley&, entity) { return 0.6F; })
            .fact("raw_id", ".", [](const valley&, entity) { return large_id; })
            .fact("target", ".", [](const valley&, entity) { return entity{large_id}; })
            .fact("owner", ".", [](const valley&, entity) { return entity{large_id + 1}; })
            .fact("here", ".", [](const valley&, entity) { return place3{0.1F, 2, 2}; })
            .fact("rota", ".", [](const valley&, entity) { return std::vector<std::string>{"ann", "bo"}; })
            .fact_about("health", ".",
                        [](const valley&, entity asker, entity other) {
                            return static_cast<double>(other.id % 100 + asker.id);
                        })
            .fact_about("stats.speed", ".", [](const valley&, entity, entity) { return 4; })
            .fact_about("leader", ".",
                        [](const valley&, entity, entity other) { return entity{other.id + 1}; })
            .fact_about("position", ".", [](const valley&, entity, entity) { return place3{1, 2, 3}; });
        return made;
    }();
    return known;
}

const std::string valley_keys = R"({"prey": {"type": "entity", "value": 7}, "nobody": {"type": "entity"},
    "post": {"type": "vec3", "value": [1, 2, 2]}, "lost": {"type": "vec3"}, "feeling": {"type": "temper"},
    "odd": {"type": "list", "of": "number", "value": [3, 1, 7]}, "n": 0, "spot": [0, 0], "text": "",
    "route": {"type": "list", "of": "vec3", "value": [[1, 2, 3], {"x": 4, "y": 5, "z": 6}]},
    "done": {"type": "list", "of": "errand"}})";

std::string valley_file(const std::string& root) {
    return R"({"blackboard": )" + valley_keys + R"(, "root": )" + root + '}';
}

struct settler {
    valley host;
    population agents;
    agent_id self = agents.add({1});

    explicit settler(const std::string& root = R"({"type": "idle"})")
        : agents(parse_tree(valley_file(root), valley_catalogue())) {}

    status tick() { return agents.tick(host, 0, self); }
    /// Its value, after any problems.
    std::string says(std::string_view text) {
        json::diagnostics problems;
        const std::optional<formula> asked = formula::compile(agents.tree(), text, {}, {}, problems);
        return problems.text() + (asked ? to_string(agents.evaluate(*asked, self, host), asked->type()) : "");
    }
};

std::string valley_problems(const std::string& file) {
    return trial_load(file, {}, valley_catalogue()).problems.text();
}

TEST_CASE("large ids stay exact in facts, keys, files and saves") {
    settler one(R"({"type": "set", "key": "prey", "value": "owner"})");
    CHECK(one.says("target == owner") == "false");
    CHECK(one.says("target.leader == owner") == "true");
    one.tick();
    const population restored = population::restore(one.agents.tree(), one.agents.save());
    const value kept = restored.get(restored.agents().front(), "prey");
    CHECK(kept == value(entity{large_id + 1}));

    const std::string file = R"({"blackboard": {"e": {"type": "entity", "value": )";
    const tree reread = tree_of(file + json::to_compact(to_json(kept)) + R"(}}, "root": {"type": "idle"}})");
    CHECK(reread.keys().back().initial == kept);
    CHECK_MENTIONS(valley_problems(file + R"(11400714819323198485}}, "root": {"type": "idle"}})"),
                   "put it in quotes");

    const agent_id large = one.agents.add({large_id});
    CHECK(one.agents.entity_of(large).id == large_id);
    CHECK_THROWS_WITH(one.says("raw_id"), doctest::Contains("give ai::entity{id}"));
    CHECK_THROWS_WITH(settler(R"({"type": "condition", "when": "raw_id > 1"})").tick(),
                      doctest::Contains("2^53"));
}

TEST_CASE("a fact about another entity is told who asks, and is never asked about nobody") {
    settler one;
    CHECK(one.says("prey.health") == "8");
    CHECK(one.says("self.health") == "2");
    CHECK(one.says("prey.leader.leader.health + prey.stats.speed") == "14");
    CHECK(one.says("target.position.z") == "3");
    CHECK(one.says("nobody.health") == "0");
    CHECK(one.says("is_set(nobody.leader) || is_set(nobody.position)") == "false");
    CHECK_MENTIONS(one.says("prey.helth"), R"(did you mean "health"?)");
    CHECK_MENTIONS(one.says("pray.health"), R"(did you mean "prey"?)");
    CHECK_MENTIONS(one.says("n.health"), R"("n" is a number)");
}

TEST_CASE("a comparison that a fact's range settles is a warning") {
    catalogue<valley> known;
    known.fact("share", "From 0 to 1.", [](const valley&, entity) { return 1; });
    known.set_fact_range("share", 0, 1);
    CHECK_THROWS_AS(known.set_fact_range("shear", 0, 1), std::invalid_argument);
    const auto warnings = [&](const std::string& when) {
        json::memory_files files(
            json::file_texts{{"a.json", R"({"root": {"type": "condition", "when": ")" + when + "\"}}"}});
        json::diagnostics problems;
        CHECK(load_tree("a.json", known, files, problems));
        return problems.text();
    };
    for (const char* when :
         {"share > 1", "share >= 30", "share < 0", "-1 >= share", "1 < share", "share == 2"}) {
        CHECK_MENTIONS(warnings(when), "is always false");
    }
    for (const char* when : {"share < 30", "30 >= share", "share != 2", "share > -1"}) {
        CHECK_MENTIONS(warnings(when), "is always true");
    }
    for (const char* when :
         {"share >= 1", "share <= 0", "share >= 0", "0.5 > share", "share == 1", "share * 100 < 30"}) {
        CHECK(warnings(when).empty());
    }
}

TEST_CASE("a word that a fact never holds is a warning, and one that an enumeration lacks is an error") {
    settler one;
    CHECK(one.says("role == 'press'") == "true");
    CHECK(one.says("'pres' != role") == R"(warning: "role" is never "pres"; did you mean "press"?true)");
    CHECK_MENTIONS(one.says("contains(['flanc'], role)"), R"(did you mean "flank"?)");
    CHECK(one.says("mood == 'angri'") == R"(unknown temper "angri"; did you mean "angry"?)");
    CHECK(one.says("mood == feeling && mood != line") == "true");
    one.host.mood = temper::angry;
    CHECK(one.says("mood") == R"("angry")");
    CHECK_THROWS_AS(one.agents.set(one.self, "feeling", std::string("sad")), std::invalid_argument);
    CHECK_MENTIONS(valley_problems(valley_file(R"({"type": "set", "key": "feeling", "value": "line"})")),
                   "expected a temper");
    settler bare(R"({"type": "set", "key": "feeling", "value": "angry"})");
    bare.tick();
    CHECK(bare.says("feeling") == R"("angry")");
}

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

TEST_CASE("expressions count, search and index lists") {
    settler one;
    CHECK(one.says("count(odd) + count(route) + count(done) + count([1, 2])") == "7");
    CHECK(one.says("[odd[0], odd[2], odd[3], odd[-1]]") == "[3, 7, 0, 0]");
    CHECK(one.says("contains(odd, 7) && !contains(odd, 2) && contains(rota, 'bo')") == "true");
    CHECK(one.says("odd == [3, 1, 7] && odd != [] && contains(route, [4, 5, 6])") == "true");
    CHECK(one.says("route[1].z") == "6");
    CHECK_MENTIONS(one.says("count(n)"), "expected a list");
    CHECK_MENTIONS(one.says("contains(odd, 'a')"), "expected a number");
    CHECK_MENTIONS(valley_problems(R"({"blackboard": {"a": [3, 1, 7]}, "root": {"type": "idle"}})"),
                   R"("of": "number")");
    CHECK_MENTIONS(valley_problems(R"({"blackboard": {"a": {"type": "list", "of": "vec3", "value": [1]}},
                                       "root": {"type": "idle"}})"),
                   "blackboard.a.value[0]: expected vec3");
}

TEST_CASE("nodes add to a list, take from it and clear it") {
    settler one(R"({"type": "sequence", "children": [
        {"type": "list_add", "key": "odd", "value": "odd[0] + 6"},
        {"type": "list_add", "key": "odd", "value": 1, "unique": true},
        {"type": "list_remove", "key": "odd", "value": 3},
        {"type": "list_clear", "key": "route"}]})");
    CHECK(one.tick() == status::success);
    CHECK(one.says("odd") == "[1, 7, 9]");
    CHECK(one.says("route") == "[]");
    CHECK(one.tick() == status::failure);
    one.agents.set(one.self, "odd", list{std::vector<value>(max_list_items, 3.0)});
    CHECK(one.tick() == status::failure);
    CHECK_THROWS_AS(one.agents.set(one.self, "odd", list{{true}}), std::invalid_argument);
}

TEST_CASE("populations on the same boards share a list") {
    const tree behaviour = tree_of(R"({"shared": {"group": {"seen": {"type": "list", "of": "entity"}}},
        "root": {"type": "list_add", "key": "group.seen", "value": "self"}})");
    community all;
    notebook host;
    const agent_id first = all[all.add(behaviour)].add({5});
    all[all.add(behaviour)].add({6});
    for (int tick = 0; tick < 200; ++tick) {
        all.tick(host, tick);
    }
    const value seen = community(all)[0].get(first, "group.seen");
    REQUIRE(std::get<list>(seen).items.size() == 400);
    CHECK(std::get<list>(seen).items.back() == value(entity{6}));
}

TEST_CASE("strings that nothing holds are not kept or saved") {
    settler one(R"({"type": "selector", "children": [
        {"type": "conditional", "when": "line == 'message 5'", "child": {"type": "set", "key": "text", "value": "line"}},
        {"type": "idle"}]})");
    std::vector<std::size_t> sizes;
    for (int tick = 0; tick < 20'000; ++tick) {
        one.host.line = "message " + std::to_string(tick);
        one.tick();
        one.agents.abort(one.self, one.host);
        if (tick == 999 || tick == 19'999) {
            sizes.insert(sizes.end(), {one.agents.bytes(), one.agents.save().size()});
        }
    }
    CHECK(sizes[2] == sizes[0]);
    CHECK(sizes[3] < sizes[1] + 8);
    CHECK(one.says("text") == R"("message 5")");
    CHECK(one.says("route[0]") == "vec3(1, 2, 3)");
}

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

TEST_CASE("a key hides a fact of its name") {
    const trial_load tried(
        R"({"blackboard": {"target": {"type": "entity", "value": 3}}, "root": {"type": "idle"}})", {},
        valley_catalogue());
    CHECK(tried.problems.empty());
    CHECK(tried.loaded->keys()[*tried.loaded->find_key("target")].scope == scope::agent);
    CHECK_MENTIONS(valley_problems(R"({"blackboard": {"reach": 1}, "root": {"type": "idle"}})"),
                   "which this key hides");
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

constexpr std::string_view takes_a_number = R"({"blackboard": {"got": 0}, "root":
    {"type": "on_signal", "signal": "go", "into": "got", "restart": true, "child": {"type": "idle"}}})";

TEST_CASE("of two values that are signalled before one tick the later stays, whoever each was sent to") {
    for (int ways = 0; ways < 9; ++ways) {
        CAPTURE(ways);
        rig run(takes_a_number);
        for (const auto& [way, sent] : {std::pair(ways / 3, 1.0), std::pair(ways % 3, 2.0)}) {
            if (way == 0) {
                run.agents.signal(run.ids[0], "go", sent);
            } else if (way == 1) {
                run.agents.signal_group(0, "go", sent);
            } else {
                run.agents.signal_everyone("go", sent);
            }
        }
        run.tick();
        CHECK(run.get("got") == value(2.0));
    }
}

TEST_CASE("the host cannot put a number that is not finite into a key") {
    rig run(takes_a_number);
    run.set("got", std::numeric_limits<double>::quiet_NaN());
    CHECK(run.get("got") == value(0.0));
    run.agents.signal(run.ids[0], "go", std::numeric_limits<double>::infinity());
    CHECK(run.get("got") == value(1e18));
}

struct signalled_place {
    float x = 0;
};

TEST_CASE("a list of records can be signalled from a population that does not listen for it") {
    catalogue<notebook> known;
    known.record("place", "", field{"x", &signalled_place::x});
    community all;
    all.add(parse_tree(with_root(R"({"type": "idle"})"), known));
    all.add(parse_tree(R"({"blackboard": {"path": {"type": "list", "of": "place"}}, "root":
        {"type": "on_signal", "signal": "go", "into": "path", "child": {"type": "idle"}}})",
                       known));
    const agent_id listening = all[1].add({0});
    const list path{{record{{4.0}}}};
    all[0].signal_group(0, "go", path);
    notebook host;
    all.tick(host, 0);
    CHECK(all[1].get(listening, "path") == value(path));
}

TEST_CASE("a list has a point whatever the sign of its zeros") {
    rig run(R"j({"blackboard": {"down": [0, -1], "ways": {"type": "list", "of": "point", "value": [[0, 1]]}},
        "root": {"type": "condition", "when": "contains(ways, down * -1)"}})j");
    run.tick();
    CHECK(run.result() == status::success);
}

TEST_CASE("a for_each that is probed, and fails on its checks, leaves the running one its item") {
    rig run(R"({"blackboard": {"item": 0}, "root": {"type": "reactive_selector", "children": [
        {"type": "for_each", "in": "[5]", "as": "item",
         "child": {"type": "conditional", "when": "item > 9", "child": {"type": "B"}}},
        {"type": "for_each", "in": "[3, 1]", "as": "item", "child": {"type": "A"}}]}})");
    run.tick();
    CHECK(run.tick() == "A=R");
    CHECK(run.get("item") == value(3.0));
}

TEST_CASE("an agent that a leaf regroups and then moves arrives in its new group") {
    rig run(with_root(R"({"type": "A"})"));
    population other(run.agents.tree());
    agent_id arrival;
    run.host.on_tick = [&](context<notebook>& agent, char) {
        run.agents.set_group(agent.agent(), 5, run.host);
        arrival = run.agents.move_to(agent.agent(), other, run.host);
    };
    run.tick();
    CHECK(other.group_of(arrival) == 5);
}

} // namespace
} // namespace vigil::ai::testing
