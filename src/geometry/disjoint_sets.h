#pragma once

#include <cassert>
#include <cstdint>
#include <numeric>
#include <vector>

namespace celview {

/// Union-find with path halving, over the elements 0 to `count` - 1.
class DisjointSets {
public:
    explicit DisjointSets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    uint32_t findRoot(uint32_t element) {
        assert(element < parents_.size());
        while (parents_[element] != element) element = parents_[element] = parents_[parents_[element]];
        return element;
    }
    void mergeSets(uint32_t a, uint32_t b) { parents_[findRoot(a)] = findRoot(b); }

private:
    std::vector<uint32_t> parents_;
};

}  // namespace celview
