// Times the peers of qdmsim's kernels on one thread, the way `qdmsim bench` times its own: the
// fastest batch of runs. Usage: peers NAME ELEMENTS. Prints elements per nanosecond.
#include <gemmlowp/fixedpoint/fixedpoint.h>
#include <immintrin.h>
#include <xnnpack.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>

namespace {

constexpr size_t kChannels = 16;

// Aligned, and with the slack that XNNPACK may read past the end.
template <typename T>
T *normal(size_t count, double deviation) {
    T *values = static_cast<T *>(std::aligned_alloc(64, count * sizeof(T) + 64));
    std::mt19937 generator(1);
    std::normal_distribution<double> distribution(0, deviation);
    for (size_t i = 0; i < count; ++i) {
        values[i] = i < 4099 ? static_cast<T>(distribution(generator)) : values[i - 4099];
    }
    return values;
}

double fastest_seconds(const std::function<void()> &run) {
    using Clock = std::chrono::steady_clock;
    const auto since = [](Clock::time_point t) {
        return std::chrono::duration<double>(Clock::now() - t).count();
    };
    const auto start = Clock::now();
    double best = 1e9;
    for (size_t runs = 1, batches = 0; batches < 5 || since(start) < 0.04;) {
        const auto batch = Clock::now();
        for (size_t i = 0; i < runs; ++i) run();
        const double elapsed = since(batch);
        if (elapsed < 1e-4) {
            runs *= 2;
        } else {
            best = std::min(best, elapsed / runs);
            ++batches;
        }
    }
    return best;
}

// Applies `scale` to each vector, and stores the results as saturated bytes.
template <typename Scale>
void to_bytes(const int32_t *x, int8_t *y, size_t count, Scale scale) {
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    for (size_t i = 0; i < count; i += 32) {
        const auto part = [&](int k) {
            return scale(_mm256_loadu_si256(reinterpret_cast<const __m256i *>(x + i) + k));
        };
        const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(part(0), part(1)),
                                                 _mm256_packs_epi32(part(2), part(3)));
        _mm256_storeu_si256(reinterpret_cast<__m256i *>(y + i),
                            _mm256_permutevar8x32_epi32(bytes, order));
    }
}

void require(xnn_status status) {
    if (status != xnn_status_success) {
        std::fprintf(stderr, "XNNPACK failed with status %d\n", status);
        std::exit(2);
    }
}

}  // namespace

int main(int argc, char **argv) {
    const std::string name = argc == 3 ? argv[1] : "";
    const size_t count = argc == 3 ? std::strtoull(argv[2], nullptr, 10) : 0;
    if (count == 0 || count % (32 * kChannels) != 0) {
        std::fprintf(stderr, "usage: peers NAME ELEMENTS, with a multiple of 512 elements\n");
        return 2;
    }
    int8_t *y = normal<int8_t>(count, 1);
    xnn_operator_t op = nullptr;
    std::function<void()> run = [&] { require(xnn_run_operator(op, nullptr)); };
    require(xnn_initialize(nullptr));

    if (name == "gemmlowp") {
        // Unlike qdmsim's kernel, this adds no bias.
        const int32_t *x = normal<int32_t>(count, 20000);
        run = [=] {
            const size_t each = count / kChannels;
            for (size_t c = 0; c < kChannels; ++c) {
                const __m256i multiplier = _mm256_set1_epi32(1518500250 + 1000 * c);
                const int shift = 5 + c % 8;
                to_bytes(x + c * each, y + c * each, each, [=](__m256i v) {
                    const __m256i high = gemmlowp::SaturatingRoundingDoublingHighMul(v, multiplier);
                    return gemmlowp::RoundingDivideByPOT(high, shift);
                });
            }
        };
    } else if (name == "narrow") {
        const int32_t *x = normal<int32_t>(count, 40);
        run = [=] { to_bytes(x, y, count, [](__m256i v) { return v; }); };
    } else if (name == "xnnpack-multiply") {
        const int8_t *a = normal<int8_t>(count, 25), *b = normal<int8_t>(count, 25);
        require(xnn_create_multiply_nd_qs8(3, 0.02f, -5, 0.03f, 1, 0.04f, -128, 127, 0, &op));
        require(xnn_setup_multiply_nd_qs8(op, 1, &count, 1, &count, a, b, y, nullptr));
    } else if (name == "xnnpack-convert") {
        require(xnn_create_convert_nc_f32_qs8(count, count, count, 0.05f, 3, -128, 127, 0, &op));
        require(xnn_setup_convert_nc_f32_qs8(op, 1, normal<float>(count, 2), y, nullptr));
    } else {
        std::fprintf(stderr, "unknown peer %s\n", name.c_str());
        return 2;
    }
    std::printf("%f\n", count / (fastest_seconds(run) * 1e9));
}
