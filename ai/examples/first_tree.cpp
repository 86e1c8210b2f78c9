#include <vigil/ai.hpp>

#include <iostream>

namespace ai = vigil::ai;

struct game {
    int hunger = 0;
};

int main() {
    ai::catalogue<game> known;
    known.fact("hunger", "Meals missed.", [](const game& world, ai::entity) { return world.hunger; });
    known.action("eat", "Has a meal.", [](ai::context<game>& agent) { agent.host().hunger = 0; });
    known.action("work", "Makes it hungry.", [](ai::context<game>& agent) { ++agent.host().hunger; });

    ai::population workers(ai::parse_tree(R"({"root": {"type": "selector", "children": [
        {"type": "conditional", "when": "hunger > 2", "child": {"type": "eat"}},
        {"type": "work"}]}})",
                                          known));
    workers.add(ai::entity{0});

    game world;
    for (int frame = 0; frame < 8; ++frame) {
        workers.tick(world, frame / 60.0);
        std::cout << world.hunger << '\n';
    }
}
