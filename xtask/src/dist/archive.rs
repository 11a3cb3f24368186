//! Packing what a folder holds.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell;

pub fn tgz(folder: &Path, archive: &Path) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(archive)?, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    for file in shell::files_below(folder)? {
        tar.append_path_with_name(&file, file.strip_prefix(folder)?)?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

/// Its files are dated now, so that a build notices when they are unpacked over an older release.
pub fn zip(folder: &Path, archive: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(archive)?);
    for file in shell::files_below(folder)? {
        let is_shared = shell::has_extension(&file, &["so", "dylib"]);
        let is_executable = is_shared || file.ends_with("tally");
        let options = SimpleFileOptions::default().unix_permissions(if is_executable { 0o755 } else { 0o644 });
        zip.start_file_from_path(file.strip_prefix(folder)?, options)?;
        io::copy(&mut File::open(&file)?, &mut zip)?;
    }
    zip.finish()?;
    Ok(())
}
