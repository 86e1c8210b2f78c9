#include "game/npc/system.hpp"
#include "game/tools/level_editor/level_copy.hpp"
#include "game/tools/overlay/match_trees.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/support/page_examples.hpp"
#include "tests/tools/watched_yard.hpp"

#include <vigil/ai/tree_documents.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

using namespace vigil;

using tests::mentions;
using tests::watched_yard;

namespace {

/// A session's trees, as the editor has them.
struct edited_trees {
    explicit edited_trees(match::session& session) : host(session) {}

    void set(const std::filesystem::path& file, const ai::node_address& address, std::string_view key,
             json::value field) {
        json::diagnostics problems;
        REQUIRE(documents.open(file, problems));
        json::value node = *ai::node_at(documents.root(file), address);
        ai::set_node_field(node, key, std::move(field));
        documents.commit({{file, ai::replace_node(documents.root(file), address, node)->file}}, {file},
                         {file});
    }

    tools::match_trees host;
    ai::tree_documents documents{host};
};

const ai::tree& tree_run_by(const match::match& played, world::actor_id who) {
    return played.npcs().population_of(who).tree();
}

} // namespace

TEST_CASE("an edit runs at once, can be undone, and reaches the disk only when saved") {
    watched_yard yard;
    edited_trees trees(yard.session);
    ai::tree_documents& documents = trees.documents;
    trees.set(yard.tree_file, {0}, "when", "!alarmed");
    yard.play(1);
    CHECK(yard.branch(watched_yard::south) == "Panic › idle");
    CHECK(tests::read_text(yard.tree_file) == tests::sentry_tree);

    documents.undo();
    yard.play(1);
    CHECK(yard.branch() == "Duty › Rest");
    CHECK(documents.first_unsaved().empty());

    documents.redo();
    CHECK(documents.first_unsaved() == yard.tree_file);
    REQUIRE(documents.document(yard.tree_file).save() == json::save_result::saved);
    documents.note_saved(yard.tree_file);
    CHECK(documents.first_unsaved().empty());
    CHECK(mentions(tests::read_text(yard.tree_file), R"({"when": "!alarmed", "type": "conditional")"));
    yard.session.reload_files();
    documents.refresh();
    documents.undo();
    CHECK(documents.first_unsaved() == yard.tree_file);
}

TEST_CASE("an edit that would not load says why, and the NPCs go on as they were") {
    watched_yard yard;
    edited_trees trees(yard.session);
    trees.set(yard.tree_file, {0}, "when", "alarmd");
    CHECK(mentions(trees.documents.refusal().text(), "alarmed"));
    CHECK(yard.session.reload_count() == 0);
    CHECK(yard.session.problems().empty());
    trees.set(yard.tree_file, {0}, "when", "true");
    CHECK(trees.documents.refusal().empty());
    CHECK(yard.session.reload_count() == 1);
}

TEST_CASE("the running tree can be edited while its file is broken, and saving then asks") {
    watched_yard yard;
    edited_trees trees(yard.session);
    yard.folder.write("tree.json", "{ half-typed");
    REQUIRE_FALSE(yard.session.reload_files());
    trees.set(yard.tree_file, {0}, "name", "Mine");
    CHECK(yard.tree().find_node("Mine"));
    CHECK(trees.documents.document(yard.tree_file).save() == json::save_result::changed_on_disk);
}

TEST_CASE("a new tree is given to one NPC, and undo takes it back") {
    watched_yard yard;
    edited_trees trees(yard.session);
    const std::filesystem::path file = trees.host.home_folder() / "south.json";
    const auto level = trees.host.give_tree(npc::entity_of(watched_yard::south), file);
    trees.documents.commit({{file, ai::blank_tree()}, {level->file, level->root}}, {yard.tree_file}, {file});
    trees.set(file, {}, "name", "Mine");
    yard.play(1);
    CHECK(yard.branch(watched_yard::south) == "Mine");
    CHECK(yard.branch() == "Duty › Rest");
    while (trees.documents.undo()) {
    }
    yard.play(1);
    CHECK(yard.branch(watched_yard::south) == "Duty › Rest");
    CHECK(trees.documents.first_unsaved().empty());
}

TEST_CASE("a level that was opened by a relative path runs a new tree that has an absolute one") {
    const watched_yard yard;
    const std::filesystem::path level_file = std::filesystem::relative(yard.folder.path() / "yard.json");
    match::session session(match::load_content(level_file.string()));
    edited_trees trees(session);
    const std::filesystem::path file = yard.folder.path() / "trees/south.json";
    const auto level = trees.host.give_tree(npc::entity_of(watched_yard::south), file);
    trees.documents.commit({{file, ai::blank_tree()}, {level->file, level->root}}, {}, {file});
    CHECK_MESSAGE(trees.documents.refusal().empty(), trees.documents.refusal().text());
    CHECK(tree_run_by(session.current(), watched_yard::south).file() == file.string());
}

TEST_CASE("edits to a replay go to a copy in the user's folder, whatever is at the recording's paths") {
    const tests::data_folder user_data;
    watched_yard yard;
    const auto nap = yard.folder.write("parts/tree.json", R"({"root": {"type": "idle", "name": "Nap"}})");
    yard.folder.write("tree.json",
                      R"({"root": {"type": "subtree", "file": ")" + nap.generic_string() + "\"}}");
    REQUIRE(yard.session.reload_files());
    const std::filesystem::path tape = yard.folder.path() / "run.vigil";
    match::session(yard.session.latest(), {.record = tape}).step();
    constexpr std::string_view secret = R"({"root": {"type": "idle", "name": "Private"}})";
    yard.folder.write("tree.json", secret);
    std::filesystem::remove(yard.folder.path() / "yard.json");
    std::filesystem::remove_all(nap.parent_path());

    match::session replay(match::read_recording(tape).matches.at(0));
    edited_trees trees(replay);
    REQUIRE_FALSE(trees.host.trusts_paths());
    trees.set(yard.tree_file, {}, "name", "Mine");
    trees.documents.refresh();
    CHECK(mentions(trees.documents.save_copy(), "yard-edited"));
    CHECK(trees.documents.first_unsaved().empty());

    const match::match played(match::load_content("yard-edited"));
    const ai::tree& copied = tree_run_by(played, watched_yard::south);
    CHECK(copied.find_node("Mine"));
    CHECK(copied.find_node("Nap"));
    CHECK(tests::read_text(yard.tree_file) == secret);
    CHECK_FALSE(std::filesystem::exists(nap.parent_path()));
    CHECK_FALSE(std::filesystem::exists(yard.folder.path() / "yard.json"));

    trees.set(yard.tree_file, {}, "name", "Mine again");
    CHECK(mentions(trees.documents.save_copy(), "yard-edited,"));
    CHECK(tree_run_by(match::match(match::load_content("yard-edited")), watched_yard::south)
              .find_node("Mine again"));
    user_data.write("vigil/trees/yard-edited/tree.json", secret);
    CHECK(mentions(trees.documents.save_copy(), "yard-edited-2"));
}

TEST_CASE("a copy of a level keeps a tree's inline subtrees") {
    const tests::data_folder user_data;
    const watched_yard yard(R"({"root": {"type": "subtree", "file": "nap"},
        "subtrees": {"nap": {"root": {"type": "idle", "name": "Nap"}}}})");
    const match::match copied(
        match::load_content(tools::save_level_copy(*yard.session.latest()).level.string()));
    CHECK(tree_run_by(copied, watched_yard::south).find_node("Nap"));
}

TEST_CASE("a copy of a shipped level plays as the original does") {
    const tests::data_folder user_data;
    match::match original(match::load_content("demo"));
    const tools::level_copy copy = tools::save_level_copy(*original.loaded());
    match::match copied(match::load_content(copy.level.string()));
    for (int tick = 0; tick < 300; ++tick) {
        original.step();
        copied.step();
    }
    for (std::size_t index = 1; index < original.state().actors.size(); ++index) {
        const world::actor_id who = world::actor_at(index);
        CHECK(copied.state()[who].position == original.state()[who].position);
        CHECK(tree_run_by(copied, who).file().starts_with(copy.files.string()));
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
    tools::match_target target(session);
    ai::debug_focus focus(target);
    focus.select(target.most_involved());
    const auto attack = [&] { return focus.tree().find_node("Attack").value(); };
    const float full_health = session.current().state().player().health;
    focus.step(9 * world::ticks_per_second);
    CHECK(session.current().state().player().health == full_health);
    const std::string reason = focus.why(attack()).detail.plain();
    CHECK(reason.starts_with("distance_to_player (0."));
    CHECK(reason.ends_with(") < 0.12 is false"));

    focus.seek_decision(-1);
    CHECK(to_string(focus.why(focus.tree().find_node("Patrol").value())) == "aborted: pre-empted by Chase");
    edited_trees trees(session);
    trees.set(folder.path() / "brawler.json", {0, 0, 0}, "when", "distance_to_player < 1.2");
    target.breakpoints().toggle(focus.tree(), attack(), "bruno");
    focus.step(3 * world::ticks_per_second);
    CHECK(focus.update());
    CHECK(focus.chosen() == attack());
    focus.step(world::ticks_per_second);
    CHECK(session.current().state().player().health < full_health);
}

TEST_CASE("the director is selected, asked why, given a new tree and edited like any NPC") {
    watched_yard yard;
    edited_trees trees(yard.session);
    REQUIRE(yard.focus.select("director"));
    const std::filesystem::path file = trees.host.home_folder() / "plot.json";
    const auto level = trees.host.give_tree(yard.focus.selected(), file);
    const json::value plot = json::parse_or_throw(R"({"blackboard": {"over": false},
        "root": {"type": "conditional", "name": "End", "when": "over", "child": {"type": "win"}}})");
    const ai::tree_documents::cursor shipped{json::normal_path(yard.tree().file())};
    trees.documents.commit({{file, plot}, {level->file, level->root}}, shipped, {file});
    REQUIRE_MESSAGE(trees.documents.refusal().empty(), trees.documents.refusal().text());
    yard.play(3);
    CHECK(yard.why(yard.node("End")) == "`over` is false");
    const ai::branch_history& past = yard.target.history();
    CHECK(past.branch_of(past.lane(yard.focus.selected()).back()).label == "the tree fails");
    REQUIRE(yard.target.set(yard.focus.selected(), yard.tree().find_key("over").value(), true));
    yard.play(1);
    CHECK(yard.session.current().outcome() == world::outcome::won);
}
