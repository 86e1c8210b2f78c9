// What the host's leaves and facts call.
#include "core/hash.hpp"
#include "pool/pool.hpp"

#include <vigil/ai/context.hpp>

namespace vigil::ai {
namespace {

detail::block& whole(detail::block_view& view) {
    return static_cast<detail::block&>(view);
}

} // namespace

namespace detail {

void keep_exception(block_view& block) noexcept {
    if (std::exception_ptr& kept = *whole(block).failure; !kept) {
        kept = std::current_exception();
    }
}

void blame_exception(block_view& block, lanes agents) {
    give_reason(whole(block), agents, cause::threw);
}

cell intern(block_view& block, std::string_view text) {
    pool& all = *whole(block).owner;
    const cell hash = text_cell(text);
    if (cell& recent = all.interned[hash % all.interned.size()]; recent != hash) {
        recent = all.shared->intern(text);
    }
    return hash;
}

std::string_view text_of(block_view& block, cell interned) {
    return whole(block).owner->shared->text_of(interned);
}

cell evaluate_one(const expression& source, block_view& block, unsigned lane) {
    if (source.op == operation::constant) {
        return source.constant;
    }
    cells values;
    source.evaluate(whole(block), only(lane), values);
    return values[lane];
}

void store_one(const expression& key, block_view& block, unsigned lane, cell written) {
    const detail::block& where = whole(block);
    if (key.op == operation::own_key) {
        where[key.values][lane] = written;
    } else {
        where.owner->shared_cell(key, where, lane).store(written, std::memory_order_relaxed);
    }
}

} // namespace detail

agent_id basic_context::agent() const {
    return agent_in(whole(*block_), lane_);
}

group_id basic_context::group() const {
    return whole(*block_).header().groups[lane_];
}

bool basic_context::has_passed(double start, double seconds) const {
    return detail::has_passed(now(), start, seconds);
}

double basic_context::random() {
    return detail::draw(whole(*block_).streams[lane_]);
}

void basic_context::signal(std::string_view name) {
    raise_signal(whole(*block_), detail::only(lane_), name);
}

void basic_context::keep_reason(std::string_view reason) {
    detail::notes& kept = *whole(*block_).noted;
    kept.words[lane_] = reason;
    kept.worded |= detail::only(lane_);
}

} // namespace vigil::ai
