//! The soundness check on common dominance rules.

use std::cmp::Reverse;

use wayfront::search::{Model, Search, Step, steps, weighted};

/// The state is row, column and breaks.
fn make_wall_search(
    map: &'static [&str],
    breaks: u8,
) -> Search<impl Model<State = (usize, usize, u8), Cost = Step>> {
    let moves = move |&(r, c, used): &(usize, usize, u8)| {
        let neighbors = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
        let entered = neighbors
            .into_iter()
            .filter_map(move |(r, c)| Some((r, c, used + map.get(r)?.as_bytes().get(c)? - b'0')));
        entered.filter(move |state| state.2 <= breaks)
    };
    steps([(0, 0, 0)], moves, move |&(r, c, _)| (r + 1, c + 1) == (map.len(), map[0].len()))
}

#[test]
fn one_visited_flag_is_unsound_and_a_break_resource_is_sound() {
    let search = || make_wall_search(&["0011", "1010"], 1).place(|&(r, c, _)| (r, c));
    assert_eq!(
        search().check().unwrap().to_string(),
        "The arrival (1, 1, 0) at cost 2 is discarded in favour of (1, 1, 1) at cost 2.\n\
         Yet only it leads to this route of cost 4: \
         (0, 0, 0) -> (0, 1, 0) -> (1, 1, 0) -> (1, 2, 1) -> (1, 3, 1).\n\
         The one that is kept came by (0, 0, 0) -> (1, 0, 1) -> (1, 1, 1), and leads to no goal.\n\
         So the search finds no route, though the best costs 4."
    );
    assert!(search().resources(|state| state.2).check().unwrap().is_sound());
}

#[test]
fn an_unsound_rule_is_detected_when_the_cost_is_correct() {
    let search = || make_wall_search(&["01", "00", "11", "10"], 1).place(|&(r, c, _)| (r, c));
    assert_eq!(search().cost().unwrap().found(), Some(4));
    assert!(search().check().unwrap().to_string().ends_with("elsewhere it may be wrong."));
}

#[test]
fn speed_as_a_resource_is_unsound() {
    let jumps = |&(stone, speed): &(i32, i32)| {
        let landings = (speed - 1..=speed + 1).map(move |jump| (stone + jump, jump));
        landings.filter(|&(stone, jump)| jump > 0 && stone <= 12 && stone != 11)
    };
    let search = |last| steps([(1, 0)], jumps, move |state| state.0 == last);
    let unsound = (2..=12).filter(|&last| {
        assert!(search(last).check().unwrap().is_sound());
        !search(last).place(|s| s.0).resources(|s| Reverse(s.1)).check().unwrap().is_sound()
    });
    assert!(unsound.count() > 0);
}

#[test]
fn a_bound_with_dominance_is_exact() {
    let search = || {
        let make_wall_search =
            make_wall_search(&["01000000", "00010101", "00000110"], 1).place(|&(r, c, _)| (r, c));
        make_wall_search.resources(|state| state.2).lower_bound(|&(r, c, _)| 9 - r - c)
    };
    assert_eq!(search().cost().unwrap().found(), Some(11));
    assert!(search().check().unwrap().is_sound());
}

#[test]
fn an_overestimate_is_detected() {
    let search = steps([0], |&x| [x + 1, x + 2].into_iter().filter(|&x| x <= 6), |&x| x == 6);
    assert_eq!(
        search.lower_bound(|&x| 6 - x).check().unwrap().to_string(),
        "The lower bound at 4 is 2, yet a goal can be reached from there at cost 1: 4 -> 6."
    );
}

#[test]
fn a_zero_cost_move_within_a_node_is_detected() {
    // Taking the key costs 0 and stays at node 0.
    let moves =
        |&(node, key): &(u8, bool)| if key { [((1, true), 1)] } else { [((node, true), 0)] };
    let verdict = weighted([(0, false)], moves, |s| s.0 == 1).place(|s| s.0).check().unwrap();
    assert!(verdict.to_string().contains("only by way of a discarded arrival"), "{verdict}");
}
