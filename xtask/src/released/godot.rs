//! The release's Godot examples, with today's addon. Its manual took every snippet from them.

use anyhow::Result;

use super::checkout;
use crate::godot::{Project, check_quick_start, extension, finished};

pub fn test() -> Result<()> {
    let (release, extension) = (checkout("godot")?, extension::release()?);
    let stage = |name: &str, sources: &[&str]| {
        let sources = Vec::from_iter(sources.iter().map(|source| release.join(source)));
        Project::stage_in(release.join(name), &sources)?.with_addon(&extension)
    };
    check_quick_start(&stage("quick-start", &["examples/godot/quick_start"])?)?;

    let village = stage("village", &["examples/godot/village", "tests/godot/village"])?;
    village.add_settings("checks.cfg")?;
    village.import()?;
    finished(&village.export()?.run()?)
}
