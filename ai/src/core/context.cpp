// What the host's leaves and facts call.
#include "core/hash.hpp"
#include "pool/pool.hpp"

#include <vigil/ai/context.hpp>

#include <algorithm>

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

void report_misuse(block_view& block, const std::string& what) {
    VIGIL_TRY {
        fail<std::logic_error>(what);
    }
    VIGIL_CATCH_ALL {
        keep_exception(block);
    }
}

value value_in(block& where, cell held, const data_type& type) {
    static const value_store nothing;
    return (type.is_boxed() ? where.owner->values : nothing).value_of(held, type);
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
        where.owner->store_shared(key, where, lane, written);
    }
}

void append_one(const expression& key, block_view& block, unsigned lane, cell item) {
    std::unique_lock lock(whole(block).owner->shared->updating, std::defer_lock);
    if (key.op == operation::shared_key) {
        lock.lock();
    }
    list_builder longer(block);
    for (const cell kept : items_of(block, evaluate_one(key, block, lane))) {
        longer.add(kept);
    }
    longer.add(item);
    store_one(key, block, lane, longer.finish());
}

} // namespace detail

agent_id basic_context::agent() const {
    return agent_in(whole(*block_), lane_);
}

group_id basic_context::group() const {
    return whole(*block_).groups()[lane_];
}

double basic_context::elapsed() const {
    const double last = whole(*block_).last_ticks[lane_];
    return last == detail::never_ticked ? 0 : std::max(now() - last, 0.0);
}

bool basic_context::has_passed(double start, double seconds) const {
    return detail::has_passed(now(), start, seconds);
}

double basic_context::random() {
    return detail::draw(whole(*block_).streams[lane_]);
}

value basic_context::get(const argument& parameter) const {
    if (!parameter.given()) {
        return false;
    }
    const detail::expression& source = *parameter.source;
    return value_in(whole(*block_), detail::storable(evaluate_one(source, *block_, lane_), source.type),
                    source.type);
}

void basic_context::set(const argument& key, const value& written) {
    if (key.given() && key.source->is_writable()) {
        store_one(*key.source, *block_, lane_, cell_of(*block_, written, key.source->type));
    } else if (key.given()) {
        report_misuse(*block_, "only a parameter that names a key can be written");
    }
}

void basic_context::signal(std::string_view name) {
    signal(name, {});
}

void basic_context::signal_group(std::string_view name) {
    signal_group(name, {});
}

void basic_context::signal(std::string_view name, const std::optional<value>& carried) {
    raise_signal(whole(*block_), detail::only(lane_), letter_of(*whole(*block_).owner, name, carried));
}

void basic_context::signal_group(std::string_view name, const std::optional<value>& carried) {
    detail::pool& all = *whole(*block_).owner;
    post_signal(all, group(), letter_of(all, name, carried));
}

void basic_context::keep_reason(std::string_view reason) {
    detail::notes& kept = *whole(*block_).noted;
    kept.words[lane_] = reason;
    kept.worded |= detail::only(lane_);
}

} // namespace vigil::ai
