#pragma once

#include "tests/ai/sketch.hpp"

#include <algorithm>
#include <utility>

// What every node of the textbook design shares. See textbook.hpp.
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
    std::vector<std::uint32_t> items{2, 0};
    std::uint32_t item = 0;
    std::uint32_t height = 0;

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

} // namespace vigil::ai::sketches::textbook
