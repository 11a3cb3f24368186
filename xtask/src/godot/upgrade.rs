//! Replacing addons/tally in a project that uses it. Godot 4.6 refers to an autoload by its script's uid alone.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::check_quick_start;
use super::project::Project;
use crate::shell;

pub fn test(extension: &Path) -> Result<()> {
    let project = Project::stage("upgrade", &["examples/godot/quick_start"])?.with_addon(extension)?;
    let addon = project.addon_folder();
    let (script, uid_file) = (addon.join("tally.gd"), addon.join("tally.gd.uid"));
    let shipped_uid = fs::read_to_string(&uid_file)?;

    // As with release 0.1.0, which had no .uid files: Godot makes one up, and the autoload is set to that.
    fs::remove_file(&uid_file)?;
    fs::write(&script, fs::read_to_string(&script)? + "# Of an earlier release.\n")?;
    project.import()?;
    ensure!(fs::read_to_string(&uid_file)? != shipped_uid, "Godot made up no uid of its own");
    set_autoload(&project, &uid_file)?;

    fs::remove_dir_all(&addon)?;
    let project = project.with_addon(extension)?;
    check_quick_start(&project)?;
    ensure!(fs::read_to_string(&uid_file)? == shipped_uid, "Godot did not keep the addon's uid");

    // A game's own script under that name stays, even in a fresh checkout, where Godot has seen no uid yet.
    let own_uid = project.folder.join("own.gd.uid");
    fs::write(project.folder.join("own.gd"), "extends \"res://addons/tally/tally.gd\"\n")?;
    project.import()?;
    let setting = set_autoload(&project, &own_uid)?;
    shell::empty(project.folder.join(".godot"))?;
    // That once, Godot cannot tell such an autoload's type, which this script needs.
    fs::write(project.folder.join("main.gd"), "extends Node\n")?;
    project.import()?;
    let settings = fs::read_to_string(project.folder.join("project.godot"))?;
    ensure!(settings.contains(&setting), "the plugin replaced the game's own autoload:\n{settings}");
    Ok(())
}

/// Returns the line that it added. Later settings win.
fn set_autoload(project: &Project, uid_file: &Path) -> Result<String> {
    let path = project.folder.join("project.godot");
    let setting = format!("Tally=\"*{}\"", fs::read_to_string(uid_file)?.trim());
    fs::write(&path, format!("{}\n[autoload]\n{setting}\n", fs::read_to_string(&path)?))?;
    Ok(setting)
}
