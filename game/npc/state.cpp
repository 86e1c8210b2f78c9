#include "game/npc/state.hpp"

#include "game/world/hasher.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

template <class Item>
const Item* item_of(const std::vector<Item>& items, actor_id who) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.who == who; });
    return found == items.end() ? nullptr : &*found;
}

void add_news(world::hasher& hash, const sighting& lead, const clue& noticed) {
    hash.add(lead.at, lead.velocity, lead.when, noticed.at, noticed.when, noticed.body, noticed.kind);
}

template <class Item>
std::size_t bytes_in(const std::vector<Item>& items) {
    return items.size() * sizeof(Item);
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

std::uint64_t hash_of(const state& hashed) {
    world::hasher hash;
    for (const mind& each : hashed.minds) {
        hash.add(each.mood, each.role, each.in_view, each.offers, each.awareness, each.offered,
                 each.mood_began, each.alert_until, each.search_until, each.last_seen, each.shot_at,
                 each.heard_alarm, each.cut_panels, each.squad, each.partner, each.next_flank, each.spot,
                 each.spot_chosen, each.bearing, each.waypoint, each.walking_back, each.search);
        add_news(hash, each.lead, each.clue);
    }
    for (const squad& each : hashed.squads) {
        hash.add(each.alert, each.next_meeting);
        for (const flank_route& flank : each.flanks) {
            hash.add(flank.who, flank.points, flank.side);
        }
    }
    for (const search_map& each : hashed.searches) {
        each.add_to(hash);
    }
    for (const call& each : hashed.calls) {
        hash.add(each.speaker, each.about, each.from);
        add_news(hash, each.lead, each.clue);
    }
    for (const known_body& each : hashed.known_bodies) {
        hash.add(each.body, each.known_to);
    }
    for (const recent_line& each : hashed.lines) {
        hash.add(each.text_hash, each.at, each.when);
    }
    return hash.value();
}

std::size_t bytes_of(const state& measured) {
    std::size_t bytes = bytes_in(measured.minds) + bytes_in(measured.duties) + bytes_in(measured.squads) +
                        bytes_in(measured.calls) + bytes_in(measured.known_bodies) +
                        bytes_in(measured.lines) + measured.minds.size() * sizeof(actor_id);
    for (const search_map& each : measured.searches) {
        bytes += each.bytes();
    }
    for (const position_scores& each : measured.scores) {
        bytes += bytes_in(each.candidates);
    }
    return bytes;
}

} // namespace vigil::npc
