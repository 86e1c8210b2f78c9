#include "core/hash.hpp"
#include "nodes/built_in.hpp"
#include "pool/pool.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace vigil::ai::detail {
namespace {

class semaphore_node final : public node {
public:
    explicit semaphore_node(node_source& source)
        : semaphore_(source.semaphore("resource")), waits_(source.is_on("wait")), waiting_(source.own_flag()),
          acted_(source.own_flag()), last_run_(source.own<std::uint64_t>()),
          hints_(source.scratch<std::uint32_t>()) {
        if (const auto& known = source.code().semaphores; semaphore_ < known.size()) {
            name_ = known[semaphore_].name;
            scope_ = known[semaphore_].scope;
            source.code().semaphore_uses.push_back({source.id(), semaphore_, waiting_, hints_});
        }
        is_contested = scope_ != scope::agent;
        reason_values = reason::most_values;
        continuity = combine(static_cast<std::uint64_t>(scope_), name_);
    }

    phrase describe(const reason& why, const wording& words) const override {
        const auto place = static_cast<std::uint32_t>(why.values[0] >> 32);
        const auto held = static_cast<std::uint32_t>(why.values[0]);
        const cell permits = why.values[1];
        if (place == just_handed) {
            return "it has just been handed a permit of " + name_ + ", and starts on the next tick";
        }
        std::vector<phrase> holders;
        holders.reserve(most_named);
        for (std::uint32_t index = 0; index < std::min(held, most_named); ++index) {
            holders.push_back(words.entity_name({static_cast<decltype(entity::id)>(why.values[2 + index])}));
        }
        if (held > most_named) {
            holders.emplace_back(std::to_string(held - most_named) + " more");
        }
        const std::string taken = permits > 1 ? (permits == 2 ? "both" : "all " + std::to_string(permits)) +
                                                    ' ' + name_ + " permits are held, by "
                                              : "the " + name_ + " permit is held by ";
        return (place == 0 ? "" : "number " + std::to_string(place) + " in the queue: ") + taken +
               joined(holders);
    }

    outcome tick(block& where, lanes agents) const override {
        share whole{&where, agents};
        share call;
        lanes admitted = 0;
        std::array<asker, block_size> askers;
        serve({&whole, 1}, &call, &admitted, askers.data());
        return whole.result;
    }

    void tick_all(std::span<share> shares) const override {
        auto* const calls = reinterpret_cast<share*>(scratch_for(*this, *shares.front().where));
        auto* const admitted = reinterpret_cast<lanes*>(calls + shares.size());
        serve(shares, calls, admitted, reinterpret_cast<asker*>(admitted + shares.size()));
    }

    std::size_t scratch_bytes() const override {
        return sizeof(share) + sizeof(lanes) + sizeof(asker) * block_size;
    }

    void aborted(block& where, lanes agents) const override {
        where[waiting_] &= ~agents;
        end_runs(where, agents, run_watch::take(where, acted_, agents));
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        state.permits = where.owner->describe(semaphore_, where, lane);
    }

private:
    /// A reason has the place in the queue with the number of holders, then the permits, then some holders.
    static constexpr std::uint32_t most_named = reason::most_values - 2;
    static constexpr std::uint32_t just_handed = 0xFFFFFFFF;

    struct asker {
        /// Which askers compete with this one.
        std::uint32_t row;
        std::uint32_t serial;
        std::uint64_t last_run;
        std::uint32_t part;
        std::uint32_t lane;
        /// For the first of a row: the next of that row to be served, and the end of the row.
        std::uint32_t next;
        std::uint32_t end;

        bool operator<(const asker& other) const {
            return std::tie(row, last_run, serial) < std::tie(other.row, other.last_run, other.serial);
        }
    };

    claimant claimant_at(const block& where, unsigned lane) const {
        return {where.owner->number, where.first_slot + lane, id};
    }

    /// Lets agents in by turns, for as long as those who came before give their permits straight back.
    /// `calls` and `admitted` have room for each share, and `askers` for each agent.
    void serve(std::span<share> shares, share* calls, lanes* admitted, asker* askers) const {
        std::uint32_t count = 0;
        for (std::uint32_t part = 0; part < shares.size(); ++part) {
            admitted[part] = sort_out(shares[part], part, askers, count);
        }
        if (count > 1) {
            std::sort(askers, askers + count);
        }
        for (std::uint32_t head = 0, index = 0; index < count; ++index) {
            head = askers[index].row == askers[head].row ? head : index;
            askers[index].next = index;
            askers[head].end = index + 1;
        }
        admit(shares, {askers, count}, admitted);
        do {
            tick_child(shares, calls, admitted);
        } while (admit(shares, {askers, count}, admitted));

        for (std::uint32_t head = 0; head < count; head = askers[head].end) {
            for (std::uint32_t index = askers[head].next; index < askers[head].end; ++index) {
                const asker& refused = askers[index];
                admitted[refused.part] |= turn_away(shares[refused.part], refused.lane);
            }
        }
        if (count != 0) {
            tick_child(shares, calls, admitted);
        }
    }

    /// Returns those who may go to the child at once, and lists those who must be served in order.
    lanes sort_out(share& part, std::uint32_t index, asker* askers, std::uint32_t& count) const {
        block& where = *part.where;
        const lanes fresh = entering(where, part.agents);
        const lanes queued = part.agents & where[waiting_] & ~fresh;
        lanes admitted = part.agents & ~(fresh | queued);
        if ((fresh | queued) != 0) {
            const auto lock = where.owner->lock_for(semaphore_);
            for (const unsigned lane : each(queued)) {
                const auto [line, permits] = where.owner->row_of(semaphore_, where, lane);
                line.pass_over_dormant(where.last_ticks[lane], permits, where.now);
                admitted |= only_if(
                    line.is_ready(claimant_at(where, lane), where[hints_][lane], permits, where.now), lane);
            }
            for (const unsigned lane : each(fresh)) {
                const auto [line, permits] = where.owner->row_of(semaphore_, where, lane);
                line.pass_over_dormant(where.last_ticks[lane], permits, where.now);
                if (!line.has_free(permits) && borrow(line, where, lane)) {
                    admitted |= only(lane);
                } else if (waits_ || line.has_free(permits)) {
                    const std::uint32_t row = scope_ == scope::agent
                                                  ? where.first_slot + lane
                                                  : (scope_ == scope::group) * where.groups()[lane];
                    askers[count++] = {row, where.spawn_order()[lane], where[last_run_][lane], index, lane, 0,
                                       0};
                }
            }
        }
        where[waiting_] &= ~admitted;
        part.result = {0, queued & ~admitted};
        explain_refusal(where, part.agents & ~admitted);
        return admitted;
    }

    /// From the branch that this agent's probe would abort.
    bool borrow(permit_line& line, const block& where, unsigned lane) const {
        if (!has(where.probing, lane)) {
            return false;
        }
        const probe* open = where.probes;
        while (!has(open->agents, lane)) {
            open = open->outer;
        }
        return line.borrow(claimant_at(where, lane), [&](node_id holder) {
            return open->parent->id != holder && open->parent->contains(holder) &&
                   !open->child->contains(holder);
        });
    }

    /// Gives each row's free permits to its next askers. Returns whether anybody got one.
    bool admit(std::span<share> shares, std::span<asker> askers, lanes* admitted) const {
        if (askers.empty()) {
            return false;
        }
        bool any = false;
        pool& all = *shares.front().where->owner;
        const auto lock = all.lock_for(semaphore_);
        for (std::uint32_t head = 0; head < askers.size(); head = askers[head].end) {
            for (std::uint32_t& next = askers[head].next; next < askers[head].end; ++next) {
                const asker& served = askers[next];
                const block& where = *shares[served.part].where;
                const auto [line, permits] = all.row_of(semaphore_, where, served.lane);
                if (!line.has_free(permits)) {
                    break;
                }
                line.join(claimant_at(where, served.lane), where.entities[served.lane], permits,
                          where.last_ticks[served.lane], where.now);
                admitted[served.part] |= only(served.lane);
                any = true;
            }
        }
        return any;
    }

    /// For one who found the last permit taken by an earlier asker. Returns its lane if it can borrow one.
    lanes turn_away(share& part, unsigned lane) const {
        block& where = *part.where;
        {
            const auto lock = where.owner->lock_for(semaphore_);
            const auto [line, permits] = where.owner->row_of(semaphore_, where, lane);
            if (borrow(line, where, lane)) {
                return only(lane);
            }
            if (waits_) {
                where[hints_][lane] = line.join(claimant_at(where, lane), where.entities[lane], permits,
                                                where.last_ticks[lane], where.now);
                if (where[hints_][lane] < line.held) {
                    return only(lane); // Another thread has just returned one.
                }
                where[waiting_] |= only(lane);
                part.result.running |= only(lane);
            }
        }
        explain_refusal(where, only(lane));
        return 0;
    }

    void tick_child(std::span<share> shares, share* calls, lanes* admitted) const {
        std::size_t count = 0;
        for (std::size_t part = 0; part < shares.size(); ++part) {
            if (admitted[part] != 0) {
                calls[count++] = {shares[part].where, admitted[part]};
                run_watch watch{};
                watch.begin(*shares[part].where, admitted[part]);
                // The call now has the agents, so this has room for what the watch must remember.
                admitted[part] = watch.acted_before;
            }
        }
        if (count != 0) {
            run_all(*children.front(), {calls, count});
        }
        std::size_t part = 0;
        for (const share& call : std::span(calls, count)) {
            while (shares[part].where != call.where) {
                ++part;
            }
            const run_watch watch{std::exchange(admitted[part], 0)};
            end_runs(*call.where, call.agents & ~call.result.running,
                     watch.end(*call.where, acted_, call.agents, call.result));
            shares[part].result |= call.result;
        }
    }

    void end_runs(block& where, lanes ended, lanes runs) const {
        if (ended == 0) {
            return;
        }
        pool& all = *where.owner;
        for (const unsigned lane : each(runs)) {
            where[last_run_][lane] = all.ticks;
        }
        const auto lock = all.lock_for(semaphore_);
        for (const unsigned lane : each(ended)) {
            const auto [line, permits] = all.row_of(semaphore_, where, lane);
            line.leave(claimant_at(where, lane), permits, all.grant_time());
        }
    }

    void explain_refusal(const block& where, lanes agents) const {
        give_reason(where, agents, waits_ ? cause::queued : cause::no_permit, [&](unsigned lane) {
            const auto lock = where.owner->lock_for(semaphore_);
            const auto [line, permits] = where.owner->row_of(semaphore_, where, lane);
            std::uint32_t place = 0;
            if (has(where[waiting_], lane)) {
                const std::uint32_t index = line.find(claimant_at(where, lane), where[hints_][lane]);
                place = index < line.held ? just_handed : index - line.held + 1;
            }
            details more{{cell{place} << 32 | line.held, permits}};
            for (std::uint32_t index = 0; index < std::min(line.held, most_named); ++index) {
                more.values[2 + index] = line.claims[index].who.id;
            }
            return more;
        });
    }

    std::uint32_t semaphore_;
    std::string name_;
    scope scope_ = scope::agent;
    bool waits_;
    flag waiting_;
    flag acted_;
    /// The population's count of ticks when the agent's last run here ended.
    column<std::uint64_t> last_run_;
    /// Where a waiter last was in its line.
    column<std::uint32_t> hints_;
};

} // namespace

void declare_semaphore(type_list& types) {
    declare<semaphore_node>(types, node_kind::decorator, "semaphore",
                            "Runs its child only while it holds one of a few permits.",
                            {declared("resource", parameter_kind::text, "An entry of the tree's semaphores."),
                             declared("wait", parameter_kind::flag,
                                      "With no free permit, it queues if true and fails if false.", false)})
        .parameters.front()
        .refers_to = reference::semaphore;
}

} // namespace vigil::ai::detail
