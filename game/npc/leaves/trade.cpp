#include "game/npc/leaves/leaves.hpp"

#include <algorithm>
#include <array>

namespace vigil::npc {
namespace {

struct ware {
    world::good what;
    std::int32_t amount;
    const char* description;
};

constexpr std::array<ware, 4> wares{{
    {world::good::ammunition, 3, "The price of three rounds. Left out, they are not for sale."},
    {world::good::stones, 5, "The price of five stones."},
    {world::good::flashbangs, 1, "The price of a flashbang."},
    {world::good::health, 50, "The price of 50 health."},
}};

struct show_stock {
    std::array<ai::input<double>, wares.size()> prices;

    void declare(ai::parameters& list) {
        for (std::size_t index = 0; index < wares.size(); ++index) {
            list.add(name_of(wares[index].what), prices[index], wares[index].description,
                     ai::may_be_left_out);
        }
    }

    void enter(context& agent) const {
        std::vector<world::offer> offers;
        for (std::size_t index = 0; index < wares.size(); ++index) {
            if (prices[index].given()) {
                const double price = std::min(1e9, std::max(0.0, agent.get(prices[index])));
                offers.push_back({wares[index].what, wares[index].amount, static_cast<std::int32_t>(price)});
            }
        }
        agent.host().world.open_stall(self_of(agent), std::move(offers));
    }

    static ai::status tick(context&) { return ai::status::running; }
    static void abort(context& agent) { agent.host().world.close_stall(self_of(agent)); }
};

bool sell(context& agent) {
    const world::sale result = agent.host().world.sell(self_of(agent));
    if (result != world::sale::sold) {
        agent.explain(result == world::sale::too_dear ? "the player has too few coins"
                                                      : "nothing was asked for");
    }
    return result == world::sale::sold;
}

} // namespace

void add_trade_leaves(catalogue& known) {
    known.action<show_stock>("show_stock", "Offers goods to the player at these prices until it is aborted.");
    known.action("sell", "Sells what the player has asked for. Fails if they cannot pay.",
                 [](context& agent) { return sell(agent); });

    known.fact("asked_to_sell", "The player has asked for something that it offers.",
               [](const host& at, ai::entity self) {
                   const auto& stalls = at.current().stalls;
                   return std::any_of(stalls.begin(), stalls.end(), [&](const world::stall& each) {
                       return each.seller == actor_of(self) && each.request != world::stall::no_request;
                   });
               });
    known.fact("customer", "Where the player is while in its sight, whatever it makes of them; else unset.",
               [](const host& at, ai::entity self) {
                   return at.npcs[actor_of(self)].in_view ? ai::point{at.position_of(actor_id::player)}
                                                          : std::nullopt;
               });
}

} // namespace vigil::npc
