#pragma once

#include <memory>
#include <vector>

namespace celview {

/// An immutable shared array. Its GPU buffer is cached for the lifetime of the array.
template <class T>
using SharedArray = std::shared_ptr<const std::vector<T>>;

template <class T>
SharedArray<T> makeSharedArray(std::vector<T> elements) {
    return std::make_shared<const std::vector<T>>(std::move(elements));
}

}  // namespace celview
