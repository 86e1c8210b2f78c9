#include "pool/signals.hpp"

#include "core/hash.hpp"
#include "expressions/parser.hpp"
#include "pool/pool.hpp"

#include <vigil/portable.hpp>

#include <algorithm>
#include <set>

namespace vigil::ai {
namespace detail {
namespace {

/// Past this many, a mailbox that is not being emptied keeps only the last of each signal to each group.
constexpr std::size_t letters_between_tidyings = 4096;

bool is_for_earlier_group(const letter& a, const letter& b) {
    return a.group < b.group;
}

void drop_superseded(std::vector<letter>& letters) {
    std::set<std::pair<std::uint64_t, cell>> addresses;
    auto kept = letters.rbegin();
    std::for_each(letters.rbegin(), letters.rend(), [&](const letter& sent) {
        if (addresses.emplace(sent.group, sent.name).second) {
            *kept++ = sent;
        }
    });
    letters.erase(letters.begin(), kept.base());
}

bool suits(const letter& sent, const data_type& wanted, block& where) {
    const std::uint64_t signature = wanted.signature();
    const bool is_none = sent.value == unset_cell && wanted.can_be_unset();
    if (sent.type == signature || sent.plain_type == signature || is_none) {
        return true;
    }
    if (wanted == value_type::string && sent.type == data_type(value_type::string).signature()) {
        const std::vector<std::string>& words = wanted.host->words;
        return std::find(words.begin(), words.end(), text_of(where, sent.value)) != words.end();
    }
    return false;
}

/// Another name that differs only in case, or by two letters that changed places, is surely not meant.
bool is_slip_for(std::string_view written, std::string_view meant) {
    std::string mended(written);
    const auto at = static_cast<std::size_t>(
        std::mismatch(written.begin(), written.end(), meant.begin(), meant.end()).first - written.begin());
    const auto is_letter = [&](std::size_t index) { return mended[index] < '0' || mended[index] > '9'; };
    if (at + 1 < mended.size() && is_letter(at) && is_letter(at + 1)) {
        std::swap(mended[at], mended[at + 1]);
    }
    return mended == meant || json::same_name(written, meant);
}

} // namespace

letter letter_of(std::string_view name) {
    return {text_cell(name)};
}

letter letter_of(std::string_view name, cell held, const data_type& type) {
    const value_type plain = type == value_type::boolean ? value_type::number : type.kind;
    return {text_cell(name), type.signature(),
            type.kind <= value_type::string ? data_type(plain).signature() : letter::no_value, held};
}

letter letter_of(pool& sender, std::string_view name, const std::optional<value>& carried) {
    if (!carried) {
        return letter_of(name);
    }
    data_type type = type_of(*carried);
    // A list or a record does not say what type it is of, so the keys that may get it must.
    if (type.kind >= value_type::list) {
        std::vector<data_type> candidates;
        for (const listener& each : sender.code->listeners) {
            if (each.signal == name && each.into != nullptr) {
                candidates.push_back(each.into->type);
            }
        }
        for (const auto& own : sender.code->known.host_types()) {
            candidates.emplace_back(own);
            candidates.push_back(data_type::list_of(data_type(own)));
        }
        if (const auto* const all = std::get_if<list>(&*carried); all != nullptr && !all->items.empty()) {
            candidates.push_back(data_type::list_of(type_of(all->items.front())));
        }
        const auto found = std::find_if(candidates.begin(), candidates.end(),
                                        [&](const data_type& each) { return each.admits(*carried); });
        if (found != candidates.end()) {
            type = *found;
        }
    }
    return letter_of(
        name, storable(sender.values.keep(type.host ? fitted(*carried, type) : *carried), type.kind), type);
}

bool raise_signal(block& where, lanes agents, const letter& sent) {
    bool is_heard = false;
    for (const listener& each : where.owner->code->listeners) {
        if (each.name != sent.name) {
            continue;
        }
        is_heard = true;
        const bool carries = each.into != nullptr && sent.type != letter::no_value;
        if (carries && !suits(sent, each.into->type, where)) {
            report_misuse(where, "the value of the signal " + json::quote(each.signal) + " goes into " +
                                     json::quote(each.into->text) + ", so it must be " +
                                     with_article(each.into->type));
            continue;
        }
        const lanes heeding = each.receiver->receive(where, agents, each.index);
        for (const unsigned lane : detail::each(carries ? heeding : 0)) {
            store_one(*each.into, where, lane, sent.value);
        }
    }
    return is_heard;
}

void post_signal(pool& sender, group_id group, letter sent) {
    sent.group = group;
    boards& shared = *sender.shared;
    const std::lock_guard lock(shared.guard);
    shared.contents.values.copy(sender.values, sent.value);
    for (auto& [population, letters] : shared.contents.mailboxes) {
        if (letters.size() == letters.capacity() && letters.size() >= letters_between_tidyings) {
            drop_superseded(letters);
            letters.reserve(2 * letters.size());
        }
        letters.push_back(sent);
    }
    shared.letters_posted.fetch_add(1, std::memory_order_relaxed);
    shared.collect_values();
}

void open_mailbox(pool& all) {
    const std::lock_guard lock(all.shared->guard);
    if (all.code->listeners.empty()) {
        all.shared->contents.mailboxes.erase(all.number);
    } else {
        all.shared->contents.mailboxes.try_emplace(all.number);
    }
}

void deliver_signals(pool& all) {
    if (all.letters_seen == all.shared->letters_posted.load(std::memory_order_relaxed)) {
        return;
    }
    std::vector<letter>& letters = all.letters_in_hand;
    letters.clear();
    {
        const std::lock_guard lock(all.shared->guard);
        board_contents& contents = all.shared->contents;
        all.letters_seen = all.shared->letters_posted.load(std::memory_order_relaxed);
        const auto mailbox = contents.mailboxes.find(all.number);
        if (mailbox == contents.mailboxes.end()) {
            return;
        }
        for (letter& sent : mailbox->second) {
            all.values.copy(contents.values, sent.value);
            // The order of posting breaks ties, so that the last value wins.
            sent.group = sent.group << 32 | letters.size();
            letters.push_back(sent);
        }
        mailbox->second.clear();
    }
    std::sort(letters.begin(), letters.end(), is_for_earlier_group);
    const auto letters_for = [&](std::uint64_t group) {
        const auto start_of = [&](std::uint64_t wanted) {
            return std::lower_bound(letters.begin(), letters.end(), letter{.group = wanted << 32},
                                    is_for_earlier_group);
        };
        return std::pair(start_of(group), start_of(group + 1));
    };
    const auto deliver = [&](block& where, lanes agents, std::uint64_t group) {
        auto [own, own_end] = letters_for(group);
        auto [common, common_end] = letters_for(every_group);
        const auto turn_of = [](const letter& sent) { return static_cast<std::uint32_t>(sent.group); };
        while (own != own_end || common != common_end) {
            const bool is_own = common == common_end || (own != own_end && turn_of(*own) < turn_of(*common));
            raise_signal(where, agents, is_own ? *own++ : *common++);
        }
    };
    for (std::size_t index = 0; index < all.blocks.size() && !letters.empty(); ++index) {
        block& where = *all.blocks[index];
        for (lanes left = where.alive; left != 0;) {
            const group_id group = where.groups()[first(left)];
            lanes members = 0;
            for (const unsigned lane : each(left)) {
                members |= only_if(where.groups()[lane] == group, lane);
            }
            deliver(where, members, group);
            left &= ~members;
        }
    }
}

void begin_signals(pool& all, std::span<const share> ticked) {
    deliver_signals(all);
    for (const fading_mark& mark : all.code->fading_marks) {
        for (const share& part : ticked) {
            const block& where = *part.where;
            where[mark.marked] &= ~(part.agents & where[mark.is_old]);
            assign(where[mark.is_old], part.agents, part.agents & where[mark.marked]);
        }
    }
}

} // namespace detail

namespace {

detail::letter checked_letter(detail::pool& all, std::string_view name, const std::optional<value>& carried) {
    const bool is_heard = all.tree.listens_for(name);
    for (const detail::listener& each : all.code->listeners) {
        if (!is_heard && detail::is_slip_for(name, each.signal)) {
            fail<std::invalid_argument>("no node listens for the signal " + json::quote(name) +
                                        "; did you mean " + json::quote(each.signal) + '?');
        }
        if (each.signal == name && each.into != nullptr && carried && !each.into->type.admits(*carried)) {
            fail<std::invalid_argument>("the value of the signal " + json::quote(name) + " goes into " +
                                        json::quote(each.into->text) + ", so it must be " +
                                        detail::with_article(each.into->type) + ", not " +
                                        to_string(*carried));
        }
    }
    return letter_of(all, name, carried);
}

} // namespace

bool population::signal(agent_id agent, std::string_view name) {
    return signal(agent, name, {});
}

void population::signal_group(group_id group, std::string_view name) {
    signal_group(group, name, {});
}

void population::signal_everyone(std::string_view name) {
    signal_everyone(name, {});
}

bool population::signal(agent_id agent, std::string_view name, const std::optional<value>& carried) {
    const auto [where, lane] = pool_->find(agent);
    // A value that was sent to its group earlier must not replace this one.
    if (carried && !pool_->is_busy) {
        deliver_signals(*pool_);
    }
    const bool is_heard = raise_signal(where, detail::only(lane), checked_letter(*pool_, name, carried));
    pool_->collect_values();
    return is_heard;
}

void population::signal_group(group_id group, std::string_view name, const std::optional<value>& carried) {
    if (group >= max_groups) {
        fail<std::invalid_argument>("a group's number must be below " + std::to_string(max_groups));
    }
    post_signal(*pool_, group, checked_letter(*pool_, name, carried));
    pool_->collect_values();
}

void population::signal_everyone(std::string_view name, const std::optional<value>& carried) {
    post_signal(*pool_, detail::every_group, checked_letter(*pool_, name, carried));
    pool_->collect_values();
}

} // namespace vigil::ai
