#pragma once

#include "pool/permits.hpp"
#include "pool/signals.hpp"
#include "values/value_store.hpp"

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/ai/tree.hpp>

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

namespace vigil::ai::detail {

/// A key that threads share. Unlike an atomic, it can be copied.
class shared_cell {
public:
    shared_cell(cell held = 0) : held_(held) {}
    shared_cell(const shared_cell& other) : held_(other) {}
    shared_cell& operator=(const shared_cell& other) {
        held_.store(other, std::memory_order_relaxed);
        return *this;
    }

    operator cell() const { return held_.load(std::memory_order_relaxed); }

private:
    std::atomic<cell> held_;
};

// These are deques because populations point into them. Each has a row for each group, or one for the world.
struct shared_key {
    std::string name;
    /// Its type's `signature`.
    std::uint64_t type = 0;
    bool is_boxed = false;
    cell initial = 0;
    std::deque<shared_cell> rows;
};

struct shared_semaphore {
    std::string name;
    ai::scope scope = ai::scope::group;
    std::uint32_t permits = 1;
    std::deque<permit_line> rows;
};

struct board_contents {
    std::deque<shared_key> keys;
    std::deque<shared_semaphore> semaphores;
    /// The signals to groups that each population, by its number, has yet to take in.
    std::map<std::uint32_t, std::vector<letter>> mailboxes;
    /// What the keys and the letters hold.
    value_store values;
    std::uint32_t populations_joined = 0;
    /// No entity from this one up has been added to any of them.
    std::uint64_t first_unseen = 0;

    template <class Keep>
    void list_boxes(Keep keep) const {
        for (const shared_key& key : keys) {
            if (key.is_boxed) {
                keep(key.initial);
                std::for_each(key.rows.begin(), key.rows.end(), keep);
            }
        }
        for (const auto& [population, letters] : mailboxes) {
            for (const letter& sent : letters) {
                keep(sent.value);
            }
        }
    }
};

/// What populations share. Keys are read and written as atomics; all else, and the writing of a
/// boxed key, is under `guard`.
class boards {
public:
    /// These need `guard` held. They add what is not there yet.
    shared_key& key_for(const key_info& declared, cell initial);
    shared_semaphore& semaphore_for(const semaphore_info& declared);
    /// Drops the values that nothing holds, if there are enough. It needs `guard` too.
    void collect_values();

    mutable std::mutex guard;
    /// Held by `set` around a shared key's read and write, so that threads lose no update.
    std::mutex updating;
    board_contents contents;
    /// Tells a population, with no lock, whether its mailbox is worth a look.
    std::atomic<std::uint64_t> letters_posted = 1;

private:
    value_store spare_values_;
};

} // namespace vigil::ai::detail
