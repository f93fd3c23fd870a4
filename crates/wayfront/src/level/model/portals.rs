//! The table of portal destinations.

#[derive(Clone, Default, PartialEq)]
pub struct Portals {
    /// Pairs of a portal and its destination, and the reversed pairs. Both are sorted.
    forward: Vec<(u32, u32)>,
    backward: Vec<(u32, u32)>,
}

impl Portals {
    /// `forward` lists each portal with its destination, in cell order.
    pub fn new(forward: Vec<(u32, u32)>) -> Self {
        let mut backward = Vec::from_iter(forward.iter().map(|&(from, to)| (to, from)));
        backward.sort_unstable();
        Self { forward, backward }
    }

    /// The portals whose destination is `cell`.
    #[inline]
    pub fn sources(&self, cell: usize) -> impl Iterator<Item = usize> {
        let first = self.backward.partition_point(|pair| (pair.0 as usize) < cell);
        let pairs = self.backward[first..].iter().take_while(move |pair| pair.0 as usize == cell);
        pairs.map(|pair| pair.1 as usize)
    }

    /// The cells of all portals and of their destinations.
    pub fn endpoint_cells(&self) -> impl Iterator<Item = usize> {
        self.forward.iter().flat_map(|&(from, to)| [from as usize, to as usize])
    }

    pub fn destination(&self, portal: usize) -> usize {
        self.forward[self.forward.partition_point(|pair| (pair.0 as usize) < portal)].1 as usize
    }
}
