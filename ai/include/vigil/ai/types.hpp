#pragma once

#include <vigil/ai/detail/type_tag.hpp>
#include <vigil/lean_vec2.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace vigil::ai {

enum class status : std::uint8_t { success, failure, running };

/// How a node ended, for its `exit` hook. `threw` means that one of its own hooks did.
enum class exit_reason : std::uint8_t { success, failure, aborted, threw };

/// Conditions (and `log`) are checks; every other leaf is an action.
enum class node_kind : std::uint8_t { composite, decorator, condition, action, subtree };

/// The host's own number for one of its things. Each agent has one, and keys can refer to them.
struct entity {
    static constexpr std::uint64_t none = ~std::uint64_t{0};
    std::uint64_t id = none;

    constexpr bool is_set() const { return id != none; }
    friend constexpr auto operator<=>(entity, entity) = default;
};

/// An agent in one population. It stays valid across copies, saves and reloads, and is never reused. Other
/// populations refuse it: `serial` is made from its population, its entity and its turn in being added.
struct agent_id {
    std::uint32_t slot = 0xFFFFFFFF;
    std::uint32_t serial = 0;

    friend constexpr auto operator<=>(agent_id, agent_id) = default;
};

/// An index into `tree::nodes`. The root is 0.
using node_id = std::uint32_t;
inline constexpr node_id no_node = 0xFFFFFFFF;

/// An index into `tree::keys`, to and from which it converts. One from `tree::find_key` also knows its key's
/// name, so a population finds the same key with it after a reload, or in another tree.
struct key_id {
    std::uint32_t index = 0;
    std::uint32_t name_hash = 0;

    constexpr key_id() = default;
    template <class Index>
        requires std::is_integral_v<Index>
    constexpr key_id(Index place, std::uint32_t name = 0)
        : index(static_cast<std::uint32_t>(place)), name_hash(name) {}

    constexpr operator std::uint32_t() const { return index; }
    constexpr key_id& operator++() { return *this = index + 1; }
    constexpr key_id operator++(int) {
        const key_id before = *this;
        ++*this;
        return before;
    }
};

/// A squad. Number them from 0 up: the boards keep a row for each number.
using group_id = std::uint32_t;
inline constexpr group_id max_groups = 1U << 20;

/// A position that can be unset.
using point = std::optional<vec2>;

enum class value_type : std::uint8_t { boolean, number, string, point, entity, list, record };

struct list;
struct record;
/// The alternatives are in the order of `value_type`.
using value = std::variant<bool, double, std::string, point, entity, list, record>;

struct list {
    std::vector<value> items;
};

/// A value of one of the host's structs, field by field. With no fields it is unset.
struct record {
    std::vector<value> fields;
};

bool operator==(const list& a, const list& b);
bool operator==(const record& a, const record& b);

/// Whose a key or a semaphore is. Facts are the host's, and read-only.
enum class scope : std::uint8_t { agent, group, world, fact };

/// Gives the host's name for an entity. Without one, entity 3 is called `#3`.
using namer = std::function<std::string(entity)>;

value_type type_of(const value& held);

std::string_view to_string(status result);
std::string_view to_string(value_type type);
std::string_view to_string(scope owner);
std::string_view to_string(node_kind kind);
/// For people: `true`, `7.25`, `"idle"`, `[3, 4.5]`, `north`, `unset`.
std::string to_string(const value& shown, const namer& name = {});

/// The object that leaves and facts work on, of the type that the catalogue names. It is passed to each call
/// that may run them and never kept, so that copies of a population can serve other hosts.
class host_ref {
public:
    template <class Host>
        requires(!std::is_same_v<std::remove_const_t<Host>, host_ref> && !std::is_const_v<Host> &&
                 !std::is_pointer_v<Host>)
    host_ref(Host& host) : object_(&host), type_(&detail::tag_of<Host>) {}
    template <class Host>
    host_ref(Host* host) : host_ref(*host) {}

    void* object() const { return object_; }
    const detail::type_tag& type() const { return *type_; }

private:
    void* object_;
    const detail::type_tag* type_;
};

/// As `host_ref`, for calls that only read facts.
class const_host_ref {
public:
    template <class Host>
        requires(!std::is_same_v<Host, const_host_ref> && !std::is_same_v<Host, host_ref> &&
                 !std::is_pointer_v<Host>)
    const_host_ref(const Host& host) : object_(&host), type_(&detail::tag_of<Host>) {}
    template <class Host>
    const_host_ref(const Host* host) : const_host_ref(*host) {}
    const_host_ref(host_ref host) : object_(host.object()), type_(&host.type()) {}

    const void* object() const { return object_; }
    const detail::type_tag& type() const { return *type_; }

private:
    const void* object_;
    const detail::type_tag* type_;
};

} // namespace vigil::ai

template <>
struct std::hash<vigil::ai::key_id> {
    std::size_t operator()(vigil::ai::key_id key) const { return key.index; }
};
