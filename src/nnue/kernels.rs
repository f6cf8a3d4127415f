//! The arithmetic of inference, for each instruction set. All of it wraps, so all give identical results.

use super::Input;

/// Hidden units in a block.
pub const LANES: usize = 32;
/// The integer that stands for an activation of 1, where the ReLU clips.
pub const ACTIVATION_ONE: i32 = 255;

/// One cache line of hidden units or of their weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

/// The rows of hidden weights, in each side's view, that take one accumulator to another.
pub struct Delta<'a> {
    pub added: &'a [[Input; 2]],
    pub removed: &'a [[Input; 2]],
}

/// The weights that one evaluation reads.
pub struct Weights<'a> {
    /// By input.
    pub hidden: &'a [Block],
    /// For each side's view.
    pub output: [&'a [Block]; 2],
}

/// One instruction set's kernel. It can only be had for a set that this processor has.
#[derive(Clone, Copy)]
pub struct Kernel(unsafe fn(&mut [Block], &[Block], &Delta, &Weights) -> i64);

impl Kernel {
    /// Those that this processor can run, the fastest first.
    fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512bw").then_some(avx512::KERNEL),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(avx2::KERNEL),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then_some(neon::KERNEL),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(simd128::KERNEL),
            Some(portable::KERNEL),
        ]
        .into_iter()
        .flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(portable::KERNEL)
    }

    /// Sets `target` to `source` changed by `delta`; each holds one view after the other. Returns the sum of the
    /// new units, each clipped and squared, times its output weight.
    pub fn forward(self, target: &mut [Block], source: &[Block], delta: &Delta, weights: &Weights) -> i64 {
        // SAFETY: `available` has detected the one feature that the kernel enables.
        unsafe { self.0(target, source, delta, weights) }
    }
}

/// Defines `KERNEL` from a module's `Vector` of 16-bit lanes and its `Sums` of 32-bit ones, with `add`, `sub`
/// and `add_activated`. `$tiles` are the numbers of vectors kept in registers: as many as fit, and so on down
/// to one block.
macro_rules! kernel {
    ($(#[$feature:meta])? tiles $tiles:tt) => {
        pub const KERNEL: Kernel = Kernel(forward);

        $(#[$feature])?
        fn forward(target: &mut [Block], source: &[Block], delta: &Delta, weights: &Weights) -> i64 {
            let target: &mut [Vector] = bytemuck::must_cast_slice_mut(target);
            let [source, hidden] = [source, weights.hidden].map(bytemuck::must_cast_slice::<_, Vector>);
            let (width, mut total) = (source.len() / 2, 0);
            for view in 0..2 {
                let (mut done, mut sums): (usize, Sums) = (0, bytemuck::Zeroable::zeroed());
                kernel!(@each TILE in $tiles => while done + TILE <= width {
                    let tile = |vectors: &[Vector], row: usize| -> [Vector; TILE] {
                        let tile = &vectors[row * width + done..][..TILE];
                        std::array::from_fn(|index| tile[index])
                    };
                    let mut units = tile(source, view);
                    for rows in delta.added {
                        let terms = tile(hidden, rows[view].into());
                        (0..TILE).for_each(|index| units[index] = add(units[index], terms[index]));
                    }
                    for rows in delta.removed {
                        let terms = tile(hidden, rows[view].into());
                        (0..TILE).for_each(|index| units[index] = sub(units[index], terms[index]));
                    }
                    target[view * width + done..][..TILE].copy_from_slice(&units);
                    let output = tile(bytemuck::must_cast_slice(weights.output[view]), 0);
                    (0..TILE).for_each(|index| sums = add_activated(sums, units[index], output[index]));
                    done += TILE;
                });
                let lanes: [i32; size_of::<Sums>() / 4] = bytemuck::must_cast(sums);
                total += i64::from(lanes.into_iter().fold(0, i32::wrapping_add));
            }
            total
        }
    };
    (@each $name:ident in [$($size:literal)*] => $body:expr) => {
        $({
            const $name: usize = $size;
            $body
        })*
    };
}

/// Defines a module with a kernel from x86's intrinsics, which differ only in name between the widths.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_kernel {
    ($module:ident, $feature:literal, $vector:ident, $tiles:tt,
     [$add:ident $sub:ident $splat:ident $min:ident $max:ident $multiply:ident $dot:ident $add32:ident]) => {
        mod $module {
            use std::arch::x86_64::{$add as add, $sub as sub, $vector as Vector, $vector as Sums, *};

            use super::*;

            #[target_feature(enable = $feature)]
            fn add_activated(sums: Sums, units: Vector, weights: Vector) -> Sums {
                let clipped = $min($max(units, $splat(0)), $splat(ACTIVATION_ONE as i16));
                $add32(sums, $dot($multiply(clipped, weights), clipped))
            }

            kernel!(#[target_feature(enable = $feature)] tiles $tiles);
        }
    };
}

#[cfg(target_arch = "x86_64")]
x86_kernel!(avx512, "avx512bw", __m512i, [16 8 4 2 1], [_mm512_add_epi16 _mm512_sub_epi16 _mm512_set1_epi16
    _mm512_min_epi16 _mm512_max_epi16 _mm512_mullo_epi16 _mm512_madd_epi16 _mm512_add_epi32]);

#[cfg(target_arch = "x86_64")]
x86_kernel!(avx2, "avx2", __m256i, [8 4 2], [_mm256_add_epi16 _mm256_sub_epi16 _mm256_set1_epi16
    _mm256_min_epi16 _mm256_max_epi16 _mm256_mullo_epi16 _mm256_madd_epi16 _mm256_add_epi32]);

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::{int16x8_t as Vector, int32x4_t as Sums, vaddq_s16 as add, vsubq_s16 as sub, *};

    use super::*;

    #[target_feature(enable = "neon")]
    fn add_activated(sums: Sums, units: Vector, weights: Vector) -> Sums {
        let clipped = vminq_s16(vmaxq_s16(units, vdupq_n_s16(0)), vdupq_n_s16(ACTIVATION_ONE as i16));
        let weighted = vmulq_s16(clipped, weights);
        vmlal_high_s16(vmlal_s16(sums, vget_low_s16(weighted), vget_low_s16(clipped)), weighted, clipped)
    }

    kernel!(#[target_feature(enable = "neon")] tiles [16 8 4]);
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use std::arch::wasm32::{i16x8_add as add, i16x8_sub as sub, v128 as Vector, v128 as Sums, *};

    use super::*;

    fn add_activated(sums: Sums, units: Vector, weights: Vector) -> Sums {
        let clipped = i16x8_min(i16x8_max(units, i16x8_splat(0)), i16x8_splat(ACTIVATION_ONE as i16));
        i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped))
    }

    kernel!(tiles [8 4]);
}

mod portable {
    use std::array::from_fn;

    use super::*;

    type Vector = [i16; 8];
    type Sums = [i32; 8];

    fn add(units: Vector, weights: Vector) -> Vector {
        from_fn(|lane| units[lane].wrapping_add(weights[lane]))
    }

    fn sub(units: Vector, weights: Vector) -> Vector {
        from_fn(|lane| units[lane].wrapping_sub(weights[lane]))
    }

    fn add_activated(sums: Sums, units: Vector, weights: Vector) -> Sums {
        from_fn(|lane| {
            let clipped = units[lane].clamp(0, ACTIVATION_ONE as i16);
            sums[lane].wrapping_add(i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped))
        })
    }

    kernel!(tiles [8 4]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_agrees_with_scalar_arithmetic_at_every_width() {
        const ROWS: Input = 6;
        let mut rng = fastrand::Rng::with_seed(7);
        for (blocks, limit) in (1..=32).flat_map(|blocks| [127, 400, i16::MAX].map(|limit| (blocks, limit))) {
            let mut rows = |count| -> Vec<_> {
                (0..count * blocks).map(|_| Block(std::array::from_fn(|_| rng.i16(-limit..=limit)))).collect()
            };
            let (source, output, weights) = (rows(2), rows(2), rows(ROWS.into()));
            let [added, removed] = [(); 2].map(|()| -> Vec<_> {
                (0..rng.usize(..5)).map(|_| [rng.u16(..ROWS), rng.u16(..ROWS)]).collect()
            });
            let (width, scalars) = (blocks * LANES, bytemuck::cast_slice::<Block, i16>);
            let unit = |index: usize| {
                let term = |rows: &[Input; 2]| {
                    scalars(&weights)[usize::from(rows[index / width]) * width + index % width]
                };
                let sum = added.iter().map(term).fold(scalars(&source)[index], i16::wrapping_add);
                removed.iter().map(term).fold(sum, i16::wrapping_sub)
            };
            let view_sum = |view: usize| {
                let term = |index| {
                    let clipped = unit(index).clamp(0, 255);
                    i32::from(clipped.wrapping_mul(scalars(&output)[index])) * i32::from(clipped)
                };
                i64::from((view * width..).take(width).map(term).fold(0, i32::wrapping_add))
            };
            let delta = Delta { added: &added, removed: &removed };
            let weights = Weights { hidden: &weights, output: [&output[..blocks], &output[blocks..]] };
            for kernel in Kernel::available() {
                let mut target = output.clone();
                let sum = kernel.forward(&mut target, &source, &delta, &weights);
                assert!(scalars(&target).iter().copied().eq((0..2 * width).map(unit)), "{blocks} blocks");
                assert_eq!(sum, view_sum(0) + view_sum(1));
            }
        }
    }
}
