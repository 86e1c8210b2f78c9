#include "recording/stored_tree.hpp"

#include "recording/format.hpp"

#include <vigil/ai/catalogue_file.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

namespace vigil::ai::vtrace {

std::string store_tree(const tree& behaviour) {
    json::array files;
    for (const auto& [file, document] : behaviour.sources()) {
        files.emplace_back(json::array{file, json::to_compact(document)});
    }
    json::array keys;
    for (const key_info& key : behaviour.keys()) {
        keys.emplace_back(key.scope == scope::fact ? "" : key.name);
    }
    return json::to_compact(
        json::object{{"files", files}, {"keys", keys}, {"catalogue", to_json(behaviour.catalogue())}});
}

stored_tree restore_tree(std::string_view text) {
    json::diagnostics problems;
    const json::value root = json::parse(text, "", problems).value_or(json::document{}).root;
    json::memory_files files;
    std::optional<std::filesystem::path> top;
    for (const json::value& each : root["files"].items()) {
        if (each.items().size() == 2) {
            files.put(each.items()[0].string(), each.items()[1].string());
            top = top.value_or(each.items()[0].string());
        }
    }
    const auto known = read_catalogue({root["catalogue"], {}, problems});
    const auto loaded = known && top ? load_tree(*top, *known, files, problems) : std::nullopt;
    if (!loaded) {
        throw damaged("a tree does not load" +
                      (problems.empty() ? "" : ": " + json::to_string(problems.all().front())));
    }
    stored_tree restored{*loaded, {}};
    // Two uses of a subtree can give their keys the same name.
    std::multimap<std::string_view, key_id> unclaimed;
    for (key_id key = 0; key < loaded->keys().size(); ++key) {
        unclaimed.emplace(loaded->keys()[key].name, key);
    }
    for (const json::value& name : root["keys"].items()) {
        const auto found = unclaimed.lower_bound(name.string());
        restored.keys.emplace_back();
        if (found != unclaimed.end() && found->first == name.string()) {
            restored.keys.back() = unclaimed.extract(found).mapped();
        }
    }
    return restored;
}

} // namespace vigil::ai::vtrace
