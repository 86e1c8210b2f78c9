#pragma once

#include "tests/ai/textbook_task.hpp"

// The textbook's tasks for sketches that are recast. See `sketch::is_recast`.
namespace vigil::ai::sketches::textbook {

struct resuming_task final : task {
    std::size_t place = 0;

    status tick(mind& own) override {
        status result = status::success;
        for (; place < children.size() && (result = children[place]->run(own)) == status::success;) {
            ++place;
        }
        place = result == status::running ? place : 0;
        return result;
    }
};

struct machine_task final : task {
    std::size_t state = 0;
    std::uint64_t signals_seen = 0;

    void enter(mind&) override { state = 0; }
    status tick(mind& own) override {
        if (task& current = *children[state]; current.is_running) {
            const sketch& ways = *current.from;
            if (own.host->inputs[ways.score_input()] < ways.threshold() / 2) {
                current.abort(own);
                state = ways.next_state(0, children.size());
            } else if (own.signals != signals_seen) {
                current.abort(own);
                state = ways.next_state(1, children.size());
            }
        }
        signals_seen = own.signals;
        const status result = children[state]->run(own);
        if (result != as_status(children[state]->from->effect())) {
            return result;
        }
        state = children[state]->from->next_state(2, children.size());
        return status::running;
    }
};

struct for_each_task final : task {
    std::vector<std::uint32_t> left;

    void enter(mind& own) override { left.assign(own.items.rbegin(), own.items.rend()); }
    status tick(mind& own) override {
        if (left.empty()) {
            return status::success;
        }
        own.item = children[0]->is_running ? own.item : left.back();
        const status result = children[0]->run(own);
        if (result != status::success) {
            return result;
        }
        left.pop_back();
        return left.empty() ? status::success : status::running;
    }
};

/// It keeps its signal, and starts its child afresh for another.
struct on_signal_task final : task {
    std::uint64_t signals_seen = 0;

    status tick(mind& own) override {
        if (std::exchange(signals_seen, own.signals) != own.signals) {
            abort_children(own);
        } else if (!is_running) {
            return status::failure;
        }
        return children[0]->run(own);
    }
};

struct data_task final : task {
    status tick(mind& own) override {
        const auto found = std::find(own.items.begin(), own.items.end(), from->which);
        if (from->is == form::condition) {
            return as_status(from->option ? found != own.items.end() : own.item + own.height > from->amount);
        }
        own.enter_action();
        if (from->is == form::idle) {
            own.height = (from->option ? own.height : 0) + 1;
        } else if (from->is == form::log) {
            own.items.clear();
        } else if (from->option && found == own.items.end()) {
            own.items.push_back(from->which);
        } else if (!from->option) {
            return as_status(found != own.items.end() && (own.items.erase(found), true));
        }
        return status::success;
    }
};

inline std::unique_ptr<task> make_recast_task(form is) {
    switch (is) {
    case form::sequence:
        return std::make_unique<resuming_task>();
    case form::selector:
        return std::make_unique<machine_task>();
    case form::repeat:
        return std::make_unique<for_each_task>();
    case form::interrupt:
        return std::make_unique<on_signal_task>();
    default:
        return std::make_unique<data_task>();
    }
}

} // namespace vigil::ai::sketches::textbook
