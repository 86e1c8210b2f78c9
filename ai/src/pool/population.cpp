// Adding, removing and ticking agents.
#include "core/hash.hpp"
#include "pool/pool.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai {

using detail::block_size;
using detail::only;

population::population(ai::tree behaviour, std::uint64_t seed, shared_boards boards)
    : population(std::make_unique<detail::pool>(std::move(behaviour), seed,
                                                boards ? std::move(boards) : make_boards())) {}

population::population(std::unique_ptr<detail::pool> state) : pool_(std::move(state)) {
    pool_->facade = this;
}

population::population(population&& other) noexcept {
    *this = std::move(other);
}

population& population::operator=(population&& other) noexcept {
    pool_ = std::move(other.pool_);
    if (pool_) {
        pool_->facade = this;
    }
    return *this;
}

population::~population() = default;

const tree& population::tree() const {
    return pool_->tree;
}

agent_id population::add(entity self, group_id group) {
    if (group >= max_groups) {
        throw std::invalid_argument("a group's number must be below " + std::to_string(max_groups));
    }
    detail::pool& all = *pool_;
    while (all.first_open_block < all.blocks.size() &&
           ~all.blocks[all.first_open_block]->header().alive == 0) {
        ++all.first_open_block;
    }
    if (all.first_open_block == all.blocks.size()) {
        all.add_block(std::vector<std::byte>(all.code->block_bytes));
    }
    all.bind_groups(group + 1);

    detail::block& where = *all.blocks[all.first_open_block];
    detail::block_header& header = where.header();
    const unsigned lane = detail::first(~header.alive);
    header.alive |= only(lane);
    header.entities[lane] = self;
    header.serials[lane] = ++all.spawned;
    header.groups[lane] = group;
    header.streams[lane] = detail::combine(detail::scramble(all.seed),
                                           self.is_set() ? self.id : std::uint64_t{all.spawned} << 32);
    for (const detail::expression* key : all.code->key_readers) {
        if (key->op == detail::operation::own_key) {
            where[key->values][lane] = all.initial_cells[key->key];
        }
    }
    all.make_room_for(where, lane, 1);
    ++all.size;
    ++all.changes;
    all.has_roll = false;
    return agent_in(where, lane);
}

namespace {

void send_errand(detail::pool& all, detail::pool::errand errand, host_ref host) {
    all.require_host(host.type());
    all.find(errand.agent);
    all.errands.push_back(errand);
    if (!all.is_busy) {
        all.finish_call(host.object());
    }
}

void begin_tick(detail::pool& all, host_ref host) {
    all.require_idle("tick");
    all.require_host(host.type());
}

} // namespace

void population::remove(agent_id agent, host_ref host) {
    send_errand(*pool_, {agent, true}, host);
}

void population::abort(agent_id agent, host_ref host) {
    send_errand(*pool_, {agent, false}, host);
}

bool population::contains(agent_id agent) const {
    if (agent.slot / block_size >= pool_->blocks.size()) {
        return false;
    }
    const detail::block_header& header = pool_->blocks[agent.slot / block_size]->header();
    return detail::has(header.alive, agent.slot % block_size) &&
           header.serials[agent.slot % block_size] == agent.serial;
}

std::size_t population::size() const {
    return pool_->size;
}

std::vector<agent_id> population::agents() const {
    std::vector<agent_id> found;
    for (const auto& where : pool_->blocks) {
        for (const unsigned lane : detail::each(where->header().alive)) {
            found.push_back(agent_in(*where, lane));
        }
    }
    return found;
}

entity population::entity_of(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    return where.entities[lane];
}

group_id population::group_of(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    return where.header().groups[lane];
}

void population::tick(host_ref host, double now) {
    begin_tick(*pool_, host);
    if (!std::exchange(pool_->has_roll, true)) {
        pool_->roll.clear();
        pool_->shares.reserve(pool_->blocks.size());
        for (const auto& where : pool_->blocks) {
            if (const detail::lanes alive = where->header().alive) {
                pool_->roll.push_back({where.get(), alive});
            }
        }
    }
    pool_->tick_shares(pool_->roll, host.object(), now);
}

void population::tick(host_ref host, double now, std::span<const agent_id> chosen) {
    begin_tick(*pool_, host);
    std::vector<detail::share>& shares = pool_->shares;
    shares.clear();
    for (const agent_id agent : chosen) {
        const auto [where, lane] = pool_->find(agent);
        if (where.gathered >= shares.size() || shares[where.gathered].where != &where) {
            where.gathered = static_cast<std::uint32_t>(shares.size());
            shares.push_back({&where});
        }
        shares[where.gathered].agents |= only(lane);
    }
    pool_->tick_shares(shares, host.object(), now);
}

status population::tick(host_ref host, double now, agent_id agent) {
    begin_tick(*pool_, host);
    const auto [where, lane] = pool_->find(agent);
    detail::share alone{&where, only(lane)};
    pool_->tick_shares({&alone, 1}, host.object(), now);
    return status_of(alone.result, lane);
}

std::optional<status> population::result(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    if (!detail::has(where.header().ticked, lane)) {
        return std::nullopt;
    }
    return status_of(where.header().last, lane);
}

double population::now() const {
    return pool_->now;
}

void population::force(agent_id agent, node_id node, std::optional<status> result) {
    pool_->require_idle("force");
    pool_->find(agent);
    if (node >= pool_->code->nodes.size() || result == status::running) {
        throw std::invalid_argument("only a node of the tree can be forced, and only to succeed or fail");
    }
    std::erase_if(pool_->forces,
                  [&](const auto& each) { return each.slot == agent.slot && each.node == node; });
    if (result) {
        pool_->forces.push_back({agent.slot, node, result == status::success});
    }
    pool_->mark_forced();
}

void population::observe(observer* watcher) {
    pool_->require_idle("observe");
    pool_->watcher = watcher;
}

std::size_t population::bytes() const {
    std::size_t total = pool_->blocks.size() *
                        (sizeof(detail::stored_block) + sizeof(detail::share) + pool_->code->block_bytes);
    for (const detail::permit_line& line : pool_->own_lines) {
        total += sizeof line + line.claims.capacity() * sizeof(detail::claim);
    }
    return total + pool_->values.bytes() + pool_->spare_values.bytes();
}

} // namespace vigil::ai
