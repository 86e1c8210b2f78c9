// The code of the guide to the library, in one program.
#include <vigil/ai.hpp>
#include <vigil/json/write.hpp>

#include <iostream>

namespace ai = vigil::ai;
namespace json = vigil::json;

namespace {

struct miner {
    bool is_digging = false;
    bool has_lamp = false;
};

struct mine {
    std::vector<miner> miners{2};
    double depth = 12;
};

using context = ai::context<mine>;

miner& body_of(const context& agent) {
    return agent.host().miners[agent.self().id];
}

struct dig {
    ai::input<double> strokes;
    ai::output<double> into;

    struct state {
        int done = 0;
    };

    void declare(ai::parameters& list) {
        list.add("strokes", strokes, "How many ticks it takes.", 10);
        list.add("into", into, "The key that counts what it finds.", ai::may_be_left_out);
    }
    static void enter(context& agent, state&) { body_of(agent).is_digging = true; }
    static void abort(context& agent, state&) { body_of(agent).is_digging = false; }
    ai::status tick(context& agent, state& own) const {
        if (++own.done < agent.get(strokes)) {
            agent.explain("nothing but rock so far");
            return ai::status::running;
        }
        agent.set(into, agent.get(into) + agent.random(1, 5));
        body_of(agent).is_digging = false;
        return ai::status::success;
    }
};

struct by_lamplight {
    static void enter(context& agent) { body_of(agent).has_lamp = true; }
    static void abort(context& agent) { body_of(agent).has_lamp = false; }
    static ai::status after(context& agent, ai::status child) {
        body_of(agent).has_lamp = child == ai::status::running;
        return child;
    }
};

struct every_child {
    struct state {
        std::size_t current = 0;
    };

    static ai::step next(context&, state& own, const ai::turn& last) {
        if (last.child && last.result == ai::status::running) {
            return ai::step::end(ai::status::running);
        }
        own.current += last.child ? 1 : 0;
        return own.current < last.children ? ai::step::tick(own.current) : ai::step::end(ai::status::success);
    }
};

ai::catalogue<mine> mining() {
    ai::catalogue<mine> known;
    known.action<dig>("dig", "Digs for gold.")
        .condition("has_lamp", "Its lamp is lit.", [](context& agent) { return body_of(agent).has_lamp; })
        .decorator<by_lamplight>("by_lamplight", "Keeps a lamp lit while its child runs.")
        .composite<every_child>("every_child", "Runs each child in turn, whatever its result.")
        .fact("depth", "Of the shaft.", [](const mine& world, ai::entity) { return world.depth; })
        .on_log([](mine&, ai::entity, std::string_view message) { std::cout << message << '\n'; });
    return known;
}

ai::tree built_in_code(const ai::catalogue<mine>& known) {
    const ai::node shift = ai::node("every_child")
                               .children({ai::node("conditional")
                                              .with("when", "depth < 20")
                                              .child(ai::node("dig").with("into", "gold")),
                                          ai::node("log").with("message", "The shift is over.")});
    ai::tree built = ai::tree_builder(shift).key("gold", 0.0).compile(known);
    std::cout << json::to_tidy(built.to_json());
    return built;
}

int run() {
    const ai::catalogue<mine> known = mining();
    json::diagnostics problems;
    const std::optional<ai::tree> loaded = ai::load_tree("miner.json", known, json::disk(), problems);
    for (const json::diagnostic& problem : problems.all()) {
        std::cerr << to_string(problem) << '\n';
    }
    if (!loaded) {
        return 2;
    }

    mine world;
    ai::population crew(*loaded, /*seed*/ 7);
    const ai::agent_id first = crew.add(ai::entity{0}, /*group*/ 0);
    const ai::agent_id second = crew.add(ai::entity{1}, /*group*/ 0);
    crew.set(first, "gold", 10.0);
    crew.tick(world, 0.0);
    crew.signal(first, "cave_in");
    crew.tick(world, 0.1, first);

    ai::journal journal;
    crew.observe(&journal);
    crew.tick(world, 0.2);
    std::cout << journal.why(crew, first, *crew.tree().find_node("Shaft")) << '\n';
    crew.observe(nullptr);

    const std::string saved = crew.save();
    ai::population restored = ai::population::restore(*loaded, saved);
    if (restored.hash() != crew.hash()) {
        return 1;
    }

    crew.reload(built_in_code(known), world);
    for (int frame = 3; frame < 13; ++frame) {
        crew.tick(world, frame / 10.0);
    }
    return std::get<double>(crew.get(second, "gold")) > 0 ? 0 : 1;
}

} // namespace

int main() {
    try {
        return run();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
