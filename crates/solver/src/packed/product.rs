//! The whole product of two words.

/// Its low word and its high one.
#[inline(always)]
pub(crate) const fn whole_product(a: u64, b: u64) -> [u64; 2] {
    // WebAssembly has no instruction for it, and would call a routine for 128 bits by 128.
    if cfg!(target_family = "wasm") {
        return by_halves(a, b);
    }
    let product = a as u128 * b as u128;
    [product as u64, (product >> 64) as u64]
}

#[inline(always)]
const fn by_halves(a: u64, b: u64) -> [u64; 2] {
    const LOW: u64 = u32::MAX as u64;
    let (a_low, a_high, b_low, b_high) = (a & LOW, a >> 32, b & LOW, b >> 32);
    let first = a_high * b_low + ((a_low * b_low) >> 32);
    let second = a_low * b_high + (first & LOW);
    [
        a.wrapping_mul(b),
        a_high * b_high + (first >> 32) + (second >> 32),
    ]
}

#[test]
fn halves_give_the_same_product() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut words = vec![0, 1, u32::MAX.into(), 1 << 32, u64::MAX];
    words.extend((0..100).map(|_| rng.u64(..)));
    for &a in &words {
        for &b in &words {
            let [low, high] = by_halves(a, b).map(u128::from);
            assert_eq!(high << 64 | low, u128::from(a) * u128::from(b));
        }
    }
}
