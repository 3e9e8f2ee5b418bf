//! The AVX2 kernel: the portable kernel's look-up, eight pixels at a time, one in each 32-bit lane.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Change, portable};
use crate::ir::Instruction;
use crate::picture::nearest::{self, CLASS_WEIGHTS, RESIDUE_WEIGHTS, STEPS, Step};

const LANES: usize = 8;

pub(super) fn nudge_if_supported<const CHANNELS: usize>(
    pixels: &mut [[u8; CHANNELS]],
    cells: &[Instruction],
) -> Option<Change> {
    // SAFETY: `nudge` needs only AVX2, and runs only if the processor has it.
    is_x86_feature_detected!("avx2").then(|| unsafe { nudge(pixels, cells) })
}

#[target_feature(enable = "avx2")]
fn nudge<const CHANNELS: usize>(pixels: &mut [[u8; CHANNELS]], cells: &[Instruction]) -> Change {
    let table = &*STEPS;
    let (groups, last_pixels) = pixels.as_chunks_mut::<LANES>();
    let (cell_groups, last_cells) = cells.as_chunks::<LANES>();
    // A lane cannot overflow: it adds at most 4 for every eighth pixel of one row.
    let [mut changed, mut total, mut largest] = [_mm256_setzero_si256(); 3];

    for (group, cells) in groups.iter_mut().zip(cell_groups) {
        let before = load(group);
        let steps = look_up(table, before, cells);
        store(group, _mm256_add_epi8(before, colour_only(steps)));

        let lengths = _mm256_srli_epi32::<24>(steps);
        changed = _mm256_add_epi32(changed, _mm256_min_epu32(lengths, _mm256_set1_epi32(1)));
        total = _mm256_add_epi32(total, lengths);
        largest = _mm256_max_epu32(largest, lengths);
    }

    let mut change = portable::nudge(last_pixels, last_cells);
    let [changed, total, largest]: [[u32; LANES]; 3] = cast([changed, total, largest]);
    for lane in 0..LANES {
        change += Change {
            pixels: changed[lane].into(),
            total: total[lane].into(),
            largest: largest[lane],
        };
    }
    change
}

/// The entries at [`nearest::index`].
#[inline]
#[target_feature(enable = "avx2")]
fn look_up(
    table: &[Step; nearest::LENGTH],
    pixels: __m256i,
    cells: &[Instruction; LANES],
) -> __m256i {
    let count = Instruction::COUNT as i16;
    let low = _mm256_min_epu8(pixels, _mm256_set1_epi8(2));
    let high = _mm256_subs_epu8(pixels, _mm256_set1_epi8(253u8 as i8));
    let classes = weigh(_mm256_add_epi8(low, high), CLASS_WEIGHTS, count);

    let wanted =
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(cells.map(|cell| cell as u8))));
    let sum = _mm256_add_epi32(weigh(pixels, RESIDUE_WEIGHTS, 1), wanted);
    // 5958 / 65536 is close enough to 1 / 11 to divide exactly up to 5,110, the largest sum.
    let quotient = _mm256_mulhi_epu16(sum, _mm256_set1_epi32(5958));
    let residue =
        _mm256_sub_epi32(sum, _mm256_mullo_epi16(quotient, _mm256_set1_epi32(count.into())));

    // SAFETY: each class is at most 4 and the residue at most 10, whatever the pixels hold, so
    // every index is below `nearest::LENGTH`. An entry is 4 bytes, and a gather needs no alignment.
    unsafe {
        _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), _mm256_add_epi32(classes, residue))
    }
}

/// `scale` times the weighted sum of the first three bytes of each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn weigh(lanes: __m256i, [red, green, blue]: [u8; 3], scale: i16) -> __m256i {
    let weights = _mm256_set1_epi32(i32::from_le_bytes([red, green, blue, 0]));
    _mm256_madd_epi16(_mm256_maddubs_epi16(lanes, weights), _mm256_set1_epi16(scale))
}

#[inline]
#[target_feature(enable = "avx2")]
fn colour_only(lanes: __m256i) -> __m256i {
    _mm256_and_si256(lanes, _mm256_set1_epi32(0x00FF_FFFF))
}

#[inline]
#[target_feature(enable = "avx2")]
fn load<const CHANNELS: usize>(group: &[[u8; CHANNELS]; LANES]) -> __m256i {
    let bytes = group.as_flattened();
    // In RGB the halves overlap, so the second half's pixels start at its fifth byte.
    let halves =
        [0, bytes.len() - 16].map(|at| bytemuck::pod_read_unaligned::<__m128i>(&bytes[at..][..16]));
    let packed = _mm256_set_m128i(halves[1], halves[0]);
    if CHANNELS == 4 {
        return packed;
    }
    let spread: [[i8; 16]; 2] = [
        [0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1],
        [4, 5, 6, -1, 7, 8, 9, -1, 10, 11, 12, -1, 13, 14, 15, -1],
    ];
    _mm256_shuffle_epi8(packed, cast(spread))
}

#[inline]
#[target_feature(enable = "avx2")]
fn store<const CHANNELS: usize>(group: &mut [[u8; CHANNELS]; LANES], mut lanes: __m256i) {
    if CHANNELS == 3 {
        let squeeze: [i8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1];
        let halves = _mm256_shuffle_epi8(lanes, cast([squeeze; 2]));
        lanes = _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7));
    }
    group.as_flattened_mut().copy_from_slice(&cast::<_, [u8; 32]>(lanes)[..CHANNELS * LANES]);
}
