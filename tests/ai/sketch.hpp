#pragma once

#include <vigil/ai/builder.hpp>
#include <vigil/ai/catalogue.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <array>

// Seeded random trees that use every node type, and a host to run them on. The tree benchmark uses them too.
namespace vigil::ai::sketches {

inline std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

/// SplitMix64.
struct dice {
    static constexpr std::uint64_t step = 0x9E3779B97F4A7C15;
    std::uint64_t state = 0;

    double unit() { return static_cast<double>(scrambled(state += step) >> 11) * 0x1p-53; }
    std::uint32_t below(std::size_t count) {
        return static_cast<std::uint32_t>(unit() * static_cast<double>(count));
    }
    bool one_in(std::size_t count) { return below(count) == 0; }
};

// clang-format off
#define VIGIL_SKETCH_FORMS(X) \
    X(sequence) X(selector) X(reactive_sequence) X(reactive_selector) X(random_sequence) X(random_selector) \
    X(priority_selector) X(parallel) X(utility_selector) X(planner) \
    X(inverter) X(force_success) X(force_failure) X(repeat) X(until_success) X(until_failure) X(conditional) \
    X(cooldown) X(limit) X(timeout) X(chance) X(interrupt) X(semaphore) X(subtree) \
    X(condition) X(log) X(wait) X(idle) X(set) X(signal) X(work)
// clang-format on
#define VIGIL_AS_ENUMERATOR(name) name,
#define VIGIL_AS_TEXT(name) #name,
/// Composites, then decorators from `inverter`, then leaves from `condition`.
enum class form : std::uint8_t { VIGIL_SKETCH_FORMS(VIGIL_AS_ENUMERATOR) };
inline constexpr std::array form_names{VIGIL_SKETCH_FORMS(VIGIL_AS_TEXT)};

inline constexpr std::uint32_t input_count = 6;
inline constexpr std::uint32_t key_count = 3;
inline constexpr std::uint32_t semaphore_count = 2;
inline constexpr double tick_seconds = 0.1;

/// A node, with a few numbers that each type reads in its own way.
struct sketch {
    form is = form::work;
    std::uint32_t id = 0;
    /// An input; modulo their counts, also a key, a semaphore or a signal.
    std::uint32_t which = 0;
    /// From 1 to 4.
    std::uint32_t amount = 1;
    bool option = false;
    bool rare_option = false;
    std::vector<sketch> children;
    /// Makes a `sequence` resume, a `selector` a `state_machine`, a `repeat` a `for_each`, an `interrupt` an
    /// `on_signal`, and `condition`, `set`, `log` and `idle` leaves that read and change a list and a record.
    bool is_recast = false;

    double threshold() const { return amount * 0.2; }
    double seconds() const { return amount * tick_seconds; }
    std::uint32_t key() const { return which % key_count; }
    /// What it carries for its parent.
    double weight() const { return id % 4; }
    std::uint32_t score_input() const { return id % input_count; }
    bool preempts() const { return id % 5 != 0; }
    std::uint32_t effect_key() const { return id % key_count; }
    bool effect() const { return id % 7 != 0; }
    bool has_requirement() const { return id % 2 == 0; }
    std::uint32_t required_key() const { return (id + 1) % key_count; }
    std::size_t next_state(std::uint32_t transition, std::size_t states) const {
        return (id >> 4 * transition) % states;
    }
    std::uint32_t succeed_on() const { return 1 + which % static_cast<std::uint32_t>(children.size()); }
    std::uint32_t fail_on() const { return 1 + amount % static_cast<std::uint32_t>(children.size()); }
};

/// One of exactly `size` nodes.
inline sketch random_sketch(dice& random, std::size_t size) {
    const auto between = [&](form first, form last) {
        return static_cast<form>(static_cast<int>(first) + random.below(static_cast<std::size_t>(last) -
                                                                        static_cast<std::size_t>(first) + 1));
    };
    sketch made{form::work,          random.below(1'000'000), random.below(input_count),
                1 + random.below(4), random.one_in(2),        random.one_in(4)};
    if (size == 1) {
        if (random.one_in(2)) {
            made.is = random.one_in(2) ? form::condition : between(form::condition, form::signal);
        }
    } else if (size == 2 || random.one_in(size > 100 ? 20 : 3)) {
        made.is = random.one_in(6) ? form::semaphore : between(form::inverter, form::subtree);
        made.children.push_back(random_sketch(random, size - 1));
    } else {
        made.is = between(form::sequence, random.one_in(2) ? form::reactive_selector : form::planner);
        std::vector<std::size_t> sizes(std::min<std::size_t>(size - 1, 2 + random.below(4)), 1);
        for (std::size_t left = size - 1 - sizes.size(); left > 0; --left) {
            ++sizes[random.below(sizes.size())];
        }
        for (const std::size_t each : sizes) {
            made.children.push_back(random_sketch(random, each));
        }
    }
    return made;
}

/// Recasts about half of the nodes that can be.
inline sketch recast(sketch made, dice& random) {
    constexpr std::array forms{form::sequence,  form::selector, form::repeat, form::interrupt,
                               form::condition, form::set,      form::log,    form::idle};
    made.is_recast = std::count(forms.begin(), forms.end(), made.is) != 0 && random.one_in(2);
    for (sketch& child : made.children) {
        child = recast(std::move(child), random);
    }
    return made;
}

inline bool has_recast(const sketch& root) {
    return root.is_recast || std::any_of(root.children.begin(), root.children.end(), has_recast);
}

struct triple {
    float x = 0;
    float y = 0;
    float z = 0;
};

/// What the host holds for one agent. The checksum depends on the order of all that its leaves did.
struct subject {
    std::array<float, input_count> inputs{};
    std::uint32_t checksum = 0;
    std::int32_t open_leaves = 0;

    void note(std::uint32_t what) { checksum = checksum * 31 + what; }
    void enter(std::uint32_t id) { note(id * 4), ++open_leaves; }
    void abort(std::uint32_t id) { note(id * 4 + 1), --open_leaves; }
    status work(std::uint32_t id, std::uint32_t& ticks_left, bool fails) {
        note(id * 4 + 2);
        if (--ticks_left > 0) {
            return status::running;
        }
        --open_leaves;
        return fails ? status::failure : status::success;
    }
};

using stage = std::vector<subject>;

struct work_leaf {
    input<double> id;
    input<double> ticks;
    bool fails = false;
    struct state {
        std::uint32_t ticks_left = 0;
    };

    void declare(parameters& list) {
        list.add("id", id, "Goes into the checksum.");
        list.add("ticks", ticks, "How many ticks it takes.");
        list.add("fails", fails, "Whether it then fails.");
    }
    void enter(context<stage>& agent, state& own) const {
        own.ticks_left = static_cast<std::uint32_t>(agent.get(ticks));
        agent.host()[agent.self().id].enter(number(agent));
    }
    status tick(context<stage>& agent, state& own) const {
        return agent.host()[agent.self().id].work(number(agent), own.ticks_left, fails);
    }
    void abort(context<stage>& agent, state&) const { agent.host()[agent.self().id].abort(number(agent)); }
    std::uint32_t number(const context<stage>& agent) const {
        return static_cast<std::uint32_t>(agent.get(id));
    }
};

inline std::string numbered(const char* stem, std::uint32_t number) {
    return stem + std::to_string(number);
}

inline const catalogue<stage>& stage_catalogue() {
    static const catalogue<stage> known = [] {
        catalogue<stage> made;
        made.record("triple", "A host's type.", field{"x", &triple::x}, field{"y", &triple::y},
                    field{"z", &triple::z});
        made.action<work_leaf>("work", "Takes some ticks.");
        made.on_log([](stage& all, entity self, std::string_view) { all[self.id].note(3); });
        for (std::uint32_t index = 0; index < input_count; ++index) {
            made.fact(numbered("input", index), "From 0 to 1.",
                      [index](const stage& all, entity self) { return all[self.id].inputs[index]; });
        }
        return made;
    }();
    return known;
}

/// Turns a sketch into tree files, and loads them.
class sketch_writer {
public:
    /// Semaphore `s` has `s + 1` permits, or `extra_permits` more.
    explicit sketch_writer(std::array<scope, semaphore_count> scopes = {}, std::uint32_t extra_permits = 0)
        : scopes_(scopes), extra_permits_(extra_permits) {}

    tree compile(const sketch& root);

private:
    json::value document(const sketch& root) {
        tree_builder builder(write(root, nullptr));
        for (std::uint32_t key = 0; key < key_count; ++key) {
            builder.key(numbered("key", key), false);
        }
        for (std::uint32_t index = 0; index < semaphore_count; ++index) {
            builder.semaphore(numbered("lock", index), index + 1 + extra_permits_, scopes_[index]);
        }
        if (has_recast(root)) {
            builder.key("items", list{{2.0, 0.0}})
                .key("item", 0.0)
                .key("at", "triple", record{{0.0, 0.0, 0.0}});
        }
        return builder.to_json();
    }

    node write(const sketch& from, const sketch* parent) {
        node made = from.is_recast ? write_recast(from) : node(form_names[static_cast<std::size_t>(from.is)]);
        if (!from.is_recast) {
            add_parameters(made, from);
        }
        if (parent != nullptr) {
            add_carried_fields(made, from, parent->is);
        }
        if (from.is < form::inverter) {
            std::vector<node> below;
            below.reserve(from.children.size());
            for (const sketch& child : from.children) {
                below.push_back(write(child, &from));
                if (from.is == form::selector && from.is_recast) {
                    make_state(below.back(), child, from);
                }
            }
            made.children(below);
        } else if (from.is < form::subtree) {
            made.child(write(from.children.front(), &from));
        }
        return made;
    }

    void add_parameters(node& made, const sketch& from);

    static node write_recast(const sketch& from) {
        switch (from.is) {
        case form::sequence:
            return node("sequence").with("resume", true);
        case form::selector:
            return node("state_machine");
        case form::repeat:
            return node("for_each").with("in", "items").with("as", "item");
        case form::interrupt:
            return node("on_signal").with("signal", "alert").with("keep", true).with("restart", true);
        case form::condition:
            return node("condition")
                .with("when", from.option ? numbered("contains(items, ", from.which) + ')'
                                          : numbered("item + at.z > ", from.amount));
        case form::idle:
            return node("set")
                .with("key", "at")
                .with("value", from.option ? "at + [0, 0, 1]" : "triple(input0, 0, 1)");
        case form::log:
            return node("list_clear").with("key", "items");
        default:
            return (from.option ? node("list_add").with("unique", true) : node("list_remove"))
                .with("key", "items")
                .with("value", from.which);
        }
    }

    static void make_state(node& made, const sketch& from, const sketch& machine) {
        // An edit may leave two states with one id.
        const auto name = [&](std::size_t state) {
            const auto is_alike = [&](const sketch& other) { return other.id == machine.children[state].id; };
            return numbered("State", machine.children[state].id) +
                   std::string(std::count_if(machine.children.data(), &machine.children[state], is_alike),
                               '+');
        };
        const auto to = [&](std::uint32_t transition) {
            return name(from.next_state(transition, machine.children.size()));
        };
        const std::string when =
            numbered("input", from.score_input()) + " < " + json::to_compact(from.threshold() / 2);
        made.named(name(static_cast<std::size_t>(&from - machine.children.data())))
            .with("transitions",
                  json::array{json::object{{"to", to(0)}, {"when", when}},
                              json::object{{"to", to(1)}, {"signal", "alert"}},
                              json::object{{"to", to(2)}, {"on", from.effect() ? "success" : "failure"}}});
    }

    static void add_carried_fields(node& made, const sketch& from, form parent) {
        if (parent == form::reactive_selector) {
            made.with("preempts", from.preempts());
        } else if (parent == form::random_sequence || parent == form::random_selector) {
            made.with("weight", from.weight());
        } else if (parent == form::priority_selector || parent == form::utility_selector) {
            made.with("score", numbered("input", from.score_input()) + " - 0.125");
        } else if (parent == form::planner) {
            made.with("cost", from.amount);
            made.with("effects", json::object{{numbered("key", from.effect_key()), from.effect()}});
            if (from.has_requirement()) {
                made.with("requires", json::object{{numbered("key", from.required_key()), true}});
            }
        }
    }

    std::array<scope, semaphore_count> scopes_;
    std::uint32_t extra_permits_;
    json::memory_files files_;
};

inline void sketch_writer::add_parameters(node& made, const sketch& from) {
    const std::string key = numbered("key", from.key());
    switch (from.is) {
    case form::parallel:
        made.with("succeed_on", from.succeed_on()).with("fail_on", from.fail_on());
        break;
    case form::utility_selector:
        made.with("temperature", from.rare_option ? 0.25 : 0)
            .with(from.option ? "half_life" : "recovery", 0.5);
        break;
    case form::planner:
        made.with("goal", json::object{{key, true}});
        break;
    case form::repeat:
        made.with("count", from.amount).with("ignore_failure", from.option);
        break;
    case form::until_success:
        made.with("attempts", from.amount);
        break;
    case form::conditional:
        made.with("recheck", !from.rare_option);
        [[fallthrough]];
    case form::condition:
        made.with("when", numbered("input", from.which) + " < " + json::to_compact(from.threshold()) +
                              (from.option ? "" : " || " + key));
        break;
    case form::cooldown:
    case form::timeout:
    case form::wait:
        made.with("seconds", from.seconds());
        break;
    case form::limit:
        made.with("count", from.amount * from.amount);
        break;
    case form::chance:
        made.with("probability", from.threshold()).with("retry_after", from.seconds());
        break;
    case form::interrupt:
        made.with("result", from.option ? "success" : "failure");
        [[fallthrough]];
    case form::signal:
        made.with("signal", "alert");
        break;
    case form::semaphore:
        made.with("resource", numbered("lock", from.which % semaphore_count)).with("wait", from.option);
        break;
    case form::subtree: {
        json::value keys;
        for (std::uint32_t index = 0; index < key_count; ++index) {
            keys.set(numbered("key", index), numbered("key", index));
        }
        for (const char* const shared : {"items", "item", "at"}) {
            if (has_recast(from)) {
                keys.set(shared, shared);
            }
        }
        const std::string text = json::to_compact(document(from.children.front()));
        const std::string file = numbered("part", static_cast<std::uint32_t>(files_.texts().size()));
        files_.put(file, text);
        made.with("file", file).with("keys", keys);
        break;
    }
    case form::log:
        made.with("message", "here");
        break;
    case form::set:
        made.with("key", key).with("value", from.rare_option);
        break;
    case form::work:
        made.with("id", from.id).with("ticks", from.amount).with("fails", from.rare_option);
        break;
    default:
        break;
    }
}

inline tree sketch_writer::compile(const sketch& root) {
    const json::value written = document(root);
    json::diagnostics problems;
    const std::optional<tree> loaded =
        read_tree(json::reader(written, {"sketch"}, problems), stage_catalogue(), files_, problems);
    problems.throw_if_errors();
    return *loaded;
}

} // namespace vigil::ai::sketches
