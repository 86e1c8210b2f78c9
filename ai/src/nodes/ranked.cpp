// The composites that put their children in an order of their own on entry.
#include "core/hash.hpp"
#include "nodes/ranking.hpp"

#include <vigil/maths.hpp>

#include <algorithm>

namespace vigil::ai::detail {
namespace {

enum class ranked_kind { random_sequence, random_selector, priority_selector };

template <ranked_kind Kind>
class ranked_node final : public visited<ranked_node<Kind>> {
public:
    explicit ranked_node(node_source& source) : order_(source) {
        for (const settings& child : source.child_settings()) {
            measures_.push_back(is_random ? &child.number("weight", {0}) : &child.number("score"));
            is_even_ = is_even_ && measures_.back()->is_constant() &&
                       measures_.back()->constant == measures_.front()->constant;
        }
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        order_.describe(*this, where, lane, state);
    }

    class visit {
    public:
        visit(const ranked_node& self, block& where, lanes agents)
            : self_(self), where_(where), calls_(self.order_.calls(self, where)),
              choosing_(self.order_.begin_choosing()) {
            if (const lanes entering = self.entering(where, agents)) {
                self.rank(where, entering);
            }
            go_on(ranking::resume(self, where, agents, calls_));
        }

        bool next(child_call& call) { return calls_.next(call); }

        void take(child_call call, outcome child) {
            self_.order_.mark_tried(where_, call.child, call.agents & ~child.running);
            result_ |= {is_sequence ? 0 : child.success, child.running};
            go_on(is_sequence ? child.success : failed(call.agents, child));
        }

        outcome finish() const { return result_; }

    private:
        void go_on(lanes agents) {
            for (const unsigned lane : each(agents)) {
                if (const std::optional<std::uint32_t> child = self_.order_.best(where_, lane, choosing_)) {
                    calls_.send(*child, only(lane));
                } else {
                    result_.success |= only_if(is_sequence, lane);
                }
            }
        }

        const ranked_node& self_;
        block& where_;
        call_board calls_;
        shortlist choosing_;
        outcome result_;
    };

private:
    static constexpr bool is_sequence = Kind == ranked_kind::random_sequence;
    static constexpr bool is_random = Kind != ranked_kind::priority_selector;

    void rank(block& where, lanes agents) const {
        order_.clear(where, agents);
        for (std::uint32_t child = 0; child < measures_.size(); ++child) {
            const numbers measures(*measures_[child], where, agents);
            for (const unsigned lane : each(agents)) {
                const double measure = measures[lane];
                if (!is_random) {
                    order_.list(where, child, lane, std::isnan(measure) ? -HUGE_VAL : measure);
                } else if (measure > 0) {
                    // Sorting by log(u) / weight is the same as drawing by weight without replacement.
                    const double drawn = draw_above_zero(where.streams[lane]);
                    order_.list(where, child, lane, is_even_ ? drawn : maths::log(drawn) / measure);
                }
            }
        }
    }

    ranking order_;
    std::vector<const expression*> measures_;
    bool is_even_ = true;
};

} // namespace

void ranking::describe(const node& parent, const block& where, unsigned lane, node_state& state) const {
    if (!state.running) {
        return;
    }
    std::vector<std::uint32_t> order;
    for (std::uint32_t child = 0; child < children_; ++child) {
        if (has(where[listed_[child]], lane)) {
            order.push_back(child);
            state.step += has(where[untried_[child]], lane) ? 0 : 1;
        }
    }
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(where[rank_[b]][lane], a) < std::pair(where[rank_[a]][lane], b);
    });
    for (const std::uint32_t child : order) {
        state.order.push_back(parent.children[child]->id);
    }
}

void declare_ranked_composites(type_list& types) {
    using enum node_kind;
    const parameter_info weight =
        number_parameter("weight", "This child's share of the draw; 0 leaves it out.", 1);
    declare<ranked_node<ranked_kind::random_sequence>>(types, composite, "random_sequence",
                                                       "A sequence whose order is drawn on entry, by weight.",
                                                       {}, {weight})
        .traits = {.order = child_order::at_random, .stops_at = stop_rule::failure};
    declare<ranked_node<ranked_kind::random_selector>>(types, composite, "random_selector",
                                                       "A selector whose order is drawn on entry, by weight.",
                                                       {}, {weight})
        .traits = {.order = child_order::at_random, .stops_at = stop_rule::success};
    declare<ranked_node<ranked_kind::priority_selector>>(
        types, composite, "priority_selector",
        "A selector that orders its children on entry by falling score, ties in file order.", {},
        {number_parameter("score", "This child's priority.")})
        .traits = {.order = child_order::by_priority, .stops_at = stop_rule::success};
}

} // namespace vigil::ai::detail
