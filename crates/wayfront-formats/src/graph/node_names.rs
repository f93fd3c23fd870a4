//! The names of nodes.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use wayfront::graph::Value;
use wayfront::message;
use wayfront::message::Message;

use crate::suggest::suggest_name;
use crate::{MemoryBudget, Result};

/// The nodes that a file names.
///
/// A route may begin or end at a zone, but not pass through it. So a zone is two nodes of the
/// graph: its edges leave the named node, and enter an entry node that follows all the named nodes.
#[derive(Default)]
pub(super) struct Nodes {
    pub(super) names: Names,
    /// In ascending order.
    pub(super) zones: Vec<usize>,
}

impl Nodes {
    /// The node that edges to `node` enter.
    #[inline]
    pub(super) fn get_entry_node(&self, node: usize) -> usize {
        self.zones.binary_search(&node).map_or(node, |zone| self.names.len() + zone)
    }

    pub(super) fn name(&self, node: usize) -> Cow<'_, str> {
        let zone = node.checked_sub(self.names.len()).and_then(|zone| self.zones.get(zone));
        self.names.name(zone.copied().unwrap_or(node))
    }
}

impl From<Interner> for Nodes {
    fn from(names: Interner) -> Self {
        Self { names: Names::Interned(names), zones: Vec::new() }
    }
}

pub(super) enum Names {
    /// The integers from 1 to this count.
    Numbers(usize),
    /// A tuple such as `(0, 1)` may also be written without its spaces.
    Interned(Interner),
    /// igraph's vertex names. Its ids, `n0`, `n1` and so on, are aliases.
    Igraph(Interner),
}

impl Default for Names {
    fn default() -> Self {
        Self::Numbers(0)
    }
}

impl Names {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Numbers(count) => *count,
            Self::Interned(interner) | Self::Igraph(interner) => interner.len(),
        }
    }

    pub(super) fn find_node(&self, name: &str) -> Option<usize> {
        match self {
            Self::Numbers(count) => {
                name.parse::<usize>().ok()?.checked_sub(1).filter(|node| node < count)
            }
            Self::Interned(interner) => (interner.find_node(name))
                .or_else(|| interner.find_node(&normalize_integer(name)?))
                .or_else(|| interner.find_node(&format!("{}.0", name.parse::<i128>().ok()?)))
                .or_else(|| {
                    interner.find_node(&name.strip_prefix('(').map(|_| name.replace(',', ", "))?)
                }),
            Self::Igraph(interner) => interner.find_node(name).or_else(|| {
                let node = name.strip_prefix('n')?.parse().ok()?;
                (node < interner.len()).then_some(node)
            }),
        }
    }

    fn name(&self, node: usize) -> Cow<'_, str> {
        match self {
            Self::Numbers(_) => (node + 1).to_string().into(),
            Self::Interned(interner) | Self::Igraph(interner) => interner.arena.get(node).into(),
        }
    }

    pub(super) fn suggest_node(&self, unknown_name: &str) -> Message {
        match self {
            Self::Numbers(count) => message!("graph-node-range-help", count),
            Self::Interned(Interner { arena, .. }) | Self::Igraph(Interner { arena, .. }) => {
                suggest_name(unknown_name, (0..arena.end_offsets.len()).map(|node| arena.get(node)))
            }
        }
    }
}

/// `2`, for a name such as `2.0`, `2.000e+00` or `2e+00`, as NumPy, pandas and R may write it.
#[inline]
pub(super) fn normalize_integer(name: &str) -> Option<String> {
    let (sign, unsigned) = name.split_at(usize::from(name.starts_with('-')));
    let is_float = unsigned.starts_with(|first: char| first.is_ascii_digit())
        && unsigned.bytes().any(|byte| matches!(byte, b'.' | b'+'));
    let value: Value = is_float.then(|| unsigned.parse().ok())??;
    value.to_u64().map(|integer| format!("{sign}{integer}"))
}

/// Names in one string, which saves an allocation for each.
#[derive(Default)]
struct StringArena {
    text: String,
    end_offsets: Vec<usize>,
}

impl StringArena {
    fn get(&self, node: usize) -> &str {
        &self.text[node.checked_sub(1).map_or(0, |previous| self.end_offsets[previous])
            ..self.end_offsets[node]]
    }
}

/// Assigns node indices to names in order of first appearance.
#[derive(Default)]
pub(super) struct Interner {
    arena: StringArena,
    nodes: HashTable<(Key, u32)>,
    hasher: DefaultHashBuilder,
}

/// A name of up to 7 bytes inline, so that a lookup reads only the table; or the hash of a longer
/// name. The first byte is the length, or [`LONG_NAME_TAG`].
type Key = [u8; 8];
const LONG_NAME_TAG: u8 = u8::MAX;

impl Interner {
    /// The memory of a node besides its name, here and in the graph.
    const BYTES_PER_NODE: u64 = 48;

    pub(super) fn len(&self) -> usize {
        self.arena.end_offsets.len()
    }

    /// The node of this name, which is added if it is new.
    #[inline]
    pub(super) fn intern(&mut self, name: &str, memory: &mut MemoryBudget) -> Result<usize> {
        if let Some(node) = self.find_node(name) {
            return Ok(node);
        }
        memory.charge(Self::BYTES_PER_NODE + name.len() as u64)?;
        Ok(self.insert_name(name))
    }

    #[inline]
    fn make_key(&self, name: &str) -> Key {
        let (packed, tag) = match name.len() {
            length @ ..8 => {
                (name.bytes().fold(0, |packed, byte| packed << 8 | u64::from(byte)), length as u8)
            }
            _ => (self.hasher.hash_one(name) >> 8, LONG_NAME_TAG),
        };
        (packed << 8 | u64::from(tag)).to_le_bytes()
    }

    #[inline]
    pub(super) fn find_node(&self, name: &str) -> Option<usize> {
        let key = self.make_key(name);
        let is_match = |&(other, node): &(Key, u32)| {
            other == key && (key[0] != LONG_NAME_TAG || self.arena.get(node as usize) == name)
        };
        let hash = self.hasher.hash_one(u64::from_le_bytes(key));
        self.nodes.find(hash, is_match).map(|&(_, node)| node as usize)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|node| self.arena.get(node))
    }

    /// Two names for the same integer, such as `2.0` and `2`.
    pub(super) fn find_duplicate_number(&self) -> Option<(&str, String)> {
        self.names().find_map(|name| {
            Some((
                name,
                normalize_integer(name).filter(|integer| self.find_node(integer).is_some())?,
            ))
        })
    }

    /// Adds a name that is new.
    fn insert_name(&mut self, name: &str) -> usize {
        let entry = (self.make_key(name), self.arena.end_offsets.len() as u32);
        let hash = |&(key, _): &(Key, u32)| self.hasher.hash_one(u64::from_le_bytes(key));
        self.nodes.insert_unique(hash(&entry), entry, hash);
        self.arena.text.push_str(name);
        self.arena.end_offsets.push(self.arena.text.len());
        entry.1 as usize
    }
}
