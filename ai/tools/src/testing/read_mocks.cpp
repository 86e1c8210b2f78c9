#include "testing/read_mocks.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>

namespace vigil::ai::mocking {
namespace {

std::vector<std::string> read_results(const json::reader& written, node_kind kind) {
    const auto [letters, in_words] =
        kind == node_kind::decorator   ? std::pair("RSFC", "R, S, F and C (tick the child)")
        : kind == node_kind::condition ? std::pair("SF", "S and F, as it is a condition")
                                       : std::pair("RSF", "R, S and F");
    std::vector<std::string> results;
    for (const auto& each : written.raw().is_array() ? written.items() : std::vector{written}) {
        const std::string script = each.string().value_or("S");
        if (script.empty() || script.find_first_not_of(letters) != std::string::npos) {
            each.error("a mock's results are the letters " + std::string(in_words) + ", not " +
                       json::quote(script));
        }
        results.push_back(script);
    }
    if (results.empty()) {
        written.error("this mock has no results", R"(write one such as "RS")");
    }
    return results;
}

/// Reports a name that is not that of a parameter, or with `keys_only` of one that takes a key.
const parameter_info* find_parameter(const node_type& type, std::string_view name, bool keys_only,
                                     const json::reader& written) {
    json::name_list names;
    for (const parameter_info& each : type.parameters) {
        if (!keys_only || (each.kind == parameter_kind::key && each.type)) {
            if (each.name == name) {
                return &each;
            }
            names.push_back(each.name);
        }
    }
    written.unknown(keys_only ? "key parameter" : "parameter", name, names);
    return nullptr;
}

script read_script(const json::reader& written, const node_type& type) {
    if (!written.raw().is_object()) {
        return {written ? read_results(written, type.kind) : std::vector<std::string>{}};
    }
    script played{written["results"] ? read_results(written["results"], type.kind)
                                     : std::vector<std::string>{}};
    for (const json::reader& each : written["show"].items()) {
        played.shown.push_back(each.raw().string());
        find_parameter(type, played.shown.back(), false, each);
    }
    for (const json::reader& each : written["set"].members()) {
        if (const parameter_info* const key = find_parameter(type, each.key(), true, each)) {
            played.writes[key->name] = read_value(each, *key->type).value_or(false);
        }
    }
    return played;
}

/// For a mock that no catalogue declares.
node_type read_declaration(const json::reader& written, const stand_ins& known) {
    node_type type{.name = std::string(written.key()), .description = "A mock."};
    if (!written.raw().is_object()) {
        return type;
    }
    if (written["condition"].boolean().value_or(false)) {
        type.kind = node_kind::condition;
        type.traits.tests = true;
    }
    for (const bool are_keys : {false, true}) {
        for (const json::reader& each : written[are_keys ? "keys" : "parameters"].members()) {
            const bool is_text = !are_keys && each.raw() == "text";
            type.parameters.push_back({.name = std::string(each.key()),
                                       .kind = are_keys  ? parameter_kind::key
                                               : is_text ? parameter_kind::text
                                                         : parameter_kind::expression,
                                       .type = is_text ? std::nullopt : std::optional(known.read_type(each)),
                                       .required = false});
        }
    }
    return type;
}

void declare_fact(const json::reader& written, bool of_others, stand_ins& known) {
    const std::vector<fact_info>& all = of_others ? known.facts_about_others() : known.facts();
    if (std::any_of(all.begin(), all.end(),
                    [&](const fact_info& each) { return each.name == written.key(); })) {
        return;
    }
    const json::value& first = written.raw();
    const data_type plain = first.is_boolean()  ? value_type::boolean
                            : first.is_string() ? value_type::string
                            : first.is_number() ? value_type::number
                                                : value_type::point;
    const data_type type = first.is_object() ? known.read_type(written.required("type")) : plain;
    known.add_fact({std::string(written.key()), "A mock.", type, {}, of_others}, written);
}

void copy_game(const basic_catalogue& game, const json::reader& file, stand_ins& known) {
    known.set_tree_library(game.tree_library());
    for (const auto& type : game.host_types()) {
        known.add_host_type(*type);
    }
    std::map<const node_type*, json::reader> mocks;
    for (const json::reader& written : file["mocks"].members()) {
        mocks.emplace(game.find(written.key()), written);
    }
    for (const auto& type : game.types()) {
        if (!type->is_built_in()) {
            const auto mock = mocks.find(type.get());
            known.add_node(*type, mock != mocks.end() ? read_script(mock->second, *type) : script{}, file);
        }
    }
    for (const auto* facts : {&game.facts(), &game.facts_about_others()}) {
        for (const fact_info& fact : *facts) {
            known.add_fact(fact, file);
        }
    }
}

} // namespace

json::reader bare_value(const json::reader& written) {
    return written.raw()["type"].is_string() && written.raw().find("value") != nullptr ? written["value"]
                                                                                       : written;
}

stand_ins read_mocks(const json::reader& trace_file, const basic_catalogue* game) {
    stand_ins known;
    if (game != nullptr) {
        copy_game(*game, trace_file, known);
    } else {
        for (const json::reader& written : trace_file["facts"].members()) {
            declare_fact(written, false, known);
        }
        for (const json::reader& other : trace_file["others"].members()) {
            for (const json::reader& written : other.members()) {
                declare_fact(written, true, known);
            }
        }
    }
    for (const json::reader& written : trace_file["mocks"].members()) {
        const node_type* const real = game != nullptr ? game->find(written.key()) : nullptr;
        if (real == nullptr || real->is_built_in()) {
            const node_type type = read_declaration(written, known);
            known.add_node(type, read_script(written, type), written);
        }
    }
    return known;
}

} // namespace vigil::ai::mocking
