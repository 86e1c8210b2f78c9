#include "pool/pool.hpp"
#include "watching/pages.hpp"

#include <unordered_map>

namespace vigil::ai {
namespace {

using namespace detail;

struct page_place {
    const block_page* page = nullptr;
    unsigned lane = 0;

    bool is_fresh(node_id node) const { return page != nullptr && page->is_fresh(lane, node); }
    node_record record(node_id node) const {
        return page != nullptr && node < page->nodes.size() ? page->nodes[node].record(lane) : node_record{};
    }
};

class journal_account final : public tick_account {
public:
    journal_account(page_place kept, const population& agents, agent_id agent)
        : kept_(kept), agents_(agents), agent_(agent) {}

    const ai::tree& tree() const override { return agents_.tree(); }
    node_record record(node_id node) const override { return kept_.record(node); }
    bool is_fresh(node_id node) const override { return kept_.is_fresh(node); }
    node_state inspect(node_id node) const override { return agents_.inspect(agent_, node); }

private:
    page_place kept_;
    const population& agents_;
    agent_id agent_;
};

} // namespace

struct journal::book {
    /// By population and block.
    std::unordered_map<std::uint64_t, block_page> pages;
    /// An entity's page, and its lane there.
    std::unordered_map<std::uint64_t, std::pair<std::uint64_t, unsigned>> by_entity;
    /// The block that was last heard of, and its page.
    const block* open_block = nullptr;
    block_page* open = nullptr;

    static std::uint64_t key_of(const pool& all, std::uint32_t slot) {
        return std::uint64_t{all.instance} << 32 | slot / block_size;
    }

    bool is_open(const block& where, lanes agents) const {
        return &where == open_block && open->checked == where.owner->changes && (agents & ~open->known) == 0;
    }

    /// Opens the block's page, and makes it fit the block as it is now.
    VIGIL_NOINLINE void open_page(const block& where, lanes agents) {
        open_block = &where;
        open = &pages[key_of(*where.owner, where.first_slot)];
        if (!is_open(where, agents)) {
            refit(*open, where, agents);
        }
    }

    VIGIL_INLINE block_page& page_for(const block& where, lanes agents) {
        if (!is_open(where, agents)) [[unlikely]] {
            open_page(where, agents);
        }
        open->latest = where.owner->ticks;
        return *open;
    }

    VIGIL_NOINLINE void refit(block_page& page, const block& where, lanes agents) {
        const pool& all = *where.owner;
        if (page.tree != all.tree) {
            page.tree = all.tree;
            page.nodes.assign(all.code->nodes.size(), {});
            for (const auto& each : all.code->nodes) {
                page.nodes[each->id].value_count = each->reason_values;
            }
            release(page, page.known);
        }
        if (page.nodes.front().apart.size() < where.width) {
            page.widen(where.width);
        }
        lanes gone = all.ticks < page.latest ? page.known : 0;
        for (const unsigned lane : each(page.known & where.alive)) {
            gone |= only_if(page.serials[lane] != agent_in(where, lane).serial, lane);
        }
        release(page, gone);
        for (const unsigned lane : each(agents & ~page.known)) {
            page.serials[lane] = agent_in(where, lane).serial;
            page.entities[lane] = where.entities[lane];
            by_entity[where.entities[lane].id] = {key_of(all, where.first_slot), lane};
            for (node_page& each : page.nodes) {
                each.forget(lane);
            }
        }
        page.known |= agents;
        page.checked = all.changes;
    }

    void release(block_page& page, lanes agents) {
        for (const unsigned lane : each(agents)) {
            if (const page_place listed = find(page.entities[lane]);
                listed.page == &page && listed.lane == lane) {
                by_entity.erase(page.entities[lane].id);
            }
        }
        page.known &= ~agents;
    }

    page_place find(entity self) const {
        const auto found = by_entity.find(self.id);
        return found == by_entity.end() ? page_place{}
                                        : page_place{&pages.at(found->second.first), found->second.second};
    }

    page_place find(const population& agents, agent_id agent) const {
        const auto found = pages.find(key_of(pool::of(agents), agent.slot));
        const unsigned lane = agent.slot % block_size;
        if (found == pages.end() || found->second.tree != agents.tree() || !has(found->second.known, lane) ||
            found->second.serials[lane] != agent.serial) {
            return {};
        }
        return {&found->second, lane};
    }

    struct heard {
        block_page& page;
        unsigned lane;
        moment when;
    };

    heard hear(const node_event& event) {
        const pool& all = pool::of(event.agents);
        const auto [where, lane] = all.find(event.agent);
        return {page_for(where, only(lane)), lane, {all.ticks + (all.is_ticking ? 0 : 1), event.now}};
    }
};

journal::journal(namer names) : names_(std::move(names)), book_(std::make_shared<book>()) {}

journal::journal(const journal& other) : journal(other.names_) {
    book_->pages = other.book_->pages;
    book_->by_entity = other.book_->by_entity;
}

journal& journal::operator=(const journal& other) {
    if (this != &other) {
        names_ = other.names_;
        *book_ = {other.book_->pages, other.book_->by_entity};
    }
    return *this;
}

journal::~journal() = default;

void journal::ticked_together(const node_batch& batch) {
    block_page& page = book_->page_for(batch.where, batch.members);
    const moment when{batch.where.owner->ticks, batch.now};
    if (batch.entered != 0) {
        page.enter(batch.node, batch.entered, when);
    }
    node_page& own = page.nodes[batch.node];
    own.end(batch.members, when, {batch.succeeded, batch.running});
    if (own.has_reasons(batch.members, *batch.where.noted)) {
        own.keep(batch.members, *batch.where.noted);
    }
}

std::string journal::name_of(entity thing) const {
    return to_string(value{thing}, names_);
}

std::string journal::why(const population& agents, agent_id agent, node_id node) const {
    return to_string(explain(agents, agent, node));
}

void journal::entered(const node_event& event) {
    const auto [page, lane, when] = book_->hear(event);
    page.enter(event.node, only(lane), when);
}

void journal::ticked(const node_event& event, status result, const reason& why) {
    const auto [page, lane, when] = book_->hear(event);
    node_page& own = page.nodes[event.node];
    own.end(only(lane), when,
            {only_if(result == status::success, lane), only_if(result == status::running, lane)});
    own.keep(lane, why);
}

void journal::aborted(const node_event& event, const reason& why) {
    const auto [page, lane, when] = book_->hear(event);
    node_page& own = page.nodes[event.node];
    own.together &= ~only(lane);
    own.seen |= only(lane);
    own.aborted |= only(lane);
    own.times[lane].last = when;
    // A node is forced by aborting and entering it, which is no fault of the tree's.
    own.apart[lane].aborted_in = why.cause == cause::forced ? 0 : when.tick;
    own.keep(lane, why);
}

node_record journal::record(const population& agents, agent_id agent, node_id node) const {
    return book_->find(agents, agent).record(node);
}

bool journal::is_fresh(const population& agents, agent_id agent, node_id node) const {
    return book_->find(agents, agent).is_fresh(node);
}

node_record journal::record(entity self, node_id node) const {
    return book_->find(self).record(node);
}

bool journal::is_fresh(entity self, node_id node) const {
    return book_->find(self).is_fresh(node);
}

bool journal::is_restarting(entity self, node_id node) const {
    return is_fresh(self, node) && record(self, node).restarts >= restart_limit;
}

explanation journal::explain(const population& agents, agent_id agent, node_id node) const {
    agents.is_running(agent, node); // Refuses a stranger, and a node that is not there.
    return ai::explain(journal_account(book_->find(agents, agent), agents, agent), node,
                       [this](entity thing) { return name_of(thing); });
}

void journal::forget(entity self) {
    for (auto& [key, page] : book_->pages) {
        for (const unsigned lane : each(page.known)) {
            book_->release(page, only_if(page.entities[lane] == self, lane));
        }
    }
}

void journal::clear() {
    *book_ = {};
}

} // namespace vigil::ai
