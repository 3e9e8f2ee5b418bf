//! Runs a kernel with the widest vectors that the processor has.
//!
//! The compiler vectorises every operation on [`Costs`] but one: moving each cost up a lane, with
//! the first lane becoming unreachable. So that operation is written for each processor.

use super::costs::{Costs, UNREACHABLE};

pub(super) trait Kernel {
    type Output;

    /// An implementation must be inlined, to be compiled for the vectors of its caller.
    fn run(self, move_up_a_lane: impl Fn(Costs) -> Costs) -> Self::Output;
}

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") {
        // SAFETY: `with_avx512` needs only AVX-512BW, which the processor has.
        return unsafe { with_avx512(kernel) };
    } else if is_x86_feature_detected!("avx2") {
        // SAFETY: `with_avx2` needs only AVX2, which the processor has.
        return unsafe { with_avx2(kernel) };
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    if std::arch::is_aarch64_feature_detected!("neon") {
        // SAFETY: `with_neon` needs only NEON, which the processor has.
        return unsafe { with_neon(kernel) };
    }
    kernel.run(portable)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
    use std::arch::x86_64::*;
    kernel.run(|costs| {
        // Bytes move only within a quarter, so each quarter is paired with the quarter below it.
        let all: __m512i = bytemuck::cast(costs.0);
        let below = _mm512_alignr_epi64::<6>(all, _mm512_set1_epi8(UNREACHABLE as i8));
        Costs(bytemuck::cast(_mm512_alignr_epi8::<15>(all, below)))
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
    use std::arch::x86_64::*;
    // Bytes move only within a half, so each half is paired with the half below it.
    let shift =
        |below, it| _mm256_alignr_epi8::<15>(it, _mm256_permute2x128_si256::<0x21>(below, it));
    kernel.run(|costs| {
        let [low, high]: [__m256i; 2] = bytemuck::cast(costs.0);
        Costs(bytemuck::cast([shift(_mm256_set1_epi8(UNREACHABLE as i8), low), shift(low, high)]))
    })
}

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[target_feature(enable = "neon")]
fn with_neon<K: Kernel>(kernel: K) -> K::Output {
    use std::arch::aarch64::*;
    let shift = |below, it| vextq_u8::<15>(below, it);
    kernel.run(|costs| {
        let [a, b, c, d]: [uint8x16_t; 4] = bytemuck::cast(costs.0);
        let first = shift(vdupq_n_u8(UNREACHABLE), a);
        Costs(bytemuck::cast([first, shift(a, b), shift(b, c), shift(c, d)]))
    })
}

/// Shifting wide numbers stays in registers. A copy at an offset of one byte goes through memory,
/// stalls the next load, and makes a column twice as slow.
#[inline(always)]
fn portable(mut costs: Costs) -> Costs {
    let mut carry = u128::from(UNREACHABLE);
    for lanes in costs.0.as_chunks_mut().0 {
        let wide = u128::from_le_bytes(*lanes);
        *lanes = (wide << 8 | carry).to_le_bytes();
        carry = wide >> 120;
    }
    costs
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    impl Kernel for Costs {
        type Output = Costs;

        fn run(self, move_up_a_lane: impl Fn(Costs) -> Costs) -> Costs {
            move_up_a_lane(self)
        }
    }

    #[test]
    fn every_way_moves_each_cost_up_a_lane() {
        let costs = Costs(array::from_fn(|lane| 3 * lane as u8));
        let results = [portable(costs), run(costs)].into_iter();
        #[cfg(target_arch = "x86_64")]
        // SAFETY: The processor has AVX2.
        let results =
            results.chain(is_x86_feature_detected!("avx2").then(|| unsafe { with_avx2(costs) }));
        for moved in results {
            assert_eq!((moved.0[0], &moved.0[1..]), (UNREACHABLE, &costs.0[..63]));
        }
    }
}
