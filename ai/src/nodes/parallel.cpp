#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

#include <vigil/ai/load.hpp>

namespace vigil::ai::detail {
namespace {

/// A countdown for each of 64 agents, held as one mask for each binary digit.
class lane_countdown {
public:
    explicit lane_countdown(std::uint32_t count) : width_(static_cast<unsigned>(std::bit_width(count - 1))) {
        for (unsigned digit = 0; digit < width_; ++digit) {
            digits_[digit] = has(count - 1, digit) ? ~lanes{0} : 0;
        }
    }

    /// Counts one for each of these agents.
    void count(lanes agents) {
        for (unsigned digit = 0; agents != 0 && digit < width_; ++digit) {
            digits_[digit] ^= agents;
            agents &= digits_[digit];
        }
        reached_ |= agents;
    }

    lanes reached() const { return reached_; }

private:
    std::array<lanes, std::bit_width(max_nodes)> digits_;
    unsigned width_;
    lanes reached_ = 0;
};

class parallel_node final : public visited<parallel_node> {
public:
    explicit parallel_node(node_source& source)
        : succeed_on_(threshold(source, "succeed_on")), fail_on_(threshold(source, "fail_on")),
          succeeded_(source.flag_for_each_child()), failed_(source.flag_for_each_child()) {}

    class visit {
    public:
        visit(const parallel_node& self, block& where, lanes agents)
            : self_(self), where_(where), undecided_(agents), successes_(self.succeed_on_),
              failures_(self.fail_on_) {
            const lanes entering = self.entering(where, agents);
            for (std::uint32_t child = 0; child < self.child_count(); ++child) {
                // A reload can make a check of a child that has a kept result.
                const lanes forgotten = self.children[child]->is_check ? agents : entering;
                successes_.count(agents & (where[self.succeeded_[child]] &= ~forgotten));
                failures_.count(agents & (where[self.failed_[child]] &= ~forgotten));
            }
            decide();
        }

        bool next(child_call& call) {
            for (; undecided_ != 0 && child_ < self_.child_count(); ++child_) {
                call = {child_,
                        undecided_ & ~(where_[self_.succeeded_[child_]] | where_[self_.failed_[child_]])};
                if (call.agents != 0) {
                    return true;
                }
            }
            return false;
        }

        void take(child_call call, outcome child) {
            if (!self_.children[child_]->is_check) {
                where_[self_.succeeded_[child_]] |= child.success;
                where_[self_.failed_[child_]] |= failed(call.agents, child);
            }
            ++child_;
            busy_ |= child.running;
            successes_.count(child.success);
            failures_.count(failed(call.agents, child));
            decide();
        }

        outcome finish() const { return {successes_.reached(), undecided_ & busy_}; }

    private:
        void decide() {
            const lanes decided = undecided_ & (successes_.reached() | failures_.reached());
            undecided_ &= ~decided;
            cut_short(self_, where_, decided);
        }

        const parallel_node& self_;
        block& where_;
        lanes undecided_;
        lanes busy_ = 0;
        lane_countdown successes_;
        lane_countdown failures_;
        std::uint32_t child_ = 0;
    };

private:
    static std::uint32_t threshold(const node_source& source, std::string_view name) {
        const std::uint32_t all = std::max<std::uint32_t>(source.child_count(), 1);
        const json::reader written = source.field(name);
        if (written.raw().is_number()) {
            const auto count = written.integer({1, static_cast<double>(all)});
            return static_cast<std::uint32_t>(count.value_or(1));
        }
        if (written && !written.raw().is_string()) {
            written.expected(R"("all", "any" or a count)");
            return 1;
        }
        const bool is_all = written ? written.choice({"all", "any"}) == 0U
                                    : source.declaration(name).fallback.string() == "all";
        return is_all ? all : 1;
    }

    std::uint32_t succeed_on_;
    std::uint32_t fail_on_;
    /// The results that children which are not checks keep.
    flag succeeded_;
    flag failed_;
};

} // namespace

void declare_parallel(type_list& types) {
    declare<parallel_node>(
        types, node_kind::composite, "parallel",
        "Ticks all its children, until enough have succeeded or failed. A check among them is ticked afresh "
        "each time, as a monitor.",
        {declared("succeed_on", parameter_kind::threshold, "How many children must succeed.", "all"),
         declared("fail_on", parameter_kind::threshold, "How many children must fail.", "any")})
        .traits = {.only_arranges = true, .rechecks = true, .order = child_order::at_once};
}

} // namespace vigil::ai::detail
