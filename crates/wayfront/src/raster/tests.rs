//! Compares raster queries with a search that uses no bound, on moves that are listed independently.

use fastrand::Rng;

use super::*;
use crate::testing::{TestEdge, find_pareto_sets};
use crate::{Error, Limits, Outcome};

/// Every generated move is an integer multiple of the inverse of this.
const UNITS_PER_ONE: f64 = (1_u128 << 90) as f64;
const LAYERS: [&str; 2] = ["risk", "noise"];

fn to_f64(units: u128) -> f64 {
    units as f64 / UNITS_PER_ONE
}

fn assert_close(actual: f64, expected: f64) {
    assert!(actual == expected || (actual / expected - 1.0).abs() < 1e-13, "{actual} {expected}");
}

/// Zeros, integers, floats, or floats of very different magnitudes.
fn generate_band(rng: &mut Rng, cell_count: usize) -> Vec<f64> {
    let kind = rng.u8(..5);
    let generate_value = |_| match kind {
        0 => f64::from(rng.u8(..4)),
        1 if rng.bool() => 0.0,
        2 => (rng.f64() * 30.0 - 15.0).exp2(),
        _ => 0.01 + rng.f64(),
    };
    (0..cell_count).map(generate_value).collect()
}

struct Case {
    raster: Raster,
    options: Options,
    breaks: u64,
    /// The cost, the two layers and the breaks of each move.
    edges: Vec<TestEdge<4>>,
}

/// The first cell is always open. Without `has_noise`, the second layer is 0.
fn generate_case(rng: &mut Rng, max_side: usize, has_noise: bool) -> Case {
    let (rows, columns) = (rng.usize(1..=max_side), rng.usize(1..=max_side));
    let cell_count = rows * columns;
    let mut bands = [(); 3].map(|()| generate_band(rng, cell_count));
    if !has_noise {
        bands[2].fill(0.0);
    }
    let walls = Vec::from_iter((0..cell_count).map(|cell| cell > 0 && rng.u8(..8) == 0));
    for value in bands.iter_mut().flat_map(|band| &mut band[1..]) {
        if rng.u8(..45) == 0 {
            *value = f64::INFINITY;
        }
    }
    let (height, width) = rng.choice([(1.0, 1.0), (30.0, 25.0), (0.3, 7.0)]).unwrap();
    let step_cost = rng.choice([StepCost::Entered, StepCost::Mean]).unwrap();
    let rules = [(Corners::Never, 0), (Corners::One, 1), (Corners::Always, 2)];
    let rule = rules.get(rng.usize(..4));
    let breaks = rng.choice([0, 0, 1, 3]).unwrap();

    let is_impassable = |cell: usize| bands.iter().any(|band| band[cell].is_infinite());
    let mut edges = Vec::new();
    for (from, to) in (0..cell_count).flat_map(|from| (0..cell_count).map(move |to| (from, to))) {
        let (down, right) =
            ((from / columns).abs_diff(to / columns), (from % columns).abs_diff(to % columns));
        let sides = [from - from % columns + to % columns, to - to % columns + from % columns];
        if down.max(right) != 1 || is_impassable(from) || is_impassable(to) {
            continue;
        }
        let blocked_count =
            sides.iter().filter(|&&side| walls[side] || is_impassable(side)).count();
        if (down + right == 2 && rule.is_none_or(|rule| blocked_count > rule.1))
            || (walls[to] && breaks == 0)
        {
            continue;
        }
        let length = f64::sqrt((down as f64 * height).powi(2) + (right as f64 * width).powi(2));
        let [cost, risk, noise] = bands.each_ref().map(|band| match step_cost {
            StepCost::Entered => band[to] * length,
            StepCost::Mean => (band[from] + band[to]) / 2.0 * length,
        });
        let values = [cost, risk, noise, walls[to].into()];
        edges.push((from, to, values.map(|value| (value * UNITS_PER_ONE) as u128)));
    }
    let raster = Raster::new(columns, &bands[0]).unwrap().step_cost(step_cost);
    let raster = raster.layer(LAYERS[0], &bands[1]).unwrap().walls(&walls).unwrap();
    let raster = raster.layer(LAYERS[1], &bands[2]).unwrap().spacing(height, width).unwrap();
    let options =
        rule.iter().fold(Options::new().breaks(breaks), |options, rule| options.diagonal(rule.0));
    Case { raster, options, breaks, edges }
}

impl Case {
    fn get_goal(&self) -> Position {
        (self.raster.rows() - 1, self.raster.columns() - 1)
    }

    /// For each cell, the Pareto-optimal sums within the breaks, in order of cost.
    fn find_fronts(&self) -> Vec<Vec<[f64; 4]>> {
        let sets = find_pareto_sets(self.raster.rows() * self.raster.columns(), &self.edges, 0);
        let convert = |set: Vec<[u128; 4]>| {
            let points = set.into_iter().map(|sums| sums.map(to_f64));
            points.filter(|sums| sums[3] <= self.breaks as f64).collect()
        };
        sets.into_iter().map(convert).collect()
    }

    fn check_route(&self, route: &Route) {
        let cells =
            Vec::from_iter(route.path().iter().map(|cell| cell.0 * self.raster.columns() + cell.1));
        assert_eq!((cells[0], route.path().last()), (0, Some(&self.get_goal())));
        let find_edge =
            |pair: &[usize]| self.edges.iter().find(|edge| [edge.0, edge.1] == pair).unwrap();
        let sum = |lane: usize| to_f64(cells.windows(2).map(|pair| find_edge(pair).2[lane]).sum());
        assert_close(route.cost(), sum(0));
        assert_eq!([route.spent()[0].1, route.spent()[1].1], [sum(1), sum(2)]);
        assert_eq!(route.broken_steps().len() as f64, sum(3));
        assert!(sum(3) <= self.breaks as f64);
    }
}

#[test]
fn limited_routes_match_the_reference() {
    let rng = &mut Rng::with_seed(1);
    for has_noise in (0..400).map(|index| index % 4 == 0) {
        let case = generate_case(rng, if has_noise { 6 } else { 11 }, has_noise);
        let (front, mut router) = (case.find_fronts().pop().unwrap(), Router::new(&case.raster));
        let points = front.iter().step_by(front.len() / 4 + 1).chain([&[f64::INFINITY; 4]]);
        for limits in points
            .flat_map(|point| [[point[1], point[2]], [point[1].next_down().max(0.0), point[2]]])
        {
            let options = case.options.clone().max("risk", limits[0]).max("noise", limits[1]);
            let expected = front.iter().find(|sums| sums[1] <= limits[0] && sums[2] <= limits[1]);
            let route =
                router.route((0, 0), case.get_goal(), &options).unwrap().finished().unwrap();
            assert_eq!(route.is_some(), expected.is_some());
            let Some((route, expected)) = route.zip(expected) else { continue };
            case.check_route(&route);
            assert_close(route.cost(), expected[0]);
            assert!(route.spent().iter().zip(limits).all(|(spent, limit)| spent.1 <= limit));
            for (factor, has_route) in [(1.0 + 1e-12, true), (0.99, route.cost() == 0.0)] {
                let options = options.clone().max_cost(route.cost() * factor);
                let outcome = router.route((0, 0), case.get_goal(), &options).unwrap();
                assert_eq!(outcome.found().is_some(), has_route);
            }
        }
    }
}

#[test]
fn distances_match_the_reference() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..300 {
        let case = generate_case(rng, 9, false);
        let (fronts, mut router) = (case.find_fronts(), Router::new(&case.raster));
        let point = rng.choice(&fronts).unwrap().last().copied().unwrap_or([1.0; 4]);
        let max_cost = rng.choice([f64::INFINITY, point[0] * 1.0001]).unwrap();
        let max_risk = rng.choice([f64::INFINITY, f64::INFINITY, point[1]]).unwrap();
        let options = case.options.clone().max_cost(max_cost).max("risk", max_risk);
        let distances = router.distances(&[(0, 0)], &options).unwrap().found().unwrap();
        assert_eq!(distances.len(), fronts.len());
        for (distance, front) in distances.into_iter().zip(fronts) {
            let best = front.iter().find(|sums| sums[0] <= max_cost && sums[1] <= max_risk);
            assert_close(distance, best.map_or(f64::INFINITY, |sums| sums[0]));
        }
    }
}

#[test]
fn tradeoffs_match_the_reference() {
    let rng = &mut Rng::with_seed(3);
    for (layer, lane) in [("risk", 1), ("breaks", 3)].repeat(150) {
        let case = generate_case(rng, 8, false);
        let is_below = |left: f64, right: f64| left < right * (1.0 - 1e-14);
        let mut expected: Vec<[f64; 4]> = Vec::new();
        for point in case.find_fronts().pop().unwrap() {
            if expected.last().is_none_or(|last| is_below(point[lane], last[lane])) {
                expected.pop_if(|last| !is_below(last[0], point[0]));
                expected.push(point);
            }
        }
        let outcome =
            Router::new(&case.raster).tradeoff((0, 0), case.get_goal(), layer, &case.options);
        let front = outcome.unwrap().found().unwrap_or_default();
        assert_eq!(front.len(), expected.len());
        for (route, point) in front.iter().zip(expected) {
            case.check_route(route);
            assert_close(route.cost(), point[0]);
        }
    }
}

#[test]
fn a_stopped_route_is_feasible_and_its_bound_is_valid() {
    let (rng, mut partial_count) = (&mut Rng::with_seed(4), 0);
    for _ in 0..100 {
        let case = generate_case(rng, 10, false);
        let front = case.find_fronts().pop().unwrap();
        let Some(point) = front.get(front.len() / 2) else { continue };
        let best_cost = front.iter().find(|sums| sums[1] <= point[1]).unwrap()[0];
        let (options, mut router) =
            (case.options.clone().max("risk", point[1]), Router::new(&case.raster));
        for limits in (3..12).flat_map(|power| {
            [Limits::new().states(1 << power), Limits::new().memory(128 << power)]
        }) {
            router.set_limits(limits);
            if let Outcome::Stopped(stop) = router.route((0, 0), case.get_goal(), &options).unwrap()
            {
                assert!(stop.bound <= best_cost * (1.0 + 1e-13));
                if let Some(route) = stop.partial {
                    case.check_route(&route);
                    assert!(route.spent()[0].1 <= point[1] && stop.bound <= route.cost());
                    partial_count += 1;
                }
            }
        }
    }
    assert!(partial_count > 30, "{partial_count}");
}

#[test]
fn distances_beyond_the_last_bucket_are_exact() {
    let costs = [1.0, 1.0, 1.0, 1.0, 1e25, 3e25, 1.0, 1.0];
    let raster = Raster::new(costs.len(), &costs).unwrap();
    let distances = Router::new(&raster).distances(&[(0, 0), (0, 2)], &Options::new());
    let far = 1e25 + 3e25;
    assert_eq!(distances.unwrap().found().unwrap(), [0.0, 1.0, 0.0, 1.0, 1e25, far, far, far]);
}

#[test]
fn a_very_large_bucket_is_searched_completely() {
    let column_count = 20_000;
    let get_cost =
        |cell: usize| if cell < column_count { 0.0 } else { 1.0 + (cell % 7) as f64 / 1024.0 };
    let costs = Vec::from_iter((0..2 * column_count).map(get_cost));
    let raster = Raster::new(column_count, &costs).unwrap();
    let distances = Router::new(&raster).distances(&[(0, 0)], &Options::new());
    assert_eq!(distances.unwrap().found().unwrap(), costs);
}

#[test]
fn invalid_input_is_an_error() {
    let create = || Raster::new(2, &[1.0, 0.1, f64::INFINITY, 1e35]).unwrap();
    let raster = create().layer("risk", &[0.0, 5.0, 0.0, 0.0]).unwrap();
    let route = |start, options| Router::new(&raster).route(start, (0, 1), &options).unwrap_err();
    let huge = Raster::new(2, &[f64::MAX; 2]).unwrap();
    let errors: [(Error, &str); 11] = [
        (Raster::new(2, &[1.0; 3]).unwrap_err(), "has 3 values, for 4 cells"),
        (create().layer("risk", &[0.0, 0.0, -1.0, 0.0]).unwrap_err(), "has -1 at 1,0"),
        (create().layer("breaks", &[0.0; 4]).unwrap_err(), "already in use"),
        (create().walls(&[true]).unwrap_err(), "has 1 values"),
        (create().spacing(1.0, 0.0).unwrap_err(), "spacing is (1, 0)"),
        (route((2, 0), Options::new()), "off the grid"),
        (route((1, 0), Options::new()), "impassable cell"),
        (route((0, 0), Options::new().max("rusk", 1.0)), "no layer named"),
        (route((0, 0), Options::new().max("risk", f64::NAN)), "got NaN"),
        (route((0, 0), Options::new().max("risk", 1.0)), "differ too much"),
        (Router::new(&huge).distances(&[(0, 0)], &Options::new()).unwrap_err(), "does not fit"),
    ];
    for (error, expected) in errors {
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn max_cost_admits_the_cost_of_a_route() {
    let raster = Raster::new(11, &[0.1; 11]).unwrap().walls(&[false; 11]).unwrap();
    let (mut router, options) = (Router::new(&raster), Options::new().breaks(1));
    let cost = router.route((0, 0), (0, 10), &options).unwrap().found().unwrap().cost();
    let options = options.max_cost(cost);
    assert_eq!(router.distances(&[(0, 0)], &options).unwrap().found().unwrap()[10], 1.0);
    let front = router.tradeoff((0, 0), (0, 10), "breaks", &options).unwrap().found().unwrap();
    assert_eq!(front[0].cost(), cost);
}

#[test]
fn max_cost_is_exact_for_integers() {
    let raster = Raster::new(3, &[0.0, 4e15, 1.0]).unwrap().walls(&[false; 3]).unwrap();
    for breaks in [0, 1] {
        let options = Options::new().breaks(breaks).max_cost(4e15);
        let distances = Router::new(&raster).distances(&[(0, 0)], &options).unwrap();
        assert_eq!(distances.found().unwrap(), [0.0, 4e15, f64::INFINITY]);
    }
}

#[test]
fn tiny_layer_values_give_the_exact_result_or_an_error() {
    let risk = [0.0, 1e-40, 0.0, 1.0];
    let raster = Raster::new(4, &[1.0; 4]).unwrap().layer("risk", &risk).unwrap();
    let find_route =
        |limit| Router::new(&raster).route((0, 0), (0, 2), &Options::new().max("risk", limit));
    for limit in [1e-40, 1e-39, f64::INFINITY] {
        assert_eq!(find_route(limit).unwrap().found().unwrap().spent()[0].1, 1e-40);
    }
    assert_eq!(find_route(0.0), Ok(Outcome::Unreachable));
    let front = Router::new(&raster).tradeoff((0, 0), (0, 2), "risk", &Options::new());
    for error in [find_route(1e-41).unwrap_err(), front.unwrap_err()] {
        assert!(error.to_string().contains("\"risk\" is too small"), "{error}");
    }
}

#[test]
fn tiny_costs_give_the_exact_result_or_an_error() {
    let costs = [1e-40, 9e-40, 1e-40, 1.0, 1e-40, 1e-40, 1e-40, 1.0];
    let raster = Raster::new(4, &costs).unwrap().layer("risk", &[0.0; 8]).unwrap();
    let (mut router, options) = (Router::new(&raster), Options::new().max("risk", 1.0));
    assert_close(router.route((0, 0), (0, 2), &options).unwrap().found().unwrap().cost(), 4e-40);
    for error in [
        router.tradeoff((0, 0), (0, 2), "risk", &options).unwrap_err(),
        router.distances(&[(0, 0)], &options).unwrap_err(),
    ] {
        assert!(error.to_string().contains("\"costs\" is too small"), "{error}");
    }
}

#[test]
fn a_front_keeps_large_integer_sums_that_differ_by_one() {
    let risk = [0.0, 2e15 + 1.0, 0.0, 0.0, 2e15, 0.0];
    let raster = Raster::new(3, &[1.0; 6]).unwrap().layer("risk", &risk).unwrap();
    let front = Router::new(&raster).tradeoff((0, 0), (0, 2), "risk", &Options::new());
    let front = front.unwrap().found().unwrap();
    let points = Vec::from_iter(front.iter().map(|route| (route.cost(), route.spent()[0].1)));
    assert_eq!(points, [(2.0, 2e15 + 1.0), (4.0, 2e15)]);
}
