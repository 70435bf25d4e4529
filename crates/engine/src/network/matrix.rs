//! Rows of numbers, in blocks that suit vector instructions.

/// The numbers in a block. Every matrix is a whole number of blocks wide.
pub const BLOCK: usize = 16;
/// The widest matrix that there are kernels for.
pub const MOST_COLUMNS: usize = 4 * BLOCK;

/// One cache line of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct Block(pub [f32; BLOCK]);

/// A matrix, stored row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    pub(super) blocks: Vec<Block>,
    pub(super) rows: usize,
    /// The blocks in one row.
    pub(super) span: usize,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn new(rows: usize, columns: usize) -> Self {
        let mut matrix = Self::default();
        matrix.reshape(rows, columns);
        matrix
    }

    /// Whether a matrix can have this many columns.
    pub fn can_have(columns: usize) -> bool {
        columns.is_multiple_of(BLOCK) && (BLOCK..=MOST_COLUMNS).contains(&columns)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.span * BLOCK
    }

    /// Changes the shape, and leaves the numbers meaningless.
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        assert!(Self::can_have(columns), "a row is one to four blocks");
        self.rows = rows;
        self.span = columns / BLOCK;
        self.blocks.resize(rows * self.span, Block::default());
    }

    /// Makes every number 0.
    pub fn clear(&mut self) {
        self.blocks.fill(Block::default());
    }

    /// Takes another matrix's shape and numbers, in the memory that this one has.
    pub fn copy_from(&mut self, other: &Self) {
        self.blocks.clone_from(&other.blocks);
        self.rows = other.rows;
        self.span = other.span;
    }

    /// The blocks of one row.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Block] {
        &self.blocks[row * self.span..][..self.span]
    }

    /// The blocks of one row, to change.
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Block] {
        &mut self.blocks[row * self.span..][..self.span]
    }

    /// One number.
    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> f32 {
        self.blocks[row * self.span + column / BLOCK].0[column % BLOCK]
    }

    /// One number, to change.
    #[inline(always)]
    pub fn get_mut(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.blocks[row * self.span + column / BLOCK].0[column % BLOCK]
    }

    /// All the blocks, row by row.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// All the blocks, to change.
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// All the numbers, row by row.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        self.blocks.iter().flat_map(|block| block.0)
    }

    /// All the numbers, to change.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.blocks.iter_mut().flat_map(|block| &mut block.0)
    }
}
