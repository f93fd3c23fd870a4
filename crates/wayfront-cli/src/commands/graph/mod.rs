//! `wayfront graph`.

mod constraints;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use wayfront::graph::{Diagnosis, Graph, Query, Router, Value};
use wayfront::message::Message;
use wayfront::{Limits, Outcome, message};

use wayfront_formats::{GraphOptions, GraphQueries, GraphQuery, Network, read_graph, read_queries};
use wayfront_report::graph::{Answer, Batch, DistanceTable, ResolvedQuery};
use wayfront_report::{Stop, describe_stop_reason};

use self::constraints::{SideConstraints, parse_amount};
use crate::distances::is_csv;
use crate::failure::{Exit, Failure};
use crate::limits::LimitOptions;
use crate::picture::Target;
use crate::usage::ValueError;
use crate::{files, input, output, parallel, progress};

pub const HELP: &str = "Graphs:
  CSV or TSV with a header: from, to, then columns of numbers
  Edge lists with no header (NetworkX, SNAP): the columns are weight, weight2, ...
  GraphML (OSMnx, NetworkX), Matrix Market and TNTP
  DIMACS .gr files, one for each column, which takes the file's name
  OR-Library rcsp files, which carry their own endpoints and limits
  Any of them may be gzipped. The column `hops` always exists.
  `reverse_cost` beside `cost` gives the opposite direction, as in pgRouting.
  `inf` closes an edge to a query that uses its column.
  Only the column of a --tank may hold negative values.";

#[derive(clap::Args)]
pub struct Options {
    /// The graph, or a DIMACS file for each column; standard input if it is `-`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The start
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    to: Option<String>,
    /// The column whose sum is the cost [default: weight or cost, or else the first that is not an ID]
    #[arg(long, value_name = "COLUMN", alias = "minimise")]
    minimize: Option<String>,
    /// Allow at most N of a column along the route; may be repeated
    #[arg(long, value_name = "COLUMN=N", value_parser = parse_amount)]
    max: Vec<(String, Value)>,
    /// Show the Pareto front of the cost and this column
    #[arg(long, value_name = "COLUMN")]
    tradeoff: Option<String>,
    /// Show the N cheapest routes that repeat no node
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, conflicts_with_all = ["tradeoff", "tank", "start", "nodes", "turns"])]
    best: Option<NonZeroUsize>,
    /// Write the cost to every node that --from reaches, as .csv; it needs no --to
    #[arg(long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(parse_csv_path))]
    distances: Option<PathBuf>,
    /// Let every edge be traversed in both directions
    #[arg(long)]
    undirected: bool,
    /// Answer each row of a table of from, to and any limits, on all cores
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "picture", "distances"])]
    queries: Option<PathBuf>,
    /// Print one JSON object, with the route
    #[arg(long)]
    pub json: bool,
    /// Plot the front of --tradeoff in a .png or .svg file
    #[arg(long, value_name = "OUT", value_parser = Target::parser(), requires = "tradeoff")]
    picture: Option<Target>,
    #[command(flatten)]
    side: SideConstraints,
    #[command(flatten)]
    limits: LimitOptions,
}

fn parse_count(text: &str) -> Result<NonZeroUsize, ValueError> {
    text.parse().map_err(|_| ValueError(message!("usage-expected-positive-integer")))
}

fn parse_csv_path(path: PathBuf) -> Result<PathBuf, ValueError> {
    if is_csv(&path) { Ok(path) } else { Err(ValueError(message!("usage-expected-csv"))) }
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let inputs = options.files.iter().chain(&options.queries).map(PathBuf::as_path);
    let outputs = options.picture.iter().map(Target::path).chain(options.distances.as_deref());
    files::register_paths(outputs, inputs.chain(options.side.files()))?;
    let memory = options.limits.memory();
    let network = &load_network(options, memory)?;
    let remaining_memory = memory.saturating_sub(estimate_graph_bytes(&network.graph));
    let resolved = resolve_query(options, network)?;
    let base_query =
        &options.side.add(Query::new(0, 0).minimize(resolved.cost), network, remaining_memory)?;
    if let Some(file) = &options.queries {
        return run_batch(file, &resolved, base_query, options, remaining_memory);
    }
    let (default_from, default_to) = network.ends().unzip();
    let from = resolve_endpoint(network, options.from.as_deref(), default_from, "--from")?;
    let from_start = &resolved.with_endpoints((from, from), &[]);
    if options.distances.is_some() {
        network.check_ends(from, None)?;
    }
    let distances = |path| {
        save_distances(path, from_start, base_query, options.limits.with_memory(remaining_memory))
    };
    let needs_route = options.to.is_some() || options.tradeoff.is_some() || options.best.is_some();
    if let Some(path) = options.distances.as_deref().filter(|_| !needs_route) {
        let table = distances(path)?;
        output::present(&output::attach_notes(&table), options.json)?;
        return Ok(table.status().into());
    }
    let to = resolve_endpoint(network, options.to.as_deref(), default_to, "--to")?;
    network.check_ends(from, Some(to))?;
    let resolved = resolved.with_endpoints((from, to), &[]);

    let answer =
        progress::run_with_spinner(options.limits.with_memory(remaining_memory), |limits| {
            run_query(
                resolved,
                base_query,
                &mut Router::with_limits(&network.graph, limits.clone()),
            )
        })?;

    if let Some(Err(cause)) = &answer.diagnosis {
        output::print_note(message!("command-diagnosis-failed", cause));
    }
    // The answer is printed even if a file cannot be saved.
    let picture =
        options.picture.as_ref().and_then(|target| target.save(&answer.draw_picture()?).err());
    let table = options.distances.as_deref().and_then(|path| distances(path).err());
    output::present(&output::attach_notes(&answer), options.json)?;
    let exit = Exit::from(answer.status());
    let failures = [picture, table, answer.stop.map(Failure::from)].into_iter().flatten();
    Ok(failures.map(output::report_failure).fold(exit, Exit::max))
}

fn save_distances<'a>(
    path: &Path,
    resolved: &'a ResolvedQuery<'a>,
    base_query: &Query,
    limits: Limits,
) -> Result<DistanceTable<'a>, Failure> {
    let outcome = progress::run_with_spinner(limits, |limits| {
        Router::with_limits(&resolved.network.graph, limits.clone())
            .distances(&build_query(resolved, base_query))
    })?;
    let distances = outcome.finished().map_err(|reason| Stop::new(reason, 0))?;
    let table = DistanceTable { query: resolved, distances };
    files::save(path, |out| table.write_csv(out))?;
    table.describe_escaping().iter().cloned().for_each(output::print_note);
    Ok(table)
}

/// Answers each row of the table in `file`.
fn run_batch(
    file: &Path,
    resolved: &ResolvedQuery,
    base_query: &Query,
    options: &Options,
    memory: u64,
) -> Result<Exit, Failure> {
    let GraphQueries { rows, notes, .. } =
        read_queries(&input::read_text(file, memory)?, resolved.network)?;
    output::print_reader_notes(&notes);
    rows.iter().try_for_each(|row| resolved.network.check_ends(row.from, Some(row.to)))?;
    let limits = options.limits.with_memory(memory / parallel::count_threads(rows.len()) as u64);
    let mut batch = Batch::new(options.json);
    parallel::run_jobs(
        &rows,
        "command-unit-queries",
        |handle| {
            let limits = limits.clone().handle(handle);
            let mut router = Router::with_limits(&resolved.network.graph, limits);
            move |row: &GraphQuery| {
                run_query(
                    resolved.with_endpoints((row.from, row.to), &row.max),
                    base_query,
                    &mut router,
                )
            }
        },
        |row, answer, bar| {
            let answer =
                answer.map_err(|error| input::make_query_failure(file, row.line, &error))?;
            bar.suspend(|| output::print_part(|out| batch.write(out, &answer)))
        },
    )?;
    output::print(|out| batch.finish(out, &output::attach_notes(&batch)))?;
    Ok(batch.stop.map_or(batch.status.into(), output::report_failure))
}

/// The files' bytes are freed on return.
fn load_network(options: &Options, memory: u64) -> Result<Network, Failure> {
    let (mut files, mut remaining_memory) = (Vec::new(), memory);
    for path in &options.files {
        let bytes = input::read_bytes(path, remaining_memory)?;
        remaining_memory -= bytes.len() as u64;
        files.push((input::get_name(path), bytes));
    }
    let files: Vec<_> = files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
    let graph_options = GraphOptions::default().within(memory);
    let graph_options = if options.undirected { graph_options.undirected() } else { graph_options };
    let graph_options =
        if options.minimize.is_some() { graph_options.named_cost() } else { graph_options };
    let network = read_graph(&files, &graph_options)?;
    output::print_reader_notes(&network.notes);
    Ok(network)
}

/// What a graph and its cached subgraphs take if its values fit in 32 bits. `hops` takes nothing.
fn estimate_graph_bytes(graph: &Graph) -> u64 {
    let [nodes, edges, columns] =
        [graph.nodes(), graph.edges(), graph.columns().len() - 1].map(|count| count as u64);
    (8 * nodes + edges * (16 + 8 * columns)) * (1 + graph.max_subgraph_count() as u64)
}

/// The node that `option` names, or else `default`, which the graph file gives.
fn resolve_endpoint(
    network: &Network,
    name: Option<&str>,
    default: Option<usize>,
    option: &str,
) -> Result<usize, Failure> {
    match name {
        Some(name) => Ok(network.node(name)?),
        None => default.ok_or_else(|| message!("command-missing-endpoint", option).into()),
    }
}

/// Checks the columns' names. The endpoints are left for [`ResolvedQuery::with_endpoints`] to set.
fn resolve_query<'a>(
    options: &Options,
    network: &'a Network,
) -> Result<ResolvedQuery<'a>, Failure> {
    let column = |name: &Option<String>| name.as_ref().map(|name| network.column(name)).transpose();
    let cost = column(&options.minimize)?.or(network.graph.columns().next()).unwrap_or("hops");
    let traded = column(&options.tradeoff)?;
    if traded == Some(cost) {
        return Err(message!("command-tradeoff-is-cost", column = cost).into());
    }
    let mut max = Vec::new();
    for (name, limit) in &options.max {
        max.push((network.column(name)?.to_owned(), *limit));
    }
    let base = ResolvedQuery {
        network,
        ends: (0, 0),
        cost,
        traded,
        best: options.best.map(NonZeroUsize::get),
        max: network.limits().to_vec(),
        has_side_constraints: options.side.are_given(),
    };
    Ok(base.with_endpoints((0, 0), &max))
}

/// `base_query` has what all of a run's queries have in common.
fn build_query(resolved: &ResolvedQuery<'_>, base_query: &Query) -> Query {
    let (from, to) = resolved.ends;
    let query = base_query.clone().between(from, resolved.network.goal(from, to));
    resolved.max.iter().fold(query, |query, (name, limit)| query.max(name, *limit))
}

fn run_query<'a>(
    resolved: ResolvedQuery<'a>,
    base_query: &Query,
    router: &mut Router<'_>,
) -> wayfront::Result<Answer<'a>> {
    let query = build_query(&resolved, base_query);
    let outcome = match (resolved.traded, resolved.best) {
        (Some(column), _) => router.tradeoff(&query, column)?,
        (_, Some(count)) => router.best(&query, count)?,
        _ => router.route(&query)?.map(|route| vec![route]),
    };
    let mut answer = Answer { query: resolved, routes: Vec::new(), diagnosis: None, stop: None };
    match outcome {
        Outcome::Found(routes) => answer.routes = routes,
        Outcome::Unreachable => answer.diagnosis = Some(diagnose(router, &query)),
        Outcome::Stopped(stop) => {
            let bound = stop.bound.to_string().parse().unwrap_or(0.into());
            answer.stop = Some(Stop { reason: stop.reason, bound, advice: Vec::new() });
            // Part of a front or of a list is shown, but a route that may be suboptimal is not.
            let is_list = answer.query.traded.is_some() || answer.query.best.is_some();
            answer.routes = stop.partial.filter(|_| is_list).unwrap_or_default();
        }
    }
    Ok(answer)
}

/// It is proven that there is no route, so a failed diagnosis does not fail the command.
fn diagnose(router: &mut Router<'_>, query: &Query) -> Result<Diagnosis, Message> {
    let outcome = router.diagnose(query).map_err(|error| error.to_message())?;
    let diagnosis = outcome.finished().map_err(describe_stop_reason)?;
    Ok(diagnosis.expect("a diagnosis is found or stopped"))
}
