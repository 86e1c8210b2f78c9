#pragma once

#include "tests/ai/rig.hpp"

#include <vigil/ai/load.hpp>

// A game with data of its own: large ids, facts about others, records, enumerations and lists.
namespace vigil::ai::testing {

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

inline const catalogue<valley>& valley_catalogue() {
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

inline const std::string valley_keys =
    R"({"prey": {"type": "entity", "value": 7}, "nobody": {"type": "entity"},
    "post": {"type": "vec3", "value": [1, 2, 2]}, "lost": {"type": "vec3"}, "feeling": {"type": "temper"},
    "odd": {"type": "list", "of": "number", "value": [3, 1, 7]}, "n": 0, "spot": [0, 0], "text": "",
    "route": {"type": "list", "of": "vec3", "value": [[1, 2, 3], {"x": 4, "y": 5, "z": 6}]},
    "done": {"type": "list", "of": "errand"}})";

inline std::string valley_file(const std::string& root) {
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

inline std::string valley_problems(const std::string& file) {
    return trial_load(file, {}, valley_catalogue()).problems.text();
}

} // namespace vigil::ai::testing
