//! Each format has a strict validator and a bug whose smallest failing input is known.

use fastrand::Rng;

use super::{Outcome, reduce_input, split_cases};

/// Reads whole lines, as strictly as a contest's validator.
struct Lines<'a>(std::str::Lines<'a>);

impl Lines<'_> {
    fn read_row(&mut self, len: usize, max_value: usize) -> Option<Vec<usize>> {
        let numbers = self.0.next()?.split(' ').map(|token| token.parse().ok());
        let row = numbers.collect::<Option<Vec<usize>>>()?;
        (row.len() == len && row.iter().all(|value| (1..=max_value).contains(value))).then_some(row)
    }

    fn read_rows(&mut self, count: usize, len: usize, max_value: usize) -> Option<Vec<Vec<usize>>> {
        (0..count).map(|_| self.read_row(len, max_value)).collect()
    }

    fn read_sizes<const N: usize>(&mut self) -> Option<[usize; N]> {
        self.read_row(N, 100_000)?.try_into().ok()
    }

    fn read_grid(&mut self, height: usize, width: usize) -> Option<String> {
        (0..height).map(|_| self.0.next().filter(|row| row.len() == width)).collect()
    }
}

/// Shrinks by `fails`, which gives `None` for an illegal input.
fn shrink_input(input: &str, fails: impl Fn(&mut Lines) -> Option<bool>) -> String {
    let outcome = |text: &str| {
        let mut lines = Lines(text.lines());
        match fails(&mut lines).filter(|_| lines.0.next().is_none()) {
            Some(true) => Outcome::Fails,
            Some(false) => Outcome::Passes,
            None => Outcome::Illegal,
        }
    };
    assert_eq!(outcome(input), Outcome::Fails, "{input}");
    let (mut run_count, mut last_failure_run, mut last_long_run) = (0, 0, 0);
    let (smallest, is_done) = reduce_input(input, &mut |text| {
        run_count += 1;
        last_failure_run =
            if outcome(text) == Outcome::Fails { run_count } else { last_failure_run };
        if outcome(text) == Outcome::Fails && text.lines().count() >= 10 {
            last_long_run = run_count;
        }
        Some(outcome(text))
    });
    // Ten seconds allow about 200 runs of Python programs.
    assert!(
        is_done && last_long_run < 100 && last_failure_run < 600,
        "{last_long_run}, {last_failure_run} of {run_count} for\n{smallest}"
    );
    assert_eq!(outcome(&smallest), Outcome::Fails);
    smallest
}

fn generate_rows(rng: &mut Rng, count: usize, len: usize, max_value: usize) -> String {
    let mut row =
        || Vec::from_iter((0..len).map(|_| rng.usize(1..=max_value).to_string())).join(" ");
    (0..count).map(|_| row() + "\n").collect()
}

fn generate_grid(rng: &mut Rng, height: usize, width: usize) -> String {
    let mut row = || String::from_iter((0..width).map(|_| if rng.bool() { '.' } else { '#' }));
    (0..height).map(|_| row() + "\n").collect()
}

/// The edges of a random tree, in any order and with any numbers.
fn generate_tree(rng: &mut Rng, nodes: usize) -> Vec<[usize; 2]> {
    let mut labels = Vec::from_iter(1..=nodes);
    rng.shuffle(&mut labels);
    let mut edges =
        Vec::from_iter((1..nodes).map(|node| [labels[node], labels[rng.usize(..node)]]));
    rng.shuffle(&mut edges);
    edges
}

/// The maximum degree, if the graph is simple and connected.
fn compute_max_degree(nodes: usize, edges: &[Vec<usize>]) -> Option<usize> {
    let mut next = vec![Vec::new(); nodes + 1];
    for edge in edges {
        let (one, other) = (edge[0], edge[1]);
        if one == other || one.max(other) > nodes || next[one].contains(&other) {
            return None;
        }
        next[one].push(other);
        next[other].push(one);
    }
    let (mut is_seen, mut stack) = (vec![false; nodes + 1], vec![1]);
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_seen[node], true) {
            stack.extend(&next[node]);
        }
    }
    next.iter().map(Vec::len).max().filter(|_| !is_seen[1..].contains(&false))
}

fn list_rngs() -> impl Iterator<Item = Rng> {
    (0..4).map(Rng::with_seed)
}

#[test]
fn parallel_arrays_shrink_together() {
    for mut rng in list_rngs() {
        let input = format!("300 77\n{}", generate_rows(&mut rng, 2, 300, 1000));
        let smallest = shrink_input(&input, |lines| {
            let [len, _] = lines.read_sizes()?;
            let rows = lines.read_rows(2, len, 1000)?;
            Some((0..len).any(|item| rows[0][item] > 900 && rows[1][item] > 500))
        });
        assert_eq!(smallest, "1 1\n901\n501\n");
    }
}

#[test]
fn a_grid_of_characters_loses_rows_and_columns_even_if_it_is_square() {
    for (mut rng, width) in list_rngs().zip([40, 40, 25, 60]) {
        let input = format!("40 {width}\n{}", generate_grid(&mut rng, 40, width));
        let smallest = shrink_input(&input, |lines| {
            let [height, width] = lines.read_sizes()?;
            let cells = lines.read_grid(height, width)?;
            Some(cells.as_bytes().chunks(width).any(|row| row.windows(3).any(|run| run == b".#.")))
        });
        assert_eq!(smallest, "1 3\n.#.\n");
    }
}

#[test]
fn a_matrix_with_one_size_stays_square() {
    for mut rng in list_rngs() {
        let smallest =
            shrink_input(&format!("30\n{}", generate_rows(&mut rng, 30, 30, 99)), |lines| {
                let [side] = lines.read_sizes()?;
                let rows = lines.read_rows(side, side, 99)?;
                Some(
                    (0..side)
                        .any(|row| (0..row).any(|column| rows[row][column] > rows[column][row])),
                )
            });
        assert_eq!(smallest, "2\n1 1\n2 1\n");
    }
}

#[test]
fn a_grid_of_three_dimensions_shrinks_in_each() {
    for (mut rng, [width, height, depth]) in
        list_rngs().zip([[9, 7, 5], [6; 3], [4, 12, 4], [8, 8, 3]])
    {
        let input = format!(
            "{width} {height} {depth}\n{}",
            generate_rows(&mut rng, height * depth, width, 3)
        );
        let smallest = shrink_input(&input, |lines| {
            let [width, height, depth] = lines.read_sizes()?;
            let cells = lines.read_rows(height * depth, width, 3)?.concat();
            Some(cells.iter().zip(&cells[width * height..]).any(|pair| pair == (&3, &2)))
        });
        assert_eq!(smallest, "1 1 2\n3\n2\n");
    }
}

#[test]
fn layers_with_blank_lines_shrink_among_cases_that_end_with_zeros() {
    for mut rng in list_rngs() {
        let mut case = |depth, height, width| {
            let layers = String::from_iter(
                (0..depth).map(|_| generate_grid(&mut rng, height, width) + "\n"),
            );
            format!("{depth} {height} {width}\n{layers}")
        };
        let input =
            [case(1, 4, 6), case(9, 7, 8), case(1, 3, 3), case(1, 9, 7), "0 0 0\n".into()].concat();
        let smallest = shrink_input(&input, |lines| {
            let mut fails = false;
            while lines.0.clone().next()? != "0 0 0" {
                let [depth, height, width] = lines.read_sizes()?;
                let mut layer =
                    || lines.read_grid(height, width).filter(|_| lines.0.next() == Some(""));
                let layers = (0..depth).map(|_| layer()).collect::<Option<Vec<_>>>()?;
                fails |= layers.iter().filter(|layer| layer.contains('.')).count() > 1;
            }
            lines.0.next().map(|_| fails)
        });
        assert!(smallest.starts_with("2 1 ") && smallest.lines().count() == 6, "{smallest}");
    }
}

#[test]
fn a_tree_stays_a_tree_and_keeps_a_weight_for_each_node() {
    for mut rng in list_rngs() {
        let edges =
            generate_tree(&mut rng, 200).into_iter().map(|[one, other]| format!("{one} {other}\n"));
        let edges = String::from_iter(edges);
        let smallest = shrink_input(
            &format!("200\n{}{edges}", generate_rows(&mut rng, 1, 200, 1000)),
            |lines| {
                let [nodes] = lines.read_sizes()?;
                lines.read_row(nodes, 1000)?;
                Some(compute_max_degree(nodes, &lines.read_rows(nodes - 1, 2, nodes)?)? > 2)
            },
        );
        assert!(smallest.starts_with("4\n1 1 1 1\n"), "{smallest}");
    }
}

#[test]
fn a_graph_stays_simple_and_connected_and_keeps_its_query() {
    for mut rng in list_rngs() {
        let mut edges = generate_tree(&mut rng, 80);
        edges.extend(generate_tree(&mut rng, 80));
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.sort_unstable();
        edges.dedup();
        let lines = edges.iter().map(|[one, other]| format!("{one} {other} {}\n", rng.u32(1..999)));
        let input = format!("80 {}\n{}17 60\n", edges.len(), String::from_iter(lines));
        let smallest = shrink_input(&input, |lines| {
            let [nodes, count] = lines.read_sizes()?;
            let edges = lines.read_rows(count, 3, 1000)?;
            lines.read_row(2, nodes)?;
            Some(compute_max_degree(nodes, &edges)? > 2)
        });
        assert!(smallest.starts_with("4 3\n") && smallest.ends_with(" 1\n1 1\n"), "{smallest}");
    }
}

#[test]
fn ranges_are_renumbered_with_their_array() {
    for mut rng in list_rngs() {
        let input = format!(
            "100 50\n{}{}",
            generate_rows(&mut rng, 1, 100, 9),
            generate_rows(&mut rng, 50, 2, 100)
        );
        let smallest = shrink_input(&input, |lines| {
            let [len, count] = lines.read_sizes()?;
            let (values, queries) = (lines.read_row(len, 9)?, lines.read_rows(count, 2, len)?);
            Some(queries.iter().any(|ends| values[ends[0] - 1] > values[ends[1] - 1]))
        });
        assert!(["2 1\n2 1\n1 2\n", "2 1\n1 2\n2 1\n"].contains(&&*smallest), "{smallest}");
    }
}

#[test]
fn commands_of_several_widths_shrink_with_their_array() {
    for mut rng in list_rngs() {
        let mut input = format!("300\n{}500\n", generate_rows(&mut rng, 1, 300, 1000));
        for _ in 0..500 {
            let kind = rng.usize(1..=3);
            input += &format!("{kind} {}", generate_rows(&mut rng, 1, kind, 300));
        }
        let smallest = shrink_input(&input, |lines| {
            let [len] = lines.read_sizes()?;
            let [count] = lines.read_row(len, 1000).and_then(|_| lines.read_sizes())?;
            let mut command = || {
                let kind: usize = lines.0.clone().next()?.split(' ').next()?.parse().ok()?;
                let row = lines.read_row(kind + 1, len.max(3)).filter(|_| kind <= 3)?;
                row[1..].iter().all(|&index| index <= len).then_some(kind)
            };
            let kinds = (0..count).map(|_| command()).collect::<Option<Vec<_>>>()?;
            Some(kinds.iter().skip_while(|&&kind| kind != 3).any(|&kind| kind == 2))
        });
        assert_eq!(smallest, "1\n1\n2\n3 1 1 1\n2 1 1\n");
    }
}

#[test]
fn a_permutation_stays_valid() {
    for mut rng in list_rngs() {
        let mut items = Vec::from_iter((1..=90).map(|item| item.to_string()));
        rng.shuffle(&mut items);
        let smallest = shrink_input(&format!("90\n{}\n", items.join(" ")), |lines| {
            let [len] = lines.read_sizes()?;
            let items =
                lines.read_row(len, len).filter(|row| (1..=len).all(|item| row.contains(&item)))?;
            Some(items.windows(3).any(|run| run[0] > run[1] && run[1] > run[2]))
        });
        assert_eq!(smallest, "3\n3 2 1\n");
    }
}

/// Cases of an array and then queries. With three lists in a case, no split fits.
#[test]
fn one_of_many_cases_is_kept() {
    for (mut rng, lists) in list_rngs().zip([1, 2, 2, 3]) {
        let mut input = "30\n".to_owned();
        for _ in 0..30 * lists {
            let len = rng.usize(2..9);
            input += &format!("{len}\n{}", generate_rows(&mut rng, len, 2, 50));
        }
        let smallest = shrink_input(&input, |lines| {
            let [count] = lines.read_sizes()?;
            let mut list = || lines.read_sizes().and_then(|[len]| lines.read_rows(len, 2, 50));
            let all = (0..count * lists).map(|_| list()).collect::<Option<Vec<_>>>()?;
            Some(all.iter().flatten().any(|row| row[0] > 45 && row[1] > 40))
        });
        assert_eq!(
            (smallest.lines().count(), smallest.contains("1\n46 41\n")),
            (1 + 2 * lists, true)
        );
    }
}

#[test]
fn split_cases_isolates_each_case() {
    let splits = split_cases("2\n2\na\nb\n1\nc\n", 5);
    assert!(splits.contains(&vec!["1\n2\na\nb\n".into(), "1\n1\nc\n".into()]), "{splits:?}");
}

#[test]
fn any_text_is_shrunk_to_the_end_and_never_grows() {
    let list_chunks =
        ["0", "1", "2", "3", "4", "-1", "9223372036854775807", "-9223372036854775808"];
    let list_chunks =
        [&list_chunks[..], &["4294967295", "ab", "벽", "007", "\r", "\t"], &[" ", "\n"].repeat(6)];
    let (list_chunks, mut rng) = (list_chunks.concat(), Rng::with_seed(1));
    for _ in 0..40 {
        let text = String::from_iter(
            (0..rng.usize(..40)).map(|_| list_chunks[rng.usize(..list_chunks.len())]),
        );
        let mut last = text.clone();
        let (smallest, is_done) = reduce_input(&text, &mut |candidate| {
            assert!(candidate.len() <= last.len());
            let fails = rng.u8(..30) == 0;
            last = if fails { candidate.to_owned() } else { last.clone() };
            Some(if fails { Outcome::Fails } else { Outcome::Passes })
        });
        assert_eq!((smallest, is_done), (last, true));
    }
}
