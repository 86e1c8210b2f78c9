#pragma once

#include "tests/ai/textbook_composites.hpp"
#include "tests/ai/textbook_recast.hpp"

// The usual design, with a heap object and a virtual call for each node of each agent, written straight from
// the node reference. The property tests hold the engine to it, and the benchmark times the engine against
// it.
namespace vigil::ai::sketches::textbook {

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
    std::unique_ptr<task> made =
        from.is_recast ? make_recast_task(from.is) : makers[static_cast<std::size_t>(from.is)]();
    made->from = &from;
    made->is_check = from.is <= form::reactive_selector ||
                     (from.is >= form::inverter && from.is <= form::force_failure) ||
                     from.is == form::conditional || (from.is >= form::subtree && from.is <= form::log);
    made->is_check =
        made->is_check && !(from.is_recast && (from.is == form::selector || from.is == form::log));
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
