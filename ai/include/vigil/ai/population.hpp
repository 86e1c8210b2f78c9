#pragma once

#include <vigil/ai/inspection.hpp>
#include <vigil/ai/tree.hpp>

#include <span>
#include <stdexcept>

namespace vigil::ai {

class observer;

namespace detail {
class boards;
struct pool;
} // namespace detail

/// The group and world keys and semaphores. Populations that are given the same one share them, whichever
/// trees they run and on whichever threads.
using shared_boards = std::shared_ptr<detail::boards>;
shared_boards make_boards();

/// Saved bytes that are damaged, or of a later format.
class restore_error : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// The agents that run one tree. One thread at a time may use a population. An agent that is not in it, an
/// unknown key, a value or host of the wrong type, or a time that goes back throws `std::invalid_argument`.
/// With no exceptions, such a mistake prints its message and aborts.
class population {
public:
    /// With no boards it has its own.
    explicit population(ai::tree behaviour, std::uint64_t seed = 1, shared_boards boards = {});
    population(population&& other) noexcept;
    population& operator=(population&& other) noexcept;
    /// Returns its agents' shared permits, and calls no hooks.
    ~population();

    const ai::tree& tree() const;

    /// Its random stream comes from the seed and `self`, and is a new one if `self` may have been added
    /// before. One added during a tick starts on the next.
    agent_id add(entity self, group_id group = 0);
    /// Aborts what it is running and returns its permits. During a tick, that happens when the tick ends.
    void remove(agent_id agent, host_ref host);
    /// Aborts what it is running, so that its next tick starts at the root. Also put off during a tick.
    void abort(agent_id agent, host_ref host);
    /// Removes it, and adds its entity to `other` in the same group, with its random stream and the keys that
    /// have the same name and type there. Returns its id there. During a tick, it leaves when the tick ends.
    agent_id move_to(agent_id agent, population& other, host_ref host);
    /// Aborts only its `semaphore` nodes of the old group. Also put off during a tick.
    void set_group(agent_id agent, group_id group, host_ref host);
    bool contains(agent_id agent) const;
    std::size_t size() const;
    std::vector<agent_id> agents() const;
    entity entity_of(agent_id agent) const;
    group_id group_of(agent_id agent) const;

    /// `now` is game time in seconds, and must not go back for any agent. A hook that throws fails its node
    /// for that agent; the tick goes on to its end, and then throws the first such exception again.
    void tick(host_ref host, double now);
    void tick(host_ref host, double now, std::span<const agent_id> chosen);
    status tick(host_ref host, double now, agent_id agent);
    /// The root's result on the agent's last tick.
    std::optional<status> result(agent_id agent) const;
    /// The time of the last tick.
    double now() const;

    /// Returns whether any node of the tree listens for it. The value goes into the key that such a node
    /// names as `into`. A value of the wrong type throws, and so does a name that nothing listens for if it
    /// differs from a known one only in case or by two swapped letters.
    bool signal(agent_id agent, std::string_view name);
    bool signal(agent_id agent, std::string_view name, const std::optional<value>& carried);
    /// For a group, or all agents, in every population on the same boards. They get it on their next tick.
    void signal_group(group_id group, std::string_view name);
    void signal_group(group_id group, std::string_view name, const std::optional<value>& carried);
    void signal_everyone(std::string_view name);
    void signal_everyone(std::string_view name, const std::optional<value>& carried);
    /// Until it is given nothing, the node returns `result` (success or failure) without being run.
    void force(agent_id agent, node_id node, std::optional<status> result);

    /// Keys of any scope, as this agent sees them. Only facts need the host.
    value get(agent_id agent, key_id key) const;
    value get(agent_id agent, key_id key, const_host_ref host) const;
    value get(agent_id agent, std::string_view key) const;
    void set(agent_id agent, key_id key, const value& written);
    void set(agent_id agent, std::string_view key, const value& written);
    /// `random` in it draws from a copy of the agent's stream.
    value evaluate(const formula& asked, agent_id agent, const_host_ref host) const;
    /// A boolean formula's truth with real values, as in a condition's reason.
    std::string explain(const formula& asked, agent_id agent, const_host_ref host,
                        const namer& names = {}) const;

    bool is_running(agent_id agent, node_id node) const;
    /// In pre-order.
    std::vector<node_id> running_nodes(agent_id agent) const;
    node_state inspect(agent_id agent, node_id node) const;
    /// The names of the semaphores of which it holds a permit.
    std::vector<std::string> held_semaphores(agent_id agent) const;
    /// Each of the tree's semaphores, in this agent's scope.
    std::vector<permit_state> semaphores(agent_id agent) const;
    /// One sentence for each permit that is leaked, missing or over the limit. Empty unless the engine is
    /// faulty.
    std::vector<std::string> audit() const;

    /// Null for none. It is not owned, copied or saved.
    void observe(observer* watcher);

    /// Swaps in an edited tree between ticks. Nodes that are still there keep their state, running nodes that
    /// went away are aborted, and keys keep their values while their name and type stay.
    void reload(const ai::tree& edited, host_ref host);

    /// All its state with its boards', in a versioned form. Between ticks only.
    std::string save() const;
    /// The tree may have been edited since: it is matched as in `reload`, but no hook is called. A leaf whose
    /// state has other fields or another `version` starts afresh. The result has boards of its own. Throws
    /// `restore_error`.
    static population restore(const ai::tree& behaviour, std::string_view saved);
    /// Gives nothing, and says why in `error`, where `restore` would throw.
    static std::optional<population> try_restore(const ai::tree& behaviour, std::string_view saved,
                                                 std::string& error);
    /// Of all that `save` writes.
    std::uint64_t hash() const;
    /// The memory that its agents' state takes.
    std::size_t bytes() const;

private:
    friend class community;
    friend struct detail::pool;
    explicit population(std::unique_ptr<detail::pool> state);

    /// Never shared. A `unique_ptr` takes three times as long to compile, in every file of a game.
    std::shared_ptr<detail::pool> pool_;
};

/// Populations that share one set of boards, as a single value: a copy is exact, cheap, and shares nothing
/// that changes with the original. Copies have no observer; assigning to a community keeps its own.
class community {
    template <class Community, class Population>
    struct iterator {
        using iterator_category = std::forward_iterator_tag;
        using difference_type = std::ptrdiff_t;
        using value_type = population;
        using pointer = Population*;
        using reference = Population&;

        Community* all = nullptr;
        std::size_t index = 0;

        Population& operator*() const { return (*all)[index]; }
        Population* operator->() const { return &**this; }
        iterator& operator++() { return *this = {all, index + 1}; }
        iterator operator++(int) { return {all, index++}; }
        bool operator==(const iterator&) const = default;
    };

public:
    explicit community(std::uint64_t seed = 1);
    community(const community& other);
    community(community&& other) noexcept;
    community& operator=(const community& other);
    community& operator=(community&& other) noexcept;
    ~community();

    /// Adds an empty population, and returns its index. References to the others stay valid. One added during
    /// a tick starts on the next.
    std::size_t add(const tree& behaviour);
    std::size_t size() const;
    population& operator[](std::size_t index);
    const population& operator[](std::size_t index) const;
    iterator<community, population> begin() { return {this, 0}; }
    iterator<community, population> end() { return {this, size()}; }
    iterator<const community, const population> begin() const { return {this, 0}; }
    iterator<const community, const population> end() const { return {this, size()}; }

    /// Each population in turn, all of them even if one throws.
    void tick(host_ref host, double now);
    /// For its populations, present and future.
    void observe(observer* watcher);
    std::vector<std::string> audit() const;

    std::string save() const;
    /// `trees` are the populations', in order. Throws `restore_error`.
    static community restore(std::span<const tree> trees, std::string_view saved);
    static std::optional<community> try_restore(std::span<const tree> trees, std::string_view saved,
                                                std::string& error);
    std::uint64_t hash() const;
    std::size_t bytes() const;

private:
    std::uint64_t seed_;
    shared_boards boards_;
    std::vector<std::unique_ptr<population>> populations_;
    observer* watcher_ = nullptr;
};

} // namespace vigil::ai
