// The colony with Vigil's tools attached. It plays in real time until it is stopped, or flat out for the
// seconds that it is given.
#include "behaviour.hpp"

#include <vigil/ai/tools.hpp>

#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

namespace {

using namespace colony;

void play(std::optional<double> seconds) {
    const ai::catalogue<game> known = make_catalogue();
    std::ofstream("catalogue.json") << ai::export_catalogue(known);

    game host;
    ai::tree_watcher colonist("colonist.json", known);
    ai::community minds = make_minds(host, colonist.tree(), ai::load_tree("wolf.json", known));

    ai::recorder recorder("run.vtrace", {.names = [&](ai::entity self) { return name_of(host, self); }});
    minds.observe(&recorder);

    while (!seconds || host.state.seconds() < *seconds) {
        if (colonist.poll() && !colonist.problems().empty()) {
            std::cerr << colonist.problems().text() << '\n';
        }
        if (colonist.update(minds[0], host)) {
            std::cout << "Reloaded at " << host.state.seconds() << " s\n" << std::flush;
        }
        step(host, minds);
        std::this_thread::sleep_for(std::chrono::milliseconds(seconds ? 0 : 50));
    }
}

} // namespace

int main(int count, char** arguments) {
    try {
        play(count > 1 ? std::optional(std::stod(arguments[1])) : std::nullopt);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
