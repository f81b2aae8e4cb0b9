// The entry point for libFuzzer. scripts/fuzz runs it.
#include <random>

#include "support/fuzz_input.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    celview::test::loadFuzzInput(std::getenv("FUZZ_FORMAT"), {data, size}, std::getenv("FUZZ_DIRECTORY"));
    return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

/// Most byte mutations only cause syntax errors, so half of the mutations replace a number with a boundary value.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    constexpr std::array kBoundaryValues{"0",    "1",     "2",     "3",          "-1",         "0.5",
                                         "255",  "4096",  "65536", "2147483647", "4294967295", "-2147483648",
                                         "1e15", "1e-40", "1e38",  "null",       "[]",         "{}"};
    constexpr const char* kDigits = "0123456789";
    std::minstd_rand random(seed);
    std::string text(data, data + size);
    const size_t start = text.find_first_of(kDigits, random() % (size + 1));
    if (random() % 2 == 0 || start == std::string::npos) return LLVMFuzzerMutate(data, size, maxSize);
    text.replace(start, text.find_first_not_of(kDigits, start) - start,
                 kBoundaryValues[random() % kBoundaryValues.size()]);
    return std::copy_n(text.begin(), std::min(text.size(), maxSize), data) - data;
}
