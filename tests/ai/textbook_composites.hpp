#pragma once

#include "tests/ai/textbook_task.hpp"

#include <algorithm>

namespace vigil::ai::sketches::textbook {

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

} // namespace vigil::ai::sketches::textbook
