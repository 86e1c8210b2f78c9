#include "testing/stand_ins.hpp"

#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::ai::mocking {
namespace {

struct stand_in {
    std::shared_ptr<const node_type> declared;
    script played;
    node_traits traits;
    std::vector<argument> arguments;

    struct state {
        std::uint32_t entry = 0;
        std::uint32_t ticks = 0;
    };

    void declare(parameters& list) {
        for (const parameter_info& each : declared->parameters) {
            list.add(each, arguments.emplace_back());
        }
        list.each_child([&](parameters& child) {
            for (const parameter_info& each : declared->child_parameters) {
                argument unused;
                child.add(each, unused);
            }
        });
    }

    static diary& diary_of(context<host>& agent) { return agent.host()[agent.self().id]; }

    void enter(context<host>& agent, state& own) const {
        diary& kept = diary_of(agent);
        own.entry = kept.entries[declared->name]++;
        std::string given;
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            const std::string& name = declared->parameters[index].name;
            if (std::find(played.shown.begin(), played.shown.end(), name) != played.shown.end()) {
                const argument& each = arguments[index];
                given += (given.empty() ? "(" : ", ") + name + '=' +
                         (each.given() ? to_string(agent.get(each)) : json::to_compact(each.written));
            }
        }
        kept.this_tick += " +" + declared->name + given + (given.empty() ? "" : ")");
    }

    void abort(context<host>& agent, state&) const { diary_of(agent).this_tick += " !" + declared->name; }

    /// Nothing for a decorator's `C`.
    std::optional<status> play(context<host>& agent, state& own) const {
        const std::string& letters =
            played.results[std::min<std::size_t>(own.entry, played.results.size() - 1)];
        const char letter = letters[std::min<std::size_t>(own.ticks++, letters.size() - 1)];
        diary_of(agent).this_tick += ' ' + declared->name + '=' + letter;
        for (std::size_t index = 0; letter == 'S' && index < arguments.size(); ++index) {
            if (const auto found = played.writes.find(declared->parameters[index].name);
                found != played.writes.end()) {
                agent.set(arguments[index], found->second);
            }
        }
        if (letter == 'C') {
            return std::nullopt;
        }
        return letter == 'S' ? status::success : letter == 'F' ? status::failure : status::running;
    }
};

struct stand_in_leaf : stand_in {
    status tick(context<host>& agent, state& own) const { return play(agent, own).value_or(status::success); }
};

struct stand_in_decorator : stand_in {
    std::optional<status> before(context<host>& agent, state& own) const { return play(agent, own); }
};

/// No script could say what the game's would do, so traces refuse it.
struct stand_in_composite : stand_in {
    static step next(context<host>&, state&, const turn&) { return step::end(status::failure); }
};

} // namespace

void stand_ins::add_node(const node_type& declared, script played, const json::reader& written) {
    if (played.results.empty()) {
        played.results.emplace_back(declared.kind == node_kind::decorator ? "C" : "S");
    }
    const stand_in node{std::make_shared<const node_type>(declared), std::move(played), declared.traits, {}};
    try {
        if (declared.kind == node_kind::composite) {
            composite(declared.name, declared.description, stand_in_composite{node});
        } else if (declared.kind == node_kind::decorator) {
            decorator(declared.name, declared.description, stand_in_decorator{node});
        } else if (declared.kind == node_kind::condition) {
            condition(declared.name, declared.description, stand_in_leaf{node});
        } else {
            action(declared.name, declared.description, stand_in_leaf{node});
        }
    } catch (const std::invalid_argument& refusal) {
        written.error(refusal.what(), "give it another name");
    }
}

void stand_ins::add_fact(const fact_info& declared, const json::reader& written) {
    const value blank = declared.words.empty() || declared.type != value_type::string
                            ? declared.type.blank()
                            : declared.words.front();
    try {
        fact(declared, [name = declared.name, of_others = declared.is_about_others,
                        blank](const host& diaries, entity asker, entity about) {
            const auto& facts = diaries[asker.id].facts;
            const auto found = facts.find({name, of_others ? about : entity{}});
            return found != facts.end() ? found->second : blank;
        });
    } catch (const std::invalid_argument& refusal) {
        written.error(refusal.what());
    }
}

data_type stand_ins::read_type(const json::reader& written) const {
    const std::optional<std::string> name = written.string();
    const std::optional<data_type> type = name ? type_named(*name) : std::nullopt;
    if (name && !type) {
        json::name_list names{"boolean", "number", "string", "point", "entity", "list of number"};
        for (const auto& each : host_types()) {
            names.push_back(each->name);
        }
        written.unknown("type", *name, names);
    }
    return type.value_or(data_type{});
}

} // namespace vigil::ai::mocking
