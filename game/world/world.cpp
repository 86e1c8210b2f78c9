#include "game/world/world.hpp"

#include "game/level/angles.hpp"
#include "game/level/definition.hpp"
#include "game/world/rules.hpp"

#include <vigil/assert.hpp>

#include <algorithm>
#include <utility>

namespace vigil::world {
namespace {

constexpr double line_seconds = 1.4;
constexpr double line_seconds_per_byte = 0.04;
constexpr double longest_line_seconds = 6;

} // namespace

state empty_state(const level::definition& level, std::uint64_t seed) {
    state made{.grid = nav::grid(nav::terrain(level.map)),
               .factions = level.factions,
               .catalogue = std::make_shared<const level::thing_table>(level.things),
               .areas = level.areas,
               .places = level.places,
               .told = {.caption = level.caption},
               .seed = seed};
    place_things(made);
    return made;
}

world::world(state start) : state_(std::move(start)), reported_events_(state_.events.size()) {}
world::world(world&&) noexcept = default;
world& world::operator=(world&&) noexcept = default;
world::~world() = default;

actor_id world::add(const actor_definition& added) {
    const auto count = [](float stat) { return static_cast<std::int32_t>(stat); };
    const level::stats& stats = added.stats;
    const actor_id who = actor_at(state_.actors.size());
    const std::size_t events_before = state_.events.size();
    const vec2 facing = direction_of(added.facing);
    state_.actors.push_back({.position = added.position,
                             .facing = facing,
                             .previous = {added.position, facing},
                             .health = stats.health * added.character.health_share,
                             .carried = {.loaded = count(stats.ammo),
                                         .spare = count(stats.spare_ammo),
                                         .coins = count(stats.coins)}});
    for (std::size_t index = 0; index < level::item_declarations.size(); ++index) {
        state_[who].carried.items.all[index] = count(stats.*level::item_declarations[index].carried_at_start);
    }
    state_.intents.push_back({.target = who == actor_id::player ? actor_id::nobody : actor_id::player});
    state_.stats.push_back(stats);
    state_.names.push_back(added.name);
    state_.lines.emplace_back();
    state_.looks.emplace_back();
    set_character(who, added.character);
    for (const std::string& key : added.character.carries) {
        state_[who].keys |= state_.catalogue->key_named(key);
    }
    pass_door(state_, door_at(state_, added.position), who);
    if (state_.now == 0) {
        // What is there at the start did not happen in a step.
        state_.events.resize(events_before);
    }
    return who;
}

void world::begin_step() {
    const auto reported = state_.events.begin() + static_cast<std::ptrdiff_t>(reported_events_);
    earlier_events_.assign(std::make_move_iterator(state_.events.begin()), std::make_move_iterator(reported));
    state_.events.erase(state_.events.begin(), reported);
}

void world::finish_step(const std::function<void()>& judge) {
    VIGIL_ASSERT(state_.intents.size() == state_.actors.size() &&
                 state_.stats.size() == state_.actors.size());
    VIGIL_ASSERT(state_.dragged == actor_id::nobody || !state_[state_.dragged].alive);
    if (!physics_ || state_.now % rebuild_interval == 0) {
        // The old one goes first, so that the new one reuses its memory.
        physics_.reset();
        physics_ = std::make_unique<physics>(state_);
    }
    obey_intents(state_);
    for (crate& each : state_.crates) {
        each.previous = each.position;
    }
    for (projectile& each : state_.projectiles) {
        each.previous = each.position;
    }
    physics_->step(state_);
    fly_projectiles(state_, physics_->strikes());
    finish_activities(state_);
    update_things(state_, *physics_);
    if (state_.player().alive) {
        update_hiding(state_);
        sound_footsteps(state_);
        pick_up(state_);
    }
    if (judge) {
        judge();
    }
    if (!state_.player().alive) {
        end(outcome::lost, {});
    }
    state_.noises.swap(state_.coming_noises);
    state_.coming_noises.clear();
    reported_events_ = state_.events.size();
    ++state_.now;
}

void world::emit(event happened) {
    state_.events.push_back(std::move(happened));
}

void world::make_noise(const noise& made) {
    sound(state_, made);
}

void world::end(outcome result, std::string why) {
    if (state_.result == outcome::playing && (result == outcome::lost || state_.player().alive)) {
        state_.result = result;
        state_.told.ending = std::move(why);
    }
}

void world::set_goal(std::string goal) {
    if (goal != state_.told.goal) {
        emit({.kind = event_kind::goal, .text = goal});
        state_.told.goal = std::move(goal);
    }
}

void world::set_caption(std::string caption) {
    if (caption != state_.told.caption) {
        emit({.kind = event_kind::caption, .text = caption});
        state_.told.caption = std::move(caption);
        state_.told.caption_set = state_.now;
    }
}

void world::raise_alarm(vec2 reported, tick heard) {
    state_.alarm = {heard, actor_id::nobody, reported, reported};
    emit({.kind = event_kind::alarm, .at = reported});
}

void world::say(actor_id who, std::string text) {
    const double seconds = std::min(line_seconds + line_seconds_per_byte * static_cast<double>(text.size()),
                                    longest_line_seconds);
    emit({.kind = event_kind::say, .who = who, .at = state_[who].position, .text = text});
    state_.lines[index_of(who)] = {std::move(text), state_.now, state_.now + to_ticks(seconds)};
}

void world::open_stall(actor_id seller, std::vector<offer> offers) {
    close_stall(seller);
    state_.stalls.push_back({seller, std::move(offers)});
}

void world::close_stall(actor_id seller) {
    std::erase_if(state_.stalls, [&](const stall& each) { return each.seller == seller; });
}

sale world::sell(actor_id seller) {
    const auto shop = std::find_if(state_.stalls.begin(), state_.stalls.end(),
                                   [&](const stall& each) { return each.seller == seller; });
    if (shop == state_.stalls.end() || shop->request == stall::no_request) {
        return sale::not_asked;
    }
    const offer wanted =
        shop->offers[static_cast<std::size_t>(std::exchange(shop->request, stall::no_request))];
    std::int32_t& purse = state_[actor_id::player].carried.coins;
    if (purse < wanted.price) {
        return sale::too_dear;
    }
    purse -= wanted.price;
    add_to(state_[seller].carried.coins, wanted.price);
    give(wanted.what, wanted.amount);
    emit({.kind = event_kind::trade,
          .who = seller,
          .other = actor_id::player,
          .at = state_[seller].position,
          .amount = static_cast<float>(wanted.price),
          .text = name_of(wanted.what)});
    return sale::sold;
}

void world::give(good what, std::int32_t amount) {
    vigil::world::give(state_, actor_id::player, what, amount);
}

void world::reserve(thing_id which, actor_id who) {
    VIGIL_ASSERT(state_[which].user == actor_id::nobody);
    state_[which].user = who;
}

bool world::start_using(thing_id which, actor_id who) {
    VIGIL_ASSERT(state_[which].user == who);
    if (has_key_for(state_, who, which)) {
        state_[which].occupied = true;
        report(state_, event_kind::used, who, which, state_.spec_of(which).kinds.front());
    }
    return operate(state_, which, who);
}

void world::release(thing_id which, actor_id who) {
    if (state_[who].hidden_in == which) {
        // One who dies in hiding stays there.
        if (state_[who].alive) {
            come_out(state_, who);
        }
    } else if (state_[which].user == who) {
        state_[which].user = actor_id::nobody;
        state_[which].occupied = false;
        ++state_.things_freed;
    }
}

void world::look_into(thing_id place, actor_id who) {
    vigil::world::look_into(state_, place, who);
}

void world::turn(thing_id which, bool on) {
    const bool was_on = state_[which].on;
    vigil::world::turn(state_, which, on, actor_id::nobody);
    if (was_on != on) {
        work_linked(state_, which, actor_id::nobody);
    }
}

void world::set_locked(thing_id which, bool locked) {
    vigil::world::set_locked(state_, which, locked);
}

void world::set_faction(actor_id who, level::faction_id faction) {
    state_[who].faction = faction;
}

void world::set_character(actor_id who, const level::character& character) {
    actor& changed = state_[who];
    changed.faction = character.faction;
    changed.immovable = character.immovable;
    changed.takedown_proof = character.takedown_proof;
    state_.looks[index_of(who)] = character.looks;
}

void world::set_carried(actor_id who, key_set keys, bool carried) {
    state_[who].keys = carried ? state_[who].keys | keys : state_[who].keys & ~keys;
}

void world::remove(actor_id who) {
    VIGIL_ASSERT(who != actor_id::player);
    if (state_.dragged == who) {
        state_.dragged = actor_id::nobody;
    }
    actor& leaving = state_[who];
    if (leaving.alive) {
        fall(state_, who);
    }
    come_out(state_, who);
    leaving.removed = true;
    leaving.keys = 0;
    leaving.carried = {};
}

void world::revive_player() {
    actor& player = state_[actor_id::player];
    std::erase(state_.fallen, actor_id::player);
    player.alive = true;
    player.died = long_ago;
    player.health = state_.stats_of(actor_id::player).health;
}

bool world::can_stand_at(vec2 place) const {
    return state_.grid.is_free(nav::tile_of(place));
}

bool world::teleport(actor_id who, vec2 place) {
    if (!can_stand_at(place)) {
        return false;
    }
    pass_door(state_, door_at(state_, place), who);
    come_out(state_, who);
    state_[who].previous.position = state_[who].position =
        state_.grid.land().clear_of_walls(place, nav::actor_radius);
    return true;
}

std::vector<physics_shape> world::shapes(vec2 top_left, vec2 bottom_right) const {
    return physics_ ? physics_->shapes(top_left, bottom_right)
                    : physics(state_).shapes(top_left, bottom_right);
}

} // namespace vigil::world
