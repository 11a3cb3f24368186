//! Each container against a plain map, at sizes that split it, and with clones that must not see later writes.

use std::collections::BTreeMap;

use proptest::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::{Graph, NameTable, Row};
use crate::base::Kind;

#[test]
fn a_table_finds_each_name_while_it_grows_and_shrinks_and_a_clone_stays_as_it_was() {
    let (mut table, names) =
        (NameTable::<u64>::new(Kind::Entity), Vec::from_iter((0..20_000).map(|at| format_smolstr!("n{at}"))));
    let held =
        |table: &NameTable<u64>| Vec::from_iter(names.iter().map(|name| Some(table.by_name(name.as_str())?.value)));
    for (at, name) in (0..).zip(&names) {
        assert_eq!(table.insert(name.clone(), at.into()), Ok(at));
    }
    let full = table.clone();
    assert_eq!(full.sum(|item| item.value), (0..20_000).sum::<u64>());
    (0..20_000).filter(|at| at % 100 != 7).for_each(|at| _ = table.remove(at).unwrap());
    assert_eq!(held(&table), Vec::from_iter((0..20_000).map(|at| (at % 100 == 7).then_some(at))));
    assert_eq!(held(&full), Vec::from_iter((0..20_000).map(Some)));
    assert_eq!(table.sum(|item| item.value), (7..20_000).step_by(100).sum::<u64>());

    let mut holed = full.clone();
    [19_000, 300].into_iter().for_each(|at| _ = holed.remove(at));
    assert_eq!(holed.unshared_with(&full).filter(|[own, _]| own.is_none()).count(), 2);
    assert!(holed.unshared_with(&full).count() < 100);
    assert_eq!(["a", "b", "c"].map(|name| holed.insert(name.into(), 0).unwrap()), [300, 19_000, 20_000]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_row_is_a_sorted_map(writes in prop::collection::vec((0..600_u32, prop::option::weighted(0.8, 0..9_u64)), 0..900)) {
        let (mut row, mut map, mut earlier) = (Row::default(), BTreeMap::new(), Vec::new());
        let emptying = (0..600).map(|column| (column * 7 % 600, None));
        for (turn, (column, bits)) in writes.into_iter().chain(emptying).enumerate() {
            prop_assert_eq!(row.get(column), map.get(&column).copied());
            match (row.get_unshared(column), bits) {
                (Some(cell), Some(bits)) => cell.bits = bits,
                _ => prop_assert_eq!(row.replace(column, bits), map.get(&column).copied()),
            }
            match bits {
                Some(bits) => map.insert(column, bits),
                None => map.remove(&column),
            };
            earlier.extend((turn % 50 == 0).then(|| (row.clone(), map.clone())));
        }
        prop_assert!(row.is_empty());
        for (row, map) in earlier {
            prop_assert_eq!(Vec::from_iter(row.cells().map(|cell| (cell.column, cell.bits))), Vec::from_iter(map));
        }
    }

    #[test]
    fn a_graph_finds_just_the_cycles_that_there_are(links in prop::collection::vec((0..12_usize, 0..12_usize), 40)) {
        let name = |node: usize| SmolStr::from(node.to_string());
        let (mut graph, mut reaches) = (Graph::new(Kind::Entity), Vec::from_iter((0..12).map(|node| 1_u16 << node)));
        for (from, to) in links {
            let cycle = graph.cycle(&name(from), &name(to));
            prop_assert_eq!(cycle.is_some(), reaches[to] >> from & 1 == 1);
            if let Some(path) = cycle {
                prop_assert_eq!((&path[0], &path[path.len() - 1]), (&name(to), &name(from)));
                prop_assert!(path.windows(2).all(|step| graph.targets(&step[0]).any(|next| *next == step[1])));
                continue;
            }
            graph.link(&name(from), &name(to)).unwrap();
            let onward = reaches[to];
            reaches.iter_mut().filter(|reached| **reached >> from & 1 == 1).for_each(|reached| *reached |= onward);
        }
    }
}
