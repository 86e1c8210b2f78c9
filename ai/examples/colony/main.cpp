// A colony plays for a minute and is saved. The save is then loaded into a patched game, which plays on.
#include "behaviour.hpp"

#include <iostream>

namespace {

using namespace colony;

struct saved_game {
    world state;
    std::string minds;
};

int total_stored(const world& state) {
    return state.stored[0] + state.stored[1] + state.stored[2];
}

void report(const game& host, const ai::population& colonists) {
    std::cout << host.state.seconds() << " s: " << total_stored(host.state) << " loads are stored\n";
    for (const ai::agent_id each : colonists.agents()) {
        const std::vector<ai::node_id> running = colonists.running_nodes(each);
        std::cout << "  " << name_of(host, colonists.entity_of(each)) << ": "
                  << (running.size() > 1 ? colonists.tree()[running[1]].label() : "between tasks") << ", "
                  << ai::to_string(colonists.get(each, "trips")) << " trips, carrying "
                  << ai::to_string(colonists.get(each, "pack")) << '\n';
    }
}

void play(game& host, ai::community& minds, double seconds) {
    for (const double end = host.state.seconds() + seconds; host.state.seconds() < end;) {
        step(host, minds);
    }
    report(host, minds[0]);
}

double trips_made(const ai::population& colonists) {
    double trips = 0;
    for (const ai::agent_id each : colonists.agents()) {
        trips += std::get<double>(colonists.get(each, "trips"));
    }
    return trips;
}

bool run() {
    const ai::catalogue<game> known = make_catalogue();
    const ai::tree wolf = ai::load_tree("wolf.json", known);

    game first;
    ai::community minds = make_minds(first, ai::load_tree("colonist.json", known), wolf);
    play(first, minds, 60);
    const saved_game saved{first.state, minds.save()};

    std::cout << "Loading that save after the patch, which adds a state and two keys.\n";
    game second;
    second.state = saved.state;
    const std::vector<ai::tree> patched{ai::load_tree("colonist_patched.json", known), wolf};
    ai::community loaded = ai::community::restore(patched, saved.minds);
    const bool kept_their_keys = trips_made(loaded[0]) == trips_made(minds[0]);
    play(second, loaded, 60);

    return kept_their_keys && total_stored(first.state) > 0 &&
           total_stored(second.state) > total_stored(first.state);
}

} // namespace

int main() {
    try {
        return run() ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
