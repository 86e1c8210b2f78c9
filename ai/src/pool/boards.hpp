#pragma once

#include "pool/permits.hpp"

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/ai/tree.hpp>

#include <deque>
#include <map>
#include <mutex>

namespace vigil::ai::detail {

// These are deques because populations point into them. Each has a row for each group, or one for the world.
struct shared_key {
    std::string name;
    value_type type = value_type::number;
    cell initial = 0;
    std::deque<cell> rows;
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
    /// Every string that a key or a fact has held, by its cell.
    std::map<cell, std::string> texts;
    std::uint32_t populations_joined = 0;
};

/// What populations share. Keys are read and written as atomics; all else is under `guard`.
class boards {
public:
    cell intern(std::string_view text);
    std::string_view text_of(cell interned) const;
    cell cell_of(const value& held);

    /// These need `guard` held. They add what is not there yet.
    shared_key& key_for(const key_info& declared, cell initial);
    shared_semaphore& semaphore_for(const semaphore_info& declared);

    mutable std::mutex guard;
    /// Held by `set` around a shared key's read and write, so that threads lose no update.
    std::mutex updating;
    board_contents contents;
};

} // namespace vigil::ai::detail
