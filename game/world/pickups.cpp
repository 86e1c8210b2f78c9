#include "game/world/rules.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace vigil::world {
namespace {

void report_gain(state& changed, actor_id who, vec2 at, std::int32_t amount, std::string what,
                 std::string thing = {}) {
    changed.events.push_back({.kind = event_kind::picked_up,
                              .who = who,
                              .at = at,
                              .amount = static_cast<float>(amount),
                              .text = std::move(what),
                              .thing = std::move(thing)});
}

void search_body(state& changed, actor_id fallen) {
    actor& body = changed[fallen];
    actor& player = changed[actor_id::player];
    if (body.carried.coins > 0) {
        add_to(player.carried.coins, body.carried.coins);
        report_gain(changed, actor_id::player, body.position, std::exchange(body.carried.coins, 0), "coins");
    }
    for (const thing_id each : changed.catalogue->objectives()) {
        if (!changed[each].on && changed[each].changed_by == fallen &&
            !changed.is_ally(actor_id::player, fallen)) {
            changed[each].changed_by = actor_id::player;
            report_gain(changed, actor_id::player, body.position, 1, changed.spec_of(each).kinds.front(),
                        changed.spec_of(each).name);
        }
    }
    player.keys |= body.keys;
    for (; body.keys != 0; body.keys &= body.keys - 1) {
        report_gain(changed, actor_id::player, body.position, 1,
                    changed.catalogue->keys[static_cast<std::size_t>(std::countr_zero(body.keys))]);
    }
}

} // namespace

const char* name_of(good what) {
    constexpr std::array names{"ammunition", "stones", "flashbangs", "health"};
    return names[static_cast<std::size_t>(what)];
}

void give(state& changed, actor_id who, good what, std::int32_t amount) {
    actor& taker = changed[who];
    switch (what) {
    case good::ammunition:
        return add_to(taker.carried.spare, amount);
    case good::stones:
        return add_to(taker.carried.items[level::item::stone], amount);
    case good::flashbangs:
        return add_to(taker.carried.items[level::item::flashbang], amount);
    case good::health:
        taker.health = std::min(taker.health + static_cast<float>(amount), changed.stats_of(who).health);
    }
}

void take(state& changed, thing_id pickup, actor_id who) {
    if (!changed[pickup].on) {
        return;
    }
    const level::thing_spec& spec = changed.spec_of(pickup);
    const auto rounds = static_cast<std::int32_t>(
        std::min(1e9, std::floor(double{changed.stats_of(who).magazine}) * spec.gives.magazines));
    give(changed, who, good::ammunition, rounds);
    for (std::size_t index = 0; index < level::item_declarations.size(); ++index) {
        add_to(changed[who].carried.items.all[index], spec.gives.items.all[index]);
    }
    give(changed, who, good::health, spec.gives.health);
    add_to(changed[who].carried.coins, spec.gives.coins);
    changed[who].keys |= spec.key & ~level::no_key_fits;
    ++changed[pickup].uses;
    turn(changed, pickup, false, who);
    report_gain(changed, who, changed[pickup].position, spec.gives.magazines > 0 ? rounds : 1,
                spec.key_name.empty() ? spec.kinds.front() : spec.key_name, spec.name);
    work_linked(changed, pickup, who);
}

void pick_up(state& changed) {
    const vec2 feet = changed.player().position;
    changed.catalogue->for_each_near(feet, pickup_reach, [&](thing_id each) {
        if (changed.spec_of(each).acts_as == mechanism::pickup && !changed[each].locked &&
            has_key_for(changed, actor_id::player, each)) {
            take(changed, each, actor_id::player);
        }
    });
    for (const actor_id who : changed.fallen) {
        if (distance_squared(feet, changed[who].position) <= pickup_reach * pickup_reach) {
            search_body(changed, who);
        }
    }
}

void ask_to_buy(state& changed, std::int32_t choice) {
    const stall* found = stall_in_reach(changed);
    if (found != nullptr && std::cmp_less(choice, found->offers.size())) {
        changed.stalls[static_cast<std::size_t>(found - changed.stalls.data())].request = choice;
    }
}

} // namespace vigil::world
