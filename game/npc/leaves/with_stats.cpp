#include "game/level/reading/shapes.hpp"
#include "game/npc/leaves/things.hpp"

#include <vigil/json/names.hpp>

namespace vigil::npc {
namespace {

struct with_stats {
    std::vector<world::stat_change> changes;

    struct state {
        std::uint32_t ticket = 0;
    };

    void declare(ai::parameters& list) {
        json::value written;
        list.add("stats", written, level::npc_stats_shape(), "The stats to change, with their values.");
        changes.clear();
        for (std::uint32_t index = 0; index < level::stat_declarations.size(); ++index) {
            if (const json::value& value = written[level::stat_declarations[index].name]; value.is_number()) {
                changes.push_back({index, static_cast<float>(value.number())});
            }
        }
    }

    void enter(context& agent, state& own) const {
        const host& at = agent.host();
        own.ticket = at.world.override_stats(self_of(agent), changes);
        at.npcs.allow_for(at.current().stats_of(self_of(agent)));
    }

    static void exit(context& agent, state& own, ai::exit_reason) {
        agent.host().world.restore_stats(self_of(agent), own.ticket);
    }
};

} // namespace

void add_stat_changes(catalogue& known) {
    known.decorator<with_stats>(
        "with_stats", "Changes its stats while its child runs, and changes them back however that ends.");
}

} // namespace vigil::npc
