// A sequence with "resume", which keeps its place when it is aborted.
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

namespace vigil::ai::detail {
namespace {

class resuming_node final : public visited<resuming_node> {
public:
    explicit resuming_node(node_source& source) : place_(source.flag_for_each_child()) {
        is_check = source.has_only_checks();
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        for (std::uint32_t child = 0; child < child_count(); ++child) {
            if (has(where[place_[child]], lane)) {
                state.count = {child, child_count()};
            }
        }
    }

    phrase describe(const reason& why, const wording& words) const override {
        return "resumed at " + words.branch(why.by);
    }

    class visit {
    public:
        visit(const resuming_node& self, block& where, lanes agents) : self_(self), where_(where) {
            for (std::uint32_t child = 0; child < self.child_count(); ++child) {
                ahead_ |= agents & placed_at(child);
            }
            active_ = agents & ~ahead_;
            returning_ = self.entering(where, ahead_);
        }

        bool next(child_call& call) {
            for (; (active_ | ahead_) != 0 && child_ < self_.child_count(); ++child_) {
                arrived_ = ahead_ & placed_at(child_);
                ahead_ &= ~arrived_;
                call = {child_, active_ | arrived_};
                if (call.agents != 0) {
                    return true;
                }
            }
            return false;
        }

        void take(child_call call, outcome child) {
            ++child_;
            assign(where_[self_.place_[call.child]], call.agents, child.running);
            running_ |= child.running;
            active_ = child.success;
            give_reason(where_, call.child > 0 ? returning_ & arrived_ & child.running : 0, cause::resumed,
                        [&](unsigned) { return details{.by = self_.children[call.child]->id}; });
        }

        outcome finish() const { return {active_, running_}; }

    private:
        /// A child can be running with no place kept, if a reload has just turned "resume" on.
        lanes placed_at(std::uint32_t child) const {
            return where_[self_.place_[child]] | where_[self_.child_running[child]];
        }

        const resuming_node& self_;
        block& where_;
        /// The agents whose place is still to come, and those that go on to the next child.
        lanes ahead_ = 0;
        lanes active_ = 0;
        lanes returning_ = 0;
        lanes arrived_ = 0;
        lanes running_ = 0;
        std::uint32_t child_ = 0;
    };

private:
    flag place_;
};

} // namespace

std::unique_ptr<node> build_resuming_sequence(node_source& source) {
    return std::make_unique<resuming_node>(source);
}

} // namespace vigil::ai::detail
