// Reading an agent's state, and editing its blackboard.
#include "expressions/parser.hpp"
#include "pool/pool.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>

namespace vigil::ai {
namespace {

using detail::has;

/// Runs `look(block, lane)` on a stand-in for the agent's block, so that nothing in the population changes.
template <class Look>
auto peek(const detail::pool& all, agent_id agent, const void* host, Look look) {
    const auto [where, lane] = all.find(agent);
    detail::block stand_in = where;
    detail::cells streams;
    streams[lane] = where.streams[lane];
    std::exception_ptr failure;
    stand_in.host = const_cast<void*>(host); // Only facts will see it, and they take it as const.
    stand_in.streams = streams.data();
    stand_in.failure = &failure;
    auto seen = look(stand_in, lane);
    if (failure) {
        std::rethrow_exception(failure);
    }
    return seen;
}

value value_of(const detail::pool& all, const detail::expression& asked, agent_id agent, const void* host) {
    return peek(all, agent, host, [&](detail::block& where, unsigned lane) {
        return value_in(where, evaluate_one(asked, where, lane), asked.type);
    });
}

const detail::expression& reader_of(const detail::pool& all, key_id key) {
    const std::vector<std::uint32_t>& hashes = all.code->key_hashes;
    if (key.name_hash != 0 && (key >= hashes.size() || hashes[key] != key.name_hash)) {
        // As in `find_key`, a key hides a fact of its name.
        const auto found = std::find(hashes.rbegin(), hashes.rend(), key.name_hash);
        if (found == hashes.rend()) {
            fail<std::invalid_argument>(
                "the key's id is from another tree, and this one has no key of its name");
        }
        key = hashes.rend() - found - 1;
    }
    if (key >= all.code->keys.size()) {
        fail<std::invalid_argument>("the tree has no key " + std::to_string(key));
    }
    return *all.code->key_readers[key];
}

key_id key_named(const tree& behaviour, std::string_view name) {
    if (const std::optional<key_id> found = behaviour.find_key(name)) {
        return *found;
    }
    fail<std::invalid_argument>("the tree has no key " + json::quote(name));
}

const detail::node& node_at(const detail::pool& all, node_id node) {
    if (node >= all.code->nodes.size()) {
        fail<std::invalid_argument>("the tree has no node " + std::to_string(node));
    }
    return *all.code->nodes[node];
}

void require_formula(const detail::pool& all, const tree& over, const_host_ref host) {
    all.require_host(host.type());
    if (over != all.tree) {
        fail<std::invalid_argument>("the formula was compiled for another tree");
    }
}

} // namespace

value population::get(agent_id agent, key_id key) const {
    const detail::expression& reader = reader_of(*pool_, key);
    if (!reader.is_writable()) {
        fail<std::invalid_argument>(json::quote(reader.text) + " is a fact, so reading it needs the host");
    }
    return value_of(*pool_, reader, agent, nullptr);
}

value population::get(agent_id agent, key_id key, const_host_ref host) const {
    pool_->require_host(host.type());
    return value_of(*pool_, reader_of(*pool_, key), agent, host.object());
}

value population::get(agent_id agent, std::string_view key) const {
    return get(agent, key_named(tree(), key));
}

void population::set(agent_id agent, key_id key, const value& written) {
    const detail::expression& reader = reader_of(*pool_, key);
    if (!reader.is_writable()) {
        fail<std::invalid_argument>(json::quote(reader.text) + " is a fact, which cannot be written");
    }
    if (!reader.type.admits(written)) {
        fail<std::invalid_argument>(
            json::quote(reader.text) + " is " + detail::with_article(reader.type) + ", not " +
            (type_of(written) == reader.type ? to_string(written) : detail::with_article(type_of(written))));
    }
    const auto [where, lane] = pool_->find(agent);
    store_one(reader, where, lane,
              detail::storable(pool_->values.keep(detail::fitted(written, reader.type)), reader.type.kind));
    pool_->collect_values();
}

void population::set(agent_id agent, std::string_view key, const value& written) {
    set(agent, key_named(tree(), key), written);
}

value population::evaluate(const formula& asked, agent_id agent, const_host_ref host) const {
    require_formula(*pool_, asked.parts_->over, host);
    pool_->values.copy_all(asked.parts_->constants);
    return value_of(*pool_, *asked.parts_->root, agent, host.object());
}

std::string population::explain(const formula& asked, agent_id agent, const_host_ref host,
                                const namer& names) const {
    require_formula(*pool_, asked.parts_->over, host);
    if (asked.type() != value_type::boolean) {
        fail<std::invalid_argument>("only a boolean formula can be explained");
    }
    pool_->values.copy_all(asked.parts_->constants);
    return peek(*pool_, agent, host.object(), [&](detail::block& where, unsigned lane) {
        const detail::expression& when = *asked.parts_->root;
        const auto kept = std::make_unique<detail::notes>();
        kept->value_count = evidence_size(when);
        kept->tested = detail::only(lane);
        kept->held = test_with_evidence(when, where, kept->tested, *kept);
        return to_string(describe_evidence(when, kept->of(lane), names));
    });
}

bool population::is_running(agent_id agent, node_id node) const {
    const auto [where, lane] = pool_->find(agent);
    return has(where[node_at(*pool_, node).running], lane);
}

std::vector<node_id> population::running_nodes(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    std::vector<node_id> found;
    for (node_id next = 0; next < pool_->code->nodes.size();) {
        const detail::node& candidate = *pool_->code->nodes[next];
        if (has(where[candidate.running], lane)) {
            found.push_back(next++);
        } else {
            next = candidate.end;
        }
    }
    return found;
}

node_state population::inspect(agent_id agent, node_id node) const {
    const auto [where, lane] = pool_->find(agent);
    node_state found{.running = is_running(agent, node)};
    if (const auto forced = pool_->forced_at(where, node); has(forced.agents, lane)) {
        found.forced = has(forced.success, lane) ? status::success : status::failure;
    }
    detail::block at_present = where;
    at_present.now = pool_->now;
    node_at(*pool_, node).inspect(at_present, lane, found);
    return found;
}

std::vector<std::string> population::held_semaphores(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    std::vector<std::string> names;
    for (std::uint32_t semaphore = 0; semaphore < pool_->code->semaphores.size(); ++semaphore) {
        const auto lock = pool_->lock_for(semaphore);
        const detail::permit_line& line = pool_->row_of(semaphore, where, lane).line;
        if (std::any_of(line.claims.begin(), line.claims.begin() + line.held, [&](const detail::claim& each) {
                return each.by.population == pool_->number && each.by.slot == agent.slot;
            })) {
            names.push_back(pool_->code->semaphores[semaphore].name);
        }
    }
    return names;
}

std::vector<permit_state> population::semaphores(agent_id agent) const {
    const auto [where, lane] = pool_->find(agent);
    std::vector<permit_state> found;
    found.reserve(pool_->code->semaphores.size());
    for (std::uint32_t semaphore = 0; semaphore < pool_->code->semaphores.size(); ++semaphore) {
        found.push_back(pool_->describe(semaphore, where, lane));
    }
    return found;
}

std::vector<std::string> population::audit() const {
    detail::pool& all = *pool_;
    const std::lock_guard lock(all.shared->guard);
    std::vector<std::string> faults;

    // Every claim must be matched by a running node, on the line where that node looks for it.
    struct found_claim {
        const detail::permit_line* line;
        bool holds;
        bool is_dormant;
    };
    std::multimap<std::pair<std::uint32_t, node_id>, found_claim> claims;
    const auto gather = [&](const detail::permit_line& line) {
        for (std::size_t index = 0; index < line.claims.size(); ++index) {
            if (const detail::claim& each = line.claims[index]; each.by.population == all.number) {
                claims.insert({{each.by.slot, each.by.node},
                               {&line, index < line.held, each.is == detail::claim::standing::dormant}});
                if (each.heir != no_node) {
                    faults.emplace_back("a borrowed permit was not settled");
                }
            }
        }
    };
    std::for_each(all.own_lines.begin(), all.own_lines.end(), gather);
    for (const detail::shared_semaphore& semaphore : all.shared->contents.semaphores) {
        std::for_each(semaphore.rows.begin(), semaphore.rows.end(), gather);
    }

    for (const detail::semaphore_use& use : all.code->semaphore_uses) {
        for (const auto& where : all.blocks) {
            for (const unsigned lane : detail::each((*where)[all.code->nodes[use.node]->running])) {
                const auto fault = [&](const char* words) {
                    faults.push_back(to_string(value{where->entities[lane]}) + words +
                                     json::quote(all.code->semaphores[use.semaphore].name));
                };
                const auto [line, permits] = all.row_of(use.semaphore, *where, lane);
                const auto found = claims.find({where->first_slot + lane, use.node});
                if (found == claims.end() || found->second.line != &line) {
                    fault(" has neither a permit nor a place in the queue of ");
                    continue;
                }
                if (!found->second.holds && !has((*where)[use.waiting], lane)) {
                    fault(" is running without a permit of ");
                } else if (found->second.holds && line.held > permits) {
                    fault(" is one of too many holders of ");
                } else if (!found->second.holds && !found->second.is_dormant && line.has_free(permits)) {
                    fault(" is queued for a free permit of ");
                }
                claims.erase(found);
            }
        }
    }
    for (const auto& [claimant, leaked] : claims) {
        faults.push_back("the agent in slot " + std::to_string(claimant.first) + " leaked a permit at node " +
                         std::to_string(claimant.second));
    }
    return faults;
}

} // namespace vigil::ai
