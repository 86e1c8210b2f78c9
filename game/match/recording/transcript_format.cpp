#include "game/match/recording/transcript_format.hpp"

#include "game/match/event_log.hpp"
#include "game/npc/system.hpp"

#include <vigil/json/write.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace vigil::match {
namespace {

enum record_kind : std::uint8_t {
    actor_record,
    thing_record,
    event_record,
    branch_record,
    arrival_record,
    record_kinds
};

constexpr std::string_view packing_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr double event_place_scale = 1e4;
constexpr double event_direction_scale = 15;
/// No number of a sample is larger, so that their sums cannot overflow.
constexpr std::int64_t largest_sample = std::int64_t{1} << 50U;

/// Five bits to a digit, the lowest first. A digit from 32 up has another after it.
void pack(std::string& out, std::uint64_t number) {
    for (; number >= 32; number /= 32) {
        out += packing_digits[32 + number % 32];
    }
    out += packing_digits[number];
}

/// The sign is the lowest bit.
void pack_signed(std::string& out, std::int64_t number) {
    pack(out, static_cast<std::uint64_t>(std::abs(number)) * 2 + (number < 0 ? 1U : 0U));
}

void pack_point(std::string& out, vec2 point, double scale) {
    for (const float part : {point.x, point.y}) {
        pack_signed(out, std::abs(part) < 1e8F ? std::llround(part * scale) : 0);
    }
}

/// A bit for each number that has changed, and then by how much.
void pack_change(std::string& out, const sample& taken, sample& last) {
    std::uint64_t changed = 0;
    for (std::size_t part = 0; part < taken.size(); ++part) {
        changed |= std::uint64_t{taken[part] != last[part] ? 1U : 0U} << part;
    }
    pack(out, changed);
    for (std::size_t part = 0; part < taken.size(); ++part) {
        if (taken[part] != last[part]) {
            pack_signed(out, taken[part] - last[part]);
        }
    }
    last = taken;
}

/// Reads numbers until the text is found faulty, and from then on gives 0.
class unpacker {
public:
    explicit unpacker(std::string_view text) : text_(text) {}

    bool has_more() const { return !text_.empty() && is_sound_; }
    bool is_sound() const { return is_sound_; }
    void require(bool truth) { is_sound_ = is_sound_ && truth; }

    std::uint64_t below(std::uint64_t limit) {
        std::uint64_t number = 0;
        for (unsigned shift = 0; is_sound_; shift += 5) {
            const std::size_t digit =
                text_.empty() || shift > 50 ? packing_digits.npos : packing_digits.find(text_.front());
            require(digit != packing_digits.npos);
            text_.remove_prefix(is_sound_ ? 1 : 0);
            number |= std::uint64_t{digit % 32} << shift;
            if (digit < 32) {
                break;
            }
        }
        require(number < limit);
        return is_sound_ ? number : 0;
    }

    std::int64_t signed_number() {
        const auto number = static_cast<std::int64_t>(below(largest_sample));
        return number % 2 == 0 ? number / 2 : -(number / 2);
    }

    vec2 point(double scale) {
        const auto across = static_cast<double>(signed_number());
        return {static_cast<float>(across / scale),
                static_cast<float>(static_cast<double>(signed_number()) / scale)};
    }

    void add_change(sample& last) {
        const std::uint64_t changed = below(std::uint64_t{1} << last.size());
        for (std::size_t part = 0; part < last.size(); ++part) {
            last[part] += (changed >> part & 1U) != 0 ? signed_number() : 0;
            require(std::abs(last[part]) < largest_sample);
        }
    }

private:
    std::string_view text_;
    bool is_sound_ = true;
};

json::value actor_term(world::actor_id who) {
    return who == world::actor_id::nobody ? json::value(-1) : json::value(index_of(who));
}

world::actor_id actor_in_term(const json::value& written) {
    const double number = written.number();
    return written.is_number() && number >= 0 && number <= level::max_npcs
               ? world::actor_at(static_cast<std::size_t>(number))
               : world::actor_id::nobody;
}

const json::value& term_item(const json::value& term, std::size_t index) {
    static const json::value none;
    return index < term.items().size() ? term.items()[index] : none;
}

std::vector<std::string> strings_in(const json::value& list) {
    std::vector<std::string> strings;
    for (const json::value& each : list.items()) {
        strings.push_back(each.string());
    }
    return strings;
}

void read_event(unpacker& numbers, const json::value& term, tick when, transcript& into) {
    const auto declared =
        std::ranges::find(event_declarations(), term_item(term, 0).string(), &event_declaration::name);
    world::event happened{.who = actor_in_term(term_item(term, 1)),
                          .other = actor_in_term(term_item(term, 2)),
                          .at = numbers.point(event_place_scale),
                          .direction = normalized(numbers.point(event_direction_scale)),
                          .amount = static_cast<float>(std::clamp(term_item(term, 3).number(), -1e12, 1e12)),
                          .text = term_item(term, 4).string(),
                          .thing = term_item(term, 5).string()};
    if (declared != event_declarations().end()) {
        happened.kind = declared->kind;
        into.events.emplace_back(when, std::move(happened));
    }
}

template <class Item>
Item& grown_to(std::vector<Item>& list, std::size_t index) {
    list.resize(std::max(list.size(), index + 1));
    return list[index];
}

} // namespace

void transcript_writer::start(const match& played) {
    packed_.clear();
    last_record_ = reached_ = played.now();
    std::erase_if(arrivals_, [&](tick when) { return when > played.now(); });
    actor_count_ = played.level().npcs.size() + 1 + arrivals_.size();
    last_ = {};
    forget_branches();
    if (played.now() == 0) {
        add_samples(played);
    }
}

void transcript_writer::begin_record(int kind, tick when) {
    pack(packed_, static_cast<std::uint64_t>(when - std::exchange(last_record_, when)) * record_kinds +
                      static_cast<std::uint64_t>(kind));
}

void transcript_writer::add_term(const json::value& term) {
    const auto [entry, is_new] = terms_.try_emplace(json::to_compact(term), terms_.size());
    if (is_new) {
        new_terms_.push_back(term);
    }
    pack(packed_, entry->second);
}

void transcript_writer::add_samples(const match& played) {
    const auto add = [&](record_kind kind, std::vector<sample>& last, std::size_t index,
                         const sample& taken) {
        if (index >= last.size() || last[index] != taken) {
            begin_record(kind, played.now());
            pack(packed_, index);
            pack_change(packed_, taken, grown_to(last, index));
        }
    };
    for (std::size_t index = 0; index < actor_count_; ++index) {
        add(actor_record, last_.actors, index, sample_of(played, world::actor_at(index)));
    }
    for (std::size_t index = 0; index < played.state().things.size(); ++index) {
        add(thing_record, last_.things, index,
            sample_of(played.state(), static_cast<world::thing_id>(index)));
    }
}

void transcript_writer::add_branches(const match& played) {
    const npc::system& npcs = played.npcs();
    running_.resize(actor_count_);
    for (std::size_t index = 1; index < actor_count_; ++index) {
        const world::actor_id who = world::actor_at(index);
        auto running = npcs.has_agent(who) ? npcs.population_of(who).running_nodes(npcs.agent_of(who))
                                           : std::vector<ai::node_id>();
        if (running != running_[index]) {
            running_[index] = std::move(running);
            const auto active = npcs.active_nodes(who);
            const auto holds = npcs.held_semaphores(who);
            begin_record(branch_record, played.now());
            pack(packed_, index);
            add_term(json::array{json::array(active.begin(), active.end()),
                                 json::array(holds.begin(), holds.end())});
        }
    }
}

void transcript_writer::add_step(const match& played) {
    const world::state& current = played.state();
    reached_ = current.now;
    const bool has_arrivals = actor_count_ < current.actors.size();
    for (; actor_count_ < current.actors.size(); ++actor_count_) {
        arrivals_.push_back(current.now);
        begin_record(arrival_record, current.now);
        add_term(
            json::array{current.names[actor_count_], played.type_of(world::actor_at(actor_count_)).name});
    }
    if (current.now % track_interval == 0 || played.over() || has_arrivals) {
        add_samples(played);
    }
    for (const world::event& each : current.events) {
        begin_record(event_record, current.now);
        add_term(json::array{declaration_of(each.kind).name, actor_term(each.who), actor_term(each.other),
                             each.amount, each.text, each.thing});
        pack_point(packed_, each.at, event_place_scale);
        pack_point(packed_, each.direction, event_direction_scale);
    }
    add_branches(played);
}

void transcript_writer::flush(json::value& line) {
    if (!new_terms_.empty()) {
        line.set("terms", std::exchange(new_terms_, {}));
    }
    line.set("happened", std::exchange(packed_, {}));
    last_record_ = reached_;
}

void transcript_reader::read(const json::reader& line, const level::definition& level, tick end,
                             transcript& into) {
    for (const json::reader& term : line["terms"].items()) {
        terms_.push_back(term.raw());
    }
    const std::string text = line["happened"].string().value_or("");
    unpacker numbers(text);
    const auto next_term = [&] {
        const std::size_t index = numbers.below(terms_.size());
        return std::pair(index, numbers.is_sound() ? terms_[index] : json::value());
    };
    for (tick when = into.end; numbers.has_more();) {
        const std::uint64_t head = numbers.below(static_cast<std::uint64_t>(end - when + 1) * record_kinds);
        when += static_cast<tick>(head / record_kinds);
        const std::size_t actors = level.npcs.size() + 1 + into.arrivals.size();
        const auto add_sample = [&](std::size_t count, std::vector<sample>& last,
                                    std::vector<changes<sample>>& tracks) {
            const std::size_t index = numbers.below(count);
            numbers.add_change(grown_to(last, index));
            grown_to(tracks, index).emplace_back(when, last[index]);
        };
        switch (head % record_kinds) {
        case actor_record:
            add_sample(actors, last_.actors, into.actors);
            break;
        case thing_record:
            add_sample(level.things.placed.size(), last_.things, into.things);
            break;
        case event_record:
            read_event(numbers, next_term().second, when, into);
            break;
        case branch_record: {
            const std::size_t who = numbers.below(actors);
            const auto [index, term] = next_term();
            auto& shared = branches_[index];
            shared = shared ? shared
                            : std::make_shared<const branch>(
                                  branch{strings_in(term_item(term, 0)), strings_in(term_item(term, 1))});
            grown_to(into.branches, who).emplace_back(when, shared);
            break;
        }
        default:
            const json::value term = next_term().second;
            into.arrivals.emplace_back(when,
                                       spawned_npc{term_item(term, 0).string(), term_item(term, 1).string()});
        }
    }
    into.end = end;
    if (!numbers.is_sound()) {
        line["happened"].error("the recording is damaged: this does not tell what happened in these steps");
    }
}

} // namespace vigil::match
