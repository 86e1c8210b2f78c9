#include "tests/support/scratch_folder.hpp"

#include <vigil/ai.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/ai/node_fields.hpp>
#include <vigil/ai/tree_documents.hpp>
#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <random>

using namespace vigil;

namespace {

struct no_world {};

const ai::basic_catalogue& editing_nodes() {
    static const auto known = [] {
        ai::catalogue<no_world> made;
        made.action("dig", "Makes a hole in the ground.", [](ai::context<no_world>&) { return true; });
        made.fact("hunger", "How hungry it is.", [](const no_world&, ai::entity) { return 1.0; });
        made.fact_about("health", "What it has left.",
                        [](const no_world&, ai::entity, ai::entity) { return 1.0; });
        return made;
    }();
    return known;
}

struct files_only final : ai::tree_host {
    const ai::basic_catalogue& catalogue(const path& /*file*/) const override { return editing_nodes(); }
};

const json::value& weighted_file() {
    static const json::value file = json::parse_or_throw(R"({"root": {"type": "random_selector", "children": [
        {"note": "first", "type": "dig", "weight": 2}, {"type": "inverter", "child": {"type": "idle"}}]}})");
    return file;
}

std::string children_after(const std::optional<ai::tree_edit>& edit) {
    return edit ? json::to_compact(edit->file["root"]["children"]) : "refused";
}

std::size_t count_nodes(const json::value& node, std::string_view field) {
    std::size_t count = node.find(field) != nullptr ? 1 : 0;
    for (const json::value& child : ai::children_of(node)) {
        count += count_nodes(child, field);
    }
    return count;
}

json::value typed_node(std::string_view type) {
    return ai::new_node(*editing_nodes().find(type));
}

} // namespace

TEST_CASE("nodes are added, removed and reordered") {
    using enum ai::placement;
    const json::value& file = weighted_file();
    const auto added = [&](const ai::node_address& address, ai::placement place) {
        return children_after(ai::add_node(file, editing_nodes(), address, place, typed_node("wait")));
    };
    const std::string first = R"([{"note":"first","type":"dig","weight":2},)";
    CHECK(added({1}, before) == first + R"({"type":"wait"},{"type":"inverter","child":{"type":"idle"}}])");
    CHECK(added({}, inside) == first + R"({"type":"inverter","child":{"type":"idle"}},{"type":"wait"}])");
    CHECK(
        added({1, 0}, after) ==
        first +
            R"({"type":"inverter","child":{"type":"sequence","children":[{"type":"idle"},{"type":"wait"}]}}])");
    CHECK(added({1}, inside) == added({1, 0}, after));
    CHECK(children_after(ai::remove_node(file, {1, 0})) == first + R"({"type":"inverter"}])");
    CHECK(ai::remove_node(file, {})->file == ai::blank_tree());
    CHECK(ai::reorder_node(file, {1, 0}, -1)->focus == ai::node_address{0, 0});

    CHECK(added({0}, inside) == "refused");
    CHECK(added({0}, around) == "refused");
    CHECK(added({7}, after) == "refused");
    CHECK_FALSE(ai::reorder_node(file, {0}, -1));
    CHECK_FALSE(ai::unwrap_node(file, editing_nodes(), {}));
    CHECK_FALSE(ai::move_node(file, editing_nodes(), {1}, {1, 0}, after));
}

TEST_CASE("a weight stays with its place when a node is wrapped, and goes when it leaves its parent") {
    const auto wrapped =
        ai::add_node(weighted_file(), editing_nodes(), {0}, ai::placement::around, typed_node("repeat"));
    CHECK(json::to_compact(*ai::node_at(wrapped->file, {0})) ==
          R"({"type":"repeat","weight":2,"child":{"note":"first","type":"dig"}})");
    CHECK(ai::unwrap_node(wrapped->file, editing_nodes(), {0})->file == weighted_file());
    CHECK(count_nodes(
              ai::move_node(weighted_file(), editing_nodes(), {0}, {1}, ai::placement::after)->file["root"],
              "weight") == 1);
    CHECK(count_nodes(
              ai::move_node(weighted_file(), editing_nodes(), {0}, {1}, ai::placement::inside)->file["root"],
              "weight") == 0);
}

TEST_CASE("any run of moves keeps every node, and ends on the one that was moved") {
    json::value file = json::parse_or_throw(R"({"root": {"type": "selector", "name": "0", "children": [
        {"type": "sequence", "name": "1", "children": [{"type": "dig", "name": "2"}, {"type": "dig", "name": "3"}]},
        {"type": "repeat", "name": "4", "child": {"type": "inverter", "name": "5", "child": {"type": "dig", "name": "6"}}},
        {"type": "parallel", "name": "7", "children": [{"type": "idle", "name": "8"}]}]}})");
    std::mt19937 chance(7);
    const auto any_node = [&] {
        ai::node_address address;
        while (!ai::children_of(*ai::node_at(file, address)).empty() && chance() % 4 != 0) {
            address.push_back(
                static_cast<std::uint32_t>(chance() % ai::children_of(*ai::node_at(file, address)).size()));
        }
        return address;
    };
    int moves = 0;
    for (int turn = 0; turn < 400; ++turn) {
        const ai::node_address from = any_node();
        const ai::node_address to = any_node();
        if (const auto edit =
                ai::move_node(file, editing_nodes(), from, to, static_cast<ai::placement>(chance() % 4))) {
            REQUIRE(count_nodes(edit->file["root"], "name") == 9);
            REQUIRE((*ai::node_at(edit->file, edit->focus))["name"] == (*ai::node_at(file, from))["name"]);
            REQUIRE(json::to_compact(edit->file).find("place") == std::string::npos);
            file = edit->file;
            ++moves;
        }
    }
    CHECK(moves > 100);
}

TEST_CASE("typed text becomes the JSON that an author would write") {
    const auto stored = [](ai::parameter_kind kind, std::string_view typed) {
        return json::to_compact(ai::field_value(kind, typed));
    };
    CHECK(stored(ai::parameter_kind::expression, " 1.5 ") == "1.5");
    CHECK(stored(ai::parameter_kind::expression, "ammo > 0") == R"("ammo > 0")");
    CHECK(stored(ai::parameter_kind::expression, "  ") == "null");
    CHECK(stored(ai::parameter_kind::text, "42") == R"("42")");
    CHECK(json::to_compact(ai::typed_value(ai::value_type::point, "1, 2")) == "[1,2]");
    CHECK(json::to_compact(ai::typed_value(ai::value_type::list, "7")) == "[7]");
}

TEST_CASE("the palette's search ranks names ahead of descriptions") {
    CHECK(ai::search_types(editing_nodes(), "Selector").front()->name == "selector");
    CHECK(ai::search_types(editing_nodes(), "state mach").front()->name == "state_machine");
    CHECK(ai::search_types(editing_nodes(), "ground hole").front()->name == "dig");
    CHECK(ai::search_types(editing_nodes(), "ground hole").size() == 1);
}

TEST_CASE("names are completed from keys, facts and functions") {
    const json::value file =
        json::parse_or_throw(R"({"blackboard": {"hunt": true, "prey": {"type": "entity"}, "to_hunt": 0},
        "shared": {"group": {"hunters": 0}}, "root": {"type": "idle"}})");
    const auto offered = [&](const ai::parameter_info& parameter, std::string_view begun) {
        std::string all;
        for (const ai::expression_name& each : ai::complete_name(file, editing_nodes(), parameter, begun)) {
            all += each.name + ' ';
        }
        return all;
    };
    CHECK(offered({}, "hun") == "hunt hunger to_hunt group.hunters ");
    CHECK(offered({}, "prey.h") == "prey.health ");
    CHECK(offered({}, "clam") == "clamp( ");
    CHECK(offered({.kind = ai::parameter_kind::key, .type = ai::value_type::number}, "hun") ==
          "to_hunt group.hunters ");
}

TEST_CASE("renaming a key or a state changes its uses and nothing that only looks like one") {
    const auto file_with = [](const std::string& key, const std::string& state) {
        std::string text =
            R"json({"blackboard": {"KEY": [1, 2], "posts": 0, "label": ""}, "root": {"type": "state_machine", "children": [
            {"type": "set", "name": "A", "key": "KEY", "value": "KEY + [posts, KEY.x]", "note": "post",
             "transitions": [{"to": "STATE", "when": "label == 'post' || is_set(KEY)"}]},
            {"type": "log", "name": "STATE", "message": "post"}]}})json";
        for (const auto& [mark, name] : {std::pair<std::string, std::string>{"KEY", key}, {"STATE", state}}) {
            for (std::size_t at = text.find(mark); at != text.npos; at = text.find(mark)) {
                text.replace(at, mark.size(), name);
            }
        }
        return json::parse_or_throw(text);
    };
    const json::value file = file_with("post", "B");
    CHECK(ai::rename_key(file, editing_nodes(), {.name = "post"}, {.name = "home"}) ==
          file_with("home", "B"));
    CHECK(ai::rename_node(file, editing_nodes(), {1}, "Report")->file == file_with("post", "Report"));
}

TEST_CASE("a shared key and a semaphore are renamed in inline subtrees too") {
    const auto file_with = [](const std::string& key, const std::string& resource) {
        const std::string declared =
            R"({"shared": {"world": {")" + key + R"(": true}}, "semaphores": {")" + resource + R"(": {}}, )";
        return json::parse_or_throw(
            declared + R"("root": {"type": "subtree", "file": "part"}, "subtrees": {"part": )" + declared +
            R"("root": {"type": "semaphore", "resource": ")" + resource +
            R"(", "child": {"type": "set", "key": "world.)" + key + R"(", "value": false}}}}})");
    };
    const json::value file = file_with("calm", "spade");
    CHECK(ai::rename_key(file, editing_nodes(), {ai::scope::world, "calm"}, {ai::scope::world, "quiet"}) ==
          file_with("quiet", "spade"));
    CHECK(ai::rename_semaphore(file, editing_nodes(), "spade", "shovel") == file_with("calm", "shovel"));
}

TEST_CASE("keys are declared in the short form where that says all") {
    json::value file = ai::blank_tree();
    for (const ai::key_entry& key : {ai::key_entry{.name = "laps", .type = "number", .initial = 2},
                                     {.name = "spot", .type = "point"},
                                     {.scope = ai::scope::group,
                                      .name = "jobs",
                                      .type = "list of number",
                                      .initial = json::array{3, 1}}}) {
        file = ai::with_key(file, key);
        CHECK(ai::keys_in(file).back().type == key.type);
    }
    CHECK(
        json::to_compact(file) ==
        R"({"blackboard":{"laps":2,"spot":{"type":"point"}},"shared":{"group":{"jobs":{"type":"list","of":"number","value":[3,1]}}},"root":{"type":"idle"}})");
    CHECK_NOTHROW(ai::compile_tree(file, editing_nodes()));
    for (const ai::key_entry& key : ai::keys_in(file)) {
        file = ai::without_key(file, key);
    }
    CHECK(file == ai::blank_tree());
}

TEST_CASE("an extracted subtree does what its branch did, and follows renames, undo and Save As") {
    const tests::scratch_folder folder;
    const auto top =
        folder.write("top.json", R"({"blackboard": {"laps": 0, "other": 1}, "shared": {"world": {"total": 0}},
        "semaphores": {"spade": {}, "unused": {}}, "root": {"type": "priority_selector", "children": [
        {"type": "semaphore", "resource": "spade", "score": "other", "child": {"type": "sequence", "children": [
            {"type": "set", "key": "laps", "value": "laps + 1"}, {"type": "set", "key": "world.total", "value": "laps * 10"}]}}]}})");
    const auto part = folder.path() / "parts/lap.json";
    const auto total_after_two_ticks = [](const std::filesystem::path& file) {
        ai::population agents(ai::load_tree(file, editing_nodes()));
        const ai::agent_id agent = agents.add({1});
        no_world world;
        agents.tick(world, 0);
        agents.tick(world, 1);
        return std::get<double>(agents.get(agent, "world.total"));
    };
    files_only host;
    ai::tree_documents documents(host);
    json::diagnostics problems;
    REQUIRE(documents.open(top, problems));
    const auto made =
        ai::extract_subtree(documents.root(top), editing_nodes(), {0}, documents.reference_to(top, part));
    documents.commit({{top, made->outer.file}, {part, made->subtree}}, {top}, {top});
    CHECK(children_after(made->outer) ==
          R"([{"type":"subtree","file":"parts/lap.json","score":"other","keys":{"laps":"laps"}}])");
    CHECK(documents.root(part)["semaphores"].members().size() == 1);
    CHECK(documents.first_unsaved() == part);

    documents.commit(documents.with_key_renamed(part, {.name = "laps"}, {.name = "rounds"}), {part}, {part});
    documents.commit(documents.with_semaphore_renamed(top, "spade", "shovel"), {top}, {top});
    CHECK(documents.root(part)["root"]["resource"].string() == "shovel");
    CHECK_MESSAGE(!documents.problems(top).has_errors(), documents.problems(top).text());

    SUBCASE("undone, the new file is gone") {
        while (documents.undo()) {
        }
        CHECK_FALSE(documents.is_open(part));
        CHECK(documents.first_unsaved().empty());
    }
    SUBCASE("saved in another folder and undone, it still finds the subtree") {
        REQUIRE(documents.document(part).save() == json::save_result::saved);
        documents.note_saved(part);
        const auto moved = folder.path() / "deep/down/top.json";
        documents.save_as(top, moved);
        CHECK(total_after_two_ticks(moved) == 20);
        CHECK(total_after_two_ticks(top) == 20);
        CHECK(documents.undo()->file == moved);
        CHECK((*ai::node_at(documents.root(moved), {0}))["file"].string() == "../../parts/lap.json");
        CHECK_FALSE(documents.problems(moved).has_errors());
    }
}

TEST_CASE("a change on disk is taken up, but never at the cost of unsaved edits") {
    const tests::scratch_folder folder;
    const auto named = [](std::string_view name) {
        return ai::rename_node(ai::blank_tree(), editing_nodes(), {}, name)->file;
    };
    const auto file = folder.write("tree.json", json::to_tidy(named("First")));
    files_only host;
    ai::tree_documents documents(host);
    json::diagnostics problems;
    REQUIRE(documents.open(file, problems));
    const auto change_on_disk = [&](std::string_view name) {
        folder.write("tree.json", json::to_tidy(named(name)));
        documents.refresh();
    };
    change_on_disk("Theirs");
    CHECK(documents.root(file) == named("Theirs"));

    documents.commit({{file, named("Mine")}}, {file}, {file});
    change_on_disk("Theirs again");
    CHECK(documents.is_overtaken(file));
    CHECK(documents.document(file).save() == json::save_result::changed_on_disk);
    SUBCASE("keeping the edits") {
        documents.reinstate(file);
        CHECK(documents.root(file) == named("Mine"));
    }
    SUBCASE("discarding them") {
        documents.discard(file);
        CHECK(documents.root(file) == named("Theirs again"));
    }
    CHECK_FALSE(documents.is_overtaken(file));
    CHECK_FALSE(documents.open(folder.write("package.json", R"({"name": "x"})"), problems));
}
