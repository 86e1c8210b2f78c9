#pragma once

#include "tests/ai/sketch.hpp"

#include <algorithm>
#include <utility>

// The usual design, with a heap object and a virtual call for each node of each agent, written straight from
// the node reference. The property tests hold the engine to it, and the benchmark times the engine against
// it.
namespace vigil::ai::sketches::textbook {

class task;

struct lock {
    std::uint32_t free = 0;
    std::vector<struct guard_task*> holders;
    std::vector<struct guard_task*> queue;
};

/// One agent.
struct mind {
    subject* host = nullptr;
    std::unique_ptr<task> root;
    double now = 0;
    dice random;
    std::uint64_t actions = 0;
    std::uint64_t signals = 0;
    /// The running sibling of the probe that is under way.
    task* rival = nullptr;
    std::array<bool, key_count> keys{};
    std::array<lock, semaphore_count> locks{{{1}, {2}}};

    bool has_passed(double start, double seconds) const { return now - start >= seconds - 1e-6; }
    void abort_rival();
    void enter_action() { ++actions, abort_rival(); }
};

class task {
public:
    virtual ~task() = default;

    status run(mind& own) {
        if (!is_running) {
            actions_seen = false;
            enter(own);
        }
        const std::uint64_t before = own.actions;
        const status result = tick(own);
        actions_seen = actions_seen || own.actions != before;
        is_running = result == status::running;
        return result;
    }
    void abort(mind& own) {
        if (std::exchange(is_running, false)) {
            abort_children(own);
            aborted(own);
        }
    }
    void abort_children(mind& own) {
        for (const auto& child : children) {
            child->abort(own);
        }
    }
    bool contains(const task* other) const {
        return other == this || std::any_of(children.begin(), children.end(),
                                            [&](const auto& each) { return each->contains(other); });
    }

    const sketch* from = nullptr;
    std::vector<std::unique_ptr<task>> children;
    bool is_running = false;
    bool is_check = false;
    bool actions_seen = false;

protected:
    virtual void enter(mind&) {}
    virtual status tick(mind& own) = 0;
    virtual void aborted(mind&) {}

    static status as_status(bool succeeded) { return succeeded ? status::success : status::failure; }
    static bool had_run(const task& child, status result) {
        return result == status::success || (result == status::failure && child.actions_seen);
    }
    static double score_of(const mind& own, const task& child) {
        return own.host->inputs[child.from->score_input()] - 0.125;
    }
    bool holds(const mind& own) const {
        return own.host->inputs[from->which] < from->threshold() || (!from->option && own.keys[from->key()]);
    }
    status fail(mind& own) { return abort_children(own), status::failure; }
    /// With no running sibling, it is a plain tick.
    static status probe(mind& own, task& child, task* sibling) {
        if (sibling == nullptr || sibling == &child || !sibling->is_running) {
            return child.run(own);
        }
        own.rival = sibling;
        const status result = child.run(own);
        if (result != status::failure) {
            own.abort_rival();
        }
        own.rival = nullptr;
        return result;
    }
};

inline void mind::abort_rival() {
    if (rival != nullptr) {
        std::exchange(rival, nullptr)->abort(*this);
    }
}

struct ordered_task final : task {
    std::vector<std::pair<double, task*>> order;
    std::size_t next = 0;
    status goes_on = status::success;

    void enter(mind& own) override {
        next = 0;
        const bool is_selector = from->is == form::selector || from->is == form::random_selector ||
                                 from->is == form::priority_selector;
        goes_on = as_status(!is_selector);
        if (from->is <= form::reactive_sequence && !order.empty()) {
            return;
        }
        order.clear();
        for (const auto& child : children) {
            double rank = 0;
            if (from->is == form::priority_selector) {
                rank = score_of(own, *child);
            } else if (from->is >= form::random_sequence) {
                if (child->from->weight() == 0) {
                    continue;
                }
                rank = std::log(own.random.unit()) / child->from->weight();
            }
            order.insert(
                std::find_if(order.begin(), order.end(), [&](auto each) { return each.first < rank; }),
                {rank, child.get()});
        }
    }
    status tick(mind& own) override {
        for (std::size_t earlier = 0; from->is == form::reactive_sequence && earlier < next; ++earlier) {
            if (children[earlier]->is_check && children[earlier]->run(own) == status::failure) {
                return fail(own);
            }
        }
        for (; next < order.size(); ++next) {
            if (const status result = order[next].second->run(own); result != goes_on) {
                return result;
            }
        }
        return goes_on;
    }
};

struct reactive_selector_task final : task {
    task* current = nullptr;

    void enter(mind&) override { current = nullptr; }
    status tick(mind& own) override {
        for (const auto& child : children) {
            if (current != nullptr && current != child.get() && current->is_running &&
                !child->from->preempts()) {
                continue;
            }
            if (const status result = probe(own, *child, current); result != status::failure) {
                current = child.get();
                return result;
            }
        }
        return status::failure;
    }
};

struct parallel_task final : task {
    std::vector<status> kept;

    void enter(mind&) override { kept.assign(children.size(), status::running); }
    status tick(mind& own) override {
        std::array<std::uint32_t, 3> counts{};
        for (const status each : kept) {
            counts[static_cast<std::size_t>(each)] += each != status::running ? 1 : 0;
        }
        for (std::size_t index = 0; index < children.size(); ++index) {
            if (kept[index] != status::running) {
                continue;
            }
            const status result = children[index]->run(own);
            kept[index] = children[index]->is_check ? status::running : result;
            ++counts[static_cast<std::size_t>(result)];
            if (counts[0] >= from->succeed_on() || counts[1] >= from->fail_on()) {
                return abort_children(own), result;
            }
        }
        return counts[2] > 0 ? status::running : status::failure;
    }
};

struct utility_task final : task {
    struct standing {
        double noise = 0;
        double fatigue = 0;
        double tired_at = 0;
        double total = 0;
        bool is_candidate = false;
    };
    std::vector<standing> standings;

    double fatigue_of(const mind& own, const standing& child) const {
        const double rested = own.now - child.tired_at;
        if (child.fatigue == 0) {
            return 0;
        }
        return from->option ? child.fatigue * std::exp2(-rested / 0.5)
                            : std::max(0.0, child.fatigue - rested * 0.5);
    }
    void enter(mind& own) override {
        standings.resize(children.size());
        for (standing& each : standings) {
            each.noise = from->rare_option ? -0.25 * std::log(-std::log(own.random.unit())) : 0;
        }
    }
    status tick(mind& own) override {
        task* current = nullptr;
        for (std::size_t index = 0; index < children.size(); ++index) {
            task& child = *children[index];
            standing& each = standings[index];
            each.is_candidate = score_of(own, child) > 0;
            each.total =
                score_of(own, child) + each.noise - fatigue_of(own, each) + (child.is_running ? 0.25 : 0);
            current = child.is_running ? &child : current;
            if (!each.is_candidate) {
                child.abort(own);
            }
        }
        for (;;) {
            std::size_t best = children.size();
            for (std::size_t index = 0; index < children.size(); ++index) {
                const double margin = children[index].get() == current ? -1e-6 : 1e-6;
                if (standings[index].is_candidate &&
                    (best == children.size() || standings[index].total > standings[best].total + margin)) {
                    best = index;
                }
            }
            if (best == children.size()) {
                return status::failure;
            }
            standing& chosen = standings[best];
            chosen.is_candidate = false;
            const status result = probe(own, *children[best], current);
            if (had_run(*children[best], result)) {
                chosen.fatigue = fatigue_of(own, chosen) + 0.4;
                chosen.tired_at = own.now;
            }
            if (result != status::failure) {
                return result;
            }
        }
    }
};

struct planner_task final : task {
    using key_state = std::array<bool, key_count>;
    std::vector<std::size_t> plan;
    std::vector<std::size_t> trial;
    std::uint32_t plan_cost = 0;
    std::uint32_t failed = 0;
    std::size_t next = 0;

    static bool may_start(const sketch& step, const key_state& keys) {
        return !step.has_requirement() || keys[step.required_key()];
    }
    void search(key_state keys, std::uint32_t used, std::uint32_t cost) {
        if (keys[from->key()]) {
            plan = trial;
            plan_cost = cost;
            return;
        }
        for (std::size_t index = 0; index < children.size(); ++index) {
            const sketch& step = *children[index]->from;
            if ((used >> index & 1) == 0 && may_start(step, keys) && cost + step.amount < plan_cost) {
                key_state after = keys;
                after[step.effect_key()] = step.effect();
                trial.push_back(index);
                search(after, used | 1U << index, cost + step.amount);
                trial.pop_back();
            }
        }
    }
    void enter(mind&) override { failed = 0, plan.clear(); }
    status tick(mind& own) override {
        if (plan.empty()) {
            next = 0;
            plan_cost = 1000;
            search(own.keys, failed, 0);
            if (plan.empty()) {
                return as_status(own.keys[from->key()]);
            }
        }
        for (; next < plan.size(); ++next) {
            task& step = *children[plan[next]];
            if (!step.is_running && !may_start(*step.from, own.keys)) {
                break;
            }
            const status result = step.run(own);
            if (result == status::running) {
                return result;
            }
            if (result == status::failure) {
                failed |= 1U << plan[next];
                break;
            }
            own.keys[step.from->effect_key()] = step.from->effect();
            if (own.keys[from->key()]) {
                return status::success;
            }
        }
        plan.clear();
        return status::running;
    }
};

struct guard_task final : task {
    bool is_waiting = false;
    double granted_at = 0;
    guard_task* heir = nullptr;

    lock& lock_of(mind& own) const { return own.locks[from->which % semaphore_count]; }
    bool acquire(mind& own, lock& wanted) {
        if (wanted.free > 0) {
            --wanted.free;
            wanted.holders.push_back(this);
            return true;
        }
        for (guard_task* holder : wanted.holders) {
            if (own.rival != nullptr && holder->heir == nullptr && own.rival->contains(holder)) {
                holder->heir = this;
                return true;
            }
        }
        return false;
    }
    status tick(mind& own) override {
        lock& wanted = lock_of(own);
        if (!is_running && !acquire(own, wanted)) {
            if (!from->option) {
                return status::failure;
            }
            wanted.queue.push_back(this);
            is_waiting = true;
            granted_at = HUGE_VAL;
        }
        if (is_waiting && granted_at >= own.now) {
            return status::running;
        }
        is_waiting = false;
        const status result = children[0]->run(own);
        if (result != status::running) {
            aborted(own);
        }
        return result;
    }
    void aborted(mind& own) override {
        lock& held = lock_of(own);
        is_waiting = false;
        std::erase(held.queue, this);
        for (guard_task*& holder : held.holders) {
            holder->heir = holder->heir == this ? nullptr : holder->heir;
            holder = holder == this && heir != nullptr ? std::exchange(heir, nullptr) : holder;
        }
        held.free += static_cast<std::uint32_t>(std::erase(held.holders, this));
        if (held.free > 0 && !held.queue.empty()) {
            --held.free;
            held.holders.emplace_back(held.queue.front())->granted_at = own.now;
            held.queue.erase(held.queue.begin());
        }
    }
};

/// Each decorator and leaf is a class of its own, with only its own branch compiled in.
template <form Is>
struct small_task final : task {
    double start = -HUGE_VAL;
    std::uint64_t count = 0;

    void enter(mind& own) override {
        if constexpr (Is == form::timeout || Is == form::wait) {
            start = own.now;
        } else if constexpr (Is != form::limit) {
            count = Is == form::interrupt ? own.signals : 0;
        }
    }
    void aborted(mind& own) override {
        if constexpr (Is == form::work) {
            own.host->abort(from->id);
        } else if constexpr (Is == form::cooldown || Is == form::limit) {
            ran(own, actions_seen);
        }
    }
    void ran(const mind& own, bool had) {
        start = had ? own.now : start;
        count += had ? 1 : 0;
    }
    status tick(mind& own) override {
        if constexpr (Is >= form::condition) {
            return tick_leaf(own);
        } else {
            if (Is == form::interrupt && count != own.signals) {
                return abort_children(own), as_status(from->option);
            }
            if (refuses(own)) {
                return fail(own);
            }
            const status result = children[0]->run(own);
            return result == status::running ? result : finished(own, result == status::success);
        }
    }
    bool refuses(mind& own) {
        if (Is == form::chance && !is_running && own.has_passed(start, from->seconds()) &&
            own.random.unit() >= from->threshold()) {
            start = own.now;
        }
        switch (Is) {
        case form::conditional:
            return !(is_running && from->rare_option) && !holds(own);
        case form::cooldown:
        case form::chance:
            return !is_running && !own.has_passed(start, from->seconds());
        case form::limit:
            return !is_running && count >= from->amount * from->amount;
        default:
            return Is == form::timeout && own.has_passed(start, from->seconds());
        }
    }
    status finished(const mind& own, bool succeeded) {
        switch (Is) {
        case form::inverter:
            return as_status(!succeeded);
        case form::force_success:
        case form::force_failure:
            return as_status(Is == form::force_success);
        case form::repeat:
            if (!succeeded && !from->option) {
                return status::failure;
            }
            return ++count == from->amount ? status::success : status::running;
        case form::until_success:
            return succeeded || ++count == from->amount ? as_status(succeeded) : status::running;
        case form::until_failure:
            return succeeded ? status::running : status::success;
        case form::cooldown:
        case form::limit:
            ran(own, succeeded || actions_seen || children[0]->actions_seen);
            [[fallthrough]];
        default:
            return as_status(succeeded);
        }
    }
    status tick_leaf(mind& own) {
        if (Is >= form::wait && !is_running) {
            own.enter_action();
        }
        switch (Is) {
        case form::condition:
            return as_status(holds(own));
        case form::log:
            return own.host->note(3), status::success;
        case form::wait:
            return own.has_passed(start, from->seconds()) ? status::success : status::running;
        case form::set:
            return own.keys[from->key()] = from->rare_option, status::success;
        case form::signal:
            return ++own.signals, status::success;
        case form::work:
            if (!is_running) {
                ticks_left = from->amount;
                own.host->enter(from->id);
            }
            return own.host->work(from->id, ticks_left, from->rare_option);
        default:
            return status::running;
        }
    }

    std::uint32_t ticks_left = 0;
};

template <form Is>
std::unique_ptr<task> make_task() {
    if constexpr (Is == form::reactive_selector) {
        return std::make_unique<reactive_selector_task>();
    } else if constexpr (Is <= form::priority_selector) {
        return std::make_unique<ordered_task>();
    } else if constexpr (Is == form::parallel) {
        return std::make_unique<parallel_task>();
    } else if constexpr (Is == form::utility_selector) {
        return std::make_unique<utility_task>();
    } else if constexpr (Is == form::planner) {
        return std::make_unique<planner_task>();
    } else if constexpr (Is == form::semaphore) {
        return std::make_unique<guard_task>();
    } else {
        return std::make_unique<small_task<Is>>();
    }
}

inline std::unique_ptr<task> build(const sketch& from) {
#define VIGIL_AS_MAKER(name) make_task<form::name>,
    static constexpr std::array makers{VIGIL_SKETCH_FORMS(VIGIL_AS_MAKER)};
    std::unique_ptr<task> made = makers[static_cast<std::size_t>(from.is)]();
    made->from = &from;
    made->is_check = from.is <= form::reactive_selector ||
                     (from.is >= form::inverter && from.is <= form::force_failure) ||
                     from.is == form::conditional || (from.is >= form::subtree && from.is <= form::log);
    for (const sketch& child : from.children) {
        made->is_check = made->children.emplace_back(build(child))->is_check && made->is_check;
    }
    return made;
}

/// With the stream that the engine gives entity `id`. The sketch must outlive it.
inline mind make_mind(const sketch& root, subject& host, std::uint64_t seed, std::uint32_t id) {
    return {.host = &host, .root = build(root), .random = {scrambled((scrambled(seed) ^ id) + dice::step)}};
}

} // namespace vigil::ai::sketches::textbook
