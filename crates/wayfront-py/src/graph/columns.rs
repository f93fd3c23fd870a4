//! A graph from arrays.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wayfront::Error;
use wayfront::graph::{Builder, Entry, Graph, IntoValue};

use crate::errors::OrRaise;

#[derive(FromPyObject)]
pub enum BorrowedColumn<'py> {
    Int64(PyReadonlyArray1<'py, i64>),
    Float64(PyReadonlyArray1<'py, f64>),
    // A separate variant, because widening 0.1_f32 to `f64` changes its shortest decimal form.
    Float32(PyReadonlyArray1<'py, f32>),
    Decimal(Vec<String>),
}

/// A copy of a column, which Python cannot change while the GIL is released.
pub enum Column {
    Int64(Vec<i64>),
    Float64(Vec<f64>),
    Float32(Vec<f32>),
    Decimal(Vec<String>),
}

impl From<BorrowedColumn<'_>> for Column {
    fn from(borrowed: BorrowedColumn<'_>) -> Self {
        match borrowed {
            BorrowedColumn::Int64(values) => Self::Int64(values.as_array().to_vec()),
            BorrowedColumn::Float64(values) => Self::Float64(values.as_array().to_vec()),
            BorrowedColumn::Float32(values) => Self::Float32(values.as_array().to_vec()),
            BorrowedColumn::Decimal(values) => Self::Decimal(values),
        }
    }
}

impl Column {
    fn get(&self, edge: usize, is_signed: bool) -> wayfront::Result<Entry> {
        match self {
            Self::Int64(values) => convert_entry(values[edge], is_signed),
            Self::Float64(values) => convert_entry(values[edge], is_signed),
            Self::Float32(values) => convert_entry(values[edge], is_signed),
            Self::Decimal(values) => convert_entry(values[edge].as_str(), is_signed),
        }
    }
}

fn convert_entry(value: impl IntoValue, is_signed: bool) -> wayfront::Result<Entry> {
    match value.into_entry()? {
        Entry::Value(signed) if signed.is_negative() && !is_signed => {
            value.into_value().map(Entry::Value)
        }
        entry => Ok(entry),
    }
}

/// Builds a graph from `columns` of `(name, values, is_signed)`. The values of an edge that
/// `is_closed` marks are not read.
pub fn build_graph(
    node_count: usize,
    sources: &[usize],
    targets: &[usize],
    columns: &[(String, Column, bool)],
    undirected: bool,
    is_closed: &[bool],
) -> PyResult<Graph> {
    let builder =
        Builder::new(columns.iter().map(|column| &column.0)).or_raise()?.nodes(node_count);
    let mut builder = if undirected { builder.undirected() } else { builder };
    for (name, ..) in columns.iter().filter(|column| column.2) {
        builder = builder.signed(name).or_raise()?;
    }
    let mut values = Vec::new();
    for (edge, (&from, &to)) in sources.iter().zip(targets).enumerate() {
        if is_closed.get(edge) == Some(&true) {
            builder.closed_edge(from, to).or_raise()?;
            continue;
        }
        values.clear();
        for (name, column, is_signed) in columns {
            values.push(column.get(edge, *is_signed).map_err(|error| {
                PyValueError::new_err(format!("edge {edge}, column {name:?}: {error}"))
            })?);
        }
        match builder.edge(from, to, &values) {
            Err(error @ Error::ColumnOverflow { .. }) => {
                return Err(PyValueError::new_err(format!("at edge {edge}, {error}")));
            }
            added => added.or_raise()?,
        }
    }
    builder.build().or_raise()
}
