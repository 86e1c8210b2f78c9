#include "pool/boards.hpp"

#include "core/hash.hpp"

#include <vigil/ai/population.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai {

shared_boards make_boards() {
    return std::make_shared<detail::boards>();
}

namespace detail {

void boards::collect_values() {
    if (contents.values.is_crowded()) {
        contents.values.collect(spare_values_, [&](auto keep) { contents.list_boxes(keep); });
    }
}

shared_key& boards::key_for(const key_info& declared, cell initial) {
    for (shared_key& known : contents.keys) {
        if (known.name == declared.name && known.type == declared.type.signature()) {
            return known;
        }
    }
    return contents.keys.emplace_back(
        shared_key{declared.name, declared.type.signature(), declared.type.is_boxed(), initial});
}

shared_semaphore& boards::semaphore_for(const semaphore_info& declared) {
    for (shared_semaphore& known : contents.semaphores) {
        if (known.name == declared.name && known.scope == declared.scope) {
            return known;
        }
    }
    return contents.semaphores.emplace_back(
        shared_semaphore{declared.name, declared.scope, declared.permits});
}

} // namespace detail
} // namespace vigil::ai
