//! Choosing at run time whether to use AVX2 or AVX-512, which the program cannot be built to assume.

/// Proof that the processor has AVX2, and the FMA, BMI1 and POPCNT that come with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// `None` on a processor that lacks any of them.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    /// Runs work that is compiled for these instructions. Only what is inlined into it gains, so mark
    /// the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    #[expect(
        unsafe_code,
        reason = "docs/performance.md and docs/engine.md give the gain"
    )]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,fma,bmi1,popcnt")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes a `Self`, and it has seen each of these features.
        unsafe { enabled(work) }
    }
}

/// Proof that the processor has all that [`Avx2`] proves, and AVX-512 with its sums of products.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    /// `None` on a processor that lacks any of them.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        let has_all = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni");
        has_all.then_some(Self(()))
    }

    /// Like [`Avx2::run`].
    #[inline(always)]
    #[expect(unsafe_code, reason = "docs/engine.md gives the gain")]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,fma,bmi1,popcnt,avx512f,avx512bw,avx512vl,avx512vnni")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes a `Self`, and it has seen each of these features.
        unsafe { enabled(work) }
    }
}
