#include <vigil/ai/recording.hpp>

#include "recording/historian.hpp"
#include "recording/ring.hpp"

#include <vigil/json/files.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace vigil::ai {
namespace {

using vtrace::replay;

/// Times that are typed are rounded.
constexpr double seek_tolerance = 1e-6;

void count_tick(const replay::block& block, vtrace::lanes ticked, std::vector<node_counts>& counts) {
    const std::vector<node_info>& infos = block.stored->tree.nodes();
    const auto number_of = [&](vtrace::lanes some) {
        return static_cast<unsigned>(std::popcount(some & ticked));
    };
    for (node_id node = 0; node < infos.size();) {
        const vtrace::results& own = block.nodes[node];
        const vtrace::lanes failing =
            vtrace::found_false(own, infos[node].children.empty() ? nullptr : &block.nodes[node + 1]);
        counts[node] +=
            {number_of(own.ticked & own.entered), number_of(own.ticked & ~failing), number_of(failing)};
        node = (own.ticked & ticked) != 0 ? node + 1 : infos[node].end;
    }
}

} // namespace

struct recording::contents {
    /// The records of one moment.
    struct frame {
        double time;
        std::size_t start;
    };

    explicit contents(const std::filesystem::path& file) : ring(file) {}

    /// As far as they have been found sound.
    std::string_view bytes() const { return ring.bytes().substr(0, scout.position); }

    void start_afresh() {
        scout = replay(trees);
        frames.clear();
        segments.clear();
        past.reset();
        damage.clear();
    }

    void scan() {
        try {
            while (damage.empty() && scout.position < ring.bytes().size()) {
                const std::size_t start = scout.position;
                if (scout.read(ring.bytes()) == vtrace::record_kind::segment) {
                    segments.push_back(start);
                } else if (scout.time >
                           (frames.empty() ? -std::numeric_limits<double>::infinity() : frames.back().time)) {
                    frames.push_back({scout.time, start});
                }
            }
        } catch (const vtrace::damaged& fault) {
            damage = fault.what();
        }
        if (ring.is_cut_short()) {
            damage = "it has been cut short";
        }
        // Reasons point into the bytes, which may have moved.
        if (seen_at != ring.bytes().data()) {
            seen_at = ring.bytes().data();
            shown.reset();
        }
    }

    std::size_t frame_at(double time) const {
        const auto after =
            std::upper_bound(frames.begin(), frames.end(), time + seek_tolerance,
                             [](double wanted, const frame& each) { return wanted < each.time; });
        return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - frames.begin() - 1, 0));
    }

    /// The agents at the present frame.
    const replay& moment() {
        const std::size_t end = present + 1 < frames.size() ? frames[present + 1].start : scout.position;
        const auto segment = static_cast<std::size_t>(
            std::lower_bound(segments.begin(), segments.end(), end) - segments.begin());
        const auto start_of = [&](std::size_t back) { return back < segment ? segments[segment - back] : 0; };
        const auto play = [&] {
            try {
                while (shown->position < end) {
                    shown->read(bytes());
                }
                return true;
            } catch (const vtrace::damaged&) {
                // A segment that does not stand alone is sound when it is read from the start.
                return false;
            }
        };
        if (shown && shown->position <= end && shown->position >= start_of(2) && play()) {
            return *shown;
        }
        // An agent that is seldom ticked may be in neither of the last two segments.
        for (std::size_t back = 2;; back *= 4) {
            shown.emplace(trees, start_of(back), watched);
            const bool is_sound = play();
            const bool has_it =
                !scout.agents.contains(watched) || (shown->account && shown->account->has_ticked());
            if (back >= segment || (is_sound && has_it)) {
                return *shown;
            }
        }
    }

    const replay::agent* find(entity self) {
        const auto& all = moment().agents;
        const auto found = all.find(self);
        return found != all.end() ? &found->second : nullptr;
    }

    /// Null unless its block has been ticked with the tree that it is known to run.
    const replay::agent* find_placed(entity self) {
        const replay::agent* const found = find(self);
        return found != nullptr && found->is_live && found->home->stored == found->stored ? found : nullptr;
    }

    const vtrace::agent_account& account_of(entity self) {
        watch(self);
        if (!moment().account) {
            throw std::invalid_argument("the agent is not in the recording at this moment");
        }
        return *shown->account;
    }

    void watch(entity self) {
        if (std::exchange(watched, self) != self) {
            shown.reset();
        }
    }

    vtrace::ring_reader ring;
    vtrace::tree_cache trees;
    /// It stays at the end.
    replay scout{trees};
    const char* seen_at = nullptr;
    std::string damage;
    std::vector<frame> frames;
    std::vector<std::size_t> segments;
    std::optional<vtrace::historian> past;

    std::size_t present = 0;
    /// How far playing has gone past the present frame's time.
    double played = 0;
    entity watched;
    std::optional<replay> shown;
};

recording::recording(const std::filesystem::path& file) : contents_(std::make_unique<contents>(file)) {
    contents_->ring.read();
    contents_->scan();
    seek(clock().last);
}

recording::~recording() = default;

const std::string& recording::damage() const {
    return contents_->damage;
}

bool recording::refresh() {
    using enum vtrace::ring_reader::news;
    const double now = clock().now;
    auto news = none;
    try {
        news = contents_->ring.read();
    } catch (const json::file_error&) { // NOLINT(bugprone-empty-catch)
        // What has been read stays, until there is a recording of that name again.
    }
    if (news == other_bytes) {
        contents_->shown.reset();
        contents_->start_afresh();
    }
    if (news != none) {
        contents_->scan();
        contents_->present = contents_->frame_at(now);
    }
    return news != none;
}

void recording::advance(double real_seconds) {
    const bool was_at_end = contents_->present + 1 >= contents_->frames.size();
    refresh();
    if (!paused_) {
        const double wanted = was_at_end ? clock().last : clock().now + contents_->played + real_seconds;
        seek(wanted);
        contents_->played = wanted - clock().now;
    }
}

void recording::add_to(coverage& covered) const {
    struct tally {
        std::vector<node_counts> counts;
        std::string_view reached;
    };
    std::vector<const vtrace::stored_tree*> met;
    std::map<const vtrace::stored_tree*, tally> tallies;
    for (replay played(contents_->trees); played.position < contents_->bytes().size();) {
        const vtrace::record_kind kind = played.read(contents_->bytes());
        if (kind == vtrace::record_kind::tree && !tallies.contains(played.subject_tree)) {
            met.push_back(played.subject_tree);
            tallies[played.subject_tree] = {std::vector<node_counts>(played.reached.size()), played.reached};
        } else if (kind == vtrace::record_kind::tick) {
            count_tick(*played.subject, played.subject_lanes, tallies[played.subject->stored].counts);
        }
    }
    for (const vtrace::stored_tree* const stored : met) {
        auto& [counts, reached] = tallies[stored];
        for (std::size_t node = 0; node < counts.size(); ++node) { // NOLINT(modernize-loop-convert)
            const auto once = [bits = reached[node]](vtrace::reach how) {
                return (bits & how) != 0 ? 1U : 0U;
            };
            counts[node] += {once(vtrace::was_entered), once(vtrace::was_true), once(vtrace::was_false)};
        }
        covered.add(stored->tree, counts);
    }
}

const tick_account& recording::account(entity self) const {
    return contents_->account_of(self);
}

explanation recording::explain(entity self, node_id node) const {
    const vtrace::agent_account& kept = contents_->account_of(self);
    return kept.explain(
        node, [this](entity thing) { return name_of(thing); }, contents_->shown->account_shift);
}

std::vector<entity> recording::agents() const {
    std::vector<entity> all;
    all.reserve(contents_->scout.agents.size());
    for (const auto& [self, known] : contents_->scout.agents) {
        all.push_back(self);
    }
    return all;
}

std::string recording::name_of(entity thing) const {
    const auto found = contents_->scout.agents.find(thing);
    return found != contents_->scout.agents.end() && !found->second.name.empty() ? found->second.name
                                                                                 : to_string(value{thing});
}

const tree* recording::tree_of(entity self) const {
    const replay::agent* const found = contents_->find(self);
    return found != nullptr ? &found->stored->tree : nullptr;
}

bool recording::is_live(entity self) const {
    const replay::agent* const found = contents_->find(self);
    return found != nullptr && found->is_live;
}

bool recording::is_running(entity self, node_id node) const {
    const replay::agent* const found = contents_->find_placed(self);
    return found != nullptr && found->home->is_running(found->lane, node);
}

node_state recording::inspect(entity self, node_id node) const {
    const auto& kept = contents_->moment().account;
    node_state state = self == contents_->watched && kept ? kept->inspect(node) : node_state{};
    state.running = is_running(self, node);
    return state;
}

std::optional<value> recording::get(entity self, key_id key) const {
    const replay::agent* const found = contents_->find_placed(self);
    if (found == nullptr) {
        return std::nullopt;
    }
    const auto& keys = found->stored->keys;
    const auto recorded = static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin());
    return recorded < keys.size() ? found->home->keys[recorded * detail::block_size + found->lane]
                                  : std::nullopt;
}

void recording::watch(entity self) {
    contents_->watch(self);
}

const branch_history& recording::history() const {
    if (!contents_->past) {
        contents_->past.emplace(contents_->trees);
    }
    contents_->past->read_on(contents_->bytes());
    return contents_->past->history;
}

debug_clock recording::clock() const {
    const auto& frames = contents_->frames;
    return frames.empty()
               ? debug_clock{}
               : debug_clock{frames.front().time, frames[contents_->present].time, frames.back().time};
}

void recording::step(int ticks) {
    const auto last = std::max<std::ptrdiff_t>(std::ssize(contents_->frames) - 1, 0);
    contents_->present = static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(contents_->present) + ticks, 0, last));
    contents_->played = 0;
}

void recording::seek(double time) {
    contents_->present = contents_->frame_at(time);
    contents_->played = 0;
}

} // namespace vigil::ai
