//! Holds the core to its shape: each folder of src/ uses only those below it, and few functions carry tuning hints.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell;

/// From the bottom.
const LAYERS: [&str; 10] =
    ["base", "storage", "stores", "state", "format", "replication", "events", "world", "inspect", "ffi"];
const MOST_HINTS: usize = 80;

pub fn check() -> Result<()> {
    let (source, mut faults, mut hints) = (shell::root().join("src"), Vec::new(), 0);
    for file in &shell::files_with(&source, &["rs"])? {
        let (text, file) = (fs::read_to_string(source.join(file))?, file.strip_prefix(&source).unwrap_or(file));
        hints += text.matches("#[inline").count() + text.matches("#[cold").count();
        let parts: Vec<_> = file.iter().flat_map(|part| part.to_str()).collect();
        if parts != ["lib.rs"] {
            let layer = LAYERS.iter().position(|&layer| layer == parts[0]);
            let layer = layer.with_context(|| format!("src/{} is in no layer", file.display()))?;
            let depth = parts.len() - usize::from(parts.ends_with(&["mod.rs"]));
            faults.extend(upward_uses(&text, layer, depth).map(|line| format!("src/{}: {line}", file.display())));
        }
    }
    ensure!(faults.is_empty(), "these lines reach above their layer:\n{}", faults.join("\n"));
    ensure!(hints <= MOST_HINTS, "src/ has {hints} inline and cold attributes, and may have {MOST_HINTS}");
    Ok(())
}

/// The crate's root exports from every layer, so only the top one may use it. `depth` is how far below it the file's
/// module lies.
fn upward_uses(text: &str, layer: usize, depth: usize) -> impl Iterator<Item = &str> {
    // A visibility, as in `pub(in crate::state)`, ends with a bracket.
    let is_allowed = move |path: &str| path.split([':', ')']).next().is_some_and(|top| LAYERS[..=layer].contains(&top));
    let reaches_up = move |line: &&str| {
        line.split("crate::").skip(1).any(|path| !is_allowed(path)) || line.contains(&"super::".repeat(depth))
    };
    let code = text.lines().map(str::trim).filter(move |line| !line.starts_with("//") && layer + 1 < LAYERS.len());
    code.filter(reaches_up)
}

#[test]
fn a_use_of_a_higher_layer_or_of_the_root_is_found() {
    let text = "use crate::base::Key;\nuse super::Row;\nuse crate::state::State;\nuse crate::{World};\nsuper::super::x";
    assert_eq!(Vec::from_iter(upward_uses(text, 1, 2)), Vec::from_iter(text.lines().skip(2)));
}
