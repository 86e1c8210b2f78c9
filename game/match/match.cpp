#include "game/match/match.hpp"

#include "game/match/controls.hpp"
#include "game/match/script.hpp"
#include "game/npc/system.hpp"
#include "game/world/state_visit.hpp"

#include <algorithm>

namespace vigil::match {
namespace {

world::world world_with_player(const content& loaded, std::uint64_t seed) {
    world::state start = loaded.stage;
    start.seed = seed;
    const auto make_room = [&](auto&... lists) { (lists.reserve(loaded.level.npcs.size() + 1), ...); };
    make_room(start.actors, start.intents, start.stats, start.names, start.lines, start.looks);
    world::world made(std::move(start));
    const level::player_placement& player = loaded.level.player;
    made.add({"player", player.at, player.facing, player.stats, player.character});
    return made;
}

/// Carries out one command, and returns whether it did anything.
struct command_runner {
    const match& played;
    shared_content& loaded;
    world::world& bodies;
    npc::system& npcs;

    bool on_map(vec2 point) const { return played.state().grid.land().contains(nav::tile_of(point)); }

    bool operator()(const set_invulnerable& given) const {
        bodies.set_invulnerable(given.on);
        return true;
    }

    bool operator()(const set_invisible& given) const {
        bodies.set_invisible(given.on);
        return true;
    }

    bool operator()(const set_handicap& given) const {
        bodies.set_handicap({given.damage_taken, given.noticed});
        return true;
    }

    bool operator()(const teleport& given) const {
        return index_of(given.who) < played.state().actors.size() && bodies.teleport(given.who, given.to);
    }

    bool operator()(const spawn& given) const {
        const auto type = type_named(loaded->level, given.type);
        if (!type || !loaded->trees->by_file().contains(loaded->level.types[*type].tree) ||
            !bodies.can_stand_at(given.at) || played.state().actors.size() > level::max_npcs) {
            return false;
        }
        const vec2 place = played.state().grid.land().clear_of_walls(given.at, nav::actor_radius);
        npcs.spawn(loaded->level, *loaded->trees, *type, place, given.facing);
        return true;
    }

    bool operator()(const make_noise& given) const {
        if (on_map(given.at)) {
            bodies.make_noise({given.at, given.radius});
        }
        return on_map(given.at);
    }

    bool operator()(const raise_alarm& given) const {
        if (on_map(given.reported)) {
            bodies.raise_alarm(given.reported, played.now());
        }
        return on_map(given.reported);
    }

    bool operator()(const force_result& given) const {
        const ai::status result = given.result == forced::success ? ai::status::success : ai::status::failure;
        return npcs.force(given.who, given.node,
                          given.result == forced::no ? std::nullopt : std::optional(result));
    }

    bool operator()(const set_blackboard& given) const {
        return npcs.set_key(loaded->level, given.who, given.key, given.value);
    }

    bool operator()(const reload& given) const {
        const level::definition& before = loaded->level;
        if (!given.edited || !is_same_level(*loaded, *given.edited) ||
            given.edited->level.npcs.size() != before.npcs.size() ||
            given.edited->level.types.size() < before.types.size()) {
            return false;
        }
        npcs.reload(before, given.edited->level, *given.edited->trees);
        loaded = given.edited;
        return true;
    }
};

} // namespace

struct snapshot {
    shared_content loaded;
    world::state bodies;
    npc::snapshot npcs;
    script_state script;
};

struct match::parts {
    parts(const content& loaded, world::world& bodies)
        : npcs(loaded.level, *loaded.trees, bodies, bodies.current().seed) {}

    npc::system npcs;
    script_state script;
};

match::match(shared_content loaded, std::uint64_t seed)
    : content_(std::move(loaded)), world_(world_with_player(*content_, seed)),
      parts_(std::make_unique<parts>(*content_, world_)) {}

match::~match() = default;

void match::step(const step_input& input) {
    if (over()) {
        return;
    }
    const player_input asked = input ? *input : follow_script(level().player.script, state(), parts_->script);
    world_.begin_step();
    world_.intent_of(world::actor_id::player) = intent_from(asked, state());
    parts_->npcs.step();
    world_.finish_step([this] { parts_->npcs.direct(content_->level, *content_->trees); });
}

bool match::apply(const command& given) {
    return std::visit(command_runner{*this, content_, world_, parts_->npcs}, given);
}

const npc::system& match::npcs() const {
    return parts_->npcs;
}

const npc::state& match::minds() const {
    return parts_->npcs.current();
}

const level::npc_type& match::type_of(world::actor_id who) const {
    return level().types[parts_->npcs.type_of(who)];
}

world::actor_id match::find(std::string_view name) const {
    const std::vector<std::string>& names = state().names;
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? world::actor_id::nobody
                                : world::actor_at(static_cast<std::size_t>(found - names.begin()));
}

std::uint64_t match::hash() const {
    world::hasher sum;
    world::add_state(sum, state());
    world::add_state(sum, parts_->npcs.save());
    world::add_state(sum, parts_->script);
    return sum.value();
}

void match::observe(ai::observer* watcher) {
    parts_->npcs.observe(watcher);
}

std::shared_ptr<const snapshot> match::save() const {
    return std::make_shared<const snapshot>(snapshot{content_, state(), parts_->npcs.save(), parts_->script});
}

void match::restore(const snapshot& saved) {
    content_ = saved.loaded;
    world_ = world::world(saved.bodies);
    parts_->npcs.restore(saved.npcs);
    parts_->script = saved.script;
}

void match::overwrite(const std::function<void(world::state&, npc::state&)>& change) {
    change(world_.overwritten(), parts_->npcs.host().npcs);
}

std::size_t bytes_of(const snapshot& measured) {
    return sizeof measured + world::heap_bytes(measured.bodies) + world::heap_bytes(measured.npcs) +
           world::heap_bytes(measured.script);
}

std::string first_difference(const snapshot& one, const snapshot& other) {
    for (const std::string& path : {world::path_to_difference(one.bodies, other.bodies),
                                    world::path_to_difference(one.npcs, other.npcs),
                                    world::path_to_difference(one.script, other.script)}) {
        if (!path.empty()) {
            return path.substr(1);
        }
    }
    return {};
}

} // namespace vigil::match
