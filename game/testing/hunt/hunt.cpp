#include "game/testing/hunt/hunt.hpp"

#include "game/npc/system.hpp"
#include "game/testing/hunt/archive.hpp"
#include "game/testing/hunt/move_picker.hpp"
#include "game/testing/hunt/shrink.hpp"
#include "game/testing/hunt/stealth.hpp"
#include "game/testing/parallel.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace vigil::testing {
namespace {

/// Forays are planned so many at a time and taken in in order, so threads change nothing.
constexpr std::size_t forays_in_a_round = 16;
/// A foray ends when this many snapshot ticks in a row have shown nothing new.
constexpr int patience = 2;
constexpr world::tick longest_foray = 8 * world::rebuild_interval;
/// A move that has taken this long is held up, and the run can go nowhere else from there.
constexpr world::tick longest_move = 15 * world::ticks_per_second;
constexpr std::size_t most_finds_of_a_rule = 3;
/// From this share of the way to a freeze, the player tends to wait and see.
constexpr float suspicious_share = 0.15F;

/// Notes which nodes of a level's trees are entered.
class entry_marks final : public ai::observer {
public:
    explicit entry_marks(const match::content& loaded) {
        for (const auto& [file, tree] : loaded.trees->by_file()) {
            trees_.emplace_back(tree, marks.size());
            marks.resize(marks.size() + tree.nodes().size());
        }
    }

    ai::attention watches(ai::entity) const override { return ai::attention::events; }
    void ticked_together(const ai::node_batch&) override {}
    void entered_together(const ai::node_batch& batch) override {
        const auto found = std::ranges::find(trees_, batch.agents.tree(), &numbered_tree::first);
        if (found != trees_.end()) {
            marks[found->second + batch.node] = 1;
        }
    }

    /// Trees that nobody ran are left out.
    void add_to(ai::coverage& covered) const {
        for (const auto& [tree, first] : trees_) {
            std::vector<ai::node_counts> counts(tree.nodes().size());
            for (std::size_t node = 0; node < counts.size(); ++node) {
                counts[node].entries = marks[first + node];
            }
            if (counts.front().entries > 0) {
                covered.add(tree, counts);
            }
        }
    }

    /// The nodes of all the trees, one tree after another.
    std::vector<std::uint8_t> marks;

private:
    using numbered_tree = std::pair<ai::tree, std::size_t>;

    std::vector<numbered_tree> trees_;
};

/// One stretch of play from a checkpoint, and what it came across.
struct foray {
    std::shared_ptr<const checkpoint> from;
    std::uint64_t seed = 0;
    world::tick allowed = 0;

    world::tick played = 0;
    std::vector<visit> visits;
    std::vector<find> finds;
    std::vector<level::cell> tiles;
    std::vector<std::size_t> nodes;
};

temper temper_for(const match::match& played, std::uint64_t seed) {
    const npc::mood pursuit = pursuit_of(played);
    const bool is_undisturbed = pursuit == npc::mood::calm && played.state().fallen.empty();
    // In the order of `temper`.
    const std::array weights = pursuit == npc::mood::alert ? std::array{0, 14, 1, 0, 5}
                                                           : std::array{0, 5, 9, 4, is_undisturbed ? 1 : 5};
    return static_cast<temper>(dice(mixed(seed, 't')).weighted(weights, [](int weight) { return weight; }));
}

/// Of those whose verdicts are still open.
template <class Test>
bool any_judge(const scripted_run& run, Test passes) {
    return std::ranges::any_of(run.rules().judges(), [&](const std::vector<judge>& judges) {
        return std::ranges::any_of(judges, [&](const judge& each) {
            return std::invoke(passes, each) && !each.is_settled(run.played().now());
        });
    });
}

class hunter {
public:
    hunter(const scenario& hunted, const hunt_options& options)
        : hunted_(hunted), options_(options), ground_(hunted), dice_(options.seed), entered_(*hunted.content),
          stood_on_(hunted.content->level.map.tiles().size()) {
        summary_.tiles = ground_.floor.size();
    }

    hunt_summary finish() && {
        while (summary_.steps < options_.steps && !has_enough() &&
               !(options_.should_stop && options_.should_stop())) {
            std::vector<foray> round = plan_round();
            share_out(round.size(), options_.threads, [&](std::size_t index) { play(round[index]); });
            std::vector<find> finds;
            for (foray& each : round) {
                take_in(each, finds);
            }
            std::ranges::stable_sort(
                finds, {}, [](const find& each) { return std::pair(each.steps.size(), each.settled); });
            for (find& each : finds) {
                report(std::move(each));
            }
            if (options_.progress) {
                options_.progress(summary_);
            }
        }
        entered_.add_to(summary_.covered);
        return std::move(summary_);
    }

private:
    bool has_enough() const {
        const auto broken = std::ranges::count_if(
            summary_.finds, [&](const find& each) { return hunted_.expectation_of(each.rule) != nullptr; });
        return summary_.finds.size() >= options_.most_finds ||
               (broken > 0 && broken == std::ssize(hunted_.expectations));
    }

    std::vector<foray> plan_round() {
        std::vector<foray> round;
        const world::tick longest =
            options_.is_random ? hunted_.ticks : std::min(longest_foray, hunted_.ticks);
        for (std::uint64_t left = options_.steps - summary_.steps;
             left > 0 && round.size() < forays_in_a_round;) {
            const std::uint64_t allowed = std::min(left, static_cast<std::uint64_t>(longest));
            round.push_back(
                {known_.choose(dice_), mixed(options_.seed, ++forays_), static_cast<world::tick>(allowed)});
            left -= allowed;
        }
        return round;
    }

    void play(foray& taken) const {
        entry_marks entered(*hunted_.content);
        const script so_far = taken.from ? taken.from->shortest_script() : script();
        scripted_run run(hunted_, so_far, &entered);
        if (taken.from) {
            run.resume(*taken.from);
        }
        const match::match& played = run.played();
        const auto is_freezing = [&] {
            const float share = run.rules().checks().freezes().worst().share;
            return share >= suspicious_share && share < 1;
        };
        const bool began_chased = pursuit_of(played) == npc::mood::alert;
        const temper manner = options_.is_random ? temper::blind : temper_for(played, taken.seed);
        const bool is_furtive = manner != temper::blind && manner != temper::bold;
        move_picker picker(ground_, options_.moves, manner, so_far, taken.seed);
        const std::function<std::optional<level::script_step>()> more = [&] {
            return picker.next(played.state(),
                               is_freezing() || (is_furtive && any_judge(run, &judge::is_timing)));
        };

        visit here;
        const int most_dull =
            manner == temper::patient || manner == temper::stalking ? 2 * patience : patience;
        for (int dull = 0; taken.played < taken.allowed && !run.is_over() && dull < most_dull;) {
            run.step(more, taken.finds);
            ++taken.played;
            // Fights are left to the bold.
            if (is_furtive && !began_chased && pursuit_of(played) == npc::mood::alert) {
                break;
            }
            if (const level::cell at = level::cell_at(played.state().player().position);
                taken.tiles.empty() || taken.tiles.back() != at) {
                taken.tiles.push_back(at);
            }
            for (const world::event& each : played.events()) {
                const bool by_player =
                    each.who == world::actor_id::player || each.who == world::actor_id::nobody;
                here.situations.push_back(
                    {situation::kind::behaviour,
                     mixed('e', each.kind, by_player ? 0 : 1 + played.npcs().type_of(each.who))});
            }
            if (!played.at_snapshot_tick() || options_.is_random) {
                continue;
            }
            collect_nodes(entered, taken, here);
            add_situations(run, here.situations);
            here.merit = merit_of(run);
            const bool is_kept = !run.is_over() && !run.has_ended() && run.progress().ticks < longest_move &&
                                 known_.would_keep(here);
            if (is_kept) {
                here.from = std::make_shared<const checkpoint>(run.save());
            }
            taken.visits.push_back(std::move(here));
            dull = is_kept || is_freezing() || is_deadline_near(run) ? 0 : dull + 1;
            here = {};
        }
        collect_nodes(entered, taken, here);
    }

    /// What must happen by some time is only broken when that time comes, so such a foray is played out.
    bool is_deadline_near(const scripted_run& run) const {
        return any_judge(run, [&](const judge& each) {
            return each.is_overdue_by(run.played().now() + longest_foray / 2, hunted_.ticks);
        });
    }

    static void collect_nodes(entry_marks& entered, foray& taken, visit& here) {
        for (std::size_t node = 0; node < entered.marks.size(); ++node) {
            if (std::exchange(entered.marks[node], 0) != 0) {
                taken.nodes.push_back(node);
                here.situations.push_back({situation::kind::behaviour, mixed('n', node)});
            }
        }
    }

    void take_in(foray& taken, std::vector<find>& finds) {
        const level::tile_map& map = hunted_.content->level.map;
        summary_.steps += static_cast<std::uint64_t>(taken.played);
        for (const visit& each : taken.visits) {
            known_.add(each);
        }
        taken.visits.clear();
        summary_.situations = known_.size();
        for (const level::cell at : taken.tiles) {
            if (level::is_walkable(map.at(at)) && !stood_on_[map.index_of(at)]) {
                stood_on_[map.index_of(at)] = true;
                ++summary_.tiles_reached;
            }
        }
        for (const std::size_t node : taken.nodes) {
            entered_.marks[node] = 1;
        }
        finds.insert(finds.end(), taken.finds.begin(), taken.finds.end());
    }

    void report(find found) {
        auto& finds = summary_.finds;
        if (finds.size() >= options_.most_finds ||
            std::ranges::any_of(finds, [&](const find& each) { return each.is_same_fault(found); }) ||
            static_cast<std::size_t>(std::ranges::count(finds, found.rule, &find::rule)) >=
                most_finds_of_a_rule) {
            return;
        }
        finds.push_back(shrink(hunted_, std::move(found), options_.should_stop));
        if (options_.found) {
            options_.found(finds.back());
        }
    }

    const scenario& hunted_;
    const hunt_options& options_;
    const hunting_ground ground_;
    dice dice_;
    archive known_;
    std::uint64_t forays_ = 0;
    entry_marks entered_;
    /// By the map's tile.
    std::vector<bool> stood_on_;
    hunt_summary summary_;
};

} // namespace

hunt_summary hunt(const scenario& hunted, const hunt_options& options) {
    return hunter(hunted, options).finish();
}

} // namespace vigil::testing
