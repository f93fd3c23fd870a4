//! The objective and constraints of a query, as validated by `wayfront._graph_query`.

use pyo3::prelude::*;
use wayfront::graph::{Query, Tank};

/// An upper limit. A float allows every sum that rounds to it.
#[derive(FromPyObject)]
enum Limit {
    Decimal(String),
    Float(f64),
}

/// A tank's column, capacity and start, and each stop's node, fixed cost and rate.
type TankFields = (String, Limit, Option<Limit>, Vec<(usize, String, String)>);
/// A column, and each node with when it opens and closes.
type Windows = (String, Vec<(usize, Option<String>, Option<Limit>)>);
/// Three nodes, and the cost unless it is forbidden.
type Turn = (usize, usize, usize, Option<String>);

/// The column to minimize, and the constraints. Numbers are decimal strings.
#[derive(FromPyObject)]
pub struct Constraints(String, Vec<(String, Limit)>, Vec<TankFields>, Vec<Windows>, Vec<Turn>);

impl Constraints {
    pub fn to_query(&self, from: usize, to: usize) -> Query {
        let Self(minimize, max, tanks, windows, turns) = self;
        let mut query = Query::new(from, to).minimize(minimize);
        for (column, limit) in max {
            query = match limit {
                Limit::Decimal(digits) => query.max(column, &**digits),
                Limit::Float(float) => query.max(column, *float),
            };
        }
        for (column, capacity, start, stops) in tanks {
            let tank = match capacity {
                Limit::Decimal(digits) => Tank::new(&**digits),
                Limit::Float(float) => Tank::new(*float),
            };
            let mut tank = match start {
                Some(Limit::Decimal(digits)) => tank.start(&**digits),
                Some(Limit::Float(float)) => tank.start(*float),
                None => tank,
            };
            for (node, stop, rate) in stops {
                tank = tank.stop(*node, &**stop, &**rate);
            }
            query = query.tank(column, tank);
        }
        for (column, windows) in windows {
            for (node, from, until) in windows {
                let (node, from) = (*node, from.as_deref().unwrap_or("0"));
                query = match until {
                    Some(Limit::Decimal(digits)) => query.window(column, node, from, &**digits),
                    Some(Limit::Float(float)) => query.window(column, node, from, *float),
                    None => query.window(column, node, from, f64::INFINITY),
                };
            }
        }
        turns.iter().fold(query, |query, &(from, via, to, ref cost)| match cost {
            Some(cost) => query.turn(from, via, to, &**cost),
            None => query.no_turn(from, via, to),
        })
    }
}
