#include "pool/pool.hpp"

#include <algorithm>

namespace vigil::ai {

community::community(std::uint64_t seed) : seed_(seed), boards_(make_boards()) {}

community::community(const community& other) : community(other.seed_) {
    boards_->contents = other.boards_->contents;
    for (const population& each : other) {
        const detail::pool& original = *each.pool_;
        original.require_idle("copying");
        auto copy = std::make_unique<detail::pool>(original.tree, detail::pool_state(original), boards_);
        for (const auto& where : original.blocks) {
            detail::stored_block& twin = copy->add_block(where->width);
            std::copy(where->storage.begin(), where->storage.end(), twin.storage.begin());
            twin.alive = where->alive;
            twin.ticked = where->ticked;
            twin.last = where->last;
        }
        copy->values.copy_all(original.kept_values());
        copy->take_stock();
        populations_.push_back(std::make_unique<population>(population(std::move(copy))));
    }
}

community::community(community&& other) noexcept = default;
community::~community() = default;

std::size_t community::size() const {
    return populations_.size();
}

population& community::operator[](std::size_t index) {
    return *populations_[index];
}

const population& community::operator[](std::size_t index) const {
    return *populations_[index];
}

community& community::operator=(const community& other) {
    return *this = community(other);
}

community& community::operator=(community&& other) noexcept {
    VIGIL_ASSERT(std::none_of(begin(), end(), [](const population& each) { return each.pool_->is_busy; }));
    seed_ = other.seed_;
    populations_ = std::move(other.populations_);
    boards_ = std::move(other.boards_);
    for (population& each : *this) {
        each.pool_->set_watcher(watcher_);
    }
    return *this;
}

std::size_t community::add(const tree& behaviour) {
    populations_.emplace_back(std::make_unique<population>(behaviour, seed_, boards_))->observe(watcher_);
    return populations_.size() - 1;
}

void community::tick(host_ref host, double now) {
    std::exception_ptr failure;
    // A leaf may add populations.
    for (std::size_t index = 0, count = size(); index < count; ++index) {
        VIGIL_TRY {
            populations_[index]->tick(host, now);
        }
        VIGIL_CATCH_ALL {
            failure = failure ? failure : std::current_exception();
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void community::observe(observer* watcher) {
    watcher_ = watcher;
    for (population& each : *this) {
        each.observe(watcher);
    }
}

std::vector<std::string> community::audit() const {
    std::vector<std::string> faults;
    for (const population& each : *this) {
        const std::vector<std::string> found = each.audit();
        faults.insert(faults.end(), found.begin(), found.end());
    }
    return faults;
}

std::size_t community::bytes() const {
    std::size_t total = 0;
    for (const population& each : *this) {
        total += each.bytes();
    }
    return total;
}

} // namespace vigil::ai
