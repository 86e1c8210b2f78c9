#include "load/declare.hpp"

#include "expressions/parser.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>

namespace vigil::ai {
namespace detail {
namespace {

const json::name_list scope_names{"agent", "group", "world"};
constexpr json::range permit_range{1, 1e9};

/// The order in which a file declares things must not reach the layout of an agent's state, or its hash.
std::vector<json::reader> members_by_name(const json::reader& object) {
    std::vector<json::reader> members = object.members();
    std::sort(members.begin(), members.end(),
              [](const json::reader& a, const json::reader& b) { return a.key() < b.key(); });
    return members;
}

const expression& add_key(program& code, key_info declared) {
    expression& reader = code.expressions.emplace_back();
    reader.type = declared.type;
    reader.key = static_cast<key_id>(code.keys.size());
    reader.source = std::make_shared<const std::string>(declared.name);
    reader.text = *reader.source;
    if (declared.scope == scope::agent) {
        reader.op = operation::own_key;
        reader.values.offset = code.reserve({.layout = &layout_of<cell>()}).offset;
    } else if (declared.scope == scope::fact) {
        reader.op = operation::fact;
        const fact_info& fact = code.known.facts()[reader.key];
        reader.fact = fact.reader.get();
        reader.declared = &fact;
        reader.constant = blank_cell(fact.type);
    } else {
        reader.op = operation::shared_key;
        reader.shared_index = static_cast<std::uint32_t>(code.shared_keys.size());
        code.shared_keys.push_back(reader.key);
    }
    reader.simplify();
    code.keys.push_back(std::move(declared));
    code.key_readers.push_back(&reader);
    return reader;
}

/// The types that a key can have. A list's items can have any but the last.
json::name_list type_names(const basic_catalogue& known) {
    json::name_list names{"boolean", "number", "string", "point", "entity"};
    for (const auto& own : known.host_types()) {
        names.push_back(own->name);
    }
    names.emplace_back("list");
    return names;
}

data_type read_type(const json::reader& entry, const basic_catalogue& known) {
    json::name_list names = type_names(known);
    const auto named = [&](const json::reader& written) {
        const std::optional<std::size_t> index = written.choice(names, "type");
        return known.type_named(index ? names[*index] : "number");
    };
    if (std::optional<data_type> single = named(entry.required("type"))) {
        if (entry["of"]) {
            entry["of"].error("only a list has \"of\"", R"(write "type": "list")");
        }
        return *single;
    }
    names.pop_back();
    return data_type::list_of(*named(entry.required("of")));
}

/// A key is given by its initial value, or as an object with its type.
std::optional<key_info> read_key(const json::reader& entry, const basic_catalogue& known) {
    if (!is_identifier(entry.key())) {
        entry.error(json::quote(entry.key()) + " cannot be a key's name",
                    "use letters, digits and _, and start with a letter");
        return std::nullopt;
    }
    key_info key{std::string(entry.key())};
    const json::reader initial = entry.raw().is_object() ? entry["value"] : entry;
    switch (entry.raw().kind()) {
    case json::kind::null:
        entry.error("null does not say what type the key has",
                    R"(write {"type": "point"} or {"type": "entity"} for one that starts unset)");
        return std::nullopt;
    case json::kind::boolean:
        key.type = value_type::boolean;
        break;
    case json::kind::number:
        key.type = value_type::number;
        break;
    case json::kind::string:
        key.type = value_type::string;
        break;
    case json::kind::array:
        if (const json::array& items = entry.raw().items(); items.size() != 2 || !items[0].is_number()) {
            entry.error("expected a point [x, y], found a list of " + std::to_string(items.size()),
                        R"(a list is written {"type": "list", "of": "number", "value": [3, 1, 7]})");
            return key_info{key.name, {}, scope::agent, value_type::point, point{}};
        }
        key.type = value_type::point;
        break;
    case json::kind::object:
        key.type = read_type(entry, known);
        key.description = entry["note"].string().value_or("");
    }
    key.initial = read_value(initial, key.type).value_or(key.type.blank());
    return key;
}

std::string key_words(const key_info& key) {
    return with_article(key.type) + " that starts as " + to_string(key.initial);
}

std::string semaphore_words(const semaphore_info& semaphore) {
    return std::to_string(semaphore.permits) + (semaphore.permits == 1 ? " permit" : " permits") + " in " +
           std::string(to_string(semaphore.scope)) + " scope";
}

std::string disagreement(const key_info& here, const key_info& there, const std::string& elsewhere) {
    if (here.type == there.type && here.initial == there.initial) {
        return {};
    }
    return "the shared key " + json::quote(here.name) + " is " + key_words(here) + " here, but " +
           key_words(there) + " in " + elsewhere;
}

std::string disagreement(const semaphore_info& here, const semaphore_info& there,
                         const std::string& elsewhere) {
    if (here.scope == there.scope && here.permits == there.permits) {
        return {};
    }
    return "the semaphore " + json::quote(here.name) + " has " + semaphore_words(here) + " here, but " +
           semaphore_words(there) + " in " + elsewhere;
}

void report_disagreement(std::string words, json::location where, json::diagnostics& problems) {
    if (!words.empty()) {
        problems.error(std::move(where), std::move(words), "declare it alike in both");
    }
}

bool is_a_fact(const program& code, const json::reader& entry, const std::string& name) {
    const auto found = code.common_symbols.find(name);
    const bool taken = found != code.common_symbols.end() && found->second->op == operation::fact;
    if (taken) {
        entry.error(json::quote(name) + " is already a fact", "give the key another name");
    }
    return taken;
}

/// A key hides a fact of its name, so that a host can add facts without breaking trees. One that starts as a
/// plain value of the fact's own type was most likely meant to be the fact.
void warn_of_hiding(const program& code, const json::reader& entry, const key_info& key) {
    const auto found = code.common_symbols.find(key.name);
    if (found != code.common_symbols.end() && found->second->type == key.type && !key.type.can_be_unset()) {
        entry.warning(json::quote(key.name) + " is already a fact, which this key hides",
                      "give the key another name");
    }
}

void declare_own_keys(file_scope& scope, const json::reader& blackboard, const json::reader* mapping,
                      const file_scope* outer) {
    std::map<std::string_view, json::reader> mapped;
    for (const json::reader& entry : mapping ? mapping->members() : std::vector<json::reader>{}) {
        mapped.emplace(entry.key(), entry);
    }
    json::name_list names;
    for (const json::reader& entry : members_by_name(blackboard)) {
        names.push_back(entry.key());
        std::optional<key_info> key = read_key(entry, scope.code.known);
        if (!key) {
            continue;
        }
        warn_of_hiding(scope.code, entry, *key);
        const expression*& symbol = scope.own[key->name];
        if (const auto ours = mapped.extract(entry.key())) {
            symbol = &outer->compile(ours.mapped(), key->type);
            if (symbol->type != key->type) {
                // A boolean serves as a number, `none` as an entity and a word as a string, but only for
                // reading.
                expression& converted = scope.code.expressions.emplace_back(*symbol);
                converted.type = key->type;
                if (!symbol->is_constant()) {
                    converted.op = operation::copy;
                    converted.parts.clear();
                    converted.shortcut = {};
                    converted.operands = {symbol};
                }
                symbol = &converted;
            }
        } else {
            key->name.insert(0, scope.prefix);
            symbol = &add_key(scope.code, std::move(*key));
        }
    }
    for (const auto& [name, entry] : mapped) {
        entry.unknown("key of the subtree", name, names);
    }
}

void declare_shared_keys(program& code, const json::reader& keys, scope owner) {
    for (const json::reader& entry : members_by_name(keys)) {
        std::optional<key_info> key = read_key(entry, code.known);
        if (!key) {
            continue;
        }
        key->name.insert(0, std::string(to_string(owner)) + '.');
        key->scope = owner;
        if (is_a_fact(code, entry, key->name)) {
            continue;
        }
        if (const expression*& symbol = code.common_symbols[key->name]; symbol == nullptr) {
            symbol = &add_key(code, std::move(*key));
        } else {
            report_disagreement(disagreement(*key, code.keys[symbol->key], "another file of this tree"),
                                entry.where(), entry.problems());
        }
    }
}

void declare_semaphores(program& code, const json::reader& semaphores) {
    for (const json::reader& entry : members_by_name(semaphores)) {
        if (!entry.raw().is_object()) {
            continue;
        }
        const semaphore_info declared{
            std::string(entry.key()),
            static_cast<scope>(entry["scope"].choice(scope_names, "scope").value_or(0)),
            static_cast<std::uint32_t>(entry["permits"].integer(permit_range).value_or(1))};
        const auto known =
            std::find_if(code.semaphores.begin(), code.semaphores.end(),
                         [&](const semaphore_info& each) { return each.name == declared.name; });
        if (known != code.semaphores.end()) {
            report_disagreement(disagreement(declared, *known, "another file of this tree"), entry.where(),
                                entry.problems());
        } else if (code.semaphores.size() == max_semaphores) {
            semaphores.error("the tree has more than the limit of " + std::to_string(max_semaphores) +
                             " semaphores");
            return;
        } else {
            code.semaphores.push_back(declared);
        }
    }
}

} // namespace

json::shape tree_file_shape(const basic_catalogue& known) {
    namespace shapes = json::shapes;
    json::name_list names = type_names(known);
    const json::shape any_type = shapes::choice(names, "type");
    names.pop_back();
    const json::shape keys = shapes::dictionary(
        shapes::either({shapes::boolean(), shapes::number(), shapes::string(),
                        shapes::record({{"type", any_type, "What it holds.", {}, true},
                                        {"of", shapes::choice(names, "type"), "What a list's items are."},
                                        {"value", shapes::any(), "Its initial value."},
                                        {"note", shapes::string(), "A remark for readers."}}),
                        shapes::any(json::schema_of(shapes::point()))}));
    const json::shape semaphore =
        shapes::record({{"permits", shapes::integer(permit_range), "How many nodes may hold it at once.", 1},
                        {"scope", shapes::choice(scope_names, "scope"), "Who shares the permits.", "agent"},
                        {"note", shapes::string(), "A remark for readers."}});
    return shapes::file(
        {{"blackboard", keys, "Each agent's own keys, with their initial values."},
         {"shared",
          shapes::record({{"group", keys, "Keys of the agent's squad, written group.NAME."},
                          {"world", keys, "Keys that all agents share, written world.NAME."}}),
          "Keys that agents share, whichever trees they run."},
         {"semaphores", shapes::dictionary(semaphore), "The resources that semaphore nodes guard."},
         {"root", shapes::any(json::object{{"$ref", "#/definitions/node"}}), "The top node.", {}, true},
         {"subtrees", shapes::dictionary(shapes::any(json::object{{"$ref", "#"}})),
          "Whole tree files, which this file's subtree nodes find by these names."}});
}

void declare_facts(program& code) {
    for (const fact_info& fact : code.known.facts()) {
        code.common_symbols[fact.name] =
            &add_key(code, {fact.name, fact.description, scope::fact, fact.type, fact.type.blank()});
    }
}

void declare_file(file_scope& scope, const json::reader& document, const json::reader* mapping,
                  const file_scope* outer) {
    declare_own_keys(scope, document["blackboard"], mapping, outer);
    declare_shared_keys(scope.code, document["shared"]["group"], scope::group);
    declare_shared_keys(scope.code, document["shared"]["world"], scope::world);
    declare_semaphores(scope.code, document["semaphores"]);
}

} // namespace detail

void check_agreement(const tree& first, const tree& second, json::diagnostics& problems) {
    for (const key_info& key : second.keys()) {
        if (key.scope != scope::group && key.scope != scope::world) {
            continue;
        }
        if (const std::optional<key_id> other = first.find_key(key.name)) {
            const std::size_t dot = key.name.find('.');
            const json::location where = json::location{second.file()}
                                             .field("shared")
                                             .field(key.name.substr(0, dot))
                                             .field(key.name.substr(dot + 1));
            detail::report_disagreement(detail::disagreement(key, first.keys()[*other], first.file()), where,
                                        problems);
        }
    }
    for (const semaphore_info& semaphore : second.semaphores()) {
        for (const semaphore_info& other : first.semaphores()) {
            if (other.name == semaphore.name &&
                (other.scope != scope::agent || semaphore.scope != scope::agent)) {
                detail::report_disagreement(
                    detail::disagreement(semaphore, other, first.file()),
                    json::location{second.file()}.field("semaphores").field(semaphore.name), problems);
            }
        }
    }
}

} // namespace vigil::ai
