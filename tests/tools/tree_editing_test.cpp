#include "game/npc/tree_set.hpp"
#include "game/tools/editing/node_fields.hpp"
#include "game/tools/editing/tree_documents.hpp"
#include "game/tools/editing/tree_edits.hpp"
#include "game/tools/gui/sentence.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/support/page_examples.hpp"
#include "tests/tools/watched_yard.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

using namespace vigil;
using namespace vigil::tools;
using tests::mentions;
using tests::watched_yard;

namespace {

const json::value& weighted_file() {
    static const json::value file = json::parse_or_throw(R"({"root": {"type": "random_selector", "children": [
        {"note": "first", "type": "a", "weight": 2}, {"type": "inverter", "child": {"type": "b"}}]}})");
    return file;
}

std::string children_after(const std::optional<tree_edit>& edit) {
    return edit ? json::to_compact(edit->file["root"]["children"]) : "refused";
}

json::value with_field(const json::value& file, const node_address& address, std::string_view key,
                       json::value field) {
    json::value node = *node_at(file, address);
    set_node_field(node, key, std::move(field));
    return replace_node(file, address, node)->file;
}

} // namespace

TEST_CASE("nodes are added, removed and reordered with the decorators over them") {
    const json::value& file = weighted_file();
    CHECK(
        children_after(insert_node(file, {1}, json::object{{"type", "c"}})) ==
        R"([{"note":"first","type":"a","weight":2},{"type":"c"},{"type":"inverter","child":{"type":"b"}}])");
    CHECK(children_after(remove_node(file, {1, 0})) == R"([{"note":"first","type":"a","weight":2}])");
    const auto moved = reorder_node(file, {1, 0}, -1);
    CHECK(children_after(moved) ==
          R"([{"type":"inverter","child":{"type":"b"}},{"note":"first","type":"a","weight":2}])");
    CHECK(moved->focus == node_address{0, 0});
}

TEST_CASE("edits that have no meaning are refused") {
    const json::value& file = weighted_file();
    CHECK_FALSE(remove_node(file, {}));
    CHECK_FALSE(remove_node(file, {7}));
    CHECK_FALSE(reorder_node(file, {0}, -1));
    CHECK_FALSE(reorder_node(file, {1}, 1));
    CHECK_FALSE(insert_node(file, {1, 0}, json::object{}));
    CHECK_FALSE(unwrap_node(file, {}, {}));
}

TEST_CASE("a weight stays with its place when a node is wrapped and unwrapped") {
    const json::value wrapper = json::object{{"type", "repeat"}, {"child", json::object{}}};
    const auto wrapped = wrap_node(weighted_file(), {0}, wrapper, {"weight"});
    CHECK(json::to_compact(*node_at(wrapped->file, {0})) ==
          R"({"type":"repeat","weight":2,"child":{"note":"first","type":"a"}})");
    CHECK(unwrap_node(wrapped->file, {0}, {"weight"})->file == weighted_file());
}

TEST_CASE("typed text becomes the JSON that an author would write") {
    const auto stored = [](ai::parameter_kind kind, std::string_view typed) {
        return json::to_compact(field_value(kind, typed));
    };
    CHECK(stored(ai::parameter_kind::expression, " 1.5 ") == "1.5");
    CHECK(stored(ai::parameter_kind::expression, "true") == "true");
    CHECK(stored(ai::parameter_kind::expression, "ammo > 0") == R"("ammo > 0")");
    CHECK(stored(ai::parameter_kind::expression, "  ") == "null");
    CHECK(stored(ai::parameter_kind::text, "42") == R"("42")");
    CHECK(stored(ai::parameter_kind::mapping, R"({"armed": true})") == R"({"armed":true})");
}

TEST_CASE("a new node of any type loads, or lacks only a field that its form asks for") {
    for (const auto& type : npc::known_nodes().types()) {
        CAPTURE(type->name);
        const json::value node = with_type(json::object{}, nullptr, *type);
        const bool complete = std::all_of(type->parameters.begin(), type->parameters.end(),
                                          [&](const ai::parameter_info& each) {
                                              return !each.required || node.find(each.name) != nullptr;
                                          });
        const bool needs_target =
            std::any_of(type->parameters.begin(), type->parameters.end(),
                        [](const ai::parameter_info& each) { return each.name == "who"; });
        if (complete && !needs_target) {
            CHECK_NOTHROW(ai::compile_tree(json::object{{"root", node}}, npc::known_nodes()));
        }
    }
}

TEST_CASE("an edit runs at once, can be undone, and reaches the disk only when saved") {
    watched_yard yard;
    tree_documents documents(yard.session);
    const json::value edited = with_field(documents.open(yard.tree_file).root(), {0}, "when", "!alarmed");
    REQUIRE(documents.commit(yard.tree_file, edited).empty());
    yard.play(1);
    CHECK(yard.branch(watched_yard::south) == "Panic › idle");
    CHECK(tests::read_text(yard.tree_file) == tests::sentry_tree);

    documents.undo();
    yard.play(1);
    CHECK(yard.branch() == "Duty › Rest");
    CHECK(documents.first_unsaved().empty());

    documents.redo();
    CHECK(documents.first_unsaved() == yard.tree_file);
    REQUIRE(documents.open(yard.tree_file).save() == json::save_result::saved);
    documents.note_saved(yard.tree_file);
    CHECK(documents.first_unsaved().empty());
    const std::string saved = tests::read_text(yard.tree_file);
    CHECK(mentions(saved, R"("note": "Kept as written.")"));
    CHECK(saved.find(R"("when": "!alarmed")") < saved.find(R"("type": "conditional")"));
    yard.session.reload_files();
    documents.undo();
    CHECK(documents.first_unsaved() == yard.tree_file);
}

TEST_CASE("an edit that would not load says why and changes nothing") {
    watched_yard yard;
    tree_documents documents(yard.session);
    const auto errors = documents.commit(
        yard.tree_file, with_field(documents.open(yard.tree_file).root(), {0}, "when", "alarmd"));
    REQUIRE(errors.size() == 1);
    CHECK(mentions(to_string(errors.front()), "alarmed"));
    CHECK_FALSE(documents.can_undo());
    CHECK(yard.session.reload_count() == 0);
    CHECK(yard.session.problems().empty());
}

TEST_CASE("a change on disk is taken up, but never at the cost of unsaved edits") {
    watched_yard yard;
    tree_documents documents(yard.session);
    const auto change_on_disk = [&](std::string_view name) {
        yard.folder.write("tree.json", json::to_tidy(with_field(json::parse_or_throw(tests::sentry_tree), {0},
                                                                "name", name)));
        REQUIRE(yard.session.reload_files());
    };
    documents.open(yard.tree_file);
    change_on_disk("Theirs");
    CHECK((*node_at(documents.open(yard.tree_file).root(), {0}))["name"].string() == "Theirs");

    documents.commit(yard.tree_file, with_field(documents.open(yard.tree_file).root(), {0}, "name", "Mine"));
    change_on_disk("Theirs again");
    CHECK(documents.is_overtaken(yard.tree_file));
    CHECK(documents.open(yard.tree_file).save() == json::save_result::changed_on_disk);
    SUBCASE("keeping the edits") {
        documents.reinstate(yard.tree_file);
        CHECK(yard.tree().find_node("Mine"));
    }
    SUBCASE("discarding them") {
        documents.discard(yard.tree_file);
        CHECK(yard.tree().find_node("Theirs again"));
    }
    CHECK_FALSE(documents.is_overtaken(yard.tree_file));
}

TEST_CASE("the running tree can be edited while its file is broken, and saving then asks") {
    watched_yard yard;
    tree_documents documents(yard.session);
    yard.folder.write("tree.json", "{ half-typed");
    REQUIRE_FALSE(yard.session.reload_files());
    CHECK(documents
              .commit(yard.tree_file, with_field(documents.open(yard.tree_file).root(), {0}, "name", "Mine"))
              .empty());
    CHECK(yard.tree().find_node("Mine"));
    CHECK(documents.open(yard.tree_file).save() == json::save_result::changed_on_disk);
}

TEST_CASE("a copy of the level runs the edited trees with their subtrees, and leaves the files alone") {
    const tests::data_folder user_data;
    watched_yard yard;
    yard.folder.write("parts/nap.json", R"({"root": {"type": "idle", "name": "Nap"}})");
    const std::string_view whole = R"({"root": {"type": "subtree", "file": "parts/nap.json"}})";
    yard.folder.write("tree.json", whole);
    REQUIRE(yard.session.reload_files());
    tree_documents documents(yard.session);
    REQUIRE(documents
                .commit(yard.tree_file, with_field(documents.open(yard.tree_file).root(), {}, "name", "Mine"))
                .empty());

    const level_copy copy = documents.save_copy();
    const match::match played(match::load_content("yard-edited"));
    const ai::tree& copied = tree_of(played, watched_yard::south).tree();
    CHECK(copied.file() == copy.trees / "tree.json");
    CHECK(copied.find_node("Mine"));
    CHECK(copied.find_node("Nap"));
    CHECK(documents.first_unsaved().empty());
    CHECK(tests::read_text(yard.tree_file) == whole);
    const level_copy second = documents.save_copy();
    CHECK(second.trees != copy.trees);
    CHECK(second.level != copy.level);
}

TEST_CASE("a copy of a shipped level plays as the original does") {
    const tests::data_folder user_data;
    match::match original(match::load_content("demo"));
    const level_copy copy = save_level_copy(*original.loaded(), {});
    match::match copied(match::load_content(copy.level.string()));
    for (int tick = 0; tick < 300; ++tick) {
        original.step();
        copied.step();
    }
    for (std::size_t index = 1; index < original.state().actors.size(); ++index) {
        const world::actor_id who = world::actor_at(index);
        CHECK(copied.state()[who].position == original.state()[who].position);
        CHECK(tree_of(copied, who).tree().file().starts_with(copy.trees.string()));
    }
}

TEST_CASE("the manual's planted bug is found and fixed as it says") {
    const tests::scratch_folder folder;
    for (const tests::example& each : tests::examples_in("debugger.md")) {
        if (!each.file.empty()) {
            folder.write(each.file, each.text);
        }
    }
    match::session session(match::load_content((folder.path() / "hall.json").string()));
    inspection inspected(session);
    inspected.select_most_involved();
    const auto attack = [&] { return inspected.selected_tree().tree().find_node("Attack").value(); };
    const float full_health = inspected.state().player().health;
    inspected.step(9 * world::ticks_per_second);
    CHECK(inspected.state().player().health == full_health);
    const std::string reason = plain_sentence(inspected.why(attack()));
    CHECK(reason.starts_with("distance_to_player (0."));
    CHECK(reason.ends_with(") < 0.12 is false"));

    inspected.seek_decision(-1);
    CHECK(inspected.why(inspected.selected_tree().tree().find_node("Patrol").value()) ==
          "aborted: pre-empted by Chase");
    tree_documents documents(session);
    const std::filesystem::path file = folder.path() / "brawler.json";
    REQUIRE(documents
                .commit(file, with_field(documents.open(file).root(), {0, 0, 0}, "when",
                                         "distance_to_player < 1.2"))
                .empty());
    inspected.breakpoints().toggle(inspected.selected_tree().tree(), attack(), "bruno");
    inspected.step(3 * world::ticks_per_second);
    CHECK(inspected.update());
    CHECK(inspected.chosen() == attack());
    inspected.step(world::ticks_per_second);
    CHECK(inspected.state().player().health < full_health);
}
