#include "game/npc/state.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

template <class Item>
const Item* item_of(const std::vector<Item>& items, actor_id who) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.who == who; });
    return found == items.end() ? nullptr : &*found;
}

} // namespace

const flank_route* state::flank_of(actor_id who) const {
    return item_of(squad_of(who).flanks, who);
}

const search_map* state::search_of(actor_id who) const {
    const std::uint8_t index = (*this)[who].search;
    return index == no_search ? nullptr : &searches[index];
}

const position_scores* state::scores_of(actor_id who) const {
    return item_of(scores, who);
}

} // namespace vigil::npc
