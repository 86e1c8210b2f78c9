// One enemy, run by the tree in enemy.json and by a state machine. It fails if the two ever differ.
#include <vigil/ai.hpp>

#include <array>
#include <iostream>

namespace ai = vigil::ai;
using vigil::vec2;

namespace {

struct arena {
    vec2 enemy;
    vec2 player{250, 50};
    double health = 100;

    float gap() const { return distance(enemy, player); }
    void step_towards(vec2 place) {
        constexpr float stride = 2;
        enemy = distance(enemy, place) <= stride ? place : enemy + normalized(place - enemy) * stride;
    }
    /// The player looks on, walks in, takes some blows, and runs off.
    void move_player(int tick) {
        if (tick >= 240 && tick < 380) {
            player.x -= 1;
        } else if (tick >= 580) {
            player.x += 4;
        }
    }
    bool operator==(const arena&) const = default;
};

struct move_to {
    ai::input<ai::point> place;

    void declare(ai::parameters& list) { list.add("place", place, "Where to go."); }
    ai::status tick(ai::context<arena>& agent) const {
        const ai::point goal = agent.get(place);
        if (!goal) {
            return ai::status::failure;
        }
        if (agent.host().enemy == *goal) {
            return ai::status::success;
        }
        agent.host().step_towards(*goal);
        return ai::status::running;
    }
};

struct strike {
    ai::input<double> damage;

    void declare(ai::parameters& list) { list.add("damage", damage, "The health that it takes."); }
    void tick(ai::context<arena>& agent) const { agent.host().health -= agent.get(damage); }
};

class state_machine {
public:
    void tick(arena& world, int now) {
        const float gap = world.gap();
        if (state_ == patrol && gap <= 50) {
            state_ = chase;
        }
        if (state_ == chase && gap <= 15) {
            state_ = attack;
        }
        if (state_ == attack && gap > 15) {
            state_ = chase;
        }
        if (state_ == chase && gap > 50) {
            state_ = patrol;
            corner_ = 0;
        }
        if (state_ == attack && now >= next_strike_) {
            world.health -= 20;
            next_strike_ = now + 30;
        } else if (state_ == chase) {
            world.step_towards(world.player);
        } else if (state_ == patrol) {
            corner_ += world.enemy == square[corner_] ? 1 : 0;
            if (corner_ == square.size()) {
                corner_ = 0;
            } else {
                world.step_towards(square[corner_]);
            }
        }
    }

private:
    static constexpr std::array<vec2, 4> square{{{100, 0}, {100, 100}, {0, 100}, {0, 0}}};
    enum { patrol, chase, attack } state_ = patrol;
    std::size_t corner_ = 0;
    int next_strike_ = 0;
};

int run(const char* file) {
    ai::catalogue<arena> known;
    known.action<move_to>("move_to", "Walks straight to a place.")
        .action<strike>("strike", "Hurts the player.")
        .fact("player", "Where the player is.", [](const arena& world, ai::entity) { return world.player; })
        .fact("distance", "To the player.", [](const arena& world, ai::entity) { return world.gap(); });
    ai::population enemies(ai::load_tree(file, known));
    const ai::agent_id enemy = enemies.add(ai::entity{0});

    arena world;
    arena twin;
    state_machine machine;
    std::string shown;
    for (int tick = 0; tick < 800; ++tick) {
        world.move_player(tick);
        twin.move_player(tick);
        const double health = world.health;
        enemies.tick(world, tick / 60.0);
        machine.tick(twin, tick);
        if (const std::vector<ai::node_id> running = enemies.running_nodes(enemy);
            running.size() > 1 && enemies.tree()[running[1]].label() != shown) {
            shown = enemies.tree()[running[1]].label();
            std::cout << "tick " << tick << ": " << shown << '\n';
        }
        if (world.health != health) {
            std::cout << "tick " << tick << ": the player is down to " << world.health << '\n';
        }
        if (world != twin) {
            std::cout << "tick " << tick << ": the tree and the state machine differ\n";
            return 1;
        }
    }
    std::cout << "The tree and the state machine agreed on every tick.\n";
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc > 1 ? argv[1] : "enemy.json");
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
