#include "core/hash.hpp"
#include "core/words.hpp"
#include "nodes/ranking.hpp"

#include <vigil/maths.hpp>

#include <algorithm>

namespace vigil::ai::detail {
namespace {

class utility_node final : public visited<utility_node> {
public:
    explicit utility_node(node_source& source)
        : inertia_(source.number("inertia", {0})), temperature_(source.number("temperature", {0})),
          halves_(source.field("half_life")),
          decay_(halves_ ? source.number_above_zero("half_life") : source.number("recovery", {0})),
          options_(source.own<options>()), standings_(source.for_each_child<standing>()),
          untried_(source.flag_for_each_child()), acted_(source.flag_for_each_child()),
          called_(source.scratch_flag_for_each_child()), room_(shortlist::reserve(source)) {
        if (halves_ && source.field("recovery")) {
            source.field("half_life")
                .error("fatigue cannot have both a recovery and a half_life", "keep one");
        }
        reason_values = 4;
        const expression& fatigue = source.number("fatigue", {0});
        for (const settings& child : source.child_settings()) {
            scores_.push_back(&child.number("score"));
            fatigues_.push_back(child.field("fatigue") ? &child.number("fatigue", {0}) : &fatigue);
        }
    }

    phrase describe(const reason& why, const wording& words) const override {
        if (why.cause == cause::no_candidate) {
            return why.values[0] != 0 ? "its score is not above 0" : "no child's score is above 0";
        }
        utility_state parts{why.by, number_in(why.values[0]), number_in(why.values[1]),
                            number_in(why.values[2]), number_in(why.values[3])};
        parts.total = parts.score + parts.inertia - parts.fatigue + parts.noise;
        return "chose " + words.branch(why.by) + " at " + utility_text(parts);
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        for (std::uint32_t child = 0; child < child_count(); ++child) {
            state.utilities.push_back(parts_of(where, child, lane));
        }
    }

    class visit {
    public:
        visit(const utility_node& self, block& where, lanes agents)
            : self_(self), where_(where), agents_(agents), calls_(self, where, self.called_),
              choosing_(self.room_, self.child_count()), candidates_(self.weigh(where, agents)) {
            holding_ = resuming(self, where, agents);
            go_on(agents);
        }

        bool next(child_call& call) {
            if (!calls_.next(call)) {
                return false;
            }
            const lanes entering = self_.children[call.child]->entering(where_, call.agents);
            where_[self_.acted_[call.child]] &= ~entering;
            probe_.open(where_, self_, *self_.children[call.child], entering & holding_);
            watch_.begin(where_, call.agents);
            return true;
        }

        void take(child_call call, outcome child) {
            assign(holding_, call.agents, probe_.close(where_, child));
            if (const lanes runs = watch_.end(where_, self_.acted_[call.child], call.agents, child)) {
                self_.tire(where_, call.child, runs);
            }
            result_ |= child;
            give_reason(where_, call.agents, cause::scored, [&](unsigned lane) {
                const utility_state parts = self_.parts_of(where_, call.child, lane);
                return details{{number_cell(parts.score), number_cell(parts.inertia),
                                number_cell(parts.fatigue), number_cell(parts.noise)},
                               parts.child};
            });
            where_[self_.untried_[call.child]] &= ~call.agents;
            go_on(failed(call.agents, child));
        }

        outcome finish() const {
            give_reason(where_, agents_ & ~candidates_, cause::no_candidate);
            return result_;
        }

    private:
        void go_on(lanes agents) {
            for (const unsigned lane : each(agents)) {
                if (const std::optional<std::uint32_t> child = self_.best(where_, lane, choosing_)) {
                    calls_.send(*child, only(lane));
                }
            }
        }

        const utility_node& self_;
        block& where_;
        lanes agents_;
        call_board calls_;
        shortlist choosing_;
        /// The agents that have any candidate, and those whose running child has not had its turn or been
        /// aborted.
        lanes candidates_;
        lanes holding_;
        outcome result_;
        probe probe_{};
        run_watch watch_{};
    };

private:
    static constexpr double tie = 1e-6;

    /// As last read, so that an agent can be inspected without the host.
    struct options {
        double inertia;
        double decay;
        /// The child that was running when this tick began, counted from 1.
        std::uint64_t incumbent;
    };

    struct standing {
        double score;
        double noise;
        double total;
        /// As it was at `tired_at`.
        double fatigue;
        double tired_at;
    };

    double present_fatigue(const standing& child, double decay, double now) const {
        if (!(child.fatigue > 0) || !(decay > 0)) {
            return halves_ ? 0 : child.fatigue;
        }
        const double rested = now - child.tired_at;
        return halves_ ? child.fatigue * maths::exp2(-rested / decay)
                       : std::max(child.fatigue - rested * decay, 0.0);
    }

    /// Works out the totals, aborts a running child that is no candidate, and returns who has a candidate.
    lanes weigh(block& where, lanes agents) const {
        const numbers inertias(inertia_, where, agents);
        const numbers decays(decay_, where, agents);
        for (const unsigned lane : each(agents)) {
            where[options_][lane] = {inertias[lane], decays[lane], 0};
        }
        if (const lanes fresh = entering(where, agents)) {
            draw_noise(where, fresh);
        }
        lanes with_candidates = 0;
        lanes dropped = 0;
        for (std::uint32_t child = 0; child < child_count(); ++child) {
            const numbers scores(*scores_[child], where, agents);
            const lanes busy = where[child_running[child]] & agents;
            lanes candidates = 0;
            for (const unsigned lane : each(agents)) {
                standing& own = where[standings_[child]][lane];
                own.score = scores[lane];
                own.total = own.score + own.noise - present_fatigue(own, decays[lane], where.now);
                candidates |= only_if(own.score > 0, lane);
            }
            for (const unsigned lane : each(busy)) {
                where[standings_[child]][lane].total += inertias[lane];
                where[options_][lane].incumbent = child + 1;
            }
            assign(where[untried_[child]], agents, candidates);
            with_candidates |= candidates;
            dropped |= busy & ~candidates;
        }
        if (dropped != 0) {
            give_reason(where, dropped, cause::no_candidate, [](unsigned) { return details{{1}}; });
            cut_short(*this, where, dropped);
        }
        return with_candidates;
    }

    /// Ranking by total plus Gumbel noise picks the first child by softmax.
    void draw_noise(block& where, lanes agents) const {
        const numbers temperatures(temperature_, where, agents);
        for (const unsigned lane : each(agents)) {
            const double temperature = temperatures[lane];
            for (std::uint32_t child = 0; child < child_count(); ++child) {
                where[standings_[child]][lane].noise =
                    temperature > 0
                        ? -temperature * maths::log(-maths::log(draw_above_zero(where.streams[lane])))
                        : 0;
            }
        }
    }

    std::optional<std::uint32_t> best(const block& where, unsigned lane, shortlist& choosing) const {
        const auto total_of = [&](std::uint32_t child) { return where[standings_[child]][lane].total; };
        const std::optional<std::uint32_t> found = choosing.best(where, lane, untried_, total_of, tie);
        if (const auto incumbent = static_cast<std::uint32_t>(where[options_][lane].incumbent - 1);
            found && incumbent < child_count() && has(where[untried_[incumbent]], lane) &&
            total_of(incumbent) + tie >= total_of(*found)) {
            return incumbent;
        }
        return found;
    }

    void tire(block& where, std::uint32_t child, lanes agents) const {
        const numbers added(*fatigues_[child], where, agents);
        for (const unsigned lane : each(agents)) {
            standing& own = where[standings_[child]][lane];
            own.fatigue =
                present_fatigue(own, where[options_][lane].decay, where.now) + std::max(0.0, added[lane]);
            own.tired_at = where.now;
        }
    }

    utility_state parts_of(const block& where, std::uint32_t child, unsigned lane) const {
        const standing& own = where[standings_[child]][lane];
        const options& read = where[options_][lane];
        utility_state parts{children[child]->id, own.score,
                            has(where[child_running[child]], lane) ? read.inertia : 0,
                            present_fatigue(own, read.decay, where.now), own.noise};
        parts.total = parts.score + parts.inertia - parts.fatigue + parts.noise;
        return parts;
    }

    const expression& inertia_;
    const expression& temperature_;
    bool halves_;
    const expression& decay_;
    std::vector<const expression*> scores_;
    std::vector<const expression*> fatigues_;
    column<options> options_;
    column<standing> standings_;
    flag untried_;
    flag acted_;
    flag called_;
    column<std::uint32_t> room_;
};

} // namespace

void declare_utility_selector(type_list& types) {
    declare<utility_node>(
        types, node_kind::composite, "utility_selector",
        "On every tick, tries the children whose score is above 0 by falling total: score, plus inertia, "
        "minus fatigue.",
        {number_parameter("inertia", "Added to the running child's score.", 0.25),
         number_parameter("fatigue", "What a child gains in fatigue when it finishes a run.", 0.4),
         number_parameter("recovery", "The fatigue lost each second.", 0.15),
         number_parameter("half_life", "In place of recovery: the seconds in which fatigue halves.",
                          may_be_left_out),
         number_parameter("temperature", "Above 0, the first choice is drawn by softmax.", 0)},
        {number_parameter("score", "How much this child is wanted; 0 or less rules it out."),
         number_parameter("fatigue", "This child's own, in place of the selector's.", may_be_left_out)})
        .traits = {.probes = true, .order = child_order::by_utility, .stops_at = stop_rule::success};
}

} // namespace vigil::ai::detail
