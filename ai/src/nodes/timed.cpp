// The nodes that keep a timer.
#include "core/hash.hpp"
#include "core/words.hpp"
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"

namespace vigil::ai::detail {
namespace {

/// A duration for each agent, read once when it starts.
class timer {
public:
    timer(node_source& source, const expression& seconds) : seconds_(seconds), spans_(source.own<span>()) {}

    void start(block& where, lanes agents) const {
        const numbers lengths(seconds_, where, agents);
        for (const unsigned lane : each(agents)) {
            where[spans_][lane] = {where.now, lengths[lane]};
        }
    }

    bool is_fixed() const { return seconds_.is_constant(); }

    /// One that was never started has run out.
    lanes counting(const block& where, lanes agents) const {
        lanes found = 0;
        for (const unsigned lane : each(agents)) {
            const span timed = where[spans_][lane];
            found |= only_if((timed.seconds > 0) & !has_passed(where.now, timed.start, timed.seconds), lane);
        }
        return found;
    }

    timer_state state(const block& where, unsigned lane) const {
        const span timed = where[spans_][lane];
        return {timed.seconds - (where.now - timed.start), timed.seconds};
    }

    /// Gives its start and its length as the reason's values.
    void blame(const block& where, lanes agents, cause why) const {
        give_reason(where, agents, why, [&](unsigned lane) {
            const span timed = where[spans_][lane];
            return details{{number_cell(timed.start), number_cell(timed.seconds)}};
        });
    }

    static std::string left(const reason& why, double now) {
        return seconds_text(number_in(why.values[1]) - (now - number_in(why.values[0]))) + " left";
    }

    void describe(const block& where, unsigned lane, node_state& described) const {
        if (counting(where, only(lane)) != 0) {
            described.timer = state(where, lane);
        }
    }

private:
    struct span {
        double start;
        double seconds;
    };

    const expression& seconds_;
    column<span> spans_;
};

class cooldown_node final : public decorator<cooldown_node> {
public:
    static constexpr bool counts_runs = true;

    explicit cooldown_node(node_source& source)
        : acted(source.own_flag()), rest_(source, source.number("seconds", {0})) {
        reason_values = 2;
    }

    phrase describe(const reason& why, const wording& words) const override {
        return "cooling down, " + timer::left(why, words.now);
    }

    lanes before(block& where, lanes agents, outcome&) const {
        const lanes resting = rest_.counting(where, entering(where, agents));
        rest_.blame(where, resting, cause::cooling_down);
        return agents & ~resting;
    }

    void ran(block& where, lanes agents) const { rest_.start(where, agents); }
    void abandoned(block& where, lanes agents) const override {
        // Any other length may need the host.
        aborted(where, rest_.is_fixed() ? agents : 0);
        where[acted] &= ~agents;
    }
    void inspect(const block& where, unsigned lane, node_state& state) const override {
        rest_.describe(where, lane, state);
    }

    flag acted;

private:
    timer rest_;
};

class timeout_node final : public decorator<timeout_node> {
public:
    explicit timeout_node(node_source& source) : allowed_(source, source.number_above_zero("seconds")) {
        reason_values = 2;
    }

    phrase describe(const reason& why, const wording&) const override {
        return "timed out after " + seconds_text(number_in(why.values[1]));
    }

    lanes before(block& where, lanes agents, outcome&) const {
        allowed_.start(where, entering(where, agents));
        const lanes late = agents & ~allowed_.counting(where, agents);
        allowed_.blame(where, late, cause::timed_out);
        cut_short(*this, where, late);
        return agents & ~late;
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        if (state.running) {
            allowed_.describe(where, lane, state);
        }
    }

private:
    timer allowed_;
};

class chance_node final : public decorator<chance_node> {
public:
    explicit chance_node(node_source& source)
        : probability_(source.number("probability", {0, 1})),
          retry_(source, source.number("retry_after", {0})) {
        reason_values = 2;
    }

    phrase describe(const reason& why, const wording& words) const override {
        // A roll has its probability and no length of time.
        return why.values[1] == 0
                   ? "lost a roll with a probability of " + number_text(number_in(why.values[0]))
                   : "lost its last roll, " + timer::left(why, words.now);
    }

    lanes before(block& where, lanes agents, outcome&) const {
        const lanes asking = entering(where, agents);
        const lanes barred = retry_.counting(where, asking);
        retry_.blame(where, barred, cause::unlucky);
        const lanes rolling = asking & ~barred;
        if (rolling == 0) {
            return agents & ~barred;
        }
        const numbers odds(probability_, where, rolling);
        lanes lost = 0;
        for (const unsigned lane : each(rolling)) {
            lost |= only_if(!(draw(where.streams[lane]) < odds[lane]), lane);
        }
        retry_.start(where, lost);
        give_reason(where, lost, cause::unlucky,
                    [&](unsigned lane) { return details{{number_cell(odds[lane])}}; });
        return agents & ~(barred | lost);
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        retry_.describe(where, lane, state);
    }

private:
    const expression& probability_;
    timer retry_;
};

class wait_node final : public node {
public:
    explicit wait_node(node_source& source) : pause_(source, source.number("seconds", {0})) {
        reason_values = 2;
    }

    phrase describe(const reason& why, const wording& words) const override {
        return "waiting, " + timer::left(why, words.now);
    }

    outcome tick(block& where, lanes agents) const override {
        if (const lanes fresh = entering(where, agents)) {
            enter_action(where, fresh);
            pause_.start(where, fresh);
        }
        const lanes waiting = pause_.counting(where, agents);
        pause_.blame(where, waiting, cause::waiting);
        return {agents & ~waiting, waiting};
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        if (state.running) {
            pause_.describe(where, lane, state);
        }
    }

private:
    timer pause_;
};

} // namespace

void declare_timed_nodes(type_list& types) {
    declare<cooldown_node>(
        types, node_kind::decorator, "cooldown",
        "Fails until some time has passed since its child's last run ended, even by an abort.",
        {number_parameter("seconds", "How long; read when the run ends.")})
        .traits = {.throttles = true};
    declare<timeout_node>(types, node_kind::decorator, "timeout",
                          "Aborts its child and fails when some time has passed since entry.",
                          {number_parameter("seconds", "How long; above 0.")});
    declare<chance_node>(
        types, node_kind::decorator, "chance", "On entry, goes on to its child by chance, or else fails.",
        {number_parameter("probability", "From 0 to 1."),
         number_parameter("retry_after", "After a lost roll, it fails without rolling for this many seconds.",
                          1)})
        .traits = {.throttles = true};
    declare<wait_node>(types, node_kind::action, "wait", "Succeeds when some time has passed since entry.",
                       {number_parameter("seconds", "How long.")})
        .traits = {.never_fails = true, .takes_time = true};
}

} // namespace vigil::ai::detail
