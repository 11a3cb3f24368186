//! `TallyReplicator` between two Godot processes on loopback.

use std::path::Path;
use std::thread;

use anyhow::Result;

use super::finished;
use super::project::Project;
use crate::shell;

pub fn test(extension: &Path) -> Result<()> {
    let (server, clients) = (stage("server", extension)?, stage("clients", extension)?);
    for transport in ["enet", "websocket"] {
        let port_file = server.folder.join(format!("{transport}-port.txt")).display().to_string();
        let play =
            |project: &Project, role| finished(&project.run(&["network.tscn", "--", role, transport, &port_file])?);
        thread::scope(|scope| {
            let serving = scope.spawn(|| play(&server, "server"));
            play(&clients, "clients").and(serving.join().expect("the server's thread does not panic"))
        })?;
    }
    Ok(())
}

fn stage(name: &str, extension: &Path) -> Result<Project> {
    let project = Project::stage(name, &["tests/godot/addon", "tests/godot/network"])?.with_addon(extension)?;
    shell::copy(&shell::root().join("tests/godot/village/checks/patience.gd"), &project.folder.join("patience.gd"))?;
    project.import()?;
    Ok(project)
}
