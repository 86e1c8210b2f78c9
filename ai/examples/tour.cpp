// The code of the guide to the library, in one program.
#include <vigil/ai.hpp>
#include <vigil/json/write.hpp>

#include <iostream>
#include <thread>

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

struct abort_counter : ai::observer {
    int aborts = 0;

    ai::attention watches(ai::entity who) const override {
        return who.id == 0 ? ai::attention::events : ai::attention::none;
    }
    void aborted(const ai::node_event&, const ai::reason&) override { ++aborts; }
};

void expect(bool holds, const char* claim) {
    if (!holds) {
        throw std::runtime_error(std::string("it is not so that ") + claim);
    }
}

ai::tree load_miner(const ai::catalogue<mine>& known) {
    json::diagnostics problems;
    const std::optional<ai::tree> loaded = ai::load_tree("miner.json", known, json::disk(), problems);
    for (const json::diagnostic& problem : problems.all()) {
        std::cerr << to_string(problem) << '\n';
    }
    expect(loaded.has_value(), "miner.json loads");
    return *loaded;
}

void work_a_shift(const ai::tree& miner_tree, const ai::tree& edited) {
    mine world;
    ai::population crew(miner_tree, /*seed*/ 7);
    const ai::agent_id first = crew.add(ai::entity{0}, /*group*/ 0);
    const ai::agent_id second = crew.add(ai::entity{1}, /*group*/ 0);
    crew.set(first, "gold", 10.0);
    crew.tick(world, 0.0);

    abort_counter counter;
    crew.observe(&counter);
    crew.signal(first, "cave_in");
    const std::vector<ai::agent_id> near_the_camera{first};
    crew.tick(world, 0.1, near_the_camera);
    expect(counter.aborts == 3 && !world.miners[0].has_lamp, "the cave-in stops the work");

    ai::journal journal;
    crew.observe(&journal);
    crew.tick(world, 0.2);
    std::cout << journal.why(crew, first, *crew.tree().find_node("Shaft")) << '\n';
    crew.observe(nullptr);

    const std::string saved = crew.save();
    const ai::population restored = ai::population::restore(miner_tree, saved);
    expect(restored.hash() == crew.hash(), "the restored crew is the same");

    crew.reload(edited, world);
    for (int frame = 3; frame < 13; ++frame) {
        crew.tick(world, frame / 10.0);
    }
    expect(std::get<double>(crew.get(second, "gold")) > 0, "the second miner finds gold");
}

void share_the_shaft(const ai::tree& miner_tree) {
    mine world;
    const ai::shared_boards boards = ai::make_boards();
    ai::population locals(miner_tree, /*seed*/ 7, boards);
    ai::population visitors(miner_tree, /*seed*/ 7, boards);
    locals.add(ai::entity{0});
    visitors.add(ai::entity{1});
    std::thread worker([&] { visitors.tick(world, 0.0); });
    locals.tick(world, 0.0);
    worker.join();
    expect(world.miners[0].is_digging != world.miners[1].is_digging, "one of the two gets the shaft");
}

} // namespace

int main() {
    try {
        const ai::catalogue<mine> known = mining();
        const ai::tree miner_tree = load_miner(known);
        work_a_shift(miner_tree, built_in_code(known));
        share_the_shaft(miner_tree);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
