#include "radiomics/features/autocorrelation.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <unsupported/Eigen/FFT>

// A sum over pairs of w(i - j) f(i) g(j) is, by Parseval's theorem, a sum over frequencies of
// W F conj(G), on a grid twice as wide so that no pair wraps round. Three fields are transformed:
// 1, d and d^2, each 0 outside. Only one plane of frequencies is held at a time.
namespace gynrisk::radiomics {
namespace {

using Complex = std::complex<double>;
using Complexes = std::vector<Complex>;

/// The first multiple of 4 that is long enough and has no prime factor above 5.
int padded_length(int length) {
  for (int padded = (2 * length + 2) / 4 * 4;; padded += 4) {
    int rest = padded;
    for (const int factor : {2, 3, 5}) {
      while (rest % factor == 0) rest /= factor;
    }
    if (rest == 1) return padded;
  }
}

class Spectra {
 public:
  explicit Spectra(const Index& size)
      : size_(size),
        padded_{padded_length(size[0]), padded_length(size[1]), padded_length(size[2])} {
    fft_.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  }

  /// A real field's transform is symmetric, so these frequencies along the rows are enough.
  [[nodiscard]] int planes() const { return padded_[0] / 2 + 1; }
  [[nodiscard]] const Index& padded() const { return padded_; }

  /// A field transformed along its rows: for each frequency, a value for each row.
  Complexes along_rows(auto value_at) {
    const std::size_t rows = std::size_t(size_[1]) * size_[2];
    Complexes all(planes() * rows);
    std::vector<double> line(padded_[0]);
    Complexes spectrum(planes());
    for (std::size_t row = 0; row < rows; ++row) {
      for (int x = 0; x < size_[0]; ++x) line[x] = value_at(row * size_[0] + x);
      fft_.fwd(spectrum.data(), line.data(), padded_[0]);
      for (int k = 0; k < planes(); ++k) all[k * rows + row] = spectrum[k];
    }
    return all;
  }

  /// The whole transform at one frequency along the rows, with the slices' frequency fastest.
  void finish_plane(const Complexes& along_rows, int plane, Complexes& whole) {
    const std::size_t height = padded_[1];
    const std::size_t depth = padded_[2];
    whole.resize(height * depth);
    columns_.resize(height * size_[2]);
    line_.assign(height, {});
    for (int z = 0; z < size_[2]; ++z) {
      std::copy_n(&along_rows[(std::size_t(plane) * size_[2] + z) * size_[1]], size_[1],
                  line_.begin());
      fft_.fwd(&columns_[z * height], line_.data(), padded_[1]);
    }
    line_.assign(depth, {});
    for (std::size_t k = 0; k < height; ++k) {
      for (int z = 0; z < size_[2]; ++z) line_[z] = columns_[z * height + k];
      fft_.fwd(&whole[k * depth], line_.data(), padded_[2]);
    }
  }

  /// The transform of 1 / distance. It is real and even, so only the first half of each axis is
  /// made, with the slices' frequency fastest and the rows' slowest.
  std::vector<double> weights(const Vector& spacing) {
    std::vector<double> values;
    for (int z = 0; z < size_[2]; ++z) {
      for (int y = 0; y < size_[1]; ++y) {
        for (int x = 0; x < size_[0]; ++x)
          values.push_back(1 / distance({x * spacing[0], y * spacing[1], z * spacing[2]}, {}));
      }
    }
    values[0] = 0;
    // Each pass makes the fastest axis the slowest.
    for (int axis = 0; axis < 3; ++axis) values = even_transform(values, axis);
    const auto [across, down, through] = Index{planes(), padded_[1] / 2 + 1, padded_[2] / 2 + 1};
    std::vector<double> turned;
    turned.reserve(values.size());
    for (int x = 0; x < across; ++x) {
      for (int y = 0; y < down; ++y) {
        for (int z = 0; z < through; ++z) turned.push_back(values[(z * down + y) * across + x]);
      }
    }
    return turned;
  }

 private:
  std::vector<double> even_transform(const std::vector<double>& values, int axis) {
    const int length = padded_[axis];
    const std::size_t lines = values.size() / size_[axis];
    std::vector<double> line(length);
    Complexes spectrum(length / 2 + 1);
    std::vector<double> result(lines * spectrum.size());
    for (std::size_t l = 0; l < lines; ++l) {
      for (int i = 0; i < size_[axis]; ++i)
        line[i] = line[(length - i) % length] = values[l * size_[axis] + i];
      fft_.fwd(spectrum.data(), line.data(), length);
      for (std::size_t k = 0; k < spectrum.size(); ++k) result[k * lines + l] = spectrum[k].real();
    }
    return result;
  }

  Index size_;
  Index padded_;
  Eigen::FFT<double> fft_;
  Complexes columns_;
  Complexes line_;
};

double real_product(Complex a, Complex b) { return a.real() * b.real() + a.imag() * b.imag(); }

}  // namespace

Maybe<Autocorrelation> autocorrelation(const Patch& patch, const Bins& bins) {
  if (patch.inside.size() > max_autocorrelation_voxels)
    return std::unexpected(Undefined::too_many_voxels);
  const std::vector<std::uint8_t> kept = kept_voxels(patch, bins);
  double n = 0;
  double sum = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    n += kept[i];
    sum += kept[i] != 0 ? patch.intensities[i] : 0;
  }
  const auto deviation = [&](std::size_t i) {
    return kept[i] != 0 ? patch.intensities[i] - sum / n : 0;
  };
  double squares = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) squares += deviation(i) * deviation(i);
  if (squares == 0) return std::unexpected(Undefined::no_variation);

  Spectra spectra(patch.size);
  const std::vector<double> weights = spectra.weights(patch.spacing);
  const std::array fields{
      spectra.along_rows([&](std::size_t i) { return kept[i]; }), spectra.along_rows(deviation),
      spectra.along_rows([&](std::size_t i) { return deviation(i) * deviation(i); })};
  const auto [width, height, depth] = spectra.padded();
  double of_ones = 0;
  double of_products = 0;
  double of_squares = 0;
  std::array<Complexes, 3> plane;
  for (int x = 0; x < spectra.planes(); ++x) {
    for (int field = 0; field < 3; ++field) spectra.finish_plane(fields[field], x, plane[field]);
    const double copies = x == 0 || 2 * x == width ? 1 : 2;
    for (int y = 0, i = 0; y < height; ++y) {
      const double* line =
          &weights[std::size_t(x * (height / 2 + 1) + std::min(y, height - y)) * (depth / 2 + 1)];
      for (int z = 0; z < depth; ++z, ++i) {
        const double weight = copies * line[std::min(z, depth - z)];
        of_ones += weight * real_product(plane[0][i], plane[0][i]);
        of_products += weight * real_product(plane[1][i], plane[1][i]);
        of_squares += weight * real_product(plane[2][i], plane[0][i]);
      }
    }
  }
  return Autocorrelation{.moran_i = n * of_products / of_ones / squares,
                         .geary_c = (n - 1) * (of_squares - of_products) / of_ones / squares};
}

}  // namespace gynrisk::radiomics
