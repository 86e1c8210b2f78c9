#include "pool/pool.hpp"

#include <algorithm>
#include <utility>

namespace vigil::ai {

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

bool population::contains(agent_id agent) const {
    return pool_->contains(agent);
}

std::size_t population::size() const {
    return pool_->size;
}

std::vector<agent_id> population::agents() const {
    std::vector<agent_id> found;
    for (const auto& where : pool_->blocks) {
        for (const unsigned lane : detail::each(where->alive)) {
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
    return where.groups()[lane];
}

std::optional<status> population::result(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    if (!detail::has(where.ticked, lane)) {
        return std::nullopt;
    }
    return status_of(where.last, lane);
}

double population::now() const {
    return pool_->now;
}

void population::force(agent_id agent, node_id node, std::optional<status> result) {
    pool_->require_idle("force");
    pool_->find(agent);
    if (node >= pool_->code->nodes.size() || result == status::running) {
        fail<std::invalid_argument>("only a node of the tree can be forced, and only to succeed or fail");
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
    pool_->set_watcher(watcher);
}

std::size_t population::bytes() const {
    std::size_t total = 0;
    for (const auto& where : pool_->blocks) {
        total += sizeof(detail::stored_block) + where->storage.size() * sizeof(std::uint64_t);
    }
    for (const detail::permit_line& line : pool_->own_lines) {
        total += sizeof line + line.claims.capacity() * sizeof(detail::claim);
    }
    return total + pool_->values.bytes() + pool_->spare_values.bytes();
}

} // namespace vigil::ai
