//! The arithmetic of the network: products, sums along links, and the rectifier.

use super::matrix::{BLOCK, Block, MOST_COLUMNS, Matrix};
use super::vector::{Kernel, Path, ROOM_IN_AVX2, ROOM_IN_AVX512};

/// Adds `scale` times one row of a matrix to one row of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The row that is added to.
    pub to: u32,
    /// The row that is read.
    pub from: u32,
    /// The factor.
    pub scale: f32,
}

/// Which way links are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// As they are written.
    Forward,
    /// With `to` and `from` exchanged.
    Backward,
}

/// Runs a kernel that is compiled for each width of row, so that its loops have fixed lengths.
macro_rules! for_span {
    ($span:expr, $SPAN:ident => $run:expr) => {
        match $span {
            1 => {
                const $SPAN: usize = 1;
                $run
            }
            2 => {
                const $SPAN: usize = 2;
                $run
            }
            3 => {
                const $SPAN: usize = 3;
                $run
            }
            _ => {
                const $SPAN: usize = MOST_COLUMNS / BLOCK;
                $run
            }
        }
    };
}

pub(super) use for_span;

impl Path {
    /// Adds `left` times `right`.
    #[inline]
    pub fn add_product(self, sum: &mut Matrix, left: &Matrix, right: &Matrix) {
        assert!(sum.rows == left.rows && left.columns() == right.rows && sum.span == right.span);
        for_span!(sum.span, SPAN => self.run(Product::<SPAN, false>::new(sum, left, right)));
    }

    /// Adds the transpose of `left` times `right`.
    #[inline]
    pub fn add_transposed_product(self, sum: &mut Matrix, left: &Matrix, right: &Matrix) {
        assert!(sum.rows == left.columns() && left.rows == right.rows && sum.span == right.span);
        for_span!(sum.span, SPAN => self.run(Product::<SPAN, true>::new(sum, left, right)));
    }

    /// Adds rows of `source` along links.
    #[inline]
    pub fn add_along(self, sum: &mut Matrix, source: &Matrix, links: &[Link], way: Way) {
        assert_eq!(sum.span, source.span);
        for_span!(sum.span, SPAN => self.run(Along::<SPAN> {
            sums: sum.blocks.as_chunks_mut().0,
            sources: source.blocks.as_chunks().0,
            links,
            way,
        }));
    }

    /// Makes each negative number 0.
    pub fn rectify(self, matrix: &mut Matrix) {
        self.run(Rectify(matrix));
    }
}

struct Product<'a, const SPAN: usize, const TRANSPOSED: bool> {
    sum: &'a mut [[Block; SPAN]],
    left: &'a [Block],
    left_span: usize,
    right: &'a [[Block; SPAN]],
}

impl<'a, const SPAN: usize, const TRANSPOSED: bool> Product<'a, SPAN, TRANSPOSED> {
    fn new(sum: &'a mut Matrix, left: &'a Matrix, right: &'a Matrix) -> Self {
        Self {
            sum: sum.blocks.as_chunks_mut().0,
            left: &left.blocks,
            left_span: left.span,
            right: right.blocks.as_chunks().0,
        }
    }

    /// Finishes `ROWS` rows of the sum, in tiles `WIDE` blocks across that stay in registers.
    #[inline(always)]
    fn rows<const FUSED: bool, const ROWS: usize, const WIDE: usize>(
        &mut self,
        first: usize,
    ) -> usize {
        let (left, left_span, right) = (self.left, self.left_span, self.right);
        let sum = &mut self.sum[first..][..ROWS];
        for start in (0..SPAN).step_by(WIDE) {
            let mut tile = [[Block::default(); WIDE]; ROWS];
            for row in 0..ROWS {
                tile[row].copy_from_slice(&sum[row][start..][..WIDE]);
            }

            if TRANSPOSED {
                for (inner, others) in right.iter().enumerate() {
                    let factors =
                        &left[inner * left_span + first / BLOCK].0[first % BLOCK..][..ROWS];
                    add_to_tile::<FUSED, _, _>(&mut tile, |row| factors[row], &others[start..]);
                }
            } else {
                for (group, right) in right.as_chunks::<BLOCK>().0.iter().enumerate() {
                    let mut factors = [&left[0]; ROWS];
                    for (row, factors) in factors.iter_mut().enumerate() {
                        *factors = &left[(first + row) * left_span + group];
                    }
                    for (inner, others) in right.iter().enumerate() {
                        add_to_tile::<FUSED, _, _>(
                            &mut tile,
                            |row| factors[row].0[inner],
                            &others[start..],
                        );
                    }
                }
            }

            for row in 0..ROWS {
                sum[row][start..][..WIDE].copy_from_slice(&tile[row]);
            }
        }
        ROWS
    }
}

/// Adds a multiple of the first blocks of `others` to each row of a tile.
#[inline(always)]
fn add_to_tile<const FUSED: bool, const ROWS: usize, const WIDE: usize>(
    tile: &mut [[Block; WIDE]; ROWS],
    factor: impl Fn(usize) -> f32,
    others: &[Block],
) {
    for (row, blocks) in tile.iter_mut().enumerate() {
        for column in 0..WIDE {
            blocks[column] = blocks[column].plus::<FUSED>(factor(row), &others[column]);
        }
    }
}

impl<const SPAN: usize, const TRANSPOSED: bool> Kernel for Product<'_, SPAN, TRANSPOSED> {
    #[inline(always)]
    fn run<const FUSED: bool, const ROOM: usize>(mut self) {
        let mut done = 0;
        while done < self.sum.len() {
            // Transposed rows are read from one block, so a tile must end where the block does.
            let left = if TRANSPOSED {
                BLOCK - done % BLOCK
            } else {
                self.sum.len() - done
            };
            // Four blocks keep the processor busy, so few rows are taken whole.
            done += match left {
                1 => self.rows::<FUSED, 1, SPAN>(done),
                _ if ROOM < ROOM_IN_AVX2 => self.rows::<FUSED, 2, 1>(done),
                2 | 3 => self.rows::<FUSED, 2, SPAN>(done),
                _ if ROOM == ROOM_IN_AVX512 => self.rows::<FUSED, 4, SPAN>(done),
                4 | 7 | 8 => self.rows::<FUSED, 4, 1>(done),
                5 | 9 | 10 => self.rows::<FUSED, 5, 1>(done),
                _ => self.rows::<FUSED, 6, 1>(done),
            };
        }
    }
}

struct Along<'a, const SPAN: usize> {
    sums: &'a mut [[Block; SPAN]],
    sources: &'a [[Block; SPAN]],
    links: &'a [Link],
    way: Way,
}

impl<const SPAN: usize> Kernel for Along<'_, SPAN> {
    #[inline(always)]
    fn run<const FUSED: bool, const ROOM: usize>(self) {
        for link in self.links {
            let (to, from) = match self.way {
                Way::Forward => (link.to, link.from),
                Way::Backward => (link.from, link.to),
            };
            for (block, &other) in self.sums[to as usize]
                .iter_mut()
                .zip(&self.sources[from as usize])
            {
                *block = block.plus::<FUSED>(link.scale, &other);
            }
        }
    }
}

struct Rectify<'a>(&'a mut Matrix);

impl Kernel for Rectify<'_> {
    #[inline(always)]
    fn run<const FUSED: bool, const ROOM: usize>(self) {
        for block in &mut self.0.blocks {
            for number in &mut block.0 {
                *number = number.max(0.0);
            }
        }
    }
}
