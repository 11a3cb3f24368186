//! Godot's paths. The core reads and writes real files itself; what is packed into the game goes through Godot.

use std::path::PathBuf;

use godot::classes::{Engine, FileAccess, Os};
use godot::obj::Singleton;

use crate::prelude::*;

pub fn read<T>(
    path: &GString,
    from_disk: impl FnOnce(PathBuf) -> Result<T>,
    from_pack: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    let name = text::read(path)?;
    if !is_in_project(&name) {
        return from_disk(on_disk(path)?);
    }
    from_pack(contents(path)?.as_slice()).map_err(|error| within(name, &error))
}

pub fn contents(path: &GString) -> Result<PackedByteArray> {
    let name = text::read(path)?;
    if !FileAccess::file_exists(path) {
        let message = format_args!("{name} does not exist, or was not exported{}", export_advice(&name));
        return Err(Error::new(ErrorKind::FileNotFound, message));
    }
    let bytes = FileAccess::get_file_as_bytes(path);
    match FileAccess::get_open_error() {
        Code::OK => Ok(bytes),
        code => Err(Error::new(ErrorKind::Io, format_args!("cannot read {name}: {code:?}"))),
    }
}

/// Godot leaves tables out of an export unless it is told otherwise.
fn export_advice(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "csv" => "; to export a CSV file, choose 'Keep File' for it in the Import dock",
        "tsv" => "; to export a TSV file, add it to the preset's filter for non-resource files",
        _ => "",
    }
}

pub fn for_writing(path: &GString) -> Result<PathBuf> {
    let name = text::read(path)?;
    // Godot would otherwise map it to the working directory, and a load would look for it in the pack.
    if is_in_project(&name) && Os::singleton().has_feature("template") {
        return Err(Error::new(ErrorKind::Io, format_args!("an exported game cannot write {name}: save to user://")));
    }
    on_disk(path)
}

pub fn is_in_project(path: &str) -> bool {
    path.starts_with("res://") || path.starts_with("uid://")
}

pub fn on_disk(path: &GString) -> Result<PathBuf> {
    // By name, since the class is not among those that the `godot` crate binds here.
    let mut settings = Engine::singleton().get_singleton("ProjectSettings").expect("Godot always has its settings");
    Ok(text::read(&settings.call("globalize_path", &[path.to_variant()]).to())?.as_str().into())
}
