//! Products and sums of whole numbers. A row is `SPAN` blocks wide.

use super::lanes::{Lanes, RoundedBlock, Sums};
use super::scale::{FRACTION_BITS, round};
use super::weights::Factor;
use crate::network::kernels::{Link, Way};
use crate::network::matrix::BLOCK;

/// Adds `rows` times a factor to `sums`, whose rows may have another width.
#[inline(always)]
pub fn add_product<S: Sums, const SPAN: usize>(
    sums: &mut [RoundedBlock],
    rows: &[[RoundedBlock; SPAN]],
    factor: &Factor,
) {
    if S::WHOLE_ROWS && factor.columns.len() == SPAN {
        add_in_tiles::<S, SPAN, SPAN>(sums, rows, factor);
    } else {
        add_in_tiles::<S, SPAN, 1>(sums, rows, factor);
    }
}

/// A tile is `WIDE` blocks of a few rows. Its sums stay in registers, and share each load.
#[inline(always)]
fn add_in_tiles<S: Sums, const SPAN: usize, const WIDE: usize>(
    mut sums: &mut [RoundedBlock],
    mut rows: &[[RoundedBlock; SPAN]],
    factor: &Factor,
) {
    while !rows.is_empty() {
        let done = match rows.len().min(S::ROWS) {
            1 => add_rows::<S, SPAN, WIDE, 1>(sums, rows, factor),
            2 => add_rows::<S, SPAN, WIDE, 2>(sums, rows, factor),
            3 => add_rows::<S, SPAN, WIDE, 3>(sums, rows, factor),
            _ => add_rows::<S, SPAN, WIDE, 4>(sums, rows, factor),
        };
        (sums, rows) = (&mut sums[done * factor.columns.len()..], &rows[done..]);
    }
}

/// The product of the first few rows. Returns their count.
#[inline(always)]
fn add_rows<S: Sums, const SPAN: usize, const WIDE: usize, const ROWS: usize>(
    sums: &mut [RoundedBlock],
    rows: &[[RoundedBlock; SPAN]],
    factor: &Factor,
) -> usize {
    let rows = &rows[..ROWS];
    for (tile, columns) in factor.columns.as_chunks::<WIDE>().0.iter().enumerate() {
        // If the compiler knew how long this loop is, it would unroll it and run out of registers.
        let pairs = columns[0].len();
        assert!(pairs <= SPAN * BLOCK / 2 && columns.iter().all(|column| column.len() == pairs));
        let mut products = [[S::start(); WIDE]; ROWS];
        for pair in 0..pairs {
            for (products, row) in products.iter_mut().zip(rows) {
                let numbers = bytemuck::cast_slice(row)[pair];
                for (product, weights) in products.iter_mut().zip(columns) {
                    *product = product.add_products(numbers, &weights[pair]);
                }
            }
        }
        for (row, products) in products.iter().enumerate() {
            let sums = &mut sums[row * factor.columns.len() + tile * WIDE..][..WIDE];
            for (sum, product) in sums.iter_mut().zip(products) {
                *sum = S::Lanes::load(sum).plus(product.finish()).store();
            }
        }
    }
    ROWS
}

/// A link whose scale is 1, or a fraction.
#[derive(Clone, Copy, Debug)]
struct RoundedLink {
    to: u32,
    from: u32,
    fraction: [i16; 2],
}

/// A list of links. Nearly all have the scale 1, and need no multiplying.
#[derive(Clone, Debug, Default)]
pub struct RoundedLinks {
    whole: Vec<RoundedLink>,
    shares: Vec<RoundedLink>,
}

impl RoundedLinks {
    /// A link with a large scale becomes several.
    pub fn copy_from(&mut self, links: &[Link]) {
        self.whole.clear();
        self.shares.clear();
        for &Link {
            to,
            from,
            mut scale,
        } in links
        {
            let mut link = RoundedLink {
                to,
                from,
                fraction: [0; 2],
            };
            while scale >= 1.0 {
                self.whole.push(link);
                scale -= 1.0;
            }
            while scale != 0.0 {
                let share = scale.max(-1.0);
                link.fraction = [round(share, FRACTION_BITS).max(-i16::MAX); 2];
                self.shares.push(link);
                scale -= share;
            }
        }
    }

    /// Adds rows of `sources` to `sums`, along the links.
    #[inline(always)]
    pub fn follow<L: Lanes, const SPAN: usize>(
        &self,
        sums: &mut [[RoundedBlock; SPAN]],
        sources: &[[RoundedBlock; SPAN]],
        way: Way,
    ) {
        match way {
            Way::Forward => self
                .follow_by::<L, SPAN>(sums, sources, |link| (link.to as usize, link.from as usize)),
            Way::Backward => self
                .follow_by::<L, SPAN>(sums, sources, |link| (link.from as usize, link.to as usize)),
        }
    }

    #[inline(always)]
    fn follow_by<L: Lanes, const SPAN: usize>(
        &self,
        sums: &mut [[RoundedBlock; SPAN]],
        sources: &[[RoundedBlock; SPAN]],
        ends: impl Fn(&RoundedLink) -> (usize, usize),
    ) {
        for link in &self.whole {
            let (to, from) = ends(link);
            for (sum, source) in sums[to].iter_mut().zip(&sources[from]) {
                *sum = L::load(sum).plus(L::load(source)).store();
            }
        }
        for link in &self.shares {
            let ((to, from), fraction) = (ends(link), L::repeat(link.fraction));
            for (sum, source) in sums[to].iter_mut().zip(&sources[from]) {
                *sum = L::load(sum).plus(L::load(source).share(fraction)).store();
            }
        }
    }
}
