//! Seeded numbers that are the same on every platform and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// PCG32's raw words, mapped to ranges with exact arithmetic only. Stored vector files depend on
/// every detail here.
pub(crate) struct Rng(Pcg32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 54))
    }

    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    fn long(&mut self) -> u64 {
        u64::from(self.word()) << 32 | u64::from(self.word())
    }

    /// An integer in `min..=max`.
    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        let count = u128::from(max.abs_diff(min)) + 1;
        min + ((u128::from(self.long()) * count) >> 64) as i64
    }

    /// A number between `min` and `max`.
    pub fn uniform(&mut self, min: f64, max: f64) -> f64 {
        let unit = (self.long() >> 11) as f64 / (1u64 << 53) as f64;
        (min * (1.0 - unit) + max * unit).clamp(min, max)
    }

    /// Roughly normal, with mean 0 and deviation 1: the sum of twelve uniform numbers.
    pub fn normal(&mut self) -> f64 {
        let sum: u64 = (0..12).map(|_| u64::from(self.word())).sum();
        sum as f64 / (1u64 << 32) as f64 - 6.0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last as i64) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stream_is_that_of_the_pcg32_reference_demo() {
        let mut rng = super::Rng::new(42);
        assert_eq!([rng.word(), rng.word(), rng.word()], [0xa15c02b7, 0x7b47f409, 0xba1d3330]);
    }
}
