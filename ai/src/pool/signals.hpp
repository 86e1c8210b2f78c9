#pragma once

#include "core/block.hpp"

#include <vigil/ai/data_type.hpp>

#include <span>

namespace vigil::ai::detail {

/// A node that signals reach.
class signal_receiver {
public:
    /// Marks the agents for its `index`th signal. Returns those that will heed it, whose key gets its value.
    virtual lanes receive(const block& where, lanes agents, std::uint32_t index) const = 0;

protected:
    ~signal_receiver() = default;
};

struct listener {
    std::string signal;
    /// The cell of its name.
    cell name = 0;
    const signal_receiver* receiver = nullptr;
    std::uint32_t index = 0;
    /// The key that gets the value, if any.
    const expression* into = nullptr;
};

/// A mark that is dropped once a whole tick of its agent has passed without it being taken.
struct fading_mark {
    flag marked;
    flag is_old;
};

inline constexpr group_id every_group = max_groups;

/// A signal with its value, as plain data.
struct letter {
    cell name = 0;
    /// The `signature` of the value's type, and of the plainer type that it can also stand for.
    std::uint64_t type = no_value;
    std::uint64_t plain_type = no_value;
    cell value = 0;
    /// Whom it is for, while it waits on the boards.
    std::uint64_t group = every_group;

    static constexpr std::uint64_t no_value = ~std::uint64_t{0};
};

letter letter_of(std::string_view name);
/// `held` is in the sender's store.
letter letter_of(std::string_view name, cell held, const data_type& type);
/// The value is checked against the keys that this population's tree has for the signal.
letter letter_of(pool& sender, std::string_view name, const std::optional<value>& carried);

/// For agents of the same population, at once. Returns whether any node listens for it.
bool raise_signal(block& where, lanes agents, const letter& sent);
/// For a group in every population on the boards, each of which takes it in at the start of its next tick.
void post_signal(pool& sender, group_id group, letter sent);
/// Or closes it, if the tree listens for nothing.
void open_mailbox(pool& all);
/// Empties its mailbox, in the order of posting.
void deliver_signals(pool& all);
/// At the start of a tick of these agents.
void begin_signals(pool& all, std::span<const share> ticked);

} // namespace vigil::ai::detail
