// The nodes whose behaviour is the host's.
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

class parameter_binder final : public parameters {
public:
    explicit parameter_binder(const node_source& source) : source_(source) {}

    void reject(std::string_view name, std::string cause) override {
        source_.field(name).error(std::move(cause));
    }

private:
    const expression* bind(const parameter_info& wanted) override {
        if (!source_.field(wanted.name) && wanted.fallback.is_null()) {
            return nullptr;
        }
        return wanted.kind == parameter_kind::key ? source_.key(wanted.name) : &source_.formula(wanted.name);
    }

    json::value literal(const parameter_info& wanted) override {
        switch (wanted.kind) {
        case parameter_kind::choice:
            return source_.choice(wanted.name);
        case parameter_kind::flag:
            return source_.is_on(wanted.name);
        default:
            return source_.text(wanted.name);
        }
    }

    const node_source& source_;
};

/// The host's code for one node, with its state.
class hosted_code {
public:
    explicit hosted_code(node_source& source) : behaviour_(source.type().instantiate()) {
        parameter_binder binder(source);
        behaviour_->declare(binder);
        const std::vector<std::byte>& bits = source.type().state_bits;
        if (!bits.empty()) {
            states_.offset = source.reserve(static_cast<std::uint32_t>(bits.size()), false);
        }
        if (std::any_of(bits.begin(), bits.end(), [](std::byte kept) { return kept != std::byte{0xFF}; })) {
            source.code().padded.push_back({states_.offset, bits});
        }
    }

    /// Returns the agents that entered without throwing.
    lanes enter(block& where, lanes agents, lanes entering) const {
        const lanes threw = behaviour_->enter(where, entering, where[states_]);
        if (threw != 0) {
            blame_exception(where, threw);
        }
        return agents & ~threw;
    }
    outcome tick(block& where, lanes agents) const { return behaviour_->tick(where, agents, where[states_]); }
    step next(block& where, unsigned lane, const turn& last) const {
        return behaviour_->next(where, lane, where[states_], last);
    }
    void abort(block& where, lanes agents) const { behaviour_->abort(where, agents, where[states_]); }

private:
    std::unique_ptr<behaviour> behaviour_;
    column<std::byte> states_;
};

template <bool IsAction>
class hosted_leaf final : public node {
public:
    explicit hosted_leaf(node_source& source) : code_(source) { is_check = !IsAction; }

    outcome tick(block& where, lanes agents) const override {
        if (const lanes fresh = entering(where, agents)) {
            if constexpr (IsAction) {
                enter_action(where, fresh);
            }
            agents = code_.enter(where, agents, fresh);
        }
        const outcome result = code_.tick(where, agents);
        return {result.success, IsAction ? result.running : 0};
    }

    void aborted(block& where, lanes agents) const override { code_.abort(where, agents); }

private:
    hosted_code code_;
};

class hosted_parent final : public visited<hosted_parent> {
public:
    explicit hosted_parent(node_source& source)
        : code_(source), ticked_(source.flag_for_each_child()), called_(source.flag_for_each_child()) {}

    void aborted(block& where, lanes agents) const override { code_.abort(where, agents); }
    bool is_at_rest(const block& where) const override { return call_board::is_clear(*this, where, called_); }
    /// Its state may count children.
    bool can_continue(const node& before) const override { return child_count() == before.child_count(); }

    class visit {
    public:
        visit(const hosted_parent& self, block& where, lanes agents)
            : self_(self), where_(where), calls_(self, where, self.called_) {
            for (std::uint32_t child = 0; child < self.child_count(); ++child) {
                where[self.ticked_[child]] &= ~agents;
            }
            for (const unsigned lane : each(self.code_.enter(where, agents, self.entering(where, agents)))) {
                ask(lane, {self.child_count()});
            }
        }

        bool next(child_call& call) { return calls_.next(call); }

        void take(child_call call, outcome child) {
            for (const unsigned lane : each(call.agents)) {
                ask(lane, {self_.child_count(), call.child, status_of(child, lane)});
            }
        }

        outcome finish() const { return result_; }

    private:
        void ask(unsigned lane, const turn& last) {
            const step chosen = self_.code_.next(where_, lane, last);
            if (chosen.what == step::kind::end || chosen.child >= self_.child_count()) {
                end(lane, chosen.result);
                return;
            }
            const auto child = static_cast<std::uint32_t>(chosen.child);
            if (chosen.what == step::kind::switch_to) {
                const node* const taking_over = self_.children[child];
                abort_children(self_, where_, only(lane), {cause::preempted, taking_over->id}, taking_over);
            }
            if (has(where_[self_.ticked_[child]], lane)) {
                end(lane, status::running);
            } else {
                where_[self_.ticked_[child]] |= only(lane);
                calls_.send(child, only(lane));
            }
        }

        void end(unsigned lane, status result) {
            result_ |= {only_if(result == status::success, lane), only_if(result == status::running, lane)};
            cut_short(self_, where_, only_if(result != status::running, lane));
        }

        const hosted_parent& self_;
        block& where_;
        call_board calls_;
        outcome result_;
    };

private:
    hosted_code code_;
    /// The children that have had their one tick.
    flag ticked_;
    flag called_;
};

} // namespace

std::unique_ptr<node> build_hosted(node_source& source) {
    switch (source.type().kind) {
    case node_kind::action:
        return std::make_unique<hosted_leaf<true>>(source);
    case node_kind::condition:
        return std::make_unique<hosted_leaf<false>>(source);
    default:
        return std::make_unique<hosted_parent>(source);
    }
}

} // namespace vigil::ai::detail
