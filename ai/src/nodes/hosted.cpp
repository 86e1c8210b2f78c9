// The nodes whose behaviour is the host's.
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"
#include "pool/pool.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

class parameter_binder final : public parameters {
public:
    explicit parameter_binder(const settings& source) : parameters(source.code().known), source_(source) {}

    void reject(std::string_view name, std::string cause) override {
        source_.field(name).error(std::move(cause));
    }

    std::vector<parameter_binder> children;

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
        case parameter_kind::text:
            return source_.text(wanted.name);
        default:
            return source_.checked_data(wanted.name);
        }
    }

    parameters* of_child(std::size_t index) override {
        return index < children.size() ? &children[index] : nullptr;
    }

    const settings& source_;
};

/// The host's code for one node, with its state and its memory.
class hosted_code {
public:
    explicit hosted_code(node_source& source)
        : behaviour_(source.type().instantiate()), id_(source.id()),
          is_live_(source.type().live_type != nullptr), has_memory_(source.type().memory->size != 0),
          is_stale_{source.reserve({.is_in_first_format = false})} {
        if (const state_layout* const state = source.type().state; state->size != 0) {
            states_ = {source.reserve({.layout = state})};
        }
        // Nothing is kept in it: a patch that changes it shows that the state is not as it was.
        if (const std::uint64_t version = source.type().owned_version; version != 0) {
            source.reserve({.is_in_first_format = false, .role = version});
        }
        // The flag is lost with the memory, when a patch changes that.
        if (const state_layout* const memory = source.type().memory; has_memory_) {
            memories_ = {source.reserve({.layout = memory, .is_in_first_format = false, .role = 1})};
            remembers_ = {source.reserve({.is_in_first_format = false, .role = memory->signature})};
        }
        parameter_binder binder(source);
        for (const settings& child : source.child_settings()) {
            binder.children.emplace_back(child);
        }
        behaviour_->declare(binder);
    }

    /// With no memory and nothing outside its bytes. The calls below are quicker for being told so.
    static bool is_plain(const node_type& type) {
        return type.live_type == nullptr && type.memory->size == 0;
    }

    template <bool IsPlain = false>
    VIGIL_INLINE node_data data(block& where) const {
        if (IsPlain) {
            return {where[states_]};
        }
        return {where[states_], where[memories_],
                is_live_ ? &where.owner->live_states_of(where, id_, *behaviour_) : nullptr};
    }

    /// Enters those that are `entering`, and tells those that were restored. Returns the agents that go on.
    template <bool IsPlain = false>
    VIGIL_INLINE lanes begin(block& where, lanes agents, lanes entering, const node_data& at) const {
        lanes threw = 0;
        if (!IsPlain) {
            const lanes strangers = prepare(where, agents, at) & ~entering;
            if (!behaviour_->can_be_restored) {
                entering |= strangers;
            } else if (strangers != 0) {
                threw = behaviour_->restore(where, strangers, at);
            }
        }
        if (entering != 0 && behaviour_->has_entry) {
            threw |= behaviour_->enter(where, entering, at);
        }
        if (threw != 0) [[unlikely]] {
            blame_exception(where, threw);
        }
        return agents & ~threw;
    }

    void start_afresh(block& where, lanes agents) const { where[is_stale_] |= agents; }

    /// Returns those of the agents that are running, but have yet to be entered with the present code.
    lanes take_stale(block& where, lanes agents) const {
        const lanes stale = where[is_stale_] & agents;
        if (stale != 0) [[unlikely]] {
            where[is_stale_] &= ~stale;
        }
        return stale;
    }

    lone_leaf alone() const { return {behaviour_->tick_alone, behaviour_.get(), states_, is_stale_}; }

    void abort(block& where, lanes agents) const {
        agents &= ~take_stale(where, agents);
        const node_data at = data(where);
        const lanes strangers = prepare(where, agents, at);
        const lanes gone =
            behaviour_->can_be_restored ? behaviour_->restore(where, strangers, at) : strangers;
        behaviour_->end(where, agents & ~gone, at, exit_reason::aborted);
    }

    const behaviour* operator->() const { return behaviour_.get(); }

private:
    /// Makes the memories that are missing. Returns the agents that this population has not entered.
    lanes prepare(block& where, lanes agents, const node_data& at) const {
        if (const lanes blank = has_memory_ ? agents & ~where[remembers_] : 0) {
            behaviour_->make_memories(blank, at);
            where[remembers_] |= blank;
        }
        return is_live_ ? agents & ~at.live->entered : 0;
    }

    std::unique_ptr<behaviour> behaviour_;
    node_id id_;
    bool is_live_;
    bool has_memory_;
    flag is_stale_;
    column<std::byte> states_;
    column<std::byte> memories_;
    flag remembers_;
};

void report_running_check(block& where, node_id check) {
    report_misuse(
        where,
        json::quote(where.owner->code->infos[check].type->name) +
            " only looks, so it cannot return running: register it as an action, or without only_looks");
}

template <bool IsAction, bool IsPlain>
class hosted_leaf final : public node {
public:
    explicit hosted_leaf(node_source& source) : code_(source) { is_check = !IsAction; }

    outcome tick(block& where, lanes agents) const override {
        const lanes fresh = entering(where, agents) | code_.take_stale(where, agents);
        if (IsAction && fresh != 0) {
            enter_action(where, fresh);
        }
        const node_data at = code_.data<IsPlain>(where);
        const outcome result = code_->tick(where, code_.begin<IsPlain>(where, agents, fresh, at), at);
        if (!IsAction && result.running != 0) [[unlikely]] {
            report_running_check(where, id);
            return {result.success};
        }
        return result;
    }

    void aborted(block& where, lanes agents) const override { code_.abort(where, agents); }
    void abandoned(block& where, lanes agents) const override { code_.take_stale(where, agents); }
    void start_afresh(block& where, lanes agents) const override { code_.start_afresh(where, agents); }
    lone_leaf alone() const override { return code_.alone(); }

private:
    hosted_code code_;
};

class hosted_parent final : public visited<hosted_parent> {
public:
    explicit hosted_parent(node_source& source)
        : code_(source), ticked_(source.scratch_flag_for_each_child()),
          called_(source.scratch_flag_for_each_child()) {
        // Its state may count children.
        continuity = source.child_count();
        is_check = source.type().traits.only_looks && source.has_only_checks();
    }

    void aborted(block& where, lanes agents) const override { code_.abort(where, agents); }
    void abandoned(block& where, lanes agents) const override { code_.take_stale(where, agents); }
    void start_afresh(block& where, lanes agents) const override { code_.start_afresh(where, agents); }

    class visit {
    public:
        visit(const hosted_parent& self, block& where, lanes agents)
            : self_(self), where_(where), data_(self.code_.data(where)), calls_(self, where, self.called_) {
            for (std::uint32_t child = 0; child < self.child_count(); ++child) {
                where[self.ticked_[child]] &= ~agents;
            }
            const lanes stale = self.code_.take_stale(where, agents);
            cut_short(self, where, stale);
            const lanes begun = self.code_.begin(where, agents, self.entering(where, agents) | stale, data_);
            cut_short(self, where, agents & ~begun);
            for (const unsigned lane : each(begun)) {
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
            step chosen;
            if (!self_.code_->next(where_, lane, data_, last, chosen)) {
                blame_exception(where_, only(lane));
                end_with(lane, exit_reason::threw);
                return;
            }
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
            if (result != status::running) {
                end_with(lane, result == status::success ? exit_reason::success : exit_reason::failure);
            } else if (self_.is_check) {
                report_running_check(where_, self_.id);
                end_with(lane, exit_reason::failure);
            } else {
                result_.running |= only(lane);
            }
        }

        void end_with(unsigned lane, exit_reason why) {
            result_.success |= only_if(why == exit_reason::success, lane);
            cut_short(self_, where_, only(lane));
            self_.code_->end(where_, only(lane), data_, why);
        }

        const hosted_parent& self_;
        block& where_;
        node_data data_;
        call_board calls_;
        outcome result_;
    };

private:
    hosted_code code_;
    /// The children that have had their one tick.
    flag ticked_;
    flag called_;
};

template <bool IsAction>
std::unique_ptr<node> build_leaf(node_source& source) {
    return hosted_code::is_plain(source.type()) ? build_as<hosted_leaf<IsAction, true>>(source)
                                                : build_as<hosted_leaf<IsAction, false>>(source);
}

} // namespace

std::unique_ptr<node> build_hosted(node_source& source) {
    switch (source.type().kind) {
    case node_kind::action:
        return build_leaf<true>(source);
    case node_kind::condition:
        return build_leaf<false>(source);
    default:
        return std::make_unique<hosted_parent>(source);
    }
}

} // namespace vigil::ai::detail
