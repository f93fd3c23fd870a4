//! Helpers for the unit tests of the kernels.

use fearless_simd::Level;

/// Every instruction set that this machine can run, the scalar fallback included.
pub(crate) fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    if !levels.iter().any(|level| std::mem::discriminant(level) == std::mem::discriminant(&best)) {
        levels.push(best);
    }
    levels
}

/// An edge with a value in each of `WIDTH` columns.
pub(crate) type TestEdge<const WIDTH: usize> = (usize, usize, [u128; WIDTH]);

/// The Pareto set of the sums from `start` to each node, in lexicographic order. It uses no bound.
pub(crate) fn find_pareto_sets<const WIDTH: usize>(
    node_count: usize,
    edges: &[TestEdge<WIDTH>],
    start: usize,
) -> Vec<Vec<[u128; WIDTH]>> {
    let dominates = |left: &[u128; WIDTH], right: &[u128; WIDTH]| {
        left.iter().zip(right).all(|(left, right)| left <= right)
    };
    let mut outgoing = vec![Vec::new(); node_count];
    edges.iter().for_each(|&(from, to, values)| outgoing[from].push((to, values)));
    let mut sets = vec![Vec::new(); node_count];
    let mut queue = std::collections::BTreeSet::from([([0; WIDTH], start)]);
    while let Some((sums, node)) = queue.pop_first() {
        if !sets[node].iter().any(|other| dominates(other, &sums)) {
            sets[node].push(sums);
            for (to, values) in &outgoing[node] {
                queue.insert((std::array::from_fn(|lane| sums[lane] + values[lane]), *to));
            }
        }
    }
    sets
}
