#pragma once

#include <random>

#include "core/json.h"

namespace celview::test {

/// Returns a layer of `size` x `size` cells, each with the symbol `getSymbol(column, row)`.
template <class SymbolGetter>
Json makeLayer(double level, int size, const SymbolGetter& getSymbol) {
    Json rows = Json::array();
    for (int row = 0; row < size; ++row) {
        std::string text;
        for (int column = 0; column < size; ++column) text += getSymbol(column, row);
        rows.push_back(text);
    }
    return {{"level", level}, {"rows", rows}};
}

inline Json makeFilledLayer(double level, int size, char symbol) {
    return makeLayer(level, size, [&](int /*column*/, int /*row*/) { return symbol; });
}

inline Json makeRandomLayer(double level, int size, std::string_view symbols, std::mt19937& randomEngine) {
    return makeLayer(level, size,
                     [&](int /*column*/, int /*row*/) { return symbols[randomEngine() % symbols.size()]; });
}

}  // namespace celview::test
