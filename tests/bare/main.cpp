// With no exceptions and no RTTI the engine gives the same runs and saves, and reports bad input as values.
#include "tests/ai/camp.hpp"

#include <vigil/ai/load.hpp>

#include <cstdio>

static_assert(!VIGIL_EXCEPTIONS);

namespace {

using namespace vigil;
namespace camp = ai::testing::camp;

bool expect(bool holds, const char* what) {
    if (!holds) {
        std::printf("not so: %s\n", what);
    }
    return holds;
}

bool refuses_a_bad_tree(const char* text) {
    json::memory_files files(json::file_texts{{"tree.json", text}});
    json::diagnostics problems;
    return !ai::load_tree("tree.json", ai::catalogue<camp::host>(), files, problems) &&
           problems.error_count() > 0;
}

} // namespace

int main() {
    const std::array trees{camp::load(), camp::load()};
    const std::string saved = camp::make(trees[0]).save();
    bool is_sound = expect(saved == camp::frozen_save("camp-2.save"), "a save has the same bytes");
    std::string error;
    for (const char* name : {"camp-1.save", "camp-2.save"}) {
        std::optional<ai::community> all = ai::community::try_restore(trees, camp::frozen_save(name), error);
        camp::host game{camp::saved_at};
        ai::journal kept;
        if (all) {
            all->observe(&kept);
            camp::play(*all, game, camp::played_to);
        }
        is_sound &= expect(game.deeds == camp::deeds_by_then, "a frozen save goes on as it did");
    }
    is_sound &=
        expect(!ai::community::try_restore(trees, saved.substr(0, saved.size() / 2), error) && !error.empty(),
               "half a save is refused");
    for (const char* text : {"{\"root\": ", R"({"root": {"type": "wiat"}})",
                             R"({"root": {"type": "condition", "when": "1 +"}})"}) {
        is_sound &= expect(refuses_a_bad_tree(text), text);
    }
    return is_sound ? 0 : 1;
}
